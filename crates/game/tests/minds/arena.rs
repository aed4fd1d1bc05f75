//! The monsters of `maps/arena.toml`.

use warband::minds::Controls;
use warband::{Effect, Event, Game, Order, Outcome, Target, UnitId, Vec2, Verdict};

use crate::{Play, assert_near, periods, shipped, start};

/// The buttons.
pub const AXE: usize = 1;
pub const HAMMER: usize = 2;

/// The knight alone, at (18.5, 12.5).
pub fn empty_arena() -> (Game, UnitId) {
    let mut scenario = shipped("arena.toml");
    scenario.random_spawners.clear();
    let game = start(&scenario);
    let knight = game.hero().unwrap();
    (game, knight)
}

fn shield(game: &mut Game, unit: UnitId) {
    game.apply(Effect::Shield { unit, amount: 1e5, seconds: 1e5 }).unwrap();
}

/// Tiles a second, in the next step.
fn speed(game: &mut Game, unit: UnitId) -> f32 {
    let from = game.at(unit);
    game.trail(unit, 1)[0].distance(from) * 20.0
}

#[test]
fn a_zombie_outruns_the_knight_until_it_is_hurt() {
    let (mut game, knight) = empty_arena();
    let zombie = game.add("zombie", 2, [2.5, 12.5]);
    game.steer([1.0, 0.0], None);
    let (knights, mut speeds) = (speed(&mut game, knight), Vec::new());
    for health in [6.0, 5.0, 4.0, 3.0] {
        assert_eq!(game.health(zombie), health);
        speeds.push(speed(&mut game, zombie));
        game.hurt(zombie, 1.0);
        game.step();
    }
    assert!(speeds[0] > knights && speeds[3] < knights, "{speeds:?}");
    assert!(speeds.windows(2).all(|pair| pair[1] < pair[0] - 0.1), "{speeds:?}");
}

#[test]
fn a_zombie_charges_through_bricks_and_bursts_on_the_knight() {
    let (mut game, knight) = empty_arena();
    let zombie = game.add("zombie", 2, [6.5, 12.5]);
    for x in [9.5, 12.5] {
        game.add("brick", 4, [x, 12.5]);
    }
    game.until(80, |game| game.at(zombie).x > 15.0);
    assert_eq!((game.at(zombie).y, game.health(zombie), game.all("brick").len()), (12.5, 4.0, 0));
    game.until(40, |game| game.health(zombie) == 0.0);
    game.run(5);
    assert_eq!((game.health(knight), game.kills()), (4.0, Some(0)));
}

#[test]
fn a_zombie_below_three_hearts_runs_to_the_necromancer_and_returns_whole() {
    let (mut game, _) = empty_arena();
    let necromancer = game.add("necromancer", 3, [3.5, 3.5]);
    let zombie = game.add("zombie", 2, [10.5, 12.5]);
    game.hurt(zombie, 3.0);
    game.run(3);
    assert_eq!(game.task(zombie), "charge");
    game.hurt(zombie, 1.0);
    game.run(2);
    let mut healths = Vec::new();
    game.until(400, |game| {
        healths.push(game.health(zombie));
        game.task(zombie) == "charge"
    });
    healths.dedup();
    assert_eq!(healths, [2.0, 3.0, 4.0, 5.0, 6.0]);
    assert!(game.at(zombie).distance(game.at(necromancer)) < 3.0);
    game.until(100, |game| game.health(game.hero().unwrap()) == 4.0);
}

#[test]
fn the_necromancer_heals_one_near_zombie_at_a_time_by_projectile() {
    let (mut game, _) = empty_arena();
    let necromancer = game.add("necromancer", 3, [3.5, 3.5]);
    let patients = [("zombie", 5.0), ("zombie", 2.0), ("demon", 3.5), ("zombie", 35.5)];
    let patients = patients.map(|(kind, x)| game.add(kind, 2, [x, 4.5]));
    for (patient, wound) in patients.into_iter().zip([4.0, 4.0, 2.0, 4.0]) {
        game.hurt(patient, wound);
    }
    let is_its = |event: &&Event| matches!(event, Event::Attack { from, projectile: Some(_), .. } if *from == necromancer);
    assert_eq!(game.run(60).iter().filter(is_its).count(), 3);
    let [one, other, demon, far] = patients.map(|patient| game.health(patient));
    assert_eq!([one + other, demon, far], [7.0, 2.0, 2.0]);
}

