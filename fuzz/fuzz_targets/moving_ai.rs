//! The bytes as a `.map` and as a `.scen`. A map that is read must be written and read back the same.
#![no_main]

use warband::{Rules, Terrain, TileMap};
use warband_scenario::{Source, moving_ai};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode("fuzz.map", bytes) else { return };
    match moving_ai::read_map(&source, &Rules::default()) {
        Ok(map) => {
            let again = Source::decode("again.map", moving_ai::write_map(&map).as_bytes()).unwrap();
            assert_eq!(moving_ai::read_map(&again, &Rules::default()).unwrap(), map);
        }
        Err(error) => assert!(error.to_string().contains("fuzz.map")),
    }
    let map = TileMap::filled(32, 32, Terrain::GROUND).unwrap();
    match moving_ai::read_queries(&source, &map) {
        Ok(queries) => assert!(queries.iter().all(|query| map.bounds().contains(query.goal))),
        Err(error) => assert!(error.to_string().contains("fuzz.map")),
    }
});
