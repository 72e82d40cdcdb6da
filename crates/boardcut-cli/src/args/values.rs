//! The library's names, as the values of flags, with their help.

use std::str::FromStr;

use boardcut::count::{Family, Method};
use boardcut::error::Error;
use clap::Arg;
use clap::builder::{
    BoolishValueParser, PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};

pub fn one_of<T: FromStr<Err = Error> + Clone + Send + Sync + 'static>(
    values: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values).try_map(|name| name.parse::<T>())
}

pub fn value(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

/// A rule that a header may state too, so that `--rule=no` is needed to turn it off.
pub trait Switch {
    fn switch(self) -> Self;
}

impl Switch for Arg {
    fn switch(self) -> Self {
        let optional = self.num_args(0..=1).require_equals(true).default_missing_value("yes");
        optional
            .value_name("yes|no")
            .value_parser(BoolishValueParser::new())
            .hide_possible_values(true)
    }
}

pub fn at_least(least: u64) -> impl TypedValueParser<Value = usize> {
    RangedU64ValueParser::<usize>::new().range(least..=u32::MAX.into())
}

pub fn families() -> impl TypedValueParser<Value = Family> {
    one_of([
        value("halves", "Two pieces, each a half turn from the other"),
        value(
            "quarters",
            "Four pieces of a square: the pinwheels, and two rectangles that are cut alike",
        ),
        value("pinwheels", "Four pieces, each a quarter turn from the next"),
        value("thirds", "Three pieces, each a third of a turn from the next"),
        value("sixths", "Six pieces, each a sixth of a turn from the next"),
    ])
}

pub fn methods() -> impl TypedValueParser<Value = Method> {
    one_of([
        value("fast", "The usual method, which counts modulo several primes at once"),
        value(
            "reference",
            "A much slower method that shares no logic with it, for a second opinion",
        ),
    ])
}