#[test]
fn the_necromancer_cannot_be_targeted_or_hurt() {
    let (mut game, knight) = empty_arena();
    let necromancer = game.add("necromancer", 3, [19.5, 12.5]);
    for button in [AXE, HAMMER] {
        game.steer([0.0; 2], Some(button));
        game.run(30);
    }
    game.hurt(necromancer, 50.0);
    game.order(knight, Order::Attack(Target::Unit(necromancer))).unwrap();
    let events = game.run(20);
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::OrderEnded { outcome: Outcome::Done, .. }))
    );
    assert!(!events.iter().any(|event| matches!(event, Event::Hit { .. })));
    assert_eq!(game.health(necromancer), 1.0);
}

#[test]
fn a_demon_advances_or_retreats_to_keep_its_distance() {
    for (x, gap) in [(2.5, 7.0), (16.5, 5.0)] {
        let (mut game, knight) = empty_arena();
        let demon = game.add("demon", 2, [x, 12.5]);
        assert_eq!(game.health(demon), 4.0);
        game.run(120);
        assert_near(game.at(knight) - game.at(demon), [gap + 0.82, 0.0], 0.12);
    }
}

#[test]
fn a_demon_throws_fireballs_across_the_whole_arena() {
    let (mut game, knight) = empty_arena();
    game.apply(Effect::Teleport { unit: knight, to: Vec2::new(36.5, 24.5) }).unwrap();
    let demon = game.add("demon", 2, [1.5, 1.5]);
    assert_eq!(game.attack_ticks(demon, 100), [20, 80]);
    assert!(game.at(demon).distance(game.at(knight)) > 30.0);
    game.until(60, |game| game.health(knight) == 4.0);
}

#[test]
fn skeletons_patrol_together_to_a_new_point_every_three_to_five_seconds() {
    let (mut game, knight) = empty_arena();
    game.apply(Effect::Remove { unit: knight }).unwrap();
    let band = [[4.5, 4.5], [30.5, 6.5], [15.5, 20.5]].map(|at| game.add("skeleton", 2, at));
    assert_eq!(game.health(band[0]), 3.0);
    let facings = |game: &Game| band.map(|unit| game.world().unit(unit).unwrap().facing());
    game.step();
    let mut turns = Vec::new();
    for tick in 0..400 {
        let before = facings(&game);
        game.step();
        let turned = (0..3).filter(|&one| facings(&game)[one].distance(before[one]) > 0.02).count();
        turns.extend((turned >= 2).then_some(tick));
    }
    assert!(
        turns.len() >= 4 && periods(&turns).iter().all(|gap| (60..=100).contains(gap)),
        "{turns:?}"
    );
    game.run(1200);
    assert!(band.iter().all(|&unit| game.at(unit).distance(game.at(band[0])) < 4.0));
}

#[test]
fn a_skeleton_fires_a_barrage_once_the_knight_is_in_its_field_of_view() {
    // It starts facing +x.
    for (at, sees) in [([13.5, 12.5], true), ([23.5, 12.5], false), ([5.5, 12.5], false)] {
        let (mut game, _) = empty_arena();
        let skeleton = game.add("skeleton", 2, at);
        game.step();
        assert_eq!(game.task(skeleton), if sees { "barrage" } else { "patrol" });
        if sees {
            game.steer([0.0, 1.0], None);
            let shots = game.attack_ticks(skeleton, 75);
            assert_eq!((shots.len(), periods(&shots)), (5, vec![6]));
        }
    }
}

