//! Deals a sequence of tasks to workers that each keep their own scratch space.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Result;

/// A poisoned lock means that a panic is already on its way to the caller.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on every task, with one thread for each worker; the first worker is the caller.
/// Tasks start in order, and none starts after one has failed.
pub(crate) fn for_each<W: Send, T>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> Result<()> + Sync,
) -> Result<()> {
    let queue = Mutex::new(Ok(tasks));
    let next = || lock(&queue).as_mut().ok()?.next();
    let drain = |worker: &mut W| {
        while let Some(task) = next() {
            if let Err(error) = work(worker, task) {
                *lock(&queue) = Err(error);
            }
        }
    };
    let (first, others) = workers.split_first_mut().expect("there is a worker");
    std::thread::scope(|scope| {
        for worker in others {
            // If the system has no thread to give, the others do this one's share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || drain(worker));
        }
        drain(first);
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}
