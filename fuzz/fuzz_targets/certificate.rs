//! No certificate makes a quick `verify` panic.
#![no_main]

use boardcut::count::CertificateFile;
use boardcut::report::{self, Verification};
use boardcut::search::Control;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(file) = CertificateFile::parse(text) else { return };
    let mut how = Verification::default();
    how.is_quick = true;
    let _ = report::verify(&file, how, &Control::new(), &mut ());
});
