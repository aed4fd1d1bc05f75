//! The JSON Schema says what the loader does.

use serde_json::{Value, json};
use warband_scenario::schema;

use crate::{EVERYTHING, parse};

/// Each value of a file, as a JSON pointer, with the part of the schema that describes it.
fn described<'s>(
    root: &'s Value,
    part: &'s Value,
    value: &Value,
    at: &str,
) -> Vec<(String, &'s Value)> {
    let mut found = vec![(at.to_owned(), part)];
    let referred = part["$ref"].as_str().map(|name| root.pointer(&name[1..]).unwrap());
    let choices = ["anyOf", "allOf"].into_iter().filter_map(|key| part[key].as_array()).flatten();
    found.extend(choices.chain(referred).flat_map(|part| described(root, part, value, at)));
    for (key, inner) in value.as_object().into_iter().flatten() {
        let part = part["properties"].get(key).or(part.get("additionalProperties"));
        found.extend(part.iter().flat_map(|it| described(root, it, inner, &format!("{at}/{key}"))));
    }
    for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
        let part = part.get("items").map(|items| items.get(index).unwrap_or(items));
        found.extend(
            part.iter().flat_map(|it| described(root, it, inner, &format!("{at}/{index}"))),
        );
    }
    found
}

fn schema_and_file() -> (Value, Value) {
    (serde_json::from_str(&schema()).unwrap(), toml::from_str(EVERYTHING).unwrap())
}

#[test]
fn the_schema_forbids_no_key_that_loads_and_no_null_is_offered() {
    let (schema, file) = schema_and_file();
    let parts = described(&schema, &schema, &file, "");
    assert!(parts.iter().any(|(at, _)| at == "/spawners/0/units/grunt"));
    assert_eq!(parts.iter().find(|(_, part)| **part == json!(false)), None);
    assert_eq!(schema["definitions"]["Kind"]["additionalProperties"], false);
    assert!(!schema.to_string().contains("null"));
}

#[test]
fn the_bounds_in_the_schema_are_those_of_the_loader() {
    let (schema, file) = schema_and_file();
    let mut checked = 0;
    for (at, part) in described(&schema, &schema, &file, "") {
        let key = at.rsplit('/').find(|step| step.parse::<usize>().is_err()).unwrap_or_default();
        let is_out_of_range = |number: f64| {
            let mut file = file.clone();
            *file.pointer_mut(&at).unwrap() = number.into();
            let error = parse(&toml::to_string(&file).unwrap()).err();
            error.is_some_and(|error| {
                let cause = error.cause();
                cause.starts_with(&format!("`{key}` must be")) && cause.contains("from ")
            })
        };
        for (keyword, outwards) in [("minimum", -1.0), ("maximum", 1.0)] {
            let Some(bound) = part[keyword].as_f64() else { continue };
            // Two of these are bounded by something else, and a seed is too large for an `f64`.
            if keyword == "maximum" && ["format", "min_range", "seed"].contains(&key) {
                continue;
            }
            let is_whole = part["type"].to_string().contains("integer");
            let step = if is_whole { 1.0 } else { (bound / 100.0).max(1e-4) };
            assert!(!is_out_of_range(bound), "{at} = {bound}");
            assert!(is_out_of_range(bound + outwards * step), "{at} beyond {bound}");
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn the_schema_requires_only_keys_that_the_loader_needs() {
    let (schema, file) = schema_and_file();
    let mut checked = 0;
    for (at, part) in described(&schema, &schema, &file, "") {
        for key in part["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            // A choice between sets of keys describes no table by itself.
            if part.get("properties").is_some() {
                let mut file = file.clone();
                file.pointer_mut(&at).unwrap().as_object_mut().unwrap().remove(key);
                assert!(parse(&toml::to_string(&file).unwrap()).is_err(), "{at}/{key}");
                checked += 1;
            }
        }
    }
    assert!(checked > 20, "{checked}");
}
