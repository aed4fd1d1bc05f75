//! Height: levels, the cliffs between them and the ramps that join them.

use glam::Vec2;

use crate::{Tile, TileMap};

/// An end of a ramp that is more tiles away than this is not looked for.
const LONGEST_RAMP: i32 = 64;

/// How high a tile lies: a level from 0 to 9, or a ramp between the levels at its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Level(pub(crate) u8);

impl Level {
    /// Level 0, which all of a map is at first.
    pub const LOWEST: Self = Self(0);
    /// A slope, written `/`.
    pub const RAMP: Self = Self(10);

    /// A level from 0 to 9.
    pub fn new(number: u8) -> Option<Self> {
        (number <= 9).then_some(Self(number))
    }

    /// The level that a digit or `/` stands for.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        if symbol == '/' { Some(Self::RAMP) } else { Self::new(symbol.to_digit(10)? as u8) }
    }

    /// Its digit, or `/`.
    pub fn symbol(self) -> char {
        self.number().map_or('/', |number| (b'0' + number).into())
    }

    /// From 0 to 9; `None` for a ramp.
    #[inline]
    pub fn number(self) -> Option<u8> {
        (self != Self::RAMP).then_some(self.0)
    }
}

/// The lie of one tile. On level ground its foot and its top are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Slope {
    pub foot: u8,
    pub top: u8,
    /// The height of its middle, as a share of the way from the foot to the top.
    share: f32,
    /// What that share gains in a tile.
    gradient: Vec2,
}

impl Slope {
    /// The level from which one who stands on it sees: that of the nearer end.
    pub fn eye_level(&self) -> u8 {
        if self.share > 0.5 { self.top } else { self.foot }
    }
}

impl TileMap {
    /// Whether a tile shares a side with a lower one, and neither is a ramp. Only flyers cross it.
    #[inline]
    pub fn is_cliff(&self, tile: Tile) -> bool {
        let number = |tile| self.level(tile)?.number();
        let is_above = |own: u8, (x, y)| number(tile.offset(x, y)).is_some_and(|other| other < own);
        self.has_levels()
            && number(tile).is_some_and(|own| {
                [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().any(|side| is_above(own, side))
            })
    }

    /// How many levels high the ground is under a point. It rises evenly along a ramp, and is 0
    /// outside the map.
    pub fn height_at(&self, point: Vec2) -> f32 {
        let tile = Tile::containing(point);
        match self.slope(tile) {
            Slope { foot, top, .. } if foot == top => foot.into(),
            Slope { foot, top, share, gradient } => {
                let share = share + gradient.dot(point - tile.centre());
                f32::from(foot) + f32::from(top - foot) * share
            }
        }
    }

    /// The levels at the lower and the upper end of the ramp that a tile is part of. A ramp runs
    /// along its row or its column, whichever is steeper.
    pub fn ramp_ends(&self, tile: Tile) -> Option<[u8; 2]> {
        let ends = |Slope { foot, top, .. }| [foot, top];
        (self.level(tile)? == Level::RAMP).then(|| ends(self.ramp(tile)))
    }

    #[inline]
    pub(crate) fn slope(&self, tile: Tile) -> Slope {
        match self.level(tile).unwrap_or_default().number() {
            Some(level) => Slope { foot: level, top: level, ..Slope::default() },
            None => self.ramp(tile),
        }
    }

    fn ramp(&self, tile: Tile) -> Slope {
        let end = |x: i32, y: i32| {
            let levels =
                (1..=LONGEST_RAMP).map_while(|far| self.level(tile.offset(x * far, y * far)));
            levels.zip(0..).find_map(|(level, between)| Some((level.number()?, between as f32)))
        };
        let along = |(x, y): (i32, i32)| {
            let ends = [end(-x, -y), end(x, y)];
            let (one, other) = (ends[0].or(ends[1])?, ends[1].or(ends[0])?);
            let (low, high, uphill) =
                if one.0 <= other.0 { (one, other, 1.0) } else { (other, one, -1.0) };
            let length = low.1 + 1.0 + high.1;
            let gradient = Vec2::new(x as f32, y as f32) * uphill / length;
            Some(Slope { foot: low.0, top: high.0, share: (low.1 + 0.5) / length, gradient })
        };
        let steepness = |it: &Slope| f32::from(it.top - it.foot) * it.gradient.length();
        let slopes = [(1, 0), (0, 1)].into_iter().filter_map(along);
        let steeper = |a: &Slope, b: &Slope| steepness(a).total_cmp(&steepness(b));
        slopes.max_by(|a, b| steeper(a, b).then(b.foot.cmp(&a.foot))).unwrap_or_default()
    }
}
