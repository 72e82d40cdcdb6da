//! From a text of drawings to the piece that each square belongs to.
//!
//! A drawing may well be a wrong answer, so it is read as it stands. Another reading counts only if
//! it makes a tidy dissection out of one that is not.

mod letters;
mod walls;

use std::cell::LazyCell;
use std::collections::BTreeSet;

use serde_json::value::RawValue;

use super::choice::{self, Standing};
use super::forms::{self, Table, check_area};
use super::json;
use super::media::Content;
use super::options::{Form, ReadOptions};
use super::text::{self, Document, LITERAL, Span, Visitor, abreast};
use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Grid, Problem, Size, Square, Squares};
use crate::words::counted;

pub const MAX_BYTES: usize = 256 << 20;
const UNREAD_CUTS: &str =
    "The cuts that are listed beside a drawing are not read; those of its board's file are.";

/// One drawing in a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// The pieces, which need not be connected or congruent.
    pub dissection: Dissection,
    /// The comment just above it, unless that is the title.
    pub caption: Option<String>,
    /// Where it starts, from 1.
    pub line: usize,
    /// The rows and columns as typed, and where the first piece's first cell lies in them.
    frame: [(usize, usize); 2],
    /// A sentence on how it was read, if that is not plain to see.
    pub(crate) note: Option<String>,
}

/// One way to read a drawing.
struct Candidate {
    dissection: Dissection,
    /// What was taken for what. It follows the number of pieces in a sentence.
    meaning: Option<String>,
    standing: Standing,
}

/// `known` is the grid of drawings that do not declare their own.
pub fn each_in(content: &Content, known: Option<Grid>, visit: Visitor<Drawing>) -> Result<()> {
    match content {
        Content::Text(bytes) => each(&text::decode(bytes, MAX_BYTES)?, known, visit),
        Content::Seen(seen) => {
            let (dissection, note) = seen.answer()?;
            visit(None, Drawing { note: Some(note), ..Drawing::new(dissection, None, 1) })
        }
    }
}

fn each(text: &str, known: Option<Grid>, visit: Visitor<Drawing>) -> Result<()> {
    // Where every piece is optional, one packing has none.
    let may_be_empty = LazyCell::new(
        || matches!(json::header(text), Ok(Some(header)) if header.problem == Problem::Packing),
    );
    let mut ending = Err(Error::invalid(
        "there is no drawing here; type one with a letter for each piece and '.' for no cell",
    ));
    let mut visit = |title: Option<&str>, drawing| {
        ending = Ok(());
        visit(title, drawing)
    };
    if let Some(output) = json::output(text)? {
        let grid = output.grid.or(known).unwrap_or_default();
        let mut targets = output.targets.into_iter();
        for (solution, number) in output.solutions.into_iter().zip(1..) {
            for drawing in [solution].into_iter().chain(targets.next()) {
                visit(None, from_json((drawing, number), grid, || *may_be_empty)?)?;
            }
        }
        return ending;
    }
    let mut row_above = None;
    Document::default().scan(text::lines(text), &mut |document, mut lines| {
        document.trim(&mut lines, false)?;
        let Some(&start) = lines.first() else { return Ok(()) };
        let (directives, caption) = (document.directives, document.remark.take());
        // A solver shades its holes, and writes nothing but one drawing in each block.
        let is_exact = directives.is_literal || directives.header.is_some_and(|it| it.problem != Problem::Congruent || it.has_any_shape);
        let grid = directives.grid.or(known);
        let all = if is_exact { vec![read(&lines, grid, true)?] } else { read_block(&lines, grid)? };
        let row = Some(&all[0].dissection).filter(|it| it.rows() == 1 && !is_exact).map(|it| (it.clone(), start.line));
        if let (Some(above), Some(row)) = (std::mem::replace(&mut row_above, row), &row_above)
            && are_rows_of_one(&above, row)
        {
            return Err(start.error("this line and the one above may be rows of one drawing, or two drawings; remove the blank line between them, or put a // comment above each"));
        }
        for Candidate { dissection, meaning, .. } in all {
            if dissection.pieces() == 0 && !*may_be_empty {
                return Err(start.error("this drawing has no pieces; type a letter for each piece"));
            }
            let note = meaning.map(|meaning| format!("In the drawing at line {}, {meaning}.", start.line));
            let note = note.or_else(|| directives.has_cuts.then(|| UNREAD_CUTS.into()));
            let note = note.or_else(|| document.passed_over().map(|notice| notice.to_string()));
            let drawing = Drawing::new(dissection, caption.map(String::from), start.line);
            visit(document.title, Drawing { note, ..drawing })?;
        }
        Ok(())
    })?;
    ending
}

