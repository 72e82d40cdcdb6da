//! The common symbols as shapes, so that they need no font and look alike in every format.

use std::f64::consts::TAU;
use std::fmt::Write;

use super::page::{Cap, INK, Outline, Point, Shape, Stroke};
use Form::{Curve, Disc, Polygon, Star};

/// An outline about the origin, in units of one square.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Disc(f64),
    /// Its corners, their radius, and how far the first is turned from the top, in whole turns.
    Polygon(u32, f64, f64),
    /// Its points, and the radius between them.
    Star(u32, f64),
    /// The data of a path, in absolute pairs with spaces between.
    Curve(&'static str),
}

const HEART: Form = Curve(
    "M 0 .3 C -.1 .16 -.3 .04 -.3 -.11 C -.3 -.31 -.05 -.33 0 -.14 C .05 -.33 .3 -.31 .3 -.11 C .3 .04 .1 .16 0 .3 z",
);
const SPADE: Form = Curve(
    "M 0 -.33 C .1 -.19 .28 -.09 .28 .05 C .28 .21 .08 .23 .03 .11 L .1 .31 L -.1 .31 L -.03 .11 C -.08 .23 -.28 .21 -.28 .05 C -.28 -.09 -.1 -.19 0 -.33 z",
);
const CLUB: Form = Curve(
    "M -.06 -.05 C -.2 -.14 -.14 -.32 0 -.32 C .14 -.32 .2 -.14 .06 -.05 C .2 -.13 .31 -.04 .31 .07 C .31 .23 .09 .26 .03 .1 L .1 .32 L -.1 .32 L -.03 .1 C -.09 .26 -.31 .23 -.31 .07 C -.31 -.04 -.2 -.13 -.06 -.05 z",
);
const LOZENGE: Form = Curve("M 0 -.34 L .2 0 L 0 .34 L -.2 0 z");
const PLUS: Form = Curve(
    "M -.09 -.29 L .09 -.29 L .09 -.09 L .29 -.09 L .29 .09 L .09 .09 L .09 .29 L -.09 .29 L -.09 .09 L -.29 .09 L -.29 -.09 L -.09 -.09 z",
);
const CROSS: Form = Curve(
    "M 0 -.11 L .16 -.27 L .27 -.16 L .11 0 L .27 .16 L .16 .27 L 0 .11 L -.16 .27 L -.27 .16 L -.11 0 L -.27 -.16 L -.16 -.27 z",
);
const MOON: Form = Curve(
    "M .2 -.25 C -.02 -.4 -.27 -.22 -.27 0 C -.27 .22 -.02 .4 .2 .25 C -.16 .24 -.16 -.24 .2 -.25 z",
);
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
const TINTS: [(&str, &str, &str, &str); 6] = [
    ("red", "R", "#ff8a80", "🔴🟥"),
    ("orange", "O", "#ffb74d", "🟠🟧🧡"),
    ("yellow", "Y", "#fff176", "🟡🟨💛"),
    ("green", "G", "#81c784", "🟢🟩💚"),
    ("blue", "B", "#90caf9", "🔵🟦💙"),
    ("purple", "P", "#ce93d8", "🟣🟪💜"),
];

/// How a mark is drawn, and what a reader would call it.
#[derive(Clone, Copy, PartialEq)]
pub struct Symbol {
    pub noun: &'static str,
    pub colour: &'static str,
    pub initial: Option<&'static str>,
    form: Form,
    fill: &'static str,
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
            let (colour, fill) = [("black", INK), ("white", "#fff")][shade];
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

    pub fn shape(self, (x, y): Point) -> Shape {
        let around = |corners: u32, turn: f64, radius: &dyn Fn(u32) -> f64| {
            let corner = |place: u32| {
                let (sin, cos) = (TAU * (turn + f64::from(place) / f64::from(corners))).sin_cos();
                let verb = if place == 0 { 'M' } else { 'L' };
                // A triangle looks central when its box is, not its centroid.
                let drop = if corners == 3 { 0.05 * (TAU * turn).cos() } else { 0.0 };
                format!(
                    "{verb}{:.3} {:.3}",
                    x + radius(place) * sin,
                    y + drop - radius(place) * cos
                )
            };
            Outline::Path((0..corners).map(corner).chain(["z".into()]).collect())
        };
        let outline = match self.form {
            Disc(radius) => Outline::Circle((x, y), radius),
            Polygon(corners, radius, turn) => around(corners, turn, &|_| radius),
            Star(points, inner) => {
                around(2 * points, 0.0, &|place| if place % 2 == 0 { 0.33 } else { inner })
            }
            Curve(data) => Outline::Path(moved(data, (x, y))),
        };
        let width = if self.fill == INK { 0.02 } else { 0.045 };
        let stroke = Some(Stroke { colour: INK, opacity: 1.0, width, cap: Cap::Butt });
        Shape { outline, fill: Some(self.fill), stroke }
    }
}

fn moved(data: &str, (x, y): Point) -> String {
    let (mut moved, mut offsets) = (String::new(), [x, y]);
    for word in data.split(' ') {
        match word.parse::<f64>() {
            Ok(number) => {
                let _ = write!(moved, "{:.3} ", number + offsets[0]);
                offsets.reverse();
            }
            Err(_) => moved += word,
        }
    }
    moved
}
