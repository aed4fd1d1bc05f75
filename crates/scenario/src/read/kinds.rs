//! `[kinds.NAME]` and its attacks.

use warband_model::limits::MAX_FOOTPRINT;
use warband_model::{Attack, Error, Hits, Kind, KindId, MovementClass, Rules, Trajectory};

use super::rules::class;
use crate::FileError;
use crate::node::{Node, Result, Table};

const KIND_KEYS: [&str; 14] = [
    "like",
    "radius",
    "speed",
    "hp",
    "defense",
    "sight",
    "leash",
    "flying",
    "class",
    "turn_rate",
    "acceleration",
    "footprint",
    "gate",
    "attacks",
];
const ATTACK_KEYS: [&str; 14] = [
    "name",
    "damage",
    "cooldown",
    "wind_up",
    "range",
    "min_range",
    "melee",
    "hits",
    "projectile_speed",
    "trajectory",
    "splash",
    "targets",
    "width",
    "heals",
];

pub(super) fn named<'r>(
    name: &str,
    rules: &'r Rules,
    error: impl Fn(String) -> FileError,
) -> Result<&'r Kind> {
    rules.kind_id(name).and_then(|id| rules.kind(id)).ok_or_else(|| {
        error(format!("unknown kind `{name}`"))
            .suggesting(name, rules.kinds().iter().map(|kind| kind.name.as_str()))
    })
}

/// The kind that a value names.
pub(super) fn id(node: Node, rules: &Rules) -> Result<KindId> {
    let kind = named(node.text()?, rules, |cause| node.error(cause))?;
    Ok(rules.kind_id(&kind.name).unwrap_or_default())
}

pub(super) fn add(node: Node, rules: &mut Rules) -> Result<()> {
    let table = node.table()?.allow(&KIND_KEYS)?;
    let mut kind = match table.get("like") {
        Some(like) => named(like.text()?, rules, |cause| like.error(cause))?.clone(),
        None => {
            let number = |key| table.require(key)?.number();
            Kind::new("", number("radius")?, number("speed")?, number("hp")?)
        }
    };
    kind.name = node.key.into();
    for (key, field) in [
        ("radius", &mut kind.radius),
        ("speed", &mut kind.speed),
        ("hp", &mut kind.hp),
        ("defense", &mut kind.defense),
        ("sight", &mut kind.sight),
        ("leash", &mut kind.leash),
    ] {
        table.set(key, field, Node::number)?;
    }
    table.set("turn_rate", &mut kind.turn_rate, |node| node.number().map(Some))?;
    table.set("acceleration", &mut kind.acceleration, |node| node.number().map(Some))?;
    table.set("footprint", &mut kind.footprint, |node| footprint(node).map(Some))?;
    table.set("gate", &mut kind.gate, Node::flag)?;
    table.set("attacks", &mut kind.attacks, |_| attacks(table))?;
    if let Some(class) = class_name(table, rules)? {
        kind.class = class.into();
    }
    match rules.add_kind(kind) {
        Ok(_) => Ok(()),
        Err(Error::Invalid(invalid)) => Err(table.invalid(invalid)),
        Err(error) => Err(node.error_at_key(error)),
    }
}

fn class_name<'r>(table: Table, rules: &'r Rules) -> Result<Option<&'r str>> {
    let flying = table.optional("flying", Node::flag)?;
    let Some(class) = table.optional("class", |node| class(node, rules))? else {
        return Ok(
            flying.map(|flies| if flies { MovementClass::AIR } else { MovementClass::GROUND })
        );
    };
    if flying.is_some_and(|flying| flying != class.flying) {
        let cause = format!("`flying` contradicts the class `{}`", class.name);
        return Err(table.require("flying")?.error(cause));
    }
    Ok(Some(&class.name))
}

fn footprint(node: Node) -> Result<[u8; 2]> {
    let [columns, rows] = node.tuple("[columns, rows]")?;
    Ok([columns.whole(1..=MAX_FOOTPRINT)?, rows.whole(1..=MAX_FOOTPRINT)?])
}

fn attacks(kind: Table) -> Result<Vec<Attack>> {
    kind.tables("attacks")?.into_iter().map(attack).collect()
}

fn attack(table: Table) -> Result<Attack> {
    table.allow(&ATTACK_KEYS)?;
    let name = table.optional("name", Node::text)?.unwrap_or("attack");
    let number = |key| table.require(key)?.number();
    let (damage, cooldown) = (number("damage")?, number("cooldown")?);
    let mut attack = match table.optional("melee", Node::flag)? {
        Some(true) => Attack::melee(name, damage, cooldown),
        _ => Attack::ranged(name, damage, cooldown, number("range")?),
    };
    for (key, field) in [
        ("wind_up", &mut attack.wind_up),
        ("range", &mut attack.range),
        ("min_range", &mut attack.min_range),
        ("splash", &mut attack.splash),
        ("width", &mut attack.width),
    ] {
        table.set(key, field, Node::number)?;
    }
    attack.projectile_speed = table.optional("projectile_speed", Node::number)?;
    table.set("heals", &mut attack.heals, Node::flag)?;
    table.set("hits", &mut attack.hits, hits)?;
    table.set("targets", &mut attack.targets, |node| node.whole(1..=u8::MAX))?;
    table.set("trajectory", &mut attack.trajectory, |node| {
        node.choice(&[("arc", Trajectory::Arc), ("straight", Trajectory::Straight)])
    })?;
    attack.validate().map_err(|invalid| table.invalid(invalid))?;
    Ok(attack)
}

fn hits(node: Node) -> Result<Hits> {
    let mut hits = None;
    for layer in node.one_or_more() {
        let layer = layer.choice(&[("ground", Hits::Ground), ("air", Hits::Air)])?;
        hits = Some(if hits.unwrap_or(layer) == layer { layer } else { Hits::GroundAndAir });
    }
    hits.ok_or_else(|| node.expected(r#""ground", "air" or both"#))
}
