//! Whom to go for, and from where.

use warband_melee::{Attacker, OccupancyMask, TilePurpose};
use warband_units::{MoveOverride, Status};

use super::candidates::Candidates;
use super::neighbourhood::Neighbourhood;
use super::pitched::mask_around;
use super::plan::{Choice, Plan};
use super::situation::Situation;
use crate::fighter::{Duty, Obstacle, State};
use crate::ground::Surroundings;
use crate::reasons::Cause;
use crate::target::{Reach, Target};
use crate::tuning::*;

/// Working memory of choices. It changes no answer, and serves until anyone moves or dies.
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
    let (world, duty) = (now.world, now.fighter.duty);
    let only = |target: Target| Chooser::new(now, None).among([(target, 0.0)].into_iter());
    match duty {
        Duty::Attack(warband_model::Target::Ground(point)) => return only(Target::ground(point)),
        Duty::Approach { target, .. } => {
            return world.units().is_present(target).then(|| only(Target::unit(world, target)))?;
        }
        _ => {}
    }
    let (Notes { candidates, neighbourhood }, current) =
        (notes, current.and_then(|target| target.unit));
    candidates.gather(world, neighbourhood, now.unit, duty, current);
    let is_pitched = candidates.count() >= CROWD && now.can_hold_a_line();
    let mask = is_pitched.then(|| candidates.nearest()).flatten().and_then(|(nearest, rank)| {
        mask_around(now, neighbourhood, nearest)
            .inspect(|mask| candidates.thin_out(world, mask, rank))
    });
    (candidates.count() > 0).then(|| {
        Chooser::new(now, mask.as_ref())
            .among(candidates.best_first(world, now.battle, duty, current))
    })?
}

struct Chooser<'a> {
    now: &'a Situation<'a>,
    attacker: Attacker<'a, Surroundings<'a>>,
    /// It has failed to get to too many places, the last of them not long ago.
    is_blocked: bool,
}

impl<'a> Chooser<'a> {
    fn new(now: &'a Situation<'a>, mask: Option<&'a OccupancyMask>) -> Self {
        let (mut attacker, failures) = (now.attacker(), now.failures());
        let is_recent = now.world.tick() < failures.until;
        (attacker.mask, attacker.shunned) = (mask, failures.place.filter(|_| is_recent));
        Self { now, attacker, is_blocked: is_recent && failures.count >= MOST_FAILURES }
    }

    /// The target that can be fought soonest, of several with their biases, the likeliest first.
    /// Failing that, the one to wait for.
    fn among(&self, targets: impl Iterator<Item = (Target, f32)>) -> Option<Choice> {
        let (now, mut weighed) = (self.now, 0);
        let mut best: Option<(f32, Target, Plan)> = None;
        let mut refused: Option<(Obstacle, Target)> = None;
        for (target, bias) in targets {
            let (reach, gap) = (now.reach_of(&target), now.gap_to(&target));
            let to_beat = best.map_or(f32::INFINITY, |(cost, ..)| cost - bias);
            // Targets come nearest first, so the rest can be no quicker to get at either.
            let is_beaten = |reach: Reach| gap - reach.range.most.max(1.0) + 0.25 >= to_beat;
            if reach.is_some_and(is_beaten) || weighed == MOST_WEIGHED {
                break;
            }
            if !self.notices(&target, reach) {
                continue;
            }
            match reach
                .ok_or(Obstacle::CannotHarm)
                .and_then(|reach| self.offer(&target, &reach, to_beat))
            {
                Ok((cost, plan)) if cost < to_beat => best = Some((cost + bias, target, plan)),
                Ok(_) => {}
                Err(obstacle) => {
                    refused =
                        refused.filter(|&(best, _)| best <= obstacle).or(Some((obstacle, target)));
                    // An order is given up only when none of its targets is left to try.
                    if !now.fighter.duty.is_watchful() && obstacle >= Obstacle::NoWay {
                        continue;
                    }
                }
            }
            weighed += 1;
        }
        let waiting =
            || refused.and_then(|(obstacle, target)| Some((target, self.wait(&target, obstacle)?)));
        let (target, plan) = best.map(|(_, target, plan)| (target, plan)).or_else(waiting)?;
        Some(now.choice(&target, plan, self.attacker.mask.is_some()))
    }

    /// Whether a target within the unit's sight is one to start a fight with.
    fn notices(&self, target: &Target, reach: Option<Reach>) -> bool {
        let Situation { world, fighter, body, position, .. } = *self.now;
        let is_worth_it = |Reach { range, .. }| {
            let (gap, anchor) = (self.now.gap_to(target), fighter.leash_anchor.unwrap_or(position));
            let way = (target.centre() - position).normalize_or_zero() * (gap - range.most);
            range.spans(gap)
                || !self.now.is_fixed()
                    && target.shape.gap(anchor, body.radius) - range.most
                        < fighter.leash(world, self.now.unit)
                    && (!fighter.is_wary
                        || self.attacker.ground.nav_layer.is_clear(
                            position,
                            position + way,
                            body.radius * ON_THE_SPOT,
                        ))
        };
        !fighter.duty.is_watchful()
            || reach.is_some() && self.is_current(target)
            || reach.is_some_and(is_worth_it) && target.is_seen_from(world, position, body.flying)
    }

