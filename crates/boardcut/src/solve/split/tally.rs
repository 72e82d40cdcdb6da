//! Counts the solutions at the leaves of a search, and adds up Burnside's sum.

use num_bigint::BigUint;

use super::conical::{Claim, Cones};
use super::corners::Corners;
use super::node::Node;
use super::paving::Paving;
use super::piece::{Bond, Piece};
use super::problem::Problem;
use super::sharing::Sharing;
use super::tiling::Tiling;
use crate::error::{Error, Result};
use crate::grid::{Isometry, Point};
use crate::search::explore::Explorer;

/// A sweep with no more solutions than this has each one looked at.
const FEW: u32 = 32;

/// Takes each solution, as the piece of each cell. It fails only to stop the search.
pub type Sink<'s> = &'s (dyn Fn(Vec<u32>) -> Result<()> + Sync);

/// One thread's part of the result.
pub struct Tally<'a> {
    pub problem: &'a Problem,
    pub explorer: Explorer<'a>,
    pub sink: Option<Sink<'a>>,
    /// With these, the sums are in their units.
    pub corners: Option<&'a Corners>,
    pub cones: Option<&'a Cones<'a>>,
    pub fixed: BigUint,
    /// Each solution counts once for each symmetry of the board that it keeps: the rotations, and
    /// the reflections.
    pub burnside: [BigUint; 2],
    /// The nodes and states that a listing has entered.
    pub steps: u64,
    /// Whether a sweep may end at its first piece with no symmetry. The sums then mean nothing.
    pub is_sampling: bool,
}

impl<'a> Tally<'a> {
    pub fn new(
        problem: &'a Problem,
        explorer: Explorer<'a>,
        sink: Option<Sink<'a>>,
        corners: Option<&'a Corners>,
    ) -> Self {
        let (cones, fixed, burnside) = Default::default();
        Tally {
            problem,
            explorer,
            sink,
            corners,
            cones,
            fixed,
            burnside,
            steps: 0,
            is_sampling: false,
        }
    }

    /// Burnside's term for a symmetry.
    fn term(&mut self, symmetry: Isometry) -> &mut BigUint {
        &mut self.burnside[usize::from(symmetry.turn.is_mirror())]
    }

