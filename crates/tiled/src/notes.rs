//! What an import assumed or left out, in words.

use std::collections::BTreeMap;
use std::fmt::Display;

use warband_scenario::closest_name;

/// Each note once, with its place in the order and how often it was made.
#[derive(Default)]
pub(crate) struct Notes(BTreeMap<String, (usize, usize)>);

impl Notes {
    pub fn add(&mut self, note: String) {
        let place = self.0.len();
        self.0.entry(note).or_insert((place, 0)).1 += 1;
    }

    pub fn into_lines(self) -> Vec<String> {
        let mut notes: Vec<_> = self.0.into_iter().collect();
        notes.sort_by_key(|&(_, (place, _))| place);
        let line = |(note, (_, times))| match times {
            1 => note,
            _ => format!("{note} ({times} times)"),
        };
        notes.into_iter().map(line).collect()
    }
}

/// Names in quotes with commas between them, unless there are none.
pub(crate) fn listed(names: impl IntoIterator<Item = impl Display>) -> Option<String> {
    const MOST: usize = 100;
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(MOST).map(|name| format!("`{name}`")).collect();
    match names.count() {
        _ if shown.is_empty() => None,
        0 => Some(shown.join(", ")),
        more => Some(format!("{} and {more} more", shown.join(", "))),
    }
}

/// A question to put after a name that may be a misspelling; empty if it resembles none.
pub(crate) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest_name(name, known).map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}
