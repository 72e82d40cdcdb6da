//! Chooses the heading and the engine for a job. An engine that cannot take it leaves it to a walk.
//!
//! | The job | A count | A listing |
//! |---|---|---|
//! | Large rectangles in a rectangle | The skyline, unless it meets very many | The skyline |
//! | Copies could cover a third of the board | A graph; if that outgrows the memory, a walk | A walk |
//! | Others | A graph if it promises to be the cheaper, and otherwise batches | Batches |
//!
//! Any count that looks short tries batches first, for a moment. A long search first looks for a better heading. A listing that meets nothing calls in the finders.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::blocks::Builder;
use super::job::{Engine, Job, memo_bytes};
use super::listing::Met;
use super::model::Model;
use super::skyline::Skyline;
use super::turns::{self, Finders, Help};
use crate::error::Result;
use crate::grid::Convention;
use crate::search::{Budget, Flow, Halt, MILLISECOND, Outcome, parallel};
use crate::solve::base::{Heading, Line};
use crate::solve::cover::forecast::{self, ENDLESS};
use crate::solve::cover::patch::Patcher;
use crate::solve::cover::{Placement, graph, scout};

/// With fewer kinds, states recur so often that it is always better to merge them.
const MANY_KINDS: usize = 4;
/// Past so many packings, it is better not to meet each.
const SKYLINE_PACKINGS: u64 = 1 << 20;
/// A search of fewer states is over before a better heading could be found.
const FEW_STATES: f64 = 1.5e6;
/// What a graph and a search cost, for each front and each state that is forecast.
const STEPS_PER_FRONT: f64 = 30.0;
const STEPS_PER_STATE: f64 = 4.0;
/// A board is narrow if its graph takes fewer steps for each cell.
const NARROW_STEPS: usize = 10_000;
/// A listing could never finish a search of more, so it leaves its hopes to the finders.
const MOST_LISTED_STATES: f64 = 1e11;
/// Other headings are tried only if the placements have at most so many cells in all.
const MOST_TURNED_CELLS: usize = 400_000;
/// The states that a first forecast follows, and the most that a later one does.
const SAMPLES: [usize; 2] = [32, 1000];
/// On a board of more cells, the finders are a far better hope than the complete search.
const LARGE_AREA: usize = 400;
/// Where they take turns, a graph gets so many steps for each of a walk.
const GRAPH_SHARES: u64 = 12;
/// A graph that takes longer has outgrown any memory.
const MOST_STEPS_OF_A_TURN: u64 = 1 << 40;
/// The steps that a listing takes alone.
const PATIENCE: u64 = 5 * MILLISECOND;

/// What tests may choose for themselves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders {
    pub engine: Option<Engine>,
    pub heading: Option<Heading>,
    /// Whether the finders go first.
    pub is_impatient: bool,
}

/// Takes a packing, and the model that its placements belong to.
pub type ModelSink<'v> = &'v (dyn Fn(&Model, &[Placement]) -> Flow + Sync);

fn prefers_skyline(job: &Job) -> bool {
    let cover = &job.model.cover;
    cover.kinds.len() >= MANY_KINDS && cover.span() > 64 && Skyline::new(job).is_some()
}

pub fn count(job: &Job, orders: Orders, budget: &Budget) -> Result<Outcome> {
    if orders.engine.map_or(prefers_skyline(job), |engine| engine == Engine::Skyline) {
        let met = Met::default();
        let has_few = |_: &[_]| {
            if met.fixed.load(Relaxed) < SKYLINE_PACKINGS { Ok(()) } else { Err(Halt::Spent) }
        };
        match budget.attempt(u64::MAX, |it| {
            job.list(Engine::Skyline, (Convention::Distinct, &has_few), &met, it)
        }) {
            Ok(None) => {}
            ending => return met.outcome(ending.map(drop)),
        }
    }
    let (mut fixed, mut classes) = (BigUint::ZERO, None);
    let mut attempt = |job: &Job, engine, steps| {
        let found = budget.attempt(steps, |part| {
            let (found, ending) = job.count_fixed(engine, part);
            fixed = found.max(fixed.clone());
            ending
        })?;
        classes = found.map(|()| job.count_classes(&fixed, engine, budget)).transpose()?;
        Ok(classes.is_some())
    };
    let ending = match orders.engine {
        Some(engine) => attempt(job, engine, u64::MAX)
            .and_then(|it| Ok(it || attempt(job, Engine::Walk, u64::MAX)?)),
        None => count_by_turns(job, &mut attempt, budget),
    };
    let classes = ending.and_then(|_| classes.ok_or(Halt::Spent));
    Outcome::new(fixed, classes.map(|[distinct, turned]| (distinct, Some(turned))))
}

