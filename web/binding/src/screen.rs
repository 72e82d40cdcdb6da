//! What the page is sent while a job runs, and its words for the library's remedies.

use boardcut::draw::{Figure, Format, Sheet, Style};
use boardcut::error::{Remedy, Result};
use boardcut::report::{Audience, Exhibit};
use boardcut::search::Control;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Progress(f64),
    Answer(Answer),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Answer {
    svg: String,
    index: Option<String>,
}

/// Sends each answer as a picture, but for those that the page has.
pub struct Screen {
    skip: u64,
    seen: u64,
}

impl Screen {
    pub fn after(skip: u64) -> Self {
        Screen { skip, seen: 0 }
    }
}

impl Audience for Screen {
    fn show(&mut self, exhibit: Exhibit) -> Result<()> {
        self.seen += 1;
        if self.seen > self.skip {
            show(exhibit.figure, Some(self.seen.to_string()))
        } else {
            Ok(())
        }
    }

    fn word(&self, remedy: &Remedy) -> String {
        word(remedy)
    }
}

pub fn word(remedy: &Remedy) -> String {
    match remedy {
        Remedy::SettleBlank => "say under the text what a blank is".into(),
        Remedy::BlankIsCell => "say under the text that a blank is a cell".into(),
        Remedy::NameCell => "type '#' for a cell and '.' for none".into(),
        Remedy::CellWidth(_) => "type one character for each cell".into(),
        Remedy::Pack => "choose Pack".into(),
        Remedy::NameSet => "choose a set from the menu".into(),
        Remedy::AllowEmpty => "tick the box that lets cells stay empty".into(),
        Remedy::OtherSeed => "try fewer pieces".into(),
        Remedy::MoreMemory => String::new(),
        other => other.to_string(),
    }
}

pub fn send(report: &Report) {
    post_message(&serde_json::to_string(report).expect("it is plain data"));
}

pub fn show(figure: Figure, index: Option<String>) -> Result<()> {
    svg([figure]).map(|svg| send(&Report::Answer(Answer { svg, index })))
}

pub fn svg(figures: impl IntoIterator<Item = Figure>) -> Result<String> {
    let mut sheet = Sheet::new(Format::Svg, Style::Walls);
    figures.into_iter().try_for_each(|figure| sheet.add(figure))?;
    Ok(String::from_utf8_lossy(&sheet.render(&Control::new().threads(1))?).into_owned())
}
