//! Squares between drawn lines, in any of three hands:
//!
//! ```text
//!     +--+--+       ___       ┌┬┐
//!     |     |      |___|      └┴┘
//!     +--+--+
//! ```
//!
//! If the lines close round every square, they show its size, and the form is ruled. Otherwise they
//! are walls, and a square has one of the usual sizes.

use rustc_hash::FxHashSet;

use super::picture::Picture;
use super::regions::Regions;
use super::table::{Table, check_extent};
use crate::error::Result;
use crate::grid::{Grid, Square, Squares};
use crate::read::options::Form;
use crate::read::symbols::{is_cross, is_shading};
use crate::read::text::{Glyph, pitch};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hand {
    /// Lines of walls and lines of squares take turns.
    Turns,
    /// A square's floor is an underscore on its own last line.
    Underscores,
    /// Every line is of corners, whose arms are the walls.
    Corners,
}

const LEVEL: &[char] = &['-', '–', '—', '=', '_', '─', '━', '═'];
const UPRIGHT: &[char] = &['|', '¦', '│', '┃', '║'];
/// What may mark a corner where no lines meet.
const DOTS: &[char] = &['*', '.', 'o', '·', '•', ':', '\''];

fn is_box(glyph: &Glyph) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&glyph.letter)
}

fn is_junction(glyph: &Glyph) -> bool {
    glyph.letter == '+' || (is_box(glyph) && !glyph.is_one_of(LEVEL) && !glyph.is_one_of(UPRIGHT))
}

fn reaches_down(glyph: &Glyph) -> bool {
    let c = glyph.letter;
    matches!(c, '│' | '┃' | '┌'..='┓' | '├'..='┳' | '┼'..='╋' | '║'..='╗' | '╞'..='╦' | '╪'..='╮')
}

fn reaches_right(glyph: &Glyph) -> bool {
    let c = glyph.letter;
    matches!(c, '─' | '━' | '┌'..='┏' | '└'..='┗' | '├'..='┣' | '┬'..='╋' | '═' | '╰')
        || matches!(c, '╒'..='╔' | '╘'..='╚' | '╞'..='╠' | '╤'..='╭')
}

pub fn read<'a>(picture: &Picture<'_, 'a>) -> Result<Vec<Table<'a>>> {
    let Some(hand) = hand(picture) else { return Ok(Vec::new()) };
    let rows = picture.glyphs();
    let dots = rows[0].iter().filter(|glyph| glyph.is_one_of(&['*', 'o', '·', '•']));
    let posts =
        dots.chain(rows.iter().flatten().filter(|it| it.is_one_of(UPRIGHT) || is_junction(it)));
    let (left, spacing) = pitch(posts.clone().map(|glyph| glyph.x));
    if spacing < if hand == Hand::Corners { 1 } else { 2 } {
        // Blame the first wall that is out of step with the first two.
        let (first, step) = pitch(posts.clone().take(2).map(|glyph| glyph.x));
        let mut strays = posts.filter(|it| step < 2 || it.x.abs_diff(first) % step != 0);
        let stray = strays.next().map_or(picture.lines[0], |glyph| glyph.span);
        return Err(
            stray.expected("this wall to be in line with the others, in a font of even width")
        );
    }
    let floors = (0..rows.len()).filter(|&line| rows[line].iter().any(|it| it.is_one_of(LEVEL)));
    // Where every line is of corners, a square is one line high.
    let tallest = if hand == Hand::Corners { 1 } else { pitch(floors).1 };
    let sketch = |width, height| Sketch { picture, hand, left, width, height };
    let usual_height = |width| match hand {
        Hand::Turns => 2,
        Hand::Underscores if width > 2 && tallest % 2 == 0 => 2,
        _ => 1,
    };

    let (mut tables, mut miss) = (Vec::new(), None);
    let mut widths = widths(picture, hand, spacing);
    // Underscores on every other line may be the floors of squares that are twice the size.
    let may_be_large = hand == Hand::Underscores && spacing % 4 == 0 && tallest % 2 == 0;
    widths.extend((may_be_large && picture.cell_width.is_none()).then_some(4));
    for width in widths {
        match sketch(width, usual_height(width)).table(Form::Walls) {
            Ok(table) => tables.push(Table { cell_width: Some(width), ..table }),
            Err(error) => miss = miss.or(Some(error)),
        }
    }
    let looks_square =
        hand == Hand::Corners || (tallest > 0 && (tallest..=3 * tallest).contains(&(spacing - 1)));
    let has_marks = || rows.iter().flatten().any(|it| it.letter.is_alphanumeric());
    if (looks_square && (tallest <= 2 || picture.is_ascii()))
        || (tallest == 2 && (spacing == 2 || has_marks()))
    {
        let is_ruled =
            |it: &Table| it.regions.as_ref().is_some_and(|it| it.is_ruled() && it.sizes.len() > 1);
        let is_same = |it: &&Table| {
            it.cell_width == Some(spacing)
                && usual_height(spacing) == tallest.max(1)
                && hand != Hand::Underscores
        };
        let ruled = match tables.iter().find(is_same) {
            Some(same) => is_ruled(same).then(|| Table {
                form: Form::Ruled,
                cell_width: None,
                ..same.clone()
            }),
            None => sketch(spacing, tallest.max(1)).table(Form::Ruled).ok().filter(is_ruled),
        };
        tables.splice(..0, ruled);
    }
    miss.filter(|_| tables.is_empty()).map_or(Ok(tables), Err)
}

