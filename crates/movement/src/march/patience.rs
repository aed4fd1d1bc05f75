//! The end of every wait: a march that comes no nearer for long enough is blocked.
//!
//! Members time their own stalls, and start afresh with each new path, spot or turn. This measures
//! the whole march against the best it has done, which none of those winds back.

use serde::{Deserialize, Serialize};

use super::arrival::Finish;
use super::group::{Group, Member, Scene, Stage};
use crate::state::Task;
use crate::tuning::{IN_TRAFFIC, MARCH_PATIENCE};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Patience {
    /// The least time that the march has had yet to go, and the most since then, in seconds.
    record: Option<(f32, f32)>,
    waited: f32,
}

impl Patience {
    /// Measures along another way from now on. That alone is no progress.
    pub fn retarget(&mut self) {
        self.record = None;
    }

    /// Notes what is left to go, `seconds` after the last time. Time in a fight or under a slowing
    /// spell is no wait.
    pub(super) fn take_stock(&mut self, group: &Group, finish: Finish<'_>, seconds: f32) {
        let (Scene { world, movers, .. }, end) = (finish.scene, finish.leg.route.end().distance);
        let going = group.coming().filter(|member| member.stage != Stage::Settled);
        let to_go = |member: &Member| {
            let spot = member.spot.filter(|_| member.stage == Stage::Closing);
            let by_route = end - member.place?.progress;
            Some(
                spot.map_or(by_route, |spot| spot.distance(member.position(world)))
                    / member.usual_speed,
            )
        };
        let weight = |member: &Member| {
            let mover = &movers[member.unit];
            let is_queueing =
                member.queue_rank > 0 || matches!(mover.state.task(), Task::Waiting(_));
            match is_queueing || mover.outlook.is_crowded || mover.is_heavy {
                _ if member.body(world).speed < member.usual_speed => 0.0,
                true => IN_TRAFFIC,
                false => 1.0,
            }
        };
        match going.clone().map(to_go).sum() {
            Some(to_go) => self.observe(to_go, || seconds * going.map(weight).fold(1.0, f32::min)),
            None => self.retarget(),
        }
    }

    /// Notes how many seconds of walking are left to the members in all, after `waited` more.
    fn observe(&mut self, to_go: f32, waited: impl FnOnce() -> f32) {
        let (best, worst) = self.record.unwrap_or((to_go, to_go));
        *self = if to_go < best - 1.0 {
            Self { record: Some((to_go, to_go)), waited: 0.0 }
        } else {
            Self { record: Some((best, worst.max(to_go))), waited: self.waited + waited() }
        };
    }

    /// A march that has had to go back gets the time to make that up, twice over.
    pub fn is_spent(&self) -> bool {
        self.record.is_some_and(|(best, worst)| self.waited > MARCH_PATIENCE + 2.0 * (worst - best))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second in which patience runs out, given what is left to go in each.
    fn runs_out(to_go: impl Fn(f32) -> f32) -> Option<u16> {
        let mut patience = Patience::default();
        (0..1000).find(|&second| {
            patience.observe(to_go(second.into()), || 1.0);
            patience.is_spent()
        })
    }

    #[test]
    fn going_to_and_fro_is_no_better_than_standing() {
        assert_eq!(runs_out(|_| 50.0), Some(60));
        assert_eq!(runs_out(|second| 50.0 + second % 6.0), Some(70));
    }

    #[test]
    fn a_crawl_and_a_long_way_round_are_waited_for() {
        assert_eq!(runs_out(|second| 500.0 - 0.1 * second), None);
        assert_eq!(runs_out(|second| if second < 5.0 { 50.0 } else { 1000.0 - second }), None);
    }
}
