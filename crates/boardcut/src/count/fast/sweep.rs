//! A plain sweep from the rim to the apex: round the quarter cone, or along a strip.

use std::rc::Rc;
use std::sync::Mutex;

use boardcut_kernel::{InstructionSet, LANES, Moduli};
use bytesize::ByteSize;
use rustc_hash::FxHashMap;

use super::engine::pass::{Array, Context, Pass, Tile};
use super::engine::schedule::{Profile, Span, Usage};
use super::engine::sites::Site;
use super::engine::{Gate, Stage, shapes};
use super::lattice::frontier::Frontier;
use super::lattice::network::{Chart, Network};
use super::lattice::order;
use super::primes::{Primes, Residue};
use super::{Cost, Route, choose, fits};
use crate::Control;
use crate::control::Meter;
use crate::count::Cone;
use crate::error::Result;
use crate::parallel::{self, lock};

/// Arrays up to this many residues stay in cache, where more primes at once cost nothing.
const CACHED_RESIDUES: f64 = 1e6;
/// Elements of fewer primes are slow to move.
const USUAL_GROUP: usize = 4;
/// The cycles to fault in one byte.
const FAULT: f64 = 1.0;

pub struct Sweep {
    name: &'static str,
    gates: Rc<[Gate]>,
    direct_paths: u32,
    /// The gate whose pass is folded, and the mirrored sites to do it by.
    fold: Option<(usize, Vec<[Site; 2]>)>,
    spans: Vec<Span>,
    group: usize,
    /// The elements of the two arrays that the passes alternate between.
    sizes: [f64; 2],
    /// The groups that run at once. The threads are shared out among them.
    teams: usize,
    /// The bytes that all passes write, and then read.
    traffic: f64,
    cost: Cost,
}

/// The scratch space of the threads that work on one group.
struct Team {
    arrays: [Array; 2],
    tiles: Vec<Tile>,
}

impl Sweep {
    pub fn ring(cone: Cone, primes: &Primes, control: &Control) -> Box<Self> {
        let (network, side) = (Network::new(cone, Chart::Quadrant), cone.size.rows());
        let ring = |lines| {
            Sweep::new(
                "ring sweep",
                &network,
                &order::ring(&network, side, lines),
                primes,
                1.0,
                control,
            )
        };
        let usual = (side as i32 + 1) / 3 - 1;
        let best = choose((usual - 1..=usual + 1).map(ring), control);
        if fits(best.cost, control) {
            return best;
        }
        choose((usual - 1..=usual + 2).map(ring), control)
    }

    pub fn strip(cone: Cone, primes: &Primes, control: &Control) -> Box<Self> {
        let network = Network::new(cone, Chart::Strip);
        // Programs repeat from line to line, though seldom on the very next.
        let repeats = (cone.size.long_side() as f64 / 12.0).max(1.0);
        Sweep::new("strip sweep", &network, &order::strip(&network), primes, repeats, control)
    }

    /// The quickest sweep in this order that fits, or else the smallest.
    pub fn new(
        name: &'static str,
        network: &Network,
        order: &[usize],
        primes: &Primes,
        repeats: f64,
        control: &Control,
    ) -> Box<Self> {
        let mut frontier = Frontier::new(network, 0);
        let gates: Rc<[Gate]> = frontier.visit_all(&[order, &[network.apex()]].concat()).into();
        let profile = Profile::new(&[], 0, &gates);
        let peak = profile.sizes.iter().copied().fold(1.0, f64::max);
        let folded = profile.sizes[1..]
            .iter()
            .position(|&size| size == peak)
            .filter(|_| network.chart == Chart::Quadrant);
        let fold = folded.map(|gate| (gate, frontier.mirrored_sites()));
        let roomy = ((CACHED_RESIDUES / peak) as usize).max(USUAL_GROUP);
        let widest = 1
            << roomy
                .min(primes.len().div_ceil(control.threads).next_power_of_two())
                .clamp(USUAL_GROUP, LANES)
                .ilog2();
        let plan = |(group, thrift): (usize, f64)| {
            let groups = primes.groups(group);
            let spans = profile.divide(Usage {
                group,
                runs: repeats * groups.len() as f64,
                thrift,
                folded,
            });
            let mut sizes = [1.0f64; 2];
            for (place, span) in spans.iter().enumerate() {
                sizes[(place + 1) % 2] = sizes[(place + 1) % 2].max(profile.sizes[span.gates.end]);
            }
            let stored: f64 = spans.iter().map(|span| profile.sizes[span.gates.end]).sum();
            let traffic = 2.0 * stored * size_of_val(&groups.concat()[..]) as f64;
            let teams = if group > USUAL_GROUP { groups.len().min(control.threads) } else { 1 };
            let cost = cost(
                &spans,
                (group, groups.concat().len()),
                sizes,
                repeats,
                teams,
                control.threads,
            );
            let (gates, direct_paths) = (Rc::clone(&gates), network.direct_paths);
            Box::new(Sweep {
                name,
                gates,
                direct_paths,
                fold: fold.clone(),
                spans,
                group,
                sizes,
                teams,
                traffic,
                cost,
            })
        };
        let mut tried = Vec::new();
        for choice in [(widest, 1.0), (2, 1.0), (1, 1.0), (1, 30.0)] {
            tried.push(plan(choice));
            if tried.last().is_some_and(|sweep| fits(sweep.cost, control)) {
                break;
            }
        }
        choose(tried, control)
    }

