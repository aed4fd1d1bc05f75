//! What a unit goes for, and the one rule for whether it reaches that from a place.

use glam::Vec2;
use warband_grid::{Area, line_passes};
use warband_melee::Range;
use warband_model::{Actor, Attack, UnitId};
use warband_units::World;

use crate::tuning::HEADING_FOR;

/// A unit on the map, or a point or some tiles of the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub unit: Option<UnitId>,
    pub shape: warband_melee::Target,
    pub flying: bool,
}

impl Target {
    #[inline]
    pub fn unit(world: &World, unit: UnitId) -> Self {
        let (body, centre) = (&world.units().body[unit], world.units().position[unit]);
        let shape = match world.footprint_of(unit) {
            Some(footprint) => warband_melee::Target::building(footprint),
            None if body.structure => warband_melee::Target::round_structure(centre, body.radius),
            None => warband_melee::Target::unit(centre, body.radius),
        };
        Self { unit: Some(unit), shape, flying: body.flying }
    }

    pub fn ground(point: Vec2) -> Self {
        Self { unit: None, shape: warband_melee::Target::unit(point, 0.0), flying: false }
    }

    pub fn tiles(area: Area) -> Self {
        Self { unit: None, shape: warband_melee::Target::building(area), flying: false }
    }

    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.shape.centre()
    }

    /// From its edge to a living unit's.
    #[inline]
    pub fn gap_to(&self, world: &World, unit: UnitId) -> f32 {
        self.shape.gap(world.units().position[unit], world.units().body[unit].radius)
    }

    /// In tiles a second, over the last tick.
    #[inline]
    pub fn velocity(&self, world: &World) -> Vec2 {
        self.unit.map_or(Vec2::ZERO, |unit| velocity_of(world, unit))
    }

    #[inline]
    pub fn is_seen_from(&self, world: &World, point: Vec2, flying: bool) -> bool {
        flying || self.flying || world.grid().sees(point, self.centre())
    }

    /// Whether a shot from a point would get to it, though it may stand too high to be seen.
    #[inline]
    pub fn is_in_line_of_fire(&self, world: &World, point: Vec2, flying: bool) -> bool {
        let (grid, centre) = (world.grid(), self.centre());
        if flying || self.flying || !grid.terrain().has_levels() {
            return self.is_seen_from(world, point, flying);
        }
        let level = grid.level_of_fire(point, centre);
        line_passes(point, centre, |tile| grid.obstructs(tile, level))
    }

    /// Only shots are aimed at the ground.
    #[inline]
    pub fn is_open_to(&self, attack: &Attack) -> bool {
        !attack.heals && attack.hits.includes(self.flying) && (self.unit.is_some() || !attack.melee)
    }
}

/// What must lie between a unit and its target, besides no more than its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Needs {
    /// Nothing at all: it stands on a tile next to it.
    Contact,
    /// Nothing that blocks sight. Uphill, someone of its team must see the target.
    Sight,
    /// Anything may.
    Nothing,
}

/// From where an attack, or a piece of work, can be done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub range: Range,
    pub needs: Needs,
}

impl Reach {
    #[inline]
    pub fn of(world: &World, unit: UnitId, attack: &Attack) -> Self {
        let least = if attack.min_range > 0.0 { attack.min_range } else { f32::MIN };
        let needs = if attack.melee { Needs::Contact } else { Needs::Sight };
        Self { range: Range { least, most: world.range_of(unit, attack) }, needs }
    }

    /// That of a unit's first attack that can hit the target.
    #[inline]
    pub fn against(world: &World, unit: UnitId, target: &Target) -> Option<Self> {
        let mut attacks = world.kind_of(unit).attacks.iter();
        attacks.find(|attack| target.is_open_to(attack)).map(|attack| Self::of(world, unit, attack))
    }

    /// That of an approach. Up to a tile away, it is made to a tile next to the target, and any of
    /// those is near enough.
    pub fn approaching(range: f32) -> Self {
        let needs = if range <= 1.0 { Needs::Contact } else { Needs::Nothing };
        Self { range: Range::up_to(range.max(Attack::MELEE_RANGE)), needs }
    }

