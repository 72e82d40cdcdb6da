//! Every form that fits a picture, with every meaning that its symbols could have.

use super::candidate::Candidate;
use super::enclosed::without_holes;
use super::key::Kinds;
use super::{doubts, guesses};
use crate::error::{Error, Remedy, Result};
use crate::grid::Board;
use crate::read::choice::Standing;
use crate::read::forms::{self, Table, check_area};
use crate::read::options::{Blank, Form, ReadOptions};
use crate::read::symbols::quoted;
use crate::read::text::Span;

/// Every reading of some lines that their grammar allows. There is at least one.
pub fn candidates<'a>(
    lines: &[Span<'a>],
    options: &ReadOptions,
    has_header: bool,
) -> Result<Vec<Candidate<'a>>> {
    let (mut all, mut miss) = (Vec::new(), None);
    for table in forms::read(lines, options)? {
        let add = |table| add_candidates(table, options, has_header, &mut all);
        if let Err(error) = without_holes(table).and_then(|it| it.into_iter().try_for_each(add)) {
            miss = miss.or(Some(error));
        }
    }
    all.retain(|candidate| candidate.board.area() > 0);
    if all.first().is_some_and(|first| first.table.form == Form::Coordinates) {
        all.retain(|it| it.table.form == Form::Coordinates || it.standing == Standing::Plausible);
    }
    // If even the smallest is too large, it does not matter which was meant.
    match all.iter().map(|candidate| candidate.board.area()).min() {
        Some(least) => check_area(least, lines[0])?,
        None => {
            return Err(miss.unwrap_or_else(|| {
                lines[0].error("the picture has no cells; type '#' for each cell")
            }));
        }
    }
    // Whoever names the form has seen the doubt.
    if let ([only], Some(_)) = (&mut all[..], options.form) {
        only.standing = Standing::Plausible;
    }
    Ok(all)
}

fn add_candidates<'a>(
    table: Table<'a>,
    options: &ReadOptions,
    has_header: bool,
    all: &mut Vec<Candidate<'a>>,
) -> Result<()> {
    let kinds = Kinds::of(&table, options);
    if let Some(cell) = options.cell.as_deref().filter(|&cell| table.texts().all(|it| it != cell)) {
        return Err(Error::invalid(
            Remedy::OtherCell.after(format!("the board has no {}, ", quoted(cell))),
        ));
    }
    let is_plain = doubts::is_plain(&kinds, &kinds.key(&ReadOptions::new()).board(&table), options);
    let is_told = options.settles_symbols() && table.form != Form::Coordinates;
    let guesses = match is_told || is_plain {
        true => vec![(options.clone(), Standing::Plausible)],
        false => guesses::guesses(&kinds, options),
    };
    let mut ending = Ok(());
    for (settings, standing) in guesses {
        let key = kinds.key(&settings);
        if !is_plain && let Err(error) = doubts::check(&table, &key, options, has_header) {
            ending = Err(error);
            continue;
        }
        let (board, is_open) = (key.board(&table), options.form.is_none());
        let doubt = match table.pairs() {
            _ if options.has_sums && board.cells.is_connected() => None,
            Some(pairs) if is_open && pairs.iter().flatten().any(|it| !(0..=1).contains(it)) => {
                Some("its rows look like coordinates".into())
            }
            _ if is_told || is_plain => None,
            _ if table.is_of_triples() => {
                Some("each row looks like a row, a column and a value".into())
            }
            // It is known to fall apart, and is still a rival.
            _ if standing == Standing::Unusual && settings.blank == Some(Blank::Hole) => None,
            _ => doubts::reason(&table, &key, &board, options.has_parts),
        };
        // No meaning of the blanks mends a doubt about the marks, so none is advised.
        let is_of_marks = doubt.is_some()
            && (board.cells.is_connected()
                || table.is_of_triples()
                || (board.has_labels() && doubts::has_heading(&table)));
        let settings = if is_of_marks { ReadOptions::new() } else { settings };
        let mut standing = doubt.map_or(standing, Standing::Doubted);
        if table.form == Form::Inverted && is_open {
            // The top left triangle points up. The other way is offered if it mends the board.
            let is_same_key =
                |it: &&Candidate| it.table.form != Form::Inverted && it.key.roles == key.roles;
            let parts = |board: &Board| board.cells.parts(|_, _| true).1;
            if all
                .iter()
                .find(is_same_key)
                .is_none_or(|upright| parts(&upright.board) <= parts(&board))
            {
                continue;
            }
            standing = if standing == Standing::Plausible { Standing::Unusual } else { standing };
        }
        let settings =
            ReadOptions { form: Some(table.form), cell_width: table.cell_width, ..settings };
        let is_guess = !(is_plain || is_told || options.has_sums) && is_open;
        all.push(Candidate {
            board,
            table: table.clone(),
            key,
            settings,
            standing,
            is_plain,
            is_guess,
        });
    }
    ending
}
