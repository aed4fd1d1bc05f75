//! A game's own nodes, tasks and orders.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use warband::minds::{Action, Memory, Status, Task, Thought, Vocabulary};
use warband::{Command, CommandContext, Extensions, Game, Persistent, Progress};

use crate::{Play, field};

type Log = Arc<Mutex<Vec<String>>>;

const SQUADS: &str = "squads = [{ team = 1, units = { grunt = 1 }, at = [8.5, 8.5] }]\n";

/// Reports one priority after another, and the last for ever.
struct Scripted {
    name: String,
    priorities: Vec<i32>,
    log: Log,
}

impl Scripted {
    fn note(&self, what: &str) {
        self.log.lock().unwrap().push(format!("{what} {}", self.name));
    }
}

impl Task for Scripted {
    fn priority(&self, thought: &mut Thought, _: &mut Memory) -> i32 {
        self.priorities[(thought.world().tick().number() as usize).min(self.priorities.len() - 1)]
    }

    fn start(&self, _: &mut Thought, _: &mut Memory) {
        self.note("start");
    }

    fn update(&self, _: &mut Thought, _: &mut Memory) {
        self.note("run");
    }

    fn stop(&self, _: &mut Thought, _: &mut Memory) {
        self.note("stop");
    }
}

#[test]
fn the_highest_task_runs_a_tie_keeps_it_and_death_stops_it() {
    let log = Log::default();
    let shared = log.clone();
    let vocabulary = Vocabulary::default().task("SCRIPTED", move |node| {
        let (name, mut priorities) = (node.word("a name")?.into(), Vec::new());
        while let Some(priority) = node.optional_number("a priority", -9.0..=9.0)? {
            priorities.push(priority as i32);
        }
        Ok(Scripted { name, priorities, log: shared.clone() })
    });
    let scenario = field(&format!(
        "{SQUADS}minds.grunt.tasks = [
            {{ name = 'a', custom = '(SCRIPTED a 1 2 3)' }},
            {{ name = 'b', custom = '(SCRIPTED b 2)' }},
        ]"
    ));
    let mut game =
        Game::with_extensions(&scenario, Extensions::default().vocabulary(vocabulary)).unwrap();
    game.run(2);
    game.hurt(game.all("grunt")[0], 1000.0);
    game.run(3);
    let wanted = ["start b", "run b", "run b", "stop b", "start a", "run a", "stop a"];
    assert_eq!(*log.lock().unwrap(), wanted);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Count {
    count: u32,
}

impl Persistent for Count {
    const NAME: &'static str = "count";
}

impl Command for Count {
    fn update(&mut self, _: &mut CommandContext<'_>) -> Progress {
        self.count -= 1;
        if self.count == 0 { Progress::Finished(warband::Outcome::Done) } else { Progress::Running }
    }
}

#[test]
fn a_nodes_memory_is_saved_and_a_load_needs_the_node() {
    let extensions = || {
        let count = |_: &mut Thought, memory: &mut Memory| {
            let count = memory.recall::<Count>().unwrap_or_default().count + 1;
            memory.keep(&Count { count }).unwrap();
            if count < 10 { Status::Running } else { Status::Success }
        };
        Extensions::default()
            .vocabulary(Vocabulary::default().action("COUNT", move |_| Ok(Action::new(count))))
    };
    let scenario = field(&format!("{SQUADS}minds.grunt.tree = '(SEQUENCE (COUNT) (REMOVE SELF))'"));
    let mut game = Game::with_extensions(&scenario, extensions()).unwrap();
    game.run(6);
    let save = game.to_bytes().unwrap();
    let mut loaded = Game::from_bytes(&save, extensions()).unwrap();
    assert_eq!(loaded.until(20, |game| game.all("grunt").is_empty()), 4);
    let error = Game::from_bytes(&save, Extensions::default()).err().unwrap();
    assert!(error.to_string().contains("unknown node `COUNT`"), "{error}");
}

#[test]
fn a_tree_gives_a_games_own_order() {
    let tree = r#"(SEQUENCE (ORDER count "count = 7") (REMOVE SELF))"#;
    let scenario = field(&format!("{SQUADS}minds.grunt.tree = '{tree}'"));
    let extensions = Extensions::default().command::<Count>();
    let mut game = Game::with_extensions(&scenario, extensions).unwrap();
    assert_eq!(game.until(20, |game| game.all("grunt").is_empty()), 8);
}
