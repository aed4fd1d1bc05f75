//! Names for squads that are made by a program.

use std::collections::BTreeMap;

/// Hands out names that no two squads share. For each it knows the last number put after it.
#[derive(Clone, Debug, Default)]
pub struct Names(BTreeMap<String, u32>);

impl Names {
    /// Takes `stem`, or if that is gone, `stem` with a number after it.
    pub fn claim(&mut self, stem: &str) -> String {
        let mut name = stem.to_owned();
        while self.0.contains_key(&name) {
            let number = self.0.entry(stem.into()).or_default();
            *number += 1;
            name = format!("{stem}_{number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

/// From the names that are taken already.
impl FromIterator<String> for Names {
    fn from_iter<I: IntoIterator<Item = String>>(taken: I) -> Self {
        Self(taken.into_iter().map(|name| (name, 1)).collect())
    }
}
