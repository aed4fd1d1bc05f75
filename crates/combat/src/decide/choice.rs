//! Whom to go for: the target of the lowest [score](crate::score) that the unit can get at.

use warband_model::UnitId;

use super::approach::Approach;
use super::candidates::Candidates;
use super::neighbourhood::Neighbourhood;
use super::pitched::mask_around;
use super::plan::{Choice, Plan};
use super::situation::Situation;
use crate::fighter::{Duty, Obstacle, State};
use crate::reasons::Cause;
use crate::score::{Prospect, Threat};
use crate::target::{Reach, Target, is_marching_on, is_slower_than};
use crate::tuning::*;

/// Working memory of choices. It serves until anyone moves or dies.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    candidates: Candidates,
    neighbourhood: Neighbourhood,
}

impl Notes {
    pub fn clear(&mut self) {
        self.neighbourhood.clear();
    }
}

/// The best target that a unit's duty allows, which may be its `current` one.
pub(crate) fn choose(
    now: &Situation<'_>,
    notes: &mut Notes,
    current: Option<Target>,
) -> Option<Choice> {
    let (world, fighter) = (now.world, now.fighter);
    let only = |target: Target, cause| {
        let mut shortlist = Shortlist::new(Approach::new(now, None));
        shortlist.weigh(&target, Some(cause));
        shortlist.choice()
    };
    match fighter.duty {
        Duty::Attack(warband_model::Target::Ground(point)) => {
            return only(Target::ground(point), Cause::Ordered);
        }
        Duty::Approach { target, .. } => {
            return now.present(target).and_then(|target| only(target, Cause::Ordered));
        }
        Duty::ApproachArea { area, .. } => return only(Target::tiles(area), Cause::Ordered),
        _ => {}
    }
    let Notes { candidates, neighbourhood } = notes;
    candidates.gather(now, neighbourhood);
    // A march that leads to an enemy gets there in better order than a rush would.
    let is_news =
        |enemy: &Target| candidates.count() > 0 || !is_marching_on(world, now.unit, enemy.centre());
    let is_its_affair = |enemy: &Target| !now.only_returns_fire() || now.has_a_grudge(enemy);
    let tip = now
        .tip()
        .filter(|(_, enemy)| fighter.duty.is_watchful() && is_news(enemy) && is_its_affair(enemy));
    if candidates.count() == 0 && current.is_none() && tip.is_none() && fighter.barrier.is_none() {
        return None;
    }
    let is_pitched = candidates.count() >= CROWD && now.can_hold_a_line();
    let mask =
        is_pitched.then(|| candidates.nearest()).flatten().and_then(|(nearest, distance)| {
            mask_around(now, neighbourhood, nearest)
                .inspect(|mask| candidates.thin_out(world, mask, distance))
        });

    let mut shortlist = Shortlist::new(Approach::new(now, mask.as_ref()));
    let known = [
        current
            .filter(|current| current.unit != fighter.barrier)
            .map(|current| (current, fighter.cause)),
        tip.filter(|(tip, _)| !now.is_current(tip.enemy)).map(|(tip, enemy)| (enemy, tip.cause)),
    ];
    // In a line, those beside it come before one that it once chose or was told of.
    let (first, last) = if mask.is_some() { (&[][..], &known[..1]) } else { (&known[..], &[][..]) };
    first.iter().flatten().for_each(|(target, cause)| shortlist.weigh(target, Some(*cause)));
    let ordered = (!fighter.duty.is_watchful()).then_some(Cause::Ordered);
    while shortlist.has_time()
        && let Some(unit) = candidates.take_best(shortlist.to_beat(), neighbourhood)
    {
        if !first.iter().flatten().any(|(known, _)| known.unit == Some(unit))
            && !world.is_concealed_from(now.body.team, unit)
        {
            shortlist.weigh(&Target::unit(world, unit), ordered);
        }
    }
    last.iter().flatten().for_each(|(target, cause)| shortlist.weigh(target, Some(*cause)));
    match fighter.barrier.and_then(|barrier| now.present(barrier)) {
        Some(barrier) if shortlist.best.is_none() => only(barrier, Cause::Barred),
        _ => shortlist.choice(),
    }
}

#[derive(Clone, Copy)]
struct Entry {
    target: Target,
    cause: Cause,
    prospect: Prospect,
}

/// The best target so far, and failing that the one to wait for.
struct Shortlist<'a> {
    approach: Approach<'a>,
    best: Option<(f32, Entry, Plan)>,
    refused: Option<(Obstacle, f32, Entry)>,
    /// For how many a slot has been looked for.
    weighed: usize,
}

impl<'a> Shortlist<'a> {
    fn new(approach: Approach<'a>) -> Self {
        Self { approach, best: None, refused: None, weighed: 0 }
    }

    /// Whether to weigh another. Outside a line, one that has found no slot yet looks further, since
    /// it would stand in the way of others if it waited.
    fn has_time(&self) -> bool {
        let is_in_need = self.best.is_none() && !self.approach.is_pitched();
        self.weighed < MOST_WEIGHED[usize::from(is_in_need)]
    }

    fn to_beat(&self) -> f32 {
        self.best.as_ref().map_or(f32::INFINITY, |&(cost, ..)| cost)
    }

