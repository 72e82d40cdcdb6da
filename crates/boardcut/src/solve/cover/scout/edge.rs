//! How much a move lengthens the edge of the open cells.

use crate::solve::base::{Bits, Words};

pub struct Halo<W> {
    /// The piece's sides, less twice those that face the full cells before the window.
    sides: i64,
    /// The cells that it touches at least once, at least twice, and so on.
    rings: Vec<Bits<W>>,
}

impl<W: Words> Halo<W> {
    pub fn new(offsets: &[u32], steps: &[usize], span: usize) -> Self {
        let (mut sides, mut touched) = (0, Vec::new());
        for (&at, step) in
            offsets.iter().flat_map(|at| steps.iter().map(move |step| (at, *step as u32)))
        {
            for beside in [Some(at + step), at.checked_sub(step)] {
                match beside {
                    None => sides -= 1,
                    Some(beside) if offsets.binary_search(&beside).is_ok() => {}
                    Some(beside) => touched.push(beside),
                }
            }
        }
        touched.sort_unstable();
        let ring = |times: usize| {
            let cells = touched.chunk_by(|a, b| a == b).filter(|run| run.len() > times);
            Some(Vec::from_iter(cells.map(|run| run[0] as usize))).filter(|cells| !cells.is_empty())
        };
        let rings = (0..).map_while(ring).map(|cells| Bits::of(cells, span)).collect();
        Halo { sides: sides + touched.len() as i64, rings }
    }

    #[inline]
    pub fn roughening(&self, full: &Bits<W>) -> i64 {
        self.sides - 2 * self.rings.iter().map(|ring| i64::from(full.shared(ring))).sum::<i64>()
    }
}
