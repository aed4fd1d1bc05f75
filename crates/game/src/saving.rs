//! The state as bytes: saves, and the hash.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use warband_ai::Minds;
use warband_combat::{Battle, Tactics};
use warband_model::Error;
use warband_movement::Movement;
use warband_orders::{Extensions, Orders};
use warband_save::{Container, FileKind, SaveError};
use warband_units::{Audit, World, facts};
use xxhash_rust::xxh3::xxh3_64;

use crate::Game;
use crate::game::State;

/// The version of the simulation's rules. It goes up whenever the same inputs would give other
/// hashes. A save from older rules loads whole and plans again; a recording from them plays unchecked.
pub const RULES_VERSION: u32 = 2;

/// The section that ties plans to facts.
const SEAL: &str = "seal";
/// The section that a recording has besides its start.
pub(crate) const LOG: &str = "log";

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
    /// It was made under this version of the rules, which is above [`RULES_VERSION`].
    #[error("it needs a newer Warband: its rules are version {0}, and these are {RULES_VERSION}")]
    NewerRules(u32),
}

/// What is made of each part of the state.
trait Form {
    type Output;

    /// For lasting facts.
    fn facts(name: &str, value: &impl Serialize) -> Result<Self::Output, Error>;
    /// For planning in progress, which other rules can do without.
    fn plans(name: &str, value: &impl Serialize) -> Result<Self::Output, Error>;
}

/// Facts are readable by every later version. Plans are packed, for the same rules only.
struct Bytes;

impl Form for Bytes {
    type Output = Vec<u8>;

    fn facts(name: &str, value: &impl Serialize) -> Result<Vec<u8>, Error> {
        facts::encode(name, value)
    }

    fn plans(name: &str, value: &impl Serialize) -> Result<Vec<u8>, Error> {
        postcard::to_stdvec(value).map_err(|error| unserializable(name, &error))
    }
}

struct Hash;

impl Form for Hash {
    type Output = u64;

    fn facts(name: &str, value: &impl Serialize) -> Result<u64, Error> {
        warband_digest::digest(value).map_err(|error| unserializable(name, &error))
    }

    fn plans(name: &str, value: &impl Serialize) -> Result<u64, Error> {
        Self::facts(name, value)
    }
}

fn unserializable(name: &str, cause: &impl fmt::Display) -> Error {
    Error::Unserializable { name: name.into(), cause: cause.to_string() }
}

/// The parts of the state, in their order.
const PARTS: [&str; 8] =
    ["world", "orders", "script", "minds", "battle", "fog", "tactics", "movement"];

impl State {
    fn sections<F: Form>(&self) -> Result<impl Iterator<Item = (&'static str, F::Output)>, Error> {
        let [world, orders, script, minds, battle, fog, tactics, movement] = PARTS;
        let parts = [
            F::facts(world, &self.world)?,
            F::facts(orders, &self.orders.store()?)?,
            F::facts(script, &self.script)?,
            F::facts(minds, &self.minds)?,
            F::facts(battle, &self.battle)?,
            F::facts(fog, self.world.fogs())?,
            F::plans(tactics, &self.tactics)?,
            F::plans(movement, &self.movement)?,
        ];
        Ok(PARTS.into_iter().zip(parts))
    }

    pub fn pack(&self, kind: FileKind) -> Result<Container, Error> {
        let mut file = Container::new(kind, RULES_VERSION);
        for (name, bytes) in self.sections::<Bytes>()? {
            file = file.with(name, bytes);
        }
        let seal = seal_of(&file);
        Ok(file.with(SEAL, seal))
    }

