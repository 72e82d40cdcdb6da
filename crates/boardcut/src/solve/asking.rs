//! What the solvers do with their own searches: gather the solutions, or look for any one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Dissection, Turning};
use crate::search::{Control, Outcome, Stopped};

/// A search that hands each solution to a visitor.
pub type Solve<'a, S> =
    &'a dyn Fn(&Control, &mut (dyn FnMut(S) -> ControlFlow<()> + Send)) -> Result<Outcome>;

/// Every solution, in an order that does not depend on the threads.
pub fn all<S: Send>(
    control: &Control,
    solve: Solve<S>,
    pieces: fn(&S) -> &Dissection,
) -> Result<Vec<S>> {
    let (mut all, mut bytes, mut room) = (Vec::new(), 0, Ok(()));
    let outcome = solve(control, &mut |solution| {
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

pub fn first<S: Send>(control: &Control, solve: Solve<S>) -> Result<Option<S>> {
    let mut first = None;
    let outcome = solve(control, &mut |solution| {
        first = Some(solution);
        ControlFlow::Break(())
    })?;
    if *outcome.found() == BigUint::ZERO && outcome.is_stopped() {
        Err(Error::stopped())
    } else {
        Ok(first)
    }
}

/// Whether there is a solution, if a search that looks at the clock only so often can tell.
pub fn glance<S: Send>(looks: usize, control: &Control, solve: Solve<S>) -> Result<Option<bool>> {
    let taken = AtomicUsize::new(0);
    let gives_up = || taken.fetch_add(1, Relaxed) > looks || control.check().is_err();
    match first(&control.threads(1).stop_when(&gives_up), solve) {
        Err(error) if error.is_stopped() => Ok(None),
        first => Ok(Some(first?.is_some())),
    }
}

/// The advice to let pieces move freely, if the rule forbids that and `free` then has a solution.
pub fn turning_helps<S: Send>(
    turning: Turning,
    control: &Control,
    free: Solve<S>,
) -> Result<Option<Message>> {
    // Slides alone are searched in a moment, so the advice should not take much longer.
    const LOOKS_PAST_SLIDES: usize = 2_000;
    let (looks, moves) = match turning {
        Turning::Flip => return Ok(None),
        Turning::NoFlip => (None, "turned over"),
        Turning::NoTurn => (Some(LOOKS_PAST_SLIDES), "turned, and turned over"),
    };
    control.begin("trying again, with turning over");
    let helps = match looks {
        Some(looks) => glance(looks, control, free)? == Some(true),
        None => *free(control, &mut |_| ControlFlow::Break(()))?.found() != BigUint::ZERO,
    };
    Ok(helps
        .then(|| Remedy::AllowFlip.after(format!("there is one if pieces may be {moves}, so "))))
}
