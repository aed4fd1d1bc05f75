//! Actions, conditions and tasks, and how a thought runs them.

use warband_behavior::{Agent, Status};

use crate::{Memory, Thought};

type Step<T> = Box<dyn Fn(&mut Thought, &mut Memory) -> T + Send + Sync>;

/// A node that does something. All units of a kind share it, so whatever one of them must
/// remember belongs in the [`Memory`].
pub struct Action {
    act: Step<Status>,
    stop: Option<Step<()>>,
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
pub struct Condition(Box<dyn Fn(&mut Thought) -> bool + Send + Sync>);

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

impl Agent for Thought<'_> {
    type Action = Action;
    type Condition = Condition;
    type Memory = Memory;

    fn holds(&mut self, condition: &Condition) -> bool {
        (condition.0)(self)
    }

    fn act(&mut self, action: &Action, memory: &mut Memory) -> Status {
        let status = (action.act)(self, memory);
        memory.age = memory.age.saturating_add(1);
        status
    }

    fn stop(&mut self, action: &Action, mut memory: Memory) {
        if let Some(stop) = &action.stop {
            stop(self, &mut memory);
        }
    }

    fn ticks_to_wait(&mut self, least: f32, most: f32) -> u32 {
        let seconds =
            if least < most { least + self.random_fraction() * (most - least) } else { least };
        self.world.settings().ticks(seconds)
    }
}
