//! `[[orders]]`, `[[edits]]`, `[[spawners]]` and `[[endings]]`.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;
use warband_model::{Queueing, Team};

use super::orders::{Arguments, limit_keys, offer_orders, own_keys};
use super::squads::{Roster, Squad};
use super::{kinds, rules};
use crate::node::{Node, Result};
use crate::schema::{keys_of, requiring};
use crate::values::{Area, Count, Positive, TeamNumber};
use crate::{EndCondition, ScriptedOrder, TimedEdit, TimedOrder, Verdict};

// An order and a spawner each share their table between several types. These two put the parts
// together, for the schema and for the keys that are accepted.
#[derive(JsonSchema)]
#[schemars(transform = limit_keys)]
#[expect(dead_code, reason = "the parts are read one by one")]
pub(super) struct Order<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    /// A built-in order, or one that the game registers.
    #[schemars(transform = offer_orders)]
    order: &'a str,
    #[serde(flatten)]
    arguments: Arguments<'a>,
}

#[derive(JsonSchema)]
#[schemars(transform = limit_keys)]
#[expect(dead_code, reason = "the parts are read one by one")]
pub(super) struct Spawner<'a> {
    #[serde(flatten)]
    squad: Squad<'a>,
    #[serde(flatten)]
    waves: Waves<'a>,
    /// What each new squad is told: a built-in order, or one that the game registers.
    #[schemars(transform = offer_orders)]
    order: Option<&'a str>,
    #[serde(flatten)]
    arguments: Arguments<'a>,
}

#[derive(Deserialize, JsonSchema)]
struct Heading<'a> {
    /// It is given just before the step from this tick to the next.
    #[serde(default)]
    tick: Count,
    /// Who gets the order.
    squad: &'a str,
    /// true appends, false replaces the queue, and "front" interrupts it.
    queue: Option<Queue>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = r#"true, false or "front""#)]
enum Queue {
    Append(bool),
    Interrupt(Front),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Front {
    Front,
}

#[derive(Deserialize, JsonSchema)]
struct Waves<'a> {
    /// When the first squad comes.
    #[serde(default)]
    tick: Count,
    /// Ticks from one squad to the next.
    every: Option<Positive>,
    /// How many squads come in all.
    count: Option<Positive>,
    /// Shown when the first squad comes.
    announcement: Option<&'a str>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Edit<'a> {
    /// It is made just before the step from this tick to the next.
    #[serde(default)]
    tick: Count,
    area: Area,
    /// A terrain's name or symbol.
    terrain: &'a str,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = requiring(&[&["squad_dead"], &["team_dead"], &["kind_dead"], &["tick"]])))]
pub(super) struct Ending<'a> {
    /// What it means for the player.
    result: Outcome,
    /// Shown to the player.
    message: Option<&'a str>,
    /// When this squad has no members.
    squad_dead: Option<&'a str>,
    /// When this team has no units and its spawners are spent.
    team_dead: Option<TeamNumber>,
    /// When a unit of this kind dies.
    kind_dead: Option<&'a str>,
    /// When this tick has come.
    tick: Option<Count>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Victory,
    Defeat,
}

/// Reads the entries that say what happens when.
pub(super) struct Timeline<'a> {
    pub roster: &'a Roster<'a>,
    pub custom_orders: &'a [String],
}

impl Timeline<'_> {
    pub fn order(&self, node: Node) -> Result<TimedOrder> {
        static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| own_keys(keys_of::<Order>()));
        let order = node.require("order", self.order_in(node, &KEYS)?)?;
        let Heading { tick, squad, queue } = node.read_part()?;
        let squad = self.roster.index(squad, node.at("squad"))?;
        if let ScriptedOrder::Attack(target)
        | ScriptedOrder::ForcedAttack(target)
        | ScriptedOrder::Hunt(target)
        | ScriptedOrder::Follow(target)
        | ScriptedOrder::Approach { squad: target, .. } = order
            && target == squad
        {
            return Err(node.at("target").error("a squad cannot be its own target"));
        }
        let queueing = match queue {
            None | Some(Queue::Append(false)) => Queueing::Replace,
            Some(Queue::Append(true)) => Queueing::Append,
            Some(Queue::Interrupt(Front::Front)) => Queueing::Interrupt,
        };
        Ok(TimedOrder { tick: tick.tick(), squad, order, queueing })
    }

    pub fn edit(&self, node: Node, edit: &Edit) -> Result<TimedEdit> {
        let Roster { map, rules, .. } = self.roster;
        Ok(TimedEdit {
            tick: edit.tick.tick(),
            area: edit.area.on(map.bounds(), node.at("area"))?,
            terrain: rules::terrain(edit.terrain, rules, |cause| node.at("terrain").error(cause))?,
        })
    }

    pub fn spawner(&self, node: Node) -> Result<crate::Spawner> {
        static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| own_keys(keys_of::<Spawner>()));
        let order = self.order_in(node, &KEYS)?;
        let Waves { tick, every, count, announcement } = node.read_part()?;
        let squad = self.roster.plan(node, &node.read_part()?, 0)?;
        let mut spawner = crate::Spawner { order, ..crate::Spawner::new(squad, tick.tick()) };
        spawner.announcement = announcement.map(String::from);
        if every.is_some() || matches!(count, Some(Positive(2..))) {
            spawner.every = node.require("every", every)?.0;
            spawner.count = node.require("count", count)?.0;
        }
        Ok(spawner)
    }

    pub fn ending(&self, node: Node, ending: &Ending, teams: &[Team]) -> Result<crate::Ending> {
        let node = node.one_of(&["squad_dead", "team_dead", "kind_dead", "tick"])?;
        let condition = if let Some(squad) = ending.squad_dead {
            EndCondition::SquadDead(self.roster.index(squad, node)?)
        } else if let Some(kind) = ending.kind_dead {
            EndCondition::KindDead(kinds::id(kind, node, self.roster.rules)?)
        } else if let Some(team) = ending.team_dead.map(TeamNumber::team) {
            if !teams.contains(&team) {
                return Err(node.error(format!("team {team} has no squad or spawner")));
            }
            EndCondition::TeamDead(team)
        } else {
            EndCondition::Tick(ending.tick.unwrap_or_default().tick())
        };
        let verdict = match ending.result {
            Outcome::Victory => Verdict::Victory,
            Outcome::Defeat => Verdict::Defeat,
        };
        Ok(crate::Ending::new(verdict, condition, ending.message.unwrap_or_default()))
    }
}
