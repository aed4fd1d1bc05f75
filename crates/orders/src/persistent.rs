//! A game's own types, saved as name, version and bytes.

use std::any::Any;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use warband_model::Error;

/// A type of the game's own that is saved, hashed and rolled back with the engine's state.
///
/// Equal values must serialize to equal bytes, so use a `BTreeMap` in place of a `HashMap`.
pub trait Persistent: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Names the type in saves, and a command in traces and scenarios too. It must be unique.
    const NAME: &'static str;

    /// Raise this when the fields change, and read the old ones in [`Self::migrate`].
    const VERSION: u32 = 1;

    /// Reads the `postcard` bytes that another version saved.
    fn migrate(_version: u32, _bytes: &[u8]) -> Option<Self> {
        None
    }
}

/// A persistent value in its saved form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    pub(crate) name: String,
    version: u32,
    bytes: Vec<u8>,
}

impl Stored {
    /// Fails only if the value's own `Serialize` does.
    pub fn new<T: Persistent>(value: &T) -> Result<Self, Error> {
        let bytes = postcard::to_stdvec(value)
            .map_err(|error| Error::Unreadable(format!("`{}`: {error}", T::NAME)))?;
        Ok(Self { name: T::NAME.into(), version: T::VERSION, bytes })
    }

    /// The value again, migrated if it is from another version.
    pub fn read<T: Persistent>(&self) -> Result<T, Error> {
        let value = if self.version == T::VERSION {
            postcard::from_bytes(&self.bytes).ok()
        } else {
            T::migrate(self.version, &self.bytes)
        };
        value.ok_or_else(|| {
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
