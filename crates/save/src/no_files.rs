//! WebAssembly has no way to replace a file in one step, so it refuses to write any.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

pub enum AtomicWriteFile {}

impl AtomicWriteFile {
    pub fn open(_: PathBuf) -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn commit(self) -> io::Result<()> {
        match self {}
    }

    pub fn discard(self) -> io::Result<()> {
        match self {}
    }
}

impl Write for AtomicWriteFile {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        match *self {}
    }

    fn flush(&mut self) -> io::Result<()> {
        match *self {}
    }
}
