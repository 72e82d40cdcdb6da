//! The library against slow, plain programs that share none of its logic.

mod counts;
mod oracle;
