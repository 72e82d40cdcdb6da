//! New outlines. Without marks, it seeks one with one answer, near to the user's own or to a random
//! blob.

mod blob;
mod fitting;
mod marked;
mod pinwheel;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::brief::{Brief, Outline};
use super::desk::Desk;
use super::product::{Attempt, Design};
use super::shape::{corners, gaps, hidden, notches, perimeter, spurs};
use crate::error::Result;
use crate::grid::{Board, Dissection};
use crate::solve::base::is_straight;
use crate::solve::reason::{Difficulty, Grader, Marked};
use crate::words::counted;
pub use blob::blob;
use fitting::Canvas;
pub use marked::require_turn;
pub use pinwheel::pinwheel;

pub const MAX_AREA: usize = 120;
pub const MAX_PIECES: usize = 8;

/// The fresh starts of one attempt, and the moves of each.
const STARTS: usize = 600;
const MOVES: usize = 400;
/// After a first find, it looks for a better one in so many more starts. The best invented
/// outlines are few, so a long look would give the same one for many seeds.
const MORE_TO_INVENT: usize = 3;
const MORE_TO_ADJUST: usize = 200;
/// The percentage of each piece's outline that an invented one should hide.
const HIDDEN: usize = 35;

/// Fewer changes are better; then a new piece, and well hidden cuts.
type Rank = (Reverse<Option<usize>>, bool, isize);

struct Outlining<'a, 'b> {
    desk: &'a mut Desk<'b>,
    is_invented: bool,
    /// The most cells by which an outline may differ from its shape.
    most: usize,
    seen: FxHashSet<Dissection>,
    best: Option<(Rank, Design)>,
}

pub fn attempt(desk: &mut Desk) -> Result<Attempt> {
    let (brief, area) = (desk.brief, desk.brief.board.area());
    if !brief.marks.is_empty() {
        return marked::attempt(desk);
    }
    let (is_invented, most) = match brief.outline {
        Outline::Adjusted(most) => (false, most.min(area)),
        _ => (true, area / 4 + 2),
    };
    let mut search = Outlining { desk, is_invented, most, seen: FxHashSet::default(), best: None };
    if !is_invented
        && let Some(answer) = brief.answers(&brief.board, 1, search.desk.control)?.0.pop()
    {
        search.offer((brief.board.clone(), answer), 0, false)?;
    }
    let (mut start, mut starts) = (0, if search.best.is_some() { 0 } else { STARTS });
    while start < starts {
        start += 1;
        search.wander(is_invented && 2 * start < STARTS)?;
        let more = if is_invented { MORE_TO_INVENT } else { MORE_TO_ADJUST };
        starts = if search.best.is_some() { starts.min(start + more) } else { starts };
    }
    let grade = brief.difficulty.map(|grade| format!(", and is {grade}")).unwrap_or_default();
    let (which, cure) = match is_invented {
        true => (format!("of {area} cells"), "try other numbers"),
        false => (format!("within {} of this one", counted(most, "cell")), "let more cells change"),
    };
    let reason = format!("no new outline {which} was found that has one answer{grade}; {cure}");
    Ok(search.best.map_or(Attempt::OutOfReach { reason }, |(_, design)| Attempt::Found(design)))
}

impl Outlining<'_, '_> {
    /// From a fresh start. While it `is_fussy`, an outline must be compact and hide its cuts.
    fn wander(&mut self, is_fussy: bool) -> Result<()> {
        let Brief { board, pieces, turning, .. } = self.desk.brief;
        let (area, chance) = (board.area(), &mut *self.desk.chance);
        let shape = if self.is_invented { &blob(board.grid(), area, chance) } else { board };
        let (canvas, slack) =
            (Canvas::new(shape, *turning), if self.is_invented { 0 } else { self.most });
        let sizes =
            Vec::from_iter((1..=area).filter(|size| (size * pieces).abs_diff(area) <= slack));
        let Some(size) = chance.among(&sizes) else { return Ok(()) };
        let first = canvas.scatter(*pieces, chance).and_then(|it| canvas.grow(it, size, chance));
        let Some(mut fit) = first else { return Ok(()) };
        for _ in 0..MOVES {
            self.desk.control.check()?;
            let chance = &mut *self.desk.chance;
            let Some(new) = canvas.ruin(&fit, chance).and_then(|it| canvas.grow(it, size, chance))
            else {
                continue;
            };
            let (changes, slack) = (canvas.changes(&new), 2 * chance.slack());
            if let Some(result) = (changes <= self.most).then(|| canvas.result(&new)).flatten() {
                self.offer(result, changes, is_fussy)?;
            }
            if changes <= canvas.changes(&fit) + slack {
                fit = new;
            }
        }
        Ok(())
    }

    /// Keeps an outline if it is the best so far, and is proved to have just this answer.
    fn offer(
        &mut self,
        (board, answer): (Board, Dissection),
        changes: usize,
        is_fussy: bool,
    ) -> Result<()> {
        let Desk { brief, variety, control, .. } = *self.desk;
        if !self.seen.insert(answer.clone()) {
            return Ok(());
        }
        let changes = (!self.is_invented).then_some(changes);
        let rank = (Reverse(changes), !variety.has_piece(&answer), interest(&answer));
        // Most have a second answer, which is found sooner than a grade.
        if self.best.as_ref().is_none_or(|best| rank > best.0)
            && is_fair(brief, (&board, &answer), is_fussy)
            && !variety.has_puzzle(&board)
            && brief.answers(&board, 2, control)?.0.len() == 1
        {
            let grader = Grader::new(&Marked::new(&board, brief.pieces), brief.turning)?;
            if let Some(design) = brief.prove(board, answer, &grader, control)? {
                self.most = changes.unwrap_or(self.most);
                self.best = Some((rank, design.changed(changes)));
            }
        }
        Ok(())
    }
}

fn interest(answer: &Dissection) -> isize {
    let flaws = 30 * (notches(answer) + spurs(answer)) / answer.pieces();
    (hidden(answer) + corners(answer).min(12)) as isize - flaws as isize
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
