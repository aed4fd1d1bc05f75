//! The one test of where a body can stand and go: walls, and for some also standing units.

use glam::Vec2;
use warband_astar::IMPASSABLE;
use warband_grid::{Area, NavLayer, Tile, line_passes};
use warband_model::{Layer, Team, TeamSet};
use warband_units::{Body, World};

use crate::standing::{Occupancy, Standing};
use crate::state::Course;
use crate::tuning::{MERE_STEP, PENALTIES, SKIRTING};

/// The radius of a line of sight: thin, but not so thin that it passes a seam.
pub(crate) const THREAD: f32 = 0.05;

/// The ground as one body meets it.
#[derive(Clone, Copy)]
pub(crate) struct Way<'a> {
    pub nav_layer: &'a NavLayer,
    pub radius: f32,
    obstacles: Option<(&'a Standing, Layer, TeamSet)>,
    /// Whether friends who would make way are obstacles too.
    skirts: bool,
}

impl<'a> Way<'a> {
    /// Minds only walls.
    #[inline]
    pub fn new(world: &'a World, body: &Body) -> Self {
        Self::on(world.grid().nav_layer(body.nav_layer), body.radius)
    }

    #[inline]
    pub fn on(nav_layer: &'a NavLayer, radius: f32) -> Self {
        Self { nav_layer, radius, obstacles: None, skirts: false }
    }

    /// Also minds the standing units that the body cannot push.
    #[inline]
    pub fn avoiding(world: &'a World, body: &Body, standing: &'a Standing) -> Self {
        let allies = world.relations().allies(body.team);
        Self {
            obstacles: body.layer.map(|layer| (standing, layer, allies)),
            ..Self::new(world, body)
        }
    }

    /// A latecomer to a crowd goes round it, since it would drive the crowd apart if it went through.
    #[inline]
    pub fn skirting(self, skirts: bool) -> Self {
        Self { skirts, ..self }
    }

    /// Whether someone who cannot be pushed stands on a tile.
    #[inline]
    pub fn is_taken(&self, tile: Tile) -> bool {
        self.occupancy(tile) == Occupancy::Immovable
    }

    #[inline]
    pub fn occupancy(&self, tile: Tile) -> Occupancy {
        self.obstacles.map_or(Occupancy::Free, |(map, layer, allies)| map.at(tile, layer, allies))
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

    /// Whether the line is clear, and a mere step or on ground as cheap as that at both its ends.
    pub fn is_shortcut(&self, from: Vec2, to: Vec2) -> bool {
        let (ground, length) = (self.nav_layer, from.distance(to));
        let least = || ground.cost_at(from).min(ground.cost_at(to)) * length * 1.01;
        self.is_clear(from, to)
            && (ground.nodes().is_uniform()
                || length < MERE_STEP
                || ground.line_cost(from, to) <= least())
    }

    /// The course to an `aim` in view and on to `then`, for a body with this `step`. It makes for
    /// `then` once the aim seems passed or is within a step. If a wall would be in the way from
    /// there, the course ends at the aim instead. Merely brushing one, the body slides round it.
    #[inline]
    pub fn course(&self, from: Vec2, [aim, then]: [Vec2; 2], speed: f32, step: f32) -> Course {
        let is_hidden_from = |point: Vec2| !self.nav_layer.is_clear(point, then, THREAD);
        let stops = (aim - from).dot(then - aim) < 0.0 && is_hidden_from(from)
            || step > self.radius && is_hidden_from(aim.move_towards(from, step));
        Course { aim, then: if stops { aim } else { then }, speed }
    }

    pub fn ignoring_units(self) -> Self {
        Self { obstacles: None, ..self }
    }

    /// A small body steers round what its centre line misses; a large one needs both flanks free.
    fn passes_units(&self, from: Vec2, to: Vec2) -> bool {
        let flank = (to - from).normalize_or_zero().perp() * (self.radius - 0.5);
        let bars = |tile| match self.occupancy(tile) {
            Occupancy::Friends => self.skirts,
            occupancy => occupancy == Occupancy::Immovable,
        };
        let passes = |shift: Vec2| line_passes(from + shift, to + shift, bars);
        passes(Vec2::ZERO) && (self.radius <= 0.5 || passes(flank) && passes(-flank))
    }
}

/// What standing units cost one search. It travels through the A* pool as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Penalties {
    team: Team,
    layer: Option<Layer>,
    size: u8,
    /// Whether immovable units are walls, rather than dear.
    strict: bool,
    /// Whether friends are dear too.
    skirts: bool,
    /// A jammed place, and what it costs to pass near it.
    jam: (Tile, u8),
}

impl Penalties {
    pub fn new(world: &World, body: &Body) -> Self {
        let size = world.grid().nav_layer(body.nav_layer).size() as u8;
        let (team, layer, jam) = (body.team, body.layer, (Tile::default(), 0));
        Self { team, layer, size, strict: false, skirts: false, jam }
    }

    pub fn as_on(self, way: &Way<'_>) -> Self {
        Self { skirts: way.skirts, ..self }
    }

    pub fn for_detour(self, jam: Option<(Tile, u8)>) -> Self {
        Self { strict: true, jam: jam.unwrap_or_default(), ..self }
    }

    /// Whether a node bears the penalty of a jam.
    pub fn is_by(jam: Tile, node: Tile) -> bool {
        jam.distance_squared(node) <= 4
    }

    pub fn ignoring_units(self) -> Self {
        Self { layer: None, ..self }
    }

    pub fn packed(self) -> u64 {
        let (jam, penalty) = self.jam;
        let layer = self.layer.map_or(0, |layer| u64::from(layer.0) + 1);
        let fields = [
            (self.team.number().into(), 6),
            (layer, 9),
            (self.size.into(), 5),
            (self.strict.into(), 1),
            (self.skirts.into(), 1),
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
            skirts: take(1) == 1,
            jam: (Tile::new(take(12) as i32, take(12) as i32), take(8) as u8),
        }
    }

    /// The penalty of each node, with all that is the same for every node looked up once.
    pub fn on(self, world: &World, standing: &Standing) -> impl Fn(Tile) -> u8 {
        let (stamps, allies) = (standing.on(self.layer), world.relations().allies(self.team));
        let friends = if self.skirts { SKIRTING } else { PENALTIES[0] };
        let penalties = if self.strict { [0, 0, IMPASSABLE] } else { [0, friends, PENALTIES[1]] };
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
        penalties.fold(if Self::is_by(jam, node) { jam_penalty } else { 0 }, u8::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn penalties_come_through_the_pool_whole() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let penalties = Penalties {
                team: Team::new(random.u8(..64)),
                layer: random.bool().then(|| Layer(random.u8(..))),
                size: random.u8(1..=16),
                strict: random.bool(),
                skirts: random.bool(),
                jam: (Tile::new(random.i32(0..4096), random.i32(0..4096)), random.u8(..)),
            };
            assert_eq!(Penalties::unpacked(penalties.packed()), penalties);
        }
    }
}
