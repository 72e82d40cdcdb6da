//! A scene as shapes and labels, in units of one square.

use unicode_width::UnicodeWidthStr;

use super::page::{
    Anchor, Cap, INK, LETTER_WIDTH, Outline, PagePoint, Rgb, Shape, Sketch, Stroke, Text,
};
use super::palette::COLOURS;
use super::path::Path;
use super::plane::Plane;
use super::scene::{Cell, Line, Scene};
use super::{notes, pair, polygons};
use crate::grid::{Grid, Square};

/// How far a label's baseline lies below its middle, as a share of its size.
pub const BASELINE_DROP: f64 = 0.36;
const CROSS: [[PagePoint; 2]; 2] = [[(0.0, 0.0), (1.0, 1.0)], [(1.0, 0.0), (0.0, 1.0)]];
/// Seven diagonal lines across a square.
const HATCHING: [[PagePoint; 2]; 7] = [
    [(0.25, 0.0), (0.0, 0.25)],
    [(0.0, 0.5), (0.5, 0.0)],
    [(0.75, 0.0), (0.0, 0.75)],
    [(0.0, 1.0), (1.0, 0.0)],
    [(1.0, 0.25), (0.25, 1.0)],
    [(0.5, 1.0), (1.0, 0.5)],
    [(1.0, 0.75), (0.75, 1.0)],
];

/// The runs of places that are in, along each of some lines, as a line, a start and an end.
fn runs(lines: usize, length: usize, is_in: impl Fn(usize, usize) -> bool) -> Vec<[f64; 3]> {
    let mut runs: Vec<[f64; 3]> = Vec::new();
    for line in 0..lines {
        for place in (0..length).filter(|&place| is_in(line, place)) {
            let (line, place) = (line as f64, place as f64);
            match runs.last_mut() {
                Some([last, _, end]) if (*last, *end) == (line, place) => *end += 1.0,
                _ => runs.push([line, place, place + 1.0]),
            }
        }
    }
    runs
}

/// One path for all such cells, so that no seams show between them.
fn area(scene: &Scene, is_in: impl Fn(Cell) -> bool) -> Path {
    let cells = &scene.cells;
    let runs = runs(cells.rows, cells.columns, |r, c| cells.get((r, c)).is_some_and(&is_in));
    Path::lines(runs.into_iter().map(|[y, a, b]| [(a, y), (b, y), (b, y + 1.0), (a, y + 1.0)]))
}

fn lines(scene: &Scene, kind: Line) -> Path {
    let (rows, columns) = (scene.cells.rows, scene.cells.columns);
    let level = runs(rows + 1, columns, |r, c| scene.across((r, c)) == kind).into_iter();
    let upright = runs(columns + 1, rows, |c, r| scene.down((r, c)) == kind).into_iter();
    let level = level.map(|[y, a, b]| [(a, y), (b, y)]);
    Path::lines(level.chain(upright.map(|[x, a, b]| [(x, a), (x, b)])))
}

/// The same lines in each of some squares.
fn pattern(squares: impl Iterator<Item = Square>, lines: &[[PagePoint; 2]]) -> Path {
    Path::lines(squares.flat_map(|(r, c)| {
        lines.iter().map(move |ends| ends.map(|(x, y)| (c as f64 + x, r as f64 + y)))
    }))
}

/// Text that fits in `width`, with its middle at a point.
fn label(words: &str, (x, y): (f64, f64), width: f64, size: f64) -> Text {
    let size = size.min(width / (LETTER_WIDTH * words.width().max(1) as f64));
    Text { words: words.into(), at: (x, y + BASELINE_DROP * size), size, anchor: Anchor::Middle }
}

fn pen(colour: Rgb, opacity: f32, width: f32, is_capped: bool) -> Option<Stroke> {
    Some(Stroke { colour, opacity, width, cap: if is_capped { Cap::Square } else { Cap::Butt } })
}

/// Runs of squares make shorter paths than polygons would.
fn squares(scene: &Scene) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let mut path = |path, fill, stroke| shapes.extend(Shape::of(path, fill, stroke));
    for (place, colour) in COLOURS.iter().enumerate() {
        path(area(scene, |cell| cell.colour == Some(place)), Some(colour.rgb), None);
    }
    path(area(scene, |cell| cell.is_closed), Some(0x444444), None);
    let holes = pattern(scene.holes().iter().map(|it| it.0), &CROSS);
    path(holes, None, pen(0x999999, 1.0, 0.025, false));
    // Hatching rather than a tint, which could be taken for another piece.
    let dark = scene.cells.iter().filter(|(_, cell)| cell.is_dark).map(|it| it.0);
    path(pattern(dark, &HATCHING), None, pen(0x000000, 0.5, 0.035, false));
    path(lines(scene, Line::Grid), None, pen(0x000000, 0.2, 0.03, false));
    path(lines(scene, Line::Outline), None, pen(0x777777, 1.0, 0.05, true));
    path(lines(scene, Line::Wall), None, pen(INK, 1.0, 0.13, true));
    shapes
}

pub fn sketch(scene: &Scene) -> Sketch {
    let (grid, mut labels) = (scene.cells.grid, Vec::new());
    let plane = (grid != Grid::Square).then(|| Plane::new(grid, scene.cells.iter().map(|it| it.0)));
    let mut shapes =
        plane.as_ref().map_or_else(|| squares(scene), |it| polygons::shapes(scene, it));
    scene.notes().inspect(|notes| notes::add(scene, notes, &mut shapes));
    shapes.extend(scene.second().and_then(|second| pair::arrow(scene, second)));
    let disc = |centre, radius, fill, stroke| Shape {
        outline: Outline::Circle(centre, radius),
        fill: Some(fill),
        stroke,
    };
    shapes.extend(scene.start().map(|(r, c)| disc((c as f64, r as f64), 0.18, INK, None)));
    for ((r, c), _) in scene.cells.iter().filter(|(_, cell)| !cell.is_closed) {
        let centre =
            plane.as_ref().map_or((c as f64 + 0.5, r as f64 + 0.5), |it| it.centre((r, c)));
        if let Some(symbol) = scene.symbol((r, c)) {
            shapes.push(symbol.shape(centre));
            labels.extend(symbol.initial.map(|initial| label(initial, centre, 0.4, 0.32)));
        } else if let Some(mark) = scene.mark((r, c)) {
            shapes.push(disc(centre, 0.37, 0xffffff, pen(INK, 1.0, 0.03, false)));
            labels.push(label(mark, centre, 0.68, 0.48));
        } else if let Some(letter) = scene.letter((r, c)) {
            labels.push(label(&letter, centre, 0.8, 0.5));
        }
    }
    Sketch { height: plane.map_or(scene.cells.rows as f64, |it| it.size.0), shapes, labels }
}
