//! The command as a user meets it.

mod books;
mod certificates;
mod child;
mod count;
mod count_shapes;
mod count_triangles;
mod design;
mod devices;
mod dudeney;
mod long_runs;
mod own_rules;
mod pack;
mod pictures;
mod read;
mod rearrange;
mod records;
mod refusals;
mod repairs;
mod seeing;
mod shares;
mod shell;
mod solutions;
mod solvers;
mod split;
mod support;
mod worksheets;
