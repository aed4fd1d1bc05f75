//! What is wrong with a file, and where.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::LINE_ENDS;

/// A fault in a file. It prints as `file:line:column: cause`, with the line shown beneath.
#[derive(Clone, PartialEq, Eq)]
pub struct FileError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    file: String,
    cause: String,
    place: Option<Place>,
    suggestion: Option<String>,
}

#[derive(Clone, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    /// The text of the line, and how many of its bytes stand before the fault.
    text: String,
    offset: usize,
}

impl Place {
    fn new(text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let left = before.rsplit(LINE_ENDS).next().unwrap_or_default();
        let right = after.split(LINE_ENDS).next().unwrap_or_default();
        Self {
            line: before.matches(LINE_ENDS).count() + 1,
            column: left.chars().count() + 1,
            text: [left, right].concat(),
            offset: left.len(),
        }
    }

    fn snippet(&self) -> String {
        let mark = AnnotationKind::Primary.span(self.offset..self.offset);
        let snippet = Snippet::source(&self.text).line_start(self.line).annotation(mark);
        Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)])
    }
}

impl FileError {
    /// A fault in a file as a whole.
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        let (file, cause) = (file.to_string(), cause.to_string());
        Self(Box::new(Details { file, cause, place: None, suggestion: None }))
    }

    pub(crate) fn at(mut self, text: &str, offset: usize) -> Self {
        self.0.place = Some(Place::new(text, offset));
        self
    }

    /// An error about a name that is none of the `known`: it suggests the closest, or lists them.
    #[must_use]
    pub fn suggesting<'a>(mut self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 24;
        let known: Vec<&str> = known.into_iter().collect();
        self.0.suggestion = closest_name(name, known.iter().copied()).map(String::from);
        if self.0.suggestion.is_none() && (1..=MOST_LISTED).contains(&known.len()) {
            self.0.cause += &format!(" (known: {})", known.join(", "));
        }
        self
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line, from 1, unless the fault is in the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The name that was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, cause, place, suggestion } = &*self.0;
        formatter.write_str(file)?;
        if let Some(Place { line, column, .. }) = place {
            write!(formatter, ":{line}:{column}")?;
        }
        write!(formatter, ": {cause}")?;
        if let Some(name) = suggestion {
            write!(formatter, "; did you mean `{name}`?")?;
        }
        place.iter().try_for_each(|place| write!(formatter, "\n{}", place.snippet()))
    }
}

/// The same as `Display`, so that `main` and `unwrap` show it readably.
impl fmt::Debug for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for FileError {}

/// The one of `known` that `name` is most likely a misspelling of.
pub fn closest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let name = name.to_lowercase();
    let allowed = (name.len() + 1) / 3;
    known
        .into_iter()
        .filter(|candidate| name.len().max(candidate.len()) <= LONGEST)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
