//! Files of other formats, which deserve a better answer than a TOML syntax error.

use std::path::Path;

use crate::{FileError, Source};

const CONVERT: &str = "`warband-map convert` makes a scenario of it";
const UNREAD: &str = "Warband does not read that format as a map or a scenario";

/// Extensions, what they stand for, and what can be done about it.
const FORMATS: [(&[&str], &str, &str); 15] = [
    (&["tmx", "tmj"], "a Tiled map", CONVERT),
    (&["png"], "a PNG image", CONVERT),
    (&["tsx", "tsj", "tx", "tj", "world", "tiled-project"], "a Tiled file that is no map", UNREAD),
    (&["scen"], "a list of Moving AI queries", "`warband-map lengths` reads it after its map"),
    (&["json", "jsonl"], "JSON", "if it is a Tiled map, `warband-map convert` reads it"),
    (&["xml"], "XML", "if it is a Tiled map, `warband-map convert` reads it"),
    (&["ldtk", "ldtkl"], "an LDtk file", "export it from there as a Tiled map"),
    (&["lua", "js"], "a script", "from Tiled, save the map as .tmx or .tmj"),
    (&["tscn", "tres"], "a Godot scene or resource", UNREAD),
    (&["pud", "w3m", "w3x"], "a Warcraft map", UNREAD),
    (&["scm", "scx", "sc2map"], "a StarCraft map", UNREAD),
    (&["csv", "tsv", "xls", "xlsx", "ods"], "a spreadsheet", UNREAD),
    (&["yaml", "yml"], "YAML", UNREAD),
    (&["bmp", "gif", "jpeg", "jpg", "svg", "tga", "webp"], "an image", "only PNG is converted"),
    (&["zip", "gz", "7z", "rar", "oramap"], "an archive", UNREAD),
];

/// What to say of a file that is no scenario, if its name tells what it is instead.
pub(crate) fn foreign_format(path: &Path) -> Option<FileError> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let (_, format, advice) = FORMATS.iter().find(|(known, ..)| known.contains(&&*extension))?;
    Some(FileError::new(path.display(), format!("is {format}; {advice}")))
}

/// Refuses XML and JSON under any name. No TOML starts as they do.
pub(crate) fn check_syntax(source: &Source) -> Result<(), FileError> {
    let syntax = match source.text().trim_start().chars().next() {
        Some('<') => "XML",
        Some('{') => "JSON",
        _ => return Ok(()),
    };
    let advice = "a scenario is TOML, and a Tiled map is named .tmx or .tmj";
    Err(FileError::new(source.name(), format!("is {syntax}; {advice}")))
}
