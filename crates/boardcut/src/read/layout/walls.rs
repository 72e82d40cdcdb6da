//! Squares between drawn walls, in any of three hands:
//!
//! ```text
//!     +--+--+       ___       ┌┬┐
//!     |     |      |___|      └┴┘
//!     +--+--+
//! ```

use super::characters::{Glyph, glyphs};
use super::{Row, Table, Token, check_extent, pitch};
use crate::error::Result;
use crate::grid::{Grid, Square, Squares};
use crate::read::span::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hand {
    /// Lines of walls and lines of squares take turns.
    Turns,
    /// A square's floor is an underscore on its own line.
    Underscores,
    /// Every line is of corners, whose arms are the walls.
    Corners,
}

/// The regions that walls enclose.
pub struct Walls {
    /// `None` outside the picture.
    pub regions: Squares<u32>,
    pub count: usize,
    /// Whether every square is walled in by itself.
    pub is_ruled: bool,
}

impl Walls {
    /// `all` has a margin round the picture, and `wall` finds any between two neighbours.
    pub fn enclose<'a>(
        all: &Squares<()>,
        wall: impl Fn(Square, Square) -> Option<Span<'a>>,
        start: Span,
    ) -> Result<Self> {
        let (parts, count) = all.parts(|a, b| wall(a, b).is_none());
        let mut is_ruled = true;
        for (cell, part) in parts.iter() {
            for near in
                all.grid.neighbours(cell).filter(|&it| it > cell && parts.get(it) == Some(part))
            {
                is_ruled &= part == 0;
                if let Some(wall) = wall(cell, near) {
                    return Err(wall.error(
                        "this wall has the same region on both sides; close the gap, or remove it",
                    ));
                }
            }
        }
        if count == 1 {
            return Err(start.error("the walls enclose nothing"));
        }
        Ok(Walls { regions: parts.map(|_, part| part.checked_sub(1)), count: count - 1, is_ruled })
    }
}

fn is_box(glyph: &Glyph) -> bool {
    glyph.span.text.starts_with(|letter| ('\u{2500}'..='\u{257f}').contains(&letter))
}

fn is_level(glyph: &Glyph) -> bool {
    "-–—=_─━═".contains(glyph.span.text)
}

fn is_upright(glyph: &Glyph) -> bool {
    "|¦│┃║".contains(glyph.span.text)
}

fn is_junction(glyph: &Glyph) -> bool {
    glyph.span.text == "+" || (is_box(glyph) && !is_level(glyph) && !is_upright(glyph))
}

fn reaches_down(glyph: &Glyph) -> bool {
    glyph.span.text.starts_with(|c| {
        matches!(c, '│' | '┃' | '┌'..='┓' | '├'..='┳' | '┼'..='╋' | '║'..='╗' | '╞'..='╦' | '╪'..='╮')
    })
}

fn reaches_right(glyph: &Glyph) -> bool {
    glyph.span.text.starts_with(|c| {
        matches!(c, '─' | '━' | '┌'..='┏' | '└'..='┗' | '├'..='┣' | '┬'..='╋' | '═' | '╰')
            || matches!(c, '╒'..='╔' | '╘'..='╚' | '╞'..='╠' | '╤'..='╭')
    })
}

pub fn read<'a>(lines: &[Span<'a>]) -> Option<Result<Table<'a>>> {
    let is_wall = |letter| matches!(letter, '|' | '¦' | '\u{2500}'..='\u{257f}');
    if !lines.iter().any(|line| line.text.contains(is_wall)) {
        return None;
    }
    let rows: Vec<Vec<Glyph>> = lines.iter().map(glyphs).collect();
    let all = || rows.iter().flatten();
    // A line of squares has nothing but upright walls.
    let has_no_squares = rows.iter().skip(1).step_by(2).flatten().any(is_junction)
        && rows[0].first().is_some_and(|first| reaches_down(first) && reaches_right(first));
    let is_corner = |glyph: &Glyph| is_junction(glyph) || "*.o·•".contains(glyph.span.text);
    let is_rule = rows[0].iter().any(is_level)
        && rows[0].iter().all(|glyph| is_level(glyph) || is_corner(glyph));
    let has_junctions = || all().any(is_junction) && all().any(is_level);
    let hand = match () {
        () if has_no_squares && all().all(is_box) => Hand::Corners,
        () if !all().any(is_upright) || !(is_rule || has_junctions()) => return None,
        () if is_rule && rows[0].iter().all(|glyph| "_.".contains(glyph.span.text)) => {
            Hand::Underscores
        }
        () => Hand::Turns,
    };
    Some(Sketch::new(lines, rows, hand).and_then(|sketch| sketch.grid()))
}

struct Sketch<'s, 'a> {
    lines: &'s [Span<'a>],
    glyphs: Vec<Vec<Glyph<'a>>>,
    hand: Hand,
    /// The column of the first wall, and the columns and lines to a square.
    left: usize,
    width: usize,
    height: usize,
}

