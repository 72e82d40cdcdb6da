//! Whether one motion can cover some needy spots. A few spots that lie far apart most often show that none can.

use arrayvec::ArrayVec;

use super::shapes::{Motion, Spot};
use super::state::{State, spots_of};
use crate::grid::Point;
use crate::solve::base::rows::Row;

/// The least and the greatest row, and then column.
type Span = [[i32; 2]; 2];

/// The most corners of either shape that are looked at.
const MOST_CORNERS: usize = 12;

/// Some needy spots, those of the board first.
pub type Witnesses = ArrayVec<Spot, { 2 * MOST_CORNERS }>;

fn span_of(points: impl Iterator<Item = Point>) -> Span {
    let none = [[i32::MAX / 2, i32::MIN / 2]; 2];
    points.fold(none, |[[top, bottom], [left, right]], (row, column)| {
        [[top.min(row), bottom.max(row)], [left.min(column), right.max(column)]]
    })
}

/// The spots of some rows that lie furthest up, down, left and right, if there are any.
#[inline(always)]
pub fn add_outposts<const N: usize>(rows: &[Row<N>], first: usize, witnesses: &mut Witnesses) {
    let all = rows.iter().fold(Row::<N>::EMPTY, |all, &row| all | row);
    let Some((left, right)) = all.first().zip(all.last()) else { return };
    let (is_used, has) =
        (|row: &Row<N>| !row.is_empty(), |it| move |row: &Row<N>| row.contains(it));
    let top = rows.iter().position(is_used).unwrap_or(0);
    let bottom = rows.iter().rposition(is_used).unwrap_or(0);
    for (row, column) in [
        (Some(top), rows[top].first()),
        (Some(bottom), rows[bottom].last()),
        (rows.iter().rposition(has(left)), Some(left)),
        (rows.iter().position(has(right)), Some(right)),
    ] {
        witnesses.push(((first + row.unwrap_or(0)) as i32, column.unwrap_or(0) as i32));
    }
}

/// The spots of some rows that end both a row and a column; or if those are many, an even sample.
pub fn add_corners<const N: usize>(rows: &[Row<N>], first: usize, witnesses: &mut Witnesses) {
    let at = |row: usize| rows.get(row).copied().unwrap_or(Row::EMPTY);
    let corners = |(place, &row): (usize, &Row<N>)| {
        row - (row << 1 & row >> 1) - (at(place.wrapping_sub(1)) & at(place + 1))
    };
    let corners = Vec::from_iter(rows.iter().enumerate().map(corners));
    let corners = Vec::from_iter(spots_of(&corners, first));
    let kept = corners.len().min(MOST_CORNERS);
    witnesses.extend((0..kept).map(|it| corners[it * (corners.len() - 1) / (kept - 1).max(1)]));
}

/// Whether a motion pairs a free spot with another that is free, and that looks the same.
#[inline(always)]
pub fn can_cover<const N: usize>(
    state: &State<N>,
    Motion { facing, slide }: Motion,
    spot: Spot,
) -> bool {
    let shapes = state.shapes;
    let (from, point) = if shapes.is_on_board(spot) {
        (spot, (spot.0 + slide.0, spot.1 + slide.1))
    } else {
        let Some(point) = shapes.point(facing, spot) else { return false };
        let from = (point.0 - slide.0, point.1 - slide.1);
        if !shapes.is_on_board(from) || !state.spots[from.0 as usize].contains(from.1 as usize) {
            return false;
        }
        (from, point)
    };
    let is_alike = |(to, look)| look == shapes.place(from).look && !state.is_taken(to);
    facing.at(point).is_some_and(is_alike) && !state.is_taken(from)
}

/// Hands on each motion that covers all the witnesses, until `wants_more` says no. There must be at
/// least one. Gives the number of motions that it tried.
#[inline(always)]
pub fn each_covering<'a, const N: usize>(
    state: &State<'a, N>,
    witnesses: &[Spot],
    mut wants_more: impl FnMut(Motion<'a>) -> bool,
) -> u64 {
    let shapes = state.shapes;
    let (own, theirs) = witnesses.split_at(witnesses.partition_point(|&it| shapes.is_on_board(it)));
    let (needs, room) = (span_of(own.iter().copied()), [shapes.board_rows, shapes.columns]);
    let (mut suspect, mut tried) = (witnesses[0], 0);
    for facing in &shapes.facings {
        // The witnesses of each shape must land within the rectangle round the other.
        let points = span_of(theirs.iter().filter_map(|&it| shapes.point(facing, it)));
        let slides = |axis: usize, length: usize| {
            let least = (-needs[axis][0]).max(points[axis][1].max(0) + 1 - room[axis] as i32);
            least..(length as i32 - needs[axis][1].max(0)).min(points[axis][0] + 1)
        };
        let acrosses = slides(1, facing.columns);
        for down in slides(0, facing.rows).filter(|_| !acrosses.is_empty()) {
            tried += acrosses.len() as u64;
            for motion in acrosses.clone().map(|across| Motion { facing, slide: (down, across) }) {
                // A spot that one motion missed is likely to be missed by the next.
                if !can_cover(state, motion, suspect) {
                    continue;
                }
                match witnesses.iter().find(|&&spot| !can_cover(state, motion, spot)) {
                    Some(&missed) => suspect = missed,
                    None if wants_more(motion) => {}
                    None => return tried,
                }
            }
        }
    }
    tried
}
