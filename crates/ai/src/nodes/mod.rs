//! The built-in nodes.

mod collisions;
mod deeds;
mod motion;
mod orders;
mod plan;
mod senses;
mod skirt;

pub(crate) use self::orders::order;
use crate::Vocabulary;

impl Default for Vocabulary {
    /// The built-in nodes.
    fn default() -> Self {
        let (nodes, tasks, built_in) = Default::default();
        let all = [collisions::register, deeds::register, motion::register, senses::register]
            .into_iter()
            .fold(Self { nodes, tasks, built_in }, |vocabulary, register| register(vocabulary))
            .action("FOLLOW-PLAN", plan::follow_plan)
            .action("ORDER", order)
            .action("SKIRT", skirt::skirt);
        Self { built_in: all.nodes.keys().cloned().collect(), ..all }
    }
}
