//! Whether the pieces still to be cut could have the right area, judged by their sizes alone.
//!
//! Say that 3 pieces must cover 5 cells, and the unused shapes are one of 1 cell, one of 2 and two
//! of 3. The three smallest cover 1 + 2 + 3 = 6 cells, so the search can give up that branch.

/// What is left to do.
#[derive(Clone, Copy)]
pub struct Rest {
    pub pieces: usize,
    pub area: usize,
    /// One of those pieces must have at least this many cells; 0 once such a piece is cut.
    pub large: usize,
}

impl Rest {
    /// `unused` counts the shapes of 1, 2, 3 ... cells that no piece has yet. Larger shapes are not
    /// listed, but one piece may be larger, up to `limit` cells: the remainder of the board.
    ///
    /// The area must lie between those of the smallest choice of pieces and of the largest.
    pub fn is_feasible(self, unused: &[usize], limit: usize) -> bool {
        let Rest { pieces, area, large } = self;
        let Some(others) = pieces.checked_sub(1) else { return area == 0 && large == 0 };
        let sizes = || (1..unused.len() + 1).zip(unused.iter().copied());
        let remainder = (limit > unused.len()).then_some(1);
        let smallest = sizes().chain(remainder.map(|one| (unused.len() + 1, one)));
        let largest = remainder.map(|one| (limit, one)).into_iter().chain(sizes().rev());
        let (Some(least), Some(most)) = (total(smallest.clone(), pieces), total(largest, pieces))
        else {
            return false;
        };
        let with_large = total(smallest, others).unwrap_or(0) + large;
        large <= limit && (least.max(with_large)..=most).contains(&area)
    }

    /// What is left after a piece of this size.
    pub fn less(self, size: usize) -> Rest {
        let large = if size >= self.large { 0 } else { self.large };
        Rest { pieces: self.pieces - 1, area: self.area - size, large }
    }
}

/// The area of the first `pieces` pieces, given so many of each size, if there are enough.
fn total(sizes: impl Iterator<Item = (usize, usize)>, mut pieces: usize) -> Option<usize> {
    let mut area = 0;
    for (size, count) in sizes {
        area += size * count.min(pieces);
        pieces -= count.min(pieces);
    }
    (pieces == 0).then_some(area)
}