/// Whether two drawings of one row, each with its line, are more likely one that is double-spaced.
/// Two answers of a list would be tidy, and name their pieces in the same order. Rows that are
/// alike get the same verdict either way.
fn are_rows_of_one(
    (above, first): &(Dissection, usize),
    (below, second): &(Dissection, usize),
) -> bool {
    let are_answers =
        || above == below || (is_tidy(above) && is_tidy(below) && above.name(0) == below.name(0));
    first + 2 == *second
        && above.columns() == below.columns()
        && above.pieces().min(below.pieces()) > 0
        && !are_answers()
}

/// The drawings in a block that a person typed.
fn read_block(lines: &[Span], grid: Option<Grid>) -> Result<Vec<Candidate>> {
    let whole = read(lines, grid, false);
    if let Some(parts) = side_by_side(lines, &whole) {
        return Ok(parts);
    }
    let is_settled =
        || whole.as_ref().is_ok_and(|it| is_tidy(&it.dissection) && it.meaning.is_none());
    let Some(sides) = lines[0].sides().filter(|_| lines.len() > 1 && !is_settled()) else {
        return whole.map(|it| vec![it]);
    };
    // The first line may give the size, or the number of pieces.
    let is_like_a_row = lines[0].text.trim().len() == lines[1].text.trim().len();
    let is_true = |Candidate { dissection: it, .. }: &Candidate| match sides[..] {
        [number] => number == it.pieces() || number == it.rows(),
        _ => sides == [it.rows(), it.columns()] || sides == [it.columns(), it.rows()],
    };
    match read(&lines[1..], grid, false).ok().filter(is_true) {
        Some(below) if !is_like_a_row => Ok(vec![below.meaning("the first line is taken for its size")]),
        Some(_) => Err(lines[0].error(format!("this line may be a size or a row; remove it, or put '// {LITERAL}' above it"))),
        None if !is_like_a_row && lines[0].text.trim().len() * 2 < lines[1].text.trim().len() => Err(lines[0].error(format!(
            "this line may be a number or a short row; remove it, or put '// {LITERAL}' above it"
        ))),
        None => whole.map(|it| vec![it]),
    }
}

fn read(lines: &[Span], grid: Option<Grid>, is_exact: bool) -> Result<Candidate> {
    let mut tables = forms::read(lines, &ReadOptions { grid, ..ReadOptions::new() })?;
    tables.retain(|table| !matches!(table.form, Form::Coordinates | Form::Wide));
    let open_wall = |table: &Table| table.regions.as_ref()?.require_closed().err();
    if let Some(error) = tables
        .first()
        .and_then(open_wall)
        .filter(|_| tables.iter().all(|it| open_wall(it).is_some()))
    {
        return Err(error);
    }
    tables.retain(|table| open_wall(table).is_none());
    // Drawn lines that only rule the squares say nothing of the pieces.
    let names_pieces = |table: &Table| {
        let is_name = |text: &str| text.contains(char::is_alphanumeric);
        table.regions.as_ref().is_none_or(|regions| {
            if table.texts().filter(|it| is_name(it)).count() < 2 {
                return false;
            }
            let inland = regions.inland();
            let is_ruled = |(at, region): (Square, u32)| {
                regions.sizes[region as usize] == 1
                    || (inland[region as usize] && !table.text(at).is_some_and(is_name))
            };
            regions.of.iter().all(is_ruled)
                && table.symbols.iter().any(|it| is_name(&it.text) && it.tally > 1)
        })
    };
    let (lettered, drawn): (Vec<_>, Vec<_>) = tables.into_iter().partition(names_pieces);
    let all = match drawn.iter().min_by_key(|table| table.form == Form::Ruled) {
        Some(table) if lettered.is_empty() => walls::candidates(table, is_exact),
        _ if lettered.is_empty() => return Err(lines[0].expected("a letter for each piece")),
        _ => letters::candidates(&lettered, is_exact)?,
    };
    check_area(all[0].dissection.squares.iter().count(), lines[0])?;
    choice::choose(all).map_err(|rivals| choice::refusal(lines[0].line, &rivals, |_| Vec::new()))
}

