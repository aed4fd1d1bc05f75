//! Colours, and those of teams and terrains.

use glam::Vec4;
use warband::{Team, Terrain, Tile, TileMap};

use crate::terrain::{Ground, Material};

/// sRGB, premultiplied by its alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

/// After Okabe and Ito's palette for colour-blind readers. Teams 1 and 2, blue and vermilion,
/// are the pair that is furthest apart.
const TEAMS: [u32; 8] =
    [0xe8e8e8, 0x1f7fff, 0xf0500a, 0xf5e642, 0xcc79a7, 0x7fdcf5, 0x00805e, 0x30303a];

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Nothing.
    pub const CLEAR: Self = Self([0; 4]);
    /// What lies outside the map.
    pub const VOID: Self = Self::hex(0x0d1117);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// A team's colour. There are eight, and further teams repeat them.
    pub fn of_team(team: Team) -> Self {
        Self::hex(TEAMS[usize::from(team.number()) % TEAMS.len()])
    }

    /// A terrain's colour from afar.
    pub fn of_terrain(terrain: Terrain) -> Self {
        Material::of(terrain).color()
    }

    /// A tile's colour from afar, with its height and its cliffs.
    pub fn of_ground(map: &TileMap, tile: Tile) -> Self {
        Ground::plain(map, tile)
    }

    /// A colour of a ramp from yellow at 0 through pink to deep blue at 1.
    pub fn ramp(share: f32) -> Self {
        const STOPS: [u32; 5] = [0xffe94a, 0xff9b3d, 0xe0508c, 0x7a4be0, 0x23308f];
        let place = share.clamp(0.0, 0.9999) * (STOPS.len() - 1) as f32;
        let stop = |index: usize| Self::hex(STOPS[index]);
        stop(place as usize).mixed(stop(place as usize + 1), place.fract())
    }

    /// This colour with its opacity multiplied by a share from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        Self::from_vector(self.vector() * opacity.clamp(0.0, 1.0))
    }

    /// This colour as light, which adds to what is under it.
    #[must_use]
    pub const fn glowing(self) -> Self {
        Self([self.0[0], self.0[1], self.0[2], 0])
    }

    /// The colour that share of the way to another.
    #[must_use]
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self::from_vector(self.vector().lerp(other.vector(), share))
    }

    /// The channels, from 0 to 255.
    #[inline(always)]
    pub(crate) fn vector(self) -> Vec4 {
        let [red, green, blue, alpha] = self.0;
        Vec4::new(red as f32, green as f32, blue as f32, alpha as f32)
    }

    #[inline(always)]
    pub(crate) fn from_vector(channels: Vec4) -> Self {
        let rounded = channels + 0.5;
        Self([rounded.x as u8, rounded.y as u8, rounded.z as u8, rounded.w as u8])
    }
}
