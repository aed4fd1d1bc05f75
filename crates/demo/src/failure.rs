//! Why the program ends badly, and with which exit status.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

pub enum Failure {
    /// A replay came out differently.
    Check(String),
    /// Bad input or usage.
    Input(String),
}

impl Failure {
    /// For `map_err`: blames a file.
    pub fn of_file<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |error| Self::Input(format!("{}: {error}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Check(message) => (message, 1),
            Self::Input(message) => (message, 2),
        };
        // If standard error is closed too, the status is all that is left to say.
        writeln!(std::io::stderr(), "error: {message}").ok();
        ExitCode::from(status)
    }
}

impl From<warband::FileError> for Failure {
    fn from(error: warband::FileError) -> Self {
        Self::Input(error.to_string())
    }
}
