//! The flood fill, for cells of any kind.

/// Lists in `reached` all that is joined to `seed`, the nearest first. `enters(from, to)` says
/// whether the flood crosses to a neighbour, and must say so just once for each, and never for the seed.
#[inline]
pub fn flood<T: Copy, I: IntoIterator<Item = T>>(
    seed: T,
    reached: &mut Vec<T>,
    beside: impl Fn(T) -> I,
    mut enters: impl FnMut(T, T) -> bool,
) {
    reached.clear();
    reached.push(seed);
    let mut done = 0;
    while let Some(&from) = reached.get(done) {
        for to in beside(from) {
            if enters(from, to) {
                reached.push(to);
            }
        }
        done += 1;
    }
}
