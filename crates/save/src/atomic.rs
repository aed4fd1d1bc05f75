//! Writing a file so that a kill or a full disk leaves the old one whole.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
use atomic_write_file::AtomicWriteFile;

#[cfg(target_family = "wasm")]
use crate::no_files::AtomicWriteFile;

/// Replaces a file's contents in one step. A link to the file stays a link.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    match open(path.as_ref())? {
        Some(mut file) => file.write_all(bytes).and_then(|()| file.commit()),
        None => fs::write(path, bytes),
    }
}

/// Finds out, before a long run and without leaving a trace, whether a file can be written.
pub fn check_writable(path: impl AsRef<Path>) -> io::Result<()> {
    open(path.as_ref())?.map_or(Ok(()), AtomicWriteFile::discard)
}

/// `None` for a device or a pipe, which must be written to and not replaced.
fn open(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    match fs::metadata(path) {
        Err(_) => AtomicWriteFile::open(destination(path)?).map(Some),
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(None),
        Ok(old) if old.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        Ok(_) => AtomicWriteFile::open(fs::canonicalize(path)?).map(Some),
    }
}

/// Where a file that does not exist yet would be made, past any links that lead there.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}
