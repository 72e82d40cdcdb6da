//! Squares that are set apart by position alone: characters side by side or evenly spaced, or
//! words with spaces between them.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Row, Table, Token, check_extent, pitch, spaced};
use crate::error::{Remedy, Result};
use crate::read::span::Span;
use crate::read::text::is_invisible;

/// A visible character, and the column where a terminal would show it.
#[derive(Clone, Copy)]
pub struct Glyph<'a> {
    pub x: usize,
    pub width: usize,
    pub span: Span<'a>,
}

pub fn glyphs<'a>(line: &Span<'a>) -> Vec<Glyph<'a>> {
    let (mut glyphs, mut x) = (Vec::with_capacity(line.text.len().min(64)), 0);
    let mut add = |text: &'a str, width: usize| {
        if !text.chars().all(|letter| letter.is_whitespace() || is_invisible(letter)) {
            glyphs.push(Glyph { x, width, span: line.part(text) });
        }
        x += if text == "\t" { 8 - x % 8 } else { width };
    };
    if line.text.is_ascii() {
        (0..line.text.len()).for_each(|place| add(&line.text[place..=place], 1));
    } else {
        line.text.graphemes(true).for_each(|text| add(text, text.width()));
    }
    glyphs
}

pub fn read<'a>(lines: &[Span<'a>], cell_width: Option<usize>) -> Result<Table<'a>> {
    let rows: Vec<Vec<Glyph>> = lines.iter().map(glyphs).collect();
    let (left, spacing) = pitch(rows.iter().flatten().map(|glyph| glyph.x));
    let is_gapless =
        |row: &Vec<Glyph>| row.windows(2).all(|pair| pair[0].x + pair[0].width == pair[1].x);
    if cell_width.is_none() && spacing > 1 {
        let is_spaced = !rows.iter().all(is_gapless);
        return by_position(
            &rows,
            left,
            spacing,
            1,
            if is_spaced { "spaced characters" } else { "characters" },
        );
    }
    if cell_width.is_none()
        && !rows.iter().all(is_gapless)
        && let Some(grid) = words(lines)?
    {
        return Ok(grid);
    }
    // Beside the ideographic space, symbols such as ■ are wide too.
    let is_eastern = lines.iter().any(|line| line.text.contains('\u{3000}'));
    let is_wide = |glyph: &Glyph| glyph.width != 1 || (is_eastern && !glyph.span.text.is_ascii());
    if rows.iter().flatten().any(is_wide) && cell_width.is_none() {
        // Wide and narrow characters together: each is one square, wherever it shows.
        let token = |line: &Span<'a>, text: &'a str| {
            Some(Token::new(line.part(text))).filter(|token| !token.symbol.is_empty())
        };
        let visible = |line: &Span<'a>| {
            line.text.trim_end().graphemes(true).filter(|text| !text.chars().all(is_invisible))
        };
        let row = |line: &Span<'a>| visible(line).map(|text| token(line, text)).collect();
        return Ok(Table::new(lines.iter().map(row).collect(), "characters"));
    }

    let doubling = doubling(&rows, left);
    let width = cell_width.unwrap_or(if doubling == Doubling::Likely { 2 } else { 1 });
    let mut grid = by_position(
        &rows,
        left,
        width,
        width,
        if width == 1 { "characters" } else { "wide cells" },
    )?;
    grid.doubts.extend(match doubling {
        _ if cell_width.is_some() => None,
        Doubling::Likely => Some(
            Remedy::CellWidth(1)
                .after("Each cell was taken to be two characters wide; if not, ")
                .then("."),
        ),
        Doubling::Possible => Some(
            Remedy::CellWidth(2)
                .after("Every character comes twice; if a cell is two characters wide, ")
                .then("."),
        ),
        Doubling::No => None,
    });
    Ok(grid)
}

/// Squares `pitch` columns apart, each of up to `width` characters.
fn by_position<'a>(
    rows: &[Vec<Glyph<'a>>],
    left: usize,
    pitch: usize,
    width: usize,
    layout: &'static str,
) -> Result<Table<'a>> {
    let row = |glyphs: &Vec<Glyph<'a>>| {
        let mut row = Row::new();
        for square in glyphs.chunk_by(|a, b| (a.x - left) / pitch == (b.x - left) / pitch) {
            let (first, last) = (square[0].span, square[square.len() - 1].span);
            let column = (square[0].x - left) / pitch;
            check_extent(rows.len(), column + 1, first)?;
            row.resize(column, None);
            let mut token = Token::new(first);
            if width > 1 && first.text != last.text {
                token.symbol =
                    square.iter().map(|glyph| glyph.span.text).collect::<String>().into();
            }
            row.push(Some(token));
        }
        Ok(row)
    };
    Ok(Table::new(rows.iter().map(row).collect::<Result<_>>()?, layout))
}

