//! Every number in a value, found through its `Serialize`, so that no field can be forgotten.

use std::fmt::Error as Refused;

use serde::ser::{self, Serialize, Serializer};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Whole(i128),
    Real(f64),
    /// That of a list.
    Length(usize),
}

/// Whether every number passes a test, which is also given the names of the types, variants and
/// fields that it lies in, outermost first. The structs named `skipped` are not looked into.
pub(crate) fn all(
    value: &impl Serialize,
    skipped: &[&str],
    passes: impl FnMut(&[&str], Number) -> bool,
) -> bool {
    value
        .serialize(Walk { names: &mut Vec::new(), depth: 0, skipped, passes: &mut { passes } })
        .is_ok()
}

/// A place in the value. The first `depth` names are its own, and the rest are left from before.
struct Walk<'a> {
    names: &'a mut Vec<&'static str>,
    depth: usize,
    skipped: &'a [&'a str],
    passes: &'a mut dyn FnMut(&[&str], Number) -> bool,
}

type Outcome<T = ()> = Result<T, Refused>;

impl Walk<'_> {
    fn test(&mut self, number: Number) -> Outcome {
        (self.passes)(&self.names[..self.depth], number).then_some(()).ok_or(Refused)
    }

    fn within(self, names: &[&'static str]) -> Outcome<Self> {
        self.names.truncate(self.depth);
        self.names.extend(names);
        Ok(Self { depth: self.names.len(), ..self })
    }

    fn visit(&mut self, names: &[&'static str], value: &(impl Serialize + ?Sized)) -> Outcome {
        if self.names[..self.depth].last().is_some_and(|name| self.skipped.contains(name)) {
            return Ok(());
        }
        value.serialize(Walk { names: self.names, passes: self.passes, ..*self }.within(names)?)
    }
}

macro_rules! numbers {
    ($variant:ident: $($method:ident($type:ty))*) => {
        $(fn $method(mut self, number: $type) -> Outcome {
            self.test(Number::$variant(number.into()))
        })*
    };
}

macro_rules! no_numbers {
    ($($method:ident($($type:ty),*))*) => {
        $(fn $method(self, $(_: $type),*) -> Outcome {
            Ok(())
        })*
    };
}

type Name = &'static str;

impl Serializer for Walk<'_> {
    type Ok = ();
    type Error = Refused;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers!(Whole: serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64));
    numbers!(Whole: serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64));
    numbers!(Real: serialize_f32(f32) serialize_f64(f64));
    no_numbers!(serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8]));
    no_numbers!(serialize_none() serialize_unit() serialize_unit_struct(Name));
    no_numbers!(serialize_unit_variant(Name, u32, Name));

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(mut self, name: Name, value: &T) -> Outcome {
        self.visit(&[name], value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        mut self,
        name: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Outcome {
        self.visit(&[name, variant], value)
    }

    fn serialize_seq(mut self, length: Option<usize>) -> Outcome<Self> {
        self.test(Number::Length(length.unwrap_or(0))).map(|()| self)
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Self> {
        Ok(self)
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Self> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, name: Name, _: usize) -> Outcome<Self> {
        self.within(&[name])
    }

    fn serialize_struct(self, name: Name, _: usize) -> Outcome<Self> {
        self.within(&[name])
    }

    fn serialize_tuple_variant(self, name: Name, _: u32, variant: Name, _: usize) -> Outcome<Self> {
        self.within(&[name, variant])
    }

    fn serialize_struct_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Outcome<Self> {
        self.within(&[name, variant])
    }
}

macro_rules! parts {
    ($($compound:ident: $($method:ident($($field:ident)?)),*;)*) => {
        $(impl ser::$compound for Walk<'_> {
            type Ok = ();
            type Error = Refused;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($field: Name,)? value: &T) -> Outcome {
                self.visit(&[$($field)?], value)
            })*

            fn end(self) -> Outcome {
                Ok(())
            }
        })*
    };
}

parts! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(field);
    SerializeStructVariant: serialize_field(field);
}
