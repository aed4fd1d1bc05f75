//! A copy of unsaved work beside the file, which outlives a crash.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use warband_grid::TileMap;

use super::Document;
use crate::{Error, Result, files};

#[derive(Serialize, Deserialize)]
struct Recovery {
    toml: String,
    map: TileMap,
}

impl Document {
    /// Where unsaved work is kept: the file's own name, followed by `.recovery`.
    pub fn recovery_path(&self) -> PathBuf {
        self.path.with_added_extension("recovery")
    }

    /// Keeps the document as it stands, without touching its file.
    pub fn write_recovery(&self) -> Result<()> {
        let recovery = Recovery { toml: self.tree.to_string(), map: self.map().clone() };
        files::write(&self.recovery_path(), &serde_json::to_vec(&recovery).map_err(Error::refused)?)
    }

    /// Brings back the work that was kept, as an edit that can be undone.
    pub fn recover(&mut self) -> Result<()> {
        let path = self.recovery_path();
        let Recovery { toml, map } = serde_json::from_slice(&files::read(&path)?)
            .map_err(|error| Error::in_file(&path, error))?;
        let tree = toml.parse::<toml_edit::DocumentMut>().ok();
        let tree = tree.filter(|tree| tree.get("map").is_some_and(|map| map.is_table_like()));
        self.replace(tree.ok_or_else(|| Error::in_file(&path, "holds no scenario"))?, Some(&map))
    }

    /// Forgets the work that was kept. Saving does this too.
    pub fn discard_recovery(&self) {
        // Mostly there is none, and one that stays is merely offered again.
        fs::remove_file(self.recovery_path()).ok();
    }
}
