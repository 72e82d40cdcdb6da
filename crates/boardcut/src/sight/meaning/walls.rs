//! Which sides have lines, and which of those are bold.

use super::{Cells, Look, Reading, Regions, Side, count, inner_sides, rim, share};
use crate::sight::numbers::quantile;
use crate::sight::survey::Survey;

pub struct Lines<'a> {
    survey: &'a Survey<'a>,
    bias: f32,
    /// The least strength of a line.
    faintest: f32,
}

impl<'a> Lines<'a> {
    pub fn new(survey: &'a Survey<'a>, bias: f32) -> Self {
        let noise = 0.012 + 0.008 * survey.grain.min(8.0);
        let strengths = survey.pairs().map(|side| survey.line(side).strength);
        let faint = quantile(strengths.filter(|&it| it > 1.5 * noise), 0.25).unwrap_or(0.0);
        Lines { survey, bias, faintest: bias * noise.max(0.3 * faint.min(0.4)) }
    }

    pub fn has(&self, side: Side) -> bool {
        self.survey.line(side).strength > self.faintest
    }

    /// A side with no line counts as having a very thin one.
    pub fn weight(&self, side: Side) -> f32 {
        let least = 0.03 * self.faintest / self.bias;
        if self.has(side) { self.survey.line(side).weight.max(least) } else { least }
    }

    /// The weight that parts the bold from the thin, if some weights fall plainly into two groups,
    /// of which one is at least so many times the other.
    pub fn boldness(&self, weights: impl Iterator<Item = f32>, ratio: f32) -> Option<f32> {
        let logs = Vec::from_iter(weights.map(f32::ln));
        let mut centres =
            [quantile(logs.iter().copied(), 0.15)?, quantile(logs.iter().copied(), 1.0)?];
        let group = |centres: [f32; 2], is_bold: bool| {
            logs.iter().copied().filter(move |&it| (2.0 * it > centres[0] + centres[1]) == is_bold)
        };
        for _ in 0..6 {
            centres = [quantile(group(centres, false), 0.5)?, quantile(group(centres, true), 0.5)?];
        }
        let scatter =
            |it: usize| quantile(group(centres, it == 1).map(|own| (own - centres[it]).abs()), 0.7);
        let gap = centres[1] - centres[0];
        let is_plain = gap > ratio.ln() && gap > 2.5 * (scatter(0)? + scatter(1)?);
        is_plain.then(|| (centres[0] + gap * (0.5 + 0.3 * self.bias.ln())).exp())
    }

    /// The least weight of a bold line inside some cells, unless all are ruled alike.
    pub fn inner_boldness(&self, cells: &Cells, ratio: f32) -> Option<f32> {
        let weights = || inner_sides(cells).map(|side| self.weight(side));
        let drawn = inner_sides(cells).filter(|&side| self.has(side)).map(|side| self.weight(side));
        let least = self.boldness(drawn, ratio).or_else(|| self.boldness(weights(), ratio))?;
        (share(weights(), |it| it > least) < 0.85).then_some(least)
    }
}

/// Takes the bold lines inside a board for given cuts, unless they show an answer or a pattern.
pub fn read_cuts(look: &Look, reading: &mut Reading) {
    let (lines, cells) = (&look.lines, &reading.cells);
    let Some(least) = lines.inner_boldness(cells, 2.0) else { return };
    let is_bold = |side: Side| lines.weight(side) > least;
    let bold = || inner_sides(cells).filter(|&side| is_bold(side));
    let regions = Regions::new(cells, |side| !is_bold(side));
    let parts_regions = share(bold(), |[a, b]| regions.at(a) != regions.at(b)) > 0.9;
    let is_chequered = super::tints::chequering(look.survey, cells).is_some();
    let are_coloured = share(bold(), |side| look.tints.differ(side)) > 0.5
        && (!is_chequered || look.tints.census(cells.iter().map(|it| it.0)).len() > 2);
    if parts_regions && (are_coloured || share(rim(cells), is_bold) < 0.8) {
        reading.notes.push(
            "The bold lines that divide the board into pieces were not taken for given cuts.",
        );
    } else if bold().count() > count(cells) {
        let first = bold().next().map(|side| side[0]);
        reading.doubt(first, "so many lines are bold that they may not be given cuts");
    } else {
        reading.cuts = bold().collect();
    }
}
