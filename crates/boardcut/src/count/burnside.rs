//! From the paths on the cones to the counts by each convention.
//!
//! Burnside's lemma: the distinct count is the mean, over the board's symmetries, of the
//! dissections that each leaves unchanged. A cut is a path from the centre, so a mirror keeps it
//! only if it is straight, and the terms follow from the fixed count.

use num_bigint::BigUint;

use super::Sweep;
use super::cone::Cone;
use super::family::Family;
use super::patch::{Motion, Patch, STEPS, cross};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Convention, Size, Symmetry};
use crate::search::Stopped;

/// The number of dissections in a family, by every convention.
#[derive(Clone, Debug)]
pub struct Counts {
    terms: Vec<(String, BigUint)>,
    unchanged: Vec<(Symmetry, BigUint)>,
    distinct: BigUint,
    by_rotation: BigUint,
    oeis: BigUint,
    kinds: Option<Box<[Counts; 2]>>,
    sweeps: Vec<Sweep>,
}

impl Counts {
    /// `paths` follows `count::cones`.
    pub(super) fn new(
        family: Family,
        size: Size,
        paths: &[BigUint],
        sweeps: Vec<Sweep>,
    ) -> Result<Self> {
        // Every board has a cut. A device that did nothing at all would pass the spare prime.
        if paths.contains(&BigUint::ZERO) {
            return Err(Error::new(ErrorKind::Machine, "self-check failed: a sweep found no cut"));
        }
        let counts = match (family, paths) {
            _ if let Some(patch) = Cone::new(family, size).patch() => {
                Counts::triangles(&patch, paths.first())
            }
            (_, []) => Counts::from_terms(size, |_| 1u8.into()),
            (Family::Halves, [paths]) => Counts::halves(size, paths),
            (Family::Pinwheels | Family::Quarters, [paths]) => Counts::pinwheels(size, paths),
            (Family::Quarters, [pinwheels, halves]) => Counts::quarters(size, pinwheels, halves),
            _ => unreachable!("these are not the cones of {}", family.on(size)),
        };
        Ok(Counts { sweeps, ..counts? })
    }

    fn from_terms(size: Size, unchanged: impl Fn(Symmetry) -> BigUint) -> Result<Self> {
        let unchanged: Vec<_> = Symmetry::of_rectangle(size).map(|s| (s, unchanged(s))).collect();
        let terms = unchanged.iter().map(|(symmetry, term)| (symmetry.to_string(), term.clone()));
        Ok(Counts { unchanged: unchanged.clone(), ..Counts::from_named(terms.collect())? })
    }

    /// The rotations come first, and are half of the terms.
    fn from_named(terms: Vec<(String, BigUint)>) -> Result<Self> {
        let sum: BigUint = terms.iter().map(|(_, term)| term).sum();
        if &sum % terms.len() != BigUint::ZERO {
            let message = "self-check failed: Burnside's sum does not divide by the symmetries";
            return Err(Error::new(ErrorKind::Machine, message));
        }
        let rotations = &terms[..terms.len() / 2];
        let by_rotation = rotations.iter().map(|(_, term)| term).sum::<BigUint>() / rotations.len();
        let (distinct, unchanged) = (sum / terms.len(), Vec::new());
        Ok(Counts {
            terms,
            unchanged,
            oeis: distinct.clone(),
            distinct,
            by_rotation,
            kinds: None,
            sweeps: Vec::new(),
        })
    }

    /// A board with no room for a path falls apart in one way, if it has any cell but the hole.
    fn triangles(patch: &Patch, paths: Option<&BigUint>) -> Result<Self> {
        let is_straight = |step| patch.central_points().any(|point| cross(point, step) == 0);
        let term = |motion: Motion| {
            let keeps = |step| patch.copies(step).any(|copy| copy == motion.apply(step));
            match paths {
                None => u8::from(patch.has_cells()).into(),
                Some(_) if motion.is_mirror => {
                    let kept = STEPS.into_iter().filter(|&step| is_straight(step) && keeps(step));
                    (kept.count() / patch.pieces).into()
                }
                // Any other turn would move the first step of every cut.
                Some(paths) => paths * u8::from(keeps(STEPS[0])),
            }
        };
        Counts::from_named(patch.symmetries().into_iter().map(|it| (it.name(), term(it))).collect())
    }

