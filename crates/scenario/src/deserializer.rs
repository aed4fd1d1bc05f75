//! Reads a [`Node`] with serde.
//!
//! The `toml` crate's own deserializer reports only a sentence in Rust's terms. This one names the
//! key, suggests the word that was meant, and lets several types share one table.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Expected, Visitor};
use toml::de::DeValue;

use crate::FileError;
use crate::node::Node;

impl<'a> Node<'a> {
    pub fn read<T: Deserialize<'a>>(self) -> Result<T, FileError> {
        Reader { node: self, is_shared: false }.read(PhantomData)
    }

    /// Reads the keys that `T` has, and leaves the table's others to other types.
    pub fn read_part<T: Deserialize<'a>>(self) -> Result<T, FileError> {
        Reader { node: self, is_shared: true }.read(PhantomData)
    }
}

/// What a type has against a value. Only the [`Reader`] knows where that value stands.
#[derive(Debug, thiserror::Error)]
enum Fault {
    /// All custom errors are of this sort, so they are worded to follow "must be".
    #[error("expected {0}")]
    Expected(String),
    #[error("unknown key `{0}`")]
    UnknownKey(String, &'static [&'static str]),
    #[error("unknown word `{0}`")]
    UnknownWord(String, &'static [&'static str]),
    #[error("missing key `{0}`")]
    Missing(&'static str),
    #[error(transparent)]
    Placed(#[from] FileError),
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(expected: T) -> Self {
        Self::Expected(expected.to_string())
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey(key.into(), known)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownWord(word.into(), known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

fn expected<T>(what: impl fmt::Display) -> Result<T, Fault> {
    Err(de::Error::custom(what))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: Node<'a>,
    is_shared: bool,
}

impl<'a> Reader<'a> {
    fn read<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, FileError> {
        let node = self.node;
        seed.deserialize(self).map_err(|fault| match fault {
            Fault::Expected(what) => node.expected(what),
            Fault::UnknownKey(key, known) => node.at(&key).unknown_key(known.iter().copied()),
            Fault::UnknownWord(word, known) => node
                .error(format!("`{}` cannot be `{word}`", node.key))
                .suggesting(&word, known.iter().copied()),
            Fault::Missing(key) => node.missing(key),
            Fault::Placed(error) => error,
        })
    }

    fn value(self) -> &'a DeValue<'a> {
        self.node.value.get_ref()
    }

    fn text(self) -> Result<&'a str, Fault> {
        self.value().as_str().map_or_else(|| expected("text in quotes"), Ok)
    }

    fn integer(self) -> Option<i128> {
        let integer = self.value().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    fn float(self) -> Option<f64> {
        self.value().as_float()?.as_str().parse().ok()
    }

    fn visit_table<V: Visitor<'a>>(
        self,
        is_wanted: impl Fn(&str) -> bool,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if !self.value().is_table() {
            return expected("a table");
        }
        let entries = self.node.entries().filter(|node| is_wanted(node.key));
        visitor.visit_map(Entries::new(entries.map(|node| (node.key, node))))
    }
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value() {
            DeValue::String(text) => visitor.visit_borrowed_str(text),
            DeValue::Boolean(flag) => visitor.visit_bool(*flag),
            // The types that take numbers, lists and tables ask for them by name.
            _ => visitor.visit_unit(),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.value()
            .as_bool()
            .map_or_else(|| expected("true or false"), |it| visitor.visit_bool(it))
    }

    /// A whole number may be written `3` or `3.0`.
    fn deserialize_i128<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let float = || Some(self.float().filter(|float| float.fract() == 0.0)? as i128);
        let whole = self.integer().or_else(float);
        whole.map_or_else(|| expected("a whole number"), |whole| visitor.visit_i128(whole))
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let number = self.float().or_else(|| Some(self.integer()? as f64));
        let finite = number.map(|number| number as f32).filter(|number| number.is_finite());
        finite.map_or_else(|| expected("a finite number"), |number| visitor.visit_f32(number))
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_borrowed_str(self.text()?)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value() {
            DeValue::Array(_) => visitor.visit_seq(Items(self.node.items())),
            DeValue::Table(_) => expected("a list, whose tables are headed in double brackets"),
            _ => expected("a list"),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if self.node.items().count() != length {
            return expected(&visitor as &dyn Expected);
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.visit_table(|_| true, visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.visit_table(|key| !self.is_shared || keys.contains(&key), visitor)
    }

    /// An enum is one of a few words, except for [`TextOr`](crate::values::TextOr).
    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if name != "TextOr" {
            return visitor.visit_enum(BorrowedStrDeserializer::new(self.text()?));
        }
        let variant = if self.value().is_str() { "Text" } else { "Other" };
        let entry = Entries::new([(variant, self.node)].into_iter());
        visitor.visit_enum(MapAccessDeserializer::new(entry))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u32 u64 u128 f64 char string bytes byte_buf unit unit_struct
        newtype_struct tuple identifier ignored_any
    }
}

fn read_inner<'a, S: DeserializeSeed<'a>>(node: Node<'a>, seed: S) -> Result<S::Value, Fault> {
    Ok(Reader { node, is_shared: false }.read(seed)?)
}

struct Items<I>(I);

impl<'a, I: Iterator<Item = Node<'a>>> de::SeqAccess<'a> for Items<I> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.0.next().map(|node| read_inner(node, seed)).transpose()
    }
}

struct Entries<I: Iterator>(std::iter::Peekable<I>);

impl<I: Iterator> Entries<I> {
    fn new(entries: I) -> Self {
        Self(entries.peekable())
    }
}

impl<'a, I: Iterator<Item = (&'a str, Node<'a>)>> de::MapAccess<'a> for Entries<I> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let key = self.0.peek().map(|&(key, _)| BorrowedStrDeserializer::new(key));
        key.map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let (_, node) = self.0.next().expect("serde asks for a value only after its key");
        read_inner(node, seed)
    }
}
