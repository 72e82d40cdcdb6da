//! What a game asks, and what its player has done.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::grid::{Board, Convention, Dissection, Header, Problem, Turning};
use crate::read::Source;
use crate::report::event::Event;
use crate::report::finding::Task;
use crate::report::questions::{
    Case, PackRequest, ReviewRequest, UnlikeRequest, pack, unlike, untitled,
};
use crate::search::Control;
use crate::solve::{Rating, Split};

/// The names of a player's colours, none of which could be taken for a mark or a piece.
pub const COLOURS: [&str; 8] =
    ["yellow", "blue", "orange", "purple", "mint", "green", "pink", "lilac"];

/// A board with no marks is a hunt if it has at most so many cells, and so many ways.
const LARGEST_HUNT: (usize, usize) = (36, 300);
/// The grade and the hints of a board of more cells would keep its player waiting.
const LARGEST_REASONED: usize = 144;

/// A puzzle whose answer is a board in pieces.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) source: Source,
    pub(super) rules: Header,
    /// If they are congruent.
    pub(super) pieces: Option<usize>,
    pub(super) layout: Layout,
    /// Its own title and statement.
    pub(crate) words: Option<(String, &'static str)>,
}

/// What the player of a game must reach.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Goal {
    /// A name for the puzzle.
    pub title: String,
    /// What it asks.
    pub statement: String,
    /// The pieces of an answer. If the puzzle asks for the most, this is its secret.
    pub pieces: usize,
    /// In a hunt, the distinct answers, all of which are to be found.
    pub ways: Option<usize>,
    /// Which answer the hints lead to, if there is any doubt.
    pub hint_note: Option<String>,
    /// Whether it can be reasoned out, so that [`Game::advice`] has something to say.
    pub has_reasons: bool,
}

/// What a player has done. Neighbours are in one piece unless their colours differ or their side
/// is cut, so pieces may be coloured or cut out, and the last needs no colour.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Attempt {
    /// For each cell, as far as it goes, a place in [`COLOURS`].
    pub colours: Vec<Option<usize>>,
    /// The sides that are cut.
    pub cuts: Vec<usize>,
    /// The sides that are noted as not cut. Only advice heeds them.
    pub joins: Vec<usize>,
    /// Those that hints have shown to be cut, which the player may use or ignore.
    pub hinted: Vec<usize>,
    /// As the last [`Advice::told`](super::Advice::told), so that no step is told twice.
    #[serde(default)]
    pub told: usize,
    /// In a hunt, the cuts of each way that was found, in order.
    pub finds: Vec<Vec<usize>>,
}

impl Attempt {
    pub(super) fn colour(&self, tile: usize) -> Option<&'static str> {
        COLOURS.get((*self.colours.get(tile)?)?).copied()
    }
}

impl Game {
    /// To cut a board into congruent pieces. The source's header decides a rule that is not given.
    ///
    /// # Errors
    /// If the number of pieces is not known, and as [`Source::board`] and [`Split::new`].
    pub fn split(
        source: Source,
        pieces: impl Into<Option<usize>>,
        turning: impl Into<Option<Turning>>,
    ) -> Result<Self> {
        let request = ReviewRequest {
            pieces: pieces.into(),
            turning: turning.into(),
            ..ReviewRequest::default()
        };
        let Case { board, rules, .. } = Case::new(&source, &request, &mut ())?;
        rules.require_usual(Some(board), "a game")?;
        let Header { pieces, turning, .. } = rules.header;
        Ok(Game::new(source, Header { turning, ..Header::default() }, pieces))
    }

    pub(crate) fn new(source: Source, rules: Header, pieces: Option<usize>) -> Self {
        Game { layout: Layout::new(source.puzzle.board()), source, rules, pieces, words: None }
    }

