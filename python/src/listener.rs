//! The listener of every question: it passes figures on at once, and keeps the sentences.

use std::time::Instant;

use boardcut::draw::Figure;
use boardcut::error::{Error, ErrorKind, Result};
use boardcut::grid::Header;
use boardcut::report::present::exhibits;
use boardcut::report::{self, CheckedDrawing, Event, Narrator, Words};
use serde::Serialize;

use crate::errors::as_keywords;
use crate::shown::Shown;

/// The JSON of a question's report and sentences, and the file that it made, if any.
pub type Ending = (String, Vec<u8>);

#[derive(Default)]
pub struct Answer {
    pub is_stopped: bool,
    pub data: serde_json::Value,
    pub file: Vec<u8>,
    /// They follow those that were shown.
    pub figures: Vec<Figure>,
}

/// The attributes of Python's `Reply`.
#[derive(Default, Serialize)]
struct Heard {
    title: String,
    covers_most: bool,
    lines: Vec<String>,
    notices: Vec<String>,
    verdicts: Vec<CheckedDrawing>,
    stopped: bool,
    seconds: f64,
    data: serde_json::Value,
}

pub struct Listener<'a> {
    heard: Heard,
    narrator: Narrator,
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
        let (heard, narrator, started) =
            (Heard::default(), Narrator::new(as_keywords), Instant::now());
        Listener {
            heard,
            narrator,
            started,
            only_opens: false,
            header: None,
            pass_on,
            is_cancelled,
        }
    }

    pub fn ending(self, Answer { is_stopped, data, file, figures }: Answer) -> Ending {
        figures.into_iter().for_each(|figure| _ = (self.pass_on)(Shown::new(figure, None)));
        let seconds = self.started.elapsed().as_secs_f64();
        let heard = Heard { stopped: is_stopped, seconds, data, ..self.heard };
        (serde_json::to_string(&heard).expect("it is plain data"), file)
    }
}

impl report::Listener for Listener<'_> {
    fn hear(&mut self, event: Event) -> Result<()> {
        for words in self.narrator.tell(&event) {
            match words {
                Words::Line(line) => self.heard.lines.push(line),
                Words::Notice(notice) => self.heard.notices.push(notice),
            }
        }
        let goes_on = match &event {
            Event::Opened(topic) => {
                (self.heard.title, self.header) = (topic.title(), topic.header);
                self.heard.covers_most = topic.header.is_some_and(|rules| rules.covers_most);
                !self.only_opens
            }
            Event::Found(found) => (self.pass_on)(Shown::solution(found, self.header)?),
            &Event::Checked(drawing) => {
                self.heard.verdicts.push(drawing.clone());
                !(self.is_cancelled)()
            }
            other => exhibits(other)?
                .into_iter()
                .all(|it| (self.pass_on)(Shown::new(it.figure, it.caption))),
        };
        if goes_on { Ok(()) } else { Err(Error::new(ErrorKind::Stopped, "no more is wanted")) }
    }
}
