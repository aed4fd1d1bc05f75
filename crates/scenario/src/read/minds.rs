//! `[minds.KIND]`, `[day]` and `[[random_spawners]]`.

use std::collections::BTreeMap;
use std::sync::Arc;

use warband_model::Rules;
use warband_model::limits::{MAX_MAP_SIDE, MAX_SECONDS, MAX_UNITS};

use super::squads::Roster;
use super::{kinds, positive, team};
use crate::minds::TreeOrigin;
use crate::node::{Node, Result, Table};
use crate::{DayCycle, MindPlan, RandomSpawner, Source, TaskPlan, TimeOfDay, TreeSource};

/// Reads the minds of a scenario.
pub(crate) struct MindReader<'a> {
    /// The scenario's own file.
    pub source: &'a Arc<Source>,
    /// Reads the file that a value names.
    pub open: &'a dyn Fn(Node) -> Result<Source>,
}

impl MindReader<'_> {
    pub fn read(&self, root: Table, rules: &Rules) -> Result<BTreeMap<String, MindPlan>> {
        let entry = |node: Node| {
            kinds::named(node.key, rules, |cause| node.error_at_key(cause))?;
            Ok((node.key.into(), self.mind(node.table()?)?))
        };
        root.named("minds")?.map(entry).collect()
    }

    fn mind(&self, table: Table) -> Result<MindPlan> {
        table.allow(&["tree", "file", "tasks", "autonomous"])?;
        let tasks = table.tables("tasks")?.into_iter().map(|task| self.task(task));
        let mut mind = MindPlan { tasks: tasks.collect::<Result<_>>()?, ..MindPlan::default() };
        if mind.tasks.is_empty() || table.get("tree").or(table.get("file")).is_some() {
            mind.tree = Some(self.tree(table.one_of(&["tree", "file"])?)?);
        }
        table.set("autonomous", &mut mind.autonomous, Node::flag)?;
        Ok(mind)
    }

    fn task(&self, table: Table) -> Result<TaskPlan> {
        table.allow(&[
            "name",
            "tree",
            "file",
            "custom",
            "priority",
            "otherwise",
            "when",
            "while",
        ])?;
        let priority = |node: Node| node.whole(i32::MIN..=i32::MAX);
        let body = table.one_of(&["tree", "file", "custom"])?;
        let mut task = TaskPlan::new(table.require("name")?.text()?, self.tree(body)?, None);
        if body.key == "custom" {
            let extra = table.entries().find(|node| !["name", "custom"].contains(&node.key));
            let cause = "a custom task reports its own priority";
            return extra.map_or(Ok(task), |extra| Err(extra.error_at_key(cause)));
        }
        task.priority = Some(priority(table.require("priority")?)?);
        table.set("otherwise", &mut task.otherwise, priority)?;
        task.when = table.optional("when", |node| self.tree(node))?;
        task.lasts_while = table.optional("while", |node| self.tree(node))?;
        Ok(task)
    }

    fn tree(&self, node: Node) -> Result<TreeSource> {
        if node.key == "file" {
            let source = Arc::new((self.open)(node)?);
            let origin = TreeOrigin { source: source.clone(), start: 0, is_verbatim: true };
            return TreeSource::read(source.text(), origin);
        }
        let start = node.text_offset();
        let (is_verbatim, start) = (start.is_some(), start.unwrap_or(node.offset()));
        TreeSource::read(
            node.text()?,
            TreeOrigin { source: self.source.clone(), start, is_verbatim },
        )
    }
}

pub(super) fn day(node: Node) -> Result<DayCycle> {
    let names = TimeOfDay::NAMED.map(|(name, _)| name);
    let (table, mut cycle) = (node.table()?.allow(&names)?, DayCycle::default());
    let DayCycle { day, dusk, night, dawn } = &mut cycle;
    for (name, seconds) in names.into_iter().zip([day, dusk, night, dawn]) {
        table.set(name, seconds, |node| node.number_in(0.0..=MAX_SECONDS))?;
    }
    if cycle == DayCycle::default() {
        return Err(table.error("a day needs at least one part that lasts more than 0 seconds"));
    }
    Ok(cycle)
}

pub(super) fn random_spawner(table: Table, roster: &Roster) -> Result<RandomSpawner> {
    table.allow(&[
        "kind",
        "team",
        "area",
        "units",
        "density",
        "clearance",
        "after_kills",
        "tick",
        "every",
        "count",
        "at_most",
        "during",
        "announcement",
    ])?;
    let (kind, bounds) = (table.require("kind")?, roster.map.bounds());
    kinds::id(kind, roster.rules)?;
    let area = table.optional("area", |node| node.area(bounds))?.unwrap_or(bounds);
    let mut spawner = RandomSpawner::new(kind.text()?, team(table.require("team")?)?, area);
    if table.get("units").or(table.get("density")).is_some() {
        let tiles = (area.width * area.height) as f32;
        spawner.units = match table.one_of(&["units", "density"])? {
            node if node.key == "units" => node.whole(1..=MAX_UNITS as u32)?,
            node => (node.number_in(0.0..=1.0)? * tiles).round() as u32,
        };
    }
    let count = |node: Node| node.whole(0..=u32::MAX);
    table.set("clearance", &mut spawner.clearance, |node| {
        node.number_in(0.0..=MAX_MAP_SIDE as f32)
    })?;
    table.set("after_kills", &mut spawner.after_kills, count)?;
    table.set("tick", &mut spawner.delay, count)?;
    if table.get("every").is_some() || table.optional("count", positive)? > Some(1) {
        spawner.every = positive(table.require("every")?)?;
        spawner.count = table.optional("count", positive)?;
    }
    spawner.at_most = table.optional("at_most", positive)?;
    let times = table.get("during").map(Node::one_or_more).unwrap_or_default();
    spawner.during =
        times.into_iter().map(|time| time.choice(&TimeOfDay::NAMED)).collect::<Result<_>>()?;
    spawner.announcement = table.optional("announcement", Node::string)?;
    Ok(spawner)
}