    fn add_one(&mut self, labels: Vec<u32>, weight: u128) -> Result<()> {
        let problem = self.problem;
        self.fixed += weight;
        problem
            .symmetries
            .iter()
            .filter(|&&it| problem.keeps(&labels, it))
            .for_each(|&it| *self.term(it) += weight);
        self.sink.map_or(Ok(()), |sink| sink(labels))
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
    fn add_piece<const N: usize>(&mut self, piece: &Piece<N>) -> Result<()> {
        self.weight(piece, &piece.symmetries())
            .map_or(Ok(()), |it| self.add_one(piece.labelling(), it))
    }

    /// Adds the tilings that have this piece on the first cell, so many times.
    pub fn pave(&mut self, piece: &[Point], weight: u8) -> Result<()> {
        let (problem, explorer) = (self.problem, self.explorer);
        let paving = Paving::new(problem, piece, problem.symmetries[0]);
        let Some(mut paving) = paving.filter(|_| !problem.leaves(piece.iter().copied())) else {
            return Ok(());
        };
        if self.sink.is_some() {
            let mut add = |paving: &Paving| self.add_one(problem.labelling(paving.laid()), 1);
            return explorer.count(&mut paving, Some(&mut add)).ending;
        }
        let count = explorer.count(&mut paving, None);
        self.fixed += &count.solutions * weight;
        self.burnside[0] += &count.solutions * weight;
        if count.complete()? != BigUint::ZERO {
            for &symmetry in &problem.symmetries[1..] {
                if let Some(mut kept) = Paving::new(problem, piece, symmetry) {
                    *self.term(symmetry) += explorer.count(&mut kept, None).complete()? * weight;
                }
            }
        }
        Ok(())
    }

    pub fn share<const N: usize>(&mut self, mut sweep: Sharing<N>) -> Result<()> {
        let explorer = self.explorer;
        if self.hands_over(&sweep.piece.copies)? {
            return sweep.each_symmetric(explorer, &mut |piece| self.add_piece(piece));
        }
        let (mut lopsided, weight) =
            (BigUint::ZERO, self.corners.map_or(1, |it| it.weight(&sweep.piece, 1)));
        if self.sink.is_none() {
            let count = explorer.count(&mut sweep, None);
            // Only pieces with a symmetry could be counted twice, and they are very few.
            let known = if self.problem.leaves_diamonds() { 0 } else { weight };
            count.ending.inspect_err(|_| self.fixed += &count.solutions * known)?;
            if count.solutions == BigUint::ZERO {
                return Ok(());
            }
            lopsided = count.solutions;
        }
        if lopsided <= FEW.into() {
            let mut has_enough = false;
            let mut add = |sweep: &Sharing<N>| {
                self.add_piece(&sweep.piece)?;
                has_enough = self.is_sampling
                    && sweep.piece.symmetries().len() == 1
                    && !sweep.piece.is_left_out();
                if has_enough { Err(Error::stopped()) } else { Ok(()) }
            };
            let count = explorer.count(&mut sweep, Some(&mut add));
            self.steps += count.steps;
            return if has_enough { Ok(()) } else { count.ending };
        }

        if self.problem.leaves_diamonds()
            && let Some(mut whole) = sweep.bound_by(Bond::Halves)
        {
            lopsided -= explorer.count(&mut whole, None).complete()?;
        }
        sweep.each_symmetric(explorer, &mut |piece| {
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
        kept.for_each(|&symmetry| *self.term(symmetry) += &solutions);
        self.fixed += solutions;
    }

    /// Whether a cone takes those solutions with these motions whose piece has no symmetry. If it
    /// is to list them, it does so when it is first asked.
    pub fn hands_over(&mut self, copies: &[Isometry]) -> Result<bool> {
        match self.cones.map_or(Claim::Refused, |cones| cones.claim(copies)) {
            Claim::Refused => return Ok(false),
            Claim::New(region) if self.sink.is_some() => region.list(self.problem, |labels| {
                self.explorer.control.check()?;
                labels.map_or(Ok(()), |labels| self.add_one(labels, 1))
            })?,
            Claim::New(_) | Claim::Known => {}
        }
        Ok(true)
    }

    pub fn tile<const N: usize>(&mut self, Node { piece, open, .. }: &Node<N>) -> Result<()> {
        let (problem, explorer, symmetries) = (self.problem, self.explorer, piece.symmetries());
        let Some(weight) = self.weight(piece, &symmetries) else { return Ok(()) };
        explorer.control.require_memory_so_far((32 * open.len() * problem.size) as f64)?;
        // No open copy overlaps a known one, so the known ones are in every tiling.
        let copies = piece
            .copies
            .iter()
            .chain(open.iter().filter(|&&copy| piece.is_least(copy, &symmetries)));
        let copies = Vec::from_iter(copies.copied());
        let mut tiling = Tiling::new(
            problem.cells.len(),
            copies.iter().map(|&it| piece.places(it).collect()).collect(),
        );
        let may_hand_over = self.cones.is_some() && symmetries.len() == 1;
        if self.sink.is_some() || may_hand_over {
            let mut add = |tiling: &Tiling| {
                if may_hand_over
                    && self.hands_over(&Vec::from_iter(tiling.chosen().map(|it| copies[it])))?
                {
                    return Ok(());
                }
                self.add_one(problem.labelling(tiling.laid()), weight)
            };
            let count = explorer.count(&mut tiling, Some(&mut add));
            self.steps += count.steps;
            return count.ending;
        }
        let count = explorer.count(&mut tiling, None);
        self.fixed += &count.solutions * weight;
        self.burnside[0] += &count.solutions * weight;
        if count.complete()? != BigUint::ZERO {
            for &symmetry in &problem.symmetries[1..] {
                *self.term(symmetry) +=
                    explorer.count(&mut tiling.unchanged_by(symmetry, problem), None).complete()?
                        * weight;
            }
        }
        Ok(())
    }
}
