//! The comment by which a solver's output says what it answers.

use std::fmt;
use std::str::FromStr;

use super::{drawing, text};
use crate::error::{Error, Result};
use crate::{PieceSet, Turning};

/// What a drawing is an answer to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// Pieces of one size and shape.
    #[default]
    Congruent,
    /// Pieces of which no two are alike.
    Unlike,
    /// Given pieces, fitted into a board.
    Packing,
    /// Closed lights that leave an even number open on every line.
    Parity,
}

/// The problem and its rules. It displays as, and parses from, the text of a comment such as
/// `boardcut: unlike, chequered, no-flip`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The kind of puzzle.
    pub problem: Problem,
    /// Whether pieces may be turned over.
    pub turning: Turning,
    /// Whether the board is coloured like a chessboard.
    pub is_chequered: bool,
    /// Whether a lone light counts as a diagonal.
    pub has_corner_diagonals: bool,
    /// Whether any cell may stay empty.
    pub allows_empty: bool,
    /// The built-in pieces that are packed.
    pub piece_set: Option<PieceSet>,
    /// Whether the puzzle has more to it than this says, so that a check needs its file.
    pub needs_board: bool,
}

const PROBLEMS: [Problem; 4] =
    [Problem::Congruent, Problem::Unlike, Problem::Packing, Problem::Parity];

impl Header {
    const OPENING: &str = "boardcut:";

    /// A problem with the usual rules.
    pub fn new(problem: Problem) -> Self {
        Header { problem, ..Header::default() }
    }

    fn switches(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("chequered", &mut self.is_chequered),
            ("corner-diagonals", &mut self.has_corner_diagonals),
            ("allow-empty", &mut self.allows_empty),
            ("own-board", &mut self.needs_board),
        ]
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Problem::Congruent => "congruent",
            Problem::Unlike => "unlike",
            Problem::Packing => "packing",
            Problem::Parity => "parity",
        })
    }
}

impl fmt::Display for Header {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut words = vec![self.problem.to_string()];
        words.extend(self.piece_set.map(|set| set.to_string()));
        words.extend(
            { *self }
                .switches()
                .into_iter()
                .filter(|(_, is_on)| **is_on)
                .map(|(name, _)| name.into()),
        );
        words.extend((self.turning == Turning::NoFlip).then(|| "no-flip".into()));
        write!(formatter, "{} {}", Header::OPENING, words.join(", "))
    }
}

impl FromStr for Header {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut words = text.trim_start_matches(Header::OPENING).split(',').map(str::trim);
        let first = words.next().unwrap_or_default();
        let problem = PROBLEMS.into_iter().find(|problem| problem.to_string() == first);
        let mut header = Header::new(problem.ok_or_else(|| Error::invalid("this is no header"))?);
        for word in words.filter(|word| !word.is_empty()) {
            if let Some((_, is_on)) = header.switches().into_iter().find(|(name, _)| *name == word)
            {
                *is_on = true;
            } else if word == "no-flip" {
                header.turning = Turning::NoFlip;
            } else {
                let unknown = |_| {
                    Error::invalid(format!(
                        "the header has an unknown rule, '{word}'; remove it, or the header"
                    ))
                };
                header.piece_set = Some(word.parse().map_err(unknown)?);
            }
        }
        Ok(header)
    }
}

/// Whether a comment is a header, rather than a title that starts with the program's name.
pub(super) fn is_header(comment: &str) -> bool {
    let first = comment.strip_prefix(Header::OPENING).and_then(|rest| rest.split(',').next());
    first.is_some_and(|first| PROBLEMS.iter().any(|problem| problem.to_string() == first.trim()))
}

pub(super) fn find(text: &str) -> Result<Option<Header>> {
    if let Some(object) = drawing::json(text)? {
        return object["header"].as_str().map(str::parse).transpose();
    }
    let mut found = None;
    for line in text::lines(text) {
        if let Some(comment) = text::uncommented(line).1.filter(|comment| is_header(comment)) {
            let header = comment.parse().map_err(|error| line.part(comment).locate(error))?;
            if *found.get_or_insert(header) != header {
                return Err(line.part(comment).error("this header differs from the one above; keep each kind of answer in its own file"));
            }
        }
    }
    Ok(found)
}
