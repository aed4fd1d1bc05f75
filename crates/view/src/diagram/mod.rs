//! Overlays: how the engine thinks, as shapes that carry a meaning.

mod gather;

use glam::Vec2;
use rustc_hash::FxHashMap;
use warband::{Area, Tile};

use crate::{Canvas, Color};

/// One thing that can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Overlay {
    /// Where the queued orders lead.
    Orders,
    /// A flow field's arrows and costs.
    Field,
    /// Sectors, and the portals between them.
    Sectors,
    /// The frontiers of A* searches, and the paths being walked.
    Searches,
    /// Routes, and each unit's slot in its formation.
    Slots,
    /// The tiles held in a fight.
    Melee,
    /// Sight, range and targets.
    Ranges,
}

impl Overlay {
    /// Every overlay.
    pub const ALL: &[Self] = &[
        Self::Orders,
        Self::Field,
        Self::Sectors,
        Self::Searches,
        Self::Slots,
        Self::Melee,
        Self::Ranges,
    ];

    /// One word that names it in files and on the command line.
    pub fn name(self) -> &'static str {
        ["orders", "field", "sectors", "searches", "slots", "melee", "ranges"][self as usize]
    }

    /// The overlay of that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|overlay| overlay.name() == name)
    }

    /// What its shapes can mean.
    pub fn legend(self) -> &'static [Meaning] {
        use Meaning::*;
        match self {
            Self::Orders => &[March, Assault],
            Self::Field => &[Flow],
            Self::Sectors => &[Sector, BuiltSector, Portal],
            Self::Searches => &[Frontier, Path, AwaitingPath],
            Self::Slots => &[Route, Slot],
            Self::Melee => &[Striking, Shooting, Waiting],
            Self::Ranges => &[Sight, Range, Target],
        }
    }
}

/// What a shape stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`describe` says it")]
pub enum Meaning {
    March,
    Assault,
    Flow,
    Sector,
    BuiltSector,
    Portal,
    Frontier,
    Path,
    AwaitingPath,
    Route,
    Slot,
    Striking,
    Shooting,
    Waiting,
    Sight,
    Range,
    Target,
}

impl Meaning {
    /// A few words for a legend, and its colour.
    pub fn describe(self) -> (&'static str, Color) {
        let (words, rgb, opacity) = match self {
            Self::March => ("move", 0xc8ffd8, 0.85),
            Self::Assault => ("attack", 0xffb066, 0.9),
            Self::Flow => ("the way on; yellow ground is near the goal", 0xffffff, 0.7),
            Self::Sector => ("sector", 0xffffff, 0.3),
            Self::BuiltSector => ("field built", 0x7fe6ff, 0.9),
            Self::Portal => ("portal", 0xff7ae0, 1.0),
            Self::Frontier => ("frontier", 0xff5ad2, 1.0),
            Self::Path => ("path", 0xffffff, 0.45),
            Self::AwaitingPath => ("still searching", 0xffe94a, 1.0),
            Self::Route => ("route", 0xffe94a, 0.8),
            Self::Slot => ("slot", 0xffffff, 0.8),
            Self::Striking => ("striking", 0xff4d6a, 1.0),
            Self::Shooting => ("shooting", 0x7fe6ff, 1.0),
            Self::Waiting => ("waiting", 0xffe94a, 1.0),
            Self::Sight => ("sight", 0xffffff, 0.45),
            Self::Range => ("range", 0xffb066, 0.85),
            Self::Target => ("target", 0xff4d6a, 0.8),
        };
        (words, Color::hex(rgb).faded(opacity))
    }
}

/// A shape on the ground, in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// From one point to another.
    Line(Vec2, Vec2),
    /// The same, with a head.
    Arrow(Vec2, Vec2),
    /// A centre and a radius.
    Circle(Vec2, f32),
    /// The edge of an area.
    Frame(Area),
    /// A tinted area.
    Tiles(Area),
}

/// The overlays of one tick, as plain data.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    shapes: Vec<(Meaning, Shape)>,
    /// The cost to a field's goal.
    costs: FxHashMap<Tile, f32>,
}

impl Diagram {
    /// The shapes that have a meaning.
    pub fn shapes(&self, meaning: Meaning) -> impl Iterator<Item = Shape> + '_ {
        self.shapes.iter().filter(move |(other, _)| *other == meaning).map(|&(_, shape)| shape)
    }
}

impl Canvas<'_> {
    /// Draws overlays on the ground.
    pub fn diagram(&mut self, diagram: &Diagram) {
        if let Some(highest) = diagram.costs.values().copied().reduce(f32::max) {
            let tiles = diagram.costs.keys().map(|&tile| Area::spanning(tile, tile));
            self.wash(tiles.reduce(crate::canvas::union).unwrap_or_default(), |tile| {
                // Bands of equal cost show how the wave bends round obstacles.
                let opacity = |cost: f32| 0.52 + 0.08 * (cost * 0.8).sin();
                let color = |&cost: &f32| Color::ramp(cost / highest.max(1.0)).faded(opacity(cost));
                diagram.costs.get(&tile).map_or(Color::CLEAR, color)
            });
        }
        let zoom = self.camera.zoom;
        let width = (zoom / 14.0).clamp(1.0, 2.0);
        for &(meaning, shape) in &diagram.shapes {
            let color = meaning.describe().1;
            match shape {
                Shape::Line(from, to) if meaning == Meaning::Portal => {
                    self.line([from, to], width * 3.0, color)
                }
                Shape::Line(from, to) => self.line([from, to], width, color),
                Shape::Arrow(from, to) => self.arrow(from, to, width * 0.8, color),
                Shape::Circle(centre, radius) if radius * zoom < 14.0 => {
                    self.ring(centre, radius, color)
                }
                Shape::Circle(centre, radius) => self.circle(centre, radius, width, color),
                Shape::Frame(area) => self.outline(area, width, color),
                Shape::Tiles(area) if zoom < 14.0 => self.fill(area, color.faded(0.7)),
                Shape::Tiles(area) => {
                    self.fill(area, color.faded(0.42));
                    self.outline(area, 1.0, color);
                }
            }
        }
    }
}
