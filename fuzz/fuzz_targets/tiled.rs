//! The bytes as a Tiled map, in XML or JSON. What is converted must load as a scenario.
#![no_main]

use warband::Loader;
use warband_scenario::Source;
use warband_tools::convert::{Options, convert};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if Source::decode("", bytes).is_ok_and(|source| may_name_another_folder(source.text())) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("fuzz.tmx"), folder.path().join("fuzz.toml"));
    std::fs::write(&input, bytes).unwrap();
    let mut options = Options::default();
    if bytes.len() % 2 == 1 {
        options.tiled.blocked_layers.push("walls".into());
    }
    match convert(&input, &output, &options) {
        Ok(_) => drop(Loader::new().allow_crowded_areas().load(&output).unwrap()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

/// Tilesets and templates are files, and the fuzzer is to read none but its own.
fn may_name_another_folder(text: &str) -> bool {
    (text.contains("source") || text.contains("template"))
        && text.replace("</", "").replace("/>", "").contains(['/', '\\', '&'])
}
