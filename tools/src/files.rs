//! Small helpers for paths and files.

use std::path::{Path, PathBuf};

use warband_save::OverwriteGuard;

use crate::{Error, Result};

/// The extension in lower case; empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    warband_scenario::read_file(path)
        .map_err(|error| Error::in_file(path, format!("cannot be read: {error}")))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    warband_save::write_atomically(path, bytes)
        .map_err(|error| Error::in_file(path, format!("cannot be written: {error}")))
}

/// Refuses an output that would replace a file that was read, even with `--force`.
pub(crate) fn claim(guard: &mut OverwriteGuard, path: &Path) -> Result<()> {
    let claimed = guard.claim("it", path);
    claimed.map_err(|error| Error::in_file(path, format!("cannot be written: {error}")))
}

/// The file that another file names, relative to itself and with either sort of slash.
pub(crate) fn beside(file: &Path, name: &str) -> PathBuf {
    folder_of(file).join(name.trim().replace('\\', "/"))
}

/// How the file `from` would name `target`, which exists.
pub(crate) fn relative_name(from: &Path, target: &Path) -> Option<String> {
    let folder = Path::new(".").join(folder_of(from)).canonicalize().ok()?;
    let name = pathdiff::diff_paths(target.canonicalize().ok()?, folder)?;
    Some(name.to_str()?.replace('\\', "/"))
}

/// A `.toml` beside a file and named after it, which does not exist yet.
pub(crate) fn free_name(map: &Path) -> PathBuf {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = (2..).map(|number| map.with_file_name(format!("{stem}-{number}.toml")));
    let mut names = std::iter::once(map.with_extension("toml")).chain(numbered);
    names.find(|name| !name.exists()).expect("there are more numbers than files")
}