    /// A way to get within reach of a target, and how many tiles of walking it takes.
    fn offer(&self, target: &Target, reach: &Reach, to_beat: f32) -> Result<(f32, Plan), Obstacle> {
        let (now, attacker) = (self.now, &self.attacker);
        let (gap, centre) = (now.gap_to(target), target.centre());
        let shortfall = gap - reach.range.most;
        if now.is_in_reach(target, reach) {
            return Ok((shortfall, now.stand(target, reach)));
        }
        if now.is_fixed() {
            return Err(if now.body.structure { Obstacle::NoWay } else { Obstacle::Full });
        }
        if self.is_blocked {
            return Err(Obstacle::Blocked);
        }
        let is_far = shortfall > CHASING_TIME * now.body.speed;
        if attacker.mask.is_some_and(|mask| {
            mask.shields(&target.shape) || is_far && attacker.is_behind_ranks(centre)
        }) {
            return Err(if attacker.ground.leads_to(centre) {
                Obstacle::Full
            } else {
                Obstacle::NoWay
            });
        }
        let is_moving = target.velocity(now.world).length() > SHUFFLING * now.body.speed;
        if is_moving && is_far && attacker.ground.leads_to(centre) {
            return Ok((shortfall, Plan::chase(centre)));
        }
        if reach.is_melee() {
            let (cost, slot) = attacker.beside(&self.settled(target), reach.range, to_beat)?;
            return Ok((cost, Plan::close_on(slot, now.lead(target, slot.spot))));
        }
        // Any walk is worse than a shot from here, and the nearest target is the one to walk for.
        if to_beat < f32::INFINITY {
            return Err(Obstacle::Full);
        }
        match attacker.in_range(&target.shape, reach.range, |spot| {
            reach.extends(now.world, now.unit, spot, target)
        }) {
            Ok(slot) => Ok((shortfall.max(0.0) + 0.1, Plan::close_on(slot, slot.spot))),
            Err(warband_melee::Refusal::NoWay)
                if gap > reach.range.least && attacker.ground.leads_to(centre) =>
            {
                Ok((gap, Plan::chase(centre)))
            }
            Err(refusal) => Err(refusal.into()),
        }
    }

    /// A target as it will stand, if it is about to arrive on a tile of its own. Otherwise two who
    /// go for each other would dance.
    fn settled(&self, target: &Target) -> warband_melee::Target {
        let arrival = target.unit.and_then(|unit| {
            let slot =
                self.now.roster.slots.of(unit).filter(|slot| !slot.holds(target.centre()))?;
            let settled =
                warband_melee::Target::unit(slot.spot, self.now.world.units().body[unit].radius);
            (slot.spot.distance(target.centre()) < slot.place.width as f32).then_some(settled)
        });
        arrival.unwrap_or(target.shape)
    }

    /// What to do about a target that cannot be fought now; `None` to let it be.
    fn wait(&self, target: &Target, obstacle: Obstacle) -> Option<Plan> {
        let (now, attacker, fighter) = (self.now, &self.attacker, self.now.fighter);
        let is_provoked = fighter.cause == Cause::Provoked && self.is_current(target);
        let is_worth_it =
            obstacle == Obstacle::Full || obstacle == Obstacle::Blocked && is_provoked;
        if fighter.duty.is_watchful() && (now.is_fixed() || !is_worth_it) {
            return None;
        }
        let has_stayed = self.is_current(target)
            && fighter.target_was_at.distance(target.centre()) < TARGET_MOVED * now.place();
        let (was_so, has_stopped) =
            (fighter.state == State::Waiting(obstacle), now.movement() == Some(MoveOverride::Wait));
        let has_tried = fighter.state == State::Chasing && now.walk() != Some(Status::Underway);
        let slot =
            match attacker.held.filter(|slot| slot.purpose == TilePurpose::Wait && has_stayed) {
                _ if now.is_fixed() => None,
                _ if obstacle == Obstacle::NoWay && has_stayed && (was_so || has_tried) => None,
                // It first goes as near as it can.
                _ if obstacle == Obstacle::NoWay => return Some(Plan::chase(target.centre())),
                _ if attacker.mask.is_some() => attacker.in_file(&target.shape, has_stopped),
                Some(&slot) if !has_stopped || slot.holds(now.position) => Some(slot),
                _ if has_stayed && has_stopped && was_so => attacker.here(),
                _ => attacker.in_line(&target.shape),
            };
        Some(Plan::wait(obstacle, slot, now.position))
    }

    fn is_current(&self, target: &Target) -> bool {
        self.now.roster.targets[self.now.unit] == target.unit
    }
}
