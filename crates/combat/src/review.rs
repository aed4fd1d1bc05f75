//! One unit's turn: stay within reach, carry on, or choose again.

use glam::Vec2;
use warband_model::{Target, UnitId};
use warband_units::{MoveOverride, Status, World};

use crate::choice::{CHASING_GAP, Choice, Plan};
use crate::fighter::{Berth, Cause, Duty, Effort, TilePurpose};
use crate::mark::{LENIENCE, Mark, Reach, is_enemy, place_at};
use crate::placing::Placing;
use crate::tactics::beat;
use crate::{Battle, Tactics};

/// A unit chooses again after this many seconds; twice that while it is far from its mark.
const SECOND_THOUGHTS: f32 = 0.8;
/// It does so at once if its mark has moved this many tiles,
const MARK_MOVED: f32 = 0.7;
/// and this many more for each tile that it has yet to go.
const DRIFT_A_TILE: f32 = 0.4;
/// One that waits further off than this, in tiles, is in reserve, and is seldom reviewed.
const IN_RESERVE: f32 = 2.5;
/// One that closes up at less than this share of its speed is held up, and stops.
const HELD_UP: f32 = 0.4;
/// This near its spot, in tiles, a unit is on it.
pub(crate) const ON_THE_SPOT: f32 = 0.05;
/// A place that it failed to get to is left alone for this many seconds.
const SHUNNED: f32 = 5.0;

impl Tactics {
    pub(crate) fn review(&mut self, world: &mut World, battle: &Battle, unit: UnitId) {
        if let Some(due) = &mut self.review_at[unit] {
            *due = world.tick().after(beat(world));
        }
        let fighter = &self.fighters[unit];
        if fighter.duty == Duty::None {
            return self.dismiss(world, unit);
        }
        if fighter.effort == Effort::BreakingOff {
            return self.go_back(world, unit);
        }
        let mark = self.mark_of(world, unit);
        if let Some(mark) = &mark {
            let is_settled = fighter.effort == Effort::InReach
                && world.units().move_override[unit] == Some(MoveOverride::Anchor)
                && mark.centre == fighter.mark_was_at;
            if is_settled && world.tick() < fighter.choose_at {
                // A mark that stands its ground too will hardly be gone by the next beat.
                if mark.unit.is_some_and(|target| {
                    world.units().move_override[target] == Some(MoveOverride::Anchor)
                }) {
                    self.review_at[unit] = Some(world.tick().after(2 * beat(world)));
                }
                return;
            }
            let (position, radius) =
                (world.units().position[unit], world.units().body[unit].radius);
            let reach = self.reach_of(world, unit, mark);
            let shortfall = reach.map_or(f32::MAX, |reach| mark.gap(position, radius) - reach.most);
            if let Some(reach) = reach.filter(|_| shortfall <= LENIENCE)
                && self.is_in_reach(world, unit, mark, &reach)
            {
                return self.stand_ground(world, unit, mark, &reach);
            }
            if self.is_at_end_of_leash(world, unit) {
                return self.break_off(world, unit);
            }
            if self.carries_on(world, unit, mark, shortfall) {
                let fighter = &self.fighters[unit];
                if shortfall > IN_RESERVE
                    && fighter.effort == Effort::Waiting
                    && world.units().move_override[unit] == Some(MoveOverride::Wait)
                    && fighter.duty.is_watchful()
                {
                    self.review_at[unit] = self.review_at[unit].max(Some(fighter.choose_at));
                }
                return self.foresee_strike(world, unit, mark, shortfall);
            }
        }
        match self.choose(world, battle, unit, mark) {
            Some(choice) => self.act(world, unit, &choice),
            None if self.review_at[unit].is_some() => self.go_back(world, unit),
            None => {}
        }
    }

