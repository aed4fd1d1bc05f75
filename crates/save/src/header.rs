//! The first 40 bytes, whose layout is the same in every format version.
//!
//! | bytes | little-endian content |
//! |---|---|
//! | 8 | the magic number |
//! | 4 | the kind: `SAVE` or `RECD` |
//! | 4 | the format version |
//! | 4 | the rules version |
//! | 8 | the length of the body |
//! | 8 | the XXH3 checksum of the body |
//! | 4 | the low half of the XXH3 checksum of all the above |

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::SaveError;

/// The version of the container that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;
/// The largest file that is read or written, and the most that its sections may decompress to.
pub const MAX_BYTES: u64 = 2 << 30;

/// No UTF-8 text starts with the first byte.
const MAGIC: [u8; 8] = *b"\x89WARBAND";

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// The state of a game at one tick.
    Save,
    /// The state at the start, and every input since.
    Recording,
}

impl FileKind {
    fn tag(self) -> [u8; 4] {
        match self {
            Self::Save => *b"SAVE",
            Self::Recording => *b"RECD",
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Save => "save",
            Self::Recording => "recording",
        })
    }
}

/// Whether a file that starts with these bytes is a save or a recording. Eight bytes tell.
pub fn is_container(first_bytes: &[u8]) -> bool {
    first_bytes.starts_with(&MAGIC)
}

/// Whether a file can be opened, and starts as a save or a recording does.
pub fn is_container_file(path: impl AsRef<Path>) -> bool {
    // Looking into a pipe would take the bytes away from whoever reads it next.
    let mut start = [0; MAGIC.len()];
    path.as_ref().is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && is_container(&start)
}

pub(crate) struct Header {
    pub kind: FileKind,
    pub rules_version: u32,
    pub body_length: u64,
    pub body_checksum: u64,
}

impl Header {
    pub const LENGTH: usize = 40;

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC.as_slice(), &self.kind.tag()].concat();
        bytes.extend(FORMAT_VERSION.to_le_bytes());
        bytes.extend(self.rules_version.to_le_bytes());
        bytes.extend(self.body_length.to_le_bytes());
        bytes.extend(self.body_checksum.to_le_bytes());
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// The header has a checksum of its own, so that a flipped bit never passes for a newer
    /// format or a file cut short.
    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        if !is_container(bytes) && !MAGIC.starts_with(bytes) {
            return Err(SaveError::Foreign);
        }
        let Some(bytes) = bytes.first_chunk::<{ Self::LENGTH }>() else {
            let (found, expected) = (bytes.len() as u64, Self::LENGTH as u64);
            return Err(SaveError::CutShort { found, expected });
        };
        if checksum(&bytes[..36]) != field(bytes, 36) {
            return Err(SaveError::Damaged("the header does not match its checksum"));
        }
        let format = u32::from_le_bytes(field(bytes, 12));
        if format > FORMAT_VERSION {
            return Err(SaveError::Newer(format));
        }
        let mut kinds = [FileKind::Save, FileKind::Recording].into_iter();
        let header = Self {
            kind: kinds.find(|kind| kind.tag() == field(bytes, 8)).ok_or(SaveError::Foreign)?,
            rules_version: u32::from_le_bytes(field(bytes, 16)),
            body_length: u64::from_le_bytes(field(bytes, 20)),
            body_checksum: u64::from_le_bytes(field(bytes, 28)),
        };
        check_length(header.body_length)?;
        Ok(header)
    }
}

/// The length of a file with a body of this length, if that is within the limit.
pub(crate) fn check_length(body_length: u64) -> Result<u64, SaveError> {
    match body_length.saturating_add(Header::LENGTH as u64) {
        length @ ..=MAX_BYTES => Ok(length),
        length => Err(SaveError::TooLarge(length)),
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

fn field<const N: usize>(header: &[u8; Header::LENGTH], offset: usize) -> [u8; N] {
    std::array::from_fn(|index| header[offset + index])
}
