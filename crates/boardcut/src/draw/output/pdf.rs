//! Pages as PDF, by pdf-writer.

use std::fmt;
use std::sync::Arc;

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::fonts::Fonts;
use super::paint::{path, rgb};
use super::pdf_font::{Subset, deflate};
use crate::draw::page::{Cap, INK, Item, Page, PagePoint, Shape, Text};
use crate::draw::path::Step;
use crate::error::Result;
use crate::search::{Control, Meter};

/// The pages that are set so far.
#[derive(Clone)]
pub struct Document {
    resources: Resources,
    /// The size of each, and its content, compressed.
    pages: Vec<(PagePoint, Arc<[u8]>)>,
    bytes: usize,
}

/// What the pages share, each named by its place.
#[derive(Clone)]
struct Resources {
    fonts: Fonts,
    subsets: Vec<Subset>,
    opacities: Vec<f32>,
}

impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Document").field("pages", &self.pages.len()).finish_non_exhaustive()
    }
}

impl Document {
    pub fn new() -> Self {
        let resources =
            Resources { fonts: Fonts::new(), subsets: Vec::new(), opacities: Vec::new() };
        Document { resources, pages: Vec::new(), bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn add(&mut self, page: &Page) {
        let content = self.resources.draw(page.size, &page.items);
        self.bytes += content.len();
        self.pages.push((page.size, content.into()));
    }

    /// Adds the last pages, and to every page a `foot`, which takes its place and their number.
    pub fn finish(
        mut self,
        [title, author]: [&str; 2],
        pages: impl ExactSizeIterator<Item = Page>,
        foot: &dyn Fn(usize, usize) -> Vec<Item>,
        control: &Control,
    ) -> Result<Vec<u8>> {
        let meter = Meter::new(control, pages.len() as f64);
        for page in pages {
            self.add(&page);
            meter.advance(1.0)?;
        }
        let Document { mut resources, pages, bytes } = self;
        let mut pdf = Pdf::with_capacity(bytes + 600 * pages.len() + (1 << 16));
        let (mut next, mut kids) = (Ref::new(1), Vec::new());
        let [catalog, tree, shared, info] = [(); 4].map(|()| next.bump());
        for (place, (size, content)) in pages.iter().enumerate() {
            let [own, body, below] = [(); 3].map(|()| next.bump());
            pdf.page(own)
                .parent(tree)
                .media_box(Rect::new(0.0, 0.0, size.0 as f32, size.1 as f32))
                .contents_array([body, below])
                .pair(Name(b"Resources"), shared);
            pdf.stream(body, content).filter(Filter::FlateDecode);
            pdf.stream(below, &resources.draw(*size, &foot(place, pages.len())))
                .filter(Filter::FlateDecode);
            kids.push(own);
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
        if !resources.opacities.is_empty() {
            let mut named = shared.insert(Name(b"ExtGState")).dict();
            for (place, &opacity) in resources.opacities.iter().enumerate() {
                named.insert(Name(&name(place))).dict().pair(Name(b"CA"), opacity);
            }
        }
        drop(shared);
        pdf.pages(tree).count(kids.len() as i32).kids(kids);
        pdf.catalog(catalog).pages(tree);
        let mut info = pdf.document_info(info);
        info.title(TextStr(title)).creator(TextStr("boardcut"));
        if !author.is_empty() {
            info.author(TextStr(author));
        }
        drop(info);
        resources.fonts.warn_of_missing(control);
        Ok(pdf.finish())
    }
}

fn name(place: usize) -> Vec<u8> {
    format!("R{place}").into_bytes()
}

impl Resources {
    fn draw(&mut self, (_, height): PagePoint, items: &[Item]) -> Vec<u8> {
        let mut content = Content::new();
        content.save_state().transform([1.0, 0.0, 0.0, -1.0, 0.0, height as f32]);
        for item in items {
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
        content.restore_state();
        deflate(&[&content.finish()[..], b"\n"].concat())
    }

    fn shape(&mut self, Shape { outline, fill, stroke }: &Shape, content: &mut Content) {
        let fill = fill.map(rgb);
        if let Some([red, green, blue]) = fill {
            content.set_fill_rgb(red, green, blue);
        }
        // Some printers refuse a file that so much as mentions transparency.
        let opacity = stroke.map(|it| it.opacity).filter(|&it| it < 1.0);
        if let Some(opacity) = opacity {
            if !self.opacities.contains(&opacity) {
                self.opacities.push(opacity);
            }
            let place = self.opacities.iter().position(|&it| it == opacity).unwrap_or(0);
            content.save_state().set_parameters(Name(&name(place)));
        }
        if let Some(stroke) = stroke {
            let [red, green, blue] = rgb(stroke.colour);
            let cap = match stroke.cap {
                Cap::Butt => LineCapStyle::ButtCap,
                Cap::Square => LineCapStyle::ProjectingSquareCap,
                Cap::Round => LineCapStyle::RoundCap,
            };
            content.set_stroke_rgb(red, green, blue);
            content.set_line_width(stroke.width).set_line_cap(cap);
        }
        for step in path(outline).iter() {
            match step {
                (Step::Move, &[[x, y]]) => content.move_to(x, y),
                (Step::Line, &[[x, y]]) => content.line_to(x, y),
                (Step::Curve, &[[a, b], [c, d], [x, y]]) => content.cubic_to(a, b, c, d, x, y),
                _ => content.close_path(),
            };
        }
        match (fill, stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
        if opacity.is_some() {
            content.restore_state();
        }
    }

    fn text(&mut self, text: &Text, content: &mut Content) {
        let (line, place) = self.fonts.set(text);
        self.subsets.resize_with(self.fonts.all.len(), Subset::default);
        let ([red, green, blue], size) = (rgb(INK), text.size as f32);
        content.set_fill_rgb(red, green, blue).begin_text();
        let mut font = None;
        for cluster in line.glyphs.chunk_by(|_, next| next.letters.is_empty()) {
            let first = &cluster[0];
            if font.replace(first.font) != Some(first.font) {
                content.set_font(Name(&name(first.font)), 1.0);
            }
            // Glyphs that would be read back as other letters spell out their own.
            let subset = &mut self.subsets[first.font];
            let is_faithful = subset.code(first).1 && cluster.len() == 1;
            if !is_faithful {
                let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
                span.properties().actual_text(TextStr(&first.letters));
            }
            for glyph in cluster {
                let ((code, _), (x, y), size) =
                    (subset.code(glyph), place(glyph), size * glyph.scale);
                content
                    .set_text_matrix([size, 0.0, 0.0, -size, x, y])
                    .show(Str(&code.to_be_bytes()));
            }
            if !is_faithful {
                content.end_marked_content();
            }
        }
        content.end_text();
    }
}
