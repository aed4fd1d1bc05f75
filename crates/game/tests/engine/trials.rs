//! The scenarios in `trials/`, each of which ends with what it expects.

use std::path::Path;

use crate::referee::{Match, Symmetry};

/// Plays the trials whose names start so, as they are written and turned upside down and sideways.
fn hold(prefix: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engine/trials");
    let files = std::fs::read_dir(&folder).unwrap().map(Result::unwrap);
    let files: Vec<_> =
        files.filter(|file| file.file_name().to_string_lossy().starts_with(prefix)).collect();
    assert!(!files.is_empty());
    for file in files {
        let text = std::fs::read_to_string(file.path()).unwrap();
        for symmetry in [Symmetry(0), Symmetry(3), Symmetry(5)] {
            let faults = Match::judge(&text, &folder, symmetry);
            assert!(faults.is_empty(), "{:?} in {symmetry:?}: {faults:#?}", file.file_name());
        }
    }
}

#[test]
fn units_find_their_way() {
    hold("move-");
}

#[test]
fn squads_keep_their_shape() {
    hold("formation-");
}

#[test]
fn queues_run_in_order() {
    hold("orders-");
}

#[test]
fn traffic_resolves() {
    hold("traffic-");
}

#[test]
fn the_referee_notices_a_squad_that_does_not_arrive() {
    let text = include_str!("trials/traffic-door.toml").replace("tick = 0", "tick = 100000");
    assert!(!Match::judge(&text, Path::new("."), Symmetry(0)).is_empty());
}
