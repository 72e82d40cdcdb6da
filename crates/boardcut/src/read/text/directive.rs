//! The comments that are instructions: a header, the name of a grid, given cuts, and `boardcut: board`.
//!
//! A line that looks like one of them is obeyed or refused. It is never passed over as a title.

use super::span::{SEPARATORS, Span};
use crate::error::{Error, Result};
use crate::grid::{Grid, Header};

/// The comment that says that a board is to be read letter for letter.
pub const LITERAL: &str = "boardcut: board";
/// The word before a list of given cuts.
pub const CUTS: &str = "cuts";
/// Stands before a title that would otherwise be an instruction.
pub const TITLE: &str = "title: ";

#[derive(Clone, Copy, PartialEq)]
pub enum Directive {
    Header(Header),
    Grid(Grid),
    Literal,
    Cuts,
}

/// All that the instructions of a text say.
#[derive(Clone, Copy, Default)]
pub struct Directives {
    pub header: Option<Header>,
    /// Where [`Directives::of`] first met that.
    pub header_line: usize,
    pub grid: Option<Grid>,
    pub is_literal: bool,
    pub has_cuts: bool,
}

impl Directive {
    /// In the comment of a line, or in all of it if the `//` was forgotten.
    pub fn on(line: Span) -> Result<Option<Self>> {
        let (content, comment) = line.uncommented();
        let may_be_one = || content.text.bytes().any(|byte| b":=n".contains(&byte));
        let Some(text) = comment.or_else(|| may_be_one().then_some(content.text)) else {
            return Ok(None);
        };
        Directive::parse(text).map_err(|error| line.part(text).locate(error))
    }

    pub fn parse(text: &str) -> Result<Option<Self>> {
        let is_padding =
            |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "#%/*\"".contains(c);
        let text = text.trim_matches(is_padding).to_lowercase();
        if text.starts_with(TITLE) {
            return Ok(None);
        }
        let (key, value) = text.split_once([':', '=']).unwrap_or(("", &text));
        match (key.trim(), value.trim()) {
            ("boardcut", "board") => Ok(Some(Directive::Literal)),
            ("boardcut", rules) => rules.parse().map(|header| Some(Directive::Header(header))),
            ("grid", name) => grid(name).map(|grid| grid.map(Directive::Grid)),
            _ if Directive::cuts_in(&text).is_some() => Ok(Some(Directive::Cuts)),
            _ if lacks_opening(&text) => Err(Error::invalid(
                "this looks like a header; start it with 'boardcut:', as in '// boardcut: congruent, 4 pieces, no-flip'. If it is a title, put 'title: ' before it",
            )),
            _ => Ok(None),
        }
    }

    /// What follows an opening such as `cuts:` or `given walls`, if that looks like a list of cuts. A
    /// list that goes on from the line above has no opening. The text is in lower case.
    pub fn cuts_in(text: &str) -> Option<&str> {
        let is_padding = |letter: char| !letter.is_alphanumeric() && letter != '(';
        let text = text.trim_start_matches(is_padding);
        let rest = text.strip_prefix("given").unwrap_or(text).trim_start_matches(is_padding);
        let opening = [CUTS, "cut", "walls", "wall"].iter().find_map(|it| rest.strip_prefix(it));
        let list = opening.unwrap_or(text).trim_start_matches(is_padding);
        let has_no_words = list.split(|it: char| !it.is_alphabetic()).all(|it| it.len() < 2);
        let is_list =
            has_no_words && list.contains(['-', '–', '|']) && list.contains(char::is_numeric);
        let is_named = opening.is_some() && rest.contains([':', '=']) && names_a_cell(list);
        (is_named || (is_list && (opening.is_some() || names_a_cell(list) && list.contains('c'))))
            .then_some(list)
    }

    /// Whether a title would be taken for an instruction, or lose its first word, if it were read.
    pub fn is_in(title: &str) -> bool {
        !matches!(Directive::parse(title.trim_start_matches(TITLE)), Ok(None))
    }
}

/// Whether it is a list of rules that would change an answer, though it lacks the opening of a
/// header. One of its words may be misspelt.
fn lacks_opening(text: &str) -> bool {
    const WORDS: [&str; 12] = [
        "boardcut",
        "congruent",
        "packing",
        "unlike",
        "piece",
        "pieces",
        "no",
        "flip",
        "turn",
        "any",
        "shape",
        "sums",
    ];
    let words =
        || text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let has_turning = words().zip(words().skip(1)).any(|it| matches!(it, ("no", "flip" | "turn")));
    let has_rule = has_turning
        || text.contains("any-shape")
        || text.contains("any shape,")
        || (text.starts_with("boardcut") && text.contains(" piece"));
    has_rule && !text.contains("--") && words().filter(|word| !WORDS.contains(word)).count() < 2
}

/// Whether it starts as `r1c2` or `(1, 2)` does, and so is no title.
fn names_a_cell(text: &str) -> bool {
    text.strip_prefix(['r', '('])
        .is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

/// `None` for a title such as `Grid: 2x3`.
fn grid(name: &str) -> Result<Option<Grid>> {
    let stems = [("square", Grid::Square), ("hex", Grid::Hexagon), ("quarter", Grid::Quarter)];
    let mut stems = stems.into_iter().chain([("triang", Grid::Triangle)]);
    match stems
        .find(|(stem, _)| name.starts_with(stem) || (name.len() > 2 && stem.starts_with(name)))
    {
        Some((_, grid)) => Ok(Some(grid)),
        None if name.starts_with(char::is_alphabetic) => {
            name.parse().map(Some).map_err(|error: Error| {
                Error::invalid(format!("{error}. If this is a title, put '{TITLE}' before it"))
            })
        }
        None => Ok(None),
    }
}

impl Directives {
    /// Those of a text with one board, or one kind of answer.
    pub fn of(text: &str, may_change_grid: bool) -> Result<Self> {
        let mut all = Directives::default();
        for line in super::lines(text) {
            let Some(directive) = Directive::on(line)? else { continue };
            let earlier = all;
            all.obey(directive);
            if earlier.header.is_none() {
                all.header_line = line.line;
            }
            if earlier.header.is_some_and(|header| all.header != Some(header)) {
                return Err(line.error("this header differs from the one above; give all the rules in one header, and keep each kind of answer in its own file"));
            } else if !may_change_grid && earlier.grid.is_some_and(|grid| all.grid != Some(grid)) {
                return Err(line.error("another grid is named above; keep one of the two lines"));
            }
        }
        Ok(all)
    }

    pub fn obey(&mut self, directive: Directive) {
        match directive {
            Directive::Header(header) => self.header = Some(header),
            Directive::Grid(grid) => self.grid = Some(grid),
            Directive::Literal => self.is_literal = true,
            Directive::Cuts => self.has_cuts = true,
        }
    }
}
