//! Evens out the light on a photographed page.
//!
//! Light changes smoothly, within cells as well as between them, and ink changes all at once. So each
//! step between neighbours is put down to one or the other. The light is the surface that best has
//! those steps, and it is divided out.

use super::{Fill, Survey};
use crate::grid::{Square, Squares};
use crate::sight::numbers::median;
use crate::sight::picture::{Colour, contrast, lightness};

/// Added to a lightness, so that the noise of a dark cell is no great share of it.
const VEIL: f32 = 12.0;
const ROUNDS: usize = 200;

/// How much lighter the light is on the second of two cells, as a logarithm.
struct Step {
    cells: [usize; 2],
    rise: f32,
    trust: f32,
}

pub fn level(colour: Colour) -> f32 {
    (lightness(colour) + VEIL).ln()
}

/// A drawing has no light to even out.
pub fn evened(survey: &Survey) -> Option<Squares<Fill>> {
    let fills = &survey.fills;
    let place = |(row, column): Square| row * fills.columns + column;
    let step = |[a, b]: [Square; 2]| {
        let (rise, trust) = rise(survey, [a, b])?;
        Some(Step { cells: [place(a), place(b)], rise, trust })
    };
    let steps = Vec::from_iter(survey.pairs().filter_map(step));
    median(steps.iter().map(|it| it.rise.abs())).filter(|&it| it > 1e-3)?;
    let light = surface(&steps, fills.rows * fills.columns);
    Some(
        fills.map(|cell, fill| {
            Some(Fill { even: brightened(fill.even, -light[place(cell)]), ..fill })
        }),
    )
}

fn brightened(colour: Colour, rise: f32) -> Colour {
    colour.map(|it| (it + VEIL) * rise.exp() - VEIL)
}

fn rise(survey: &Survey, [a, b]: [Square; 2]) -> Option<(f32, f32)> {
    let [own, other] = [survey.fills.get(a)?, survey.fills.get(b)?];
    let towards = |fill: Fill, cell: Square, near: Square| {
        let side = survey.fills.grid.sides(cell).position(|it| it.0 == near)?;
        Some(fill.slopes[side])
    };
    let within = [towards(own, a, b)?, -towards(other, b, a)?];
    // A third of the way from one centre to the next lies within each cell.
    let expected = match within[0] * within[1] > 0.0 {
        true => 3.0 * within[0].signum() * within[0].abs().min(within[1].abs()),
        false => 0.0,
    };
    let whole = level(other.even) - level(own.even);
    // The edge of a shadow may lie nearly all within one of them.
    let most = if within.iter().all(|it| it * whole.signum() > -0.004) {
        3.4 * (within[0] + within[1])
    } else {
        0.0
    };
    let explained = whole.clamp(most.min(0.0), most.max(0.0));
    let is_same = own.is_hatched == other.is_hatched
        && contrast(brightened(own.even, explained), other.even) < 0.7 * survey.tolerance;
    let trust = (lightness(own.even).min(lightness(other.even)) + VEIL) / 255.0;
    Some(if is_same { (whole, trust) } else { (expected.clamp(-0.1, 0.1), 0.03 * trust) })
}

/// The heights that best fit some steps, by conjugate gradients. Their mean is 0.
fn surface(steps: &[Step], places: usize) -> Vec<f32> {
    let spread = |rise: &dyn Fn(&Step) -> f32| {
        let mut sums = vec![0.0; places];
        for step @ Step { cells: [a, b], trust, .. } in steps {
            sums[*a] -= trust * rise(step);
            sums[*b] += trust * rise(step);
        }
        sums
    };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let (mut heights, mut rest) = (vec![0.0; places], spread(&|step| step.rise));
    let (mut direction, mut error) = (rest.clone(), dot(&rest, &rest));
    for _ in 0..ROUNDS {
        if error < 1e-10 {
            break;
        }
        let effect = spread(&|step| direction[step.cells[1]] - direction[step.cells[0]]);
        let stride = error / dot(&direction, &effect);
        for place in 0..places {
            heights[place] += stride * direction[place];
            rest[place] -= stride * effect[place];
        }
        let before = std::mem::replace(&mut error, dot(&rest, &rest));
        direction.iter_mut().zip(&rest).for_each(|(own, rest)| *own = rest + error / before * *own);
    }
    heights
}
