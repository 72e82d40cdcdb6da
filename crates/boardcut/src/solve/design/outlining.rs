//! Designs without marks: an outline with one answer, near to the user's own or to a random blob.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::brief::{Brief, Outline};
use super::chance::Chance;
use super::fitting::Canvas;
use super::product::{Attempt, Design};
use super::shape::{corners, hidden, is_straight, notches};
use super::variety::Variety;
use crate::error::Result;
use crate::grid::{Board, Dissection, Grid, Squares};
use crate::search::Control;
use crate::solve::reason::{Difficulty, Grader, Site};
use crate::words::counted;

pub const MAX_AREA: usize = 120;
pub const MAX_PIECES: usize = 8;

/// The fresh starts of one attempt, and the moves of each.
const STARTS: usize = 600;
const MOVES: usize = 400;
/// After a first find, it looks for a better one in so many more starts.
const MORE_STARTS: [usize; 2] = [20, 200];
/// The percentage of each piece's outline that an invented one should hide.
const HIDDEN: usize = 35;

/// Fewer changes are better; then a new piece, and well hidden cuts.
type Rank = (Reverse<usize>, bool, isize);

pub fn attempt(
    brief: &Brief,
    (variety, chance): (&Variety, &mut Chance),
    control: &Control,
) -> Result<Attempt> {
    let (shape, pieces, area) = (&brief.board, brief.pieces, brief.board.area());
    let (is_invented, most) = match brief.outline {
        Outline::Adjusted(most) => (false, most.min(area)),
        _ => (true, area / 4 + 2),
    };
    let sizes = (1..=2 * area / pieces)
        .filter(|size| (size * pieces).abs_diff(area) <= if is_invented { 0 } else { most });
    let sizes = Vec::from_iter(sizes);
    if !is_invented && let Some(design) = unchanged(brief, variety, control)? {
        return Ok(Attempt::Found(design));
    }

    let (mut best, mut seen): (Option<(Rank, Design)>, _) = (None, FxHashSet::default());
    let (mut canvas, mut starts, mut start) = (Canvas::new(shape, brief.turning), STARTS, 0);
    while start < starts {
        start += 1;
        if is_invented {
            canvas = Canvas::new(&blob(shape.grid(), area, chance), brief.turning);
        }
        let most = best.as_ref().filter(|_| !is_invented).map_or(most, |it| it.0.0.0);
        let near =
            Vec::from_iter(sizes.iter().copied().filter(|it| (it * pieces).abs_diff(area) <= most));
        let Some(size) = chance.among(&near) else { break };
        let Some(mut fit) =
            canvas.scatter(pieces, chance).and_then(|it| canvas.grow(it, size, chance))
        else {
            continue;
        };
        for _ in 0..MOVES {
            control.check()?;
            let Some(new) = canvas.ruin(&fit, chance).and_then(|it| canvas.grow(it, size, chance))
            else {
                continue;
            };
            let changes = canvas.changes(&new);
            let result = (changes <= most).then(|| canvas.result(&new)).flatten();
            if let Some((board, answer)) = result.filter(|it| seen.insert(it.1.clone())) {
                let is_fussy = is_invented && 2 * start < STARTS;
                let rank = rank(&answer, if is_invented { 0 } else { changes }, variety);
                if best.as_ref().is_none_or(|best| rank > best.0)
                    && is_fair(brief, (&board, &answer), is_fussy)
                    && !variety.has_puzzle(&board)
                    && let Some(design) = prove(brief, board, answer, control)?
                {
                    starts = starts.min(start + MORE_STARTS[usize::from(!is_invented)]);
                    best = Some((rank, design.changed((!is_invented).then_some(changes))));
                }
            }
            if changes <= canvas.changes(&fit) + 2 * chance.slack() {
                fit = new;
            }
        }
    }
    let grade = brief.difficulty.map(|grade| format!(", and is {grade}")).unwrap_or_default();
    let reason = match is_invented {
        true => format!(
            "no outline of {area} cells was found that has one answer with a bend in it{grade}; try other numbers"
        ),
        false => format!(
            "no outline within {} of this one was found that has one answer{grade}; let more cells change",
            counted(most, "cell")
        ),
    };
    Ok(best.map_or(Attempt::OutOfReach { reason }, |(_, design)| Attempt::Found(design)))
}

