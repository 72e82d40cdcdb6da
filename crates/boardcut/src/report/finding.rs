//! What questions pose, and all that they find besides solutions.

use super::search::{Tally, Want};
use crate::count::{Audit, Claim, Counts, Family, Recurrence, Shape};
#[cfg(feature = "files")]
use crate::count::{Estimate, Shard};
use crate::error::{Error, Message};
use crate::grid::{Board, Convention, Dissection, Header, Hint, Puzzle, Square};
use crate::list::{Classification, Table};
use crate::solve::{Densest, Difficulty, Most, Row, ShapeRow, Step};
use num_bigint::BigUint;

/// A board, and the rules by which it is to be solved.
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    /// The board.
    pub board: &'a Board,
    /// The rules, as the request, the header and the defaults settle them.
    pub rules: Header,
    /// Only a packing has one.
    pub(crate) puzzle: Option<&'a Puzzle>,
    /// Only a rearrangement has one.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    pub(crate) target: Option<&'a Board>,
    pub(crate) clue: Option<&'a str>,
    pub(crate) max_piece_size: Option<usize>,
}

impl<'a> Task<'a> {
    pub(crate) fn new(board: &'a Board, rules: Header) -> Self {
        Task { board, rules, puzzle: None, target: None, clue: None, max_piece_size: None }
    }
}

#[derive(Debug)]
pub enum Fact<'a> {
    Stopped(Stage<'a>),
    /// The header of the source is for another kind of puzzle.
    ForeignHeader(Header),
    /// A board in the plain form, or a puzzle that is only to be drawn.
    Read(&'a str),
    Unsolved(&'a Puzzle),

    /// One count of a batch, which stands after its label.
    Counted {
        label: Option<&'a str>,
        count: &'a BigUint,
        parts: CountParts<'a>,
    },
    /// The counts of a table so far, row by row.
    Tabulated {
        columns: &'a [usize],
        counts: &'a [(usize, &'a BigUint)],
    },
    /// A count or a listing may leave out cuts that a reader would expect.
    Scope(Family, &'a Shape),
    #[cfg(feature = "files")]
    Estimated {
        family: Family,
        shape: &'a Shape,
        seconds: f64,
        cost: &'a Estimate,
    },
    Recurs {
        recurrence: &'a Recurrence,
        convention: Convention,
    },
    Audited {
        family: Family,
        claim: &'a Claim,
        audit: &'a Audit,
        is_quick: bool,
        is_stopped: bool,
    },
    /// A listing was cut short by its limit, or came to its end before it.
    Listed {
        /// The index of the first.
        from: &'a BigUint,
        found: u64,
        is_all: bool,
    },

    Searched {
        sought: Sought,
        tally: &'a Tally,
        want: Want,
    },
    Covered {
        densest: &'a Densest,
        area: usize,
    },
    /// The packings for each set of empty cells.
    Empties {
        puzzle: &'a Puzzle,
        rows: &'a [Row],
        convention: Convention,
    },
    /// The splits for each shape of piece, to be shown as pictures or else as a table.
    Shapes {
        /// The first of `all` of them.
        rows: &'a [ShapeRow],
        all: usize,
        is_drawn: bool,
    },
    Fewest(Fewness),
    /// The most cells of a piece in any cut of a rearrangement.
    LargestPiece(usize),
    FreeChoices(usize),
    /// A second method counted again, or could not finish.
    Recounted(Option<&'a Error>),
    /// With the effort that left something unproved, if it did.
    MostPieces {
        most: &'a Most,
        area: usize,
        has_extremes: bool,
        too_little: Option<u32>,
    },

    NoAnswer(&'a Message),
    /// There is one distinct answer, which can lie in so many ways.
    Graded {
        fixed: Option<&'a BigUint>,
        difficulty: Option<Difficulty>,
        clue: Option<&'a str>,
        /// A rule that the grades know nothing of.
        further_rule: Option<&'static str>,
    },
    SecondAnswer {
        board: &'a Board,
        differences: &'a [Square],
    },
    Steps {
        board: &'a Board,
        steps: &'a [Step],
        is_hint: bool,
    },
    /// Where the steps have led, unless that is to the grade.
    StepsEnded {
        board: &'a Board,
        steps: &'a [Step],
        is_unique: bool,
    },
    Hints(&'a Hints<'a>),
    /// How the reasoning begins, if the hints are for the only answer.
    HintsEnded {
        board: &'a Board,
        is_unique: bool,
        beginning: Option<&'a [Step]>,
    },

    /// The first new puzzle is a poor one.
    StraightCuts,
    Designed {
        made: usize,
        puzzles: usize,
        seed: u64,
        shortfall: Option<&'a Message>,
    },
    /// A puzzle of a book has not just one answer.
    Unfit {
        name: &'a str,
        fault: &'a Message,
    },
    NoBook {
        unfit: usize,
        puzzles: usize,
        has_several: bool,
    },

    AllChecked {
        is_partial: bool,
    },
    Chapter(&'a ChapterPuzzle<'a>),
}

/// Where the work was when it was stopped.
#[derive(Debug)]
pub enum Stage<'a> {
    Anywhere,
    Counting(&'a str),
    #[cfg(feature = "files")]
    Planning,
    #[cfg(feature = "files")]
    Shard {
        shard: Shard,
        left: usize,
        units: usize,
    },
    Listing(u64),
    SecondAnswer,
    Reasoning,
    Book(&'a str),
    Chapter(u32),
}

/// How a count is made up, and its classes, where those were asked for.
#[derive(Debug)]
pub struct CountParts<'a> {
    pub name: &'a str,
    pub explained: Option<&'a Counts>,
    pub classes: Option<(Classification, &'a Table)>,
}

/// What a search looked for.
#[derive(Clone, Copy, Debug)]
pub enum Sought {
    /// `is_one_of_many` if every number of pieces is tried.
    Pieces {
        pieces: usize,
        rules: Header,
        is_one_of_many: bool,
        is_tabulated: bool,
    },
    /// With no number of pieces if every number was ruled out.
    Rearrangements {
        pieces: Option<usize>,
        rules: Header,
    },
    Packings {
        rules: Header,
        is_tabulated: bool,
    },
    /// So many closed lights, if the minimum is known.
    Windows(Option<usize>),
}

impl Sought {
    /// Whether a table stands in place of the solutions.
    pub fn is_tabulated(self) -> bool {
        matches!(
            self,
            Sought::Pieces { is_tabulated: true, .. } | Sought::Packings { is_tabulated: true, .. }
        )
    }
}

/// The fewest pieces of a rearrangement that were found, and the fewest that are not ruled out.
#[derive(Clone, Copy, Debug)]
pub struct Fewness {
    pub fewest: Option<usize>,
    pub bound: usize,
}

/// The first few of `all` the cuts or pieces of an answer.
#[derive(Debug)]
pub struct Hints<'a> {
    pub task: Task<'a>,
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    pub answer: &'a Dissection,
    pub given: &'a [Hint],
    pub all: usize,
    pub are_pieces: bool,
}

/// A puzzle that comes with its own words.
#[derive(Debug)]
pub struct ChapterPuzzle<'a> {
    pub number: u32,
    pub title: &'a str,
    pub statement: &'a str,
    pub file: &'a str,
    pub puzzle: &'a Puzzle,
    /// The paragraphs of its answer, if it was solved.
    pub answer: Option<&'a [String]>,
}
