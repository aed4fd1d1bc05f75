//! String pulling: straightens a path of grid steps, so that units walk at any angle.

use glam::Vec2;
use warband_grid::{NavLayer, Tile};

use crate::way::Way;

/// A line on its way to becoming a route. One is kept, for its memory.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub points: Vec<Vec2>,
    corners: Vec<Vec2>,
    /// The cost of the line up to each point.
    spent: Vec<f32>,
}

impl Draft {
    pub fn lay(&mut self, points: impl IntoIterator<Item = Vec2>) {
        self.points.clear();
        self.points.extend(points);
    }

    /// From a point through the middles of some nodes.
    pub fn lay_along(
        &mut self,
        origin: Vec2,
        nodes: impl Iterator<Item = Tile>,
        ground: &NavLayer,
    ) {
        self.lay(std::iter::once(origin).chain(nodes.map(|node| ground.node_centre(node))));
    }

    /// Leaves the corners of a shortest line along the points, of which each must be reachable from
    /// the last.
    ///
    /// One pass leaves its corners wherever the view ran out, which is past the walls' own. A second
    /// pass from the other end draws them back.
    pub fn pull_string(&mut self, way: &Way<'_>) {
        let Self { points, corners, spent } = self;
        skip_ahead(way, points, spent);
        if points.len() <= 2 {
            return;
        }
        corners.clear();
        corners.append(points);
        points.extend(corners.windows(2).flat_map(|leg| steps(leg[0], leg[1])));
        points.extend(corners.last());
        points.reverse();
        skip_ahead(way, points, spent);
        points.reverse();
        drop_needless_corners(way, points);
    }

    /// Takes `distance` off the end.
    pub fn stop_short(&mut self, mut distance: f32) {
        while let [.., before, end] = self.points.as_mut_slice()
            && distance > 0.0
        {
            let length = end.distance(*before);
            if length > distance {
                *end = end.move_towards(*before, distance);
            } else {
                self.points.pop();
            }
            distance -= length;
        }
    }
}

/// Points about a tile apart, from `from` up to but without `to`.
pub(super) fn steps(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let count = from.distance(to) as u32 + 1;
    (0..count).map(move |step| from + (to - from) * (step as f32 / count as f32))
}

/// From each corner, jumps to a far point that is in view and no dearer to reach directly.
fn skip_ahead(way: &Way<'_>, points: &mut Vec<Vec2>, spent: &mut Vec<f32>) {
    spent.clear();
    spent.push(0.0);
    for leg in points.windows(2) {
        spent.push(spent[spent.len() - 1] + way.nav_layer.line_cost(leg[0], leg[1]));
    }
    let (mut kept, mut corner) = (1, 0);
    while corner + 1 < points.len() {
        let reaches = |index: usize| {
            is_shortcut(way, points[corner], points[index], spent[index] - spent[corner])
        };
        // Doubles the jump while it can, then halves the gap to the first point that failed.
        let (mut reached, mut failed) = (corner + 1, None);
        while reached + 1 < failed.unwrap_or(points.len()) {
            let next = failed
                .map_or((reached + 2 * (reached - corner) + 2).min(points.len() - 1), |failed| {
                    (reached + failed) / 2
                });
            if reaches(next) { reached = next } else { failed = Some(next) }
        }
        points[kept] = points[reached];
        (kept, corner) = (kept + 1, reached);
    }
    points.truncate(kept);
}

fn drop_needless_corners(way: &Way<'_>, corners: &mut Vec<Vec2>) {
    let mut index = 0;
    while let Some(&[before, corner, after]) = corners.get(index..).and_then(<[Vec2]>::first_chunk)
    {
        let cost = way.nav_layer.line_cost(before, corner) + way.nav_layer.line_cost(corner, after);
        if is_shortcut(way, before, after, cost) {
            corners.remove(index + 1);
        } else {
            index += 1;
        }
    }
}

fn is_shortcut(way: &Way<'_>, from: Vec2, to: Vec2, cost_of_path: f32) -> bool {
    way.is_clear(from, to) && way.nav_layer.line_cost(from, to) <= cost_of_path + 0.05
}
