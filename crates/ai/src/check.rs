//! Compiling a scenario's trees without the code of the game that they are for.

use warband_orders::{Extensions, Orders};
use warband_scenario::{FileError, Scenario};
use warband_units::World;

use crate::book::{Library, Plans};
use crate::reading::Result;
use crate::{Action, Condition, Memory, Reading, Task, Thought, Vocabulary, nodes};

/// Finds the first fault in a scenario's trees. The game's own `nodes`, which may be tasks, and
/// `orders` pass with any arguments.
pub fn check(
    scenario: &Scenario,
    world: &World,
    nodes: &[String],
    orders: &[String],
) -> std::result::Result<(), FileError> {
    let orders = orders.to_vec();
    let vocabulary = Vocabulary::default().action("ORDER", move |node| {
        let foreign: Vec<_> = orders.iter().map(|name| (name.as_str(), ())).collect();
        match node.optional_choice(&foreign) {
            Some(()) => skip_arguments(node).map(|()| Action::instant(|_| {})),
            None => nodes::order(node),
        }
    });
    // A condition may stand wherever an action may.
    let vocabulary = nodes.iter().fold(vocabulary, |vocabulary, name| {
        vocabulary
            .condition(name, |node| skip_arguments(node).map(|()| Condition::new(|_| false)))
            .task(name, |node| skip_arguments(node).map(|()| Foreign))
    });
    let orders = Orders::new(Extensions::default().vocabulary(vocabulary))
        .map_err(|error| FileError::new(&scenario.name, error))?;
    Library::compile(&Plans::of(scenario), world, &orders).map(drop)
}

fn skip_arguments(node: &mut Reading) -> Result<()> {
    while !node.is_empty() {
        if node.optional_number("a number", f32::MIN..=f32::MAX)?.is_none() {
            node.word("a word")?;
        }
    }
    Ok(())
}

/// Stands in for a task that is compiled and never run.
struct Foreign;

impl Task for Foreign {
    fn priority(&self, _: &mut Thought, _: &mut Memory) -> i32 {
        -1
    }

    fn update(&self, _: &mut Thought, _: &mut Memory) {}
}
