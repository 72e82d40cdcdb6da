//! One figure that a question showed. It becomes Python's data only as that is asked for.

use boardcut::draw::{Figure, Style};
use boardcut::error::Result;
use boardcut::grid::Header;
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
    new_puzzle: Option<Box<read::Source>>,
}

enum Solution {
    Pieces(boardcut::grid::Dissection),
    Lights(boardcut::grid::Lights),
}

impl Shown {
    pub fn new(figure: Figure, caption: Option<String>) -> Self {
        Shown { figure, caption, header: None, details: None, solution: None, new_puzzle: None }
    }

    pub fn solution(found: &Found, header: Option<Header>) -> Result<Self> {
        let (exhibit, pieces) =
            (found.exhibit()?, found.dissection().cloned().map(Solution::Pieces));
        Ok(Shown {
            header,
            details: found.details().and_then(|details| serde_json::to_string(&details).ok()),
            solution: pieces.or_else(|| found.lights().cloned().map(Solution::Lights)),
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
    /// "pieces" or "lights"; or nothing, if it is a puzzle or a hint.
    #[getter]
    fn kind(&self) -> Option<&'static str> {
        self.solution.as_ref().map(|solution| match solution {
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
    fn rows(&self) -> Vec<Vec<Option<usize>>> {
        let table = |rows, columns, entry: &dyn Fn(usize, usize) -> Option<usize>| {
            (0..rows).map(|r| (0..columns).map(|c| entry(r, c)).collect()).collect()
        };
        match &self.solution {
            Some(Solution::Pieces(it)) => table(it.rows(), it.columns(), &|r, c| it.piece_at(r, c)),
            Some(Solution::Lights(it)) => {
                table(it.rows(), it.columns(), &|r, c| it.is_closed(r, c).map(usize::from))
            }
            None => Vec::new(),
        }
    }

    /// In letters if it is a solution, since they can be read back; and otherwise with walls.
    fn text(&self) -> String {
        let style = if self.solution.is_some() { Style::Letters } else { Style::Walls };
        self.figure.grid().comment() + &self.figure.text(style, false)
    }
}
