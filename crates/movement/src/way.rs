//! The one test of where a body can stand and go: walls, and for some also standing units.

use glam::Vec2;
use warband_grid::{Area, NavLayer, Tile, line_passes};
use warband_model::{Layer, Team, TeamSet};
use warband_units::{Body, World};

use crate::standing::{Occupancy, Standing};

/// The ground as one body meets it.
#[derive(Clone, Copy)]
pub(crate) struct Way<'a> {
    pub nav_layer: &'a NavLayer,
    pub radius: f32,
    obstacles: Option<(&'a Standing, Layer, TeamSet)>,
}

impl<'a> Way<'a> {
    /// Minds only walls.
    #[inline]
    pub fn new(world: &'a World, body: &Body) -> Self {
        Self {
            nav_layer: world.grid().nav_layer(body.nav_layer),
            radius: body.radius,
            obstacles: None,
        }
    }

    /// Also minds the standing units that the body cannot push.
    #[inline]
    pub fn avoiding(world: &'a World, body: &Body, standing: &'a Standing) -> Self {
        Self {
            obstacles: body
                .layer
                .map(|layer| (standing, layer, world.relations().allies(body.team))),
            ..Self::new(world, body)
        }
    }

    #[inline]
    pub fn is_taken(&self, tile: Tile) -> bool {
        self.obstacles.is_some_and(|(standing, layer, allies)| {
            standing.at(tile, layer, allies) == Occupancy::Immovable
        })
    }

    #[inline]
    pub fn fits(&self, centre: Vec2) -> bool {
        self.nav_layer.fits(centre, self.radius) && !self.is_taken(Tile::containing(centre))
    }

    /// How far the body can certainly go from a point, in any direction and on even ground.
    #[inline]
    pub fn sure_room(&self, point: Vec2) -> f32 {
        if self.obstacles.is_none() && self.nav_layer.nodes().is_uniform() {
            self.nav_layer.free_radius(point) - self.radius
        } else {
            0.0
        }
    }

    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.nav_layer.is_clear(from, to, self.radius)
            && (self.obstacles.is_none() || self.passes_units(from, to))
    }

    /// Whether the line is clear, and no way round could be cheaper.
    pub fn is_direct(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear(from, to)
            && self.nav_layer.line_cost(from, to)
                <= self.nav_layer.least_cost() * from.distance(to) * 1.01
    }

    /// Whether a shortcut is a mere step, or keeps to ground as cheap as that at both its ends.
    pub fn is_no_dearer(&self, from: Vec2, to: Vec2) -> bool {
        const STEP: f32 = 1.5;
        let (nav_layer, length) = (self.nav_layer, from.distance(to));
        nav_layer.nodes().is_uniform()
            || length < STEP
            || nav_layer.line_cost(from, to)
                <= nav_layer.cost_at(from).min(nav_layer.cost_at(to)) * length * 1.01
    }

    /// A small body steers round what its centre line misses; a large one needs both flanks free.
    fn passes_units(&self, from: Vec2, to: Vec2) -> bool {
        let flank = (to - from).normalize_or_zero().perp() * (self.radius - 0.5);
        let passes =
            |shift: Vec2| line_passes(from + shift, to + shift, |tile| self.is_taken(tile));
        passes(Vec2::ZERO) && (self.radius <= 0.5 || passes(flank) && passes(-flank))
    }
}

/// What standing units cost one search. It travels through the A* pool as a number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Penalties {
    team: Team,
    layer: Option<Layer>,
    size: u8,
    /// Whether immovable units are walls, rather than dear.
    strict: bool,
    /// A jammed place, and what it costs to pass near it.
    jam: (Tile, u8),
}

impl Penalties {
    /// Dear enough that others go round a line of strikers, as they should.
    const IMMOVABLE: u8 = 20;
    const FRIENDS: u8 = 1;
    const WALL: u8 = u8::MAX;

    pub fn new(world: &World, body: &Body, strict: bool) -> Self {
        let size = world.grid().nav_layer(body.nav_layer).size() as u8;
        Self { team: body.team, layer: body.layer, size, strict, jam: (Tile::default(), 0) }
    }

    /// These penalties, with `penalty` more on each node within 2 of `node`.
    pub fn shunning(self, node: Tile, penalty: u8) -> Self {
        Self { jam: (node, penalty), ..self }
    }

    pub fn packed(self) -> u64 {
        let (jam, penalty) = self.jam;
        let layer = self.layer.map_or(0, |layer| u64::from(layer.0) + 1);
        let fields = [
            (self.team.number().into(), 6),
            (layer, 9),
            (self.size.into(), 5),
            (self.strict.into(), 1),
            (jam.x as u64, 12),
            (jam.y as u64, 12),
            (penalty.into(), 8),
        ];
        fields.into_iter().rev().fold(0, |packed, (value, bits): (u64, u32)| packed << bits | value)
    }

    pub fn unpacked(mut packed: u64) -> Self {
        let mut take = |bits: u32| {
            let value = packed & ((1 << bits) - 1);
            packed >>= bits;
            value
        };
        Self {
            team: Team::new(take(6) as u8),
            layer: take(9).checked_sub(1).map(|layer| Layer(layer as u8)),
            size: take(5) as u8,
            strict: take(1) == 1,
            jam: (Tile::new(take(12) as i32, take(12) as i32), take(8) as u8),
        }
    }

    /// The penalty of each node, with all that is the same for every node looked up once.
    pub fn on(self, world: &World, standing: &Standing) -> impl Fn(Tile) -> u8 {
        let (stamps, allies) = (standing.on(self.layer), world.relations().allies(self.team));
        let penalties =
            if self.strict { [0, 0, Self::WALL] } else { [0, Self::FRIENDS, Self::IMMOVABLE] };
        let is_plain = self.layer.is_none() || self.size == 1 && self.jam.1 == 0;
        #[inline(always)]
        move |node| {
            if is_plain {
                penalties[stamps.at(node, allies) as usize]
            } else {
                self.under_body(node, |tile| penalties[stamps.at(tile, allies) as usize])
            }
        }
    }

    #[inline(never)]
    fn under_body(&self, node: Tile, penalty: impl Fn(Tile) -> u8) -> u8 {
        let (size, (jam, jam_penalty)) = (i32::from(self.size), self.jam);
        let penalties = Area::new(node.x, node.y, size, size).tiles().map(penalty);
        penalties.fold(if jam.distance_squared(node) <= 4 { jam_penalty } else { 0 }, u8::max)
    }
}
