//! Arguments that several commands share.

pub mod counting;
pub mod drawing;
pub mod limits;
mod overwriting;
pub mod reading;
pub mod rules;
pub mod solving;
pub mod values;
