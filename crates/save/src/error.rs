//! Why a file cannot be used.

use crate::{FORMAT_VERSION, FileKind, MAX_BYTES};

/// Why a save or a recording cannot be read or written. The messages follow a file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file does not start with the magic number.
    #[error("it is not a Warband save or recording")]
    Foreign,
    /// The end of the file is missing.
    #[error("it is cut short: it has {found} bytes of at least {expected}")]
    CutShort {
        /// The bytes that are there.
        found: u64,
        /// The bytes that the header promises, or that a header takes.
        expected: u64,
    },
    /// The file is not as it was written.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// A recording where a save was needed, or the reverse.
    #[error("it is a {found}, not a {expected}")]
    WrongKind {
        /// What the file is.
        found: FileKind,
        /// What was asked for.
        expected: FileKind,
    },
    /// The file has this format version, which is above [`FORMAT_VERSION`].
    #[error("its format {0} needs a newer Warband; this one reads up to format {FORMAT_VERSION}")]
    Newer(u32),
    /// The file has, would have or decompresses to this many bytes, which is above [`MAX_BYTES`].
    #[error("its {0} bytes are more than the limit of {MAX_BYTES}")]
    TooLarge(u64),
    /// The file lacks a section that is needed.
    #[error("it has no section `{0}`")]
    MissingSection(String),
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
