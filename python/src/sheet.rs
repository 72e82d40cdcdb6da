//! A picture file, filled one figure at a time.

use std::path::PathBuf;

use boardcut::draw;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{Raised, invalid};
use crate::keywords::{Keywords, required};
use crate::shown::Shown;

#[pyclass(module = "boardcut._core")]
pub struct Sheet {
    /// The question "render" takes it.
    pub sheet: Option<draw::Sheet>,
    is_chequered: bool,
}

#[pymethods]
impl Sheet {
    #[new]
    fn new(keywords: &Bound<PyDict>) -> Raised<Self> {
        let keywords = Keywords(keywords);
        let format = required("format", keywords.named("format")?)?;
        let sheet = draw::Sheet::new(format, keywords.named("style")?.unwrap_or_default())
            .title(keywords.get::<String>("title")?.unwrap_or_default())
            .paper(keywords.named("paper")?.unwrap_or_default());
        Ok(Sheet { sheet: Some(sheet), is_chequered: keywords.flag("chequered")? })
    }

    fn add(&mut self, shown: &Shown, caption: &str) -> Raised<()> {
        let figure = shown.figure.clone().caption(caption);
        let figure = figure.chequered(self.is_chequered || shown.is_chequered());
        let added = required("sheet", self.sheet.as_mut())?.add(figure);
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
