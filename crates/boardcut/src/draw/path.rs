//! Outlines made of lines and curves.

use super::page::Point;

/// A point in half the memory. It is rounded to a thousandth, which keeps files short.
pub type Node = [f32; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Move(Node),
    Line(Node),
    /// A cubic curve takes three of these: its two control points, and its end.
    Curve(Node),
    Close,
}

#[derive(Default)]
pub struct Path(pub Vec<Step>);

fn node((x, y): Point) -> Node {
    [x, y].map(|length| ((1e3 * length + 0.5).floor() / 1e3) as f32)
}

impl Path {
    /// Separate straight lines.
    pub fn lines(lines: impl Iterator<Item = [Point; 2]>) -> Self {
        let mut steps = Vec::new();
        lines.for_each(|[from, to]| steps.extend([Step::Move(node(from)), Step::Line(node(to))]));
        Path(steps)
    }

    pub fn polygons(polygons: impl IntoIterator<Item: IntoIterator<Item = Point>>) -> Self {
        let mut path = Path::default();
        for corners in polygons {
            let mut corners = corners.into_iter().map(node);
            path.0.extend(corners.next().map(Step::Move));
            path.0.extend(corners.map(Step::Line).chain([Step::Close]));
        }
        path
    }

    /// One closed outline about a centre. After its start, each of the `parts` is the end of a
    /// line or the three points of a curve.
    pub fn closed(parts: &[&[Point]], centre: Point) -> Self {
        let mut steps = Vec::new();
        for part in parts {
            let step = match part.len() {
                _ if steps.is_empty() => Step::Move,
                1 => Step::Line,
                _ => Step::Curve,
            };
            steps.extend(part.iter().map(|(x, y)| step(node((centre.0 + x, centre.1 + y)))));
        }
        steps.push(Step::Close);
        Path(steps)
    }
}
