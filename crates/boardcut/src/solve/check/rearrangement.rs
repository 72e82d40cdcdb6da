//! The same pieces in two shapes.

use std::collections::BTreeMap;

use super::{Judge, Shard, Verdict, forbidden, pattern};
use crate::grid::{Board, Dissection, Header, Turning};
use crate::words::{counted, square};

type Likeness<'b> = Option<Vec<(Shard, Option<&'b str>)>>;

/// Checks that two drawings have the same connected pieces, whatever they call them. Each must cover
/// its shape, if that is given, and if both shapes have labels, the pieces must agree in those too.
/// Of the rules, it heeds the turning, the number of pieces, and whether they must be congruent.
///
/// There is a verdict for each drawing.
///
/// ```
/// use boardcut::grid::{Header, Problem};
/// use boardcut::read::read_drawings;
/// use boardcut::solve::check_rearrangement;
///
/// let drawings = read_drawings(b"AABB\n\nAA\nBB")?.all;
/// let (pair, rules) = ([0, 1].map(|it| &drawings[it].dissection), Header::new(Problem::Rearrangement));
/// assert!(check_rearrangement(pair, [None; 2], rules).iter().all(|it| it.faults.is_empty()));
/// # Ok::<(), boardcut::Error>(())
/// ```
pub fn check_rearrangement(
    drawings: [&Dissection; 2],
    shapes: [Option<&Board>; 2],
    rules: Header,
) -> [Verdict; 2] {
    let mut judges = drawings.map(Judge::new);
    let mut is_on_shapes = true;
    for (judge, shape) in judges.iter_mut().zip(shapes) {
        judge.connection();
        is_on_shapes &= shape.is_none_or(|shape| judge.cover(shape));
    }
    judges[0].number(rules.pieces);
    if rules.is_congruent {
        judges[0].congruence(rules.turning);
    }
    let [own, theirs] = drawings.map(|it| it.grid().noun());
    if own != theirs {
        judges[1]
            .verdict
            .blame((0, 0), format!("it is of {theirs}s, and the first drawing is of {own}s"));
    } else if is_on_shapes {
        match_pieces(&mut judges, colours(shapes), rules.turning);
    }
    judges.map(|judge| judge.verdict)
}

/// The second drawing, with each piece numbered as its partner in the first, if all have partners.
/// The drawings must be on one grid, and cover any shapes that are given.
pub(crate) fn numbered_alike(
    drawings: [&Dissection; 2],
    shapes: [Option<&Board>; 2],
    turning: Turning,
) -> Option<Dissection> {
    let mut numbers = vec![0; drawings[1].pieces()];
    for mut kind in kinds(&drawings.map(Judge::new), colours(shapes), turning).into_values() {
        (kind[0].len() == kind[1].len()).then_some(())?;
        // Among pieces that are alike, those with one name go together.
        for (pieces, drawing) in kind.iter_mut().zip(drawings) {
            pieces.sort_by_key(|&piece| drawing.name(piece));
        }
        kind[0].iter().zip(&kind[1]).for_each(|(&first, &second)| numbers[second] = first as u32);
    }
    let squares = drawings[1].squares.map(|_, piece| Some(numbers[piece as usize]));
    Some(Dissection::numbered(squares, numbers.len()))
}

/// Colours count only if both shapes have them.
fn colours(shapes: [Option<&Board>; 2]) -> [Option<&Board>; 2] {
    if shapes.iter().all(|it| it.is_some_and(Board::has_labels)) { shapes } else { [None; 2] }
}

/// What a piece has in common with all that it can be turned into.
fn likeness<'b>(
    judge: &Judge,
    piece: usize,
    colours: Option<&'b Board>,
    turning: Turning,
) -> Likeness<'b> {
    let (grid, cells) = (judge.dissection.grid(), &judge.pieces[piece]);
    grid.turns(turning).iter().map(|&turn| pattern((grid, cells), colours, turn)).min()
}

/// The pieces of each likeness, in each drawing.
fn kinds<'b>(
    judges: &[Judge; 2],
    colours: [Option<&'b Board>; 2],
    turning: Turning,
) -> BTreeMap<Likeness<'b>, [Vec<usize>; 2]> {
    let mut kinds = BTreeMap::<_, [Vec<usize>; 2]>::new();
    for (side, judge) in judges.iter().enumerate() {
        for piece in 0..judge.pieces.len() {
            kinds.entry(likeness(judge, piece, colours[side], turning)).or_default()[side]
                .push(piece);
        }
    }
    kinds
}

/// Blames each piece that the other drawing has no partner for.
fn match_pieces(judges: &mut [Judge; 2], colours: [Option<&Board>; 2], turning: Turning) {
    let least = |side: usize, piece: usize, turning, has_colours: bool| {
        likeness(&judges[side], piece, colours[side].filter(|_| has_colours), turning)
    };
    let kinds = kinds(judges, colours, turning);
    let spare = |side: usize| {
        Vec::from_iter(
            kinds.values().flat_map(|it| it[side].iter().skip(it[1 - side].len())).copied(),
        )
    };
    let (spare, mut faults) = ([spare(0), spare(1)], Vec::new());
    for side in 0..2 {
        let loosely = [(Turning::Flip, true), (Turning::Flip, false)];
        let others = loosely.map(|(turning, has_colours)| {
            Vec::from_iter(
                spare[1 - side].iter().map(|&it| least(1 - side, it, turning, has_colours)),
            )
        });
        for &piece in &spare[side] {
            let [is_turned, is_miscoloured] = [0, 1].map(|way| {
                others[way].contains(&least(side, piece, loosely[way].0, loosely[way].1))
            });
            let (cells, other) = (&judges[side].pieces[piece], ["second", "first"][side]);
            let why = match () {
                () if is_turned => {
                    format!("matches one of the {other} drawing only when {}", forbidden(turning))
                }
                () if is_miscoloured => {
                    format!("has the shape of one in the {other} drawing, but not its colours")
                }
                () => format!(
                    "has {}, and no piece like it is left in the {other} drawing",
                    counted(cells.len(), "cell")
                ),
            };
            faults.push((side, piece, cells[0], format!("(at {}) {why}", square(cells[0]))));
        }
    }
    faults.into_iter().for_each(|(side, piece, cell, what)| judges[side].fault(piece, cell, what));
}
