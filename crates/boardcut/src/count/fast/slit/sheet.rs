//! One sheet of the slit cone: its gates in bands, and the passes that they make.

use crate::count::fast::engine::pass::Pass;
use crate::count::fast::engine::schedule::{Profile, Span, Usage};
use crate::count::fast::engine::sites::{Census, Site, volume};
use crate::count::fast::engine::{Gate, Stage, shapes};

/// Some diagonals of a sheet.
pub struct Band {
    /// The arrows that the search branches on as it enters the band.
    pub pinned: Vec<Site>,
    pub gates: Vec<Gate>,
    pub spans: Vec<Span>,
}

pub struct Sheet {
    /// The last is the band of the blocks, and is one pass.
    pub bands: Vec<Band>,
    pub columns: Vec<Site>,
    pub blocks: Vec<Site>,
    /// The rest of the frontier, where it meets the core.
    pub edge_of_core: Vec<Site>,
}

#[derive(Default)]
pub struct SheetCost {
    /// The cycles for one group of primes, over all branches.
    pub work: f64,
    pub compile_work: f64,
    /// The bytes of programs and tables, and of one thread's arrays.
    pub shared: f64,
    pub each_thread: f64,
}

impl Sheet {
    /// Divides each band into passes.
    pub fn schedule(&mut self, group: usize, groups: usize) -> SheetCost {
        let mut cost = SheetCost::default();
        let (mut sites, mut pinned, mut charge) = (Vec::new(), Vec::new(), 0);
        let (mut kept, mut scratch, mut passing) = (0.0, 0.0f64, 0.0f64);
        let bands = self.bands.len();
        for (place, band) in self.bands.iter_mut().enumerate() {
            let in_all = Census::of(&[&sites[..], &pinned].concat()).weigh(charge);
            sites.retain(|site| !band.pinned.contains(site));
            pinned.extend(&band.pinned);
            let usage =
                Usage { group, runs: volume(&pinned) * groups as f64, thrift: 1.0, folded: None };
            let profile = Profile::new(&sites, charge, &band.gates);
            if place + 1 < bands {
                band.spans = profile.divide(usage);
                kept += profile.sizes[band.gates.len()];
            } else {
                band.spans = Vec::from_iter(profile.spans_from(0, usage).last());
            }
            for span in &band.spans {
                let is_first = span.gates.start == 0;
                if !is_first {
                    scratch = scratch.max(profile.sizes[span.gates.start]);
                }
                // The profile is of the largest branch, so scale it by the states of all.
                cost.work += span.work * in_all / profile.sizes[0];
                cost.compile_work += span.compile_work();
                let branches = if is_first { volume(&band.pinned) } else { 1.0 };
                cost.shared +=
                    span.kept_bytes(volume(&pinned).min(branches * (2 * pinned.len() + 1) as f64));
                passing = passing.max(span.passing_bytes());
            }
            for gate in &band.gates {
                gate.apply(&mut sites);
                charge += gate.rule.charge();
            }
        }
        SheetCost { each_thread: 2.0 * group as f64 * (kept + 2.0 * scratch) + passing, ..cost }
    }

    /// The passes, band by band.
    pub fn passes(&self) -> Vec<Vec<Pass>> {
        let mut stages = Vec::new();
        for band in &self.bands {
            stages.extend(band.spans.iter().map(|span| Stage {
                gates: &band.gates[span.gates.clone()],
                pinned: if span.gates.start == 0 { &band.pinned } else { &[] },
                extra: &[],
                mirrored: &[],
            }));
        }
        let rows = [&self.blocks[..], &self.edge_of_core].concat();
        stages.last_mut().expect("the sheets meet").extra = &rows;
        let mut shapes = shapes(&stages);
        let last = shapes.last_mut().expect("the sheets meet");
        (last.columns, last.rows) = (self.columns.clone(), rows.clone());

        let (mut lowest, mut highest) = (0, 0);
        let mut passes = shapes.into_iter().map(|shape| {
            let totals = lowest..=highest;
            lowest += shape.charge() - shape.pinned.len() as i32;
            highest += shape.charge() + shape.pinned.len() as i32;
            Pass::new(shape, totals)
        });
        self.bands.iter().map(|band| passes.by_ref().take(band.spans.len()).collect()).collect()
    }
}
