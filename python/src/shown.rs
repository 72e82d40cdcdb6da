//! One figure that a question showed. It becomes Python's data only as that is asked for.

use boardcut::draw::{Figure, Style};
use boardcut::grid::Header;
use boardcut::report::{Exhibit, Rows};
use pyo3::prelude::*;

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
}

enum Solution {
    Pieces(boardcut::grid::Dissection),
    Lights(boardcut::grid::Lights),
}

impl From<Figure> for Shown {
    fn from(figure: Figure) -> Self {
        Shown { figure, caption: None, header: None, details: None, solution: None }
    }
}

impl Shown {
    pub fn new(exhibit: Exhibit, header: Option<Header>) -> Self {
        let Exhibit { figure, caption, rows, details, .. } = exhibit;
        let solution = match rows {
            Some(Rows::Pieces(dissection)) => Some(Solution::Pieces(dissection.clone())),
            Some(Rows::Lights(lights)) => Some(Solution::Lights(lights.clone())),
            _ => None,
        };
        let details = details.and_then(|details| serde_json::to_string(&details).ok());
        Shown { figure, caption, header, details, solution }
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
