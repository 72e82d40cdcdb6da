//! Verdicts on drawings.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Remedy, Result};
use crate::grid::{Board, Dissection, PieceSet, Problem, Puzzle, Turning};
use crate::read::{Answers, Drawing, ReadOptions, Source};
use crate::report::event::{Event, Listener};
use crate::report::finding::Fact;
use crate::report::reply::{Report, Status};
use crate::report::rules::{self, Options, Rules};
use crate::report::verdict::{CheckedDrawing, Standard};
use crate::solve::{self, Pack, check_parity, check_rearrangement, is_partial};

/// The options of [`check`]. A rule that is `None` comes from the header of the drawings, or else
/// from that of the board.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    /// What the drawings should be. Without a header, they should be congruent pieces.
    pub kind: Option<Problem>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Whether the pieces need only be connected and equal in area.
    pub any_shape: Option<bool>,
    /// Whether the labels are numbers, which add up to the same in every piece.
    pub sums: Option<bool>,
    /// For a rearrangement, whether the pieces must have one size and shape.
    pub congruent: Option<bool>,
    /// For unlike pieces, whether the board is coloured like a chessboard.
    pub chequered: Option<bool>,
    /// For closed lights, whether a corner light alone is a diagonal too.
    pub corner_diagonals: Option<bool>,
    /// As in a [`PackRequest`](super::PackRequest), like the fields below.
    pub piece_set: Option<Vec<PieceSet>>,
    /// Whether any cell may stay empty.
    pub allow_empty: Option<bool>,
    /// Whether only the upper numbers of the pieces hold.
    pub most: Option<bool>,
    /// The labelled cells that stay empty.
    pub leave: Option<String>,
}

/// What holds of all the drawings of one text.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CheckReply {
    /// What they were taken for.
    #[serde(rename = "as")]
    pub problem: Problem,
    /// Whether they are packings of unknown pieces, which were only checked to be connected.
    pub partial: bool,
    /// Whether all are sound.
    pub valid: bool,
}

impl CheckRequest {
    /// Adds to the user's options what this request says about how to read the board.
    pub fn reading(&self, answers: &Answers, options: ReadOptions) -> ReadOptions {
        match self.problem(answers) {
            Problem::Rearrangement => options.parts(true),
            Problem::Packing => rules::for_packing(options, self.piece_set.as_deref()),
            _ => options.sums(self.sums.or(answers.header().map(|it| it.has_sums)) == Some(true)),
        }
    }

    fn problem(&self, answers: &Answers) -> Problem {
        self.kind.or(answers.header().map(|header| header.problem)).unwrap_or_default()
    }

    fn rules(&self, answers: &Answers, sources: &[&Source]) -> Result<Rules> {
        let &CheckRequest { turning, chequered, corner_diagonals, allow_empty, most, .. } = self;
        let &CheckRequest { any_shape, sums, congruent, .. } = self;
        let (problem, piece_set) = (self.problem(answers), self.piece_set.as_deref());
        for (is_given, rule, kind) in [
            (any_shape == Some(true), "any-shape", Problem::Congruent),
            (sums == Some(true), "sums", Problem::Congruent),
            (congruent == Some(true), "congruent", Problem::Rearrangement),
            (chequered == Some(true), "chequered", Problem::Unlike),
            (corner_diagonals == Some(true), "corner-diagonals", Problem::Parity),
            (piece_set.is_some_and(|sets| !sets.is_empty()), "piece-set", Problem::Packing),
            (allow_empty == Some(true), "allow-empty", Problem::Packing),
            (most == Some(true), "most", Problem::Packing),
            (self.leave.is_some(), "leave", Problem::Packing),
        ] {
            if is_given && kind != problem {
                return Err(Error::invalid(Remedy::RuleOf(rule, kind.name()).after("")));
            }
        }
        let own = answers.header().map(|header| (header, None));
        let headers = Vec::from_iter(
            own.into_iter().chain(sources.iter().copied().filter_map(rules::stated)),
        );
        let options = Options {
            pieces: None,
            turning,
            any_shape,
            sums,
            congruent,
            chequered,
            corner_diagonals,
            allow_empty,
            most,
            piece_set,
        };
        Rules::resolve(problem, options, &headers)
    }
}

