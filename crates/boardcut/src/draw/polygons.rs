//! A scene of triangles, hexagons or quarter squares: as shapes, and as line art.

use std::collections::BTreeMap;

use super::page::{Cap, INK, Shape, Stroke};
use super::palette::COLOURS;
use super::path::Path;
use super::plane::Plane;
use super::scene::{Cell, Line, Scene};
use super::text::{Canvas, centred};
use crate::grid::{Corner, Grid, Square};
use crate::read::art::{Spot, room, strokes};

/// Each side once, with what lies along it.
fn sides<'a>(scene: &'a Scene) -> impl Iterator<Item = (Square, [Corner; 2], Line)> + 'a {
    scene.cells.iter().flat_map(move |(cell, _)| {
        let own = scene
            .cells
            .grid
            .sides(cell)
            .filter(move |&(near, _)| near > cell || scene.cells.get(near).is_none());
        own.map(move |(near, [a, b])| {
            (cell, [a, b], scene.line([cell, near], [a.min(b), a.max(b)]))
        })
    })
}

pub fn shapes(scene: &Scene, plane: &Plane) -> Vec<Shape> {
    let cells = |is_in: &dyn Fn(Cell) -> bool, scales: &[f64]| {
        plane.outlines(scene.cells.iter().filter(|it| is_in(it.1)).map(|it| it.0), scales)
    };
    let lines = |kind: Line| {
        let own = sides(scene).filter(|side| side.2 == kind);
        Path::lines(own.map(|side| side.1.map(|it| plane.point(it))))
    };
    let pen = |colour, opacity, width| Some(Stroke { colour, opacity, width, cap: Cap::Round });
    let fills = COLOURS.iter().enumerate();
    let fills = fills
        .map(|(place, it)| (cells(&|cell| cell.colour == Some(place), &[1.0]), Some(it.rgb), None));
    let others = [
        (plane.outlines(scene.holes().iter().map(|it| it.0), &[0.25]), Some(0xbbbbbb), None),
        (cells(&|cell| cell.is_dark, &[0.8, 0.55, 0.3]), None, pen(0x000000, 0.5, 0.035)),
        (lines(Line::Grid), None, pen(0x000000, 0.2, 0.03)),
        (lines(Line::Outline), None, pen(0x777777, 1.0, 0.05)),
        (lines(Line::Wall), None, pen(INK, 1.0, 0.13)),
    ];
    fills.chain(others).filter_map(|(path, fill, stroke)| Shape::of(path, fill, stroke)).collect()
}

pub fn line_art(scene: &Scene, is_coloured: bool) -> String {
    let (grid, mut spots) = (scene.cells.grid, BTreeMap::<Spot, (String, Option<usize>)>::new());
    for (at, cell) in scene.cells.iter() {
        let ((line, column), width) = room(grid, at);
        let body = grid.sides(at).flat_map(|side| strokes(grid, side.1)).map(|it| it.0);
        let tips = [line - 1, line + 1].map(|line| (line, column + width / 2));
        let body = body.chain((column..column + width).map(|column| (line, column)));
        for spot in
            body.chain(tips.into_iter().skip(usize::from(width == 1)).filter(|_| width != 2))
        {
            spots.insert(spot, (" ".into(), cell.colour));
        }
    }
    let walls = Vec::from_iter(
        sides(scene).filter(|side| side.2 != Line::Grid).flat_map(|it| strokes(grid, it.1)),
    );
    // A level wall runs on to its corners, where no other stroke is in the way.
    for &((line, column), letter) in walls.iter().filter(|it| matches!(it.1, '_' | '-' | '|')) {
        let ends = match letter {
            '|' if grid == Grid::Quarter => [(line - 1, column), (line + 1, column)],
            '|' => continue,
            _ => [(line, column - 1), (line, column + 1)],
        };
        spots.extend(ends.map(|spot| (spot, (if letter == '_' { "_" } else { "+" }.into(), None))));
    }
    spots.extend(walls.iter().map(|&(spot, letter)| (spot, (letter.into(), None))));
    let holes = scene.holes();
    let marks = scene.cells.iter().filter_map(|(at, cell)| {
        let mark = cell.piece.map_or(Some("░"), |_| scene.mark(at)).or(cell.is_dark.then_some("·"));
        Some((at, mark?, cell.colour))
    });
    for (at, mark, colour) in marks.chain(holes.iter().map(|it| (it.0, "░", None))) {
        // A triangle's floor must still show beside its mark.
        let ((line, column), width) = room(grid, at);
        let width = if grid == Grid::Triangle { 1 } else { width };
        spots.insert((line, column), (centred(mark, width), colour));
        spots.extend((1..width).map(|more| ((line, column + more), (String::new(), colour))));
    }

    let (mut canvas, mut at) =
        (Canvas::new(is_coloured), (spots.keys().next().map_or(0, |it| it.0), 0));
    for ((line, column), (text, colour)) in spots {
        while at.0 < line {
            canvas.end_line();
            at = (at.0 + 1, 0);
        }
        (at.1..column).for_each(|_| canvas.put(" ", None));
        canvas.put(&text, colour);
        at.1 = column + 1;
    }
    canvas.end_line();
    canvas.text
}
