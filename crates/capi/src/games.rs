//! A game: starting it, stepping it, and how it stands.

use warband::{Game, Verdict};

use crate::boundary::{answer, given, guard, hand_out, lent, take_back};
use crate::{WarbandScenario, WarbandStatus};

/// A running game.
pub struct WarbandGame(pub(crate) Game);

/// Whether one of the scenario's endings has come about.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandVerdict {
    /// Not yet.
    None,
    /// The player has won.
    Victory,
    /// The player has lost.
    Defeat,
}

/// How a game stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarbandInfo {
    /// The number of steps taken.
    pub tick: u32,
    /// The length of a tick.
    pub tick_seconds: f32,
    /// The columns of the map.
    pub width: i32,
    /// Its rows.
    pub height: i32,
    /// How many units are alive.
    pub units: u32,
    /// How many shots are in flight.
    pub projectiles: u32,
    /// How many events the last step left.
    pub events: u32,
    /// How many kinds there are. They are numbered from 0.
    pub kinds: u32,
    /// How it has ended. It can be stepped on regardless.
    pub verdict: WarbandVerdict,
}

/// The version of the rules. Peers and recordings agree only under the same one.
#[unsafe(no_mangle)]
pub extern "C" fn warband_rules_version() -> u32 {
    warband::RULES_VERSION
}

/// Starts a scenario.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_game_new(
    scenario: *const WarbandScenario,
    game: *mut *mut WarbandGame,
) -> WarbandStatus {
    hand_out(game, || Ok(WarbandGame(Game::new(&given(scenario)?.0)?)))
}

/// Frees a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_game_free(game: *mut WarbandGame) {
    take_back(game);
}

/// Advances it by one tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_step(game: *mut WarbandGame) -> WarbandStatus {
    guard(|| lent(game).map(|game| game.0.step()))
}

/// How it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_info(
    game: *const WarbandGame,
    info: *mut WarbandInfo,
) -> WarbandStatus {
    answer(info, || {
        let game = &given(game)?.0;
        let world = game.world();
        Ok(WarbandInfo {
            tick: game.tick().number(),
            tick_seconds: world.settings().tick_seconds(),
            width: world.map().width(),
            height: world.map().height(),
            units: world.unit_count() as u32,
            projectiles: game.projectiles().len() as u32,
            events: game.events().len() as u32,
            kinds: world.rules().kinds().len() as u32,
            verdict: match game.ending().map(|ending| ending.verdict) {
                None => WarbandVerdict::None,
                Some(Verdict::Victory) => WarbandVerdict::Victory,
                Some(_) => WarbandVerdict::Defeat,
            },
        })
    })
}

/// A digest of its whole state, which is the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_hash(game: *const WarbandGame, hash: *mut u64) -> WarbandStatus {
    answer(hash, || Ok(given(game)?.0.try_hash()?.0))
}

/// Sets the work a tick of A*, in expansions, and of flow fields, in cells. With 0 a budget suits the
/// number of units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_set_budgets(
    game: *mut WarbandGame,
    path: u32,
    field: u32,
) -> WarbandStatus {
    guard(|| {
        Ok(lent(game)?.0.set_budgets((path > 0).then_some(path), (field > 0).then_some(field))?)
    })
}
