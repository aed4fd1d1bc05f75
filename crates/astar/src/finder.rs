//! A whole search in one call.

use warband_grid::{CostMap, Tile};

use crate::scratch::Scratch;
use crate::search::Search;
use crate::{PathRequest, PathStatus};

/// Runs the pool's search to its end, without penalties. Keep one, and it reuses its memory.
///
/// ```
/// use warband_astar::{CostMap, PathFinder, Tile, path_length};
///
/// let costs = CostMap::new(3, 2, |tile| u8::from(tile != Tile::new(1, 0)));
/// let path = PathFinder::default().find(&costs, Tile::new(0, 0), [Tile::new(2, 0)]).unwrap();
/// assert_eq!(path_length(&path), 4.0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct PathFinder {
    search: Search,
    scratch: Scratch,
}

impl PathFinder {
    /// Every tile of the cheapest path from `start` to any goal, or `None` if there is no path.
    pub fn find(
        &mut self,
        costs: &CostMap,
        start: Tile,
        goals: impl IntoIterator<Item = Tile>,
    ) -> Option<Vec<Tile>> {
        let (free, request) = (|_| 0, PathRequest::new(0, start, goals));
        let status = match self.search.begin(costs, &free, &request, &mut self.scratch).1 {
            PathStatus::Pending => self.search.advance(costs, &free, u32::MAX, &mut self.scratch).1,
            answer => answer,
        };
        if let PathStatus::Found(path) = status { Some(path) } else { None }
    }
}

/// The length of a path in tiles, whatever their weights.
pub fn path_length(path: &[Tile]) -> f64 {
    let steps = path.windows(2).map(|step| (step[0].distance_squared(step[1]) as f64).sqrt());
    steps.fold(0.0, |length, step| length + step)
}
