//! Where one unit could stand: beside its mark, within range of it, or in line for it.

use std::cell::OnceCell;

use glam::Vec2;
use smallvec::SmallVec;
use warband_grid::{Area, NavLayer, RegionId, Tile};
use warband_melee::waiting_line;
use warband_model::{TeamSet, UnitId};
use warband_units::{Body, Intent, MoveOverride, World};

use crate::berths::Berths;
use crate::fighter::{Berth, TilePurpose};
use crate::mark::{Mark, Reach, place_at};
use crate::press::Press;
use crate::ranking::least_first;

/// The surplus waits this many tiles from its mark's edge, which leaves a lane round the strikers.
const WAITING_GAP: f32 = 2.4;
/// In a pitched battle the files close up to this gap.
const FILE_GAP: f32 = 2.0;
/// A shooter stops this many tiles inside its range, so that a step of its mark does not undo it.
const WELL_IN_RANGE: f32 = 0.6;
/// Places to shoot from are sought this many tiles around the nearest point in range.
const FIRING_SEARCH: [f32; 4] = [1.0, 3.0, 5.0, 10.0];

/// Why a unit has no place from which to fight a mark, the most hopeful reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Refusal {
    /// Friends have every place.
    Full,
    /// Others stand on them.
    Blocked,
    NoWay,
    CannotHarm,
}

pub(crate) struct Placing<'a> {
    world: &'a World,
    berths: &'a Berths,
    unit: UnitId,
    pub body: &'a Body,
    pub position: Vec2,
    pub nav_layer: &'a NavLayer,
    pub shunned: Option<Tile>,
    pub press: Option<&'a Press>,
    region: OnceCell<Option<RegionId>>,
}

impl<'a> Placing<'a> {
    #[inline]
    pub fn new(world: &'a World, berths: &'a Berths, unit: UnitId) -> Self {
        let (body, position) = (&world.units().body[unit], world.units().position[unit]);
        let nav_layer = world.grid().nav_layer(body.nav_layer);
        Self {
            world,
            berths,
            unit,
            body,
            position,
            nav_layer,
            shunned: None,
            press: None,
            region: OnceCell::new(),
        }
    }

    pub fn shunning(self, shunned: Option<Tile>) -> Self {
        Self { shunned, ..self }
    }

    pub fn minding(self, press: Option<&'a Press>) -> Self {
        Self { press, ..self }
    }

    pub fn can_walk_to(&self, point: Vec2) -> bool {
        self.nav_layer.is_open(Tile::containing(point))
            && self.nav_layer.region_near(point) == self.region()
    }

    /// The nearest place next to a mark that the unit can have, and its distance. Places no nearer
    /// than `to_beat` are not tried.
    pub fn beside(
        &self,
        mark: &Mark,
        reach: &Reach,
        to_beat: f32,
    ) -> Result<(f32, Berth), Refusal> {
        let mark = self.settled(mark);
        let (own, outline) =
            (place_at(self.world, self.body, self.position), mark.outline(self.world));
        let held = self.berths.of(self.unit).map(|berth| berth.place);
        let (size, nodes) = (self.nav_layer.size(), self.nav_layer.nodes());
        let mut places: SmallVec<[(f32, Area); 16]> = SmallVec::new();
        let mut refusal = Refusal::NoWay;
        outline.surroundings(size).tiles().for_each(|node| {
            if self.is_pressed_shut(node) {
                if refusal != Refusal::Full && nodes.region(node) == self.region() {
                    refusal = Refusal::Full;
                }
                return;
            }
            let place = Area::new(node.x, node.y, size, size);
            // It changes its place only for one that is clearly nearer.
            let cost = self.nav_layer.node_centre(node).distance(self.position)
                - if Some(place) == held { 0.5 } else { 0.0 };
            if cost < to_beat && outline.touches(place, |tile| self.nav_layer.is_open(tile)) {
                places.push((cost, place));
            }
        });

        for (cost, place) in least_first(&mut places, |&(cost, _)| cost) {
            if nodes.region(place.first()) != self.region() {
                continue;
            }
            let distance = (place != own).then(|| place.centre().distance(self.position));
            if !self.berths.can_win(self.world, self.unit, place, distance) {
                refusal = self.reconsider(refusal, place);
                continue;
            }
            let Some(spot) = self.spot_on(place, &mark, reach) else { continue };
            let is_shut = || {
                self.shunned == Some(place.first())
                    || !self.has_entrance(place, outline.bounds())
                    || self.is_occupied(spot, mark.unit)
            };
            if place == own || !is_shut() {
                return Ok((cost, Berth { place, spot, purpose: TilePurpose::Strike }));
            }
            refusal = refusal.min(Refusal::Blocked);
        }
        Err(refusal)
    }

