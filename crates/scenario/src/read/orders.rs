//! The key `order`, and the keys that go with each order.

use warband_model::limits::{MAX_MAP_SIDE, MAX_REACH, MAX_SECONDS};
use warband_model::{Attack, Destination, Order, Target};

use super::timeline::Timeline;
use crate::ScriptedOrder;
use crate::node::{Node, Result, Table};

type Read = fn(&Timeline, Table) -> Result<ScriptedOrder>;

/// Each built-in order's name, its own keys, and how they are read.
const ORDERS: [(&str, &[&str], Read); 9] = [
    ("move", &["to", "facing", "width"], |timeline, table| {
        Ok(ScriptedOrder::Plain(Order::Move(timeline.destination(table)?)))
    }),
    ("attack_move", &["to", "facing", "width"], |timeline, table| {
        Ok(ScriptedOrder::Plain(Order::AttackMove(timeline.destination(table)?)))
    }),
    ("attack", &["target", "to"], |timeline, table| match table.one_of(&["target", "to"])? {
        node if node.key == "target" => timeline.roster.index(node).map(ScriptedOrder::Attack),
        node => Ok(ScriptedOrder::Plain(Order::Attack(Target::Ground(timeline.point(node)?)))),
    }),
    ("patrol", &["to"], |timeline, table| {
        Ok(ScriptedOrder::Plain(Order::Patrol(timeline.point(table.require("to")?)?)))
    }),
    ("follow", &["target"], |timeline, table| {
        timeline.roster.index(table.require("target")?).map(ScriptedOrder::Follow)
    }),
    ("approach", &["target", "range"], |timeline, table| {
        let squad = timeline.roster.index(table.require("target")?)?;
        let range = table.optional("range", |node| node.number_in(0.0..=MAX_REACH))?;
        Ok(ScriptedOrder::Approach { squad, range: range.unwrap_or(Attack::MELEE_RANGE) })
    }),
    ("hold", &[], |_, _| Ok(ScriptedOrder::Plain(Order::Hold))),
    ("stop", &[], |_, _| Ok(ScriptedOrder::Plain(Order::Stop))),
    ("wait", &["seconds"], |_, table| {
        let seconds = table.require("seconds")?.number_in(0.0..=MAX_SECONDS)?;
        Ok(ScriptedOrder::Plain(Order::Wait(seconds)))
    }),
];

impl Timeline<'_> {
    /// Reads the order, if there is one, in an entry that may also have `entry_keys`.
    pub fn order(&self, table: Table, entry_keys: &[&str]) -> Result<Option<ScriptedOrder>> {
        let Some(node) = table.get("order") else {
            let needs_order = |node: &Node| ORDERS.iter().any(|order| order.1.contains(&node.key));
            return match table.entries().find(|node| !entry_keys.contains(&node.key)) {
                Some(stray) if needs_order(&stray) => {
                    Err(stray.error_at_key(format!("`{}` needs an `order`", stray.key)))
                }
                _ => table.allow(entry_keys).map(|_| None),
            };
        };
        let name = node.text()?;
        if let Some((_, keys, read)) = ORDERS.iter().find(|order| order.0 == name) {
            return read(self, table.allow(&[entry_keys, keys].concat())?).map(Some);
        }
        if !self.custom_orders.iter().any(|custom| custom == name) {
            let custom = self.custom_orders.iter().map(String::as_str);
            let known = ORDERS.iter().map(|order| order.0).chain(custom);
            return Err(node.error(format!("unknown order `{name}`")).suggesting(name, known));
        }
        let arguments = table.entries().filter(|node| !entry_keys.contains(&node.key));
        let arguments: toml::Table =
            arguments.map(|node| Ok((node.key.into(), node.to_value()?))).collect::<Result<_>>()?;
        Ok(Some(ScriptedOrder::Custom { name: name.into(), arguments: arguments.to_string() }))
    }

    fn point(&self, node: Node) -> Result<glam::Vec2> {
        node.point(self.roster.map.bounds())
    }

    fn destination(&self, table: Table) -> Result<Destination> {
        let mut destination = Destination::new(self.point(table.require("to")?)?);
        destination.facing = table.optional("facing", |node| {
            let direction = node.vector()?;
            let usable = direction.try_normalize().map(|_| direction);
            usable.ok_or_else(|| node.expected("a direction, such as [0, -1] for up"))
        })?;
        destination.width =
            table.optional("width", |node| node.number_in(0.1..=MAX_MAP_SIDE as f32))?;
        Ok(destination)
    }
}
