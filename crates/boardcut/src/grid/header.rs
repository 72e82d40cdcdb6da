//! The comment by which a puzzle states its rules, or a solver's output what it answers.

use std::fmt;
use std::str::FromStr;

use super::puzzle::Puzzle;
use super::rules::{Problem, Turning};
use super::sets::PieceSet;
use crate::error::{Error, Remedy, Result};
use crate::words::counted;

/// The problem and its rules. It displays as, and parses from, the text of a comment such as
/// `boardcut: unlike, chequered, no-flip` or `boardcut: congruent, 4 pieces`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The kind of puzzle.
    pub problem: Problem,
    /// How many congruent pieces there are, if it says.
    pub pieces: Option<usize>,
    /// Whether pieces may be turned over.
    pub turning: Turning,
    /// Whether the board is coloured like a chessboard.
    pub is_chequered: bool,
    /// Whether a lone light counts as a diagonal.
    pub has_corner_diagonals: bool,
    /// Whether any cell may stay empty.
    pub allows_empty: bool,
    /// Whether as many cells as possible are covered, with only the upper numbers of the pieces.
    pub covers_most: bool,
    /// The built-in pieces that are packed; the first of them, if there are several sets.
    pub piece_set: Option<PieceSet>,
    pub(crate) further_sets: [Option<PieceSet>; 7],
    /// Whether the puzzle has more to it than this says, so that a check needs its file.
    pub needs_board: bool,
}

impl Header {
    const OPENING: &str = "boardcut:";

    /// A problem with the usual rules.
    pub fn new(problem: Problem) -> Self {
        Header { problem, ..Header::default() }
    }

    /// Says how many congruent pieces there are.
    ///
    /// ```
    /// use boardcut::grid::Header;
    ///
    /// assert_eq!(Header::default().with_pieces(4).to_string(), "boardcut: congruent, 4 pieces");
    /// ```
    #[must_use]
    pub fn with_pieces(self, pieces: usize) -> Self {
        Header { pieces: Some(pieces), ..self }
    }

    /// These rules, and those of another header too.
    #[must_use]
    pub fn and(mut self, mut other: Header) -> Self {
        for ((_, own), (_, theirs)) in self.switches().into_iter().zip(other.switches()) {
            *own |= *theirs;
        }
        let turning = self.turning.and(other.turning);
        let Header { piece_set, further_sets, .. } =
            if other.piece_set.is_some() { other } else { self };
        Header { turning, piece_set, further_sets, pieces: other.pieces.or(self.pieces), ..self }
    }

    /// Adds a set of pieces to those that are packed.
    ///
    /// # Errors
    /// Past eight sets.
    pub fn with_set(mut self, set: PieceSet) -> Result<Self> {
        let free =
            [&mut self.piece_set].into_iter().chain(&mut self.further_sets).find(|it| it.is_none());
        *free.ok_or_else(|| Error::too_large("at most eight sets can be packed together"))? =
            Some(set);
        Ok(self)
    }

    pub(crate) fn sets(self) -> impl Iterator<Item = PieceSet> {
        [self.piece_set].into_iter().chain(self.further_sets).flatten()
    }

    /// Only the rules that a packing has.
    pub(crate) fn for_packing(self, needs_board: bool) -> Self {
        let problem = Problem::Packing;
        let rules = Header { problem, needs_board, pieces: None, ..self };
        Header { is_chequered: false, has_corner_diagonals: false, ..rules }
    }

    /// Gives a puzzle the set of pieces and the empty cells of these rules.
    pub(crate) fn complete(self, mut puzzle: Puzzle) -> Result<Puzzle> {
        for set in self.sets() {
            puzzle = puzzle.with_set(set).map_err(|error| {
                Error::new(error.kind(), Remedy::OtherSet.after("").then(&format!(": {error}")))
            })?;
        }
        puzzle.place_labels()?;
        puzzle = if self.covers_most { puzzle.loosened() } else { puzzle };
        Ok(if self.allows_empty { puzzle.allow_empty() } else { puzzle })
    }

    /// Whether a comment is a header, rather than a title that starts with the program's name.
    pub(crate) fn is_in(comment: &str) -> bool {
        Header::problem_in(comment).is_some()
    }

    pub(crate) fn problem_in(comment: &str) -> Option<Problem> {
        Header::problem_called(comment.strip_prefix(Header::OPENING)?.split(',').next()?)
    }

    fn problem_called(name: &str) -> Option<Problem> {
        Problem::ALL.iter().copied().find(|problem| problem.name() == name.trim())
    }

    fn switches(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("chequered", &mut self.is_chequered),
            ("corner-diagonals", &mut self.has_corner_diagonals),
            ("allow-empty", &mut self.allows_empty),
            ("most", &mut self.covers_most),
            ("own-board", &mut self.needs_board),
        ]
    }
}

impl fmt::Display for Header {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut words = vec![self.problem.to_string()];
        words.extend(self.pieces.map(|pieces| counted(pieces, "piece")));
        words.extend(self.sets().map(|set| set.to_string()));
        words.extend(
            { *self }
                .switches()
                .into_iter()
                .filter(|(_, is_on)| **is_on)
                .map(|(name, _)| name.into()),
        );
        words.extend((self.turning != Turning::Flip).then(|| self.turning.to_string()));
        write!(formatter, "{} {}", Header::OPENING, words.join(", "))
    }
}

impl FromStr for Header {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut words = text.trim_start_matches(Header::OPENING).split(',').map(str::trim);
        let first = words.next().unwrap_or_default();
        let problem = Header::problem_called(first);
        let mut header = Header::new(problem.ok_or_else(|| Error::invalid("this is no header"))?);
        for word in words.filter(|word| !word.is_empty()) {
            if let Some((_, is_on)) = header.switches().into_iter().find(|(name, _)| *name == word)
            {
                *is_on = true;
            } else if let Ok(turning) = word.parse() {
                header.turning = turning;
            } else if let Some(number) = word.strip_suffix("pieces").or(word.strip_suffix("piece"))
                && header.problem == Problem::Congruent
            {
                let pieces = number.trim().parse().ok().filter(|&pieces: &u32| pieces > 0);
                let pieces = pieces.filter(|_| header.pieces.is_none()).ok_or_else(|| {
                    Error::invalid(format!(
                        "the header cannot have '{word}'; give the number once, as in '4 pieces'"
                    ))
                })?;
                header.pieces = Some(pieces as usize);
            } else {
                let unknown = |_| {
                    Error::invalid(format!(
                        "the header has an unknown rule, '{word}'; remove it, or the header"
                    ))
                };
                header = header.with_set(word.parse().map_err(unknown)?)?;
            }
        }
        Ok(header)
    }
}
