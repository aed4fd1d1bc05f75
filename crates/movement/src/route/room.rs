//! How much room a formation has to each side of its route.

use glam::Vec2;

use super::Station;
use crate::way::Way;

/// Room may change by this much for each tile along the route, so that a formation funnels in
/// before a gap and spreads out after it.
const FUNNEL: f32 = 0.7;
const PROBE: f32 = 0.25;

/// Sets each station's room, looking no further than `limit` to either side.
pub(super) fn measure(way: &Way<'_>, stations: &mut [Station], limit: f32) {
    for station in stations.iter_mut() {
        let right = station.tangent.perp();
        station.left = room(way, station.point, -right, limit.min(station.left));
        station.right = room(way, station.point, right, limit.min(station.right));
    }
    let forwards = (1..stations.len()).map(|index| (index - 1, index));
    for (known, next) in
        forwards.clone().chain(forwards.rev().map(|(before, after)| (after, before)))
    {
        let (known, next) = (stations[known], &mut stations[next]);
        let growth = FUNNEL * (next.distance - known.distance).abs();
        next.left = next.left.min(known.left + growth);
        next.right = next.right.min(known.right + growth);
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
