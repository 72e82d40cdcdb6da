//! A scene as shapes and labels, in units of one square.

use unicode_width::UnicodeWidthStr;

use super::page::{Anchor, Cap, INK, LETTER_WIDTH, Outline, Shape, Sketch, Stroke, Text};
use super::palette::COLOURS;
use super::plane::Plane;
use super::scene::{Cell, Line, Scene};
use super::{notes, polygons};
use crate::grid::Grid;

/// Seven diagonal lines across a square, from its top left corner.
const HATCHING: &str =
    "m.25 0l-.25.25m0 .25l.5-.5m.25 0l-.75.75m0 .25l1-1m0 .25l-.75.75m.25 0l.5-.5m0 .25l-.25.25";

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
fn label(words: &str, (x, y): (f64, f64), width: f64, size: f64) -> Text {
    let size = size.min(width / (LETTER_WIDTH * words.width().max(1) as f64));
    Text { words: words.into(), at: (x, y + 0.36 * size), size, anchor: Anchor::Middle }
}

fn pen(colour: &'static str, opacity: f32, width: f32, is_capped: bool) -> Option<Stroke> {
    Some(Stroke { colour, opacity, width, cap: if is_capped { Cap::Square } else { Cap::Butt } })
}

/// Runs of squares make shorter paths than polygons would.
fn squares(scene: &Scene) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let mut path = |data: String, fill, stroke| {
        shapes.extend((!data.is_empty()).then_some(Shape {
            outline: Outline::Path(data),
            fill,
            stroke,
        }));
    };
    for (place, colour) in COLOURS.iter().enumerate() {
        path(area(scene, |cell| cell.colour == Some(place)), Some(colour.rgb), None);
    }
    path(area(scene, |cell| cell.is_closed), Some("#444"), None);
    let cross = |((r, c), ())| format!("M{c} {r}l1 1m0-1l-1 1");
    path(scene.holes().iter().map(cross).collect(), None, pen("#999", 1.0, 0.025, false));
    // Hatching rather than a tint, which could be taken for another piece.
    let hatch = |((r, c), _)| format!("M{c} {r}{HATCHING}");
    let dark = scene.cells.iter().filter(|(_, cell)| cell.is_dark);
    path(dark.map(hatch).collect(), Some("none"), pen("#000", 0.5, 0.035, false));
    path(lines(scene, Line::Grid), None, pen("#000", 0.2, 0.03, false));
    path(lines(scene, Line::Outline), None, pen("#777", 1.0, 0.05, true));
    path(lines(scene, Line::Wall), None, pen(INK, 1.0, 0.13, true));
    shapes
}

pub fn sketch(scene: &Scene) -> Sketch {
    let (grid, mut labels) = (scene.cells.grid, Vec::new());
    let plane = (grid != Grid::Square).then(|| Plane::new(grid, scene.cells.iter().map(|it| it.0)));
    let mut shapes =
        plane.as_ref().map_or_else(|| squares(scene), |it| polygons::shapes(scene, it));
    scene.links().inspect(|links| notes::add(scene, links, &mut shapes, &mut labels));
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
            shapes.push(disc(centre, 0.37, "#fff", pen(INK, 1.0, 0.03, false)));
            labels.push(label(mark, centre, 0.68, 0.48));
        } else if let Some(letter) = scene.letter((r, c)) {
            labels.push(label(&letter, centre, 0.8, 0.5));
        }
    }
    Sketch { height: plane.map_or(scene.cells.rows as f64, |it| it.size.0), shapes, labels }
}

impl Sketch {
    /// For print: greys for the pieces' colours, and lines that survive a photocopier.
    pub fn in_grey(mut self) -> Self {
        for Shape { fill, stroke, .. } in &mut self.shapes {
            *fill = COLOURS.iter().find(|it| Some(it.rgb) == *fill).map(|it| it.grey).or(*fill);
            if let Some(Stroke { colour, opacity, .. }) = stroke {
                *colour = if *colour == notes::PENCIL { "#808080" } else { colour };
                *opacity = opacity.max(0.5);
            }
        }
        self
    }
}
