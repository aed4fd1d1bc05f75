//! How the game stands: its waves, what must not fall, and the figures for the end.

use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use warband::{Event, Game, Relation, Vec2};
use warband_bevy::{AfterTick, Engine};

use crate::Billing;

/// The place of an enemy squad is shown from this many seconds before it comes, until so many after.
const WARNING_SECONDS: [f32; 2] = [20.0, 12.0];
const COMPASS: [&str; 8] =
    ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/// What the player has done and suffered.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Enemies that have fallen.
    pub slain: u32,
    /// The player's troops that have.
    pub lost: u32,
    /// The player's structures that have.
    pub razed: u32,
}

/// How the game stands at one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    /// How many waves have begun.
    pub wave: usize,
    /// The ticks until the next.
    pub next_wave: Option<u32>,
    /// Where enemies are about to come or have just come, and the name of that quarter of the map.
    pub threats: Vec<(Vec2, &'static str)>,
    /// Each squad that must not fall, and the share of its health that is left.
    pub charges: Vec<(String, f32)>,
}

impl Standing {
    pub(crate) fn of(game: &Game, billing: &Billing) -> Self {
        let (world, now) = (game.world(), game.tick());
        let wave = billing.waves.partition_point(|wave| wave.start() <= now);
        let squad = |name: &String| world.squad_named(name);
        let [before, after] = WARNING_SECONDS.map(|seconds| world.settings().ticks(seconds));
        let squads = billing.waves.iter().flat_map(|wave| &wave.0);
        let near =
            squads.filter(|&&(tick, _)| tick.since(now) <= before && now.since(tick) <= after);
        let quarter = |at: Vec2| {
            let eighths =
                (at - world.map().bounds().centre()).to_angle() / std::f32::consts::FRAC_PI_4;
            COMPASS[(eighths.round() + 8.0) as usize % 8]
        };
        let health = |name| {
            let members = squad(name).into_iter().flat_map(|squad| squad.members());
            let sums: Vec2 = members.map(|it| Vec2::new(it.health(), it.max_health())).sum();
            sums.x / sums.y.max(f32::MIN_POSITIVE)
        };
        Self {
            wave,
            next_wave: billing.waves.get(wave).map(|next| next.start().since(now)),
            threats: near.map(|&(_, at)| (at, quarter(at))).collect(),
            charges: billing.charges.iter().map(|name| (name.clone(), health(name))).collect(),
        }
    }
}

pub(crate) fn plug_in(app: &mut App) {
    app.add_systems(AfterTick, count);
}

pub(crate) fn count(engine: Res<Engine>, billing: Res<Billing>, mut tally: ResMut<Tally>) {
    let Some(game) = engine.game() else { return };
    for event in game.events() {
        let Event::Died { team, kind, .. } = *event else { continue };
        if team != billing.player {
            tally.slain +=
                u32::from(game.world().relation(billing.player, team) == Relation::Hostile);
        } else if game.world().rules().kind(kind).is_some_and(warband::Kind::is_structure) {
            tally.razed += 1;
        } else {
            tally.lost += 1;
        }
    }
}
