//! A picture file, filled one figure at a time.

use std::path::PathBuf;

use boardcut::draw::{self, Format, Paper, Style};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Deserialize;

use crate::errors::required;
use crate::errors::{Raised, invalid};
use crate::keywords::parse;
use crate::shown::Shown;

#[pyclass(module = "boardcut._core")]
pub struct Sheet {
    /// The question "render" takes it.
    pub sheet: Option<draw::Sheet>,
    is_chequered: bool,
}

#[derive(Deserialize)]
struct Look {
    format: Format,
    #[serde(default)]
    style: Style,
    title: String,
    #[serde(default)]
    paper: Paper,
    #[serde(default)]
    chequered: bool,
}

#[pymethods]
impl Sheet {
    #[new]
    fn new(look: &Bound<PyDict>) -> PyResult<Self> {
        let Look { format, style, title, paper, chequered } = parse(look)?;
        let sheet = draw::Sheet::new(format, style).title(title).paper(paper);
        Ok(Sheet { sheet: Some(sheet), is_chequered: chequered })
    }

    fn add(&mut self, shown: &Shown, caption: &str) -> Raised<()> {
        let figure = shown.figure.clone().caption(caption);
        let figure = figure.chequered(self.is_chequered || shown.is_chequered());
        let added = required(self.sheet.as_mut())?.add(figure);
        Ok(added
            .map_err(|error| invalid(format!("{error}; save a slice. A PDF takes the most")))?)
    }
}

/// Replaces an old file only once the new one is whole.
#[pyfunction]
pub fn write(py: Python, path: PathBuf, content: &[u8]) -> PyResult<()> {
    let written = py.detach(|| boardcut::files::write(&path, content));
    written.map_err(|error| PyOSError::new_err(error.to_string()))
}