    /// What a unit is going for, if that is still there to be gone for.
    #[inline]
    pub(crate) fn mark_of(&self, world: &World, unit: UnitId) -> Option<Mark> {
        let fighter = &self.fighters[unit];
        let is_valid = |&target: &UnitId| match fighter.duty {
            Duty::Approach { .. } => world.units().is_present(target),
            Duty::Attack(Target::Squad(squad)) => {
                is_enemy(world, unit, target) && world.units().identity[target].squad == squad
            }
            _ => is_enemy(world, unit, target),
        };
        match fighter.duty {
            Duty::Attack(Target::Ground(point)) => Some(Mark::ground(point)),
            _ => self.targets[unit].filter(is_valid).map(|target| Mark::unit(world, target)),
        }
    }

    #[inline]
    pub(crate) fn reach_of(&self, world: &World, unit: UnitId, mark: &Mark) -> Option<Reach> {
        match self.fighters[unit].duty {
            Duty::Approach { range, .. } => Some(Reach::approaching(range)),
            _ => Reach::against(world, unit, mark),
        }
    }

    /// Whether a unit will not or cannot take a step.
    #[inline]
    pub(crate) fn is_fixed(&self, world: &World, unit: UnitId) -> bool {
        self.fighters[unit].duty == Duty::Stand || world.units().body[unit].speed == 0.0
    }

    /// Whether a unit can strike or work from where it is. For melee it must hold the tile that it
    /// stands on, and takes it if it can.
    #[inline]
    pub(crate) fn is_in_reach(
        &mut self,
        world: &World,
        unit: UnitId,
        mark: &Mark,
        reach: &Reach,
    ) -> bool {
        let (body, position) = (&world.units().body[unit], world.units().position[unit]);
        if !reach.is_melee || self.is_fixed(world, unit) {
            return reach.extends(world, body, position, mark);
        }
        if !reach.spans(mark.gap(position, body.radius)) {
            return false;
        }
        let (nav_layer, place) =
            (world.grid().nav_layer(body.nav_layer), place_at(world, body, position));
        if !mark.outline(world).touches(place, |tile| nav_layer.is_open(tile)) {
            return false;
        }
        let is_own = |berth: &Berth| berth.place == place && berth.purpose == TilePurpose::Strike;
        if self.berths.of(unit).is_some_and(is_own) {
            return true;
        }
        let wins = self.berths.can_win(world, unit, place, None);
        if wins {
            let spot = Placing::new(world, &self.berths, unit).spot_on(place, mark, reach);
            let spot = spot.unwrap_or(position);
            self.berths.take(world, unit, Berth { place, spot, purpose: TilePurpose::Strike });
        }
        wins
    }

    /// A striker first steps to the middle of its tile, which leaves room on the tiles beside it.
    fn stand_ground(&mut self, world: &mut World, unit: UnitId, mark: &Mark, reach: &Reach) {
        let (position, is_fixed) = (world.units().position[unit], self.is_fixed(world, unit));
        let fighter = &mut self.fighters[unit];
        self.strike_at[unit] = world.tick();
        let was_in_reach =
            std::mem::replace(&mut fighter.effort, Effort::InReach) == Effort::InReach;
        (fighter.failures, fighter.is_wary, fighter.mark_was_at) = (0, false, mark.centre);
        fighter.choose_at = world.tick().after(world.settings().ticks(SECOND_THOUGHTS));
        if fighter.duty == Duty::Advance {
            fighter.post = Some(position);
        }
        if was_in_reach && world.units().move_override[unit] == Some(MoveOverride::Anchor) {
            return;
        }
        let placing = Placing::new(world, &self.berths, unit);
        let place = place_at(world, placing.body, position);
        let is_held_up = was_in_reach && position.distance(world.units().previous[unit]) < 0.01;
        let spot = (reach.is_melee && !is_fixed && !is_held_up)
            .then(|| placing.spot_on(place, mark, reach))
            .flatten()
            .filter(|spot| spot.distance(position) > ON_THE_SPOT);
        let is_jostled = was_in_reach
            && !is_held_up
            && world.units().move_override[unit] == Some(MoveOverride::Wait);
        let move_override = match spot {
            _ if reach.is_melee && !is_fixed && is_fleeing(world, unit, mark) => {
                MoveOverride::Go(lead(world, unit, mark, position))
            }
            Some(spot) => MoveOverride::Go(spot),
            None if is_fixed || !(is_jostled || placing.is_squeezed()) => MoveOverride::Anchor,
            None => MoveOverride::Wait,
        };
        if !reach.is_melee || is_fixed {
            let purpose = if reach.is_melee { TilePurpose::Strike } else { TilePurpose::Shoot };
            if !placing.body.structure && self.berths.can_win(world, unit, place, None) {
                self.berths.take(world, unit, Berth { place, spot: position, purpose });
            } else {
                self.berths.release(unit);
            }
        }
        world.override_move(unit, Some(move_override));
    }

