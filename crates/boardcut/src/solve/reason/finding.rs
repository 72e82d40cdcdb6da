//! What the rules find, before it is put in words.

use super::marked::Cell;

/// That two cells do, or do not, share a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Finding {
    pub cells: [Cell; 2],
    pub why: Why,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// They cannot share a piece.
    Clash(Clash),
    /// The first is shut in, but for the second.
    WayOut,
    /// Both lie in a fenced area of the size of a piece.
    Fenced,
    /// Each piece holds one twin of the second, and the first clashes with the others.
    Only,
    /// The piece of the first needs the second, as it can reach no other such cell.
    Share(Need),
    /// Without the second, the piece of the first would go short.
    Connect(Need),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clash {
    /// They are known to lie in different pieces.
    Cut,
    /// A piece would have too many of this kind.
    Marks(usize),
    /// A motion takes the one to this cell of the other.
    Twins(Cell),
    /// In no piece could both have their copies.
    Homes,
    Size,
}

/// What every piece must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Cells,
    /// A way to this cell, which it is known to hold.
    Rest(Cell),
    Marks(usize),
    /// This cell, or one of its twins.
    Twin(Cell),
}

/// Why there can be no answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// Two cells would be both joined and parted.
    Torn(Cell, Cell),
    /// A piece would hold both a cell and its copy.
    Twins(Cell, Cell),
    /// The piece at a cell would have too many of a kind of mark, or else of cells.
    Excess(Cell, Option<usize>),
    Lacks(Cell, Need),
    /// The cuts fence in so many cells about this one, which is no whole number of pieces.
    Fenced(Cell, usize),
    /// In any piece, a twin of this cell would have no room.
    Homeless(Cell),
    /// The first clashes with the second, and with each of its twins.
    Shunned(Cell, Cell),
}

impl Finding {
    pub fn joins(&self) -> bool {
        !matches!(self.why, Why::Clash(_))
    }
}

impl Fault {
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Fault::Torn(a, b) | Fault::Twins(a, b) | Fault::Lacks(a, Need::Rest(b)) => vec![a, b],
            Fault::Excess(cell, _) | Fault::Lacks(cell, _) | Fault::Fenced(cell, _) => vec![cell],
            Fault::Homeless(cell) | Fault::Shunned(cell, _) => vec![cell],
        }
    }
}
