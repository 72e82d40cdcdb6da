//! Small helpers for sentences and tables.

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

/// "1 piece", "2 pieces".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A time in its most natural unit: "40 s", "3 hours".
pub fn duration(seconds: f64) -> String {
    let units =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    match units.into_iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((length, unit)) => format!("{:.0} {unit}", seconds / length),
        None if seconds >= 1.0 => format!("{seconds:.0} s"),
        None => format!("{:.2} s", seconds.max(0.01)),
    }
}

/// A line of text that the readers pass over; or nothing, if there is nothing to say.
pub fn comment(text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!(
            "// {}\n",
            text.replace(|c: char| c.is_control() || "\u{2028}\u{2029}".contains(c), " ")
        ),
    }
}

/// A square as a person would find it, counting from 1.
pub(crate) fn square((row, column): (usize, usize)) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

/// Lines of at most `columns`, broken at spaces where there are any.
pub(crate) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    // Named, since another crate may turn on features that change the defaults.
    let options =
        options.word_separator(WordSeparator::AsciiSpace).wrap_algorithm(WrapAlgorithm::FirstFit);
    let lines = textwrap::wrap(&text, options).into_iter();
    lines.filter(|line| !line.is_empty()).map(String::from).collect()
}

/// A table with the first column flush left, and the others flush right.
pub(crate) fn align(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for row in rows {
        text += &format!("  {:<1$}", row[0], width(0));
        for (column, cell) in row.iter().enumerate().skip(1) {
            text += &format!("  {cell:>0$}", width(column));
        }
        text.push('\n');
    }
    text
}

/// "a, b and c".
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A small number as a word.
pub(crate) fn spelled(number: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    WORDS.get(number).map_or_else(|| number.to_string(), |word| (*word).into())
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