    #[inline]
    pub fn is_melee(&self) -> bool {
        self.needs == Needs::Contact
    }

    /// Whether a unit that stood at a point would reach a target, whoever asks.
    #[inline]
    pub fn extends(&self, world: &World, unit: UnitId, from: Vec2, target: &Target) -> bool {
        let body = &world.units().body[unit];
        let place = || match body.structure {
            true => Target::unit(world, unit).shape.outline().bounds(),
            false => warband_melee::Target::unit(from, body.radius).outline().bounds(),
        };
        self.range.spans(target.shape.gap(from, body.radius))
            && match self.needs {
                Needs::Contact => {
                    target.shape.adjoins(place(), |tile| world.nav_layer_of(unit).is_open(tile))
                }
                Needs::Sight => {
                    target.is_seen_from(world, from, body.flying)
                        || world.grid().terrain().has_levels()
                            && target.is_in_line_of_fire(world, from, body.flying)
                            && world.is_in_sight_of(body.team, target.centre(), false)
                }
                Needs::Nothing => true,
            }
    }
}

/// Whether `other` is on the map, hostile to a living unit and not hidden from it.
#[inline]
pub(crate) fn is_enemy(world: &World, unit: UnitId, other: UnitId) -> bool {
    let team = world.units().body[unit].team;
    world.units().is_present(other)
        && world.relations().enemies(team).contains(world.units().body[other].team)
        && !world.is_concealed_from(team, other)
}

/// Whether a living unit may hit `other`: that is an enemy, or among those it is `forced` on.
#[inline]
pub(crate) fn is_fair_game(
    world: &World,
    unit: UnitId,
    forced: Option<Actor>,
    other: UnitId,
) -> bool {
    let is_named = |actor: Actor| {
        world.units().is_present(other)
            && other != unit
            && [other.into(), world.units().identity[other].squad.into()].contains(&actor)
            && !world.is_concealed_from(world.units().body[unit].team, other)
    };
    is_enemy(world, unit, other) || forced.is_some_and(is_named)
}

/// Whether an attack picks its own targets, wherever its unit is going.
#[inline]
pub(crate) fn aims_itself(attack: &Attack) -> bool {
    attack.heals || attack.turret.is_some()
}

/// How far off, from centre to centre, a unit may find a target: in its sight, or in range of a shot.
#[inline]
pub(crate) fn look_of(world: &World, unit: UnitId) -> f32 {
    let at = world.units().position[unit];
    let shot =
        shot_of(world, unit).map_or(0.0, |reach| reach + world.largest_near(at, reach).extent());
    shot.max(world.sight_of(unit))
}

/// How far a unit's longest shot goes from its centre, if it has any.
#[inline]
pub(crate) fn shot_of(world: &World, unit: UnitId) -> Option<f32> {
    let shots = world.kind_of(unit).attacks.iter().filter(|attack| !attack.melee);
    let longest = shots.map(|attack| Reach::of(world, unit, attack).range.most).reduce(f32::max);
    longest.map(|range| range + world.units().body[unit].radius)
}

/// In tiles a second, over the last tick.
#[inline]
pub(crate) fn velocity_of(world: &World, unit: UnitId) -> Vec2 {
    (world.units().position[unit] - world.units().previous[unit])
        * world.settings().tick_rate as f32
}

/// Whether a unit made less than a share of its speed in the last tick.
#[inline]
pub(crate) fn is_slower_than(world: &World, unit: UnitId, share: f32) -> bool {
    let ease = world.nav_layer_of(unit).ease_at(world.units().position[unit]);
    let limit = share * ease * world.units().body[unit].speed;
    velocity_of(world, unit).length_squared() <= limit * limit
}

/// Whether a unit's march is taking it about straight to a point.
#[inline]
pub(crate) fn is_marching_on(world: &World, unit: UnitId, point: Vec2) -> bool {
    let bearing = (point - world.units().position[unit]).normalize_or_zero();
    world.units().move_override[unit].is_none()
        && velocity_of(world, unit).normalize_or_zero().dot(bearing) > HEADING_FOR
}
