//! The little statistics and algebra that measuring a picture needs.

use super::picture::Spot;

/// The value that so large a share of them lie below.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    let place = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(place, f32::total_cmp).1)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}

/// So far from one spot towards another.
pub fn towards(from: Spot, to: Spot, share: f64) -> Spot {
    [0, 1].map(|it| from[it] + (to[it] - from[it]) * share)
}

pub fn distance(a: Spot, b: Spot) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Finds the `N` numbers that best satisfy some linear equations, by least squares.
pub struct Equations<const N: usize> {
    products: [[f64; N]; N],
    sums: [f64; N],
}

impl<const N: usize> Equations<N> {
    /// Where the equations say little, each number is drawn towards 0 with its own weight.
    pub fn new(restraints: [f64; N]) -> Self {
        let mut products = [[0.0; N]; N];
        (0..N).for_each(|it| products[it][it] = restraints[it]);
        Equations { products, sums: [0.0; N] }
    }

    pub fn add(&mut self, factors: [f64; N], value: f64, weight: f64) {
        for (row, factor) in factors.into_iter().enumerate() {
            (0..N).for_each(|it| self.products[row][it] += weight * factor * factors[it]);
            self.sums[row] += weight * factor * value;
        }
    }

    pub fn solve(mut self) -> [f64; N] {
        // The matrix is positive definite, so no rows need be swapped.
        for pivot in 0..N {
            let (own, sum) = (self.products[pivot], self.sums[pivot]);
            for row in (0..N).filter(|&row| row != pivot) {
                let share = self.products[row][pivot] / own[pivot];
                (0..N).for_each(|it| self.products[row][it] -= share * own[it]);
                self.sums[row] -= share * sum;
            }
        }
        std::array::from_fn(|it| self.sums[it] / self.products[it][it])
    }
}

/// A map of the plane that keeps straight lines straight, as a camera does.
#[derive(Clone, Copy, Debug)]
pub struct Perspective(pub [[f64; 3]; 3]);

impl Perspective {
    /// Stretches each axis, and then slides.
    pub fn scaling([wide, high]: [f64; 2], [x, y]: Spot) -> Self {
        Perspective([[wide, 0.0, x], [0.0, high, y], [0.0, 0.0, 1.0]])
    }

    /// Carries the corners of the unit square to these, clockwise from the origin.
    pub fn onto([a, b, c, d]: [Spot; 4]) -> Self {
        let columns = Perspective([[b[0], d[0], a[0]], [b[1], d[1], a[1]], [1.0; 3]]);
        let [s, t, u] = columns.inverse().0.map(|row| row[0] * c[0] + row[1] * c[1] + row[2]);
        Perspective(columns.0.map(|[b, d, a]| [s * b + u * a, t * d + u * a, -u * a]))
    }

    #[inline]
    pub fn apply(&self, [x, y]: Spot) -> Spot {
        let [x, y, depth] = self.0.map(|row| row[0] * x + row[1] * y + row[2]);
        [x / depth, y / depth]
    }

    /// The other, and then this.
    pub fn after(&self, other: &Self) -> Self {
        let entry =
            |row: [f64; 3], column: usize| (0..3).map(|it| row[it] * other.0[it][column]).sum();
        Perspective(self.0.map(|row| [0, 1, 2].map(|column| entry(row, column))))
    }

    pub fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |r: usize, c: usize| {
            at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1)
        };
        let determinant: f64 = (0..3).map(|it| at(0, it) * cofactor(0, it)).sum();
        Perspective([0, 1, 2].map(|r| [0, 1, 2].map(|c| cofactor(c, r) / determinant)))
    }
}
