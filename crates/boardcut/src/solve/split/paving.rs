//! With the piece whole, the rest is an exact cover. No list is made of the places where a copy
//! could lie, so a long board costs no more for each step than a short one.

use num_bigint::BigUint;

use super::problem::Problem;
use crate::grid::{Copies, Isometry, Point, Turn};
use crate::search::explore::{Count, Visitor, explore};
use crate::search::{Budget, Flow, Memo};
use crate::solve::base::{Bits, Cell};
use crate::solve::cover::{Carrying, Cover, Kit, Layings, Placement, Stock, Walk};

pub struct Paving<'a> {
    problem: &'a Problem,
    pub piece: Vec<Point>,
    cover: Cover,
    /// Each way to turn the piece that the board may have room for.
    poses: Vec<Pose>,
    /// The copies that every tiling must have.
    known: Vec<Placement>,
}

struct Pose {
    turn: Turn,
    /// That of each cell of the piece.
    offsets: Vec<u32>,
    /// The cell that comes first, and the move.
    leader: Point,
    number: u32,
}

fn sorted(offsets: &[u32]) -> Vec<u32> {
    let mut offsets = offsets.to_vec();
    offsets.sort_unstable();
    offsets
}

impl<'a> Paving<'a> {
    /// The known copies must lie on the board.
    pub fn new(problem: &'a Problem, piece: Vec<Point>, known: &[Isometry]) -> Self {
        let (line, mut poses, mut layings) = (&problem.line, Vec::new(), Layings::new());
        for &turn in problem.turns {
            let Some(offsets) = line.offsets(piece.iter().map(|&cell| turn.apply(cell))) else {
                continue;
            };
            let (shape, first) = (sorted(&offsets), offsets.iter().position(|&offset| offset == 0));
            if let Some(first) = first.filter(|_| shape.is_sorted_by(|a, b| a < b)) {
                layings.insert(shape, Vec::new());
                poses.push(Pose { turn, offsets, leader: piece[first], number: 0 });
            }
        }
        let mut kit = Kit::default();
        kit.add(piece.len(), Copies::ANY, false, layings);
        let cover = Cover::new(line, Bits::of(line.positions.iter().copied(), line.len()), kit);
        for pose in &mut poses {
            pose.number = move_with(&cover, &pose.offsets).unwrap_or(0);
        }
        let placement = |copy: &Isometry| {
            let pose = poses.iter().find(|pose| pose.turn == copy.turn)?;
            Some((line.positions[problem.place(copy.apply(pose.leader))?] as u32, pose.number))
        };
        Paving { problem, known: known.iter().filter_map(placement).collect(), piece, cover, poses }
    }

    /// Counts the tilings. A visitor sees each.
    pub fn count(
        &self,
        memo: &Memo,
        budget: &Budget,
        visitor: Option<Visitor<[Placement]>>,
    ) -> Count {
        self.search(None, memo, budget, visitor)
    }

    /// The tilings that one of the board's symmetries leaves unchanged.
    pub fn count_unchanged(&self, symmetry: usize, memo: &Memo, budget: &Budget) -> Flow<BigUint> {
        let (Problem { line, symmetries, images, .. }, mut moves) =
            (self.problem, vec![None; self.cover.moves.len()]);
        for pose in &self.poses {
            let turned =
                self.piece.iter().map(|&it| symmetries[symmetry].turn.apply(pose.turn.apply(it)));
            moves[pose.number as usize] = line.offsets(turned).and_then(|offsets| {
                let first = offsets.iter().position(|&offset| offset == 0)?;
                Some((move_with(&self.cover, &offsets)?, pose.offsets[first]))
            });
        }
        let carrying = Carrying { positions: images[symmetry].clone(), moves };
        self.search(Some(&carrying), memo, budget, None).complete()
    }

    fn search(
        &self,
        symmetry: Option<&Carrying>,
        memo: &Memo,
        budget: &Budget,
        visitor: Option<Visitor<[Placement]>>,
    ) -> Count {
        let has_its_share = |placement| self.problem.weights.is_fair(self.cells(placement));
        let stock = Stock::new(&self.cover, &[Copies::ANY]).expect("no copy is compulsory");
        let mut walk = Walk::new(&self.cover, stock);
        if !self.problem.weights.is_empty() {
            walk = walk.on_condition(&has_its_share);
        }
        if let Some(symmetry) = symmetry {
            walk = walk.keeping(symmetry);
        }
        if !self.known.iter().all(|&copy| walk.laid.contains(&copy) || walk.lay(copy)) {
            return Count { solutions: BigUint::ZERO, ending: Ok(()), states: 0 };
        }
        let mut visit = visitor.map(|visit| move |walk: &Walk| visit(&walk.laid));
        explore(&mut walk, Some(memo), budget, visit.as_mut().map(|it| it as Visitor<Walk>))
    }

    fn cells(&self, placement: Placement) -> impl Iterator<Item = Cell> {
        self.cover.cells(placement).filter_map(|at| self.problem.line.cell(at))
    }

    pub fn labelling(&self, laid: &[Placement]) -> Vec<u32> {
        self.problem.labelling(laid.iter().map(|&placement| self.cells(placement)))
    }

    /// The isometry of each copy. If the piece has a symmetry, others would do as well.
    pub fn copies(&self, laid: &[Placement]) -> Vec<Isometry> {
        let copy = |&(start, number): &Placement| {
            let pose = self.poses.iter().find(|pose| pose.number == number)?;
            let first = self.problem.site.points[self.problem.line.cell(start as usize)?];
            Some(Isometry::carrying(pose.turn, pose.leader, first))
        };
        laid.iter().filter_map(copy).collect()
    }
}

/// The move with these offsets, in any order.
fn move_with(cover: &Cover, offsets: &[u32]) -> Option<u32> {
    let shape = sorted(offsets);
    Some(cover.moves.iter().position(|laid| laid.offsets == shape)? as u32)
}
