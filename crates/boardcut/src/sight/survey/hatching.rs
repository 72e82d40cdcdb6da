//! Which cells are hatched, dotted or scribbled over.

use super::{Fill, Survey};
use crate::grid::{Square, Squares};
use crate::sight::numbers::{median, quantile};
use crate::sight::picture::{Colour, contrast, mean, paleness, spread};

/// The samples each way over the middle of a cell, and the share of its width from each to the next.
const SIDE: usize = 12;
const STEP: f64 = 0.05;
/// The least that a pattern's ink is darker than its ground. The grain of wood is fainter.
const DEPTH: f32 = 40.0;

/// What lies over the middle of a cell.
#[derive(Clone, Copy)]
struct Pattern {
    tone: Colour,
    ground: Colour,
    /// How much the colour changes in its quietest ninth, if it changes about as much all over.
    bustle: f32,
    /// Whether nearly all of that change is in one direction.
    is_striped: bool,
}

/// Some cells are plainly hatched, and others are if they are like those.
pub fn settled(survey: &Survey) -> Squares<Fill> {
    let patterns =
        survey.fills.map(|cell, fill| Pattern::of(survey, cell).filter(|_| !fill.is_crossed));
    let rough = 9.0 + 2.0 * survey.grain.min(8.0);
    let plainly = |cell: Square| {
        let texture = survey.fills.get(cell)?.texture;
        patterns.get(cell).filter(|it| {
            it.is_striped || texture > if it.bustle > 0.0 { 0.4 * rough } else { rough }
        })
    };
    let known = Vec::from_iter(survey.lattice.closed.iter().filter_map(|&cell| plainly(cell)));
    let usual = median(known.iter().map(|it| it.bustle)).filter(|&it| it > 0.0 && known.len() > 3);
    let (tone, ground) =
        (mean(known.iter().map(|it| it.tone)), mean(known.iter().map(|it| it.ground)));
    survey.fills.map(|cell, fill| {
        let is_alike = |it: &Pattern| {
            let is_as_busy =
                usual.is_some_and(|usual| it.bustle > 0.55 * usual) && fill.texture > 2.0;
            let is_as_dark = tone.zip(ground).is_some_and(|(tone, ground)| {
                contrast(fill.even, tone) < contrast(fill.even, ground)
            });
            is_as_busy || (is_as_dark && known.len() > 3)
        };
        Some(match plainly(cell).or(patterns.get(cell).filter(is_alike)) {
            Some(Pattern { tone, ground, is_striped, .. }) => {
                Fill { tone, ground, even: tone, is_hatched: true, is_striped, ..fill }
            }
            None => fill,
        })
    })
}

impl Pattern {
    fn of(survey: &Survey, cell: Square) -> Option<Self> {
        let ([x, y], step) = (survey.polygon(cell).0, survey.width() * STEP * survey.room());
        let at = |across: f64, down: f64| survey.at([x + across, y + down]);
        let reach = SIDE as f64 / 2.0 * step;
        let circuit = (0..24).map(|it| f64::from(it).sin_cos());
        let circuit = circuit.filter_map(|(sine, cosine)| at(reach * cosine, reach * sine));
        (spread(&Vec::from_iter(circuit)) > 5.0).then_some(())?;

        let near = survey.block.max(0.3 * step);
        let light = |across: f64, down: f64| at(across, down).map_or(0.0, paleness);
        let (mut colours, mut moments, mut blocks) = (Vec::new(), [0.0; 3], [0.0; 9]);
        let mut slope = [0.0f32; 2];
        for place in 0..SIDE * SIDE {
            let [x, y] = [place % SIDE, place / SIDE].map(|it| (it as f64 + 0.5) * step - reach);
            let (across, down) =
                (light(x + near, y) - light(x - near, y), light(x, y + near) - light(x, y - near));
            moments = [
                moments[0] + across * across,
                moments[1] + down * down,
                moments[2] + across * down,
            ];
            blocks[place % SIDE / 4 + 3 * (place / SIDE / 4)] += across.hypot(down);
            slope = [
                slope[0] + light(x, y) * x.signum() as f32,
                slope[1] + light(x, y) * y.signum() as f32,
            ];
            colours.extend(at(x, y));
        }
        let [dark, light, lightest] =
            [0.03, 0.85, 0.97].map(|share| quantile(colours.iter().map(|&it| paleness(it)), share));
        (lightest? - dark? > DEPTH).then_some(())?;
        // Across the edge of a shadow, one half is darker than the other.
        (slope[0].hypot(slope[1]) < 0.15 * (SIDE * SIDE) as f32 * (lightest? - dark?))
            .then_some(())?;
        blocks.sort_by(f32::total_cmp);
        let is_straight =
            (moments[0] - moments[1]).hypot(2.0 * moments[2]) > 0.75 * (moments[0] + moments[1]);
        Some(Pattern {
            tone: mean(colours.iter().copied())?,
            ground: mean(colours.into_iter().filter(|&it| Some(paleness(it)) >= light))?,
            bustle: if blocks[0] > 0.3 * blocks[7] { blocks[0] } else { 0.0 },
            is_striped: is_straight && blocks[1] > 0.2 * blocks[7],
        })
    }
}
