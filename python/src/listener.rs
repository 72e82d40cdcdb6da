//! The audience of every question: it passes figures on at once, and keeps the sentences.

use std::time::Instant;

use boardcut::error::{Error, ErrorKind, Remedy, Result};
use boardcut::grid::Header;
use boardcut::report::{Audience, CheckedDrawing, Exhibit};
use serde::Serialize;

use crate::errors::as_keywords;
use crate::questions::Answer;
use crate::shown::Shown;

/// The JSON of a question's report and sentences, and the file that it made, if any.
pub type Ending = (String, Vec<u8>);

/// All that a question said, but for its figures.
#[derive(Default, Serialize)]
struct Heard {
    title: String,
    lines: Vec<String>,
    notices: Vec<String>,
    verdicts: Vec<CheckedDrawing>,
}

pub struct Listener<'a> {
    heard: Heard,
    started: Instant,
    /// Whether to end the question as soon as it is known to make sense.
    pub only_opens: bool,
    header: Option<Header>,
    /// Says whether the figure was wanted.
    pass_on: &'a mut (dyn FnMut(Shown) -> bool + Send),
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Listener<'a> {
    pub fn new(
        pass_on: &'a mut (dyn FnMut(Shown) -> bool + Send),
        is_cancelled: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        let (heard, started) = (Heard::default(), Instant::now());
        Listener { heard, started, only_opens: false, header: None, pass_on, is_cancelled }
    }

    pub fn ending(self, Answer { is_stopped, data, file, figures }: Answer) -> Ending {
        #[derive(Serialize)]
        struct Json {
            stopped: bool,
            seconds: f64,
            data: serde_json::Value,
            #[serde(flatten)]
            heard: Heard,
        }
        figures.into_iter().for_each(|figure| _ = (self.pass_on)(figure.into()));
        let seconds = self.started.elapsed().as_secs_f64();
        let json = Json { stopped: is_stopped, seconds, data, heard: self.heard };
        (serde_json::to_string(&json).expect("it is plain data"), file)
    }
}

fn go_on(is_wanted: bool) -> Result<()> {
    if is_wanted { Ok(()) } else { Err(Error::new(ErrorKind::Stopped, "no more is wanted")) }
}

impl Audience for Listener<'_> {
    fn open(&mut self, title: &str, header: Option<Header>) -> Result<()> {
        (self.heard.title, self.header) = (title.into(), header);
        go_on(!self.only_opens)
    }

    fn show(&mut self, exhibit: Exhibit) -> Result<()> {
        go_on((self.pass_on)(Shown::new(exhibit, self.header)))
    }

    fn verdict(&mut self, drawing: CheckedDrawing) -> Result<()> {
        self.heard.verdicts.push(drawing);
        go_on(!(self.is_cancelled)())
    }

    fn line(&mut self, text: &str) -> Result<()> {
        self.heard.lines.push(text.into());
        Ok(())
    }

    fn notice(&mut self, text: &str) -> Result<()> {
        self.heard.notices.push(text.into());
        Ok(())
    }

    fn word(&self, remedy: &Remedy) -> String {
        as_keywords(remedy)
    }

    fn why_stopped(&self) -> &str {
        "stopped by time_limit"
    }
}
