//! Edits of any table of a scenario: kinds and their attacks, terrains, places and relations.

use toml_edit::{Item, Value};
use warband_model::{Relation, Team};

use super::toml::{Site, Step, Toml};
use super::{Document, Fields};
use crate::{Error, Result};

impl Document {
    /// Whether the file itself has a key in the table at the end of a way.
    pub fn has(&self, way: &[Step], key: &str) -> bool {
        self.toml.site(way).and_then(|site| site.table).is_some_and(|table| table.contains_key(key))
    }

    /// Takes some keys out of a table and sets others. The table is made if it is not there.
    pub fn change_table(
        &mut self,
        way: &[Step],
        unset: &[&str],
        set: &[(&str, Value)],
    ) -> Result<()> {
        self.edit(|toml| change_table(toml, way, unset, set))
    }

    /// Appends an entry to a list that a table has.
    pub fn append_to(&mut self, keys: &[&str], list: &str, fields: Fields) -> Result<()> {
        self.edit(|toml| toml.splice(toml.append(keys, list, &[fields])))
    }

    /// Takes the entry at the end of a way out of its list.
    pub fn remove_from_list(&mut self, way: &[Step]) -> Result<()> {
        self.edit(|toml| toml.splice(site(toml, way)?.removal()))
    }

    /// Changes how two teams stand to each other. An entry that names more teams is split into pairs.
    pub fn relate(&mut self, teams: [Team; 2], relation: Relation) -> Result<()> {
        let numbers = teams.map(|team| i64::from(team.number()));
        let (relations, mut new) =
            (self.scenario.relations.clone(), vec![(teams[0], teams[1], relation)]);
        self.edit(|toml| {
            let old = toml.entries("relations").into_iter().find_map(|entry| {
                let named = entry.table.get("teams").and_then(Item::as_array)?;
                let named = Vec::from_iter(named.iter().filter_map(Value::as_integer));
                numbers.iter().all(|it| named.contains(it)).then(|| (entry.removal(), named))
            });
            if let Some((removal, named)) = old {
                let is_in = |team: Team, set: &[i64]| set.contains(&team.number().into());
                let are_in = |one, other, set| is_in(one, set) && is_in(other, set);
                let others = relations.into_iter().filter(|&(one, other, _)| {
                    are_in(one, other, &named) && !are_in(one, other, &numbers)
                });
                new.extend(others);
                toml.splice(removal)?;
            }
            new.retain(|&(.., relation)| relation != Relation::Hostile);
            let entries = Vec::from_iter(new.into_iter().map(relation_fields));
            toml.splice(
                toml.append(&[], "relations", &entries).into_iter().filter(|_| !entries.is_empty()),
            )
        })
    }
}

fn relation_fields((one, other, relation): (Team, Team, Relation)) -> Fields {
    let teams = [one, other].map(|team| i64::from(team.number()));
    let name = if relation == Relation::Neutral { "neutral" } else { "allied" };
    let mut fields = vec![("teams", Value::from_iter(teams)), ("relation", name.into())];
    if relation == (Relation::Allied { shared_sight: true }) {
        fields.push(("shared_sight", true.into()));
    }
    fields
}

fn site<'t, 'k>(toml: &'t Toml, way: &[Step<'k>]) -> Result<Site<'t, 'k>> {
    toml.site(way).ok_or_else(|| Error::refused("there is no such entry"))
}

pub(super) fn change_table(
    toml: &mut Toml,
    way: &[Step],
    unset: &[&str],
    set: &[(&str, Value)],
) -> Result<()> {
    for key in unset.iter().filter(|&key| set.iter().all(|(kept, _)| kept != key)) {
        toml.splice(site(toml, way)?.unset(key))?;
    }
    for (key, value) in set {
        if site(toml, way)?.is_spread_out(key) {
            toml.splice(site(toml, way)?.unset(key))?;
        }
        toml.splice(site(toml, way)?.set(key, value))?;
    }
    Ok(())
}
