//! The complete search, on all threads.
//!
//! If the target has symmetries, they turn each filling into others, so the first piece needs only
//! one facing of each class. If the board has more of them, the search uses those in the same way,
//! and each answer then stands for its images too.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use boardcut_kernel::with_bit_instructions;

use super::agenda::Agenda;
use super::branches::Branches;
use super::choices::Chooser;
use super::shapes::{Facing, Shapes};
use super::state::{Choice, State};
use crate::grid::Turn;
use crate::search::explore::{Backtrack, explore};
use crate::search::parallel::lock;
use crate::search::{Budget, Flow, Halt, Meter};

/// Takes the piece at each cell of the board, and at each cell of the target. It may get an answer twice.
pub type Sink<'s> = &'s (dyn Fn([&[u32]; 2]) -> Flow + Sync);

pub struct Seeker<'a, 'b, const N: usize> {
    pub state: State<'a, N>,
    pub chooser: Chooser<N>,
    budget: &'b Budget<'b>,
    /// Whether the last choice led to a contradiction. It is a state too, so that a run of them is paid for.
    is_dead: bool,
    /// The choices that wait to be tried, and the most bytes that those and the states have taken.
    waiting: usize,
    bytes: usize,
}

/// What is to be searched.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub shapes: &'a Shapes,
    pub pieces: usize,
    /// The cells of each piece, if they must all have as many.
    pub size: Option<usize>,
    /// The turns that a piece may make.
    pub turns: &'a [Turn],
}

impl<'a, 'b, const N: usize> Seeker<'a, 'b, N> {
    pub fn new(plan: Plan<'a>, budget: &'b Budget<'b>) -> Self {
        let state = State::new(plan.shapes, plan.pieces, plan.size);
        Seeker {
            chooser: Chooser::new(&state),
            state,
            budget,
            is_dead: false,
            waiting: 0,
            bytes: 0,
        }
    }

    /// Hands on every answer that follows from some choices.
    pub fn search(&mut self, choices: &[Choice<'a>], budget: &Budget, sink: Sink) -> Flow {
        while self.state.depth() > 0 {
            self.retreat(&Vec::new());
        }
        choices.iter().for_each(|&choice| self.choose(choice));
        let mut visit = |seeker: &Self| {
            budget.charge(seeker.state.shapes.sites[0].area() as u64);
            sink([&seeker.state.labels(0), &seeker.state.labels(1)])
        };
        self.waiting = 0;
        let ending = explore(self, None, budget, Some(&mut visit)).ending;
        budget.control.require_memory_so_far(self.memory())?;
        ending
    }

    /// What the search would take if every thread took as much.
    fn memory(&self) -> f64 {
        (self.bytes * self.budget.control.threads) as f64
    }

    fn choose(&mut self, choice: Choice<'a>) {
        self.is_dead = !with_bit_instructions(
            #[inline(always)]
            || self.state.choose(choice),
        );
    }
}

impl<'a, const N: usize> Backtrack for Seeker<'a, '_, N> {
    type Options = Vec<Choice<'a>>;
    const STEPS: u64 = 60 * N as u64;

    fn options(&mut self) -> Option<Vec<Choice<'a>>> {
        if self.is_dead {
            return Some(Vec::new());
        }
        let choices = with_bit_instructions(
            #[inline(always)]
            || self.chooser.choices(&self.state),
        );
        if self.chooser.steps > 1 << 12 {
            self.budget.charge(std::mem::take(&mut self.chooser.steps));
        }
        self.waiting += choices.as_ref().map_or(0, Vec::len);
        self.bytes = self.bytes.max(self.state.bytes() + 2 * self.waiting * size_of::<Choice>());
        choices
    }

    fn advance(&mut self, choices: &mut Vec<Choice<'a>>) -> bool {
        // A search that has outgrown its memory unwinds, and then says so.
        let next = choices.pop().filter(|_| self.budget.control.has_memory(self.memory()));
        self.waiting -= usize::from(next.is_some());
        next.map(|choice| self.choose(choice)).is_some()
    }

    fn retreat(&mut self, _: &Vec<Choice<'a>>) {
        self.state.take_back();
        self.is_dead = false;
    }
}

pub fn run<const N: usize>(plan: Plan, budget: &Budget, sink: Sink) -> Flow {
    let Plan { shapes, pieces, turns, .. } = plan;
    let [own, theirs] = &shapes.symmetries;
    let spreads = own.len() > theirs.len();
    let is_first_of_class = |&Facing { turn, .. }: &Facing| match spreads {
        true => own.iter().all(|symmetry| turn <= symmetry.after(turn)),
        false => theirs.iter().all(|&symmetry| turn <= turn.after(symmetry)),
    };
    let spread = |[cut, filling]: [&[u32]; 2]| {
        let all = shapes.classes.symmetries.iter();
        all.filter(|it| !it.shifts_grid && turns.contains(&it.turn)).try_for_each(|symmetry| {
            sink([&Vec::from_iter(symmetry.images.iter().map(|&image| cut[image])), filling])
        })
    };
    let (budget, sink) = (&budget.rest(), if spreads { &spread } else { sink });
    let threads = budget.control.threads;
    let mut seekers = Vec::from_iter((0..threads).map(|_| Seeker::<N>::new(plan, budget)));
    let meter = Meter::new(&budget.control, 1.0);
    let state = State::<N>::new(shapes, pieces, plan.size);
    let first = Chooser::new(&state).first_pieces(&state, spreads.into(), &is_first_of_class);
    let (agenda, is_hurried) =
        (Mutex::new(Agenda::new(Branches::new(state, first))), AtomicBool::new(pieces > 3));
    let sink: Sink = &|labels| {
        is_hurried.store(false, Relaxed);
        sink(labels)
    };
    budget.for_each(&mut seekers, 0..threads, |seeker, _| {
        while let Some(look) = { lock(&agenda).next() } {
            let own = budget.part(if is_hurried.load(Relaxed) { look.steps() } else { u64::MAX });
            let is_done = match seeker.search(&look.branch.choices, &own, sink) {
                Err(Halt::Spent) => false,
                ending => ending.map(|()| true)?,
            };
            budget.spend(0)?;
            meter.advance(if is_done { look.branch.share } else { 0.0 })?;
            lock(&agenda).close(look, own.spent(), is_done);
        }
        Ok(())
    })
}
