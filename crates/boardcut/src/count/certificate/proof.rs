//! A count with the residues that prove it, which anyone can rebuild and spot-check.

use std::sync::OnceLock;

use num_bigint::BigUint;

use crate::count::cone::{Cone, cones};
use crate::count::family::Family;
use crate::count::residues::bound;
use crate::count::residues::ledger::{Ledger, Share};
use crate::count::residues::primes::{self, Residue};
use crate::count::{Counts, Shape, Sweep, fast};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Size;
use crate::search::{Control, Device, DeviceEvent, Meter};

/// A count, rebuilt from residues that are shown to determine it.
///
/// ```
/// use boardcut::count::{Certificate, Family};
///
/// let residues = [32749, 32717, 32713].map(|prime| (prime, 1018 % prime));
/// let certificate = Certificate::new(Family::Halves, "6".parse()?, vec![residues.into()])?;
/// assert_eq!(certificate.counts().distinct().to_string(), "255");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Certificate {
    counts: Counts,
    proofs: Vec<Proof>,
}

/// The paths on one cone, which are the fixed dissections of its family.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// Any but quarters.
    pub family: Family,
    /// The board.
    pub shape: Shape,
    /// The number of paths.
    pub paths: BigUint,
    /// The paths are provably fewer than 2 to this power.
    pub bound_bits: f64,
    /// Each prime, and the paths modulo it. The last is a spare.
    pub residues: Vec<(u32, u32)>,
}

impl Certificate {
    /// Rebuilds a count from `(prime, residue)` pairs: one list for each of its sweeps.
    ///
    /// # Errors
    /// Unless, in each list, the moduli are different primes that the kernel can use, all but the
    /// last together exceed the proven bound, and the last agrees with the number that they give.
    pub fn new(family: Family, size: Size, residues: Vec<Vec<(u32, u32)>>) -> Result<Self> {
        Certificate::described(family, &size.into(), residues, Vec::new())
    }

    pub(crate) fn described(
        family: Family,
        shape: &Shape,
        residues: Vec<Vec<(u32, u32)>>,
        sweeps: Vec<Sweep>,
    ) -> Result<Self> {
        let all = cones(family, shape)?;
        let cones = Vec::from_iter(all.iter().filter(|cone| cone.has_room()));
        if cones.len() != residues.len() {
            let (needed, given) = (cones.len(), residues.len());
            return Err(Error::invalid(format!(
                "the sweeps number {given}, and should number {needed}"
            )));
        }
        let proofs = cones.into_iter().zip(residues).map(|(cone, residues)| {
            Proof::new(cone, residues).map_err(|fault| {
                Error::invalid(format!(
                    "in the sweep for {}, {fault}",
                    cone.family().on(&cone.shape)
                ))
            })
        });
        let proofs = proofs.collect::<Result<Vec<Proof>>>()?;
        let paths: Vec<BigUint> = proofs.iter().map(|proof| proof.paths.clone()).collect();
        let counts = Counts::new(&all[0], &paths, sweeps)
            .map_err(|_| Error::invalid("the paths break Burnside's lemma"))?;
        Ok(Certificate { counts, proofs })
    }

    /// The count. Residues do not say how they were made, so after `new` it lists no sweeps.
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// One for each sweep.
    pub fn proofs(&self) -> &[Proof] {
        &self.proofs
    }
}

impl Proof {
    fn new(cone: &Cone, residues: Vec<(u32, u32)>) -> std::result::Result<Self, String> {
        let mut unused: Vec<u16> = primes::candidates().collect();
        let mut narrow: Vec<Residue> = Vec::new();
        for &(prime, residue) in &residues {
            let place = unused.iter().position(|&other| u32::from(other) == prime);
            let place = place.ok_or_else(|| {
                format!("{prime} is repeated, or is not a prime below 2^15 that is 1 modulo 4")
            })?;
            if residue >= prime {
                return Err(format!("{residue} is too large to be a residue modulo {prime}"));
            }
            narrow.push((unused.remove(place), residue as u16));
        }
        let bound_bits = bound::bits(cone);
        let proving = narrow.iter().rev().skip(1);
        if proving.map(|&(prime, _)| f64::from(prime).log2()).sum::<f64>() <= bound_bits {
            return Err(format!(
                "the primes are too few for the bound of 2^{bound_bits:.2} and a spare"
            ));
        }
        let paths =
            primes::confirmed(&narrow).ok_or("the spare prime disagrees with the others")?;
        if paths.bits() as f64 > bound_bits.ceil() {
            return Err(format!("the residues give a number past the bound of 2^{bound_bits:.2}"));
        }
        Ok(Proof { family: cone.family(), shape: cone.shape.clone(), paths, bound_bits, residues })
    }

    /// The primes that [`recompute`](Self::recompute) takes and the proof has not used, the
    /// largest first.
    pub fn fresh_primes(&self) -> Vec<u32> {
        let is_fresh = |&prime: &u32| self.residues.iter().all(|&(used, _)| used != prime);
        primes::candidates().map(u32::from).filter(is_fresh).collect()
    }

    /// Counts the paths again, modulo one prime. The result should be `paths % prime`.
    ///
    /// # Errors
    /// If the prime is not a fresh one, the work needs more memory than allowed, or it is stopped.
    pub fn recompute(&self, prime: u32, control: &Control) -> Result<u32> {
        let fresh = self.fresh_primes();
        if !fresh.contains(&prime) {
            return Err(Error::invalid(format!(
                "{prime} will not do: choose an unused prime below 2^15 that is 1 modulo 4, such as {}",
                fresh.first().unwrap_or(&5)
            )));
        }
        let cone = Cone::new(self.family, &self.shape)?;
        let job = fast::plan(&cone, fast::Goal::Residue, 1.0, control)?;
        control.require_memory(job.memory())?;
        let (shares, residue) = ([Share { part: 0, primes: vec![prime as u16] }], OnceLock::new());
        let receive = |_, residues: &[u16]| Ok(_ = residue.set(residues[0]));
        job.run_shares(&Ledger::new(&shares, &receive), &Meter::new(control, job.work()))?;
        let residue = u32::from(residue.into_inner().expect("an undivided count is one part"));
        // A GPU that nobody asked for should not have the last word against a proof.
        let was_offloaded = control.device == Device::Auto && job.cycles() == 0.0;
        if was_offloaded && &self.paths % prime != residue.into() {
            let doubt = Error::new(ErrorKind::Machine, "the GPU disagrees with the certificate");
            (control.on_device)(&DeviceEvent::Abandoned(doubt));
            return self.recompute(prime, &control.device(Device::Cpu));
        }
        Ok(residue)
    }
}
