//! The large scenarios that whole ticks are timed on.

use std::path::Path;

use fastrand::Rng;
use warband::{
    Area, FileError, Order, Scenario, ScriptedOrder, SquadPlan, Team, Terrain, Tick, Tile, TileMap,
    TimedEdit, TimedOrder, Vec2,
};

use crate::maps::country;

/// The environment variable that names a folder of loads.
pub const LOADS_VARIABLE: &str = "WARBAND_LOADS";

const TICKS: u32 = 400;
const KINDS: &str = r#"
map.rows = "."
[kinds]
walker = { radius = 0.4, speed = 3, hp = 100 }
swordsman = { like = "walker", sight = 8, attacks = [{ name = "sword", damage = 5, cooldown = 1, melee = true }] }
bowman = { like = "walker", sight = 8, attacks = [{ name = "bow", damage = 4, cooldown = 1, range = 5, projectile_speed = 12 }] }
"#;

/// A load, by what it asks of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Load {
    /// 100 squads of 100, all sent in one tick to 16 far goals.
    March10k,
    /// The same with 1,000 squads.
    March100k,
    /// Two armies at rest, out of each other's sight.
    Idle100k,
    /// 1,000 squads of 10 sent to hundreds of goals, while the terrain changes.
    Storm10k,
    /// 25 fights of 100 against 100.
    Battle5k,
    /// 225 such fights.
    Battle45k,
}

impl Load {
    /// Every load.
    pub const ALL: [Self; 6] = [
        Self::March10k,
        Self::March100k,
        Self::Idle100k,
        Self::Storm10k,
        Self::Battle5k,
        Self::Battle45k,
    ];

    /// Its name, which with `.toml` is that of its file.
    pub fn name(self) -> &'static str {
        match self {
            Self::March10k => "march-10k",
            Self::March100k => "march-100k",
            Self::Idle100k => "idle-100k",
            Self::Storm10k => "storm-10k",
            Self::Battle5k => "battle-5k",
            Self::Battle45k => "battle-45k",
        }
    }

    /// Its file in a folder, or without one a generated stand-in.
    pub fn scenario(self, folder: Option<&Path>) -> Result<Scenario, FileError> {
        if let Some(folder) = folder {
            return Scenario::load(folder.join(self.name()).with_extension("toml"));
        }
        let mut scenario = match self {
            Self::March10k => march(10_000),
            Self::March100k => march(100_000),
            Self::Idle100k => camps(),
            Self::Storm10k => storm(),
            Self::Battle5k => battle(5),
            Self::Battle45k => battle(15),
        };
        scenario.name = self.name().into();
        Ok(scenario)
    }
}

/// That many units in squads of 100, sent to 16 far goals. The map is 1,024 tiles square, and
/// grows beyond 100,000 units so as to be no more crowded.
pub fn march(units: u32) -> Scenario {
    let side = (1024.0 * (f64::from(units) / 100_000.0).sqrt()).max(1024.0);
    Country::new(side as i32).marches(units, 100, 16)
}

fn storm() -> Scenario {
    let country = Country::new(1024);
    let mut scenario = country.marches(10_000, 10, 1000);
    for (tick, at) in (10..TICKS).step_by(10).zip(country.clearings.iter().rev()) {
        let area = Area::new(at.x + 6, at.y + 6, 2, 2);
        let edit = |(tick, terrain)| TimedEdit::new(Tick::from_number(tick), area, terrain);
        scenario.edits.extend([(0, Terrain::ROCK), (tick, Terrain::GROUND)].map(edit));
    }
    scenario
}

fn camps() -> Scenario {
    let Country { mut scenario, clearings } = Country::new(1024);
    let camp = |at: &Tile| {
        SquadPlan::new(Team::new(1 + u8::from(at.x > 512)), at.corner()).with("swordsman", 100)
    };
    let apart = clearings.iter().filter(|at| (at.x - 512).abs() > 14);
    scenario.squads = apart.take(1000).map(camp).collect();
    scenario
}

/// A square of fights, each with scattered rock between its two sides.
fn battle(fights_a_side: i32) -> Scenario {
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

fn empty(side: i32, mut is_rock: impl FnMut(Tile) -> bool) -> Scenario {
    let mut scenario = Scenario::parse(KINDS, "loads", "").expect("the kinds above are valid");
    scenario.ticks = TICKS;
    scenario.map = TileMap::filled(side, side, Terrain::GROUND).expect("no load is too large");
    for tile in scenario.map.bounds().tiles().filter(|&tile| is_rock(tile)) {
        scenario.map.fill(Area::spanning(tile, tile), Terrain::ROCK);
    }
    scenario
}

fn send(scenario: &mut Scenario, squad: SquadPlan, order: Order) {
    scenario.orders.push(TimedOrder::new(
        Tick::ZERO,
        scenario.squads.len(),
        ScriptedOrder::Plain(order),
    ));
    scenario.squads.push(squad);
}
