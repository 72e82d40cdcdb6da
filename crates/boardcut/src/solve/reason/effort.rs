//! How much work a puzzle is, the finding of its layout included.
//!
//! The rules are applied in rounds, each of which takes all that they find. So the score depends
//! little on the order in which a person looks.

use super::atlas::Atlas;
use super::grade::Difficulty::{self, Easy, Fiendish, Hard, Medium};
use super::layout::Layout;
use super::marked::Marked;
use super::solver::Solver;
use super::state::State;
use crate::error::Result;
use crate::search::Control;

/// The work of one round of the easy rules, of the medium ones, and of trials.
const GLANCE: usize = 1;
const THOUGHT: usize = 5;
const TRIAL: usize = 25;
/// The work of thinking of a layout that the outline suggests, and of any other.
const USUAL_LAYOUT: usize = 2;
const ODD_LAYOUT: usize = 14;
/// The work of a layout that nothing suggests, for each cell of the piece that is still unknown.
const HUNCH: usize = 6;
/// Nobody goes through more layouts than this; they guess the right one sooner.
const MOST_RIVALS: usize = 8;

/// The least work of a medium puzzle, and of a hard one.
const MEDIUM: usize = 14;
const HARD: usize = 50;

/// Of a puzzle that `needs` the rules of some grade past easy. A large board takes many rounds,
/// however plain each is, so by the medium rules alone it takes more of them to be hard.
pub fn grade(site: &Marked, needs: Difficulty, effort: usize) -> Difficulty {
    match needs {
        Fiendish => Fiendish,
        _ if effort < MEDIUM => Easy,
        Hard if effort >= HARD => Hard,
        _ if effort >= 2 * HARD.max(site.area()) => Hard,
        _ => Medium,
    }
}

/// By the easy rules alone, with the layout if it is told.
pub fn at_a_glance(site: &Marked, clue: Option<&Layout>) -> usize {
    let mut state = State::new(site);
    clue.inspect(|layout| _ = state.adopt(site, layout));
    rounds(Solver { site, layout: clue }, &mut state, Easy).0
}

/// By all the rules. `own` is the layout of the answer.
pub fn in_all(
    site: &Marked,
    own: Option<&Layout>,
    (atlas, answers): (&Atlas, &[Vec<usize>]),
    control: &Control,
) -> Result<usize> {
    let mut state = State::new(site);
    let (mut effort, _) = rounds(Solver { site, layout: None }, &mut state, Medium);
    let Some(own) = own.filter(|_| state.open_edges(site).next().is_some()) else {
        return Ok(effort);
    };
    let unknown = site.size - state.largest_patch().1;
    effort += match own.head_start(site) {
        _ if own.can_be_stated => USUAL_LAYOUT,
        0 => ODD_LAYOUT + 2 * unknown,
        _ => ODD_LAYOUT + HUNCH * unknown,
    };
    let cost = |layout: &Layout| -> Result<usize> {
        let (solver, mut state) = (Solver { site, layout: Some(layout) }, state.clone());
        if state.adopt(site, layout).is_err() {
            return Ok(0);
        }
        let mut work = 0;
        loop {
            let (more, is_sound) = rounds(solver, &mut state, Medium);
            work += more;
            let failures = if is_sound { solver.failing(&state, control)? } else { Vec::new() };
            work += TRIAL * usize::from(!failures.is_empty());
            let is_sound =
                failures.iter().all(|&(cells, is_join)| state.learn(cells, !is_join).is_ok());
            if failures.is_empty() || !is_sound {
                return Ok(work);
            }
        }
    };
    effort += cost(own)?;
    let rivals = atlas
        .layouts
        .iter()
        .filter(|it| atlas.is_whole && !answers.iter().any(|answer| it.fits(site, answer)));
    let costs = rivals.map(cost).collect::<Result<Vec<_>>>()?;
    let mean = costs.iter().sum::<usize>() / costs.len().max(1);
    // The right layout is met after half of the others, on average.
    Ok(effort + costs.len().min(MOST_RIVALS) * (2 * USUAL_LAYOUT + mean) / 2)
}

/// The work of following the rules as far as they go, and whether that meets no fault.
fn rounds(solver: Solver, state: &mut State, most: Difficulty) -> (usize, bool) {
    let mut work = 0;
    loop {
        let mut round = || {
            solver.carry(state)?;
            let (mut findings, mut cost) = (solver.look(state, Easy)?, GLANCE);
            if findings.is_empty() && most > Easy {
                (findings, cost) = (solver.look(state, most)?, THOUGHT);
            }
            work += cost * usize::from(!findings.is_empty());
            findings.iter().try_fold(false, |_, it| state.learn(it.cells, it.joins()).map(|_| true))
        };
        match round() {
            Ok(true) => {}
            ending => return (work, ending.is_ok()),
        }
    }
}
