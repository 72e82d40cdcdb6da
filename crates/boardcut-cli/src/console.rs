//! Results go to standard output, and notices and errors to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use serde_json::{Value, json};

use crate::failure::{Failure, Result, Status};

pub struct Console {
    pub json: bool,
    pub quiet: bool,
    pub out: BufWriter<Stdout>,
}

impl Console {
    pub fn new(json: bool, quiet: bool) -> Self {
        Console { json, quiet, out: BufWriter::with_capacity(1 << 16, io::stdout()) }
    }

    pub fn line(&mut self, text: impl Display) -> Result<()> {
        Ok(writeln!(self.out, "{text}")?)
    }

    pub fn object(&mut self, object: &Value) -> Result<()> {
        self.line(object)
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    pub fn notice(&mut self, text: impl Display) -> Result<()> {
        // On a terminal, the notice should follow the results that it speaks of.
        self.flush()?;
        if !self.quiet {
            // There is nowhere left to complain to.
            let _ = writeln!(io::stderr(), "{text}");
        }
        Ok(())
    }

    pub fn json_error(&mut self, message: &str) {
        if self.json {
            let _ = self.object(&json!({ "error": message }));
        }
        let _ = self.flush();
    }

    pub fn report(&mut self, failure: Failure) -> Status {
        let Failure::Error(status, message) = failure else { return Status::Answered };
        self.json_error(&message);
        let _ = writeln!(io::stderr(), "error: {message}");
        status
    }
}

/// "1 piece", "2 pieces".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
