//! The sequences of the OEIS that boardcut computes.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::count::{Family, Method};
use crate::error::{Error, Remedy, Result};
use crate::grid::{Convention, Outline, Size};
#[cfg(feature = "files")]
use crate::report::LongRun;
use crate::report::{Batch, Term};

/// One sequence. Its terms are counts on boards with equal sides.
///
/// ```
/// use boardcut::oeis::Sequence;
/// use boardcut::search::Control;
///
/// let batch = Sequence::get("A113900").unwrap().batch(1..=3)?;
/// let terms = batch.count(&Control::new(), &mut ())?.data.results;
/// assert_eq!(terms[2].count.to_string(), "255");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sequence {
    /// Such as "A006067".
    pub number: &'static str,
    /// What it counts, in our words.
    pub description: &'static str,
    /// The family of its dissections.
    pub family: Family,
    /// Its first index.
    pub offset: u32,
    /// At index n, the side of the board is the first times n, plus the second.
    side: (usize, usize),
    outline: Outline,
}

impl Sequence {
    /// Every sequence.
    #[rustfmt::skip]
    pub const ALL: &[Sequence] = &[
        Sequence::new("A003155", Family::Halves, 1, (1, 0), "Halves of the n x n board"),
        Sequence::new("A113900", Family::Halves, 1, (2, 0), "Halves of the 2n x 2n board"),
        Sequence::new("A006067", Family::Quarters, 1, (1, 0), "Quarters of the n x n board"),
        Sequence::new("A257952", Family::Quarters, 0, (2, 0), "Quarters of the 2n x 2n board, from n = 0"),
        Sequence::new("A272070", Family::Quarters, 0, (2, 1), "Quarters of the (2n+1) x (2n+1) board, from n = 0"),
        Sequence::new("A064941", Family::Pinwheels, 1, (2, 0), "Pinwheels of the 2n x 2n board"),
        Sequence::new("A271741", Family::Halves, 1, (1, 0), "Halves of the hexagon of side n").on(Outline::Hexagon),
        Sequence::new("A268606", Family::Thirds, 1, (1, 0), "Thirds of the hexagon of side n").on(Outline::Hexagon),
        Sequence::new("A271857", Family::Sixths, 1, (1, 0), "Sixths of the hexagon of side n").on(Outline::Hexagon),
        Sequence::new("A271858", Family::Thirds, 1, (1, 0), "Thirds of the triangle of side n").on(Outline::Triangle),
    ];

    const fn new(
        number: &'static str,
        family: Family,
        offset: u32,
        side: (usize, usize),
        description: &'static str,
    ) -> Self {
        Sequence { number, description, family, offset, side, outline: Outline::Rectangle }
    }

    const fn on(self, outline: Outline) -> Self {
        Sequence { outline, ..self }
    }

    /// The sequence with this number, in either case.
    pub fn get(number: &str) -> Option<&'static Sequence> {
        Sequence::ALL.iter().find(|sequence| sequence.number.eq_ignore_ascii_case(number))
    }

    /// The counts that are its terms at these indices.
    ///
    /// # Errors
    /// If an index is below its offset, or a board is past the limit.
    pub fn batch(&self, indices: RangeInclusive<u32>) -> Result<Batch> {
        let &Sequence { number, family, offset, side: (times, plus), outline, .. } = self;
        if *indices.start().min(indices.end()) < offset {
            return Err(Error::invalid(format!(
                "{number} starts at index {offset}; ask for no less"
            )));
        }
        let term = |index: u32| {
            let side = (index as usize).saturating_mul(times).saturating_add(plus);
            let size = (side > 0).then(|| Size::of(outline, side, side)).transpose();
            let size = size.map_err(|error| error.about(format!("{number}({index})")))?;
            let convention =
                size.map_or(Convention::Distinct, |size| family.convention(size, Convention::Oeis));
            Ok(Term {
                label: Some(index.to_string()),
                index: Some(index),
                shape: size.map(Into::into),
                convention,
            })
        };
        term(*indices.end())?;
        Ok(Batch::of_runs(family, vec![indices.map(term).collect::<Result<_>>()?]))
    }
}

/// Some terms of a sequence, as a front end asks for them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OeisRequest {
    /// Its number, such as "A006067".
    pub sequence: String,
    /// The first index, if not the sequence's offset.
    pub from: Option<u32>,
    /// The last index.
    pub to: u32,
    /// How to count.
    #[serde(default)]
    pub method: Method,
    /// Where to keep the work and its proof, if anywhere.
    #[cfg(feature = "files")]
    #[serde(default)]
    pub run: LongRun,
}

impl OeisRequest {
    /// The counts that are those terms.
    ///
    /// # Errors
    /// If the sequence is unknown or the indices run backwards, and as [`Sequence::batch`].
    pub fn batch(&self) -> Result<Batch> {
        let sequence = Sequence::get(&self.sequence).ok_or_else(|| {
            let known = Vec::from_iter(Sequence::ALL.iter().map(|it| it.number)).join(", ");
            let fault = format!("'{}' is unknown; choose from {known}", self.sequence);
            Error::invalid(fault).blaming(Remedy::Option("sequence"))
        })?;
        let (from, to) = (self.from.unwrap_or(sequence.offset), self.to);
        if from > to && to >= sequence.offset {
            let fault = format!("{from} is past the last index, {to}; swap them");
            return Err(Error::invalid(fault).blaming(Remedy::Option("from")));
        }
        Ok(sequence.batch(from..=to)?.method(self.method))
    }
}
