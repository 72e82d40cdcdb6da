//! A picture as shapes and text, which every format draws in its own way.

pub const INK: &str = "#1a1a1a";
/// A generous mean width of a letter, as a share of the font's size.
pub const LETTER_WIDTH: f64 = 0.66;

pub type Point = (f64, f64);

/// White, with y running downwards.
pub struct Page {
    pub title: String,
    pub size: Point,
    pub items: Vec<Item>,
}

pub enum Item {
    Text(Text),
    /// With its top left corner at a point, and squares of this side.
    Figure(Point, f64, Sketch),
}

/// A figure in units of one square. The labels lie above the shapes.
pub struct Sketch {
    #[cfg_attr(not(feature = "png"), expect(dead_code))]
    pub height: f64,
    pub shapes: Vec<Shape>,
    pub labels: Vec<Text>,
}

/// One line, in ink.
pub struct Text {
    pub words: String,
    /// A point of its baseline.
    pub at: Point,
    pub size: f64,
    pub anchor: Anchor,
}

/// The part of a line that lies at its point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Colours are as in SVG.
pub struct Shape {
    pub outline: Outline,
    pub fill: Option<&'static str>,
    pub stroke: Option<Stroke>,
}

pub enum Outline {
    /// The data of an SVG path.
    Path(String),
    /// Its centre and radius.
    Circle(Point, f64),
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: &'static str,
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

impl Item {
    pub fn lowered(mut self, by: f64) -> Self {
        let (Item::Text(Text { at, .. }) | Item::Figure(at, ..)) = &mut self;
        at.1 += by;
        self
    }
}
