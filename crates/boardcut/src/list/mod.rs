//! Lists the dissections of a family: in order, by index, or at random.

mod classify;
mod field;
mod layout;
mod lengths;
mod opening;
mod order;
mod pieces;
mod rank;
mod sample;
mod walk;

use std::fmt;

use num_bigint::BigUint;

use crate::count::{Family, Method, Shape};
use crate::error::{Error, Result};
use crate::grid::{Convention, Dissection, Size};
use crate::search::{Control, Stopped};
pub use classify::{Classification, Table, classify};
use order::Block;
use rank::Catalogue;
use walk::Walk;

/// A sample gets its indices if they take no more visits to nodes than this: a few seconds.
const RANKING_BUDGET: f64 = 1e9;

/// Every dissection of a family, in one order that will never change.
///
/// ```
/// use boardcut::count::Family;
/// use boardcut::grid::{Convention, Size};
/// use boardcut::list::Listing;
/// use boardcut::search::Control;
///
/// let listing = Listing::new(Family::Quarters, Size::square(5)?, Convention::Distinct)?;
/// assert_eq!(listing.iter().count(), 7);
/// let last = listing.get(&7u8.into(), &Control::new())?;
/// assert_eq!(last.dissection().to_string(), "AABBB\nAABBB\nAA.CC\nDDDCC\nDDDCC\n");
/// # Ok::<(), boardcut::Error>(())
/// ```
pub struct Listing {
    pub(crate) family: Family,
    pub(crate) shape: Shape,
    pub(crate) convention: Convention,
    blocks: Vec<Block>,
}

/// One entry of a [`Listing`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    index: Option<BigUint>,
    cut: Vec<(usize, usize)>,
    dissection: Dissection,
}

impl fmt::Debug for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Listing");
        fields.field("family", &self.family).field("board", &self.shape.to_string());
        fields.field("convention", &self.convention).finish_non_exhaustive()
    }
}

impl Solution {
    /// Its place in the listing, from 1. Only a large sample of a large board goes without.
    pub fn index(&self) -> Option<&BigUint> {
        self.index.as_ref()
    }

    /// The cut from the centre to the rim, as the (row, column) of each corner on the way. The
    /// other cuts are its turned copies. In the bisected kind it halves the first rectangle.
    /// On a board of triangles, a column is half an edge wide. Where the cut crosses a hole, the
    /// corner by which it goes in is followed by the one by which it comes out.
    pub fn cut(&self) -> &[(usize, usize)] {
        &self.cut
    }

    /// The pieces.
    pub fn dissection(&self) -> &Dissection {
        &self.dissection
    }
}

impl Listing {
    /// The most solutions in one sample.
    pub const MAX_SAMPLE: usize = 1_000_000;

    /// # Errors
    /// If the board does not suit the family.
    pub fn new(family: Family, size: Size, convention: Convention) -> Result<Self> {
        Listing::of(family, size.into(), convention)
    }

    /// As [`Listing::new`], on any board.
    ///
    /// # Errors
    /// If the board does not suit the family.
    pub fn of(family: Family, shape: Shape, convention: Convention) -> Result<Self> {
        let blocks = order::blocks(family, &shape, convention)?;
        Ok(Listing { family, shape, convention, blocks })
    }

    fn solution(&self, block: usize, path: &[usize], index: Option<BigUint>) -> Solution {
        let Block { field, layout, .. } = &self.blocks[block];
        Solution {
            index,
            cut: layout.corners(field.cone.graph(), path),
            dissection: layout.dissection(field, path),
        }
    }

    /// The solutions in order, in constant memory. The first comes at once on any board.
    pub fn iter(&self) -> impl Iterator<Item = Solution> {
        let blocks = self.blocks.iter().enumerate();
        let walks = blocks.flat_map(|(place, block)| {
            block
                .openings
                .iter()
                .map(move |opening| (place, Walk::new(&block.field, opening.path())))
        });
        let solutions = walks.flat_map(move |(block, mut walk)| {
            std::iter::from_fn(move || {
                walk.advance().then(|| self.solution(block, walk.path(), None))
            })
        });
        solutions
            .zip(1u64..)
            .map(|(solution, index)| Solution { index: Some(index.into()), ..solution })
    }

