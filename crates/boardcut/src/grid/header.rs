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
    /// How many pieces a board is cut into, if it says.
    pub pieces: Option<usize>,
    /// Whether pieces may be turned over.
    pub turning: Turning,
    /// Whether the pieces of a split may differ in shape.
    pub has_any_shape: bool,
    /// Whether the labels are numbers, which add up to the same in every piece.
    pub has_sums: bool,
    /// Whether the pieces of a rearrangement must be alike.
    pub is_congruent: bool,
    /// Whether the board is coloured like a chessboard.
    pub is_chequered: bool,
    /// Whether a lone light counts as a diagonal.
    pub has_corner_diagonals: bool,
    /// Whether any cell may stay empty.
    pub allows_empty: bool,
    /// Whether as many cells as possible are covered, with only the upper numbers of the pieces.
    pub covers_most: bool,
    /// The built-in pieces that are packed. It is an array so that a header can be copied.
    pub(crate) sets: [Option<PieceSet>; 8],
    /// Whether the puzzle has more to it than this says, so that a check needs its file.
    pub needs_board: bool,
    /// Whether an option overrode the header of the board, so that a check must not heed that.
    pub(crate) replaces_header: bool,
    /// Whether it names no problem, and has only a rule that holds for any.
    pub(crate) is_general: bool,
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

    /// The name of a rule for congruent pieces that it has besides the usual ones, if it has any.
    pub(crate) fn further_rule(self) -> Option<&'static str> {
        self.has_any_shape.then_some("any-shape").or(self.has_sums.then_some("sums"))
    }

    /// Whether its rules apply to this kind of puzzle.
    pub fn is_for(self, problem: Problem) -> bool {
        self.is_general || self.problem == problem
    }

    /// Adds a set of pieces to those that are packed.
    ///
    /// # Errors
    /// Past eight sets.
    pub fn with_set(mut self, set: PieceSet) -> Result<Self> {
        let free = self.sets.iter_mut().find(|it| it.is_none());
        *free.ok_or_else(|| Error::too_large("at most eight sets can be packed together"))? =
            Some(set);
        Ok(self)
    }

    /// The sets of pieces that are packed.
    pub fn sets(self) -> impl Iterator<Item = PieceSet> {
        self.sets.into_iter().flatten()
    }

    /// Gives a puzzle the set of pieces and the empty cells of these rules. `cause` named the sets.
    pub(crate) fn complete(self, mut puzzle: Puzzle, cause: &Remedy) -> Result<Puzzle> {
        for set in self.sets() {
            puzzle = puzzle.with_set(set).map_err(|error| error.blaming(cause.clone()))?;
        }
        puzzle.place_labels()?;
        puzzle.check_labels()?;
        puzzle = if self.covers_most { puzzle.loosened() } else { puzzle };
        Ok(if self.allows_empty { puzzle.allow_empty() } else { puzzle })
    }

    /// Each with its name, and the problem that it belongs to.
    fn switches(&mut self) -> [(&'static str, Option<Problem>, &mut bool); 8] {
        [
            ("any-shape", Some(Problem::Congruent), &mut self.has_any_shape),
            ("sums", Some(Problem::Congruent), &mut self.has_sums),
            ("chequered", Some(Problem::Unlike), &mut self.is_chequered),
            ("corner-diagonals", Some(Problem::Parity), &mut self.has_corner_diagonals),
            ("allow-empty", Some(Problem::Packing), &mut self.allows_empty),
            ("most", Some(Problem::Packing), &mut self.covers_most),
            ("replaces-header", None, &mut self.replaces_header),
            ("own-board", None, &mut self.needs_board),
        ]
    }

    /// Takes in one rule, and gives the problem that it belongs to, if it does.
    fn obey(&mut self, rule: &str) -> Result<Option<Problem>> {
        let rearranges = self.problem == Problem::Rearrangement;
        if rearranges && rule == Problem::Congruent.name() {
            self.is_congruent = true;
            Ok(None)
        } else if let Some((_, problem, is_on)) =
            self.switches().into_iter().find(|it| it.0 == rule)
        {
            *is_on = true;
            Ok(problem)
        } else if let Ok(problem) = rule.parse() {
            Ok(Some(problem))
        } else if let Ok(turning) = rule.parse() {
            self.turning = self.turning.and(turning);
            Ok(None)
        } else if let Some(number) = rule.strip_suffix("pieces").or(rule.strip_suffix("piece")) {
            let pieces =
                number.trim().parse().ok().filter(|&it: &u32| it > 0 && self.pieces.is_none());
            self.pieces = Some(pieces.ok_or_else(|| {
                Error::invalid(format!(
                    "the header cannot have '{rule}'; give the number once, as in '4 pieces'"
                ))
            })? as usize);
            Ok((!rearranges).then_some(Problem::Congruent))
        } else {
            let set = rule.parse().map_err(|_| {
                Error::invalid(format!(
                    "the header has an unknown rule, '{rule}'; a header reads like '// boardcut: congruent, 4 pieces, no-flip'. If this is a title, put 'title: ' before it"
                ))
            })?;
            *self = self.with_set(set)?;
            Ok(Some(Problem::Packing))
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_named = !(self.is_general || self.has_any_shape);
        let mut words = Vec::from_iter(is_named.then(|| self.problem.to_string()));
        words.extend(self.is_congruent.then(|| Problem::Congruent.to_string()));
        words.extend(self.pieces.map(|pieces| counted(pieces, "piece")));
        words.extend(self.sets().map(|set| set.to_string()));
        words.extend(
            { *self }
                .switches()
                .into_iter()
                .filter(|(.., is_on)| **is_on)
                .map(|(name, ..)| name.into()),
        );
        words.extend(
            (self.turning != Turning::Flip || self.is_general).then(|| self.turning.to_string()),
        );
        write!(formatter, "{} {}", Header::OPENING, words.join(", "))
    }
}

impl FromStr for Header {
    type Err = Error;

    /// Case and commas do not matter, and the problem may be left out if the rules imply it.
    fn from_str(text: &str) -> Result<Self> {
        let text =
            text.to_lowercase().replace("any shape", "any-shape").replace("equal sums", "sums");
        let text = text.replace("rearrangement", "rearrange").replace("rearrange", "rearrangement");
        let words = text
            .trim_start_matches(Header::OPENING)
            .split(|c: char| c.is_whitespace() || ",;.\"".contains(c));
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        let (mut header, mut problem) = (Header::default(), None);
        // A rearrangement shares some rules with a split, wherever in the header it is named.
        if text.contains(Problem::Rearrangement.name()) {
            header.problem = Problem::Rearrangement;
        }
        if words.peek().is_none() {
            return Err(Error::invalid(
                "the header has no rules; remove it, or give some, as in '4 pieces, no-flip'",
            ));
        }
        while let Some(word) = words.next() {
            let second = words.next_if(|next| {
                next.starts_with("piece")
                    || matches!(word, "no" | "one-sided")
                    || word.parse::<u32>().is_ok()
            });
            let rule = second.map_or(word.into(), |second| format!("{word} {second}"));
            if let Some(own) = header.obey(&rule)?
                && let Some(other) = problem.replace(own).filter(|&other| other != own)
            {
                return Err(Error::invalid(format!(
                    "'{rule}' belongs in a header for '{own}', and this one is for '{other}'; remove one of them"
                )));
            }
        }
        if header.has_any_shape && text.contains(Problem::Congruent.name()) {
            return Err(Error::invalid(
                "pieces cannot be both 'congruent' and of 'any-shape'; remove one of them",
            ));
        }
        Ok(Header { problem: problem.unwrap_or_default(), is_general: problem.is_none(), ..header })
    }
}
