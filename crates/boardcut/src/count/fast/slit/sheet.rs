//! One sheet of the slit cone: its gates in bands, and the passes that they make.

use boardcut_kernel::sites::{Census, Site, volume};

use crate::count::fast::engine::fold::Folding;
use crate::count::fast::engine::pass::Pass;
use crate::count::fast::engine::schedule::{Profile, Span, Usage};
use crate::count::fast::engine::{Stage, shapes};
use crate::count::fast::lattice::gate::Gate;
use crate::count::fast::processor::Processor;

/// Some diagonals of a sheet.
pub struct Band {
    /// The arrows that the search branches on as it enters the band.
    pub pinned: Vec<Site>,
    pub gates: Vec<Gate>,
    pub spans: Vec<Span>,
}

pub struct Sheet {
    /// The last is the band of the blocks, and is one pass. A GPU has no blocks.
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
    /// The bytes of programs and tables, and of what a thread needs to make and run them.
    pub programs: f64,
    pub passing: f64,
    /// For each band, the bytes of the array that it leaves, and of the largest within it.
    pub arrays: Vec<[f64; 2]>,
}

impl Sheet {
    /// Divides each band into passes.
    pub fn schedule(&mut self, processor: &Processor, group: usize, groups: usize) -> SheetCost {
        let (prices, folding) = (processor.prices(), &Folding::default());
        let mut cost = SheetCost::default();
        let (mut sites, mut pinned, mut charge) = (Vec::new(), Vec::new(), 0);
        let bands = self.bands.len();
        for (place, band) in self.bands.iter_mut().enumerate() {
            let in_all = Census::of(&[&sites[..], &pinned].concat()).weigh(charge);
            sites.retain(|site| !band.pinned.contains(site));
            pinned.extend(&band.pinned);
            let runs = volume(&pinned) * groups as f64;
            let usage = Usage { prices, group, runs, thrift: 1.0, folding };
            let profile = Profile::new(&sites, charge, &band.gates);
            let (mut kept, mut scratch) = (0.0, 0.0f64);
            if place + 1 < bands {
                band.spans = profile.divide(usage);
                kept = processor.bytes(profile.sizes[band.gates.len()], group);
            } else {
                band.spans = Vec::from_iter(profile.spans_from(0, usage).last());
            }
            for span in &band.spans {
                let is_first = span.gates.start == 0;
                if !is_first {
                    scratch = scratch.max(profile.sizes[span.gates.start]);
                }
                // The profile is of the largest branch, so scale it by the states of all.
                cost.work += (span.work - prices.pass) * in_all / profile.sizes[0];
                cost.work += prices.pass * volume(&pinned);
                cost.compile_work += prices.compile * span.steps;
                let branches = if is_first { volume(&band.pinned) } else { 1.0 };
                cost.programs +=
                    span.kept_bytes(volume(&pinned).min(branches * (2 * pinned.len() + 1) as f64));
                cost.passing = cost.passing.max(span.passing_bytes());
            }
            cost.arrays.push([kept, processor.bytes(scratch, group)]);
            for gate in &band.gates {
                gate.apply(&mut sites);
                charge += gate.rule.charge();
            }
        }
        if processor.is_cpu() { cost } else { SheetCost { programs: 0.0, passing: 0.0, ..cost } }
    }

    /// Two levels of branches must be left to deal out, besides the band of the blocks.
    pub fn shareable_bands(&self) -> usize {
        self.bands.len().saturating_sub(3)
    }

    pub fn pinned(&self) -> Vec<Site> {
        self.bands.iter().flat_map(|band| band.pinned.clone()).collect()
    }

    /// The passes of all bands, in order.
    pub fn stages(&self) -> Vec<Stage<'_>> {
        let mut stages = Vec::new();
        for band in &self.bands {
            stages.extend(band.spans.iter().map(|span| Stage {
                gates: &band.gates[span.gates.clone()],
                pinned: if span.gates.start == 0 { &band.pinned } else { &[] },
                ..Stage::default()
            }));
        }
        stages
    }

    /// Deals the passes of all bands out to each.
    pub fn by_band<T>(&self, passes: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut passes = passes.into_iter();
        self.bands.iter().map(|band| passes.by_ref().take(band.spans.len()).collect()).collect()
    }

    /// The CPU's passes, band by band.
    pub fn passes(&self) -> Vec<Vec<Pass>> {
        let mut stages = self.stages();
        let rows = [&self.blocks[..], &self.edge_of_core].concat();
        stages.last_mut().expect("the sheets meet").extra = &rows;
        let mut shapes = shapes(&stages);
        let last = shapes.last_mut().expect("the sheets meet");
        (last.columns, last.rows) = (self.columns.clone(), rows.clone());

        let (mut lowest, mut highest) = (0, 0);
        self.by_band(shapes.into_iter().map(|shape| {
            let totals = lowest..=highest;
            lowest += shape.charge() - shape.pinned.len() as i32;
            highest += shape.charge() + shape.pinned.len() as i32;
            Pass::new(shape, totals)
        }))
    }
}
