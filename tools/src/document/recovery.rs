//! A copy of unsaved work beside the file, which outlives a crash.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use warband_grid::TileMap;
use xxhash_rust::xxh3::xxh3_64;

use super::Document;
use super::file::Stored;
use super::toml::Toml;
use crate::{Error, Result, files};

#[derive(Serialize, Deserialize)]
struct Recovery {
    toml: String,
    map: TileMap,
    /// The digests of the files on which the work was begun, if they are known.
    based_on: Option<Vec<u64>>,
}

impl Document {
    /// Where unsaved work is kept: the file's own name, followed by `.recovery`.
    pub fn recovery_path(&self) -> PathBuf {
        self.path.with_added_extension("recovery")
    }

    /// Keeps the document as it stands, without touching its file.
    pub fn write_recovery(&mut self) -> Result<()> {
        self.owns_recovery = true;
        let is_known = self.stored.as_ref().is_none_or(|stored| !stored.has_moved_on);
        let (toml, map) = (self.toml.text().into(), self.map().clone());
        let recovery = Recovery { toml, map, based_on: is_known.then(|| self.digests()) };
        files::write(&self.recovery_path(), &serde_json::to_vec(&recovery).map_err(Error::refused)?)
    }

    /// Brings back the work that was kept, as an edit that can be undone. If the files are no
    /// longer those on which it was begun, they count as [changed](Self::is_changed_on_disk).
    pub fn recover(&mut self) -> Result<()> {
        let path = self.recovery_path();
        let Recovery { toml, map, based_on } = serde_json::from_slice(&files::read(&path)?)
            .map_err(|error| Error::in_file(&path, error))?;
        let has_map = |toml: &Toml| toml.in_map("rows").or(toml.in_map("file")).is_some();
        let toml = Toml::parse(toml).ok().filter(has_map);
        self.replace(toml.ok_or_else(|| Error::in_file(&path, "holds no scenario"))?, Some(&map))?;
        self.owns_recovery = true;
        let has_moved_on = based_on != Some(self.digests());
        self.stored.iter_mut().for_each(|stored| stored.has_moved_on = has_moved_on);
        Ok(())
    }

    fn digests(&self) -> Vec<u64> {
        self.stored.iter().flat_map(Stored::files).map(|file| xxh3_64(&file.bytes)).collect()
    }

    /// Forgets the work that was kept. Saving that work does this too.
    pub fn discard_recovery(&self) {
        // Mostly there is none, and one that stays is merely offered again.
        fs::remove_file(self.recovery_path()).ok();
    }
}