    pub fn unpack(file: &Container, extensions: Extensions) -> Result<Self, StorageError> {
        let mut world: World = decode(file, "world")?;
        world.check()?;
        world.rebuild_indexes();
        let orders = Orders::restore(decode(file, "orders")?, extensions)?;
        orders.check(&world)?;
        let battle: Battle = decode(file, "battle")?;
        battle.check(&world)?;
        world.restore_fogs(decode(file, "fog")?)?;
        let script = decode(file, "script")?;
        let mut minds: Option<Minds> = decode(file, "minds")?;
        if let Some(minds) = &mut minds {
            minds.check(&world)?;
            minds.recompile(&world, &orders)?;
        }

        let (mut tactics, mut movement) = usable_plans(file, &world).unwrap_or_else(|| {
            world.drop_plans();
            (Tactics::new(&world), Movement::new(&world))
        });
        tactics.rebuild_indexes();
        movement.rebuild_indexes(&world);
        Ok(Self { world, orders, script, minds, battle, tactics, movement })
    }

    /// The name and the hash of each part.
    pub fn section_hashes(&self) -> Result<Vec<(&'static str, u64)>, Error> {
        Ok(self.sections::<Hash>()?.collect())
    }
}

impl Game {
    /// Hashes the whole state. It takes time in proportion to the units, and to the terrain and the
    /// fields that have changed since the last hash.
    ///
    /// # Panics
    ///
    /// If one of the game's own [`Persistent`](crate::Persistent) types fails to serialize, since
    /// no hash would then be true. [`Self::try_hash`] returns that as an error.
    #[track_caller]
    pub fn hash(&self) -> StateHash {
        match self.try_hash() {
            Ok(hash) => hash,
            Err(error) => panic!("the state has no hash: {error}"),
        }
    }

    /// [`Self::hash`], for a game whose own types may fail to serialize.
    pub fn try_hash(&self) -> Result<StateHash, Error> {
        let parts = self.state.section_hashes()?;
        let bytes: Vec<u8> = parts.iter().flat_map(|(_, hash)| hash.to_le_bytes()).collect();
        Ok(StateHash(xxh3_64(&bytes)))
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
        Self::resume(Container::read(path)?, extensions)
    }

    /// The reverse of [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8], extensions: Extensions) -> Result<Self, StorageError> {
        Self::resume(Container::from_bytes(bytes)?, extensions)
    }

    fn resume(file: Container, extensions: Extensions) -> Result<Self, StorageError> {
        let file = file.of_kind(FileKind::Save)?;
        // Facts that this version does not know would be lost without a word.
        if file.rules_version() > RULES_VERSION {
            return Err(StorageError::NewerRules(file.rules_version()));
        }
        State::unpack(&file, extensions).map(Self::from_state)
    }
}

/// The file's plans, if they are safe to go on with and were made for its facts.
///
/// Anyone can forge the seal, so safety rests on the checks alone. But sound plans know nothing of
/// an order or a wall that was edited in, and only the seal tells of that.
fn usable_plans(file: &Container, world: &World) -> Option<(Tactics, Movement)> {
    if file.rules_version() != RULES_VERSION || file.section(SEAL)? != seal_of(file) {
        return None;
    }
    let tactics: Tactics = postcard::from_bytes(file.section("tactics")?).ok()?;
    let movement: Movement = postcard::from_bytes(file.section("movement")?).ok()?;
    let audit = Audit::new(world)?;
    (tactics.is_sound(&audit) && movement.is_sound(&audit)).then_some((tactics, movement))
}

/// Covers the state alone, so that a recording's log or a host's own section leaves it whole.
fn seal_of(file: &Container) -> Vec<u8> {
    let state = file.sections().filter(|(name, _)| PARTS.contains(name));
    state.flat_map(|(_, bytes)| xxh3_64(bytes).to_le_bytes()).collect()
}

pub(crate) fn decode<T: DeserializeOwned>(file: &Container, name: &str) -> Result<T, StorageError> {
    let value = file.require(name).map_err(Into::into);
    value.and_then(|bytes| Ok(facts::decode(name, bytes)?)).map_err(|error| {
        match file.rules_version() {
            newer if newer > RULES_VERSION => StorageError::NewerRules(newer),
            _ => error,
        }
    })
}
