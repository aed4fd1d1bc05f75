//! The JSON Schema and the loader know the same keys.

use std::collections::BTreeSet;

use serde_json::Value;
use warband_scenario::SCHEMA;

use crate::{EVERYTHING, parse};

/// The keys that the loader lists when it meets an unknown one after each such line.
fn keys_known_after(line: &str) -> BTreeSet<String> {
    let places = EVERYTHING.match_indices(line).map(|(start, _)| start + line.len());
    let lists = places.map(|place| {
        let (before, after) = EVERYTHING.split_at(place);
        let error = parse(&format!("{before}\nzzzzzzzzzz = 1{after}")).unwrap_err();
        error.cause().split_once("(known: ").expect(line).1.replace(')', ", ")
    });
    lists.collect::<String>().split_terminator(", ").map(String::from).collect()
}

#[test]
fn the_schema_has_exactly_the_loaders_keys() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    let keys = |table: &Value| -> BTreeSet<String> {
        table["properties"].as_object().unwrap().keys().cloned().collect()
    };
    let defined = |name: &str| keys(&schema["definitions"][name]);
    assert_eq!(keys(&schema), keys_known_after("format = 1"));
    for (name, line) in [
        ("map", "[map]"),
        ("settings", "[settings]"),
        ("terrain", "[terrains.road]"),
        ("class", "[classes.boat]"),
        ("kind", "[kinds.ferry]"),
        ("attack", "[[kinds.ferry.attacks]]"),
        ("relation", "[[relations]]"),
        ("squad", "[[squads]]"),
        ("order", "[[orders]]"),
        ("edit", "[[edits]]"),
        ("ending", "[[endings]]"),
        ("day", "[day]"),
        ("mind", "[minds.grunt]"),
        ("task", "[[minds.grunt.tasks]]"),
        ("random_spawner", "[[random_spawners]]"),
    ] {
        assert_eq!(defined(name), keys_known_after(line), "{name}");
    }
    let of_spawners = &keys_known_after("[[spawners]]") | &defined("order");
    assert_eq!(&of_spawners - &["squad".into(), "queue".into()].into(), defined("spawner"));
}
