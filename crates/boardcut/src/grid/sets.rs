//! The built-in sets of pieces.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::board::Board;
use super::piece::{Copies, Piece};
use super::rules::Turning;
use super::squares::{Square, Squares, neighbours};
use super::symmetry::{Symmetry, cornered};
use crate::error::{Error, Result};

const DOMINOES: [(&str, &str); 1] = [("I2", "##")];

const TROMINOES: [(&str, &str); 2] = [("I3", "###"), ("L3", "#. ##")];

const TETROMINOES: [(&str, &str); 5] =
    [("I", "####"), ("L", "#. #. ##"), ("O", "## ##"), ("S", ".## ##."), ("T", "### .#.")];

const PENTOMINOES: [(&str, &str); 12] = [
    ("F", ".## ##. .#."),
    ("I", "#####"),
    ("L", "#. #. #. ##"),
    ("N", ".# .# ## #."),
    ("P", "## ## #."),
    ("T", "### .#. .#."),
    ("U", "#.# ###"),
    ("V", "#.. #.. ###"),
    ("W", "#.. ##. .##"),
    ("X", ".#. ### .#."),
    ("Y", ".# ## .# .#"),
    ("Z", "##. .#. .##"),
];

/// Every polyomino of one size. It parses from, and displays as, `pentominoes` or
/// `one-sided-pentominoes`.
///
/// A one-sided set has both hands of each piece, the second named in lower case, and its pieces
/// are never turned over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceSet {
    /// The 5 pieces of four squares.
    Tetrominoes,
    /// The 12 pieces of five squares.
    Pentominoes,
    /// The 35 pieces of six squares, named `H1` to `H35`.
    Hexominoes,
    /// 7 pieces.
    OneSidedTetrominoes,
    /// 18 pieces.
    OneSidedPentominoes,
    /// 60 pieces.
    OneSidedHexominoes,
    /// The one piece of two squares, `I2`.
    Dominoes,
    /// `I3` and `L3`.
    Trominoes,
    /// The 108 pieces of seven squares, named from `Hp1`. One has a hole.
    Heptominoes,
    /// The 369 pieces of eight squares, named from `Oc1`.
    Octominoes,
    /// 196 pieces.
    OneSidedHeptominoes,
    /// 704 pieces.
    OneSidedOctominoes,
}

use PieceSet::*;

type Shape = Vec<Square>;

fn drawn(pictures: &[(&str, &str)]) -> Vec<(String, Shape)> {
    let cells = |picture: &str| {
        let rows = picture.split(' ').enumerate();
        rows.flat_map(|(r, row)| row.match_indices('#').map(move |(c, _)| (r, c))).collect()
    };
    pictures.iter().map(|&(name, picture)| (name.into(), cells(picture))).collect()
}

fn image(shape: &[Square], symmetry: Symmetry) -> Shape {
    let mut cells = cornered(shape, symmetry);
    cells.sort_unstable();
    cells
}

fn least(shape: &[Square], turning: Turning) -> Shape {
    turning.symmetries().iter().map(|&symmetry| image(shape, symmetry)).min().unwrap_or_default()
}

/// Every shape of so many cells, in a fixed order, with a number after its prefix.
fn grown(cells: usize, prefix: &str) -> Vec<(String, Shape)> {
    let mut shapes = BTreeSet::from([vec![(0, 0)]]);
    for _ in 1..cells {
        for shape in std::mem::take(&mut shapes) {
            let shape: Shape = shape.iter().map(|&(r, c)| (r + 1, c + 1)).collect();
            let beside = shape.iter().flat_map(|&cell| neighbours(cell));
            for cell in beside.filter(|cell| !shape.contains(cell)) {
                shapes.insert(least(&[&shape[..], &[cell]].concat(), Turning::Flip));
            }
        }
    }
    (1..).map(|number| format!("{prefix}{number}")).zip(shapes).collect()
}

