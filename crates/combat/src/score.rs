//! The one score for targets. It is a cost in seconds, so the lowest is the best.

use serde::{Deserialize, Serialize};

use crate::reasons::Reason;
use crate::tuning::*;

/// What an enemy can do to the unit that weighs it, the least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Threat {
    #[default]
    Unarmed,
    /// It is armed, but against others: a flak tower, to a footman.
    ToOthers,
    Able,
    /// It has lately hit the unit's side.
    Active,
}

/// All that counts for or against one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prospect {
    /// Until the unit could strike it.
    pub seconds: f32,
    pub threat: Threat,
    /// The share of its health that will be left when the shots in the air have landed.
    pub health: f32,
    /// The share of a blow that gets past its defense.
    pub harm: f32,
    /// Its kind's `target_priority`.
    pub priority: f32,
    pub is_current: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Score {
    pub cost: f32,
    /// What speaks for it most.
    pub reason: Reason,
}

impl Prospect {
    /// An enemy as it is to the attacker that it suits best. Searches go by this, and stop when even
    /// it could not beat what they have.
    #[inline]
    pub fn at_best(threat: Threat, health: f32, priority: f32) -> Self {
        Self { seconds: 0.0, threat, health, harm: 1.0, priority, is_current: false }
    }

    #[inline]
    pub fn score(&self) -> Score {
        let threat = THREAT[self.threat as usize];
        let wounds = if self.health > 0.0 { HEALTH * self.health.min(1.0) } else { DOOMED };
        let armour = (ARMOUR * (BLUNTED / self.harm - 1.0)).clamp(0.0, THREAT[0]);
        let keeps = if self.is_current { ALREADY_CHOSEN } else { 0.0 };
        let reason = match self.threat {
            _ if self.priority > 1.0 => Reason::Priority,
            Threat::Active => Reason::Hurting,
            _ if self.health > 0.0 && self.health < NEAR_DEATH => Reason::Wounded,
            Threat::Able => Reason::Dangerous,
            Threat::Unarmed | Threat::ToOthers => Reason::Nearest,
        };
        Score {
            cost: (ANY_TARGET + self.seconds + threat + wounds + armour - keeps) / self.priority,
            reason,
        }
    }

    /// In how many seconds it would have to be struck, to cost less than that.
    #[inline]
    pub fn seconds_to_beat(&self, cost: f32) -> f32 {
        self.seconds + (cost - self.score().cost) * self.priority
    }
}

/// The seconds that a unit needs to make up `shortfall` tiles. A shooter also loses its aim.
#[inline]
pub(crate) fn seconds_to_close(shortfall: f32, speed: f32, is_melee: bool) -> f32 {
    match shortfall > 0.0 {
        true => shortfall / speed.max(CRAWL) + if is_melee { 0.0 } else { SETTING_OFF },
        false => 0.0,
    }
}

/// The seconds that a shooter needs to get `tiles` further from one who follows it at `their_speed`.
pub(crate) fn seconds_to_back_off(tiles: f32, speed: f32, their_speed: f32) -> f32 {
    SETTING_OFF
        + if speed > their_speed { (tiles / (speed - their_speed)).min(NEVER) } else { NEVER }
}
