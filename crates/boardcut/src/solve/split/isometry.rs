//! The motions of the grid.

use crate::grid::Symmetry;

/// A row and a column.
pub type Cell = (i32, i32);

/// A symmetry about cell (0, 0), and then a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Isometry {
    pub symmetry: Symmetry,
    slide: (i32, i32),
}

impl Isometry {
    pub const IDENTITY: Isometry = Isometry { symmetry: Symmetry::Identity, slide: (0, 0) };

    pub fn carrying(symmetry: Symmetry, from: Cell, to: Cell) -> Self {
        let turned = symmetry.apply(from);
        Isometry { symmetry, slide: (to.0 - turned.0, to.1 - turned.1) }
    }

    /// The one that puts the image of `cells` in the corner.
    pub fn into_corner(symmetry: Symmetry, cells: &[Cell]) -> Self {
        let images = cells.iter().map(|&cell| symmetry.apply(cell));
        let (top, left) =
            images.fold((i32::MAX, i32::MAX), |(top, left), (r, c)| (top.min(r), left.min(c)));
        Isometry { symmetry, slide: (-top, -left) }
    }

    #[inline]
    pub fn apply(self, cell: Cell) -> Cell {
        let (r, c) = self.symmetry.apply(cell);
        (r + self.slide.0, c + self.slide.1)
    }

    #[inline]
    pub fn inverse(self) -> Self {
        let symmetry = match self.symmetry {
            Symmetry::QuarterTurn => Symmetry::ThreeQuarterTurn,
            Symmetry::ThreeQuarterTurn => Symmetry::QuarterTurn,
            other => other,
        };
        Isometry::carrying(symmetry, self.slide, (0, 0))
    }

    /// `first`, and then this.
    pub fn after(self, first: Isometry) -> Self {
        let image = self.symmetry.apply(first.symmetry.apply((1, 2)));
        let symmetry = Symmetry::ALL.into_iter().find(|symmetry| symmetry.apply((1, 2)) == image);
        Isometry {
            symmetry: symmetry.expect("the symmetries form a group"),
            slide: self.apply(first.slide),
        }
    }

    /// Whether it is a half turn or a reflection. Every shape with a symmetry has one of these.
    pub fn is_involution(self) -> bool {
        self != Isometry::IDENTITY && self == self.inverse()
    }
}

/// The isometries that carry some cells onto themselves, the identity first.
pub fn symmetries_of(cells: &[Cell], contains: impl Fn(Cell, Cell) -> bool) -> Vec<Isometry> {
    let back = Isometry::into_corner(Symmetry::Identity, cells).inverse();
    let candidates = Symmetry::ALL
        .into_iter()
        .map(|symmetry| back.after(Isometry::into_corner(symmetry, cells)));
    candidates
        .filter(|isometry| cells.iter().all(|&cell| contains(cell, isometry.apply(cell))))
        .collect()
}
