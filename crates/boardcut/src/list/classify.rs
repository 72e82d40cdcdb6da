//! Sorts the solutions of a family into classes, by counting rather than listing.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::Listing;
use super::lengths::by_length;
use super::opening::Opening;
use super::rank::taking;
use crate::count::cone::Cone;
use crate::count::cone::plane::PlanePoint;
use crate::count::{Choice, Counts, Diagram, Family, Method};
use crate::error::{Error, Result};
use crate::grid::{Convention, Size, Symmetry};
use crate::names::names;
use crate::search::parallel::{self, lock};
use crate::search::{Control, Meter, Stopped};

/// A way to sort solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Classification {
    /// Dudeney's table for halves of a rectangle with even sides: by the straight run through the
    /// centre, and by how far from the middle of a side the cut enters.
    KeyLine,
    /// By whether the cut, having reached the outline of a rectangle less its outer ring of squares,
    /// stays out, or turns back inside.
    Ring,
    /// By the symmetries of the board that a solution keeps. This tells a copy from a mirror
    /// image, so [`Convention::Oeis`] is taken as [`Convention::Distinct`].
    Symmetry,
    /// By the unit edges between two pieces, over the whole board.
    Length,
}

names!(Classification: KeyLine "keyline", Ring "ring", Symmetry "symmetry", Length "length");

/// Counts by class.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The headings of the columns.
    pub columns: Vec<String>,
    /// The heading of each row, and its count in each column.
    pub rows: Vec<(String, Vec<BigUint>)>,
}

impl Table {
    fn single_column<const N: usize>(rows: [(&str, BigUint); N]) -> Self {
        let rows = rows.into_iter().map(|(name, number)| (name.to_owned(), vec![number]));
        Table { columns: vec!["Ways".into()], rows: rows.collect() }
    }
}

/// Counts the solutions of each class.
///
/// ```
/// use boardcut::count::Family;
/// use boardcut::grid::Convention;
/// use boardcut::list::{Classification, classify};
/// use boardcut::search::Control;
///
/// let (size, by) = ("7".parse()?, Classification::Ring);
/// let table = classify(Family::Quarters, size, by, Convention::Distinct, &Control::new())?;
/// assert_eq!(table.rows[0].1[0].to_string(), "77");
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the classification does not suit the board, and otherwise as [`count`](crate::count::count).
pub fn classify(
    family: Family,
    size: Size,
    by: Classification,
    convention: Convention,
    control: &Control,
) -> Result<Table> {
    Listing::new(family, size, convention)?.classify(by, control)
}

impl Listing {
    /// As [`classify`], on any board.
    ///
    /// # Errors
    /// As [`classify`].
    pub fn classify(&self, by: Classification, control: &Control) -> Result<Table> {
        let Listing { family, ref shape, convention, ref blocks } = *self;
        if convention == Convention::Rotation && by != Classification::Length {
            return Err(Error::invalid(
                "these classes are counted fixed or distinct, not up to rotation alone",
            ));
        }
        let (cone, counts) = (blocks[0].cone(), || shape.count(family, Method::Fast, control));
        match (by, shape.rectangle()) {
            (Classification::KeyLine, Some(size))
                if family == Family::Halves && size.even_sides() == 2 =>
            {
                by_key_line(cone, size, &blocks[0].openings, control)
            }
            (Classification::KeyLine, _) => Err(Error::invalid(
                "key lines are for the halves of a rectangle with two even sides",
            )),
            (Classification::Ring, Some(size)) if size.short_side() >= 4 && blocks.len() == 1 => {
                by_ring(cone, size, convention, control)
            }
            (Classification::Ring, _) => Err(Error::invalid(
                "rings are for halves, pinwheels and odd quarters, on a rectangle at least 4 squares wide",
            )),
            (Classification::Length, _) => {
                let rows = by_length(blocks, control)?
                    .into_iter()
                    .map(|(it, ways)| (it.to_string(), vec![ways]));
                Ok(Table { columns: vec!["Ways".into()], rows: rows.collect() })
            }
            (Classification::Symmetry, Some(_)) => Ok(by_symmetry(&counts()?, convention)),
            (Classification::Symmetry, None) => Ok(by_straightness(self, &counts()?)),
        }
    }
}

/// The paths that make each set of choices.
fn count_each(
    diagram: &Diagram,
    choices: Vec<Vec<(usize, Choice)>>,
    control: &Control,
) -> Result<Vec<BigUint>> {
    let meter = Meter::new(control, choices.len() as f64);
    let counts = Mutex::new(vec![BigUint::ZERO; choices.len()]);
    parallel::for_each(
        &mut vec![(); control.threads],
        choices.iter().enumerate(),
        |(), (place, choices)| {
            let paths = diagram.count(choices);
            lock(&counts)[place] = paths;
            meter.advance(1.0)
        },
    )?;
    Ok(std::mem::take(&mut lock(&counts)))
}

/// The edges of the cone that lead out of the rectangle that ends `depth` squares from the rim:
/// each with the point inside it, and its direction.
fn exits(
    cone: &Cone,
    size: Size,
    diagram: &Diagram,
    depth: i32,
) -> Vec<(usize, PlanePoint, PlanePoint)> {
    let (rows, columns) = (size.rows() as i32 - 2 * depth, size.columns() as i32 - 2 * depth);
    let is_inside = |(r, c): PlanePoint| r.abs() < rows && c.abs() < columns;
    let darts = cone.graph().arcs.iter().map(|&dart| (dart, cone.graph().darts[dart]));
    let leaving = darts.filter(|(_, it)| is_inside(it.ends[0]) && !is_inside(it.ends[1]));
    leaving.filter_map(|(dart, it)| Some((diagram.edge(dart)?, it.ends[0], it.step()))).collect()
}

