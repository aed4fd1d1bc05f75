//! What is asked of the pool, and what it answers.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::{Area, Tile};

/// Asks for the cheapest path from a tile to any of several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathRequest {
    pub(crate) map: usize,
    pub(crate) start: Tile,
    /// A tile and its ring need no allocation.
    pub(crate) goals: SmallVec<[Tile; 9]>,
    /// Higher goes first. Each level is worth one call of [`work`](crate::PathPool::work) spent
    /// waiting, so that no request starves. 0 by default.
    pub priority: u8,
    /// Handed to the penalty function, to say who asks. 0 by default.
    pub context: u64,
    /// The search gives up after this many expansions. Unlimited by default.
    pub max_expansions: u32,
    /// Another such limit, for when only penalties stand in a short and nearly straight way.
    #[doc(hidden)]
    pub max_expansions_round_tolls: u32,
}

impl PathRequest {
    /// A request on the map that the caller knows by the number `map`.
    pub fn new(map: usize, start: Tile, goals: impl IntoIterator<Item = Tile>) -> Self {
        let goals = goals.into_iter().collect();
        Self {
            map,
            start,
            goals,
            priority: 0,
            context: 0,
            max_expansions: u32::MAX,
            max_expansions_round_tolls: u32::MAX,
        }
    }
}

/// Names a request until its answer is collected or it is cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticket {
    /// Counts all requests, so that tickets sort by age and none comes twice.
    pub(crate) serial: u64,
    pub(crate) slot: u32,
}

/// How a request stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PathStatus {
    /// It waits, or its search is paused.
    Pending,
    /// Every tile from the start to a goal, both included.
    Found(Vec<Tile>),
    /// The start is blocked, or the terrain parts it from every goal.
    Unreachable,
    /// Impassable penalties, the limit on expansions or ceaseless edits stopped the search. This is the
    /// path from the start to the explored tile that is nearest to a goal, or as far as the edits.
    Obstructed(Vec<Tile>),
    /// The ticket was collected or cancelled.
    Unknown,
}

impl PathStatus {
    /// Whether its path, if it has one, goes from neighbour to neighbour within `bounds`.
    pub(crate) fn is_sound(&self, bounds: Area) -> bool {
        let (Self::Found(path) | Self::Obstructed(path)) = self else { return true };
        !path.is_empty()
            && path.iter().all(|&tile| bounds.contains(tile))
            && path.windows(2).all(|step| step[0].distance_squared(step[1]) <= 2)
    }
}
