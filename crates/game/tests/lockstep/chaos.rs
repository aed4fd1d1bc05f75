//! Random orders, spawns, deaths and edits on random maps. `WARBAND_SEEDS` sets how many.

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use fastrand::Rng;
use warband::{
    Area, Effect, Event, Game, Level, OrderId, RULES_VERSION, Scenario, SquadPlan, Team, Terrain,
    TileMap, Vec2,
};

use crate::mischief::Mischief;
use crate::saves::under_rules;
use crate::skirmish::{self, extensions};
use crate::{on_threads, setting};

pub const PALETTE: &[Terrain] =
    &[Terrain::ROCK, Terrain::WATER, Terrain::SWAMP, Terrain::GROUND, Terrain::GROUND];

pub fn random_game(dice: &mut Rng) -> Game {
    let (width, height) = (dice.i32(24..56), dice.i32(24..56));
    let mut map = TileMap::filled(width, height, Terrain::GROUND).unwrap();
    for _ in 0..width * height / 80 {
        let area =
            Area::new(dice.i32(0..width), dice.i32(0..height), dice.i32(1..7), dice.i32(1..4));
        map.fill(area, *dice.choice(PALETTE).unwrap());
    }
    for level in
        [Level::new(1), Some(Level::RAMP), Level::new(2), Some(Level::RAMP)].into_iter().flatten()
    {
        let area =
            Area::new(dice.i32(0..width), dice.i32(0..height), dice.i32(0..14), dice.i32(0..14));
        map.fill_level(area, level);
    }
    let mut scenario = Scenario::new(map);
    (scenario.rules, scenario.seed) = (skirmish::scenario().rules, dice.u64(..));
    scenario.settings.field_cache_mb = 1;
    Game::with_extensions(&scenario, extensions()).unwrap()
}

/// Worked out from the terrain and the footprints alone.
fn assert_nobody_is_in_a_wall(game: &Game) {
    let (world, map) = (game.world(), game.world().map());
    let solid = world.units().filter(|unit| unit.is_on_map() && !unit.kind().gate);
    let footprints: Vec<Area> = solid.filter_map(|unit| unit.footprint()).collect();
    for unit in world.units().filter(|unit| unit.is_on_map() && !unit.kind().is_structure()) {
        let (at, radius) = (unit.position(), unit.kind().radius);
        assert!(at.is_finite() && unit.health() > 0.0);
        for tile in Area::around(at, radius).tiles() {
            let is_wall = map.get(tile).is_none_or(|terrain| {
                let is_built_on = footprints.iter().any(|footprint| footprint.contains(tile));
                !unit.is_flying()
                    && (is_built_on
                        || map.is_cliff(tile)
                        || [Terrain::ROCK, Terrain::WATER].contains(&terrain))
            });
            let depth = radius - tile.nearest_point(at).distance(at);
            let (tick, kind) = (game.tick(), &unit.kind().name);
            assert!(
                !is_wall || depth <= 0.02,
                "tick {tick}: a {kind} at {at} is {depth} into {tile:?}"
            );
        }
    }
}

/// The orders that have yet to end.
#[derive(Default)]
struct Ledger {
    open: BTreeSet<OrderId>,
    /// Those that the last step took out of their queues, as a change of team does.
    leaving: Vec<OrderId>,
}

impl Ledger {
    /// Every order ends once, and at the latest in the step after it has left its queue.
    fn settle(&mut self, game: &Game) {
        for event in game.events() {
            if let Event::OrderEnded { order, .. } = event {
                assert!(self.open.remove(order), "order {order} ended twice");
            }
        }
        assert!(self.leaving.iter().all(|order| !self.open.contains(order)), "an order was lost");
        let world = game.world();
        let of_squads = world.squads().flat_map(|squad| game.orders(squad.id()));
        let queued = of_squads.chain(world.units().flat_map(|unit| game.orders(unit.id())));
        let queued: BTreeSet<OrderId> = queued.map(|order| order.id).collect();
        assert!(queued.is_subset(&self.open), "an order that has ended is still queued");
        self.leaving = self.open.difference(&queued).copied().collect();
    }
}

fn assert_nothing_is_held_by_the_absent(game: &Game) {
    let is_present = |unit| game.world().unit(unit).is_some_and(|unit| unit.is_on_map());
    for held in game.insight().melee_tiles() {
        assert!(is_present(held.holder) && held.target.is_none_or(is_present), "{held:?}");
    }
}

