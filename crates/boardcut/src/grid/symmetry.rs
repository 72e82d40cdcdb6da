//! The eight symmetries of the square.

use super::size::Size;
use crate::names::names;

/// A rotation or reflection of the square grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    /// Moves nothing.
    Identity,
    /// A quarter turn clockwise.
    QuarterTurn,
    /// A half turn.
    HalfTurn,
    /// A quarter turn anticlockwise.
    ThreeQuarterTurn,
    /// Swaps left and right.
    MirrorLeftRight,
    /// Swaps top and bottom.
    MirrorTopBottom,
    /// Reflects in the diagonal from the top left.
    MirrorDiagonal,
    /// Reflects in the diagonal from the top right.
    MirrorAntidiagonal,
}

use Symmetry::*;

impl Symmetry {
    /// All eight, the rotations first.
    pub const ALL: [Symmetry; 8] = [
        Identity,
        QuarterTurn,
        HalfTurn,
        ThreeQuarterTurn,
        MirrorLeftRight,
        MirrorTopBottom,
        MirrorDiagonal,
        MirrorAntidiagonal,
    ];

    /// Whether it turns the board over.
    pub fn is_mirror(self) -> bool {
        self >= MirrorLeftRight
    }

    /// The image of a (row, column) vector, where rows run downwards.
    ///
    /// ```
    /// use boardcut::grid::Symmetry;
    ///
    /// let (right, down) = ((0, 1), (1, 0));
    /// assert_eq!(Symmetry::QuarterTurn.apply(right), down);
    /// ```
    pub fn apply(self, (r, c): (i32, i32)) -> (i32, i32) {
        match self {
            Identity => (r, c),
            QuarterTurn => (c, -r),
            HalfTurn => (-r, -c),
            ThreeQuarterTurn => (-c, r),
            MirrorLeftRight => (r, -c),
            MirrorTopBottom => (-r, c),
            MirrorDiagonal => (c, r),
            MirrorAntidiagonal => (-c, -r),
        }
    }

    pub(crate) fn swaps_axes(self) -> bool {
        matches!(self, QuarterTurn | ThreeQuarterTurn | MirrorDiagonal | MirrorAntidiagonal)
    }

    pub(crate) fn of_rectangle(size: Size) -> impl Iterator<Item = Symmetry> {
        Symmetry::ALL.into_iter().filter(move |symmetry| size.is_square() || !symmetry.swaps_axes())
    }
}

names!(@without_list Symmetry:
    Identity "identity",
    QuarterTurn "quarter turn clockwise",
    HalfTurn "half turn",
    ThreeQuarterTurn "quarter turn anticlockwise",
    MirrorLeftRight "left-right mirror",
    MirrorTopBottom "top-bottom mirror",
    MirrorDiagonal "diagonal mirror",
    MirrorAntidiagonal "antidiagonal mirror"
);
