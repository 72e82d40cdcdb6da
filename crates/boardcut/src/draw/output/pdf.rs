//! Pages as PDF, by pdf-writer.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::fonts::Fonts;
use super::paint::{Pen, rgb, trace};
use super::pdf_font::{Subset, deflate};
use crate::draw::page::{INK, Item, Page, Shape, Text};
use crate::error::Result;
use crate::search::{Control, Meter};

/// What the pages share, each named by its place.
struct Resources {
    fonts: Fonts,
    subsets: Vec<Subset>,
    opacities: Vec<f32>,
}

struct Path<'a>(&'a mut Content);

pub fn write(
    title: &str,
    pages: impl ExactSizeIterator<Item = Page>,
    control: &Control,
) -> Result<Vec<u8>> {
    let meter = Meter::new(control, pages.len() as f64);
    let (mut pdf, mut next, mut kids) = (Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, tree, shared, info] = [(); 4].map(|()| next.bump());
    let mut resources =
        Resources { fonts: Fonts::new(), subsets: Vec::new(), opacities: Vec::new() };
    for page in pages {
        let [own, contents] = [(); 2].map(|()| next.bump());
        let paper = Rect::new(0.0, 0.0, page.size.0 as f32, page.size.1 as f32);
        pdf.page(own)
            .parent(tree)
            .media_box(paper)
            .contents(contents)
            .pair(Name(b"Resources"), shared);
        pdf.stream(contents, &deflate(&resources.draw(&page).finish())).filter(Filter::FlateDecode);
        kids.push(own);
        meter.advance(1.0)?;
    }
    let fonts = resources.subsets.iter().zip(&resources.fonts.all);
    let fonts = fonts.map(|(subset, font)| subset.embed(font, &mut pdf, &mut next));
    let fonts = fonts.collect::<Result<Vec<Ref>>>()?;
    let mut shared = pdf.indirect(shared).dict();
    let mut named = shared.insert(Name(b"Font")).dict();
    for (place, font) in fonts.into_iter().enumerate() {
        named.pair(Name(&name(place)), font);
    }
    drop(named);
    let mut named = shared.insert(Name(b"ExtGState")).dict();
    for (place, &opacity) in resources.opacities.iter().enumerate() {
        named.insert(Name(&name(place))).dict().pair(Name(b"CA"), opacity);
    }
    drop(named);
    drop(shared);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("boardcut"));
    Ok(pdf.finish())
}

fn name(place: usize) -> Vec<u8> {
    format!("R{place}").into_bytes()
}

impl Resources {
    fn draw(&mut self, page: &Page) -> Content {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, page.size.1 as f32]);
        for item in &page.items {
            match item {
                Item::Text(line) => self.text(line, &mut content),
                Item::Figure((x, y), square, sketch) => {
                    let [x, y, square] = [x, y, square].map(|&length| length as f32);
                    content.save_state().transform([square, 0.0, 0.0, square, x, y]);
                    sketch.shapes.iter().for_each(|shape| self.shape(shape, &mut content));
                    sketch.labels.iter().for_each(|label| self.text(label, &mut content));
                    content.restore_state();
                }
            }
        }
        content
    }

    fn shape(&mut self, Shape { outline, fill, stroke }: &Shape, content: &mut Content) {
        let fill = fill.and_then(rgb);
        if let Some([red, green, blue]) = fill {
            content.set_fill_rgb(red, green, blue);
        }
        if let Some(stroke) = stroke {
            if !self.opacities.contains(&stroke.opacity) {
                self.opacities.push(stroke.opacity);
            }
            let place = self.opacities.iter().position(|&it| it == stroke.opacity).unwrap_or(0);
            let [red, green, blue] = rgb(stroke.colour).unwrap_or_default();
            let cap = if stroke.is_capped {
                LineCapStyle::ProjectingSquareCap
            } else {
                LineCapStyle::ButtCap
            };
            content.set_parameters(Name(&name(place))).set_stroke_rgb(red, green, blue);
            content.set_line_width(stroke.width).set_line_cap(cap);
        }
        trace(outline, &mut Path(content));
        match (fill, stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
    }

    fn text(&mut self, text: &Text, content: &mut Content) {
        let (line, place) = self.fonts.set(text);
        self.subsets.resize_with(self.fonts.all.len(), Subset::default);
        let ([red, green, blue], size) = (rgb(INK).unwrap_or_default(), text.size as f32);
        content.set_fill_rgb(red, green, blue).begin_text();
        let mut font = None;
        for glyph in &line.glyphs {
            if font.replace(glyph.font) != Some(glyph.font) {
                content.set_font(Name(&name(glyph.font)), 1.0);
            }
            let ((code, is_faithful), (x, y)) =
                (self.subsets[glyph.font].code(glyph), place(glyph));
            // A glyph that would be read back as other letters spells out its own.
            if !is_faithful {
                let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
                span.properties().actual_text(TextStr(&glyph.letters));
            }
            content.set_text_matrix([size, 0.0, 0.0, -size, x, y]).show(Str(&code.to_be_bytes()));
            if !is_faithful {
                content.end_marked_content();
            }
        }
        content.end_text();
    }
}

impl Pen for Path<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("only glyphs have such curves, and their fonts are embedded");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
