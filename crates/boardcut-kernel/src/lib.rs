//! Arithmetic on rows of 15-bit residues, at the full width of the processor.
//!
//! This crate is a part of `boardcut`, with no stable interface of its own. It knows nothing of
//! boards: it copies columns of a big array into a tile of [`Row`]s, runs a [`Program`] of
//! additions on the tile, and copies the results out or adds up their [`Products`]. The
//! arrays are indexed by the states of [`sites`].
//!
//! Its `unsafe` is all in the private module `vector`.

mod buffer;
mod moduli;
mod products;
mod program;
pub mod sites;
mod transfer;
#[allow(unsafe_code)]
mod vector;

pub use buffer::Buffer;
pub use moduli::{Moduli, root_of_minus_one};
pub use products::{Packing, Products};
pub use program::{Op, Program, Routine};
pub use transfer::{gather, scatter};
pub use vector::{InstructionSet, with_bit_instructions};

/// The residues in a [`Row`].
pub const LANES: usize = 64;

/// The unit of all arithmetic. With a group of P primes, it holds `LANES / P` columns of P
/// residues each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [u16; LANES]);

impl Row {
    /// Zero in every lane.
    pub const ZERO: Row = Row([0; LANES]);
}
