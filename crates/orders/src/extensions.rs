//! The code that a game adds to the engine.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use warband_model::{Blow, Error, Event, InvalidValue};

use crate::persistent::AnyState;
use crate::{AnyCommand, Command, Context, Persistent, Stored, built_in};

type Hook = dyn Fn(&mut Context<'_>, &[Event]) + Send + Sync;
type DamageRule = dyn Fn(&Context<'_>, &Blow) -> f32 + Send + Sync;
type Reader<T> = fn(&Stored) -> Result<T, Error>;

#[derive(Clone, Copy)]
struct CommandType {
    read: Reader<AnyCommand>,
    parse: fn(&str) -> Result<AnyCommand, toml::de::Error>,
}

/// A registry that [`Extensions`] carry for another part of the engine.
pub trait AddOn: Any + Send + Sync {}

/// A game's own command types, state types and hooks. Code is not saved, so loading a game needs
/// the same extensions as starting it did.
#[derive(Clone)]
pub struct Extensions {
    commands: BTreeMap<&'static str, CommandType>,
    states: BTreeMap<&'static str, Reader<Box<dyn AnyState>>>,
    pub(crate) hooks: Vec<Arc<Hook>>,
    add_ons: Vec<Arc<dyn AddOn>>,
    pub(crate) damage_rule: Option<Arc<DamageRule>>,
}

impl Default for Extensions {
    /// Only the built-in orders.
    fn default() -> Self {
        built_in::register(Self {
            commands: BTreeMap::new(),
            states: BTreeMap::new(),
            hooks: Vec::new(),
            add_ons: Vec::new(),
            damage_rule: None,
        })
    }
}

impl Extensions {
    /// Adds a command type. A scenario can then give it by name, with its fields as keys.
    #[must_use]
    pub fn command<T: Command>(mut self) -> Self {
        let read = |stored: &Stored| stored.read::<T>().map(AnyCommand::new);
        self.commands.insert(
            T::NAME,
            CommandType { read, parse: |table| toml::from_str::<T>(table).map(AnyCommand::new) },
        );
        self
    }

    /// Adds a type of state, of which a game can then hold one value.
    #[must_use]
    pub fn state<T: Persistent>(mut self) -> Self {
        self.states.insert(T::NAME, |stored| Ok(Box::new(stored.read::<T>()?)));
        self
    }

    /// Adds a rule that runs at the end of every tick, with that tick's events. Hooks run in the
    /// order they were added. Whatever one must remember belongs in the game's state.
    #[must_use]
    pub fn hook(
        mut self,
        hook: impl Fn(&mut Context<'_>, &[Event]) + Send + Sync + 'static,
    ) -> Self {
        self.hooks.push(Arc::new(hook));
        self
    }

    /// Replaces [`Blow::standard_damage`] as the rule for how much a hit does. It sees the world as
    /// it was before any of the tick's damage. A result below 0, or NaN, counts as 0.
    #[must_use]
    pub fn damage_rule(
        mut self,
        rule: impl Fn(&Context<'_>, &Blow) -> f32 + Send + Sync + 'static,
    ) -> Self {
        self.damage_rule = Some(Arc::new(rule));
        self
    }

    /// Adds a registry, such as a vocabulary of tree nodes, in place of an earlier one of its type.
    #[must_use]
    pub fn with(mut self, add_on: impl AddOn) -> Self {
        self.add_ons.push(Arc::new(add_on));
        self
    }

    /// The registry of this type, if one was added.
    pub fn add_on<T: AddOn>(&self) -> Option<&T> {
        self.add_ons.iter().rev().find_map(|add_on| (add_on.as_ref() as &dyn Any).downcast_ref())
    }

    /// The names of all command types, the built-in ones too.
    pub fn command_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.commands.keys().copied()
    }

    pub(crate) fn check_command(&self, name: &str) -> Result<(), Error> {
        self.command_type(name).map(drop)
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
