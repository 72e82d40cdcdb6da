//! Drawings of any kind, which are read once the kind is settled.

use super::{Drawings, Windows, read_drawings, read_header, read_lights};
use crate::error::Result;
use crate::grid::Header;

/// The text of some drawings or windows, under the name by which errors call it.
#[derive(Clone, Debug)]
pub struct Answers {
    name: String,
    bytes: Vec<u8>,
    header: Option<Header>,
}

impl Answers {
    /// # Errors
    /// As [`read_header`].
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let (name, bytes) = (name.into(), bytes.into());
        let header = read_header(&bytes).map_err(|error| error.about(&name))?;
        Ok(Answers { name, bytes, header })
    }

    /// What a solver says that they are.
    pub fn header(&self) -> Option<Header> {
        self.header
    }

    /// # Errors
    /// As [`read_drawings`].
    pub fn drawings(&self) -> Result<Drawings> {
        read_drawings(&self.bytes).map_err(|error| error.about(&self.name))
    }

    /// # Errors
    /// As [`read_lights`].
    pub fn windows(&self) -> Result<Windows> {
        read_lights(&self.bytes).map_err(|error| error.about(&self.name))
    }
}
