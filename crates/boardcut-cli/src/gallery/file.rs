//! A file of output, which replaces an old one only once it is whole.

use std::path::{Path, PathBuf};

use boardcut::{Control, Format};

use crate::console::{Console, counted};
use crate::failure::{Failure, Result};
use crate::files;
use crate::watch::Watch;

pub struct OutputFile {
    name: PathBuf,
}

impl OutputFile {
    /// A picture, of the format that its ending names.
    pub fn picture(name: &Path) -> Result<(Self, Format)> {
        let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match ending.to_str() {
            Some("svg") => Format::Svg,
            Some("png") => Format::Png,
            Some("pdf") => Format::Pdf,
            _ => {
                return Err(Failure::bad_request(format!(
                    "{}: end the name in .svg, .png or .pdf",
                    name.display()
                )));
            }
        };
        Ok((OutputFile::create(name)?, format))
    }

    /// Makes sure that the file could be written.
    pub fn create(name: &Path) -> Result<Self> {
        files::check_writable(name).map(|()| OutputFile { name: name.to_owned() })
    }

    pub fn draw(
        &self,
        figures: usize,
        render: impl FnOnce(&Control) -> std::result::Result<Vec<u8>, boardcut::Error>,
        console: &mut Console,
    ) -> Result<()> {
        // What a stopped search has found is still to be drawn, so this has no time limit.
        let bytes = Watch::unlimited(console).run("drawing", render)?;
        self.write(&bytes)?;
        console.notice(format!("Drew {} in {}.", counted(figures, "figure"), self.name.display()))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        files::write(&self.name, bytes)
    }
}
