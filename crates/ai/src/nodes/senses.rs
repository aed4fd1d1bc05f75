//! Conditions on the unit, on those around it, on the clock and on the dice.

use glam::Vec2;
use warband_grid::Tile;
use warband_model::limits::MAX_AMOUNT;
use warband_model::{Stat, UnitId};
use warband_scenario::TimeOfDay;

use crate::contact::TOUCH;
use crate::filter::Term;
use crate::heading::{greater_axis, turned};
use crate::reading::Result;
use crate::{Condition, Reading, Thought, Vocabulary};

pub(super) fn register(vocabulary: Vocabulary) -> Vocabulary {
    vocabulary
        .condition("IF-BUTTON", if_button)
        .condition("IF-CHANCE", if_chance)
        .condition("IF-ENTERED", if_entered)
        .condition("IF-FACING-DIRECTION", if_facing_direction)
        .condition("IF-HEALTH-BELOW", if_health_below)
        .condition("IF-NEAR", |node| nearby(node, None))
        .condition("IF-PICKED", if_picked)
        .condition("IF-SEES", if_sees)
        .condition("IF-TIME", if_time)
        .condition("IF-TOUCHING", |node| nearby(node, Some(TOUCH)))
        .condition("IF-WOUNDED", |_| {
            Ok(Condition::new(|thought| thought.is(Term::Wounded, thought.id)))
        })
}

fn if_button(node: &mut Reading) -> Result<Condition> {
    let button = node.whole("a button", 1..=4)? as usize - 1;
    Ok(Condition::new(move |thought| thought.controls().buttons[button]))
}

fn if_chance(node: &mut Reading) -> Result<Condition> {
    let chance = node.chance()?;
    Ok(Condition::new(move |thought| thought.random_fraction() < chance))
}

fn if_picked(node: &mut Reading) -> Result<Condition> {
    let chance = node.chance()?;
    *node.reads_them = true;
    Ok(Condition::new(move |thought| {
        let mut picked = thought.bearing.them.clone();
        picked.retain(|_| thought.random_fraction() < chance);
        thought.notice(picked)
    }))
}

fn if_entered(node: &mut Reading) -> Result<Condition> {
    let filter = node.filter()?;
    Ok(Condition::new(move |thought| {
        let tile = Tile::containing(thought.position());
        thought.look(&filter, 1.0, 0, |thought, other| {
            let (units, is_here) = (thought.world.units(), |at: Vec2| Tile::containing(at) == tile);
            is_here(units.position[other]) && !is_here(units.previous[other])
        })
    }))
}

fn if_facing_direction(node: &mut Reading) -> Result<Condition> {
    let heading = node.heading()?;
    Ok(Condition::new(move |thought| {
        thought.direction(&heading).map(greater_axis) == Some(greater_axis(thought.facing))
    }))
}

fn if_health_below(node: &mut Reading) -> Result<Condition> {
    node.number("an amount of health", 0.0..=MAX_AMOUNT).map(health_below)
}

fn health_below(amount: f32) -> Condition {
    Condition::new(move |thought| thought.world.units().health[thought.id] < amount)
}

fn nearby(node: &mut Reading, gap: Option<f32>) -> Result<Condition> {
    if let Some(place) = node.optional_place() {
        let reach = gap.map_or_else(|| node.distance(), Ok)? + node.owner().radius;
        return Ok(Condition::new(move |thought| thought.position().distance(place) <= reach));
    }
    let (filter, gap) = (node.filter()?, gap.map_or_else(|| node.distance(), Ok)?);
    Ok(Condition::new(move |thought| thought.look(&filter, gap, 0, |_, _| true)))
}

fn if_sees(node: &mut Reading) -> Result<Condition> {
    let (filter, sight) = (node.filter()?, node.owner().sight);
    let range = node.has_number().then(|| node.distance()).transpose()?;
    let field = node.optional_number("degrees", 0.0..=360.0)?.filter(|&degrees| degrees < 360.0);
    let least_cosine = field.map_or(f32::MIN, |degrees| turned(Vec2::X, degrees / 2.0).x);
    Ok(Condition::new(move |thought| {
        let range = range.unwrap_or_else(|| thought.world.modified(thought.id, Stat::Sight, sight));
        thought.look(&filter, range, range as usize, |thought, other| {
            let direction = thought.offset_to(other).normalize_or(thought.facing);
            direction.dot(thought.facing) >= least_cosine && has_line_to(thought, other)
        })
    }))
}

fn has_line_to(thought: &Thought, other: UnitId) -> bool {
    let units = thought.world.units();
    thought.body().flying
        || units.body[other].flying
        || thought.world.grid().sees(thought.position(), units.position[other])
}

fn if_time(node: &mut Reading) -> Result<Condition> {
    let time = |word: &str| {
        TimeOfDay::NAMED
            .into_iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word))
            .map(|(_, time)| time)
    };
    let times: Option<Vec<_>> =
        node.word("a time such as DUSK|NIGHT")?.split('|').map(time).collect();
    let times =
        times.ok_or_else(|| node.error("the times of day are DAY, DUSK, NIGHT and DAWN"))?;
    Ok(Condition::new(move |thought| times.contains(&thought.time)))
}
