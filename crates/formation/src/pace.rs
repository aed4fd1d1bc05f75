//! Keeping a shape by speed alone, so that nobody walks back to form up.

use serde::{Deserialize, Serialize};

use crate::layout::PerMember;
use crate::tuning::{GAIN, LEAD, SLACK, SLOWEST, STRAGGLERS, tiles};

/// The speed of a march, and how far it has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    /// Its slowest member's.
    pub speed: f32,
    progress: Option<f32>,
}

impl Pace {
    /// Everyone goes as fast as it can.
    pub const FREE: Self = Self { speed: f32::MAX, progress: None };

    /// From each member's usual and present speed, and its *reckoning*: how far the formation would
    /// have come if that member were in its slot. One that has been slowed below the pace neither
    /// sets it nor is waited for.
    pub fn of(members: impl Iterator<Item = (f32, f32, Option<f32>)>) -> Self {
        let (mut speed, mut placed) = (f32::MAX, PerMember::new());
        for (usual, present, reckoning) in members {
            speed = speed.min(usual.max(present));
            reckoning.into_iter().for_each(|reckoning| placed.push((present, reckoning)));
        }
        let keeping_up = placed.iter().filter(|&&(present, _)| present >= speed);
        let mut progress: PerMember<f32> = keeping_up.map(|&(_, reckoning)| reckoning).collect();
        Self { speed, progress: pacemaker(&mut progress) }
    }

    /// The same once it has gone this much further.
    #[must_use]
    pub fn after(self, distance: f32) -> Self {
        Self { progress: self.progress.map(|progress| progress + distance), ..self }
    }

    /// The speed at which a member falls into its slot, given its reckoning as in [`Self::of`] and
    /// what it covers between two decisions.
    #[inline]
    pub fn speed_for(self, reckoning: f32, radius: f32, stride: f32) -> f32 {
        let share = |march| pace((reckoning - march) / tiles(LEAD, radius, stride));
        self.speed * self.progress.map_or(1.0, share)
    }
}

/// How far the formation has come, given how far each member would say it has. It waits for the
/// last of a small squad, but not for the last tenth of a large one. Reorders `progress`.
pub fn pacemaker(progress: &mut [f32]) -> Option<f32> {
    let waited_for = progress.len().checked_sub(1)? / STRAGGLERS;
    Some(*progress.select_nth_unstable_by(waited_for, f32::total_cmp).1)
}

/// The share of the marching speed for a member of ordinary size that is `lead` tiles ahead of its
/// slot. It is over 1 for a member that is behind, who should go as near to that as it can.
#[inline]
pub fn pace(lead: f32) -> f32 {
    (1.0 - GAIN * (lead - lead.clamp(-SLACK, SLACK))).max(SLOWEST)
}
