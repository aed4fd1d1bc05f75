//! Loads that do one thing from start to end.

use fastrand::Rng;
use warband::{Area, Order, Scenario, SquadPlan, Team, Terrain, Tick, Tile, TimedEdit, Vec2};

use super::{TICKS, empty, send};
use crate::maps::country;

/// That many units in squads of 100, sent to 16 far goals. The map is 1,024 tiles square, and
/// grows beyond 100,000 units so as to be no more crowded.
pub fn march(units: u32) -> Scenario {
    let side = (1024.0 * (f64::from(units) / 100_000.0).sqrt()).max(1024.0);
    Country::new(side as i32).marches(units, 100, 16)
}

pub(super) fn storm() -> Scenario {
    let country = Country::new(1024);
    let mut scenario = country.marches(10_000, 10, 1000);
    for (tick, at) in (10..TICKS).step_by(10).zip(country.clearings.iter().rev()) {
        let area = Area::new(at.x + 6, at.y + 6, 2, 2);
        let edit = |(tick, terrain)| TimedEdit::new(Tick::from_number(tick), area, terrain);
        scenario.edits.extend([(0, Terrain::ROCK), (tick, Terrain::GROUND)].map(edit));
    }
    scenario
}

pub(super) fn camps() -> Scenario {
    let Country { mut scenario, clearings } = Country::new(1024);
    let camp = |at: &Tile| {
        SquadPlan::new(Team::new(1 + u8::from(at.x > 512)), at.corner()).with("swordsman", 100)
    };
    let apart = clearings.iter().filter(|at| (at.x - 512).abs() > 14);
    scenario.squads = apart.take(1000).map(camp).collect();
    scenario
}

/// A square of fights, each with scattered rock between its two sides.
pub(super) fn battle(fights_a_side: i32) -> Scenario {
    const PLOT: i32 = 40;
    let mut random = Rng::with_seed(5);
    let is_rock = |tile: Tile| (17..23).contains(&(tile.x % PLOT)) && random.f32() < 0.05;
    let mut scenario = empty(fights_a_side * PLOT, is_rock);
    for plot in Area::new(0, 0, fights_a_side, fights_a_side).tiles() {
        let at = |x| Vec2::new((plot.x * PLOT + x) as f32, (plot.y * PLOT + PLOT / 2) as f32);
        for (team, start, end) in [(1, 9, 31), (2, 31, 9)] {
            let squad = SquadPlan::new(Team::new(team), at(start));
            let squad = squad.with("swordsman", 70).with("bowman", 30);
            send(&mut scenario, squad, Order::attack_move_to(at(end)));
        }
    }
    scenario.settings.path_budget = Some(1000 * scenario.squads.len() as u32);
    scenario
}

/// 10,000 squads in a square, each sent to a goal of its own beyond four rocks.
pub(super) fn million() -> Scenario {
    const PLOT: i32 = 24;
    let (mut scenario, mut random) = (empty(105 * PLOT, |_| false), Rng::with_seed(7));
    for plot in Area::new(0, 0, 105, 105).tiles() {
        let rock = Area::new(plot.x * PLOT, plot.y * PLOT + random.i32(0..PLOT - 4), 3, 4);
        scenario.map.fill(rock, Terrain::ROCK);
    }
    for at in Area::new(0, 0, 100, 100).tiles().map(|plot| plot.centre() * PLOT as f32) {
        let squad = SquadPlan::new(Team::new(1), at).with("walker", 100);
        send(&mut scenario, squad, Order::move_to(at + Vec2::X * 4.0 * PLOT as f32));
    }
    scenario.ticks = 200;
    scenario
}

/// Open country, and in random order the places where a squad of 100 has room.
struct Country {
    scenario: Scenario,
    clearings: Vec<Tile>,
}

impl Country {
    fn new(side: i32) -> Self {
        const PITCH: i32 = 14;
        let mut random = Rng::with_seed(4);
        let costs = country(&mut random, side);
        let plots = Area::new(0, 0, side / PITCH, side / PITCH).tiles();
        let mut clearings: Vec<Tile> = plots
            .map(|plot| Area::new(plot.x * PITCH, plot.y * PITCH, 12, 12))
            .filter(|area| area.tiles().all(|tile| costs.is_open(tile)))
            .map(|area| area.first().offset(6, 6))
            .collect();
        random.shuffle(&mut clearings);
        Self { scenario: empty(side, |tile| !costs.is_open(tile)), clearings }
    }

    fn marches(&self, units: u32, squad_size: u32, goals: usize) -> Scenario {
        let (mut scenario, mut random) = (self.scenario.clone(), Rng::with_seed(6));
        let goals = &self.clearings[self.clearings.len() - goals..];
        for (placed, &start) in (0..units).step_by(squad_size as usize).zip(&self.clearings) {
            let far = goals.iter().filter(|goal| goal.distance_squared(start) > 100 * 100);
            let goal = random.choice(far.collect::<Vec<_>>()).unwrap_or(&goals[0]);
            let squad = SquadPlan::new(Team::new(1), start.corner());
            let squad = squad.with("walker", squad_size.min(units - placed));
            send(&mut scenario, squad, Order::move_to(goal.corner()));
        }
        scenario
    }
}
