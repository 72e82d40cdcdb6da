//! Whole series from one diagram: the paths of every length, and those of every shorter strip.

use std::ops::{AddAssign, Range};

use num_bigint::BigUint;

use super::diagram::{Diagram, FIRST_NODE, plan};
use super::expected_states;
use super::frontier::Edge;
use super::graph::{edges, upright};
use crate::count::Family;
use crate::count::cone::Cone;
use crate::error::Result;
use crate::grid::Size;
use crate::search::{Control, Meter};

/// The paths with each number of edges, from the fewest on.
#[derive(Clone, Default)]
struct ByEdges<T> {
    fewest: usize,
    paths: Vec<T>,
}

impl<T: Clone + Default + for<'a> AddAssign<&'a T>> ByEdges<T> {
    /// Those that leave an edge out, and those that take it.
    fn join(left: &Self, taken: &Self) -> Self {
        let parts = [(left.fewest, &left.paths), (taken.fewest + 1, &taken.paths)];
        let edges = |it: &Self| it.fewest..it.fewest + it.paths.len();
        let Range { start: fewest, end } = joined(&edges(left), &edges(taken));
        let mut paths = vec![T::default(); end - fewest];
        for (first, own) in parts.into_iter().filter(|part| !part.1.is_empty()) {
            paths[first - fewest..].iter_mut().zip(own).for_each(|(sum, more)| *sum += more);
        }
        ByEdges { fewest, paths }
    }
}

/// The numbers of edges below a node, from those below its two children.
fn joined(left: &Range<usize>, taken: &Range<usize>) -> Range<usize> {
    match (left.is_empty(), taken.is_empty()) {
        (_, true) => left.clone(),
        (true, _) => taken.start + 1..taken.end + 1,
        _ => left.start.min(taken.start + 1)..left.end.max(taken.end + 1),
    }
}

/// The bytes of a node's series. Two levels are alive at once, and the allocator keeps a third.
fn series_bytes(terms: usize, edges: usize, is_small: bool) -> f64 {
    let term = if is_small { size_of::<u128>() } else { size_of::<BigUint>() + edges / 16 };
    3.0 * (48 + term * terms) as f64
}

impl Diagram {
    /// A diagram for [`Diagram::by_edges`], which will say exactly what memory that takes. If not
    /// even the diagram fits, the refusal names a generous figure for both.
    pub fn for_lengths(cone: &Cone, control: &Control) -> Result<Self> {
        let job = plan(cone, control)?;
        let (diagram, edges) = (job.diagram_bytes(0.0), job.steps.len());
        if !control.has_memory(diagram) {
            // A path takes at most about half of the edges that are left.
            let levels = job.steps.iter().enumerate().map(|(place, step)| {
                let terms = (edges - place) / 2 + 1;
                expected_states(step) * series_bytes(terms, edges, job.digits() <= 4.0)
            });
            control.require_memory(diagram + levels.fold(0.0, f64::max))?;
        }
        Diagram::untallied(cone, control)
    }

    /// The peak of [`Diagram::by_edges`], by a sweep that keeps only the length of each series.
    fn bytes_by_edges(&self, control: &Control) -> Result<f64> {
        let (ends, edges) = ([0..0, 0..1], self.levels.len());
        let (mut below, mut peak) = (ends.to_vec(), 0.0);
        for level in self.levels.iter().rev() {
            control.check()?;
            let here =
                level.iter().map(|it| joined(&below[it[0] as usize], &below[it[1] as usize]));
            below = ends.iter().cloned().chain(here).collect();
            let bytes = below.iter().map(|it| series_bytes(it.len(), edges, self.is_small));
            peak = bytes.sum::<f64>().max(peak);
        }
        Ok(8.0 * self.nodes() as f64 + peak)
    }

    /// Each number of edges that a path has, and how many have it.
    pub fn by_edges(&self, control: &Control) -> Result<Vec<(usize, BigUint)>> {
        control.require_memory(self.bytes_by_edges(control)?)?;
        let all = if self.is_small {
            self.lengths::<u128>(control)?
        } else {
            self.lengths::<BigUint>(control)?
        };
        Ok(all.into_iter().filter(|(_, paths)| *paths != BigUint::ZERO).collect())
    }

