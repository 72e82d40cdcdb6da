//! Counts the solutions at the leaves of a search, and adds up Burnside's sum.

use num_bigint::BigUint;

use super::conical::{Claim, Cones};
use super::corners::Corners;
use super::paving::Paving;
use super::piece::{Bond, Piece};
use super::problem::Problem;
use super::sharing::Sharing;
use super::sums::Sums;
use crate::grid::{Isometry, Point};
use crate::search::explore::{Count, explore};
use crate::search::{Budget, Flow, Halt, Memo};

/// A sweep with no more solutions than this has each one looked at.
const FEW: u32 = 32;

/// Takes each solution, as the piece of each cell.
pub type Sink<'s> = &'s (dyn Fn(Vec<u32>) -> Flow + Sync);

/// One thread's part of the result.
pub struct Tally<'a> {
    pub problem: &'a Problem,
    pub budget: &'a Budget<'a>,
    /// The most that the memo of one leaf holds.
    pub table_bytes: usize,
    pub sink: Option<Sink<'a>>,
    /// With these, the sums are in their units.
    pub corners: Option<&'a Corners>,
    pub cones: Option<&'a Cones<'a>>,
    pub sums: Sums,
    /// The nodes and states that a listing has entered.
    pub states: u64,
    /// Whether a sweep may end at its first piece with no symmetry. The sums then mean nothing.
    pub is_sampling: bool,
}

impl<'a> Tally<'a> {
    pub fn new(
        problem: &'a Problem,
        budget: &'a Budget,
        table_bytes: usize,
        sink: Option<Sink<'a>>,
    ) -> Self {
        let (corners, cones, sums) = Default::default();
        Tally {
            problem,
            budget,
            table_bytes,
            sink,
            corners,
            cones,
            sums,
            states: 0,
            is_sampling: false,
        }
    }

    fn memo(&self) -> Memo {
        Memo::new(self.table_bytes, 1)
    }

