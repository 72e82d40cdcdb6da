//! Where figures go as they are found: to text, to JSON, or into a picture file.

mod json;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use boardcut::draw::{Booklet, Format, Paper, Sheet, Style};
use boardcut::error::{Error, ErrorKind, Result};
use boardcut::files;
use boardcut::grid::{Grid, Header, Problem};
use boardcut::report::present::{Exhibit, Transcript, Worksheet, exhibits};
use boardcut::report::{Event, Topic};
use boardcut::search::Stopped;
use boardcut::words::counted;
use serde_json::Value;

use crate::exit::bad_request;
use crate::watch;
use json::JsonStream;
pub use json::Spool;

const GRACE: Duration = Duration::from_millis(250);

/// What the flags ask for.
pub struct Look {
    pub file: Option<(PathBuf, Format)>,
    pub title: Option<String>,
    pub style: Style,
    pub paper: Paper,
    pub is_coloured: bool,
    pub is_chequered: Option<bool>,
    pub is_worksheet: bool,
}

enum Medium {
    /// JSON is all that is wanted.
    None,
    Text(Transcript),
    Sheet(Box<Sheet>),
    Worksheet(Box<Worksheet>),
}

pub struct Gallery {
    look: Look,
    /// How many events are rare enough not to wait in the buffer.
    pub prompt: u64,
    /// Whether puzzles without answers are worth a file.
    pub keeps_puzzles: bool,
    medium: Medium,
    json: Option<JsonStream>,
    header: Option<Header>,
    /// That of the first figure.
    grid: Option<Grid>,
}

impl Gallery {
    pub fn new(look: Look, is_json: bool) -> Self {
        let Look { style, paper, is_chequered, ref title, .. } = look;
        let medium = match look.file {
            Some(_) if look.is_worksheet => {
                let booklet = Booklet::new(style).paper(paper);
                Medium::Worksheet(Worksheet::new(booklet, title.clone(), is_chequered).into())
            }
            Some((_, format)) => Medium::Sheet(Sheet::new(format, style).paper(paper).into()),
            None if is_json => Medium::None,
            None => {
                let mut text = Transcript::default();
                (text.style, text.title) = (style, title.clone());
                (text.is_coloured, text.is_chequered) = (look.is_coloured, is_chequered);
                Medium::Text(text)
            }
        };
        let json = is_json.then(JsonStream::default);
        Gallery { look, prompt: 1000, keeps_puzzles: false, medium, json, header: None, grid: None }
    }

    /// The outer error is a full picture, and the inner one a failure to write.
    pub fn add(&mut self, event: &Event, out: &mut impl Write) -> Result<io::Result<()>> {
        if let Event::Opened(topic) = event {
            self.open(topic);
        }
        let mut written = Ok(());
        if let Some(json) = &mut self.json {
            if self.grid.is_none() {
                self.grid = exhibits(event)?.first().map(|first| first.figure.grid());
            }
            if let Event::Found(found) = event {
                // Beside a picture, JSON waits until the picture is sure to fit.
                written = json.add(found, self.look.file.is_none().then_some(&mut *out));
            }
        }
        match &mut self.medium {
            Medium::None => {}
            Medium::Text(transcript) => {
                written = out.write_all(transcript.write(event)?.as_bytes())
            }
            Medium::Sheet(sheet) => {
                for Exhibit { figure, caption } in exhibits(event)? {
                    let caption = caption.unwrap_or_else(|| (sheet.figures() + 1).to_string());
                    sheet
                        .add(
                            figure.chequered(self.look.is_chequered == Some(true)).caption(caption),
                        )
                        .map_err(|error| {
                            let cure = format!(
                                "use --limit {}, or fewer; a PDF takes the most",
                                sheet.figures()
                            );
                            bad_request(format!("there are too many solutions: {error}; {cure}"))
                        })?;
                }
                check_memory(sheet.memory(), sheet.figures())?;
            }
            Medium::Worksheet(sheet) => {
                sheet.add(event)?;
                check_memory(sheet.memory(), sheet.answers())?;
            }
        }
        let is_prompt = self.prompt > 0;
        self.prompt -= u64::from(is_prompt);
        Ok(written.and_then(|()| if is_prompt { out.flush() } else { Ok(()) }))
    }

    fn open(&mut self, topic: &Topic) {
        self.header = topic.header;
        let has_targets = topic.header.is_some_and(|it| it.problem == Problem::Rearrangement);
        self.json.iter_mut().for_each(|json| json.targets = has_targets.then(Spool::default));
        self.look.is_chequered.get_or_insert(topic.is_chequered());
        if let Medium::Sheet(sheet) = &mut self.medium {
            **sheet = sheet.clone().title(self.look.title.clone().unwrap_or_else(|| topic.title()));
        }
    }

    /// Writes the picture, if one is asked for, and says so.
    pub fn draw(&mut self) -> Result<Option<String>> {
        let Some((path, format)) = &self.look.file else { return Ok(None) };
        watch::begin("drawing");
        // What a stopped search has found is still to be drawn, if that takes only a moment.
        let (started, mut haste) = (Instant::now(), "");
        let is_late = || started.elapsed() > GRACE && watch::must_stop();
        let (figures, bytes) = match std::mem::replace(&mut self.medium, Medium::None) {
            Medium::Sheet(sheet) if sheet.figures() > 0 => {
                match sheet.render(&watch::control().stop_when(&is_late)) {
                    Err(error) if error.is_stopped() => {
                        haste = if *format == Format::Png {
                            ", with fewer pixels since time was up"
                        } else {
                            ""
                        };
                        (sheet.figures(), sheet.render_hastily(&watch::control())?)
                    }
                    bytes => (sheet.figures(), bytes?),
                }
            }
            Medium::Worksheet(sheet) if sheet.answers() > 0 || self.keeps_puzzles => {
                let is_late = || started.elapsed() > 3 * GRACE && watch::must_stop();
                let (figures, bytes) =
                    (sheet.figures(), sheet.render(&watch::control().stop_when(&is_late)));
                (figures, bytes.map_err(|error| error.about(path.display()))?)
            }
            _ => return Ok(Some("There is nothing to draw, so no file was written.".into())),
        };
        files::write(path, &bytes)?;
        Ok(Some(format!("Drew {} in {}{haste}.", counted(figures, "figure"), path.display())))
    }

    /// Ends the JSON object with `fields`.
    pub fn finish(self, mut fields: Value, out: &mut impl Write) -> io::Result<()> {
        watch::begin("");
        self.header.inspect(|header| fields["header"] = header.to_string().into());
        if let Some(grid) = self.grid.filter(|&grid| grid != Grid::Square) {
            fields["grid"] = grid.name().into();
        }
        self.json.map_or(Ok(()), |json| json.finish(&fields, out))
    }
}

/// A picture may take half of the memory, since a search may need the rest.
fn check_memory(needed: u64, figures: usize) -> Result<()> {
    if figures > 1 && watch::MEMORY.get().is_some_and(|allowed| needed > allowed / 2) {
        let fault = format!(
            "the memory holds only {} of these figures; use a lower --limit, or a larger --memory",
            figures - 1
        );
        return Err(Error::new(ErrorKind::MemoryLimit, fault));
    }
    Ok(())
}
