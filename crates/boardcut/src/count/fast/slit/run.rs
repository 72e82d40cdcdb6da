//! The depth-first search over the pinned arrows, dealt out to the threads.

use std::collections::BTreeMap;
use std::sync::Mutex;

use boardcut_kernel::{InstructionSet, Moduli};

use super::meeting::{Meeting, Sums, TOTAL_CHARGE};
use super::{Band, Sheet, Slit};
use crate::control::Meter;
use crate::count::fast::engine::Shape;
use crate::count::fast::engine::fold::{self, Side};
use crate::count::fast::engine::pass::{Array, Context, Pass, Tile};
use crate::count::fast::engine::sites::{Census, IN, Kind, OUT, Site, UNUSED, digits};
use crate::count::fast::primes::Residue;
use crate::error::Result;
use crate::parallel::{self, lock};

/// Enough that the threads end together, and so few that they seldom repeat each other's work.
const TASKS_PER_THREAD: f64 = 12.0;
/// Each task ends with a trip through the core, so it should be worth at least these cycles.
const LEAST_TASK: f64 = 5e6;

struct Search<'a> {
    slit: &'a Slit,
    /// The passes of each sheet, band by band, less the band where they meet.
    bands: [Vec<Vec<Pass>>; 2],
    /// For each band, the side of each branch into it.
    sides: Vec<Vec<Side>>,
    meeting: Meeting<'a>,
    core: Pass,
    /// The states of sheet 0's array at the meeting, by which progress is measured.
    meeting_census: Census,
    work_per_residue: f64,
}

/// A group of primes, and a branch into each of the first bands.
#[derive(Clone)]
struct Task {
    group: usize,
    path: Vec<usize>,
    side: Side,
}

/// One thread's arrays.
struct Worker {
    /// After each band, one for each sheet.
    arrays: Vec<[Array; 2]>,
    scratch: [Array; 2],
    tiles: [Tile; 2],
    sums: Sums,
    /// The group, and the branch taken into each band, for which `arrays` is up to date.
    done: (usize, Vec<usize>),
}

pub fn run(
    slit: &Slit,
    groups: &[Vec<u16>],
    set: InstructionSet,
    meter: &Meter,
) -> Result<Vec<Residue>> {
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

    let mut tasks: Vec<Task> =
        (0..groups.len()).map(|group| Task { group, path: vec![0], side: Side::Both }).collect();
    let wanted =
        (slit.cost.work / LEAST_TASK).clamp(threads as f64, TASKS_PER_THREAD * threads as f64);
    for band in 1..search.bands[0].len() {
        if tasks.len() as f64 >= wanted {
            break;
        }
        let deepen = |task: &Task| {
            let Task { group, path, side } = task.clone();
            search.branches(band, side).map(move |(branch, side)| Task {
                group,
                path: [&path[..], &[branch]].concat(),
                side,
            })
        };
        tasks = tasks.iter().flat_map(deepen).collect();
    }

    let moduli: Vec<Moduli> = groups.iter().map(|primes| Moduli::new(primes)).collect();
    let residues = Mutex::new(BTreeMap::new());
    let mut workers: Vec<Worker> = (0..threads).map(|_| search.worker(set)).collect();
    parallel::for_each(&mut workers, tasks.iter(), |worker, task| {
        let context = Context { set, moduli: &moduli[task.group], meter };
        let part = search.do_task(context, worker, task)?;
        let mut residues = lock(&residues);
        for (&prime, part) in groups[task.group].iter().zip(part) {
            let residue: &mut u16 = residues.entry(prime).or_default();
            *residue = (*residue + part) % prime;
        }
        Ok(())
    })?;
    Ok(std::mem::take(&mut *lock(&residues)).into_iter().rev().collect())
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
        let sides =
            |band: &Band| fold::sides(&band.pinned, &fold::within(&slit.mirrored, &band.pinned));
        Search {
            slit,
            bands,
            meeting: Meeting::new(&slit.sheets, last, &slit.mirrored),
            sides: slit.sheets[0].bands.iter().map(sides).collect(),
            core: Pass::new(core, TOTAL_CHARGE..=TOTAL_CHARGE),
            meeting_census: Census::of(&stored),
            work_per_residue: slit.cost.work / in_all / slit.primes as f64,
        }
    }

    fn worker(&self, set: InstructionSet) -> Worker {
        Worker {
            arrays: self.bands[0].iter().map(|_| Default::default()).collect(),
            scratch: Default::default(),
            tiles: Default::default(),
            sums: self.meeting.sums(set),
            done: (0, Vec::new()),
        }
    }

    /// The branches into a band that are not dropped, from a branch on the given side.
    fn branches(&self, band: usize, so_far: Side) -> impl Iterator<Item = (usize, Side)> {
        let sides = self.sides[band]
            .iter()
            .map(move |&side| if so_far == Side::Both { side } else { so_far });
        sides.enumerate().filter(|(_, side)| *side != Side::Dropped)
    }

    /// The task's share of the count, modulo each prime of its group.
    fn do_task(&self, context: Context, worker: &mut Worker, task: &Task) -> Result<Vec<u16>> {
        let &Task { group, ref path, side } = task;
        let same = worker
            .done
            .1
            .iter()
            .zip(path)
            .take_while(|(old, new)| group == worker.done.0 && old == new)
            .count();
        for (band, &branch) in path.iter().enumerate().skip(same) {
            self.enter(context, worker, band, branch)?;
        }
        worker.done = (group, path.to_vec());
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
        self.branches(band, side).try_for_each(|(branch, side)| {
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
