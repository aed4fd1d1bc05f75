//! One unit's turn: stay within reach, carry on, choose again, keep out of the way or go back.

use glam::Vec2;
use warband_melee::{Range, Slot, TilePurpose};
use warband_units::{MoveOverride, Status};

use super::choice::{Notes, choose};
use super::plan::{Decision, Plan};
use super::situation::Situation;
use crate::fighter::{Duty, Obstacle, State};
use crate::reasons::Cause;
use crate::roster::review_interval;
use crate::score::Threat;
use crate::target::{Target, is_slower_than};
use crate::tuning::*;

pub(crate) fn review(now: &Situation<'_>, notes: &mut Notes) -> Decision {
    match (now.fighter.duty, now.fighter.state) {
        (Duty::None, _) => return Decision::Rest,
        (_, State::BreakingOff) => {
            return way_back(now).map_or(Decision::Rest, |to| Decision::BreakOff(Some(to)));
        }
        _ => {}
    }
    let is_healer = now.roster.self_aiming.contains(now.unit);
    let is_unarmed = || now.world.kind_of(now.unit).attacks.iter().all(|attack| attack.heals);
    if let Some(decision) = (is_healer && is_unarmed()).then(|| now.tend()).flatten() {
        return decision;
    }
    let target = now.roster.target_of(now.world, now.unit);
    (target.and_then(|target| keep_to(now, &target)))
        .or_else(|| choose(now, notes, target).map(Decision::Engage))
        .or_else(|| (is_healer && !is_unarmed()).then(|| now.tend()).flatten())
        .or_else(|| keep_clear(now))
        .or_else(|| way_back(now).map(Decision::Return))
        .unwrap_or(Decision::Rest)
}

/// What to do about the present target; `None` if it is time to choose again.
fn keep_to(now: &Situation<'_>, target: &Target) -> Option<Decision> {
    let (world, fighter, interval) = (now.world, now.fighter, review_interval(now.world));
    let is_fresh = world.tick() < fighter.choose_at;
    let is_anchored = now.movement() == Some(MoveOverride::Anchor);
    let has_stayed = || {
        let drift = target.centre().distance(fighter.target_was_at);
        drift == 0.0
            || drift < JOSTLED * now.place()
                && !now.is_left_by(target)
                && now.reach_of(target).is_some_and(|reach| reach.range.spans(now.gap_to(target)))
    };
    if is_fresh && is_anchored && fighter.state == State::InReach && has_stayed() {
        // A target that stands its ground too will hardly be gone by the next review.
        let stays = target.unit.is_some_and(|target| {
            world.units().move_override[target] == Some(MoveOverride::Anchor)
        });
        return Some(Decision::StandBy(if stays { 2 * interval } else { interval }));
    }
    let reach = now.reach_of(target);
    let keep = |plan| Some(Decision::Keep(now.choice(target, plan, false)));
    if now.is_left_by(target) && !now.is_fixed() && now.wind_up_ends().is_some() {
        return keep(Plan { state: State::InReach, slot: None, movement: MoveOverride::Anchor });
    }
    if fighter.gives_up(world, now.unit, now.has_a_grudge(target)) {
        return Some(Decision::BreakOff(way_back(now)));
    }
    if fighter.state == State::Looking || !is_fresh && fighter.threat < Threat::Able {
        return None;
    }
    if fighter.state == State::MakingRoom && is_fresh {
        return Some(Decision::StandBy(interval));
    }
    if let Some(reach) = reach.filter(|reach| now.is_in_reach(target, reach)) {
        let is_exposed = || now.hazards(target, &reach).cover(now.position, now.body.radius);
        if !(matches!(fighter.state, State::Closing | State::Chasing) && is_exposed()) {
            return keep(now.stand(target, &reach));
        }
    }
    is_fresh.then(|| carry_on(now, target, now.shortfall(target, reach)))?
}

