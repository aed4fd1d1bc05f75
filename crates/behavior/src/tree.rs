//! From an expression to a tree that any number of agents can run.

use std::ops::RangeInclusive;

use crate::test::CONNECTIVES;
use crate::{Arguments, Expression, Test, TreeError};

/// The nodes that every tree knows, whatever its vocabulary.
pub const STRUCTURAL_NODES: &[&str] = &[
    "ALWAYS", "AND", "IF", "NOT", "OR", "PARALLEL", "REPEAT", "SELECTOR", "SEQUENCE", "UNTIL",
    "WAIT",
];

const MAX_SECONDS: f32 = 1e6;
const MAX_REPEATS: u32 = 1_000_000;

/// A node of the game's own.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaf<A, Q> {
    /// It does something, and has no children.
    Action(A),
    /// It asks something, and may have a then and an else branch.
    Condition(Q),
}

/// Reads the game's own nodes.
pub trait Vocabulary {
    /// What an action compiles to.
    type Action;
    /// What a condition compiles to.
    type Condition;

    /// Reads the node that [`Arguments::node`] names.
    fn leaf(
        &mut self,
        arguments: &mut Arguments,
    ) -> Result<Leaf<Self::Action, Self::Condition>, TreeError>;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Role<A, Q> {
    Sequence,
    Selector,
    Parallel,
    /// Runs its one child that many times, or for ever.
    Repeat(Option<u32>),
    Until,
    Wait {
        least: f32,
        most: f32,
    },
    If(Test<Q>),
    Act(A),
}

/// Nodes lie in the order written, so a node's descendants follow it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node<A, Q> {
    pub role: Role<A, Q>,
    /// The index of the first node that is not among its descendants.
    pub end: usize,
    /// What an inspector shows; `None` for a node that was not written.
    pub label: Option<Box<str>>,
    pub depth: u8,
}

/// A compiled tree with actions `A` and conditions `Q`. Running it never changes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree<A, Q> {
    pub(crate) nodes: Vec<Node<A, Q>>,
}

impl<A, Q> Tree<A, Q> {
    /// Gives every name in an expression its meaning.
    pub fn compile(
        expression: &Expression,
        vocabulary: &mut impl Vocabulary<Action = A, Condition = Q>,
    ) -> Result<Self, TreeError> {
        let mut tree = Self { nodes: Vec::new() };
        tree.add(expression, 0, vocabulary).map(|()| tree)
    }

    fn add(
        &mut self,
        expression: &Expression,
        depth: u8,
        vocabulary: &mut impl Vocabulary<Action = A, Condition = Q>,
    ) -> Result<(), TreeError> {
        let (mut children, mut label) = (&expression.children[..], expression.label());
        let role = if CONNECTIVES.contains(&expression.name()) {
            (children, label) = (&[], expression.to_string());
            Role::If(Test::compile(expression, vocabulary)?)
        } else if expression.name() == "IF" {
            Arguments::read(expression, |_| Ok(()))?;
            let (test, branches) =
                children.split_first().ok_or_else(|| expression.error("IF needs a condition"))?;
            (children, label) = (branches, format!("IF {test}"));
            Role::If(Test::compile(test, vocabulary)?)
        } else {
            Arguments::read(expression, |arguments| Role::read(arguments, vocabulary))?
        };
        role.check_children(expression, children)?;

        let (first, is_loop) = (self.nodes.len(), matches!(role, Role::Repeat(_)));
        self.nodes.push(Node { role, end: 0, label: Some(label.into()), depth });
        if is_loop && children.len() > 1 {
            self.nodes.push(Node { role: Role::Sequence, end: 0, label: None, depth });
        }
        let opened = first..self.nodes.len();
        children.iter().try_for_each(|child| self.add(child, depth + 1, vocabulary))?;
        let end = self.nodes.len();
        self.nodes[opened].iter_mut().for_each(|node| node.end = end);
        Ok(())
    }

    pub(crate) fn children(&self, parent: usize) -> impl Iterator<Item = usize> + '_ {
        let within = move |child: usize| (child < self.nodes[parent].end).then_some(child);
        std::iter::successors(within(parent + 1), move |&child| within(self.nodes[child].end))
    }
}

impl<A, Q> Role<A, Q> {
    fn read(
        arguments: &mut Arguments,
        vocabulary: &mut impl Vocabulary<Action = A, Condition = Q>,
    ) -> Result<Self, TreeError> {
        Ok(match arguments.node() {
            "SEQUENCE" => Self::Sequence,
            "SELECTOR" => Self::Selector,
            "PARALLEL" => Self::Parallel,
            "UNTIL" => Self::Until,
            "REPEAT" if arguments.is_empty() => Self::Repeat(None),
            "REPEAT" => Self::Repeat(Some(arguments.whole("a count", 1..=MAX_REPEATS)?)),
            "WAIT" => {
                let least = arguments.number("seconds", 0.0..=MAX_SECONDS)?;
                let most = arguments.optional_number("seconds", least..=MAX_SECONDS)?;
                Self::Wait { least, most: most.unwrap_or(least) }
            }
            _ => match vocabulary.leaf(arguments)? {
                Leaf::Action(action) => Self::Act(action),
                Leaf::Condition(condition) => Self::If(Test::of(condition)),
            },
        })
    }

    fn check_children(&self, node: &Expression, children: &[Expression]) -> Result<(), TreeError> {
        let (allowed, rule): (RangeInclusive<usize>, _) = match self {
            Self::Wait { .. } | Self::Act(_) => (0..=0, "takes no children"),
            Self::If(_) => (0..=2, "takes only a then and an else branch"),
            Self::Until => (1..=1, "takes one child"),
            _ => (1..=usize::MAX, "needs a child"),
        };
        if allowed.contains(&children.len()) {
            return Ok(());
        }
        Err(children.get(*allowed.end()).unwrap_or(node).error(format!("{} {rule}", node.name())))
    }
}