    /// Enters a target that the unit knows of for a `cause`, or else may see for itself.
    fn weigh(&mut self, target: &Target, cause: Option<Cause>) {
        let now = self.approach.now;
        let reach = now.reach_of(target);
        let attacks = &now.world.kind_of(now.unit).attacks;
        let mut prospect =
            now.prospect(target, attacks.iter().find(|it| target.is_open_to(it)), reach);
        let cost = prospect.score().cost;
        let Some(cause) =
            (cost < self.to_beat()).then(|| notices(now, target, reach, cause)).flatten()
        else {
            return;
        };
        let seconds = prospect.seconds_to_beat(self.to_beat());
        match reach
            .ok_or(Obstacle::CannotHarm)
            .and_then(|reach| self.approach.offer(target, &reach, seconds))
        {
            Ok((walk, plan)) => {
                prospect.seconds = prospect.seconds.max(walk);
                if prospect.score().cost < self.to_beat() {
                    self.best = Some((
                        prospect.score().cost,
                        Entry { target: *target, cause, prospect },
                        plan,
                    ));
                }
            }
            Err(obstacle) => {
                if self
                    .refused
                    .as_ref()
                    .is_none_or(|&(other, other_cost, _)| (obstacle, cost) < (other, other_cost))
                {
                    self.refused =
                        Some((obstacle, cost, Entry { target: *target, cause, prospect }));
                }
                // An order is given up only when none of its targets is left to try.
                if cause == Cause::Ordered && obstacle >= Obstacle::NoWay {
                    return;
                }
                if obstacle == Obstacle::Full && reach.is_some_and(|reach| !reach.is_melee()) {
                    self.weighed += FULL_RING;
                }
            }
        }
        self.weighed += 1;
    }

    fn choice(self) -> Option<Choice> {
        let Self { approach, best, refused, .. } = self;
        // A harmless target does not draw a unit away from a dangerous one that it waits its turn for.
        let is_lure = |entry: &Entry| {
            entry.prospect.threat < Threat::Able
                && entry.prospect.seconds > 0.0
                && refused.is_some_and(|(obstacle, cost, awaited)| {
                    obstacle == Obstacle::Full
                        && awaited.prospect.threat > entry.prospect.threat
                        && cost + LURE < entry.prospect.score().cost
                })
        };
        let waiting = || {
            refused.and_then(|(obstacle, _, entry)| {
                Some((entry, approach.wait(&entry.target, obstacle, entry.cause)?))
            })
        };
        let (entry, plan) = best
            .map(|(_, entry, plan)| (entry, plan))
            .filter(|(entry, _)| !is_lure(entry))
            .or_else(waiting)?;
        let choice = approach.now.choice(&entry.target, plan, approach.is_pitched());
        Some(Choice {
            cause: entry.cause,
            reason: entry.prospect.score().reason,
            threat: entry.prospect.threat,
            ..choice
        })
    }
}

/// Why a unit would go for a target, if it would: it is told to, or knows of it and may go that far.
fn notices(
    now: &Situation<'_>,
    target: &Target,
    reach: Option<Reach>,
    cause: Option<Cause>,
) -> Option<Cause> {
    let Situation { world, fighter, body, position, unit, .. } = *now;
    if matches!(cause, Some(Cause::Ordered | Cause::Barred)) {
        return cause;
    }
    let (range, enemy) = (reach?.range, target.unit?);
    if now.is_current(enemy) && fighter.state != State::Looking {
        return Some(fighter.cause);
    }
    let gap = now.gap_to(target);
    let is_worth_a_walk = || {
        !now.is_fixed()
            && (cause == Some(Cause::Provoked)
                || is_within_leash(now, target, enemy, gap - range.most))
    };
    match cause {
        _ if !range.spans(gap) && !is_worth_a_walk() => None,
        Some(cause) => Some(cause),
        None if target.centre().distance(position) <= world.sight_of(unit)
            && target.is_seen_from(world, position, body.flying) =>
        {
            Some(Cause::Sighted)
        }
        None => (range.spans(gap)
            && target.is_in_line_of_fire(world, position, body.flying)
            && now.is_spotted(target))
        .then_some(Cause::Spotted),
    }
}

/// Whether a target is near enough to the leash anchor. After a chase that came to nothing, it must
/// also lie along a straight line, and not be the same bait on the move again.
fn is_within_leash(now: &Situation<'_>, target: &Target, enemy: UnitId, shortfall: f32) -> bool {
    let Situation { world, fighter, body, position, unit, .. } = *now;
    let anchor = fighter.chase.map_or(position, |chase| chase.anchor);
    let from_anchor = shortfall + target.shape.gap(anchor, body.radius) - now.gap_to(target);
    (from_anchor < fighter.leash(world, unit) || now.has_a_grudge(target))
        && fighter.gave_up.is_none_or(|gave_up| {
            let is_bait = world.tick() < gave_up.until
                && world.units().identity[enemy].squad == gave_up.squad
                && !is_slower_than(world, enemy, SHUFFLING);
            let end = position.move_towards(target.centre(), shortfall);
            !is_bait && world.nav_layer_of(unit).is_clear(position, end, ON_THE_SPOT * body.radius)
        })
}
