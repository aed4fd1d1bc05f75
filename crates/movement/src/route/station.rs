//! The points of a route, and how much room a formation has to each side of them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::draft::steps;
use crate::tuning::{FUNNEL, PROBE};
use crate::way::Way;

/// The cosine and sine of the largest turn between two stations of a fan, 20 degrees.
const FAN_STEP: Vec2 = Vec2::new(0.939_692_6, 0.342_020_15);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Station {
    pub point: Vec2,
    pub tangent: Vec2,
    /// Tiles from the start, as the middle of the formation walks them.
    pub distance: f32,
    /// How far a member's centre may be to the left and to the right.
    pub room: [f32; 2],
}

/// Stations about a tile apart, with no limit on their room yet but on the inside of corners.
pub(super) fn lay(stations: &mut Vec<Station>, corners: &[Vec2], half_width: f32, facing: Vec2) {
    stations.clear();
    if stations.capacity() == 0 {
        // With room for later legs, which have more corners or reach further back.
        let length: f32 = corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        stations.reserve_exact(2 * (length as usize + corners.len()));
    }
    let open = |point, tangent, distance| Station { point, tangent, distance, room: [f32::MAX; 2] };
    for leg in corners.windows(2).filter(|leg| leg[0].distance(leg[1]) > 1e-2) {
        let tangent = (leg[1] - leg[0]).normalize();
        if let Some(corner) = stations.pop() {
            wheel(stations, corner, tangent, half_width);
        }
        let (start, known) = stations.last().map_or((0.0, 0), |last| (last.distance, 1));
        let points = steps(leg[0], leg[1]).chain([leg[1]]).skip(known);
        stations.extend(points.map(|point| open(point, tangent, start + point.distance(leg[0]))));
    }
    if stations.is_empty() {
        stations.push(open(corners[corners.len() - 1], facing, 0.0));
    }
}

/// Adds the fan of stations that turns from a corner's own tangent to `onwards`.
fn wheel(stations: &mut Vec<Station>, mut corner: Station, onwards: Vec2, half_width: f32) {
    let side = corner.tangent.perp_dot(onwards).signum();
    // Lanes on the inside of a sharp turn would fold over each other.
    corner.room[usize::from(side > 0.0)] = 0.5 / corner.tangent.distance(onwards).max(1e-3);
    stations.push(corner);
    while corner.tangent != onwards {
        let turned = (FAN_STEP * Vec2::new(1.0, side)).rotate(corner.tangent);
        let tangent = if corner.tangent.dot(onwards) >= FAN_STEP.x { onwards } else { turned };
        corner.distance += half_width * tangent.distance(corner.tangent);
        corner.tangent = tangent;
        stations.push(corner);
    }
}

/// Sets each station's room, looking no further than `limit` to either side.
pub(super) fn measure(way: &Way<'_>, stations: &mut [Station], limit: f32) {
    for Station { point, tangent, room: [left, right], .. } in stations.iter_mut() {
        *left = room(way, *point, -tangent.perp(), limit.min(*left));
        *right = room(way, *point, tangent.perp(), limit.min(*right));
    }
    let forwards = (1..stations.len()).map(|index| (index - 1, index));
    for (known, next) in forwards.clone().chain(forwards.rev().map(|(one, next)| (next, one))) {
        let (known, next) = (stations[known], &mut stations[next]);
        let growth = FUNNEL * (next.distance - known.distance).abs();
        next.room = [0, 1].map(|side| next.room[side].min(known.room[side] + growth));
    }
}

/// How far the body can go from `origin` without meeting a wall or dearer ground.
fn room(way: &Way<'_>, origin: Vec2, direction: Vec2, limit: f32) -> f32 {
    let cost = way.nav_layer.cost_at(origin);
    let mut reached = 0.0;
    while reached < limit {
        let sure = way.sure_room(origin + direction * reached);
        let probe = origin + direction * (reached + PROBE);
        if sure < PROBE && (!way.fits(probe) || way.nav_layer.cost_at(probe) > cost) {
            return reached;
        }
        reached += sure.max(PROBE);
    }
    limit
}
