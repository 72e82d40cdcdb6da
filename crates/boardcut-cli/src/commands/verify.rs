//! `boardcut verify`

use std::path::PathBuf;

use boardcut::{Certificate, Control, Convention, Device, ErrorKind, Family, Method, Proof, Size};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::args::{DeviceArgs, FamilyName, Limits, MethodName, convention_name, fresh_seed};
use crate::certificate::{Claim, Document};
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::input;
use crate::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  boardcut count quarters 30 --certificate 30.json
  boardcut verify 30.json
  boardcut verify 30.json --device gpu    by other arithmetic than the CPU's
  boardcut verify 30.json --quick";

/// A fresh prime is drawn from so many of the largest, which keeps it above 20,000.
const CHOICES: usize = 256;

/// Check a certificate: rebuild its counts, and compute them again modulo a fresh prime
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// A file that --certificate wrote, or - for standard input
    certificate: PathBuf,
    /// Only rebuild the counts from the residues, and compute nothing again
    #[arg(long, conflicts_with_all = ["prime", "method"])]
    quick: bool,
    /// The fresh prime: below 32768, and 1 modulo 4 [default: one at random]
    #[arg(long, value_name = "P", conflicts_with = "method")]
    prime: Option<u32>,
    /// How to compute them again: the reference method gives the whole number
    #[arg(long, value_enum, default_value = "fast")]
    method: MethodName,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    device: DeviceArgs,
}

/// What was found out about one claim.
#[derive(Default)]
struct Findings {
    checks: Vec<String>,
    faults: Vec<String>,
    primes: Vec<u32>,
    is_stopped: bool,
}

impl Verify {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let bytes = input::bytes(&self.certificate, Document::MAX_BYTES)?;
        let about = |failure: Failure| failure.about(input::name(&self.certificate));
        let document = Document::parse(&bytes).map_err(about)?;
        let family = FamilyName::from_str(&document.family, false).map_err(|_| {
            about(Failure::bad_request("the family should be halves, quarters or pinwheels"))
        })?;
        if document.results.is_empty() {
            return Err(about(Failure::bad_request(
                "it holds no result; write it again with --certificate",
            )));
        }

        let device = if self.quick { Device::Cpu } else { self.device.device };
        device.check()?;
        let watch = Watch::start(&self.limits, console).on(device);
        let (mut results, mut is_valid, mut is_complete) = (Vec::new(), true, true);
        for claim in &document.results {
            let name = format!("{} of {}x{}", document.family, claim.rows, claim.columns);
            let findings = self.examine(family.into(), claim, &watch);
            let findings = findings.map_err(|failure| about(failure.about(&name)))?;
            is_valid &= findings.faults.is_empty();
            is_complete &= !findings.is_stopped;
            match console.json {
                true => results.push(findings.json(claim)),
                false => findings.print(&name, claim, self.quick, console)?,
            }
        }
        if console.json {
            let valid = Some(is_valid).filter(|_| is_complete || !is_valid);
            console.object(&json!({ "valid": valid, "complete": is_complete, "recomputed": !self.quick, "device": watch.device(), "results": results }))?;
        }
        if !is_complete {
            console.notice(format!("Incomplete: {}.", watch.reason()))?;
        }
        Ok(match (is_valid, is_complete) {
            (false, _) => Status::No,
            (true, false) => Status::Stopped,
            (true, true) => Status::Answered,
        })
    }

    fn examine(&self, family: Family, claim: &Claim, watch: &Watch) -> Result<Findings> {
        let mut findings = Findings::default();
        let Some(certificate) = findings.rebuild(family, claim)? else { return Ok(findings) };
        for proof in certificate.proofs().iter().filter(|_| !self.quick) {
            match self.recompute(proof, watch, &mut findings) {
                Err(error) if error.kind() == ErrorKind::Stopped => findings.is_stopped = true,
                other => other?,
            }
        }
        Ok(findings)
    }

    fn recompute(
        &self,
        proof: &Proof,
        watch: &Watch,
        findings: &mut Findings,
    ) -> std::result::Result<(), boardcut::Error> {
        let name = format!("{} of {}", proof.family, proof.size);
        let (how, found, expected) = if Method::from(self.method) == Method::Reference {
            let count = |control: &Control| {
                boardcut::count(proof.family, proof.size, Method::Reference, control)
            };
            let paths = watch.run(&name, count)?.fixed().clone();
            ("by the reference method".to_owned(), paths, proof.paths.clone())
        } else {
            let fresh = proof.fresh_primes();
            let place = fresh_seed() as usize % fresh.len().clamp(1, CHOICES);
            let prime = self.prime.or(fresh.get(place).copied()).unwrap_or_default();
            let residue = watch.run(&name, |control| proof.recompute(prime, control))?;
            findings.primes.push(prime);
            (format!("modulo the fresh prime {prime}"), residue.into(), &proof.paths % prime)
        };
        match found == expected {
            true => findings.checks.push(format!("{name}, computed again {how}, agree")),
            false => findings
                .faults
                .push(format!("{name}, computed again {how}, give {found} and not {expected}")),
        }
        Ok(())
    }
}

