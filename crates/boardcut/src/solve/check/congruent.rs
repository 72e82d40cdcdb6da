//! Pieces of one size and shape.

use std::collections::BTreeMap;
use std::fmt;

use super::{Cell, Judge, Motion, Verdict, forbidden, image, pattern};
use crate::grid::{Board, Dissection, Grid, Square, Symmetry, Turn, Turning};
use crate::words::counted;

/// Checks that the pieces are connected and congruent; and, given a board, that they cover it,
/// keep its given cuts, and share its marks equally.
///
/// ```
/// use boardcut::grid::Turning;
/// use boardcut::read::read_drawings;
/// use boardcut::solve::check_congruent;
///
/// let drawings = read_drawings(b"AAB\nABB")?;
/// let verdict = check_congruent(&drawings.all[0].dissection, None, Turning::Flip);
/// assert!(verdict.faults.is_empty());
/// assert_eq!(verdict.motions[0].to_string(), "a half turn about (1, 1.5)");
/// # Ok::<(), boardcut::Error>(())
/// ```
pub fn check_congruent(
    dissection: &Dissection,
    board: Option<&Board>,
    turning: Turning,
) -> Verdict {
    let mut judge = Judge::new(dissection);
    judge.connection();
    judge.congruence(turning);
    if let Some(board) = board
        && judge.cover(board)
    {
        judge.given_cuts(board);
        judge.marks(board);
    }
    judge.verdict
}

impl Judge<'_> {
    pub(super) fn congruence(&mut self, turning: Turning) {
        // The model is the first piece of the commonest shape, so that the odd one out is blamed.
        let grid = self.dissection.grid();
        let shape = |piece: &[Square], turn| pattern((grid, piece), None, turn);
        let least =
            |piece: &Vec<Square>| grid.turns(turning).iter().map(|&turn| shape(piece, turn)).min();
        let mut kinds: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        self.pieces
            .iter()
            .enumerate()
            .for_each(|(piece, cells)| kinds.entry(least(cells)).or_default().push(piece));
        let commonest =
            kinds.values().max_by_key(|pieces| (pieces.len(), std::cmp::Reverse(pieces[0])));
        let Some(&model) = commonest.and_then(|pieces| pieces.first()) else { return };
        let images =
            grid.turns(Turning::Flip).iter().map(|&turn| (turn, shape(&self.pieces[model], turn)));
        let images = Vec::from_iter(images);
        let size = self.pieces[model].len();

        for piece in (0..self.pieces.len()).filter(|&piece| piece != model) {
            let (cells, first) =
                (shape(&self.pieces[piece], Turn::IDENTITY), self.pieces[piece][0]);
            let area = self.pieces[piece].len();
            let (before, after) = match images.iter().find(|(_, image)| *image == cells) {
                Some((turn, _)) if grid.turns(turning).contains(turn) => {
                    if grid == Grid::Square {
                        let symmetry = Symmetry::ALL[turn.place()];
                        let moved = image(&self.pieces[model], symmetry)[0];
                        let slide = (first.0 as i32 - moved.0, first.1 as i32 - moved.1);
                        self.verdict.motions.push(Motion {
                            from: model,
                            to: piece,
                            symmetry,
                            slide,
                        });
                    }
                    continue;
                }
                Some(_) => ("matches".into(), format!(" only when {}", forbidden(turning))),
                None if area == size => ("does not have the shape of".into(), String::new()),
                None => (format!("has {}, and", counted(area, "cell")), format!(" has {size}")),
            };
            self.contrast(piece, (&before, model, &after));
        }
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        use Symmetry::*;

        let (down, right) = self.slide;
        let point = |(r, c): Cell| format!("({}, {})", f64::from(r) / 2.0, f64::from(c) / 2.0);
        // Done twice, a reflection is the slide along its line, doubled.
        let turned = self.symmetry.apply(self.slide);
        let glide = (down + turned.0, right + turned.1);
        let text = match self.symmetry {
            Identity => format!("a slide by {}", point((2 * down, 2 * right))),
            HalfTurn => format!("a half turn about {}", point((down, right))),
            QuarterTurn => {
                format!("a quarter turn clockwise about {}", point((down + right, right - down)))
            }
            ThreeQuarterTurn => format!(
                "a quarter turn anticlockwise about {}",
                point((down - right, right + down))
            ),
            mirror => {
                let lie = match mirror {
                    MirrorLeftRight => "upright",
                    MirrorTopBottom => "level",
                    MirrorDiagonal => "falling diagonal",
                    _ => "rising diagonal",
                };
                let line = format!("the {lie} line through {}", point((down, right)));
                match glide {
                    (0, 0) => format!("a reflection in {line}"),
                    _ => {
                        format!("a glide: a reflection in {line}, and a slide by {}", point(glide))
                    }
                }
            }
        };
        formatter.write_str(&text)
    }
}
