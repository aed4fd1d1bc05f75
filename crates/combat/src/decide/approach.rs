//! How a unit would get at one target, or wait for it.

use glam::Vec2;
use warband_melee::{Attacker, Ground, OccupancyMask, Refusal, TilePurpose};
use warband_units::{MoveOverride, Status};

use super::plan::Plan;
use super::situation::Situation;
use crate::fighter::{Obstacle, State};
use crate::ground::Surroundings;
use crate::reasons::Cause;
use crate::target::{Reach, Target, is_slower_than};
use crate::tuning::*;

pub(super) struct Approach<'a> {
    pub now: &'a Situation<'a>,
    attacker: Attacker<'a, Surroundings<'a>>,
    /// It has failed to get to too many places, the last of them not long ago.
    is_blocked: bool,
}

impl<'a> Approach<'a> {
    pub fn new(now: &'a Situation<'a>, mask: Option<&'a OccupancyMask>) -> Self {
        let (mut attacker, failures) = (now.attacker(), now.failures());
        let is_recent = now.world.tick() < failures.until;
        (attacker.mask, attacker.shunned) = (mask, failures.place.filter(|_| is_recent));
        Self { now, attacker, is_blocked: is_recent && failures.count >= MOST_FAILURES }
    }

    pub fn is_pitched(&self) -> bool {
        self.attacker.mask.is_some()
    }

    /// A way to get within reach of a target in less than `to_beat` seconds, and how many the walk to
    /// a melee slot takes. While a barrier is being broken, no way round it counts.
    pub fn offer(
        &self,
        target: &Target,
        reach: &Reach,
        to_beat: f32,
    ) -> Result<(f32, Plan), Obstacle> {
        let (now, nav_layer) = (self.now, self.attacker.ground.nav_layer);
        let (seconds, plan) = self.plan(target, reach, to_beat)?;
        let is_barred = now.fighter.barrier.is_some_and(|barrier| Some(barrier) != target.unit)
            && matches!(plan.movement, MoveOverride::Go(to) if !nav_layer.is_clear(now.position, to, ON_THE_SPOT * now.body.radius));
        if is_barred { Err(Obstacle::NoWay) } else { Ok((seconds, plan)) }
    }

    fn plan(&self, target: &Target, reach: &Reach, to_beat: f32) -> Result<(f32, Plan), Obstacle> {
        let (now, attacker, centre) = (self.now, &self.attacker, target.centre());
        if now.is_in_reach(target, reach) {
            let hazards = now.hazards(target, reach);
            let safer = hazards
                .cover(now.position, now.body.radius)
                .then(|| self.firing_slot(target, reach, true).ok());
            return Ok((0.0, safer.flatten().unwrap_or_else(|| now.stand(target, reach))));
        }
        if now.is_fixed() {
            return Err(if now.body.structure { Obstacle::NoWay } else { Obstacle::Full });
        }
        if self.is_blocked {
            return Err(Obstacle::Blocked);
        }
        let gap = now.gap_to(target);
        let is_far = gap - reach.range.most > CHASING_TIME * now.body.speed;
        if attacker.mask.is_some_and(|mask| {
            mask.shields(&target.shape) || is_far && attacker.is_behind_ranks(centre)
        }) {
            return Err(if attacker.ground.leads_to(centre) {
                Obstacle::Full
            } else {
                Obstacle::NoWay
            });
        }
        let can_chase = || gap > reach.range.least && attacker.ground.leads_to(centre);
        if let Some(pursuit) =
            now.pursuit(target, reach).filter(|_| !self.is_pitched() && can_chase())
        {
            let is_hidden = !target.is_seen_from(now.world, now.position, now.body.flying);
            return Ok((
                0.0,
                Plan::chase(if is_hidden { centre } else { now.lead(target, &pursuit) }),
            ));
        }
        if is_far
            && target.unit.is_some_and(|unit| !is_slower_than(now.world, unit, SHUFFLING))
            && can_chase()
        {
            return Ok((0.0, Plan::chase(centre)));
        }
        if reach.is_melee() {
            let (tiles, slot) =
                attacker.beside(&self.settled(target), reach.range, to_beat * now.body.speed)?;
            return Ok((tiles / now.body.speed, Plan::close_on(slot)));
        }
        match self.firing_slot(target, reach, false) {
            Err(Refusal::NoWay) if can_chase() => Ok((0.0, Plan::chase(centre))),
            offer => offer.map(|plan| (0.0, plan)).map_err(Into::into),
        }
    }

