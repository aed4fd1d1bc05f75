//! Between tiles and Bevy's world.

use bevy_ecs::prelude::*;
use glam::{Quat, Vec2, Vec3};
use warband::TileMap;

/// Where the ground lies. Either way the map is seen as its file reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plane {
    /// For 3D: the map's y is +Z, height is +Y, and a unit faces its `Transform`'s forward.
    #[default]
    XZ,
    /// For 2D: the map's y is -Y, height is +Z, and a unit faces its own +X.
    XY,
}

/// How the map is laid into Bevy's world. Its top left corner is the origin.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Space {
    /// Where the ground lies.
    pub plane: Plane,
    /// The side of a tile, in Bevy's units.
    pub tile: f32,
    /// The height of one level of the map, in tiles. The default is 1.
    pub level: f32,
    /// How high above the ground flyers are, in tiles. The default is 2.
    pub altitude: f32,
}

impl Default for Space {
    fn default() -> Self {
        Self::new(Plane::XZ, 1.0)
    }
}

impl Space {
    /// A plane, with tiles of a side.
    pub fn new(plane: Plane, tile: f32) -> Self {
        Self { plane, tile, level: 1.0, altitude: 2.0 }
    }

    /// Where a point of the map is, at a height in tiles.
    #[inline]
    pub fn to_world(&self, point: Vec2, height: f32) -> Vec3 {
        self.tile
            * match self.plane {
                Plane::XZ => Vec3::new(point.x, height, point.y),
                Plane::XY => Vec3::new(point.x, -point.y, height),
            }
    }

    /// How high the ground is at a point, in tiles.
    #[inline]
    pub fn ground(&self, map: &TileMap, point: Vec2) -> f32 {
        if map.has_levels() { map.height_at(point) * self.level } else { 0.0 }
    }

    /// The point of the map under a place.
    pub fn to_tiles(&self, place: Vec3) -> Vec2 {
        let down = if self.plane == Plane::XZ { place.z } else { -place.y };
        Vec2::new(place.x, down) / self.tile
    }

    /// The rotation of one who faces a direction of the map.
    #[inline]
    pub fn rotation(&self, facing: Vec2) -> Quat {
        let turn = match self.plane {
            Plane::XZ => Vec2::new(-facing.y, -facing.x),
            Plane::XY => Vec2::new(facing.x, -facing.y),
        };
        // The sum of two directions has half their angle, which is what a quaternion holds.
        let half = (turn + Vec2::X * turn.length()).normalize_or(Vec2::Y);
        match self.plane {
            Plane::XZ => Quat::from_xyzw(0.0, half.y, 0.0, half.x),
            Plane::XY => Quat::from_xyzw(0.0, 0.0, half.y, half.x),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_either_plane_a_unit_faces_the_way_it_walks_and_a_point_comes_back() {
        for (plane, forward) in [(Plane::XZ, Vec3::NEG_Z), (Plane::XY, Vec3::X)] {
            let space = Space::new(plane, 16.0);
            let turns = (0..24).map(|turn| Vec2::from_angle(turn as f32 * 0.27));
            for way in turns.chain([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]) {
                let walked = space.to_world(way, 0.0) / 16.0;
                assert!((space.rotation(way * 0.5) * forward).distance(walked) < 1e-3, "{way}");
                assert_eq!(space.to_tiles(space.to_world(way, 3.0)), way);
            }
        }
    }
}
