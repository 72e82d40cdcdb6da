//! Nos. 288 to 291: congruent pieces.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::answer::{Answer, Counts, keep, numbers, printed, sorted};
use super::puzzles::Dudeney;
use crate::count::{Family, Method, count};
use crate::error::Result;
use crate::grid::{Board, Convention, Dissection, Size, Symmetry, Turning, neighbours};
use crate::list::{Classification, classify};
use crate::report::present::counts::class_cells;
use crate::search::Control;
use crate::solve::{Split, check_congruent};

pub fn solve(posed: &Dudeney, board: &Board, control: &Control) -> Result<Answer> {
    let pieces = posed.pieces.unwrap_or(1);
    let split = Split::new(board, pieces)?;
    let (mut distinct, mut fixed) = (Vec::new(), Vec::new());
    let counts = Counts::new(&split.solve(Convention::Distinct, control, keep(&mut distinct))?)?;
    Counts::new(&split.solve(Convention::Fixed, control, keep(&mut fixed))?)?;
    let unflipped = Counts::new(&split.turning(Turning::NoFlip).count(control)?)?;
    let classes = distinct.len();
    let mut answer = Answer {
        paragraphs: vec![format!("The ways: {counts}. With no piece turned over: {unflipped}.")],
        figures: counts.json(),
        solutions: sorted(distinct),
    };
    answer.figures["no_flip"] = unflipped.json();
    match posed.number {
        288 => even_boards(&mut answer, board, control)?,
        289 => first_lions_pieces(&mut answer, board, board.area() / pieces),
        290 => odd_boards(&mut answer, control)?,
        _ => {}
    }

    let his = printed(posed)?;
    let verdicts: Vec<_> =
        his.iter().map(|cut| check_congruent(cut, Some(board), posed.turning)).collect();
    let are_found = his.iter().all(|cut| fixed.iter().any(|found| numbers(found) == numbers(cut)));
    let his_classes: BTreeSet<_> = his.iter().map(|cut| least_walls(cut, board)).collect();
    if !his.is_empty() {
        let merit = if classes == 1 { "is the only one" } else { "are all that differ" };
        answer.endorse(&verdicts, are_found && his_classes.len() == classes, merit)?;
    }
    Ok(answer)
}

/// The walls of a dissection of a square, the same however the square is turned or reflected.
fn least_walls(cut: &Dissection, board: &Board) -> Option<Vec<bool>> {
    let walls = |symmetry| {
        let piece = |at| cut.squares.get(board.image(at, symmetry));
        let sides = board.cells().flat_map(|cell| neighbours(cell).map(|near| (cell, near)));
        let inner = sides.filter(|&(_, (r, c))| board.contains(r, c));
        inner.map(|(cell, near)| piece(cell) != piece(near)).collect()
    };
    Symmetry::ALL.into_iter().map(walls).min()
}

/// The counts of a family on several squares, in words and in JSON.
fn squares(family: Family, sides: &[usize], control: &Control) -> Result<(String, Value)> {
    let (mut words, mut figures) = (Vec::new(), json!({}));
    for &side in sides {
        let size = Size::square(side)?;
        let counts = count(family, size, Method::Fast, control)?;
        let counts =
            Counts { distinct: counts.distinct().to_string(), fixed: counts.fixed().to_string() };
        words.push(format!("{size}, {counts}"));
        figures[size.to_string()] = counts.json();
    }
    Ok((words.join("; "), figures))
}

fn even_boards(answer: &mut Answer, board: &Board, control: &Control) -> Result<()> {
    let (words, figures) = squares(Family::Halves, &[2, 4, 6, 8], control)?;
    let size = Size::square(board.rows())?;
    let table =
        classify(Family::Halves, size, Classification::KeyLine, Convention::Distinct, control)?;
    let rows = class_cells(Classification::KeyLine, &table);
    answer.paragraphs.extend([
        format!("By size: {words}. He left the chessboard alone."),
        "He sorts the ways by the key line, the straight run through the centre, and by where the cut \
         enters the side: at the middle (a), or one or two squares from it (b and c)."
            .into(),
        rows.iter().map(|row| row.join("\t") + "\n").collect(),
    ]);
    (answer.figures["halves"], answer.figures["table"]) = (figures, rows.into());
    Ok(())
}

fn odd_boards(answer: &mut Answer, control: &Control) -> Result<()> {
    let (halves, quarters) =
        (squares(Family::Halves, &[3, 5], control)?, squares(Family::Quarters, &[5, 7], control)?);
    let rings = classify(
        Family::Quarters,
        Size::square(7)?,
        Classification::Ring,
        Convention::Distinct,
        control,
    )?;
    let [ringed, turning_back] = [0, 1].map(|row| rings.rows[row].1[0].to_string());
    answer.paragraphs.extend([
        format!("By size: {}.", halves.0),
        format!(
            "Cut in four instead, as in OEIS A272070: {}. Of those of 7x7 that differ, {ringed} add a \
             ring to a 5x5 solution, and in {turning_back} the cut turns back inside it.",
            quarters.0
        ),
    ]);
    (answer.figures["halves"], answer.figures["quarters"]) = (halves.1, quarters.1);
    answer.figures["rings"] = json!({ "added": ringed, "turning_back": turning_back });
    Ok(())
}

/// How many pieces a search by hand would have to try for the lion that stands apart.
fn first_lions_pieces(answer: &mut Answer, board: &Board, size: usize) {
    let lion = board.cells().filter(|&(r, c)| board.label(r, c) == Some("L")).max();
    let mut sets: BTreeSet<BTreeSet<(usize, usize)>> = BTreeSet::from([lion.into_iter().collect()]);
    let crowns = |set: &BTreeSet<(usize, usize)>| {
        set.iter().filter(|&&(r, c)| board.label(r, c) == Some("C")).count()
    };
    for _ in 1..size {
        let grown = sets.iter().flat_map(|set| {
            let beside = set.iter().flat_map(|&cell| neighbours(cell));
            let free = beside.filter(|&(r, c)| {
                board.contains(r, c) && board.label(r, c) != Some("L") && !set.contains(&(r, c))
            });
            free.map(|cell| set.iter().copied().chain([cell]).collect())
        });
        sets = grown.filter(|set| crowns(set) <= 1).collect();
    }
    let count = sets.iter().filter(|set| crowns(set) == 1).count();
    answer.paragraphs.push(format!(
        "{count} connected sets of {size} squares hold the lower left lion, no other lion and one crown."
    ));
    answer.figures["candidate_pieces"] = count.to_string().into();
}
