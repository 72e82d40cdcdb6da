//! What a question works on. It travels beside the request, which holds only options.

use std::path::PathBuf;
use std::sync::Arc;

use boardcut::count::CertificateFile;
use boardcut::draw::{self, Book, Paper};
use boardcut::error::Result;
use boardcut::read::{self, Answers, ReadOptions};
use boardcut::report::{Event, Listener};
use boardcut::search::Control;
use boardcut::solve::Progress;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use serde::Deserialize;

use crate::errors::{Raised, as_keywords, required};
use crate::keywords::{item, parse, parse_one};
use crate::sheet::Sheet;
use crate::source::Source;

const SHORT_BYTES: usize = 10_000;

#[derive(Default)]
pub struct Inputs {
    pub board: Option<Arc<read::Source>>,
    pub target: Option<Arc<read::Source>>,
    pub drawings: Option<Answers>,
    pub are_drawings_long: bool,
    pub so_far: Progress,
    /// Its name and its text.
    pub certificate: Option<(String, Vec<u8>)>,
    pub cover: Cover,
    pub sheet: Option<draw::Sheet>,
    puzzles: Vec<(String, Puzzles)>,
}

#[derive(FromPyObject)]
enum Puzzles {
    One(Py<Source>),
    Text(PyBackedBytes),
}

/// How a book or a lesson looks.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Cover {
    title: Option<String>,
    subtitle: Option<String>,
    paper: Paper,
}

impl Inputs {
    /// The keys are those of `Inputs` in `_asking.py`.
    pub fn new(given: &Bound<PyDict>) -> Raised<Self> {
        let board = item::<Py<Source>>(given, "board")?.map(|it| it.get().read.clone());
        let mut inputs = Inputs { board, ..Inputs::default() };
        // Small calls have no other input, and would notice the search for them.
        if given.len() == usize::from(inputs.board.is_some()) {
            return Ok(inputs);
        }
        inputs.target = item::<Py<Source>>(given, "target")?.map(|it| it.get().read.clone());
        if let Some(drawings) = item::<Bound<PyDict>>(given, "drawings")? {
            let name: String = required(item::<PathBuf>(&drawings, "name")?)?.display().to_string();
            let text: PyBackedBytes = required(item(&drawings, "text")?)?;
            let grid: Option<_> = parse_one(&drawings, "grid")?;
            inputs.drawings =
                Some(grid.into_iter().fold(Answers::new(name, &*text)?, Answers::grid));
            inputs.are_drawings_long = text.len() > SHORT_BYTES;
        }
        if let Some(notes) = item::<Py<Source>>(given, "so_far")? {
            let board = required(inputs.board.as_ref())?.board()?;
            let so_far = Progress::from_labels(board, notes.get().read.puzzle.board());
            inputs.so_far = so_far.map_err(|error| error.about("so_far"))?;
        }
        if let Some(path) = item::<PathBuf>(given, "certificate")? {
            let name = path.display().to_string();
            let text = boardcut::files::read(&path, CertificateFile::MAX_BYTES);
            let text = text.map_err(|it| std::io::Error::new(it.kind(), format!("{name}: {it}")));
            inputs.certificate = Some((name, text.map_err(PyErr::from)?));
        }
        inputs.cover = item(given, "cover")?.map(|it| parse(&it)).transpose()?.unwrap_or_default();
        inputs.sheet =
            item::<Bound<Sheet>>(given, "sheet")?.and_then(|it| it.borrow_mut().sheet.take());
        inputs.puzzles = item(given, "puzzles")?.unwrap_or_default();
        Ok(inputs)
    }

    /// Those of a book. The listener hears of any doubt about how a text was read.
    pub fn puzzles(&self, listener: &mut dyn Listener) -> Result<Vec<(String, read::Source)>> {
        let mut all = Vec::new();
        for (name, given) in &self.puzzles {
            match given {
                Puzzles::One(it) => all.push((name.clone(), (*it.get().read).clone())),
                Puzzles::Text(text) => {
                    for (name, source) in read::Source::read_all(name, text, &ReadOptions::new())? {
                        for doubt in source.notes.iter().skip(1) {
                            let doubt = format!("{name}: {}", doubt.worded(as_keywords));
                            listener.hear(Event::Notice(doubt.into()))?;
                        }
                        all.push((name, source));
                    }
                }
            }
        }
        Ok(all)
    }
}

impl Cover {
    /// With no book the file is empty, and the notices say why.
    pub fn print(&self, book: Option<Book>, control: &Control) -> Result<Vec<u8>> {
        let Some(book) = book else { return Ok(Vec::new()) };
        let book = self.title.iter().fold(book.paper(self.paper), Book::title);
        self.subtitle.iter().fold(book, Book::subtitle).pdf(control)
    }
}
