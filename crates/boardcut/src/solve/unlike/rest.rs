//! The arithmetic of the sizes, by which the search gives up a branch.

/// What is left to do.
#[derive(Clone, Copy)]
pub struct Rest {
    pub pieces: usize,
    pub area: usize,
    /// The least size of the largest of those pieces.
    pub large: usize,
}

impl Rest {
    /// Whether the unused classes of 1, 2, 3 ... cells can add up to the area, with at most one larger
    /// piece, of up to `limit` cells.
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
