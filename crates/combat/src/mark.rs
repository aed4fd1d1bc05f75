//! What a unit goes for, and whether it can reach that from where it stands.

use glam::Vec2;
use warband_grid::{Area, line_passes};
use warband_melee::Outline;
use warband_model::{Attack, Stat, UnitId};
use warband_units::{Body, World};

/// A gap may exceed a range by this many tiles, since nobody stops exactly on a spot.
pub(crate) const LENIENCE: f32 = 0.04;

/// A unit on the map, or a point on the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub unit: Option<UnitId>,
    pub centre: Vec2,
    pub radius: f32,
    pub flying: bool,
    /// The tiles of a rectangular structure, to whose edge ranges are measured.
    footprint: Option<Area>,
}

impl Mark {
    #[inline]
    pub fn unit(world: &World, unit: UnitId) -> Self {
        let (body, centre) = (&world.units().body[unit], world.units().position[unit]);
        let footprint = world.footprint_of(unit);
        Self { unit: Some(unit), centre, radius: body.radius, flying: body.flying, footprint }
    }

    pub fn ground(centre: Vec2) -> Self {
        Self { unit: None, centre, radius: 0.0, flying: false, footprint: None }
    }

    /// The point from which distances to it are measured.
    #[inline]
    pub fn core(&self, from: Vec2) -> Vec2 {
        self.footprint.map_or(self.centre, |footprint| footprint.nearest_point(from))
    }

    /// From its edge to the edge of a disc.
    #[inline]
    pub fn gap(&self, from: Vec2, radius: f32) -> f32 {
        let own_radius = if self.footprint.is_some() { 0.0 } else { self.radius };
        self.core(from).distance(from) - own_radius - radius
    }

    /// Its step in the last tick.
    #[inline]
    pub fn step(&self, world: &World) -> Vec2 {
        self.unit
            .map_or(Vec2::ZERO, |unit| world.units().position[unit] - world.units().previous[unit])
    }

    #[inline]
    pub fn is_seen_from(&self, world: &World, point: Vec2, flying: bool) -> bool {
        flying || self.flying || world.grid().sees(point, self.centre)
    }

    /// The tiles round which its attackers stand.
    #[inline]
    pub fn outline(&self, world: &World) -> Outline {
        match (self.footprint, self.unit.map(|unit| &world.units().body[unit])) {
            (Some(footprint), _) => Outline::rectangle(footprint),
            (_, Some(body)) if !body.structure => {
                Outline::rectangle(place_at(world, body, self.centre))
            }
            _ => Outline::disc(self.centre, self.radius - World::PLOT_MARGIN),
        }
    }
}

/// The tiles of the node that a body at a point is on.
#[inline]
pub(crate) fn place_at(world: &World, body: &Body, point: Vec2) -> Area {
    let nav_layer = world.grid().nav_layer(body.nav_layer);
    let node = nav_layer.node_at(point);
    Area::new(node.x, node.y, nav_layer.size(), nav_layer.size())
}

/// From where an attack, or a piece of work, can be done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub least: f32,
    pub most: f32,
    /// Whether it is done from a tile next to the mark.
    pub is_melee: bool,
    pub needs_sight: bool,
}

impl Reach {
    #[inline]
    pub fn of(world: &World, unit: UnitId, attack: &Attack) -> Self {
        let is_melee = attack.melee;
        let most =
            if is_melee { attack.range } else { world.modified(unit, Stat::Range, attack.range) };
        let least = if attack.min_range > 0.0 { attack.min_range } else { f32::MIN };
        Self { least, most, is_melee, needs_sight: !is_melee }
    }

    /// That of a unit's first attack that can hit the mark. Only shots are aimed at the ground.
    #[inline]
    pub fn against(world: &World, unit: UnitId, mark: &Mark) -> Option<Self> {
        let mut attacks = world.kind_of(unit).attacks.iter();
        attacks.find(|attack| can_hit(attack, mark)).map(|attack| Self::of(world, unit, attack))
    }

    /// That of an approach. Up to a tile away, it is made to a tile next to the target, and any of
    /// those is near enough.
    pub fn approaching(range: f32) -> Self {
        Self {
            least: f32::MIN,
            most: range.max(Attack::MELEE_RANGE),
            is_melee: range <= 1.0,
            needs_sight: false,
        }
    }

    #[inline]
    pub fn spans(&self, gap: f32) -> bool {
        self.least <= gap && gap <= self.most + LENIENCE
    }

    /// Whether a body at a point is in range, with nothing in between.
    #[inline]
    pub fn extends(&self, world: &World, body: &Body, from: Vec2, mark: &Mark) -> bool {
        let is_wall = |tile| {
            !world.grid().nav_layer(body.nav_layer).is_open(tile) && !world.grid().is_occupied(tile)
        };
        self.spans(mark.gap(from, body.radius))
            && if self.is_melee {
                line_passes(from, mark.core(from), |tile| {
                    is_wall(tile) && !mark.outline(world).covers(tile)
                })
            } else {
                !self.needs_sight || mark.is_seen_from(world, from, body.flying)
            }
    }
}

#[inline]
pub(crate) fn can_hit(attack: &Attack, mark: &Mark) -> bool {
    !attack.heals && attack.hits.includes(mark.flying) && (mark.unit.is_some() || !attack.melee)
}

/// Whether `other` is on the map and hostile to a living unit.
#[inline]
pub(crate) fn is_enemy(world: &World, unit: UnitId, other: UnitId) -> bool {
    let enemies = world.relations().enemies(world.units().body[unit].team);
    world.units().is_present(other) && enemies.contains(world.units().body[other].team)
}

#[inline]
pub(crate) fn sight_of(world: &World, unit: UnitId) -> f32 {
    world.modified(unit, Stat::Sight, world.kind_of(unit).sight)
}
