//! A page as SVG.

use std::fmt::Write;

use crate::draw::page::{
    Anchor, Cap, INK, Item, Outline, Page, Rgb, Shape, Sketch, Stroke, Text, printable,
};
use crate::draw::path::{Path, Step};

const FONTS: &str = "DejaVu Sans, Verdana, Helvetica, Arial, sans-serif";
/// Labels are set this many times too large and scaled down, since renderers round small sizes.
const LABEL_SCALE: f64 = 100.0;

pub fn write(Page { title, size: (width, height), items }: &Page) -> String {
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"{FONTS}\" text-anchor=\"middle\" fill=\"{}\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        hex(INK),
        escape(title)
    );
    for item in items {
        match item {
            Item::Text(line) => svg += &text(line, 1.0, 1),
            Item::Figure((x, y), square, Sketch { shapes, labels, .. }) => {
                svg += &format!("<g transform=\"translate({x:.1} {y:.1}) scale({square:.4})\">\n");
                shapes.iter().for_each(|it| shape(it, &mut svg));
                if !labels.is_empty() {
                    let labels =
                        String::from_iter(labels.iter().map(|it| text(it, LABEL_SCALE, 0)));
                    svg +=
                        &format!("<g transform=\"scale({})\">\n{labels}</g>\n", 1.0 / LABEL_SCALE);
                }
                svg += "</g>\n";
            }
        }
    }
    svg + "</svg>\n"
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn text(Text { words, at: (x, y), size, anchor }: &Text, scale: f64, decimals: usize) -> String {
    let ([x, y, size], words) = ([x, y, size].map(|length| length * scale), escape(words));
    let anchor = match anchor {
        Anchor::Start => " text-anchor=\"start\"",
        Anchor::Middle => "",
        Anchor::End => " text-anchor=\"end\"",
    };
    format!(
        "<text x=\"{x:.decimals$}\" y=\"{y:.decimals$}\" font-size=\"{size:.1}\"{anchor}>{words}</text>\n"
    )
}

/// A number below 1, without its zero.
fn fraction(number: impl ToString) -> String {
    number.to_string().split_off(1)
}

fn hex(colour: Rgb) -> String {
    let short = (colour >> 12 & 0xf00) | (colour >> 8 & 0xf0) | (colour >> 4 & 0xf);
    if (colour & 0x0f0f0f) * 0x11 == colour {
        format!("#{short:03x}")
    } else {
        format!("#{colour:06x}")
    }
}

fn shape(Shape { outline, fill, stroke }: &Shape, svg: &mut String) {
    let mut paint = match (fill, outline) {
        (Some(colour), _) => format!(" fill=\"{}\"", hex(*colour)),
        // Separate lines enclose nothing, so they need not refuse the ink.
        (None, Outline::Path(path)) if path.steps.last() != Some(&Step::Close) => String::new(),
        (None, _) => " fill=\"none\"".into(),
    };
    if let Some(Stroke { colour, opacity, width, cap }) = *stroke {
        paint += &format!(" stroke=\"{}\"", hex(colour));
        paint.extend((opacity < 1.0).then(|| format!(" stroke-opacity=\"{}\"", fraction(opacity))));
        paint += &format!(" stroke-width=\"{}\"", fraction(width));
        paint += match cap {
            Cap::Butt => "",
            Cap::Square => " stroke-linecap=\"square\"",
            Cap::Round => " stroke-linecap=\"round\"",
        };
    }
    match outline {
        Outline::Path(path) => {
            svg.extend(["<path", &paint, " d=\""]);
            data(path, svg);
            *svg += "\"/>\n";
        }
        Outline::Circle((x, y), radius) => {
            let radius = fraction(radius);
            let _ = writeln!(svg, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"{paint}/>");
        }
    }
}

/// Each step is written from the end of the last, in whole thousandths, so that no error builds up.
fn data(path: &Path, svg: &mut String) {
    let whole = |point: &[f32; 2]| point.map(|length| (f64::from(length) * 1e3).round() as i64);
    let (mut at, mut start) = ([0; 2], [0; 2]);
    for (step, points) in path.iter() {
        let from_last = move |to: [i64; 2]| [to[0] - at[0], to[1] - at[1]];
        at = points.last().map_or(start, whole);
        match (step, from_last(at)) {
            (Step::Move, by) => {
                // It keeps the shorter of the two ways to write a move.
                let [before, between] = [('M', at), ('m', by)].map(|(verb, to)| {
                    let before = svg.len();
                    command(svg, verb, &to);
                    before
                });
                let is_shorter = svg.len() - between < between - before;
                svg.drain(if is_shorter { before..between } else { between..svg.len() });
                start = at;
            }
            (Step::Line, [x, 0]) => command(svg, 'h', &[x]),
            (Step::Line, [0, y]) => command(svg, 'v', &[y]),
            (Step::Line, by) => command(svg, 'l', &by),
            (Step::Curve, _) => {
                command(svg, 'c', &Vec::from_iter(points.iter().map(whole).flat_map(from_last)))
            }
            (Step::Close, _) => svg.push('z'),
        }
    }
}

/// Without any zero or space that can be left out.
fn command(svg: &mut String, verb: char, thousandths: &[i64]) {
    svg.push(verb);
    for (place, &number) in thousandths.iter().enumerate() {
        let (units, mut rest) = (number.abs() / 1000, number.abs() % 1000);
        let has_units = units > 0 || rest == 0;
        if number < 0 {
            svg.push('-');
        } else if place > 0 && (has_units || thousandths[place - 1] % 1000 == 0) {
            svg.push(' ');
        }
        if has_units {
            let _ = write!(svg, "{units}");
        }
        svg.extend((rest > 0).then_some('.'));
        while rest > 0 {
            svg.push(char::from(b'0' + (rest / 100) as u8));
            rest = rest % 100 * 10;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_colours_are_written_in_few_letters() {
        let square = [(12.0, 30.0), (14.0, 30.0), (14.0, 31.0), (12.0, 31.0)];
        let lines = [[(0.25, 0.0), (0.0, 0.25)], [(1.0, 0.05), (-1.2996, 2.0)]];
        let curve = [(0.5, 0.5), (1.0, -0.5), (2.0, 0.0)];
        for (path, expected) in [
            (Path::lines([square; 2]), "M12 30h2v1h-2zm0 0h2v1h-2z"),
            (Path::lines(lines), "M.25 0l-.25.25m1-.2l-2.3 1.95"),
            (
                Path::closed(&[&[(0.0, 0.0)], &curve, &[(2.0, 1.0)]], (3.0, 4.0)),
                "M3 4c.5.5 1-.5 2 0v1z",
            ),
        ] {
            let mut written = String::new();
            data(&path, &mut written);
            assert_eq!(written, expected);
        }
        assert_eq!(
            [0, 0x11aaff, 0x1a1a1a, 0x00a0ff].map(hex),
            ["#000", "#1af", "#1a1a1a", "#00a0ff"]
        );
    }
}
