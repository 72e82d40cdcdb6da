//! Drawings that are read, checked and made into files.

use boardcut::grid::{Grid, Problem};
use boardcut::read::{Answers, Source};
use boardcut::report;
use pyo3::Bound;

use super::{Answer, Work, reporting, rules, source};
use crate::errors::Raised;
use crate::keywords::{Keywords, required};
use crate::sheet::Sheet;

pub fn answers(keywords: Keywords, source: Option<&Source>) -> Raised<Option<Answers>> {
    let Some(text) = keywords.get::<Vec<u8>>("text")? else { return Ok(None) };
    let answers = Answers::new(required("name", keywords.get::<String>("name")?)?, text)?;
    Ok(Some(answers.on(source, keywords.named::<Grid>("grid")?)))
}

pub fn check(keywords: Keywords) -> Raised<Work> {
    let source = source(keywords)?;
    let answers = required("drawing", answers(keywords, source.as_ref())?)?;
    let (kind, leaves_cells) = (keywords.named("kind")?, keywords.flag("leaves_cells")?);
    let rules = report::rules_to_check(&answers, kind, rules(keywords)?, leaves_cells)?;
    let rules = source.iter().fold(rules, |rules, source| source.rules(rules));
    source.as_ref().filter(|_| rules.problem != Problem::Packing).map(Source::board).transpose()?;
    Ok(reporting(move |_, audience| {
        let puzzle = source.as_ref().map(|source| &source.puzzle);
        report::check(&answers, puzzle, rules, audience)
    }))
}

pub fn draw(keywords: Keywords) -> Raised<Work> {
    let source = source(keywords)?;
    let answers = answers(keywords, source.as_ref())?;
    let limit = keywords.number("limit", 1..=usize::MAX)?.unwrap_or(usize::MAX);
    Ok(reporting(move |_, audience| {
        report::draw(answers.as_ref(), source.as_ref(), limit, audience)
    }))
}

pub fn render(keywords: Keywords) -> Raised<Work> {
    let sheet = required("sheet", keywords.get::<Bound<Sheet>>("sheet")?)?;
    let sheet = required("sheet", sheet.borrow_mut().sheet.take())?;
    Ok(Box::new(move |control, _| Ok(Answer { file: sheet.render(control)?, ..Answer::default() })))
}