    fn sweep<'p, const N: usize>(&self, sweep: &mut Sharing<'p, N>) -> Count {
        explore(sweep, Some(&self.memo()), self.budget, None)
    }

    fn add_one(&mut self, labels: Vec<u32>, weight: u128) -> Flow {
        let (problem, mut own) = (self.problem, Sums::default());
        let sums = if problem.census.is_some() { &mut own } else { &mut self.sums };
        sums.fixed += weight;
        for (&symmetry, cells) in problem.symmetries.iter().zip(&problem.classes.symmetries) {
            if symmetry == Isometry::IDENTITY || cells.source(&labels, problem.pieces) == labels {
                *sums.term(symmetry) += weight;
            }
        }
        if let Some(census) = &problem.census {
            let piece = problem.site.points.iter().zip(&labels).filter(|it| *it.1 == 0);
            census.add(
                &problem.picture_of(&Vec::from_iter(piece.map(|it| *it.0))),
                &own,
                self.budget,
            )?;
            self.sums.add(&own);
        }
        self.sink.map_or(Ok(()), |sink| sink(labels))?;
        self.budget.spend(problem.site.area() as u64)
    }

    /// What each solution with this whole piece counts for. `None` if other isometries give the
    /// same copies first, or another problem has them.
    fn weight<const N: usize>(&self, piece: &Piece<N>, symmetries: &[Isometry]) -> Option<u128> {
        let is_free = |copy| self.corners.is_some_and(|it| it.is_on_one(piece, copy));
        let allowed = symmetries.iter().filter(|it| self.problem.turns.contains(&it.turn));
        let is_first =
            piece.copies.iter().all(|&copy| piece.is_least(copy, symmetries) || is_free(copy));
        (is_first && !piece.is_left_out())
            .then(|| self.corners.map_or(1, |it| it.weight(piece, allowed.count())))
    }

    /// Adds a whole piece with all its copies.
    fn add_piece<const N: usize>(&mut self, piece: &Piece<N>) -> Flow {
        self.weight(piece, &piece.symmetries())
            .map_or(Ok(()), |it| self.add_one(piece.labelling(), it))
    }

    /// Adds the tilings that have this piece on the first cell, so many times.
    pub fn pave(&mut self, piece: Vec<Point>, weight: u8) -> Flow {
        if self.problem.leaves(piece.iter().copied()) {
            return Ok(());
        }
        self.add_tilings(
            &Paving::new(self.problem, piece, &[Isometry::IDENTITY]),
            weight.into(),
            false,
        )
    }

    pub fn share<const N: usize>(&mut self, mut sweep: Sharing<N>) -> Flow {
        let Tally { budget, table_bytes, .. } = *self;
        if self.hands_over(&sweep.piece.copies)? {
            return sweep.each_symmetric(table_bytes, budget, &mut |piece| self.add_piece(piece));
        }
        let (mut lopsided, weight) =
            (BigUint::ZERO, self.corners.map_or(1, |it| it.weight(&sweep.piece, 1)));
        // A sweep counts pieces of many shapes at once.
        if self.sink.is_none() && self.problem.census.is_none() {
            let count = self.sweep(&mut sweep);
            // Only pieces with a symmetry could be counted twice, and they are very few.
            let known = if self.problem.leaves_diamonds() { 0 } else { weight };
            count.ending.inspect_err(|_| self.sums.fixed += &count.solutions * known)?;
            if count.solutions == BigUint::ZERO {
                return Ok(());
            }
            lopsided = count.solutions;
        }
        if lopsided <= FEW.into() {
            let (memo, mut has_enough) = (self.memo(), false);
            let mut add = |sweep: &Sharing<N>| {
                self.add_piece(&sweep.piece)?;
                has_enough = self.is_sampling
                    && sweep.piece.symmetries().len() == 1
                    && !sweep.piece.is_left_out();
                if has_enough { Err(Halt::Enough) } else { Ok(()) }
            };
            let count = explore(&mut sweep, Some(&memo), budget, Some(&mut add));
            self.states += count.states;
            return if has_enough { Ok(()) } else { count.ending };
        }

        if self.problem.leaves_diamonds()
            && let Some(mut whole) = sweep.bound_by(Bond::Halves)
        {
            lopsided -= self.sweep(&mut whole).complete()?;
        }
        sweep.each_symmetric(table_bytes, budget, &mut |piece| {
            lopsided -= 1u8;
            self.add_piece(piece)
        })?;
        self.add_lopsided(&sweep.piece.copies, lopsided * weight);
        Ok(())
    }

    /// A piece with no symmetry fixes the isometries, so a symmetry of the board keeps the
    /// dissection just when it permutes them.
    pub fn add_lopsided(&mut self, copies: &[Isometry], solutions: BigUint) {
        let permutes = |it: &&Isometry| copies.iter().all(|&copy| copies.contains(&it.after(copy)));
        let kept = self.problem.symmetries.iter().filter(permutes);
        kept.for_each(|&symmetry| *self.sums.term(symmetry) += &solutions);
        self.sums.fixed += solutions;
    }

    /// Whether a cone takes those solutions with these motions whose piece has no symmetry. If it
    /// is to list them, it does so when it is first asked.
    pub fn hands_over(&mut self, copies: &[Isometry]) -> Flow<bool> {
        match self.cones.map_or(Claim::Refused, |cones| cones.claim(copies)) {
            Claim::Refused => return Ok(false),
            Claim::New(region) if self.sink.is_some() => region.list(self.problem, |labels| {
                self.budget.spend(self.problem.site.area() as u64)?;
                labels.map_or(Ok(()), |labels| self.add_one(labels, 1))
            })?,
            Claim::New(_) | Claim::Known => {}
        }
        Ok(true)
    }

    /// Adds the tilings by a whole piece that have its known copies.
    pub fn tile<const N: usize>(&mut self, piece: &Piece<N>) -> Flow {
        let symmetries = piece.symmetries();
        let Some(weight) = self.weight(piece, &symmetries) else { return Ok(()) };
        let paving = Paving::new(self.problem, piece.certain.iter().collect(), &piece.copies);
        self.add_tilings(&paving, weight, self.cones.is_some() && symmetries.len() == 1)
    }

    fn add_tilings(&mut self, paving: &Paving, weight: u128, may_hand_over: bool) -> Flow {
        let Tally { problem, budget, .. } = *self;
        budget.spend((500 + 20 * problem.size + problem.site.area() / 4) as u64)?;
        if self.sink.is_some() || may_hand_over {
            let memo = self.memo();
            let mut add = |laid: &[_]| {
                let is_taken = may_hand_over && self.hands_over(&paving.copies(laid))?;
                if is_taken { Ok(()) } else { self.add_one(paving.labelling(laid), weight) }
            };
            let count = paving.count(&memo, budget, Some(&mut add));
            self.states += count.states;
            return count.ending;
        }
        let count = paving.count(&self.memo(), budget, None);
        let fixed = &count.solutions * weight;
        count.ending.inspect_err(|_| self.sums.fixed += &fixed)?;
        if fixed == BigUint::ZERO {
            return Ok(());
        }
        let mut sums = Sums { burnside: [fixed.clone(), BigUint::ZERO], fixed };
        let ending = problem.symmetries.iter().enumerate().skip(1).try_for_each(|(number, &it)| {
            *sums.term(it) += paving.count_unchanged(number, &self.memo(), budget)? * weight;
            Ok(())
        });
        self.sums.add(&sums);
        let census = problem.census.as_ref().filter(|_| ending.is_ok());
        census
            .map_or(ending, |census| census.add(&problem.picture_of(&paving.piece), &sums, budget))
    }
}
