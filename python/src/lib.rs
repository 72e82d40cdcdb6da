//! `boardcut._core`, the private half of the Python package.
//!
//! A question is a name and a dictionary of keywords. It becomes one call of the library's
//! `report`, which a `Job` runs on a thread of its own. That thread never touches Python.

#![cfg(feature = "module")]

mod errors;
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
    use super::job::{Job, at_once};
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
