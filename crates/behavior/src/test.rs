//! Conditions, and what AND, OR and NOT make of them.

use crate::{Agent, Arguments, Expression, Leaf, TreeError, Vocabulary};

/// The nodes that make one test of others.
pub(crate) const CONNECTIVES: [&str; 4] = ["ALWAYS", "AND", "NOT", "OR"];

/// A question that is answered at once, and remembers nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Test<Q>(Logic<Q>);

#[derive(Clone, Debug, PartialEq)]
enum Logic<Q> {
    Is(Q),
    Not(Box<Test<Q>>),
    All(Vec<Test<Q>>),
    Any(Vec<Test<Q>>),
}

impl<Q> Test<Q> {
    pub(crate) fn of(condition: Q) -> Self {
        Self(Logic::Is(condition))
    }

    /// Reads a condition without branches, or ALWAYS, AND, OR or NOT.
    pub fn compile(
        expression: &Expression,
        vocabulary: &mut impl Vocabulary<Condition = Q>,
    ) -> Result<Self, TreeError> {
        let name = expression.name();
        let no_condition = || expression.error(format!("{name} is not a condition"));
        if !crate::STRUCTURAL_NODES.contains(&name) {
            let leaf = Arguments::read(expression, |arguments| vocabulary.leaf(arguments))?;
            return match (leaf, expression.children.first()) {
                (Leaf::Action(_), _) => Err(no_condition()),
                (Leaf::Condition(condition), None) => Ok(Self::of(condition)),
                (_, Some(branch)) => Err(branch.error(format!("{name} can have no branches here"))),
            };
        }
        if !CONNECTIVES.contains(&name) {
            return Err(no_condition());
        }
        Arguments::read(expression, |_| Ok(()))?;
        let parts = expression.children.iter().map(|child| Self::compile(child, vocabulary));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        Ok(Self(match (name, parts.len()) {
            ("ALWAYS", 0) | ("AND", 1..) => Logic::All(parts),
            ("OR", 1..) => Logic::Any(parts),
            ("NOT", 1) => Logic::Not(Box::new(parts.remove(0))),
            ("ALWAYS", _) => return Err(expression.error("ALWAYS takes no children")),
            ("NOT", _) => return Err(expression.error("NOT takes one condition")),
            _ => return Err(expression.error(format!("{name} needs a condition"))),
        }))
    }

    /// Asks the conditions from left to right, and no more of them than it must.
    pub fn holds(&self, agent: &mut impl Agent<Condition = Q>) -> bool {
        match &self.0 {
            Logic::Is(condition) => agent.holds(condition),
            Logic::Not(test) => !test.holds(agent),
            Logic::All(tests) => tests.iter().all(|test| test.holds(agent)),
            Logic::Any(tests) => tests.iter().any(|test| test.holds(agent)),
        }
    }
}
