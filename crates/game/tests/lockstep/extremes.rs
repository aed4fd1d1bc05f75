//! The limits, and requests that make no sense.

use std::panic::catch_unwind;

use fastrand::Rng;
use warband::limits::{MAX_MAP_SIDE, MAX_QUEUE, MAX_RADIUS, MAX_REACH, MAX_SPEED, MAX_UNITS};
use warband::{
    Attack, Effect, Error, Event, Game, Kind, Order, Outcome, Queueing, Rules, Scenario, SquadPlan,
    Target, Team, Terrain, TileMap, Trajectory, UnitId, Vec2,
};

use crate::mischief::Mischief;
use crate::setting;
use crate::skirmish::{self, extensions};

const TEAM: Team = Team::new(1);

fn with_a_footman() -> (Game, UnitId) {
    let mut game =
        Game::new(&Scenario::new(TileMap::filled(8, 8, Terrain::GROUND).unwrap())).unwrap();
    let unit = game.spawn_unit("footman", TEAM, Vec2::splat(4.0)).unwrap();
    (game, unit)
}

/// The skirmish's kinds, and some at the ends of every range.
fn extreme_rules() -> Rules {
    let mut rules = skirmish::scenario().rules;
    for (name, radius, speed, reach) in [
        ("gnat", 0.05, MAX_SPEED, 0.0),
        ("titan", MAX_RADIUS, 1e-6, MAX_REACH),
        ("post", 0.05, 0.0, 9.0),
    ] {
        let mut kind = Kind::new(name, radius, speed, 50.0);
        let mut shot = Attack::ranged("shot", 0.0, 0.0, reach);
        (shot.splash, shot.targets, shot.projectile_speed) = (reach, 255, Some(MAX_SPEED));
        shot.trajectory = Trajectory::Straight;
        (kind.sight, kind.leash) = (reach, reach);
        kind.attacks = vec![shot, Attack::melee("blow", 1e9, 1e6)];
        rules.add_kind(kind).unwrap();
    }
    rules
}

#[test]
fn nonsense_is_refused_whole_or_carried_out_on_any_map() {
    let maps = [
        (1, 1, Terrain::GROUND),
        (1, 1, Terrain::ROCK),
        (9, 9, Terrain::ROCK),
        (1, 40, Terrain::GROUND),
        (17, 2, Terrain::SWAMP),
        (33, 20, Terrain::GROUND),
    ];
    let play = |seed: usize| {
        let (width, height, terrain) = maps[seed % maps.len()];
        let mut scenario = Scenario::new(TileMap::filled(width, height, terrain).unwrap());
        (scenario.rules, scenario.minds) = (extreme_rules(), skirmish::scenario().minds);
        scenario.settings.tick_rate = [20, 1, 240][seed / maps.len() % 3];
        let mut game = Game::with_extensions(&scenario, extensions()).unwrap();
        let palette =
            &[Terrain::ROCK, Terrain::GROUND, const { Terrain::from_symbol('?').unwrap() }];
        let mut mischief = Mischief { dice: Rng::with_seed(seed as u64), wild_one_in: 8, palette };
        for _ in 0..80 {
            for _ in 0..3 {
                let before = game.hash();
                if let Err(error) = mischief.meddle(&mut game) {
                    assert_eq!(
                        game.hash(),
                        before,
                        "refused with \"{error}\", yet something changed"
                    );
                }
            }
            mischief.pry(&game);
            game.step();
            assert!(game.world().units().all(|unit| unit.position().is_finite()));
        }
        let resumed = Game::from_bytes(&game.to_bytes().unwrap(), extensions()).unwrap();
        assert_eq!(resumed.hash(), game.hash());
    };
    let seeds = 0..maps.len() * setting("WARBAND_SEEDS", 3) as usize;
    let failed: Vec<usize> = seeds.filter(|&seed| catch_unwind(|| play(seed)).is_err()).collect();
    assert_eq!(failed, [0_usize; 0], "these seeds failed");
}

#[test]
fn each_senseless_request_has_its_error() {
    let (mut game, unit) = with_a_footman();
    let nowhere = Vec2::new(f32::INFINITY, 1.0);
    assert_eq!(game.order(unit, Order::move_to(nowhere)), Err(Error::OutsideMap(nowhere)));
    assert!(matches!(game.order(unit, Order::Wait(f32::NAN)), Err(Error::Invalid(_))));
    assert_eq!(game.order(unit, Order::Follow(unit.into())), Err(Error::TargetsItself));
    assert_eq!(game.spawn_squad(&SquadPlan::new(TEAM, Vec2::ONE)), Err(Error::EmptySquad));
    assert!(matches!(game.set_budgets(Some(0), None), Err(Error::Invalid(_))));

    game.apply(Effect::Damage { unit, amount: 1e9, source: None }).unwrap();
    game.step();
    let heir = game.spawn_unit("footman", TEAM, Vec2::ONE).unwrap();
    assert_eq!(game.order(unit, Order::Hold), Err(Error::NoSuchUnit(unit)));
    game.order(heir, Order::Attack(Target::Unit(unit))).unwrap();
    let is_done = |event: &Event| matches!(event, Event::OrderEnded { outcome: Outcome::Done, .. });
    assert!((0..3).any(|_| {
        game.step();
        game.events().iter().any(is_done)
    }));
}

#[test]
fn a_limit_is_refused_before_anything_large_is_allocated() {
    let (mut game, _) = with_a_footman();
    let horde = SquadPlan::new(TEAM, Vec2::ONE).with("footman", MAX_UNITS as u32);
    let allocated = allocation_counter::measure(|| {
        assert_eq!(
            game.spawn_squad(&horde),
            Err(Error::TooMany { what: "units", limit: MAX_UNITS })
        );
        assert!(TileMap::filled(MAX_MAP_SIDE + 1, MAX_MAP_SIDE, Terrain::GROUND).is_err());
        let map = "type octile\nheight 4096\nwidth 4097\nmap\n";
        let error = Scenario::parse(map, "wide.map", "").unwrap_err();
        assert!(error.to_string().contains("from 1 to 4096"), "{error}");
    });
    assert!(allocated.bytes_total < 1 << 16, "{allocated:?}");
}

#[test]
fn a_queue_and_a_kind_are_held_to_their_limits() {
    let (mut game, unit) = with_a_footman();
    let mut queue = || game.queue_order(unit, Order::Hold, Queueing::Append);
    assert!((0..MAX_QUEUE).all(|_| queue().is_ok()));
    assert!(matches!(queue(), Err(Error::TooMany { limit: MAX_QUEUE, .. })));

    let mut seer = Kind::new("seer", 0.4, 1.0, 1.0);
    seer.sight = MAX_REACH + 1.0;
    let kinds = [
        ("radius", Kind::new("giant", MAX_RADIUS + 0.1, 1.0, 1.0)),
        ("speed", Kind::new("comet", 0.4, MAX_SPEED + 1.0, 1.0)),
        ("sight", seer),
    ];
    for (field, kind) in kinds {
        let refusal = Rules::default().add_kind(kind);
        assert!(matches!(refusal, Err(Error::Invalid(invalid)) if invalid.field == field));
    }
}
