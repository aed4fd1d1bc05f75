//! Carries out what one unit has decided. Only this sends a fighter anywhere.

use glam::Vec2;
use warband_grid::Tile;
use warband_melee::Range;
use warband_model::{Tick, UnitId};
use warband_units::{MoveOverride, World};

use crate::battle::Battle;
use crate::chase::Chase;
use crate::decide::{Choice, Decision, Situation};
use crate::fighter::{Duty, Failures, GaveUp, State};
use crate::ground::attacker;
use crate::roster::{Roster, review_interval, turn_within};
use crate::score::Threat;
use crate::target::is_slower_than;
use crate::tuning::*;

impl Roster {
    /// Whether a decision can still be carried out: another unit may have taken its slot since.
    #[inline]
    pub fn allows(&self, world: &World, unit: UnitId, decision: &Decision) -> bool {
        let slot = match decision {
            Decision::Engage(choice) | Decision::Keep(choice) => choice.plan.slot,
            Decision::Retreat(slot) => Some(*slot),
            _ => None,
        };
        slot.is_none_or(|slot| attacker(world, &self.slots, unit).can_take(&slot))
    }

    pub fn apply(&mut self, world: &mut World, battle: &Battle, unit: UnitId, decision: &Decision) {
        let now = world.tick();
        let pause = match *decision {
            Decision::StandBy(pause) | Decision::CarryOn { pause, .. } => pause,
            _ => review_interval(world),
        };
        self.review_at[unit] =
            turn_within(world, Tile::containing(world.units().position[unit]), pause);
        match *decision {
            Decision::Rest => self.dismiss(world, unit),
            Decision::StandBy(_) => {
                self.fighters[unit].chase.iter_mut().for_each(|chase| chase.hold(now));
            }
            Decision::CarryOn { shortfall, .. } => {
                self.note_progress(world, unit, shortfall);
            }
            Decision::AskForRoom => {
                for (friend, way) in Situation::of(world, battle, self, unit).room_to_ask_for() {
                    let fighter = &mut self.fighters[friend];
                    (fighter.state, fighter.choose_at) =
                        (State::MakingRoom, now.after(world.settings().ticks(MAKES_ROOM)));
                    world.override_move(friend, Some(way));
                }
            }
            Decision::Halt => world.override_move(unit, Some(MoveOverride::Wait)),
            Decision::Engage(ref choice) => self.engage(world, battle, unit, choice, true),
            Decision::Keep(ref choice) => self.engage(world, battle, unit, choice, false),
            Decision::Retreat(slot) => {
                self.disengage(world, unit, State::Retreating, slot.spot);
                self.slots.take(unit, world.units().body[unit].layer, slot);
                self.fighters[unit].chase = None;
            }
            Decision::Return(anchor) => self.disengage(world, unit, State::Returning, anchor),
            Decision::BreakOff(anchor) => {
                if let Some(target) =
                    self.targets[unit].filter(|&target| world.units().contains(target))
                {
                    let (squad, until) = (
                        world.units().identity[target].squad,
                        now.after(world.settings().ticks(IGNORED)),
                    );
                    self.fighters[unit].gave_up = Some(GaveUp { squad, until });
                }
                match anchor {
                    Some(anchor) => self.disengage(world, unit, State::BreakingOff, anchor),
                    None => self.dismiss(world, unit),
                }
            }
        }
    }

    fn engage(
        &mut self,
        world: &mut World,
        battle: &Battle,
        unit: UnitId,
        choice: &Choice,
        has_weighed: bool,
    ) {
        let (now, tick, plan) =
            (Situation::of(world, battle, self, unit), world.tick(), &choice.plan);
        let (position, layer, failures) = (now.position, now.body.layer, now.failures());
        let last = self.targets[unit];
        self.set_target(unit, choice.target);
        let fighter = &mut self.fighters[unit];
        (fighter.cause, fighter.reason, fighter.threat) =
            (choice.cause, choice.reason, choice.threat);
        (fighter.state, fighter.target_was_at, fighter.failures) =
            (plan.state, choice.target_at, failures);
        // A harmless target is kept only until the next time to choose, however often it moves.
        if has_weighed || fighter.threat >= Threat::Able {
            fighter.choose_at = tick.after(world.settings().ticks(choice.lasts));
        }
        let chase = fighter.chase.get_or_insert(Chase::new(position, tick));
        match last {
            _ if last == choice.target => {}
            Some(last) if world.units().is_present(last) => chase.retarget(),
            _ => chase.hold(tick),
        }
        if plan.state == State::InReach {
            (fighter.failures, fighter.gave_up) = (Failures::default(), None);
            if fighter.duty == Duty::Advance {
                chase.anchor = position;
            }
        }
        self.enlisted.set(unit, true);
        self.note_progress(world, unit, choice.shortfall);
        match plan.slot {
            Some(slot) => self.slots.take(unit, layer, slot),
            None => self.slots.release(unit),
        }
        world.override_move(unit, Some(plan.movement));
    }

    fn disengage(&mut self, world: &mut World, unit: UnitId, state: State, to: Vec2) {
        (self.fighters[unit].state, self.targets[unit]) = (state, None);
        self.slots.release(unit);
        world.override_move(unit, Some(MoveOverride::Go(to)));
    }

    fn note_progress(&mut self, world: &World, unit: UnitId, shortfall: f32) {
        self.strike_at[unit] = self.first_strike(world, unit, shortfall);
        let fighter = &mut self.fighters[unit];
        let is_behind_a_runner = matches!(fighter.state, State::Closing | State::Chasing)
            && self.targets[unit].is_some_and(|target| !is_slower_than(world, target, HELD_UP));
        match &mut fighter.chase {
            Some(chase) if is_behind_a_runner => {
                chase.observe(world.tick(), shortfall, GAIN * world.units().body[unit].radius)
            }
            Some(chase) => chase.hold(world.tick()),
            None => {}
        }
    }

    /// The first tick in which a unit that is `shortfall` tiles out of range could strike. One that
    /// is not closing in leaves that to its next review.
    fn first_strike(&self, world: &World, unit: UnitId, shortfall: f32) -> Tick {
        let speed = |unit: UnitId| world.units().body[unit].speed;
        let ticks = match self.fighters[unit].state {
            State::InReach | State::MakingRoom => 0,
            _ if world.kind_of(unit).attacks.len() > 1 => 0,
            State::Closing | State::Chasing => {
                let closing = (speed(unit) + self.targets[unit].map_or(0.0, speed))
                    * world.settings().tick_seconds();
                ((shortfall - Range::LENIENCE) / closing - 1.0) as u32
            }
            _ => u32::MAX,
        };
        world.tick().after(ticks.min(world.settings().ticks(2.0 * SECOND_THOUGHTS)))
    }
}
