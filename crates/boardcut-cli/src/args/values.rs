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
        value("halves", "Two pieces that a half turn swaps"),
        value("quarters", "The pinwheels of a square, and its two rectangles halved alike"),
        value("pinwheels", "Four pieces that a quarter turn cycles"),
        value("thirds", "Three pieces that a third of a turn cycles"),
        value("sixths", "Six pieces that a sixth of a turn cycles"),
    ])
}

pub fn methods() -> impl TypedValueParser<Value = Method> {
    one_of([
        value("fast", "Residues in vector lanes"),
        value(
            "reference",
            "The textbook frontier with exact integers: slow, and independent of the other",
        ),
    ])
}
