//! What the sections of a packing puzzle mean.

use super::legend::Legend;
use super::sections::{Heading, Outline};
use super::symbols::quoted;
use super::{PuzzleReading, ReadOptions};
use crate::error::Result;
use crate::grid::{Board, Puzzle};
use crate::words::counted;

pub fn read(text: &str, options: &ReadOptions) -> Result<PuzzleReading> {
    let Some(Outline { title, mut doubts, sections }) = Outline::new(text)? else {
        return Ok(super::board::read(text, options)?.into_puzzle());
    };
    let mut boards = sections.iter().filter(|section| matches!(section.heading, Heading::Board(_)));
    let Some(first) = boards.next() else {
        return Err(sections[0].start.error(
            "the puzzle has no board; add a line 'board' with its picture below, or 'board 6x10'",
        ));
    };
    if let Some(second) = boards.next() {
        return Err(second.start.error("a second board starts here; a puzzle has only one"));
    }
    let mut legend = Legend::new(options);
    let board = match first.heading {
        Heading::Board(Some(size)) => Board::rectangle(size),
        _ => legend.board(first, options, &mut doubts)?,
    };
    let mut puzzle = Puzzle::new(board);
    for section in &sections {
        let pieces = match section.heading {
            Heading::Set(set, copies) => set.pieces(copies),
            Heading::Piece(name, copies) => vec![legend.piece(section, name, copies)?],
            _ => continue,
        };
        for piece in pieces {
            puzzle.add(piece).map_err(|error| section.start.locate(error))?;
        }
    }
    let is_coloured = |shape: &Board| !shape.labels.is_empty();
    if !is_coloured(&puzzle.board) && puzzle.pieces.iter().any(|piece| is_coloured(&piece.shape)) {
        doubts.push("The board has no colours, so those of the pieces match anywhere; to make them count, type the board in the same letters.".into());
    }
    let mut has_empty = false;
    for section in &sections {
        match section.heading {
            Heading::Placed => legend.place(section, &mut puzzle)?,
            Heading::Empty(_) if has_empty => {
                return Err(section.start.error("'empty' comes twice; keep one"));
            }
            Heading::Empty(copies) => {
                let zone = (!section.lines.is_empty()).then(|| legend.zone(section, &puzzle.board));
                (puzzle.empty, puzzle.empty_zone, has_empty) = (copies, zone.transpose()?, true);
            }
            _ => {}
        }
    }
    let (summary, title, advice) = (summary(&puzzle), title.map(String::from), doubts);
    let doubts = advice.iter().map(ToString::to_string).collect();
    Ok(PuzzleReading { puzzle, title, summary, doubts, advice })
}

fn summary(Puzzle { board, pieces, placed, .. }: &Puzzle) -> String {
    let mut parts =
        vec![format!("{} in {}x{}", counted(board.area(), "cell"), board.rows(), board.columns())];
    let colours: Vec<String> = board.labels.iter().take(8).map(|label| quoted(label)).collect();
    parts.extend((!colours.is_empty()).then(|| format!("colours: {}", colours.join(", "))));
    parts.extend((!pieces.is_empty()).then(|| counted(pieces.len(), "named piece")));
    parts.extend((!placed.is_empty()).then(|| format!("{} placed in advance", placed.len())));
    parts.join("; ")
}
