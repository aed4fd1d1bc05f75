//! What a mind is doing, for inspectors and tests.

use warband_behavior::{Row, Run};

use crate::Memory;
use crate::book::{Body, Book, Mind, Tree};

/// Read access to one unit's mind.
#[derive(Clone, Copy)]
pub struct MindView<'a> {
    pub(crate) book: &'a Book,
    pub(crate) mind: &'a Mind,
}

/// One of a unit's tasks.
#[derive(Clone, Copy)]
pub struct TaskView<'a> {
    /// Its name in the scenario.
    pub name: &'a str,
    /// What it reported in the last tick.
    pub priority: i32,
    /// Whether it is the one that runs.
    pub is_running: bool,
    tree: Option<(&'a Tree, &'a Run<Memory>)>,
}

impl<'a> MindView<'a> {
    /// Its tasks in the order written; none before its first tick.
    pub fn tasks(self) -> impl Iterator<Item = TaskView<'a>> {
        let agenda = &self.mind.agenda;
        self.book.tasks.iter().enumerate().filter_map(move |(index, task)| {
            let (priority, mark) = agenda.entry(index)?;
            let tree = match &task.body {
                Body::Tree(task) => Some((&task.tree, &mark.run)),
                Body::Custom(_) => None,
            };
            let is_running = agenda.running() == Some(index);
            Some(TaskView { name: &task.name, priority, is_running, tree })
        })
    }

    /// The nodes of the tree that runs alongside the tasks.
    pub fn rows(self) -> impl Iterator<Item = Row<'a>> {
        self.book.tree.iter().flat_map(move |tree| tree.rows(&self.mind.run))
    }
}

impl<'a> TaskView<'a> {
    /// The nodes of its tree; none if it is written in Rust.
    pub fn rows(self) -> impl Iterator<Item = Row<'a>> {
        self.tree.into_iter().flat_map(|(tree, run)| tree.rows(run))
    }
}
