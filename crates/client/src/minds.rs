//! What the HUD is told about minds.

use warband::minds::{MindView, Row};
use warband::{Game, UnitId};

/// The hero, and one unit's mind.
pub struct MindReport {
    /// The hero, if it has a mind to read controls.
    pub steerable: Option<UnitId>,
    /// How many the player has killed.
    pub kills: u32,
    /// The mind of the first selected unit.
    pub inspected: Option<MindSheet>,
}

/// A mind's tasks and trees.
pub struct MindSheet {
    /// Each with its priority.
    pub tasks: Vec<(Line, i32)>,
    /// The running task's tree.
    pub running: Vec<Line>,
    /// The tree that runs alongside the tasks.
    pub alongside: Vec<Line>,
}

/// A task or a node.
pub struct Line {
    /// How far down its tree it is.
    pub depth: usize,
    /// What it says.
    pub label: String,
    /// Whether it runs.
    pub is_running: bool,
}

impl MindReport {
    pub(crate) fn new(game: &Game, selection: &[UnitId]) -> Self {
        let first = selection.iter().find(|&&unit| game.world().unit(unit).is_some());
        Self {
            steerable: game.hero().filter(|&hero| game.mind(hero).is_some()),
            kills: game.kills().unwrap_or(0),
            inspected: first.and_then(|&unit| game.mind(unit)).map(MindSheet::new),
        }
    }
}

impl MindSheet {
    fn new(mind: MindView<'_>) -> Self {
        let line = |row: Row<'_>| Line {
            depth: row.depth,
            label: row.label.into(),
            is_running: row.is_running,
        };
        let tasks = mind.tasks().map(|task| {
            (Line { depth: 0, label: task.name.into(), is_running: task.is_running }, task.priority)
        });
        let running = mind.tasks().filter(|task| task.is_running).flat_map(|task| task.rows());
        Self {
            tasks: tasks.collect(),
            running: running.map(line).collect(),
            alongside: mind.rows().map(line).collect(),
        }
    }
}
