//! `boardcut check`

use std::path::PathBuf;

use boardcut::{Dissection, Drawing, Verdict, check_congruent};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::args::TurningArgs;
use crate::console::{Console, counted};
use crate::failure::{Result, Status};
use crate::input::{self, BoardArgs};

const EXAMPLES: &str = "\
Examples:
  printf 'AAB\\nD.B\\nDCC\\n' | boardcut check -
  boardcut check answer.txt --board lions.txt --no-flip
  boardcut list quarters 7 | boardcut check -";

/// With more drawings than this, only the faulty ones are described.
const MOST_DESCRIBED: usize = 20;

/// Check that the pieces of a drawing are connected and congruent
///
/// A drawing has one letter for each piece, or walls between them. Blank lines separate several.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A file, or - for standard input
    drawing: PathBuf,
    /// What the drawing should be
    #[arg(long = "as", value_enum, value_name = "KIND")]
    kind: Option<Kind>,
    /// The pieces must also cover this board, and share its marks equally
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    #[command(flatten)]
    turning: TurningArgs,
    /// Accepted for the sake of scripts: checking needs only one
    #[arg(long, value_name = "N", hide = true)]
    threads: Option<u16>,
    #[command(flatten)]
    reading: BoardArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Pieces of one size and shape
    Congruent,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let board = self
            .reading
            .read_beside(self.board.as_deref(), Some(&self.drawing), console)?
            .map(|named| named.board);
        let drawings = input::drawings(&self.drawing)?.all;
        let (mut faulty, mut results) = (0, Vec::new());
        for (place, drawing) in drawings.iter().enumerate() {
            let verdict =
                check_congruent(&drawing.dissection, board.as_ref(), self.turning.turning());
            faulty += usize::from(!verdict.faults.is_empty());
            if console.json {
                results.push(result(drawing, &verdict));
            } else if drawings.len() == 1 {
                console.line(describe(&drawing.dissection, &verdict, board.is_some()))?;
            } else if drawings.len() <= MOST_DESCRIBED || !verdict.faults.is_empty() {
                let text = describe(&drawing.dissection, &verdict, board.is_some());
                console.line(format_args!(
                    "Drawing {}, at line {}. {text}",
                    place + 1,
                    drawing.line
                ))?;
            }
        }
        match (console.json, drawings.len(), faulty) {
            (true, ..) => console.object(&json!({ "valid": faulty == 0, "drawings": results }))?,
            (_, 1, _) => {}
            (_, all, 0) => console.line(format_args!("All {all} drawings are sound."))?,
            (_, all, _) => console.line(format_args!("Faulty: {faulty} of {all} drawings."))?,
        }
        Ok(if faulty == 0 { Status::Answered } else { Status::No })
    }
}

fn area(dissection: &Dissection) -> usize {
    let row = |row| {
        (0..dissection.columns())
            .filter(|&column| dissection.piece_at(row, column).is_some())
            .count()
    };
    (0..dissection.rows()).map(row).sum()
}

fn describe(dissection: &Dissection, verdict: &Verdict, has_board: bool) -> String {
    if !verdict.faults.is_empty() {
        return verdict
            .faults
            .iter()
            .fold("Faulty:".into(), |text, fault| format!("{text}\n  {}", fault.message));
    }
    let (pieces, size) = (dissection.pieces(), area(dissection) / dissection.pieces());
    let cells = counted(size, "cell");
    let mut text = match pieces {
        1 => format!("Sound, but not cut: it is one piece of {cells}."),
        _ => format!("Sound: {pieces} connected, congruent pieces of {cells}."),
    };
    if has_board {
        text += " They cover the board, and share any marks equally.";
    }
    for motion in &verdict.motions {
        text += &format!(
            "\n  {} to {}: {motion}",
            dissection.name(motion.from),
            dissection.name(motion.to)
        );
    }
    text
}

fn result(Drawing { dissection, line, .. }: &Drawing, verdict: &Verdict) -> Value {
    let motions = verdict.motions.iter().map(|motion| {
        let (from, to) = (dissection.name(motion.from), dissection.name(motion.to));
        let (symmetry, description) = (motion.symmetry.to_string(), motion.to_string());
        json!({ "from": from, "to": to, "symmetry": symmetry, "slide": motion.slide, "description": description })
    });
    let faults = verdict.faults.iter().map(|fault| {
        let piece = fault.piece.map(|piece| dissection.name(piece));
        json!({ "piece": piece, "row": fault.cell.0 + 1, "column": fault.cell.1 + 1, "message": fault.message })
    });
    json!({
        "line": line,
        "valid": verdict.faults.is_empty(),
        "pieces": dissection.pieces(),
        "cells": area(dissection),
        "motions": motions.collect::<Value>(),
        "faults": faults.collect::<Value>(),
    })
}
