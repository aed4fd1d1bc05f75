//! Where one attacker could stand: beside its target, within range of it, or in line for it.

use glam::Vec2;
use smallvec::SmallVec;
use warband_grid::{Area, Tile};

use crate::ground::Ground;
use crate::mask::OccupancyMask;
use crate::ranking::least_first;
use crate::slot::{Slot, TilePurpose, place_at, size_for, square};
use crate::table::PAGE_SIDE;
use crate::target::{Range, Target};
use crate::tuning::*;
use crate::waiting::waiting_line;

/// Why an attacker gets no slot, the most hopeful reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Refusal {
    /// Friends have every place.
    Full,
    /// Others hold them, stand on them or bar the way to them.
    Blocked,
    /// Terrain and structures leave none.
    NoWay,
}

/// One attacker's request for a slot. Its methods change nothing: enter what they answer in a
/// [`Table`](crate::Table).
#[derive(Debug)]
#[non_exhaustive]
pub struct Attacker<'a, G> {
    /// The world, as it meets it.
    pub ground: G,
    /// The slot that it has now, which it prefers.
    pub held: Option<&'a Slot>,
    /// The first tile of a place that it has failed to get to.
    pub shunned: Option<Tile>,
    /// In a pitched battle, the tiles that are not worth going for.
    pub mask: Option<&'a OccupancyMask>,
    position: Vec2,
    radius: f32,
    size: i32,
}

