//! The enemies that a unit might go for, the likeliest first.

use glam::Vec2;
use warband_grid::Area;
use warband_melee::OccupancyMask;
use warband_model::{Actor, Target as Named, UnitId};
use warband_units::World;
use wide::{f32x4, i32x4};

use super::neighbourhood::{LANES, Neighbourhood, Sightings, is_moving};
use crate::battle::Battle;
use crate::fighter::Duty;
use crate::target::{Target, is_enemy, sight_of};
use crate::tuning::*;

/// The rank of a lane that has no candidate.
const NONE: f32x4 = f32x4::splat(f32::INFINITY);

#[derive(Clone, Copy, Debug)]
struct Four {
    units: [UnitId; LANES],
    /// Their distances, and their penalties once those are known.
    ranks: f32x4,
    /// As in [`Sightings`].
    are_moving: f32x4,
    /// A penalty is worked out only once its unit comes first.
    has_penalty: [bool; LANES],
}

/// Working memory for one choice. The current target may be listed twice.
#[derive(Debug, Default)]
pub(crate) struct Candidates {
    fours: Vec<Four>,
    count: usize,
}

impl Candidates {
    /// Lists those that a unit's order names, or else those within its sight and its `current` target.
    pub fn gather(
        &mut self,
        world: &World,
        neighbourhood: &mut Neighbourhood,
        unit: UnitId,
        duty: Duty,
        current: Option<UnitId>,
    ) {
        let position = world.units().position[unit];
        self.fours.clear();
        self.count = 0;
        let target: Option<Actor> = match duty {
            Duty::Attack(Named::Unit(target)) => Some(target.into()),
            Duty::Attack(Named::Squad(target)) => Some(target.into()),
            _ => None,
        };
        let members = target.as_ref().map_or(&[][..], |target| world.members_of(target));
        let reach = match target {
            None => sight_of(world, unit),
            Some(_) if members.len() <= WHOLE_SQUAD => -1.0,
            Some(_) => {
                let ranges = world.kind_of(unit).attacks.iter().map(|attack| attack.range);
                ranges.fold(0.0, f32::max) + NEARBY
            }
        };
        if reach >= 0.0 {
            let (area, enemies) = (
                Area::around(position, reach),
                world.relations().enemies(world.units().body[unit].team),
            );
            neighbourhood
                .visit(world, area, enemies, |_, band| self.add_within(band, position, reach));
        }
        if let Some(target) = target {
            self.retain(
                |_| f32x4::ZERO,
                |other| target == world.units().identity[other].squad.into(),
            );
        }
        let distance = |other: UnitId| world.units().position[other].distance(position);
        let sample = members.iter().copied().step_by(members.len().div_ceil(WHOLE_SQUAD).max(1));
        let sample =
            sample.filter(|&member| is_enemy(world, unit, member) && distance(member) > reach);
        let current = current.map(|current| (current, ALREADY_CHOSEN));
        for (index, (other, bonus)) in
            current.into_iter().chain(sample.map(|member| (member, 0.0))).enumerate()
        {
            let lane = index % LANES;
            if lane == 0 {
                self.fours.push(Four {
                    units: [other; _],
                    ranks: NONE,
                    are_moving: f32x4::ZERO,
                    has_penalty: [false; _],
                });
            }
            let last = self.fours.len() - 1;
            let four = &mut self.fours[last];
            four.units[lane] = other;
            four.ranks.as_mut_array()[lane] =
                distance(other) + bonus - world.units().body[other].radius;
            four.are_moving.as_mut_array()[lane] =
                is_moving(&world.units().move_override[other]).into();
            self.count += usize::from(distance(other) > reach);
        }
    }

    /// How many were gathered.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The one of the lowest rank, and that rank.
    pub fn nearest(&self) -> Option<(UnitId, f32)> {
        let (four, lane) = self.first()?;
        Some((self.fours[four].units[lane], self.fours[four].ranks.as_array()[lane]))
    }

