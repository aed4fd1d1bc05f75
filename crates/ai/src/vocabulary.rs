//! The registry of nodes and tasks, built in or not.

use std::collections::BTreeMap;
use std::sync::Arc;

use warband_behavior::{Leaf, Status, TreeError};
use warband_orders::AnyVocabulary;

use crate::{Memory, Reading, Thought, nodes};

pub(crate) type Result<T> = std::result::Result<T, TreeError>;
type Reader<T> = Arc<dyn Fn(&mut Reading) -> Result<T> + Send + Sync>;
type Step<T> = Box<dyn Fn(&mut Thought, &mut Memory) -> T + Send + Sync>;

/// A node that does something. All units of a kind share it, so whatever one of them must
/// remember belongs in the [`Memory`].
pub struct Action {
    pub(crate) act: Step<Status>,
    pub(crate) stop: Option<Step<()>>,
}

impl Action {
    /// An action that is called once a tick for as long as it answers [`Status::Running`].
    pub fn new(act: impl Fn(&mut Thought, &mut Memory) -> Status + Send + Sync + 'static) -> Self {
        Self { act: Box::new(act), stop: None }
    }

    /// An action that succeeds at once.
    pub fn instant(act: impl Fn(&mut Thought) + Send + Sync + 'static) -> Self {
        Self::new(move |thought, _| {
            act(thought);
            Status::Success
        })
    }

    /// This action with what to do if it is interrupted, which may be by the unit's death.
    #[must_use]
    pub fn on_stop(self, stop: impl Fn(&mut Thought, &mut Memory) + Send + Sync + 'static) -> Self {
        Self { stop: Some(Box::new(stop)), ..self }
    }
}

/// A node that asks something.
pub struct Condition(pub(crate) Box<dyn Fn(&mut Thought) -> bool + Send + Sync>);

impl Condition {
    /// A condition that holds whenever `holds` says so.
    pub fn new(holds: impl Fn(&mut Thought) -> bool + Send + Sync + 'static) -> Self {
        Self(Box::new(holds))
    }
}

/// A task written in Rust. Its [`Memory`] lasts as long as the unit does.
pub trait Task: Send + Sync + 'static {
    /// Asked once a tick, running or not. Below 0 it does not run at all.
    fn priority(&self, thought: &mut Thought, memory: &mut Memory) -> i32;

    /// Called when it takes over, after the task before it has been stopped.
    fn start(&self, _thought: &mut Thought, _memory: &mut Memory) {}

    /// Called once a tick while it is the highest, first in the tick of its start.
    fn update(&self, thought: &mut Thought, memory: &mut Memory);

    /// Called once for each start. The unit may be dead by then.
    fn stop(&self, _thought: &mut Thought, _memory: &mut Memory) {}
}

/// The nodes and tasks that trees can name. Give it to a game through `Extensions::vocabulary`.
///
/// Each is a function that reads a node's arguments, once for each place where it is written.
/// Names are in capitals with hyphens, and a later one replaces an earlier.
#[derive(Clone)]
pub struct Vocabulary {
    pub(crate) nodes: BTreeMap<String, Reader<Leaf<Action, Condition>>>,
    pub(crate) tasks: BTreeMap<String, Reader<Box<dyn Task>>>,
}

impl AnyVocabulary for Vocabulary {}

impl Default for Vocabulary {
    /// The built-in nodes.
    fn default() -> Self {
        nodes::register(Self { nodes: BTreeMap::new(), tasks: BTreeMap::new() })
    }
}

impl Vocabulary {
    /// Adds an action.
    #[must_use]
    pub fn action(
        mut self,
        name: &str,
        read: impl Fn(&mut Reading) -> Result<Action> + Send + Sync + 'static,
    ) -> Self {
        self.nodes.insert(spelling(name), Arc::new(move |node| read(node).map(Leaf::Action)));
        self
    }

    /// Adds a condition. Like any other, it can be given a then and an else branch.
    #[must_use]
    pub fn condition(
        mut self,
        name: &str,
        read: impl Fn(&mut Reading) -> Result<Condition> + Send + Sync + 'static,
    ) -> Self {
        self.nodes.insert(spelling(name), Arc::new(move |node| read(node).map(Leaf::Condition)));
        self
    }

    /// Adds a task, which a scenario names in a task's key `custom`.
    #[must_use]
    pub fn task<T: Task>(
        mut self,
        name: &str,
        read: impl Fn(&mut Reading) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        self.tasks.insert(spelling(name), Arc::new(move |node| Ok(Box::new(read(node)?))));
        self
    }

    /// The names of all actions and conditions, in alphabetical order.
    pub fn node_names(&self) -> impl Iterator<Item = &str> {
        self.nodes.keys().map(String::as_str)
    }
}

fn spelling(name: &str) -> String {
    name.to_uppercase().replace('_', "-")
}
