//! `[kinds.NAME]` and its attacks. The model checks the ranges that the schema states here.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use warband_model::limits::{
    MAX_AMOUNT, MAX_ATTACKS, MAX_RADIUS, MAX_REACH, MAX_SECONDS, MAX_SPEED,
};
use warband_model::{self as model, Error, Hits, KindId, MovementClass, Rules};

use super::rules::class;
use crate::FileError;
use crate::node::{Node, Result};
use crate::schema::requiring;
use crate::values::{FootprintSide, OneOrMore, Targets, set};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("anyOf" = requiring(&[&["like"], &["radius", "speed", "hp"]])))]
pub(crate) struct Kind<'a> {
    /// A kind to start from.
    like: Option<&'a str>,
    /// In tiles.
    #[schemars(range(min = 0.05, max = MAX_RADIUS))]
    radius: Option<f32>,
    /// Tiles a second; 0 makes a structure.
    #[schemars(range(min = 0, max = MAX_SPEED))]
    speed: Option<f32>,
    /// Health when whole.
    #[schemars(range(min = 0.001, max = MAX_AMOUNT))]
    hp: Option<f32>,
    /// A hit does max(1, damage - defense).
    #[schemars(range(min = 0, max = MAX_AMOUNT))]
    defense: Option<f32>,
    /// In tiles, from centre to centre.
    #[schemars(range(min = 0, max = MAX_REACH))]
    sight: Option<f32>,
    /// How far it chases unordered, in tiles.
    #[schemars(range(min = 0, max = MAX_AMOUNT))]
    leash: Option<f32>,
    /// A weight in the choice of targets. With 0 it is struck only on an order, or when it bars the way.
    #[schemars(range(min = 0, max = 1000))]
    target_priority: Option<f32>,
    /// Short for the class air.
    flying: Option<bool>,
    /// Its movement class.
    class: Option<&'a str>,
    /// Degrees a second.
    #[schemars(range(min = 1, max = MAX_AMOUNT))]
    turn_rate: Option<f32>,
    /// Tiles a second gained each second.
    #[schemars(range(min = 0.01, max = MAX_AMOUNT))]
    acceleration: Option<f32>,
    footprint: Option<Footprint>,
    /// Whether this structure lets allies through.
    gate: Option<bool>,
    /// Words such as "armoured", against which an attack may have a bonus.
    tags: Option<OneOrMore<&'a str>>,
    /// Whether other teams see it only through a detector.
    hidden: Option<bool>,
    /// How far it finds hidden units, in tiles.
    #[schemars(range(min = 0, max = MAX_REACH))]
    detection: Option<f32>,
    /// Whether those who have boarded it shoot from it.
    passengers_fire: Option<bool>,
    /// The model to draw it with, such as "knight".
    look: Option<&'a str>,
    /// In the order in which a volley gives them the nearest enemies.
    #[schemars(length(max = MAX_ATTACKS))]
    attacks: Option<Vec<Attack<'a>>>,
}

/// The `[columns, rows]` of a structure.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(expecting = "[columns, rows]")]
struct Footprint(FootprintSide, FootprintSide);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Attack<'a> {
    /// Names it in events.
    name: Option<&'a str>,
    /// Before defense.
    #[schemars(range(min = 0, max = MAX_AMOUNT))]
    damage: f32,
    /// Seconds from one use to the next.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    cooldown: f32,
    /// Seconds until the blow or the launch.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    wind_up: Option<f32>,
    /// In tiles, from edge to edge; 0.75 for melee unless given.
    #[schemars(range(min = 0, max = MAX_REACH))]
    range: Option<f32>,
    /// The narrowest gap it is used across.
    #[schemars(range(min = 0, max = MAX_REACH))]
    min_range: Option<f32>,
    /// Whether it needs a tile next to the target.
    #[serde(default)]
    melee: bool,
    /// What it can hit.
    hits: Option<OneOrMore<Layer>>,
    /// Tiles a second; without it the hit is instant.
    #[schemars(range(min = 0.1, max = MAX_SPEED))]
    projectile_speed: Option<f32>,
    /// An arc follows its target; a straight shot stops at the first enemy or obstacle.
    trajectory: Option<Trajectory>,
    /// Also hits enemies this near the target.
    #[schemars(range(min = 0, max = MAX_REACH))]
    splash: Option<f32>,
    /// How many enemies one volley picks.
    targets: Option<Targets>,
    /// How wide a straight shot is, in tiles.
    #[schemars(range(min = 0, max = MAX_RADIUS))]
    width: Option<f32>,
    /// Whether it gives health instead. It is used on wounded allies.
    heals: Option<bool>,
    /// Further damage against kinds with these tags.
    #[serde(default, borrow)]
    bonus: BTreeMap<&'a str, f32>,
    /// Degrees a second at which it turns by itself. It then also fires on the move.
    #[schemars(range(min = 1, max = MAX_AMOUNT))]
    turret: Option<f32>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Layer {
    Ground,
    Air,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Trajectory {
    Arc,
    Straight,
}

pub(super) fn named<'r>(
    name: &str,
    rules: &'r Rules,
    error: impl Fn(String) -> FileError,
) -> Result<&'r model::Kind> {
    rules.kind_id(name).and_then(|id| rules.kind(id)).ok_or_else(|| {
        error(format!("unknown kind `{name}`"))
            .suggesting(name, rules.kinds().iter().map(|kind| kind.name.as_str()))
    })
}

