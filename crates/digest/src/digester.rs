//! A serializer that hashes what it is given. Numbers keep their full width, which is several times
//! as quick as packing them.

use serde::Serialize;
use serde::de::value::Error;
use serde::ser::{self, Serializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const BLOCK: usize = 4096;
const WORD: usize = size_of::<u64>();

type Outcome<T = ()> = Result<T, Error>;

pub(crate) struct Digester {
    /// Of the blocks so far.
    hash: u64,
    filled: usize,
    block: [u8; BLOCK + WORD],
}

impl Digester {
    pub fn new() -> Self {
        Self { hash: 0, filled: 0, block: [0; _] }
    }

    #[cold]
    pub fn finish(&mut self) -> u64 {
        self.hash = xxh3_64_with_seed(&self.block[..std::mem::take(&mut self.filled)], self.hash);
        self.hash
    }

    /// Adds the lowest `bytes` of a word.
    #[inline(always)]
    fn add(&mut self, word: u64, bytes: usize) -> Outcome<&mut Self> {
        let start = self.filled % BLOCK;
        self.block[start..start + WORD].copy_from_slice(&word.to_le_bytes());
        self.filled = start + bytes;
        if self.filled >= BLOCK {
            self.finish();
        }
        Ok(self)
    }

    #[inline(always)]
    fn add_length(&mut self, length: Option<usize>) -> Outcome<&mut Self> {
        self.add(length.map_or(u64::MAX, |length| length as u64), size_of::<u32>())
    }

    #[inline(always)]
    fn add_variant(&mut self, index: u32) -> Outcome<&mut Self> {
        self.add(index.into(), size_of::<u16>())
    }
}

macro_rules! numbers {
    ($($method:ident($number:ident: $type:ty) $bits:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, $number: $type) -> Outcome {
            self.add($bits as u64, size_of::<$type>()).map(drop)
        }
    )*};
}

impl Serializer for &mut Digester {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers! {
        serialize_bool(it: bool) it;
        serialize_char(it: char) it;
        serialize_i8(it: i8) it;
        serialize_i16(it: i16) it;
        serialize_i32(it: i32) it;
        serialize_i64(it: i64) it;
        serialize_u8(it: u8) it;
        serialize_u16(it: u16) it;
        serialize_u32(it: u32) it;
        serialize_u64(it: u64) it;
        // Processors differ in the bits of a NaN, and in which zero is the greater.
        serialize_f32(it: f32) if it.is_nan() { u32::MAX } else { (it + 0.0).to_bits() };
        serialize_f64(it: f64) if it.is_nan() { u64::MAX } else { (it + 0.0).to_bits() };
    }

    fn serialize_u128(self, number: u128) -> Outcome {
        self.serialize_bytes(&number.to_le_bytes())
    }

    fn serialize_str(self, text: &str) -> Outcome {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.serialize_u64(xxh3_64_with_seed(bytes, 0))
    }

    #[inline(always)]
    fn serialize_none(self) -> Outcome {
        self.serialize_bool(false)
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self.add(1, size_of::<bool>())?)
    }

    #[inline(always)]
    fn serialize_unit(self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_struct(self, _: &str) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Outcome {
        self.add_variant(index).map(drop)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T>(self, _: &str, index: u32, _: &str, value: &T) -> Outcome
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self.add_variant(index)?)
    }

    #[inline(always)]
    fn serialize_seq(self, length: Option<usize>) -> Outcome<Self> {
        self.add_length(length)
    }

    #[inline(always)]
    fn serialize_map(self, length: Option<usize>) -> Outcome<Self> {
        self.add_length(length)
    }

    #[inline(always)]
    fn serialize_tuple(self, _: usize) -> Outcome<Self> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Self> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Self> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_variant(self, _: &str, index: u32, _: &str, _: usize) -> Outcome<Self> {
        self.add_variant(index)
    }

    #[inline(always)]
    fn serialize_struct_variant(self, _: &str, index: u32, _: &str, _: usize) -> Outcome<Self> {
        self.add_variant(index)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The parts of every compound simply follow each other.
macro_rules! compounds {
    ($($compound:ident { $($method:ident($($name:ty)?))* })*) => {$(
        impl ser::$compound for &mut Digester {
            type Ok = ();
            type Error = Error;

            $(
                #[inline(always)]
                fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Outcome {
                    part.serialize(&mut **self)
                }
            )*

            #[inline(always)]
            fn end(self) -> Outcome {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}
