//! Plays a scenario and judges it from positions and events alone.

mod expectations;
mod laws;
mod symmetry;

use std::collections::BTreeMap;

pub use expectations::Expectation;
pub use laws::worst_overlap;
pub use symmetry::Symmetry;
use warband::{Actor, Event, Game, Outcome, Scenario, UnitId, Vec2};

/// One unit's life, a tick at a time.
pub struct Life {
    pub squad: String,
    pub stride: f32,
    pub path: Vec<Vec2>,
    pub has_order: Vec<bool>,
}

impl Life {
    pub fn walked(&self, from_tick: usize) -> f32 {
        self.path[from_tick..].windows(2).map(|step| step[0].distance(step[1])).sum()
    }
}

/// What happened in a scenario in which nobody is spawned or dies.
pub struct Match {
    pub lives: BTreeMap<UnitId, Life>,
    /// Each squad's orders that had started, with the tick at which they ended.
    pub endings: BTreeMap<String, Vec<(usize, Outcome)>>,
    pub ticks: usize,
    last_path_work: usize,
    last_overlap: f32,
    pub faults: Vec<String>,
}

impl Match {
    /// Plays it in one of the square's symmetries, and notes everything as in the original.
    /// The physical laws do not hold for two seconds from each tick of `grace`.
    pub fn play(scenario: &Scenario, symmetry: Symmetry, grace: &[usize]) -> Self {
        let mut game = Game::new(&symmetry.scenario(scenario)).unwrap();
        let ticks = scenario.ticks as usize;
        let mut played = Self {
            lives: BTreeMap::new(),
            endings: BTreeMap::new(),
            ticks,
            last_path_work: 0,
            last_overlap: 0.0,
            faults: Vec::new(),
        };
        let is_excused =
            |tick: usize| grace.iter().any(|&start| (start..=start + 40).contains(&tick));
        for tick in 0..=ticks {
            if tick > 0 {
                game.step();
            }
            played.note(&game, |point| symmetry.back(point, &scenario.map));
            played.last_overlap = laws::worst_overlap(&game);
            if !is_excused(tick) && played.faults.is_empty() {
                played.faults.extend(laws::in_a_wall(&game));
                played.faults.extend(
                    (played.last_overlap > 0.35)
                        .then(|| format!("overlap of {} at tick {tick}", played.last_overlap)),
                );
            }
        }
        for (unit, life) in &played.lives {
            played.faults.extend(
                laws::unnatural_motion(life, is_excused)
                    .map(|fault| format!("unit {unit} {fault}")),
            );
        }
        played
    }

    /// The faults in a scenario file, whose `[meta]` says what to expect.
    pub fn judge(text: &str, folder: &std::path::Path, symmetry: Symmetry) -> Vec<String> {
        #[derive(serde::Deserialize)]
        struct File {
            meta: Meta,
        }
        #[derive(serde::Deserialize)]
        struct Meta {
            #[serde(default)]
            grace: Vec<usize>,
            expect: Vec<Expectation>,
        }
        let File { meta } = toml::from_str(text).unwrap();
        Self::play(&Scenario::parse(text, "trial", folder).unwrap(), symmetry, &meta.grace)
            .against(&meta.expect)
    }

    pub fn against(&self, expectations: &[Expectation]) -> Vec<String> {
        self.faults
            .iter()
            .cloned()
            .chain(expectations.iter().filter_map(|expectation| expectation.fault(self)))
            .collect()
    }

    fn note(&mut self, game: &Game, back: impl Fn(Vec2) -> Vec2) {
        let tick = game.tick().number() as usize;
        for unit in game.world().units() {
            let life = self.lives.entry(unit.id()).or_insert_with(|| Life {
                squad: unit.squad().name().into(),
                stride: unit.kind().speed / 20.0,
                path: Vec::new(),
                has_order: Vec::new(),
            });
            life.path.push(back(unit.position()));
            life.has_order.push(game.current_order(unit.id()).is_some());
        }
        for event in game.events() {
            if let Event::OrderEnded { actor: Actor::Squad(squad), name, outcome, .. } = *event
                && name != "stop"
                && outcome != Outcome::Dropped
            {
                self.endings
                    .entry(game.world().squad(squad).unwrap().name().into())
                    .or_default()
                    .push((tick, outcome));
            }
        }
        if game.stats().planning.path_work > 0 {
            self.last_path_work = tick;
        }
    }
}
