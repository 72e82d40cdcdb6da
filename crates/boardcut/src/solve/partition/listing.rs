//! Meets every cut, by following the stages depth first and remembering the dead ends.

use std::rc::Rc;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::Partition;
use super::pattern::{Ferry, Passage, Pattern};
use super::sweep::Sweep;
use super::trees::Forester;
use crate::error::Result;
use crate::grid::{Convention, Dissection};
use crate::search::explore::{Backtrack, explore};
use crate::search::parallel::lock;
use crate::search::{Budget, Flow, MILLISECOND, Memo, Outcome};
use crate::solve::asking::{Visitor, hand_over};
use crate::solve::base::{Showcase, renumbered};

/// The most memory for dead ends, and for the passages that have been found.
const MEMO_BYTES: u64 = 1 << 30;
const PASSAGE_BYTES: u64 = 256 << 20;
/// Whenever the search has gone so long without a cut, the trees get a quarter as long.
const PATIENCE: u64 = 4 * MILLISECOND;

/// The passages from one pattern.
type Exits = Rc<[(Pattern, Passage)]>;

struct Walker<'a> {
    partition: &'a Partition<'a>,
    sweep: &'a Sweep,
    ferry: Ferry<'a>,
    /// For each stage, the patterns that have been met, each with its own number.
    known: Vec<FxHashMap<Pattern, (u64, Exits)>>,
    numbers: u64,
    /// The bytes of those, and the most that they may have.
    bytes: [usize; 2],
    /// The passage that each stage took, and where the allowances after it start.
    path: Vec<(Exits, usize, usize)>,
    allowances: Vec<u64>,
}

struct Untried {
    number: u64,
    exits: Exits,
    next: usize,
}

impl Partition<'_> {
    pub fn list(
        &self,
        convention: Convention,
        budget: &Budget,
        visit: Visitor<Dissection>,
    ) -> Result<Outcome> {
        let (visitor, memory) = (Mutex::new(Some(visit)), budget.control.memory);
        let showcase = Showcase::new(self.site.area(), &budget.control);
        let shown = AtomicU64::new(0);
        let show = |cut: &[u32], is_searched: bool| {
            let least = self.classes.least(cut, self.pieces, convention).0;
            if !showcase.admits(&least, is_searched && least == cut) {
                return Ok(());
            }
            shown.fetch_add(1, Relaxed);
            let pieces = self.site.picture(|cell| Some(least[cell]));
            hand_over(Dissection::unnamed(pieces, self.pieces), &mut lock(&visitor))
        };
        let (forester, due) = (Mutex::new(Forester::new(self)), AtomicU64::new(PATIENCE));
        let seek = |spent: u64| -> Flow {
            if spent >= due.load(Relaxed) {
                due.store(spent + PATIENCE, Relaxed);
                lock(&forester).seek(PATIENCE / 4, budget, &mut |cut| show(cut, false))?;
            }
            Ok(())
        };
        let (own, mut counts) = (&budget.rest().with_interlude(&seek), [0u64; 3]);
        let mut meet = |walker: &Walker| {
            let cut = &walker.cut();
            let conventions = [Convention::Fixed, Convention::Distinct, Convention::Rotation];
            for (count, by) in counts.iter_mut().zip(conventions) {
                *count += u64::from(self.classes.least(cut, self.pieces, by).0 == *cut);
            }
            own.charge(10 * cut.len() as u64);
            due.store(own.spent() + PATIENCE, Relaxed);
            show(cut, true)
        };
        let sweep = &Sweep::new(self, &self.classes.symmetries[0]);
        let mut walker = Walker::new(self, sweep, PASSAGE_BYTES.min(memory / 4) as usize);
        let memo = Memo::new(MEMO_BYTES.min(memory / 3) as usize, 1);
        let ending = explore(&mut walker, Some(&memo), own, Some(&mut meet)).ending;
        let [fixed, distinct, turned] = counts.map(Into::into);
        let outcome = Outcome::new(fixed, ending.map(|()| (distinct, Some(turned))))?;
        Ok(outcome.at_least(shown.load(Relaxed).into()))
    }
}

