//! Edits of squads, spawners, orders and the other entries of a scenario.

use glam::Vec2;
use toml_edit::{Item, Value};
use warband_scenario::{Entry, Names};

use super::tables::change_table;
use super::toml::{Section, Step, Toml};
use super::{Document, values};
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
    /// `[[random_spawners]]`
    RandomSpawners,
}

impl List {
    pub(super) const ALL: [Self; 6] = [
        Self::Squads,
        Self::Spawners,
        Self::Orders,
        Self::Edits,
        Self::Endings,
        Self::RandomSpawners,
    ];

    /// The entry at an index.
    pub fn entry(self, index: usize) -> Entry {
        match self {
            Self::Squads => Entry::Squad(index),
            Self::Spawners => Entry::Spawner(index),
            Self::Orders => Entry::Order(index),
            Self::Edits => Entry::Edit(index),
            Self::Endings => Entry::Ending(index),
            Self::RandomSpawners => Entry::RandomSpawner(index),
        }
    }

    pub(super) fn key(self) -> &'static str {
        self.entry(0).address().0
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
        let entries: Vec<Fields> = entries.into_iter().collect();
        let first = self.toml.entries(list.key()).len();
        // Unless the file names the player, that is the first team, which a wave must not become.
        let is_wave = matches!(list, List::Spawners | List::RandomSpawners);
        let player = (is_wave && self.scenario.squads.is_empty() && !self.has(&[], "player"))
            .then(|| ("player", i64::from(self.scenario.player.number()).into()));
        if !entries.is_empty() {
            self.edit(|toml| {
                super::tables::change_table(toml, &[], &[], player.as_slice())?;
                toml.splice(toml.append(&[], list.key(), &entries))
            })?;
        }
        Ok((first..first + entries.len()).map(|index| list.entry(index)).collect())
    }

    /// Takes some keys out of an entry and sets others. A new name for a squad is followed by
    /// all that name it.
    pub fn change(&mut self, entry: Entry, unset: &[&str], set: Fields) -> Result<()> {
        let old_name = self.squad_name(entry);
        let new_name = set.iter().find(|(key, _)| *key == "name").map(|(_, name)| name.clone());
        self.edit(|toml| {
            let (list, index) = entry.address();
            section_of(toml, entry)?;
            change_table(toml, &[Step::Key(list), Step::Nth(index)], unset, &set)?;
            let Some((old_name, new_name)) = old_name.zip(new_name) else { return Ok(()) };
            let lists = List::ALL.into_iter().flat_map(|list| toml.entries(list.key()));
            let renamed = lists.chain([toml.top()]).flat_map(|section| {
                let keys = references_to(&section, &old_name).into_iter();
                keys.flat_map(|key| section.set(key, &new_name)).collect::<Vec<_>>()
            });
            toml.splice(renamed.collect::<Vec<_>>())
        })
    }

    /// Sets a key at the top of the file, such as `name` or `ticks`.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        self.edit(|toml| toml.splice(toml.top().set(key, &value.into())))
    }

    /// Moves a squad, a spawner or an edit, or the goal of an order. Areas move by whole tiles.
    pub fn shift(&mut self, entry: Entry, by: Vec2) -> Result<()> {
        self.edit(|toml| {
            let table = section_of(toml, entry)?.table;
            let points: &[&str] =
                if matches!(entry, Entry::Order(_)) { &["to"] } else { &["at", "positions"] };
            let areas = values::shift_places(table, &["area"], by.round());
            toml.splice([values::shift_places(table, points, by), areas].concat())
        })
    }

    /// Removes an entry. With a squad go the orders and the endings that name it.
    pub fn remove(&mut self, entry: Entry) -> Result<()> {
        let name = self.squad_name(entry);
        self.edit(|toml| {
            toml.splice(section_of(toml, entry)?.removal())?;
            name.map_or(Ok(()), |name| forget_squad(toml, &name))
        })
    }

    /// The names that its squads and spawners have taken.
    pub fn names(&self) -> Names {
        let spawned = self.scenario.spawners.iter().map(|spawner| &spawner.squad);
        let squads = self.scenario.squads.iter().chain(spawned);
        squads.map(|squad| squad.name.clone()).collect()
    }

    fn squad_name(&self, entry: Entry) -> Option<String> {
        let Entry::Squad(index) = entry else { return None };
        Some(self.scenario.squads.get(index)?.name.clone())
    }
}

fn section_of(toml: &Toml, entry: Entry) -> Result<Section<'_>> {
    let (list, index) = entry.address();
    let section = toml.entries(list).into_iter().nth(index);
    section.ok_or_else(|| Error::refused(format!("there is no {entry}")))
}

fn references_to(section: &Section, squad: &str) -> Vec<&'static str> {
    let names_it = |key: &&str| section.table.get(key).and_then(Item::as_str) == Some(squad);
    REFERENCES.into_iter().filter(names_it).collect()
}

fn forget_squad(toml: &mut Toml, name: &str) -> Result<()> {
    let names_it = |section: &Section| !references_to(section, name).is_empty();
    // `target` goes last, since it is how these spawners are found.
    for key in ["order", "range", "force", "last_seen", "target"] {
        let spawners = toml.entries(List::Spawners.key()).into_iter().filter(names_it);
        toml.splice(spawners.flat_map(|spawner| spawner.unset(key)).collect::<Vec<_>>())?;
    }
    let entries = [List::Orders, List::Endings].map(|list| toml.entries(list.key()));
    let entries = entries.iter().flatten().filter(|entry| names_it(entry));
    let mut splices: Vec<_> = entries.flat_map(Section::removal).collect();
    splices.extend(references_to(&toml.top(), name).iter().flat_map(|key| toml.top().unset(key)));
    toml.splice(splices)
}
