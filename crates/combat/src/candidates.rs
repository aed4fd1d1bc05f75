//! The enemies that a unit might go for, the likeliest first.

use warband_model::{Actor, Target, UnitId};
use warband_units::{Errand, World};

use crate::Battle;
use crate::fighter::Duty;
use crate::mark::{Mark, is_enemy, sight_of};
use crate::press::Press;
use crate::ranking::bring_least_forward;

/// Of a larger squad than this, only a sample and those nearby are candidates.
const WHOLE_SQUAD: usize = 64;
/// Nearby is this many tiles beyond the unit's range.
const NEARBY: f32 = 4.0;
/// In a pitched battle a unit goes this many tiles for an enemy that is itself on its way somewhere,
const WORTH_MOVING: f32 = 1.5;
/// and this many for one that stands.
const WORTH_STANDING: f32 = 4.0;
/// Enemies up to this many tiles further than the nearest are as good to wait for.
const VERY_NEAREST: f32 = 0.5;

// What counts for and against a candidate, in tiles of walking.
const ALREADY_CHOSEN: f32 = -0.75;
const HARMLESS: f32 = 6.0;
const DOOMED: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
struct Candidate {
    unit: UnitId,
    /// Its distance and its bias together.
    rank: f32,
    /// Worked out only once it comes first.
    bias: Option<f32>,
}

/// Working memory for one choice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates(Vec<Candidate>);

impl Candidates {
    /// Lists those that a unit's order names, or else those within its sight and its `current` target.
    pub fn gather(&mut self, world: &World, unit: UnitId, duty: Duty, current: Option<UnitId>) {
        let position = world.units.position[unit];
        let enemies = world.relations.enemies(world.units.body[unit].team);
        let distance = |other: UnitId| world.units.position[other].distance(position);
        let candidate = |unit: UnitId, distance: f32| Candidate {
            unit,
            rank: distance - world.units.body[unit].radius,
            bias: None,
        };
        self.0.clear();
        self.0.extend(current.map(|unit| candidate(unit, distance(unit) + ALREADY_CHOSEN)));
        let mut add = |other: UnitId, distance: f32| {
            if Some(other) != current {
                self.0.push(candidate(other, distance));
            }
        };
        let target: Actor = match duty {
            Duty::Attack(Target::Unit(target)) => target.into(),
            Duty::Attack(Target::Squad(target)) => target.into(),
            _ => return world.for_each_near(position, sight_of(world, unit), enemies, add),
        };
        let members = world.members_of(&target);
        let mut within = -1.0;
        if members.len() > WHOLE_SQUAD {
            let ranges = world.kind_of(unit).attacks.iter().map(|attack| attack.range);
            within = ranges.fold(0.0, f32::max) + NEARBY;
            world.for_each_near(position, within, enemies, |other, distance| {
                if target == world.units.identity[other].squad.into() {
                    add(other, distance);
                }
            });
        }
        let sample = members.iter().copied().step_by(members.len().div_ceil(WHOLE_SQUAD).max(1));
        sample
            .filter(|&member| is_enemy(world, unit, member) && distance(member) > within)
            .for_each(|member| add(member, distance(member)));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn nearest(&mut self) -> Option<UnitId> {
        bring_least_forward(&mut self.0, |candidate| candidate.rank).map(|candidate| candidate.unit)
    }

    /// In a pitched battle, drops those that the press shields and those too far off to be worth the
    /// walk. The very nearest stay, since they are the ones to wait for.
    pub fn thin_out(&mut self, world: &World, press: &Press) {
        let nearest = self.0.iter().map(|candidate| candidate.rank).fold(f32::MAX, f32::min);
        self.0.retain(|&Candidate { unit, rank, .. }| {
            let is_moving = matches!(world.units.errand[unit], Some(Errand::Go(_)));
            rank < nearest + VERY_NEAREST
                || rank < if is_moving { WORTH_MOVING } else { WORTH_STANDING }
                    && !press.shields(world, unit)
        });
    }

    /// Each with its bias: what counts against it besides its distance, in tiles.
    pub fn best_first<'a>(
        &'a mut self,
        world: &'a World,
        battle: &'a Battle,
        duty: Duty,
        current: Option<UnitId>,
    ) -> impl Iterator<Item = (Mark, f32)> + 'a {
        let penalty = move |unit: UnitId| {
            let is_harmless = duty.is_watchful() && world.kind_of(unit).attacks.is_empty();
            f32::from(is_harmless) * HARMLESS + f32::from(battle.is_doomed(world, unit)) * DOOMED
        };
        let mut rest = &mut self.0[..];
        std::iter::from_fn(move || {
            loop {
                let first = bring_least_forward(rest, |candidate| candidate.rank)?;
                let (unit, is_ranked) = (first.unit, first.bias.is_some());
                let bias = *first.bias.get_or_insert_with(|| penalty(unit));
                if is_ranked || bias == 0.0 {
                    rest.split_off_first_mut();
                    let bonus = f32::from(Some(unit) == current) * ALREADY_CHOSEN;
                    return Some((Mark::unit(world, unit), bias + bonus));
                }
                first.rank += bias;
            }
        })
    }
}
