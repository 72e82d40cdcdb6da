//! `boardcut._core`, the private half of the Python package.
//!
//! Python's keywords deserialise as a `Question`, which holds one of the library's requests. With its
//! inputs and limits it is a `Call`, which runs at once if it is brief, and otherwise as a `Job`.

#![cfg(feature = "module")]

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter; build with the profile `python`, not `release`");

mod call;
mod errors;
mod inputs;
mod job;
mod keywords;
mod limits;
mod listener;
mod question;
mod sheet;
mod shown;
mod source;

#[pyo3::pymodule(name = "_core")]
mod module {
    #[pymodule_export]
    use super::call::{Call, reading};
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
    const MAX_PIXELS: usize = boardcut::sight::Picture::MAX_PIXELS;
    #[pymodule_export]
    const MAX_CELLS: usize = boardcut::grid::Size::MAX_AREA;
}
