//! The common symbols as shapes, so that they need no font and look alike in every format.

use std::f64::consts::TAU;

use super::page::{Cap, INK, Outline, PagePoint, Rgb, Shape, Stroke};
use super::path::Path;
use Form::{Curve, Disc, Polygon, Star};

/// An outline about the origin, in units of one square.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Disc(f64),
    /// Its corners, their radius, and how far the first is turned from the top, in whole turns.
    Polygon(u32, f64, f64),
    /// Its points, and the radius between them.
    Star(u32, f64),
    /// Lines and curves, as [`Path::closed`] takes them.
    Curve(&'static [&'static [PagePoint]]),
}

#[rustfmt::skip]
const HEART: Form = Curve(&[
    &[(0.0, 0.3)], &[(-0.1, 0.16), (-0.3, 0.04), (-0.3, -0.11)],
    &[(-0.3, -0.31), (-0.05, -0.33), (0.0, -0.14)], &[(0.05, -0.33), (0.3, -0.31), (0.3, -0.11)],
    &[(0.3, 0.04), (0.1, 0.16), (0.0, 0.3)],
]);
#[rustfmt::skip]
const SPADE: Form = Curve(&[
    &[(0.0, -0.33)], &[(0.1, -0.19), (0.28, -0.09), (0.28, 0.05)],
    &[(0.28, 0.21), (0.08, 0.23), (0.03, 0.11)], &[(0.1, 0.31)], &[(-0.1, 0.31)], &[(-0.03, 0.11)],
    &[(-0.08, 0.23), (-0.28, 0.21), (-0.28, 0.05)], &[(-0.28, -0.09), (-0.1, -0.19), (0.0, -0.33)],
]);
#[rustfmt::skip]
const CLUB: Form = Curve(&[
    &[(-0.06, -0.05)], &[(-0.2, -0.14), (-0.14, -0.32), (0.0, -0.32)],
    &[(0.14, -0.32), (0.2, -0.14), (0.06, -0.05)], &[(0.2, -0.13), (0.31, -0.04), (0.31, 0.07)],
    &[(0.31, 0.23), (0.09, 0.26), (0.03, 0.1)], &[(0.1, 0.32)], &[(-0.1, 0.32)], &[(-0.03, 0.1)],
    &[(-0.09, 0.26), (-0.31, 0.23), (-0.31, 0.07)],
    &[(-0.31, -0.04), (-0.2, -0.13), (-0.06, -0.05)],
]);
const LOZENGE: Form = Curve(&[&[(0.0, -0.34)], &[(0.2, 0.0)], &[(0.0, 0.34)], &[(-0.2, 0.0)]]);
#[rustfmt::skip]
const PLUS: Form = Curve(&[
    &[(-0.09, -0.29)], &[(0.09, -0.29)], &[(0.09, -0.09)], &[(0.29, -0.09)], &[(0.29, 0.09)],
    &[(0.09, 0.09)], &[(0.09, 0.29)], &[(-0.09, 0.29)], &[(-0.09, 0.09)], &[(-0.29, 0.09)],
    &[(-0.29, -0.09)], &[(-0.09, -0.09)],
]);
#[rustfmt::skip]
const CROSS: Form = Curve(&[
    &[(0.0, -0.11)], &[(0.16, -0.27)], &[(0.27, -0.16)], &[(0.11, 0.0)], &[(0.27, 0.16)],
    &[(0.16, 0.27)], &[(0.0, 0.11)], &[(-0.16, 0.27)], &[(-0.27, 0.16)], &[(-0.11, 0.0)],
    &[(-0.27, -0.16)], &[(-0.16, -0.27)],
]);
#[rustfmt::skip]
const MOON: Form = Curve(&[
    &[(0.2, -0.25)], &[(-0.02, -0.4), (-0.27, -0.22), (-0.27, 0.0)],
    &[(-0.27, 0.22), (-0.02, 0.4), (0.2, 0.25)], &[(-0.16, 0.24), (-0.16, -0.24), (0.2, -0.25)],
]);
const CIRCLE: Form = Disc(0.27);
const SQUARE: Form = Polygon(4, 0.33, 0.125);

