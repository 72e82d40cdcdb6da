//! Seeks answers with few pieces by chance, so that a search that is stopped has one to show.
//!
//! A greedy cut comes first. After that, short searches in random orders try for one piece fewer.

use std::sync::Mutex;

use super::search::{Plan, Seeker};
use super::state::spots_of;
use crate::search::explore::Backtrack;
use crate::search::parallel::lock;
use crate::search::{Budget, Flow, Halt, MILLISECOND};
use crate::solve::base::Chance;

/// The steps of one short search.
pub const HUNCH_STEPS: u64 = 10 * MILLISECOND;
/// The motions that a greedy cut looks at closely for each piece.
const SHORTLIST: usize = 8;

/// An answer, as the piece at each cell of the board and of the target.
#[derive(Clone)]
pub struct Guess {
    pub pieces: usize,
    pub labels: [Vec<u32>; 2],
}

#[derive(Default)]
pub struct Hunches {
    pub best: Option<Guess>,
    tries: u64,
}

impl Hunches {
    /// Tries once for an answer that is better than the best, and has at least the plan's pieces. If
    /// `is_exact`, it must have just so many.
    pub fn follow<const N: usize>(&mut self, plan: Plan, is_exact: bool, budget: &Budget) -> Flow {
        let fewest = self.best.as_ref().map_or(usize::MAX, |best| best.pieces);
        if fewest <= plan.pieces {
            return Ok(());
        }
        self.tries += 1;
        let is_greedy = !is_exact && (self.best.is_none() || self.tries.is_multiple_of(8));
        let pieces = match () {
            () if is_greedy => plan.shapes.sites[0].area() + 1,
            () if is_exact => plan.pieces,
            () => fewest - 1,
        };
        let own = &budget.part(if is_greedy { u64::MAX } else { HUNCH_STEPS });
        let mut seeker = Seeker::<N>::new(Plan { pieces, ..plan }, own);
        seeker.chooser.chance = (self.tries > 1).then(|| Chance::new(0, self.tries));
        let found = if is_greedy { greedy(&mut seeker, own)? } else { first(&mut seeker, own)? };
        self.best = found.filter(|it| it.pieces < fewest).or(self.best.take());
        Ok(())
    }
}

fn first<const N: usize>(seeker: &mut Seeker<N>, budget: &Budget) -> Flow<Option<Guess>> {
    let (found, pieces) = (Mutex::new(None), seeker.state.wanted);
    Halt::is_complete(seeker.search(&[], budget, &|labels| {
        *lock(&found) = Some(Guess { pieces, labels: labels.map(<[u32]>::to_vec) });
        Err(Halt::Enough)
    }))?;
    Ok(lock(&found).take())
}

/// Gives each piece in turn all that it can take.
fn greedy<const N: usize>(seeker: &mut Seeker<N>, budget: &Budget) -> Flow<Option<Guess>> {
    let board_rows = seeker.state.shapes.board_rows;
    while seeker.state.taken() != seeker.state.spots {
        let (choices, piece) = (seeker.options().unwrap_or_default(), seeker.state.pieces.len());
        let state = &mut seeker.state;
        let mut size = |choice| {
            let is_sound = state.choose(choice);
            let size = state.possible(piece).iter().map(|row| row.len()).sum::<usize>();
            state.take_back();
            is_sound.then_some(size)
        };
        let sized = choices.iter().rev().filter_map(|it| Some((size(*it)?, *it)));
        let Some((_, choice)) = sized.take(SHORTLIST).max_by_key(|it| it.0) else {
            return Ok(None);
        };
        state.choose(choice);
        for spot in Vec::from_iter(spots_of(&state.possible(piece)[..board_rows], 0)) {
            state.include(piece, spot);
        }
        state.forget();
        budget.spend(0)?;
    }
    let (state, labels) = (&seeker.state, [0, 1].map(|side| seeker.state.labels(side)));
    Ok(Some(Guess { pieces: state.pieces.len(), labels }))
}