/// `attempt` counts with an engine, for at most so many steps, and says whether those were enough.
fn count_by_turns(
    job: &Job,
    attempt: &mut dyn FnMut(&Job, Engine, u64) -> Flow<bool>,
    budget: &Budget,
) -> Flow<bool> {
    let states = forecast::states(job.task(), &job.starts(), SAMPLES[0], budget)?;
    let engine = if job.is_repetitive() { Engine::Walk } else { Engine::Batches };
    // Even if it fails, this gives a count that is stopped something to show.
    let glance = if states < FEW_STATES {
        attempt(job, Engine::Batches, 30 * MILLISECOND)
    } else {
        attempt(job, engine, MILLISECOND / 4)
    };
    if glance? {
        return Ok(true);
    }
    let steps_of_graph = |job: &Job| STEPS_PER_FRONT * forecast::fronts(&job.model.cover);
    // On a narrow board, the graph is quicker to make than the other headings are.
    let is_narrow = steps_of_graph(job) < (NARROW_STEPS * job.model.cover.area) as f64;
    let others = if is_narrow { Vec::new() } else { other_headings(job, budget)? };
    let suited =
        [job].into_iter().chain(&others).filter(|it| graph::suits(&it.model.cover, &it.stock));
    let graphs = suited.map(|job| (steps_of_graph(job), job));
    let (graph_steps, narrowest) =
        graphs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, job));
    // A forecast of states errs on the low side, so a graph that beats it needs no closer look.
    let is_clear = graph_steps < states / 2.0
        || (job.is_repetitive()
            && (states > MOST_LISTED_STATES || job.model.cover.kinds.len() < MANY_KINDS));
    let (quickest, states) =
        if is_clear { (job, states) } else { quickest(job, &others, states, budget)? };
    let search_steps = STEPS_PER_STATE * states;
    if job.is_repetitive() {
        let mut is_counted = (!is_clear
            && search_steps < graph_steps
            && attempt(quickest, Engine::Batches, (2.0 * search_steps) as u64)?)
            || (!job.has_scarce_kind() && attempt(narrowest, Engine::Graph, u64::MAX)?);
        // Neither cost can be forecast if a kind is scarce, so the two take turns.
        let mut steps = ((2.0 * graph_steps) as u64).clamp(MILLISECOND, MOST_STEPS_OF_A_TURN / 2);
        while !is_counted && job.has_scarce_kind() && steps < MOST_STEPS_OF_A_TURN {
            is_counted = attempt(narrowest, Engine::Walk, steps / GRAPH_SHARES)?
                || attempt(narrowest, Engine::Graph, steps)?;
            steps *= 4;
        }
        return Ok(is_counted || attempt(narrowest, Engine::Walk, u64::MAX)?);
    }
    let is_counted =
        graph_steps < search_steps && attempt(narrowest, Engine::Graph, search_steps as u64)?;
    Ok(is_counted || attempt(quickest, Engine::Batches, u64::MAX)?)
}

/// The job along each heading that sees the board otherwise than those before, if that is cheap.
fn other_headings<'a>(job: &Job<'a>, budget: &Budget) -> Flow<Vec<Job<'a>>> {
    let Model { site, line, cover, .. } = &job.model;
    let cells: usize = cover.moves.iter().map(|it| it.starts.len() * it.offsets.len()).sum();
    // If only the outline matters, headings that see the same outline are as good as each other.
    let is_plain = job.has_plain_symmetry();
    let (mut lines, mut jobs) = (vec![line.clone()], Vec::new());
    for heading in
        Heading::all(site).filter(|_| cells.max(line.len() * line.stride) <= MOST_TURNED_CELLS)
    {
        let line = Line::new(site, heading);
        if heading != Heading::PLAIN && !(is_plain && lines.iter().any(|it| it.is_like(&line))) {
            lines.push(line);
            jobs.extend(job.turned(heading, budget)?);
        }
    }
    Ok(jobs)
}