fn hand(picture: &Picture) -> Option<Hand> {
    if picture.grid.is_some_and(|grid| grid != Grid::Square)
        || (picture.is_ascii() && !picture.has("|"))
    {
        return None;
    }
    let rows = picture.glyphs();
    let (all, top) = (|| rows.iter().flatten(), &rows[0]);
    let is_rule = top.iter().any(|it| it.is_one_of(LEVEL))
        && top.iter().all(|it| it.is_one_of(LEVEL) || is_junction(it) || it.is_one_of(DOTS));
    // A line of squares has no level walls.
    if all().all(is_box) && rows.iter().skip(1).step_by(2).flatten().any(reaches_right) {
        Some(Hand::Corners)
    } else if !is_rule || !all().any(|glyph| glyph.is_one_of(UPRIGHT)) {
        None
    } else if top.iter().all(|glyph| glyph.is_one_of(&['_', '.'])) {
        Some(Hand::Underscores)
    } else {
        Some(Hand::Turns)
    }
}

/// How wide a square may be, the likeliest first. Walls that are all several squares apart look
/// like larger squares, unless the corners between them are marked.
fn widths(picture: &Picture, hand: Hand, spacing: usize) -> Vec<usize> {
    let usual: &[usize] = match hand {
        Hand::Turns if picture.has("┌") && spacing.is_multiple_of(4) => &[4],
        Hand::Turns => &[4, 3, 2],
        Hand::Underscores => &[2, 3],
        Hand::Corners => &[],
    };
    let [top, below] = [0, 1].map(|line| &picture.glyphs()[line.min(picture.lines.len() - 1)]);
    let is_idle = |it: &Glyph| {
        it.is_one_of(&['+', '*', 'o']) && below.binary_search_by_key(&it.x, |it| it.x).is_err()
    };
    let fitting =
        Vec::from_iter(usual.iter().copied().filter(|&width| spacing.is_multiple_of(width)));
    match picture.cell_width.filter(|&width| width > 1 && spacing.is_multiple_of(width)) {
        Some(width) => vec![width],
        None if fitting.is_empty() || fitting.contains(&spacing) || top.iter().any(is_idle) => {
            vec![spacing]
        }
        None => fitting,
    }
}

struct Sketch<'p, 's, 'a> {
    picture: &'p Picture<'s, 'a>,
    hand: Hand,
    /// The column of the first wall, and the columns and lines to a square.
    left: usize,
    width: usize,
    height: usize,
}

/// What a glyph is a part of. Squares count from 1 here, inside a margin.
enum Part {
    /// The wall below a square.
    Floor(Square),
    /// The wall to the right of a square.
    Side(Square),
    Corner,
    Mark(Square),
    /// A `#` where the wall below a square could be, or the one to its right, or a corner. It is a
    /// bold wall, unless it only fills the gap between shaded squares.
    Hash(Square, Option<usize>),
    /// Anything else that stands where a wall could, beside this square.
    Stray(Square),
}

impl<'a> Sketch<'_, '_, 'a> {
    fn part(&self, line: usize, glyph: &Glyph) -> Part {
        let Some(x) = glyph.x.checked_sub(self.left) else { return Part::Stray((0, 0)) };
        let square = (line.div_ceil(self.height), x.div_ceil(self.width));
        let is_stroke = glyph.is_one_of(LEVEL) || glyph.is_one_of(UPRIGHT) || is_junction(glyph);
        let is_floor = line.is_multiple_of(self.height);
        // Between underscores, the line of a floor is a line of squares too.
        let is_between = is_floor && (self.hand == Hand::Turns || line == 0);
        match x % self.width == 0 {
            true if glyph.is_one_of(UPRIGHT) && !is_between => Part::Side(square),
            true if (is_floor && (is_stroke || glyph.is_one_of(DOTS)))
                || glyph.is_one_of(&['·']) =>
            {
                Part::Corner
            }
            false if is_floor && glyph.is_one_of(LEVEL) => Part::Floor(square),
            false if !is_between => Part::Mark(square),
            is_post if glyph.letter == '#' && self.hand == Hand::Turns => {
                Part::Hash(square, Some(usize::from(is_post)).filter(|_| !(is_post && is_floor)))
            }
            _ => Part::Stray(square),
        }
    }

