//! Keeps a command from drawing into the very picture that it reads.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use boardcut::error::Result;

use crate::exit::bad_request;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
}

static FILES: Mutex<Vec<(PathBuf, Role)>> = Mutex::new(Vec::new());

/// Notes what a file is for. Commands open their input and their output in either order.
pub fn claim(path: &Path, role: Role) -> Result<()> {
    let Some(file) = path.canonicalize().ok().filter(|it| it.is_file()) else { return Ok(()) };
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    if files.iter().any(|(other, its_role)| *other == file && *its_role != role) {
        let fault = "this file is read, and drawing into it would lose it; give -o another name";
        return Err(bad_request(fault).about(path.display()));
    }
    files.push((file, role));
    Ok(())
}
