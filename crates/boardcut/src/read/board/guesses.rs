//! The meanings that a picture's symbols could have, and how likely each is.
//!
//! The picture usually settles it, since under the wrong meaning the board falls apart.

use super::key::Kinds;
use crate::read::choice::Standing::{self, Doubted, Plausible, Unusual};
use crate::read::options::{Blank, Form, ReadOptions};
use crate::read::symbols::{is_blank, is_cross, is_dark, is_light, is_solid};

/// Settings for the symbols, and the standing of the reading that they give.
type Guess = (ReadOptions, Standing);

fn blanks_are(blank: Blank, standing: Standing) -> Guess {
    (ReadOptions::new().blank(blank), standing)
}

fn only(cell: &str, standing: Standing) -> Guess {
    (ReadOptions::new().cell(cell), standing)
}

pub fn guesses(kinds: &Kinds, options: &ReadOptions) -> Vec<Guess> {
    let is_outline = kinds.table.regions.as_ref().is_some_and(|regions| !regions.is_ruled());
    let typed_blanks = Vec::from_iter(kinds.blanks.iter().filter(|blank| !blank.is_empty()));
    let is_letter = |symbol: &&str| symbol.parse().is_ok_and(char::is_alphanumeric);
    let each_alone = |symbols: &[&str]| {
        let whole = symbols.iter().filter(|&&cell| kinds.fills(|it| it == cell));
        Vec::from_iter(whole.map(|cell| only(cell, Plausible)))
    };
    match (&kinds.blanks[..], &kinds.others[..]) {
        _ if kinds.is_numbered() || kinds.is_chessboard() => vec![(ReadOptions::new(), Plausible)],
        _ if is_outline => vec![blanks_are(Blank::Cell, Plausible)],
        // Two symbols, such as two colours or two words, may be a cell and none.
        ([], pair @ [a, b])
            if !pair.iter().all(is_letter)
                && kinds.solid != Some("#")
                && !(kinds.solid.is_some() && pair.iter().any(is_letter)) =>
        {
            let alone = each_alone(pair);
            let ground = [a, b].into_iter().find(|it| matches!(**it, "⬛" | "❌"));
            let is_on_ground = matches!(&alone[..], [(only, _)] if ground.is_some_and(|it| only.cell.as_deref() != Some(it)));
            [alone, Vec::from_iter((!is_on_ground).then(|| blanks_are(Blank::Cell, Plausible)))]
                .concat()
        }
        ([], _) => vec![(ReadOptions::new(), Plausible)],
        (_, []) if typed_blanks.len() < 2 => vec![blanks_are(Blank::Cell, Plausible)],
        (blanks, []) => [each_alone(blanks), vec![blanks_are(Blank::Cell, Unusual)]].concat(),
        _ => {
            let mut all = among_blanks(kinds, options);
            // One kind of blank may be the cells, and the other none.
            let second_kind = typed_blanks.len() > 1 && kinds.solid.is_none();
            all.extend(typed_blanks.iter().filter(|_| second_kind).map(|cell| only(cell, Unusual)));
            all
        }
    }
}

/// For a picture that has both blanks and other symbols.
fn among_blanks(kinds: &Kinds, options: &ReadOptions) -> Vec<Guess> {
    let &ReadOptions { is_packing, has_parts, .. } = options;
    let (table, blank, other) = (kinds.table, kinds.blanks[0], kinds.others[0]);
    let is_typed = |symbol: &str| !kinds.blanks.contains(&symbol);
    let typed = kinds.shape(is_typed);
    let is_sparse = 3 * typed.iter().count() <= table.squares.iter().count();
    // Scattered marks make many small parts, and shapes make a few large ones.
    let are_shapes =
        has_parts && !is_sparse && 4 * typed.parts(|_, _| true).1 <= typed.iter().count();
    let (is_connected, fills) = (typed.is_connected(), are_shapes || kinds.fills(is_typed));
    let is_letter = |blank: &&str| !is_blank(blank) && *blank != "0";
    let has_letter = kinds.blanks.iter().any(is_letter);
    if has_letter && table.symbols.len() == 2 && kinds.alternate(|it| it == blank, |it| it == other)
    {
        return vec![blanks_are(Blank::Cell, Plausible)];
    }
    // With a usual symbol for a cell, blanks are seldom cells too.
    let has_cell_symbol = kinds.solid.is_some() || kinds.is_filled();
    let could_be_mark =
        kinds.blanks.iter().any(|it| is_cross(it) || (*it == "0" && kinds.solid == Some("#")));
    let is_drawn = table.regions.is_some() || table.form == Form::Boxes;

    let mut all = Vec::new();
    if has_cell_symbol || could_be_mark || fills || !is_drawn {
        // A packing's board may well be in several parts.
        let may_be_apart = !is_connected && (is_packing || could_be_mark);
        all.push(blanks_are(Blank::Hole, if may_be_apart { Unusual } else { Plausible }));
    }
    let as_cells = match () {
        () if could_be_mark => Some(Plausible),
        () if kinds.solid.is_some() => None,
        // Between drawn lines an empty square looks like a cell, and so it does beside laid pieces.
        () if fills => (!has_cell_symbol && (is_drawn || (is_packing && kinds.are_patches())))
            .then_some(Plausible),
        () if has_cell_symbol && has_letter => Some(Unusual),
        () if has_cell_symbol && !is_sparse => {
            Some(Doubted(format!("'{other}' is a usual symbol for a cell")))
        }
        () => Some(Plausible),
    };
    all.extend(as_cells.map(|standing| blanks_are(Blank::Cell, standing)));
    // The other way round, as in a maze or a crossword.
    let may_block = is_solid(other) || is_cross(other) || other == "1";
    if table.symbols.len() == 2
        && may_block
        && !fills
        && (is_sparse || !is_connected)
        && kinds.fills(|it| it == blank)
    {
        let is_usual = !is_connected && is_dark(other) && is_light(blank);
        all.push(only(blank, if is_usual { Plausible } else { Unusual }));
    }
    all
}

impl Kinds<'_, '_> {
    /// Whether these symbols alone make one shape that reaches every side of the picture.
    fn fills(&self, is_cell: impl Fn(&str) -> bool) -> bool {
        let (own, all) = (self.shape(is_cell).cropped(), self.shape(|_| true).cropped());
        own.is_connected() && (own.rows, own.columns) == (all.rows, all.columns)
    }

    /// Whether the cells of each label hang together, as those of a piece do, and are several.
    fn are_patches(&self) -> bool {
        let named = self.table.map(|symbol| (!self.blanks.contains(&symbol)).then_some(symbol));
        let patches = named.parts(|a, b| named.get(a) == named.get(b)).1;
        patches == self.others.len() && 2 * patches <= named.iter().count()
    }
}
