//! How a search ended.

use num_bigint::BigUint;

use super::budget::{Flow, Halt};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Convention;

/// The one way to ask whether [`Control::stop_when`](super::Control::stop_when) cut work short.
///
/// Work that has something to show for itself gives that when it is stopped, and other work gives
/// an error. Both answer this, and so does the `Result` that holds either.
///
/// ```
/// use boardcut::count::{Family, Method, count};
/// use boardcut::grid::Board;
/// use boardcut::search::{Control, Stopped};
/// use boardcut::solve::Split;
///
/// let (size, control) = ("12".parse()?, Control::new().stop_when(&|| true));
/// assert!(count(Family::Halves, size, Method::Fast, &control).is_stopped());
/// assert!(Split::new(&Board::rectangle(size), 4)?.count(&control).is_stopped());
/// # Ok::<(), boardcut::Error>(())
/// ```
pub trait Stopped {
    /// A search that its own visitor ended was not stopped.
    fn is_stopped(&self) -> bool {
        false
    }
}

/// What a search counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    found: BigUint,
    distinct: Option<BigUint>,
    by_rotation: Option<BigUint>,
    /// What cut the search short. It is never a failure.
    halt: Option<Halt>,
}

impl Outcome {
    pub(crate) const NONE: Outcome = Outcome {
        found: BigUint::ZERO,
        distinct: Some(BigUint::ZERO),
        by_rotation: Some(BigUint::ZERO),
        halt: None,
    };

    /// From the fixed solutions met; and the distinct ones and those up to rotation, or else what
    /// ended the search.
    pub(crate) fn new(found: BigUint, classes: Flow<(BigUint, Option<BigUint>)>) -> Result<Self> {
        match classes {
            Ok((distinct, by_rotation)) => {
                Ok(Outcome { found, distinct: Some(distinct), by_rotation, halt: None })
            }
            Err(halt) => Outcome::halted(found, halt),
        }
    }

    /// # Errors
    /// If the search failed.
    pub(crate) fn halted(found: impl Into<BigUint>, halt: Halt) -> Result<Self> {
        match halt {
            Halt::Failed(error) => Err(error),
            halt => Ok(Outcome {
                found: found.into(),
                distinct: None,
                by_rotation: None,
                halt: Some(halt),
            }),
        }
    }

    /// The solutions by a convention, if the search was complete and its solver counts so.
    pub fn by(&self, convention: Convention) -> Option<&BigUint> {
        match convention {
            Convention::Fixed => self.fixed(),
            Convention::Rotation => self.by_rotation.as_ref(),
            Convention::Distinct | Convention::Oeis => self.distinct(),
        }
    }

    /// With a later search, whose solutions and classes are all new.
    pub(crate) fn plus(self, later: Outcome) -> Self {
        let add = |a: Option<BigUint>, b: Option<BigUint>| Some(a? + b?);
        Outcome {
            found: self.found + later.found,
            distinct: add(self.distinct, later.distinct),
            by_rotation: add(self.by_rotation, later.by_rotation),
            halt: later.halt,
        }
    }

    /// What ended the search, unless it was complete.
    pub(crate) fn halt(&self) -> Option<Halt> {
        self.halt.clone()
    }

    /// With solutions that were met by other means.
    pub(crate) fn at_least(self, found: BigUint) -> Self {
        Outcome {
            found: if self.is_complete() { self.found } else { self.found.max(found) },
            ..self
        }
    }

    /// Whether it is proved that there is no solution.
    pub(crate) fn is_none(&self) -> bool {
        self.fixed() == Some(&BigUint::ZERO)
    }

    /// Whether the search ran to its end, so that there are no other solutions.
    pub fn is_complete(&self) -> bool {
        self.distinct.is_some()
    }

    /// The fixed solutions that were met, whether or not the search was complete.
    pub fn found(&self) -> &BigUint {
        &self.found
    }

    /// Every solution on the board as it lies, if the search was complete.
    pub fn fixed(&self) -> Option<&BigUint> {
        self.is_complete().then_some(&self.found)
    }

    /// The solutions up to those rotations and reflections of the board that keep its marks, if
    /// the search was complete.
    pub fn distinct(&self) -> Option<&BigUint> {
        self.distinct.as_ref()
    }
}

impl Stopped for Outcome {
    fn is_stopped(&self) -> bool {
        matches!(self.halt, Some(Halt::Cancelled | Halt::Spent))
    }
}

impl Stopped for Error {
    fn is_stopped(&self) -> bool {
        self.kind() == ErrorKind::Stopped
    }
}

impl<T: Stopped> Stopped for Result<T> {
    fn is_stopped(&self) -> bool {
        self.as_ref().map_or_else(Error::is_stopped, T::is_stopped)
    }
}

impl Stopped for () {}
impl Stopped for u32 {}
impl<T> Stopped for Vec<T> {}
