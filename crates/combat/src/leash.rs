//! How far a unit chases, and its way back afterwards.

use glam::Vec2;
use warband_model::UnitId;
use warband_units::{MoveOverride, Status, World};

use crate::Tactics;
use crate::fighter::{Duty, Effort};
use crate::mark::sight_of;
use crate::review::ON_THE_SPOT;

/// A march is not left again for this many seconds after a chase was given up.
const DEAF: f32 = 3.0;

impl Tactics {
    /// A unit on the march was told to fight, so it may also cross the ground that it can see.
    pub(crate) fn leash_of(&self, world: &World, unit: UnitId) -> f32 {
        match self.fighters[unit].duty {
            Duty::Guard => world.kind_of(unit).leash,
            Duty::Advance => world.kind_of(unit).leash + sight_of(world, unit),
            _ => f32::INFINITY,
        }
    }

    pub(crate) fn is_at_end_of_leash(&self, world: &World, unit: UnitId) -> bool {
        let strayed = |post: Vec2| post.distance(world.units().position[unit]);
        self.fighters[unit].post.is_some_and(|post| strayed(post) > self.leash_of(world, unit))
    }

    pub(crate) fn break_off(&mut self, world: &mut World, unit: UnitId) {
        let fighter = &mut self.fighters[unit];
        (fighter.effort, fighter.is_wary) = (Effort::BreakingOff, true);
        fighter.choose_at = world.tick().after(world.settings().ticks(DEAF));
        self.go_back(world, unit);
    }

    /// Sends a unit without a mark back to its post or its march, and dismisses it there.
    pub(crate) fn go_back(&mut self, world: &mut World, unit: UnitId) {
        self.berths.release(unit);
        let fighter = &mut self.fighters[unit];
        self.targets[unit] = None;
        if fighter.effort != Effort::BreakingOff {
            fighter.effort = Effort::Returning;
        }
        let is_away = |&post: &Vec2| {
            post.distance(world.units().position[unit]) > ON_THE_SPOT
                && (world.units().move_override[unit] != Some(MoveOverride::Go(post))
                    || world.units().override_status[unit] == Status::Underway)
        };
        match (fighter.duty, fighter.post.filter(is_away)) {
            (Duty::Guard, Some(post)) => world.override_move(unit, Some(MoveOverride::Go(post))),
            (Duty::Advance, _)
                if fighter.effort == Effort::BreakingOff && world.tick() < fighter.choose_at =>
            {
                world.override_move(unit, None);
            }
            _ => self.dismiss(world, unit),
        }
    }
}
