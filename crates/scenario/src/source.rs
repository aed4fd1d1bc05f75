//! Text files, and places in them.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{DecoderResult, UTF_8};

use crate::FileError;

/// The largest file that is read. The largest map takes about half of it, even as UTF-16.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

pub(crate) const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A file's bytes, unless there are more than [`MAX_FILE_BYTES`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let too_large = || io::Error::other(too_large());
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe does not know its length.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> String {
    format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)
}

/// The text of a file in UTF-8, or in UTF-16 if its byte order mark says so, without that mark.
pub fn decode_text(name: impl fmt::Display, bytes: &[u8]) -> Result<String, FileError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(FileError::new(name, too_large()));
    }
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (outcome, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    // UTF-16 without its mark is valid UTF-8, but full of zeros.
    let (offset, fault) = match text.find('\0') {
        Some(zero) => (zero, "a zero byte is not text"),
        None if outcome == DecoderResult::InputEmpty => return Ok(text),
        None => (text.len(), "this character is in another encoding, or damaged"),
    };
    let cause = format!("{fault}; save the file as UTF-8");
    let offset = text[..offset].replace("\r\n", "\n").len();
    Err(Source::new(name, &UTF_8.decode(bytes).0).error_at(offset, cause))
}

/// The text of a file, and the name under which its faults are reported.
#[derive(Clone)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Takes `\r\n` as `\n`, so that a checkout on Windows plays the same game as any other.
    fn new(name: impl fmt::Display, text: &str) -> Self {
        Self { name: name.to_string(), text: text.replace("\r\n", "\n") }
    }

    /// Reads and decodes a file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::read_with(path, read_file)
    }

    pub(crate) fn read_with(
        path: &Path,
        read: impl Fn(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, FileError> {
        let bytes = read(path)
            .map_err(|error| FileError::new(path.display(), format!("cannot be read: {error}")))?;
        Self::decode(path.display(), &bytes)
    }

    /// Decodes a file as [`decode_text`] does.
    pub fn decode(name: impl fmt::Display, bytes: &[u8]) -> Result<Self, FileError> {
        Ok(Self::new(&name, &decode_text(&name, bytes)?))
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A fault that many bytes into [`Self::text`].
    pub fn error_at(&self, offset: usize, cause: impl fmt::Display) -> FileError {
        FileError::new(&self.name, cause).at(&self.text, offset)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Source").field(&self.name).finish()
    }
}

/// The lines that are not blank, trimmed, each with its offset in `text`.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.split(LINE_ENDS).map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}
