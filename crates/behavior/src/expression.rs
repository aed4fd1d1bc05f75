//! A tree as it was written, before its names mean anything.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Position, TreeError, parser};

/// A node with its arguments and children. It prints as an S-expression, and two are equal
/// whatever their syntax and layout were.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expression {
    /// In capitals, with hyphens.
    pub(crate) name: Placed<String>,
    pub(crate) arguments: Vec<Placed<Atom>>,
    pub(crate) children: Vec<Expression>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Atom {
    Word(String),
    Number(f32),
}

/// A value whose place in the text is for errors alone: it is neither compared nor saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Placed<T> {
    pub value: T,
    #[serde(skip)]
    pub position: Position,
}

impl<T: PartialEq> PartialEq for Placed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Expression {
    /// Reads an S-expression, or JSON if the first bracket is square.
    pub fn parse(text: &str) -> Result<Self, TreeError> {
        parser::parse(text)
    }

    /// The node's name, in capitals and with hyphens however it was written.
    pub fn name(&self) -> &str {
        &self.name.value
    }

    pub(crate) fn error(&self, cause: impl fmt::Display) -> TreeError {
        TreeError::new(self.name.position, cause)
    }

    /// The name and the arguments.
    pub(crate) fn label(&self) -> String {
        let arguments = self.arguments.iter().map(|atom| format!(" {}", atom.value));
        std::iter::once(self.name.value.clone()).chain(arguments).collect()
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}", self.label())?;
        self.children.iter().try_for_each(|child| write!(formatter, " {child}"))?;
        formatter.write_str(")")
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Word(word) if parser::is_plain_word(word) => formatter.write_str(word),
            Self::Word(word) => {
                let escaped = word.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
                write!(formatter, "\"{escaped}\"")
            }
        }
    }
}
