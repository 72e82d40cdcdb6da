//! From a path on a cone to a dissection of the board.

use super::field::Field;
use crate::count::cone::Graph;
use crate::grid::{Dissection, Square, Squares};

/// How a cut of a cone makes a dissection of the whole board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layout {
    /// The cone is the board.
    Whole,
    /// The cone is the top half. The bottom half is its copy, or its mirror image in the midline.
    /// Then the whole may be transposed.
    Bisected { mirrored: bool, transposed: bool },
}

impl Layout {
    pub fn dissection(self, field: &Field, path: &[usize]) -> Dissection {
        let pieces = field.crossings.pieces(field.cone.graph(), path);
        let Layout::Bisected { mirrored, transposed } = self else {
            return Dissection::unnamed(pieces, field.cone.pieces);
        };
        let (half, side) = (pieces.rows, pieces.columns);
        let piece = |(r, c): Square| match r.checked_sub(half) {
            None => pieces.get((r, c)),
            Some(below) => pieces
                .get((if mirrored { half - 1 - below } else { below }, c))
                .map(|piece| piece + 2),
        };
        Dissection::unnamed(
            Squares::from_fn(side, side, |(r, c)| piece(if transposed { (c, r) } else { (r, c) })),
            4,
        )
    }

    /// The path as corners of cells, counted from the top left of the board. Where it crosses a
    /// hole, one corner is where it goes in, and the next where it comes out.
    pub fn corners(self, graph: &Graph, path: &[usize]) -> Vec<Square> {
        let mut points = Vec::with_capacity(path.len() + 1);
        for [from, to] in path.iter().map(|&dart| graph.darts[dart].ends) {
            points.extend((points.last() != Some(&from)).then_some(from));
            points.push(to);
        }
        points.extend(path.is_empty().then_some(graph.body.innermost));
        let transposed = matches!(self, Layout::Bisected { transposed: true, .. });
        let corners = points.into_iter().map(|point| graph.body.corner(point));
        corners.map(|(r, c)| if transposed { (c, r) } else { (r, c) }).collect()
    }
}
