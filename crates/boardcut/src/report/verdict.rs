//! The verdict on one drawing, with its pieces by name.

use serde::Serialize;

use crate::grid::{Dissection, Header, Symmetry};
use crate::read::Drawing;
use crate::solve::{Fault, Motion, Verdict};

/// The verdict on one drawing.
#[derive(Clone, Debug, Serialize)]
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
    pub(crate) motions: Vec<MotionEntry>,
    /// What is wrong.
    pub faults: Vec<FaultEntry>,
    /// If it is a window, the lights that it closes.
    #[serde(skip)]
    pub(crate) closed: usize,
    #[serde(skip)]
    pub(crate) standard: Standard,
}

/// What drawings are held to.
#[derive(Clone, Copy, Debug)]
pub struct Standard {
    pub rules: Header,
    pub has_board: bool,
    /// Whether they are packings of unknown pieces.
    pub is_partial: bool,
}

/// A motion, with its pieces by name.
#[derive(Clone, Debug, Serialize)]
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

impl Standard {
    /// One verdict for the two drawings of a rearrangement. Each fault says which it is in.
    pub fn judge_pair(
        self,
        [own, theirs]: [Verdict; 2],
        drawings: [&Drawing; 2],
    ) -> CheckedDrawing {
        let [mut pair, second] = [(own, 0), (theirs, 1)].map(|(verdict, side)| {
            let mut own =
                self.judge(drawings[side].line, verdict, Some(&drawings[side].dissection));
            let shape = ["on the board, ", "in the target, "][side];
            own.faults.iter_mut().for_each(|fault| fault.message.insert_str(0, shape));
            own
        });
        pair.faults.extend(second.faults);
        CheckedDrawing { valid: pair.faults.is_empty(), motions: Vec::new(), ..pair }
    }

    pub fn judge(
        self,
        line: usize,
        verdict: Verdict,
        dissection: Option<&Dissection>,
    ) -> CheckedDrawing {
        let name = |piece| dissection.map(|dissection| dissection.name(piece).into_owned());
        let motion = |motion: Motion| MotionEntry {
            from: name(motion.from).unwrap_or_default(),
            to: name(motion.to).unwrap_or_default(),
            symmetry: motion.symmetry,
            slide: motion.slide,
            description: motion.to_string(),
        };
        let fault = |Fault { piece, cell: (row, column), message, .. }| FaultEntry {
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
            closed: 0,
            standard: self,
        }
    }
}
