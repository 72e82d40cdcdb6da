//! The library against slow, plain programs that share none of its logic.

mod api;
mod checks;
mod counts;
mod counts_on_triangles;
mod designs;
mod forms;
mod games;
mod grids;
mod listings;
mod listings_on_triangles;
mod misreading;
mod oracle;
mod packings;
mod parities;
mod puzzle_files;
mod reading;
mod reasoning;
mod requests;
mod sequences;
mod splits;
mod unlikes;
