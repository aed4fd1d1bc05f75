//! The tables of a scenario, each read into its part of the model.
//!
//! Each table is a type whose fields are its keys. Serde reads it, and the schema is derived from
//! it, with the comments on its fields as the help that a text editor shows.

mod kinds;
mod minds;
mod orders;
mod relations;
mod rules;
mod squads;
mod timeline;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use warband_model::Team;

pub(crate) use self::minds::MindReader;
pub(crate) use self::rules::RulesReader;
use self::squads::Roster;
use self::timeline::Timeline;
use crate::node::{Node, Result};
use crate::schema::requiring;
use crate::values::{Count, OneOrMore, Point, Positive, Seed, TeamNumber, set};
use crate::{Entry, FORMAT, Scenario};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
#[schemars(title = "Warband scenario or kinds file")]
pub(crate) struct ScenarioFile<'a> {
    /// The version of this file format.
    #[schemars(range(max = FORMAT))]
    format: Option<Positive>,
    /// The title.
    name: Option<&'a str>,
    /// A line or two on what it shows or asks.
    description: Option<&'a str>,
    /// How long a run goes on unless told otherwise.
    ticks: Option<Count>,
    /// Seeds the random numbers.
    seed: Option<Seed>,
    /// The team that a person commands.
    player: Option<TeamNumber>,
    /// Kinds files, relative to this file.
    pub include: Option<OneOrMore<&'a str>>,
    pub map: Option<Map<'a>>,
    settings: Option<Settings>,
    /// Terrains to add.
    pub terrains: BTreeMap<&'a str, rules::Terrain<'a>>,
    /// Movement classes to add or extend.
    pub classes: BTreeMap<&'a str, rules::Class<'a>>,
    /// Kinds to add or replace.
    pub kinds: BTreeMap<&'a str, kinds::Kind<'a>>,
    relations: Vec<relations::Relation>,
    squads: Vec<squads::Squad<'a>>,
    // The keys of these two depend on the order that each names, so the timeline reads them.
    #[schemars(with = "Vec<timeline::Order>")]
    orders: Vec<IgnoredAny>,
    #[schemars(with = "Vec<timeline::Spawner>")]
    spawners: Vec<IgnoredAny>,
    edits: Vec<timeline::Edit<'a>>,
    endings: Vec<timeline::Ending<'a>>,
    /// The squad whose commander trees call HERO and PLAYER.
    hero: Option<&'a str>,
    day: Option<minds::Day>,
    /// Points of the map, by the names that trees use for them.
    places: BTreeMap<&'a str, Point>,
    /// How units behave, by the name of their kind.
    pub minds: BTreeMap<&'a str, minds::Mind<'a>>,
    random_spawners: Vec<minds::RandomSpawner<'a>>,
    /// Free-form: the engine ignores it and the tools keep it.
    #[schemars(with = "serde_json::Value")]
    meta: IgnoredAny,
}

/// The part of a scenario's keys that an included file may have.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub(crate) struct KindsFile<'a> {
    format: IgnoredAny,
    pub terrains: BTreeMap<&'a str, rules::Terrain<'a>>,
    pub classes: BTreeMap<&'a str, rules::Class<'a>>,
    pub kinds: BTreeMap<&'a str, kinds::Kind<'a>>,
    meta: IgnoredAny,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = requiring(&[&["file"], &["rows"]])))]
pub(crate) struct Map<'a> {
    /// A Moving AI .map, relative to this file.
    pub file: Option<&'a str>,
    /// One line of terrain symbols a row.
    pub rows: Option<&'a str>,
    /// Rows of the same size: a digit is a tile's level, and / a ramp.
    pub levels: Option<&'a str>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Settings {
    /// Ticks a second.
    #[schemars(range(max = 240))]
    tick_rate: Option<Positive>,
    /// A* expansions a tick.
    path_budget: Option<Positive>,
    /// Milliseconds of A* a tick.
    #[schemars(range(min = 0.001, max = 10_000))]
    path_budget_ms: Option<f32>,
    /// Flow field cells a tick.
    field_budget: Option<Positive>,
    /// Megabytes of flow fields kept for later.
    #[schemars(range(max = 65_536))]
    field_cache_mb: Option<Positive>,
}

