//! The file that `--certificate` writes and `verify` reads.

use std::path::Path;

use boardcut::{Certificate, Convention, Family, Method, Proof, Size, Sweep};
use serde::{Deserialize, Serialize};

use crate::args::{convention_name, method_name};
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::{files, input};

const FORMAT: u32 = 1;

const ARGUMENT: &str = "Each sweep counts the cuts of one board. A cut is determined by its place on \
    the rim and a colouring of one sector that has no chequered 2x2 block, and counting those gives \
    2^bound_bits. All primes but the last multiply to more than that, so by the Chinese remainder \
    theorem their residues determine paths. The last prime is a check. Burnside's lemma gives the counts.";

#[derive(Serialize, Deserialize)]
pub struct Document {
    #[serde(rename = "boardcut_certificate")]
    format: u32,
    /// The release that wrote it.
    version: String,
    pub family: String,
    method: String,
    why_the_primes_suffice: String,
    pub results: Vec<Claim>,
}

#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub rows: usize,
    pub columns: usize,
    pub convention: String,
    pub count: String,
    pub distinct: String,
    pub fixed: String,
    /// Of even quarters, the distinct pinwheels, which are a sequence of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pinwheels: Option<String>,
    pub sweeps: Vec<Evidence>,
}

#[derive(Serialize, Deserialize)]
pub struct Evidence {
    pub family: String,
    pub rows: usize,
    pub columns: usize,
    route: String,
    pub paths: String,
    pub bound_bits: f64,
    pub primes: Vec<u32>,
    pub residues: Vec<u32>,
}

impl Document {
    pub const MAX_BYTES: usize = 1 << 30;

    pub fn new(family: Family, method: Method) -> Self {
        Document {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            family: family.to_string(),
            method: method_name(method).into(),
            why_the_primes_suffice: ARGUMENT.into(),
            results: Vec::new(),
        }
    }

    pub fn add(&mut self, size: Size, convention: Convention, certificate: &Certificate) {
        let counts = certificate.counts();
        let evidence = |(proof, sweep): (&Proof, &Sweep)| Evidence {
            family: proof.family.to_string(),
            rows: proof.size.rows(),
            columns: proof.size.columns(),
            route: sweep.description.clone(),
            paths: proof.paths.to_string(),
            bound_bits: (proof.bound_bits * 1000.0).ceil() / 1000.0,
            primes: proof.residues.iter().map(|&(prime, _)| prime).collect(),
            residues: proof.residues.iter().map(|&(_, residue)| residue).collect(),
        };
        self.results.push(Claim {
            rows: size.rows(),
            columns: size.columns(),
            convention: convention_name(convention).into(),
            count: counts.by(convention).to_string(),
            distinct: counts.distinct().to_string(),
            fixed: counts.fixed().to_string(),
            pinwheels: counts.kinds().map(|(pinwheels, _)| pinwheels.distinct().to_string()),
            sweeps: certificate.proofs().iter().zip(counts.sweeps()).map(evidence).collect(),
        });
    }

    /// A run that stopped short of its `wanted` counts leaves a fuller certificate as it is.
    pub fn save(&self, path: &Path, wanted: usize, console: &mut Console) -> Result<()> {
        let (done, name) = (self.results.len(), path.display());
        let old = || Document::parse(&input::bytes(path, Document::MAX_BYTES)?);
        if done < wanted && path.is_file() && old().is_ok_and(|old| old.results.len() > done) {
            return console
                .notice(format!("Left {name} as it is, since it certifies more counts."));
        }
        let text = serde_json::to_string_pretty(self).expect("it is plain data") + "\n";
        files::write(path, text.as_bytes())?;
        let part = if done < wanted {
            format!(" of {done} of the {wanted} counts")
        } else {
            String::new()
        };
        console.notice(format!("Wrote the certificate{part} to {name}."))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        /// Later formats may differ in all else.
        #[derive(Deserialize)]
        struct Heading {
            boardcut_certificate: u32,
        }
        if bytes.len() > Document::MAX_BYTES {
            return Err(Failure::bad_request("it is over 1 GiB; certify fewer boards at once"));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let refuse = |error| {
            Failure::bad_request(format!(
                "this is not a whole certificate: {error}; give a file that --certificate wrote"
            ))
        };
        let format = serde_json::from_str::<Heading>(&text).map_err(refuse)?.boardcut_certificate;
        if format != FORMAT {
            return Err(Failure::bad_request(format!(
                "it is in format {format}, and this release knows format {FORMAT}; use a newer boardcut"
            )));
        }
        serde_json::from_str(&text).map_err(refuse)
    }
}
