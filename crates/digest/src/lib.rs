//! The hash of any value that can be serialized, with the same bits on every platform.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
//!
//! A large part that seldom changes is wrapped in [`Digested`], and is then read only after a change.
#![forbid(unsafe_code)]

mod digester;

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

pub use serde::de::value::Error;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::digester::Digester;

/// Fails only if the value's own `Serialize` does.
pub fn digest(value: &impl Serialize) -> Result<u64, Error> {
    let mut digester = Digester::new();
    value.serialize(&mut digester).map(|()| digester.finish())
}

/// Whether a value is being serialized for a [`digest`], and not to be stored.
#[inline]
pub fn is_digesting<S: Serializer>() -> bool {
    typeid::of::<S>() == typeid::of::<&mut Digester>()
}

/// A value that remembers its digest until it is written to. It is stored as the bare value.
#[derive(Clone, Debug, Default)]
pub struct Digested<T> {
    value: T,
    digest: OnceLock<u64>,
}

impl<T> Digested<T> {
    /// Wraps a value.
    pub const fn new(value: T) -> Self {
        Self { value, digest: OnceLock::new() }
    }

    /// Unwraps it.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> Deref for Digested<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Digested<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.digest = OnceLock::new();
        &mut self.value
    }
}

impl<T: PartialEq> PartialEq for Digested<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Digested<T> {}

impl<T: Serialize> Serialize for Digested<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !is_digesting::<S>() {
            return self.value.serialize(serializer);
        }
        if let Some(&known) = self.digest.get() {
            return serializer.serialize_u64(known);
        }
        let fresh = digest(&self.value).map_err(S::Error::custom)?;
        serializer.serialize_u64(*self.digest.get_or_init(|| fresh))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Digested<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_sign_of_a_zero_and_the_bits_of_a_nan_do_not_count() {
        let of = |bits: u32| digest(&f32::from_bits(bits)).unwrap();
        assert_eq!([of(0), of(0x7fc0_0000)], [of(1 << 31), of(0xffc0_0001)]);
        assert!(of(0) != of(1) && of(0) != of(0x7fc0_0000));
    }

    #[test]
    fn a_change_to_any_item_or_to_their_grouping_changes_the_digest() {
        let long = |changed: usize| Vec::from_iter((0..3000).map(|at| u32::from(at == changed)));
        let lists = (0..=3000).map(|changed| vec![long(changed)]);
        let regrouped = (0..=3000).step_by(100).map(|cut| vec![vec![0; cut], vec![0; 3000 - cut]]);
        let digests = Vec::from_iter(lists.chain(regrouped).map(|it| digest(&it).unwrap()));
        assert_eq!(BTreeSet::from_iter(&digests).len(), digests.len());
        assert_ne!(digest(&(Some(0_u8), None::<u8>)), digest(&(None::<u8>, Some(0_u8))));
        assert_ne!(digest(&("ab", "c")), digest(&("a", "bc")));
    }

    #[test]
    fn a_digested_value_is_read_again_only_after_a_write() {
        struct Counted<'a>(u8, &'a Cell<u32>);

        impl Serialize for Counted<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.1.set(self.1.get() + 1);
                serializer.serialize_u8(self.0)
            }
        }

        let reads = Cell::new(0);
        let mut value = Digested::new(Counted(7, &reads));
        let before = digest(&value);
        assert_eq!((digest(&value), reads.get()), (before.clone(), 1));
        value.0 = 8;
        assert_ne!(digest(&value), before);
        assert_eq!(digest(&value), digest(&Digested::new(Counted(8, &reads))));
        assert_eq!(postcard::to_stdvec(&value).unwrap(), [8]);
    }
}
