//! The depth-first search over the pinned arrows, dealt out to the CPU's threads.
//!
//! The arrays of the first bands are the largest by far. All threads make those together, and then
//! take the branches below them one by one.

use boardcut_kernel::{InstructionSet, Moduli};

use super::SlitRoute;
use super::branches::{Branch, Climber, Trail};
use super::layers::{Layers, TOTAL_CHARGE};
use super::meeting::{Meeting, Sums};
use super::sheet::Sheet;
use crate::count::fast::engine::Shape;
use crate::count::fast::engine::fold::Side;
use crate::count::fast::engine::pass::{Array, Context, Pass, Tile};
use crate::count::residues::ledger::{Ledger, Task};
use crate::error::Result;
use crate::search::{Meter, parallel};

/// Enough that the threads end together, and so few that they seldom repeat each other's work.
const TASKS_PER_THREAD: usize = 12;
/// A task of fewer cycles is not worth dividing further.
const LEAST_TASK: f64 = 5e6;

/// A ledger's task, or the piece of it below a branch.
type Errand<'a> = (Task<'a>, Branch);

struct CpuSearch<'a> {
    slit: &'a SlitRoute,
    set: InstructionSet,
    ledger: &'a Ledger<'a>,
    meter: &'a Meter<'a>,
    /// The passes of each sheet, band by band, less the band where they meet.
    bands: [Vec<Vec<Pass>>; 2],
    meeting: Meeting<'a>,
    core: Pass,
}

/// The arrays of one thread, or those that all share.
struct Worker {
    /// After each band, one for each sheet.
    arrays: Vec<[Array; 2]>,
    scratch: [Array; 2],
    tiles: Vec<Tile>,
    sums: Sums,
}

/// A worker on a task.
struct Shift<'a> {
    search: &'a CpuSearch<'a>,
    context: Context<'a>,
    worker: &'a mut Worker,
    /// The arrays of the bands that have been done for it, and its threads.
    given: &'a [[Array; 2]],
    threads: usize,
}

pub fn run(slit: &SlitRoute, ledger: &Ledger, set: InstructionSet, meter: &Meter) -> Result<()> {
    let (search, threads) = (CpuSearch::new(slit, set, ledger, meter), slit.cost.threads);
    let sheets = search.bands.iter().flatten().flatten();
    let passes = search.meeting.passes.iter().chain([&search.core]).chain(sheets);
    parallel::for_each(&mut vec![(); threads], passes, |(), pass| pass.prepare(&meter.control))?;

    let mut errands = slit.agenda(ledger);
    while errands.first().is_some_and(|(_, branch)| branch.path.len() < slit.shared) {
        errands = search.deepen(&errands);
    }
    let (mut leader, mut trail) = (search.worker(), Trail::default());
    // Each thread has the task whose products it holds.
    let mut crew = Vec::from_iter((0..threads).map(|_| (search.worker(), Trail::default(), None)));
    let are_alike = |(a, first): &Errand, (b, second): &Errand| {
        slit.shared == 0
            || (a.primes == b.primes && first.path[..slit.shared] == second.path[..slit.shared])
    };
    for batch in errands.chunk_by(are_alike) {
        let (primes, path) = (batch[0].0.primes, &batch[0].1.path[..slit.shared]);
        search.shift(primes, &mut leader, &[], threads, |shift| {
            slit.tree.follow(shift, &mut trail, primes, path)
        })?;
        let given = &leader.arrays[..slit.shared];
        parallel::for_each(
            &mut crew,
            search.divide(batch).iter(),
            |(worker, trail, held), (task, branch)| {
                match held.replace(*task) {
                    // A trip through the core is dear, so the products of one task go together.
                    Some(old) if (old.part, old.primes) == (task.part, task.primes) => {
                        ledger.add(old, &[])?
                    }
                    old => search.finish(old, worker)?,
                }
                search.shift(task.primes, worker, given, 1, |shift| {
                    slit.tree.follow(shift, trail, task.primes, &branch.path)?;
                    slit.tree.explore(shift, branch)
                })
            },
        )?;
    }
    parallel::for_each(&mut vec![(); threads], crew.iter_mut(), |(), (worker, _, held)| {
        search.finish(*held, worker)
    })
}

