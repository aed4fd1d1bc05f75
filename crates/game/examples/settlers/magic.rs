//! A spell, made of effects.

use serde::{Deserialize, Serialize};
use warband::{
    Command, CommandContext, Effect, Modifier, Outcome, Persistent, Progress, Relation, Stat,
};

const REACH: f32 = 8.0;
pub const THROW: f32 = 5.0;
pub const SLOWED_TO: f32 = 0.4;
pub const SECONDS: f32 = 2.0;

/// Slows the enemies round the caster, and throws them back.
#[derive(Clone, Serialize, Deserialize)]
pub struct FrostNova;

impl Persistent for FrostNova {
    const NAME: &'static str = "frost_nova";
}

impl Command for FrostNova {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        let world = context.world();
        let Some(caster) = context.unit() else { return Progress::Finished(Outcome::Cancelled) };
        let effects: Vec<Effect> = world
            .units_near(caster.position(), REACH)
            .filter(|other| world.relation(caster.team(), other.team()) == Relation::Hostile)
            .flat_map(|enemy| {
                let by = (enemy.position() - caster.position()).normalize_or_zero() * THROW;
                let modifier = Modifier::times(Stat::Speed, SLOWED_TO, SECONDS);
                let unit = enemy.id();
                [Effect::Modify { unit, modifier }, Effect::KnockBack { unit, by }]
            })
            .collect();
        for effect in effects {
            // A structure refuses to be thrown.
            context.apply(effect).ok();
        }
        Progress::Finished(Outcome::Done)
    }
}
