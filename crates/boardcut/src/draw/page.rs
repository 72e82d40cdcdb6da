//! A picture as shapes and text, which every format draws in its own way.

pub use super::path::PagePoint;
use super::path::Path;

/// A colour, as 0xRRGGBB.
pub type Rgb = u32;

pub const INK: Rgb = 0x1a1a1a;
/// A generous mean width of a letter, as a share of the font's size.
pub const LETTER_WIDTH: f64 = 0.66;

/// White, with y running downwards.
pub struct Page {
    pub title: String,
    pub size: PagePoint,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Item<F = Sketch> {
    Text(Text),
    /// With its top left corner at a point, and squares of this side.
    Figure(PagePoint, f64, F),
}

/// A figure in units of one square. The labels lie above the shapes.
pub struct Sketch {
    #[cfg_attr(not(feature = "png"), expect(dead_code))]
    pub height: f64,
    pub shapes: Vec<Shape>,
    pub labels: Vec<Text>,
}

/// One line, in ink.
#[derive(Clone, Debug)]
pub struct Text {
    pub words: String,
    /// A point of its baseline.
    pub at: PagePoint,
    pub size: f64,
    pub anchor: Anchor,
}

/// The part of a line that lies at its point.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Shape {
    pub outline: Outline,
    pub fill: Option<Rgb>,
    pub stroke: Option<Stroke>,
}

pub enum Outline {
    Path(Path),
    /// Its centre and radius.
    Circle(PagePoint, f64),
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: Rgb,
    pub opacity: f32,
    pub width: f32,
    pub cap: Cap,
}

/// How far the ends of a line jut out, so that lines make corners.
#[derive(Clone, Copy)]
pub enum Cap {
    Butt,
    Square,
    Round,
}

/// Text with a space for each character that is not to be shown.
pub fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

impl<F> Item<F> {
    pub fn moved(mut self, (x, y): PagePoint) -> Self {
        let (Item::Text(Text { at, .. }) | Item::Figure(at, ..)) = &mut self;
        *at = (at.0 + x, at.1 + y);
        self
    }
}

impl Anchor {
    /// How much of a line lies to the left of its point.
    pub fn share(self) -> f64 {
        match self {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        }
    }
}

impl Shape {
    /// Nothing, if the path is empty.
    pub fn of(path: Path, fill: Option<Rgb>, stroke: Option<Stroke>) -> Option<Self> {
        (!path.steps.is_empty()).then_some(Shape { outline: Outline::Path(path), fill, stroke })
    }
}
