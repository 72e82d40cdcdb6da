//! The check of a certificate.

use serde::Serialize;

use super::devices::noting;
use crate::count::{Audit, CertificateFile, Claim, Family, Method};
use crate::error::Result;
use crate::grid::Outline;
use crate::report::audience::Audience;
use crate::report::json::{Report, Status};
use crate::search::{Control, Stopped};

/// How to compute a certificate's counts again.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Verification {
    /// Whether only to rebuild them from the residues, and compute nothing.
    pub is_quick: bool,
    /// The fast method works modulo one fresh prime. The reference method gives the whole number.
    pub method: Method,
    /// The fresh prime, or else one at random.
    pub prime: Option<u32>,
}

/// The verdicts on a certificate.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// Whether no count has a fault, if that is known.
    pub valid: Option<bool>,
    /// Whether every check was made.
    pub complete: bool,
    /// Whether the counts were to be computed again.
    pub recomputed: bool,
    /// As [`Counted::device`](super::Counted::device).
    pub device: &'static str,
    /// One for each count.
    pub results: Vec<VerifiedCount>,
}

/// The verdict on one count.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VerifiedCount {
    /// The shape of the board, unless it is a rectangle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    /// As it is claimed.
    pub count: String,
    /// Whether it has no fault, if that is known.
    pub valid: Option<bool>,
    /// Those that were used.
    pub fresh_primes: Vec<u32>,
    /// In words.
    pub faults: Vec<String>,
}

/// Rebuilds each count of a certificate from its residues, and computes it again.
///
/// ```
/// use boardcut::count::{Certificate, CertificateFile, Family, Method};
/// use boardcut::grid::Convention;
/// use boardcut::report::{Verification, verify};
/// use boardcut::search::Control;
///
/// // These agree with each other, but there are 1018 fixed halves of 6x6.
/// let (size, residues) = ("6".parse()?, [32749, 32717, 32713].map(|prime| (prime, 1022)));
/// let mut file = CertificateFile::new(Family::Halves, Method::Fast);
/// file.add(size, Convention::Fixed, &Certificate::new(Family::Halves, size, vec![residues.into()])?);
/// let report = verify(&file, Verification::default(), &Control::new(), &mut ())?;
/// assert_eq!(report.data.valid, Some(false));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If a board is past a limit or needs more memory than allowed, or the prime will not do.
pub fn verify(
    file: &CertificateFile,
    how: Verification,
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Verified>> {
    let (family, mut complete) = (file.family()?, true);
    let (results, device) = noting(control, |control| {
        let mut results = Vec::new();
        for claim in &file.results {
            let name = format!("{family} of {}", claim.board());
            let examined = how.examine(family, claim, control);
            let (Audit { checks, faults, primes }, is_stopped) =
                examined.map_err(|error| error.about(&name))?;
            let Claim { outline, rows, columns, count, convention, .. } = claim.clone();
            let sound = |verdict| (format!("{verdict}: {name}, {count} ({convention})"), &checks);
            let (heading, lines) = match faults.is_empty() {
                false => (format!("Faulty: {name}"), &faults),
                true if is_stopped => sound("Incomplete"),
                true if how.is_quick => sound("Consistent, but not computed again"),
                true => sound("Valid"),
            };
            audience.line(&lines.iter().fold(heading, |text, line| text + "\n  " + line))?;
            let valid = Some(faults.is_empty()).filter(|is_sound| !is_sound || !is_stopped);
            results.push(VerifiedCount {
                outline,
                rows,
                columns,
                count,
                valid,
                fresh_primes: primes,
                faults,
            });
            complete &= !is_stopped;
        }
        Ok(results)
    })?;
    if !complete {
        audience.incomplete("")?;
    }
    let is_sound = results.iter().all(|result| result.faults.is_empty());
    let valid = Some(is_sound).filter(|_| complete || !is_sound);
    let verified = Verified { valid, complete, recomputed: !how.is_quick, device, results };
    Ok(Status::of(valid.is_none(), is_sound).with(verified))
}

impl Verification {
    /// Also says whether it was stopped.
    fn examine(self, family: Family, claim: &Claim, control: &Control) -> Result<(Audit, bool)> {
        let mut audit = Audit::default();
        let certificate = audit.rebuild(family, claim)?.filter(|_| !self.is_quick);
        let mut proofs = certificate.iter().flat_map(|certificate| certificate.proofs());
        let ending =
            proofs.try_for_each(|proof| audit.recompute(proof, self.method, self.prime, control));
        if ending.is_stopped() { Ok((audit, true)) } else { ending.map(|()| (audit, false)) }
    }
}
