//! What is wrong with a tree, and where.

use std::fmt;

/// A place in the text of a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// Bytes from the start.
    pub offset: usize,
    /// From 1; 0 in an expression that was deserialized.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

/// A fault in a tree. It prints as `line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeError {
    /// Where it is.
    pub position: Position,
    /// What is wrong.
    pub cause: String,
}

impl TreeError {
    pub(crate) fn new(position: Position, cause: impl fmt::Display) -> Self {
        Self { position, cause: cause.to_string() }
    }

    /// Adds the one of `known` that `word` is most likely a misspelling of, if there is one.
    #[must_use]
    pub fn suggesting<'a>(mut self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LONGEST: usize = 100;
        let word: String = word.to_uppercase().chars().take(LONGEST).collect();
        let distance = |name: &str| strsim::osa_distance(&word, &name.to_uppercase());
        let closest = known.into_iter().min_by_key(|name| distance(name));
        if let Some(name) = closest.filter(|name| 3 * distance(name) <= word.len() + 1) {
            self.cause += &format!("; did you mean `{name}`?");
        }
        self
    }
}

impl fmt::Display for TreeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Position { line: 0, .. } => formatter.write_str(&self.cause),
            Position { line, column, .. } => write!(formatter, "{line}:{column}: {}", self.cause),
        }
    }
}

impl std::error::Error for TreeError {}
