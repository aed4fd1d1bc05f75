//! Scenarios: what a game starts from.

use std::ffi::c_char;

use warband::{Area, Loader, Scenario, Terrain, TileMap};

use crate::WarbandStatus;
use crate::boundary::{answer, array, given, guard, hand_out, lent, take_back, text};
use crate::types::terrain;

/// A map, kinds, squads, and what happens when. Any number of games can start from one.
pub struct WarbandScenario(pub(crate) Scenario);

/// Reads a scenario file, or a bare `.map`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_scenario_load(
    path: *const c_char,
    scenario: *mut *mut WarbandScenario,
) -> WarbandStatus {
    hand_out(scenario, || Ok(WarbandScenario(Scenario::load(text(path)?)?)))
}

/// Reads the text of one. The files that it names are looked for in `folder`, which may be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_scenario_parse(
    toml: *const c_char,
    folder: *const c_char,
    scenario: *mut *mut WarbandScenario,
) -> WarbandStatus {
    hand_out(scenario, || {
        Ok(WarbandScenario(Scenario::parse(text(toml)?, "scenario", text(folder)?)?))
    })
}

/// A map with nothing on it, from `width` times `height` symbols, row by row: `.` is ground, `S` swamp,
/// `W` water, `T` trees and `@` rock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_scenario_from_terrain(
    symbols: *const u8,
    width: i32,
    height: i32,
    scenario: *mut *mut WarbandScenario,
) -> WarbandStatus {
    hand_out(scenario, || {
        let mut map = TileMap::filled(width, height, Terrain::GROUND)?;
        for (tile, &symbol) in map.bounds().tiles().zip(array(symbols, (width * height) as usize)?)
        {
            map.fill(Area::spanning(tile, tile), terrain(symbol)?);
        }
        Ok(WarbandScenario(Scenario::new(map)))
    })
}

/// Gives it the built-in kinds and those of the text of a kinds file, with its terrains and classes, in
/// place of all that it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_scenario_set_kinds(
    scenario: *mut WarbandScenario,
    toml: *const c_char,
) -> WarbandStatus {
    guard(|| {
        let (scenario, toml) = (lent(scenario)?, text(toml)?);
        scenario.0.rules = Loader::new().files(|_| Ok(toml.into())).load_rules("kinds")?;
        Ok(())
    })
}

/// Seeds its random numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_scenario_set_seed(
    scenario: *mut WarbandScenario,
    seed: u64,
) -> WarbandStatus {
    guard(|| lent(scenario).map(|scenario| scenario.0.seed = seed))
}

/// For how many ticks `warband run` would play it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_scenario_ticks(
    scenario: *const WarbandScenario,
    ticks: *mut u32,
) -> WarbandStatus {
    answer(ticks, || Ok(given(scenario)?.0.ticks))
}

/// Frees a scenario.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_scenario_free(scenario: *mut WarbandScenario) {
    take_back(scenario);
}
