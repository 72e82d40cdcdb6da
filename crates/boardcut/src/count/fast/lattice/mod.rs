//! The geometry: from a cone to a sequence of gates.

mod fork;
pub mod frontier;
pub mod gate;
pub mod glued;
pub mod network;
pub mod order;
pub mod rule;
pub mod squares;
pub mod triangles;
mod weights;
