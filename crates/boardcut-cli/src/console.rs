//! Results go to standard output, and notices and errors to standard error.

use std::io::{self, BufWriter, Stdout, Write};

use boardcut::error::{Error, ErrorKind, Result};
use boardcut::report::{Event, Listener, Narrator, Report, Status, Words};
use serde::Serialize;

use crate::exit::Exit;
use crate::gallery::{Gallery, Spool};
use crate::{remedies, watch};

pub struct Console {
    pub json: bool,
    out: BufWriter<Stdout>,
    narrator: Narrator,
    /// Where figures go, if the command shows any.
    pub gallery: Option<Gallery>,
    /// Whether the reader of our output has gone, as `head` does. That is no fault.
    is_closed: bool,
    /// Whether to go on even then, because the exit status is the answer.
    pub outlasts_reader: bool,
    /// JSON's `drawings`, which wait until every one has been read.
    verdicts: Option<Spool>,
    is_object_open: bool,
}

impl Console {
    pub fn new(json: bool, quiet: bool) -> Self {
        watch::set_quiet(quiet);
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        Console {
            json,
            out,
            narrator: Narrator::new(remedies::as_flags),
            gallery: None,
            is_closed: false,
            outlasts_reader: false,
            verdicts: None,
            is_object_open: false,
        }
    }

    pub fn written(&mut self, written: io::Result<()>) -> Result<()> {
        let Err(error) = written else { return Ok(()) };
        self.is_closed |= error.kind() == io::ErrorKind::BrokenPipe;
        if self.is_closed && self.outlasts_reader {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Machine, format!("cannot write the output: {error}")))
    }

    fn print(&mut self, text: &str) -> Result<()> {
        watch::begin("");
        let written = writeln!(self.out, "{text}").and_then(|()| self.out.flush());
        self.written(written)
    }

    /// Some lines of a result, unless JSON takes their place.
    pub fn line(&mut self, text: &str) -> Result<()> {
        if self.json { Ok(()) } else { self.print(text) }
    }

    pub fn notice(&mut self, text: &str) -> Result<()> {
        // On a terminal, the notice should follow the results that it speaks of.
        // An open JSON object waits for the rest of its line.
        let flushed = if self.is_object_open { Ok(()) } else { self.out.flush() };
        watch::begin("");
        self.written(flushed).map(|()| watch::notify(text))
    }

    /// Starts the JSON object with these fields. `close` ends it.
    pub fn object(&mut self, object: &impl Serialize) -> Result<()> {
        if !self.json {
            return Ok(());
        }
        let fields = serde_json::json!(object).to_string();
        let written = self.out.write_all(fields.strip_suffix('}').unwrap_or_default().as_bytes());
        self.is_object_open = true;
        self.written(written)
    }

    /// Ends the JSON object with the notices, of which some may follow the results.
    pub fn close(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.is_object_open) {
            return Ok(());
        }
        let notices = serde_json::json!(*watch::notices());
        self.print(&format!(",\"notices\":{notices}}}"))
    }

    /// Writes any picture, and the fields of the JSON object.
    pub fn conclude(&mut self, report: &Report<impl Serialize>) -> Result<Status> {
        self.outlasts_reader = true;
        let fields =
            if self.json { report.json(remedies::as_flags) } else { serde_json::json!({}) };
        let written = match (self.gallery.take(), self.verdicts.take()) {
            (Some(mut gallery), _) => {
                gallery.draw()?.map_or(Ok(()), |notice| self.notice(&notice))?;
                self.is_object_open = self.json;
                gallery.finish(fields, &mut self.out)
            }
            (None, Some(verdicts)) => {
                self.object(&fields)?;
                let out = &mut self.out;
                write!(out, ",\"drawings\":[")
                    .and_then(|()| verdicts.copy_to(out))
                    .and_then(|()| write!(out, "]"))
            }
            (None, None) => return self.object(&fields).map(|()| report.status),
        };
        let flushed = written.and_then(|()| if self.json { Ok(()) } else { self.out.flush() });
        self.written(flushed).map(|()| report.status)
    }

    /// The JSON object for an error.
    pub fn refuse(&mut self, message: &str) -> Result<()> {
        self.close()?;
        self.object(&serde_json::json!({ "error": message }))?;
        self.close()
    }

    pub fn fail(mut self, error: &Error) -> Exit {
        if self.is_closed {
            return Exit::Answered;
        }
        let message = error.worded(remedies::as_flags) + &error.excerpt();
        // There is nowhere left to complain to.
        let _ = self.refuse(&message);
        let _ = self.out.flush();
        watch::begin("");
        let _ = writeln!(io::stderr(), "error: {message}");
        error.kind().into()
    }
}

impl Listener for Console {
    fn hear(&mut self, event: Event) -> Result<()> {
        for words in self.narrator.tell(&event) {
            match words {
                Words::Line(text) => self.line(&text)?,
                Words::Notice(text) => self.notice(&text)?,
            }
        }
        let written = match (&mut self.gallery, event) {
            (_, Event::Checked(drawing)) if self.json => {
                let before: &[u8] = if self.verdicts.is_some() { b"," } else { b"" };
                self.verdicts.get_or_insert_default().add(before, drawing)
            }
            (Some(gallery), event) => watch::aside(|| gallery.add(&event, &mut self.out))?,
            (None, _) => Ok(()),
        };
        self.written(written)
    }
}
