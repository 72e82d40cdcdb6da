//! A solver's pencil marks: what is joined, what is new, what is only supposed, and how the pieces lie.

use super::page::{Cap, Outline, PagePoint, Rgb, Shape, Stroke};
use super::path::Path;
use super::plane::Plane;
use super::scene::Scene;
use crate::grid::{Carriage, Guide, Square};

/// The least side of a square, in points, at which the marks can be told apart.
pub const LEAST_SQUARE: f64 = 24.0;

const PENCIL: Rgb = 0x1f63b5;
const PALE_PENCIL: Rgb = 0x9dbbe0;
pub const FRESH: Rgb = 0xe8710a;
const SUPPOSED: Rgb = 0xc2185b;
const GUIDE: Rgb = 0x1b8a3a;

/// Each two neighbours, for cuts and for joins.
pub type Sides = [Vec<[Square; 2]>; 2];

#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub joins: Vec<[Square; 2]>,
    /// Cells of one piece that lie apart: as known before, and as newly found.
    pub old_links: Vec<[Square; 2]>,
    pub links: Vec<[Square; 2]>,
    pub fresh: Sides,
    pub supposed: Sides,
    pub carriages: Vec<Carriage>,
}

pub fn add(scene: &Scene, notes: &Notes, shapes: &mut Vec<Shape>) {
    let grid = scene.cells.grid;
    let plane = Plane::new(grid, scene.cells.iter().map(|it| it.0));
    let between = |pairs: &[[Square; 2]]| {
        Vec::from_iter(pairs.iter().map(|it| it.map(|cell| plane.centre(cell))))
    };
    let along = |pairs: &[[Square; 2]]| {
        let sides = pairs.iter().filter_map(|&[a, b]| grid.sides(a).find(|side| side.0 == b));
        Vec::from_iter(sides.map(|side| side.1.map(|it| plane.point(it))))
    };
    let mut lines = vec![
        (dashed(between(&notes.old_links)), PALE_PENCIL, 0.06),
        (between(&notes.joins), PALE_PENCIL, 0.14),
        (between(&notes.fresh[1]), PENCIL, 0.14),
        (along(&notes.fresh[0]), FRESH, 0.16),
        (dashed(between(&notes.links)), PENCIL, 0.06),
        (dashed(between(&notes.supposed[1])), SUPPOSED, 0.06),
        (dashed(along(&notes.supposed[0])), SUPPOSED, 0.12),
    ];
    let mut centres = Vec::new();
    for guide in
        Guide::all(&notes.carriages, |cell| plane.centre(cell), (plane.size.1, plane.size.0))
    {
        match guide {
            Guide::Centre(at) => centres.push(at),
            Guide::Axis(ends) => lines.push((dashed(vec![ends]), GUIDE, 0.07)),
            Guide::Arrow(ends) => lines.push((arrow(ends), GUIDE, 0.06)),
        }
    }
    let pen = |colour, width| Some(Stroke { colour, opacity: 1.0, width, cap: Cap::Round });
    shapes.extend(lines.into_iter().filter_map(|(ends, colour, width)| {
        Shape::of(Path::lines(ends), None, pen(colour, width))
    }));
    shapes.extend(centres.into_iter().map(|at| Shape {
        outline: Outline::Circle(at, 0.17),
        fill: Some(0xffffff),
        stroke: pen(GUIDE, 0.09),
    }));
}

fn dashed(lines: Vec<[PagePoint; 2]>) -> Vec<[PagePoint; 2]> {
    let dashes = |[a, b]: [PagePoint; 2]| {
        let count = ((b.0 - a.0).hypot(b.1 - a.1) * 3.0).round().max(1.0);
        let at = move |place: f64| {
            (a.0 + (b.0 - a.0) * place / count, a.1 + (b.1 - a.1) * place / count)
        };
        (0..count as u32).map(move |it| [0.35, 0.65].map(|share| at(f64::from(it) + share)))
    };
    lines.into_iter().flat_map(dashes).collect()
}

fn arrow([from, to]: [PagePoint; 2]) -> Vec<[PagePoint; 2]> {
    let back = (from.1 - to.1).atan2(from.0 - to.0);
    let barb =
        |turn: f64| [to, (to.0 + 0.3 * (back + turn).cos(), to.1 + 0.3 * (back + turn).sin())];
    vec![[from, to], barb(0.45), barb(-0.45)]
}
