//! Keeping a command's outputs off its inputs, and off each other.

use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::atomic::{check_writable, destination};

/// The files that a command has read or is going to write, however their paths are spelt or linked.
#[derive(Debug, Default)]
pub struct OverwriteGuard {
    inputs: Vec<PathBuf>,
    /// Each with the name by which the user asked for it.
    outputs: Vec<(PathBuf, String)>,
}

impl OverwriteGuard {
    /// Protects the files that were read.
    pub fn new(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { inputs: inputs.into_iter().map(Into::into).collect(), outputs: Vec::new() }
    }

    /// Reserves `path` for the output called `name`, unless it is taken or cannot be written.
    /// Claim all outputs before writing any.
    pub fn claim(&mut self, name: &str, path: &Path) -> io::Result<()> {
        let refuse = |taken| Err(io::Error::other(format!("{name} would overwrite {taken}")));
        if let Some(input) = self.inputs.iter().find(|input| is_same_file(input, path)) {
            return refuse(format!("the input {}", input.display()));
        }
        if let Some((_, other)) = self.outputs.iter().find(|(other, _)| is_same_file(other, path)) {
            return refuse(other.clone());
        }
        check_writable(path)?;
        self.outputs.push((path.into(), name.into()));
        Ok(())
    }

    /// Lets go of the input at `path`, for an output that is meant to replace it.
    pub fn release(&mut self, path: &Path) {
        self.inputs.retain(|input| input != path);
    }
}

/// Whether writing to one path would replace what the other holds. Neither need exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    Identity::of(one).is_some_and(|one| Identity::of(other) == Some(one))
}

#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    Planned(PathBuf),
}

impl Identity {
    /// `None` for a device or a pipe, which any number of outputs may share.
    fn of(path: &Path) -> Option<Self> {
        if path.exists() {
            return path.is_file().then(|| Handle::from_path(path).ok().map(Self::Existing))?;
        }
        let path = destination(path).ok()?;
        // The usual file systems of these two ignore case.
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        Some(Self::Planned(if ignores_case { path.to_str()?.to_lowercase().into() } else { path }))
    }
}
