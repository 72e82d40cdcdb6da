//! A scene as SVG, in units of one square.

use unicode_width::UnicodeWidthStr;

use super::palette::COLOURS;
use super::scene::{Cell, Line, Scene};

pub const FONTS: &str = "DejaVu Sans, Verdana, Helvetica, Arial, sans-serif";
pub const INK: &str = "#1a1a1a";
/// A generous mean width of a letter, as a share of the font's size.
pub const LETTER_WIDTH: f64 = 0.66;
/// Text is set this many times too large and scaled down, since renderers round small sizes.
const TEXT_SCALE: f64 = 100.0;

/// Makes any text safe between tags. XML has no way at all to write most control characters.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ => escaped.push(if letter.is_control() { ' ' } else { letter }),
        }
    }
    escaped
}

/// The runs of `0..length` on which `is_in` holds, as starts and lengths.
fn runs(length: usize, is_in: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for place in (0..length).filter(|&place| is_in(place)) {
        match runs.last_mut() {
            Some((start, length)) if *start + *length == place => *length += 1,
            _ => runs.push((place, 1)),
        }
    }
    runs
}

fn path(data: &str, attributes: &str) -> String {
    if data.is_empty() { String::new() } else { format!("<path {attributes} d=\"{data}\"/>\n") }
}

/// One path for all such cells, so that no seams show between them.
fn area(scene: &Scene, is_in: impl Fn(Cell) -> bool) -> String {
    let row = |r: usize| runs(scene.cells.columns, |c| scene.cells.get((r, c)).is_some_and(&is_in));
    let rectangles = (0..scene.cells.rows)
        .flat_map(|r| row(r).into_iter().map(move |(c, n)| format!("M{c} {r}h{n}v1h-{n}z")));
    rectangles.collect()
}

fn lines(scene: &Scene, kind: Line) -> String {
    let (rows, columns) = (scene.cells.rows, scene.cells.columns);
    let mut data = String::new();
    for r in 0..=rows {
        data.extend(
            runs(columns, |c| scene.across((r, c)) == kind)
                .iter()
                .map(|(c, n)| format!("M{c} {r}h{n}")),
        );
    }
    for c in 0..=columns {
        data.extend(
            runs(rows, |r| scene.down((r, c)) == kind).iter().map(|(r, n)| format!("M{c} {r}v{n}")),
        );
    }
    data
}

/// Text that fits in `width`, with its middle at a point.
fn label(text: &str, (x, y): (f64, f64), width: f64, size: f64) -> String {
    let size = size.min(width / (LETTER_WIDTH * text.width().max(1) as f64));
    let [x, y, size] = [x, y + 0.36 * size, size].map(|length| length * TEXT_SCALE);
    format!("<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{size:.1}\">{}</text>\n", escape(text))
}

pub fn figure(scene: &Scene) -> String {
    let mut svg = String::new();
    for (place, colour) in COLOURS.iter().enumerate() {
        svg += &path(
            &area(scene, |cell| cell.colour == Some(place)),
            &format!("fill=\"{}\"", colour.rgb),
        );
    }
    svg += &path(&area(scene, |cell| cell.is_closed), "fill=\"#444\"");
    let cross = |((r, c), ())| format!("M{c} {r}l1 1m0-1l-1 1");
    svg += &path(
        &scene.holes().iter().map(cross).collect::<String>(),
        "stroke=\"#999\" stroke-width=\".025\"",
    );
    // Hatching rather than a tint, which could be taken for another piece.
    let dark = scene.cells.iter().filter(|(_, cell)| cell.is_dark);
    let hatching: String = dark.map(|((r, c), _)| format!("M{c} {r}m.25 0l-.25.25m0 .25l.5-.5m.25 0l-.75.75m0 .25l1-1m0 .25l-.75.75m.25 0l.5-.5m0 .25l-.25.25")).collect();
    svg += &path(
        &hatching,
        "fill=\"none\" stroke=\"#000\" stroke-opacity=\".5\" stroke-width=\".035\"",
    );
    svg += &path(
        &lines(scene, Line::Grid),
        "stroke=\"#000\" stroke-opacity=\".2\" stroke-width=\".03\"",
    );
    svg += &path(
        &lines(scene, Line::Outline),
        "stroke=\"#777\" stroke-width=\".05\" stroke-linecap=\"square\"",
    );
    svg += &path(
        &lines(scene, Line::Wall),
        &format!("stroke=\"{INK}\" stroke-width=\".13\" stroke-linecap=\"square\""),
    );
    if let Some((r, c)) = scene.start() {
        svg += &format!("<circle cx=\"{c}\" cy=\"{r}\" r=\".18\" fill=\"{INK}\"/>\n");
    }

    let mut labels = String::new();
    for ((r, c), _) in scene.cells.iter().filter(|(_, cell)| !cell.is_closed) {
        let (x, y) = (c as f64 + 0.5, r as f64 + 0.5);
        let (mark, letter) = (scene.mark((r, c)), scene.letter((r, c)));
        if let Some(mark) = mark {
            svg += &format!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\".37\" fill=\"#fff\" stroke=\"{INK}\" stroke-width=\".03\"/>\n"
            );
            labels += &label(mark, (x, y), 0.68, 0.48);
        } else if let Some(letter) = letter {
            labels += &label(&letter, (x, y), 0.8, 0.5);
        }
    }
    if !labels.is_empty() {
        svg += &format!("<g transform=\"scale({})\">\n{labels}</g>\n", 1.0 / TEXT_SCALE);
    }
    svg
}
