//! What the sections of a packing puzzle mean.

use super::legend::Legend;
use super::sections::{Heading, Outline, Section};
use super::symbols::quoted;
use super::{PuzzleReading, ReadOptions, stock, text};
use crate::error::Result;
use crate::grid::{Board, Gap, Grid, Piece, Puzzle};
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
    let declared = text::lines(text)
        .find_map(|line| text::declared(text::uncommented(line).1.unwrap_or(line.text)));
    let of_sets = sections.iter().find_map(|section| match section.heading {
        Heading::Set(set, _) => Some(set.grid()).filter(|&grid| grid != Grid::Square),
        _ => None,
    });
    let known = options.grid.or(declared).or(of_sets);
    let mut legend = Legend::new(options, known);
    let board = match first.heading {
        Heading::Board(Some(size)) => {
            Board::of(size, known).map_err(|it| first.start.locate(it))?
        }
        _ => legend.board(first, options, &mut doubts)?,
    };
    legend.grid = Some(board.grid());
    let mut puzzle = Puzzle::new(board);
    for section in &sections {
        if let Heading::Empty(copies) = section.heading {
            let zone = (!section.lines.is_empty()).then(|| legend.zone(section, &puzzle.board));
            let gap = Gap { copies, zone: zone.transpose()? };
            puzzle.add_gap(gap).map_err(|error| section.start.locate(error))?;
        }
    }
    add_pieces(&sections, &legend, &mut puzzle)?;
    let are_laid = puzzle.place_labels().map_err(|error| first.start.locate(error))?;
    doubts.extend(are_laid.then(|| Puzzle::LAID_ALREADY.into()));
    let is_coloured = |shape: &Board| !shape.labels.is_empty();
    if !is_coloured(&puzzle.board) && puzzle.pieces.iter().any(|piece| is_coloured(&piece.shape)) {
        doubts.push("The board has no colours, so those of the pieces match anywhere; to make them count, type the board in the same letters.".into());
    }
    for section in sections.iter().filter(|section| matches!(section.heading, Heading::Placed)) {
        legend.place(section, &mut puzzle)?;
    }
    let (summary, title, advice) = (summary(&puzzle), title.map(String::from), doubts);
    let doubts = advice.iter().map(ToString::to_string).collect();
    Ok(PuzzleReading { puzzle, title, summary, doubts, advice })
}

fn add_pieces(sections: &[Section], legend: &Legend, puzzle: &mut Puzzle) -> Result<()> {
    let (mut named, mut unnamed) = (Vec::new(), Vec::new());
    for section in sections {
        let locate = |error| section.start.locate(error);
        match section.heading {
            Heading::Set(set, copies) => puzzle.add_set(set, copies).map_err(locate)?,
            Heading::Piece(name, copies) if section.lines.is_empty() => named.push((name, copies)),
            Heading::Piece(name, copies) => {
                puzzle.add(legend.piece(section, name.text, copies)?).map_err(locate)?;
            }
            Heading::Pieces(ref names, copies) if names.is_empty() => {
                unnamed.extend(legend.pieces(section)?.into_iter().map(|it| (it, copies, section)));
            }
            Heading::Pieces(ref names, copies) => {
                for &name in names {
                    match name.text.parse() {
                        Ok(set) => puzzle.add_set(set, copies).map_err(locate)?,
                        Err(_) => named.push((name, copies)),
                    }
                }
            }
            _ => {}
        }
    }
    for ((letter, shape), copies, section) in unnamed {
        let spare = ('A'..='Z').map(String::from).chain((1..).map(|number| format!("P{number}")));
        let is_free = |name: &String| {
            puzzle.pieces.iter().all(|it| it.name != *name)
                && named.iter().all(|it| it.0.text != name)
        };
        let name = letter.into_iter().chain(spare).find(is_free).unwrap_or_default();
        let piece = Piece { name, shape, copies, is_one_sided: false };
        puzzle.add(piece).map_err(|error| section.start.locate(error))?;
    }
    named.truncate(Puzzle::MAX_PIECES + 1);
    let pieces = stock::named(&named, puzzle)?;
    pieces
        .into_iter()
        .zip(named)
        .try_for_each(|(piece, (name, _))| puzzle.add(piece).map_err(|error| name.locate(error)))
}

fn summary(Puzzle { board, pieces, placed, .. }: &Puzzle) -> String {
    let mut parts = vec![super::board::extent(board)];
    let colours: Vec<String> = board.labels.iter().take(8).map(|label| quoted(label)).collect();
    parts.extend((!colours.is_empty()).then(|| format!("colours: {}", colours.join(", "))));
    parts.extend((!pieces.is_empty()).then(|| counted(pieces.len(), "named piece")));
    parts.extend((!placed.is_empty()).then(|| format!("{} placed in advance", placed.len())));
    parts.join("; ")
}
