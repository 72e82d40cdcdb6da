//! Splitting and packing: a run of answers as pictures, and then their number.

use std::ops::ControlFlow;

use boardcut::{
    Control, Convention, Dissection, Figure, Outcome, Pack, PieceSet, Puzzle, Split, Turning,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::source::Source;
use crate::{Failure, Result, report, svg};

#[derive(Deserialize)]
pub struct Solve {
    source: Source,
    task: Task,
    flip: bool,
    fixed: bool,
    /// Answers come in one order, so a later run passes over those that the page has.
    skip: usize,
    take: usize,
    /// Whether to count the rest.
    count: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Task {
    Split { pieces: usize },
    Pack { set: Option<String>, empty: bool },
}

pub fn turning(may_flip: bool) -> Turning {
    if may_flip { Turning::Flip } else { Turning::NoFlip }
}

impl Solve {
    pub fn run(&self, control: &Control) -> Result<Value> {
        let (puzzle, _) = self.source.read()?;
        match &self.task {
            Task::Split { pieces } => self.split(&puzzle, *pieces, control),
            Task::Pack { set, empty } => self.pack(puzzle, set.as_deref(), *empty, control),
        }
    }

    fn split(&self, puzzle: &Puzzle, pieces: usize, control: &Control) -> Result<Value> {
        if !puzzle.pieces().is_empty() {
            return Err(Failure::Bad("this text has pieces of its own; choose Pack".into()));
        }
        let split = Split::new(puzzle.board(), pieces)?.turning(turning(self.flip));
        let mut seen = 0;
        let show = |answer| self.show(&mut seen, || Figure::from(answer).on(puzzle.board()));
        let outcome = split.solve(self.convention(), control, show)?;
        let outcome =
            if self.count && !outcome.is_complete() { split.count(control)? } else { outcome };
        reply(&outcome, || {
            Ok(split.obstacle().unwrap_or_else(|| "a complete search finds none".into()))
        })
    }

    fn pack(
        &self,
        mut puzzle: Puzzle,
        set: Option<&str>,
        empty: bool,
        control: &Control,
    ) -> Result<Value> {
        if let Some(name) = set {
            let set = PieceSet::ALL.iter().find(|set| set.name() == name);
            let unknown = || {
                Failure::Bad(format!(
                    "there is no set of pieces called {name}; choose one from the menu"
                ))
            };
            puzzle = puzzle.with_set(*set.ok_or_else(unknown)?)?;
        }
        let puzzle = if empty { puzzle.allow_empty() } else { puzzle };
        let pack = Pack::new(&puzzle)?.turning(turning(self.flip));
        let mut seen = 0;
        let figure = |answer: &Dissection| Figure::from(answer.clone()).within(puzzle.board());
        let outcome = pack.solve(self.convention(), control, |packing| {
            self.show(&mut seen, || figure(packing.dissection()))
        })?;
        let outcome =
            if self.count && !outcome.is_complete() { pack.count(control)? } else { outcome };
        reply(&outcome, || Ok(pack.reason(control)?))
    }

    fn convention(&self) -> Convention {
        if self.fixed { Convention::Fixed } else { Convention::Distinct }
    }

    fn show(
        &self,
        seen: &mut usize,
        figure: impl FnOnce() -> std::result::Result<Figure, boardcut::Error>,
    ) -> ControlFlow<()> {
        *seen += 1;
        // An answer always lies on its own board, and a board of this page fits a picture.
        if *seen > self.skip
            && let Ok(svg) = figure().map_err(Failure::from).and_then(|figure| svg([figure]))
        {
            report(&json!({ "answer": { "svg": svg, "index": seen.to_string() } }));
        }
        if *seen < self.skip.saturating_add(self.take) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

fn reply(outcome: &Outcome, reason: impl FnOnce() -> Result<String>) -> Result<Value> {
    let [distinct, fixed] =
        [outcome.distinct(), outcome.fixed()].map(|count| count.map(ToString::to_string));
    let reason = (fixed.as_deref() == Some("0")).then(reason).transpose()?;
    Ok(json!({ "distinct": distinct, "fixed": fixed, "reason": reason }))
}
