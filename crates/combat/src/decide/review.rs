//! One unit's turn: stay within reach, carry on, choose again or go back.

use warband_units::{MoveOverride, Status};

use super::choice::{Notes, choose};
use super::plan::Decision;
use super::situation::Situation;
use crate::fighter::{Duty, Obstacle, State};
use crate::roster::review_interval;
use crate::target::{Target, is_slower_than};
use crate::tuning::*;

pub(crate) fn review(now: &Situation<'_>, notes: &mut Notes) -> Decision {
    match (now.fighter.duty, now.fighter.state) {
        (Duty::None, _) => return Decision::Rest,
        (Duty::Advance, State::BreakingOff(until)) if now.world.tick() < until => {
            return Decision::BreakOff(None);
        }
        (_, State::BreakingOff(_)) => {
            return way_back(now).map_or(Decision::Rest, |to| Decision::BreakOff(Some(to)));
        }
        _ => {}
    }
    let target = now.roster.target_of(now.world, now.unit);
    (target.and_then(|target| keep_to(now, &target)))
        .or_else(|| choose(now, notes, target).map(Decision::Engage))
        .or_else(|| way_back(now).map(Decision::Return))
        .unwrap_or(Decision::Rest)
}

/// What to do about the present target; `None` if it is time to choose again.
fn keep_to(now: &Situation<'_>, target: &Target) -> Option<Decision> {
    let (world, fighter, interval) = (now.world, now.fighter, review_interval(now.world));
    let is_fresh = world.tick() < fighter.choose_at;
    let is_settled = fighter.state == State::InReach
        && now.movement() == Some(MoveOverride::Anchor)
        && target.centre() == fighter.target_was_at;
    if is_settled && is_fresh {
        // A target that stands its ground too will hardly be gone by the next review.
        let stays = target.unit.is_some_and(|target| {
            world.units().move_override[target] == Some(MoveOverride::Anchor)
        });
        return Some(Decision::CarryOn {
            pause: if stays { 2 * interval } else { interval },
            shortfall: None,
        });
    }
    let reach = now.reach_of(target);
    if let Some(reach) = reach.filter(|reach| now.is_in_reach(target, reach)) {
        return Some(Decision::Engage(now.choice(target, now.stand(target, &reach), false)));
    }
    if fighter.is_beyond_leash(world, now.unit) {
        return Some(Decision::BreakOff(way_back(now)));
    }

    let shortfall = now.shortfall(target, reach);
    let carry_on = |pause| Some(Decision::CarryOn { pause, shortfall: Some(shortfall) });
    let is_on_course = || {
        let drift = TARGET_MOVED * now.place() + DRIFT * shortfall.max(0.0);
        now.walk() == Some(Status::Underway)
            && target.centre().distance(fighter.target_was_at) < drift
    };
    let is_in_line = fighter.state == State::Waiting(Obstacle::Full) && fighter.duty.is_watchful();
    let has_slot = now.roster.slots.has_one(now.unit);
    match fighter.state {
        _ if !is_fresh => None,
        State::Closing if has_slot && is_on_course() => carry_on(interval),
        State::Chasing
            if shortfall > CHASING_TIME * now.body.speed
                && is_on_course()
                && !(now.can_hold_a_line() && now.attacker().is_behind_ranks(target.centre())) =>
        {
            carry_on(interval)
        }
        State::Waiting(_) => match now.walk() {
            Some(Status::Underway)
                if has_slot && !(is_in_line && is_slower_than(world, now.unit, HELD_UP)) =>
            {
                carry_on(interval)
            }
            Some(_) => Some(Decision::Halt),
            None if is_in_line && shortfall > IN_RESERVE * now.place() => {
                carry_on(fighter.choose_at.since(world.tick()).max(interval))
            }
            None => carry_on(interval),
        },
        _ => None,
    }
}

/// A guard's leash anchor, until it is there or as near as it can get.
fn way_back(now: &Situation<'_>) -> Option<glam::Vec2> {
    now.fighter.leash_anchor.filter(|&anchor| {
        let has_tried = now.movement() == Some(MoveOverride::Go(anchor))
            && now.walk() != Some(Status::Underway);
        now.fighter.duty == Duty::Guard && !now.is_on(anchor) && !has_tried
    })
}