    /// The different passes, and the order in which they run.
    fn passes(&self) -> (Vec<Pass>, Vec<usize>) {
        let stage = |span: &Span| {
            let fold = self.fold.as_ref().filter(|(gate, _)| span.gates.contains(gate));
            let mirrored = fold.map_or(&[][..], |(_, pairs)| pairs);
            Stage { gates: &self.gates[span.gates.clone()], pinned: &[], extra: &[], mirrored }
        };
        let stages: Vec<Stage> = self.spans.iter().map(stage).collect();
        let (mut passes, mut known, mut charge) = (Vec::new(), FxHashMap::default(), 0);
        let sequence = shapes(&stages).into_iter().map(|shape| {
            let total = charge;
            charge += shape.charge();
            *known.entry((shape.renumbered(), total)).or_insert_with_key(|(shape, _)| {
                passes.push(Pass::new(shape.clone(), total..=total));
                passes.len() - 1
            })
        });
        let sequence = sequence.collect();
        (passes, sequence)
    }
}

fn cost(
    spans: &[Span],
    (group, primes): (usize, usize),
    sizes: [f64; 2],
    repeats: f64,
    teams: usize,
    threads: usize,
) -> Cost {
    let total = |measure: fn(&Span) -> f64| spans.iter().map(measure).sum::<f64>();
    let arrays = 2.0 * (teams * group) as f64 * (sizes[0] + sizes[1]);
    let mut passing: Vec<f64> = spans.iter().map(Span::passing_bytes).collect();
    passing.sort_by(|a, b| b.total_cmp(a));
    let widest = spans.iter().map(|span| span.window).fold(0.0, f64::max);
    let tiles = threads as f64 * widest * 2.0 * LANES as f64 / 4.0;
    // Compiling is over before the arrays are touched.
    let transient = passing.iter().take(threads).sum::<f64>().max(arrays + tiles);
    Cost {
        work: total(|span| span.work) * primes as f64 / group as f64,
        compile_work: total(Span::compile_work) / repeats + FAULT * arrays,
        memory: total(|span| span.kept_bytes(1.0)) / repeats + transient,
        threads,
    }
}

impl Route for Sweep {
    fn describe(&self) -> String {
        format!("{}, moving {}", self.name, ByteSize(self.traffic as u64).display().si())
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn group(&self) -> usize {
        self.group
    }

    fn run(&self, groups: &[Vec<u16>], set: InstructionSet, meter: &Meter) -> Result<Vec<Residue>> {
        let (passes, sequence) = self.passes();
        let Sweep { spans, group, sizes, direct_paths, .. } = self;
        let mut largest_first: Vec<(f64, usize)> =
            spans.iter().map(|span| -span.steps).zip(sequence.iter().copied()).collect();
        largest_first.sort_by(|a, b| a.0.total_cmp(&b.0));
        parallel::for_each(
            &mut vec![(); self.cost.threads.min(passes.len())],
            largest_first.iter(),
            |(), &(_, pass)| {
                passes[pass].routines();
                meter.control.check()
            },
        )?;

        let team = |place: usize| Team {
            arrays: Default::default(),
            tiles: (place..self.cost.threads)
                .step_by(self.teams)
                .map(|_| Tile::default())
                .collect(),
        };
        let mut teams: Vec<Team> = (0..self.teams).map(team).collect();
        let folds = passes.iter().filter(|pass| !pass.shape.mirrored.is_empty()).count();
        let residues = Mutex::new(Vec::new());
        parallel::for_each(&mut teams, groups.iter(), |Team { arrays, tiles }, primes| {
            let context = Context { set, moduli: &Moduli::new(primes), meter };
            for (array, size) in arrays.iter_mut().zip(sizes) {
                array.reserve(*size as usize * primes.len())?;
            }
            let [mut source, mut target] = arrays.each_mut();
            source.fill(0, &vec![1; primes.len()])?;
            for (span, &pass) in spans.iter().zip(&sequence) {
                let work = span.work * primes.len() as f64 / *group as f64;
                passes[pass].run(context, (source, &[]), target, tiles, work)?;
                std::mem::swap(&mut source, &mut target);
            }
            let paths = |(&prime, &residue)| {
                (prime, (((u32::from(residue) << folds) + direct_paths) % u32::from(prime)) as u16)
            };
            lock(&residues).extend(primes.iter().zip(source.residues()).map(paths));
            Ok(())
        })?;
        let mut residues = std::mem::take(&mut *lock(&residues));
        residues.sort_by(|a, b| b.cmp(a));
        Ok(residues)
    }
}
