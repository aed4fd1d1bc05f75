//! The code that a game adds to the engine.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use warband_model::{Blow, Error, Event, InvalidValue};

use crate::persistent::AnyState;
use crate::{AnyCommand, Command, Context, Persistent, Stored, built_in};

type Hook = dyn Fn(&mut Context<'_>, &[Event]) + Send + Sync;
type DamageRule = dyn Fn(&mut Context<'_>, &Blow) -> f32 + Send + Sync;
type Reader<T> = fn(&Stored) -> Result<T, Error>;

#[derive(Clone, Copy, PartialEq)]
enum Registry {
    Commands,
    States,
}

/// A name, and the type that was registered under it.
#[derive(Clone, Copy, PartialEq)]
struct Claim {
    registry: Registry,
    name: &'static str,
    owner: std::any::TypeId,
}

#[derive(Clone, Copy)]
struct CommandType {
    read: Reader<AnyCommand>,
    parse: fn(&str) -> Result<AnyCommand, toml::de::Error>,
}

/// `minds::Vocabulary` and nothing else. The trait stands in for it here, below the minds.
pub trait AnyVocabulary: Any + Send + Sync {}

/// A game's own command types, state types and hooks. Code is not saved, so loading a game needs
/// the same extensions as starting it did.
#[derive(Clone)]
pub struct Extensions {
    claims: Vec<Claim>,
    commands: BTreeMap<&'static str, CommandType>,
    states: BTreeMap<&'static str, Reader<Box<dyn AnyState>>>,
    built_in_commands: usize,
    pub(crate) hooks: Vec<Arc<Hook>>,
    pub(crate) vocabulary: Option<Arc<dyn Any + Send + Sync>>,
    pub(crate) damage_rule: Option<Arc<DamageRule>>,
}

impl Default for Extensions {
    /// Only the built-in orders.
    fn default() -> Self {
        let extensions = built_in::register(Self {
            built_in_commands: 0,
            claims: Vec::new(),
            commands: BTreeMap::new(),
            states: BTreeMap::new(),
            hooks: Vec::new(),
            vocabulary: None,
            damage_rule: None,
        });
        Self { built_in_commands: extensions.commands.len(), ..extensions }
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Extensions")
            .field("commands", &self.commands.keys())
            .field("states", &self.states.keys())
            .finish_non_exhaustive()
    }
}

impl Extensions {
    /// Adds a command type. A scenario can then give it by name, with its fields as keys.
    /// If another type has its name, as `move` is taken, no game starts: [`Error::NameTaken`].
    #[must_use]
    pub fn command<T: Command>(mut self) -> Self {
        let read = |stored: &Stored| stored.read::<T>().map(AnyCommand::new);
        self.claim::<T>(Registry::Commands);
        self.commands.insert(
            T::NAME,
            CommandType { read, parse: |table| toml::from_str::<T>(table).map(AnyCommand::new) },
        );
        self
    }

    /// Adds a type of state, of which a game can then hold one value.
    #[must_use]
    pub fn state<T: Persistent>(mut self) -> Self {
        self.claim::<T>(Registry::States);
        self.states.insert(T::NAME, |stored| Ok(Box::new(stored.read::<T>()?)));
        self
    }

    /// Adds a rule that runs at the end of every tick, with that tick's events. Hooks run in the
    /// order they were added. Whatever one must remember belongs in the game's state. The units
    /// that a scenario starts with are older than any tick, so no hook hears of their spawning.
    #[must_use]
    pub fn hook(
        mut self,
        hook: impl Fn(&mut Context<'_>, &[Event]) + Send + Sync + 'static,
    ) -> Self {
        self.hooks.push(Arc::new(hook));
        self
    }

    /// Replaces [`Blow::standard_damage`] as the rule for how much a hit does. It sees the world as
    /// it was before any of the tick's damage, and may roll dice or queue effects, which land in
    /// this tick. A result below 0, or NaN, counts as 0.
    #[must_use]
    pub fn damage_rule(
        mut self,
        rule: impl Fn(&mut Context<'_>, &Blow) -> f32 + Send + Sync + 'static,
    ) -> Self {
        self.damage_rule = Some(Arc::new(rule));
        self
    }

    /// Sets the `minds::Vocabulary` of nodes and tasks that trees can name.
    #[must_use]
    pub fn vocabulary(mut self, vocabulary: impl AnyVocabulary) -> Self {
        self.vocabulary = Some(Arc::new(vocabulary));
        self
    }

    /// The names of all command types, the built-in ones too.
    pub fn command_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.commands.keys().copied()
    }

    /// Refuses two types of one name, since a save could not tell them apart.
    pub(crate) fn check_names(&self) -> Result<(), Error> {
        let clashes = |a: &Claim, b: &Claim| (a.registry, a.name) == (b.registry, b.name) && a != b;
        let taken = self.claims.iter().find(|a| self.claims.iter().any(|b| clashes(a, b)));
        taken.map_or(Ok(()), |claim| Err(Error::NameTaken(claim.name.into())))
    }

    fn claim<T: Persistent>(&mut self, registry: Registry) {
        self.claims.push(Claim { registry, name: T::NAME, owner: std::any::TypeId::of::<T>() });
    }

    pub(crate) fn has_own_commands(&self) -> bool {
        self.commands.len() > self.built_in_commands
    }

    /// Refuses a type that is not registered, even if its name is: a save would read it as another.
    pub(crate) fn check_command(&self, command: &AnyCommand) -> Result<(), Error> {
        let claim =
            Claim { registry: Registry::Commands, name: command.name(), owner: command.owner() };
        self.claims
            .contains(&claim)
            .then_some(())
            .ok_or_else(|| Error::NoSuchCommand(claim.name.into()))
    }

    pub(crate) fn read_command(&self, stored: &Stored) -> Result<AnyCommand, Error> {
        (self.command_type(&stored.name)?.read)(stored)
    }

    pub(crate) fn parse_command(&self, name: &str, table: &str) -> Result<AnyCommand, Error> {
        let refuse = |error: toml::de::Error| {
            InvalidValue::new(
                "order",
                format!("`{name}` cannot take these keys: {}", error.message()),
            )
            .into()
        };
        (self.command_type(name)?.parse)(table).map_err(refuse)
    }

    pub(crate) fn read_state(&self, stored: &Stored) -> Result<Box<dyn AnyState>, Error> {
        self.states
            .get(stored.name.as_str())
            .ok_or_else(|| Error::NoSuchState(stored.name.clone()))?(stored)
    }

    fn command_type(&self, name: &str) -> Result<CommandType, Error> {
        self.commands.get(name).copied().ok_or_else(|| Error::NoSuchCommand(name.into()))
    }
}