#[test]
fn spawners_keep_their_times_and_their_distance() {
    let mut game = start(&shipped("arena.toml"));
    let knight = game.hero().unwrap();
    shield(&mut game, knight);
    let mut arrivals = Vec::new();
    for _ in 0..1600 {
        for event in game.run(1) {
            if let Event::Spawned { unit, .. } = event
                && let Some(unit) = game.world().unit(unit)
            {
                arrivals.push((unit.kind().name.clone(), game.tick().number(), unit.position()));
            }
        }
    }
    let of = |kind: &'static str| arrivals.iter().filter(move |(name, ..)| name == kind);
    let ticks = |kind| of(kind).map(|&(_, tick, _)| tick).collect::<Vec<_>>();
    assert_eq!(ticks("skeleton"), [300, 600, 900, 1200, 1500]);
    assert_eq!(ticks("potion"), [1200, 1500]);
    assert!(ticks("demon").len() >= 3 && ticks("ogre").is_empty());
    let places: Vec<Vec2> = of("zombie").map(|&(.., at)| at).collect();
    assert!(places.len() > 8 && places.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(places.iter().all(|at| at.distance(game.at(knight)) >= 12.0));
}

#[test]
fn the_ogre_comes_after_25_kills_and_its_death_wins() {
    let mut scenario = shipped("arena.toml");
    scenario.random_spawners.retain(|spawner| spawner.kind == "ogre");
    let mut game = start(&scenario);
    let knight = game.hero().unwrap();
    shield(&mut game, knight);
    game.steer([0.0; 2], Some(HAMMER));
    for _ in 0..25 {
        assert!(game.all("ogre").is_empty());
        let skeleton = game.add("skeleton", 2, [17.5, 12.5]);
        game.until(15, |game| game.health(skeleton) == 0.0);
    }
    let ogre = game.all("ogre")[0];
    assert_eq!((game.health(ogre), game.announcement().unwrap().1), (100.0, "The ogre has come."));

    let (kinds, body) = (&scenario.rules.kinds(), game.world().unit(ogre).unwrap().kind().clone());
    let walkers = kinds.iter().filter(|kind| kind.speed > 0.0 && kind.name != "ogre");
    assert!(
        walkers.into_iter().all(|kind| kind.speed > body.speed) && body.attacks[0].width >= 2.0
    );
    game.steer([0.0; 2], None);
    assert_eq!(periods(&game.attack_ticks(ogre, 500)), [120]);
    assert!(game.at(ogre).distance(game.at(knight)) < 2.5 && game.ending().is_none());
    game.steer([0.0; 2], Some(HAMMER));
    game.until(500, |game| game.ending().is_some());
    assert_eq!((game.ending().unwrap().verdict, game.health(ogre)), (Verdict::Victory, 0.0));
}

/// One tick of a simple player, who circles the arena and throws at the nearest enemy.
pub fn play_a_tick(game: &mut Game) {
    if let Some(knight) = game.hero().and_then(|hero| game.world().unit(hero)) {
        let (id, here) = (knight.id(), knight.position());
        let enemies = game.world().units_of(warband::Team::new(2)).map(|unit| unit.position());
        let nearest = enemies.min_by_key(|at| at.distance(here).to_bits());
        let outwards = here - Vec2::new(19.0, 13.0);
        let mut controls = Controls::default();
        controls.stick = outwards.perp() + outwards * (7.0 - outwards.length()) / 2.0;
        controls.aim = nearest;
        controls.buttons = [nearest.is_some(), true, false, false];
        game.set_controls(id, controls).unwrap();
    }
    game.step();
}

#[test]
fn a_knight_who_stands_still_loses_and_one_who_fights_can_win() {
    let verdict = |seed, play: fn(&mut Game)| {
        let mut scenario = shipped("arena.toml");
        scenario.seed = seed;
        let mut game = start(&scenario);
        while game.ending().is_none() && game.tick().number() < 12_000 {
            play(&mut game);
        }
        game.ending().map(|ending| ending.verdict)
    };
    assert_eq!(verdict(0, Game::step), Some(Verdict::Defeat));
    assert!((0..10).any(|seed| verdict(seed, play_a_tick) == Some(Verdict::Victory)));
}