/// Each form's name, and the symbols that are drawn as it: black, and then white.
const FORMS: [(&str, Form, [&str; 2]); 16] = [
    ("star", Star(5, 0.16), ["★⭐✭✮🌟", "☆✩"]),
    ("circle", CIRCLE, ["●⚫⬤•", "○⚪◯⭕"]),
    ("square", SQUARE, ["■⬛◼▪◾", "□⬜◻▫◽☐"]),
    ("triangle", Polygon(3, 0.33, 0.0), ["▲▴🔺", "△▵"]),
    ("diamond", Polygon(4, 0.32, 0.0), ["◆🔷🔶", "◇"]),
    ("heart", HEART, ["♥❤🖤", "♡🤍"]),
    ("spade", SPADE, ["♠", "♤"]),
    ("club", CLUB, ["♣", "♧"]),
    ("cross", CROSS, ["✖✕✗✘❌×", ""]),
    ("plus sign", PLUS, ["✚➕", ""]),
    ("moon", MOON, ["🌙", "☾"]),
    ("hexagon", Polygon(6, 0.3, 0.0), ["⬢", "⬡"]),
    ("pentagon", Polygon(5, 0.3, 0.0), ["⬟", "⬠"]),
    ("sparkle", Star(4, 0.135), ["✦", "✧"]),
    ("downward triangle", Polygon(3, 0.33, 0.5), ["▼▾🔻", "▽▿"]),
    ("narrow diamond", LOZENGE, ["♦", "♢◊"]),
];

/// Emoji that differ only in colour: a circle, a square and a heart of each. They bear an initial,
/// so that they stay apart in black and white.
const TINTS: [(&str, &str, Rgb, &str); 6] = [
    ("red", "R", 0xff8a80, "🔴🟥"),
    ("orange", "O", 0xffb74d, "🟠🟧🧡"),
    ("yellow", "Y", 0xfff176, "🟡🟨💛"),
    ("green", "G", 0x81c784, "🟢🟩💚"),
    ("blue", "B", 0x90caf9, "🔵🟦💙"),
    ("purple", "P", 0xce93d8, "🟣🟪💜"),
];

/// How a mark is drawn, and what a reader would call it.
#[derive(Clone, Copy, PartialEq)]
pub struct Symbol {
    pub noun: &'static str,
    pub colour: &'static str,
    pub initial: Option<&'static str>,
    form: Form,
    fill: Rgb,
}

impl Symbol {
    /// For each of a board's marks. Of two that would look alike, the second stays text.
    pub fn of_each(marks: &[String]) -> Vec<Option<Symbol>> {
        let mut taken = Vec::new();
        let choose = |mark: &String| {
            let symbol = Symbol::of(mark).filter(|symbol| !taken.contains(symbol));
            taken.extend(symbol);
            symbol
        };
        marks.iter().map(choose).collect()
    }

    fn of(mark: &str) -> Option<Symbol> {
        let letter = mark.parse::<char>().ok().filter(|letter| !letter.is_ascii())?;
        let plain = FORMS.iter().find_map(|&(noun, form, symbols)| {
            let shade = symbols.iter().position(|symbols| symbols.contains(letter))?;
            let (colour, fill) = [("black", INK), ("white", 0xffffff)][shade];
            Some(Symbol { noun, colour, initial: None, form, fill })
        });
        plain.or_else(|| {
            TINTS.iter().find_map(|&(colour, initial, fill, symbols)| {
                let forms = [("circle", Disc(0.3)), ("square", SQUARE), ("heart", HEART)];
                let (noun, form) = forms[symbols.chars().position(|it| it == letter)?];
                Some(Symbol { noun, colour, initial: Some(initial), form, fill })
            })
        })
    }

    pub fn shape(self, (x, y): PagePoint) -> Shape {
        let around = |corners: u32, turn: f64, radius: &dyn Fn(u32) -> f64| {
            let corner = |place: u32| {
                let (sin, cos) = (TAU * (turn + f64::from(place) / f64::from(corners))).sin_cos();
                // A triangle looks central when its box is, not its centroid.
                let drop = if corners == 3 { 0.05 * (TAU * turn).cos() } else { 0.0 };
                (x + radius(place) * sin, y + drop - radius(place) * cos)
            };
            Outline::Path(Path::lines([(0..corners).map(corner)]))
        };
        let outline = match self.form {
            Disc(radius) => Outline::Circle((x, y), radius),
            Polygon(corners, radius, turn) => around(corners, turn, &|_| radius),
            Star(points, inner) => {
                around(2 * points, 0.0, &|place| if place % 2 == 0 { 0.33 } else { inner })
            }
            Curve(parts) => Outline::Path(Path::closed(parts, (x, y))),
        };
        let width = if self.fill == INK { 0.02 } else { 0.045 };
        let stroke = Some(Stroke { colour: INK, opacity: 1.0, width, cap: Cap::Butt });
        Shape { outline, fill: Some(self.fill), stroke }
    }
}