impl<'s, 'a> Sketch<'s, 'a> {
    fn new(lines: &'s [Span<'a>], glyphs: Vec<Vec<Glyph<'a>>>, hand: Hand) -> Result<Self> {
        let posts = || {
            let corners = glyphs[0].iter().filter(|glyph| "*o·•".contains(glyph.span.text));
            let all = glyphs.iter().flatten();
            corners.chain(all.filter(|glyph| is_upright(glyph) || is_junction(glyph)))
        };
        let (left, spacing) = pitch(posts().map(|glyph| glyph.x));
        if spacing < if hand == Hand::Corners { 1 } else { 2 } {
            // Blame the first wall that is out of step with those before it.
            let first = posts().next().map_or(0, |glyph| glyph.x);
            let mut spacing = 0;
            let stray = posts().find(|glyph| {
                spacing = super::gcd(glyph.x.abs_diff(first), spacing);
                spacing == 1
            });
            let span = stray.map_or(lines[0], |glyph| glyph.span);
            return Err(span.error("this wall is out of line with the others; use a font of even width to line them up"));
        }
        // Walls that are all several squares apart look like larger squares, so try the usual sizes.
        let usual: &[usize] = match hand {
            Hand::Turns => &[4, 3, 2],
            Hand::Underscores => &[2, 3],
            Hand::Corners => &[],
        };
        let width = usual.iter().copied().find(|width| spacing % width == 0).unwrap_or(spacing);
        let height = if hand == Hand::Turns { 2 } else { 1 };
        if height == 2 && lines.len().is_multiple_of(2) {
            return Err(lines[lines.len() - 1].error("the drawing ends without its bottom wall; lines of walls and of squares take turns"));
        }
        Ok(Sketch { lines, glyphs, hand, left, width, height })
    }

    /// The glyphs of a line between two columns.
    fn between(&self, line: usize, columns: std::ops::Range<usize>) -> &[Glyph<'a>] {
        let row = &self.glyphs[line];
        &row[row.partition_point(|glyph| glyph.x < columns.start)
            ..row.partition_point(|glyph| glyph.x < columns.end)]
    }

    fn inside(&self, line: usize, column: usize) -> &[Glyph<'a>] {
        let x = self.left + column * self.width;
        self.between(line, x + 1..x + self.width)
    }

    /// The wall between two neighbouring squares. Here squares count from 1, inside a margin.
    fn wall(&self, a: Square, b: Square) -> Option<&Glyph<'a>> {
        let (row, column) = (a.0.min(b.0), a.1.min(b.1));
        if self.hand == Hand::Corners {
            let (line, post, reaches): (_, _, fn(&Glyph) -> bool) = match a.0 == b.0 {
                true => (row.checked_sub(1)?, column, reaches_down),
                false => (row, column.checked_sub(1)?, reaches_right),
            };
            let x = self.left + post * self.width;
            self.glyphs
                .get(line)
                .and_then(|_| self.between(line, x..x + 1).first())
                .filter(|it| reaches(it))
        } else if a.0 == b.0 {
            let (line, x) = (self.line_of(row.checked_sub(1)?), self.left + column * self.width);
            self.glyphs
                .get(line)
                .and_then(|_| self.between(line, x..x + 1).iter().find(|glyph| is_upright(glyph)))
        } else {
            let line = row * self.height;
            self.glyphs
                .get(line)
                .and(column.checked_sub(1))
                .and_then(|column| self.inside(line, column).iter().find(|glyph| is_level(glyph)))
        }
    }

    fn line_of(&self, row: usize) -> usize {
        row * self.height + 1
    }

    fn grid(&self) -> Result<Table<'a>> {
        let right = self.glyphs.iter().flatten().map(|glyph| glyph.x).max().unwrap_or(0);
        let (rows, columns) = (
            (self.lines.len() - 1) / self.height,
            right.saturating_sub(self.left).div_ceil(self.width),
        );
        check_extent(rows + 2, columns + 2, self.lines[0])?;
        let wall = |a, b| self.wall(a, b).map(|glyph| glyph.span);
        let walls = Walls::enclose(
            &Squares::filled(Grid::Square, rows + 2, columns + 2),
            wall,
            self.lines[0],
        )?;
        let regions = Squares::from_fn(rows, columns, |(r, c)| walls.regions.get((r + 1, c + 1)));
        let token = |(row, column): Square| {
            regions.get((row, column))?;
            let line = self.line_of(row);
            let glyphs = self
                .inside(line, column)
                .iter()
                .filter(|glyph| self.height > 1 || !is_level(glyph));
            let span = glyphs.clone().next().map_or(self.lines[line], |glyph| glyph.span);
            Some(Token {
                symbol: glyphs.map(|glyph| glyph.span.text).collect::<String>().into(),
                span,
            })
        };
        let tokens = (0..rows)
            .map(|row| (0..columns).map(|column| token((row, column))).collect::<Row>())
            .collect();
        Ok(Table { walls: Some(Walls { regions, ..walls }), ..Table::new(tokens, "walls") })
    }
}
