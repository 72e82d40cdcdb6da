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
        value("halves", "Two pieces that a half turn swaps, on any rectangle, hexagon or rhombus"),
        value("quarters", "The pinwheels, and two rectangles halved alike"),
        value("pinwheels", "Four pieces that a quarter turn cycles"),
        value("thirds", "Three pieces that a third of a turn cycles, on a hexagon or a triangle"),
        value("sixths", "Six pieces that a sixth of a turn cycles, on a hexagon"),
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