    /// The point of a place nearest its middle from which a mark is within reach and not trodden on.
    pub fn spot_on(&self, place: Area, mark: &Mark, reach: &Reach) -> Option<Vec2> {
        /// A spot keeps this far from the middle of its place at most, so as to be surely on it.
        const MOST_LEAN: f32 = 0.46;
        let (middle, radius) = (place.centre(), self.body.radius);
        let gap = mark.gap(middle, radius);
        let wanted = gap.max(reach.least.max(0.0) + 0.02).min((reach.most - 0.01).max(0.0));
        if wanted == gap {
            return Some(middle);
        }
        let lean = (mark.core(middle) - middle).normalize_or_zero() * (gap - wanted);
        let spot = middle + lean.clamp(Vec2::splat(-MOST_LEAN), Vec2::splat(MOST_LEAN));
        self.nav_layer.pushed_clear(spot, radius).filter(|&spot| {
            let gap = mark.gap(spot, radius);
            gap > -0.02 && reach.spans(gap) && reach.spans(gap + 0.02)
        })
    }

    /// A free place from which a mark is in range, about the nearest.
    pub fn in_range(&self, mark: &Mark, reach: &Reach) -> Result<Berth, Refusal> {
        let (radius, region) = (self.body.radius, self.region());
        let margin = WELL_IN_RANGE.min((reach.most - reach.least.max(0.0)) / 4.0);
        let inner =
            Reach { least: reach.least.max(0.0) + margin, most: reach.most - margin, ..*reach };
        let is_in_range = |spot: Vec2| inner.extends(self.world, self.body, spot, mark);
        if let Some(berth) = self.berths.of(self.unit)
            && berth.purpose == TilePurpose::Shoot
            && self.shunned != Some(berth.place.first())
            && is_in_range(berth.spot)
        {
            return Ok(*berth);
        }
        let gap = mark.gap(self.position, radius);
        let towards = (mark.centre - self.position).normalize_or(Vec2::X);
        let ideal = self.position + towards * (gap - gap.min(inner.most).max(inner.least));
        let mut refusal = Refusal::NoWay;
        let mut searched = Area::default();
        let mut spots: SmallVec<[(f32, Tile); 256]> = SmallVec::new();
        // No node outside this is in range.
        let ring = mark
            .outline(self.world)
            .bounds()
            .grown((inner.most + radius) as i32 + 1 + self.nav_layer.size());
        for search in FIRING_SEARCH {
            let area = Area::around(ideal, search);
            spots.clear();
            for node in area.intersection(ring).tiles() {
                let spot = self.nav_layer.node_centre(node);
                if inner.spans(mark.gap(spot, radius)) && !searched.contains(node) {
                    spots.push((spot.distance_squared(self.position), node));
                }
            }
            for (_, node) in least_first(&mut spots, |&(distance, _)| distance) {
                if self.nav_layer.nodes().region(node) != region {
                    continue;
                }
                let (spot, size) = (self.nav_layer.node_centre(node), self.nav_layer.size());
                let place = Area::new(node.x, node.y, size, size);
                if !self.berths.is_free(self.world, self.unit, place) {
                    refusal = self.reconsider(refusal, place);
                } else if self.shunned != Some(node)
                    && !self.is_occupied(spot, None)
                    && is_in_range(spot)
                {
                    return Ok(Berth { place, spot, purpose: TilePurpose::Shoot });
                }
            }
            searched = area;
        }
        Err(refusal)
    }

    /// The first free place in the line that waits for a mark, or else where the unit is.
    pub fn in_line(&self, mark: &Mark) -> Option<Berth> {
        let distance = self.position.distance(mark.centre);
        let front = distance - mark.gap(self.position, self.body.radius) + WAITING_GAP;
        let region = self.region();
        waiting_line(mark.centre, self.position, front, self.nav_layer.size() as f32)
            .map(|point| place_at(self.world, self.body, point))
            .find(|&place| {
                self.nav_layer.nodes().region(place.first()) == region
                    && self.berths.is_free(self.world, self.unit, place)
                    && !self.is_occupied(place.centre(), None)
            })
            .map(|place| Berth { place, spot: place.centre(), purpose: TilePurpose::Wait })
            .or_else(|| self.here())
    }

    /// In a pitched battle nobody passes another: the unit closes up as far as the ground before it
    /// is free. One that `has_stopped` does not set off again for a single step.
    pub fn in_file(&self, mark: &Mark, has_stopped: bool) -> Option<Berth> {
        let towards = (mark.centre - self.position).normalize_or_zero();
        let steps = (mark.gap(self.position, self.body.radius) - FILE_GAP) as u32;
        let ahead = (1..=steps)
            .map(|step| place_at(self.world, self.body, self.position + towards * step as f32));
        let free = ahead.take_while(|&place| {
            !self.is_pressed_shut(place.first())
                && self.berths.is_free(self.world, self.unit, place)
        });
        let furthest = free.skip(usize::from(has_stopped)).last();
        furthest
            .map(|place| Berth { place, spot: place.centre(), purpose: TilePurpose::Wait })
            .or_else(|| self.here())
    }

