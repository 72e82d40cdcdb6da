//! Which sides have lines, and which of those are bold.

use super::{Cells, Look, Reading, Regions, Side, count, inner_sides, rim, share};
use crate::sight::numbers::{median, quantile};
use crate::sight::survey::{Line, Survey};

pub struct Lines<'a> {
    survey: &'a Survey<'a>,
    bias: f32,
    /// The least strength of a line.
    faintest: f32,
}

impl<'a> Lines<'a> {
    pub fn new(survey: &'a Survey<'a>, bias: f32) -> Self {
        let noise =
            if survey.is_photograph { 0.024 } else { 0.012 } + 0.006 * survey.grain.min(8.0);
        let strengths = survey.pairs().map(|side| survey.line(side).strength);
        let faint = quantile(strengths.filter(|&it| it > 1.5 * noise), 0.25).unwrap_or(0.0);
        Lines { survey, bias, faintest: bias * noise.max(0.3 * faint.min(0.4)) }
    }

    pub fn has(&self, side: Side) -> bool {
        let doubt = if self.survey.lattice.is_drawn(side) { 1.0 } else { 1.4 };
        self.survey.line(side).strength > doubt * self.faintest
    }

    /// A side with no line counts as having a very thin one.
    pub fn weight(&self, side: Side) -> f32 {
        let least = 0.03 * self.faintest / self.bias;
        if self.has(side) { self.survey.line(side).weight.max(least) } else { least }
    }

    /// The median weight of some sides.
    pub fn usual(&self, sides: impl Iterator<Item = Side>) -> f32 {
        median(sides.map(|side| self.weight(side))).unwrap_or(0.0)
    }

    /// The weight that parts the bold from the thin, if some weights fall plainly into two groups,
    /// of which one is at least so many times the other.
    pub fn boldness(&self, weights: impl Iterator<Item = f32>, ratio: f32) -> Option<f32> {
        let mut all = Vec::from_iter(weights);
        all.sort_by(f32::total_cmp);
        // Otsu's method finds the best place to part them.
        let (total, mut below) = (all.iter().map(|it| it.sqrt()).sum::<f32>(), 0.0);
        let parting = |thin: usize| {
            below += all[thin - 1].sqrt();
            let (thin, bold) = (thin as f32, (all.len() - thin) as f32);
            (thin * bold).powf(0.8) * ((total - below) / bold - below / thin).powi(2)
        };
        let best = (1..all.len()).map(parting).zip(1..).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let (thin, bold) = all.split_at(best.1);
        let at = |group: &[f32], share: f32| quantile(group.iter().copied(), share);
        let is_plain =
            at(bold, 0.5)? > ratio * at(thin, 0.5)? && at(bold, 0.1)? > 1.3 * at(thin, 0.9)?;
        let (top, bottom) = (at(thin, 0.98)?, at(bold, 0.02)?);
        is_plain.then(|| (top.max(0.3 * bottom) * bottom).sqrt() * self.bias.powf(0.4))
    }

    /// Lines of one width come out a pixel wider or narrower, by where they fall. Bold ones differ more.
    pub fn are_plainly_bolder(&self, cells: &Cells, is_bold: impl Fn(Side) -> bool) -> bool {
        let usual = |measure: fn(Line) -> f32| {
            [false, true].map(|is_wanted| {
                let sides = inner_sides(cells).filter(|&side| is_bold(side) == is_wanted);
                median(sides.map(|side| measure(self.survey.line(side)))).unwrap_or(0.0)
            })
        };
        let ([thin, wide], [pale, strong]) = (usual(|it| it.weight), usual(|it| it.strength));
        (wide - thin) * self.survey.width() as f32 >= 1.3 || strong >= 2.2 * pale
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
    // Hatching makes lines of its own, though no solid ones.
    let is_hatched = |side: Side| side.iter().any(|&it| look.survey.is_hatched(it));
    let is_solid = |side: Side| look.survey.line(side).strength > 0.7 && lines.weight(side) > 0.05;
    let is_bold = |side: Side| lines.weight(side) > least && (!is_hatched(side) || is_solid(side));
    if !inner_sides(cells).any(is_bold) {
        return;
    }
    let bold = || inner_sides(cells).filter(|&side| is_bold(side));
    // A line that hardly shows on a dark cell makes the others seem bold.
    let is_mere_ruling = share(inner_sides(cells), is_bold) > 0.55;
    if is_mere_ruling || !lines.are_plainly_bolder(cells, is_bold) {
        return;
    }
    let regions = Regions::new(cells, |side| !is_bold(side));
    let parts_regions = share(bold(), |[a, b]| regions.at(a) != regions.at(b)) > 0.9;
    let is_chequered = super::tints::chequering(look.survey, cells).is_some();
    let are_coloured = share(bold(), |side| look.tints.differ(side)) > 0.5
        && (!is_chequered || look.tints.census(cells.iter().map(|it| it.0)).len() > 2);
    let thin = lines.usual(inner_sides(cells).filter(|&it| !is_bold(it)));
    let is_slight = look.survey.is_photograph || lines.usual(bold()) < 3.0 * thin;
    if parts_regions && (are_coloured || share(rim(cells), is_bold) < 0.8) {
        reading.notes.push(
            "The bold lines that divide the board into pieces were not taken for given cuts.",
        );
    } else if bold().count() > count(cells)
        || share(inner_sides(cells), |side| lines.has(side) && !is_bold(side)) < 0.2
    {
        let first = bold().next().map(|side| side[0]);
        reading.doubt(first, "many lines are bold, and it is unclear whether they are given cuts");
    } else if regions.sizes.iter().any(|&size| size < 4)
        && regions.sizes.len() > 1
        && look.survey.grain > 0.0
    {
        let first = bold().next().map(|side| side[0]);
        reading.doubt(first, "bold lines cut off a few cells, which may be no part of the board");
    } else if is_slight && share(rim(cells), is_bold) < 0.8 {
        let first = bold().next().map(|side| side[0]);
        reading.doubt(first, "a line is a little bolder than the rest, and may be a given cut");
    } else {
        reading.cuts = bold().collect();
    }
}
