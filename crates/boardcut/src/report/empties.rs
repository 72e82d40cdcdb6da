//! Packings in a table, by the cells that they leave empty.

use num_bigint::BigUint;

use super::audience::Audience;
use super::count::Class;
use super::query::Search;
use crate::error::Result;
use crate::grid::{Convention, Puzzle};
use crate::solve::Row;
use crate::words::{align, counted};

/// The most rows that a sentence names.
const MOST_NAMED: usize = 6;

/// Gives the table and its extremes, and returns just those fields.
pub fn tell(
    puzzle: &Puzzle,
    rows: &[Row],
    convention: Convention,
    audience: &mut dyn Audience,
) -> Result<Search> {
    let class = |(cells, count): &Row| Class {
        class: puzzle.list(cells),
        count: count.into(),
        parts: Vec::new(),
    };
    let classes = Vec::from_iter(rows.iter().map(class));
    let counts = || rows.iter().map(|row| &row.1).filter(|&count| *count != BigUint::ZERO);
    let (Some(fewest), Some(most)) = (counts().min(), counts().max()) else {
        return Ok(Search { classes, ..Search::default() });
    };
    let with = |count: &BigUint| {
        let classes = classes.iter().filter(|class| class.count.0 == *count);
        Vec::from_iter(classes.map(|class| class.class.clone()))
    };
    let (hardest, easiest, impossible) = (with(fewest), with(most), with(&BigUint::ZERO));

    let mut cells = vec![vec!["Empty".to_owned(), "Ways".to_owned()]];
    cells.extend(classes.iter().map(|it| vec![it.class.clone(), it.count.to_string()]));
    let mut text = align(&cells);
    text += &format!("\nHardest, with {fewest}: {}", some_of(&hardest));
    text += &format!("\nEasiest, with {most}: {}", some_of(&easiest));
    if !impossible.is_empty() {
        text += &format!("\nImpossible: {}", some_of(&impossible));
    }
    audience.line(&text)?;
    audience.notice(&format!("Each row is a puzzle of its own. {}", convention.meaning()))?;
    Ok(Search { classes, hardest, easiest, ..Search::default() })
}

fn some_of(names: &[String]) -> String {
    let named = names[..names.len().min(MOST_NAMED)].join(" | ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => named,
        others => format!("{named} | and {}", counted(others, "other")),
    }
}
