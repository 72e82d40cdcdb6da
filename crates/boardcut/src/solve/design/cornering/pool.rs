//! The known dissections of the board, among which the marks must pick out one.

use std::ops::{ControlFlow, Range};

use crate::error::Result;
use crate::grid::{Convention, Dissection, Square, Squares};
use crate::search::{Budget, Control, Halt};
use crate::solve::design::brief::Brief;
use crate::solve::reason::{Atlas, Kind, Marked, pieces_of};

/// The pool holds every dissection, if they have no more cells than this in all.
const MOST_CELLS: usize = 25_000_000;
/// Otherwise it starts from so many of them.
const SAMPLE: usize = 4_000;

/// Stored cell by cell, since a mark's move looks at one cell of every member.
pub struct Pool {
    board: Squares<Option<u32>>,
    pub pieces: usize,
    pub cells: Vec<Square>,
    /// For each cell, its piece in each member.
    pub piece_at: Vec<Vec<u16>>,
    /// Whether it holds every dissection.
    pub is_whole: bool,
    /// The members of each layout, if those are known.
    pub layouts: Vec<(Kind, Range<usize>)>,
}

impl Pool {
    /// A given answer is the first member. The layouts, if they are all known, spare a search.
    pub fn new(
        brief: &Brief,
        (site, atlas): (&Marked, Option<&Atlas>),
        control: &Control,
    ) -> Result<Self> {
        let (board, cells) = (brief.board.cells.clone(), site.squares.clone());
        let (piece_at, limit) = (vec![Vec::new(); cells.len()], MOST_CELLS / cells.len());
        let (pieces, layouts) = (brief.pieces, Vec::new());
        let mut pool = Pool { board, pieces, cells, piece_at, is_whole: true, layouts };
        brief.answer.iter().for_each(|answer| pool.add(answer));
        let offer = |pool: &mut Pool, found: &Dissection| {
            if brief.answer.as_ref().is_none_or(|answer| answer.squares != found.squares) {
                pool.add(found);
            }
            if pool.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let (split, budget) = (brief.split(&brief.board)?, &Budget::unlimited(control));
        let ending = match atlas.filter(|it| it.is_whole) {
            Some(Atlas { layouts, .. }) => {
                layouts.iter().enumerate().try_for_each(|(place, layout)| {
                    let first = pool.len();
                    split.solve_by((layout.lattice, &layout.motions), budget, &mut |found| {
                        let is_known =
                            layouts[..place].iter().any(|it| it.fits(site, &pieces_of(&found)));
                        if is_known { ControlFlow::Continue(()) } else { offer(&mut pool, &found) }
                    })?;
                    pool.layouts.push((layout.kind(), first..pool.len()));
                    Ok(())
                })
            }
            None => split
                .solve(Convention::Fixed, control, |found| offer(&mut pool, &found))?
                .halt()
                .map_or(Ok(()), Err),
        };
        if !Halt::is_complete(ending)? {
            pool.thin(limit.div_ceil(SAMPLE));
            return Ok(Pool { is_whole: false, layouts: Vec::new(), ..pool });
        }
        Ok(pool)
    }

    pub fn len(&self) -> usize {
        self.piece_at[0].len()
    }

    pub fn add(&mut self, dissection: &Dissection) {
        for (column, (_, piece)) in self.piece_at.iter_mut().zip(dissection.squares.iter()) {
            column.push(piece as u16);
        }
    }

    pub fn member(&self, member: usize) -> Dissection {
        let piece = |at, _| Some(self.piece_at[self.cells.binary_search(&at).ok()?][member].into());
        Dissection::unnamed(self.board.map(piece), self.pieces)
    }

    /// Keeps every so many members.
    fn thin(&mut self, step: usize) {
        for column in &mut self.piece_at {
            *column = column.iter().copied().step_by(step).collect();
        }
    }
}