impl<'a> CpuSearch<'a> {
    fn new(slit: &'a SlitRoute, set: InstructionSet, ledger: &'a Ledger, meter: &'a Meter) -> Self {
        let Layers { sheets, core, mirrored } = &slit.layers;
        let mut bands = sheets.each_ref().map(Sheet::passes);
        let last = bands
            .each_mut()
            .map(|bands| bands.pop().and_then(|mut band| band.pop()).expect("the sheets meet"));
        let window = sheets.each_ref().map(|sheet| &sheet.edge_of_core[..]).concat();
        let core = Shape { window, gates: core.clone(), ..Shape::default() };
        let core = Pass::new(core, TOTAL_CHARGE..=TOTAL_CHARGE);
        CpuSearch {
            slit,
            set,
            ledger,
            meter,
            bands,
            meeting: Meeting::new(sheets, last, mirrored),
            core,
        }
    }

    fn worker(&self) -> Worker {
        Worker {
            arrays: self.bands[0].iter().map(|_| Default::default()).collect(),
            scratch: Default::default(),
            tiles: (0..self.slit.cost.threads.max(2)).map(|_| Tile::default()).collect(),
            sums: self.meeting.sums(self.set),
        }
    }

    fn deepen<'t>(&self, errands: &[Errand<'t>]) -> Vec<Errand<'t>> {
        let deepen = |&(task, ref branch): &Errand<'t>| {
            let children = self.slit.tree.children(branch);
            self.ledger.divide(task, children.len());
            children.into_iter().map(move |child| (task, child))
        };
        errands.iter().flat_map(deepen).collect()
    }

    /// Divides errands until there are enough for the threads.
    fn divide<'t>(&self, errands: &[Errand<'t>]) -> Vec<Errand<'t>> {
        let (cost, mut errands) = (self.slit.cost, errands.to_vec());
        let wanted = ((cost.work / LEAST_TASK) as usize)
            .clamp(cost.threads, TASKS_PER_THREAD * cost.threads);
        while errands.len() < wanted && !self.slit.tree.is_leaf(&errands[0].1) {
            errands = self.deepen(&errands);
        }
        errands
    }

    fn shift(
        &self,
        primes: &[u16],
        worker: &mut Worker,
        given: &[[Array; 2]],
        threads: usize,
        work: impl FnOnce(&mut Shift) -> Result<()>,
    ) -> Result<()> {
        let context = Context { set: self.set, moduli: &Moduli::new(primes), meter: self.meter };
        work(&mut Shift { search: self, context, worker, given, threads })
    }

    /// Takes the products of a task through the core.
    fn finish(&self, task: Option<Task>, worker: &mut Worker) -> Result<()> {
        let Some(task) = task else { return Ok(()) };
        self.shift(task.primes, worker, &[], 1, |Shift { context, worker, .. }| {
            let [sum, count] = &mut worker.scratch;
            self.meeting.drain(&mut worker.sums, context.moduli, sum)?;
            self.core.run(*context, (sum, &[]), count, &mut worker.tiles[..1], 0.0)?;
            self.ledger.add(task, &count.residues()[..context.group()])
        })
    }
}

impl Climber for Shift<'_> {
    fn enter(&mut self, band: usize, sheet: usize, pins: &[usize]) -> Result<()> {
        let Shift { search, context, worker, given, threads } = self;
        if band < given.len() {
            return Ok(());
        }
        let (before, after) = worker.arrays.split_at_mut(band);
        let before = if band == given.len() { *given } else { before };
        let [mut latest, mut spare] = worker.scratch.each_mut();
        if band == 0 {
            latest.fill(0, &vec![1; context.group()])?;
        }
        let passes = &search.bands[sheet][band];
        for (place, pass) in passes.iter().enumerate() {
            let input = match before.last() {
                Some(arrays) if place == 0 => (&arrays[sheet], pins),
                _ => (&*latest, &[][..]),
            };
            let output = if place + 1 == passes.len() { &mut after[0][sheet] } else { &mut *spare };
            pass.run(*context, input, output, &mut worker.tiles[..*threads], 0.0)?;
            std::mem::swap(&mut latest, &mut spare);
        }
        Ok(())
    }

    fn meet(&mut self, side: Side, share: f64) -> Result<()> {
        let Shift { search, context, worker, .. } = self;
        let arrays = worker.arrays.last().expect("there is a band").each_ref();
        let tiles = worker.tiles.first_chunk_mut().expect("there are two");
        search.meeting.add(*context, (arrays, side), tiles, &mut worker.sums)?;
        context.meter.advance(search.slit.work(share, context.group()))
    }
}
