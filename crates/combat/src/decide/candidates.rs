//! The enemies that a unit might go for, the likeliest first.

use std::ops::Range;

use glam::Vec2;
use warband_grid::Area;
use warband_melee::OccupancyMask;
use warband_model::{Actor, UnitId};
use warband_units::{CHUNK_SIDE, World};
use wide::{f32x4, i32x4};

use super::neighbourhood::{Band, LANES, Neighbourhood, Sightings};
use super::situation::Situation;
use crate::fighter::Duty;
use crate::target::{Reach, Target, is_fair_game, look_of};
use crate::tuning::*;

/// What a lane that has no candidate holds.
const NONE: f32x4 = f32x4::splat(f32::INFINITY);

#[derive(Clone, Copy, Debug)]
struct Four {
    units: [UnitId; LANES],
    /// From the chooser's centre to their edges.
    distances: f32x4,
    /// The least that each could [score](crate::score).
    costs: f32x4,
    /// As in [`Sightings`].
    are_moving: f32x4,
}

/// Working memory for one choice. A unit may be listed twice.
#[derive(Debug, Default)]
pub(crate) struct Candidates {
    fours: Vec<Four>,
    count: usize,
    /// Bands that are yet to be listed, each with the least that any of its units could score.
    unlisted: Vec<(f32, Range<usize>)>,
    /// Who looks at those, and how far.
    look: Option<(Eye, f32)>,
}

/// What makes a unit's distances into costs, as
/// [`seconds_to_close`](crate::score::seconds_to_close) does.
#[derive(Clone, Copy, Debug)]
struct Eye {
    position: Vec2,
    /// From its centre, the furthest edge that any of its attacks reaches.
    reach: f32,
    seconds_a_tile: f32,
    setting_off: f32,
    /// The most that a kind's priority may multiply a cost by.
    heaviest: f32,
}

impl Eye {
    /// The least that a unit of a band could score, unless all are more than `radius` away.
    #[inline]
    fn bound(&self, Band { corner, best, .. }: &Band, radius: f32) -> Option<f32> {
        let chunk = Area::new(corner.x, corner.y, CHUNK_SIDE, CHUNK_SIDE);
        let distance = chunk.nearest_point(self.position).distance(self.position);
        let shortfall = distance - best.radius - self.reach;
        let seconds =
            if shortfall > 0.0 { shortfall * self.seconds_a_tile + self.setting_off } else { 0.0 };
        (distance <= radius && best.weight < f32::MAX)
            .then_some((best.cost + seconds) * best.weight)
    }
}

impl Candidates {
    /// Lists those that a unit's order names, or else those that it might notice.
    pub fn gather(&mut self, now: &Situation<'_>, neighbourhood: &mut Neighbourhood) {
        let Situation { world, unit, body, position, .. } = *now;
        self.fours.clear();
        self.unlisted.clear();
        self.count = 0;
        let named: Option<Actor> = match now.fighter.duty {
            Duty::Attack(target) => target.actor(),
            _ => None,
        };
        if now.only_returns_fire() {
            return;
        }
        let forced = now.fighter.duty.forced();
        let reaches =
            world.kind_of(unit).attacks.iter().map(|attack| Reach::of(world, unit, attack));
        let Some(longest) = reaches.clone().map(|reach| reach.range.most).reduce(f32::max) else {
            return;
        };
        let eye = Eye {
            position,
            reach: body.radius + longest + warband_melee::Range::LENIENCE,
            seconds_a_tile: body.speed.max(CRAWL).recip(),
            setting_off: if reaches.clone().any(|reach| reach.is_melee()) {
                0.0
            } else {
                SETTING_OFF
            },
            heaviest: if named.is_some() { 1.0 } else { f32::INFINITY },
        };
        let members = named.as_ref().map_or(&[][..], |named| world.members_of(named));
        let radius = match named {
            None => look_of(world, unit),
            Some(_) if members.len() <= WHOLE_SQUAD || forced.is_some() => -1.0,
            Some(_) => longest + NEARBY * now.place(),
        };
        let (area, enemies) =
            (Area::around(position, radius), world.relations().enemies(body.team));
        if radius > FAR_LOOK && named.is_none() && !now.can_hold_a_line() {
            self.look = Some((eye, radius));
            neighbourhood.visit(now, area, enemies, |band, _| {
                self.unlisted
                    .extend(eye.bound(band, radius).map(|it| (it, band.sightings.clone())));
            });
            while self.count == 0 && self.list_next(f32::INFINITY, neighbourhood) {}
        } else if radius >= 0.0 {
            neighbourhood.visit(now, area, enemies, |_, band| self.add_within(band, eye, radius));
        }
        if let Some(named) = named {
            self.retain(
                |_| f32x4::ZERO,
                |other| named == world.units().identity[other].squad.into(),
            );
        }
        let sample = members.iter().copied().step_by(members.len().div_ceil(WHOLE_SQUAD).max(1));
        for member in sample.filter(|&member| is_fair_game(world, unit, forced, member)) {
            if world.units().position[member].distance(position) > radius {
                let mut one = Sightings::BLANK;
                one.put(0, now, member);
                self.add_within(&[one], eye, MAX_DISTANCE);
            }
        }
    }

    /// How many were gathered. For a unit that cannot hold a line, only whether it is 0 counts.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The nearest, and the distance to its edge.
    pub fn nearest(&self) -> Option<(UnitId, f32)> {
        let (four, lane) = self.lowest(|four| four.distances)?;
        Some((self.fours[four].units[lane], self.fours[four].distances.as_array()[lane]))
    }

