//! What is attacked, and across which gaps.

use glam::Vec2;
use warband_grid::{Area, Tile};

use crate::outline::Outline;
use crate::slot::{place_at, size_for};
use crate::tuning::{GRAZE, LENIENCE};

/// The shape of something to be attacked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    centre: Vec2,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Unit { radius: f32 },
    RoundStructure { radius: f32 },
    Building(Area),
}

impl Target {
    /// A disc that can move. It counts as covering the square of tiles nearest to it.
    #[inline]
    pub fn unit(centre: Vec2, radius: f32) -> Self {
        Self { centre, form: Form::Unit { radius } }
    }

    /// A disc that blocks every tile it reaches into.
    #[inline]
    pub fn round_structure(centre: Vec2, radius: f32) -> Self {
        Self { centre, form: Form::RoundStructure { radius } }
    }

    /// A rectangle of blocked tiles.
    #[inline]
    pub fn building(footprint: Area) -> Self {
        Self { centre: footprint.centre(), form: Form::Building(footprint) }
    }

    /// Its middle.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// The point that an attacker at `from` makes for: the centre, or a building's nearest edge.
    #[inline]
    pub fn core(&self, from: Vec2) -> Vec2 {
        match self.form {
            Form::Building(footprint) => footprint.nearest_point(from),
            _ => self.centre,
        }
    }

    /// From its edge to the edge of a disc, in tiles.
    #[inline]
    pub fn gap(&self, from: Vec2, radius: f32) -> f32 {
        let own_radius = match self.form {
            Form::Unit { radius } | Form::RoundStructure { radius } => radius,
            Form::Building(_) => 0.0,
        };
        self.core(from).distance(from) - own_radius - radius
    }

    /// The tiles round which its attackers stand.
    #[inline]
    pub fn outline(&self) -> Outline {
        match self.form {
            Form::Unit { radius } => Outline::rectangle(place_at(self.centre, size_for(radius))),
            Form::RoundStructure { radius } => Outline::disc(self.centre, radius - GRAZE),
            Form::Building(footprint) => Outline::rectangle(footprint),
        }
    }

    /// Whether a blow from a place gets to it: from next to it, but never through a seam. A disc
    /// does not fill its tiles, so the two may also share some.
    #[inline]
    pub fn adjoins(&self, place: Area, is_open: impl Fn(Tile) -> bool) -> bool {
        let outline = self.outline();
        outline.touches(place, is_open)
            || place.intersection(outline.bounds()).tiles().any(|tile| outline.covers(tile))
    }
}

/// The gaps across which something can be done, in tiles from edge to edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The narrowest. Below 0, the two may overlap, as a flyer does what is under it.
    pub least: f32,
    /// The widest.
    pub most: f32,
}

impl Range {
    /// How many tiles over `most` still count, since nobody stops exactly on a spot.
    pub const LENIENCE: f32 = LENIENCE;

    /// Any gap up to this.
    #[inline]
    pub fn up_to(most: f32) -> Self {
        Self { least: f32::MIN, most }
    }

    /// Whether a gap is one of them.
    #[inline]
    pub fn spans(self, gap: f32) -> bool {
        self.least <= gap && gap <= self.most + LENIENCE
    }
}