    /// The places in the picture of a solution, which tell what one costs.
    pub(crate) fn places(&self) -> usize {
        self.blocks[0].cone().graph().body.cells.values.len()
    }

    /// The length of the listing, once it is known that its diagrams fit in memory.
    fn length(&self, control: &Control) -> Result<BigUint> {
        if self.blocks[0].cone().has_room() {
            Catalogue::require_memory(&self.blocks, control)?;
        }
        Ok(self.shape.count(self.family, Method::Fast, control)?.by(self.convention).clone())
    }

    /// The solution at `index`, from 1, found without walking through those before it.
    ///
    /// # Errors
    /// If there is no such index, if the board needs more memory than allowed, or if stopped.
    pub fn get(&self, index: &BigUint, control: &Control) -> Result<Solution> {
        let length = self.length(control)?;
        if length == BigUint::ZERO {
            return Err(Error::invalid(format!("there is no number {index}, nor any solution")));
        }
        if *index == BigUint::ZERO || *index > length {
            return Err(Error::invalid(format!(
                "there is no number {index}: the solutions run from 1 to {length}"
            )));
        }
        if let Some(first) = self.iter().next().filter(|first| first.index() == Some(index)) {
            return Ok(first);
        }
        let (block, path) = Catalogue::new(&self.blocks, control)?.entry(index - 1u8)?;
        Ok(self.solution(block, &path, Some(index.clone())))
    }

    /// The solutions from `index` on, found as by [`Listing::get`] but with one diagram for all.
    ///
    /// # Errors
    /// If the board needs more memory than allowed, or if stopped.
    pub fn starting_at<'a>(
        &'a self,
        index: &BigUint,
        control: &'a Control,
    ) -> Result<impl Iterator<Item = Result<Solution>> + use<'a>> {
        let (length, first) = (self.length(control)?, index.clone().max(1u8.into()));
        let catalogue =
            (first <= length).then(|| Catalogue::new(&self.blocks, control)).transpose()?;
        let indices = std::iter::successors(Some(first), |index| Some(index + 1u8));
        Ok(indices.take_while(move |index| *index <= length).map_while(move |index| {
            let entry = catalogue.as_ref()?.entry(&index - 1u8);
            Some(entry.map(|(block, path)| self.solution(block, &path, Some(index))))
        }))
    }

    /// `wanted` different solutions, each as likely as any other; or all of them in order, if
    /// there are no more than that. A seed gives the same sample in every release.
    ///
    /// # Errors
    /// If `wanted` is above [`Listing::MAX_SAMPLE`], if the board needs more memory than allowed,
    /// or if stopped.
    pub fn sample(&self, wanted: usize, seed: u64, control: &Control) -> Result<Vec<Solution>> {
        if wanted > Listing::MAX_SAMPLE {
            return Err(Error::too_large(format!(
                "a sample may have at most {} solutions",
                Listing::MAX_SAMPLE
            )));
        }
        let length = self.length(control)?;
        let kept = usize::try_from(&length).map_or(wanted, |length| length.min(wanted));
        control.require_memory(kept as f64 * (300 + 20 * self.places()) as f64)?;
        if length <= wanted.into() || wanted == 0 {
            return Ok(self.iter().take(kept).collect());
        }
        let catalogue = Catalogue::new(&self.blocks, control)?;
        let entries = sample::sample(&catalogue, wanted, seed)?;
        let visits = entries
            .iter()
            .map(|(block, path)| path.len() as f64 * catalogue.diagram(*block).nodes() as f64);
        let is_ranked = visits.sum::<f64>() * (length.bits() / 64 + 1) as f64 <= RANKING_BUDGET;
        let solution = |entry: &rank::Entry| {
            let index = is_ranked.then(|| catalogue.rank(entry)).transpose()?;
            Ok(self.solution(entry.0, &entry.1, index.map(|rank| rank + 1u8)))
        };
        entries.iter().map(solution).collect()
    }
}

impl Stopped for Solution {}
