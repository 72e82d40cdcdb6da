//! Writes a certificate, and never at the cost of what a file already holds.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::file::{CertificateFile, Claim};
use crate::count::family::Family;
use crate::count::{Method, Shape};
use crate::error::{Error, Result};
use crate::files;
use crate::words::counted;

/// The file that is to hold a job's certificate.
pub struct Destination<'a> {
    path: &'a Path,
    family: Family,
    method: Method,
    /// By their keys.
    boards: HashSet<String>,
}

impl<'a> Destination<'a> {
    /// Refuses a file that holds anything but some of this job's own counts.
    pub fn new<'s>(
        path: &'a Path,
        family: Family,
        method: Method,
        shapes: impl Iterator<Item = &'s Shape>,
    ) -> Result<Self> {
        let boards = shapes.map(Shape::key).collect();
        let destination = Destination { path, family, method, boards };
        destination.claims().map_err(|obstacle| {
            let cure = "give the certificate another name, or remove this file";
            Error::invalid(format!("{obstacle}, and would be lost; {cure}")).about(path.display())
        })?;
        Ok(destination)
    }

    pub fn check_writable(&self) -> Result<()> {
        files::check_writable(self.path)
    }

    /// The counts that the file holds, or else why it must not be replaced.
    fn claims(&self) -> std::result::Result<Vec<Claim>, String> {
        if !self.path.exists() || files::is_stream(self.path) {
            return Ok(Vec::new());
        }
        let bytes = files::read(self.path, CertificateFile::MAX_BYTES)
            .map_err(|error| format!("this file cannot be read ({error})"))?;
        if bytes.is_empty() {
            return Ok(Vec::new());
        }
        let old = CertificateFile::decode(&bytes)
            .map_err(|_| "this file is not a certificate that this release can read")?;
        let is_alike = old.family == self.family.name() && old.method == self.method.name();
        let is_foreign = |claim: &&Claim| !is_alike || !self.boards.contains(&claim.key());
        match old.results.iter().find(is_foreign).map(Claim::name) {
            None => Ok(old.results),
            Some(board) => Err(format!(
                "this file certifies another job ({} of {board}, by the {} method)",
                old.family.escape_debug(),
                old.method.escape_debug()
            )),
        }
    }

    /// Returns a sentence that says what was written, and where.
    pub fn save(&self, mut file: CertificateFile) -> Result<String> {
        let name = self.path.display();
        let is_new = self.path.symlink_metadata().is_err() && !files::is_stream(self.path);
        if is_new && files::write_first(self.path, file.to_string().as_bytes())? {
            return Ok(self.wrote(&file, self.path));
        }
        // Something else may have written the file while this job counted.
        let Ok(mut earlier) = self.claims() else {
            let other = self.save_beside(&file)?;
            return Ok(format!("Left {name} as it is, since it holds other work now. {other}"));
        };
        // A run that was stopped has not reached all the counts that an earlier one did.
        let (own, before) = (boards(&file), earlier.len());
        earlier.retain(|claim| !own.contains(&claim.key()));
        let kept = match earlier.len() {
            0 => String::new(),
            kept if kept + own.len() == before => {
                return Ok(format!("Left {name} as it is, since it certifies more counts."));
            }
            kept => format!(" It keeps {} from an earlier run.", counted(kept, "count")),
        };
        file.append(earlier);
        files::write(self.path, file.to_string().as_bytes())?;
        Ok(self.wrote(&file, self.path) + &kept)
    }

    /// Under the first name that is free, of `c-2.json`, `c-3.json` and so on.
    fn save_beside(&self, file: &CertificateFile) -> Result<String> {
        let (text, mut number) = (file.to_string(), 2);
        while !files::write_first(&numbered(self.path, number), text.as_bytes())? {
            number += 1;
        }
        Ok(self.wrote(file, &numbered(self.path, number)))
    }

    fn wrote(&self, file: &CertificateFile, path: &Path) -> String {
        let (done, wanted) = (boards(file).len(), self.boards.len());
        let part = if done < wanted {
            format!(" of {done} of the {wanted} counts")
        } else {
            String::new()
        };
        format!("Wrote the certificate{part} to {}.", path.display())
    }
}

fn boards(file: &CertificateFile) -> HashSet<String> {
    file.results.iter().map(Claim::key).collect()
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::count::Certificate;
    use crate::grid::{Convention, Size};

    /// The side of each board, and its fixed halves.
    const HALVES: [(usize, u32); 3] = [(2, 2), (4, 22), (6, 1018)];

    fn destination(path: &Path) -> Destination<'_> {
        let shapes = HALVES.map(|(side, _)| Size::square(side).unwrap().into());
        Destination::new(path, Family::Halves, Method::Fast, shapes.iter()).unwrap()
    }

    fn certify(counts: &[(usize, u32)]) -> CertificateFile {
        let mut file = CertificateFile::new(Family::Halves, Method::Fast);
        for &(side, paths) in counts {
            let size = Size::square(side).unwrap();
            let residues = [32749, 32717, 32713].map(|prime| (prime, paths)).into();
            let certificate = Certificate::new(Family::Halves, size, vec![residues]).unwrap();
            file.add(size, Convention::Fixed, &certificate);
        }
        file
    }

    fn counts(path: &Path) -> Vec<String> {
        let file = CertificateFile::parse(&fs::read(path).unwrap()).unwrap();
        file.results.into_iter().map(|claim| claim.count).collect()
    }

    #[test]
    fn a_stopped_run_keeps_the_counts_that_it_did_not_reach() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("c.json");
        destination(&path).save(certify(&HALVES[2..])).unwrap();
        destination(&path).save(certify(&HALVES[..2])).unwrap();
        assert_eq!(counts(&path), ["2", "22", "1018"]);
        assert!(destination(&path).save(certify(&HALVES[..1])).unwrap().starts_with("Left"));
        assert_eq!(counts(&path), ["2", "22", "1018"]);
    }

    #[test]
    fn a_file_that_appears_during_the_count_is_kept_and_so_is_the_certificate() {
        let folder = tempfile::tempdir().unwrap();
        let [path, second, third] =
            ["c.1.json", "c.1-2.json", "c.1-3.json"].map(|name| folder.path().join(name));
        let destination = destination(&path);
        for file in [&path, &second] {
            fs::write(file, "notes").unwrap();
        }
        assert!(destination.save(certify(&HALVES)).unwrap().contains("c.1-3.json"));
        assert_eq!([path, second].map(|file| fs::read_to_string(file).unwrap()), ["notes"; 2]);
        assert_eq!(counts(&third), ["2", "22", "1018"]);
    }
}
