//! What a scenario that is built in code plans for later is checked when the game starts.

use warband::limits::MAX_QUEUE;
use warband::{
    Area, Effect, EndCondition, Ending, Event, Game, Order, Placement, Queueing, Refusal, Scenario,
    ScriptedOrder, Spawner, SquadPlan, Team, Terrain, Tick, TileMap, TimedEdit, TimedOrder, Vec2,
    Verdict,
};

/// Two squads, and a sound entry in every list.
fn sound() -> Scenario {
    let mut scenario = Scenario::new(TileMap::filled(20, 20, Terrain::GROUND).unwrap());
    let plan = |x: f32| SquadPlan::new(Team::new(1), Vec2::new(x, 9.0)).with("footman", 2);
    let later = Tick::ZERO.after(50);
    scenario.squads.extend([plan(5.0), plan(15.0)]);
    scenario.orders.push(TimedOrder::new(later, 0, ScriptedOrder::Follow(1)));
    scenario.edits.push(TimedEdit::new(later, Area::new(1, 1, 2, 2), Terrain::GROUND));
    scenario.spawners.push(Spawner::new(plan(10.0), later));
    scenario.spawners[0].order = Some(ScriptedOrder::Follow(0));
    scenario.endings.push(Ending::new(Verdict::Defeat, EndCondition::SquadDead(1), ""));
    scenario
}

#[track_caller]
fn assert_refused(place: &str, cause: &str, spoil: impl FnOnce(&mut Scenario)) {
    let mut scenario = sound();
    assert!(Game::new(&scenario).is_ok());
    spoil(&mut scenario);
    let error = Game::new(&scenario).unwrap_err().to_string();
    assert!(error.contains(place) && error.contains(cause), "{error}");
}

#[test]
fn an_order_that_could_never_be_given_is_refused() {
    let faults = [
        (ScriptedOrder::Follow(2), "index"),
        (ScriptedOrder::Attack(2), "index"),
        (ScriptedOrder::Approach { squad: 2, range: 1.0 }, "index"),
        (ScriptedOrder::Approach { squad: 1, range: -1.0 }, "range"),
        (ScriptedOrder::Plain(Order::Wait(f32::NAN)), "seconds"),
        (ScriptedOrder::Plain(Order::move_to(Vec2::splat(25.0))), "outside"),
    ];
    for (order, cause) in faults {
        assert_refused("orders[0]", cause, |it| it.orders[0].order = order.clone());
        assert_refused("spawners[0]", cause, |it| it.spawners[0].order = Some(order));
    }
    assert_refused("orders[0]", "index", |it| it.orders[0].squad = 2);
    assert_refused("orders[0]", "its own receiver", |it| it.orders[0].squad = 1);
}

#[test]
fn a_spawner_that_could_never_spawn_is_refused() {
    assert_refused("spawners[0]", "every", |it| it.spawners[0].every = 0);
    assert_refused("spawners[0]", "count", |it| it.spawners[0].count = 0);
    assert_refused("spawners[0]", "ogre", |it| it.spawners[0].squad.units[0].0 = "ogre".into());
    let faults = [
        (Placement::At(Vec2::splat(25.0)), "outside"),
        (Placement::Positions(vec![Vec2::ONE]), "one point for each"),
        (Placement::Positions(vec![Vec2::ONE, Vec2::NEG_ONE]), "outside"),
        (Placement::Area(Area::new(19, 19, 4, 4)), "too few"),
    ];
    for (placement, cause) in faults {
        assert_refused("spawners[0]", cause, |it| it.spawners[0].squad.placement = placement);
    }
}

#[test]
fn an_edit_off_the_map_and_an_ending_without_its_squad_are_refused() {
    assert_refused("edits[0]", "inside the map", |it| it.edits[0].area = Area::new(18, 18, 4, 4));
    assert_refused("endings[0]", "index", |it| {
        it.endings[0].condition = EndCondition::SquadDead(2);
    });
}

fn queued(tick: u32, count: usize) -> impl Iterator<Item = TimedOrder> {
    let mut order = TimedOrder::new(Tick::from_number(tick), 0, ScriptedOrder::Plain(Order::Hold));
    order.queueing = Queueing::Append;
    std::iter::repeat_n(order, count)
}

/// Plays 60 ticks, and returns what was reported as left out.
fn left_out(game: &mut Game) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..60 {
        game.step();
        events.extend(game.events());
    }
    events
        .retain(|event| matches!(event, Event::OrderRefused { .. } | Event::SpawnerBlocked { .. }));
    events
}

#[test]
fn more_orders_at_once_than_a_queue_holds_are_refused() {
    let place = format!("orders[{}]", MAX_QUEUE + 1);
    assert_refused(&place, "orders in one queue", |it| it.orders.extend(queued(5, MAX_QUEUE + 1)));
    let mut scenario = sound();
    scenario.orders.extend(queued(5, MAX_QUEUE));
    scenario.orders.push(TimedOrder::new(Tick::from_number(5), 0, ScriptedOrder::Follow(1)));
    scenario.orders.extend(queued(5, MAX_QUEUE - 1));
    assert_eq!(left_out(&mut Game::new(&scenario).unwrap()), []);
}

#[test]
fn an_order_that_cannot_be_given_when_it_is_due_is_reported() {
    let mut scenario = sound();
    scenario.orders[0].order = ScriptedOrder::Approach { squad: 1, range: 1.0 };
    scenario.orders.extend(queued(5, MAX_QUEUE).chain(queued(6, 1)));
    let mut game = Game::new(&scenario).unwrap();
    let targets: Vec<_> = game.world().units().skip(2).map(|unit| unit.id()).collect();
    targets.into_iter().for_each(|unit| game.apply(Effect::Remove { unit }).unwrap());
    assert!(matches!(
        left_out(&mut game)[..],
        [
            Event::OrderRefused { reason: Refusal::QueueFull, .. },
            Event::OrderRefused { reason: Refusal::TargetGone, .. },
        ]
    ));
}

#[test]
fn a_spawner_without_room_is_refused_if_the_terrain_alone_says_so_and_else_reported() {
    assert_refused("spawners[0]", "no room", |it| {
        it.edits.clear();
        it.spawners[0].squad.units[0].1 = 2000;
    });
    let mut scenario = sound();
    scenario.spawners[0].squad.placement = Placement::Area(Area::new(1, 1, 2, 1));
    scenario.edits[0].terrain = Terrain::WATER;
    assert!(matches!(
        left_out(&mut Game::new(&scenario).unwrap())[..],
        [Event::SpawnerBlocked { spawner: 0, is_random: false, missing: 2, .. }]
    ));
    // An edit may also make the room that is not there at the start.
    scenario.map.fill(scenario.edits[0].area, Terrain::WATER);
    scenario.edits[0].terrain = Terrain::GROUND;
    assert_eq!(left_out(&mut Game::new(&scenario).unwrap()), []);
}
