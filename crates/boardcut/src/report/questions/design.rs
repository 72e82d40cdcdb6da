//! New puzzles.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Grid, Header, Problem, Turning};
use crate::read::{Answers, Source, write_board};
use crate::report::event::{Listener, NewPuzzle, Setting, Subject};
use crate::report::finding::Fact;
use crate::report::reply::{Report, Status};
use crate::report::rules::{Options, Rules, positive};
use crate::report::search::Search;
use crate::search::{Control, Stopped, fresh_seed};
use crate::solve::{Attempt, Design, Designer, Difficulty, Split};
use crate::words::counted;

/// The options of [`design`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DesignRequest {
    /// The number of pieces.
    pub pieces: Option<usize>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// As for [`Designer::marks`].
    pub marks: Option<String>,
    /// As for [`Designer::symbols`].
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub symbols: bool,
    /// The grade of each puzzle.
    pub difficulty: Option<Difficulty>,
    /// In place of a board, the cells of an outline to invent.
    pub cells: Option<usize>,
    /// The shape of those cells.
    pub grid: Option<Grid>,
    /// In place of marks, how many cells may be added to the board or removed.
    pub adjust: Option<usize>,
    /// The same seed gives the same puzzles. Without one, a new one is drawn.
    pub seed: Option<u64>,
    /// How many puzzles to make, if more than one.
    pub puzzles: Option<usize>,
}

/// The first of some new puzzles, or why there are too few.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DesignReply {
    /// Its answers. `found` is the number of puzzles made.
    #[serde(flatten)]
    pub search: Search,
    /// The number of pieces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pieces: Option<usize>,
    /// The puzzle, as text.
    pub board: Option<String>,
    /// Its grade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    /// The sentence that an easy puzzle must be set with, if it needs one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clue: Option<String>,
    /// The work of its solution, where one glance at the board is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<usize>,
    /// If an outline was adjusted, the cells that it gained or lost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<usize>,
    /// The partial answers that the solver tries.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
    /// The corners of each piece.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub corners: Option<usize>,
    /// If no placement was found, the marks to try next, if there is room for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Option<String>>,
    /// In decimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
}

impl From<&Design> for DesignReply {
    fn from(design: &Design) -> Self {
        DesignReply {
            search: answers(1),
            board: Some(write_board(design.board())),
            difficulty: Some(design.difficulty()),
            clue: design.clue().map(String::from),
            effort: Some(design.effort()),
            changes: design.changes(),
            steps: Some(design.steps()),
            corners: Some(design.corners()),
            ..DesignReply::default()
        }
    }
}

fn answers(count: u64) -> Search {
    let (distinct, fixed) = (Some(count.into()), Some(count.into()));
    Search { distinct, fixed, complete: true, ..Search::default() }
}

/// The title of a new puzzle whose board has none.
pub fn untitled(pieces: usize) -> String {
    format!("{pieces} pieces alike")
}

