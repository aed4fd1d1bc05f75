//! What a scenario asked for and did not get, told on standard error.

use std::io::Write;

use warband::{Event, Game, SquadId};

/// Tells of the orders and the units that the last step, or the start, had to leave out.
pub fn warn(game: &Game) {
    for warning in game.events().iter().filter_map(|event| describe(event, game)) {
        // A closed standard error is no reason to stop the game.
        writeln!(std::io::stderr(), "warning: tick {}: {warning}", game.tick()).ok();
    }
}

/// The key of a spawner's list in a scenario file.
pub fn spawner_list(is_random: bool) -> &'static str {
    if is_random { "random_spawners" } else { "spawners" }
}

fn describe(event: &Event, game: &Game) -> Option<String> {
    let name_of = |id: SquadId| match game.world().squad(id).map(|squad| squad.name()) {
        None | Some("") => format!("squad {id}"),
        Some(name) => format!("`{name}`"),
    };
    match *event {
        Event::OrderRefused { squad, reason, .. } => {
            Some(format!("an order for {} was not given: {reason}", name_of(squad)))
        }
        Event::SpawnerBlocked { spawner, is_random, missing, .. } => {
            let list = spawner_list(is_random);
            Some(format!("{list}[{spawner}] found no room for {missing} of its units"))
        }
        _ => None,
    }
}
