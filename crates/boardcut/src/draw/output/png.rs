//! A page as PNG, by tiny-skia.

use rustybuzz::ttf_parser::GlyphId;
use tiny_skia::{Color, FillRule, LineCap, Paint, PathBuilder, Pixmap, Transform};

use super::fonts::Fonts;
use super::paint::{Pen, failed, rgb, trace};
use crate::draw::page::{INK, Item, Page, Shape, Text};
use crate::error::Result;

const MAX_PIXELS: f32 = 50e6;
const MAX_SIDE: f32 = 30_000.0;

#[derive(Default)]
struct Path(PathBuilder);

pub fn write(page: &Page) -> Result<Vec<u8>> {
    let [width, height] = [page.size.0, page.size.1].map(|side| side.round() as f32);
    let scale = (MAX_PIXELS / (width * height)).sqrt().min(MAX_SIDE / width.max(height)).min(2.0);
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
    pixels.fill(Color::WHITE);
    let (mut fonts, whole) = (Fonts::new(), Transform::from_scale(scale, scale));
    for item in &page.items {
        match item {
            Item::Text(line) => text(line, whole, &mut fonts, &mut pixels),
            Item::Figure((x, y), square, sketch) => {
                let own = whole
                    .pre_translate(*x as f32, *y as f32)
                    .pre_scale(*square as f32, *square as f32);
                sketch.shapes.iter().for_each(|it| shape(it, own, &mut pixels));
                sketch.labels.iter().for_each(|it| text(it, own, &mut fonts, &mut pixels));
            }
        }
    }
    pixels.encode_png().map_err(failed)
}

fn paint(colour: &str, opacity: f32) -> Option<Paint<'static>> {
    let (mut paint, [red, green, blue]) = (Paint::default(), rgb(colour)?);
    paint.set_color(Color::from_rgba(red, green, blue, opacity)?);
    Some(paint)
}

fn shape(Shape { outline, fill, stroke }: &Shape, transform: Transform, pixels: &mut Pixmap) {
    let mut path = Path::default();
    trace(outline, &mut path);
    let Some(path) = path.0.finish() else { return };
    if let Some(paint) = fill.and_then(|colour| paint(colour, 1.0)) {
        pixels.fill_path(&path, &paint, FillRule::Winding, transform, None);
    }
    if let Some((stroke, paint)) = stroke.and_then(|it| Some((it, paint(it.colour, it.opacity)?))) {
        let line_cap = if stroke.is_capped { LineCap::Square } else { LineCap::Butt };
        let stroke = tiny_skia::Stroke { width: stroke.width, line_cap, ..Default::default() };
        pixels.stroke_path(&path, &paint, &stroke, transform, None);
    }
}

fn text(text: &Text, transform: Transform, fonts: &mut Fonts, pixels: &mut Pixmap) {
    let (line, place) = fonts.set(text);
    for glyph in &line.glyphs {
        let (face, mut path, (x, y)) =
            (fonts.all[glyph.font].face(), Path::default(), place(glyph));
        face.outline_glyph(GlyphId(glyph.id), &mut path);
        if let Some((path, ink)) = path.0.finish().zip(paint(INK, 1.0)) {
            let scale = text.size as f32 / f32::from(face.units_per_em());
            let own = transform.pre_translate(x, y).pre_scale(scale, -scale);
            pixels.fill_path(&path, &ink, FillRule::Winding, own, None);
        }
    }
}

impl Pen for Path {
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
