//! The enemies that a unit might go for, the likeliest first.

use warband_grid::Area;
use warband_model::{Actor, Target, UnitId};
use warband_units::World;

use crate::Battle;
use crate::berths::Berths;
use crate::fighter::Duty;
use crate::mark::{Mark, is_enemy, sight_of};
use crate::neighbourhood::{Neighbourhood, Sighting};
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
    is_moving: bool,
    /// Its distance and its bias together.
    rank: f32,
    /// Worked out only once it comes first.
    bias: Option<f32>,
}

/// Working memory for one choice.
#[derive(Debug, Default)]
pub(crate) struct Candidates(Vec<Candidate>);

impl Candidates {
    /// Lists those that a unit's order names, or else those within its sight and its `current` target.
    pub fn gather(
        &mut self,
        (world, berths, neighbourhood): (&World, &Berths, &mut Neighbourhood),
        unit: UnitId,
        duty: Duty,
        current: Option<UnitId>,
    ) {
        let position = world.units.position[unit];
        let enemies = world.relations.enemies(world.units.body[unit].team);
        let candidate = |other: &Sighting, distance: f32| Candidate {
            unit: other.unit,
            is_moving: other.is_moving,
            rank: distance - other.radius,
            bias: None,
        };
        let distance = |other: UnitId| world.units.position[other].distance(position);
        let sighted = |other: UnitId, bonus: f32| {
            candidate(&Sighting::of(world, other), distance(other) + bonus)
        };
        let list = &mut self.0;
        list.clear();
        list.extend(current.map(|current| sighted(current, ALREADY_CHOSEN)));
        let mut add_all_within = |reach: f32| {
            neighbourhood.visit(
                world,
                berths,
                Area::around(position, reach),
                enemies,
                |_, band| {
                    // Who is in sight cannot be predicted, so all are written and some are kept.
                    let mut count = list.len();
                    list.resize(count + band.len(), candidate(&band[0], 0.0));
                    for other in band {
                        let squared = other.position.distance_squared(position);
                        list[count] = candidate(other, squared.sqrt());
                        count +=
                            usize::from((squared <= reach * reach) & (Some(other.unit) != current));
                    }
                    list.truncate(count);
                },
            );
        };
        let target: Actor = match duty {
            Duty::Attack(Target::Unit(target)) => target.into(),
            Duty::Attack(Target::Squad(target)) => target.into(),
            _ => return add_all_within(sight_of(world, unit)),
        };
        let members = world.members_of(&target);
        let mut within = -1.0;
        if members.len() > WHOLE_SQUAD {
            let ranges = world.kind_of(unit).attacks.iter().map(|attack| attack.range);
            within = ranges.fold(0.0, f32::max) + NEARBY;
            add_all_within(within);
            list.retain(|other| target == world.units.identity[other.unit].squad.into());
        }
        let sample = members.iter().copied().step_by(members.len().div_ceil(WHOLE_SQUAD).max(1));
        let is_new = |&member: &UnitId| {
            Some(member) != current && is_enemy(world, unit, member) && distance(member) > within
        };
        list.extend(sample.filter(is_new).map(|member| sighted(member, 0.0)));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn nearest(&mut self) -> Option<UnitId> {
        bring_least_forward(&mut self.0, |candidate| candidate.rank).map(|candidate| candidate.unit)
    }

    /// In a pitched battle, drops those that the press shields and those too far off to be worth the
    /// walk. The very nearest stay, since they are the ones to wait for. Call it after [`Self::nearest`].
    pub fn thin_out(&mut self, world: &World, press: &Press) {
        let very_near = self.0.first().map_or(0.0, |nearest| nearest.rank + VERY_NEAREST);
        self.0.retain(|&Candidate { unit, rank, is_moving, .. }| {
            let is_worth_it = rank < if is_moving { WORTH_MOVING } else { WORTH_STANDING };
            (rank < very_near) | is_worth_it && (rank < very_near || !press.shields(world, unit))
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
