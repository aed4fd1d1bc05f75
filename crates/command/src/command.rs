//! What a command is, and how it can end.

/// Something that takes several ticks, and acts through a `Context`.
pub trait Command<Context: ?Sized> {
    /// How it can finish.
    type Outcome: Copy;

    /// Called when it reaches the front, and again whenever it resumes.
    fn init(&mut self, _context: &mut Context) {}

    /// Called once a tick while it is in front, first in the tick of its `init`.
    fn update(&mut self, context: &mut Context) -> Progress<Self::Outcome>;

    /// Called once for each `init`.
    fn stop(&mut self, _context: &mut Context, _why: StopReason<Self::Outcome>) {}
}

/// What an update comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress<Outcome> {
    /// It wants another update in the next tick.
    Running,
    /// It is over, and the next command starts in this same tick.
    Finished(Outcome),
}

/// Why a command is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason<Outcome> {
    /// Its own update said so.
    Finished(Outcome),
    /// It was replaced, or its owner is gone.
    Cancelled,
    /// Another was put in front. It gets a new `init` if it resumes, and no further call if not.
    Suspended,
}

/// How a command left its queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending<Outcome> {
    /// Its own update said so.
    Finished(Outcome),
    /// It had started, and was cleared away.
    Cancelled,
    /// It was cleared away before it started.
    Dropped,
}