    /// In a pitched battle, drops those that the mask shields and those too far off to be worth the
    /// walk. Those of about the `least` rank stay, since they are the ones to wait for.
    pub fn thin_out(&mut self, world: &World, mask: &OccupancyMask, least: f32) {
        let very_near = f32x4::splat(least + VERY_NEAREST);
        for four in &mut self.fours {
            let worth = f32x4::splat(WORTH_STANDING)
                + four.are_moving * f32x4::splat(WORTH_MOVING - WORTH_STANDING);
            four.ranks = four.ranks.simd_lt(worth.fast_max(very_near)).select(four.ranks, NONE);
        }
        self.retain(
            |four| four.ranks.simd_lt(very_near),
            |unit| !mask.shields(&Target::unit(world, unit).shape),
        );
    }

    /// Each with its bias: what counts against it besides its distance, in tiles.
    pub fn best_first<'a>(
        &'a mut self,
        world: &'a World,
        battle: &'a Battle,
        duty: Duty,
        current: Option<UnitId>,
    ) -> impl Iterator<Item = (Target, f32)> + 'a {
        let penalty = move |unit: UnitId| {
            let is_harmless = duty.is_watchful() && world.kind_of(unit).attacks.is_empty();
            f32::from(is_harmless) * HARMLESS + f32::from(battle.is_doomed(world, unit)) * DOOMED
        };
        let mut has_had_current = false;
        std::iter::from_fn(move || {
            loop {
                let (four, lane) = self.first()?;
                let Four { units, ranks, has_penalty, .. } = &mut self.fours[four];
                let (unit, rank) = (units[lane], &mut ranks.as_mut_array()[lane]);
                let (penalty, is_current) = (penalty(unit), Some(unit) == current);
                if penalty > 0.0 && !std::mem::replace(&mut has_penalty[lane], true) {
                    *rank += penalty;
                    continue;
                }
                *rank = f32::INFINITY;
                if !(is_current && std::mem::replace(&mut has_had_current, true)) {
                    return Some((
                        Target::unit(world, unit),
                        penalty + f32::from(is_current) * ALREADY_CHOSEN,
                    ));
                }
            }
        })
    }

    #[inline(always)]
    fn add_within(&mut self, band: &[Sightings], position: Vec2, reach: f32) {
        let mut counts = i32x4::ZERO;
        self.fours.extend(band.iter().map(|&Sightings { units, xs, ys, radii, are_moving }| {
            let (across, down) = (xs - f32x4::splat(position.x), ys - f32x4::splat(position.y));
            let squared = across * across + down * down;
            let in_reach = squared.simd_le(f32x4::splat(reach * reach));
            // A mask is -1 where it holds.
            counts -= in_reach.to_bits().cast_signed();
            Four {
                units,
                ranks: in_reach.select(squared.sqrt() - radii, NONE),
                are_moving,
                has_penalty: [false; _],
            }
        }));
        self.count += counts.reduce_add() as usize;
    }

    /// Keeps those that a mask makes `safe`, and those of the others that pass a test.
    #[inline(always)]
    fn retain(&mut self, safe: impl Fn(&Four) -> f32x4, passes: impl Fn(UnitId) -> bool) {
        self.fours.retain_mut(|four| {
            let mut doubtful = (four.ranks.simd_lt(NONE) & !safe(four)).to_bitmask();
            while doubtful != 0 {
                let lane = doubtful.trailing_zeros() as usize % LANES;
                doubtful &= doubtful - 1;
                if !passes(four.units[lane]) {
                    four.ranks.as_mut_array()[lane] = f32::INFINITY;
                }
            }
            four.ranks.simd_lt(NONE).any()
        });
    }

    /// Where the lowest rank is: which four, and which lane.
    #[inline]
    fn first(&self) -> Option<(usize, usize)> {
        let lowest = self.fours.iter().fold(NONE, |lowest, four| lowest.fast_min(four.ranks));
        let [a, b, c, d] = lowest.to_array();
        let lowest = lowest.fast_min([c, d, a, b].into());
        let [a, b, c, d] = lowest.to_array();
        let lowest = lowest.fast_min([b, a, d, c].into());
        let lanes = |four: &Four| four.ranks.simd_eq(lowest).to_bitmask();
        let four =
            self.fours.iter().position(|four| lanes(four) != 0).filter(|_| lowest != NONE)?;
        Some((four, lanes(&self.fours[four]).trailing_zeros() as usize % LANES))
    }
}
