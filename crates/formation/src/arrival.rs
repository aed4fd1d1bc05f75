//! The end of a march: who takes which final slot, and when a member has come near enough.

use glam::Vec2;

use crate::assignment::trade_slots;
use crate::layout::PerMember;
use crate::ranks::Grade;
use crate::tuning::*;

/// One member's way to the end of its march.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach {
    /// How far the slots reach from the formation's centre.
    pub extent: f32,
    /// The member's radius.
    pub radius: f32,
    /// What it covers between two decisions.
    pub stride: f32,
    /// How far it is from the goal, along the way there.
    pub remaining: f32,
}

/// What a member that has left its lane does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    /// It makes straight for its slot.
    Steer,
    /// It needs a path there.
    Search,
    /// It is there, or has tried for long enough.
    Settle,
}

impl Approach {
    /// Whether the final slots should be laid out, if this is the head of the march.
    pub fn needs_slots(&self) -> bool {
        self.remaining < self.extent + self.run_in() + tiles(LEAD, self.radius, self.stride)
    }

    /// Whether it is about to enter the ground that the formation will stand on.
    #[inline]
    pub fn is_running_in(&self) -> bool {
        self.remaining <= self.extent + self.run_in()
    }

    /// Whether its way to the goal is not much longer than the `beeline`.
    pub fn is_direct(&self, beeline: f32) -> bool {
        self.remaining < DIRECT[0] * beeline + DIRECT[1] * self.radius
    }

    /// Whether it leaves its lane for its slot. Until the very end, that must be in view.
    pub fn leaves_lane(&self, is_in_view: impl FnOnce() -> bool) -> bool {
        self.is_running_in() && (self.remaining <= RUN_IN[0] * self.radius || is_in_view())
    }

    /// Whether it is so far from its slot that it must have been pushed or carried off.
    pub fn is_carried_off(&self, distance: f32) -> bool {
        distance > 2.0 * self.extent + self.run_in() + CARRIED_OFF * self.radius
    }

    /// What to do at a `distance` from its slot, after `stalled` seconds without gain. It
    /// `is_obstructed` if it is up against what it cannot push.
    pub fn close_in(
        &self,
        distance: f32,
        stalled: f32,
        is_obstructed: bool,
        is_in_view: impl FnOnce() -> bool,
    ) -> Closing {
        let patience = match distance / self.radius {
            ..NEAR_ENOUGH => STUCK,
            _ if is_obstructed => OBSTRUCTED_PATIENCE,
            radii => PATIENCE[0] + PATIENCE[1] * radii,
        };
        if distance < ON_THE_SPOT || stalled >= patience {
            Closing::Settle
        } else if !(is_obstructed && stalled >= STUCK) && is_in_view() {
            Closing::Steer
        } else {
            Closing::Search
        }
    }

    /// Whether a member that has pressed against a crowd for `stalled` seconds stays where it is.
    pub fn gives_up(&self, stalled: f32) -> bool {
        stalled >= CROWD_PATIENCE
    }

    /// Whether a member that settles at a `distance` from its slot should try again later.
    pub fn is_short(&self, distance: f32) -> bool {
        distance > NEAR_ENOUGH * self.radius
    }

    #[inline]
    fn run_in(&self) -> f32 {
        tiles(RUN_IN, self.radius, self.stride)
    }
}

/// A member whose final slot may be traded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arriver {
    /// Where it is.
    pub position: Vec2,
    /// Whose slots it may take.
    pub grade: Grade,
    /// For how many seconds it has got no nearer to its slot; `None` once it has settled.
    pub stalled: Option<f32>,
    /// It keeps the slot it has.
    pub is_fixed: bool,
}

/// Lets members trade their final `slots`, so that those who come first fill the far side and
/// nobody has to push through. In a large squad each `round` tries other pairs.
pub fn trade_on_arrival(members: &[Arriver], slots: &mut [Vec2], round: usize) {
    let may_trade = |one: usize, other: usize| {
        let pair @ [one, other] = [&members[one], &members[other]];
        // Standing in the right rank matters less than arriving at all.
        let is_stuck = pair.iter().any(|member| member.stalled >= Some(STUCK));
        !(one.is_fixed || other.is_fixed)
            && one.stalled.or(other.stalled).is_some()
            && (one.grade == other.grade || is_stuck && one.grade.size == other.grade.size)
    };
    let positions: PerMember<Vec2> = members.iter().map(|member| member.position).collect();
    let first = 1 + round % members.len().div_ceil(ARRIVAL_PARTNERS).max(1) * ARRIVAL_PARTNERS;
    trade_slots(&positions, slots, first..first + ARRIVAL_PARTNERS, may_trade);
}
