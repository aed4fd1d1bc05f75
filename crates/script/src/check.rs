//! Faults that only a scenario built in code can have, since a file names its squads.

use warband_model::{Error, InvalidValue};
use warband_scenario::{EndCondition, Entry, Scenario, ScriptedOrder};

/// Refuses an order or an ending that names a squad the scenario does not have.
pub(crate) fn squad_indices(scenario: &Scenario) -> Result<(), (Option<Entry>, Error)> {
    let check = |entry: Entry, squad: Option<usize>| match squad {
        Some(squad) if squad >= scenario.squads.len() => {
            let fault = InvalidValue::new("squad", "must be an index into the scenario's squads");
            Err((Some(entry), fault.into()))
        }
        _ => Ok(()),
    };
    for (index, timed) in scenario.orders.iter().enumerate() {
        check(Entry::Order(index), Some(timed.squad))?;
        check(Entry::Order(index), target_of(&timed.order))?;
    }
    for (index, spawner) in scenario.spawners.iter().enumerate() {
        check(Entry::Spawner(index), spawner.order.as_ref().and_then(target_of))?;
    }
    for (index, ending) in scenario.endings.iter().enumerate() {
        if let EndCondition::SquadDead(squad) = ending.condition {
            check(Entry::Ending(index), Some(squad))?;
        }
    }
    Ok(())
}

fn target_of(order: &ScriptedOrder) -> Option<usize> {
    match *order {
        ScriptedOrder::Attack(squad)
        | ScriptedOrder::Follow(squad)
        | ScriptedOrder::Approach { squad, .. } => Some(squad),
        _ => None,
    }
}
