//! Attacks as data.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_AMOUNT, MAX_RADIUS, MAX_REACH, MAX_SECONDS, MAX_SPEED};
use crate::{InvalidValue, Kind, KindId, Team, UnitId};

/// One weapon of a kind. Ranges run from edge to edge of the two bodies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attack {
    /// Names it in events.
    pub name: String,
    /// By the default rule a hit does `max(1, damage - defense)`. From 0 to 10⁹.
    pub damage: f32,
    /// Seconds from one use to the next, the wind-up included, from 0 to 10⁶. At least one tick
    /// passes.
    pub cooldown: f32,
    /// Seconds from the start of a swing or a draw until the blow or the launch. One that began
    /// in range lands, unless its target has died, left the map or been thrown clear. From 0 to 10⁶.
    pub wind_up: f32,
    /// The widest gap it reaches across, from 0 to 128 tiles.
    pub range: f32,
    /// The narrowest gap it can be used across, in tiles, from 0 to `range`.
    pub min_range: f32,
    /// Whether the attacker needs a tile of its own next to the target.
    pub melee: bool,
    /// What it can hit.
    pub hits: Hits,
    /// Tiles a second, from 0.1 to 200, or `None` for a hit that is instant.
    pub projectile_speed: Option<f32>,
    /// How its projectile flies.
    pub trajectory: Trajectory,
    /// It also hits enemies whose centre is this many tiles from the target's centre; 0 to 128.
    pub splash: f32,
    /// How many enemies one volley picks, from 1.
    pub targets: u8,
    /// How wide a straight shot is, from 0 to 8 tiles.
    pub width: f32,
    /// Whether it gives its `damage` as health instead, to wounded allies that are no structures.
    pub heals: bool,
    /// Further damage against kinds with these [tags](Kind::tags), each from -10⁹ to 10⁹.
    #[serde(default)]
    pub bonus: Vec<(String, f32)>,
    /// Degrees a second, from 1, at which it turns by itself. It then also fires on the move.
    #[serde(default)]
    pub turret: Option<f32>,
}

impl Attack {
    /// The range that reaches a small target from all 8 tiles around it.
    pub const MELEE_RANGE: f32 = 0.75;

    /// A blow at a neighbour on the ground, every `cooldown` seconds.
    pub fn melee(name: impl Into<String>, damage: f32, cooldown: f32) -> Self {
        Self { melee: true, ..Self::ranged(name, damage, cooldown, Self::MELEE_RANGE) }
    }

    /// An instant shot at one enemy on the ground, every `cooldown` seconds, across `range` tiles.
    pub fn ranged(name: impl Into<String>, damage: f32, cooldown: f32, range: f32) -> Self {
        Self {
            name: name.into(),
            damage,
            cooldown,
            wind_up: 0.0,
            range,
            min_range: 0.0,
            melee: false,
            hits: Hits::Ground,
            projectile_speed: None,
            trajectory: Trajectory::Arc,
            splash: 0.0,
            targets: 1,
            width: 0.0,
            heals: false,
            bonus: Vec::new(),
            turret: None,
        }
    }

    /// The sum of its bonuses against a kind's tags.
    #[inline]
    pub fn bonus_against(&self, kind: &Kind) -> f32 {
        let applies = self.bonus.iter().filter(|(tag, _)| kind.tags.contains(tag));
        applies.fold(0.0, |sum, (_, bonus)| sum + bonus)
    }

    /// Names the first field that is out of its range.
    pub fn validate(&self) -> Result<(), InvalidValue> {
        InvalidValue::check("damage", self.damage, 0.0..=MAX_AMOUNT)?;
        InvalidValue::check("cooldown", self.cooldown, 0.0..=MAX_SECONDS)?;
        InvalidValue::check("wind_up", self.wind_up, 0.0..=MAX_SECONDS)?;
        InvalidValue::check("range", self.range, 0.0..=MAX_REACH)?;
        InvalidValue::check("min_range", self.min_range, 0.0..=self.range)?;
        InvalidValue::check("splash", self.splash, 0.0..=MAX_REACH)?;
        InvalidValue::check("targets", self.targets.into(), 1.0..=255.0)?;
        InvalidValue::check("width", self.width, 0.0..=MAX_RADIUS)?;
        InvalidValue::check("turret", self.turret.unwrap_or(1.0), 1.0..=MAX_AMOUNT)?;
        for &(_, bonus) in &self.bonus {
            InvalidValue::check("bonus", bonus, -MAX_AMOUNT..=MAX_AMOUNT)?;
        }
        if self.turret.is_some() && self.melee {
            return Err(InvalidValue::new("turret", "cannot go with `melee`"));
        }
        if self.heals && (self.splash > 0.0 || self.trajectory == Trajectory::Straight) {
            return Err(InvalidValue::new("heals", "cannot go with splash or a straight shot"));
        }
        match self.projectile_speed {
            Some(speed) => InvalidValue::check("projectile_speed", speed, 0.1..=MAX_SPEED),
            None if self.trajectory == Trajectory::Straight => {
                Err(InvalidValue::new("trajectory", "needs a `projectile_speed`"))
            }
            None => Ok(()),
        }
    }
}

/// An attack that has landed on one unit, and has yet to do its damage.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blow {
    /// The attacker, which may have died since it shot.
    pub from: UnitId,
    /// Who is hit.
    pub to: UnitId,
    /// The attacker's team when it struck or shot.
    pub team: Team,
    /// The attacker's kind.
    pub kind: KindId,
    /// Which of that kind's attacks, counted from 0.
    pub attack: u8,
    /// The attack's damage, with the modifiers that the attacker had when it struck or shot,
    /// and its bonuses against the unit that is hit.
    pub damage: f32,
    /// The defense of the unit that is hit, with its modifiers.
    pub defense: f32,
    /// How many levels higher the ground under that unit is than where the attacker stood.
    pub uphill: f32,
}

impl Blow {
    /// What it does by the default rule: `max(1, damage - defense)`.
    #[inline]
    pub fn standard_damage(&self) -> f32 {
        (self.damage - self.defense).max(1.0)
    }
}

/// What an attack can hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Hits {
    /// Whatever does not fly.
    #[default]
    Ground,
    /// Flyers.
    Air,
    /// Both.
    GroundAndAir,
}

impl Hits {
    /// Whether a unit that does or does not fly is among them.
    #[inline]
    pub fn includes(self, flying: bool) -> bool {
        self != if flying { Self::Ground } else { Self::Air }
    }
}

/// How a projectile flies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Trajectory {
    /// In a parabola that follows its target.
    #[default]
    Arc,
    /// In a line, past allies, as far as the first enemy or obstacle.
    Straight,
}
