//! The built-in sets of pieces.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::board::Board;
use super::piece::{Copies, Piece};
use super::polyforms;
use super::tiles::Grid;
use crate::error::{Error, Result};

/// Declares each set once, with its name, its grid and the cells of a piece.
macro_rules! sets {
    ($($(#[$doc:meta])+ $set:ident = $name:literal, $grid:ident, $cells:literal;)+) => {
        /// Every shape of one size. It parses from, and displays as, `pentominoes` or
        /// `one-sided-pentominoes`.
        ///
        /// A one-sided set has both hands of each piece, the second named in the other case, and
        /// its pieces are never turned over.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
        #[non_exhaustive]
        pub enum PieceSet {
            $($(#[$doc])+ $set),+
        }

        impl PieceSet {
            /// Every set.
            pub const ALL: &[PieceSet] = &[$(PieceSet::$set),+];
        }

        const SETS: &[(&str, Grid, usize)] = &[$(($name, Grid::$grid, $cells)),+];
    };
}

sets! {
    /// The 5 pieces of four squares.
    Tetrominoes = "tetrominoes", Square, 4;
    /// The 12 pieces of five squares.
    Pentominoes = "pentominoes", Square, 5;
    /// The 35 pieces of six squares, named `H1` to `H35`.
    Hexominoes = "hexominoes", Square, 6;
    /// 7 pieces.
    OneSidedTetrominoes = "one-sided-tetrominoes", Square, 4;
    /// 18 pieces.
    OneSidedPentominoes = "one-sided-pentominoes", Square, 5;
    /// 60 pieces.
    OneSidedHexominoes = "one-sided-hexominoes", Square, 6;
    /// The one piece of two squares, `I2`.
    Dominoes = "dominoes", Square, 2;
    /// `I3` and `L3`.
    Trominoes = "trominoes", Square, 3;
    /// The 108 pieces of seven squares, named from `Hp1`. One has a hole.
    Heptominoes = "heptominoes", Square, 7;
    /// The 369 pieces of eight squares, named from `Oc1`.
    Octominoes = "octominoes", Square, 8;
    /// 196 pieces.
    OneSidedHeptominoes = "one-sided-heptominoes", Square, 7;
    /// 704 pieces.
    OneSidedOctominoes = "one-sided-octominoes", Square, 8;
    /// The one piece of two triangles.
    Diamonds = "diamonds", Triangle, 2;
    /// The one piece of three triangles.
    Triamonds = "triamonds", Triangle, 3;
    /// The 3 pieces of four triangles, named from `T4n1`.
    Tetriamonds = "tetriamonds", Triangle, 4;
    /// The 4 pieces of five triangles.
    Pentiamonds = "pentiamonds", Triangle, 5;
    /// The 12 pieces of six triangles: `bar`, `sphinx` and so on.
    Hexiamonds = "hexiamonds", Triangle, 6;
    /// The 24 pieces of seven triangles.
    Heptiamonds = "heptiamonds", Triangle, 7;
    /// The 66 pieces of eight triangles.
    Octiamonds = "octiamonds", Triangle, 8;
    /// 19 pieces.
    OneSidedHexiamonds = "one-sided-hexiamonds", Triangle, 6;
    /// The one piece of two hexagons.
    Dihexes = "dihexes", Hexagon, 2;
    /// The 3 pieces of three hexagons, named from `H3n1`.
    Trihexes = "trihexes", Hexagon, 3;
    /// The 7 pieces of four hexagons: `bee`, `worm` and so on.
    Tetrahexes = "tetrahexes", Hexagon, 4;
    /// The 22 pieces of five hexagons.
    Pentahexes = "pentahexes", Hexagon, 5;
    /// The 82 pieces of six hexagons.
    Hexahexes = "hexahexes", Hexagon, 6;
    /// 10 pieces.
    OneSidedTetrahexes = "one-sided-tetrahexes", Hexagon, 4;
}

impl PieceSet {
    /// What it displays as.
    pub fn name(self) -> &'static str {
        SETS[self as usize].0
    }

    /// The shape of its pieces' cells.
    pub fn grid(self) -> Grid {
        SETS[self as usize].1
    }

    pub(crate) fn pieces(self, copies: Copies) -> Vec<Piece> {
        let (name, grid, cells) = SETS[self as usize];
        let (is_one_sided, mut pieces) = (name.starts_with("one-sided"), Vec::new());
        for (name, shape) in polyforms::all(grid, cells) {
            let other =
                if grid == Grid::Square { name.to_lowercase() } else { name.to_uppercase() };
            let other =
                polyforms::mirrored(&shape).filter(|_| is_one_sided).map(|shape| (other, shape));
            let hands = [(name, shape)].into_iter().chain(other);
            pieces.extend(hands.map(|(name, shape)| Piece { name, shape, copies, is_one_sided }));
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
        // The usual names need none of the large sets.
        let small = (2..=5).flat_map(|cells| polyforms::all(Grid::Square, cells));
        let is_called = |(own, shape): &(String, Board)| {
            own == name || (own.len() == 1 && format!("{own}{}", shape.area()) == name)
        };
        let shapes = Vec::from_iter(small.filter(is_called).map(|it| it.1));
        if !shapes.is_empty() {
            return shapes;
        }
        static ALL: LazyLock<Vec<Piece>> = LazyLock::new(|| {
            let sets = PieceSet::ALL.iter().filter(|set| !set.name().starts_with("one-sided"));
            sets.flat_map(|set| set.pieces(Copies::ONE)).collect()
        });
        ALL.iter().filter(|piece| piece.name == name).map(|piece| piece.shape.clone()).collect()
    }
}

impl fmt::Display for PieceSet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

crate::names::deserialise_by_parsing!(PieceSet);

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
