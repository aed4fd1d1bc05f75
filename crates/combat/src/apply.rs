//! Carries out what one unit has decided. Only this sends a fighter anywhere.

use warband_melee::Range;
use warband_model::{Tick, UnitId};
use warband_units::{MoveOverride, World};

use crate::battle::Battle;
use crate::decide::{Choice, Decision, Situation};
use crate::fighter::{Duty, Failures, State};
use crate::ground::attacker;
use crate::reasons::Cause;
use crate::roster::{Roster, review_interval};
use crate::tuning::{DEAF, SECOND_THOUGHTS};

impl Roster {
    /// Whether a decision can still be carried out: another unit may have taken its slot since.
    #[inline]
    pub fn allows(&self, world: &World, unit: UnitId, decision: &Decision) -> bool {
        let Decision::Engage(choice) = decision else { return true };
        choice.plan.slot.is_none_or(|slot| attacker(world, &self.slots, unit).can_take(&slot))
    }

    pub fn apply(&mut self, world: &mut World, battle: &Battle, unit: UnitId, decision: &Decision) {
        let now = world.tick();
        self.review_at[unit] = now.after(review_interval(world));
        match *decision {
            Decision::Rest => self.dismiss(world, unit),
            Decision::CarryOn { pause, shortfall } => {
                self.review_at[unit] = now.after(pause);
                if let Some(shortfall) = shortfall {
                    self.strike_at[unit] = self.first_strike(world, unit, shortfall);
                }
            }
            Decision::Halt => world.override_move(unit, Some(MoveOverride::Wait)),
            Decision::Engage(ref choice) => self.engage(world, battle, unit, choice),
            Decision::Return(anchor) => self.disengage(world, unit, State::Returning, Some(anchor)),
            Decision::BreakOff(anchor) => {
                let state = match self.fighters[unit].state {
                    state @ State::BreakingOff(_) => state,
                    _ => State::BreakingOff(now.after(world.settings().ticks(DEAF))),
                };
                self.fighters[unit].is_wary = true;
                self.disengage(world, unit, state, anchor);
            }
        }
    }

    fn engage(&mut self, world: &mut World, battle: &Battle, unit: UnitId, choice: &Choice) {
        let now = Situation::of(world, battle, self, unit);
        let (position, layer, failures) = (now.position, now.body.layer, now.failures());
        let (fighter, plan) = (&mut self.fighters[unit], &choice.plan);
        if std::mem::replace(&mut self.targets[unit], choice.target) != choice.target {
            fighter.cause = Cause::Sighted;
        }
        if !fighter.duty.is_watchful() {
            fighter.cause = Cause::Ordered;
        }
        (fighter.state, fighter.target_was_at, fighter.failures) =
            (plan.state, choice.target_at, failures);
        fighter.choose_at = world.tick().after(world.settings().ticks(choice.lasts));
        fighter.leash_anchor.get_or_insert(position);
        if plan.state == State::InReach {
            (fighter.failures, fighter.is_wary) = (Failures::default(), false);
            if fighter.duty == Duty::Advance {
                fighter.leash_anchor = Some(position);
            }
        }
        self.enlisted.set(unit, true);
        self.strike_at[unit] = self.first_strike(world, unit, choice.shortfall);
        match plan.slot {
            Some(slot) => self.slots.take(unit, layer, slot),
            None => self.slots.release(unit),
        }
        world.override_move(unit, Some(plan.movement));
    }

    fn disengage(&mut self, world: &mut World, unit: UnitId, state: State, to: Option<glam::Vec2>) {
        (self.fighters[unit].state, self.targets[unit]) = (state, None);
        self.slots.release(unit);
        world.override_move(unit, to.map(MoveOverride::Go));
    }

    /// The first tick in which a unit that is `shortfall` tiles out of range could strike. One that
    /// is not closing in leaves that to its next review.
    fn first_strike(&self, world: &World, unit: UnitId, shortfall: f32) -> Tick {
        let speed = |unit: UnitId| world.units().body[unit].speed;
        let ticks = match self.fighters[unit].state {
            State::InReach => 0,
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
