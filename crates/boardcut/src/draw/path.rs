//! Outlines made of lines and curves.

pub type PagePoint = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Move,
    Line,
    /// A cubic curve, by two control points.
    Curve,
    Close,
}

/// The points are kept apart from the steps, since a large figure has millions.
#[derive(Clone, Default)]
pub struct Path {
    pub steps: Vec<Step>,
    points: Vec<[f32; 2]>,
}

impl Path {
    /// The points are rounded to a thousandth, which keeps files short.
    fn push(&mut self, step: Step, points: impl IntoIterator<Item = PagePoint>) {
        let round = |length: f64| ((1e3 * length + 0.5).floor() / 1e3) as f32;
        self.steps.push(step);
        self.points.extend(points.into_iter().map(|(x, y)| [round(x), round(y)]));
    }

    /// Straight lines through each run of points. A run of more than two is a polygon.
    pub fn lines(runs: impl IntoIterator<Item: IntoIterator<Item = PagePoint>>) -> Self {
        let mut path = Path::default();
        for run in runs {
            let (mut points, before) = (run.into_iter(), path.steps.len());
            path.push(Step::Move, points.next());
            points.for_each(|point| path.push(Step::Line, [point]));
            path.steps.extend((path.steps.len() > before + 2).then_some(Step::Close));
        }
        path
    }

    /// One closed outline about a centre. After its start, each of the `parts` is the end of a
    /// line or the three points of a curve.
    pub fn closed(parts: &[&[PagePoint]], centre: PagePoint) -> Self {
        let mut path = Path::default();
        for (place, part) in parts.iter().enumerate() {
            let step = if part.len() == 1 { Step::Line } else { Step::Curve };
            let points = part.iter().map(|(x, y)| (centre.0 + x, centre.1 + y));
            path.push(if place == 0 { Step::Move } else { step }, points);
        }
        path.steps.push(Step::Close);
        path
    }

    /// Each step with its points.
    pub fn iter(&self) -> impl Iterator<Item = (Step, &[[f32; 2]])> {
        let mut rest = &self.points[..];
        self.steps.iter().map_while(move |&step| {
            let count = if step == Step::Curve { 3 } else { usize::from(step != Step::Close) };
            Some((step, rest.split_off(..count)?))
        })
    }
}
