//! A page as PNG, by tiny-skia.

use std::io::Write;

use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use tiny_skia::{Color, FillRule, LineCap, Paint, PathBuilder, Pixmap, Transform};

use super::fonts::Fonts;
use super::paint::{failed, path, rgb};
use crate::draw::page::{Cap, INK, Item, Page, Rgb, Shape, Text};
use crate::draw::path::Step;
use crate::error::Result;
use crate::search::{Control, Meter};

const MAX_PIXELS: f32 = 50e6;
const HASTY_PIXELS: f32 = 4e6;
const MAX_SIDE: f32 = 30_000.0;
/// A picture is drawn in bands of about so many pixels, so that it is never whole in memory.
const BAND_PIXELS: u32 = 2 << 20;

#[derive(Default)]
struct Pen(PathBuilder);

pub fn write(page: &Page, is_hasty: bool, control: &Control) -> Result<Vec<u8>> {
    let [width, height] = [page.size.0, page.size.1].map(|side| side.round() as f32);
    let most = if is_hasty { HASTY_PIXELS } else { MAX_PIXELS };
    let scale = (most / (width * height)).sqrt().min(MAX_SIDE / width.max(height)).min(2.0);
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let (mut bytes, mut fonts, depth) =
        (Vec::new(), Fonts::new(), (BAND_PIXELS / width).min(height));
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut file = encoder.write_header().map_err(failed)?;
    let mut stream = file.stream_writer_with_size(1 << 16).map_err(failed)?;
    let mut pixels = Pixmap::new(width, depth).ok_or_else(|| failed("it is too large"))?;
    let meter = Meter::new(control, height.into());
    for top in (0..height).step_by(depth as usize) {
        pixels.fill(Color::WHITE);
        let whole = Transform::from_scale(scale, scale).post_translate(0.0, -(top as f32));
        page.items.iter().for_each(|it| item(it, whole, &mut fonts, &mut pixels));
        // Every pixel is opaque, so its colours are not scaled.
        let rows = depth.min(height - top);
        stream.write_all(&pixels.data()[..4 * (width * rows) as usize]).map_err(failed)?;
        meter.advance(rows.into())?;
    }
    stream.finish().and_then(|()| file.finish()).map_err(failed)?;
    fonts.warn_of_missing(control);
    Ok(bytes)
}

/// Whether anything between two heights could show in the band.
fn shows(heights: [f64; 2], transform: Transform, pixels: &Pixmap) -> bool {
    let [top, bottom] = heights.map(|y| y as f32 * transform.sy + transform.ty);
    bottom >= 0.0 && top <= pixels.height() as f32
}

fn item(item: &Item, whole: Transform, fonts: &mut Fonts, pixels: &mut Pixmap) {
    match item {
        Item::Text(line) => text(line, whole, fonts, pixels),
        Item::Figure((x, y), square, sketch) => {
            let own =
                whole.pre_translate(*x as f32, *y as f32).pre_scale(*square as f32, *square as f32);
            if shows([-1.0, sketch.height + 1.0], own, pixels) {
                sketch.shapes.iter().for_each(|it| shape(it, own, pixels));
                sketch.labels.iter().for_each(|it| text(it, own, fonts, pixels));
            }
        }
    }
}

pub fn paint(colour: Rgb, opacity: f32) -> Option<Paint<'static>> {
    let (mut paint, [red, green, blue]) = (Paint::default(), rgb(colour));
    paint.set_color(Color::from_rgba(red, green, blue, opacity)?);
    Some(paint)
}

fn shape(Shape { outline, fill, stroke }: &Shape, transform: Transform, pixels: &mut Pixmap) {
    let mut pen = PathBuilder::new();
    for step in path(outline).iter() {
        match step {
            (Step::Move, &[[x, y]]) => pen.move_to(x, y),
            (Step::Line, &[[x, y]]) => pen.line_to(x, y),
            (Step::Curve, &[[a, b], [c, d], [x, y]]) => pen.cubic_to(a, b, c, d, x, y),
            _ => pen.close(),
        }
    }
    let Some(path) = pen.finish() else { return };
    if let Some(paint) = fill.and_then(|colour| paint(colour, 1.0)) {
        pixels.fill_path(&path, &paint, FillRule::Winding, transform, None);
    }
    if let Some((stroke, paint)) = stroke.and_then(|it| Some((it, paint(it.colour, it.opacity)?))) {
        let line_cap = match stroke.cap {
            Cap::Butt => LineCap::Butt,
            Cap::Square => LineCap::Square,
            Cap::Round => LineCap::Round,
        };
        let stroke = tiny_skia::Stroke { width: stroke.width, line_cap, ..Default::default() };
        pixels.stroke_path(&path, &paint, &stroke, transform, None);
    }
}

pub fn text(text: &Text, transform: Transform, fonts: &mut Fonts, pixels: &mut Pixmap) {
    if !shows([-2.0, 1.0].map(|ems| text.at.1 + ems * text.size), transform, pixels) {
        return;
    }
    let (line, place) = fonts.set(text);
    for glyph in &line.glyphs {
        let (face, mut path, (x, y)) = (fonts.all[glyph.font].face(), Pen::default(), place(glyph));
        face.outline_glyph(GlyphId(glyph.id), &mut path);
        if let Some((path, ink)) = path.0.finish().zip(paint(INK, 1.0)) {
            let scale = glyph.scale * text.size as f32 / f32::from(face.units_per_em());
            let own = transform.pre_translate(x, y).pre_scale(scale, -scale);
            pixels.fill_path(&path, &ink, FillRule::Winding, own, None);
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