impl Findings {
    /// Returns the count that the residues give, if it is the one claimed.
    fn rebuild(&mut self, family: Family, claim: &Claim) -> Result<Option<Certificate>> {
        if claim.sweeps.iter().any(|sweep| sweep.primes.len() != sweep.residues.len()) {
            self.faults.push("the primes and the residues differ in number".into());
            return Ok(None);
        }
        let pairs = claim.sweeps.iter().map(|sweep| {
            sweep.primes.iter().copied().zip(sweep.residues.iter().copied()).collect()
        });
        let size = Size::new(claim.rows, claim.columns)?;
        let certificate = match Certificate::new(family, size, pairs.collect()) {
            Err(error) if error.kind() == ErrorKind::Invalid => {
                self.faults.push(error.to_string());
                return Ok(None);
            }
            other => other?,
        };

        let counts = certificate.counts();
        let conventions = [Convention::Fixed, Convention::Distinct, Convention::Oeis];
        match conventions.into_iter().find(|&known| convention_name(known) == claim.convention) {
            Some(convention) => self.compare("count", &claim.count, counts.by(convention)),
            None => self.faults.push("the convention should be fixed, distinct or oeis".into()),
        }
        self.compare("distinct", &claim.distinct, counts.distinct());
        self.compare("fixed", &claim.fixed, counts.fixed());
        if let Some(claimed) = &claim.pinwheels {
            let pinwheels = counts.kinds().map(|(pinwheels, _)| pinwheels.distinct().to_string());
            self.compare("pinwheels", claimed, pinwheels.unwrap_or_else(|| "left out".into()));
        }
        for (sweep, proof) in claim.sweeps.iter().zip(certificate.proofs()) {
            let board = format!("{} of {}x{}", sweep.family, sweep.rows, sweep.columns);
            self.compare("a sweep", &board, format!("{} of {}", proof.family, proof.size));
            self.compare("paths", &sweep.paths, &proof.paths);
            if sweep.bound_bits < proof.bound_bits - 0.001 {
                let (claimed, proved) = (sweep.bound_bits, proof.bound_bits);
                self.faults.push(format!(
                    "bound_bits is given as {claimed}, but only {proved:.3} is proved"
                ));
            }
            self.checks.push(format!(
                "{board}, rebuilt from {} residues: they cover the bound of 2^{:.1}, with one to spare",
                proof.residues.len(),
                proof.bound_bits
            ));
        }
        Ok(self.faults.is_empty().then_some(certificate))
    }

    fn compare(&mut self, field: &str, claimed: &str, rebuilt: impl ToString) {
        let rebuilt = rebuilt.to_string();
        if claimed != rebuilt {
            self.faults.push(format!(
                "{field} is given as {}, but should be {rebuilt}",
                claimed.escape_debug()
            ));
        }
    }

    fn print(
        &self,
        name: &str,
        claim: &Claim,
        is_quick: bool,
        console: &mut Console,
    ) -> Result<()> {
        if self.faults.is_empty() {
            let verdict = match (self.is_stopped, is_quick) {
                (true, _) => "Incomplete",
                (false, true) => "Consistent, but not computed again",
                (false, false) => "Valid",
            };
            console
                .line(format_args!("{verdict}: {name}, {} ({})", claim.count, claim.convention))?;
        } else {
            console.line(format_args!("Faulty: {name}"))?;
        }
        for line in if self.faults.is_empty() { &self.checks } else { &self.faults } {
            console.line(format_args!("  {line}"))?;
        }
        console.flush()
    }

    fn json(&self, claim: &Claim) -> Value {
        let is_valid =
            Some(self.faults.is_empty()).filter(|is_valid| !is_valid || !self.is_stopped);
        json!({
            "rows": claim.rows,
            "columns": claim.columns,
            "count": claim.count,
            "valid": is_valid,
            "fresh_primes": self.primes,
            "faults": self.faults,
        })
    }
}
