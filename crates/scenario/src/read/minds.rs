//! `[minds.KIND]`, `[day]` and `[[random_spawners]]`.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use warband_model::Rules;

use super::kinds;
use super::squads::Roster;
use crate::minds::TreeOrigin;
use crate::node::{Node, Result};
use crate::schema::requiring;
use crate::values::{
    Area, Batch, Count, Distance, OneOrMore, Positive, Priority, Seconds, Share, TeamNumber, set,
};
use crate::{DayCycle, MindPlan, Source, TaskPlan, TreeSource};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("anyOf" = requiring(&[&["tree"], &["file"], &["tasks"]])))]
pub(crate) struct Mind<'a> {
    /// A behaviour tree, as an S-expression or JSON. It runs once, alongside any task.
    tree: Option<&'a str>,
    /// A file that holds that tree, relative to this one.
    file: Option<&'a str>,
    /// The one with the highest priority runs.
    #[serde(default)]
    tasks: Vec<Task<'a>>,
    /// Whether it ignores its squad's orders and never picks a fight by itself.
    #[serde(default)]
    autonomous: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = requiring(&[&["tree", "priority"], &["file", "priority"], &["custom"]])))]
struct Task<'a> {
    /// For the inspector.
    name: &'a str,
    /// What it does.
    tree: Option<&'a str>,
    /// A file that holds that tree, relative to this one.
    file: Option<&'a str>,
    /// A task of the game's own, written like a node.
    custom: Option<&'a str>,
    /// While `when` holds. Below 0 it does not run.
    priority: Option<Priority>,
    /// Its priority while `when` does not hold.
    otherwise: Option<Priority>,
    /// A condition.
    when: Option<&'a str>,
    /// Takes the place of `when` while the tree is running.
    r#while: Option<&'a str>,
}

/// The seconds that each part of the day lasts.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("minProperties" = 1))]
pub(super) struct Day {
    day: Seconds,
    dusk: Seconds,
    night: Seconds,
    dawn: Seconds,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RandomSpawner<'a> {
    /// What comes.
    kind: &'a str,
    /// Whose they are.
    team: TeamNumber,
    /// The tiles to choose from; the whole map unless given.
    area: Option<Area>,
    /// How many come at a time.
    units: Option<Batch>,
    /// The same, as a share of the area's tiles.
    density: Option<Share>,
    /// None come within this many tiles of the hero.
    #[serde(default)]
    clearance: Distance,
    /// It starts counting ticks after this many kills by the player.
    #[serde(default)]
    after_kills: Count,
    /// When the first come.
    #[serde(default)]
    tick: Count,
    /// Ticks from one time to the next.
    every: Option<Positive>,
    /// How many times they come; with `every`, for ever unless given.
    count: Option<Positive>,
    /// None come while the team has this many of the kind.
    at_most: Option<Positive>,
    /// The times of day at which they come.
    during: Option<OneOrMore<TimeOfDay>>,
    /// Shown when the first come.
    announcement: Option<&'a str>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum TimeOfDay {
    Day,
    Dusk,
    Night,
    Dawn,
}

/// Reads the minds of a scenario.
pub(crate) struct MindReader<'a> {
    /// The scenario's own file.
    pub source: &'a Arc<Source>,
    /// Reads the file that a value names.
    pub open: &'a dyn Fn(Node) -> Result<Source>,
}

impl MindReader<'_> {
    pub fn read(
        &self,
        table: Node,
        minds: &BTreeMap<&str, Mind>,
        rules: &Rules,
    ) -> Result<BTreeMap<String, MindPlan>> {
        let entry = |(node, mind): (Node, _)| {
            kinds::named(node.key, rules, |cause| node.error_at_key(cause))?;
            Ok((node.key.into(), self.mind(node, mind)?))
        };
        table.with_named(minds).map(entry).collect()
    }

    fn mind(&self, node: Node, mind: &Mind) -> Result<MindPlan> {
        let tasks = node.at("tasks").with_each(&mind.tasks).map(|(at, task)| self.task(at, task));
        let tasks: Vec<TaskPlan> = tasks.collect::<Result<_>>()?;
        let has_tree = tasks.is_empty() || mind.tree.or(mind.file).is_some();
        let tree = has_tree.then(|| self.tree(node.one_of(&["tree", "file"])?)).transpose()?;
        Ok(MindPlan { tree, tasks, autonomous: mind.autonomous })
    }

    fn task(&self, node: Node, task: &Task) -> Result<TaskPlan> {
        let body = self.tree(node.one_of(&["tree", "file", "custom"])?)?;
        let mut plan = TaskPlan::new(task.name, body, None);
        if let Task { tree: None, file: None, custom: Some(_), .. } = task {
            let extra = node.entries().find(|node| !["name", "custom"].contains(&node.key));
            let cause = "a custom task reports its own priority";
            return extra.map_or(Ok(plan), |extra| Err(extra.error_at_key(cause)));
        }
        plan.priority = Some(node.require("priority", task.priority)?.0);
        set(&mut plan.otherwise, task.otherwise.map(|priority| priority.0));
        plan.when = task.when.map(|_| self.tree(node.at("when"))).transpose()?;
        plan.lasts_while = task.r#while.map(|_| self.tree(node.at("while"))).transpose()?;
        Ok(plan)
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
            node.read()?,
            TreeOrigin { source: self.source.clone(), start, is_verbatim },
        )
    }
}

impl Day {
    pub fn cycle(&self, node: Node) -> Result<DayCycle> {
        let Self { day, dusk, night, dawn } = self;
        let cycle = DayCycle { day: day.0, dusk: dusk.0, night: night.0, dawn: dawn.0 };
        if cycle == DayCycle::default() {
            return Err(node.error("a day needs at least one part that lasts more than 0 seconds"));
        }
        Ok(cycle)
    }
}

impl RandomSpawner<'_> {
    pub fn checked(&self, node: Node, roster: &Roster) -> Result<crate::RandomSpawner> {
        kinds::id(self.kind, node.at("kind"), roster.rules)?;
        let bounds = roster.map.bounds();
        let area = self.area.map_or(Ok(bounds), |area| area.on(bounds, node.at("area")))?;
        let mut spawner = crate::RandomSpawner::new(self.kind, self.team.team(), area);
        set(&mut spawner.units, self.units.map(|units| units.0));
        if let Some(Share(density)) = self.density {
            node.one_of(&["units", "density"])?;
            spawner.units = (density * (area.width * area.height) as f32).round() as u32;
        }
        spawner.clearance = self.clearance.0;
        spawner.after_kills = self.after_kills.0;
        spawner.delay = self.tick.0;
        if self.every.is_some() || matches!(self.count, Some(Positive(2..))) {
            spawner.every = node.require("every", self.every)?.0;
            spawner.count = self.count.map(|count| count.0);
        }
        spawner.at_most = self.at_most.map(|most| most.0);
        spawner.during = self.during.iter().flat_map(OneOrMore::all).map(Into::into).collect();
        spawner.announcement = self.announcement.map(String::from);
        Ok(spawner)
    }
}

impl From<&TimeOfDay> for crate::TimeOfDay {
    fn from(time: &TimeOfDay) -> Self {
        match time {
            TimeOfDay::Day => Self::Day,
            TimeOfDay::Dusk => Self::Dusk,
            TimeOfDay::Night => Self::Night,
            TimeOfDay::Dawn => Self::Dawn,
        }
    }
}
