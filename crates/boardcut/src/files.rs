//! Files that are read up to a limit, and replace an old one only once they are whole.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, ErrorKind, Result};

/// Reads one byte past `limit`, so that a reader can refuse an endless file.
///
/// # Errors
/// If it cannot be opened or read.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Makes sure that a file could be written, before the work that fills it.
///
/// # Errors
/// If it could not.
pub fn check_writable(path: &Path) -> Result<()> {
    let tried = match is_special(path) {
        true if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        true => Ok(()),
        false => AtomicWriteFile::open(target(path)).and_then(AtomicWriteFile::discard),
    };
    tried.map_err(|error| cannot_write(path, &error))
}

/// # Errors
/// If it cannot be written. Any old file is then as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match is_special(path) {
        true => fs::write(path, bytes),
        false => AtomicWriteFile::open(target(path)).and_then(|mut file| {
            file.write_all(bytes)?;
            file.commit()
        }),
    };
    written.map_err(|error| cannot_write(path, &error))
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let cure = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "; free some space",
        _ => "",
    };
    Error::new(ErrorKind::Machine, format!("cannot write {}: {error}{cure}", path.display()))
}

/// With links followed, so that they stay links.
fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// A device or a pipe is written to, never replaced.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}
