//! The game's own rules that are not commands: its hooks, and its rule for damage.

use warband_model::limits::MAX_AMOUNT;
use warband_model::{Blow, Event, report};
use warband_units::World;

use crate::{Context, Orders};

impl Orders {
    /// Runs the game's own hooks.
    pub fn run_hooks(&mut self, world: &mut World, events: &[Event]) {
        for index in 0..self.pending.extensions.hooks.len() {
            let hook = self.pending.extensions.hooks[index].clone();
            hook(&mut Context { world, orders: self }, events);
        }
    }

    /// Reports each blow as a hit and queues its damage, by the game's own rule if it has one.
    pub fn deal_damage(&mut self, world: &mut World, blows: &[Blow]) {
        let rule = self.pending.extensions.damage_rule.clone();
        for blow @ &Blow { from, to, kind, attack, .. } in blows {
            let damage = match &rule {
                Some(rule) => rule(&mut Context { world, orders: self }, blow),
                None => blow.standard_damage(),
            };
            let damage = if damage > 0.0 { damage.min(MAX_AMOUNT) } else { 0.0 };
            world.emit(report::hit(from, to, kind, attack, damage));
            world.queue_damage(to, damage, from);
        }
    }
}