/// The drawings that stand side by side in some lines, if it is more likely those than one `whole`.
/// They are of one size, and have the same names for their pieces.
fn side_by_side(lines: &[Span], whole: &Result<Candidate>) -> Option<Vec<Candidate>> {
    let (whole, top) = (whole.as_ref().map(|it| &it.dissection), lines[0].text.trim());
    // boardcut's own walls, round a board in several parts, have gutters of whole squares.
    let is_own =
        || top.contains('┌') && top.chars().enumerate().all(|(at, c)| c != '┌' || at % 4 == 0);
    let has_walls = || lines.iter().any(|line| line.text.contains(['|', '│']));
    let is_one = |it: &Dissection| {
        it.grid() != Grid::Square
            || is_own()
            || (is_tidy(it) && it.squares.iter().count() > it.pieces() && !has_walls())
    };
    if lines.len() < 2 || !top.contains(char::is_whitespace) || whole.is_ok_and(is_one) {
        return None;
    }
    let names =
        |it: &Dissection| BTreeSet::from_iter((0..it.pieces()).map(|n| it.name(n).into_owned()));
    [2, 1].into_iter().find_map(|gutter| {
        let parts = Some(abreast::cut(lines, gutter)).filter(|parts| parts.len() > 1)?;
        let first = read(&parts[0], Some(Grid::Square), false).ok()?.dissection;
        // Columns of numbers are not drawings in digits.
        (first.columns() > 2 || !top.starts_with(|c: char| c.is_ascii_digit())).then_some(())?;
        let known = names(&first);
        let is_alike = |Candidate { dissection: it, .. }: &Candidate| {
            (it.rows(), it.columns()) == (first.rows(), first.columns())
                && names(it).intersection(&known).count() > 1
        };
        parts
            .iter()
            .map(|lines| read(lines, Some(Grid::Square), false).ok().filter(is_alike))
            .collect()
    })
}

/// Whether every piece hangs together.
fn is_whole(dissection: &Dissection) -> bool {
    let squares = &dissection.squares;
    squares.parts(|a, b| squares.get(a) == squares.get(b)).1 == dissection.pieces()
}

/// Whether there are several pieces, all whole and of one size.
fn is_tidy(dissection: &Dissection) -> bool {
    let mut sizes = vec![0; dissection.pieces()];
    dissection.squares.iter().for_each(|(_, piece)| sizes[piece as usize] += 1);
    sizes.len() > 1 && sizes.iter().all(|&size| size == sizes[0]) && is_whole(dissection)
}

impl Candidate {
    fn new(dissection: Dissection) -> Self {
        Candidate { dissection, meaning: None, standing: Standing::Plausible }
    }

    fn meaning(self, meaning: impl Into<String>) -> Self {
        Candidate { meaning: Some(meaning.into()), ..self }
    }
}

impl choice::Candidate for Candidate {
    fn standing(&self) -> &Standing {
        &self.standing
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.dissection == other.dissection
    }

    fn shown(&self) -> (String, String) {
        let (pieces, meaning) = (self.dissection.pieces(), self.meaning.as_ref());
        let summary =
            counted(pieces, "piece") + &meaning.map(|it| format!(", if {it}")).unwrap_or_default();
        let lettered = Dissection::unnamed(self.dissection.squares.clone(), pieces);
        let exact = if is_tidy(&lettered) { String::new() } else { format!("// {LITERAL}\n") };
        (summary, exact + &lettered.grid().comment() + &lettered.to_string())
    }
}

fn first_cell(dissection: &Dissection) -> Square {
    dissection.squares.iter().next().map_or((0, 0), |(cell, _)| cell)
}

impl Drawing {
    fn new(mut dissection: Dissection, caption: Option<String>, line: usize) -> Self {
        let frame = [(dissection.rows(), dissection.columns()), first_cell(&dissection)];
        if dissection.pieces() > 0 {
            dissection.squares = dissection.squares.cropped();
        }
        Drawing { dissection, caption, line, frame, note: None }
    }

    /// The dissection as it lies on a board. If it was typed with the board's rows and columns,
    /// it keeps its margins of dots, which are cells that a packing leaves empty.
    pub fn over(&self, board: &Board) -> Dissection {
        let ([(rows, columns), typed], first) = (self.frame, first_cell(&self.dissection));
        let mut dissection = self.dissection.clone();
        if (rows, columns) == (board.rows(), board.columns()) {
            dissection.squares = Squares::from_fn(rows, columns, |(r, c)| {
                self.dissection
                    .squares
                    .get(((r + first.0).wrapping_sub(typed.0), (c + first.1).wrapping_sub(typed.1)))
            })
            .on(self.dissection.grid());
        }
        dissection
    }
}

fn from_json(
    (solution, number): (&RawValue, usize),
    grid: Grid,
    may_be_empty: impl Fn() -> bool,
) -> Result<Drawing> {
    let squares =
        json::squares(solution, grid).filter(|all| all.iter().next().is_some() || may_be_empty());
    let squares = squares.ok_or_else(|| {
        let limit = Size::MAX_AREA;
        Error::invalid(format!(
            "solution {number} is not equal rows of piece numbers and nulls, with 1 to {limit} cells"
        ))
    })?;
    let limit = squares.iter().map(|(_, piece)| piece as usize + 1).max().unwrap_or(0);
    Ok(Drawing::new(Dissection::unnamed(squares, limit), None, 1))
}