/// Words with spaces between them, if that is what the lines hold, rather than a shape with gaps.
fn words<'a>(lines: &[Span<'a>]) -> Result<Option<Table<'a>>> {
    let grid = Table::new(lines.iter().map(spaced).collect(), "words");
    let length = |token: &Token| token.symbol.graphemes(true).count();
    let long: Vec<&Token> = grid.tokens().filter(|token| length(token) > 1).collect();
    let is_run =
        |token: &&Token| token.symbol.chars().all(|letter| token.symbol.starts_with(letter));
    let are_names = long.iter().all(|token| {
        token.symbol.starts_with(char::is_alphanumeric) && !token.symbol.contains('#')
    });
    let are_alike =
        grid.tokens().all(|token| long.first().is_some_and(|first| length(token) == length(first)));

    let full = grid.columns();
    let Some(short) = grid.rows.iter().position(|row| row.len() != full) else {
        let are_words = long.is_empty()
            || grid.cross().is_some()
            || (are_names && !long.iter().all(is_run))
            || (are_alike && !long[0].symbol.contains('#'));
        return Ok((are_words
            || long.iter().all(|token| token.symbol.parse::<u32>().is_ok() && full > 3))
        .then_some(grid));
    };
    if are_names
        && !long.iter().all(is_run)
        && let Some(rows) = in_columns(&grid, lines)
    {
        return Ok(Some(Table::new(rows, "words")));
    }
    let is_mostly_full =
        2 * grid.rows.iter().filter(|row| row.len() == full).count() >= grid.rows.len();
    if long.is_empty()
        || (are_names
            && full > 3
            && is_mostly_full
            && 2 * long.iter().filter(|token| is_run(token)).count() < long.len())
    {
        let (line, found) = (lines[short], grid.rows[short].len());
        let message = format!(
            "this row has {found} entries and another has {full}; line them up, or put '.' for no cell"
        );
        return Err(line.part(line.text.trim_start()).error(message));
    }
    Ok(None)
}

/// Rows of unequal length, if the words of every row line up in the same columns.
fn in_columns<'a>(grid: &Table<'a>, lines: &[Span<'a>]) -> Option<Vec<Row<'a>>> {
    let extents = |line: &Span<'a>| {
        let glyphs = glyphs(line);
        let words = glyphs.chunk_by(|a, b| a.x + a.width == b.x);
        Vec::from_iter(words.map(|it| it[0].x..it[it.len() - 1].x + it[it.len() - 1].width))
    };
    let rows = Vec::from_iter(lines.iter().map(extents));
    let mut columns = rows.concat();
    columns.sort_unstable_by_key(|extent| extent.start);
    columns.dedup_by(|next, column| {
        let overlaps = next.start < column.end;
        column.end = if overlaps { column.end.max(next.end) } else { column.end };
        overlaps
    });
    // Names mostly differ, and fill their columns; the runs of a shape with gaps do neither.
    let words = grid.tokens().map(|token| &token.symbol);
    if columns.len() < 3
        || columns.len().saturating_mul(rows.len()) > 4 * grid.tokens().count()
        || 2 * BTreeSet::from_iter(words).len() <= grid.tokens().count()
    {
        return None;
    }
    let place = |(extents, words): (&Vec<Range<usize>>, &Row<'a>)| {
        let mut row = Row::new();
        for (extent, word) in extents.iter().zip(words) {
            let column = columns.partition_point(|column| column.end <= extent.start);
            (column >= row.len()).then(|| row.resize(column, None))?;
            row.push(word.clone());
        }
        (extents.len() == words.len()).then_some(row)
    };
    rows.iter().zip(&grid.rows).map(place).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Doubling {
    No,
    Possible,
    Likely,
}

/// Whether each cell is typed as two characters, to look square.
fn doubling(rows: &[Vec<Glyph>], left: usize) -> Doubling {
    let is_pair = |pair: &[Glyph]| match pair {
        [a, b] => {
            (a.x - left).is_multiple_of(2)
                && b.x == a.x + 1
                && (a.span.text == b.span.text || (a.span.text, b.span.text) == ("[", "]"))
        }
        _ => false,
    };
    if !rows.iter().all(|row| row.chunks(2).all(is_pair)) {
        return Doubling::No;
    }
    let symbols = || rows.iter().flatten().map(|glyph| glyph.span.text);
    let picture = |row: &Vec<Glyph<'_>>| {
        row.iter().map(|glyph| (glyph.x, glyph.span.text.to_owned())).collect::<Vec<_>>()
    };
    let is_rectangle = rows.iter().all(|row| picture(row) == picture(&rows[0]));
    let is_scaled_up =
        rows.chunks(2).all(|pair| pair.len() == 2 && picture(&pair[0]) == picture(&pair[1]));
    if symbols().any(|symbol| "[█▓▒░".contains(symbol)) {
        Doubling::Likely
    } else if is_rectangle || is_scaled_up {
        Doubling::No
    } else if symbols().any(|symbol| {
        symbol == "#" || symbol.chars().all(|c| c.is_alphanumeric() && !"xX".contains(c))
    }) {
        // This is how boardcut writes boards, so it must read back as it stands.
        Doubling::Possible
    } else {
        Doubling::Likely
    }
}
