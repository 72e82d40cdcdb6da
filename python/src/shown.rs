//! One figure that a question showed. It becomes Python's data only as that is asked for.

use boardcut::draw::{Figure, Style};
use boardcut::error::Result;
use boardcut::grid::{Dissection, Header};
use boardcut::read;
use boardcut::report::Found;
use pyo3::prelude::*;

use crate::source::Source;

#[pyclass(frozen, module = "boardcut._core")]
pub struct Shown {
    pub figure: Figure,
    #[pyo3(get)]
    pub caption: Option<String>,
    header: Option<Header>,
    /// Its entry in JSON's `details`.
    #[pyo3(get)]
    details: Option<String>,
    solution: Option<Solution>,
    /// The same pieces in the target, if it is a rearrangement.
    filling: Option<Dissection>,
    new_puzzle: Option<Box<read::Source>>,
}

enum Solution {
    Pieces(Dissection),
    Lights(boardcut::grid::Lights),
}

type Rows = Vec<Vec<Option<usize>>>;

fn table(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> Option<usize>) -> Rows {
    (0..rows).map(|r| (0..columns).map(|c| entry(r, c)).collect()).collect()
}

fn pieces(dissection: &Dissection) -> Rows {
    table(dissection.rows(), dissection.columns(), |r, c| dissection.piece_at(r, c))
}

impl Shown {
    pub fn new(figure: Figure, caption: Option<String>) -> Self {
        Shown {
            figure,
            caption,
            header: None,
            details: None,
            solution: None,
            filling: None,
            new_puzzle: None,
        }
    }

    pub fn solution(found: &Found, header: Option<Header>) -> Result<Self> {
        let (exhibit, pieces) =
            (found.exhibit()?, found.dissection().cloned().map(Solution::Pieces));
        Ok(Shown {
            header,
            details: found.details().and_then(|details| serde_json::to_string(&details).ok()),
            solution: pieces.or_else(|| found.lights().cloned().map(Solution::Lights)),
            filling: found.target().cloned(),
            new_puzzle: found.new_puzzle().map(Box::new),
            ..Shown::new(exhibit.figure, exhibit.caption)
        })
    }

    pub fn is_chequered(&self) -> bool {
        self.header.is_some_and(|header| header.is_chequered)
    }
}

#[pymethods]
impl Shown {
    /// "pieces", "rearrangement" or "lights"; or nothing, if it is a puzzle or a hint.
    #[getter]
    fn kind(&self) -> Option<&'static str> {
        self.solution.as_ref().map(|solution| match solution {
            Solution::Pieces(_) if self.filling.is_some() => "rearrangement",
            Solution::Pieces(_) => "pieces",
            Solution::Lights(_) => "lights",
        })
    }

    #[getter]
    fn header(&self) -> Option<String> {
        self.header.map(|header| header.to_string())
    }

    #[getter]
    fn grid(&self) -> &'static str {
        self.figure.grid().name()
    }

    /// The puzzle that it answers, if that has just been designed.
    fn new_puzzle(&self, py: Python) -> PyResult<Option<Source>> {
        self.new_puzzle.as_deref().map(|puzzle| Source::of(py, puzzle)).transpose()
    }

    /// As in JSON's `solutions`.
    fn rows(&self) -> Rows {
        match &self.solution {
            Some(Solution::Pieces(it)) => pieces(it),
            Some(Solution::Lights(it)) => {
                table(it.rows(), it.columns(), |r, c| it.is_closed(r, c).map(usize::from))
            }
            None => Vec::new(),
        }
    }

    /// As in JSON's `targets`.
    fn target_rows(&self) -> Option<Rows> {
        self.filling.as_ref().map(pieces)
    }

    /// In letters if it is a solution, since they can be read back; and otherwise with walls.
    fn text(&self) -> String {
        if let (Some(Solution::Pieces(cut)), Some(filling)) = (&self.solution, &self.filling) {
            return format!("{}{cut}\n{filling}", cut.grid().comment());
        }
        let style = if self.solution.is_some() { Style::Letters } else { Style::Walls };
        self.figure.grid().comment() + &self.figure.text(style, false)
    }
}