    /// In a pitched battle, drops those that the mask shields and those too far off to be worth the
    /// walk. Those at about the `least` distance stay, since they are the ones to wait for.
    pub fn thin_out(&mut self, world: &World, mask: &OccupancyMask, least: f32) {
        let very_near = f32x4::splat(least + VERY_NEAREST);
        for four in &mut self.fours {
            let worth = f32x4::splat(WORTH_STANDING)
                + four.are_moving * f32x4::splat(WORTH_MOVING - WORTH_STANDING);
            four.costs = four.distances.simd_lt(worth.fast_max(very_near)).select(four.costs, NONE);
        }
        self.retain(
            |four| four.distances.simd_lt(very_near),
            |unit| !mask.shields(&Target::unit(world, unit).shape),
        );
    }

    /// Takes out the one that could score lowest, unless even that is no less than `to_beat`.
    #[inline]
    pub fn take_best(&mut self, to_beat: f32, neighbourhood: &Neighbourhood) -> Option<UnitId> {
        loop {
            let lowest = self.lowest(|four| four.costs);
            let cost = lowest
                .map_or(f32::INFINITY, |(four, lane)| self.fours[four].costs.as_array()[lane]);
            if self.unlisted.is_empty() || !self.list_next(cost.min(to_beat), neighbourhood) {
                let (four, lane) = lowest.filter(|_| cost < to_beat)?;
                self.fours[four].costs.as_mut_array()[lane] = f32::INFINITY;
                return Some(self.fours[four].units[lane]);
            }
        }
    }

    /// Lists the likeliest band, if it might score less than `to_beat`.
    #[inline(never)]
    fn list_next(&mut self, to_beat: f32, neighbourhood: &Neighbourhood) -> bool {
        let bounds = self.unlisted.iter().map(|&(bound, _)| bound).enumerate();
        let likeliest =
            bounds.min_by_key(|&(_, bound)| bound.to_bits()).filter(|it| it.1 < to_beat);
        let Some(((place, _), (eye, radius))) = likeliest.zip(self.look) else { return false };
        let (_, band) = self.unlisted.swap_remove(place);
        self.fours.retain(|four| four.costs.simd_lt(NONE).any());
        self.add_within(neighbourhood.sightings(band), eye, radius);
        true
    }

    #[inline(always)]
    fn add_within(&mut self, band: &[Sightings], eye: Eye, radius: f32) {
        let (splat, mut counts) = (f32x4::splat, i32x4::ZERO);
        self.fours.extend(band.iter().map(|seen| {
            let (across, down) = (seen.xs - splat(eye.position.x), seen.ys - splat(eye.position.y));
            let squared = across * across + down * down;
            let weights = seen.weights.fast_min(splat(eye.heaviest));
            let counts_in = squared.simd_le(splat(radius * radius)) & weights.simd_lt(NONE);
            // A mask is -1 where it holds.
            counts -= counts_in.to_bits().cast_signed();
            let distances = squared.sqrt() - seen.radii;
            let shortfalls = distances - splat(eye.reach);
            let seconds = shortfalls.simd_gt(f32x4::ZERO)
                & (shortfalls * splat(eye.seconds_a_tile) + splat(eye.setting_off));
            Four {
                units: seen.units,
                distances: counts_in.select(distances, NONE),
                costs: counts_in.select((seen.costs + seconds) * weights, NONE),
                are_moving: seen.are_moving,
            }
        }));
        self.count += counts.reduce_add() as usize;
    }

    /// Keeps those that a mask makes `safe`, and those of the others that pass a test.
    #[inline(always)]
    fn retain(&mut self, safe: impl Fn(&Four) -> f32x4, passes: impl Fn(UnitId) -> bool) {
        self.fours.retain_mut(|four| {
            let mut doubtful = (four.costs.simd_lt(NONE) & !safe(four)).to_bitmask();
            while doubtful != 0 {
                let lane = doubtful.trailing_zeros() as usize % LANES;
                doubtful &= doubtful - 1;
                if !passes(four.units[lane]) {
                    four.costs.as_mut_array()[lane] = f32::INFINITY;
                }
            }
            four.costs.simd_lt(NONE).any()
        });
    }

    /// Where the lowest of some values is: which four, and which lane. Of equals it is the first, so
    /// neighbours who have the same choice make it alike, and their fire is concentrated.
    #[inline(always)]
    fn lowest(&self, values: impl Fn(&Four) -> f32x4) -> Option<(usize, usize)> {
        let lowest = self.fours.iter().fold(NONE, |lowest, four| lowest.fast_min(values(four)));
        let [a, b, c, d] = lowest.to_array();
        let lowest = lowest.fast_min([c, d, a, b].into());
        let [a, b, c, d] = lowest.to_array();
        let lowest = lowest.fast_min([b, a, d, c].into());
        let lanes = |four: &Four| values(four).simd_eq(lowest).to_bitmask();
        let four =
            self.fours.iter().position(|four| lanes(four) != 0).filter(|_| lowest != NONE)?;
        Some((four, lanes(&self.fours[four]).trailing_zeros() as usize % LANES))
    }
}

/// Further than any two points of a map, and nearer than a spare lane.
const MAX_DISTANCE: f32 = 2.0 * warband_model::limits::MAX_MAP_SIDE as f32;
