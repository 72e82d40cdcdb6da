//! `split --unique` and `split --hint`: for one who sets a puzzle, or is stuck on one.

use boardcut::{Board, Control, Dissection, ErrorKind, Figure, Hint, Split, Style, Uniqueness};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::console::{Console, counted};
use crate::failure::{Result, Status};
use crate::gallery::{Exhibit, Gallery, comment};
use crate::watch::Watch;

#[derive(Args)]
pub struct SetterArgs {
    /// Stop at a second distinct answer, and show where the two differ
    #[arg(long, requires = "pieces", conflicts_with_all = ["count", "limit", "fixed"])]
    unique: bool,
    /// Show no answer, only a straight stretch of the cut, or a piece
    #[arg(long, value_enum, value_name = "KIND", num_args = 0..=1, default_missing_value = "cut",
          requires = "pieces", conflicts_with_all = ["count", "limit", "fixed", "unique"])]
    hint: Option<HintName>,
    /// How many hints to show [default: 1]
    #[arg(long, value_name = "N", requires = "hint", value_parser = clap::value_parser!(u32).range(1..))]
    hints: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum HintName {
    Cut,
    Piece,
}

pub struct Review<'a> {
    pub split: Split<'a>,
    pub board: &'a Board,
    /// The task, for a worksheet.
    pub statement: String,
    pub is_worksheet: bool,
    pub gallery: Gallery,
}

impl SetterArgs {
    pub fn is_on(&self) -> bool {
        self.unique || self.hint.is_some()
    }

    pub fn run(&self, mut review: Review, watch: &Watch, console: &mut Console) -> Result<Status> {
        // One thread meets the answers in one order, so that later hints follow on from earlier.
        let search = |&control: &Control| {
            review.split.uniqueness(&if self.unique { control } else { control.threads(1) })
        };
        let found = match watch.run("searching", search) {
            Err(error) if error.kind() == ErrorKind::Stopped => {
                console.notice(format!(
                    "Incomplete: {}, with fewer than two answers.",
                    watch.reason()
                ))?;
                let fields = json!({ "distinct": null, "fixed": null, "complete": false, "found": "0", "unique": null });
                return review.gallery.close(fields, console).map(|()| Status::Stopped);
            }
            found => found?,
        };
        let mut fields = fields(&found);
        match (self.hint, found.answers.first()) {
            (Some(kind), Some(answer)) => {
                fields["hints"] = self.show_hints(kind, answer, &mut review, console)?
            }
            _ => show_answers(&found, &mut review, console)?,
        }
        console.notice(match found.answers.len() {
            0 => format!("No solution: {}.", review.split.obstacle().as_deref().unwrap_or("a complete search finds none")),
            1 => "Unique: a complete search finds one distinct answer.".into(),
            _ if self.unique => format!(
                "Not unique: these two answers differ in {}. A new mark there may rule one out, and `boardcut design` can place it.",
                counted(found.differences.len(), "cell")
            ),
            _ => "There is more than one answer, and the hint is for one of them.".into(),
        })?;
        if self.unique && found.answers.len() > 1 {
            review
                .gallery
                .remark("It has more than one answer. These two differ in the hatched squares.");
        }
        review.gallery.close(fields, console)?;
        Ok(if found.answers.is_empty() { Status::No } else { Status::Answered })
    }

    fn show_hints(
        &self,
        kind: HintName,
        answer: &Dissection,
        Review { board, statement, is_worksheet, gallery, .. }: &mut Review,
        console: &mut Console,
    ) -> Result<Value> {
        let (mut hints, noun) = match kind {
            HintName::Cut => (Hint::stretches(answer), "straight cut"),
            HintName::Piece => (Hint::pieces(answer), "piece"),
        };
        let all = counted(hints.len(), noun);
        hints.truncate(self.hints.unwrap_or(1) as usize);
        let caption = format!("Hint: {} of {all}", hints.len());
        let figure = hints.iter().fold(Figure::from(board.clone()), Figure::hint);
        if gallery.text_style().is_some() {
            // Letters could not show a cut.
            console.line(comment(&caption) + figure.text(Style::Walls, false).trim_end())?;
        } else if *is_worksheet {
            gallery.pose("", statement, [figure.caption(caption)]);
            let figure = Figure::from(answer.clone()).on(board)?;
            gallery.show(
                Exhibit { figure, dissection: None, caption: None, details: None },
                console,
            )?;
        } else {
            gallery.show(
                Exhibit { figure, dissection: None, caption: Some(caption), details: None },
                console,
            )?;
        }
        Ok(hints
            .iter()
            .map(|hint| json!({ "cells": hint.cells(), "walls": hint.walls() }))
            .collect())
    }
}

fn show_answers(found: &Uniqueness, review: &mut Review, console: &mut Console) -> Result<()> {
    let Review { board, statement, gallery, .. } = review;
    gallery.pose("", statement, [board.clone().into()]);
    for answer in &found.answers {
        let figure = Figure::from(answer.clone()).on(board)?.highlight(&found.differences);
        gallery.show(
            Exhibit { figure, dissection: Some(answer), caption: None, details: None },
            console,
        )?;
    }
    if gallery.text_style() == Some(Style::Letters) && !found.differences.is_empty() {
        let symbol = |at: (usize, usize)| match found.differences.binary_search(&at) {
            Ok(_) => '*',
            Err(_) if board.contains(at.0, at.1) => '#',
            Err(_) => '.',
        };
        let row = |r| comment(&String::from_iter((0..board.columns()).map(|c| symbol((r, c)))));
        let rows: String = (0..board.rows()).map(row).collect();
        console.line(format_args!("\n{}{}", comment("They differ at each *:"), rows.trim_end()))?;
    }
    Ok(())
}

fn fields(Uniqueness { answers, differences, outcome, .. }: &Uniqueness) -> Value {
    let mut fields = json!({
        "distinct": outcome.distinct().map(ToString::to_string),
        "fixed": outcome.fixed().map(ToString::to_string),
        "complete": outcome.is_complete(),
        "convention": "distinct",
        "unique": answers.len() == 1,
    });
    if answers.len() > 1 {
        (fields["found"], fields["differences"]) = ("2".into(), json!(differences));
    }
    fields
}