/// The kind that a value names.
pub(super) fn id(name: &str, node: Node, rules: &Rules) -> Result<KindId> {
    named(name, rules, |cause| node.error(cause))?;
    Ok(rules.kind_id(name).unwrap_or_default())
}

impl Kind<'_> {
    pub fn add_to(&self, rules: &mut Rules, node: Node) -> Result<()> {
        let mut kind = match self.like {
            Some(like) => named(like, rules, |cause| node.at("like").error(cause))?.clone(),
            None => model::Kind::new(
                "",
                node.require("radius", self.radius)?,
                node.require("speed", self.speed)?,
                node.require("hp", self.hp)?,
            ),
        };
        kind.name = node.key.into();
        set(&mut kind.radius, self.radius);
        set(&mut kind.speed, self.speed);
        set(&mut kind.hp, self.hp);
        set(&mut kind.defense, self.defense);
        set(&mut kind.sight, self.sight);
        set(&mut kind.leash, self.leash);
        set(&mut kind.target_priority, self.target_priority);
        set(&mut kind.turn_rate, self.turn_rate);
        set(&mut kind.acceleration, self.acceleration);
        set(&mut kind.footprint, self.footprint.map(|Footprint(x, y)| [x.0, y.0]));
        set(&mut kind.gate, self.gate);
        set(&mut kind.hidden, self.hidden);
        set(&mut kind.detection, self.detection);
        set(&mut kind.passengers_fire, self.passengers_fire);
        set(&mut kind.look, self.look.map(|look| Some(look.into())));
        if let Some(tags) = &self.tags {
            kind.tags = tags.all().iter().map(|&tag| tag.into()).collect();
        }
        set(&mut kind.class, self.class_name(node, rules)?);
        if let Some(attacks) = &self.attacks {
            let attacks = node.at("attacks").with_each(attacks);
            kind.attacks = attacks.map(|(at, attack)| attack.checked(at)).collect::<Result<_>>()?;
        }
        match rules.add_kind(kind) {
            Ok(_) => Ok(()),
            Err(Error::Invalid(invalid)) => Err(node.invalid(invalid)),
            Err(error) => Err(node.error_at_key(error)),
        }
    }

    fn class_name<'r>(&self, node: Node, rules: &'r Rules) -> Result<Option<&'r str>> {
        let Some(name) = self.class else {
            let implied = |flies| if flies { MovementClass::AIR } else { MovementClass::GROUND };
            return Ok(self.flying.map(implied));
        };
        let class = class(name, node.at("class"), rules)?;
        if self.flying.is_some_and(|flying| flying != class.flying) {
            return Err(node
                .at("flying")
                .error(format!("`flying` contradicts the class `{name}`")));
        }
        Ok(Some(&class.name))
    }
}

impl Attack<'_> {
    fn checked(&self, node: Node) -> Result<model::Attack> {
        let (name, Self { damage, cooldown, .. }) = (self.name.unwrap_or("attack"), self);
        let mut attack = if self.melee {
            model::Attack::melee(name, *damage, *cooldown)
        } else {
            model::Attack::ranged(name, *damage, *cooldown, node.require("range", self.range)?)
        };
        set(&mut attack.wind_up, self.wind_up);
        set(&mut attack.range, self.range);
        set(&mut attack.min_range, self.min_range);
        set(&mut attack.splash, self.splash);
        set(&mut attack.width, self.width);
        set(&mut attack.projectile_speed, self.projectile_speed);
        set(&mut attack.heals, self.heals);
        set(&mut attack.turret, self.turret);
        attack.bonus = self.bonus.iter().map(|(&tag, &bonus)| (tag.into(), bonus)).collect();
        set(&mut attack.targets, self.targets.map(|targets| targets.0));
        set(&mut attack.trajectory, self.trajectory);
        if let Some(layers) = &self.hits {
            attack.hits = match [Layer::Ground, Layer::Air].map(|it| layers.all().contains(&it)) {
                [true, true] => Hits::GroundAndAir,
                [true, false] => Hits::Ground,
                [false, true] => Hits::Air,
                [false, false] => {
                    return Err(node.at("hits").expected(r#""ground", "air" or both"#));
                }
            };
        }
        attack.validate().map_err(|invalid| node.invalid(invalid))?;
        Ok(attack)
    }
}

impl From<Trajectory> for model::Trajectory {
    fn from(trajectory: Trajectory) -> Self {
        match trajectory {
            Trajectory::Arc => Self::Arc,
            Trajectory::Straight => Self::Straight,
        }
    }
}
