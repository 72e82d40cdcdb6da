//! The command as a user meets it.

mod count;
mod refusals;
mod support;
