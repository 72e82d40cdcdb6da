//! Nos. 292 to 294: the window, the unlike pieces and the packing.

use serde_json::json;

use super::answer::{Answer, Counts, Solved, keep, numbers, printed, sorted};
use super::puzzles::Dudeney;
use crate::error::{Error, Result};
use crate::grid::{Board, Convention, Puzzle, Turning};
use crate::read::read_lights;
use crate::report::UnlikeReply;
use crate::report::present::searches::{census, most_found, range};
use crate::search::Control;
use crate::solve::{Extreme, Pack, Parity, Unlike, check_packing, check_parity, check_unlike};

pub fn window(posed: &Dudeney, board: &Board, control: &Control) -> Result<Answer> {
    let (parity, mut all) = (Parity::new(board)?, Vec::new());
    let minimum = parity.minimum(control)?;
    let outcome = minimum.solve(Convention::Distinct, control, keep(&mut all))?;
    let counts = Counts::new(&outcome)?;
    minimum.confirm(&outcome, control)?;
    let cornered = parity.corner_diagonals(true).minimum(control)?;
    let cornered_counts = Counts::new(&cornered.count(control)?)?;
    all.sort_by_cached_key(|lights| {
        (std::cmp::Reverse(lights.symmetries().len()), lights.to_string())
    });
    let crosses: Vec<String> = all
        .iter()
        .filter(|lights| lights.symmetries().len() == 8)
        .map(ToString::to_string)
        .collect();

    let (closed, free) = (minimum.closed(), parity.free_choices());
    let mut answer = Answer {
        paragraphs: vec![
            format!(
                "The minimum is {closed} lights. The ways: {counts}, of which {} has all eight symmetries. The equations leave {free} free choices modulo 2.",
                crosses.len()
            ),
            format!(
                "If the corners count as diagonals, the minimum is {}, and the ways: {cornered_counts}.",
                cornered.closed()
            ),
        ],
        figures: counts.json(),
        solutions: all.into_iter().map(Solved::Lights).collect(),
    };
    (answer.figures["minimum"], answer.figures["free_choices"]) = (closed.into(), free.into());
    answer.figures["fully_symmetric"] = crosses.len().into();
    answer.figures["corner_diagonals"] = cornered_counts.json();
    answer.figures["corner_diagonals"]["minimum"] = cornered.closed().into();

    let his = read_lights(posed.printed_answers.unwrap_or_default().as_bytes())?.all;
    let verdicts: Vec<_> =
        his.iter().map(|(_, lights)| check_parity(lights, Some(board), false)).collect();
    let is_the_cross = his.iter().map(|(_, lights)| lights.to_string()).eq(crosses);
    answer.endorse(
        &verdicts,
        is_the_cross,
        "his St Andrew's cross is the only minimum with all eight symmetries",
    )?;
    Ok(answer)
}

pub fn chinese_chessboard(posed: &Dudeney, board: &Board, control: &Control) -> Result<Answer> {
    let most = Unlike::new(board)?.turning(posed.turning).solve(control)?;
    let (pieces, extremes) = most
        .pieces()
        .zip(most.extremes.as_ref())
        .filter(|_| !most.is_stopped)
        .ok_or_else(Error::stopped)?;
    let smallest = most.least_area(pieces - 1);
    let mut answer = Answer {
        paragraphs: vec![
            format!("{} {}", census(&most, board.area()), most_found(&most)),
            format!(
                "The {} smallest pieces cover {smallest} cells. {}",
                pieces - 1,
                range(extremes)
            ),
        ],
        figures: json!(UnlikeReply::from(&most)),
        solutions: extremes
            .iter()
            .rev()
            .map(|extreme| Solved::Cut(extreme.dissection.clone()))
            .collect(),
    };
    answer.figures["least_areas"] = (pieces - 1..=pieces + 1)
        .map(|pieces| (pieces.to_string(), most.least_area(pieces)))
        .collect();

    let his = printed(posed)?;
    let verdicts: Vec<_> =
        his.iter().map(|cut| check_unlike(cut, Some(board), posed.turning)).collect();
    let his_extremes = his.into_iter().map(|cut| (cut.pieces(), Extreme::from(cut).size));
    let are_extreme = his_extremes.eq(extremes.iter().rev().map(|extreme| (pieces, extreme.size)));
    answer.endorse(&verdicts, are_extreme, "reach both extremes")?;
    Ok(answer)
}

pub fn sentence(posed: &Dudeney, puzzle: &Puzzle, control: &Control) -> Result<Answer> {
    let pack = Pack::new(puzzle)?.turning(posed.turning);
    let (mut distinct, mut fixed) = (Vec::new(), Vec::new());
    let counts = Counts::new(&pack.solve(Convention::Distinct, control, keep(&mut distinct))?)?;
    Counts::new(&pack.solve(Convention::Fixed, control, keep(&mut fixed))?)?;
    let flipped = Counts::new(&pack.turning(Turning::Flip).count(control)?)?;
    let mut answer = Answer {
        paragraphs: vec![format!("The ways: {counts}. If pieces may be turned over: {flipped}.")],
        figures: json!({ "distinct": counts.distinct, "fixed": counts.fixed, "flip": flipped.json() }),
        solutions: sorted(distinct.iter().map(|packing| packing.dissection().clone()).collect()),
    };
    let his = printed(posed)?;
    let verdicts: Vec<_> =
        his.iter().map(|cut| check_packing(cut, puzzle, posed.turning)).collect();
    let are_found =
        his.iter().all(|cut| fixed.iter().any(|found| numbers(found.dissection()) == numbers(cut)));
    answer.endorse(&verdicts, are_found, "is among those found")?;
    Ok(answer)
}
