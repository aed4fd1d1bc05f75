//! Edits of squads, spawners, orders and the other entries of a scenario.

use std::collections::BTreeMap;

use glam::Vec2;
use toml_edit::{DocumentMut, Item, TableLike, Value};
use warband_scenario::Entry;

use super::{Document, tree};
use crate::{Error, Result};

/// Keys of an entry, as a scenario file has them, with their values.
pub type Fields = Vec<(&'static str, Value)>;

/// One of a scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum List {
    /// `[[squads]]`, which holds the buildings too.
    Squads,
    /// `[[spawners]]`
    Spawners,
    /// `[[orders]]`
    Orders,
    /// `[[edits]]`
    Edits,
    /// `[[endings]]`
    Endings,
}

impl List {
    pub(super) const ALL: [Self; 5] =
        [Self::Squads, Self::Spawners, Self::Orders, Self::Edits, Self::Endings];

    /// The entry at an index.
    pub fn entry(self, index: usize) -> Entry {
        match self {
            Self::Squads => Entry::Squad(index),
            Self::Spawners => Entry::Spawner(index),
            Self::Orders => Entry::Order(index),
            Self::Edits => Entry::Edit(index),
            Self::Endings => Entry::Ending(index),
        }
    }

    pub(super) fn key(self) -> &'static str {
        self.entry(0).address().0
    }
}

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

/// The keys whose value is the name of a squad.
const REFERENCES: [&str; 4] = ["squad", "target", "squad_dead", "hero"];

impl Document {
    /// Appends an entry to a list.
    pub fn add(&mut self, list: List, fields: Fields) -> Result<Entry> {
        self.add_all(list, [fields]).map(|entries| entries[0])
    }

    /// Appends several entries: all of them, or none.
    pub fn add_all(
        &mut self,
        list: List,
        entries: impl IntoIterator<Item = Fields>,
    ) -> Result<Vec<Entry>> {
        let mut added = Vec::new();
        self.edit(|tree| {
            for fields in entries {
                added.push(list.entry(tree::push(tree, list.key(), fields.into_iter().collect())));
            }
            Ok(())
        })?;
        Ok(added)
    }

    /// Takes some keys out of an entry and sets others. A new name for a squad is followed by
    /// all that name it.
    pub fn change(&mut self, entry: Entry, unset: &[&str], set: Fields) -> Result<()> {
        let old_name = self.squad_name(entry);
        let new_name = set.iter().find(|(key, _)| *key == "name").map(|(_, name)| name.clone());
        self.edit(|tree| {
            let table = table_of(tree, entry)?;
            for key in unset.iter().filter(|&key| set.iter().all(|(kept, _)| kept != key)) {
                table.remove(key);
            }
            set.into_iter().for_each(|(key, value)| tree::set(table, key, value));
            let Some((old_name, new_name)) = old_name.zip(new_name) else { return Ok(()) };
            for key in references_to(tree.as_table(), &old_name) {
                tree::set(tree.as_table_mut(), key, new_name.clone());
            }
            for list in List::ALL {
                for table in tree::entries_mut(tree, list.key()) {
                    for key in references_to(table, &old_name) {
                        tree::set(table, key, new_name.clone());
                    }
                }
            }
            Ok(())
        })
    }

    /// Sets a key at the top of the file, such as `name` or `ticks`.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        self.edit(|tree| {
            tree::set(tree.as_table_mut(), key, value.into());
            Ok(())
        })
    }

    /// Moves a squad, a spawner or an edit, or the goal of an order. Areas move by whole tiles.
    pub fn shift(&mut self, entry: Entry, by: Vec2) -> Result<()> {
        self.edit(|tree| {
            let table = table_of(tree, entry)?;
            let points: &[&str] =
                if matches!(entry, Entry::Order(_)) { &["to"] } else { &["at", "positions"] };
            tree::shift_places(table, points, by);
            tree::shift_places(table, &["area"], by.round());
            Ok(())
        })
    }

    /// Removes an entry. With a squad go the orders and the endings that name it.
    pub fn remove(&mut self, entry: Entry) -> Result<()> {
        let name = self.squad_name(entry);
        self.edit(|tree| {
            table_of(tree, entry)?;
            let (list, index) = entry.address();
            tree::remove(tree, list, index);
            if let Some(name) = name {
                forget_squad(tree, &name);
            }
            Ok(())
        })
    }

    /// The names that its squads and spawners have taken.
    pub fn names(&self) -> Names {
        let spawned = self.scenario.spawners.iter().map(|spawner| &spawner.squad);
        let squads = self.scenario.squads.iter().chain(spawned);
        Names(squads.map(|squad| (squad.name.clone(), 1)).collect())
    }

    fn squad_name(&self, entry: Entry) -> Option<String> {
        let Entry::Squad(index) = entry else { return None };
        Some(self.scenario.squads.get(index)?.name.clone())
    }
}

fn table_of(tree: &mut DocumentMut, entry: Entry) -> Result<&mut dyn TableLike> {
    let (list, index) = entry.address();
    let table = tree::entries_mut(tree, list).into_iter().nth(index);
    table.ok_or_else(|| Error::refused(format!("there is no {entry}")))
}

fn references_to(table: &dyn TableLike, squad: &str) -> Vec<&'static str> {
    let names_it = |key: &&str| table.get(key).and_then(Item::as_str) == Some(squad);
    REFERENCES.into_iter().filter(names_it).collect()
}

fn forget_squad(tree: &mut DocumentMut, name: &str) {
    for key in references_to(tree.as_table(), name) {
        tree.remove(key);
    }
    for spawner in tree::entries_mut(tree, List::Spawners.key()) {
        if !references_to(spawner, name).is_empty() {
            for key in ["order", "target", "range"] {
                spawner.remove(key);
            }
        }
    }
    for list in [List::Orders, List::Endings].map(List::key) {
        let tables = tree::entries_mut(tree, list).into_iter().enumerate();
        let naming = tables.filter(|(_, table)| !references_to(*table, name).is_empty());
        for index in naming.map(|(index, _)| index).rev().collect::<Vec<_>>() {
            tree::remove(tree, list, index);
        }
    }
}
