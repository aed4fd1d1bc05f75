//! Opening whatever can be played: a showcase, a scenario, a bare or Tiled map, a save or a recording.

use std::cell::OnceCell;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use warband::{FileError, Loader, Scenario};
use warband_save::Container;

use crate::Showcase;

/// Where a game comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A built-in scenario.
    Showcase(&'static Showcase),
    /// A file, whose contents say what it is.
    File(PathBuf),
    /// A Tiled map, and what the names in it mean.
    Tiled(PathBuf, warband_tiled::Options),
    /// Files that are in memory, by their names: one to play, and any that it names.
    Dropped(Arc<[(PathBuf, Vec<u8>)]>),
}

/// A scenario, with its text and with what an import assumed or left out.
pub(crate) struct Read {
    pub scenario: Scenario,
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub text: String,
    pub notes: Vec<String>,
}

impl Source {
    /// A file, or else the showcase of that name.
    pub(crate) fn named(name: PathBuf, tiled: warband_tiled::Options) -> Result<Self, FileError> {
        if is_tiled_map(&name) {
            return Ok(Self::Tiled(name, tiled));
        }
        tiled.check_unused(&name)?;
        Ok(Showcase::named(&name).map_or(Self::File(name), Self::Showcase))
    }

    /// The name of the file that is played.
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Showcase(showcase) => showcase.stem.as_ref(),
            Self::File(path) | Self::Tiled(path, _) => path,
            Self::Dropped(files) => main_file(files).map_or("".as_ref(), |(path, _)| path),
        }
    }

    /// A name for files that are made from it.
    pub(crate) fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Its bytes, if it is a save or a recording.
    pub(crate) fn stored(&self) -> Result<Option<Vec<u8>>, FileError> {
        match self {
            Self::File(path) if warband_save::is_container_file(path) => Container::read(path)
                .and_then(|file| file.to_bytes().map(Some))
                .map_err(|error| FileError::new(path.display(), error)),
            Self::Dropped(files) => {
                let bytes = main_file(files).map(|(_, bytes)| bytes);
                Ok(bytes.filter(|bytes| warband_save::is_container(bytes)).cloned())
            }
            _ => Ok(None),
        }
    }

    /// Reads it as a scenario. The error names the file and the cause.
    pub(crate) fn read(&self) -> Result<Read, FileError> {
        let path = self.path();
        let (mut scenario, text, notes) = match self {
            Self::Showcase(showcase) => (showcase.scenario()?, showcase.text.into(), Vec::new()),
            Self::File(_) if is_tiled_map(path) => {
                return Self::Tiled(path.into(), Default::default()).read();
            }
            Self::Tiled(_, options) => {
                let import = warband_tiled::import(path, options)?;
                (import.scenario, String::new(), import.notes)
            }
            Self::File(_) | Self::Dropped(_) => {
                // The first that is read is its own. A pipe could not be read again.
                let own = OnceCell::new();
                let keep = |bytes: &Vec<u8>| _ = own.get_or_init(|| bytes.clone());
                let scenario =
                    Loader::new().files(|path| self.file(path).inspect(keep)).load(path)?;
                let bytes = own.into_inner().unwrap_or_default();
                (scenario, warband_scenario::decode_text(path.display(), &bytes)?, Vec::new())
            }
        };
        if scenario.name.is_empty() {
            scenario.name = self.stem();
        }
        Ok(Read { scenario, text, notes })
    }

    fn file(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let Self::Dropped(files) = self else { return warband_scenario::read_file(path) };
        let file = files.iter().find(|(name, _)| name.file_name() == path.file_name());
        let missing =
            || std::io::Error::new(ErrorKind::NotFound, "drop it along with the scenario");
        file.map(|(_, bytes)| bytes.clone()).ok_or_else(missing)
    }
}

impl Read {
    /// Tells standard error what was assumed or left out.
    pub fn print_notes(&self) {
        self.notes.iter().for_each(|note| _ = writeln!(std::io::stderr(), "note: {note}"));
    }
}

/// The first whose name stands in no other, and so is no terrain, kinds or tree file of that.
fn main_file(files: &[(PathBuf, Vec<u8>)]) -> Option<&(PathBuf, Vec<u8>)> {
    let is_named = |name: &PathBuf| {
        let mut others = files.iter().filter(|(other, _)| other != name);
        others.any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(&*name.to_string_lossy()))
    };
    files.iter().find(|(name, _)| !is_named(name)).or(files.first())
}

/// A save may have any name, even one that Tiled uses.
fn is_tiled_map(path: &Path) -> bool {
    warband_tiled::is_tiled(path) && !warband_save::is_container_file(path)
}
