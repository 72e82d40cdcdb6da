//! The lines of a window, as bits.

use super::Parity;
use crate::grid::Square;

/// A bit for each row, column, falling diagonal and rising diagonal.
pub type LineSet = [u64; 4];

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

pub struct Light {
    pub cell: Square,
    /// Its line of each way, and its place on it, even if that line does not count.
    pub places: [(usize, u32); 4],
    /// Its lines that count.
    pub lines: LineSet,
}

pub struct Lines {
    pub lights: Vec<Light>,
    /// The lights of line `64 * way + number`.
    pub members: Vec<Vec<usize>>,
    /// The lines that are odd while all are open.
    pub odd: LineSet,
    /// The falling diagonals of the colour that the even rising ones have.
    even_falling: u64,
}

pub fn toggled(a: &LineSet, b: &LineSet) -> LineSet {
    std::array::from_fn(|way| a[way] ^ b[way])
}

impl Lines {
    pub fn new(parity: &Parity) -> Self {
        let last = parity.board.columns() - 1;
        let (mut lights, mut members) = (Vec::new(), vec![Vec::new(); 256]);
        for (number, ((r, c), _)) in parity.board.cells.iter().enumerate() {
            let places = [r, 64 + c, 128 + r + last - c, 192 + r + c].map(|line| {
                members[line].push(number);
                (line, members[line].len() as u32 - 1)
            });
            lights.push(Light { cell: (r, c), places, lines: [0; 4] });
        }
        let counts =
            |line: usize| line < 128 || members[line].len() > 1 || parity.has_corner_diagonals;
        for light in &mut lights {
            light.lines = light.places.map(|(line, _)| u64::from(counts(line)) << (line % 64));
        }
        let odd = lights.iter().fold([0; 4], |odd, light| toggled(&odd, &light.lines));
        Lines { lights, members, odd, even_falling: EVEN_BITS << (last % 2) }
    }

    /// The fewest lights that could mend these lines. A light mends one line of each way, and
    /// its two diagonals are of its own colour.
    #[inline]
    pub fn needed(&self, &[rows, columns, falling, rising]: &LineSet) -> usize {
        let even =
            (falling & self.even_falling).count_ones().max((rising & EVEN_BITS).count_ones());
        let odd =
            (falling & !self.even_falling).count_ones().max((rising & !EVEN_BITS).count_ones());
        (even + odd).max(rows.count_ones()).max(columns.count_ones()) as usize
    }

    /// How many of the equations are independent, by elimination.
    pub fn rank(&self) -> usize {
        let mut basis: Vec<LineSet> = Vec::new();
        for light in &self.lights {
            let rest =
                basis.iter().fold(light.lines, |rest, vector| rest.min(toggled(&rest, vector)));
            basis.extend((rest != [0; 4]).then_some(rest));
        }
        basis.len()
    }
}
