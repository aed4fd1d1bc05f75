//! Tasks that compete by priority.

use serde::{Deserialize, Serialize};

use crate::{Agent, Run, Test, Tree};

/// Something that an agent `C` may be doing. It is shared; each agent keeps its own `State`.
pub trait Task<C> {
    /// What one agent remembers about it.
    type State: Default;

    /// Asked once a tick, running or not. Below 0 it does not run at all.
    fn priority(&self, state: &mut Self::State, agent: &mut C) -> i32;

    /// Called when it takes over, after the task before it has been stopped.
    fn start(&self, _state: &mut Self::State, _agent: &mut C) {}

    /// Called once a tick while it is the highest, first in the tick of its start.
    fn update(&self, state: &mut Self::State, agent: &mut C);

    /// Called once for each start.
    fn stop(&self, _state: &mut Self::State, _agent: &mut C) {}
}

/// How one agent's tasks stand. Give it the same tasks on every call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agenda<S> {
    running: Option<usize>,
    entries: Vec<(i32, S)>,
}

impl<S: Default> Agenda<S> {
    /// Asks every task for its priority and runs the highest. A tie keeps the running one, and
    /// otherwise goes to the first.
    pub fn tick<C>(&mut self, tasks: &[impl Task<C, State = S>], agent: &mut C) {
        self.entries.resize_with(tasks.len(), Default::default);
        let mut best: Option<(usize, i32)> = None;
        for (index, (task, (priority, state))) in tasks.iter().zip(&mut self.entries).enumerate() {
            *priority = task.priority(state, agent);
            let wins = |(_, highest)| {
                *priority > highest || *priority == highest && self.running == Some(index)
            };
            if *priority >= 0 && best.is_none_or(wins) {
                best = Some((index, *priority));
            }
        }
        let chosen = best.map(|(index, _)| index);
        let is_new = chosen != self.running;
        if is_new {
            self.stop(tasks, agent);
            self.running = chosen;
        }
        if let Some(index) = chosen {
            let (task, (_, state)) = (&tasks[index], &mut self.entries[index]);
            if is_new {
                task.start(state, agent);
            }
            task.update(state, agent);
        }
    }

    /// Stops the running task, as when the agent dies.
    pub fn stop<C>(&mut self, tasks: &[impl Task<C, State = S>], agent: &mut C) {
        if let Some(index) = self.running.take()
            && let (Some(task), Some((_, state))) = (tasks.get(index), self.entries.get_mut(index))
        {
            task.stop(state, agent);
        }
    }

    /// The index of the task that is running.
    pub fn running(&self) -> Option<usize> {
        self.running
    }

    /// What a task last reported, and its state; `None` before the first tick.
    pub fn entry(&self, task: usize) -> Option<(i32, &S)> {
        self.entries.get(task).map(|(priority, state)| (*priority, state))
    }
}

/// A task that is a tree. If the tree ends and the task is still the highest, it starts again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TreeTask<A, Q> {
    /// What it does.
    pub tree: Tree<A, Q>,
    /// Its priority while its test holds.
    pub priority: i32,
    /// Its priority while that does not hold.
    pub otherwise: i32,
    /// The test; `None` always holds.
    pub when: Option<Test<Q>>,
    /// Takes the place of `when` while the tree is running.
    pub lasts_while: Option<Test<Q>>,
}

impl<A, Q> TreeTask<A, Q> {
    /// A task with a fixed priority.
    pub fn new(tree: Tree<A, Q>, priority: i32) -> Self {
        Self { tree, priority, otherwise: -1, when: None, lasts_while: None }
    }
}

impl<C: Agent> Task<C> for TreeTask<C::Action, C::Condition> {
    type State = Run<C::Memory>;

    fn priority(&self, run: &mut Self::State, agent: &mut C) -> i32 {
        let test = self.lasts_while.as_ref().filter(|_| run.is_running()).or(self.when.as_ref());
        if test.is_none_or(|test| test.holds(agent)) { self.priority } else { self.otherwise }
    }

    fn update(&self, run: &mut Self::State, agent: &mut C) {
        self.tree.tick(run, agent);
    }

    fn stop(&self, run: &mut Self::State, agent: &mut C) {
        self.tree.stop(run, agent);
    }
}
