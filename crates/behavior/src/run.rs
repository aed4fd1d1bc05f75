//! One agent's way through a tree.

use serde::{Deserialize, Serialize};

use crate::Tree;
use crate::tree::Role;

/// How a node stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It needs another tick.
    Running,
    /// It is done.
    Success,
    /// It cannot be done.
    Failure,
    /// There was nothing to do, as for a false condition without an else. A SEQUENCE goes on
    /// after it, and so does a SELECTOR.
    Skipped,
}

impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// Whoever runs a tree: it carries out the leaves.
pub trait Agent {
    /// What an action compiles to.
    type Action;
    /// What a condition compiles to.
    type Condition;
    /// What an action remembers from one tick to the next. It starts as the default each time.
    type Memory: Default;

    /// Answers a condition.
    fn holds(&mut self, condition: &Self::Condition) -> bool;

    /// Does one tick of an action.
    fn act(&mut self, action: &Self::Action, memory: &mut Self::Memory) -> Status;

    /// Called once for an action that is interrupted while it is running.
    fn stop(&mut self, _action: &Self::Action, _memory: Self::Memory) {}

    /// How many ticks a WAIT of between that many seconds lasts. The two are often equal.
    fn ticks_to_wait(&mut self, least: f32, most: f32) -> u32;
}

/// Where one agent is in one tree. The default is at the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run<M>(Vec<Cell<M>>);

/// The state of one node. Below a node that is not running, all are idle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Cell<M> {
    Idle,
    /// A child that has finished while its PARALLEL goes on.
    Spent,
    /// The ticks left to wait, the rounds done, or how many children have been passed.
    At(u32),
    Acting(M),
}

impl<M> Cell<M> {
    fn is_running(&self) -> bool {
        matches!(self, Self::At(_) | Self::Acting(_))
    }
}

impl<M> Default for Run<M> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<M> Run<M> {
    /// Whether the tree has started and not yet ended.
    pub fn is_running(&self) -> bool {
        self.0.first().is_some_and(Cell::is_running)
    }
}

/// One line of a tree, for an inspector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// 0 for the root.
    pub depth: usize,
    /// The node's name and arguments.
    pub label: &'a str,
    /// Whether the node will go on in the next tick.
    pub is_running: bool,
}

impl<A, Q> Tree<A, Q> {
    /// Runs the tree for one tick. Once it has ended, the next tick starts it again.
    ///
    /// A loop starts at most one round a tick, so this always returns.
    pub fn tick<C>(&self, run: &mut Run<C::Memory>, agent: &mut C) -> Status
    where
        C: Agent<Action = A, Condition = Q>,
    {
        run.0.resize_with(self.nodes.len(), || Cell::Idle);
        Walk { tree: self, cells: &mut run.0, agent }.tick(0)
    }

    /// Interrupts every running action, and puts the run back at the start.
    pub fn stop<C>(&self, run: &mut Run<C::Memory>, agent: &mut C)
    where
        C: Agent<Action = A, Condition = Q>,
    {
        run.0.resize_with(self.nodes.len(), || Cell::Idle);
        Walk { tree: self, cells: &mut run.0, agent }.stop(0);
    }

    /// The nodes in the order written.
    pub fn rows<'a, M>(&'a self, run: &'a Run<M>) -> impl Iterator<Item = Row<'a>> {
        self.nodes.iter().enumerate().filter_map(|(index, node)| {
            let is_running = run.0.get(index).is_some_and(Cell::is_running);
            Some(Row { depth: node.depth.into(), label: node.label.as_deref()?, is_running })
        })
    }
}

struct Walk<'a, C: Agent> {
    tree: &'a Tree<C::Action, C::Condition>,
    cells: &'a mut [Cell<C::Memory>],
    agent: &'a mut C,
}

impl<C: Agent> Walk<'_, C> {
    fn tick(&mut self, node: usize) -> Status {
        let at = if let Cell::At(count) = self.cells[node] { Some(count) } else { None };
        let (status, count) = match &self.tree.nodes[node].role {
            Role::Act(action) => return self.act(node, action),
            Role::Sequence => self.in_turn(node, at, Status::Failure, Status::Success),
            Role::Selector => self.in_turn(node, at, Status::Success, Status::Failure),
            Role::Parallel => (self.together(node), 0),
            Role::Repeat(limit) => self.repeat(node + 1, at.unwrap_or(0), *limit),
            Role::Until => match self.tick(node + 1) {
                Status::Success => (Status::Success, 0),
                _ => (Status::Running, 0),
            },
            Role::Wait { least, most } => {
                match at.unwrap_or_else(|| self.agent.ticks_to_wait(*least, *most)) {
                    0 => (Status::Success, 0),
                    left => (Status::Running, left - 1),
                }
            }
            Role::If(test) => {
                // The branch that was chosen runs to its end without the test being asked again.
                let branch = at.unwrap_or_else(|| u32::from(!test.holds(self.agent)));
                let status = match self.tree.children(node).nth(branch as usize) {
                    Some(child) => self.tick(child),
                    None if self.tree.nodes[node].end == node + 1 => Status::from(branch == 0),
                    None => Status::Skipped,
                };
                (status, branch)
            }
        };
        self.cells[node] = if status == Status::Running { Cell::At(count) } else { Cell::Idle };
        status
    }

    fn act(&mut self, node: usize, action: &C::Action) -> Status {
        let mut memory = match std::mem::replace(&mut self.cells[node], Cell::Idle) {
            Cell::Acting(memory) => memory,
            _ => C::Memory::default(),
        };
        let status = self.agent.act(action, &mut memory);
        if status == Status::Running {
            self.cells[node] = Cell::Acting(memory);
        }
        status
    }

    /// Runs children until one is running or comes to `decisive`.
    fn in_turn(
        &mut self,
        node: usize,
        at: Option<u32>,
        decisive: Status,
        otherwise: Status,
    ) -> (Status, u32) {
        for (place, child) in (0..).zip(self.tree.children(node)).skip(at.unwrap_or(0) as usize) {
            let status = self.tick(child);
            if status == Status::Running || status == decisive {
                return (status, place);
            }
        }
        (otherwise, 0)
    }

    fn together(&mut self, node: usize) -> Status {
        let mut status = Status::Success;
        for child in self.tree.children(node) {
            if matches!(self.cells[child], Cell::Spent) {
                continue;
            }
            match (self.tick(child), &self.tree.nodes[child].role) {
                (Status::Running, _) => status = Status::Running,
                (ending @ Status::Failure, _) | (ending, Role::Until) => {
                    status = ending;
                    break;
                }
                _ => self.cells[child] = Cell::Spent,
            }
        }
        if status != Status::Running {
            self.stop(node);
        }
        status
    }

    fn repeat(&mut self, body: usize, mut rounds: u32, limit: Option<u32>) -> (Status, u32) {
        // A round from an earlier tick is followed at once, so that a loop keeps its period.
        for _ in 0..=u8::from(self.cells[body].is_running()) {
            if self.tick(body) == Status::Running {
                break;
            }
            rounds += u32::from(limit.is_some());
            if limit.is_some_and(|limit| rounds >= limit) {
                return (Status::Success, 0);
            }
        }
        (Status::Running, rounds)
    }

    fn stop(&mut self, node: usize) {
        for index in node..self.tree.nodes[node].end {
            let cell = std::mem::replace(&mut self.cells[index], Cell::Idle);
            if let (Cell::Acting(memory), Role::Act(action)) = (cell, &self.tree.nodes[index].role)
            {
                self.agent.stop(action, memory);
            }
        }
    }
}
