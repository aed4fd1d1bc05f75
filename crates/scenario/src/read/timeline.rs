//! `[[orders]]`, `[[edits]]`, `[[spawners]]` and `[[endings]]`.

use warband_model::{Queueing, Team};

use super::squads::{Roster, SQUAD_KEYS};
use super::{kinds, positive, rules, team, tick};
use crate::node::{Node, Result, Table};
use crate::{EndCondition, Ending, ScriptedOrder, Spawner, TimedEdit, TimedOrder, Verdict};

/// Reads the entries that say what happens when.
pub(super) struct Timeline<'a> {
    pub roster: &'a Roster<'a>,
    pub custom_orders: &'a [String],
}

impl Timeline<'_> {
    pub fn timed_order(&self, table: Table) -> Result<TimedOrder> {
        let order = self.order(table, &["tick", "squad", "order", "queue"])?;
        let order = order.ok_or_else(|| table.error("`order` is missing"))?;
        let squad = self.roster.index(table.require("squad")?)?;
        if let ScriptedOrder::Attack(target)
        | ScriptedOrder::Follow(target)
        | ScriptedOrder::Approach { squad: target, .. } = order
            && target == squad
        {
            return Err(table.require("target")?.error("a squad cannot be its own target"));
        }
        let queueing = table.optional("queue", queueing)?.unwrap_or_default();
        let tick = table.optional("tick", tick)?.unwrap_or_default();
        Ok(TimedOrder { tick, squad, order, queueing })
    }

    pub fn edit(&self, table: Table) -> Result<TimedEdit> {
        let terrain = table.allow(&["tick", "area", "terrain"])?.require("terrain")?;
        Ok(TimedEdit {
            tick: table.optional("tick", tick)?.unwrap_or_default(),
            area: table.require("area")?.area(self.roster.map.bounds())?,
            terrain: rules::terrain(terrain.text()?, self.roster.rules, |why| terrain.error(why))?,
        })
    }

    pub fn spawner(&self, table: Table) -> Result<Spawner> {
        let keys = [&SQUAD_KEYS[..], &["tick", "every", "count", "announcement", "order"]].concat();
        let order = self.order(table, &keys)?;
        let first = table.optional("tick", tick)?.unwrap_or_default();
        let mut spawner = Spawner { order, ..Spawner::new(self.roster.plan(table, 0)?, first) };
        spawner.announcement = table.optional("announcement", Node::string)?;
        if table.get("every").is_some() || table.optional("count", positive)? > Some(1) {
            spawner.every = positive(table.require("every")?)?;
            spawner.count = positive(table.require("count")?)?;
        }
        Ok(spawner)
    }

    pub fn ending(&self, table: Table, teams: &[Team]) -> Result<Ending> {
        table.allow(&["result", "message", "squad_dead", "team_dead", "kind_dead", "tick"])?;
        let verdicts = [("victory", Verdict::Victory), ("defeat", Verdict::Defeat)];
        let verdict = table.require("result")?.choice(&verdicts)?;
        let node = table.one_of(&["squad_dead", "team_dead", "kind_dead", "tick"])?;
        let condition = match node.key {
            "squad_dead" => EndCondition::SquadDead(self.roster.index(node)?),
            "kind_dead" => EndCondition::KindDead(kinds::id(node, self.roster.rules)?),
            "tick" => EndCondition::Tick(tick(node)?),
            _ => match team(node)? {
                team if teams.contains(&team) => EndCondition::TeamDead(team),
                team => return Err(node.error(format!("team {team} has no squad or spawner"))),
            },
        };
        let message = table.optional("message", Node::text)?.unwrap_or_default();
        Ok(Ending::new(verdict, condition, message))
    }
}

fn queueing(node: Node) -> Result<Queueing> {
    match (node.flag(), node.as_text()) {
        (Ok(false), _) => Ok(Queueing::Replace),
        (Ok(true), _) => Ok(Queueing::Append),
        (_, Some("front")) => Ok(Queueing::Interrupt),
        _ => Err(node.expected(r#"true, false or "front""#)),
    }
}