    /// Keeps to the last choice if that is still good, and says whether it did.
    fn carries_on(&mut self, world: &mut World, unit: UnitId, mark: &Mark, shortfall: f32) -> bool {
        let (fighter, has_berth) =
            (&mut self.fighters[unit], self.berths.purpose_of(unit).is_some());
        let is_walking = matches!(world.units().move_override[unit], Some(MoveOverride::Go(_)));
        let status = world.units().override_status[unit];
        if fighter.effort == Effort::InReach {
            return false;
        }
        if fighter.effort != Effort::Closing {
            let is_held_up = || {
                let (step, speed) = (
                    world.units().position[unit].distance(world.units().previous[unit]),
                    world.units().body[unit].speed,
                );
                let nav_layer = world.nav_layer_of(unit);
                fighter.effort == Effort::Waiting
                    && fighter.duty.is_watchful()
                    && step
                        < HELD_UP
                            * speed
                            * nav_layer.ease_at(world.units().position[unit])
                            * world.settings().tick_seconds()
            };
            if is_walking && (!has_berth || status != Status::Underway || is_held_up()) {
                world.override_move(unit, Some(MoveOverride::Wait));
            }
            return world.tick() < fighter.choose_at;
        }
        if is_walking && matches!(status, Status::Blocked | Status::Unreachable) {
            let until = world.tick().after(world.settings().ticks(SHUNNED));
            fighter.shunned = self.berths.of(unit).map(|berth| (berth.place.first(), until));
            fighter.failures = fighter.failures.saturating_add(1);
            return false;
        }
        let is_chasing = shortfall > CHASING_GAP
            && world.units().move_override[unit] == Some(MoveOverride::Go(fighter.mark_was_at));
        (has_berth || is_chasing)
            && status == Status::Underway
            && world.tick() < fighter.choose_at
            && mark.centre.distance(fighter.mark_was_at)
                < MARK_MOVED + DRIFT_A_TILE * shortfall.max(0.0)
            && !(is_chasing
                && self.minds_press(world, unit)
                && Placing::new(world, &self.berths, unit).is_behind_ranks(mark))
    }