fn unchanged(brief: &Brief, variety: &Variety, control: &Control) -> Result<Option<Design>> {
    let Some(answer) = brief.answers(&brief.board, 1, control)?.0.pop() else { return Ok(None) };
    if is_straight(&answer) || variety.has_puzzle(&brief.board) {
        return Ok(None);
    }
    let design = prove(brief, brief.board.clone(), answer, control)?;
    Ok(design.map(|design| design.changed(Some(0))))
}

fn rank(answer: &Dissection, changes: usize, variety: &Variety) -> Rank {
    let [hidden, notches, corners] = [hidden, notches, corners].map(|it| it(answer) as isize);
    let interest = hidden + corners.min(12) - 30 * notches / answer.pieces() as isize;
    (Reverse(changes), !variety.has_piece(answer), interest)
}

/// Whether it is worth a proof.
fn is_fair(brief: &Brief, (board, answer): (&Board, &Dissection), is_fussy: bool) -> bool {
    let own = &brief.board;
    let parts = |board: &Board| board.cells.parts(|_, _| true).1;
    // A symmetric outline gives its motions away, as an easy puzzle may.
    let is_subtle = || {
        let is_easy = brief.difficulty == Some(Difficulty::Easy);
        is_easy || (hidden(answer) >= HIDDEN && board.isometries().len() == 1)
    };
    let is_compact = || 4 * perimeter(board) <= 5 * perimeter(own);
    !is_straight(answer)
        && parts(board) <= parts(own)
        && gaps(board) <= gaps(own)
        && (!is_fussy || (is_compact() && is_subtle()))
}

fn prove(
    brief: &Brief,
    board: Board,
    answer: Dissection,
    control: &Control,
) -> Result<Option<Design>> {
    // Most have a second answer, which is found sooner than a grade.
    if brief.answers(&board, 2, control)?.0.len() != 1 {
        return Ok(None);
    }
    let grader = Grader::new(&Site::new(&board, brief.pieces), brief.turning)?;
    brief.prove(board, answer, &grader, control)
}

fn perimeter(board: &Board) -> usize {
    let beside = board.cells().flat_map(|cell| board.grid().neighbours(cell));
    beside.filter(|&(row, column)| !board.contains(row, column)).count()
}

/// The holes of a board, and its outside.
fn gaps(board: &Board) -> usize {
    let all = Squares::filled(board.grid(), board.rows() + 6, board.columns() + 6);
    let is_empty = |(r, c): (usize, usize)| !board.contains(r.wrapping_sub(3), c.wrapping_sub(3));
    all.map(|at, ()| is_empty(at).then_some(())).parts(|_, _| true).1
}

/// So many cells about a random point, in a random ellipse that is not far from round.
pub fn blob(grid: Grid, cells: usize, chance: &mut Chance) -> Board {
    let side = 6 * (cells.isqrt() + 2);
    let mut fraction = || chance.below(1_000) as f64 / 1_000.0;
    let (unit, shift, stretch, shear) =
        (grid.unit(), (fraction(), fraction()), 0.75 + 0.5 * fraction(), fraction() - 0.5);
    let centre = |cell| {
        let corners = Vec::from_iter(grid.sides(cell).map(|(_, [corner, _])| corner));
        let sum = corners.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        (sum.0 as f64 * unit.0 / corners.len() as f64, sum.1 as f64 * unit.1 / corners.len() as f64)
    };
    let mut all =
        Vec::from_iter(Squares::filled(grid, side, side).iter().map(|(at, ())| (at, centre(at))));
    let middle = all[all.len() / 2 + all.len() / side / 2].1;
    let distance = |(y, x): (f64, f64)| {
        let (y, x) = ((y - middle.0 - shift.0) * stretch, (x - middle.1 - shift.1) / stretch);
        (1e6 * (y * y + x * x + shear * x * y)) as u64
    };
    all.sort_by_key(|it| distance(it.1));
    let cells = all[..cells].iter().map(|((r, c), _)| ((*r as i32, *c as i32), None));
    Board::on_grid(grid, cells).expect("they are cells of the grid")
}
