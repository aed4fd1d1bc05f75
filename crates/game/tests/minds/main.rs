//! Minds: every node, the example trees, and what each creature of the two showcases does.

mod arena;
mod arena_floor;
mod custom;
mod examples;
mod manual;
mod nodes;
mod saving;
mod siege;
mod spawners;

use std::path::PathBuf;

use warband::minds::Controls;
use warband::{Effect, Event, Game, Scenario, Team, UnitId, Vec2};

fn maps() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../maps")
}

fn shipped(name: &str) -> Scenario {
    Scenario::load(maps().join(name)).unwrap_or_else(|error| panic!("{error}"))
}

/// A scenario on open ground of 24 x 16 tiles.
fn field(text: &str) -> Scenario {
    let text = format!("map.rows = '''\n{}'''\n{text}", (".".repeat(24) + "\n").repeat(16));
    Scenario::parse(&text, "field.toml", "").unwrap_or_else(|error| panic!("{error}"))
}

fn start(scenario: &Scenario) -> Game {
    Game::new(scenario).unwrap_or_else(|error| panic!("{error}"))
}

/// Short ways to set a game up and to watch it.
trait Play {
    fn add(&mut self, kind: &str, team: u8, at: [f32; 2]) -> UnitId;
    /// Takes that many steps, and returns their events.
    fn run(&mut self, ticks: u32) -> Vec<Event>;
    /// Steps until something holds, and returns how many steps that took.
    fn until(&mut self, most: u32, holds: impl FnMut(&Game) -> bool) -> u32;
    /// The unit's place after each of that many steps.
    fn trail(&mut self, unit: UnitId, ticks: u32) -> Vec<Vec2>;
    /// The ticks, among the next so many, at which a unit attacks.
    fn attack_ticks(&mut self, unit: UnitId, ticks: u32) -> Vec<u32>;
    fn hurt(&mut self, unit: UnitId, amount: f32);
    fn steer(&mut self, stick: [f32; 2], button: Option<usize>);
    fn at(&self, unit: UnitId) -> Vec2;
    /// 0 once it is gone.
    fn health(&self, unit: UnitId) -> f32;
    fn all(&self, kind: &str) -> Vec<UnitId>;
    fn task(&self, unit: UnitId) -> &str;
}

impl Play for Game {
    fn add(&mut self, kind: &str, team: u8, at: [f32; 2]) -> UnitId {
        self.spawn_unit(kind, Team::new(team), at.into()).unwrap()
    }

    fn run(&mut self, ticks: u32) -> Vec<Event> {
        let step = |_| {
            self.step();
            self.events().to_vec()
        };
        (0..ticks).flat_map(step).collect()
    }

    #[track_caller]
    fn until(&mut self, most: u32, mut holds: impl FnMut(&Game) -> bool) -> u32 {
        let found = (1..=most).find(|_| {
            self.step();
            holds(self)
        });
        found.expect("it never came about")
    }

    fn trail(&mut self, unit: UnitId, ticks: u32) -> Vec<Vec2> {
        let step = |_| {
            self.step();
            self.at(unit)
        };
        (0..ticks).map(step).collect()
    }

    fn attack_ticks(&mut self, unit: UnitId, ticks: u32) -> Vec<u32> {
        let is_its = |event: &Event| matches!(event, Event::Attack { from, .. } if *from == unit);
        (0..ticks).filter(|_| self.run(1).iter().any(is_its)).collect()
    }

    fn hurt(&mut self, unit: UnitId, amount: f32) {
        self.apply(Effect::Damage { unit, amount, source: None }).unwrap();
    }

    fn steer(&mut self, stick: [f32; 2], button: Option<usize>) {
        let mut controls = Controls::default();
        controls.stick = stick.into();
        controls.buttons = [1, 2, 3, 4].map(|number| button == Some(number));
        self.set_controls(self.hero().unwrap(), controls).unwrap();
    }

    fn at(&self, unit: UnitId) -> Vec2 {
        self.world().unit(unit).expect("it lives").position()
    }

    fn health(&self, unit: UnitId) -> f32 {
        self.world().unit(unit).map_or(0.0, |unit| unit.health())
    }

    fn all(&self, kind: &str) -> Vec<UnitId> {
        self.world().units().filter(|unit| unit.kind().name == kind).map(|unit| unit.id()).collect()
    }

    fn task(&self, unit: UnitId) -> &str {
        let running = self.mind(unit).unwrap().tasks().find(|task| task.is_running);
        running.map_or("", |task| task.name)
    }
}

#[track_caller]
fn assert_near(found: Vec2, wanted: [f32; 2], within: f32) {
    assert!(found.distance(wanted.into()) <= within, "{found} is not {wanted:?}");
}

/// The distinct gaps between neighbouring ticks.
fn periods(ticks: &[u32]) -> Vec<u32> {
    let mut gaps: Vec<u32> = ticks.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable();
    gaps.dedup();
    gaps
}

/// The axis directions that a trail takes, each with the number of steps that it lasts.
fn legs(trail: &[Vec2]) -> Vec<([i32; 2], usize)> {
    let way = |pair: &[Vec2]| (pair[1] - pair[0]).normalize_or_zero().round().as_ivec2().to_array();
    let ways: Vec<_> = trail.windows(2).map(way).collect();
    ways.chunk_by(|one, other| one == other).map(|leg| (leg[0], leg.len())).collect()
}
