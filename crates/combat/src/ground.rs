//! The world as the melee allocator sees it for one unit.

use std::cell::OnceCell;

use glam::Vec2;
use warband_grid::{Area, NavLayer, RegionId, Tile};
use warband_melee::{Attacker, Claim, Ground};
use warband_model::{TeamSet, UnitId};
use warband_units::{Body, Intent, Key, MoveOverride, Row, World};

use crate::slots::Slots;
use crate::target::is_slower_than;
use crate::tuning::{OCCUPIED, SQUEEZED, STILL};

pub(crate) struct Surroundings<'a> {
    world: &'a World,
    slots: &'a Slots,
    unit: UnitId,
    body: &'a Body,
    pub nav_layer: &'a NavLayer,
    region: OnceCell<Option<RegionId>>,
}

/// A living unit's request for a slot.
#[inline]
pub(crate) fn attacker<'a>(
    world: &'a World,
    slots: &'a Slots,
    unit: UnitId,
) -> Attacker<'a, Surroundings<'a>> {
    let (body, nav_layer) = (&world.units().body[unit], world.nav_layer_of(unit));
    let ground = Surroundings { world, slots, unit, body, nav_layer, region: OnceCell::new() };
    let mut attacker = Attacker::new(ground, world.units().position[unit], body.radius);
    attacker.held = slots.of(unit);
    attacker
}

impl Surroundings<'_> {
    /// Whether terrain and structures leave the unit a way to a point.
    pub fn leads_to(&self, point: Vec2) -> bool {
        self.nav_layer.is_open(Tile::containing(point))
            && self.nav_layer.region_near(point) == self.region()
    }

    /// Whether the unit overlaps another so that it would show.
    pub fn is_squeezed(&self) -> bool {
        self.overlaps(self.world.units().position[self.unit], SQUEEZED, |_| true)
    }

    #[inline]
    fn region(&self) -> Option<RegionId> {
        *self
            .region
            .get_or_init(|| self.nav_layer.region_near(self.world.units().position[self.unit]))
    }

    #[inline]
    fn is_friend(&self, other: impl Key) -> bool {
        self.world.relations().allies(self.body.team).contains(self.world.units().body[other].team)
    }

    /// Whether on a spot the unit would overlap another that `counts`, by more than a share of their
    /// two radii.
    #[inline]
    fn overlaps(&self, spot: Vec2, share: f32, counts: impl Fn(UnitId) -> bool) -> bool {
        let (world, body) = (self.world, self.body);
        let mut overlaps = false;
        let reach = (1.0 - share) * (body.radius + world.largest_near(spot, body.radius).radius());
        world.for_each_near(spot, reach, TeamSet::ALL, |other, distance| {
            let other_body = &world.units().body[other];
            overlaps |= other != self.unit
                && body.layer.is_some()
                && other_body.layer == body.layer
                && (!other_body.structure || other_body.flying)
                && distance < (1.0 - share) * (body.radius + other_body.radius)
                && counts(other);
        });
        overlaps
    }
}

impl Ground for Surroundings<'_> {
    type Id = Row;

    #[inline]
    fn is_open(&self, tile: Tile) -> bool {
        self.nav_layer.is_open(tile)
    }

    #[inline]
    fn holder(&self, tile: Tile) -> Option<Row> {
        self.slots.holder(self.body.layer, tile).filter(|&holder| holder.row() != self.unit.row())
    }

    #[inline]
    fn held_from(&self, first: Tile) -> u64 {
        self.slots
            .table(self.body.layer)
            .map_or(0, |table| table.held_from(first, Row::of(self.unit)))
    }

    #[inline]
    fn claim(&self, holder: Row) -> Option<Claim> {
        let (&slot, position) = (self.slots.of(holder)?, self.world.units().position[holder]);
        Some(Claim { slot, position, is_friendly: self.is_friend(holder) })
    }

    #[inline]
    fn can_walk_to(&self, place: Area) -> bool {
        self.nav_layer.nodes().region(place.first()) == self.region()
    }

    fn pushed_clear(&self, spot: Vec2) -> Option<Vec2> {
        self.nav_layer.pushed_clear(spot, self.body.radius)
    }

    fn stands_firm(&self, other: Row) -> bool {
        let world = self.world;
        let Some(other) = world.units().in_row(other) else { return false };
        self.body.layer.is_some()
            && match (world.units().move_override[other], self.is_friend(other)) {
                (Some(MoveOverride::Anchor), _) => true,
                (Some(MoveOverride::Go(_)), false) => false,
                (_, false) => is_slower_than(world, other, STILL),
                (None, true) if *world.intent_of(other) == Intent::Hold => true,
                (_, true) => world.units().body[other].speed == 0.0,
            }
    }

    fn is_occupied(&self, spot: Vec2) -> bool {
        self.overlaps(spot, OCCUPIED, |other| self.stands_firm(Row::of(other)))
    }
}
