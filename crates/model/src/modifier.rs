//! Changes to a unit's figures: spells, conditions and upgrades.

use serde::{Deserialize, Serialize};

use crate::InvalidValue;
use crate::limits::{MAX_AMOUNT, MAX_SECONDS};

/// A figure that a [`Modifier`] can change. The last three are conditions, which hold while their
/// figure is above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stat {
    /// At 0 a unit is rooted: it is not pushed, but does not become a structure.
    Speed,
    /// How far it sees.
    Sight,
    /// The range of each attack that is not melee.
    Range,
    /// The damage of each attack.
    Damage,
    /// Its defense.
    Defense,
    /// Its health when whole. It keeps its share of that when this changes.
    MaxHealth,
    /// The cooldown of each attack. The wind-up keeps its share of that.
    Cooldown,
    /// How far it finds hidden units.
    Detection,
    /// It is rooted and disarmed, and its own orders and its mind wait.
    Stunned,
    /// It uses no attack by itself.
    Disarmed,
    /// Other teams see it only through a detector.
    Hidden,
}

/// A game's own name for a sort of [`Modifier`], such as one spell or one upgrade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ModifierKey(pub u32);

/// A change to a figure, which becomes `base * all factors + all bonuses`, and never less than 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Modifier {
    /// What it changes.
    pub stat: Stat,
    /// Multiplies the kind's figure; from 0 to 10⁹.
    pub factor: f32,
    /// Is added afterwards, in the figure's own unit; from -10⁹ to 10⁹.
    pub bonus: f32,
    /// How long it lasts: from 0 to [`MAX_SECONDS`], or [`Self::FOREVER`].
    pub seconds: f32,
    /// Names it, so that it can be taken away. A new one renews the time of those with its key and stat.
    #[serde(default)]
    pub key: Option<ModifierKey>,
    /// How many with its key and stat count at once, from 1. Beyond that it replaces the oldest.
    #[serde(default = "once")]
    pub stacks: u8,
}

fn once() -> u8 {
    1
}

impl Modifier {
    /// The `seconds` of one that lasts until it is taken away.
    pub const FOREVER: f32 = f32::INFINITY;

    /// Multiplies a figure for a time.
    pub fn times(stat: Stat, factor: f32, seconds: f32) -> Self {
        Self { stat, factor, bonus: 0.0, seconds, key: None, stacks: once() }
    }

    /// Adds to a figure for a time. Adding 1 to [`Stat::Stunned`] stuns.
    pub fn plus(stat: Stat, bonus: f32, seconds: f32) -> Self {
        Self { bonus, ..Self::times(stat, 1.0, seconds) }
    }

    /// This modifier with a key.
    #[must_use]
    pub fn keyed(self, key: ModifierKey) -> Self {
        Self { key: Some(key), ..self }
    }

    /// This modifier with a key, of which up to `stacks` count at once.
    #[must_use]
    pub fn stacking(self, key: ModifierKey, stacks: u8) -> Self {
        Self { stacks, ..self.keyed(key) }
    }

    /// Whether it lasts until it is taken away.
    pub fn is_permanent(&self) -> bool {
        self.seconds == Self::FOREVER
    }

    /// Names the first field that is out of its range.
    pub fn validate(&self) -> Result<(), InvalidValue> {
        InvalidValue::check("factor", self.factor, 0.0..=MAX_AMOUNT)?;
        InvalidValue::check("bonus", self.bonus, -MAX_AMOUNT..=MAX_AMOUNT)?;
        InvalidValue::check("stacks", self.stacks.into(), 1.0..=255.0)?;
        let seconds = if self.is_permanent() { 0.0 } else { self.seconds };
        InvalidValue::check("seconds", seconds, 0.0..=MAX_SECONDS)
    }
}
