//! The built-in nodes.

mod collisions;
mod deeds;
mod motion;
mod orders;
mod plan;
mod senses;
mod skirt;

use std::collections::BTreeMap;

pub(crate) use self::orders::order;
use crate::Vocabulary;

impl Default for Vocabulary {
    /// The built-in nodes.
    fn default() -> Self {
        let bare = Self { nodes: BTreeMap::new(), tasks: BTreeMap::new() };
        [collisions::register, deeds::register, motion::register, senses::register]
            .into_iter()
            .fold(bare, |vocabulary, register| register(vocabulary))
            .action("FOLLOW-PLAN", plan::follow_plan)
            .action("ORDER", order)
            .action("SKIRT", skirt::skirt)
    }
}
