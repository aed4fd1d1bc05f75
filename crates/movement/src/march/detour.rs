//! A way round units. Fields are shared and know only terrain, so a march that is stopped by
//! holding friends, an enemy plug or a jammed gate asks A* for a route of its own.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::{PathPool, PathRequest, PathStatus, Ticket};
use warband_avoidance::Turn;
use warband_grid::Tile;
use warband_units::{Status, fit_to_ground};

use super::arrival::Finish;
use super::group::{Group, Member, Scene, Stage};
use super::objective::Objective;
use crate::route::Draft;
use crate::tuning::*;
use crate::way::{Penalties, Way};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Reason {
    /// Units that cannot be pushed stand in the way.
    Plug,
    /// The march has stopped at a plug, and looks once more before it reports that.
    LastLook,
    /// The gate at this node is slow, by this penalty. A route that uses it anyway is of no interest.
    Jam(Tile, u8),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Search {
    ticket: Ticket,
    reason: Reason,
    from: Vec2,
    to: Vec2,
    is_last: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Detour {
    search: Option<Search>,
    /// Intervals until another search may start.
    pause: u16,
    /// Where the last one started, and the weight of those in a row that have started about there.
    last_start: Vec2,
    fruitless: u8,
    has_looked_again: bool,
}

impl Detour {
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub(super) fn cancel(&mut self, paths: &mut PathPool) {
        self.search.take().into_iter().for_each(|search| paths.cancel(search.ticket));
    }

    /// Once an interval: starts a search if the march as a whole is held up. It has no `finish`
    /// while it waits for a leg.
    pub(super) fn consider(
        &mut self,
        group: &Group,
        turn: &Turn,
        finish: Option<Finish<'_>>,
        paths: &mut PathPool,
    ) {
        self.pause = self.pause.saturating_sub(1);
        let Some(finish) = finish.filter(|_| self.search.is_none()) else { return };
        let Some((reason, member)) = self.reason(group, turn, finish) else { return };
        let Finish { scene, leg, objective: Objective { body, point, gauge, .. }, extent } = finish;
        let Scene { world, movers, standing, interval, .. } = scene;
        let (from, way) = (member.position(world), Way::avoiding(world, body, standing));
        let (ground, end) = (way.nav_layer, leg.route.end());
        let is_last = leg.outcome.is_some() || point.distance(from) < end.distance + LEG_OVERLAP;
        let mut goal = [(if is_last { *point } else { end.point }, body.radius)];
        fit_to_ground(ground, goal[0].0, &mut goal, u32::MAX, |spot, _| {
            !way.is_taken(Tile::containing(spot))
        });
        let [(to, _)] = goal;
        let Some((start, end)) = ground.open_node_near(from).zip(ground.open_node_near(to)) else {
            return;
        };

        let jam =
            if let Reason::Jam(node, penalty) = reason { Some((node, penalty)) } else { None };
        let mut request = PathRequest::new(body.nav_layer.index(), start, [end]);
        request.context = Penalties::new(world, body).for_detour(jam).packed();
        request.max_expansions = DETOUR_EXPANSIONS[usize::from(jam.is_some())];
        self.search = Some(Search { ticket: paths.request(request), reason, from, to, is_last });
        self.pause = interval.count(DETOUR_PAUSE);
        if reason == Reason::Plug {
            let moved = std::mem::replace(&mut self.last_start, from).distance(from);
            let is_in_traffic = group.members.iter().any(|it| movers[it.unit].outlook.is_crowded);
            let weight =
                self.fruitless.saturating_add(if is_in_traffic { 1 } else { FRUITLESS[1] });
            self.fruitless = if moved < extent + SAME_PLACE.of(*gauge) { weight } else { 0 };
        }
    }

    /// Drafts the route that a search has found, if it is of any use, and returns its outcome.
    pub(super) fn collect(
        &mut self,
        aim: Option<(&Objective, &Way<'_>)>,
        paths: &mut PathPool,
        draft: &mut Draft,
    ) -> Option<Option<Status>> {
        let search = self.search?;
        let (path, is_found) = match paths.poll(search.ticket) {
            PathStatus::Pending => return None,
            PathStatus::Found(path) => (path, true),
            PathStatus::Obstructed(path) => (path, false),
            _ => (Vec::new(), false),
        };
        let gives_up = self.fruitless >= FRUITLESS[0] * FRUITLESS[1];
        let gets_through = is_found && !gives_up;
        self.search = None;
        self.has_looked_again = gives_up || search.reason == Reason::LastLook && !is_found;
        let is_wanted = match search.reason {
            Reason::Plug => true,
            Reason::LastLook => gets_through,
            Reason::Jam(jam, _) => {
                is_found && !path.iter().any(|&node| Penalties::is_by(jam, node))
            }
        };
        let outcome = aim.filter(|_| is_wanted && !path.is_empty()).map(|(objective, way)| {
            let nodes =
                path.iter().filter(|_| !gives_up).map(|&node| way.nav_layer.node_centre(node));
            draft.lay(
                [search.from].into_iter().chain(nodes).chain(gets_through.then_some(search.to)),
            );
            draft.pull_string(way);
            if gets_through {
                search.is_last.then_some(objective.outcome)
            } else {
                Some(Status::Blocked)
            }
        });
        paths.recycle(path);
        outcome
    }

    /// Why to search, and from which member.
    fn reason<'a>(
        &self,
        group: &'a Group,
        turn: &Turn,
        finish: Finish<'_>,
    ) -> Option<(Reason, &'a Member)> {
        let mut members = group.members.iter();
        if finish.leg.outcome == Some(Status::Blocked) {
            let is_due = !self.has_looked_again && !members.clone().any(Member::is_underway);
            return Some((
                Reason::LastLook,
                members.find(|it| is_due && it.stage == Stage::Settled)?,
            ));
        } else if self.pause > 0 {
            return None;
        }
        let ((_, head), leading) = (group.span()?, LEADING.of(finish.objective.gauge));
        // One member that is wedged while others have got past finds its own way round.
        let is_stopped = |member: &&Member| {
            let leads = member.progress().is_some_and(|progress| head - progress < leading);
            member.stall.seconds() >= if leads { STALLED } else { LONG_STALL }
                && member.stage != Stage::Closing
                && finish.scene.movers[member.unit].outlook.is_obstructed
        };
        if let Some(member) = members.find(is_stopped) {
            return Some((Reason::Plug, member));
        }
        let (gate, penalty) = turn.jammed_gate(head)?;
        let (member, _) = group.in_lane().find(|(_, place)| place.progress == head)?;
        Some((Reason::Jam(gate, penalty), member))
    }
}
