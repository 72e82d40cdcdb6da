//! Python's keywords as serde's data, so that any request of the library can be made from them.
//!
//! Python's usual conversions are too lenient for options: they take `True` for a number, and
//! anything at all for a flag.

use std::fmt::{self, Display};
use std::path::PathBuf;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyDict, PyList, PyString};
use serde::de::value::{MapAccessDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, IntoDeserializer, Visitor};

use crate::errors::keyword;

/// An entry that is no plain option, unless it is missing or `None`.
pub fn item<'py, T: FromPyObjectOwned<'py>>(
    dict: &Bound<'py, PyDict>,
    key: &str,
) -> PyResult<Option<T>> {
    let value = dict.get_item(key)?.filter(|value| !value.is_none());
    value.map(|value| value.extract::<T>().map_err(Into::into)).transpose()
}

pub fn parse<T: DeserializeOwned>(keywords: &Bound<PyDict>) -> PyResult<T> {
    Ok(T::deserialize(Value(keywords.as_any().clone()))?)
}

/// One of the keywords. If it is missing, it is `None`.
pub fn parse_one<T: DeserializeOwned>(keywords: &Bound<PyDict>, name: &str) -> PyResult<T> {
    let py = keywords.py();
    let value = keywords.get_item(name)?.unwrap_or_else(|| py.None().into_bound(py));
    Ok(T::deserialize(Value(value)).map_err(|refusal| refusal.about(name))?)
}

#[derive(Debug)]
struct Refusal {
    text: String,
    raise: fn(String) -> PyErr,
    is_named: bool,
}

impl Refusal {
    /// Only the innermost key is one that the caller wrote.
    fn about(self, key: &str) -> Self {
        let text =
            if self.is_named { self.text } else { format!("{}: {}", keyword(key), self.text) };
        Refusal { text, is_named: true, ..self }
    }
}

impl de::Error for Refusal {
    fn custom<T: Display>(text: T) -> Self {
        Refusal { text: text.to_string(), raise: PyValueError::new_err, is_named: false }
    }

    fn invalid_type(given: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        let refusal = Refusal::custom(format!("give {wanted}, not {given}"));
        Refusal { raise: PyTypeError::new_err, ..refusal }
    }

    fn missing_field(key: &'static str) -> Self {
        Refusal::custom("give a value, not None").about(key)
    }

    fn unknown_field(key: &str, _: &[&str]) -> Self {
        // These options of the command are given in another way here.
        let cure = match key {
            "flip" | "no_flip" | "no_turn" => {
                format!("; a solver takes turning='{}'", key.replace('_', "-"))
            }
            "fixed" => "; write convention='fixed'".into(),
            "grid" => "; give the board as Board(..., grid=...)".into(),
            _ => String::new(),
        };
        let text = format!("unexpected keyword argument '{key}'{cure}");
        Refusal { text, raise: PyTypeError::new_err, is_named: true }
    }
}

impl std::error::Error for Refusal {}

impl Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        (refusal.raise)(refusal.text)
    }
}

type Parsed<T> = Result<T, Refusal>;
type Names = &'static [&'static str];

struct Value<'py>(Bound<'py, PyAny>);

impl<'py> Value<'py> {
    fn extract<T: FromPyObjectOwned<'py>>(&self, wanted: &str) -> Parsed<T> {
        self.0.extract::<T>().map_err(|error| {
            if !error.into().is_instance_of::<PyOverflowError>(self.0.py()) {
                let given = self.0.get_type().name().map(|name| name.to_string());
                return Refusal::invalid_type(
                    de::Unexpected::Other(&given.unwrap_or_default()),
                    &wanted,
                );
            }
            let is_negative = self.0.lt(0).unwrap_or(false);
            Refusal::custom(if is_negative {
                "it cannot be negative"
            } else {
                "this number is too large"
            })
        })
    }

    fn number<T: FromPyObjectOwned<'py>>(&self, wanted: &str) -> Parsed<T> {
        match self.0.is_instance_of::<PyBool>() {
            true => Err(Refusal::custom("give a number, not a bool")),
            false => self.extract(wanted),
        }
    }

    /// A field that is `None` is left out, and so has its default.
    fn entries(&self, fields: Names) -> Parsed<Entries<'py>> {
        Ok(Entries { rest: self.extract::<Bound<PyDict>>("a dict")?.iter(), fields, current: None })
    }
}

macro_rules! scalars {
    ($($method:ident: $visit:ident($convert:ident, $wanted:literal),)+) => {$(
        fn $method<V: Visitor<'de>>(self, to: V) -> Parsed<V::Value> {
            to.$visit(self.$convert($wanted)?)
        }
    )+};
}

impl<'de> de::Deserializer<'de> for Value<'_> {
    type Error = Refusal;

    scalars! {
        deserialize_bool: visit_bool(extract, "True or False"),
        deserialize_u16: visit_u16(number, "a whole number"),
        deserialize_u32: visit_u32(number, "a whole number"),
        deserialize_u64: visit_u64(number, "a whole number"),
        deserialize_f64: visit_f64(number, "a number"),
    }

    serde::forward_to_deserialize_any!(i8 i16 i32 i64 u8 f32 char str string bytes byte_buf unit
        unit_struct newtype_struct tuple tuple_struct map identifier);

    /// Names and paths are both texts.
    fn deserialize_any<V: Visitor<'de>>(self, to: V) -> Parsed<V::Value> {
        match self.0.extract::<PyBackedStr>() {
            Ok(text) => to.visit_str(&text),
            _ => to.visit_bytes(self.extract::<PathBuf>("a str")?.as_os_str().as_encoded_bytes()),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, to: V) -> Parsed<V::Value> {
        to.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, to: V) -> Parsed<V::Value> {
        if self.0.is_none() { to.visit_none() } else { to.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, to: V) -> Parsed<V::Value> {
        to.visit_seq(SeqDeserializer::new(
            self.extract::<Bound<PyList>>("a list")?.iter().map(Value),
        ))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: Names, to: V) -> Parsed<V::Value> {
        to.visit_map(self.entries(keys)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: Names, to: V) -> Parsed<V::Value> {
        match self.0.is_instance_of::<PyString>() {
            true => to.visit_enum(self.extract::<String>("a str")?.into_deserializer()),
            false => to.visit_enum(MapAccessDeserializer::new(self.entries(&[])?)),
        }
    }
}

impl IntoDeserializer<'_, Refusal> for Value<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Entries<'py> {
    rest: pyo3::types::iter::BoundDictIterator<'py>,
    fields: Names,
    current: Option<(PyBackedStr, Value<'py>)>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Refusal;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Parsed<Option<K::Value>> {
        for (key, value) in self.rest.by_ref() {
            let key: PyBackedStr = Value(key).extract("a str")?;
            if !(value.is_none() && self.fields.contains(&&*key)) {
                let (key, _) = self.current.insert((key, Value(value)));
                return seed.deserialize(StrDeserializer::new(key)).map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Parsed<V::Value> {
        let (key, value) = self.current.take().expect("serde asks for the key first");
        seed.deserialize(value).map_err(|refusal| refusal.about(&key))
    }
}
