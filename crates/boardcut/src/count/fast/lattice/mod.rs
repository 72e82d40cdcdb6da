//! The geometry: from a cone to a sequence of gates.

pub mod frontier;
pub mod gate;
pub mod network;
pub mod order;
pub mod rule;
