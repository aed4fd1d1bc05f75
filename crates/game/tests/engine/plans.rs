//! What a scenario that is built in code plans for later is checked when the game starts.

use warband::{
    Area, EndCondition, Ending, Game, Order, Placement, Scenario, ScriptedOrder, Spawner,
    SquadPlan, Team, Terrain, Tick, TileMap, TimedEdit, TimedOrder, Vec2, Verdict,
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