    fn lengths<T>(&self, control: &Control) -> Result<Vec<(usize, BigUint)>>
    where
        T: Clone + Default + From<u8> + Into<BigUint> + for<'a> AddAssign<&'a T>,
    {
        let ends = [ByEdges::default(), ByEdges { fewest: 0, paths: vec![T::from(1)] }];
        let (meter, mut below) = (Meter::new(control, self.nodes() as f64), ends.to_vec());
        for level in self.levels.iter().rev() {
            let mut here = ends.to_vec();
            for part in level.chunks(1 << 14) {
                here.extend(
                    part.iter()
                        .map(|it| ByEdges::join(&below[it[0] as usize], &below[it[1] as usize])),
                );
                meter.advance(part.len() as f64)?;
            }
            below = here;
        }
        let ByEdges { fewest, paths } = below.swap_remove(FIRST_NODE as usize);
        Ok((fewest..).zip(paths.into_iter().map(Into::into)).collect())
    }
}

/// The halves of a long strip, swept line by line from its end.
pub struct Strip {
    diagram: Diagram,
    /// How far along the strip the middle of each edge lies from the centre.
    places: Vec<i32>,
    length: i32,
    /// The first edge of each line, as far as the lines are all alike.
    starts: Vec<usize>,
}

impl Strip {
    /// The lines nearest the centre are left out of a strip that is at most this much longer than wide.
    pub const MARGIN: usize = 4;

    pub fn new(size: Size, control: &Control) -> Result<Self> {
        let (cone, length) = (&Cone::new(Family::Halves, &size.into())?, size.long_side() as i32);
        let place = |edge: &Edge| upright(size, cone.graph().darts[edge.dart].middle()).1;
        let places = Vec::from_iter(edges(cone).iter().map(place));
        let lines = (size.long_side() - size.short_side() - Strip::MARGIN).div_ceil(2) as i32;
        let mut rest = places.iter().enumerate();
        let starts =
            (0..lines).filter_map(|line| Some(rest.find(|it| *it.1 < length - 2 * line)?.0));
        Ok(Strip {
            starts: starts.collect(),
            diagram: Diagram::untallied(cone, control)?,
            places,
            length,
        })
    }

    /// The states that can lie between two lines. `None` if more may be still to come.
    pub fn states(&self) -> Option<usize> {
        let [.., before, last] = self.starts[..] else { return None };
        Some(self.diagram.levels[last].len()).filter(|&it| it == self.diagram.levels[before].len())
    }

    /// The paths of this strip, and of each that is shorter by 2. Those are the paths that cross the
    /// first few lines straight, or not at all.
    pub fn paths(&self, control: &Control) -> Result<Vec<BigUint>> {
        let (levels, mut nodes, mut reached) = (&self.diagram.levels, vec![FIRST_NODE], Vec::new());
        for (place, (level, along)) in levels.iter().zip(&self.places).enumerate() {
            if self.starts.get(reached.len()) == Some(&place) {
                reached.push(nodes.clone());
            }
            let choices = 1 + ((along ^ self.length) & 1) as usize;
            let children =
                nodes.iter().flat_map(|node| &level[(node - FIRST_NODE) as usize][..choices]);
            nodes = children.copied().filter(|&child| child >= FIRST_NODE).collect();
        }
        let ends = [BigUint::ZERO, 1u8.into()];
        let (meter, mut below, mut all) =
            (Meter::new(control, levels.len() as f64), ends.to_vec(), Vec::new());
        for (place, level) in levels.iter().enumerate().rev() {
            let sums = level.iter().map(|it| &below[it[0] as usize] + &below[it[1] as usize]);
            below = ends.iter().cloned().chain(sums).collect();
            if let Ok(line) = self.starts.binary_search(&place) {
                all.push(reached[line].iter().map(|&node| &below[node as usize]).sum());
            }
            meter.advance(1.0)?;
        }
        all.reverse();
        Ok(all)
    }
}
