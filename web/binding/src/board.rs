//! A board or a packing puzzle: from the text that the address holds, and back from the editor.

use boardcut::dudeney::Dudeney;
use boardcut::grid::{Board, Grid, Header, Piece, PieceSet, Problem, Size, Turning};
use boardcut::read::{self, ReadOptions};
use boardcut::report::PackRequest;
use boardcut::report::play::{COLOURS, Layout};
use serde::{Deserialize, Serialize};

use crate::screen;
use crate::{Failure, Result};

/// A larger board would make pictures too heavy for a page.
const MAX_SQUARES: usize = 10_000;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Source {
    /// A size, or any text that the command line reads.
    text: String,
    options: ReadOptions,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Frame {
    grid: Grid,
    rows: usize,
    columns: usize,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Drawn {
    grid: Grid,
    /// The row, the column and the label of each; a plain cell has an empty label.
    cells: Vec<(i32, i32, String)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reading {
    board: Drawn,
    rows: usize,
    columns: usize,
    given: Vec<Given>,
    /// If it has pieces, its text without them.
    bare: Option<String>,
    /// The rules of its header, for each problem that they apply to.
    split: Option<Stated>,
    pack: Option<Stated>,
    /// How it was read.
    notes: Vec<String>,
}

/// The rules of a header, under the names that requests give them.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stated {
    pieces: Option<usize>,
    turning: Option<Turning>,
    piece_set: Option<Vec<&'static str>>,
    allow_empty: Option<bool>,
    most: Option<bool>,
}

/// A piece to fit.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Given {
    layout: Layout,
    caption: String,
}

/// What the page's menus offer.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Catalogue {
    sets: Vec<(&'static str, Grid)>,
    /// The number and title of each.
    puzzles: Vec<(u32, &'static str)>,
    colours: Vec<&'static str>,
}

impl Source {
    pub fn for_packing(self, request: &PackRequest) -> Self {
        Source { options: request.reading(self.options), ..self }
    }

    /// Each board of a text that holds some, with its name.
    pub fn several(self) -> Result<Vec<(String, read::Source)>> {
        const NAME: &str = "the text";
        Ok(match read::Source::size(self.text.trim(), &self.options)? {
            Some(source) => vec![(NAME.into(), source)],
            None => read::Source::read_all(NAME, self.text.as_bytes(), &self.options)?,
        })
    }

    pub fn read(self) -> Result<read::Source> {
        let source = read::Source::typed(&self.text, &self.options)?;
        let (rows, columns) = (source.puzzle.board().rows(), source.puzzle.board().columns());
        if rows * columns > MAX_SQUARES {
            return Err(Failure::too_large(format!(
                "the board spans {rows}x{columns} squares, and this page takes {MAX_SQUARES}"
            )));
        }
        Ok(source)
    }
}

/// Reads a text as a board to cut, or as this request to pack would.
pub fn read((source, packing): (Source, Option<PackRequest>)) -> Result<Reading> {
    let source = packing.iter().fold(source, Source::for_packing).read()?;
    let (board, given) = (source.puzzle.board(), Given::all(&source));
    let cell = |(r, c)| (r as i32, c as i32, board.label(r, c).unwrap_or_default().into());
    let stated = |problem| source.header.filter(|it| it.is_for(problem)).map(Stated::from);
    Ok(Reading {
        board: Drawn { grid: board.grid(), cells: board.cells().map(cell).collect() },
        rows: board.rows(),
        columns: board.columns(),
        bare: (!given.is_empty()).then(|| source.text()),
        given,
        split: stated(Problem::Congruent),
        pack: stated(Problem::Packing),
        notes: source.notes.iter().map(|note| note.worded(screen::word)).collect(),
    })
}

pub fn frame(Frame { grid, rows, columns }: Frame) -> Result<Layout> {
    Ok(Layout::frame(grid, rows, columns))
}

/// Text that is read as this board, with no settings to go with it.
pub fn write(Drawn { grid, cells }: Drawn) -> Result<String> {
    let cells = cells.iter().map(|(r, c, it)| ((*r, *c), (!it.is_empty()).then_some(&**it)));
    let board = Board::on_grid(grid, cells)?;
    let size = Size::new(board.rows(), board.columns())?;
    if board == Board::rectangle(size) {
        return Ok(size.to_string());
    }
    let text = read::write_board(&board);
    // A row of marks may spell a size.
    let is_size = !matches!(read::Source::size(text.trim(), &ReadOptions::new()), Ok(None));
    Ok(format!("{}{}", if is_size { "// boardcut: board\n" } else { "" }, text.trim_end()))
}

impl From<Header> for Stated {
    fn from(header: Header) -> Self {
        let sets = Vec::from_iter(header.sets().map(PieceSet::name));
        Stated {
            pieces: header.pieces,
            turning: Some(header.turning).filter(|&turning| turning != Turning::default()),
            piece_set: Some(sets).filter(|sets| !sets.is_empty()),
            allow_empty: header.allows_empty.then_some(true),
            most: header.covers_most.then_some(true),
        }
    }
}

impl Given {
    pub fn all(source: &read::Source) -> Vec<Self> {
        let given = |it: &Piece| Given { layout: Layout::new(it.shape()), caption: it.caption() };
        source.puzzle.pieces().iter().map(given).collect()
    }
}

pub fn catalogue((): ()) -> Result<Catalogue> {
    let games = Dudeney::ALL.iter().filter(|puzzle| puzzle.game().is_ok());
    Ok(Catalogue {
        sets: PieceSet::ALL.iter().map(|set| (set.name(), set.grid())).collect(),
        puzzles: games.map(|it| (it.number, it.title)).collect(),
        colours: COLOURS.into(),
    })
}