/// Comes before all other checks, since a newer format explains whatever else looks wrong.
pub(crate) fn check_format(root: Node) -> Result<()> {
    let Some(node) = root.get("format") else { return Ok(()) };
    match node.read()? {
        Positive(..=FORMAT) => Ok(()),
        Positive(newer) => Err(node.error(format!(
            "format {newer} needs a newer Warband; this one reads up to format {FORMAT}"
        ))),
    }
}

impl ScenarioFile<'_> {
    /// Fills in all but the rules, the map and the minds, and returns where each entry starts.
    pub fn fill(
        &self,
        root: Node,
        custom_orders: &[String],
        crowded_areas: bool,
        scenario: &mut Scenario,
    ) -> Result<BTreeMap<Entry, usize>> {
        set(&mut scenario.name, self.name);
        set(&mut scenario.description, self.description);
        set(&mut scenario.ticks, self.ticks.map(|ticks| ticks.0));
        set(&mut scenario.seed, self.seed.map(|seed| seed.0));
        if let Some(settings) = &self.settings {
            scenario.settings = settings.checked(root.at("settings"))?;
        }
        scenario.relations = relations::pairs(root.at("relations"), &self.relations)?;

        let mut entries = Entries { root, offsets: BTreeMap::new() };
        let mut roster = Roster::new(&scenario.map, &scenario.rules, crowded_areas);
        scenario.squads =
            entries.read(Entry::Squad, &self.squads, |at, it| roster.enlist(at, it))?;
        let timeline = Timeline { roster: &roster, custom_orders };
        scenario.orders = entries.read(Entry::Order, &self.orders, |at, _| timeline.order(at))?;
        scenario.edits = entries.read(Entry::Edit, &self.edits, |at, it| timeline.edit(at, it))?;
        scenario.spawners =
            entries.read(Entry::Spawner, &self.spawners, |at, _| timeline.spawner(at))?;
        roster.check_spawner_names(root.at("spawners"), &scenario.spawners)?;

        scenario.hero = self.hero.map(|name| roster.index(name, root.at("hero"))).transpose()?;
        scenario.day = self.day.as_ref().map(|day| day.cycle(root.at("day"))).transpose()?;
        for (node, point) in root.at("places").with_named(&self.places) {
            scenario.places.insert(node.key.into(), point.on(roster.map.bounds(), node)?);
        }
        for (node, spawner) in root.at("random_spawners").with_each(&self.random_spawners) {
            scenario.random_spawners.push(spawner.checked(node, &roster)?);
        }

        let spawned = scenario.spawners.iter().map(|spawner| &spawner.squad);
        let mut teams: Vec<Team> =
            scenario.squads.iter().chain(spawned).map(|squad| squad.team).collect();
        teams.extend(scenario.random_spawners.iter().map(|spawner| spawner.team));
        scenario.endings =
            entries.read(Entry::Ending, &self.endings, |at, it| timeline.ending(at, it, &teams))?;
        set(&mut scenario.player, self.player.map(TeamNumber::team).or(teams.first().copied()));
        Ok(entries.offsets)
    }
}

/// Goes through lists of tables, and notes where each table starts.
struct Entries<'a> {
    root: Node<'a>,
    offsets: BTreeMap<Entry, usize>,
}

impl<'a> Entries<'a> {
    fn read<Table, T>(
        &mut self,
        entry: fn(usize) -> Entry,
        tables: &[Table],
        mut read: impl FnMut(Node<'a>, &Table) -> Result<T>,
    ) -> Result<Vec<T>> {
        let tables = self.root.at(entry(0).address().0).with_each(tables).enumerate();
        let read = |(index, (node, table)): (usize, (Node<'a>, _))| {
            self.offsets.insert(entry(index), node.offset());
            read(node, table)
        };
        tables.map(read).collect()
    }
}

impl Settings {
    fn checked(&self, node: Node) -> Result<warband_model::Settings> {
        let mut settings = warband_model::Settings::default();
        set(&mut settings.tick_rate, self.tick_rate.map(|rate| rate.0));
        set(&mut settings.field_cache_mb, self.field_cache_mb.map(|size| size.0));
        settings.path_budget = self.path_budget.map(|budget| budget.0);
        settings.path_budget_ms = self.path_budget_ms;
        settings.field_budget = self.field_budget.map(|budget| budget.0);
        settings.validate().map_err(|invalid| node.invalid(invalid))?;
        Ok(settings)
    }
}
