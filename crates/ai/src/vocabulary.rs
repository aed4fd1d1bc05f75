//! The registry of nodes and tasks, built in or not.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use warband_behavior::Leaf;
use warband_orders::AnyVocabulary;

use crate::reading::Result;
use crate::{Action, Condition, Reading, Task};

type Reader<T> = Arc<dyn Fn(&mut Reading) -> Result<T> + Send + Sync>;

/// The nodes and tasks that trees can name. Give it to a game through `Extensions::vocabulary`.
///
/// Each is a function that reads a node's arguments, once for each place where it is written.
/// Names are in capitals with hyphens, and a later one replaces an earlier.
#[derive(Clone)]
pub struct Vocabulary {
    pub(crate) nodes: BTreeMap<String, Reader<Leaf<Action, Condition>>>,
    pub(crate) tasks: BTreeMap<String, Reader<Box<dyn Task>>>,
    /// The nodes that are still the engine's own.
    pub(crate) built_in: BTreeSet<String>,
}

impl AnyVocabulary for Vocabulary {}

impl Vocabulary {
    /// Adds an action.
    #[must_use]
    pub fn action(
        mut self,
        name: &str,
        read: impl Fn(&mut Reading) -> Result<Action> + Send + Sync + 'static,
    ) -> Self {
        self.built_in.remove(&spelling(name));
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
        self.built_in.remove(&spelling(name));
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
