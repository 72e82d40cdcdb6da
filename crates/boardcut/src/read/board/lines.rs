//! The lines of a text that hold its one board.

use super::candidate::Candidate;
use super::readings::candidates;
use crate::error::{Error, Result};
use crate::grid::{Grid, Size};
use crate::read::choice::{self, Choice, Standing};
use crate::read::options::{Form, ReadOptions};
use crate::read::text::{self, Document, LITERAL, Span, is_wordlike};

pub struct Lines<'a> {
    pub document: Document<'a>,
    pub typed: Typed<'a>,
}

pub enum Typed<'a> {
    Size(Size),
    Picture(Picture<'a>),
}

pub struct Picture<'a> {
    pub rows: Vec<Span<'a>>,
    /// Whether a blank line follows the first, which may then only be a size.
    is_first_apart: bool,
    has_captions: bool,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let (document, rows, starts) = Document::whole(text::lines(text))?;
        // A packing puzzle has this heading above its board.
        let contents = || text::lines(text).map(|line| line.uncommented().0.text.trim());
        let heading = contents().find(|line| !line.is_empty()).and_then(|line| {
            line.get(..5).filter(|word| word.eq_ignore_ascii_case("board")).map(|_| &line[5..])
        });
        let size = match &rows[..] {
            _ if document.directives.is_literal => None,
            [] | [_]
                if heading.is_some() && contents().filter(|it| !it.is_empty()).count() == 1 =>
            {
                heading
            }
            // Digits alone are a row of cells.
            [only] if only.text.trim().parse::<u64>().is_err() => Some(only.text),
            _ => None,
        };
        if let Some(size) = size.and_then(|size| size.trim_start_matches(':').parse().ok()) {
            return Ok(Lines { document, typed: Typed::Size(size) });
        } else if rows.is_empty() {
            return Err(Error::invalid(
                "there is no board here; type one with '#' for each cell and '.' for none",
            ));
        }
        let breaks =
            Vec::from_iter(rows[1..].iter().filter(|row| starts.binary_search(&row.line).is_ok()));
        let is_first_apart = breaks.first().is_some_and(|row| row.line == rows[1].line);
        // Some programs put a blank line after every line.
        let is_double_spaced = breaks.len() + 1 == rows.len();
        match breaks.get(usize::from(is_first_apart && rows[0].sides().is_some())) {
            Some(second) if !is_double_spaced => Err(second.error(
                "a second picture starts here; if it is another puzzle, put it in a file of its own. If it is the same board, remove the blank line above, or type a row of dots there if the board is in two parts",
            )),
            _ => {
                let (is_first_apart, has_captions) =
                    (is_first_apart && !is_double_spaced, document.passed_over().is_some());
                Ok(Lines {
                    document,
                    typed: Typed::Picture(Picture { rows, is_first_apart, has_captions }),
                })
            }
        }
    }
}

impl<'a> Picture<'a> {
    pub fn read(&self, options: &ReadOptions, has_header: bool) -> Result<Choice<Candidate<'a>>> {
        let mut all = match self.below_size(options, has_header)? {
            Some(all) => all,
            None => candidates(&self.rows, options, has_header)?,
        };
        let is_word = |row: &Span| {
            row.text.trim().bytes().all(|it| it.is_ascii_lowercase())
                && is_wordlike(row.text.trim())
        };
        for candidate in
            all.iter_mut().filter(|it| it.is_guess && it.table.form == Form::Characters)
        {
            if self.has_captions && candidate.table.squares.rows == 1 {
                candidate.standing =
                    Standing::Doubted("it is one line among lines of words".into());
            } else if candidate.table.short_row().is_some() && self.rows.iter().any(is_word) {
                candidate.standing = Standing::Doubted("its rows read like words".into());
            }
        }
        Ok(choice::choose(all).map_err(|mut rivals| {
            // One that is past the limit still casts doubt, but cannot be chosen.
            let fits = |rival: &Candidate| rival.board.area() <= Size::MAX_AREA;
            if rivals.iter().any(fits) {
                rivals.retain(fits);
            }
            rivals
        }))
    }

    /// The readings of the other lines, if the first gives their size.
    fn below_size(
        &self,
        options: &ReadOptions,
        has_header: bool,
    ) -> Result<Option<Vec<Candidate<'a>>>> {
        let (first, rest) = (self.rows[0], &self.rows[1..]);
        let is_exact = options.form == Some(Form::Plain);
        let Some(sides) = first.sides().filter(|_| !rest.is_empty() && !is_exact) else {
            return Ok(None);
        };
        let is_true = |candidate: &Candidate| {
            let (rows, columns) = (candidate.table.squares.rows, candidate.table.squares.columns);
            match sides[..] {
                [count] if candidate.table.form == Form::Coordinates => count == rest.len(),
                [side] => side == rows && (side > 1 || columns == 1),
                _ => {
                    sides == [rows, columns]
                        || sides == [columns, rows]
                        || candidate.board.grid() != Grid::Square
                }
            }
        };
        let below = match candidates(rest, options, has_header) {
            // The number of lines is true, so the fault lies in them.
            Err(error) if sides == [rest.len()] && rest.len() > 1 => return Err(error),
            all => all.ok().filter(|all| all.iter().any(is_true)),
        };
        let has_digits = rest.iter().any(|line| line.text.contains(|c: char| c.is_ascii_digit()));
        // Above rows of two numbers, two more may be a row.
        let is_like_next = rest[0].sides().is_some_and(|row| row.len() == sides.len())
            && first.text.trim().len() == rest[0].text.trim().len();
        let is_like_a_row =
            has_digits && !self.is_first_apart && (is_like_next || options.has_sums);
        let is_only_a_size =
            self.is_first_apart || (!has_digits && sides.len() == 2 && !sides.contains(&1));
        match below {
            Some(all) if !is_like_a_row => Ok(Some(all)),
            None if !is_only_a_size => Ok(None),
            _ => Err(first.error(format!(
                "this line looks like a size, but it is not surely that of the picture below; if it is no part of the board, remove it. If it is a row of marks, put '// {LITERAL}' above it"
            ))),
        }
    }
}
