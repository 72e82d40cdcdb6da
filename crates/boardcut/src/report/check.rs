//! Verdicts on drawings.

use serde::Serialize;

use super::audience::Audience;
use super::json::{Report, Status};
use crate::error::{Error, Remedy, Result};
use crate::grid::{Dissection, Header, Problem, Puzzle, Symmetry, Turning};
use crate::read::{Answers, Drawing};
use crate::solve::{self, Fault, Motion, Pack, Verdict, check_parity, is_partial};
use crate::words::counted;

/// With more drawings than this, only the faulty ones are described.
const MOST_DESCRIBED: usize = 20;

/// The verdicts on the drawings of one text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Checked {
    /// What they were taken for.
    #[serde(rename = "as")]
    pub problem: Problem,
    /// Whether they are packings of unknown pieces, which were only checked to be connected.
    pub partial: bool,
    /// Whether all are sound.
    pub valid: bool,
    /// In their order.
    pub drawings: Vec<CheckedDrawing>,
}

/// The verdict on one drawing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CheckedDrawing {
    /// Where it starts, from 1.
    pub line: usize,
    /// Whether it has no fault.
    pub valid: bool,
    /// Its pieces, unless it is a window.
    pub pieces: Option<usize>,
    /// The cells that they cover.
    pub cells: Option<usize>,
    /// How one piece is carried onto those that match it.
    pub motions: Vec<MotionEntry>,
    /// What is wrong.
    pub faults: Vec<FaultEntry>,
}

/// A motion, with its pieces by name.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MotionEntry {
    /// The piece that moves.
    pub from: String,
    /// The piece that it lands on.
    pub to: String,
    /// First this, about the top left corner of the board.
    pub symmetry: Symmetry,
    /// Then so many squares down and to the right.
    pub slide: (i32, i32),
    /// In words.
    pub description: String,
}

/// A fault, with its piece by name.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FaultEntry {
    /// Unless it lies in no one piece.
    pub piece: Option<String>,
    /// Where it shows, from 1.
    pub row: usize,
    /// From 1.
    pub column: usize,
    /// In words.
    pub message: String,
}

/// Checks every drawing by the rules, and against the board or puzzle if there is one.
///
/// ```
/// use boardcut::grid::Header;
/// use boardcut::read::Answers;
///
/// let answers = Answers::new("mine", "AAB\nAAB")?;
/// let checked = boardcut::report::check(&answers, None, Header::default(), &mut ())?.data;
/// assert_eq!(checked.drawings[0].faults[0].piece.as_deref(), Some("B"));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the drawings cannot be read, or the rules need a board and there is none.
pub fn check(
    answers: &Answers,
    puzzle: Option<&Puzzle>,
    rules: Header,
    audience: &mut dyn Audience,
) -> Result<Report<Checked>> {
    let Header { problem, needs_board, is_chequered, has_corner_diagonals, .. } = rules;
    if problem == Problem::Unlike && needs_board && !is_chequered && puzzle.is_none() {
        let lack = "these pieces differ by the colours of their board; ";
        return Err(Error::invalid(Remedy::NameBoard.after(lack)));
    }
    let cure = format!("to compare them with the puzzle's, {}", audience.word(&Remedy::NameBoard));
    let mut drawings = Vec::new();
    let mut tell = |(entry, praise): (CheckedDrawing, String), all: usize| {
        let faults = entry.faults.iter().map(|fault| format!("\n  {}", fault.message));
        let text =
            if entry.valid { praise } else { format!("Faulty:{}", String::from_iter(faults)) };
        let (number, line, is_valid) = (drawings.len() + 1, entry.line, entry.valid);
        drawings.push(entry);
        match all {
            1 => audience.line(&text),
            _ if all > MOST_DESCRIBED && is_valid => Ok(()),
            _ => audience.line(&format!("Drawing {number}, at line {line}. {text}")),
        }
    };
    if problem == Problem::Parity {
        let windows = answers.windows()?.all;
        for (line, lights) in &windows {
            let verdict = check_parity(lights, puzzle.map(Puzzle::board), has_corner_diagonals);
            let closed = counted(lights.closed(), "light");
            let praise =
                format!("Sound: with {closed} closed, every line has an even number open.");
            tell((CheckedDrawing::new(*line, verdict, None), praise), windows.len())?;
        }
    } else {
        let all = answers.drawings()?.all;
        all.iter()
            .try_for_each(|drawing| tell(judge(drawing, puzzle, rules, &cure)?, all.len()))?;
    }
    let (faulty, partial) =
        (drawings.iter().filter(|it| !it.valid).count(), is_partial(puzzle, rules));
    match (drawings.len(), faulty) {
        (1, _) => {}
        (all, 0) if partial => audience
            .line(&format!("Partly checked: all {all} drawings have connected pieces; {cure}."))?,
        (all, 0) => audience.line(&format!("All {all} drawings are sound."))?,
        (all, _) => audience.line(&format!("Faulty: {faulty} of {all} drawings."))?,
    }
    let valid = faulty == 0;
    Ok(Status::of(false, valid).with(Checked { problem, partial, valid, drawings }))
}

