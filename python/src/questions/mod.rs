//! Keywords in, one call of the library out.

mod counting;
mod drawing;
mod printing;
mod solving;

use boardcut::draw::Figure;
use boardcut::error::Result;
use boardcut::grid::Header;
use boardcut::read;
use boardcut::report::{Audience, Report};
use boardcut::search::{Control, Stopped};
use pyo3::Py;
use serde::Serialize;

use crate::errors::{Raised, invalid};
use crate::keywords::Keywords;
use crate::source::Source;

/// A question that needs Python no more.
pub type Work = Box<dyn FnOnce(&Control, &mut dyn Audience) -> Result<Answer> + Send>;

#[derive(Default)]
pub struct Answer {
    pub is_stopped: bool,
    pub data: serde_json::Value,
    pub file: Vec<u8>,
    /// They follow those that were shown.
    pub figures: Vec<Figure>,
}

impl<T: Serialize> From<Report<T>> for Answer {
    fn from(report: Report<T>) -> Self {
        let (is_stopped, data) = (report.is_stopped(), serde_json::json!(report.data));
        Answer { is_stopped, data, ..Answer::default() }
    }
}

pub fn prepare(question: &str, keywords: Keywords) -> Raised<Work> {
    match question {
        "count" => counting::count(keywords),
        "oeis" => counting::oeis(keywords),
        "recurrence" => counting::recurrence(keywords),
        "verify" => counting::verify(keywords),
        "devices" => Ok(counting::devices()),
        "list" => counting::list(keywords),
        "split" => solving::search(keywords, boardcut::report::split),
        "pack" => solving::search(keywords, boardcut::report::pack),
        "parity" => solving::search(keywords, boardcut::report::parity),
        "unlike" => solving::search(keywords, boardcut::report::unlike),
        "unique" => solving::search(keywords, boardcut::report::unique),
        "explain" => solving::reason(keywords, true),
        "next_step" => solving::reason(keywords, false),
        "hint" => solving::hint(keywords),
        "design" => solving::design(keywords),
        "book" => printing::book(keywords),
        "lesson" => printing::lesson(keywords),
        "check" => drawing::check(keywords),
        "draw" => drawing::draw(keywords),
        "render" => drawing::render(keywords),
        other => Err(invalid(format!("'{other}' needs a later version of boardcut")).into()),
    }
}

fn reporting<T: Serialize>(
    ask: impl FnOnce(&Control, &mut dyn Audience) -> Result<Report<T>> + Send + 'static,
) -> Work {
    Box::new(|control, audience| ask(control, audience).map(Answer::from))
}

fn source(keywords: Keywords) -> Raised<Option<read::Source>> {
    Ok(keywords.get::<Py<Source>>("board")?.map(|source| source.get().read.clone()))
}

fn rules(keywords: Keywords) -> Raised<Header> {
    let mut rules = Header::default();
    rules.turning = keywords.named("turning")?.unwrap_or_default();
    rules.is_chequered = keywords.flag("chequered")?;
    rules.has_corner_diagonals = keywords.flag("corner_diagonals")?;
    (rules.allows_empty, rules.covers_most) =
        (keywords.flag("allow_empty")?, keywords.flag("most")?);
    Ok(keywords.all_named("piece_set")?.into_iter().try_fold(rules, Header::with_set)?)
}