fn by_key_line(cone: &Cone, size: Size, openings: &[Opening], control: &Control) -> Result<Table> {
    if size.long_side() > 2 * usize::from(b'z' - b'a' + 1) {
        return Err(Error::too_large("a table of key lines is for sides of at most 52"));
    }
    let diagram = Diagram::new(cone, control)?;
    let exits = exits(cone, size, &diagram, 0);
    let pairs =
        || openings.iter().flat_map(|opening| exits.iter().map(move |exit| (opening, exit)));
    let choices = pairs().map(|(opening, exit)| {
        [taking(&diagram, &opening.path()), vec![(exit.0, Choice::Take)]].concat()
    });
    let counts = count_each(&diagram, choices.collect(), control)?;

    let entries = size.long_side() / 2;
    let mut rows = BTreeMap::new();
    for ((opening, &(_, point, by)), paths) in
        pairs().zip(counts).filter(|(_, paths)| *paths != BigUint::ZERO)
    {
        let leaves_upright = by.1 == 0;
        let is_perpendicular =
            (cone.graph().darts[opening.first()].step().1 == 0) == leaves_upright;
        let from_middle =
            (if leaves_upright { point.1 } else { point.0 }).unsigned_abs() as usize / 2;
        let key = (opening.is_straight, Reverse(2 * opening.run), is_perpendicular);
        rows.entry(key).or_insert_with(|| vec![BigUint::ZERO; entries])[from_middle] += paths;
    }
    let letter = |first: u8, place: usize| {
        char::from(first + (place % 26) as u8).to_string().repeat(place / 26 + 1)
    };
    let row = |(place, ((is_straight, Reverse(length), is_perpendicular), counts))| {
        let lie = match (is_straight, is_perpendicular) {
            (true, _) => "right across",
            (_, true) => "perpendicular",
            (_, false) => "parallel",
        };
        (format!("{}: length {length}, {lie}", letter(b'A', place)), counts)
    };
    Ok(Table {
        columns: (0..entries).map(|place| letter(b'a', place)).collect(),
        rows: rows.into_iter().enumerate().map(row).collect(),
    })
}

fn by_ring(cone: &Cone, size: Size, convention: Convention, control: &Control) -> Result<Table> {
    let diagram = Diagram::new(cone, control)?;
    let exits = exits(cone, size, &diagram, 1);
    let only = |taken: usize| {
        exits
            .iter()
            .map(|exit| (exit.0, if exit.0 == taken { Choice::Take } else { Choice::Leave }))
            .collect()
    };
    let staying: BigUint =
        count_each(&diagram, exits.iter().map(|exit| only(exit.0)).collect(), control)?
            .into_iter()
            .sum();
    let counts = cone.shape.count(cone.family(), Method::Fast, control)?;
    // A cut that turns back is not straight, so it keeps only the turns that cycle its pieces.
    let images =
        if convention == Convention::Fixed { 1 } else { counts.unchanged().len() / cone.pieces };
    let returning = (counts.fixed() - staying) / images;
    Ok(Table::single_column([
        ("a ring added to a smaller solution", counts.by(convention) - &returning),
        ("the cut turns back inside", returning),
    ]))
}

/// Every cut keeps the turn that cycles its pieces, and only a straight one keeps more.
fn by_straightness(listing: &Listing, counts: &Counts) -> Table {
    let (turn, openings) = (listing.family.turn(), &listing.blocks[0].openings);
    let straight = BigUint::from(openings.iter().filter(|it| it.is_straight).count());
    let bent = counts.by(listing.convention) - &straight;
    let names = [format!("{turn} and mirrors"), format!("{turn} alone")];
    let mut table = Table::single_column([(&names[0], straight), (&names[1], bent)]);
    table.rows.retain(|(_, counts)| counts[0] != BigUint::ZERO);
    table
}

/// Peels the terms of Burnside's sum, from the largest group of symmetries down.
fn by_symmetry(counts: &Counts, convention: Convention) -> Table {
    let term = |wanted| {
        counts
            .unchanged()
            .iter()
            .find(|(s, _)| *s == wanted)
            .map_or(BigUint::ZERO, |(_, term)| term.clone())
    };
    // No family here has a solution with a diagonal mirror but not every symmetry.
    let all = term(Symmetry::MirrorDiagonal);
    let rotations = term(Symmetry::QuarterTurn) - &all;
    let with_mirror = term(Symmetry::MirrorLeftRight) - &all;
    // Only bisected quarters can lack the half turn. They keep one of the two mirrors.
    let one_mirror = counts.fixed() - term(Symmetry::HalfTurn);
    let two_mirrors = with_mirror - &one_mirror / 2u8;
    let half_turn = term(Symmetry::HalfTurn) - &all - &rotations - &two_mirrors;
    let class = |name, fixed: BigUint, kept: usize| match convention {
        Convention::Fixed => (name, fixed),
        _ => (name, fixed * kept / counts.unchanged().len()),
    };
    let mut table = Table::single_column([
        class("all eight symmetries", all, 8),
        class("all four turns", rotations, 4),
        class("half turn and two mirrors", two_mirrors, 4),
        class("half turn alone", half_turn, 2),
        class("one mirror alone", one_mirror, 2),
    ]);
    table.rows.retain(|(_, counts)| counts[0] != BigUint::ZERO);
    table
}

impl Stopped for Table {}
