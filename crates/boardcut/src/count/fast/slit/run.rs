//! The depth-first search over the pinned arrows, dealt out to the threads.

use boardcut_kernel::{InstructionSet, Moduli};

use super::branches::Branch;
use super::meeting::{Meeting, Sums, TOTAL_CHARGE};
use super::{Sheet, Slit};
use crate::control::Meter;
use crate::count::fast::engine::Shape;
use crate::count::fast::engine::fold::Side;
use crate::count::fast::engine::pass::{Array, Context, Pass, Tile};
use crate::count::fast::engine::sites::{Census, IN, Kind, OUT, Site, UNUSED, digits};
use crate::count::residues::ledger::{Ledger, Task};
use crate::error::Result;
use crate::parallel;

/// Enough that the threads end together, and so few that they seldom repeat each other's work.
const TASKS_PER_THREAD: f64 = 12.0;
/// Each task ends with a trip through the core, so it should be worth at least these cycles.
const LEAST_TASK: f64 = 5e6;

struct Search<'a> {
    slit: &'a Slit,
    /// The passes of each sheet, band by band, less the band where they meet.
    bands: [Vec<Vec<Pass>>; 2],
    meeting: Meeting<'a>,
    core: Pass,
    /// The states of sheet 0's array at the meeting, by which progress is measured.
    meeting_census: Census,
    work_per_residue: f64,
}

/// One thread's arrays.
struct Worker {
    /// After each band, one for each sheet.
    arrays: Vec<[Array; 2]>,
    scratch: [Array; 2],
    tiles: [Tile; 2],
    sums: Sums,
    /// The primes, and the branch taken into each band, for which `arrays` is up to date.
    done: (Vec<u16>, Vec<usize>),
}

pub fn run(slit: &Slit, ledger: &Ledger, set: InstructionSet, meter: &Meter) -> Result<()> {
    let search = Search::new(slit);
    let threads = slit.cost.threads;
    let passes = search
        .meeting
        .passes
        .iter()
        .chain([&search.core])
        .chain(search.bands.iter().flatten().flatten());
    parallel::for_each(&mut vec![(); threads], passes, |(), pass| {
        pass.routines();
        meter.control.check()
    })?;

    let mut workers: Vec<Worker> = (0..threads).map(|_| search.worker(set)).collect();
    parallel::for_each(&mut workers, tasks(slit, ledger).iter(), |worker, (task, branch)| {
        let context = Context { set, moduli: &Moduli::new(task.primes), meter };
        ledger.add(*task, &search.count(context, worker, branch)?)
    })
}

/// The ledger's tasks, divided until there are enough for the threads.
fn tasks<'a>(slit: &Slit, ledger: &Ledger<'a>) -> Vec<(Task<'a>, Branch)> {
    let mut tasks = ledger.tasks(slit.group);
    // Neighbours with the same primes share the arrays of their first bands.
    tasks.sort_by_key(|task| (std::cmp::Reverse(task.primes), task.part));
    let mut tasks: Vec<_> =
        tasks.iter().map(|&task| (task, slit.parts[task.part].clone())).collect();
    let threads = slit.cost.threads as f64;
    let wanted = (slit.cost.work / LEAST_TASK).clamp(threads, TASKS_PER_THREAD * threads);
    while (tasks.len() as f64) < wanted
        && tasks.first().is_some_and(|(_, branch)| !slit.tree.is_leaf(branch))
    {
        let deepen = |&(task, ref branch): &(Task<'a>, Branch)| {
            let children = slit.tree.children(branch);
            ledger.divide(task, children.len());
            children.into_iter().map(move |child| (task, child))
        };
        tasks = tasks.iter().flat_map(deepen).collect();
    }
    tasks
}

