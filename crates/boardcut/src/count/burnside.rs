//! From the paths on the cones to the counts by each convention.
//!
//! Burnside's lemma: the distinct count is the mean, over the board's symmetries, of the
//! dissections that each leaves unchanged. A cut is a path from the centre, so a mirror keeps it
//! only if it runs along the mirror's line, and the terms follow from the fixed count.

use num_bigint::BigUint;

use super::Sweep;
use super::cone::plane::{EAST, Plane};
use super::cone::{Cone, Graph, RIM};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Convention, Grid, Size, Symmetry, Turn};
use crate::search::Stopped;

/// The number of dissections in a family, by every convention.
#[derive(Clone, Debug)]
pub struct Counts {
    terms: Vec<(String, BigUint)>,
    unchanged: Vec<(Symmetry, BigUint)>,
    distinct: BigUint,
    by_rotation: BigUint,
    oeis: BigUint,
    kinds: Option<Box<[Counts; 2]>>,
    sweeps: Vec<Sweep>,
}

impl Counts {
    /// `whole` is the first of `count::cones`, and `paths` follows those of them that have room.
    pub(super) fn new(whole: &Cone, paths: &[BigUint], sweeps: Vec<Sweep>) -> Result<Self> {
        // Every board has a cut. A device that did nothing at all would pass the spare prime.
        if paths.contains(&BigUint::ZERO) {
            return Err(Error::new(ErrorKind::Machine, "self-check failed: a sweep found no cut"));
        }
        let counts = match (whole.shape.rectangle(), paths) {
            (None, _) => Counts::of_graph(whole.graph(), paths.first()),
            (Some(size), []) => Counts::from_terms(size, |_| 1u8.into()),
            (Some(size), [paths]) if whole.pieces == 2 => Counts::halves(size, paths),
            (Some(size), [paths]) => Counts::pinwheels(size, paths),
            (Some(size), [pinwheels, halves, ..]) => Counts::quarters(size, pinwheels, halves),
        };
        Ok(Counts { sweeps, ..counts? })
    }

    /// A rectangle's terms have a closed form, which spares it a graph.
    fn from_terms(size: Size, unchanged: impl Fn(Symmetry) -> BigUint) -> Result<Self> {
        Counts::from_turns(
            Grid::Square,
            Symmetry::of_rectangle(size).map(|it| (it.into(), unchanged(it))).collect(),
        )
    }

    /// With no room for a path, a board has one dissection or none, and every symmetry keeps that.
    pub(super) fn of_graph(graph: &Graph, paths: Option<&BigUint>) -> Result<Self> {
        let (plane, firsts) = (graph.plane, graph.first_darts());
        let is_cut = |first: usize, mirror: Turn| {
            let line = graph.along_mirror(first, mirror);
            graph.vertices_of(line[line.len() - 1])[1] == RIM
        };
        let term = |turn: Turn| match paths {
            None => u8::from(graph.fallen_apart.is_some() || !firsts.is_empty()).into(),
            // On the cone, this mirror is the same as those that differ from it by the pieces' turn.
            Some(_) if turn.is_mirror() => {
                let is_alike = |it: &&Turn| {
                    it.is_mirror()
                        && plane.copies(turn.apply(EAST)).any(|copy| copy == it.apply(EAST))
                };
                let kept = graph.body.symmetries.iter().filter(is_alike).flat_map(|&mirror| {
                    firsts.iter().filter(move |&&first| {
                        graph.image(first, mirror) == first && is_cut(first, mirror)
                    })
                });
                (kept.count() / plane.pieces).into()
            }
            // Any other turn would move the first step of every cut.
            Some(paths) => paths * u8::from(plane.cycles(turn)),
        };
        let mut symmetries = graph.body.symmetries.clone();
        symmetries.sort_by_key(|&turn| place(plane.grid, turn));
        Counts::from_turns(plane.grid, symmetries.into_iter().map(|it| (it, term(it))).collect())
    }

    fn from_turns(grid: Grid, terms: Vec<(Turn, BigUint)>) -> Result<Self> {
        let sum: BigUint = terms.iter().map(|(_, term)| term).sum();
        if &sum % terms.len() != BigUint::ZERO {
            let message = "self-check failed: Burnside's sum does not divide by the symmetries";
            return Err(Error::new(ErrorKind::Machine, message));
        }
        let rotations = || terms.iter().filter(|(turn, _)| !turn.is_mirror());
        let by_rotation = rotations().map(|(_, term)| term).sum::<BigUint>() / rotations().count();
        let of_square =
            |(turn, term): &(Turn, BigUint)| (Symmetry::ALL[turn.place()], term.clone());
        let unchanged = terms.iter().filter(|_| !grid.is_sixfold()).map(of_square).collect();
        let distinct = sum / terms.len();
        let terms = terms.into_iter().map(|(turn, term)| (name(grid, turn), term)).collect();
        let (oeis, kinds, sweeps) = (distinct.clone(), None, Vec::new());
        Ok(Counts { terms, unchanged, oeis, distinct, by_rotation, kinds, sweeps })
    }

