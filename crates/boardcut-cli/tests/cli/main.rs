//! The command as a user meets it.

mod certificates;
mod count;
mod design;
mod long_runs;
mod pictures;
mod refusals;
mod solutions;
mod split;
mod support;
