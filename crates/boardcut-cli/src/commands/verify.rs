//! `boardcut verify`

use std::path::PathBuf;

use boardcut::count::{CertificateFile, Method};
use boardcut::error::Result;
use boardcut::report::{self, Status, Verification};
use boardcut::search::Device;
use clap::Args;

use crate::args::limits::{DeviceArgs, Limits};
use crate::args::reading;
use crate::args::values::methods;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut count quarters 30 --certificate 30.json
  boardcut verify 30.json
  boardcut verify 30.json --device gpu    by other arithmetic than the CPU's
  boardcut verify 30.json --quick";

/// Check the certificate of a count
///
/// It rebuilds each count from the residues in the file, and then computes it again modulo a
/// fresh prime, which is one that the certificate does not use.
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
    #[arg(long, default_value = "fast", value_parser = methods())]
    method: Method,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    device: DeviceArgs,
}

impl Verify {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let control =
            self.limits.start_on(if self.quick { Device::Cpu } else { self.device.device })?;
        console.outlasts_reader = true;
        let about = |error: boardcut::Error| error.about(reading::name(&self.certificate));
        let bytes = reading::bytes(&self.certificate, CertificateFile::MAX_BYTES)?;
        let (file, mut how) =
            (CertificateFile::parse(&bytes).map_err(about)?, Verification::default());
        (how.is_quick, how.method, how.prime) = (self.quick, self.method, self.prime);
        let report = report::verify(&file, how, &control, console).map_err(about)?;
        console.conclude(&report)
    }
}
