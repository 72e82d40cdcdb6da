//! Holds what a certificate claims against its residues, and against a new computation.

use super::file::{Claim, Extent};
use super::proof::{Certificate, Proof};
use crate::count::Method;
use crate::count::family::Family;
use crate::error::{ErrorKind, Result};
use crate::grid::Convention;
use crate::search::{Control, fresh_seed};

/// A fresh prime is drawn from so many of the largest, which keeps it above 20,000.
const CHOICES: usize = 256;

/// What was found out about one claim.
#[derive(Debug, Default)]
pub struct Audit {
    pub checks: Vec<String>,
    pub faults: Vec<String>,
    pub primes: Vec<u32>,
}

impl Audit {
    /// Returns the count that the residues give, if it is the one claimed.
    pub fn rebuild(&mut self, family: Family, claim: &Claim) -> Result<Option<Certificate>> {
        if claim.sweeps.iter().any(|sweep| sweep.primes.len() != sweep.residues.len()) {
            self.faults.push("the primes and the residues differ in number".into());
            return Ok(None);
        }
        let pairs = claim.sweeps.iter().map(|sweep| {
            sweep.primes.iter().copied().zip(sweep.residues.iter().copied()).collect()
        });
        let certificate =
            match Certificate::described(family, &claim.shape()?, pairs.collect(), Vec::new()) {
                Err(error) if error.kind() == ErrorKind::Invalid => {
                    self.faults.push(error.to_string());
                    return Ok(None);
                }
                other => other?,
            };

        let counts = certificate.counts();
        match Convention::ALL.iter().find(|known| known.name() == claim.convention) {
            Some(&convention) => self.compare("count", &claim.count, counts.by(convention)),
            None => self
                .faults
                .push("the convention should be fixed, distinct, oeis or rotation".into()),
        }
        self.compare("distinct", &claim.distinct, counts.distinct());
        self.compare("fixed", &claim.fixed, counts.fixed());
        if let Some(claimed) = &claim.pinwheels {
            let pinwheels = counts.kinds().map(|(pinwheels, _)| pinwheels.distinct().to_string());
            self.compare("pinwheels", claimed, pinwheels.unwrap_or_else(|| "left out".into()));
        }
        for (sweep, proof) in claim.sweeps.iter().zip(certificate.proofs()) {
            let claimed = format!("{} of {}", sweep.family, sweep.extent());
            self.compare("a sweep", &claimed, proof.family.on(Extent::of(&proof.shape)));
            self.compare("paths", &sweep.paths, &proof.paths);
            let (claimed, proved) = (sweep.bound_bits, proof.bound_bits);
            if claimed < proved - 0.001 {
                self.faults.push(format!(
                    "bound_bits is given as {claimed}, but only {proved:.3} is proved"
                ));
            }
            self.checks.push(format!(
                "{}, rebuilt from {} residues: it is proved to be below 2^{proved:.1}, so they determine it, with at least one to spare as a check",
                proof.family.on(&proof.shape),
                proof.residues.len(),
            ));
        }
        Ok(self.faults.is_empty().then_some(certificate))
    }

    /// By the fast method modulo a fresh prime, or whole by the reference method.
    pub fn recompute(
        &mut self,
        proof: &Proof,
        method: Method,
        prime: Option<u32>,
        control: &Control,
    ) -> Result<()> {
        let name = proof.family.on(&proof.shape);
        control.begin(&name);
        let (how, found, expected) = if method == Method::Reference {
            let paths = proof.shape.count(proof.family, method, control)?.fixed().clone();
            ("by the reference method".to_owned(), paths, proof.paths.clone())
        } else {
            let fresh = proof.fresh_primes();
            let place = fresh_seed() as usize % fresh.len().clamp(1, CHOICES);
            let prime = prime.or(fresh.get(place).copied()).unwrap_or_default();
            let residue = proof.recompute(prime, control)?;
            self.primes.push(prime);
            (format!("modulo the fresh prime {prime}"), residue.into(), &proof.paths % prime)
        };
        let again = format!("{name}, computed again {how}");
        match found == expected {
            true => self.checks.push(format!("{again}, and the result agrees")),
            false => self.faults.push(format!("{again}, give {found} and not {expected}")),
        }
        Ok(())
    }

    fn compare(&mut self, field: &str, claimed: &str, rebuilt: impl ToString) {
        let rebuilt = rebuilt.to_string();
        if claimed != rebuilt {
            let claimed = claimed.escape_debug();
            self.faults.push(format!("{field} is given as {claimed}, but should be {rebuilt}"));
        }
    }
}
