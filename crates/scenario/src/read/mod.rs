//! The tables of a scenario, each read into its part of the model.

mod kinds;
mod minds;
mod orders;
mod rules;
mod squads;
mod timeline;

use std::collections::BTreeMap;

use warband_model::limits::MAX_TEAMS;
use warband_model::{Relation, Settings, Team, Tick};

pub(crate) use self::minds::MindReader;
pub(crate) use self::rules::RulesReader;
use self::squads::Roster;
use self::timeline::Timeline;
use crate::node::{Node, Result, Table};
use crate::{Entry, Scenario};

/// Reads all but the rules and the map, and returns where each entry starts.
pub(crate) fn contents(
    root: Table,
    custom_orders: &[String],
    crowded_areas: bool,
    scenario: &mut Scenario,
) -> Result<BTreeMap<Entry, usize>> {
    root.set("name", &mut scenario.name, Node::string)?;
    root.set("description", &mut scenario.description, Node::string)?;
    root.set("ticks", &mut scenario.ticks, |node| node.whole(0..=u32::MAX))?;
    root.set("seed", &mut scenario.seed, |node| node.whole(0..=u64::MAX))?;
    root.set("settings", &mut scenario.settings, settings)?;
    scenario.relations = relations(root)?;

    let mut entries = Entries { root, offsets: BTreeMap::new() };
    let mut roster = Roster::new(&scenario.map, &scenario.rules, crowded_areas);
    scenario.squads = entries.read(Entry::Squad, |table| roster.enlist(table))?;
    let timeline = Timeline { roster: &roster, custom_orders };
    scenario.orders = entries.read(Entry::Order, |table| timeline.timed_order(table))?;
    scenario.edits = entries.read(Entry::Edit, |table| timeline.edit(table))?;
    let mut names = Vec::new();
    scenario.spawners = entries.read(Entry::Spawner, |table| {
        names.extend(table.get("name"));
        timeline.spawner(table)
    })?;
    roster.check_spawner_names(names)?;
    let spawned = scenario.spawners.iter().map(|spawner| &spawner.squad);
    let mut teams: Vec<Team> =
        scenario.squads.iter().chain(spawned).map(|squad| squad.team).collect();
    scenario.hero = root.optional("hero", |node| roster.index(node))?;
    scenario.day = root.optional("day", minds::day)?;
    for node in root.named("places")? {
        scenario.places.insert(node.key.into(), node.point(roster.map.bounds())?);
    }
    for table in root.tables("random_spawners")? {
        scenario.random_spawners.push(minds::random_spawner(table, &roster)?);
    }
    teams.extend(scenario.random_spawners.iter().map(|spawner| spawner.team));
    scenario.endings = entries.read(Entry::Ending, |table| timeline.ending(table, &teams))?;

    scenario.player = teams.first().copied().unwrap_or(scenario.player);
    root.set("player", &mut scenario.player, team)?;
    Ok(entries.offsets)
}

/// Reads lists of tables, and notes where each table starts.
struct Entries<'a> {
    root: Table<'a>,
    offsets: BTreeMap<Entry, usize>,
}

impl<'a> Entries<'a> {
    fn read<T>(
        &mut self,
        entry: fn(usize) -> Entry,
        read: impl FnMut(Table<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let tables = self.root.tables(entry(0).address().0)?;
        self.offsets.extend((0..).map(entry).zip(tables.iter().map(|table| table.offset)));
        tables.into_iter().map(read).collect()
    }
}

fn team(node: Node) -> Result<Team> {
    node.whole(0..=MAX_TEAMS - 1).map(Team::new)
}

fn tick(node: Node) -> Result<Tick> {
    node.whole(0..=u32::MAX).map(Tick::from_number)
}

fn positive(node: Node) -> Result<u32> {
    node.whole(1..=u32::MAX)
}

fn settings(node: Node) -> Result<Settings> {
    let keys = ["tick_rate", "path_budget", "path_budget_ms", "field_budget", "field_cache_mb"];
    let table = node.table()?.allow(&keys)?;
    let mut settings = Settings::default();
    table.set("tick_rate", &mut settings.tick_rate, positive)?;
    table.set("field_cache_mb", &mut settings.field_cache_mb, positive)?;
    settings.path_budget = table.optional("path_budget", positive)?;
    settings.path_budget_ms = table.optional("path_budget_ms", Node::number)?;
    settings.field_budget = table.optional("field_budget", positive)?;
    settings.validate().map_err(|invalid| table.invalid(invalid))?;
    Ok(settings)
}

fn relations(root: Table) -> Result<Vec<(Team, Team, Relation)>> {
    let mut pairs: Vec<(Team, Team, Relation)> = Vec::new();
    for table in root.tables("relations")? {
        table.allow(&["teams", "relation", "shared_sight"])?;
        let shared_sight = table.optional("shared_sight", Node::flag)?.unwrap_or(false);
        let allied = Relation::Allied { shared_sight };
        let relation = table.require("relation")?.choice(&[
            ("allied", allied),
            ("neutral", Relation::Neutral),
            ("hostile", Relation::Hostile),
        ])?;
        if shared_sight && relation != allied {
            return Err(table.require("shared_sight")?.error("only allies can share their sight"));
        }
        let node = table.require("teams")?;
        let teams = node.list(team)?;
        if teams.len() < 2 || (1..teams.len()).any(|index| teams[..index].contains(&teams[index])) {
            return Err(node.expected("two or more different teams"));
        }
        for (index, &other) in teams.iter().enumerate() {
            for &one in &teams[..index] {
                if pairs.iter().any(|&(a, b, _)| [(a, b), (b, a)].contains(&(one, other))) {
                    return Err(
                        node.error(format!("teams {one} and {other} already have a relation"))
                    );
                }
                pairs.push((one, other, relation));
            }
        }
    }
    Ok(pairs)
}
