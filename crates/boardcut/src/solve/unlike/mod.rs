//! Cuts a board into the most pieces, no two alike.
//!
//! The census of small pieces (`catalogue`) gives an upper bound, and a dissection that meets it
//! (`search`) proves it. Where none does, a complete search lowers the bound.

mod catalogue;
mod rest;
mod search;

use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Squares, Turning};
use crate::search::{Budget, Control, Flow, Halt, Stopped};
use catalogue::Catalogue;
use search::{Effort, Finding, Goal};

/// The puzzle of the Chinese Chessboard, on any board. Its labels are colours, which tell pieces
/// apart; [`Board::chequered`] gives it a chessboard's.
///
/// ```
/// use boardcut::grid::{Board, Turning};
/// use boardcut::search::Control;
/// use boardcut::solve::Unlike;
///
/// let board = Board::rectangle("8x8".parse()?).chequered();
/// let most = Unlike::new(&board)?.turning(Turning::NoFlip).solve(&Control::new())?;
/// assert_eq!((most.pieces(), most.is_proved), (Some(18), true));
/// assert_eq!(most.census, [2, 1, 4, 10, 36]);
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Unlike<'a> {
    board: &'a Board,
    turning: Turning,
    max_piece_size: usize,
    effort: u64,
    seeks_extremes: bool,
}

/// What [`Unlike::solve`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Most {
    /// How many different pieces of 1, 2, 3 ... cells the board has room for, as far as the bound
    /// needs them.
    pub census: Vec<usize>,
    /// The most pieces that the census allows.
    pub bound: usize,
    /// Whether no more pieces are possible than were found; or, if none were, that none are.
    pub is_proved: bool,
    /// Whether [`Control::stop_when`] cut it short.
    pub is_stopped: bool,
    /// Of the dissections into the most pieces found, the one whose largest piece is smallest, and
    /// the one whose largest piece is largest.
    pub extremes: Option<[Extreme; 2]>,
}

/// A dissection whose largest piece is as small, or as large, as was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Extreme {
    /// The dissection.
    pub dissection: Dissection,
    /// The cells of its largest piece.
    pub size: usize,
    /// Whether no dissection into as many pieces goes further.
    pub is_proved: bool,
}

impl Most {
    /// The fewest cells that so many unlike pieces have, by the census.
    pub fn least_area(&self, pieces: usize) -> usize {
        catalogue::least_area(&self.census, pieces)
    }

    /// The most pieces found.
    pub fn pieces(&self) -> Option<usize> {
        self.extremes.as_ref().map(|[first, _]| first.dissection.pieces())
    }
}

impl From<Dissection> for Extreme {
    fn from(dissection: Dissection) -> Self {
        let size = dissection.cells().iter().map(Vec::len).max().unwrap_or(0);
        Extreme { dissection, size, is_proved: false }
    }
}

impl<'a> Unlike<'a> {
    /// The most squares in the rectangle round the board.
    pub const MAX_SQUARES: usize = 2500;

    /// # Errors
    /// If the board is past [`Unlike::MAX_SQUARES`].
    pub fn new(board: &'a Board) -> Result<Self> {
        board.require_squares("unlike pieces")?;
        board.require_uncut("the search for unlike pieces")?;
        if board.rows() * board.columns() > Self::MAX_SQUARES {
            let limit = Self::MAX_SQUARES;
            return Err(Error::too_large(format!(
                "for unlike pieces, a board may span at most {limit} squares"
            )));
        }
        let max_piece_size = board.area();
        Ok(Unlike {
            board,
            turning: Turning::default(),
            max_piece_size,
            effort: 1,
            seeks_extremes: true,
        })
    }

    /// Says whether a piece is like its mirror image. By default it is.
    #[must_use]
    pub fn turning(self, turning: Turning) -> Self {
        Unlike { turning, ..self }
    }

    /// Allows no piece of more cells than this.
    #[must_use]
    pub fn max_piece_size(self, cells: usize) -> Self {
        Unlike { max_piece_size: cells.min(self.board.area()), ..self }
    }

    /// Searches this many times as long before it leaves a question open.
    #[must_use]
    pub fn effort(self, effort: u32) -> Self {
        Unlike { effort: effort.max(1).into(), ..self }
    }

    /// Says whether to go on, once it has the most pieces, to the extremes of the largest. By
    /// default it does.
    #[must_use]
    pub fn extremes(self, seeks_extremes: bool) -> Self {
        Unlike { seeks_extremes, ..self }
    }

