//! The check of a certificate.

use serde::{Deserialize, Serialize};

use super::devices::noting;
use crate::count::{Audit, CertificateFile, Claim, Family, Method};
use crate::error::Result;
use crate::grid::Outline;
use crate::report::event::Listener;
use crate::report::finding::{Fact, Stage};
use crate::report::reply::{Report, Status};
use crate::search::{Control, Stopped};

/// The options of [`verify`]: how to compute a certificate's counts again.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Verification {
    /// Whether only to rebuild them from the residues, and compute nothing.
    #[serde(rename = "quick")]
    pub is_quick: bool,
    /// The fast method works modulo one fresh prime. The reference method gives the whole number.
    pub method: Method,
    /// The fresh prime, or else one at random.
    pub prime: Option<u32>,
}

/// The verdicts on a certificate. Its JSON also has the `results` for each count.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VerifyReply {
    /// Whether no count has a fault, if that is known.
    pub valid: Option<bool>,
    /// Whether every check was made.
    pub complete: bool,
    /// Whether the counts were to be computed again.
    pub recomputed: bool,
    /// As [`CountReply::device`](super::CountReply::device).
    pub device: &'static str,
    results: Vec<VerifiedCount>,
}

/// The verdict on one count.
#[derive(Clone, Debug, Serialize)]
struct VerifiedCount {
    #[serde(skip_serializing_if = "Option::is_none")]
    outline: Option<Outline>,
    rows: usize,
    columns: usize,
    count: String,
    valid: Option<bool>,
    fresh_primes: Vec<u32>,
    faults: Vec<String>,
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
    listener: &mut dyn Listener,
) -> Result<Report<VerifyReply>> {
    let (family, mut complete) = (file.family()?, true);
    let (results, device) = noting(control, |control| {
        let mut results = Vec::new();
        for claim in &file.results {
            let name = format!("{family} of {}", claim.name());
            let examined = how.examine(family, claim, control);
            let (audit, is_stopped) = examined.map_err(|error| error.about(&name))?;
            let is_quick = how.is_quick;
            listener.tell(Fact::Audited { family, claim, audit: &audit, is_quick, is_stopped })?;
            let (Audit { faults, primes, .. }, Claim { outline, rows, columns, count, .. }) =
                (audit, claim.clone());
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
        listener.tell(Fact::Stopped(Stage::Anywhere))?;
    }
    let is_sound = results.iter().all(|result| result.faults.is_empty());
    let valid = Some(is_sound).filter(|_| complete || !is_sound);
    let verified = VerifyReply { valid, complete, recomputed: !how.is_quick, device, results };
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