impl<'a> Walker<'a> {
    fn new(partition: &'a Partition, sweep: &'a Sweep, most_bytes: usize) -> Self {
        Walker {
            partition,
            sweep,
            ferry: Ferry::new(partition, sweep),
            known: vec![FxHashMap::default(); sweep.stages.len()],
            numbers: 0,
            bytes: [0, most_bytes],
            path: Vec::new(),
            allowances: Vec::new(),
        }
    }

    fn exits(&mut self, pattern: &Pattern) -> (u64, Exits) {
        let (stage, mut exits) = (self.path.len(), Vec::new());
        if let Some(known) = self.known[stage].get(pattern) {
            return known.clone();
        } else if self.bytes[0] > self.bytes[1] {
            // No number is used twice, so what the memo holds stays true.
            self.known.fill_with(FxHashMap::default);
            self.bytes[0] = 0;
        }
        self.ferry.each_passage(stage, pattern, &mut |next, passage| exits.push((next, passage)));
        self.bytes[0] +=
            3 * pattern.bytes() + exits.iter().map(|it| it.0.bytes() + it.1.bytes()).sum::<usize>();
        self.numbers += 1;
        self.known[stage].entry(pattern.clone()).or_insert((self.numbers, exits.into())).clone()
    }

    fn start(&self) -> usize {
        self.path.last().map_or(0, |last| last.2)
    }

    /// The piece of each cell, at the end of the sweep.
    fn cut(&self) -> Vec<u32> {
        let (mut cut, mut names, mut heirs) = (vec![0; self.path.len()], Vec::new(), Vec::new());
        let mut fresh = 0..;
        for ((exits, taken, _), stage) in self.path.iter().zip(&self.sweep.stages) {
            let (next, Passage { fates, taker, .. }) = &exits[*taken];
            names.extend(fresh.by_ref().take(fates.len() - names.len()));
            cut[stage.cells[0]] = names[usize::from(*taker)];
            heirs.resize(next.open.into(), 0);
            for (fate, &name) in fates.iter().zip(&names) {
                fate.heir.inspect(|&heir| heirs[usize::from(heir)] = name);
            }
            std::mem::swap(&mut names, &mut heirs);
        }
        renumbered(cut.into_iter(), self.partition.pieces)
    }
}

impl Backtrack for Walker<'_> {
    type Options = Untried;
    const STEPS: u64 = 30;

    fn options(&mut self) -> Option<Untried> {
        let (last, start) = (self.path.last().cloned(), Pattern::default());
        let pattern = last.as_ref().map_or(&start, |(exits, taken, _)| &exits[*taken].0);
        let (number, exits) = match self.path.len() < self.sweep.stages.len() {
            true => self.exits(pattern),
            false if pattern.finished as usize == self.partition.pieces => return None,
            false => (0, Rc::default()),
        };
        Some(Untried { number, exits, next: 0 })
    }

    fn advance(&mut self, untried: &mut Untried) -> bool {
        let (scales, start, end) = (&self.partition.scales, self.start(), self.allowances.len());
        while let Some((pattern, passage)) = untried.exits.get(untried.next) {
            untried.next += 1;
            self.allowances.resize(end + scales.words(pattern.open.into()), 0);
            let (before, after) = self.allowances.split_at_mut(end);
            if passage.follow(scales, &before[start..], after).is_some() {
                self.path.push((untried.exits.clone(), untried.next - 1, end));
                return true;
            }
            self.allowances.truncate(end);
        }
        false
    }

    fn retreat(&mut self, _: &Untried) {
        self.allowances.truncate(self.start());
        self.path.pop();
    }

    fn key(&mut self, untried: &Untried, key: &mut Vec<u64>) {
        key.push(untried.number);
        key.extend_from_slice(&self.allowances[self.start()..]);
    }
}
