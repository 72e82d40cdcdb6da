//! The library against slow, plain programs that share none of its logic.

mod checks;
mod counts;
mod designs;
mod listings;
mod oracle;
mod reading;
mod splits;
