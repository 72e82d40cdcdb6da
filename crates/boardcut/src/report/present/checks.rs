//! The verdicts on drawings, in words.

use crate::error::{Message, Remedy};
use crate::grid::Problem;
use crate::report::verdict::{CheckedDrawing, MotionEntry, Standard};
use crate::words::counted;

/// With more drawings than this, only the faulty ones are described.
const MOST_DESCRIBED: usize = 20;

/// How a verdict is told depends on how many there are, so the first few wait.
#[derive(Debug, Default)]
pub struct Verdicts {
    waiting: Vec<(usize, CheckedDrawing)>,
    all: usize,
    faulty: usize,
}

impl Verdicts {
    pub fn add(&mut self, drawing: &CheckedDrawing) -> Vec<Message> {
        (self.all, self.faulty) = (self.all + 1, self.faulty + usize::from(!drawing.valid));
        if self.all <= MOST_DESCRIBED || !drawing.valid {
            self.waiting.push((self.all, drawing.clone()));
        }
        if self.all <= MOST_DESCRIBED {
            return Vec::new();
        }
        self.waiting.drain(..).filter(|(_, drawing)| !drawing.valid).map(numbered).collect()
    }

    pub fn end(&mut self, is_partial: bool) -> Vec<Message> {
        let Verdicts { waiting, all, faulty } = std::mem::take(self);
        let total = match faulty {
            _ if all == 1 => return waiting.iter().map(|(_, drawing)| verdict(drawing)).collect(),
            0 if is_partial => partly(&format!("all {all} drawings have connected pieces")),
            0 => format!("All {all} drawings are sound.").into(),
            _ => format!("Faulty: {faulty} of {all} drawings.").into(),
        };
        waiting.into_iter().map(numbered).chain([total]).collect()
    }
}

fn numbered((number, drawing): (usize, CheckedDrawing)) -> Message {
    verdict(&drawing).before(&format!("Drawing {number}, at line {}. ", drawing.line))
}

fn partly(what: &str) -> Message {
    let text = format!("Partly checked: {what}; to compare them with the puzzle's, ");
    Remedy::NameBoard.after(text).then(".")
}

fn verdict(drawing: &CheckedDrawing) -> Message {
    let Standard { rules, is_partial, .. } = drawing.standard;
    let pieces = counted(drawing.pieces.unwrap_or(0), "connected piece");
    let rule = rules.turning.aside().replace("not", "none");
    Message::from(match rules.problem {
        _ if !drawing.valid => {
            drawing.faults.iter().fold("Faulty:".to_owned(), |text, it| text + "\n  " + &it.message)
        }
        Problem::Parity => {
            let closed = counted(drawing.closed, "light");
            format!("Sound: with {closed} closed, every line has an even number open.")
        }
        Problem::Unlike => {
            let colours = if rules.is_chequered { " when chequered" } else { "" };
            format!("Sound: {pieces}, no two alike{colours}{rule}.")
        }
        Problem::Packing if is_partial => return partly(&pieces),
        Problem::Packing => {
            format!("Sound: {pieces}, which are the puzzle's and fit its board{rule}.")
        }
        Problem::Rearrangement => {
            let alike = if rules.is_congruent { ", all congruent" } else { "" };
            let shapes = if drawing.standard.has_board {
                " They cover the board and the target."
            } else {
                ""
            };
            format!("Sound: both drawings have the same {pieces}{alike}{rule}.{shapes}")
        }
        Problem::Congruent => split(drawing),
    })
}

fn split(drawing: &CheckedDrawing) -> String {
    let Standard { rules, has_board, .. } = drawing.standard;
    let pieces = drawing.pieces.unwrap_or(1);
    let cells = counted(drawing.cells.unwrap_or(0) / pieces, "cell");
    let mut text = match pieces {
        1 => format!("Sound, but not cut: it is one piece of {cells}."),
        _ if rules.has_any_shape && rules.has_sums => format!("Sound: {pieces} connected pieces."),
        _ if rules.has_any_shape => format!("Sound: {pieces} connected pieces of {cells}."),
        _ => format!("Sound: {pieces} connected, congruent pieces of {cells}."),
    };
    if rules.has_sums {
        text += " They cover the board, and have equal sums.";
    } else if has_board {
        text += " They cover the board, and share any marks equally.";
    }
    for MotionEntry { from, to, description, .. } in &drawing.motions {
        text += &format!("\n  {from} to {to}: {description}");
    }
    text
}
