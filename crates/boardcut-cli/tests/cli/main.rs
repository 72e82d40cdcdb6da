//! The command as a user meets it.

mod count;
mod pictures;
mod refusals;
mod solutions;
mod split;
mod support;