/// How to go on with a plan that is not yet in reach; `None` if it has gone stale.
fn carry_on(now: &Situation<'_>, target: &Target, shortfall: f32) -> Option<Decision> {
    let (world, fighter, interval) = (now.world, now.fighter, review_interval(now.world));
    let is_on_course = || {
        let drift = TARGET_MOVED * now.place() + DRIFT * shortfall.max(0.0);
        now.walk() == Some(Status::Underway)
            && target.centre().distance(fighter.target_was_at) < drift
    };
    let is_held_up = || is_slower_than(world, now.unit, HELD_UP);
    let is_in_line = fighter.state == State::Waiting(Obstacle::Full) && fighter.duty.is_watchful();
    let has_slot = now.roster.slots.has_one(now.unit);
    let pause = match (fighter.state, now.walk()) {
        (State::Closing, _) if has_slot && is_on_course() && !now.is_left_by(target) => {
            return Some(if is_held_up() {
                Decision::AskForRoom
            } else {
                Decision::CarryOn { pause: interval, shortfall }
            });
        }
        (State::Chasing, _)
            if shortfall > CHASING_TIME * now.body.speed
                && is_on_course()
                && !(now.can_hold_a_line() && now.attacker().is_behind_ranks(target.centre())) =>
        {
            interval
        }
        (State::Waiting(_), Some(Status::Underway))
            if has_slot && !(is_in_line && is_held_up()) =>
        {
            interval
        }
        (State::Waiting(_), Some(_)) => return Some(Decision::Halt),
        (State::Waiting(_), None) if is_in_line && shortfall > IN_RESERVE * now.place() => {
            fighter.choose_at.since(world.tick()).max(interval)
        }
        // It could only find that its target has come to it, and then a blow will rouse it.
        (State::Waiting(_), None) if is_in_line => {
            fighter.choose_at.since(world.tick()).clamp(interval, 2 * interval)
        }
        (State::Waiting(_), None) => interval,
        _ => return None,
    };
    Some(Decision::CarryOn { pause, shortfall })
}

/// What a unit with nothing to fight does about an enemy that it has been told of. A guard steps out
/// of its fire. On the march, one that cannot harm it stays behind while its squad fights.
fn keep_clear(now: &Situation<'_>) -> Option<Decision> {
    let Situation { world, fighter, .. } = *now;
    if fighter.state == State::Retreating && now.walk() == Some(Status::Underway) {
        return Some(Decision::StandBy(review_interval(world)));
    }
    let (tip, enemy) = now.tip()?;
    let is_baggage = fighter.duty == Duty::Advance
        && tip.cause == Cause::Called
        && now.reach_of(&enemy).is_none();
    if now.is_fixed() || !(is_baggage || fighter.duty == Duty::Guard) {
        return None;
    }
    let safe_gap = now.safe_gap(tip.enemy).filter(|&safe| now.gap_to(&enemy) < safe);
    let refuge = safe_gap.and_then(|least| {
        let range = Range { least, most: least + REFUGE * now.place() };
        now.attacker().in_range(&enemy.shape, range, |_| true).ok()
    });
    let wait = || {
        Decision::Keep(now.choice(
            &enemy,
            Plan::wait(Obstacle::CannotHarm, None, now.position),
            false,
        ))
    };
    refuge
        .map(|slot| Decision::Retreat(Slot { purpose: TilePurpose::Wait, ..slot }))
        .or_else(|| is_baggage.then(wait))
}

/// A guard's leash anchor, until it is there or as near as it can get.
fn way_back(now: &Situation<'_>) -> Option<Vec2> {
    now.fighter.chase.map(|chase| chase.anchor).filter(|&anchor| {
        let has_tried = now.movement() == Some(MoveOverride::Go(anchor))
            && now.walk() != Some(Status::Underway);
        now.fighter.duty == Duty::Guard && !now.is_on(anchor) && !has_tried
    })
}
