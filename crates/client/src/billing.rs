//! How a game is presented, and what its player is told of what is to come.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use warband::{EndCondition, Game, Relation, Scenario, Team, Tick, Vec2, Verdict};

/// Squads that come within this many seconds of the last belong to its wave, unless they are announced.
const WAVE_SECONDS: f32 = 15.0;
/// A spawner with more squads than this is a stream, and no set of waves.
const MOST_WAVES: u32 = 99;

/// A scenario's `[meta.demo]` may set all from `fog` on.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Billing {
    /// The scenario's name.
    pub title: String,
    /// What it shows or asks.
    pub description: String,
    /// The team that is played.
    pub player: Team,
    /// How it is won and lost, in words.
    pub aims: Vec<String>,
    /// The squads whose fall is a defeat.
    pub charges: Vec<String>,
    /// What the enemy's spawners bring.
    pub waves: Vec<Wave>,
    /// Whether there is fog of war.
    pub fog: bool,
    /// Whether the view is isometric.
    pub isometric: bool,
    /// The area to show at first.
    pub view: Option<[u16; 4]>,
    /// The overlays that are on at first.
    pub overlays: Vec<String>,
    /// Whether the budget panel is open at first.
    pub budgets: bool,
    /// The same for the sandbox.
    pub sandbox: bool,
    /// Whether each try has a seed of its own.
    pub reseed: bool,
    /// What the hero's buttons do, in words.
    pub buttons: Vec<String>,
    /// What the player may build.
    pub builds: Vec<Blueprint>,
}

/// A structure that the player may build.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Blueprint {
    /// Its kind.
    pub kind: String,
    /// How many may stand on the first day.
    pub first: u32,
    /// How many more may on each later one.
    pub daily: u32,
}

/// Enemy squads that come at about one time: when each does, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wave(pub Vec<(Tick, Vec2)>);

impl Wave {
    /// When its first squad comes.
    pub fn start(&self) -> Tick {
        self.0.first().map_or(Tick::ZERO, |&(tick, _)| tick)
    }
}

impl Billing {
    /// What the text of a scenario asks for.
    pub(crate) fn hinted(scenario: &Scenario, text: &str) -> Self {
        // `[meta]` is free-form, so what cannot be understood there is no error.
        let hints =
            || text.parse::<toml::Table>().ok()?.get("meta")?.get("demo")?.clone().try_into().ok();
        let sandbox = scenario.squads.is_empty()
            && scenario.spawners.is_empty()
            && scenario.random_spawners.is_empty();
        hints().unwrap_or(Self { sandbox, ..Self::default() })
    }

    /// These hints, with what the scenario itself says.
    pub(crate) fn completed(self, scenario: &Scenario, game: &Game) -> Self {
        let defeats = scenario.endings.iter().filter(|ending| ending.verdict == Verdict::Defeat);
        let charges = defeats.filter_map(|ending| match ending.condition {
            EndCondition::SquadDead(squad) => Some(scenario.squads.get(squad)?.name.clone()),
            _ => None,
        });
        Self {
            title: scenario.name.clone(),
            description: scenario.description.clone(),
            player: scenario.player,
            aims: aims(scenario),
            charges: charges.collect(),
            waves: waves(scenario, game),
            ..self
        }
    }
}

fn aims(scenario: &Scenario) -> Vec<String> {
    let aim = |ending: &warband::Ending| {
        let condition = match ending.condition {
            EndCondition::SquadDead(squad) => format!("{} falls", scenario.squads.get(squad)?.name),
            EndCondition::TeamDead(team) if team == scenario.player => {
                "you have nobody left".into()
            }
            EndCondition::TeamDead(team) => format!("all of team {team} have come and fallen"),
            EndCondition::KindDead(kind) => {
                format!("any {} falls", scenario.rules.kind(kind)?.name.replace('_', " "))
            }
            EndCondition::Tick(tick) => {
                format!(
                    "the clock is at {}",
                    clock_face(tick.number(), scenario.settings.tick_seconds())
                )
            }
            _ => return None,
        };
        let result = if ending.verdict == Verdict::Victory { "win" } else { "lose" };
        Some(format!("You {result} when {condition}."))
    };
    scenario.endings.iter().filter_map(aim).collect()
}

fn waves(scenario: &Scenario, game: &Game) -> Vec<Wave> {
    let is_enemy = |team| {
        team != scenario.player && game.world().relation(scenario.player, team) == Relation::Hostile
    };
    let spawners = scenario.spawners.iter();
    let mut squads = Vec::new();
    for spawner in spawners.filter(|it| is_enemy(it.squad.team) && it.count <= MOST_WAVES) {
        for nth in 0..spawner.count {
            let is_quiet = nth > 0 || spawner.announcement.is_none();
            let tick = spawner.tick.after(spawner.every.saturating_mul(nth));
            squads.push((tick, is_quiet, spawner.squad.placement.centre()));
        }
    }
    squads.sort_by_key(|&(tick, is_quiet, _)| (tick, is_quiet));
    let lull = scenario.settings.ticks(WAVE_SECONDS);
    let waves = squads.chunk_by(|&(last, ..), &(tick, is_quiet, _)| {
        tick == last || is_quiet && tick.since(last) <= lull
    });
    waves.map(|wave| Wave(wave.iter().map(|&(tick, _, at)| (tick, at)).collect())).collect()
}

/// So many ticks as minutes and seconds.
pub fn clock_face(ticks: u32, tick_seconds: f32) -> String {
    let seconds = (f64::from(ticks) * f64::from(tick_seconds) + 1e-3) as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
