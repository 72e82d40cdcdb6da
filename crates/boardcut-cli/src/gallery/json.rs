//! One JSON object, written as its solutions arrive, in constant memory.

use std::io::{self, BufWriter, Seek, Write};

use boardcut::report::Found;
use serde::Serialize;
use serde_json::Value;
use tempfile::SpooledTempFile;

const OPENING: &[u8] = b"{\"solutions\":[";

/// Text that must wait its turn: in memory while it is short, and then in a temporary file.
pub struct Spool(BufWriter<SpooledTempFile>);

impl Default for Spool {
    fn default() -> Self {
        Spool(BufWriter::new(SpooledTempFile::new(4 << 20)))
    }
}

impl Spool {
    pub fn add(&mut self, before: &[u8], item: &impl Serialize) -> io::Result<()> {
        self.0.write_all(before)?;
        Ok(serde_json::to_writer(&mut self.0, item)?)
    }

    pub fn copy_to(self, out: &mut impl Write) -> io::Result<()> {
        let mut file = self.0.into_inner()?;
        file.rewind()?;
        io::copy(&mut file, out).map(drop)
    }
}

#[derive(Default)]
pub struct JsonStream {
    has_solutions: bool,
    held_back: Spool,
    details: Option<Spool>,
    /// There is one for a rearrangement, even if it has no solution.
    pub targets: Option<Spool>,
}

impl JsonStream {
    /// Writes to `out`, or holds the solution back if there is none.
    pub fn add(&mut self, found: &Found, out: Option<&mut impl Write>) -> io::Result<()> {
        let mut text = if self.has_solutions { b",".to_vec() } else { OPENING.to_vec() };
        serde_json::to_writer(&mut text, found)?;
        match out {
            Some(out) => out.write_all(&text)?,
            None => self.held_back.0.write_all(&text)?,
        }
        if let Some(details) = found.details() {
            self.details
                .get_or_insert_default()
                .add(if self.has_solutions { b"," } else { b"" }, &details)?;
        }
        if let Some((targets, target)) = self.targets.as_mut().zip(found.target()) {
            targets.add(if self.has_solutions { b"," } else { b"" }, target)?;
        }
        self.has_solutions = true;
        Ok(())
    }

    /// Leaves the object open for the notices.
    pub fn finish(self, fields: &Value, out: &mut impl Write) -> io::Result<()> {
        self.held_back.copy_to(out)?;
        if !self.has_solutions {
            out.write_all(OPENING)?;
        }
        for (name, spool) in [("details", self.details), ("targets", self.targets)] {
            if let Some(spool) = spool {
                write!(out, "],\"{name}\":[")?;
                spool.copy_to(out)?;
            }
        }
        out.write_all(b"]")?;
        for (name, value) in fields.as_object().into_iter().flatten() {
            write!(out, ",\"{name}\":{value}")?;
        }
        Ok(())
    }
}
