//! The built-in nodes.

mod collisions;
mod deeds;
mod motion;
mod orders;
mod plan;
mod senses;
mod skirt;

pub(crate) use self::orders::order;
pub(crate) use self::skirt::Skirting;
use crate::Vocabulary;

pub(crate) fn register(vocabulary: Vocabulary) -> Vocabulary {
    [collisions::register, deeds::register, motion::register, senses::register]
        .into_iter()
        .fold(vocabulary, |vocabulary, register| register(vocabulary))
        .action("FOLLOW-PLAN", plan::follow_plan)
        .action("ORDER", order)
        .action("SKIRT", skirt::skirt)
}
