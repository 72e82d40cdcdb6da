//! Hands to the cones the solutions that they count far faster than any search.
//!
//! Some motions divide the board into copies of one region, and turn that region onto itself, as
//! the board's own turn does, or the motions of two rectangles that are halved alike. Their
//! solutions are just the cuts of that region's cone.
//!
//! The search still meets every set of motions, so nothing is assumed. It keeps the pieces that have
//! a symmetry, which are few, and which other motions may give too. Any other piece fixes its
//! motions, so no solution is counted twice.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::piece::Piece;
use super::problem::Problem;
use super::sharing::Sharing;
use crate::count::{Family, Method, Shape};
use crate::grid::{Convention, Isometry, Lattice, Point, Square, symmetries_of};
use crate::list::Listing;
use crate::search::parallel::lock;
use crate::search::{Budget, Control, Flow};

/// The search is as quick with smaller pieces.
const LEAST_SIZE: usize = 25;
/// With more, a piece has too many tilings to look at each.
const MOST_PIECES: usize = 8;
const CYCLES_PER_STEP: f64 = 30.0;

/// The identity first, and the rest in order.
type Motions = Vec<Isometry>;

/// The sets of motions that one search has met, and the region of each that a cone takes.
pub struct Cones<'a> {
    problem: &'a Problem,
    /// A listing takes any region. A count takes those that fit in this.
    limits: Option<&'a Control<'a>>,
    met: Mutex<BTreeMap<Motions, Option<Region>>>,
}

#[derive(Clone)]
pub struct Region {
    family: Family,
    shape: Shape,
    /// Where the shape's picture starts in the board's.
    corner: Point,
    /// Those with which it was first met.
    motions: Motions,
}

pub enum Claim {
    /// No cone takes these motions.
    Refused,
    Known,
    New(Region),
}

pub fn could_help(problem: &Problem) -> bool {
    problem.size >= LEAST_SIZE && problem.pieces <= MOST_PIECES
}

fn in_order(motions: impl Iterator<Item = Isometry>) -> Motions {
    let mut motions = Vec::from_iter(motions);
    motions.sort_unstable_by_key(|&it| (it != Isometry::IDENTITY, it));
    motions
}

impl<'a> Cones<'a> {
    /// A cone knows nothing of weights, of diamonds, or of the shapes of its pieces.
    pub fn new(problem: &'a Problem, limits: Option<&'a Control<'a>>) -> Option<Self> {
        let is_plain =
            matches!(problem.site.lattice, Lattice::Cells(_)) && !problem.leaves_diamonds();
        (is_plain && problem.weights.is_empty() && problem.census.is_none()).then(|| Cones {
            problem,
            limits,
            met: Mutex::default(),
        })
    }

    /// Says whether a cone takes the solutions with these motions. It gives the same answer for
    /// their images under the board's symmetries, since the search may skip those.
    pub fn claim(&self, copies: &[Isometry]) -> Claim {
        let Some((family, cells)) = self.region(copies) else { return Claim::Refused };
        let (motions, met) = (in_order(copies.iter().copied()), &mut *lock(&self.met));
        if let Some(known) = met.get(&motions) {
            return known.as_ref().map_or(Claim::Refused, |_| Claim::Known);
        }
        let picture = self.problem.picture_of(&cells);
        let (corner, shape) = (picture.corner(), Shape::of_cells(picture.cropped()));
        let fits = match self.limits {
            Some(control) => shape.estimate(family, Method::Fast, control).is_ok(),
            None => shape.check(family).is_ok(),
        };
        let region = fits.then(|| Region { family, shape, corner, motions: motions.clone() });
        if self.limits.is_some() {
            met.extend(self.images(&motions, &cells).map(|image| (image, region.clone())));
        }
        met.insert(motions, region.clone());
        region.map_or(Claim::Refused, Claim::New)
    }

