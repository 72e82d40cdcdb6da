//! Small helpers for messages.

/// "1 piece", "2 pieces".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A square as a person would find it, counting from 1.
pub(crate) fn square((row, column): (usize, usize)) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}
