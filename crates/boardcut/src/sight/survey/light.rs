//! Evens out the light on a photographed page.
//!
//! Most neighbours have the same colour on the page, so the small steps between them show how the
//! light falls off. A smooth surface is fitted to those steps, and divided out.

use super::Fill;
use crate::grid::{Square, Squares};
use crate::sight::numbers::Equations;
use crate::sight::picture::{chroma, lightness};

const TERMS: usize = 9;

pub fn evened(fills: &Squares<Fill>) -> Squares<Fill> {
    let reach = fills.rows.max(fills.columns) as f64 / 2.0;
    let terms = |(row, column): Square| -> [f64; TERMS] {
        let [y, x] = [(row, fills.rows), (column, fills.columns)]
            .map(|(own, all)| (own as f64 - all as f64 / 2.0) / reach);
        [x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y]
    };
    let sum = |factors: [f64; TERMS], weights: [f64; TERMS]| -> f64 {
        (0..TERMS).map(|it| factors[it] * weights[it]).sum()
    };
    let mut steps = Vec::new();
    for (cell, own) in fills.iter() {
        for near in fills.grid.neighbours(cell).filter(|&near| near > cell) {
            let Some(other) = fills.get(near) else { continue };
            if !own.is_hatched
                && !other.is_hatched
                && (chroma(own.even) - chroma(other.even)).abs() < 12.0
            {
                let [a, b] = [own, other].map(|it| f64::from(lightness(it.even) + 10.0));
                let [from, to] = [cell, near].map(terms);
                steps.push((
                    std::array::from_fn(|it| to[it] - from[it]),
                    (b / a).ln(),
                    a.min(b) / 255.0,
                ));
            }
        }
    }
    let surface = [0.12, 0.06, 0.04, 0.025].into_iter().fold([0.0; TERMS], |surface, tolerance| {
        let mut equations = Equations::new([1e-4; TERMS]);
        for &(factors, step, trust) in &steps {
            let miss = (step - sum(factors, surface)) / tolerance;
            equations.add(factors, step, trust * (1.0 - miss * miss).max(0.0).powi(2));
        }
        equations.solve()
    });
    fills.map(|cell, fill| {
        let gain = (-sum(terms(cell), surface)).exp() as f32;
        Some(Fill { even: fill.even.map(|it| (it + 10.0) * gain - 10.0), ..fill })
    })
}
