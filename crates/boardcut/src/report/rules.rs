//! The one place where a caller's options, the headers of the input and the defaults become rules.

use super::event::Listener;
use super::finding::Fact;
use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Board, Header, PieceSet, Problem, Puzzle, Turning};
use crate::read::{ReadOptions, Source};
use crate::solve::Split;

/// The rules that a request gives. Each one overrides any header.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub pieces: Option<usize>,
    pub turning: Option<Turning>,
    pub any_shape: Option<bool>,
    pub sums: Option<bool>,
    pub congruent: Option<bool>,
    pub chequered: Option<bool>,
    pub corner_diagonals: Option<bool>,
    pub allow_empty: Option<bool>,
    pub most: Option<bool>,
    pub piece_set: Option<&'a [PieceSet]>,
}

/// Where a rule came from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// With whether a header would stand in its place if it were left out.
    Option {
        overrides: bool,
    },
    Header {
        line: Option<usize>,
    },
    Default,
}

/// The rules of one problem.
pub struct Rules {
    pub header: Header,
    origins: Vec<(&'static str, Origin)>,
}

/// A header, and its line if it was read from a board's text.
pub type Stated = (Header, Option<usize>);

pub fn stated(source: &Source) -> Option<Stated> {
    source.header.map(|header| (header, source.header_line))
}

impl Rules {
    /// The rules for a source. The listener is told if its header is for another problem.
    pub fn of(
        problem: Problem,
        source: Option<&Source>,
        options: Options,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        Rules::of_all(problem, source.as_slice(), options, listener)
    }

    /// The same for several sources, of which the first has the first say.
    pub fn of_all(
        problem: Problem,
        sources: &[&Source],
        options: Options,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        let stated = Vec::from_iter(sources.iter().copied().filter_map(stated));
        for &(header, _) in stated.iter().filter(|(header, _)| !header.is_for(problem)) {
            listener.tell(Fact::ForeignHeader(header))?;
        }
        Rules::resolve(problem, options, &stated)
    }

    /// Takes each rule from the options, or else from the first of the headers that states it.
    pub fn resolve(problem: Problem, options: Options, headers: &[Stated]) -> Result<Self> {
        let mut headers = Vec::from_iter(headers.iter().copied().filter(|it| it.0.is_for(problem)));
        if headers.first().is_some_and(|it| it.0.replaces_header) {
            headers.truncate(1);
        }
        let mut choice = Choice { headers: &headers, origins: Vec::new(), has_changed: false };
        let mut header = Header::new(problem);
        header.pieces = choice.of("pieces", options.pieces.map(Some), |it| it.pieces);
        header.turning = choice.of("turning", options.turning, |it| it.turning);
        header.has_any_shape = choice.of("any_shape", options.any_shape, |it| it.has_any_shape);
        header.has_sums = choice.of("sums", options.sums, |it| it.has_sums);
        header.is_congruent = choice.of("congruent", options.congruent, |it| it.is_congruent);
        header.is_chequered = choice.of("chequered", options.chequered, |it| it.is_chequered);
        header.has_corner_diagonals =
            choice.of("corner_diagonals", options.corner_diagonals, |it| it.has_corner_diagonals);
        header.allows_empty = choice.of("allow_empty", options.allow_empty, |it| it.allows_empty);
        header.covers_most = choice.of("most", options.most, |it| it.covers_most);
        header.needs_board = headers.iter().any(|it| it.0.needs_board);
        let sets =
            choice.of("piece_set", options.piece_set.map(Vec::from), |it| it.sets().collect());
        header.replaces_header = choice.has_changed;
        let header = sets.into_iter().try_fold(header, Header::with_set)?;
        Ok(Rules { header, origins: choice.origins })
    }

    /// The header that a split needs for its check, if it has further rules or the board's own would mislead it.
    pub fn replacement(&self) -> Option<Header> {
        Some(self.header).filter(|it| it.replaces_header || it.further_rule().is_some())
    }