    fn table(&self, form: Form) -> Result<Table<'a>> {
        let (lines, rows) = (self.picture.lines, self.picture.glyphs());
        let right = rows.iter().flatten().map(|glyph| glyph.x).max().unwrap_or(0);
        let size =
            (lines.len().div_ceil(self.height) + 2, (right - self.left).div_ceil(self.width) + 2);
        check_extent(size.0, size.1, lines[0])?;
        if (lines.len() - 1) % self.height != 0 {
            return Err(lines[lines.len() - 1].expected(
                "a bottom wall below this, since lines of walls and of squares take turns",
            ));
        }
        // The walls below and to the right of each square, and then what is typed in the squares.
        let (mut walls, mut typed) = (vec![[None; 2]; size.0 * size.1], Vec::new());
        let mut hashes = Vec::new();
        for (line, glyph) in
            rows.iter().enumerate().flat_map(|(n, row)| row.iter().map(move |it| (n, it)))
        {
            let mut build = |(r, c): Square, way: usize| walls[r * size.1 + c][way] = Some(glyph);
            match self.part(line, glyph) {
                _ if self.hand == Hand::Corners => {
                    let post = glyph.x.saturating_sub(self.left) / self.width;
                    reaches_right(glyph).then(|| build((line, post + 1), 0));
                    reaches_down(glyph).then(|| build((line + 1, post), 1));
                }
                Part::Floor(square) => build(square, 0),
                Part::Side(square) => build(square, 1),
                Part::Corner => {}
                // In a ruled grid of underscores, a mark may hide the floor that it stands on.
                Part::Mark(square)
                    if form == Form::Ruled
                        && self.hand == Hand::Underscores
                        && self.height == 1 =>
                {
                    build(square, 0);
                    typed.push((square, true, glyph.span));
                }
                Part::Mark(square) => typed.push((square, true, glyph.span)),
                Part::Hash(square, way) => hashes.push((square, way, glyph)),
                // The OEIS keeps its pictures in line with dots.
                Part::Stray(_) if glyph.is_one_of(&['.']) => {}
                Part::Stray(square) => typed.push((square, false, glyph.span)),
            }
        }
        let shaded = typed.iter().filter(|it| it.1 && is_shading(it.2.text)).map(|it| it.0);
        let shaded = FxHashSet::from_iter(shaded);
        for ((r, c), way, glyph) in hashes {
            let is_shaded =
                |way: usize| [(r, c), (r + 1 - way, c + way)].iter().all(|it| shaded.contains(it));
            match way {
                Some(way) if !is_shaded(way) => walls[r * size.1 + c][way] = Some(glyph),
                Some(_) => typed.push(((r, c), false, glyph.span)),
                None => {}
            }
        }
        let wall = |a: Square, b: Square| {
            let (r, c) = a.min(b);
            walls[r * size.1 + c][usize::from(a.0 == b.0)].map(|glyph| glyph.span)
        };
        let mut regions =
            Regions::enclose(&Squares::filled(Grid::Square, size.0, size.1), wall, lines[0])?;

        let mut texts = vec![(String::new(), None); size.0 * size.1];
        for ((r, c), is_mark, span) in typed {
            let (is_inside, (text, start)) =
                (regions.of.get((r, c)).is_some(), &mut texts[r * size.1 + c]);
            if is_mark && is_inside {
                *text += span.text;
                start.get_or_insert(span);
            } else if is_inside && span.text.contains(char::is_alphanumeric) {
                regions.stray.get_or_insert(span);
            } else if !(is_shading(span.text) && (is_mark || is_shading(text)))
                && span.text != "."
                && !(is_mark && is_cross(span.text))
            {
                return Err(span.expected("a wall or a space here"));
            }
        }
        let mut layout = self.picture.layout(form);
        for ((r, c), _) in regions.of.iter() {
            let (text, start) = &texts[r * size.1 + c];
            layout.put((r - 1, c - 1), text, start.unwrap_or(lines[(r - 1) * self.height + 1]))?;
        }
        let table = layout.finish()?;
        regions.move_to((1, 1), table.squares.map(|(r, c), _| regions.of.get((r + 1, c + 1))));
        Ok(Table { regions: Some(regions), ..table })
    }
}
