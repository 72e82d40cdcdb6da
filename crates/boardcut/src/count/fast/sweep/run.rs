//! Runs a planned sweep: slice by slice, and within a slice, group by group.

use std::sync::Arc;

use boardcut_kernel::{InstructionSet, Moduli};
use rustc_hash::FxHashMap;

use super::Sweep;
use crate::control::Meter;
use crate::count::fast::engine::pass::{Array, Context, Pass, Tile};
use crate::count::fast::engine::schedule::Span;
use crate::count::fast::engine::{Gate, Shape, Stage, shapes};
use crate::count::residues::ledger::Ledger;
use crate::error::Result;
use crate::parallel;

/// The scratch space of the threads that work on one group.
struct Team {
    arrays: [Array; 2],
    tiles: Vec<Tile>,
}

/// Passes by their shape, and the total charge that they meet.
type Known = FxHashMap<(Shape, i32), Arc<Pass>>;

pub fn run(sweep: &Sweep, ledger: &Ledger, set: InstructionSet, meter: &Meter) -> Result<()> {
    let Sweep { slices, spans, weights, group, sizes, direct_paths, cost, .. } = sweep;
    let team = |place: usize| Team {
        arrays: Default::default(),
        tiles: (place..cost.threads).step_by(sweep.teams).map(|_| Tile::default()).collect(),
    };
    let mut teams: Vec<Team> = (0..sweep.teams).map(team).collect();
    let mut known = Known::default();

    let mut tasks = ledger.tasks(*group);
    tasks.sort_by_key(|task| (slices.all[task.part].charge(), task.part));
    for tasks in tasks.chunk_by(|a, b| a.part == b.part) {
        let part = tasks[0].part;
        let passes = passes(sweep, &slices.gates(&slices.all[part]), &mut known);
        compile(spans, &passes, cost.threads.min(known.len()), meter)?;
        let folds = passes.iter().filter(|pass| !pass.shape.mirrored.is_empty()).count();
        let multiplicity = slices.all[part].multiplicity << folds;
        let direct_paths = if part == 0 { *direct_paths } else { 0 };
        let weight = weights[part] / *group as f64;

        parallel::for_each(&mut teams, tasks.iter(), |Team { arrays, tiles }, &task| {
            let primes = task.primes;
            let context = Context { set, moduli: &Moduli::new(primes), meter };
            for (array, size) in arrays.iter_mut().zip(sizes) {
                array.reserve(*size as usize * primes.len())?;
            }
            let [mut source, mut target] = arrays.each_mut();
            source.fill(0, &vec![1; primes.len()])?;
            for (span, pass) in spans.iter().zip(&passes) {
                let work = span.work * weight * primes.len() as f64;
                pass.run(context, (source, &[]), target, tiles, work)?;
                std::mem::swap(&mut source, &mut target);
            }
            let paths = |(&prime, &residue)| {
                ((u32::from(residue) * multiplicity + direct_paths) % u32::from(prime)) as u16
            };
            ledger.add(task, &Vec::from_iter(primes.iter().zip(source.residues()).map(paths)))
        })?;
    }
    Ok(())
}

/// The pass of each span. Of the passes known before, only those still in use are kept.
fn passes(sweep: &Sweep, gates: &[Gate], known: &mut Known) -> Vec<Arc<Pass>> {
    let stage = |span: &Span| {
        let fold = sweep.fold.as_ref().filter(|(gate, _)| span.gates.contains(gate));
        let mirrored = fold.map_or(&[][..], |(_, pairs)| pairs);
        Stage { gates: &gates[span.gates.clone()], pinned: &[], extra: &[], mirrored }
    };
    let stages: Vec<Stage> = sweep.spans.iter().map(stage).collect();
    let (mut old, mut charge) = (std::mem::take(known), 0);
    let pass = |shape: Shape| {
        let total = charge;
        charge += shape.charge();
        Arc::clone(known.entry((shape.renumbered(), total)).or_insert_with_key(|key| {
            old.remove(key).unwrap_or_else(|| Arc::new(Pass::new(key.0.clone(), total..=total)))
        }))
    };
    shapes(&stages).into_iter().map(pass).collect()
}

fn compile(spans: &[Span], passes: &[Arc<Pass>], threads: usize, meter: &Meter) -> Result<()> {
    let mut largest_first: Vec<_> = spans.iter().zip(passes).collect();
    largest_first.sort_by(|a, b| b.0.steps.total_cmp(&a.0.steps));
    parallel::for_each(&mut vec![(); threads], largest_first.iter(), |(), (_, pass)| {
        pass.routines();
        meter.control.check()
    })
}
