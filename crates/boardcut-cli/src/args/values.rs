//! The library's names, as the values of flags, with their help.

use std::str::FromStr;

use boardcut::count::{Family, Method};
use boardcut::error::Error;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub fn one_of<T: FromStr<Err = Error> + Clone + Send + Sync + 'static>(
    values: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values).try_map(|name| name.parse::<T>())
}

pub fn value(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

pub fn families() -> impl TypedValueParser<Value = Family> {
    one_of([
        value("halves", "Two pieces that a half turn swaps, on any rectangle"),
        value("quarters", "The pinwheels, and two rectangles halved alike"),
        value("pinwheels", "Four pieces that a quarter turn cycles"),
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
