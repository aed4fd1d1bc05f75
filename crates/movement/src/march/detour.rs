//! A way round units. Fields are shared and know only terrain, so a march that is stopped by
//! holding friends, an enemy plug or a jammed gate asks A* for a route of its own.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::{PathPool, PathRequest, PathStatus, Ticket};
use warband_grid::Tile;
use warband_units::{Status, World, fit_to_ground};

use super::{March, Member, Stage};
use crate::beat::beats;
use crate::mover::Movers;
use crate::route::Draft;
use crate::standing::Standing;
use crate::way::{Penalties, Way};

/// A search that has looked at this many nodes without getting round reports the way blocked.
const MAX_EXPANSIONS: u32 = 200_000;
/// A march gives up when its detours that got no further than the last weigh this much.
const MAX_FRUITLESS: u8 = 4 * FRUITLESS;
const FRUITLESS: u8 = 16;
/// Among other marches it is far likelier that those are the cause, and they will pass.
const FRUITLESS_IN_TRAFFIC: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Reason {
    /// Units that cannot be pushed stand in the way.
    Plug,
    /// The march has stopped at a plug, and looks once more before it reports that.
    LastLook,
    /// The gate at this node is slow. A route that uses it anyway is of no interest.
    Jam(Tile),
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
pub(super) struct Detour {
    search: Option<Search>,
    /// Beats until another search may start.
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

    pub fn cancel(&mut self, paths: &mut PathPool) {
        self.search.take().into_iter().for_each(|search| paths.cancel(search.ticket));
    }
}

impl March {
    /// Once a beat: starts a search if the march as a whole is held up.
    pub fn consider_detour(
        &mut self,
        world: &World,
        movers: &Movers,
        standing: &Standing,
        paths: &mut PathPool,
    ) {
        self.detour.pause = self.detour.pause.saturating_sub(1);
        let (Some(leg), Some(objective), None, None) =
            (&self.leg, self.objective, self.detour.search, self.wants_route)
        else {
            return;
        };
        let Some((reason, member)) = self.reason_for_detour(movers) else { return };
        let (from, way) =
            (world.units().position[member.unit], Way::avoiding(world, &objective.body, standing));
        let is_last = leg.is_last && leg.outcome != Status::Blocked
            || objective.point.distance(from) < leg.route.end().distance + 32.0;
        let mut goal = [(
            if is_last || leg.is_last { objective.point } else { leg.route.end().point },
            objective.body.radius,
        )];
        fit_to_ground(way.nav_layer, goal[0].0, &mut goal, |spot, _| {
            !way.is_taken(Tile::containing(spot))
        });
        let Some((start, end)) =
            way.nav_layer.open_node_near(from).zip(way.nav_layer.open_node_near(goal[0].0))
        else {
            return;
        };

        let mut request = PathRequest::new(objective.body.nav_layer.index(), start, [end]);
        let penalties = Penalties::new(world, &objective.body, true);
        request.context = if let Reason::Jam(node) = reason {
            penalties.shunning(node, self.turn.jam_penalty())
        } else {
            penalties
        }
        .packed();
        request.max_expansions =
            if matches!(reason, Reason::Jam(_)) { MAX_EXPANSIONS / 20 } else { MAX_EXPANSIONS };
        let is_last = is_last || leg.is_last;
        self.detour.search =
            Some(Search { ticket: paths.request(request), reason, from, to: goal[0].0, is_last });
        self.detour.pause = beats(2.0);
        if reason == Reason::Plug {
            let same_place = std::mem::replace(&mut self.detour.last_start, from).distance(from)
                < self.extent + 3.0;
            let is_in_traffic =
                self.members.iter().any(|member| movers.of[member.unit].outlook.is_crowded);
            let weight = if is_in_traffic { FRUITLESS_IN_TRAFFIC } else { FRUITLESS };
            self.detour.fruitless =
                if same_place { self.detour.fruitless.saturating_add(weight) } else { 0 };
        }
    }

    /// Takes up the route that a search has found.
    pub fn collect_detour(
        &mut self,
        world: &World,
        standing: &Standing,
        paths: &mut PathPool,
        draft: &mut Draft,
    ) {
        let Some(search) = self.detour.search else { return };
        let (path, gets_through) = match paths.poll(search.ticket) {
            PathStatus::Pending => return,
            PathStatus::Found(path) => (path, true),
            PathStatus::Obstructed(path) => (path, false),
            _ => (Vec::new(), false),
        };
        self.detour.search = None;
        self.detour.has_looked_again = search.reason == Reason::LastLook && !gets_through;
        let gives_up = self.detour.fruitless >= MAX_FRUITLESS;
        let is_wanted = match search.reason {
            Reason::Plug => true,
            Reason::LastLook => gets_through && !gives_up,
            Reason::Jam(jam) => {
                gets_through && path.iter().all(|node| node.distance_squared(jam) > 4)
            }
        };
        self.detour.has_looked_again |= gives_up;
        let Some(objective) = self.objective.filter(|_| is_wanted && !path.is_empty()) else {
            return paths.recycle(path);
        };

        let way = Way::avoiding(world, &objective.body, standing);
        let nodes = path
            .iter()
            .take(if gives_up { 0 } else { usize::MAX })
            .map(|&node| way.nav_layer.node_centre(node));
        let gets_through = gets_through && !gives_up;
        draft.lay(
            std::iter::once(search.from).chain(nodes).chain(gets_through.then_some(search.to)),
        );
        draft.pull_taut(&way);
        paths.recycle(path);
        let outcome = match (gets_through, objective.is_reachable) {
            (false, _) => Status::Blocked,
            (true, true) => Status::Arrived,
            (true, false) => Status::Unreachable,
        };
        self.adopt(world, &way, draft, search.is_last || !gets_through, true, outcome);
    }

    /// Why to search, and from which member.
    fn reason_for_detour(&self, movers: &Movers) -> Option<(Reason, &Member)> {
        let leg = self.leg.as_ref()?;
        if leg.outcome == Status::Blocked {
            let has_stopped = self.members.iter().all(|member| !member.is_underway());
            let settled = self.members.iter().find(|member| member.stage == Stage::Settled);
            return settled
                .filter(|_| has_stopped && !self.detour.has_looked_again)
                .map(|member| (Reason::LastLook, member));
        }
        let (_, head) = self.span().filter(|_| self.detour.pause == 0)?;
        // One member that is wedged while others have got past finds its own way round.
        let is_stopped = |member: &&Member| {
            let leads = member.progress().is_some_and(|progress| head - progress < 1.5)
                || member.stall.beats >= beats(4.0);
            member.stage != Stage::Closing
                && leads
                && member.stall.beats >= beats(0.6)
                && movers.of[member.unit].outlook.is_obstructed
        };
        if let Some(member) = self.members.iter().find(is_stopped) {
            return Some((Reason::Plug, member));
        }
        let jam = self.turn.jammed_gate(&leg.narrows, head)?;
        let at_head = self
            .members
            .iter()
            .find(|member| member.progress() == Some(head) && member.stage == Stage::InLane)?;
        Some((Reason::Jam(jam), at_head))
    }
}
