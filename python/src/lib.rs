//! `boardcut._core`, the private half of the Python package.
//!
//! A question is a name and a dictionary of keywords. It becomes one call of the library's
//! `report`, which runs `inline` if it is brief, and otherwise as a `Job` on a thread of its own.

#![cfg(feature = "module")]

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter; build with the profile `python`, not `release`");

mod errors;
mod inline;
mod job;
mod keywords;
mod limits;
mod listener;
mod questions;
mod sheet;
mod shown;
mod source;

#[pyo3::pymodule(name = "_core")]
mod module {
    #[pymodule_export]
    use super::inline::{at_once, briefly};
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::sheet::{Sheet, write};
    #[pymodule_export]
    use super::shown::Shown;
    #[pymodule_export]
    use super::source::Source;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_DRAWING_BYTES: usize = boardcut::read::Drawings::MAX_BYTES;
    #[pymodule_export]
    const MAX_CELLS: usize = boardcut::grid::Size::MAX_AREA;
}
