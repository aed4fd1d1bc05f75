//! The places along a route where two bodies cannot pass each other.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use warband_grid::{NavLayer, Tile};

use crate::route::Route;

/// Narrows nearer together than this, in tiles, leave no room to wait between them and count as one.
const POCKET: f32 = 6.0;
/// The directions in which a gap can lie.
const AXES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A short row of open nodes between two walls. Every route through it names it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Gap {
    pub first: Tile,
    axis: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crossing {
    pub gap: Gap,
    /// Which of the two ways through.
    pub sense: bool,
}

/// A run of gaps, between two distances along the route.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stretch {
    pub start: f32,
    pub end: f32,
    entrance: Vec2,
    pub crossings: SmallVec<[Crossing; 4]>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Narrows(pub Vec<Stretch>);

impl Narrows {
    /// It takes over the memory of `old` ones.
    pub fn along(route: &Route, nav_layer: &NavLayer, old: Option<Self>) -> Self {
        let Self(mut stretches) = old.unwrap_or_default();
        stretches.clear();
        for pair in route.stations().windows(2) {
            if i32::from(nav_layer.clearance(Tile::containing(pair[0].point)))
                > nav_layer.size() + 1
            {
                continue;
            }
            for share in [0.0, 0.33, 0.67] {
                let distance = pair[0].distance + share * (pair[1].distance - pair[0].distance);
                let point = pair[0].point.lerp(pair[1].point, share);
                for crossing in crossings(nav_layer, nav_layer.node_at(point), pair[0].tangent) {
                    match stretches.last_mut().filter(|stretch| distance - stretch.end < POCKET) {
                        Some(stretch) => {
                            stretch.end = distance;
                            if !stretch
                                .crossings
                                .iter()
                                .rev()
                                .take(AXES.len())
                                .any(|known| known.gap == crossing.gap)
                            {
                                stretch.crossings.push(crossing);
                            }
                        }
                        None => stretches.push(Stretch {
                            start: distance,
                            end: distance,
                            entrance: point,
                            crossings: smallvec![crossing],
                        }),
                    }
                }
            }
        }
        Self(stretches)
    }

    /// A unit's place in the queue for narrows, from 1 at its back to 250 in and just after them;
    /// 0 if it is in none. Whoever is nearer the entrance goes first, whichever march it is of, so
    /// that no two wedge each other in the mouth.
    #[inline]
    pub fn queue_rank(&self, position: Vec2, progress: f32) -> u8 {
        const FRONT: f32 = 250.0;
        const QUEUE_LENGTH: f32 = 8.0;
        const WAY_OUT: f32 = 3.0;
        match self.0.iter().find(|stretch| progress < stretch.end + WAY_OUT) {
            Some(stretch) if progress >= stretch.start => FRONT as u8,
            Some(stretch) if progress > stretch.start - QUEUE_LENGTH => {
                (FRONT * (1.0 - position.distance(stretch.entrance) / QUEUE_LENGTH)) as u8
            }
            _ => 0,
        }
    }
}

/// The gaps that a body on this node crosses when it heads this way.
fn crossings(nav_layer: &NavLayer, node: Tile, heading: Vec2) -> impl Iterator<Item = Crossing> {
    let is_open = move |node: Tile| nav_layer.nodes().is_open(node);
    (0..).zip(AXES).filter(move |_| is_open(node)).filter_map(move |(axis, (across, down))| {
        // Two columns of bodies pass in a straight gap two nodes wider than one body needs.
        let widest = if across == 0 || down == 0 { nav_layer.size() + 1 } else { nav_layer.size() };
        let run = |sign: i32| {
            (1..=widest)
                .take_while(|step| is_open(node.offset(sign * step * across, sign * step * down)))
                .count() as i32
        };
        let (before, after) = (run(-1), run(1));
        let through = Vec2::new(across as f32, down as f32).normalize().perp_dot(heading);
        let gap = Gap { first: node.offset(-before * across, -before * down), axis };
        (before + 1 + after <= widest && through.abs() > 0.3)
            .then_some(Crossing { gap, sense: through > 0.0 })
    })
}
