//! Finds the marks in a board's cells, and groups those that look alike.

use rustc_hash::FxHashMap;

use super::{LETTERS, Look, Reading, count, first};
use crate::grid::Square;
use crate::sight::survey::Stamp;

/// The most that two prints of one mark differ, and the most that two drawings of it by hand do.
const LIKENESS: [f32; 2] = [0.2, 0.3];

pub const SMUDGE: &str = "a mark is like no other, and may be a smudge";

/// What has been seen in each cell so far. It does not depend on the bias.
#[derive(Default)]
pub struct Marks {
    stamps: FxHashMap<Square, Option<Stamp>>,
}

fn is_mark(look: &Look, stamp: &Stamp) -> bool {
    stamp.strength > look.bias * (0.14 + 0.01 * look.survey.grain.min(8.0))
        && stamp.size > look.bias * 0.05
}

pub fn is_written_on(look: &Look, cell: Square) -> bool {
    Stamp::of(look.survey, cell).is_some_and(|it| is_mark(look, &it))
}

impl Marks {
    pub fn read(&mut self, look: &Look, reading: &mut Reading) {
        for (cell, ()) in reading.cells.iter() {
            self.stamps.entry(cell).or_insert_with(|| Stamp::of(look.survey, cell));
        }
        let stamp = |cell| self.stamps[&cell].as_ref().filter(|it| is_mark(look, it));
        let is_by_hand = look.survey.lattice.is_by_hand();
        let likeness = look.bias * LIKENESS[usize::from(is_by_hand)];
        // A mark joins the kind that has its nearest likeness among a few examples.
        let mut kinds = Vec::<(Option<u32>, Vec<&Stamp>)>::new();
        let colours = reading.marks.clone();
        let kind = |cell: Square, ()| {
            let (colour, Some(own)) = (colours.get(cell), stamp(cell)) else {
                return colours.get(cell).map(|tint| u32::MAX - tint);
            };
            let gap = |kind: &(_, Vec<&Stamp>)| {
                let gaps = kind
                    .1
                    .iter()
                    .filter(|_| kind.0 == colour)
                    .map(|it| own.difference(it, is_by_hand));
                gaps.fold(f32::MAX, f32::min)
            };
            let nearest = kinds.iter().map(gap).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            let kind = nearest
                .filter(|it| it.1 < likeness || kinds.len() > LETTERS.len())
                .map_or(kinds.len(), |it| it.0);
            if kind == kinds.len() {
                kinds.push((colour, Vec::new()));
            }
            if kinds[kind].1.len() < 4 {
                kinds[kind].1.push(own);
            }
            Some(kind as u32)
        };
        reading.marks = reading.cells.map(kind);
        if kinds.len() == 1
            && count(&reading.marks) == count(&reading.cells)
            && count(&reading.cells) > 1
        {
            reading.marks = reading.cells.map(|_, ()| None);
            reading.notes.push("Every cell has the same mark, which was passed over.");
        }
        let both = colours.iter().map(|it| it.0).find(|&cell| stamp(cell).is_some());
        if both.is_some() {
            reading.doubt(
                both,
                "a marked cell has another colour, which may or may not be part of its mark",
            );
        }
        let is_faint = |&cell: &Square| {
            let is_hatched = look.survey.is_hatched(cell);
            let is_alone = || {
                reading.marks.iter().filter(|it| Some(it.1) == reading.marks.get(cell)).count() == 1
            };
            stamp(cell).is_some_and(|it| it.strength < 0.3 || is_hatched) && is_alone()
        };
        let faint = reading.marks.iter().map(|it| it.0).take(100).find(is_faint);
        if let Some(cell) = faint {
            reading.doubt(Some(cell), SMUDGE);
        }
        if kinds.len() > LETTERS.len() {
            reading.doubt(None, "there are more kinds of mark than letters for them");
        } else if reading.dark.is_some() && count(&reading.marks) > 0 {
            reading.dark = None;
        }
        if look.viewing.has_colours
            && let Some(cell) = first(&reading.marks)
        {
            reading.doubt(
                Some(cell),
                "a mark gets a letter that may not be the one that it has in the other shape",
            );
        }
    }
}