impl<G: Ground> Attacker<'_, G> {
    /// A disc that holds nothing yet.
    #[inline]
    pub fn new(ground: G, position: Vec2, radius: f32) -> Self {
        Self {
            ground,
            held: None,
            shunned: None,
            mask: None,
            position,
            radius,
            size: size_for(radius),
        }
    }

    /// The tiles that it is on.
    #[inline]
    pub fn place(&self) -> Area {
        place_at(self.position, self.size)
    }

    /// Whether it may take a slot. One to strike from, or one that it stands on to fight, can be won
    /// from its holders; any other must be free.
    #[inline]
    pub fn can_take(&self, slot: &Slot) -> bool {
        match slot.purpose {
            _ if self.held.is_some_and(|held| held.place == slot.place) => true,
            TilePurpose::Strike => self.can_win(slot.place),
            TilePurpose::Shoot if slot.place == self.place() => self.can_win(slot.place),
            _ => self.is_free(slot.place),
        }
    }

    /// The nearest slot next to a target that it can have, and how many tiles off that is. Those no
    /// nearer than `to_beat` are not tried.
    pub fn beside(
        &self,
        target: &Target,
        range: Range,
        to_beat: f32,
    ) -> Result<(f32, Slot), Refusal> {
        let (own, outline) = (self.place(), target.outline());
        let held = self.held.map(|slot| slot.place);
        let mut places: SmallVec<[(f32, Area); 16]> = SmallVec::new();
        let mut refusal = Refusal::NoWay;
        outline.surroundings(self.size).tiles().for_each(|first| {
            let place = square(first, self.size);
            if self.is_masked(place) {
                if refusal != Refusal::Full && self.ground.can_walk_to(place) {
                    refusal = Refusal::Full;
                }
                return;
            }
            let bonus = if Some(place) == held { KEEPS_OWN * self.size as f32 } else { 0.0 };
            let distance = place.centre().distance(self.position) - bonus;
            if distance < to_beat && outline.touches(place, |tile| self.ground.is_open(tile)) {
                places.push((distance, place));
            }
        });

        for (distance, place) in least_first(&mut places, |&(distance, _)| distance) {
            if !self.ground.can_walk_to(place) {
                continue;
            }
            if !self.can_win(place) {
                refusal = self.reconsider(refusal, place);
                continue;
            }
            let Some(spot) = self.spot_on(place, target, range) else { continue };
            if place == own
                || self.has_entrance(place, outline.bounds()) && self.is_vacant(place, spot)
            {
                return Ok((distance, Slot { place, spot, purpose: TilePurpose::Strike }));
            }
            refusal = refusal.min(Refusal::Blocked);
        }
        Err(refusal)
    }

    /// The point of a place nearest its middle from which a target is in range and not trodden on.
    pub fn spot_on(&self, place: Area, target: &Target, range: Range) -> Option<Vec2> {
        let middle = place.centre();
        let gap = target.gap(middle, self.radius);
        let widest = (range.most - SPOT_MARGIN / 2.0).max(0.0);
        let wanted = gap.max(range.least.max(0.0) + SPOT_MARGIN).min(widest);
        if wanted == gap {
            return Some(middle);
        }
        let lean = (target.core(middle) - middle).normalize_or_zero() * (gap - wanted);
        let spot = middle + lean.clamp(Vec2::splat(-MOST_LEAN), Vec2::splat(MOST_LEAN));
        self.ground.pushed_clear(spot).filter(|&spot| {
            let gap = target.gap(spot, self.radius);
            gap > -SPOT_MARGIN && range.spans(gap) && range.spans(gap + SPOT_MARGIN)
        })
    }

    /// About the nearest free slot that is well within range of a target, on a spot that `suits`.
    pub fn in_range(
        &self,
        target: &Target,
        range: Range,
        suits: impl Fn(Vec2) -> bool,
    ) -> Result<Slot, Refusal> {
        let margin = WELL_IN_RANGE.min(MOST_MARGIN * (range.most - range.least.max(0.0)));
        let inner = Range { least: range.least + margin, most: range.most - margin };
        let is_in_range = |spot| inner.spans(target.gap(spot, self.radius));
        if let Some(&slot) = self.held.filter(|slot| slot.purpose == TilePurpose::Shoot)
            && self.shunned != Some(slot.place.first())
            && is_in_range(slot.spot)
            && suits(slot.spot)
        {
            return Ok(slot);
        }
        let gap = target.gap(self.position, self.radius);
        let towards = (target.centre() - self.position).normalize_or(Vec2::X);
        let ideal = self.position + towards * (gap - gap.min(inner.most).max(inner.least));
        // No place that starts outside this is in range.
        let ring =
            target.outline().bounds().grown((inner.most + self.radius) as i32 + 1 + self.size);
        let place_from = |first: Tile| square(first, self.size);
        let (mut places, mut searched) = (SmallVec::<[(f32, Tile); 256]>::new(), Area::default());
        for search in FIRING_SEARCH {
            let area = Area::around(ideal, search).intersection(ring);
            places.clear();
            self.for_each_unheld(area, |first| {
                let spot = place_from(first).centre();
                if !searched.contains(first) && is_in_range(spot) {
                    places.push((spot.distance_squared(self.position), first));
                }
            });
            let nearest_first = least_first(&mut places, |&(distance, _)| distance);
            let found = nearest_first.map(|(_, first)| place_from(first)).find(|&place| {
                self.ground.can_walk_to(place)
                    && (self.size == 1 || self.is_free(place))
                    && suits(place.centre())
                    && self.is_vacant(place, place.centre())
            });
            if let Some(place) = found {
                return Ok(Slot { place, spot: place.centre(), purpose: TilePurpose::Shoot });
            }
            searched = area;
        }
        let mut refusal = Refusal::NoWay;
        for place in searched.tiles().map(place_from).filter(|place| is_in_range(place.centre())) {
            if self.ground.can_walk_to(place) && !self.is_free(place) {
                refusal = self.reconsider(refusal, place);
            }
            if refusal == Refusal::Full {
                break;
            }
        }
        Err(refusal)
    }

    /// In a deep crowd nearly all tiles are held, and are passed over a page at a time.
    #[inline]
    fn for_each_unheld(&self, area: Area, mut visit: impl FnMut(Tile)) {
        for page in area.coarsened(PAGE_SIDE).tiles() {
            let first = Tile::new(page.x * PAGE_SIDE, page.y * PAGE_SIDE);
            let part = square(first, PAGE_SIDE).intersection(area);
            let columns =
                (u64::MAX / 0xFF) * (0xFF >> (PAGE_SIDE - part.width) << (part.x - first.x));
            let rows = u64::MAX >> (PAGE_SIDE * (PAGE_SIDE - part.height))
                << (PAGE_SIDE * (part.y - first.y));
            let mut unheld = !self.ground.held_from(first) & columns & rows;
            while unheld != 0 {
                let cell = unheld.trailing_zeros() as i32;
                visit(first.offset(cell % PAGE_SIDE, cell / PAGE_SIDE));
                unheld &= unheld - 1;
            }
        }
    }

    /// The first free slot in the line that waits for a target, or else where the attacker is.
    pub fn in_line(&self, target: &Target) -> Option<Slot> {
        let (centre, spacing) = (target.centre(), self.size as f32);
        let contact = self.position.distance(centre) - target.gap(self.position, self.radius);
        waiting_line(centre, self.position, contact + WAITING_GAP * spacing, spacing)
            .map(|point| place_at(point, self.size))
            .find(|&place| {
                self.ground.can_walk_to(place)
                    && self.is_free(place)
                    && !self.ground.is_occupied(place.centre())
            })
            .map(waiting_on)
            .or_else(|| self.here())
    }

    /// In a pitched battle nobody passes another: the attacker closes up as far as the ground before
    /// it is free. One that `has_stopped` does not set off again for a single step.
    pub fn in_file(&self, target: &Target, has_stopped: bool) -> Option<Slot> {
        let steps = target.gap(self.position, self.radius) / self.size as f32 - FILE_GAP;
        let ahead = self.places_towards(target.centre()).take(steps as usize);
        let free = ahead.take_while(|&place| !self.is_masked(place) && self.is_free(place));
        free.skip(usize::from(has_stopped)).last().map(waiting_on).or_else(|| self.here())
    }

    /// The place that it is on, to wait on, if that is free.
    pub fn here(&self) -> Option<Slot> {
        let slot = Slot { spot: self.position, ..waiting_on(self.place()) };
        self.is_free(slot.place).then_some(slot)
    }

    /// Whether someone waits just before it on its way to a point. To run on into that one would
    /// make a crush of the ranks.
    pub fn is_behind_ranks(&self, point: Vec2) -> bool {
        let is_waiting = |holder| {
            self.ground.claim(holder).is_some_and(|claim| claim.slot.purpose == TilePurpose::Wait)
        };
        let mut ahead = self.places_towards(point).take(FILE_GAP as usize);
        ahead.any(|place| self.holders(place).any(is_waiting))
    }

    fn places_towards(&self, point: Vec2) -> impl Iterator<Item = Area> {
        let step = (point - self.position).normalize_or_zero() * self.size as f32;
        (1..).map(move |steps| place_at(self.position + step * steps as f32, self.size))
    }

    #[inline]
    fn holders(&self, place: Area) -> impl Iterator<Item = G::Id> {
        place.tiles().filter_map(|tile| self.ground.holder(tile))
    }

    #[inline]
    fn all_holders(&self, place: Area, passes: impl Fn(G::Id) -> bool) -> bool {
        match self.size {
            1 => self.ground.holder(place.first()).is_none_or(passes),
            _ => self.holders(place).all(passes),
        }
    }

    #[inline]
    fn is_free(&self, place: Area) -> bool {
        self.all_holders(place, |_| false)
    }

    #[inline]
    fn can_win(&self, place: Area) -> bool {
        let distance = || (place != self.place()).then(|| place.centre().distance(self.position));
        self.all_holders(place, |holder| {
            self.ground.claim(holder).is_none_or(|claim| claim.gives_way(distance()))
        })
    }

    #[inline]
    fn is_masked(&self, place: Area) -> bool {
        self.mask.is_some_and(|mask| mask.shuts(place.first()))
    }

    fn is_vacant(&self, place: Area, spot: Vec2) -> bool {
        self.shunned != Some(place.first()) && !self.ground.is_occupied(spot)
    }

    /// The reason for a refusal, given one more place that others hold.
    #[inline]
    fn reconsider(&self, refusal: Refusal, place: Area) -> Refusal {
        let is_stranger = |holder| self.ground.claim(holder).is_none_or(|claim| !claim.is_friendly);
        if refusal != Refusal::Full && self.all_holders(place, is_stranger) {
            Refusal::Blocked
        } else {
            Refusal::Full
        }
    }

    /// Whether a place can be stepped onto from any side, past walls and those who stand firm.
    fn has_entrance(&self, place: Area, target: Area) -> bool {
        let is_passable = |tile: Tile| {
            self.ground.is_open(tile)
                && (target.width > 1 || !target.contains(tile))
                && self.ground.holder(tile).is_none_or(|holder| !self.ground.stands_firm(holder))
        };
        let sides = [(-1, 0), (place.width, 0), (0, -1), (0, place.height)];
        sides.into_iter().any(|(x, y)| is_passable(place.first().offset(x, y)))
    }
}

fn waiting_on(place: Area) -> Slot {
    Slot { place, spot: place.centre(), purpose: TilePurpose::Wait }
}
