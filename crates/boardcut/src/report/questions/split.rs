//! Congruent pieces.

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::grid::{Board, Convention, Dissection, Problem, Turning};
use crate::read::Source;
use crate::report::event::{Event, Listener, Setting, Subject};
use crate::report::finding::{Fact, Sought, Task};
use crate::report::reply::Report;
use crate::report::rules::{Options, Rules, positive};
use crate::report::search::{Search, Tally, Want};
use crate::search::{Budget, Control, Halt, MILLISECOND, Outcome, Stopped};
use crate::solve::Split;
use crate::words::counted;

/// The options of [`split`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SplitRequest {
    /// The number of pieces. If no header gives one either, each divisor of the area is tried.
    pub pieces: Option<usize>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Which solutions are the same.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub convention: Convention,
    /// Whether to count the solutions, and send none.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub count: bool,
    /// The most solutions to send.
    pub limit: Option<u64>,
    /// Whether to count the solutions past the limit.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub count_rest: bool,
}

/// What [`split`] found.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SplitReply {
    /// The counts, or why there is no solution.
    #[serde(flatten)]
    pub search: Search,
    /// The number of pieces, if only one was tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pieces: Option<usize>,
    /// If every number of pieces was tried, the search for each. The counts above are their totals.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_pieces: Vec<SplitReply>,
}

/// Cuts a board into congruent pieces, or says why it cannot be done.
///
/// # Errors
/// As [`Source::board`] and [`Split::count`].
pub fn split(
    source: &Source,
    request: &SplitRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<SplitReply>> {
    let &SplitRequest { pieces, turning, convention, count, limit, count_rest } = request;
    let want = Want { convention, count, limit: positive("limit", limit)?, count_rest };
    let options = Options { pieces: positive("pieces", pieces)?, turning, ..Options::default() };
    let rules = Rules::of(Problem::Congruent, Some(source), options, listener)?;
    let pieces = rules.header.pieces;
    let (board, is_one_of_many) = (source.board_for(pieces)?, pieces.is_none());
    let area = board.area();
    let numbers: Vec<usize> = match pieces {
        Some(pieces) => vec![pieces],
        None => (area.min(2)..=area).filter(|pieces| area.is_multiple_of(*pieces)).collect(),
    };
    listener.open(source.title.as_deref(), Subject::Splits(convention), rules.replacement())?;
    listener.hear(Event::Posed(Task::new(board, rules.header)))?;

    let mut divisors = Divisors {
        board,
        rules: &rules,
        want,
        is_one_of_many,
        control,
        listener,
        done: Vec::new(),
    };
    divisors.quickest_first(numbers)?;
    divisors.done.sort_by_key(|&(pieces, _)| pieces);
    let (numbers, tallies): (Vec<usize>, Vec<Tally>) = divisors.done.into_iter().unzip();
    let part = |(&pieces, own)| SplitReply {
        search: want.sum_up(own).1,
        pieces: Some(pieces),
        by_pieces: Vec::new(),
    };
    let parts = Vec::from_iter(numbers.iter().zip(tallies.chunks(1)).map(part));
    let (status, search) = want.sum_up(&tallies);
    let pieces = parts[0].pieces.filter(|_| parts.len() == 1);
    let by_pieces = if is_one_of_many { parts } else { Vec::new() };
    Ok(status.with(SplitReply { search, pieces, by_pieces }))
}

/// The steps that each number of pieces gets in each round, before any is searched to its end.
const ROUNDS: [u64; 2] = [40 * MILLISECOND, 500 * MILLISECOND];
/// A number that has shown more solutions in a round may never end.
const PLENTY: usize = 1000;
/// The steps for advice on one number of many.
const ADVICE_STEPS: u64 = 10 * MILLISECOND;

/// The searches of one board, for some numbers of pieces.
struct Divisors<'a> {
    board: &'a Board,
    rules: &'a Rules,
    want: Want,
    is_one_of_many: bool,
    control: &'a Control<'a>,
    listener: &'a mut dyn Listener,
    done: Vec<(usize, Tally)>,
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
    fn quickest_first(&mut self, numbers: Vec<usize>) -> Result<()> {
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
        Ok(Split::new(self.board, pieces)?.turning(self.rules.header.turning))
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

    fn tell(&mut self, pieces: usize, mut tally: Tally) -> Result<()> {
        let Divisors { rules, want, is_one_of_many, control, .. } = *self;
        let split = self.split(pieces)?;
        if tally.outcome.is_none() {
            let steps = if is_one_of_many { ADVICE_STEPS } else { u64::MAX };
            tally.reason = Some(rules.blame(split.reason_within(steps, control)?));
        }
        let sought = Sought::Pieces { pieces, turning: rules.header.turning, is_one_of_many };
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
