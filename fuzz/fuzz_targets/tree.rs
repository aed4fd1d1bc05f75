//! The bytes as a behaviour tree. One that is read must print and read back the same, and one that
//! compiles must run, save and load.
#![no_main]

use warband::{Extensions, Game, Loader};
use warband_behavior::Expression;

const SCENARIO: &str = r#"
map.rows = """
........
...@....
........
"""
hero = "hero"
squads = [
    { team = 2, units = { archer = 2 }, at = [1.5, 1.5] },
    { name = "hero", team = 1, units = { knight = 1 }, at = [5.5, 1.5] },
]
minds.archer.file = "fuzz.tree"
"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Expression::parse(&String::from_utf8_lossy(bytes)) {
        Ok(tree) => assert_eq!(Expression::parse(&tree.to_string()).unwrap(), tree),
        Err(error) => return assert!(!error.to_string().is_empty()),
    }
    let scenario = Loader::new().files(|_| Ok(bytes.to_vec())).parse(SCENARIO, "fuzz.toml", "");
    if let Ok(mut game) = scenario.and_then(|scenario| Game::new(&scenario)) {
        // A tree that spawns its own kind multiplies with every tick.
        while game.tick().number() < 12 && game.world().unit_count() < 100 {
            game.step();
        }
        let resumed = Game::from_bytes(&game.to_bytes().unwrap(), Extensions::default()).unwrap();
        assert_eq!(resumed.hash(), game.hash());
    }
});
