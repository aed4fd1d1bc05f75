//! Reading the words and numbers that follow a node's name.

use std::fmt;
use std::ops::RangeInclusive;

use crate::expression::Atom;
use crate::{Expression, STRUCTURAL_NODES, TreeError};

type Result<T> = std::result::Result<T, TreeError>;

/// A node's arguments, taken from left to right. Any that are left over are an error.
///
/// Each `what` describes the argument for an error message, as in `a distance`.
pub struct Arguments<'a> {
    expression: &'a Expression,
    taken: usize,
}

impl<'a> Arguments<'a> {
    /// Hands an expression's arguments to `read`, and refuses those that it leaves.
    pub fn read<T>(
        expression: &'a Expression,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut arguments = Self { expression, taken: 0 };
        let value = read(&mut arguments)?;
        match expression.arguments.get(arguments.taken) {
            None => Ok(value),
            Some(extra) => Err(TreeError::new(
                extra.position,
                format!("{} has no use for `{}`", expression.name(), extra.value),
            )),
        }
    }

    /// The name of the node.
    pub fn node(&self) -> &'a str {
        self.expression.name()
    }

    /// Whether all have been taken.
    pub fn is_empty(&self) -> bool {
        self.peek().is_none()
    }

    /// Whether a number comes next.
    pub fn has_number(&self) -> bool {
        matches!(self.peek(), Some(Atom::Number(_)))
    }

    /// Takes a number within a range.
    pub fn number(&mut self, what: &str, range: RangeInclusive<f32>) -> Result<f32> {
        match self.peek() {
            Some(Atom::Number(number)) if range.contains(number) => Ok(self.take(*number)),
            _ => Err(self.expected(format!("{what} from {} to {}", range.start(), range.end()))),
        }
    }

    /// Takes a number within a range, if a number comes next.
    pub fn optional_number(
        &mut self,
        what: &str,
        range: RangeInclusive<f32>,
    ) -> Result<Option<f32>> {
        self.has_number().then(|| self.number(what, range)).transpose()
    }

    /// Takes a whole number within a range.
    pub fn whole(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32> {
        match self.peek() {
            Some(&Atom::Number(number))
                if number as u32 as f32 == number && range.contains(&(number as u32)) =>
            {
                Ok(self.take(number as u32))
            }
            _ => Err(self.expected(format!(
                "{what}, a whole number from {} to {}",
                range.start(),
                range.end()
            ))),
        }
    }

    /// Takes any word or quoted text.
    pub fn word(&mut self, what: &str) -> Result<&'a str> {
        match self.peek() {
            Some(Atom::Word(word)) => Ok(self.take(word)),
            _ => Err(self.expected(what)),
        }
    }

    /// Takes one of a few words, in any case.
    pub fn choice<T: Clone>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        self.optional_choice(choices).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            self.expected(format!("one of {}", names.join(", ")))
        })
    }

    /// Takes one of a few words, if one comes next.
    pub fn optional_choice<T: Clone>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let Some(Atom::Word(word)) = self.peek() else { return None };
        let (_, value) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
        Some(self.take(value.clone()))
    }

    /// A fault in the argument that was taken last, or before any in the node.
    pub fn error(&self, cause: impl fmt::Display) -> TreeError {
        match self.expression.arguments[..self.taken].last() {
            Some(last) => TreeError::new(last.position, cause),
            None => self.expression.error(cause),
        }
    }

    /// Says that the node is none of the `known`, and suggests the closest.
    pub fn unknown_node<'k>(&self, known: impl IntoIterator<Item = &'k str>) -> TreeError {
        let error = self.expression.error(format!("unknown node `{}`", self.node()));
        error.suggesting(self.node(), known.into_iter().chain(STRUCTURAL_NODES.iter().copied()))
    }

    fn peek(&self) -> Option<&'a Atom> {
        self.expression.arguments.get(self.taken).map(|atom| &atom.value)
    }

    fn take<T>(&mut self, value: T) -> T {
        self.taken += 1;
        value
    }

    fn expected(&self, what: impl fmt::Display) -> TreeError {
        let cause = format!("{} needs {what}", self.node());
        match self.expression.arguments.get(self.taken) {
            Some(found) => {
                TreeError::new(found.position, format!("{cause}, not `{}`", found.value))
            }
            None => self.expression.error(cause),
        }
    }
}
