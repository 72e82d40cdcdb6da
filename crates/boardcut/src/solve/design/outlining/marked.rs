//! A new outline with marks: one that a turn carries onto itself, marked as a given board is.

use super::pinwheel::{pinwheel, turns};
use crate::error::{Error, Result};
use crate::grid::Turning;
use crate::solve::design::brief::{Brief, Outline};
use crate::solve::design::desk::Desk;
use crate::solve::design::marking::Marking;
use crate::solve::design::product::Attempt;

/// The outlines that one attempt tries to mark.
const OUTLINES: usize = 6;

/// Fails unless a turn of the grid can cycle the pieces.
pub fn require_turn(brief: &Brief) -> Result<()> {
    let grid = brief.board.grid();
    let cure = if brief.turning == Turning::NoTurn {
        "let the pieces turn".into()
    } else if turns(grid, brief.pieces).is_empty() {
        let counts = if turns(grid, 4).is_empty() { "2, 3 or 6" } else { "2 or 4" };
        format!("on this grid ask for {counts} pieces")
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!(
        "a new outline with marks has its pieces arranged round the centre like a pinwheel; {cure}, or leave out the marks"
    )))
}

pub fn attempt(desk: &mut Desk) -> Result<Attempt> {
    let Desk { brief: given, variety, control, .. } = *desk;
    let (grid, cells) = (given.board.grid(), given.board.area());
    for _ in 0..OUTLINES {
        let Some(cut) = pinwheel(grid, cells, given.pieces, desk.chance) else { continue };
        let brief = &Brief {
            board: cut.board(),
            marks: given.marks.clone(),
            answer: None,
            outline: Outline::Given,
            ..*given
        };
        let desk = &mut Desk { brief, variety, chance: desk.chance, control };
        if let Some(mut marking) = Marking::new(desk)?
            && let found @ Attempt::Found(_) = marking.attempt(desk)?
        {
            return Ok(found);
        }
    }
    let grade = given.difficulty.map(|grade| format!(", and is {grade}")).unwrap_or_default();
    let reason = format!(
        "no new outline of {cells} cells was found that has one answer with these marks{grade}; try other marks, or another number of cells"
    );
    Ok(Attempt::OutOfReach { reason })
}