    fn halves(size: Size, paths: &BigUint) -> Result<Self> {
        Counts::from_terms(size, |symmetry| match symmetry {
            _ if symmetry.swaps_axes() => BigUint::ZERO,
            _ if symmetry.is_mirror() => size.even_sides().into(),
            _ => paths.clone(),
        })
    }

    fn pinwheels(size: Size, paths: &BigUint) -> Result<Self> {
        let four_squares = size.even_sides() / 2;
        Counts::from_terms(
            size,
            |s| if s.is_mirror() { four_squares.into() } else { paths.clone() },
        )
    }

    /// The bisected kind: either midline, a halving of one side, and on the other side its copy
    /// or its mirror image. A straight halving is its own mirror image, and the cut into four
    /// squares arises from both midlines, and is a pinwheel too.
    fn quarters(size: Size, pinwheels: &BigUint, halves: &BigUint) -> Result<Self> {
        let rectangle = Size::new(size.rows() / 2, size.columns())?;
        let straight = rectangle.even_sides();
        let mut bisected = Counts::from_terms(size, |symmetry| match symmetry {
            Symmetry::Identity => halves * 4u8 - (2 * straight + 1),
            Symmetry::HalfTurn => halves * 2u8 - 1u8,
            _ if symmetry.swaps_axes() => 1u8.into(),
            _ => halves + straight - 1u8,
        })?;
        bisected.oeis = Counts::halves(rectangle, halves)?.distinct;
        let pinwheels = Counts::pinwheels(size, pinwheels)?;
        let term = |kind: &Counts, symmetry: Symmetry| kind.unchanged[symmetry as usize].1.clone();
        let mut both =
            Counts::from_terms(size, |s| term(&pinwheels, s) + term(&bisected, s) - 1u8)?;
        both.oeis = &pinwheels.oeis + &bisected.oeis - 1u8;
        both.kinds = Some(Box::new([pinwheels, bisected]));
        Ok(both)
    }

    /// The count by a convention.
    pub fn by(&self, convention: Convention) -> &BigUint {
        match convention {
            Convention::Fixed => self.fixed(),
            Convention::Distinct => self.distinct(),
            Convention::Rotation => &self.by_rotation,
            Convention::Oeis => &self.oeis,
        }
    }

    /// Every dissection of the board as it lies.
    pub fn fixed(&self) -> &BigUint {
        &self.terms[0].1
    }

    /// The dissections up to rotation and reflection of the board.
    pub fn distinct(&self) -> &BigUint {
        &self.distinct
    }

    /// The terms of Burnside's sum: the name of each symmetry of the board, and how many
    /// dissections it leaves unchanged. Their mean is the distinct count.
    pub fn terms(&self) -> &[(String, BigUint)] {
        &self.terms
    }

    /// The [`terms`](Self::terms) of a rectangle. It is empty for a board of triangles, whose
    /// symmetries are not those of the square.
    pub fn unchanged(&self) -> &[(Symmetry, BigUint)] {
        &self.unchanged
    }

    /// The pinwheels and the bisected kind, where [`Family::has_bisected_kind`]. The cut into
    /// four squares is counted in both.
    pub fn kinds(&self) -> Option<(&Counts, &Counts)> {
        self.kinds.as_deref().map(|[pinwheels, bisected]| (pinwheels, bisected))
    }

    /// How the count was computed.
    pub fn sweeps(&self) -> &[Sweep] {
        &self.sweeps
    }
}

impl Stopped for Counts {}
