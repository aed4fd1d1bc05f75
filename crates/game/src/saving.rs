//! The state as bytes: saves, and the hash.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use warband_ai::Minds;
use warband_combat::{Fogs, Tactics};
use warband_model::Error;
use warband_movement::Movement;
use warband_orders::{Extensions, Orders};
use warband_save::{Container, FileKind, SaveError};
use warband_units::World;
use xxhash_rust::xxh3::xxh3_64;

use crate::Game;
use crate::game::State;

/// The version of the simulation's rules. It goes up whenever the same inputs would give other
/// hashes. A save from other rules loads whole and plans again; a recording from them cannot be replayed.
pub const RULES_VERSION: u32 = 1;

/// A digest of the whole simulation state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// Why a save or a recording could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// The file is missing, damaged, of another kind or too new, or cannot be written.
    #[error(transparent)]
    File(#[from] SaveError),
    /// The file is sound, but its contents cannot be used, as when a command type is not registered.
    #[error(transparent)]
    Contents(#[from] Error),
}

impl State {
    /// The parts of the state by name. Lasting facts come first, and then planning in progress,
    /// which other rules can do without.
    pub fn sections(&self) -> Result<Vec<(&'static str, Vec<u8>)>, Error> {
        Ok(vec![
            ("world", encode(&self.world)?),
            ("orders", encode(&self.orders.store()?)?),
            ("script", encode(&self.script)?),
            ("minds", encode(&self.minds)?),
            ("battle", encode(&self.battle)?),
            ("fog", encode(&self.fogs)?),
            ("tactics", encode(&self.tactics)?),
            ("movement", encode(&self.movement)?),
        ])
    }

    pub fn pack(&self, kind: FileKind) -> Result<Container, Error> {
        Ok(self
            .sections()?
            .into_iter()
            .fold(Container::new(kind, RULES_VERSION), |file, (name, bytes)| {
                file.with(name, bytes)
            }))
    }

    pub fn unpack(file: &Container, extensions: Extensions) -> Result<Self, StorageError> {
        let mut world: World = decode(file, "world")?;
        world.rebuild_indexes();
        let same_rules = file.rules_version() == RULES_VERSION;
        let mut movement: Movement =
            if same_rules { decode(file, "movement")? } else { Movement::new(&world) };
        movement.rebuild_indexes(&world);
        let mut tactics: Tactics =
            if same_rules { decode(file, "tactics")? } else { Tactics::new(&world) };
        tactics.rebuild_indexes();
        let mut fogs: Fogs = decode(file, "fog")?;
        fogs.rebuild_indexes();
        let orders = Orders::restore(decode(file, "orders")?, extensions)?;
        let mut minds: Option<Minds> = decode(file, "minds")?;
        minds.iter_mut().try_for_each(|minds| minds.recompile(&world, &orders))?;
        Ok(Self {
            orders,
            minds,
            script: decode(file, "script")?,
            battle: decode(file, "battle")?,
            world,
            fogs,
            tactics,
            movement,
        })
    }

    /// A part that cannot be serialized, which only a game's own type can cause, counts as absent.
    pub fn section_hashes(&self) -> Vec<(&'static str, u64)> {
        self.sections()
            .unwrap_or_default()
            .into_iter()
            .map(|(name, bytes)| (name, xxh3_64(&bytes)))
            .collect()
    }
}

impl Game {
    /// Hashes the whole state. It takes time in proportion to the map and the units.
    pub fn hash(&self) -> StateHash {
        let parts: Vec<u8> = self
            .state
            .section_hashes()
            .into_iter()
            .flat_map(|(_, hash)| hash.to_le_bytes())
            .collect();
        StateHash(xxh3_64(&parts))
    }

    /// Writes a save. If that fails or is killed, an older file of that name stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), StorageError> {
        Ok(self.state.pack(FileKind::Save)?.write(path)?)
    }

    /// The bytes that [`Self::save`] would write.
    pub fn to_bytes(&self) -> Result<Vec<u8>, StorageError> {
        Ok(self.state.pack(FileKind::Save)?.to_bytes()?)
    }

    /// Resumes a save, with the extensions that the game was started with.
    pub fn load(path: impl AsRef<Path>, extensions: Extensions) -> Result<Self, StorageError> {
        State::unpack(&Container::read(path)?.of_kind(FileKind::Save)?, extensions)
            .map(Self::from_state)
    }

    /// The reverse of [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8], extensions: Extensions) -> Result<Self, StorageError> {
        State::unpack(&Container::from_bytes(bytes)?.of_kind(FileKind::Save)?, extensions)
            .map(Self::from_state)
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    postcard::to_stdvec(value).map_err(|error| Error::Unreadable(error.to_string()))
}

pub(crate) fn decode<T: DeserializeOwned>(
    file: &Container,
    section: &str,
) -> Result<T, StorageError> {
    Ok(postcard::from_bytes(file.require(section)?)
        .map_err(|error| Error::Unreadable(format!("{section}: {error}")))?)
}
