//! A board or a packing puzzle: from the text that the address holds, and back from the editor.

use boardcut::dudeney::Dudeney;
use boardcut::grid::{Board, Grid, Header, Piece, PieceSet, Problem, Size, Turning};
use boardcut::read::{self, ReadOptions};
use boardcut::report::play::{COLOURS, Layout};
use boardcut::report::{LessonRequest, PackRequest, RearrangeRequest, SplitRequest};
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
    pub options: ReadOptions,
}

/// The request that a board is read for, which may settle what its symbols mean.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Split(SplitRequest),
    Pack(PackRequest),
    Rearrange(RearrangeRequest),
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
    /// The cells on the two sides of each given cut.
    cuts: Vec<[(i32, i32); 2]>,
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
    rearrange: Option<Stated>,
    /// How it was read.
    notes: Vec<String>,
}

/// The rules of a header, under the names that requests give them.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stated {
    pieces: Option<usize>,
    turning: Option<Turning>,
    any_shape: Option<bool>,
    sums: Option<bool>,
    congruent: Option<bool>,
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
    /// The most ways that a class sheet may ask for.
    lesson_ways: usize,
}

impl Purpose {
    pub fn reading(&self, options: ReadOptions) -> ReadOptions {
        match self {
            Purpose::Split(request) => request.reading(options),
            Purpose::Pack(request) => request.reading(options),
            Purpose::Rearrange(request) => request.reading(options),
        }
    }
}

impl Source {
    pub fn to(self, purpose: &Purpose) -> Self {
        Source { options: purpose.reading(self.options), ..self }
    }

    /// Each board of a text that holds some, with its name.
    pub fn several(self) -> Result<Vec<(String, read::Source)>> {
        const NAME: &str = "the text";
        Ok(match read::Source::size(self.text.trim(), &self.options)? {
            Some(source) => vec![(NAME.into(), source)],
            None => read::Source::read_all(NAME, self.text.as_bytes(), &self.options)?,
        })
    }

    pub fn read(&self) -> Result<read::Source> {
        within_limit(read::Source::typed(&self.text, &self.options)?, "board")
    }
}

pub fn within_limit(source: read::Source, noun: &str) -> Result<read::Source> {
    let (rows, columns) = (source.puzzle.board().rows(), source.puzzle.board().columns());
    if rows * columns > MAX_SQUARES {
        return Err(Failure::too_large(format!(
            "the {noun} spans {rows}x{columns} squares, and this page takes {MAX_SQUARES}"
        )));
    }
    Ok(source)
}

pub fn read((source, purpose): (Source, Option<Purpose>)) -> Result<Reading> {
    let source = purpose.iter().fold(source, Source::to).read()?;
    let (board, given) = (source.puzzle.board(), Given::all(&source));
    let stated = |problem| Stated::of(&source, problem);
    Ok(Reading {
        board: Drawn::of(board),
        rows: board.rows(),
        columns: board.columns(),
        bare: (!given.is_empty()).then(|| source.text()),
        given,
        split: stated(Problem::Congruent),
        pack: stated(Problem::Packing),
        rearrange: stated(Problem::Rearrangement),
        notes: source.notes.iter().map(|note| note.worded(screen::word)).collect(),
    })
}

pub fn frame(Frame { grid, rows, columns }: Frame) -> Result<Layout> {
    Ok(Layout::frame(grid, rows, columns))
}

/// Text that is read as this board, with no settings to go with it.
pub fn write(drawn: Drawn) -> Result<String> {
    let board = drawn.board()?;
    let size = Size::new(board.rows(), board.columns())?;
    if board == Board::rectangle(size) {
        return Ok(size.to_string());
    }
    let text = read::write_board(&board);
    // A row of marks may spell a size.
    let is_size = !matches!(read::Source::size(text.trim(), &ReadOptions::new()), Ok(None));
    Ok(format!("{}{}", if is_size { "// boardcut: board\n" } else { "" }, text.trim_end()))
}

/// The same below a header, which takes the rules of a split wherever the text goes.
pub fn puzzle((drawn, rules): (Drawn, SplitRequest)) -> Result<String> {
    let mut header = Header::new(Problem::Congruent);
    (header.pieces, header.turning) = (rules.pieces, rules.turning.unwrap_or_default());
    header.has_any_shape = rules.any_shape == Some(true);
    header.has_sums = rules.sums == Some(true);
    let mut source = read::Source::from(drawn.board()?);
    source.header = Some(header);
    Ok(source.text().trim_end().into())
}

impl Drawn {
    pub fn of(board: &Board) -> Self {
        let cell = |(r, c)| (r as i32, c as i32, board.label(r, c).unwrap_or_default().into());
        let cuts = board.cuts().iter().map(|cut| cut.map(|(r, c)| (r as i32, c as i32)));
        Drawn { grid: board.grid(), cells: board.cells().map(cell).collect(), cuts: cuts.collect() }
    }

    fn board(self) -> Result<Board> {
        let Drawn { grid, cells, cuts } = self;
        let first = cells.iter().map(|&(r, c, _)| (r, c)).min().unwrap_or_default();
        let cells = cells.iter().map(|(r, c, it)| ((*r, *c), (!it.is_empty()).then_some(&**it)));
        let board = Board::on_grid(grid, cells)?;
        // A board drops its empty margins, and the cuts must move with its cells.
        let (row, column) = board.cells().next().unwrap_or_default();
        let (down, across) = (row as i32 - first.0, column as i32 - first.1);
        let moved = |(r, c): (i32, i32)| ((r + down) as usize, (c + across) as usize);
        Ok(board.with_cuts(cuts.into_iter().map(|cut| cut.map(moved)))?)
    }
}

impl Stated {
    pub fn of(source: &read::Source, problem: Problem) -> Option<Self> {
        source.header.filter(|header| header.is_for(problem)).map(Stated::from)
    }
}

impl From<Header> for Stated {
    fn from(header: Header) -> Self {
        let sets = Vec::from_iter(header.sets().map(PieceSet::name));
        Stated {
            pieces: header.pieces,
            turning: Some(header.turning).filter(|&turning| turning != Turning::default()),
            any_shape: header.has_any_shape.then_some(true),
            sums: header.has_sums.then_some(true),
            congruent: header.is_congruent.then_some(true),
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
        lesson_ways: LessonRequest::MAX_WAYS,
    })
}
