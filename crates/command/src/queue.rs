//! The queue.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Command, Ending, Progress, StopReason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Waiting,
    Running,
    Suspended,
}

/// Commands in the order they will run. Dropping it calls no hook: clear and advance it first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Queue<T> {
    entries: VecDeque<(T, Stage)>,
    /// Cleared away, and yet to be stopped and reported.
    dismissed: Vec<(T, Stage)>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { entries: VecDeque::new(), dismissed: Vec::new() }
    }
}

impl<T> Queue<T> {
    /// Adds a command at the end.
    pub fn append(&mut self, command: T) {
        self.entries.push_back((command, Stage::Waiting));
    }

    /// Adds a command in front. The running one is suspended, and resumes after it.
    pub fn interrupt(&mut self, command: T) {
        self.entries.push_front((command, Stage::Waiting));
    }

    /// Puts a command in place of all others.
    pub fn replace(&mut self, command: T) {
        self.clear();
        self.append(command);
    }

    /// Cancels every command.
    pub fn clear(&mut self) {
        self.dismissed.extend(self.entries.drain(..));
    }

    /// Cancels the first command that `matches`, and says whether there was one.
    pub fn cancel(&mut self, matches: impl FnMut(&T) -> bool) -> bool {
        let place = self.iter().position(matches);
        self.dismissed.extend(place.and_then(|place| self.entries.remove(place)));
        place.is_some()
    }

    /// The number of commands that are running or to come.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether no command is running or to come. Cancelled ones may yet have to be stopped.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether there is nothing left to run, stop or report, so that the queue can be thrown away.
    pub fn is_idle(&self) -> bool {
        self.entries.is_empty() && self.dismissed.is_empty()
    }

    /// Whether the first command has begun, and is not suspended.
    pub fn is_running(&self) -> bool {
        matches!(self.entries.front(), Some((_, Stage::Running)))
    }

    /// The commands, front first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(command, _)| command)
    }

    /// The same queue with each command converted, as between its stored and its live form.
    pub fn try_map<U, E>(self, mut convert: impl FnMut(T) -> Result<U, E>) -> Result<Queue<U>, E> {
        let mut entry = |(command, stage)| Ok((convert(command)?, stage));
        Ok(Queue {
            entries: self.entries.into_iter().map(&mut entry).collect::<Result<_, E>>()?,
            dismissed: self.dismissed.into_iter().map(&mut entry).collect::<Result<_, E>>()?,
        })
    }

    /// Runs one tick: stops what was cancelled or interrupted, then updates the front command and
    /// those after it for as long as they finish. `ended` hears once of each command that leaves.
    pub fn advance<C: ?Sized>(
        &mut self,
        context: &mut C,
        mut ended: impl FnMut(T, Ending<T::Outcome>),
    ) where
        T: Command<C>,
    {
        for (mut command, stage) in self.dismissed.drain(..) {
            if stage == Stage::Running {
                command.stop(context, StopReason::Cancelled);
            }
            ended(
                command,
                if stage == Stage::Waiting { Ending::Dropped } else { Ending::Cancelled },
            );
        }
        if self.entries.front().is_some_and(|(_, stage)| *stage != Stage::Running)
            && let Some((command, stage)) =
                self.entries.iter_mut().find(|(_, stage)| *stage == Stage::Running)
        {
            command.stop(context, StopReason::Suspended);
            *stage = Stage::Suspended;
        }
        while let Some((command, stage)) = self.entries.front_mut() {
            if std::mem::replace(stage, Stage::Running) != Stage::Running {
                command.init(context);
            }
            let Progress::Finished(outcome) = command.update(context) else { break };
            command.stop(context, StopReason::Finished(outcome));
            if let Some((command, _)) = self.entries.pop_front() {
                ended(command, Ending::Finished(outcome));
            }
        }
    }
}
