//! The tools, through the library and through the command line.

mod command_line;
mod document;
#[cfg(feature = "window")]
mod editor;
mod generate;
mod keeping;
mod minds;
mod shapes;
mod survey;
mod tiled;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

/// A scratch folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}
