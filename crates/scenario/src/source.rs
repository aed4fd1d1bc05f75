//! Text files as people really save them.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::FileError;

/// The largest file that is read. The largest map takes about half of it, even as UTF-16.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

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

/// The text of a file with `\n` for line ends, and the name under which its faults are reported.
#[derive(Clone)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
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

    /// Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte order mark.
    pub fn decode(name: impl fmt::Display, bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(FileError::new(name, too_large()));
        }
        let encoding = Encoding::for_bom(bytes).map_or_else(|| guess_encoding(bytes), |bom| bom.0);
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        if text.contains('\0') {
            return Err(FileError::new(name, "is not a text file"));
        }
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { name: name.to_string(), text })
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

    /// This TOML with slashes in place of lone backslashes in the paths of `file` and `include`.
    /// TOML would refuse `"maps\castle.map"`, and find a tab in `"maps\tower.map"`.
    #[must_use]
    pub fn with_plain_paths(mut self) -> Self {
        if self.text.contains('\\') {
            self.text = self.text.split_inclusive('\n').map(plain_paths).collect();
        }
        self
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Source").field(&self.name).finish()
    }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

fn plain_paths(line: &str) -> String {
    let key = line.split('=').next().unwrap_or_default().trim();
    let inline_file = key == "map" && line.contains("file") && !line.contains("rows");
    if !(inline_file || matches!(key, "file" | "map.file" | "include")) {
        return line.into();
    }
    let is_code_point = |rest: &str| {
        let digits = rest.strip_prefix('u').and_then(|rest| rest.get(..4));
        digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
    };
    let mend = |(index, letter): (usize, char)| {
        let (before, after) = (&line[..index], &line[index + letter.len_utf8()..]);
        let escapes = before.ends_with('\\') || after.starts_with('\\') || is_code_point(after);
        if letter == '\\' && !escapes { '/' } else { letter }
    };
    line.char_indices().map(mend).collect()
}

/// The lines that are not blank, trimmed, each with its offset in `text`.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.split('\n').map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}