    /// The way to a place to shoot from: one out of harm's way if there is any, or if that is all
    /// it `insists` on.
    fn firing_slot(&self, target: &Target, reach: &Reach, insists: bool) -> Result<Plan, Refusal> {
        let (now, hazards) = (self.now, self.now.hazards(target, reach));
        // Shooters at the edge of danger make no room, so the way in must be free as well.
        let entrance = |spot: Vec2| {
            spot.move_towards(
                target.centre(),
                target.shape.gap(spot, now.body.radius) - reach.range.most,
            )
        };
        let is_safe = |spot| {
            hazards.is_empty()
                || !hazards.cover(spot, now.body.radius)
                    && !self.attacker.ground.is_occupied(entrance(spot))
        };
        let search = |is_careful: bool| {
            self.attacker.in_range(&target.shape, reach.range, |spot| {
                (!is_careful || is_safe(spot)) && reach.extends(now.world, now.unit, spot, target)
            })
        };
        let slot = search(true).or_else(|refusal| {
            if insists || hazards.is_empty() { Err(refusal) } else { search(false) }
        });
        slot.map(Plan::close_on)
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

    /// Whether it has come up against a friend who has found that there is no way on.
    fn meets_stranded_friend(&self) -> bool {
        let Situation { world, roster, body, position, .. } = *self.now;
        let mut near = world.units_near(
            position,
            ROOM_AHEAD * 2.0 * body.radius,
            world.relations().allies(body.team),
        );
        near.any(|friend| roster.fighters[friend].state == State::Waiting(Obstacle::NoWay))
    }

    /// What to do about a target that cannot be fought now; `None` to let it be.
    pub fn wait(&self, target: &Target, obstacle: Obstacle, cause: Cause) -> Option<Plan> {
        let (now, attacker, fighter) = (self.now, &self.attacker, self.now.fighter);
        let is_worth_it = match obstacle {
            Obstacle::Full => true,
            Obstacle::Blocked => matches!(cause, Cause::Provoked | Cause::Barred),
            Obstacle::NoWay => cause == Cause::Barred,
            Obstacle::CannotHarm => false,
        };
        if fighter.duty.is_watchful() && (now.is_fixed() || !is_worth_it) {
            return None;
        }
        let has_stayed = now.roster.targets[now.unit] == target.unit
            && fighter.target_was_at.distance(target.centre()) < TARGET_MOVED * now.place();
        let (was_so, has_stopped) =
            (fighter.state == State::Waiting(obstacle), now.movement() == Some(MoveOverride::Wait));
        let has_tried = fighter.state == State::Chasing && now.walk() != Some(Status::Underway);
        let is_near = || now.gap_to(target) < CLOSE_QUARTERS * now.body.speed;
        let slot = match (
            obstacle,
            attacker.held.filter(|slot| slot.purpose == TilePurpose::Wait && has_stayed),
        ) {
            _ if now.is_fixed() => None,
            (Obstacle::NoWay, _)
                if has_stayed && (was_so || has_tried || self.meets_stranded_friend()) =>
            {
                None
            }
            (Obstacle::CannotHarm, _) if is_near() => None,
            // It first goes as near as it can, or as near as an escort should. Aiming a little short
            // makes its own shore the nearest of several.
            (Obstacle::NoWay | Obstacle::CannotHarm, _) => {
                return Some(Plan::chase(match now.movement() {
                    Some(MoveOverride::Go(goal))
                        if has_stayed && fighter.state == State::Chasing =>
                    {
                        goal
                    }
                    _ => target.centre().move_towards(now.position, now.place()),
                }));
            }
            _ if self.is_pitched() => attacker.in_file(&target.shape, has_stopped),
            (_, Some(&slot)) if !has_stopped || slot.holds(now.position) => Some(slot),
            _ if has_stayed && has_stopped && was_so => attacker.here(),
            _ => attacker.in_line(&target.shape),
        };
        Some(Plan::wait(obstacle, slot, now.position))
    }
}
