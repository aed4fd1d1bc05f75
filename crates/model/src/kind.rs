//! Kinds of unit as data.

use serde::{Deserialize, Serialize};

use crate::limits::{
    MAX_AMOUNT, MAX_ATTACKS, MAX_FOOTPRINT, MAX_RADIUS, MAX_REACH, MAX_SPEED, MIN_RADIUS,
};
use crate::{Attack, InvalidValue, MovementClass};

/// What all units of one sort have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Kind {
    /// Unique within a game.
    pub name: String,
    /// The radius of its disc, from 0.05 to 8 tiles.
    pub radius: f32,
    /// Tiles a second on terrain of cost 1, up to 200. With 0 it is a structure, which nothing moves.
    pub speed: f32,
    /// Health when whole, from 0.001 to 10⁹.
    pub hp: f32,
    /// Taken off the damage of each hit; from 0 to 10⁹.
    pub defense: f32,
    /// How far it sees from centre to centre, up to 128 tiles. With 0 it notices nothing.
    pub sight: f32,
    /// How many tiles it chases from where it stood, when nobody ordered the chase; from 0.
    /// The default is 12.
    pub leash: f32,
    /// The name of its [`MovementClass`].
    pub class: String,
    /// Degrees a second, from 1, or `None` to turn at once.
    pub turn_rate: Option<f32>,
    /// Tiles a second gained each second, from 0.01, or `None` to start at once.
    pub acceleration: Option<f32>,
    /// The columns and rows that a structure occupies, each from 1 to 16; `None` for the tiles its
    /// disc reaches into.
    pub footprint: Option<[u8; 2]>,
    /// Whether this structure lets its own team and its allies through.
    pub gate: bool,
    /// A weight in the choice of targets, from 0 to 1,000; the default is 1. With 0, as for a wall, it is
    /// struck only on an order or when it bars the way.
    #[serde(default = "ordinary")]
    pub target_priority: f32,
    /// Words such as `armoured`, against which an attack may have a [bonus](Attack::bonus).
    #[serde(default)]
    pub tags: Vec<String>,
    /// Whether other teams see it only through a detector.
    #[serde(default)]
    pub hidden: bool,
    /// How far it finds hidden units, from centre to centre, up to 128 tiles.
    #[serde(default)]
    pub detection: f32,
    /// Whether those who have [boarded](crate::Effect::Board) it shoot from it.
    #[serde(default)]
    pub passengers_fire: bool,
    /// The name of the model that a host should draw it with. The engine only keeps it.
    #[serde(default)]
    pub look: Option<String>,
    /// Up to 8 weapons, in the order in which a volley gives them the nearest enemies.
    pub attacks: Vec<Attack>,
}

fn ordinary() -> f32 {
    1.0
}

impl Kind {
    /// An unarmed kind that walks and notices nothing, with a radius in tiles and a speed in tiles
    /// a second.
    pub fn new(name: impl Into<String>, radius: f32, speed: f32, hp: f32) -> Self {
        Self {
            name: name.into(),
            radius,
            speed,
            hp,
            defense: 0.0,
            sight: 0.0,
            leash: 12.0,
            class: MovementClass::GROUND.into(),
            turn_rate: None,
            acceleration: None,
            footprint: None,
            gate: false,
            target_priority: ordinary(),
            tags: Vec::new(),
            hidden: false,
            detection: 0.0,
            passengers_fire: false,
            look: None,
            attacks: Vec::new(),
        }
    }

    /// Whether it is a building or post. That is so for the kind, whatever slows a unit later.
    #[inline]
    pub fn is_structure(&self) -> bool {
        self.speed == 0.0
    }

    /// Names the first field that is out of its range, in the kind or in one of its attacks.
    pub fn validate(&self) -> Result<(), InvalidValue> {
        InvalidValue::check("radius", self.radius, MIN_RADIUS..=MAX_RADIUS)?;
        InvalidValue::check("speed", self.speed, 0.0..=MAX_SPEED)?;
        InvalidValue::check("hp", self.hp, 0.001..=MAX_AMOUNT)?;
        InvalidValue::check("defense", self.defense, 0.0..=MAX_AMOUNT)?;
        InvalidValue::check("sight", self.sight, 0.0..=MAX_REACH)?;
        InvalidValue::check("detection", self.detection, 0.0..=MAX_REACH)?;
        InvalidValue::check("leash", self.leash, 0.0..=MAX_AMOUNT)?;
        InvalidValue::check("target_priority", self.target_priority, 0.0..=1000.0)?;
        InvalidValue::check("turn_rate", self.turn_rate.unwrap_or(1.0), 1.0..=MAX_AMOUNT)?;
        InvalidValue::check("acceleration", self.acceleration.unwrap_or(1.0), 0.01..=MAX_AMOUNT)?;
        for side in self.footprint.into_iter().flatten() {
            InvalidValue::check("footprint", side.into(), 1.0..=MAX_FOOTPRINT.into())?;
        }
        for (field, set) in [("footprint", self.footprint.is_some()), ("gate", self.gate)] {
            if set && !self.is_structure() {
                return Err(InvalidValue::new(field, "is for structures, which have speed 0"));
            }
        }
        if self.attacks.len() > MAX_ATTACKS {
            return Err(InvalidValue::new("attacks", format!("may list at most {MAX_ATTACKS}")));
        }
        self.attacks.iter().try_for_each(Attack::validate)
    }
}
