//! A board or a packing puzzle, made from a recipe of plain data that Python can pickle.

use std::path::PathBuf;
use std::sync::Arc;

use boardcut::grid::{Board, Grid, PieceSet, Puzzle, Size};
use boardcut::read::{self, ReadOptions};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyType};
use serde::Deserialize;

use crate::errors::{Raised, as_keywords, invalid, required};
use crate::keywords::{item, parse, parse_one};

type Cells = Vec<((i32, i32), Option<String>)>;

#[pyclass(frozen, module = "boardcut._core")]
pub struct Source {
    pub read: Arc<read::Source>,
    #[pyo3(get)]
    recipe: Py<PyDict>,
}

#[pymethods]
impl Source {
    #[classattr]
    const MAX_BYTES: usize = read::Source::MAX_BYTES;

    /// From `cells`, a `size` or a `text`; and then changed by each of the `steps`. Its other keys are
    /// those of `ReadOptions`.
    #[new]
    fn new(py: Python, recipe: &Bound<PyDict>) -> Raised<Self> {
        let rest = recipe.copy()?;
        // Pickles from before `reading` named the pieces that imply a grid.
        if let Some(sets) = take::<Vec<String>>(&rest, "piece_set")?
            && let Some(first) = sets.first()
            && !rest.contains("grid")?
        {
            let grid = Some(first.parse::<PieceSet>()?.grid()).filter(|&it| it != Grid::Square);
            rest.set_item("grid", grid.map(Grid::name))?;
        }
        let steps: Vec<Bound<PyDict>> = take(&rest, "steps")?.unwrap_or_default();
        let mut source = if let Some(cells) = take::<Cells>(&rest, "cells")? {
            let (title, header) = (take(&rest, "title")?, take::<String>(&rest, "header")?);
            let grid: Option<Grid> = parse_one(&rest, "grid")?;
            parse::<ReadOptions>(&rest)?;
            let cells = cells.iter().map(|(cell, label)| (*cell, label.as_deref()));
            let mut source = read::Source::from(Board::on_grid(grid.unwrap_or_default(), cells)?);
            (source.title, source.header) = (title, header.map(|it| it.parse()).transpose()?);
            source
        } else if let Some(size) = take::<String>(&rest, "size")? {
            size.parse::<Size>().map_err(|error| error.about("size"))?;
            required(read::Source::size(&size, &parse(&rest)?)?)?
        } else {
            let text: PyBackedBytes = required(take(&rest, "text")?)?;
            let name = take::<PathBuf>(&rest, "name")?.map(|it| it.display().to_string());
            let options = parse(&rest)?;
            let read = py.detach(|| read::Source::read(&text, &options));
            match name {
                Some(name) => read.map_err(|error| error.about(&name))?.named(name),
                None => read?,
            }
        };
        for step in steps {
            source.puzzle = changed(&source, &step)?;
        }
        Ok(Source { read: source.into(), recipe: recipe.clone().unbind() })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (Py<PyDict>,)) {
        (this.get_type(), (this.get().recipe.clone_ref(this.py()),))
    }

    /// Whether a line of text has the look of a size, even of one that no board may have.
    #[staticmethod]
    fn is_size(text: &str) -> bool {
        !matches!(read::Source::size(text, &ReadOptions::new()), Ok(None))
    }

    #[staticmethod]
    fn is_label(text: &str) -> bool {
        Board::from_labelled_cells([((0, 0), Some(text))]).is_ok()
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.read.title.as_deref()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        self.read.notes.iter().map(|note| note.worded(as_keywords)).collect()
    }

    #[getter]
    fn grid(&self) -> &'static str {
        self.read.puzzle.board().grid().name()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.read.puzzle.board().rows(), self.read.puzzle.board().columns())
    }

    /// Each with its label, in reading order.
    fn cells(&self) -> Vec<((usize, usize), Option<&str>)> {
        let board = self.read.puzzle.board();
        board.cells().map(|(r, c)| ((r, c), board.label(r, c))).collect()
    }

    fn cuts(&self) -> Vec<((usize, usize), (usize, usize))> {
        self.read.puzzle.board().cuts().iter().map(|&[a, b]| (a, b)).collect()
    }

    /// With the rules that it states.
    fn text(&self) -> String {
        self.read.text()
    }

    fn is_same(&self, other: &Source) -> bool {
        self.read.puzzle == other.read.puzzle
    }
}

impl Source {
    /// A board that the library made, with its title and rules.
    pub fn of(py: Python, read: &read::Source) -> PyResult<Self> {
        let source = Source { read: read.clone().into(), recipe: PyDict::new(py).unbind() };
        let recipe = source.recipe.bind(py);
        recipe.set_item("cells", source.cells())?;
        recipe.set_item("grid", source.grid())?;
        recipe.set_item("title", source.title())?;
        recipe.set_item("header", read.header.map(|header| header.to_string()))?;
        Ok(source)
    }
}

fn take<'py, T: FromPyObjectOwned<'py>>(
    dict: &Bound<'py, PyDict>,
    key: &str,
) -> PyResult<Option<T>> {
    let Some(value) = dict.get_item(key)? else { return Ok(None) };
    dict.del_item(key)?;
    value.extract::<Option<T>>().map_err(Into::into)
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    WithoutCentre,
    Subdivided,
    WithDiagonals,
    WithCuts,
    Leave,
    Piece,
}

fn changed(source: &read::Source, step: &Bound<PyDict>) -> Raised<Puzzle> {
    let puzzle = || source.puzzle.clone();
    Ok(match parse_one(step, "step")? {
        Step::WithoutCentre => puzzle().without_centre()?,
        Step::Subdivided => Puzzle::new(source.board()?.subdivided(parse_one(step, "n")?)?),
        Step::WithDiagonals => Puzzle::new(source.board()?.with_diagonals()?),
        Step::WithCuts => {
            let cuts: Vec<[(usize, usize); 2]> = required(item(step, "cuts")?)?;
            let board = source.puzzle.board().clone().with_cuts(cuts);
            source.board()?;
            Puzzle::new(board.map_err(|error| error.about("cuts"))?)
        }
        Step::Leave => {
            let labels: String = parse_one(step, "leave")?;
            puzzle().leave(&labels).map_err(|error| error.about("leave"))?
        }
        Step::Piece => {
            let (name, least): (String, _) = (parse_one(step, "name")?, parse_one(step, "copies")?);
            let most = parse_one::<Option<_>>(step, "most copies")?.unwrap_or(usize::MAX);
            if most < least {
                return Err(invalid("copies: give the fewest first, and then the most").into());
            }
            let shape: Py<Source> = required(item(step, "shape")?)?;
            puzzle().with_piece(&name, shape.get().read.board()?.clone(), least..=most)?
        }
    })
}