    /// Searches on one thread, and always gives the same answer unless it is stopped.
    ///
    /// # Errors
    /// None at present: a stop gives the best so far.
    pub fn solve(&self, control: &Control) -> Result<Most> {
        let (mut catalogue, budget) =
            (Catalogue::new(self.board, self.turning), &Budget::unlimited(control));
        let mut ending = self.take_census(&mut catalogue, budget);
        let area = self.board.area();
        let mut census: Vec<usize> =
            catalogue.census.iter().copied().take(self.max_piece_size).collect();
        let supply = if census.len() == self.max_piece_size { census.iter().sum() } else { area };
        let bound = (1..=supply).take_while(|&pieces| catalogue.least_area(pieces) <= area).count();
        census.truncate(census.iter().rposition(|&classes| classes > 0).map_or(0, |last| last + 1));
        let mut most = Most { census, bound, is_proved: false, is_stopped: false, extremes: None };
        ending = ending.and_then(|()| self.most_pieces(&mut catalogue, &mut most, budget));
        if let Some(extremes) = most.extremes.as_mut().filter(|_| self.seeks_extremes) {
            ending = ending.and_then(|()| self.push_apart(&mut catalogue, extremes, budget));
        }
        if most.extremes.is_none() && self.max_piece_size == area && self.board.cells.is_connected()
        {
            let Board { cells, .. } = self.board;
            let uncut = Squares::from_fn(cells.rows, cells.columns, |at| cells.get(at).map(|_| 0));
            let uncut = Extreme::from(Dissection::unnamed(uncut, 1));
            most.extremes = Some([uncut.clone(), uncut]);
        }
        match ending {
            Err(Halt::Failed(error)) => Err(error),
            _ => Ok(Most { is_stopped: ending.is_err(), ..most }),
        }
    }

    fn take_census(&self, catalogue: &mut Catalogue, budget: &Budget) -> Flow {
        while catalogue.least_area(catalogue.census.iter().sum()) < self.board.area()
            && catalogue.depth() < self.max_piece_size
            && catalogue.deepen(budget)?
        {}
        Ok(())
    }

    /// Glances at the bound, and then bisects with glances, so that a stop finds something in hand.
    /// Then it climbs in earnest through the numbers left open.
    fn most_pieces(&self, catalogue: &mut Catalogue, most: &mut Most, budget: &Budget) -> Flow {
        let goal = |pieces| Goal { pieces, largest: (0, self.max_piece_size) };
        let keep = |most: &mut Most, found: Dissection| {
            most.extremes = Some([found.clone().into(), found.into()])
        };
        let mut open: Vec<usize> = (1..=most.bound).rev().collect();
        let (mut low, mut high, mut pieces) = (1, most.bound, most.bound);
        while low <= high {
            match search::find(catalogue, goal(pieces), Effort::Glance, budget)? {
                Finding::Found(dissection) => {
                    keep(most, dissection);
                    open.retain(|&more| more > pieces);
                    low = pieces + 1;
                }
                Finding::Impossible => {
                    open.retain(|&other| other != pieces);
                    high = pieces - 1;
                }
                Finding::Unknown => high = pieces - 1,
            }
            pieces = (low + high).div_ceil(2);
        }
        let mut is_doubtful = false;
        while let Some(pieces) = open.pop() {
            match search::find(catalogue, goal(pieces), Effort::Earnest(self.effort), budget)? {
                Finding::Found(dissection) => keep(most, dissection),
                Finding::Unknown if most.extremes.is_some() => return Ok(()),
                Finding::Unknown => is_doubtful = true,
                Finding::Impossible => {}
            }
        }
        most.is_proved = most.extremes.is_some() || !is_doubtful;
        Ok(())
    }

    /// Tries each size for the largest piece, from either end inwards.
    fn push_apart(
        &self,
        catalogue: &mut Catalogue,
        extremes: &mut [Extreme; 2],
        budget: &Budget,
    ) -> Flow {
        let (pieces, size) = (extremes[0].dissection.pieces(), extremes[0].size);
        let top = self.max_piece_size.min(self.board.area() - catalogue.least_area(pieces - 1));
        let smaller: Vec<_> = (1..size).map(|size| (0, size)).collect();
        let larger: Vec<_> = (size + 1..=top).rev().map(|size| (size, top)).collect();
        for (extreme, sizes) in extremes.iter_mut().zip([smaller, larger]) {
            let mut is_proved = true;
            for largest in sizes {
                // Once it cannot be proved, it is worth only a glance.
                let effort = if is_proved { Effort::Earnest(self.effort) } else { Effort::Glance };
                match search::find(catalogue, Goal { pieces, largest }, effort, budget)? {
                    Finding::Found(dissection) => {
                        *extreme = dissection.into();
                        break;
                    }
                    Finding::Unknown => is_proved = false,
                    Finding::Impossible => {}
                }
            }
            extreme.is_proved = is_proved;
        }
        Ok(())
    }
}

impl Stopped for Most {
    fn is_stopped(&self) -> bool {
        self.is_stopped
    }
}
