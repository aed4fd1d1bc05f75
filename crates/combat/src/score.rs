//! The one score for targets. It is a cost in seconds, so the lowest is the best.
//!
//! `decide/candidates.rs` passes over those that could not win even [at best](Prospect::at_best), with
//! the walk added and divided by their priority. A new term must not bring a cost below that.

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
    /// A blow on it, as a share of one on the sort that the attack has its best bonus against.
    pub fit: f32,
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
        Self { seconds: 0.0, threat, health, harm: 1.0, fit: 1.0, priority, is_current: false }
    }

    #[inline]
    pub fn score(&self) -> Score {
        let threat = THREAT[self.threat as usize];
        let wounds = if self.health > 0.0 { HEALTH * self.health.min(1.0) } else { DOOMED };
        let armour = (ARMOUR * (BLUNTED / self.harm - 1.0)).clamp(0.0, THREAT[0]);
        let misfit = MISFIT * (1.0 - self.fit);
        let keeps = if self.is_current { ALREADY_CHOSEN } else { 0.0 };
        let reason = match self.threat {
            _ if self.priority > 1.0 => Reason::Priority,
            Threat::Active => Reason::Hurting,
            _ if self.health > 0.0 && self.health < NEAR_DEATH => Reason::Wounded,
            Threat::Able => Reason::Dangerous,
            Threat::Unarmed | Threat::ToOthers => Reason::Nearest,
        };
        Score {
            cost: (ANY_TARGET + self.seconds + threat + wounds + armour + misfit - keeps)
                / self.priority,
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

#[cfg(test)]
mod tests {
    use super::*;

    fn foe(threat: Threat, seconds: f32) -> Prospect {
        Prospect { seconds, ..Prospect::at_best(threat, 1.0, 1.0) }
    }

    #[test]
    fn the_first_of_each_pair_is_the_better_target() {
        let near = foe(Threat::Able, 0.0);
        for (why, better, worse) in [
            (
                "archers across the yard, before a barn",
                foe(Threat::Able, 4.0),
                Prospect { is_current: true, ..foe(Threat::Unarmed, 0.0) },
            ),
            (
                "a tower, before the flak at hand",
                foe(Threat::Able, 3.0),
                foe(Threat::ToOthers, 0.0),
            ),
            (
                "who hits us, before who only could",
                foe(Threat::Active, 0.0),
                Prospect { is_current: true, ..near },
            ),
            (
                "a shot from here, before any walk",
                near,
                Prospect { health: 0.1, ..foe(Threat::Active, seconds_to_close(0.1, 3.0, false)) },
            ),
            ("the wounded", Prospect { health: 0.5, ..near }, near),
            (
                "the whole, before the doomed",
                near,
                Prospect { health: 0.0, ..foe(Threat::Active, 0.0) },
            ),
            ("what we counter", near, Prospect { fit: 0.6, health: 0.5, ..near }),
            ("what we can hurt", foe(Threat::Able, 2.0), Prospect { harm: 0.1, ..near }),
            (
                "the present one, before one a little nearer",
                Prospect { is_current: true, ..foe(Threat::Able, 0.2) },
                near,
            ),
            (
                "a healer of priority 10",
                Prospect { priority: 10.0, ..foe(Threat::Unarmed, 2.0) },
                near,
            ),
            (
                "a post, before a pest that cannot be shaken off",
                foe(Threat::Unarmed, 0.0),
                foe(Threat::Active, seconds_to_back_off(1.0, 1.6, 3.0)),
            ),
        ] {
            assert!(better.score().cost < worse.score().cost, "{why}");
        }
    }

    #[test]
    fn the_reason_is_what_speaks_for_it_most() {
        let reason =
            |threat, health, priority| Prospect::at_best(threat, health, priority).score().reason;
        assert_eq!(reason(Threat::Active, 0.1, 3.0), Reason::Priority);
        assert_eq!(reason(Threat::Active, 0.1, 1.0), Reason::Hurting);
        assert_eq!(reason(Threat::Able, 0.1, 1.0), Reason::Wounded);
        assert_eq!(reason(Threat::Able, 1.0, 1.0), Reason::Dangerous);
        assert_eq!(reason(Threat::ToOthers, 1.0, 1.0), Reason::Nearest);
    }

    #[test]
    fn no_target_scores_below_its_best_and_the_time_to_beat_breaks_even() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let threat = random
                .choice([Threat::Unarmed, Threat::ToOthers, Threat::Able, Threat::Active])
                .unwrap();
            let best =
                Prospect::at_best(threat, 1.2 * random.f32() - 0.2, 0.1 + 5.0 * random.f32());
            let real =
                Prospect { seconds: 5.0 * random.f32(), harm: 0.01 + 0.99 * random.f32(), ..best };
            assert!(best.score().cost <= real.score().cost, "{real:?}");
            let even = Prospect { seconds: real.seconds_to_beat(9.0), ..real };
            assert!((even.score().cost - 9.0).abs() < 1e-3, "{real:?}");
        }
    }
}
