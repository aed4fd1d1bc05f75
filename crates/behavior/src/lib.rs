//! Behaviour trees and priority tasks, for any game.
//!
//! A [`Tree`] is compiled once and shared; each agent keeps only a [`Run`], which is plain data.
//! The game supplies the leaves: a [`Vocabulary`] reads them and an [`Agent`] carries them out.
//!
//! ```
//! use warband_behavior::{Agent, Arguments, Expression, Leaf, Run, Status, Tree, TreeError, Vocabulary};
//!
//! struct Words;
//!
//! impl Vocabulary for Words {
//!     type Action = f32;
//!     type Condition = f32;
//!
//!     fn leaf(&mut self, arguments: &mut Arguments) -> Result<Leaf<f32, f32>, TreeError> {
//!         match arguments.node() {
//!             "CLIMB" => arguments.number("a height", -9.0..=9.0).map(Leaf::Action),
//!             "IF-BELOW" => arguments.number("a height", 0.0..=99.0).map(Leaf::Condition),
//!             _ => Err(arguments.unknown_node(["CLIMB", "IF-BELOW"])),
//!         }
//!     }
//! }
//!
//! struct Snail(f32);
//!
//! impl Agent for Snail {
//!     type Action = f32;
//!     type Condition = f32;
//!     type Memory = ();
//!
//!     fn holds(&mut self, height: &f32) -> bool {
//!         self.0 < *height
//!     }
//!
//!     fn act(&mut self, climb: &f32, _: &mut ()) -> Status {
//!         self.0 += climb;
//!         Status::Success
//!     }
//!
//!     fn ticks_to_wait(&mut self, least: f32, _most: f32) -> u32 {
//!         (least * 10.0) as u32
//!     }
//! }
//!
//! let written = Expression::parse("(REPEAT (IF-BELOW 5 (CLIMB 2)) (WAIT 1.0))")?;
//! let json = Expression::parse(r#"["REPEAT", ["IF-BELOW", 5, ["CLIMB", 2]], ["WAIT", 1.0]]"#)?;
//! assert_eq!(written, json);
//!
//! let tree = Tree::compile(&written, &mut Words)?;
//! let (mut snail, mut run) = (Snail(0.0), Run::default());
//! for _ in 0..100 {
//!     tree.tick(&mut run, &mut snail);
//! }
//! assert_eq!(snail.0, 6.0);
//! # Ok::<(), TreeError>(())
//! ```
#![forbid(unsafe_code)]

mod arguments;
mod error;
mod expression;
mod parser;
mod run;
mod task;
mod test;
mod tree;

pub use arguments::Arguments;
pub use error::{Position, TreeError};
pub use expression::Expression;
pub use run::{Agent, Row, Run, Status};
pub use task::{Agenda, Task, TreeTask};
pub use test::Test;
pub use tree::{Leaf, STRUCTURAL_NODES, Tree, Vocabulary};
