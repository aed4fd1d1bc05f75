//! Terrain as it is drawn, and what it costs to cross.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A type of terrain, named by the printable ASCII character that stands for it in a map file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Terrain(u8);

impl Terrain {
    /// `.`: open ground.
    pub const GROUND: Self = Self(b'.');
    /// `S`: walked at a third of the speed.
    pub const SWAMP: Self = Self(b'S');
    /// `W`: stops walkers, but not sight.
    pub const WATER: Self = Self(b'W');
    /// `T`: stops walkers and sight.
    pub const TREES: Self = Self(b'T');
    /// `@`: stops walkers and sight.
    pub const ROCK: Self = Self(b'@');
    /// Every terrain that needs no definition. `G` is ground, and `O` and `#` are rock.
    pub const BUILT_IN: &[Self] = &[
        Self::GROUND,
        Self(b'G'),
        Self::SWAMP,
        Self::WATER,
        Self::TREES,
        Self::ROCK,
        Self(b'O'),
        Self(b'#'),
    ];

    /// The terrain written as `symbol`, if that is a printable ASCII character other than a space.
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        if symbol.is_ascii_graphic() { Some(Self(symbol as u8)) } else { None }
    }

    /// The character that stands for it.
    pub const fn symbol(self) -> char {
        self.0 as char
    }

    /// Whether it is one of the built-in terrains that stop sight and shots.
    pub const fn is_opaque_by_default(self) -> bool {
        matches!(self.0, b'T' | b'@' | b'O' | b'#')
    }

    pub(crate) const COUNT: usize = 128;

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }
}

impl TryFrom<char> for Terrain {
    type Error = String;

    fn try_from(symbol: char) -> Result<Self, String> {
        Self::from_symbol(symbol)
            .ok_or_else(|| format!("{symbol:?} is not a printable ASCII character"))
    }
}

impl From<Terrain> for char {
    fn from(terrain: Terrain) -> char {
        terrain.symbol()
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.symbol())
    }
}

/// What each terrain costs one class of mover: cost 3 means a third of the speed.
/// Terrain that is not listed is blocked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Terrain, f32>")]
pub struct TerrainCosts(BTreeMap<Terrain, f32>);

impl From<BTreeMap<Terrain, f32>> for TerrainCosts {
    /// Takes each cost as [`Self::with`] does.
    fn from(costs: BTreeMap<Terrain, f32>) -> Self {
        costs.into_iter().fold(Self::default(), |costs, (terrain, cost)| costs.with(terrain, cost))
    }
}

impl TerrainCosts {
    /// The lowest cost a terrain can have.
    pub const MIN: f32 = 0.25;
    /// The highest cost a terrain can have.
    pub const MAX: f32 = 16.0;

    /// The costs of walking: 1 on ground and 3 in swamp.
    pub fn walking() -> Self {
        Self::default()
            .with(Terrain::GROUND, 1.0)
            .with(Terrain(b'G'), 1.0)
            .with(Terrain::SWAMP, 3.0)
    }

    /// Cost 1 on every terrain, defined or not.
    pub fn flying() -> Self {
        Self((b'!'..=b'~').map(|symbol| (Terrain(symbol), 1.0)).collect())
    }

    /// These costs with one more, held between [`Self::MIN`] and [`Self::MAX`].
    /// A cost that is not finite blocks the terrain.
    #[must_use]
    pub fn with(mut self, terrain: Terrain, cost: f32) -> Self {
        if cost.is_finite() {
            self.0.insert(terrain, cost.clamp(Self::MIN, Self::MAX));
        } else {
            self.0.remove(&terrain);
        }
        self
    }

    /// The cost of a terrain, or `None` where it is blocked.
    pub fn get(&self, terrain: Terrain) -> Option<f32> {
        self.0.get(&terrain).copied()
    }

    /// Every terrain that is not blocked, with its cost.
    pub fn iter(&self) -> impl Iterator<Item = (Terrain, f32)> + '_ {
        self.0.iter().map(|(&terrain, &cost)| (terrain, cost))
    }

    /// The smallest factor that makes every cost a whole number, as planners need; else the finest.
    pub(crate) fn whole_scale(&self) -> f32 {
        const FINEST: u8 = 12;
        let makes_whole = |scale: &f32| {
            self.0.values().all(|cost| (cost * scale - (cost * scale).round()).abs() < 0.01)
        };
        (1..FINEST).map(f32::from).find(makes_whole).unwrap_or(FINEST.into())
    }
}
