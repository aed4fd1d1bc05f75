//! Why a tool could not do what was asked.

use std::fmt;
use std::path::Path;

use warband_scenario::FileError;

/// Why a tool could not do what was asked. Whatever it worked on is unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is at fault.
    #[error(transparent)]
    File(#[from] FileError),
    /// The request is at fault.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(crate) fn refused(cause: impl fmt::Display) -> Self {
        Self::Refused(cause.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        FileError::new(path.display(), cause).into()
    }

    /// The cause and the suggestion of an error in text that nobody has seen as a file.
    pub(crate) fn without_place(error: FileError) -> Self {
        match error.suggestion() {
            Some(name) => Self::refused(format!("{}; did you mean `{name}`?", error.cause())),
            None => Self::refused(error.cause()),
        }
    }
}

/// A result whose error is the tools' [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