    /// The cells that every motion keeps on the board, if they are such a region.
    fn region(&self, copies: &[Isometry]) -> Option<(Family, Vec<Point>)> {
        let problem = self.problem;
        let permutes = |&turn: &Isometry| copies.iter().all(|it| copies.contains(&it.after(turn)));
        let turns = Vec::from_iter(copies.iter().copied().filter(permutes));
        let is_cycle = |it: &Family| it.pieces() == turns.len() && *it != Family::Quarters;
        let family = Family::ALL.iter().copied().find(is_cycle)?;
        turns.iter().all(|it| !it.turn.is_mirror()).then_some(())?;
        let stays = |&cell: &Point| copies.iter().all(|it| problem.place(it.apply(cell)).is_some());
        let cells = Vec::from_iter(problem.site.points.iter().copied().filter(stays));
        let mut covers = vec![0; problem.site.points.len()];
        for copy in copies {
            let places = cells.iter().filter_map(|&cell| problem.place(copy.apply(cell)));
            places.for_each(|place| covers[place] += 1);
        }
        let is_free = |&cell: &Point| turns.iter().filter(|it| it.apply(cell) == cell).count() == 1;
        let is_even = covers.iter().all(|&it| it == turns.len());
        (is_even && cells.iter().all(is_free) && cells.contains(&problem.anchor))
            .then_some((family, cells))
    }

    /// The motions of the same solutions, once each symmetry of the board has moved them.
    fn images(&self, motions: &[Isometry], cells: &[Point]) -> impl Iterator<Item = Motions> {
        self.problem.symmetries.iter().map(move |&symmetry| {
            let moved = || motions.iter().map(|&it| symmetry.after(it));
            let first = moved().find(|it| cells.contains(&it.unapply(self.problem.anchor)));
            let back = first.expect("the copies cover the board").inverse();
            in_order(moved().map(|it| it.after(back)))
        })
    }

    /// For each set of motions that was claimed, its solutions whose piece has no symmetry.
    pub fn count<const N: usize>(
        &self,
        table_bytes: usize,
        budget: &Budget,
    ) -> Flow<Vec<(Motions, BigUint)>> {
        let control = &budget.control.on_progress(&|_| ());
        let met = lock(&self.met);
        let mut claimed = Vec::from_iter(
            met.iter().filter_map(|(motions, region)| Some((motions, region.as_ref()?))),
        );
        claimed.sort_by_cached_key(|(_, it)| (it.family.pieces(), it.shape.key(), &it.motions));
        let mut all = Vec::new();
        for of_cone in claimed.chunk_by(|a, b| (a.1.family, &a.1.shape) == (b.1.family, &b.1.shape))
        {
            let Region { family, shape, .. } = of_cone[0].1;
            // The fast method cannot be cut short by a budget, so it is paid for in advance.
            budget.spend(
                (shape.estimate(*family, Method::Fast, control)?.cycles / CYCLES_PER_STEP) as u64,
            )?;
            let counts = shape.count(*family, Method::Fast, control)?;
            for images in of_cone.chunk_by(|a, b| a.1.motions == b.1.motions) {
                let mut lopsided = counts.fixed().clone();
                if let Some(piece) = Piece::<N>::with_copies(self.problem, &images[0].1.motions) {
                    Sharing::new(piece).each_symmetric(table_bytes, budget, &mut |_| {
                        lopsided -= 1u8;
                        Ok(())
                    })?;
                }
                all.extend(images.iter().map(|&(motions, _)| (motions.clone(), lopsided.clone())));
            }
        }
        Ok(all)
    }
}

impl Region {
    /// Each solution whose piece has no symmetry, as the piece of each cell.
    pub fn list(self, problem: &Problem, mut visit: impl FnMut(Option<Vec<u32>>) -> Flow) -> Flow {
        let Region { family, shape, corner, motions } = self;
        let on_board =
            |(r, c): Square| ((r as i32 + corner.0) as usize, (c as i32 + corner.1) as usize);
        for solution in Listing::of(family, shape, Convention::Fixed)?.iter() {
            let cells = solution.dissection().squares.iter().filter(|&(_, piece)| piece == 0);
            let mut piece = Vec::from_iter(cells.map(|(cell, _)| problem.point(on_board(cell))));
            piece.sort_unstable();
            let holds = |_, image| piece.binary_search(&image).is_ok();
            let is_lopsided = symmetries_of(&piece, problem.all_turns(), holds).len() == 1;
            let places =
                |copy: Isometry| piece.iter().filter_map(move |&it| problem.place(copy.apply(it)));
            visit(is_lopsided.then(|| problem.labelling(motions.iter().copied().map(places))))?;
        }
        Ok(())
    }
}