impl<'a> Search<'a> {
    fn new(slit: &'a Slit) -> Self {
        let mut bands = slit.sheets.each_ref().map(Sheet::passes);
        let last = bands
            .each_mut()
            .map(|bands| bands.pop().and_then(|mut band| band.pop()).expect("the sheets meet"));
        let window = slit.sheets.each_ref().map(|sheet| &sheet.edge_of_core[..]).concat();
        let core = Shape { window, gates: slit.core.clone(), ..Shape::default() };

        let stored =
            [&last[0].shape.above[..], &last[0].shape.window, &last[0].shape.below].concat();
        let pinned: Vec<Site> =
            slit.sheets[0].bands.iter().flat_map(|band| band.pinned.clone()).collect();
        let in_all = Census::of(&[pinned, stored.clone()].concat())
            .weigh(TOTAL_CHARGE - last[0].shape.charge());
        Search {
            slit,
            bands,
            meeting: Meeting::new(&slit.sheets, last, &slit.mirrored),
            core: Pass::new(core, TOTAL_CHARGE..=TOTAL_CHARGE),
            meeting_census: Census::of(&stored),
            work_per_residue: slit.cost.work / in_all / slit.cost.primes as f64,
        }
    }

    fn worker(&self, set: InstructionSet) -> Worker {
        Worker {
            arrays: self.bands[0].iter().map(|_| Default::default()).collect(),
            scratch: Default::default(),
            tiles: Default::default(),
            sums: self.meeting.sums(set),
            done: Default::default(),
        }
    }

    /// The branch's share of the count, modulo each prime of the group.
    fn count(&self, context: Context, worker: &mut Worker, branch: &Branch) -> Result<Vec<u16>> {
        let (primes, &Branch { ref path, side }) = (context.moduli.primes(), branch);
        let same = worker
            .done
            .1
            .iter()
            .zip(path)
            .take_while(|(old, new)| primes == worker.done.0 && old == new)
            .count();
        for (band, &branch) in path.iter().enumerate().skip(same) {
            self.enter(context, worker, band, branch)?;
        }
        worker.done = (primes.to_vec(), path.to_vec());
        self.explore(context, worker, path.len(), side)?;

        let [sum, count] = &mut worker.scratch;
        self.meeting.drain(&mut worker.sums, context.moduli, sum)?;
        self.core.run(context, (sum, &[]), count, &mut worker.tiles[..1], 0.0)?;
        Ok(count.residues()[..context.group()].to_vec())
    }

    fn explore(
        &self,
        context: Context,
        worker: &mut Worker,
        band: usize,
        side: Side,
    ) -> Result<()> {
        if band == worker.arrays.len() {
            let arrays = worker.arrays[band - 1].each_ref();
            self.meeting.add(context, (arrays, side), &mut worker.tiles, &mut worker.sums)?;
            let residues = self.meeting_census.weigh(arrays[0].charge) * context.group() as f64;
            let residues = if side == Side::Kept { 2.0 * residues } else { residues };
            return context.meter.advance(residues * self.work_per_residue);
        }
        self.slit.tree.forks(band, side).try_for_each(|(branch, side)| {
            self.enter(context, worker, band, branch)?;
            self.explore(context, worker, band + 1, side)
        })
    }

    /// Takes both sheets through a band, with its pinned arrows in the state `branch`.
    fn enter(
        &self,
        context: Context,
        worker: &mut Worker,
        band: usize,
        branch: usize,
    ) -> Result<()> {
        let mut pins =
            digits(&vec![Kind::Edge; self.slit.sheets[0].bands[band].pinned.len()], branch);
        for (sheet, bands) in self.bands.iter().enumerate() {
            let (before, after) = worker.arrays.split_at_mut(band);
            let [mut latest, mut spare] = worker.scratch.each_mut();
            if band == 0 {
                latest.fill(0, &vec![1; context.group()])?;
            }
            for (place, pass) in bands[band].iter().enumerate() {
                let input = match before.last() {
                    Some(arrays) if place == 0 => (&arrays[sheet], &pins[..]),
                    _ => (&*latest, &[][..]),
                };
                let output =
                    if place + 1 == bands[band].len() { &mut after[0][sheet] } else { &mut *spare };
                pass.run(context, input, output, &mut worker.tiles[..1], 0.0)?;
                std::mem::swap(&mut latest, &mut spare);
            }
            // What leaves one sheet enters the other.
            pins.iter_mut().for_each(|pin| *pin = [UNUSED, OUT, IN][*pin]);
        }
        Ok(())
    }
}
