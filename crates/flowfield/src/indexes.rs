//! The pool's indexes of its fields. They are saved as sorted maps, but allocate only to grow.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use warband_grid::Tile;

use crate::FieldId;

/// A map's number, and a tile of it.
type Goal = (usize, Tile);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Goal, FieldId>", into = "BTreeMap<Goal, FieldId>")]
pub(crate) struct ByGoal(pub FxHashMap<Goal, FieldId>);

impl From<BTreeMap<Goal, FieldId>> for ByGoal {
    fn from(sorted: BTreeMap<Goal, FieldId>) -> Self {
        Self(sorted.into_iter().collect())
    }
}

impl From<ByGoal> for BTreeMap<Goal, FieldId> {
    fn from(by_goal: ByGoal) -> Self {
        by_goal.0.into_iter().collect()
    }
}

/// The fields that nobody holds, by when they were released.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<u64, FieldId>", into = "BTreeMap<u64, FieldId>")]
pub(crate) struct Unheld {
    /// One that is held again leaves a gap, as closing each at once would move half the line.
    line: VecDeque<(u64, Option<FieldId>)>,
    /// How many gaps were left since they were last closed.
    gaps: usize,
}

impl Unheld {
    /// Adds a field that was released after all others.
    pub fn push(&mut self, released: u64, id: FieldId) {
        self.line.push_back((released, Some(id)));
    }

    pub fn remove(&mut self, released: u64) {
        let Ok(place) = self.line.binary_search_by_key(&released, |&(at, _)| at) else { return };
        self.line[place].1 = None;
        self.gaps += 1;
        if self.gaps > self.line.len() / 2 {
            self.line.retain(|(_, id)| id.is_some());
            self.gaps = 0;
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = FieldId> {
        self.line.iter().filter_map(|&(_, id)| id)
    }

    pub fn oldest(&mut self) -> Option<FieldId> {
        while self.line.pop_front_if(|(_, id)| id.is_none()).is_some() {}
        self.line.front()?.1
    }

    pub fn pop_oldest(&mut self) -> Option<FieldId> {
        std::iter::from_fn(|| self.line.pop_front()).find_map(|(_, id)| id)
    }
}

impl From<BTreeMap<u64, FieldId>> for Unheld {
    fn from(sorted: BTreeMap<u64, FieldId>) -> Self {
        Self { line: sorted.into_iter().map(|(at, id)| (at, Some(id))).collect(), gaps: 0 }
    }
}

impl From<Unheld> for BTreeMap<u64, FieldId> {
    fn from(unheld: Unheld) -> Self {
        unheld.line.into_iter().filter_map(|(at, id)| Some((at, id?))).collect()
    }
}