impl PieceSet {
    /// Every set.
    pub const ALL: &[PieceSet] = &[
        Tetrominoes,
        Pentominoes,
        Hexominoes,
        OneSidedTetrominoes,
        OneSidedPentominoes,
        OneSidedHexominoes,
        Dominoes,
        Trominoes,
        Heptominoes,
        Octominoes,
        OneSidedHeptominoes,
        OneSidedOctominoes,
    ];

    /// What it displays as.
    pub fn name(self) -> &'static str {
        match self {
            Dominoes => "dominoes",
            Trominoes => "trominoes",
            Tetrominoes => "tetrominoes",
            Pentominoes => "pentominoes",
            Hexominoes => "hexominoes",
            Heptominoes => "heptominoes",
            Octominoes => "octominoes",
            OneSidedTetrominoes => "one-sided-tetrominoes",
            OneSidedPentominoes => "one-sided-pentominoes",
            OneSidedHexominoes => "one-sided-hexominoes",
            OneSidedHeptominoes => "one-sided-heptominoes",
            OneSidedOctominoes => "one-sided-octominoes",
        }
    }

    pub(crate) fn pieces(self, copies: Copies) -> Vec<Piece> {
        let is_one_sided = self.name().starts_with("one-sided");
        let shapes = match self {
            Dominoes => drawn(&DOMINOES),
            Trominoes => drawn(&TROMINOES),
            Tetrominoes | OneSidedTetrominoes => drawn(&TETROMINOES),
            Pentominoes | OneSidedPentominoes => drawn(&PENTOMINOES),
            Hexominoes | OneSidedHexominoes => grown(6, "H"),
            Heptominoes | OneSidedHeptominoes => grown(7, "Hp"),
            Octominoes | OneSidedOctominoes => grown(8, "Oc"),
        };
        let piece = |name: String, cells: &Shape| {
            let cells = Squares::from_fn(8, 8, |at| cells.contains(&at).then_some(None)).cropped();
            Piece { name, shape: Board { cells, labels: Vec::new() }, copies, is_one_sided }
        };
        let mut pieces = Vec::new();
        for (name, shape) in shapes {
            pieces.push(piece(name.clone(), &shape));
            let mirrored = image(&shape, Symmetry::MirrorLeftRight);
            if is_one_sided && least(&mirrored, Turning::NoFlip) != least(&shape, Turning::NoFlip) {
                pieces.push(piece(name.to_lowercase(), &mirrored));
            }
        }
        pieces
    }
}

impl Piece {
    /// Its name with its size, as `T4`.
    pub(crate) fn full_name(&self) -> String {
        format!("{}{}", self.name, self.shape.area())
    }

    /// The shapes of the built-in pieces that have a name, or a full name, the smallest first.
    pub(crate) fn called(name: &str) -> Vec<Board> {
        static ALL: LazyLock<Vec<Piece>> = LazyLock::new(|| {
            let sets = [
                Dominoes,
                Trominoes,
                Tetrominoes,
                Pentominoes,
                Hexominoes,
                Heptominoes,
                Octominoes,
            ];
            sets.into_iter().flat_map(|set| set.pieces(Copies::ONE)).collect()
        });
        let is_called =
            |it: &&Piece| it.name == name || (it.name.len() == 1 && it.full_name() == name);
        ALL.iter().filter(is_called).map(|piece| piece.shape.clone()).collect()
    }
}

impl fmt::Display for PieceSet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for PieceSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = |text: &str| {
            let letters = text.to_lowercase().replace(['-', '_', ' '], "").replace("triom", "trom");
            letters.trim_end_matches(['e', 's']).to_owned()
        };
        let names = || PieceSet::ALL.iter().map(PieceSet::to_string);
        let found = names().position(|name| plain(&name) == plain(text));
        found.map(|place| PieceSet::ALL[place]).ok_or_else(|| {
            Error::invalid(format!("the sets are {}", names().collect::<Vec<_>>().join(", ")))
        })
    }
}
