//! The search over the pinned arrows, on a GPU. The sheets are swept right to the core, with the
//! inner arrows side by side, and then multiplied.

use std::collections::VecDeque;

use boardcut_gpu::{Array, Factor, Gpu, Moduli, Pass, Product};

use super::SlitRoute;
use super::branches::{Climber, Trail};
use super::layers::{Layers, TOTAL_CHARGE};
use crate::count::fast::engine::Stage;
use crate::count::fast::engine::fold::{self, Folding, Side};
use crate::count::fast::engine::gpu::Engine;
use crate::count::fast::engine::prices::Prices;
use crate::count::fast::engine::schedule::{Profile, Span, Usage};
use crate::count::residues::ledger::{Ledger, Task};
use crate::error::Result;
use crate::search::Meter;

/// Fewer multiplications take less time than it does to try each multiplier.
const PRODUCTS_WORTH_A_TRIAL: f64 = 1e13;

struct GpuSearch<'a> {
    slit: &'a SlitRoute,
    ledger: &'a Ledger<'a>,
    meter: &'a Meter<'a>,
    engine: Engine<'a>,
    /// For each sheet, band by band: the passes, and the array that they leave.
    bands: [Vec<Vec<Pass>>; 2],
    arrays: [Vec<Array>; 2],
    one: Array,
    scratch: [Array; 2],
    product: Product,
    primes: Vec<u16>,
    moduli: Moduli,
    /// The tasks whose results are on their way.
    waiting: VecDeque<Task<'a>>,
}

pub fn run(slit: &SlitRoute, ledger: &Ledger, gpu: &Gpu, meter: &Meter) -> Result<()> {
    let mut search = GpuSearch::new(slit, ledger, gpu, meter)?;
    let core = core_passes(slit, gpu, &mut search.engine)?;
    let (mut trail, mut sums, mut count) = (Trail::default(), Array::default(), Array::default());
    for (task, branch) in slit.agenda(ledger) {
        if search.primes != task.primes {
            (search.primes, search.moduli) = (task.primes.to_vec(), Moduli::new(task.primes));
        }
        slit.tree.follow(&mut search, &mut trail, task.primes, &branch.path)?;
        slit.tree.explore(&mut search, &branch)?;
        let GpuSearch { engine, moduli, scratch, product, .. } = &mut search;
        product.drain(&mut engine.stream, moduli, &mut sums)?;
        engine.run(&core, moduli, (&sums, &[]), scratch, &mut count)?;
        engine.stream.read(moduli, &count, 1);
        search.waiting.push_back(task);
    }
    search.engine.stream.finish()?;
    search.collect()
}

fn core_passes(slit: &SlitRoute, gpu: &Gpu, engine: &mut Engine) -> Result<Vec<Pass>> {
    let Layers { sheets, core, .. } = &slit.layers;
    let sites = sheets.each_ref().map(|sheet| &sheet.edge_of_core[..]).concat();
    let (prices, runs) = (Prices::of(gpu), slit.parts.len() as f64);
    let usage =
        Usage { prices, group: slit.group, runs, thrift: 1.0, folding: &Folding::default() };
    let spans = Profile::new(&sites, TOTAL_CHARGE, core).divide(usage);
    let stage = |span: &Span| Stage { gates: &core[span.gates.clone()], ..Stage::default() };
    // A pass of no gates brings the first window to the front.
    let stages = Vec::from_iter([Stage::default()].into_iter().chain(spans.iter().map(stage)));
    engine.passes(&sites, &stages, &[])
}

impl<'a> GpuSearch<'a> {
    fn new(
        slit: &'a SlitRoute,
        ledger: &'a Ledger,
        gpu: &'a Gpu,
        meter: &'a Meter,
    ) -> Result<Self> {
        let Layers { sheets, mirrored, .. } = &slit.layers;
        let multiplier = gpu.multiplier(slit.cost.products > PRODUCTS_WORTH_A_TRIAL)?;
        let mut engine = Engine::new(gpu, slit.group, meter)?;
        let (mut bands, mut arrays) = <([Vec<Vec<Pass>>; 2], [Vec<Array>; 2])>::default();
        for (place, sheet) in sheets.iter().enumerate() {
            bands[place] =
                sheet.by_band(engine.passes(&[], &sheet.stages(), &sheet.edge_of_core)?);
            bands[place].pop_if(|blocks| blocks.is_empty());
            for last in bands[place].iter().filter_map(|passes| passes.last()) {
                arrays[place].push(Array::new(&engine.stream, last.peak())?);
            }
        }
        let passing = bands.iter().flatten().flat_map(|passes| passes.iter().rev().skip(1));
        let passing = passing.map(Pass::peak).fold(0.0, f64::max);
        let scratch = [Array::new(&engine.stream, passing)?, Array::new(&engine.stream, passing)?];

        let factors = [0, 1].map(|sheet| Factor {
            order: bands[sheet].iter().flatten().last().expect("there is a pass").order(),
            rows: &sheets[sheet].edge_of_core,
            columns: &sheets[sheet].columns,
        });
        let sides = fold::sides(&sheets[0].columns, &fold::within(mirrored, &sheets[0].columns));
        let weightings = [Side::Both, Side::Kept]
            .map(|branch| Vec::from_iter(sides.iter().map(|&side| branch.or(side).weight())));
        let product =
            Product::new(&mut engine.stream, multiplier, factors, TOTAL_CHARGE, &weightings)?;
        let (one, moduli) = (Array::one(&mut engine.stream)?, Moduli::new(&[]));
        let (primes, waiting) = Default::default();
        Ok(GpuSearch {
            slit,
            ledger,
            meter,
            engine,
            bands,
            arrays,
            one,
            scratch,
            product,
            primes,
            moduli,
            waiting,
        })
    }

    fn collect(&mut self) -> Result<()> {
        self.engine.stream.arrived().iter().try_for_each(|residues| {
            self.ledger.add(self.waiting.pop_front().expect("it was asked for"), residues)
        })
    }
}

impl Climber for GpuSearch<'_> {
    fn enter(&mut self, band: usize, sheet: usize, pins: &[usize]) -> Result<()> {
        let (before, after) = self.arrays[sheet].split_at_mut(band);
        let source = (before.last().unwrap_or(&self.one), pins);
        self.engine.run(
            &self.bands[sheet][band],
            &self.moduli,
            source,
            &mut self.scratch,
            &mut after[0],
        )
    }

    fn meet(&mut self, side: Side, share: f64) -> Result<()> {
        let arrays = self.arrays.each_ref().map(|arrays| arrays.last().expect("there is a band"));
        self.product.add(&mut self.engine.stream, &self.moduli, arrays, side as usize)?;
        self.collect()?;
        self.meter.advance(self.slit.work(share, self.primes.len()))
    }
}
