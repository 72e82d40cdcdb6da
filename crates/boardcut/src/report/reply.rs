//! What every report is made of, and how the library's own types look in JSON.

use std::fmt;

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Vocabulary, to_json};
use crate::grid::{Dissection, Lights};

/// The answer to a question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<T> {
    /// How it ended.
    pub status: Status,
    /// Its fields, but for the solutions, which the listener has had.
    pub data: T,
}

/// How a question ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has its answer, or as many as were asked for.
    Answered,
    /// There is no solution, or a check found a fault.
    No,
    /// It was cut short.
    Stopped,
}

/// A count. In JSON it is a decimal string, since it may outgrow a double.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Decimal(pub BigUint);

impl Status {
    pub(crate) fn of(is_stopped: bool, is_yes: bool) -> Self {
        match (is_stopped, is_yes) {
            (true, _) => Status::Stopped,
            (false, true) => Status::Answered,
            (false, false) => Status::No,
        }
    }

    pub(crate) fn with<T>(self, data: T) -> Report<T> {
        Report { status: self, data }
    }
}

impl<T: Serialize> Report<T> {
    /// Its data as JSON, with each [remedy](crate::error::Remedy) in a front end's own words.
    pub fn json(&self, words: Vocabulary) -> serde_json::Value {
        to_json(&self.data, words)
    }
}

impl<T> crate::search::Stopped for Report<T> {
    fn is_stopped(&self) -> bool {
        self.status == Status::Stopped
    }
}

impl From<&BigUint> for Decimal {
    fn from(number: &BigUint) -> Self {
        Decimal(number.clone())
    }
}

impl From<u64> for Decimal {
    fn from(number: u64) -> Self {
        Decimal(number.into())
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = String::deserialize(from)?.parse();
        number.map(Decimal).map_err(|_| serde::de::Error::custom("give a whole number, in digits"))
    }
}

/// Rows of piece numbers, with `null` for no cell.
impl Serialize for Dissection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.squares.values.chunks(self.columns()))
    }
}

/// Rows of 1 for a closed light and 0 for an open one, with `null` for none.
impl Serialize for Lights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row =
            |r| Vec::from_iter((0..self.columns()).map(|c| self.is_closed(r, c).map(u8::from)));
        serializer.collect_seq((0..self.rows()).map(row))
    }
}
