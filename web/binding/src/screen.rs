//! What the page is sent while a job runs, and its words for the library's remedies.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use boardcut::draw::{Figure, Format, Sheet, Style};
use boardcut::error::{Remedy, Result, Rival};
use boardcut::report::present::exhibits;
use boardcut::report::{Event, Found, Listener, Narrator, Report, Words};
use boardcut::search::Control;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone may not have more to give.
const MEMORY: u64 = 1_000_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);

    /// In milliseconds.
    #[wasm_bindgen(js_namespace = Date)]
    pub fn now() -> f64;
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum News {
    /// The share of the work that is done.
    Share(f64),
    /// What a search asks.
    Statement(String),
    Notice(String),
    Answer(Answer),
    /// Those of a book, as SVG.
    Pages(Vec<String>),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Answer {
    svg: String,
    index: Option<String>,
    caption: Option<String>,
    /// As in the command's JSON. A row of the table by shape has none.
    #[cfg_attr(feature = "typescript", ts(type = "(number | null)[][] | null"))]
    solution: Value,
    /// How the pieces of a rearrangement fill its target.
    #[cfg_attr(feature = "typescript", ts(type = "(number | null)[][] | null"))]
    target: Value,
}

/// The library's reply, in the page's words.
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply<T>(#[cfg_attr(feature = "typescript", ts(as = "T"))] pub Report<T>);

/// Sends the statement of a puzzle, and each answer as a picture.
pub struct Screen {
    narrator: Narrator,
    /// The page words the outcome of a search itself, so these are sent only when they add to that.
    notices: Vec<String>,
    skip: u64,
    seen: u64,
}

impl News {
    pub fn send(&self) {
        post_message(&json(self));
    }
}

impl<T: Serialize> Serialize for Reply<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0.json(word).serialize(serializer)
    }
}

impl Screen {
    /// It passes over the first `skip` answers.
    pub fn after(skip: Option<u64>) -> Self {
        let (narrator, skip) = (Narrator::new(word), skip.unwrap_or(0));
        Screen { narrator, notices: Vec::new(), skip, seen: 0 }
    }

    pub fn send_notices(&mut self) {
        self.notices.drain(..).for_each(|notice| News::Notice(notice).send());
    }

    fn show(&self, found: &Found) -> Result<()> {
        let exhibit = found.exhibit()?;
        // An entry of a listing has an index of its own, which its caption only repeats.
        let (index, caption) = match json!(found.details()).get("index") {
            Some(index) => (index.as_str().map(String::from), None),
            // The page numbers its answers itself, and says whether they are proved.
            None if found.target().is_some() => {
                let sizes = exhibit.caption.and_then(|it| Some(it.split_once(": ")?.1.into()));
                (Some(self.seen.to_string()), sizes)
            }
            None => (Some(self.seen.to_string()), exhibit.caption),
        };
        let (svg, solution, target) = (svg(exhibit.figure)?, json!(found), json!(found.target()));
        News::Answer(Answer { svg, index, caption, solution, target }).send();
        Ok(())
    }

    /// Sends each row of a table by shape as an answer, under the library's own caption.
    pub fn show_shapes(&self, event: &Event) -> Result<()> {
        for exhibit in exhibits(event)?.into_iter().skip(self.skip as usize) {
            let (svg, caption) = (svg(exhibit.figure)?, exhibit.caption);
            let (solution, target) = (Value::Null, Value::Null);
            News::Answer(Answer { svg, index: None, caption, solution, target }).send();
        }
        Ok(())
    }
}

impl Listener for Screen {
    fn hear(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Posed(task) => {
                self.send_notices();
                News::Statement(task.statement()).send();
            }
            Event::Found(found) => {
                self.seen += 1;
                if self.seen > self.skip {
                    self.show(&found)?;
                }
            }
            _ => {
                for words in self.narrator.tell(&event) {
                    if let Words::Notice(notice) = words {
                        self.notices.push(notice);
                    }
                }
            }
        }
        Ok(())
    }
}

pub fn control() -> Control<'static> {
    static THOUSANDTHS: AtomicU32 = AtomicU32::new(0);
    Control::new().threads(1).memory(MEMORY).on_progress(&|share| {
        let now = (share * 1000.0) as u32;
        if THOUSANDTHS.swap(now, Relaxed) != now {
            News::Share(share).send();
        }
    })
}

/// Each names a control of the page; one that the page lacks drops its clause.
pub fn word(remedy: &Remedy) -> String {
    const FLIP: &str = "choose “Pieces may be turned over”";
    const SUMS: &str = "tick “Equal sums”";
    match remedy {
        Remedy::Choose(rivals) => Rival::list(rivals, |settings| match settings {
            [("blank", blank)] => {
                let meaning = if blank == "hole" { "no cell" } else { "a cell" };
                Some(format!("choose “A blank is {meaning}”, under the text"))
            }
            [("sums", _)] => Some(SUMS.into()),
            _ => None,
        }),
        Remedy::DotIsCell => "type '#' for them, and '.' for the others".into(),
        Remedy::CellWidth => "type one '#' for each cell".into(),
        Remedy::RemoveCentre => "remove the central cell".into(),
        Remedy::AllowFlip | Remedy::LeaveOut(_) => FLIP.into(),
        Remedy::EditHeader(..) => format!("{remedy}, or {FLIP}"),
        Remedy::Header(Some(line)) => format!("the header on line {line} of the text"),
        Remedy::Option("piece_set") => "the menu beside Pack".into(),
        Remedy::Option("leave") => "“Leave empty”".into(),
        Remedy::Option("any_shape") => "“Any shape”".into(),
        Remedy::Option("sums") => "“Equal sums”".into(),
        Remedy::Option(name) => format!("“{name}”"),
        Remedy::NamePieces => "fill in the number of pieces".into(),
        Remedy::NameShapes => "choose Rearrange, and fill in the target".into(),
        Remedy::Sums => SUMS.into(),
        Remedy::Split => "cut it in Solve".into(),
        Remedy::Pack => "choose Pack".into(),
        Remedy::NameSet => "choose some pieces from the menu beside Pack".into(),
        Remedy::AllowEmpty => "tick “Cells may stay empty”".into(),
        Remedy::Leave => "fill in “Leave empty”".into(),
        Remedy::OtherSeed | Remedy::Marks(_) => "choose another kind or grade".into(),
        Remedy::AllowSeveral => "leave that puzzle out".into(),
        Remedy::MoreMemory | Remedy::Subdivide(_) | Remedy::Diagonals => String::new(),
        other => other.to_string(),
    }
}

pub fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("it is plain data")
}

pub fn svg(figure: Figure) -> Result<String> {
    let mut sheet = Sheet::new(Format::Svg, Style::Walls);
    sheet.add(figure)?;
    Ok(String::from_utf8_lossy(&sheet.render(&Control::new().threads(1))?).into_owned())
}