    fn halves(size: Size, paths: &BigUint) -> Result<Self> {
        Counts::from_terms(size, |symmetry| match symmetry {
            _ if symmetry.swaps_axes() => BigUint::ZERO,
            _ if symmetry.is_mirror() => size.even_sides().into(),
            _ => paths.clone(),
        })
    }

    fn pinwheels(size: Size, paths: &BigUint) -> Result<Self> {
        let four_squares = size.even_sides() / 2;
        Counts::from_terms(
            size,
            |s| if s.is_mirror() { four_squares.into() } else { paths.clone() },
        )
    }

    /// The bisected kind: either midline, a halving of one side, and on the other side its copy
    /// or its mirror image. A straight halving is its own mirror image, and the cut into four
    /// squares arises from both midlines, and is a pinwheel too.
    fn quarters(size: Size, pinwheels: &BigUint, halves: &BigUint) -> Result<Self> {
        let rectangle = Size::new(size.rows() / 2, size.columns())?;
        let straight = rectangle.even_sides();
        let mut bisected = Counts::from_terms(size, |symmetry| match symmetry {
            Symmetry::Identity => halves * 4u8 - (2 * straight + 1),
            Symmetry::HalfTurn => halves * 2u8 - 1u8,
            _ if symmetry.swaps_axes() => 1u8.into(),
            _ => halves + straight - 1u8,
        })?;
        bisected.oeis = Counts::halves(rectangle, halves)?.distinct;
        let pinwheels = Counts::pinwheels(size, pinwheels)?;
        let term = |kind: &Counts, symmetry: Symmetry| kind.unchanged[symmetry as usize].1.clone();
        let mut both =
            Counts::from_terms(size, |s| term(&pinwheels, s) + term(&bisected, s) - 1u8)?;
        both.oeis = &pinwheels.oeis + &bisected.oeis - 1u8;
        both.kinds = Some(Box::new([pinwheels, bisected]));
        Ok(both)
    }

    /// The count by a convention.
    pub fn by(&self, convention: Convention) -> &BigUint {
        match convention {
            Convention::Fixed => self.fixed(),
            Convention::Distinct => self.distinct(),
            Convention::Rotation => &self.by_rotation,
            Convention::Oeis => &self.oeis,
        }
    }

    /// Every dissection of the board as it lies.
    pub fn fixed(&self) -> &BigUint {
        &self.terms[0].1
    }

    /// The dissections up to rotation and reflection of the board.
    pub fn distinct(&self) -> &BigUint {
        &self.distinct
    }

    /// The terms of Burnside's sum: the name of each symmetry of the board, and how many
    /// dissections it leaves unchanged. Their mean is the distinct count.
    pub fn terms(&self) -> &[(String, BigUint)] {
        &self.terms
    }

    /// The [`terms`](Self::terms) of a board of squares. It is empty on triangles and hexagons, whose
    /// symmetries are not those of the square.
    pub fn unchanged(&self) -> &[(Symmetry, BigUint)] {
        &self.unchanged
    }

    /// The pinwheels and the bisected kind, where [`Family::has_bisected_kind`](super::Family::has_bisected_kind). The cut into
    /// four squares is counted in both.
    pub fn kinds(&self) -> Option<(&Counts, &Counts)> {
        self.kinds.as_deref().map(|[pinwheels, bisected]| (pinwheels, bisected))
    }

    /// How the count was computed.
    pub fn sweeps(&self) -> &[Sweep] {
        &self.sweeps
    }
}

/// Whether it is a mirror, and then its place among its like.
fn place(grid: Grid, turn: Turn) -> (bool, usize) {
    let sixths = || Plane { grid, pieces: 6 }.twelfths(turn.apply(EAST)) / 2;
    (turn.is_mirror(), if grid.is_sixfold() { sixths() } else { turn.place() })
}

/// Angles are clockwise, and a mirror's is from the level.
fn name(grid: Grid, turn: Turn) -> String {
    match place(grid, turn) {
        (_, place) if !grid.is_sixfold() => Symmetry::ALL[place].to_string(),
        (false, 0) => "identity".into(),
        (false, 3) => "half turn".into(),
        (false, sixths) => format!("turn by {} degrees", 60 * sixths),
        (true, 0) => "top-bottom mirror".into(),
        (true, 3) => "left-right mirror".into(),
        (true, sixths) => format!("mirror at {} degrees", 30 * sixths),
    }
}

impl Stopped for Counts {}
