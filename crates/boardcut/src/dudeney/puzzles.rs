//! The seven puzzles.

use crate::error::{Error, Result};
use crate::grid::{Header, Problem, Puzzle, Turning};
use crate::read::{ReadOptions, read_puzzle};
use crate::report::play::Game;

/// One of Dudeney's puzzles, nos. 288 to 294.
///
/// ```
/// use boardcut::dudeney::Dudeney;
/// use boardcut::read::{ReadOptions, read_board};
/// use boardcut::search::Control;
/// use boardcut::solve::Split;
///
/// let lions = Dudeney::get(289).unwrap();
/// let board = read_board(lions.file.as_bytes(), &ReadOptions::new())?.board;
/// let outcome = Split::new(&board, lions.pieces.unwrap())?.count(&Control::new())?;
/// assert_eq!(outcome.distinct().unwrap().to_string(), "1");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dudeney {
    /// Its number in the book.
    pub number: u32,
    /// His title.
    pub title: &'static str,
    /// What it asks, in our words.
    pub statement: &'static str,
    /// The kind of puzzle.
    pub problem: Problem,
    /// How many congruent pieces it asks for, if it is of that kind.
    pub pieces: Option<usize>,
    /// Whether its pieces may be turned over.
    pub turning: Turning,
    /// The text for [`read_board`](crate::read::read_board) or, if it is a packing, for
    /// [`read_puzzle`](crate::read::read_puzzle).
    pub file: &'static str,
    /// The answers that he draws, for [`read_drawings`](crate::read::read_drawings) or
    /// [`read_lights`](crate::read::read_lights). They serve only to be checked. No. 288 has none.
    pub printed_answers: Option<&'static str>,
}

impl Dudeney {
    /// The whole chapter, in order.
    pub const ALL: &[Dudeney] = &[
        Dudeney {
            number: 288,
            title: "Chequered Board Divisions",
            statement: "Cut a board of six squares by six along its lines into two pieces of the \
                same size and shape. In how many ways can that be done? Turning the board round, \
                or seeing it in a mirror, makes no new way.",
            problem: Problem::Congruent,
            pieces: Some(2),
            turning: Turning::Flip,
            file: include_str!("diagrams/288.txt"),
            printed_answers: None,
        },
        Dudeney {
            number: 289,
            title: "Lions and Crowns",
            statement: "Cut this cloth along its lines into four pieces of the same size and \
                shape, so that each has one lion (L) and one crown (C).",
            problem: Problem::Congruent,
            pieces: Some(4),
            turning: Turning::Flip,
            file: include_str!("diagrams/289.txt"),
            printed_answers: Some(include_str!("diagrams/289-answers.txt")),
        },
        Dudeney {
            number: 290,
            title: "Boards with an Odd Number of Squares",
            statement: "A board of five squares by five has lost its centre. In how many ways can \
                the rest be cut along the lines into two pieces of the same size and shape? \
                Turning the board round, or seeing it in a mirror, makes no new way.",
            problem: Problem::Congruent,
            pieces: Some(2),
            turning: Turning::Flip,
            file: include_str!("diagrams/290.txt"),
            printed_answers: Some(include_str!("diagrams/290-answers.txt")),
        },
        Dudeney {
            number: 291,
            title: "The Grand Lama's Problem",
            statement: "Four gems (G) are set in a chessboard. Cut it along its lines into four \
                pieces of the same size and shape, with a gem in each. The colours of the squares \
                play no part.",
            problem: Problem::Congruent,
            pieces: Some(4),
            turning: Turning::Flip,
            file: include_str!("diagrams/291.txt"),
            printed_answers: Some(include_str!("diagrams/291-answers.txt")),
        },
        Dudeney {
            number: 292,
            title: "The Abbot's Window",
            statement: "A window has eight lights by eight. Close as few as you can, so that every \
                row, column and diagonal is left with an even number open. A corner light on its \
                own is not a diagonal.",
            problem: Problem::Parity,
            pieces: None,
            turning: Turning::Flip,
            file: include_str!("diagrams/292.txt"),
            printed_answers: Some(include_str!("diagrams/292-answers.txt")),
        },
        Dudeney {
            number: 293,
            title: "The Chinese Chessboard",
            statement: "Cut a chessboard along its lines into as many pieces as you can, with no \
                two alike. Pieces of one shape differ if their colours do. They may be turned \
                round, but not turned over.",
            problem: Problem::Unlike,
            pieces: None,
            turning: Turning::NoFlip,
            file: include_str!("diagrams/293.txt"),
            printed_answers: Some(include_str!("diagrams/293-answers.txt")),
        },
        Dudeney {
            number: 294,
            title: "The Chessboard Sentence",
            statement: "These fourteen pieces spell CUT THY LIFE, with four full stops. Fit them \
                together into a chessboard whose colours alternate as they should. They may be \
                turned round, but not turned over.",
            problem: Problem::Packing,
            pieces: None,
            turning: Turning::NoFlip,
            file: include_str!("diagrams/294.txt"),
            printed_answers: Some(include_str!("diagrams/294-answers.txt")),
        },
    ];

    /// Its board, and any pieces.
    ///
    /// # Errors
    /// Only if its `file` has been changed.
    pub fn puzzle(&self) -> Result<Puzzle> {
        Ok(read_puzzle(self.file.as_bytes(), &ReadOptions::new())?.puzzle)
    }

    /// The rules by which to [`check`](crate::solve::check()) an answer.
    pub fn rules(&self) -> Header {
        let &Dudeney { problem, turning, .. } = self;
        let (is_chequered, needs_board) = (problem == Problem::Unlike, problem == Problem::Packing);
        Header { turning, is_chequered, needs_board, ..Header::new(problem) }
    }

    /// The puzzle, to be played.
    ///
    /// # Errors
    /// For the window, whose answer has no pieces.
    pub fn game(&self) -> Result<Game> {
        if self.problem == Problem::Parity {
            return Err(Error::invalid(format!("no. {} has no pieces to play with", self.number)));
        }
        let mut game = Game::new(self.puzzle()?.into(), self.rules(), self.pieces);
        game.words = Some((format!("No. {}: {}", self.number, self.title), self.statement));
        Ok(game)
    }

    /// The puzzle with this number, if it is in the chapter.
    pub fn get(number: u32) -> Option<&'static Dudeney> {
        Dudeney::ALL.iter().find(|puzzle| puzzle.number == number)
    }
}
