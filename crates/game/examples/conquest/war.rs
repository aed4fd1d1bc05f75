//! One match, from its start to its winner.

use std::collections::BTreeMap;

use warband::insight::{Cause, Effort};
use warband::{Extensions, Game, Intent, Relation, Scenario, Team, Tick, UnitId, UnitView, Vec2};

use super::land::{self, HALL, MINE, for_player};
use super::realm::{Realm, Realms};
use super::work::{Build, Fetch};
use super::{Fallible, player};

const NATURE: Team = Team::new(0);
/// Ticks for which a unit may get nowhere, and that a match may take.
const PATIENCE: u32 = 20 * 60;
const LONGEST_MATCH: u32 = 20 * 3600;

pub fn extensions() -> Extensions {
    Extensions::default()
        .state::<Realms>()
        .command::<Fetch>()
        .command::<Build>()
        .hook(player::think)
}

pub fn start(seed: u64) -> Fallible<Game> {
    let mut scenario = Scenario::parse(include_str!("kinds.toml"), "kinds.toml", "")?;
    (scenario.map, scenario.seed) = (land::map(seed)?, seed);
    let (mut game, mut realms) = (Game::with_extensions(&scenario, extensions())?, Vec::new());
    for (player, team) in [Team::new(1), Team::new(2)].into_iter().enumerate() {
        game.set_relation(team, NATURE, Relation::Neutral)?;
        game.track_fog(team, true)?;
        let hall = game.spawn_unit("hall", team, for_player(player, HALL))?;
        let mine = game.spawn_unit("mine", NATURE, for_player(player, MINE))?;
        // Equals would trade armies for ever.
        let workforce = if seed % 2 == player as u64 { 15 } else { 9 };
        realms.push(Realm { team, hall, mine, gold: 100, wood: 0, workforce, wave: 10 });
    }
    game.set_state(&Realms(realms))?;
    Ok(game)
}

/// Plays until only one hall stands, and shows each tick to `watch`. It fails if a unit gets stuck.
pub fn finish(game: &mut Game, mut watch: impl FnMut(&Game)) -> Fallible<Team> {
    let mut last_moved: BTreeMap<UnitId, (Vec2, Tick)> = BTreeMap::new();
    while game.tick().number() < LONGEST_MATCH {
        game.step();
        watch(game);
        let realms = game.state::<Realms>().ok_or("the realms are gone")?.0.iter();
        let standing: Vec<_> = realms.filter(|it| game.world().unit(it.hall).is_some()).collect();
        if let [winner] = standing[..] {
            return Ok(winner.team);
        }
        for unit in game.world().units().filter(|_| game.tick().number().is_multiple_of(20)) {
            let now = (unit.position(), game.tick());
            let (place, since) = last_moved.entry(unit.id()).or_insert(now);
            if place.distance(now.0) > 1.0 || !should_be_moving(game, unit) {
                (*place, *since) = now;
            } else if game.tick().since(*since) > PATIENCE {
                let why = (
                    unit.intent(),
                    game.insight().doing(unit.id()),
                    game.insight().fighting(unit.id()),
                );
                return Err(format!("{unit:?} has been stuck since tick {since}: {why:?}").into());
            }
        }
    }
    Err("nobody has won".into())
}

/// One whose squad is in a fight may be waiting behind that.
fn should_be_moving(game: &Game, unit: UnitView<'_>) -> bool {
    let is_fighting = |member: UnitView<'_>| {
        game.insight()
            .fighting(member.id())
            .is_some_and(|it| it.effort == Effort::InReach && it.cause != Cause::Ordered)
    };
    unit.intent() != Intent::Idle && !unit.squad().members().any(is_fighting)
}
