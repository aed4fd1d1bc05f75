//! The bytes as a scenario and as a kinds file. A scenario that is read must play, save and load.
#![no_main]

use warband::{Extensions, Game, Loader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Whichever file it names holds the same bytes, so the disk is never read.
    let loader = Loader::new().files(|_| Ok(bytes.to_vec()));
    if let Err(error) = loader.load_rules("kinds.toml") {
        assert!(!error.to_string().is_empty());
    }
    let scenario = match loader.load("fuzz.toml") {
        Ok(scenario) => scenario,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    // A horde is no fault, but it would take the time of a thousand other inputs.
    let plans = scenario.squads.iter().chain(scenario.spawners.iter().map(|wave| &wave.squad));
    if plans.flat_map(|plan| &plan.units).any(|&(_, count)| count > 200) {
        return;
    }
    if let Ok(mut game) = Game::new(&scenario) {
        (0..8).for_each(|_| game.step());
        let resumed = Game::from_bytes(&game.to_bytes().unwrap(), Extensions::default()).unwrap();
        assert_eq!(resumed.hash(), game.hash());
    }
});
