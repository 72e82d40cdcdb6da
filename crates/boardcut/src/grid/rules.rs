//! What is asked, how pieces may move, and which answers count as the same.

use crate::names::names;

/// What a drawing is an answer to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// Pieces that take equal shares of a board. Unless a rule says otherwise, they have one size and shape.
    #[default]
    Congruent,
    /// Pieces of which no two are alike.
    Unlike,
    /// Given pieces, fitted into a board.
    Packing,
    /// Closed lights that leave an even number open on every line.
    Parity,
    /// Pieces that fill one shape, and then another.
    Rearrangement,
}

/// How a piece may be moved to match another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turning {
    /// It may be turned, and turned over.
    #[default]
    Flip,
    /// It may be turned, but not turned over.
    NoFlip,
    /// It may only slide.
    NoTurn,
}

impl Turning {
    /// Those that it allows, of some turns that have the identity first and the mirrors last.
    pub(crate) fn among<T>(self, all: &[T]) -> &[T] {
        &all[..[all.len(), all.len() / 2, 1][self as usize]]
    }

    /// As the end of a phrase: ", not turned over".
    pub(crate) fn aside(self) -> &'static str {
        ["", ", not turned over", ", not turned"][self as usize]
    }

    /// The stricter of two.
    pub(crate) fn and(self, other: Turning) -> Turning {
        if (other as u8) > (self as u8) { other } else { self }
    }
}

/// Which dissections count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// None: every dissection of the board as it lies.
    Fixed,
    /// Those that a rotation or reflection of the board carries onto each other.
    #[default]
    Distinct,
    /// As `Distinct`, but bisected quarters also count once whether the second rectangle is a
    /// copy of the first or its mirror image. The OEIS and Martin Gardner count so.
    Oeis,
    /// Those that a rotation of the board carries onto each other. Mirror images count apart.
    Rotation,
}

impl Convention {
    /// What it means, in a sentence.
    pub fn meaning(self) -> &'static str {
        match self {
            Convention::Fixed => {
                "Fixed: rotations and reflections of a solution count as different."
            }
            Convention::Distinct => "Distinct: rotations and reflections of a solution count once.",
            Convention::Rotation => {
                "Up to rotation: mirror images of a solution count as different."
            }
            Convention::Oeis => {
                "Up to rotation and reflection, as in the OEIS: two rectangles halved alike count once,\n\
                 whether the second is a copy or a mirror image."
            }
        }
    }
}

names!(Problem: Congruent "congruent", Unlike "unlike", Packing "packing", Parity "parity",
    Rearrangement "rearrangement");
names!(Turning: Flip "flip", NoFlip "no-flip", NoTurn "no-turn");
names!(Convention: Fixed "fixed", Distinct "distinct", Oeis "oeis", Rotation "rotation");
