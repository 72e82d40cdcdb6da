//! Verdicts, in words and in JSON.

use boardcut::{Dissection, Verdict};
use serde_json::{Value, json};

use crate::console::{Console, counted};
use crate::failure::{Result, Status};

/// With more drawings than this, only the faulty ones are described.
const MOST_DESCRIBED: usize = 20;
pub const CURE: &str = "to compare them with the puzzle's, name it with --board";

/// The verdict on one drawing.
pub struct Finding {
    pub line: usize,
    pub verdict: Verdict,
    /// What to say if it is sound.
    pub praise: String,
    pub dissection: Option<Dissection>,
}

pub fn report(
    findings: impl ExactSizeIterator<Item = Result<Finding>>,
    mut fields: Value,
    console: &mut Console,
) -> Result<Status> {
    let (all, mut faulty, mut results) = (findings.len(), 0, Vec::new());
    for (place, finding) in findings.enumerate() {
        let finding = finding?;
        let faults = &finding.verdict.faults;
        faulty += usize::from(!faults.is_empty());
        let text = match faults.is_empty() {
            true => finding.praise.clone(),
            false => faults
                .iter()
                .fold("Faulty:".into(), |text, fault| format!("{text}\n  {}", fault.message)),
        };
        if console.json {
            results.push(result(&finding));
        } else if all == 1 {
            console.line(text)?;
        } else if all <= MOST_DESCRIBED || !faults.is_empty() {
            console.line(format_args!(
                "Drawing {}, at line {}. {text}",
                place + 1,
                finding.line
            ))?;
        }
    }
    match (console.json, all, faulty) {
        (true, ..) => {
            fields["valid"] = (faulty == 0).into();
            fields["drawings"] = results.into();
            console.object(&fields)?;
        }
        (_, 1, _) => {}
        (_, _, 0) if fields["partial"] == true => console.line(format_args!(
            "Partly checked: all {all} drawings have connected pieces; {CURE}."
        ))?,
        (_, _, 0) => console.line(format_args!("All {all} drawings are sound."))?,
        _ => console.line(format_args!("Faulty: {faulty} of {all} drawings."))?,
    }
    Ok(if faulty == 0 { Status::Answered } else { Status::No })
}

fn area(dissection: &Dissection) -> usize {
    let row = |row| {
        (0..dissection.columns())
            .filter(|&column| dissection.piece_at(row, column).is_some())
            .count()
    };
    (0..dissection.rows()).map(row).sum()
}

pub fn describe_congruent(dissection: &Dissection, verdict: &Verdict, has_board: bool) -> String {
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

fn result(Finding { line, verdict, dissection, .. }: &Finding) -> Value {
    let name = |piece| dissection.as_ref().map(|dissection| dissection.name(piece));
    let motions = verdict.motions.iter().map(|motion| {
        let (from, to) = (name(motion.from), name(motion.to));
        let (symmetry, description) = (motion.symmetry.to_string(), motion.to_string());
        json!({ "from": from, "to": to, "symmetry": symmetry, "slide": motion.slide, "description": description })
    });
    let faults = verdict.faults.iter().map(|fault| {
        let piece = fault.piece.and_then(name);
        json!({ "piece": piece, "row": fault.cell.0 + 1, "column": fault.cell.1 + 1, "message": fault.message })
    });
    json!({
        "line": line,
        "valid": verdict.faults.is_empty(),
        "pieces": dissection.as_ref().map(Dissection::pieces),
        "cells": dissection.as_ref().map(area),
        "motions": motions.collect::<Value>(),
        "faults": faults.collect::<Value>(),
    })
}