    /// Its board, and any pieces that are given.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Its cells and their sides.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(super) fn board(&self) -> &Board {
        self.source.puzzle.board()
    }

    pub(super) fn splitter(&self) -> Result<Option<Split<'_>>> {
        let split = |pieces| Ok(Split::new(self.board(), pieces)?.turning(self.rules.turning));
        self.pieces.map(split).transpose()
    }

    /// Solves the puzzle, to know what to ask.
    ///
    /// # Errors
    /// If it has no answer, or the search is stopped.
    pub fn goal(&self, control: &Control) -> Result<Goal> {
        let mut goal = match self.splitter()? {
            Some(split) => self.congruent_goal(&split, control)?,
            None => Goal {
                pieces: self.first_answer(control)?.pieces(),
                hint_note: Some(AN_ANSWER.into()),
                ..Goal::default()
            },
        };
        if let Some((title, statement)) = &self.words {
            (goal.title, goal.statement) = (title.clone(), (*statement).into());
        }
        Ok(goal)
    }

    fn congruent_goal(&self, split: &Split, control: &Control) -> Result<Goal> {
        let (board, found) = (self.board(), split.uniqueness(control)?);
        let Some(answer) = found.answers.first() else {
            let reason = split.reason(control)?;
            return Err(Error::invalid(reason.before("this puzzle has no answer: ")));
        };
        let is_small = !board.has_labels() && board.area() <= LARGEST_HUNT.0;
        let all = is_small.then(|| split.count(control)).transpose()?;
        let ways = all.and_then(|all| usize::try_from(all.distinct()?).ok());
        let ways = ways.filter(|ways| (2..=LARGEST_HUNT.1).contains(ways));
        let hint_note = match found.outcome.fixed() {
            _ if ways.is_some() => Some("The hints lead to a way that you have not found.".into()),
            _ if found.answers.len() > 1 => Some(SEVERAL.into()),
            Some(fixed) if *fixed > 1u8.into() => Some(ONE_AND_ITS_IMAGES.into()),
            _ => None,
        };

        let has_reasons = found.answers.len() == 1 && board.area() <= LARGEST_REASONED;
        let is_graded = has_reasons && self.words.is_none();
        let Rating { difficulty: grade, clue, .. } =
            if is_graded { split.rate(answer, control)? } else { Rating::default() };
        let pieces = answer.pieces();
        let title = self.source.title.clone().unwrap_or_else(|| untitled(pieces));
        let clue = clue.as_deref().or(ways.map(|_| EVERY_WAY));
        Ok(Goal {
            title: title + &grade.map(|grade| format!(" ({grade})")).unwrap_or_default(),
            statement: Task { clue, ..Task::new(board, self.rules.with_pieces(pieces)) }
                .statement(),
            pieces,
            ways,
            hint_note,
            has_reasons,
        })
    }

    /// Of a packing, or of unlike pieces.
    pub(super) fn first_answer(&self, control: &Control) -> Result<Dissection> {
        let (turning, limit, mut first) = (Some(self.rules.turning), Some(1), None);
        let keep = &mut |event: Event| {
            if let Event::Found(found) = event {
                first = first.take().or(found.dissection().cloned());
            }
            Ok(())
        };
        if self.rules.problem == Problem::Unlike {
            let chequered = Some(self.rules.is_chequered);
            let request = UnlikeRequest { turning, chequered, limit, ..UnlikeRequest::default() };
            unlike(&self.source, &request, control, keep)?;
        } else {
            let convention = Convention::Fixed;
            let request = PackRequest { turning, convention, limit, ..PackRequest::default() };
            pack(&self.source, &request, control, keep)?;
        }
        first.ok_or_else(|| Error::invalid("this puzzle has no answer"))
    }

    /// The patches of one colour that no cut divides.
    pub(super) fn patches(&self, attempt: &Attempt, cuts: &[usize]) -> Dissection {
        let cuts = BTreeSet::from_iter(cuts);
        let colour = |cell| attempt.colour(self.layout.place(cell)?);
        let (parts, count) = self.board().cells.parts(|a, b| {
            colour(a) == colour(b) && self.layout.side(a, b).is_some_and(|it| !cuts.contains(&it))
        });
        Dissection::new(parts, count, |part| Some(part.to_string()))
    }

    /// The board, with these sides cut.
    pub fn figure(&self, cuts: &[usize]) -> Figure {
        self.patches(&Attempt::default(), cuts).into()
    }
}

const EVERY_WAY: &str = "In how many ways can that be done? Turning the board round, or seeing \
    it in a mirror, makes no new way.";
const SEVERAL: &str = "There are several answers, and the hints lead to one of them.";
const AN_ANSWER: &str = "The hints lead to one answer, and any other is as good.";
const ONE_AND_ITS_IMAGES: &str = "There is one answer. Turned round or seen in a mirror it may \
    fit too, and is as good.";
