//! The depth-first search of every solver. It can remember how many solutions lie below a state.

use num_bigint::BigUint;

use super::budget::{Budget, Flow};
use super::memo::{Memo, Ways};

/// The steps that are charged to the budget at once.
const INSTALMENT: u64 = 1 << 11;
/// A dead end that took fewer steps than this is quicker to search again than to remember.
const WORTH_KEEPING: u64 = 48;
/// The most words of keys that the stack holds. A deeper state gives its key twice instead.
const STACKED_WORDS: usize = 1 << 18;

/// A puzzle that can make a choice, and take it back.
pub trait Backtrack {
    /// The ways to go on from one state, and how far through them the search is.
    type Options;
    /// What it costs to enter a state.
    const STEPS: u64;

    /// `None` if it is solved.
    fn options(&mut self) -> Option<Self::Options>;
    /// Takes the next option that is legal, unless there is none.
    fn advance(&mut self, options: &mut Self::Options) -> bool;
    /// Takes back the last of these options.
    fn retreat(&mut self, options: &Self::Options);
    /// Appends everything on which the completions depend; or nothing, if this state is not worth
    /// remembering.
    fn key(&mut self, _options: &Self::Options, _key: &mut Vec<u64>) {}
}

pub type Visitor<'v, P> = &'v mut dyn FnMut(&P) -> Flow;

/// A search that was cut short still says what it had found.
pub struct Count {
    pub solutions: BigUint,
    pub ending: Flow,
    /// The legal states that it entered.
    pub states: u64,
}

impl Count {
    pub fn complete(self) -> Flow<BigUint> {
        self.ending.map(|()| self.solutions)
    }
}

/// A state on the way to the present one.
struct Juncture<O> {
    options: O,
    ways: Ways,
    /// The number of states before it, if it is to be remembered.
    entered: Option<u64>,
    /// Where its key starts on the stack of those.
    key: usize,
}

struct Descent<'a, P: Backtrack> {
    puzzle: &'a mut P,
    memo: Option<&'a Memo>,
    /// Each has taken one of its options, whenever the search can halt.
    junctures: Vec<Juncture<P::Options>>,
    keys: Vec<u64>,
    total: Ways,
    states: u64,
}

/// Counts the solutions, and leaves the puzzle as it was. A visitor sees every one, so then only
/// dead ends are remembered.
pub fn explore<P: Backtrack>(
    puzzle: &mut P,
    memo: Option<&Memo>,
    budget: &Budget,
    visitor: Option<Visitor<P>>,
) -> Count {
    let (junctures, keys, total) = Default::default();
    let mut descent = Descent { puzzle, memo, junctures, keys, total, states: 0 };
    let ending = descent.run(budget, visitor);
    budget.charge(descent.states % INSTALMENT.div_ceil(P::STEPS) * P::STEPS);
    while let Some(juncture) = descent.junctures.pop() {
        descent.puzzle.retreat(&juncture.options);
        descent.total.add(&juncture.ways);
    }
    Count { solutions: descent.total.total(), ending, states: descent.states }
}

impl<P: Backtrack> Descent<'_, P> {
    fn run(&mut self, budget: &Budget, mut visitor: Option<Visitor<P>>) -> Flow {
        let period = INSTALMENT.div_ceil(P::STEPS);
        loop {
            self.states += 1;
            if self.states.is_multiple_of(period) {
                budget.spend(period * P::STEPS)?;
            }
            let mut is_new = match self.puzzle.options() {
                Some(options) => self.enter(options),
                None => {
                    self.junctures
                        .last_mut()
                        .map_or(&mut self.total, |it| &mut it.ways)
                        .add(&Ways::ONE);
                    visitor.as_mut().map_or(Ok(()), |visit| visit(self.puzzle))?;
                    false
                }
            };
            loop {
                let Some(juncture) = self.junctures.last_mut() else { return Ok(()) };
                if !std::mem::take(&mut is_new) {
                    self.puzzle.retreat(&juncture.options);
                }
                if self.puzzle.advance(&mut juncture.options) {
                    break;
                }
                self.leave(visitor.is_none());
            }
        }
    }

    /// Says whether the state must be searched, since its count is not known.
    #[inline]
    fn enter(&mut self, options: P::Options) -> bool {
        let (key, mut entered) = (self.keys.len(), None);
        if let Some(memo) = self.memo {
            self.puzzle.key(&options, &mut self.keys);
            if self.keys.len() > key {
                let sum = self.junctures.last_mut().map_or(&mut self.total, |it| &mut it.ways);
                let is_known = memo.recall(&self.keys[key..], sum);
                if is_known || key > STACKED_WORDS {
                    self.keys.truncate(key);
                }
                if is_known {
                    return false;
                }
                entered = Some(self.states);
            }
        }
        self.junctures.push(Juncture { options, ways: Ways::default(), entered, key });
        true
    }

    #[inline]
    fn leave(&mut self, keeps_counts: bool) {
        let Some(Juncture { options, ways, entered, key }) = self.junctures.pop() else { return };
        self.junctures.last_mut().map_or(&mut self.total, |it| &mut it.ways).add(&ways);
        if let Some((memo, entered)) = self.memo.zip(entered) {
            let was_dear = (self.states - entered + 1) * P::STEPS >= WORTH_KEEPING;
            if if ways.is_zero() { was_dear } else { keeps_counts } {
                if self.keys.len() == key {
                    self.puzzle.key(&options, &mut self.keys);
                }
                memo.keep(&self.keys[key..], ways);
            }
            self.keys.truncate(key);
        }
    }
}
