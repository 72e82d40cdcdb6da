//! Counts the packings with one engine, and their classes by Burnside's lemma.
//!
//! A packing's share of its class is the symmetries that leave it unchanged, over those that carry
//! it onto a packing. The second number depends only on how many of each kind it uses. So the
//! packings are counted within each of a few stocks, which inclusion and exclusion then weigh.

use num_bigint::{BigInt, BigUint};

use super::group::{Action, WHOLE, common, whole};
use super::job::{Engine, Job, memo_bytes};
use crate::grid::Copies;
use crate::search::explore::explore;
use crate::search::{Budget, Flow, Halt, Memo};
use crate::solve::cover::{Carrying, Stock, Walk, crew, graph};

/// The most memory for a graph and its rows.
const GRAPH_BYTES: u64 = 1500 << 20;

impl Job<'_> {
    /// The fixed packings, or as many as were met before it halted.
    pub fn count_fixed(&self, engine: Engine, budget: &Budget) -> (BigUint, Flow) {
        if engine == Engine::Graph {
            return match self.count_by_graph(&self.stock, None, budget) {
                Ok(fixed) => (fixed, Ok(())),
                Err(halt) => (BigUint::ZERO, Err(halt)),
            };
        }
        let gait = self.gait(engine, &self.stock, &budget.control);
        crew::search(self.task(), &self.starts(), &gait, budget, None)
    }

    fn count_by_graph(
        &self,
        stock: &Stock,
        symmetry: Option<&Carrying>,
        budget: &Budget,
    ) -> Flow<BigUint> {
        let bytes = (budget.control.memory / 10 * 7).min(GRAPH_BYTES) as usize;
        graph::count((&self.model.cover, stock), symmetry, bytes, budget)
    }

    /// By a graph, if that is the engine and it can do this too.
    fn try_graph(
        &self,
        engine: Engine,
        (stock, symmetry): (&Stock, Option<&Carrying>),
        budget: &Budget,
    ) -> Flow<Option<BigUint>> {
        if engine != Engine::Graph {
            return Ok(None);
        }
        budget.attempt(u64::MAX, |budget| self.count_by_graph(stock, symmetry, budget))
    }

    /// The distinct packings, and those up to rotation.
    pub fn count_classes(
        &self,
        fixed: &BigUint,
        engine: Engine,
        budget: &Budget,
    ) -> Flow<[BigUint; 2]> {
        let (cover, actions) = (&self.model.cover, &self.group.actions);
        let mut stocks = vec![cover.copies()];
        for copies in actions.iter().filter_map(|action| action.copies.as_ref()) {
            for place in 0..stocks.len() {
                let both = common(&stocks[place], copies).filter(|both| !stocks.contains(both));
                stocks.extend(both);
            }
        }
        let is_within =
            |own: &[Copies], other: &[Copies]| common(own, other).is_some_and(|it| it == own);
        // A stock that lies within another suits more symmetries, so it comes after it.
        let acting = |copies: &[Copies], has_mirrors: bool| {
            let acts =
                |action: &&Action| action.copies.as_ref().is_some_and(|it| is_within(copies, it));
            actions.iter().filter(|it| has_mirrors || !it.is_mirror()).filter(acts).count()
        };
        stocks.sort_by_cached_key(|copies| acting(copies, true));

        let (mut weights, mut shares) = (Vec::<[i64; 2]>::new(), [BigInt::ZERO, BigInt::ZERO]);
        for copies in &stocks {
            budget.spend(stocks.len() as u64)?;
            let mut weight = [true, false].map(|mirrors| (WHOLE / acting(copies, mirrors)) as i64);
            for (_, theirs) in stocks.iter().zip(&weights).filter(|it| is_within(copies, it.0)) {
                weight = [weight[0] - theirs[0], weight[1] - theirs[1]];
            }
            weights.push(weight);
            let Some(stock) = Stock::new(cover, copies).filter(|_| weight != [0, 0]) else {
                continue;
            };
            let is_own = *copies == cover.copies();
            let fixed =
                if is_own { fixed.clone() } else { self.count_lesser(&stock, engine, budget)? };
            if fixed != BigUint::ZERO {
                let [rotations, mirrors] =
                    self.count_unchanged((&stock, is_own), engine, budget)?;
                shares[0] += BigInt::from(&fixed + &rotations + mirrors) * weight[0];
                shares[1] += BigInt::from(fixed + rotations) * weight[1];
            }
        }
        let [distinct, turned] = shares.map(whole);
        Ok([distinct?, turned?])
    }

    fn count_lesser(&self, stock: &Stock, engine: Engine, budget: &Budget) -> Flow<BigUint> {
        if let Some(fixed) = self.try_graph(engine, (stock, None), budget)? {
            return Ok(fixed);
        }
        let gait = self.gait(engine, stock, &budget.control);
        let (fixed, ending) =
            crew::search((&self.model.cover, stock), &[(None, 1)], &gait, budget, None);
        ending.map(|()| fixed)
    }

    /// The packings that each symmetry but the identity leaves unchanged, summed over the rotations
    /// and over the reflections.
    fn count_unchanged(
        &self,
        (stock, is_own): (&Stock, bool),
        engine: Engine,
        budget: &Budget,
    ) -> Flow<[BigUint; 2]> {
        let (mut sums, mut left) = (vec![[BigUint::ZERO, BigUint::ZERO]], Vec::new());
        for (action, alike) in self.group.unlike_actions(is_own) {
            match self.try_graph(engine, (stock, Some(&action.carrying)), budget)? {
                Some(count) => sums[0][usize::from(action.is_mirror())] += count * alike,
                None => left.push((action, alike)),
            }
        }
        sums.resize(budget.control.threads.min(left.len()).max(1), Default::default());
        let (budget, bytes) = (&budget.rest(), memo_bytes(&budget.control) / sums.len());
        budget.for_each(&mut sums, left.into_iter(), |sums, (action, alike)| {
            let mut walk = Walk::new(&self.model.cover, stock.clone()).keeping(&action.carrying);
            let count = explore(&mut walk, Some(&Memo::new(bytes, 1)), budget, None).complete()?;
            sums[usize::from(action.is_mirror())] += count * alike;
            Ok::<_, Halt>(())
        })?;
        Ok([0, 1].map(|side| sums.iter().map(|sums| &sums[side]).sum()))
    }
}
