//! The key `order`, and the keys that go with each order.

use glam::Vec2;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::json;
use toml::de::ValueDeserializer;
use warband_grid::{Area, Tile};
use warband_model::{Attack, Destination, Order, Target};

use super::squads::Roster;
use super::timeline::Timeline;
use crate::ScriptedOrder::{self, Plain};
use crate::node::{Node, Result};
use crate::schema::{keys_in, keys_of};
use crate::values::{Point, RankWidth, Reach, Seconds};

/// The keys of all built-in orders.
#[derive(Deserialize, JsonSchema)]
#[schemars(description = "")]
pub(super) struct Arguments<'a> {
    /// Where to go, the ground to attack, or a point of the tile to approach.
    to: Option<Point>,
    /// The direction to face at the end of a move.
    facing: Option<Point>,
    /// The width of the front rank at the end of a move, in tiles.
    width: Option<RankWidth>,
    /// The squad to attack, follow or approach.
    target: Option<&'a str>,
    /// Whether to attack the target even if it is neutral or a friend.
    force: Option<bool>,
    /// Whether to attack the target's commander only while it is seen, and else go to where it last was.
    last_seen: Option<bool>,
    /// How near an approach gets, in tiles.
    range: Option<Reach>,
    /// How long to wait.
    seconds: Option<Seconds>,
}

/// An order's arguments, with what it takes to check them.
struct Given<'a> {
    arguments: Arguments<'a>,
    node: Node<'a>,
    roster: &'a Roster<'a>,
}

type Read = fn(&Given) -> Result<ScriptedOrder>;

/// Each built-in order's name, its own keys, and how they are read.
const ORDERS: [(&str, &[&str], Read); 9] = [
    ("move", &["to", "facing", "width"], |given| Ok(Plain(Order::Move(given.destination()?)))),
    ("attack_move", &["to", "facing", "width"], |given| {
        Ok(Plain(Order::AttackMove(given.destination()?)))
    }),
    ("attack", &["target", "to", "force", "last_seen"], |given| given.attack()),
    ("patrol", &["to"], |given| Ok(Plain(Order::Patrol(given.point()?)))),
    ("follow", &["target"], |given| given.target().map(ScriptedOrder::Follow)),
    ("approach", &["target", "to", "range"], |given| {
        let range = given.arguments.range.map_or(Attack::MELEE_RANGE, |range| range.0);
        if given.node.one_of(&["target", "to"])?.key == "target" {
            return Ok(ScriptedOrder::Approach { squad: given.target()?, range });
        }
        let tile = Tile::containing(given.point()?);
        Ok(Plain(Order::ApproachArea { area: Area::spanning(tile, tile), range }))
    }),
    ("hold", &[], |_| Ok(Plain(Order::Hold))),
    ("stop", &[], |_| Ok(Plain(Order::Stop))),
    ("wait", &["seconds"], |given| {
        Ok(Plain(Order::Wait(given.node.require("seconds", given.arguments.seconds)?.0)))
    }),
];

/// Offers the built-in orders for the key `order`, which takes a game's own as well.
pub(super) fn offer_orders(order: &mut Schema) {
    let names = ORDERS.map(|(name, ..)| name);
    order.insert("anyOf".into(), json!([{ "enum": names }, { "type": "string" }]));
}

/// Holds an entry with a built-in order to its own keys and that order's.
pub(super) fn limit_keys(entry: &mut Schema) {
    let own = own_keys(keys_in(entry));
    let rules = ORDERS.map(|(name, keys, _)| {
        let keys: Vec<&str> = own.iter().map(String::as_str).chain(keys.iter().copied()).collect();
        json!({
            "if": { "properties": { "order": { "const": name } }, "required": ["order"] },
            "then": { "propertyNames": { "enum": keys } },
        })
    });
    entry.insert("allOf".into(), json!(rules));
}

/// Those of an entry's keys that it has whatever its order is.
pub(super) fn own_keys(mut keys: Vec<String>) -> Vec<String> {
    let arguments = keys_of::<Arguments>();
    keys.retain(|key| !arguments.contains(key));
    keys
}

impl Timeline<'_> {
    /// Reads the order, if there is one, from the keys of an entry that are not its `own`.
    pub fn order_in(&self, entry: Node, own: &[String]) -> Result<Option<ScriptedOrder>> {
        if !entry.value.get_ref().is_table() {
            return Err(entry.expected("a table"));
        }
        let own = own.iter().map(String::as_str);
        let mut others = entry.entries().filter(|node| own.clone().all(|key| key != node.key));
        let Some(node) = entry.get("order") else {
            return match others.next() {
                Some(stray) if ORDERS.iter().any(|order| order.1.contains(&stray.key)) => {
                    Err(stray.error_at_key(format!("`{}` needs an `order`", stray.key)))
                }
                Some(stray) => Err(stray.unknown_key(own.clone())),
                None => Ok(None),
            };
        };
        let name: &str = node.read()?;
        if let Some((_, keys, read)) = ORDERS.iter().find(|order| order.0 == name) {
            if let Some(stray) = others.find(|node| !keys.contains(&node.key)) {
                return Err(stray.unknown_key(own.clone().chain(keys.iter().copied())));
            }
            let given = Given { arguments: entry.read_part()?, node: entry, roster: self.roster };
            return read(&given).map(Some);
        }
        if !self.custom_orders.iter().any(|custom| custom == name) {
            let custom = self.custom_orders.iter().map(String::as_str);
            let known = ORDERS.iter().map(|order| order.0).chain(custom);
            return Err(node.error(format!("unknown order `{name}`")).suggesting(name, known));
        }
        let argument = |node: Node| {
            let value = toml::Value::deserialize(ValueDeserializer::from(node.value.clone()));
            Ok((node.key.into(), value.map_err(|error| node.error(error.message()))?))
        };
        let arguments: toml::Table = others.map(argument).collect::<Result<_>>()?;
        Ok(Some(ScriptedOrder::Custom { name: name.into(), arguments: arguments.to_string() }))
    }
}

impl Given<'_> {
    fn point(&self) -> Result<Vec2> {
        self.node.require("to", self.arguments.to)?.on(self.roster.map.bounds(), self.node.at("to"))
    }

    fn target(&self) -> Result<usize> {
        let name = self.node.require("target", self.arguments.target)?;
        self.roster.index(name, self.node.at("target"))
    }

    fn attack(&self) -> Result<ScriptedOrder> {
        let Arguments { force, last_seen, .. } = self.arguments;
        let key = self.node.one_of(&["target", "to"])?.key;
        match (key, force == Some(true), last_seen == Some(true)) {
            ("to", false, false) => Ok(Plain(Order::Attack(Target::Ground(self.point()?)))),
            ("target", false, false) => self.target().map(ScriptedOrder::Attack),
            ("target", true, false) => self.target().map(ScriptedOrder::ForcedAttack),
            ("target", false, true) => self.target().map(ScriptedOrder::Hunt),
            _ => Err(self
                .node
                .at(key)
                .error("`force` and `last_seen` each need a `target`, and exclude each other")),
        }
    }

    fn destination(&self) -> Result<Destination> {
        let mut destination = Destination::new(self.point()?);
        destination.width = self.arguments.width.map(|width| width.0);
        destination.facing = self.arguments.facing.map(Point::vector);
        if destination.facing.is_some_and(|facing| facing.try_normalize().is_none()) {
            return Err(self.node.at("facing").expected("a direction, such as [0, -1] for up"));
        }
        Ok(destination)
    }
}
