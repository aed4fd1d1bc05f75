//! The JSON Schema, derived from the types that read the files.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::read::ScenarioFile;

/// A JSON Schema of scenario and kinds files, with which text editors complete and check them.
pub fn schema() -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(suit_to_toml));
    let schema = settings.into_generator().into_root_schema_for::<ScenarioFile>();
    serde_json::to_string_pretty(&schema).expect("a schema is JSON")
}

fn suit_to_toml(schema: &mut Schema) {
    // Strict validators do not know Rust's formats, such as `float`.
    schema.remove("format");
    // TOML has no null: an optional key is simply left out.
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
    let nulls =
        [("type", json!("null")), ("anyOf", json!({ "type": "null" })), ("enum", Value::Null)];
    for (keyword, null) in nulls {
        if let Some(Value::Array(choices)) = schema.get_mut(keyword) {
            choices.retain(|choice| *choice != null);
        }
    }
}

/// A value for `oneOf` or `anyOf`, in which each choice is a set of keys that a table must have.
pub(crate) fn requiring(choices: &[&[&str]]) -> Value {
    choices.iter().map(|keys| json!({ "required": keys })).collect()
}

/// The keys of the table that a type reads.
pub(crate) fn keys_of<T: JsonSchema>() -> Vec<String> {
    keys_in(&schemars::schema_for!(T))
}

pub(crate) fn keys_in(schema: &Schema) -> Vec<String> {
    let properties = schema.get("properties").and_then(Value::as_object);
    properties.into_iter().flat_map(|properties| properties.keys().cloned()).collect()
}
