//! How a chase is going, and when it is over.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::Tick;

use crate::tuning::{FRUITLESS, GAINING};

/// From when a unit first goes for a target until it is dismissed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chase {
    /// Where its leash is tied.
    pub anchor: Vec2,
    pub began: Tick,
    /// The fewest tiles that it has been out of range of this target.
    best: Option<f32>,
    gained_at: Tick,
}

impl Chase {
    pub fn new(anchor: Vec2, now: Tick) -> Self {
        Self { anchor, began: now, best: None, gained_at: now }
    }

    /// Measures to a new target from now on. That alone is no gain, or two baits could take turns.
    pub fn retarget(&mut self) {
        self.best = None;
    }

    /// Notes that the unit is `shortfall` tiles behind one who runs. Less than `step` is no gain.
    pub fn observe(&mut self, now: Tick, shortfall: f32, step: f32) {
        match self.best {
            Some(best) if shortfall <= best - step => {
                (self.best, self.gained_at) = (Some(shortfall), now)
            }
            Some(_) => {}
            None => self.best = Some(shortfall),
        }
    }

    /// Notes that nobody is getting away: the target stands, or is in reach.
    pub fn hold(&mut self, now: Tick) {
        (self.best, self.gained_at) = (None, now);
    }

    /// Whether to give up. The leash is no limit while the unit gains on one who has hit its squad.
    pub fn is_over(
        &self,
        now: Tick,
        tick_seconds: f32,
        is_beyond_leash: bool,
        has_a_grudge: bool,
    ) -> bool {
        let fruitless = now.since(self.gained_at) as f32 * tick_seconds;
        fruitless > FRUITLESS || is_beyond_leash && !(has_a_grudge && fruitless <= GAINING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After how many seconds a chase ends, given the shortfall at each time and whether the target
    /// is new.
    fn lasts(
        is_beyond_leash: bool,
        has_a_grudge: bool,
        seen: impl Fn(f32) -> (f32, bool),
    ) -> Option<f32> {
        let mut chase = Chase::new(Vec2::ZERO, Tick::ZERO);
        (0..300).find_map(|tick| {
            let (now, seconds) = (Tick::ZERO.after(tick), tick as f32 / 10.0);
            let (shortfall, is_new) = seen(seconds);
            if is_new {
                chase.retarget();
            }
            chase.observe(now, shortfall, 0.2);
            chase.is_over(now, 0.1, is_beyond_leash, has_a_grudge).then_some(seconds.round())
        })
    }

    #[test]
    fn a_chase_goes_on_only_while_it_betters_its_best() {
        assert_eq!(lasts(false, false, |seconds| (20.0 - 0.5 * seconds, false)), None);
        assert_eq!(lasts(false, false, |_| (3.0, false)), Some(FRUITLESS));
        assert_eq!(
            lasts(false, false, |seconds| (3.0 + seconds % 2.0, false)),
            Some(FRUITLESS),
            "to and fro"
        );
    }

    #[test]
    fn baits_that_take_turns_do_not_wind_the_clock_back() {
        assert_eq!(
            lasts(false, false, |seconds| (9.0 - seconds.floor(), seconds.fract() == 0.0)),
            Some(FRUITLESS)
        );
    }

    #[test]
    fn the_leash_holds_unless_the_unit_gains_on_one_who_hit_its_squad() {
        let gaining = |seconds| (20.0 - 0.5 * seconds, false);
        assert_eq!([lasts(true, false, gaining), lasts(true, true, gaining)], [Some(0.0), None]);
        assert_eq!(lasts(true, true, |_| (3.0, false)), Some(GAINING.round()));
    }
}
