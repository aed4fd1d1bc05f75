//! The trace: one line of JSON for each tick, with every living unit and the events.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use warband::{Actor, Event, Game, KindId, Outcome, SquadId};

use crate::failure::Failure;
use crate::warnings::spawner_list;

pub struct Trace {
    path: PathBuf,
    file: BufWriter<File>,
    /// A squad's last order ends in the tick in which it falls, when the game has forgotten its name.
    squad_names: BTreeMap<SquadId, Value>,
}

impl Trace {
    /// Creates the file, and writes the line for the game as it stands.
    pub fn begin(path: &Path, game: &Game) -> Result<Self, Failure> {
        let file =
            BufWriter::with_capacity(1 << 16, File::create(path).map_err(Failure::of_file(path))?);
        let mut trace = Self { path: path.into(), file, squad_names: BTreeMap::new() };
        trace.write_tick(game).map(|()| trace)
    }

    pub fn write_tick(&mut self, game: &Game) -> Result<(), Failure> {
        self.write_line(game).map_err(Failure::of_file(&self.path))
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.file.flush().map_err(Failure::of_file(&self.path))
    }

    fn write_line(&mut self, game: &Game) -> io::Result<()> {
        let world = game.world();
        self.squad_names.extend(world.squads().map(|squad| (squad.id(), squad.name().into())));
        let kinds: Vec<Value> =
            world.rules().kinds().iter().map(|kind| kind.name.as_str().into()).collect();
        write!(
            self.file,
            r#"{{"tick":{},"path_work":{},"units":["#,
            game.tick(),
            game.stats().planning.path_work
        )?;
        for (index, unit) in world.units().enumerate() {
            let (squad, kind) = (
                &self.squad_names[&unit.squad().id()],
                &kinds[usize::from(unit.kind_id().number())],
            );
            let order = Value::from(game.current_order(unit.id()).map(|order| order.name));
            let (comma, id, at, hp) =
                (if index == 0 { "" } else { "," }, unit.id(), unit.position(), unit.health());
            write!(
                self.file,
                r#"{comma}{{"id":{id},"squad":{squad},"kind":{kind},"x":{:.5},"y":{:.5},"hp":{hp},"order":{order}"#,
                at.x, at.y
            )?;
            self.file.write_all(if unit.is_on_map() { b"}" } else { br#","off_map":true}"# })?;
        }
        let events: Value =
            game.events().iter().filter_map(|event| self.describe(event, game)).collect();
        self.squad_names.retain(|&squad, _| world.squad(squad).is_some());
        writeln!(self.file, r#"],"events":{events}}}"#)
    }

    fn describe(&self, event: &Event, game: &Game) -> Option<Value> {
        let name_of = |kind: KindId, attack: u8| {
            Some(&game.world().rules().kind(kind)?.attacks.get(usize::from(attack))?.name)
        };
        Some(match *event {
            Event::Attack { from, to: Some(to), kind, attack, .. } => {
                json!({ "type": "attack", "from": from, "to": to, "attack": name_of(kind, attack) })
            }
            Event::Attack { from, to: None, kind, attack, .. } => {
                json!({ "type": "attack_ground", "from": from, "attack": name_of(kind, attack) })
            }
            Event::Hit { from, to, kind, attack, damage, .. } => {
                json!({ "type": "hit", "from": from, "to": to, "attack": name_of(kind, attack), "damage": damage })
            }
            Event::Died { unit, killer, .. } => {
                json!({ "type": "died", "unit": unit, "killer": killer })
            }
            Event::Removed { unit, .. } => json!({ "type": "removed", "unit": unit }),
            Event::Spawned { unit, .. } if game.tick().number() > 0 => {
                json!({ "type": "spawned", "unit": unit })
            }
            Event::SpawnerBlocked { spawner, is_random, missing, .. } => {
                json!({ "type": "spawner_blocked", "list": spawner_list(is_random), "index": spawner, "missing": missing })
            }
            Event::OrderRefused { squad, reason, .. } => {
                json!({ "type": "order_refused", "squad": self.squad_names.get(&squad), "reason": reason.name() })
            }
            Event::OrderEnded { actor, name, outcome, .. }
                if name != "stop" && outcome != Outcome::Dropped =>
            {
                let (key, receiver) = match actor {
                    Actor::Squad(squad) => ("squad", json!(self.squad_names.get(&squad))),
                    Actor::Unit(unit) => ("unit", json!(unit)),
                };
                json!({ "type": "order_ended", key: receiver, "order": name, "outcome": outcome.name() })
            }
            _ => return None,
        })
    }
}
