//! The command as a user meets it.

mod count;
mod dudeney;
mod pictures;
mod refusals;
mod solutions;
mod solvers;
mod split;
mod support;
mod worksheets;
