//! Deals tasks to workers that each keep their own scratch space.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A poisoned lock means that a panic is already on its way to the caller.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on every task, with one thread for each worker; the first worker is the caller.
/// Tasks start in order, and none starts after one has failed.
pub(crate) fn for_each<W: Send, T, E: Send>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let queue = Mutex::new(Ok(tasks));
    let next = || lock(&queue).as_mut().ok()?.next();
    let drain = |worker: &mut W| {
        while let Some(task) = next() {
            if let Err(error) = work(worker, task) {
                *lock(&queue) = Err(error);
            }
        }
    };
    on_threads(workers, drain);
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}

fn on_threads<W: Send>(workers: &mut [W], work: impl Fn(&mut W) + Sync) {
    let (first, others) = workers.split_first_mut().expect("there is a worker");
    if others.is_empty() {
        return work(first);
    }
    std::thread::scope(|scope| {
        for worker in others {
            // If the system has no thread to give, the others do this one's share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || work(worker));
        }
        work(first);
    });
}

/// The tasks of a tree that wait for a worker.
struct Pool<T, E> {
    tasks: Vec<T>,
    busy: usize,
    ending: Result<(), E>,
}

/// Counts a worker as busy until it is dropped, even by a panic, so that no other waits for ever.
struct Shift<'a, T, E>(&'a Mutex<Pool<T, E>>, &'a Condvar);

impl<T, E> Drop for Shift<'_, T, E> {
    fn drop(&mut self) {
        lock(self.0).busy -= 1;
        self.1.notify_all();
    }
}

/// Searches a tree depth first: `work` pushes a task's children, of which the last is done first.
/// A worker hands half of its tasks to one that is idle.
pub(crate) fn explore<W: Send, T: Send, E: Send>(
    workers: &mut [W],
    root: T,
    work: impl Fn(&mut W, T, &mut Vec<T>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (pool, changed) =
        (Mutex::new(Pool { tasks: vec![root], busy: 0, ending: Ok(()) }), Condvar::new());
    let is_wanted = AtomicBool::new(false);
    on_threads(workers, |worker| {
        loop {
            let mut shared = lock(&pool);
            while shared.tasks.is_empty() && shared.busy > 0 && shared.ending.is_ok() {
                is_wanted.store(true, Relaxed);
                shared = changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
            }
            if shared.tasks.is_empty() || shared.ending.is_err() {
                return;
            }
            let mut own = std::mem::take(&mut shared.tasks);
            shared.busy += 1;
            drop(shared);
            let _shift = Shift(&pool, &changed);
            while let Some(task) = own.pop() {
                if let Err(error) = work(worker, task, &mut own) {
                    lock(&pool).ending = Err(error);
                    return;
                }
                if own.len() > 1 && is_wanted.load(Relaxed) && is_wanted.swap(false, Relaxed) {
                    // Every other task, so that both workers keep some that are promising.
                    let mut is_given = own.len() % 2 == 1;
                    let given = own.extract_if(.., |_| {
                        is_given = !is_given;
                        is_given
                    });
                    lock(&pool).tasks.extend(given);
                    changed.notify_all();
                }
            }
        }
    });
    pool.into_inner().unwrap_or_else(PoisonError::into_inner).ending
}