/// The verdict, and what to say if it is sound.
fn judge(
    drawing: &Drawing,
    puzzle: Option<&Puzzle>,
    rules: Header,
    cure: &str,
) -> Result<(CheckedDrawing, String)> {
    let (mut dissection, is_partial) = (drawing.dissection.clone(), is_partial(puzzle, rules));
    if rules.problem == Problem::Packing && !is_partial {
        let bare = puzzle.cloned().unwrap_or_else(|| Puzzle::new(dissection.board()));
        dissection = drawing.over(bare.board());
        Pack::new(&rules.complete(bare)?)?;
    } else if rules.problem != Problem::Packing && dissection.pieces() == 0 {
        let error = Error::invalid(Remedy::AsPacking.after("this packing has no pieces; "));
        return Err(error.about(format!("line {}", drawing.line)));
    }
    let verdict = solve::check(&dissection, puzzle, rules)?;
    let entry = CheckedDrawing::new(drawing.line, verdict, Some(&dissection));
    let pieces = counted(dissection.pieces(), "connected piece");
    let rule = if rules.turning == Turning::NoFlip { ", none turned over" } else { "" };
    let praise = match rules.problem {
        Problem::Unlike => {
            let colours = if rules.is_chequered { " when chequered" } else { "" };
            format!("Sound: {pieces}, no two alike{colours}{rule}.")
        }
        Problem::Packing if is_partial => format!("Partly checked: {pieces}; {cure}."),
        Problem::Packing => {
            format!("Sound: {pieces}, which are the puzzle's and fit its board{rule}.")
        }
        _ => entry.praise_congruent(dissection.pieces(), puzzle.is_some()),
    };
    Ok((entry, praise))
}

impl CheckedDrawing {
    fn new(line: usize, verdict: Verdict, dissection: Option<&Dissection>) -> Self {
        let name = |piece| dissection.map(|dissection| dissection.name(piece).into_owned());
        let motion = |motion: Motion| MotionEntry {
            from: name(motion.from).unwrap_or_default(),
            to: name(motion.to).unwrap_or_default(),
            symmetry: motion.symmetry,
            slide: motion.slide,
            description: motion.to_string(),
        };
        let fault = |Fault { piece, cell: (row, column), message }| FaultEntry {
            piece: piece.and_then(name),
            row: row + 1,
            column: column + 1,
            message,
        };
        CheckedDrawing {
            line,
            valid: verdict.faults.is_empty(),
            pieces: dissection.map(Dissection::pieces),
            cells: dissection.map(|dissection| dissection.squares.iter().count()),
            motions: verdict.motions.into_iter().map(motion).collect(),
            faults: verdict.faults.into_iter().map(fault).collect(),
        }
    }

    fn praise_congruent(&self, pieces: usize, has_board: bool) -> String {
        let cells = counted(self.cells.unwrap_or(0) / pieces, "cell");
        let mut text = match pieces {
            1 => format!("Sound, but not cut: it is one piece of {cells}."),
            _ => format!("Sound: {pieces} connected, congruent pieces of {cells}."),
        };
        if has_board {
            text += " They cover the board, and share any marks equally.";
        }
        for MotionEntry { from, to, description, .. } in &self.motions {
            text += &format!("\n  {from} to {to}: {description}");
        }
        text
    }
}