fn assert_nothing_outlives_the_units(mut game: Game, mut ledger: Ledger) {
    for unit in game.world().units().map(|unit| unit.id()).collect::<Vec<_>>() {
        game.apply(Effect::Remove { unit }).unwrap();
    }
    for _ in 0..400 {
        game.step();
        ledger.settle(&game);
    }
    let (insight, stats) = (game.insight(), game.stats());
    let left = [
        ("squads", game.world().squads().count()),
        ("orders", ledger.open.len()),
        ("shots", game.projectiles().len()),
        ("melee tiles", insight.melee_tiles().count()),
        ("searches", stats.planning.paths_pending as usize),
        ("routes", stats.planning.routes_pending as usize),
        ("movers", stats.awake_units),
    ];
    left.into_iter().for_each(|(what, count)| assert_eq!(count, 0, "{what} are left"));
}

/// Plays one game on one thread beside a twin on three that is often saved and resumed.
fn play(seed: u64) {
    let mut dice = Rng::with_seed(seed);
    let mut game = random_game(&mut dice);
    let mut mischief = Mischief { dice: dice.fork(), wild_one_in: 40, palette: PALETTE };
    let (mut twin, mut ledger) = (Game::from(game.snapshot()), Ledger::default());
    let (one_thread, three_threads) = (on_threads(1), on_threads(3));
    game.start_recording(25).unwrap();
    for tick in 1..=300 {
        for _ in 0..if tick == 1 { 40 } else { dice.u8(..3) } {
            let twins_result = mischief.clone().meddle(&mut twin);
            let result = mischief.meddle(&mut game);
            assert_eq!(result.is_ok(), twins_result.is_ok());
            ledger.open.extend(result.ok().flatten());
        }
        if dice.u8(..8) == 0 {
            twin = Game::from_bytes(&twin.to_bytes().unwrap(), extensions()).unwrap();
        }
        if tick == 200 {
            assert_eq!(
                game.stop_recording().unwrap().replay(extensions()).unwrap().hash(),
                game.hash()
            );
            let older =
                under_rules(&game.to_bytes().unwrap(), RULES_VERSION - 1).to_bytes().unwrap();
            [game, twin] = [(); 2].map(|()| Game::from_bytes(&older, extensions()).unwrap());
        }
        one_thread.install(|| game.step());
        three_threads.install(|| twin.step());
        assert_eq!(game.hash(), twin.hash(), "at tick {tick}");
        assert_nobody_is_in_a_wall(&game);
        assert_nothing_is_held_by_the_absent(&game);
        ledger.settle(&game);
        mischief.pry(&game);
    }
    assert_nothing_outlives_the_units(game, ledger);
}

#[test]
fn the_invariants_hold_whatever_is_thrown_at_a_game() {
    let seeds = 0..u64::from(setting("WARBAND_SEEDS", 6));
    let failed: Vec<u64> = seeds.filter(|&seed| catch_unwind(|| play(seed)).is_err()).collect();
    assert_eq!(failed, [0_u64; 0], "these seeds failed");
}

/// Small games never leave the calling thread.
#[test]
fn a_crowd_that_is_spread_over_threads_comes_out_the_same() {
    let hashes = [1, 2, 7].map(|threads| {
        let map = TileMap::filled(160, 120, Terrain::GROUND).unwrap();
        let mut game = Game::new(&Scenario::new(map)).unwrap();
        for index in 0..60 {
            let (side, y) = (index % 2, 5.0 + 3.7 * (index / 2) as f32);
            let at = Vec2::new([40.0, 120.0][side] + [-30.0, -10.0, 10.0, 30.0][index / 2 % 4], y);
            let plan =
                SquadPlan::new(Team::new(side as u8), at).with("footman", 80).with("archer", 20);
            let squad = game.spawn_squad(&plan).unwrap();
            game.order(squad, warband::Order::attack_move_to(Vec2::new(160.0 - at.x, y))).unwrap();
        }
        on_threads(threads).install(|| (0..40).for_each(|_| game.step()));
        assert!(game.stats().awake_units > 5000);
        game.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

/// Only here are there several batches of marches, whose rear ranks halt behind those in front.
#[test]
fn a_battle_of_many_ranks_of_squads_comes_out_the_same_on_any_number_of_threads() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/great-battle.toml");
    let scenario = Scenario::load(path).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let mut game = Game::new(&scenario).unwrap();
        on_threads(threads).install(|| (0..360).for_each(|_| game.step()));
        game.hash()
    });
    assert_eq!(one, three);
}
