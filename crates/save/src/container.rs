//! The body: for each section its name and then its contents, both after a 32-bit length. The
//! contents are the 32-bit length of the section's bytes, and then those bytes as one LZ4 block.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::header::{Header, check_length};
use crate::{FileKind, SaveError, write_atomically};

const MALFORMED: SaveError = SaveError::Damaged("a section is malformed");

/// A save or a recording, as named sections whose meaning is the caller's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Container {
    kind: FileKind,
    rules_version: u32,
    sections: BTreeMap<String, Vec<u8>>,
}

impl Container {
    /// An empty file, made by that version of the simulation's rules.
    pub fn new(kind: FileKind, rules_version: u32) -> Self {
        Self { kind, rules_version, sections: BTreeMap::new() }
    }

    /// This container with a section added, or replaced.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, bytes: Vec<u8>) -> Self {
        self.sections.insert(name.into(), bytes);
        self
    }

    /// Whether it is a save or a recording.
    pub fn kind(&self) -> FileKind {
        self.kind
    }

    /// This container, unless it is of another kind.
    pub fn of_kind(self, expected: FileKind) -> Result<Self, SaveError> {
        match self.kind {
            found if found == expected => Ok(self),
            found => Err(SaveError::WrongKind { found, expected }),
        }
    }

    /// The version of the rules that made it. Files of any version are read.
    pub fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// A section that may be absent.
    pub fn section(&self, name: &str) -> Option<&[u8]> {
        self.sections.get(name).map(Vec::as_slice)
    }

    /// A section that must be there.
    pub fn require(&self, name: &str) -> Result<&[u8], SaveError> {
        self.section(name).ok_or_else(|| SaveError::MissingSection(name.into()))
    }

    /// Every section, in the order of their names.
    pub fn sections(&self) -> impl Iterator<Item = (&str, &[u8])> + Clone {
        self.sections.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// The bytes of the file. Equal containers give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        check_length(self.sections().map(|(name, bytes)| (name.len() + bytes.len()) as u64).sum())?;
        let mut bytes = vec![0; Header::LENGTH];
        for (name, contents) in self.sections() {
            for part in [name.as_bytes(), &lz4_flex::compress_prepend_size(contents)] {
                bytes.extend((part.len() as u32).to_le_bytes());
                bytes.extend(part);
            }
        }
        let body_length = (bytes.len() - Header::LENGTH) as u64;
        check_length(body_length)?;
        let (header, body) = bytes.split_at_mut(Header::LENGTH);
        let (kind, rules_version, body_checksum) = (self.kind, self.rules_version, xxh3_64(body));
        header.copy_from_slice(
            &Header { kind, rules_version, body_length, body_checksum }.to_bytes(),
        );
        Ok(bytes)
    }

    /// Checks and unpacks the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        Self::unpack(Header::parse(bytes)?, &bytes[Header::LENGTH..])
    }

    /// Writes the file. If that fails or is killed, an older file of that name stays whole.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        Ok(write_atomically(path, &self.to_bytes()?)?)
    }

    /// Reads a file. One that is foreign, newer or too large is refused by its header alone.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let file = File::open(path)?;
        let next = |most: u64| {
            let mut bytes = Vec::new();
            (&file).take(most).read_to_end(&mut bytes).map(|_| bytes)
        };
        let header = Header::parse(&next(Header::LENGTH as u64)?)?;
        let body = next(header.body_length + 1)?;
        Self::unpack(header, &body)
    }

    fn unpack(header: Header, mut body: &[u8]) -> Result<Self, SaveError> {
        let found = (Header::LENGTH + body.len()) as u64;
        let expected = check_length(header.body_length)?;
        if found < expected {
            return Err(SaveError::CutShort { found, expected });
        } else if found > expected {
            return Err(SaveError::Damaged("there are bytes after its end"));
        } else if xxh3_64(body) != header.body_checksum {
            return Err(SaveError::Damaged("the contents do not match their checksum"));
        }
        let mut sections = Vec::new();
        while !body.is_empty() {
            sections.push(take_section(&mut body).ok_or(MALFORMED)?);
        }
        check_length(sections.iter().map(|&(_, length, _)| length as u64).sum())?;
        let empty = Self::new(header.kind, header.rules_version);
        sections.into_iter().try_fold(empty, |container, (name, length, block)| {
            Ok(container.with(name, decompress(block, length).ok_or(MALFORMED)?))
        })
    }
}

/// A section's name, its length once it is decompressed, and its LZ4 block.
fn take_section<'a>(body: &mut &'a [u8]) -> Option<(&'a str, usize, &'a [u8])> {
    let name = str::from_utf8(take_part(body)?).ok()?;
    let (length, block) = take_part(body)?.split_first_chunk()?;
    Some((name, u32::from_le_bytes(*length) as usize, block))
}

fn take_part<'a>(body: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = body.split_first_chunk()?;
    let (part, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *body = rest;
    Some(part)
}

fn decompress(block: &[u8], length: usize) -> Option<Vec<u8>> {
    // No block grows more than this, so a length beyond it is refused before it is allocated.
    const MOST_GROWTH: usize = 255;
    (length / MOST_GROWTH <= block.len()).then_some(())?;
    lz4_flex::decompress(block, length).ok().filter(|bytes| bytes.len() == length)
}
