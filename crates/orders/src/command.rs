//! The trait behind every order, built in or not.

use std::any::{Any, TypeId};

use warband_model::{Error, Outcome};

use crate::{CommandContext, Persistent, Stored};

/// What an update comes to.
pub type Progress = warband_command::Progress<Outcome>;

/// Why a command is stopped.
pub type StopReason = warband_command::StopReason<Outcome>;

/// Something that a unit or squad does over several ticks.
///
/// A command moves nobody itself: it sets an intent, reads its status and queues effects.
/// Every `init` is matched by exactly one `stop`, also when the receiver dies, and after
/// that `stop` the engine clears the intent and frees whatever it held for it.
pub trait Command: Persistent {
    /// Called when it reaches the front of its queue, and again whenever it resumes.
    fn init(&mut self, _context: &mut CommandContext<'_>) {}

    /// Called once a tick while it is in front, first in the tick of its `init`.
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress;

    /// Called once for each `init`. The receiver may be gone by then.
    fn stop(&mut self, _context: &mut CommandContext<'_>, _why: StopReason) {}
}

/// A [`Command`] of any type.
pub struct AnyCommand(Box<dyn Erased>);

impl AnyCommand {
    /// Forgets the command's type.
    pub fn new(command: impl Command) -> Self {
        Self(Box::new(command))
    }

    pub(crate) fn name(&self) -> &'static str {
        self.0.name()
    }

    /// Its saved form.
    pub fn store(&self) -> Result<Stored, Error> {
        self.0.store()
    }

    pub(crate) fn owner(&self) -> TypeId {
        (self.0.as_ref() as &dyn Any).type_id()
    }

    pub(crate) fn downcast<T: Command>(&self) -> Option<&T> {
        (self.0.as_ref() as &dyn Any).downcast_ref()
    }

    pub(crate) fn hooks(&mut self) -> &mut dyn Erased {
        self.0.as_mut()
    }
}

impl Clone for AnyCommand {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

pub(crate) trait Erased: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn store(&self) -> Result<Stored, Error>;
    fn duplicate(&self) -> AnyCommand;
    fn on_init(&mut self, context: &mut CommandContext<'_>);
    fn on_update(&mut self, context: &mut CommandContext<'_>) -> Progress;
    fn on_stop(&mut self, context: &mut CommandContext<'_>, why: StopReason);
}

impl<T: Command> Erased for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn store(&self) -> Result<Stored, Error> {
        Stored::new(self)
    }

    fn duplicate(&self) -> AnyCommand {
        AnyCommand::new(self.clone())
    }

    fn on_init(&mut self, context: &mut CommandContext<'_>) {
        self.init(context);
    }

    fn on_update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        self.update(context)
    }

    fn on_stop(&mut self, context: &mut CommandContext<'_>, why: StopReason) {
        self.stop(context, why);
    }
}
