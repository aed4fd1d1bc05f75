//! A queue of commands, each with an `init`, an `update` and a `stop`.
//!
//! Every `init` is matched by exactly one `stop`, however the command ends, so a command frees
//! what it holds in one place. Editing a queue needs no context: the hooks that an edit calls
//! for run at the next [`Queue::advance`].
//!
//! ```
//! use warband_command::{Command, Ending, Progress, Queue};
//!
//! struct Count(u32);
//!
//! impl Command<u32> for Count {
//!     type Outcome = ();
//!
//!     fn update(&mut self, total: &mut u32) -> Progress<()> {
//!         *total += 1;
//!         if *total < self.0 { Progress::Running } else { Progress::Finished(()) }
//!     }
//! }
//!
//! let (mut queue, mut total, mut endings) = (Queue::default(), 0, Vec::new());
//! queue.append(Count(3));
//! while !queue.is_idle() {
//!     queue.advance(&mut total, |_, ending| endings.push(ending));
//! }
//! assert_eq!((total, endings), (3, vec![Ending::Finished(())]));
//! ```
#![forbid(unsafe_code)]

mod command;
mod queue;

pub use command::{Command, Ending, Progress, StopReason};
pub use queue::Queue;