    /// The search for a split of a board into so many pieces.
    pub fn split<'a>(&self, board: &'a Board, pieces: usize) -> Result<Split<'a>> {
        let Header { turning, has_any_shape, has_sums, .. } = self.header;
        Split::new(board, pieces)?.turning(turning).any_shape(has_any_shape).sums(has_sums)
    }

    /// The board of a split. Unless its labels are numbers to add, the pieces must be able to share a
    /// guessed reading's marks.
    pub fn board_of<'a>(&self, source: &'a Source) -> Result<&'a Board> {
        if self.header.has_sums {
            source.coloured_board()
        } else {
            source.board_for(self.header.pieces)
        }
    }

    /// Refuses the further rules of a split, for a job that would ignore them.
    pub fn require_usual(&self, board: Option<&Board>, job: &str) -> Result<()> {
        board.map_or(Ok(()), |board| board.require_uncut(job))?;
        let Some(rule) = self.header.further_rule() else { return Ok(()) };
        let origin = self.source_of(if self.header.has_any_shape { "any_shape" } else { "sums" });
        let fault = origin.after(format!("{job} cannot follow the rule '{rule}' of "));
        Err(Error::invalid(fault.then("; take that out, or split the board")))
    }

    fn origin(&self, rule: &str) -> Origin {
        self.origins.iter().find(|it| it.0 == rule).map_or(Origin::Default, |it| it.1)
    }

    /// The option or the header that a rule came from, as a noun.
    pub fn source_of(&self, rule: &'static str) -> Remedy {
        match self.origin(rule) {
            Origin::Header { line } => Remedy::Header(line),
            _ => Remedy::Option(rule),
        }
    }

    /// Points a solver's advice to let pieces turn at whatever forbids that.
    pub fn blame(&self, advice: Message) -> Message {
        let turning = self.header.turning;
        match self.origin("turning") {
            _ if advice.remedy() != Some(&Remedy::AllowFlip) => advice,
            Origin::Header { line } => advice.with(Remedy::EditHeader(turning.name(), line)),
            Origin::Option { overrides: false } => advice.with(Remedy::LeaveOut(turning.name())),
            _ => advice,
        }
    }

    pub fn pieces(&self) -> Result<usize> {
        let doubt = Remedy::NamePieces.after("the number of pieces is not known; ");
        let header =
            ", or put a line such as '// boardcut: congruent, 4 pieces' in the board's file";
        self.header.pieces.ok_or_else(|| Error::invalid(doubt.then(header)))
    }

    /// Gives a puzzle its sets of pieces and its empty cells.
    pub fn complete(&self, puzzle: Puzzle) -> Result<Puzzle> {
        self.header.complete(puzzle, &self.source_of("piece_set"))
    }
}

struct Choice<'a> {
    headers: &'a [Stated],
    origins: Vec<(&'static str, Origin)>,
    /// Whether an option differs from what a header states.
    has_changed: bool,
}

impl Choice<'_> {
    /// A header states a rule only where it differs from the default.
    fn of<T: Default + PartialEq>(
        &mut self,
        name: &'static str,
        option: Option<T>,
        rule: impl Fn(&Header) -> T,
    ) -> T {
        let mut stated = self.headers.iter().map(|(header, line)| (rule(header), *line));
        let (value, origin) = match (option, stated.find(|it| it.0 != T::default())) {
            (Some(value), stated) => {
                self.has_changed |= stated.as_ref().is_some_and(|it| it.0 != value);
                (value, Origin::Option { overrides: stated.is_some() })
            }
            (None, Some((value, line))) => (value, Origin::Header { line }),
            (None, None) => (T::default(), Origin::Default),
        };
        self.origins.push((name, origin));
        value
    }
}

/// How to read the board of a packing, which lies on the grid of its pieces unless that is given.
pub fn for_packing(options: ReadOptions, sets: Option<&[PieceSet]>) -> ReadOptions {
    options.packing(true).suggest_grid(sets.and_then(<[_]>::first).map(|set| set.grid()))
}

/// Takes out the labelled cells that the option `leave` names.
pub fn leaving(puzzle: &Puzzle, leave: Option<&str>) -> Result<Puzzle> {
    let left = leave.into_iter().try_fold(puzzle.clone(), Puzzle::leave);
    left.map_err(|error| error.blaming(Remedy::Option("leave")))
}

/// Refuses a number that no option of this name may be.
pub fn positive<T: Default + PartialEq>(
    name: &'static str,
    number: Option<T>,
) -> Result<Option<T>> {
    match number {
        Some(zero) if zero == T::default() => {
            Err(Error::invalid("give a number of at least 1").blaming(Remedy::Option(name)))
        }
        number => Ok(number),
    }
}
