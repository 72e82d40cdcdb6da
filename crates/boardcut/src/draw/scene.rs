//! What a figure shows at each square, and between each two.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::plane::Plane;
use super::symbols::Symbol;
use super::{Figure, Labels, Notes, Style, palette};
use crate::grid::{Grid, Square, Squares};

#[derive(Clone, Copy)]
pub struct Cell {
    pub colour: Option<usize>,
    pub is_dark: bool,
    pub is_closed: bool,
    /// `None` where a packing leaves the cell empty.
    pub piece: Option<u32>,
}

/// What lies along one side of a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    None,
    Grid,
    /// The edge of the board, when the cut alone is bold.
    Outline,
    Wall,
}

pub struct Scene<'a> {
    figure: &'a Figure,
    pub style: Style,
    pub cells: Squares<Cell>,
    /// The segments of the path, if it alone is to be drawn, each with its lesser corner first.
    path: BTreeSet<[Square; 2]>,
    has_colours: bool,
    /// The shape of each of the board's labels, if it has one.
    symbols: Vec<Option<Symbol>>,
}

/// The rows and columns of a figure.
pub fn extent(figure: &Figure) -> (usize, usize) {
    match (&figure.dissection, &figure.board) {
        (Some(dissection), _) => (dissection.rows(), dissection.columns()),
        (None, board) => board.as_ref().map_or((0, 0), |board| (board.rows(), board.columns())),
    }
}

/// The height and width of a figure, where a square has a side of 1.
pub fn measure(figure: &Figure) -> (f64, f64) {
    let (rows, columns) = extent(figure);
    match (figure.grid(), &figure.board, &figure.dissection) {
        (Grid::Square, ..) | (_, None, None) => (rows as f64, columns as f64),
        (grid, Some(board), _) => Plane::new(grid, board.cells()).size,
        (grid, None, Some(it)) => Plane::new(grid, it.squares.iter().map(|cell| cell.0)).size,
    }
}

impl<'a> Scene<'a> {
    pub fn new(figure: &'a Figure, style: Style) -> Self {
        let (dissection, board) = (figure.dissection.as_ref(), figure.board.as_ref());
        let has_colours = board.is_some_and(|board| {
            (board.labels.len() == 2
                || figure.labels == Labels::Colours && !board.labels.is_empty())
                && board.labels.iter().all(|label| label == "w" || label == "b")
        });
        let colours = dissection.filter(|_| style != Style::Cut).map(palette::assign);
        let (rows, columns) = extent(figure);
        let cells = Squares::from_fn(rows, columns, |(r, c)| {
            let piece = match dissection {
                Some(dissection) => dissection.squares.get((r, c)),
                None => board?.cells.get((r, c)).map(|_| 0),
            };
            let label = if piece.is_some() {
                board.and_then(|board| board.cells.get((r, c))?)
            } else {
                board?.cells.get((r, c))?
            };
            let is_black = has_colours && board.is_some_and(|board| board.label(r, c) == Some("b"));
            let is_dark = match figure.highlighted.is_empty() {
                true => is_black || (figure.is_chequered && !has_colours && (r + c) % 2 == 1),
                false => figure.highlighted.contains(&(r, c)),
            };
            Some(Cell {
                colour: colours.as_ref().zip(piece).map(|(colours, piece)| colours[piece as usize]),
                is_closed: figure.labels == Labels::ClosedLights && label.is_some(),
                is_dark,
                piece,
            })
        })
        .on(figure.grid());
        let path =
            if style == Style::Cut && cells.grid == Grid::Square { &figure.path[..] } else { &[] };
        let path =
            path.windows(2).map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect();
        let symbols = board.map(|board| Symbol::of_each(&board.labels)).unwrap_or_default();
        Scene { figure, style, cells, path, has_colours, symbols }
    }

    pub fn mark(&self, (row, column): Square) -> Option<&'a str> {
        self.figure.board.as_ref().filter(|_| !self.has_colours)?.label(row, column)
    }

    pub fn symbol(&self, square: Square) -> Option<Symbol> {
        self.symbols[self.figure.board.as_ref()?.cells.get(square)?? as usize]
    }

    /// The name of the piece at a square, if the style shows it.
    pub fn letter(&self, square: Square) -> Option<Cow<'a, str>> {
        let dissection = self.figure.dissection.as_ref()?;
        // In a pair, colours that repeat would not show which piece goes where.
        let has_too_few_colours =
            self.second().is_some() && dissection.pieces() > palette::COLOURS.len();
        (self.style == Style::Letters || has_too_few_colours).then_some(())?;
        Some(dissection.name(dissection.squares.get(square)? as usize))
    }

    pub fn second(&self) -> Option<usize> {
        self.figure.second
    }

    pub fn notes(&self) -> Option<&'a Notes> {
        self.figure.notes.as_deref()
    }

    /// The corner where the path starts, if it alone is drawn.
    pub fn start(&self) -> Option<Square> {
        self.figure
            .path
            .first()
            .copied()
            .filter(|_| self.style == Style::Cut && self.cells.grid == Grid::Square)
    }

    /// The line from a corner to the next on its right.
    pub fn across(&self, (r, c): Square) -> Line {
        self.line([(r.wrapping_sub(1), c), (r, c)], [(r, c), (r, c.wrapping_add(1))])
    }

    /// The line from a corner to the next below.
    pub fn down(&self, (r, c): Square) -> Line {
        self.line([(r, c.wrapping_sub(1)), (r, c)], [(r, c), (r.wrapping_add(1), c)])
    }

    pub fn line(&self, sides: [Square; 2], ends: [Square; 2]) -> Line {
        match sides.map(|side| self.cells.get(side).map(|cell| cell.piece)) {
            [None, None] => Line::None,
            [None, _] | [_, None] if self.style == Style::Cut => Line::Outline,
            [a, b] if a != b && (self.path.is_empty() || self.path.contains(&ends)) => Line::Wall,
            _ if self.figure.board.as_ref().is_some_and(|it| it.has_cut(sides)) => Line::Wall,
            _ if self.figure.hinted.contains(&ends) => Line::Wall,
            _ => Line::Grid,
        }
    }

    /// Where there is no cell: whether the board encloses the square.
    pub fn holes(&self) -> Squares<()> {
        let Squares { grid, rows, columns, .. } = self.cells;
        // A margin that keeps the grid, and leaves a way round.
        let margin = if grid == Grid::Square { 1 } else { 3 };
        let is_empty = |(r, c): Square| {
            self.cells.get((r.wrapping_sub(margin), c.wrapping_sub(margin))).is_none()
        };
        let all = Squares::filled(grid, rows + 2 * margin, columns + 2 * margin);
        let (parts, _) = all.map(|at, ()| is_empty(at).then_some(())).parts(|_, _| true);
        Squares::from_fn(rows, columns, |(r, c)| {
            parts.get((r + margin, c + margin)).filter(|&part| part > 0).map(drop)
        })
    }
}
