//! A game's own types, saved as name, version and bytes.

use std::any::Any;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use warband_model::Error;
use warband_units::facts;

/// A type of the game's own that is saved, hashed and rolled back with the engine's state.
///
/// Equal values must serialize to equal bytes, so use a `BTreeMap` in place of a `HashMap`.
/// Fields and variants are stored by name, so they can be reordered, variants added, and fields
/// added with `#[serde(default)]`. `Some(None)` and `Some(())` are read back as `None`.
pub trait Persistent: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Names the type in saves, and a command in traces and scenarios too. It must be unique.
    const NAME: &'static str;

    /// Raise this for any other change, and read the old form in [`Self::migrate`].
    const VERSION: u32 = 1;

    /// Makes a value from what another version saved, or refuses the save with `None`.
    fn migrate(_version: u32, _old: Saved<'_>) -> Option<Self> {
        None
    }
}

/// A value as another version of its type saved it: see [`Persistent::migrate`].
#[derive(Clone, Copy, Debug)]
pub struct Saved<'a>(&'a [u8]);

impl Saved<'_> {
    /// Reads it as a type that has the old form, or some of its fields.
    pub fn read<Old: DeserializeOwned>(self) -> Option<Old> {
        facts::decode("", self.0).ok()
    }
}

/// A persistent value in its saved form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    pub(crate) name: String,
    version: u32,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl Stored {
    /// Fails only if the value's own `Serialize` does.
    pub fn new<T: Persistent>(value: &T) -> Result<Self, Error> {
        let bytes = facts::encode(T::NAME, value)?;
        Ok(Self { name: T::NAME.into(), version: T::VERSION, bytes })
    }

    /// The value again, migrated if it is from another version.
    pub fn read<T: Persistent>(&self) -> Result<T, Error> {
        if self.version == T::VERSION {
            return facts::decode(T::NAME, &self.bytes);
        }
        T::migrate(self.version, Saved(&self.bytes)).ok_or_else(|| {
            Error::Unreadable(format!(
                "version {} of `{}` cannot read version {}",
                T::VERSION,
                T::NAME,
                self.version
            ))
        })
    }
}

/// [`Persistent`] without its type.
pub(crate) trait AnyState: Any + Send + Sync {
    fn store(&self) -> Result<Stored, Error>;
    fn duplicate(&self) -> Box<dyn AnyState>;
}

impl<T: Persistent> AnyState for T {
    fn store(&self) -> Result<Stored, Error> {
        Stored::new(self)
    }

    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }
}

/// The game's own state: at most one value of each type, in the order of their names.
#[derive(Default)]
pub(crate) struct States(std::collections::BTreeMap<String, Box<dyn AnyState>>);

impl States {
    pub fn get<T: Persistent>(&self) -> Option<&T> {
        (self.0.get(T::NAME)?.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn get_mut<T: Persistent>(&mut self) -> Option<&mut T> {
        (self.0.get_mut(T::NAME)?.as_mut() as &mut dyn Any).downcast_mut()
    }

    pub fn put(&mut self, name: &str, state: Box<dyn AnyState>) {
        self.0.insert(name.into(), state);
    }

    pub fn store(&self) -> Result<Vec<Stored>, Error> {
        self.0.values().map(|state| state.store()).collect()
    }
}

impl Clone for States {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|(name, state)| (name.clone(), state.duplicate())).collect())
    }
}
