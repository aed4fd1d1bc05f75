//! The line that a march follows, with the room it has on either side.
//!
//! A route is pulled like a string, so each of its corners has a wall on the inside. There it holds
//! a fan of stations on one point, round which the formation wheels on the outside.

mod draft;
mod station;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_formation::Flanks;
use warband_grid::Area;

pub(crate) use self::draft::Draft;
use self::station::Station;
use crate::way::Way;

/// A point in a route's own terms.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Place {
    /// The last station that it has passed, or the first.
    pub station: u32,
    /// Tiles from the start; below 0 before it.
    pub progress: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Route {
    /// Never empty.
    stations: Vec<Station>,
    flanks: Flanks,
    /// The lowest and the highest coordinates of the stations.
    bounds: [Vec2; 2],
}

impl Route {
    /// A route through `corners`, of which there is at least one. If they are all on one point, it
    /// heads the way of `facing`. It takes over the memory of an `old` one.
    pub fn new(
        way: &Way<'_>,
        corners: &[Vec2],
        flanks: Flanks,
        facing: Vec2,
        old: Option<Self>,
    ) -> Self {
        let mut stations = old.map(|old| old.stations).unwrap_or_default();
        station::lay(&mut stations, corners, flanks.width() / 2.0, facing);
        let bounds = corners.iter().fold([Vec2::MAX, Vec2::MIN], |[low, high], &corner| {
            [low.min(corner), high.max(corner)]
        });
        let mut route = Self { stations, flanks, bounds };
        station::measure(way, &mut route.stations, flanks.useful_room());
        for index in 1..route.stations.len() {
            let [before, station] = [index - 1, index].map(|index| route.stations[index]);
            let walked =
                route.lane_at(&before, 0.0, 0.0).distance(route.lane_at(&station, 0.0, 0.0));
            route.stations[index].distance = before.distance + walked.max(1e-3);
        }
        route
    }

    pub fn stations(&self) -> &[Station] {
        &self.stations
    }

    pub fn start(&self) -> &Station {
        &self.stations[0]
    }

    pub fn end(&self) -> &Station {
        &self.stations[self.stations.len() - 1]
    }

    /// Whether any station is less than `reach` from an area.
    pub fn passes_near(&self, area: Area, reach: f32) -> bool {
        let is_near = |point: Vec2| area.nearest_point(point).distance(point) < reach;
        let [low, high] = self.bounds;
        is_near(area.centre().max(low).min(high))
            && self.stations.iter().any(|station| is_near(station.point))
    }

    /// Where a point is, given a station that it was near a moment ago.
    #[inline]
    pub fn locate(&self, point: Vec2, near: u32) -> Place {
        let past =
            |index: usize| (point - self.stations[index].point).dot(self.stations[index].tangent);
        let mut index = near as usize;
        while index > 0 && past(index) < 0.0 {
            index -= 1;
        }
        loop {
            while index + 1 < self.stations.len() && past(index + 1) >= 0.0 {
                index += 1;
            }
            // Whoever cuts inside a corner never passes its stations, only the line that halves it.
            match self.corner_after(index) {
                Some((entry, exit)) if past(exit) > past(entry).abs() && past(entry) < 0.0 => {
                    index = exit
                }
                _ => break,
            }
        }
        let (station, beyond) = (&self.stations[index], past(index));
        let onwards = match self.stations.get(index + 1) {
            Some(next) if beyond > 0.0 => {
                (next.distance - station.distance) * beyond / (beyond - past(index + 1))
            }
            _ => beyond,
        };
        Place { station: index as u32, progress: station.distance + onwards }
    }

    /// The first and last stations of the fan at a corner just ahead.
    #[inline]
    fn corner_after(&self, index: usize) -> Option<(usize, usize)> {
        const JUST_AHEAD: usize = 3;
        let last = self.stations.len() - 1;
        let is_fan = |index: usize| self.stations[index].point == self.stations[index + 1].point;
        let entry = (index + 1..last.min(index + 1 + JUST_AHEAD)).find(|&index| is_fan(index))?;
        Some((entry, (entry..last).find(|&index| !is_fan(index)).unwrap_or(last)))
    }

    /// The station nearest to a point.
    pub fn nearest(&self, point: Vec2) -> u32 {
        let distances = self.stations.iter().map(|station| station.point.distance_squared(point));
        (0..).zip(distances).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }

    /// The place that is `progress` from the start, searching from a station near it.
    #[inline]
    pub fn place_at(&self, progress: f32, near: u32) -> Place {
        let mut index = near as usize;
        while index > 0 && self.stations[index].distance > progress {
            index -= 1;
        }
        while self.stations.get(index + 1).is_some_and(|next| next.distance <= progress) {
            index += 1;
        }
        Place { station: index as u32, progress }
    }

    /// The place that is a `distance` further on.
    #[inline]
    pub fn onwards(&self, place: Place, distance: f32) -> Place {
        self.place_at(place.progress + distance, place.station)
    }

    #[inline]
    pub fn station(&self, place: Place) -> &Station {
        &self.stations[place.station as usize]
    }

    /// The point of the line itself.
    #[inline]
    pub fn centre(&self, place: Place) -> Vec2 {
        self.between(place, |station| station.point)
    }

    /// The point for a member whose slot is `offset` to the right of the formation's middle, when
    /// the formation is to `shift` to the right.
    #[inline]
    pub fn lane(&self, place: Place, offset: f32, shift: f32) -> Vec2 {
        self.between(place, |station| self.lane_at(station, offset, shift))
    }

    /// How far a point is to the right of the formation's middle.
    #[inline]
    pub fn offset_of(&self, point: Vec2, place: Place) -> f32 {
        let station = self.station(place);
        station.tangent.perp_dot(point - self.lane_at(station, 0.0, 0.0))
    }

    /// Whether the formation lacks the room for its shape here.
    #[inline]
    pub fn is_squeezed(&self, place: Place) -> bool {
        self.flanks.is_squeezed(self.station(place).room)
    }

    #[inline]
    fn lane_at(&self, station: &Station, offset: f32, shift: f32) -> Vec2 {
        station.point + station.tangent.perp() * self.flanks.lane(station.room, offset, shift)
    }

    /// Before the start the route runs straight back. It does not run on past the end.
    #[inline]
    fn between(&self, place: Place, point: impl Fn(&Station) -> Vec2) -> Vec2 {
        let station = self.station(place);
        let onwards = place.progress - station.distance;
        match self.stations.get(place.station as usize + 1) {
            Some(next) if onwards > 0.0 => {
                point(station).lerp(point(next), onwards / (next.distance - station.distance))
            }
            _ => point(station) + station.tangent * onwards.min(0.0),
        }
    }
}

#[cfg(test)]
mod tests;
