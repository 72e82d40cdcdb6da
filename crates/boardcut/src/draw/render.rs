//! SVG to PNG, by resvg, and to PDF, by krilla.

use std::fmt::Display;

use resvg::usvg::{Options, Tree};

use crate::error::{Error, ErrorKind, Result};

fn failed(cause: impl Display) -> Error {
    Error::new(ErrorKind::Machine, format!("cannot render the picture: {cause}"))
}

/// Parses SVGs with the built-in font, so that a picture is the same on every machine.
struct Parser {
    options: Options<'static>,
    has_system_fonts: bool,
}

impl Parser {
    fn new() -> Self {
        let mut options = Options::default();
        options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
        Parser { options, has_system_fonts: false }
    }

    fn parse(&mut self, svg: &str) -> Result<Tree> {
        // The built-in font covers Latin, Greek and Cyrillic. Other scripts may need the system's.
        if !self.has_system_fonts && svg.chars().any(|letter| letter > '\u{52f}') {
            self.options.fontdb_mut().load_system_fonts();
            self.has_system_fonts = true;
        }
        Tree::from_str(svg, &self.options).map_err(failed)
    }
}

#[cfg(feature = "png")]
pub fn png(svg: &str) -> Result<Vec<u8>> {
    use resvg::tiny_skia::{Pixmap, Transform};

    const MAX_PIXELS: f32 = 50e6;
    const MAX_SIDE: f32 = 30_000.0;
    let tree = Parser::new().parse(svg)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (MAX_PIXELS / (width * height)).sqrt().min(MAX_SIDE / width.max(height)).min(2.0);
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(failed)
}

#[cfg(feature = "pdf")]
pub fn pdf(
    title: &str,
    pages: impl ExactSizeIterator<Item = String>,
    control: &crate::search::Control,
) -> Result<Vec<u8>> {
    use krilla::metadata::Metadata;
    use krilla::page::PageSettings;
    use krilla_svg::{SurfaceExt, SvgSettings};

    let meter = crate::search::Meter::new(control, pages.len() as f64);
    let (mut parser, mut document) = (Parser::new(), krilla::Document::new());
    document.set_metadata(Metadata::new().title(title.to_owned()).creator("boardcut".into()));
    for svg in pages {
        let tree = parser.parse(&svg)?;
        let size = krilla::geom::Size::from_wh(tree.size().width(), tree.size().height());
        let size = size.ok_or_else(|| failed("the page is empty"))?;
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        let drawn = surface.draw_svg(&tree, size, SvgSettings::default());
        surface.finish();
        page.finish();
        drawn.ok_or_else(|| failed("a page cannot be drawn"))?;
        meter.advance(1.0)?;
    }
    document.finish().map_err(|error| failed(format!("{error:?}")))
}
