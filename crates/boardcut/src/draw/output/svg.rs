//! A page as SVG.

use crate::draw::page::{
    Anchor, Cap, INK, Item, Outline, Page, Shape, Sketch, Stroke, Text, printable,
};

const FONTS: &str = "DejaVu Sans, Verdana, Helvetica, Arial, sans-serif";
/// Labels are set this many times too large and scaled down, since renderers round small sizes.
const LABEL_SCALE: f64 = 100.0;

pub fn write(Page { title, size: (width, height), items }: &Page) -> String {
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"{FONTS}\" text-anchor=\"middle\" fill=\"{INK}\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        escape(title)
    );
    for item in items {
        match item {
            Item::Text(line) => svg += &text(line, 1.0, 1),
            Item::Figure((x, y), square, Sketch { shapes, labels, .. }) => {
                svg += &format!("<g transform=\"translate({x:.1} {y:.1}) scale({square:.4})\">\n");
                svg.extend(shapes.iter().map(shape));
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

fn shape(Shape { outline, fill, stroke }: &Shape) -> String {
    let mut paint = fill.map(|colour| format!(" fill=\"{colour}\"")).unwrap_or_default();
    if let Some(Stroke { colour, opacity, width, cap }) = *stroke {
        paint += &format!(" stroke=\"{colour}\"");
        paint.extend((opacity < 1.0).then(|| format!(" stroke-opacity=\"{}\"", fraction(opacity))));
        paint += &format!(" stroke-width=\"{}\"", fraction(width));
        paint += match cap {
            Cap::Butt => "",
            Cap::Square => " stroke-linecap=\"square\"",
            Cap::Round => " stroke-linecap=\"round\"",
        };
    }
    match outline {
        Outline::Path(data) => format!("<path{paint} d=\"{data}\"/>\n"),
        Outline::Circle((x, y), radius) => {
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\"{paint}/>\n", fraction(radius))
        }
    }
}
