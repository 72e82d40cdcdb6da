//! Burnside's sum, from which the distinct solutions are counted.

use num_bigint::BigUint;

use crate::error::{Error, ErrorKind, Result};
use crate::grid::Isometry;
use crate::search::{Flow, Outcome};

/// What some solutions add up to.
#[derive(Default)]
pub struct Sums {
    pub fixed: BigUint,
    /// Each solution counts once for each symmetry of the board that it keeps: the rotations, and
    /// the reflections.
    pub burnside: [BigUint; 2],
}

impl Sums {
    pub fn add(&mut self, other: &Sums) {
        self.fixed += &other.fixed;
        self.burnside.iter_mut().zip(&other.burnside).for_each(|(own, other)| *own += other);
    }

    /// Burnside's term for a symmetry.
    pub fn term(&mut self, symmetry: Isometry) -> &mut BigUint {
        &mut self.burnside[usize::from(symmetry.turn.is_mirror())]
    }

    /// `unit` is what one solution has added.
    pub fn outcome(self, symmetries: &[Isometry], unit: u128, ending: Flow) -> Result<Outcome> {
        let Sums { fixed, burnside: [rotations, reflections] } = self;
        let turns = symmetries.iter().filter(|it| !it.turn.is_mirror()).count();
        let [all, turns] = [symmetries.len(), turns].map(|it| it as u128 * unit);
        let burnside = &rotations + reflections;
        if ending.is_ok() && &burnside % all + &rotations % turns != BigUint::ZERO {
            let fault = "self-check failed: Burnside's sum does not divide by the symmetries";
            return Err(Error::new(ErrorKind::Machine, fault));
        }
        Outcome::new(fixed / unit, ending.map(|()| (burnside / all, Some(rotations / turns))))
    }
}
