//! Checks a dissection. It shares no logic with the solvers, so that it can judge them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::grid::Square;
use crate::words::{counted, square};
use crate::{Board, Dissection, Symmetry, Turning};

type Cell = (i32, i32);

/// What [`check_congruent`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Empty if the dissection is sound.
    pub faults: Vec<Fault>,
    /// How one piece is carried onto each of the others that match it.
    pub motions: Vec<Motion>,
}

/// One thing that is wrong with a dissection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The piece at fault, unless the fault is a cell that no piece covers.
    pub piece: Option<usize>,
    /// The (row, column) where it shows, from 0.
    pub cell: (usize, usize),
    /// In words, with rows and columns counted from 1.
    pub message: String,
}

/// A motion that carries one piece onto another. It displays as, say, "a half turn about (2, 3)",
/// where a point is given in squares down and across from the top left corner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motion {
    /// The piece that moves.
    pub from: usize,
    /// The piece that it lands on.
    pub to: usize,
    /// First this, about the top left corner of the board.
    pub symmetry: Symmetry,
    /// Then a slide of so many squares down and to the right.
    pub slide: (i32, i32),
}

/// Checks that the pieces are connected and congruent; and, given a board, that they cover it and
/// share its marks equally.
///
/// ```
/// use boardcut::{Turning, check_congruent, read_drawings};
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
    let mut judge = Judge {
        dissection,
        pieces: dissection.cells(),
        verdict: Verdict { faults: Vec::new(), motions: Vec::new() },
    };
    judge.connection();
    judge.congruence(turning);
    if let Some(board) = board
        && judge.cover(board)
    {
        judge.marks(board);
    }
    judge.verdict
}

struct Judge<'a> {
    dissection: &'a Dissection,
    pieces: Vec<Vec<Square>>,
    verdict: Verdict,
}

/// The top left corners of the squares after a symmetry, sorted.
fn image(piece: &[Square], symmetry: Symmetry) -> Vec<Cell> {
    let centre = |&(r, c): &Square| symmetry.apply((2 * r as i32 + 1, 2 * c as i32 + 1));
    let mut cells: Vec<Cell> =
        piece.iter().map(centre).map(|(r, c)| ((r - 1) / 2, (c - 1) / 2)).collect();
    cells.sort_unstable();
    cells
}

/// The cells relative to the first.
fn shape(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().map(|cell| (cell.0 - cells[0].0, cell.1 - cells[0].1)).collect()
}

impl Judge<'_> {
    fn fault(&mut self, piece: usize, cell: Square, what: String) {
        let message = format!("piece {} {what}", self.dissection.name(piece));
        self.verdict.faults.push(Fault { piece: Some(piece), cell, message });
    }

    fn connection(&mut self) {
        for piece in 0..self.pieces.len() {
            let first = self.pieces[piece][0];
            let mut unreached: BTreeSet<Square> = self.pieces[piece][1..].iter().copied().collect();
            let mut pending = vec![first];
            while let Some((r, c)) = pending.pop() {
                let beside =
                    [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
                pending.extend(beside.into_iter().filter(|cell| unreached.remove(cell)));
            }
            if let Some(&apart) = unreached.first() {
                self.fault(
                    piece,
                    apart,
                    format!("falls apart: {} is not joined to {}", square(apart), square(first)),
                );
            }
        }
    }

    fn congruence(&mut self, turning: Turning) {
        // The model is the first piece of the commonest shape, so that the odd one out is blamed.
        let least = |piece: &Vec<Square>| {
            turning.symmetries().iter().map(|&s| shape(&image(piece, s))).min()
        };
        let mut kinds: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        self.pieces
            .iter()
            .enumerate()
            .for_each(|(piece, cells)| kinds.entry(least(cells)).or_default().push(piece));
        let commonest =
            kinds.values().max_by_key(|pieces| (pieces.len(), std::cmp::Reverse(pieces[0])));
        let Some(&model) = commonest.and_then(|pieces| pieces.first()) else { return };
        let images = Symmetry::ALL.map(|symmetry| (symmetry, image(&self.pieces[model], symmetry)));
        let (name, size) = (self.dissection.name(model), self.pieces[model].len());

        for piece in (0..self.pieces.len()).filter(|&piece| piece != model) {
            let (cells, first) =
                (image(&self.pieces[piece], Symmetry::Identity), self.pieces[piece][0]);
            let matching = images
                .iter()
                .find(|(_, image)| image.len() == cells.len() && shape(image) == shape(&cells));
            let what = match matching {
                Some((symmetry, image)) if turning.symmetries().contains(symmetry) => {
                    let slide = (cells[0].0 - image[0].0, cells[0].1 - image[0].1);
                    self.verdict.motions.push(Motion {
                        from: model,
                        to: piece,
                        symmetry: *symmetry,
                        slide,
                    });
                    continue;
                }
                Some(_) => format!("matches piece {name} only when turned over"),
                None if cells.len() == size => format!("has not the shape of piece {name}"),
                None => {
                    format!("has {}, and piece {name} has {size}", counted(cells.len(), "cell"))
                }
            };
            self.fault(piece, first, format!("(at {}) {what}", square(first)));
        }
    }

    /// Whether the pieces cover the board exactly.
    fn cover(&mut self, board: &Board) -> bool {
        let stray = self.dissection.squares.iter().find(|&((r, c), _)| !board.contains(r, c));
        if let Some((cell, piece)) = stray {
            self.fault(piece as usize, cell, format!("lies off the board at {}", square(cell)));
        }
        let bare = board.cells.iter().find(|&((r, c), _)| self.dissection.piece_at(r, c).is_none());
        if let Some((cell, _)) = bare {
            let message = format!("no piece covers the board's cell at {}", square(cell));
            self.verdict.faults.push(Fault { piece: None, cell, message });
        }
        stray.is_none() && bare.is_none()
    }

    fn marks(&mut self, board: &Board) {
        let mut holders: BTreeMap<&str, BTreeMap<usize, Vec<Square>>> = BTreeMap::new();
        for ((r, c), piece) in self.dissection.squares.iter() {
            if let Some(label) = board.label(r, c) {
                holders.entry(label).or_default().entry(piece as usize).or_default().push((r, c));
            }
        }
        let pieces = self.pieces.len();
        for (label, held) in holders {
            let total: usize = held.values().map(Vec::len).sum();
            // If the shares are unequal, some piece has too many.
            for (piece, cells) in held.into_iter().filter(|(_, cells)| cells.len() * pieces > total)
            {
                let cell = cells[total / pieces];
                let fair = match total % pieces {
                    0 => format!("each piece should hold {}", total / pieces),
                    _ => format!("{pieces} pieces cannot share them equally"),
                };
                self.fault(
                    piece,
                    cell,
                    format!(
                        "holds {} of the {total} marks {label}, one at {}; {fair}",
                        cells.len(),
                        square(cell)
                    ),
                );
            }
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