/// Checks every drawing, against the board or puzzle if there is one, and sends each verdict as it
/// is reached.
///
/// ```
/// use boardcut::read::Answers;
/// use boardcut::report::{self, CheckRequest};
///
/// let answers = Answers::new("mine", "AAB\nAAB")?;
/// assert!(!report::check(&answers, None, &CheckRequest::default(), &mut ())?.data.valid);
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the drawings cannot be read, if a rule belongs to another kind of puzzle, or if the rules
/// need a board and there is none.
pub fn check(
    answers: &Answers,
    source: Option<&Source>,
    request: &CheckRequest,
    listener: &mut dyn Listener,
) -> Result<Report<CheckReply>> {
    if request.problem(answers) == Problem::Rearrangement {
        return check_between(answers, [source, None], request, listener);
    }
    let rules = request.rules(answers, source.as_slice())?;
    let (header, problem) = (rules.header, rules.header.problem);
    let needs_colours = problem == Problem::Unlike && header.needs_board && !header.is_chequered;
    let lack = match source {
        Some(source) if header.has_sums => source.coloured_board().map(|_| None)?,
        Some(source) if problem != Problem::Packing => source.board().map(|_| None)?,
        None if header.has_sums => Some("the numbers to add up are on the board; "),
        None if needs_colours => Some("these pieces differ by the colours of their board; "),
        None if request.leave.is_some() => Some("the cells to leave empty are the puzzle's; "),
        _ => None,
    };
    lack.map_or(Ok(()), |lack| Err(Error::invalid(Remedy::NameBoard.after(lack))))?;
    let puzzle =
        source.map(|it| rules::leaving(&it.puzzle, request.leave.as_deref())).transpose()?;
    let (puzzle, board) = (puzzle.as_ref(), puzzle.as_ref().map(Puzzle::board));

    let (partial, mut valid, mut note) = (is_partial(puzzle, header), true, None);
    let standard = Standard { rules: header, has_board: board.is_some(), is_partial: partial };
    let mut tell = |drawing: CheckedDrawing| {
        valid &= drawing.valid;
        listener.hear(Event::Checked(&drawing))
    };
    if problem == Problem::Parity {
        answers.each_window(&mut |_, (line, lights)| {
            let verdict = check_parity(&lights, board, header.has_corner_diagonals);
            tell(CheckedDrawing { closed: lights.closed(), ..standard.judge(line, verdict, None) })
        })?;
    } else {
        answers.each_drawing(board, &mut |_, mut drawing| {
            note = note.take().or(drawing.note.take());
            let marked = board.filter(|_| problem == Problem::Congruent && note.is_none());
            if let Some(mark) = marked.and_then(|board| mark_left_in(&drawing.dissection, board)) {
                note = Some(format!("{mark} is a mark of the board, but it was read as a piece. If you left the marks in your answer, type each piece's letter over them."));
            }
            tell(judge(drawing, puzzle, &rules, standard)?)
        })?;
    }
    note.map_or(Ok(()), |note| listener.notice(note))?;
    listener.tell(Fact::AllChecked { is_partial: partial })?;
    Ok(Status::of(false, valid).with(CheckReply { problem, partial, valid }))
}

/// Checks rearrangements. Each is two drawings in a row, and gets one verdict. `shapes` are the board
/// and the target, where those are known.
///
/// # Errors
/// As [`check`], and if a drawing has no partner.
pub fn check_between(
    answers: &Answers,
    shapes: [Option<&Source>; 2],
    request: &CheckRequest,
    listener: &mut dyn Listener,
) -> Result<Report<CheckReply>> {
    let problem = Problem::Rearrangement;
    if request.kind.is_some_and(|kind| kind != problem) {
        return Err(Error::invalid(Remedy::RuleOf("target", problem.name()).after("")));
    }
    let request = CheckRequest { kind: Some(problem), ..request.clone() };
    let rules = request.rules(answers, &Vec::from_iter(shapes.into_iter().flatten()))?.header;
    let [board, target] = shapes.map(|source| source.map(Source::coloured_board).transpose());
    let shapes = [board?, target?];
    let has_colours = rules.needs_board || shapes.iter().flatten().any(|it| it.has_labels());
    if has_colours && shapes.contains(&None) {
        return Err(Error::invalid(
            Remedy::NameShapes.after("the colours of both shapes must match; "),
        ));
    }
    shapes.iter().flatten().try_for_each(|shape| shape.require_uncut("a rearrangement"))?;
    let standard = Standard { rules, has_board: !shapes.contains(&None), is_partial: false };
    let mut valid = true;
    answers.each_pair(shapes[0].or(shapes[1]), &mut |_, [first, second]| {
        let verdicts = check_rearrangement([&first.dissection, &second.dissection], shapes, rules);
        let pair = standard.judge_pair(verdicts, [&first, &second]);
        valid &= pair.valid;
        listener.hear(Event::Checked(&pair))
    })?;
    listener.tell(Fact::AllChecked { is_partial: false })?;
    Ok(Status::of(false, valid).with(CheckReply { problem, partial: false, valid }))
}

/// A mark that an answer shows on just the board's own cells for it, as if it had been left there.
fn mark_left_in<'a>(answer: &Dissection, board: &'a Board) -> Option<&'a String> {
    let is_left = |mark: &&String| {
        board.cells().all(|(row, column)| {
            let name = answer.piece_at(row, column).map(|piece| answer.name(piece));
            (name.as_deref() == Some(mark)) == (board.label(row, column) == Some(mark))
        })
    };
    board.labels.iter().find(is_left)
}

fn judge(
    drawing: Drawing,
    puzzle: Option<&Puzzle>,
    rules: &Rules,
    standard: Standard,
) -> Result<CheckedDrawing> {
    let (line, is_packing) = (drawing.line, rules.header.problem == Problem::Packing);
    let has_known_pieces = is_packing && !standard.is_partial;
    let mut dissection = if has_known_pieces {
        let bare = puzzle.cloned().unwrap_or_else(|| Puzzle::new(drawing.dissection.board()));
        let laid = drawing.over(bare.board());
        Pack::new(&rules.complete(bare)?)?;
        laid
    } else {
        drawing.dissection
    };
    if !is_packing && dissection.pieces() == 0 {
        let error = Error::invalid(Remedy::AsPacking.after("this packing has no pieces; "));
        return Err(error.about(format!("line {line}")));
    }
    let mut verdict = solve::check(&dissection, puzzle, rules.header)?;
    if has_known_pieces && !verdict.faults.is_empty() {
        // A letter may name a shape, and each patch of it be one copy.
        let patches = dissection.patches();
        let second = solve::check(&patches, puzzle, rules.header)?;
        if second.faults.is_empty() {
            (dissection, verdict) = (patches, second);
        }
    }
    Ok(standard.judge(line, verdict, Some(&dissection)))
}
