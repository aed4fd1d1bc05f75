//! Lasting facts as bytes: MessagePack with the names of fields and variants.
//!
//! A later version can therefore add and reorder both, and still read what was stored.

use serde::Serialize;
use serde::de::DeserializeOwned;
use warband_model::Error;
use warband_model::limits::MAX_STORED_DEPTH;

/// Fails only if the value's own `Serialize` does. `what` names the value in the error.
pub fn encode(what: &str, value: &impl Serialize) -> Result<Vec<u8>, Error> {
    rmp_serde::to_vec_named(value)
        .map_err(|error| Error::Unserializable { name: what.into(), cause: error.to_string() })
}

/// The reverse of [`encode`]. Fields that `T` does not have are skipped.
pub fn decode<T: DeserializeOwned>(what: &str, bytes: &[u8]) -> Result<T, Error> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(MAX_STORED_DEPTH);
    T::deserialize(&mut reader).map_err(|error| Error::Unreadable(format!("`{what}`: {error}")))
}

/// Refuses facts that no game could have come to. `what` is the plural of what was looked at.
pub fn require(holds: bool, what: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Unreadable(format!("its {what} are inconsistent"))) }
}

/// Whether a stored counter or id is far enough from overflowing.
pub fn can_count_on(counter: u64) -> bool {
    counter < u64::MAX / 2
}
