//! A file of output, which replaces an old one only once it is whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use boardcut::{Control, Format};

use crate::console::{Console, counted};
use crate::failure::{Failure, Result, Status};
use crate::watch::Watch;

pub struct OutputFile {
    name: PathBuf,
    /// With links followed, so that they stay links.
    target: PathBuf,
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
        let file = OutputFile {
            name: name.to_owned(),
            target: fs::canonicalize(name).unwrap_or_else(|_| name.to_owned()),
        };
        if !file.is_special() {
            AtomicWriteFile::open(&file.target)
                .and_then(AtomicWriteFile::discard)
                .map_err(|error| file.failure(&error))?;
        }
        Ok(file)
    }

    /// A device or a pipe is written to, never replaced.
    fn is_special(&self) -> bool {
        fs::metadata(&self.target).is_ok_and(|metadata| !metadata.is_file())
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::Error(
            Status::MachineFailed,
            format!("cannot write {}: {error}", self.name.display()),
        )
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
        let written = match self.is_special() {
            true => fs::write(&self.target, bytes),
            false => AtomicWriteFile::open(&self.target).and_then(|mut file| {
                file.write_all(bytes)?;
                file.commit()
            }),
        };
        written.map_err(|error| self.failure(&error))
    }
}