/// The job whose search has the fewest states, and their number. The first has about so many.
fn quickest<'j, 'a>(
    job: &'j Job<'a>,
    others: &'j [Job<'a>],
    states: f64,
    budget: &Budget,
) -> Flow<(&'j Job<'a>, f64)> {
    let mut field = Vec::from_iter([job].into_iter().chain(others).map(|job| (job, states)));
    let mut sample = SAMPLES[0];
    // Each round drops the worse half, and looks more closely at the rest, while that is worth its cost.
    while field.len() > 1 && field[0].1 < ENDLESS {
        let (mut workers, before) =
            (vec![(); budget.control.threads.min(field.len())], budget.spent());
        parallel::for_each(&mut workers, field.iter_mut(), |(), (job, states)| {
            *states = forecast::states(job.task(), &job.starts(), sample, budget)?;
            Ok::<_, Halt>(())
        })?;
        // A longer front makes each state dearer.
        let cost = |&(job, states): &(&Job, f64)| {
            states * (1 + job.model.cover.span().div_ceil(64)) as f64
        };
        field.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let is_worth_more = ((budget.spent() - before) as f64) < field[0].1 / 10.0;
        field.truncate(if is_worth_more { field.len().div_ceil(2) } else { 1 });
        sample = (4 * sample).min(SAMPLES[1]);
    }
    Ok(field[0])
}

pub fn list(
    job: &Job,
    orders: Orders,
    (convention, visit): (Convention, ModelSink),
    budget: &Budget,
) -> Result<Outcome> {
    let engine = orders.engine.unwrap_or(match () {
        () if prefers_skyline(job) => Engine::Skyline,
        () if job.is_repetitive() => Engine::Walk,
        () => Engine::Batches,
    });
    let patience = match engine {
        _ if orders.is_impatient => 0,
        Engine::Skyline => u64::MAX,
        _ => PATIENCE,
    };
    let better = OnceLock::new();
    let summon = &|budget: &Budget| {
        if let Some(other) = better_heading(job, budget)?.filter(|_| orders.heading.is_none()) {
            better.get_or_init(|| other);
            return Err(Halt::Spent);
        }
        Ok(finders(job, budget))
    };
    let show = |placements: &[Placement]| visit(&job.model, placements);
    let outcome =
        turns::list((job, engine), (convention, &show), Help { patience, summon }, budget)?;
    // The search may have met a packing, and so kept its heading, while the other was being found.
    let Some(job) = better
        .get()
        .filter(|_| outcome.halt() == Some(Halt::Spent) && *outcome.found() == BigUint::ZERO)
    else {
        return Ok(outcome);
    };
    let (summon, show) =
        (&|budget: &Budget| Ok(finders(job, budget)), |it: &[Placement]| visit(&job.model, it));
    turns::list((job, engine), (convention, &show), Help { patience, summon }, budget)
}

/// The job along a heading that is worth starting again for.
fn better_heading<'a>(job: &Job<'a>, budget: &Budget) -> Flow<Option<Job<'a>>> {
    if job.is_repetitive() {
        return Ok(None);
    }
    let states = forecast::states(job.task(), &job.starts(), SAMPLES[0], budget)?;
    if !(FEW_STATES..MOST_LISTED_STATES).contains(&states) {
        return Ok(None);
    }
    let others = other_headings(job, budget)?;
    let best = quickest(job, &others, states, budget)?.0;
    let place = others.iter().position(|it| std::ptr::eq(it, best));
    Ok(place.and_then(|place| others.into_iter().nth(place)))
}

/// The scout is good at spending different pieces and gaps wisely, and the others at tiling with few kinds.
fn finders<'a>(job: &'a Job, budget: &Budget) -> Finders<'a> {
    let (Model { cover, .. }, mut finders) = (&job.model, Finders::new());
    let has_gaps = cover.kinds.iter().any(|kind| kind.is_gap);
    let suits_scout = has_gaps || !job.is_repetitive();
    let is_large = cover.area > LARGE_AREA;
    if (suits_scout || is_large)
        && let Some(scout) = scout::new(cover, &job.stock, memo_bytes(&budget.control) / 2)
    {
        finders.push((1.2, Box::new(scout)));
    }
    let share = match (suits_scout, is_large) {
        (true, _) => 0.15,
        (false, true) => 1.2,
        (false, false) => 0.6,
    };
    if job.is_repetitive() {
        if let Some(patcher) = Patcher::new(cover, &job.stock) {
            finders.push((share, Box::new(patcher)));
        }
        if let Some(builder) = Builder::new(&job.model) {
            finders.push((share, Box::new(builder)));
        }
    }
    finders
}
