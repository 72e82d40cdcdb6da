//! Finds the marks in a board's cells, and groups those that look alike.

use rustc_hash::FxHashMap;

use super::{LETTERS, Look, Reading, count, first, share};
use crate::grid::{Square, Squares};
use crate::sight::survey::Stamp;

/// The most that two prints of one mark differ, and the most that two drawings of it by hand do.
const LIKENESS: [f32; 2] = [0.2, 0.3];

/// The most that two marks differ if they were surely printed from one type.
const TWINS: f32 = 0.15;
/// The marks that are compared with each other, where a board has very many.
const SAMPLE: usize = 40;

pub const UNSURE: &str = "it is unclear which other marks this one is like";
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
    /// The reading's marks so far are the tints of any cells that their colour marks.
    pub fn read(&mut self, look: &Look, reading: &mut Reading) {
        for (cell, ()) in reading.cells.iter() {
            self.stamps.entry(cell).or_insert_with(|| Stamp::of(look.survey, cell));
        }
        let stamps = reading
            .cells
            .map(|cell, ()| self.stamps[&cell].as_ref().filter(|it| is_mark(look, it)));
        let is_by_hand = is_by_hand(look, &stamps);
        let (kinds, all) = kinds(look, &stamps, is_by_hand == Some(true));
        if is_by_hand.is_none() {
            let (rough, _) = self::kinds(look, &stamps, true);
            let unsure = kinds.iter().find(|&(cell, kind)| rough.get(cell) != Some(kind));
            reading.doubts.extend(unsure.map(|it| (Some(it.0), UNSURE)));
        }
        let both = reading.marks.iter().map(|it| it.0).find(|&cell| stamps.get(cell).is_some());
        if both.is_some() {
            reading.doubt(
                both,
                "a marked cell has another colour, which may or may not be part of its mark",
            );
        }
        let colours = reading.marks.clone();
        reading.marks = reading
            .cells
            .map(|cell, ()| kinds.get(cell).or(colours.get(cell).map(|tint| u32::MAX - tint)));
        if all == 1 && count(&kinds) == count(&reading.cells) && count(&kinds) > 1 {
            reading.marks = reading.cells.map(|_, ()| None);
            reading.notes.push("Every cell has the same mark, which was passed over.");
        }

        let is_smudge = |&(cell, stamp): &(Square, &Stamp)| {
            (stamp.strength < 0.3 || look.survey.is_hatched(cell))
                && kinds.iter().filter(|it| Some(it.1) == kinds.get(cell)).count() == 1
        };
        reading
            .doubts
            .extend(stamps.iter().take(SAMPLE).find(is_smudge).map(|it| (Some(it.0), SMUDGE)));
        if all > LETTERS.len() {
            reading.doubt(None, "there are more kinds of mark than letters for them");
        }
        if let Some(cell) = first(&reading.marks) {
            reading.dark = None;
            let cause =
                "a mark gets a letter that may not be the one that it has in the other shape";
            reading.doubts.extend(look.viewing.has_colours.then_some((Some(cell), cause)));
        }
    }
}

/// Printed marks have exact twins. If there are none, the lines may show a hand.
fn is_by_hand(look: &Look, stamps: &Squares<&Stamp>) -> Option<bool> {
    let some = Vec::from_iter(stamps.iter().take(SAMPLE).map(|it| it.1));
    let has_twin = |own: usize| {
        (0..some.len()).any(|it| it != own && some[own].difference(some[it], false) < TWINS)
    };
    if share(0..some.len(), has_twin) > 0.5 {
        Some(false)
    } else if look.survey.lattice.is_by_hand() {
        Some(true)
    } else {
        // Marks may be written by hand on a printed grid, but not on one that a program drew.
        (look.survey.grain == 0.0 && !look.survey.is_photograph).then_some(false)
    }
}

/// The kind of each mark, from 0 in reading order, and the number of kinds.
fn kinds(look: &Look, stamps: &Squares<&Stamp>, is_by_hand: bool) -> (Squares<u32>, usize) {
    let likeness = look.bias * LIKENESS[usize::from(is_by_hand)];
    // A mark joins the kind that has its nearest likeness among a few examples.
    let mut examples = Vec::<Vec<&Stamp>>::new();
    let kinds = stamps.map(|_, own| {
        let gap = |kind: &Vec<&Stamp>| {
            kind.iter().map(|it| own.difference(it, is_by_hand)).fold(f32::MAX, f32::min)
        };
        let nearest = examples.iter().map(gap).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        let known = nearest.filter(|it| it.1 < likeness || examples.len() > LETTERS.len());
        let kind = known.map_or(examples.len(), |it| it.0);
        examples.resize(examples.len().max(kind + 1), Vec::new());
        if examples[kind].len() < 4 {
            examples[kind].push(own);
        }
        Some(kind as u32)
    });
    (kinds, examples.len())
}
