//! The searches of a split, for one number of pieces or for every number in turn.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::error::Result;
use crate::grid::{Board, Dissection};
use crate::report::event::{Listener, Setting};
use crate::report::finding::{Fact, Sought};
use crate::report::rules::Rules;
use crate::report::search::{Tally, Want};
use crate::search::{Budget, Control, Halt, MILLISECOND, Outcome, Stopped};
use crate::solve::Split;
use crate::words::counted;

/// The steps that each number of pieces gets in each round, before any is searched to its end.
const ROUNDS: [u64; 2] = [40 * MILLISECOND, 500 * MILLISECOND];
/// A number that has shown more solutions in a round may never end.
const PLENTY: usize = 1000;
/// The steps for advice on one number of many.
const ADVICE_STEPS: u64 = 10 * MILLISECOND;

/// The searches of one board, for some numbers of pieces.
pub struct Divisors<'a> {
    pub board: &'a Board,
    pub rules: &'a Rules,
    pub want: Want,
    pub is_one_of_many: bool,
    /// Whether a table stands in place of the solutions.
    pub is_tabulated: bool,
    pub control: &'a Control<'a>,
    pub listener: &'a mut dyn Listener,
    pub done: Vec<(usize, Tally)>,
}

/// A number of pieces that waits its turn, and what its last brief search found.
struct Postponed {
    pieces: usize,
    cuts: Vec<Dissection>,
    tally: Tally,
}

impl Postponed {
    fn untried(pieces: usize) -> Result<Self> {
        let tally = Outcome::halted(0u8, Halt::Spent)?.into();
        Ok(Postponed { pieces, cuts: Vec::new(), tally })
    }
}

impl<'a> Divisors<'a> {
    /// Each number is told whole, so one that is slow waits until the quick ones have been told.
    pub fn quickest_first(&mut self, numbers: Vec<usize>) -> Result<()> {
        let mut waiting =
            numbers.into_iter().map(Postponed::untried).collect::<Result<VecDeque<_>>>()?;
        for steps in ROUNDS {
            for _ in 0..waiting.len() {
                if !self.is_stopped() && waiting.len() > 1 {
                    let number = waiting.pop_front().map(|it| self.search_briefly(it, steps));
                    waiting.extend(number.transpose()?.flatten());
                }
            }
        }
        // Small pieces have the fewest shapes.
        waiting.make_contiguous().sort_by_key(|it| (it.cuts.len() > PLENTY, Reverse(it.pieces)));
        waiting.into_iter().try_for_each(|number| match self.is_stopped() {
            false => self.search_to_end(number.pieces),
            true => self.tell_held(number),
        })
    }

    fn is_stopped(&self) -> bool {
        self.done.last().is_some_and(|(_, tally)| tally.outcome.is_stopped())
    }

    fn split(&self, pieces: usize) -> Result<Split<'a>> {
        self.rules.split(self.board, pieces)
    }

    fn setting(&self) -> impl Fn(u64) -> Setting<'a> + use<'a> {
        let Divisors { board, is_one_of_many, .. } = *self;
        move |number| Setting::Split { board, number: is_one_of_many.then_some(number) }
    }

    fn search_to_end(&mut self, pieces: usize) -> Result<()> {
        let (split, setting, budget) =
            (self.split(pieces)?, self.setting(), &Budget::unlimited(self.control));
        let tally = search(&split, (self.want, pieces), budget, &mut |cut, number| {
            self.listener.show(&cut, setting(number))
        })?;
        self.tell(pieces, tally)
    }

    /// If the steps are not enough, it tells nothing, and holds back what it has found.
    fn search_briefly(&mut self, before: Postponed, steps: u64) -> Result<Option<Postponed>> {
        let (budget, area) = (&Budget::of(steps, self.control), self.board.area());
        let (pieces, mut cuts) = (before.pieces, Vec::new());
        let tally = search(&self.split(pieces)?, (self.want, pieces), budget, &mut |cut, _| {
            // This keeps the memory for them in bounds.
            budget.charge(10 * area as u64);
            cuts.push(cut);
            Ok(())
        })?;
        let (is_spent, is_stopped) =
            (tally.outcome.halt() == Some(Halt::Spent), tally.outcome.is_stopped());
        let has_less = is_stopped && cuts.len() < before.cuts.len();
        let number = if has_less { before } else { Postponed { pieces, cuts, tally } };
        if is_spent { Ok(Some(number)) } else { self.tell_held(number).map(|()| None) }
    }

    fn tell_held(&mut self, Postponed { pieces, cuts, tally }: Postponed) -> Result<()> {
        let setting = self.setting();
        for (cut, number) in cuts.iter().zip(1..) {
            self.listener.show(cut, setting(number))?;
        }
        self.tell(pieces, tally)
    }

    pub fn tell(&mut self, pieces: usize, mut tally: Tally) -> Result<()> {
        let Divisors { rules, want, is_one_of_many, is_tabulated, control, .. } = *self;
        let split = self.split(pieces)?;
        if tally.outcome.is_none() {
            let steps = if is_one_of_many { ADVICE_STEPS } else { u64::MAX };
            tally.reason = Some(rules.blame(split.reason_within(steps, control)?));
        }
        let sought = Sought::Pieces { pieces, rules: rules.header, is_one_of_many, is_tabulated };
        self.listener.tell(Fact::Searched { sought, tally: &tally, want })?;
        if !is_one_of_many && tally.outcome.is_none() {
            split.finer_cut(control).map_or(Ok(()), |advice| self.listener.notice(advice))?;
        }
        self.done.push((pieces, tally));
        Ok(())
    }
}

fn search(
    split: &Split,
    (want, pieces): (Want, usize),
    budget: &Budget,
    show: &mut (dyn FnMut(Dissection, u64) -> Result<()> + Send),
) -> Result<Tally> {
    want.run(
        (&budget.control, &format!(", in {}", counted(pieces, "piece"))),
        &|| split.count_within(budget),
        &|visit| split.solve_within(want.convention, budget, visit),
        show,
    )
}