    fn act(&mut self, world: &mut World, unit: UnitId, choice: &Choice) {
        let (mark, position) = (&choice.mark, world.units().position[unit]);
        self.enlist(unit, world.tick().after(beat(world)));
        let fighter = &mut self.fighters[unit];
        if std::mem::replace(&mut self.targets[unit], mark.unit) != mark.unit {
            fighter.cause = Cause::Sighted;
        }
        if !fighter.duty.is_watchful() {
            fighter.cause = Cause::Ordered;
        }
        fighter.post.get_or_insert(position);
        fighter.mark_was_at = mark.centre;
        let is_in_reserve = choice.is_pitched && matches!(choice.plan, Plan::Wait(..));
        let is_far = mark.centre.distance(position)
            > if is_in_reserve { IN_RESERVE } else { CHASING_GAP + 1.0 };
        let pause = if is_far { 2.0 * SECOND_THOUGHTS } else { SECOND_THOUGHTS };
        fighter.choose_at = world.tick().after(world.settings().ticks(pause));
        let (effort, berth, move_override) = match choice.plan {
            Plan::Stand(reach) => {
                (fighter.effort, self.strike_at[unit]) = (Effort::Closing, world.tick());
                mark.unit.into_iter().for_each(|target| self.alert(world, target));
                if self.is_in_reach(world, unit, mark, &reach) {
                    self.stand_ground(world, unit, mark, &reach);
                }
                return;
            }
            Plan::Take(berth) if berth.purpose == TilePurpose::Strike => (
                Effort::Closing,
                Some(berth),
                MoveOverride::Go(lead(world, unit, mark, berth.spot)),
            ),
            Plan::Take(berth) => (Effort::Closing, Some(berth), MoveOverride::Go(berth.spot)),
            Plan::Chase => (Effort::Closing, None, MoveOverride::Go(mark.centre)),
            Plan::Wait(effort, Some(berth)) if !berth.holds(position) => {
                (effort, Some(berth), MoveOverride::Go(berth.spot))
            }
            Plan::Wait(effort, berth) => (effort, berth, MoveOverride::Wait),
        };
        fighter.effort = effort;
        let shortfall = self.reach_of(world, unit, mark).map_or(f32::MAX, |reach| {
            mark.gap(position, world.units().body[unit].radius) - reach.most
        });
        self.foresee_strike(world, unit, mark, shortfall);
        match berth {
            Some(berth) => self.berths.take(world, unit, berth),
            None => self.berths.release(unit),
        }
        world.override_move(unit, Some(move_override));
        mark.unit.into_iter().for_each(|target| self.alert(world, target));
    }

    /// Notes the first tick in which a unit that is `shortfall` tiles out of range could strike. One
    /// that is not closing in leaves that to its next review.
    fn foresee_strike(&mut self, world: &World, unit: UnitId, mark: &Mark, shortfall: f32) {
        let speed = |unit: UnitId| world.units().body[unit].speed;
        let closing =
            (speed(unit) + mark.unit.map_or(0.0, speed)) * world.settings().tick_seconds();
        let ticks = match self.fighters[unit].effort {
            _ if world.kind_of(unit).attacks.len() > 1 => 0,
            Effort::Closing => ((shortfall - LENIENCE) / closing - 1.0) as u32,
            _ => u32::MAX,
        };
        self.strike_at[unit] =
            world.tick().after(ticks.min(world.settings().ticks(2.0 * SECOND_THOUGHTS)));
    }

    /// Turns a shooter to the best mark that it can hit without moving.
    pub(crate) fn switch_in_place(
        &mut self,
        world: &World,
        battle: &Battle,
        unit: UnitId,
    ) -> Option<Mark> {
        let choice = self.choose(world, battle, unit, self.mark_of(world, unit))?;
        matches!(choice.plan, Plan::Stand(_)).then(|| {
            self.targets[unit] = choice.mark.unit;
            choice.mark
        })
    }
}

fn is_fleeing(world: &World, unit: UnitId, mark: &Mark) -> bool {
    /// Slower than this, in tiles a second, a mark is only shuffling.
    const RUNNING: f32 = 0.5;
    let away = (mark.centre - world.units().position[unit]).normalize_or_zero();
    let is_overridden =
        mark.unit.is_some_and(|target| world.units().move_override[target].is_some());
    !is_overridden && mark.step(world).dot(away) > RUNNING * world.settings().tick_seconds()
}

/// Where to walk so as to be on a spot beside a mark, which may be running away, at the next review.
fn lead(world: &World, unit: UnitId, mark: &Mark, spot: Vec2) -> Vec2 {
    let (body, ahead) =
        (&world.units().body[unit], spot + mark.step(world) * (beat(world) + 1) as f32);
    let is_better = is_fleeing(world, unit, mark)
        && world.grid().nav_layer(body.nav_layer).fits(ahead, body.radius);
    if is_better { ahead } else { spot }
}
