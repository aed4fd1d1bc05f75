//! Tiled maps, written here by the rules of the format.

mod names;
mod shapes;
mod sprites;
mod squads;
mod syntax;

use clap::Parser;
use tempfile::TempDir;
use warband_scenario::rows_of;
use warband_tiled::{Import, Options, import};

/// A scratch folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Imports a map with options as they are typed.
    fn import(&self, text: &str, options: &str) -> Result<Import, String> {
        #[derive(Parser)]
        #[command(no_binary_name = true)]
        struct Arguments {
            #[command(flatten)]
            options: Options,
        }
        let name = if text.starts_with('<') { "in.tmx" } else { "in.tmj" };
        self.write(name, text);
        let options = Arguments::try_parse_from(options.split_whitespace()).unwrap().options;
        import(&self.0.path().join(name), &options).map_err(|error| error.to_string())
    }
}

/// A map that was imported.
struct Read(Import);

impl Read {
    #[track_caller]
    fn assert_rows(&self, rows: &str) -> &Self {
        assert_eq!(rows_in(&self.0), rows);
        self
    }

    #[track_caller]
    fn assert_note(&self, words: &str) -> &Self {
        assert!(self.0.notes.iter().any(|note| note.contains(words)), "{:#?}", self.0.notes);
        self
    }
}

#[track_caller]
fn read(text: &str, options: &str) -> Read {
    Read(Folder::new().import(text, options).unwrap())
}

#[track_caller]
fn refusal(text: &str, options: &str) -> String {
    Folder::new().import(text, options).unwrap_err()
}

#[track_caller]
fn rows(text: &str, options: &str) -> String {
    rows_in(&read(text, options).0)
}

/// The rows of terrain, with spaces between them.
fn rows_in(import: &Import) -> String {
    rows_of(&import.scenario.map).trim().replace('\n', " ")
}

/// A map of 4 x 3 tiles of 10 pixels.
fn map(attributes: &str, body: &str) -> String {
    format!("<map width='4' height='3' tilewidth='10' tileheight='10' {attributes}>{body}</map>")
}

/// A layer of such a map, from rows with a digit for each tile's number.
fn tiles(attributes: &str, rows: &str) -> String {
    let numbers: String = rows.matches(char::is_numeric).flat_map(|digit| [digit, ","]).collect();
    format!(
        "<layer {attributes} width='4' height='3'><data encoding='csv'>{numbers}</data></layer>"
    )
}

fn objects(attributes: &str, body: &str) -> String {
    format!("<objectgroup {attributes}>{body}</objectgroup>")
}

/// Properties from words such as `solid=true lake`.
fn properties(words: &str) -> String {
    let property = |word: &str| {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        format!("<property name='{name}' value='{value}'/>")
    };
    format!("<properties>{}</properties>", words.split(' ').map(property).collect::<String>())
}

/// A tileset whose tiles have these properties, from the tile numbered 1.
fn tileset(tiles: &[&str]) -> String {
    let tile =
        |(id, words): (usize, &&str)| format!("<tile id='{id}'>{}</tile>", properties(words));
    let tiles: String = tiles.iter().enumerate().map(tile).collect();
    format!("<tileset firstgid='1' tilewidth='10' tileheight='10'>{tiles}</tileset>")
}
