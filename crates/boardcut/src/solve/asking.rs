//! What the solvers do with their own searches: gather the solutions, or look for any one.

use std::ops::ControlFlow;

use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Dissection, Turning};
use crate::search::{Budget, Control, Flow, Halt, MILLISECOND, Outcome, Stopped};

/// Takes each solution, and breaks once it has seen enough.
pub type Visitor<'v, S> = &'v mut (dyn FnMut(S) -> ControlFlow<()> + Send);

/// A search that hands each solution to a visitor.
pub type Solve<'a, S> = &'a dyn Fn(&Budget, Visitor<S>) -> Result<Outcome>;

/// Drops the visitor once it breaks, so that other threads hand it no more.
pub fn hand_over<S>(solution: S, visitor: &mut Option<Visitor<S>>) -> Flow {
    visitor.take_if(|visit| visit(solution).is_break());
    visitor.as_ref().map(drop).ok_or(Halt::Enough)
}

/// Every solution, in an order that does not depend on the threads.
pub fn all<S: Send>(
    control: &Control,
    solve: Solve<S>,
    pieces: fn(&S) -> &Dissection,
) -> Result<Vec<S>> {
    let (mut all, mut bytes, mut room) = (Vec::new(), 0, Ok(()));
    let outcome = solve(&Budget::unlimited(control), &mut |solution| {
        bytes += size_of::<S>() + size_of_val(&pieces(&solution).squares.values[..]);
        all.push(solution);
        room = control.require_memory_so_far(2.0 * bytes as f64);
        if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if room.and(outcome)?.is_stopped() {
        return Err(Error::stopped());
    }
    all.sort_by(|a, b| pieces(a).squares.values.cmp(&pieces(b).squares.values));
    Ok(all)
}

pub fn first<S: Send>(budget: &Budget, solve: Solve<S>) -> Flow<Option<S>> {
    let mut first = None;
    let outcome = solve(budget, &mut |solution| {
        first = Some(solution);
        ControlFlow::Break(())
    })?;
    outcome.halt().filter(|_| first.is_none()).map_or(Ok(first), Err)
}

/// Whether there is a solution, if a search of so many steps can tell, and is not stopped.
pub fn glance<S: Send>(steps: u64, control: &Control, solve: Solve<S>) -> Result<Option<bool>> {
    match first(&Budget::of(steps, &control.threads(1)), solve) {
        Err(Halt::Failed(error)) => Err(error),
        first => Ok(first.ok().map(|first| first.is_some())),
    }
}

/// The advice to let pieces move freely, if the rule forbids that and `free` then has a solution
/// within so many steps.
pub fn turning_helps<S: Send>(
    (turning, most_steps): (Turning, u64),
    control: &Control,
    free: Solve<S>,
) -> Result<Option<Message>> {
    // Slides alone are searched in a moment, so the advice should not take much longer.
    const PAST_SLIDES: u64 = 200 * MILLISECOND;
    let (steps, moves) = match turning {
        Turning::Flip => return Ok(None),
        Turning::NoFlip => (Some(most_steps).filter(|&it| it < u64::MAX), "turned over"),
        Turning::NoTurn => (Some(PAST_SLIDES.min(most_steps)), "turned, and turned over"),
    };
    control.begin("trying again, with turning over");
    let helps = match steps {
        Some(steps) => glance(steps, control, free)? == Some(true),
        None => {
            *free(&Budget::unlimited(control), &mut |_| ControlFlow::Break(()))?.found()
                != 0u8.into()
        }
    };
    Ok(helps
        .then(|| Remedy::AllowFlip.after(format!("there is one if pieces may be {moves}, so "))))
}
