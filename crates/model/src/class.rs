//! The terrains, movement classes and kinds that a game is made of.

use serde::{Deserialize, Serialize};
use warband_grid::{Terrain, TerrainCosts};

use crate::limits::MAX_KINDS;
use crate::{Error, Kind, KindId};

/// Units bump only into others of the same layer.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Layer(pub u8);

impl Layer {
    /// The layer of the built-in class `ground`.
    pub const GROUND: Self = Self(0);
    /// The layer of the built-in class `air`.
    pub const AIR: Self = Self(1);
}

/// A way of moving: walking, flying, sailing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MovementClass {
    /// Unique within a game.
    pub name: String,
    /// What each terrain costs; terrain without a cost is blocked.
    pub costs: TerrainCosts,
    /// Whom it bumps into. With `None` it passes through all units, its own sort too.
    pub layer: Option<Layer>,
    /// Whether it passes over structures, sees and is seen over everything, and counts as air.
    pub flying: bool,
}

impl MovementClass {
    /// The name of the built-in class that walks.
    pub const GROUND: &str = "ground";
    /// The name of the built-in class that flies.
    pub const AIR: &str = "air";

    /// A class on the ground layer.
    pub fn new(name: impl Into<String>, costs: TerrainCosts) -> Self {
        Self { name: name.into(), costs, layer: Some(Layer::GROUND), flying: false }
    }
}

/// A terrain that a game adds. Each class says what it costs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TerrainType {
    /// For people to read.
    pub name: String,
    /// Its symbol in a map.
    pub terrain: Terrain,
    /// Whether it stops sight and shots.
    pub opaque: bool,
}

impl TerrainType {
    /// A terrain that can be seen across.
    pub fn new(name: impl Into<String>, terrain: Terrain) -> Self {
        Self { name: name.into(), terrain, opaque: false }
    }
}

/// The database of terrains, movement classes and kinds. Whatever it holds has been checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    terrains: Vec<TerrainType>,
    classes: Vec<MovementClass>,
    kinds: Vec<Kind>,
}

impl Default for Rules {
    /// The classes `ground` and `air`, and no kinds.
    fn default() -> Self {
        let ground = MovementClass::new(MovementClass::GROUND, TerrainCosts::walking());
        let air = MovementClass {
            layer: Some(Layer::AIR),
            flying: true,
            ..MovementClass::new(MovementClass::AIR, TerrainCosts::flying())
        };
        Self { terrains: Vec::new(), classes: vec![ground, air], kinds: Vec::new() }
    }
}

impl Rules {
    /// Adds a terrain, or replaces the one with the same symbol.
    pub fn add_terrain(&mut self, terrain: TerrainType) {
        put(&mut self.terrains, terrain, |a, b| a.terrain == b.terrain);
    }

    /// Adds a class, or replaces the one with the same name.
    pub fn add_class(&mut self, class: MovementClass) {
        put(&mut self.classes, class, |a, b| a.name == b.name);
    }

    /// Adds a kind, or replaces the one with the same name. Its class must be there already.
    pub fn add_kind(&mut self, kind: Kind) -> Result<KindId, Error> {
        kind.validate()?;
        if self.class(&kind.class).is_none() {
            return Err(Error::NoSuchClass(kind.class));
        }
        if self.kinds.len() == MAX_KINDS && self.kind_id(&kind.name).is_none() {
            return Err(Error::TooMany { what: "kinds", limit: MAX_KINDS });
        }
        Ok(KindId::from_number(put(&mut self.kinds, kind, |a, b| a.name == b.name) as u16))
    }

    /// The terrains that were added to the built-in ones.
    pub fn terrains(&self) -> &[TerrainType] {
        &self.terrains
    }

    /// Whether a terrain is built in or was added.
    pub fn knows_terrain(&self, terrain: Terrain) -> bool {
        Terrain::BUILT_IN.contains(&terrain)
            || self.terrains.iter().any(|added| added.terrain == terrain)
    }

    /// Every class.
    pub fn classes(&self) -> &[MovementClass] {
        &self.classes
    }

    /// The class with this name.
    pub fn class(&self, name: &str) -> Option<&MovementClass> {
        self.classes.iter().find(|class| class.name == name)
    }

    /// Every kind, in the order of their ids.
    #[inline]
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The kind with this id.
    #[inline]
    pub fn kind(&self, id: KindId) -> Option<&Kind> {
        self.kinds.get(usize::from(id.number()))
    }

    /// The id of the kind with this name.
    pub fn kind_id(&self, name: &str) -> Option<KindId> {
        self.kinds
            .iter()
            .position(|kind| kind.name == name)
            .map(|index| KindId::from_number(index as u16))
    }
}

/// Puts `item` in the place of its twin, or else at the end, and returns that place.
fn put<T>(items: &mut Vec<T>, item: T, are_twins: impl Fn(&T, &T) -> bool) -> usize {
    let place = items.iter().position(|known| are_twins(known, &item)).unwrap_or(items.len());
    items.splice(place..items.len().min(place + 1), [item]);
    place
}
