//! The recurrence of the halves of strips, with its proof.
//!
//! Each further pair of columns takes the sweep's states through one matrix. So with S states, the
//! counts satisfy a recurrence of order 2S. One that holds for twice that many terms holds for ever.

mod fit;
mod notation;

use num_bigint::{BigInt, BigUint};

use super::burnside::Counts;
use super::cone::Cone;
use super::family::Family;
use super::reference::series::Strip;
use super::{Method, count};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Convention, Size};
use crate::search::{Control, Stopped};

/// The least linear recurrence of a(n), the ways to halve a strip of one width and of length n.
///
/// ```
/// use boardcut::count::Recurrence;
/// use boardcut::grid::Convention;
/// use boardcut::search::Control;
///
/// let recurrence = Recurrence::of_halves(4, Convention::Fixed, &Control::new())?;
/// assert_eq!(recurrence.initial[3].to_string(), "22");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recurrence {
    /// Past the initial terms, a(n) is the first of these times a(n - 1), and so on. The last is not 0.
    pub coefficients: Vec<BigInt>,
    /// From a(1). There are at least as many as there are coefficients.
    pub initial: Vec<BigUint>,
    /// The most that the order could have been. Twice as many terms were computed and checked.
    pub bound: usize,
}

impl Recurrence {
    /// A wider strip would need terms past the limit on a board's area.
    pub const MAX_WIDTH: usize = 9;

    /// # Errors
    /// If the width is 0 or past the limit, if stopped, or if a self-check fails.
    pub fn of_halves(width: usize, convention: Convention, control: &Control) -> Result<Self> {
        if width > Self::MAX_WIDTH {
            return Err(Error::too_large(format!(
                "a strip may be at most {} wide",
                Self::MAX_WIDTH
            )));
        }
        let failed = |what| Error::new(ErrorKind::Machine, format!("self-check failed: {what}"));
        let strip = |length| Strip::new(Size::new(width, length)?, control);
        let counted = |length| -> Result<BigUint> {
            Ok(count(Family::Halves, Size::new(width, length)?, Method::Fast, control)?
                .by(convention)
                .clone())
        };
        let states = if width > 1 { strip(8 * width)?.states() } else { Some(0) };
        // The mirrors add a term of period 2, and the shortest strips are exceptions.
        let bound = 2 * states.ok_or_else(|| failed("the states do not settle"))?
            + 2
            + width
            + Strip::MARGIN;
        let mut terms = vec![None; 2 * bound];
        for longest in [2 * bound - 1, 2 * bound].into_iter().filter(|_| width > 1) {
            for (length, paths) in
                (1..=longest).rev().step_by(2).zip(strip(longest)?.paths(control)?)
            {
                let cone = Cone::new(Family::Halves, &Size::new(width, length)?.into())?;
                let counts = Counts::new(&cone, &[paths], Vec::new())?;
                terms[length - 1] = Some(counts.by(convention).clone());
            }
        }
        let terms = terms
            .into_iter()
            .zip(1..)
            .map(|(term, length)| term.map_or_else(|| counted(length), Ok));
        let mut terms = terms.collect::<Result<Vec<_>>>()?;
        for length in [bound, bound + 1] {
            if counted(length)? != terms[length - 1] {
                return Err(failed("the two methods disagree on a count"));
            }
        }
        let mut coefficients = fit::shortest(&terms, control)?;
        terms.truncate(coefficients.len());
        while coefficients.pop_if(|last| *last == BigInt::ZERO).is_some() {}
        Ok(Recurrence { coefficients, initial: terms, bound })
    }

    /// The generating function's numerator and denominator, each from its constant term on.
    pub fn generating_function(&self) -> [Vec<BigInt>; 2] {
        let below =
            Vec::from_iter([1.into()].into_iter().chain(self.coefficients.iter().map(|c| -c)));
        let term = |n: usize| {
            below
                .iter()
                .zip(self.initial[..n].iter().rev())
                .map(|(c, a)| c * BigInt::from(a.clone()))
                .sum()
        };
        [(0..=self.initial.len()).map(term).collect(), below]
    }
}

impl Stopped for Recurrence {}
