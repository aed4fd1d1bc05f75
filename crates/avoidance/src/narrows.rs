//! The places along a route where two bodies cannot pass each other.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::{NavLayer, Tile};

use crate::tuning::CROSSING;

/// The directions in which a gap can lie.
const AXES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A short row of open nodes between two walls. Every route through it names it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Gap {
    pub first: Tile,
    axis: u8,
}

/// A run of gaps, between two distances along the route.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Narrows {
    pub start: f32,
    pub end: f32,
    pub entrance: Vec2,
    /// Each with which of the two ways the route goes through it.
    pub gaps: SmallVec<[(Gap, bool); 4]>,
    /// How many members have yet to pass, while any is in or about to enter them.
    pub claim: Option<u32>,
}

/// Lists the narrows along a route, taking those less than a `pocket` apart for one.
pub(crate) fn find(
    found: &mut Vec<Narrows>,
    route: impl Iterator<Item = (Vec2, Vec2, f32)> + Clone,
    ground: &NavLayer,
    pocket: f32,
) {
    found.clear();
    for ((from, heading, start), (to, _, end)) in route.clone().zip(route.skip(1)) {
        if i32::from(ground.clearance(Tile::containing(from))) > ground.size() + 1 {
            continue;
        }
        for share in [0.0, 0.33, 0.67] {
            let (distance, point) = (start + share * (end - start), from.lerp(to, share));
            for (gap, sense) in gaps(ground, ground.node_at(point), heading) {
                if found.last().is_none_or(|last| distance - last.end >= pocket) {
                    found.push(Narrows { start: distance, entrance: point, ..Narrows::default() });
                }
                let Some(Narrows { end, gaps, .. }) = found.last_mut() else { continue };
                *end = distance;
                if !gaps.iter().rev().take(AXES.len()).any(|&(known, _)| known == gap) {
                    gaps.push((gap, sense));
                }
            }
        }
    }
}

/// The gaps that a body on this node crosses when it heads this way.
fn gaps(ground: &NavLayer, node: Tile, heading: Vec2) -> impl Iterator<Item = (Gap, bool)> {
    let is_open = move |node: Tile| ground.nodes().is_open(node);
    (0..).zip(AXES).filter(move |_| is_open(node)).filter_map(move |(axis, (across, down))| {
        // Two columns of bodies pass in a straight gap two nodes wider than one body needs.
        let widest = ground.size() + i32::from(across == 0 || down == 0);
        let along = |steps: i32| node.offset(steps * across, steps * down);
        let run = |sign| (1..=widest).take_while(|step| is_open(along(sign * step))).count() as i32;
        let (before, after) = (run(-1), run(1));
        let through = Vec2::new(across as f32, down as f32).normalize().perp_dot(heading);
        (before + 1 + after <= widest && through.abs() > CROSSING)
            .then_some((Gap { first: along(-before), axis }, through > 0.0))
    })
}
