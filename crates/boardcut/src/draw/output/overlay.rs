//! A reading, drawn over the picture that it was made from.

use tiny_skia::{FillRule, LineCap, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::fonts::Fonts;
use super::paint::failed;
use super::png::{paint, text};
use crate::draw::page::{Anchor, Rgb, Text};
use crate::error::Result;
use crate::grid::Square;
use crate::sight::{Picture, Sight, Spot};

/// A photograph is shrunk to about this many pixels, and a small picture is enlarged to this width.
const PIXELS: f64 = 4e6;
const LEAST_SIDE: usize = 700;
const CELL: Rgb = 0x1e88e5;
const WALL: Rgb = 0x0d47a1;
const LABEL: Rgb = 0xffeb3b;
const DOUBT: Rgb = 0xe51c23;

struct Canvas {
    pixels: Pixmap,
    /// From the picture's pixels to its own.
    transform: Transform,
}

impl Sight {
    /// A PNG of the picture, with the board in blue, a letter in the corner of each marked cell, and
    /// a red ring at each doubt.
    ///
    /// # Errors
    /// If there is not the memory for it.
    pub fn overlay(&self, picture: &Picture) -> Result<Vec<u8>> {
        let (mut canvas, mut fonts) = (Canvas::new(picture)?, Fonts::new());
        let outline = |(row, column): Square| self.outline((row as i32, column as i32));
        let cells = Vec::from_iter(self.board.cells().filter_map(|it| Some((it, outline(it)?))));
        let piece = |(row, column): Square| match &self.pieces {
            Some(pieces) => pieces.piece_at(row, column),
            None => self.board.contains(row, column).then_some(0),
        };
        for (_, corners) in &cells {
            canvas.fill(polygon(corners), CELL, 0.25);
            canvas.stroke(polygon(corners), CELL, 0.03 * measure(corners).1);
        }
        for (cell, corners) in &cells {
            for (side, (near, _)) in self.board.grid().sides(*cell).enumerate() {
                if piece(near) != piece(*cell) || self.board.has_cut([*cell, near]) {
                    let ends = [corners[side], corners[(side + 1) % corners.len()]];
                    canvas.stroke(polygon(&ends), WALL, 0.1 * measure(corners).1);
                }
            }
        }
        for ((row, column), corners) in &cells {
            let Some(label) = self.board.label(*row, *column) else { continue };
            let (centre, reach) = measure(corners);
            let [x, y] = [0, 1].map(|it| centre[it] + 0.55 * (corners[0][it] - centre[it]));
            canvas.fill(circle([x, y], 0.33 * reach), LABEL, 1.0);
            let (at, size) = ((x, y + 0.18 * reach), 0.5 * reach);
            let line = Text { words: label.into(), at, size, anchor: Anchor::Middle };
            text(&line, canvas.transform, &mut fonts, &mut canvas.pixels);
        }
        for corners in self.doubts.iter().filter_map(|doubt| self.outline(doubt.cell?)) {
            let (centre, reach) = measure(&corners);
            canvas.stroke(circle(centre, 1.1 * reach), DOUBT, 0.15 * reach);
        }
        canvas.pixels.encode_png().map_err(failed)
    }
}

/// The centre of a cell, and how far its first corner lies from that.
fn measure(corners: &[Spot]) -> (Spot, f64) {
    let [x, y] =
        [0, 1].map(|axis| corners.iter().map(|it| it[axis]).sum::<f64>() / corners.len() as f64);
    ([x, y], (corners[0][0] - x).hypot(corners[0][1] - y))
}

fn polygon(corners: &[Spot]) -> Option<Path> {
    let (mut pen, [x, y]) = (PathBuilder::new(), *corners.last()?);
    pen.move_to(x as f32, y as f32);
    corners.iter().for_each(|&[x, y]| pen.line_to(x as f32, y as f32));
    pen.finish()
}

fn circle([x, y]: Spot, radius: f64) -> Option<Path> {
    PathBuilder::from_circle(x as f32, y as f32, radius as f32)
}

impl Canvas {
    fn new(picture: &Picture) -> Result<Self> {
        let block = (picture.pixels().len() as f64 / PIXELS).sqrt().ceil() as usize;
        let small = picture.shrunk(block);
        let zoom = LEAST_SIDE.div_ceil(small.width().max(small.height()));
        let [width, height] = [small.width(), small.height()].map(|side| (side * zoom) as u32);
        let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
        for (place, pixel) in pixels.data_mut().chunks_exact_mut(4).enumerate() {
            let (x, y) = (place % width as usize / zoom, place / width as usize / zoom);
            let [red, green, blue] = small.pixels()[y * small.width() + x];
            pixel.copy_from_slice(&[red, green, blue, 255]);
        }
        let scale = zoom as f32 / block as f32;
        Ok(Canvas { pixels, transform: Transform::from_scale(scale, scale) })
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb, opacity: f32) {
        if let Some((path, paint)) = path.zip(paint(colour, opacity)) {
            self.pixels.fill_path(&path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, colour: Rgb, width: f64) {
        let stroke = Stroke { width: width as f32, line_cap: LineCap::Round, ..Stroke::default() };
        if let Some((path, paint)) = path.zip(paint(colour, 1.0)) {
            self.pixels.stroke_path(&path, &paint, &stroke, self.transform, None);
        }
    }
}