    /// Whether a friend waits just before the unit on its way to a mark. To run on into it would
    /// make a crush of the ranks.
    pub fn is_behind_ranks(&self, mark: &Mark) -> bool {
        let towards = (mark.centre - self.position).normalize_or_zero();
        [1.0, 2.0].into_iter().any(|steps| {
            let tile = Tile::containing(self.position + towards * steps);
            self.berths.holder(self.world, self.unit, tile).is_some_and(|holder| {
                holder != self.unit && self.berths.purpose_of(holder) == Some(TilePurpose::Wait)
            })
        })
    }

    /// The place that the unit is on, to wait on, if that is free.
    pub fn here(&self) -> Option<Berth> {
        let place = place_at(self.world, self.body, self.position);
        let berth = Berth { place, spot: self.position, purpose: TilePurpose::Wait };
        self.berths.is_free(self.world, self.unit, place).then_some(berth)
    }

    /// Whether the unit overlaps another so that it would show.
    pub fn is_squeezed(&self) -> bool {
        self.overlaps(self.position, 0.03, |_| true)
    }

    /// A mark as it will stand, if it is about to arrive on a tile of its own. Otherwise two who
    /// go for each other would dance.
    fn settled(&self, mark: &Mark) -> Mark {
        let berth = mark.unit.and_then(|unit| self.berths.of(unit)).filter(|berth| {
            !berth.holds(mark.centre) && berth.spot.distance_squared(mark.centre) < 1.0
        });
        let mut settled = *mark;
        settled.centre = berth.map_or(mark.centre, |berth| berth.spot);
        settled
    }

    /// The reason for a refusal, given one more place that others hold.
    #[inline]
    fn reconsider(&self, refusal: Refusal, place: Area) -> Refusal {
        let allies = self.world.relations().allies(self.body.team);
        let is_friends = |tile| {
            let holder = self.berths.holder(self.world, self.unit, tile);
            holder.is_some_and(|holder| allies.contains(self.world.units().body[holder].team))
        };
        if refusal == Refusal::Full || place.tiles().any(is_friends) {
            Refusal::Full
        } else {
            Refusal::Blocked
        }
    }

    #[inline]
    fn is_pressed_shut(&self, node: Tile) -> bool {
        self.press.is_some_and(|press| press.shuts(node))
    }

    #[inline]
    fn region(&self) -> Option<RegionId> {
        *self.region.get_or_init(|| self.nav_layer.region_near(self.position))
    }

    /// Whether a place can be stepped onto from any side, past walls and those who stand their ground.
    fn has_entrance(&self, place: Area, target: Area) -> bool {
        let is_passable = |tile: Tile| {
            let holder = self.berths.holder(self.world, self.unit, tile);
            self.nav_layer.is_open(tile)
                && (target.width > 1 || !target.contains(tile))
                && holder.is_none_or(|holder| holder == self.unit || !self.stands_firm(holder))
        };
        let sides = [(-1, 0), (place.width, 0), (0, -1), (0, place.height)];
        self.body.layer.is_none()
            || sides.into_iter().any(|(x, y)| is_passable(place.first().offset(x, y)))
    }

    /// Whether someone who will not make way, other than `except`, stands on a spot.
    fn is_occupied(&self, spot: Vec2, except: Option<UnitId>) -> bool {
        self.overlaps(spot, 0.3, |other| Some(other) != except && self.stands_firm(other))
    }

    fn stands_firm(&self, other: UnitId) -> bool {
        let (units, body) = (self.world.units(), &self.world.units().body[other]);
        if self.world.relations().allies(self.body.team).contains(body.team) {
            units.move_override[other] == Some(MoveOverride::Anchor)
                || body.speed == 0.0
                || units.move_override[other].is_none()
                    && *self.world.intent_of(other) == Intent::Hold
        } else {
            !matches!(units.move_override[other], Some(MoveOverride::Go(_)))
                && units.position[other].distance_squared(units.previous[other]) < 1e-4
        }
    }

    /// Whether on a spot the unit would overlap another that `counts`, by more than a share of their
    /// two radii.
    #[inline]
    fn overlaps(&self, spot: Vec2, share: f32, counts: impl Fn(UnitId) -> bool) -> bool {
        let (world, body) = (self.world, self.body);
        let mut overlaps = false;
        let reach = (1.0 - share) * (body.radius + world.largest_radius());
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
