//! The stored form of the events that wait for the next step. Hooks and minds will still hear of
//! them, so they are state. Between steps they come from inputs alone, which report only spawns.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warband_model::{Event, KindId, SquadId, UnitId, report};

#[derive(Serialize, Deserialize)]
enum Unreported {
    Spawned { unit: UnitId, squad: SquadId, kind: KindId, tag: u64 },
}

pub fn serialize<S: Serializer>(events: &[Event], serializer: S) -> Result<S::Ok, S::Error> {
    let store = |event: &Event| match *event {
        Event::Spawned { unit, squad, kind, tag, .. } => {
            Some(Unreported::Spawned { unit, squad, kind, tag })
        }
        _ => None,
    };
    events.iter().filter_map(store).collect::<Vec<_>>().serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Event>, D::Error> {
    let restore =
        |Unreported::Spawned { unit, squad, kind, tag }| report::spawned(unit, squad, kind, tag);
    Ok(Vec::deserialize(deserializer)?.into_iter().map(restore).collect())
}
