//! The command as a user meets it.

mod certificates;
mod count;
mod long_runs;
mod pictures;
mod refusals;
mod solutions;
mod split;
mod support;