/// Makes puzzles on a board, or invents their outlines if there is none. `answer` is a drawing of
/// the dissection that should be their answer. Each puzzle is sent with its answer.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, DesignRequest};
/// use boardcut::search::Control;
///
/// let source = Source::typed("6x6", &ReadOptions::new())?;
/// let mut request = DesignRequest::default();
/// (request.pieces, request.marks, request.seed) = (Some(4), Some("LC".into()), Some(1));
/// let reply = report::design(Some(&source), None, &request, &Control::new(), &mut ())?.data;
/// assert_eq!(reply.board.unwrap().matches('L').count(), 4);
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the number of pieces is not known, and as [`Designer`]'s methods, but for a stop.
pub fn design(
    source: Option<&Source>,
    answer: Option<&Answers>,
    request: &DesignRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<DesignReply>> {
    let options =
        Options { pieces: request.pieces, turning: request.turning, ..Options::default() };
    let given = Rules::of(Problem::Congruent, source, options, listener)?;
    given.require_usual(source.map(|it| it.puzzle.board()), "a design")?;
    let (pieces, turning) = (given.pieces()?, given.header.turning);
    let rules = Header { turning, ..Header::default() }.with_pieces(pieces);
    let (puzzles, seed) = (request.how_many()?, request.seed.unwrap_or_else(fresh_seed));
    let designer = request.designer(source, answer, pieces)?;
    let mut designer = designer.turning(turning).symbols(request.symbols).seed(seed);
    let title = &source.and_then(|it| it.title.clone()).unwrap_or_else(|| untitled(pieces));
    listener.open(Some(title), Subject::Drawings, None)?;

    let (mut reply, mut made, mut status) = (DesignReply::default(), 0, Status::Answered);
    while made < puzzles && reply.search.reason.is_none() {
        control.begin(&format!("designing puzzle {}", made + 1));
        status = Status::No;
        let reason: Message = match designer.attempt(control) {
            Ok(Attempt::Found(ref design)) => {
                (made, status) = (made + 1, Status::Answered);
                let details = serde_json::json!(DesignReply::from(design));
                let new = NewPuzzle { design, rules, title, seed, number: made, puzzles, details };
                listener.show(design.answer(), Setting::Design(&new))?;
                if made == 1 {
                    reply = design.into();
                    design.is_straight().then(|| listener.tell(Fact::StraightCuts)).transpose()?;
                }
                continue;
            }
            Ok(Attempt::NoDissection { reason }) => {
                reply.search = answers(0);
                let reason = match source.filter(|_| turning != Turning::Flip) {
                    Some(source) => given.blame(
                        Split::new(source.board()?, pieces)?.turning(turning).reason(control)?,
                    ),
                    None => reason.into(),
                };
                reason.before(&format!("the board has no dissection into {pieces} pieces: "))
            }
            Ok(Attempt::NotUnique { suggestion }) => {
                let cure = suggestion.clone().map_or(Remedy::OtherSeed, Remedy::Marks);
                reply.suggestion = Some(suggestion);
                let which = if made > 0 { "no other" } else { "no" };
                let grade =
                    request.difficulty.map(|it| format!(", and is {it}")).unwrap_or_default();
                cure.after(format!(
                    "{which} way to place the marks was found that leaves just one answer{grade}; "
                ))
            }
            Ok(Attempt::OutOfReach { reason }) => reason.into(),
            Err(error) if error.is_stopped() => {
                (status, reply.search) = (Status::Stopped, Search::default());
                Remedy::Stop.after("")
            }
            Err(error) => return Err(error),
        };
        reply.search.reason = Some(reason);
    }
    listener.tell(Fact::Designed {
        made,
        puzzles,
        seed,
        shortfall: reply.search.reason.as_ref(),
    })?;
    reply.search.found = Some((made as u64).into());
    Ok(status.with(DesignReply { pieces: Some(pieces), seed: Some(seed.to_string()), ..reply }))
}

impl DesignRequest {
    fn how_many(&self) -> Result<usize> {
        let (puzzles, most) =
            (positive("puzzles", self.puzzles)?.unwrap_or(1), Source::MAX_PUZZLES);
        let excess = || Error::too_large(format!("ask for at most {most}"));
        (puzzles <= most)
            .then_some(puzzles)
            .ok_or_else(|| excess().blaming(Remedy::Option("puzzles")))
    }

    fn designer(
        &self,
        source: Option<&Source>,
        answer: Option<&Answers>,
        pieces: usize,
    ) -> Result<Designer> {
        let board = source.map(Source::board).transpose()?;
        let designer = match (board, self.cells) {
            (Some(board), None) => Designer::new(board, pieces)?,
            (None, Some(cells)) => Designer::outline(self.grid.unwrap_or_default(), cells, pieces)?,
            _ => {
                let choice = Remedy::Option("cells").after("give either a board, or ");
                return Err(Error::invalid(choice.then(" for a new outline")));
            }
        };
        let designer = self.adjust.into_iter().try_fold(designer, Designer::adjust)?;
        let designer = self.difficulty.into_iter().fold(designer, Designer::difficulty);
        let designer = self.marks.as_deref().into_iter().try_fold(designer, Designer::marks);
        let designer = designer.map_err(|error| error.blaming(Remedy::Option("marks")))?;
        match answer.map(|answer| answer.drawings(board)).transpose()?.as_deref() {
            None => Ok(designer),
            Some([drawing]) => Ok(designer.answer(drawing.dissection.clone())),
            Some(several) => {
                let fault =
                    format!("it holds {}; keep only the answer", counted(several.len(), "drawing"));
                Err(Error::invalid(fault).blaming(Remedy::Option("answer")))
            }
        }
    }
}
