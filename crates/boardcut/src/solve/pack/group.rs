//! The symmetries of a puzzle, and what they do to packings.
//!
//! A symmetry keeps the board, its colours, the pieces placed in advance and the cells that may
//! stay empty. It need not carry every packing onto a packing: where pieces may not be turned, or
//! turned over, it needs their images among the pieces, in numbers that the puzzle allows.
//! One that shifts the grid of quarter squares carries only pieces that are made of diamonds.

use std::collections::BTreeSet;

use num_bigint::{BigInt, BigUint};

use super::model::Model;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{BoardSymmetry, Copies, Gap, Isometry, Square, are_diamonds};
use crate::search::{Budget, Flow};
use crate::solve::cover::{Carrying, Cover, Layings, Placement};

/// The size of any class divides this.
pub const WHOLE: usize = 27_720;

/// The classes, from shares of which each class has `WHOLE`.
pub fn whole(shares: BigInt) -> Result<BigUint> {
    let classes = (&shares % WHOLE == BigInt::ZERO).then(|| (shares / WHOLE).to_biguint());
    classes.flatten().ok_or_else(|| {
        Error::new(ErrorKind::Machine, "a self-check failed: the classes are not whole")
    })
}

/// What one symmetry does to packings.
pub struct Action {
    motion: Isometry,
    pub carrying: Carrying,
    /// How many of each kind a packing may use, if its image is to be a packing too. `None` if no
    /// image is.
    pub copies: Option<Vec<Copies>>,
    /// Whether the image of every packing is one.
    pub is_total: bool,
    /// What each kind of piece becomes: mostly itself, but a piece that cannot be moved so becomes
    /// another, or `None` if the puzzle lacks that.
    kinds: Vec<Option<usize>>,
}

pub struct Group {
    /// The identity is first.
    pub actions: Vec<Action>,
}

/// A place for the piece that the search lays first. Symmetric places lead to symmetric packings,
/// so one is searched for them all.
#[derive(Clone)]
pub struct Opening {
    /// `None` if no piece suits, and the whole search is one opening.
    pub placement: Option<Placement>,
    /// For each of those symmetric places, itself too, an action that carries it there.
    pub spread: Vec<usize>,
}

/// The numbers of each kind that both allow, if there are any.
pub fn common(these: &[Copies], those: &[Copies]) -> Option<Vec<Copies>> {
    let both = |(a, b): (&Copies, &Copies)| {
        let (least, most) = (a.least.max(b.least), a.most.min(b.most));
        (least <= most).then_some(Copies { least, most })
    };
    these.iter().zip(those).map(both).collect()
}

impl Action {
    fn new(model: &Model, symmetry: BoardSymmetry, budget: &Budget) -> Flow<Self> {
        let (cover, image) = (&model.cover, |cell| symmetry.carry(cell));
        let mut positions = vec![0; cover.length];
        cover
            .open
            .iter()
            .for_each(|at| positions[at] = model.position(image(model.square(at))) as u32);
        let (mut kinds, mut moves) = (Vec::new(), vec![None; cover.moves.len()]);
        for (own, kind) in cover.kinds.iter().enumerate() {
            budget.spend((kind.moves.len() * cover.area / 2) as u64)?;
            let is_lost = |&piece: &usize| !model.puzzle.pieces[piece].shape.is_of_diamonds();
            if symmetry.shifts_grid() && model.pieces[own].first().is_some_and(is_lost) {
                kinds.push(None);
                continue;
            }
            // Carry every placement of this kind, and look for the kind that has just those.
            let (mut layings, mut turned) = (Layings::new(), Vec::new());
            for laid in &cover.moves[kind.moves.clone()] {
                let at = |start: u32, offset: u32| positions[(start + offset) as usize];
                let mut cells: Vec<(u32, u32)> = laid
                    .offsets
                    .iter()
                    .map(|&offset| (at(laid.starts[0], offset), offset))
                    .collect();
                cells.sort_unstable();
                let (first, leader) = cells[0];
                let offsets: Vec<u32> = cells.iter().map(|cell| cell.0 - first).collect();
                let mut starts: Vec<u32> =
                    laid.starts.iter().map(|&start| at(start, leader)).collect();
                starts.sort_unstable();
                turned.push((offsets.clone(), leader));
                layings.insert(offsets, starts);
            }
            let is_image = |&other: &usize| {
                let theirs = &cover.moves[cover.kinds[other].moves.clone()];
                cover.kinds[other].is_gap == kind.is_gap
                    && theirs.iter().map(|laid| (&laid.offsets, &laid.starts)).eq(&layings)
            };
            let other = [own].into_iter().chain(0..cover.kinds.len()).find(is_image);
            kinds.push(other);
            for (number, (offsets, leader)) in kind.moves.clone().zip(turned) {
                let mut theirs =
                    other.into_iter().flat_map(|other| cover.kinds[other].moves.clone());
                let image = theirs.find(|&image| cover.moves[image].offsets == offsets);
                moves[number] = image.map(|image| (image as u32, leader));
            }
        }
        let is_supplied =
            |kind: usize| cover.kinds[kind].copies.least == 0 || kinds.contains(&Some(kind));
        let images =
            kinds.iter().map(|kind| kind.map_or(Copies::NONE, |it| cover.kinds[it].copies));
        let copies = common(&cover.copies(), &Vec::from_iter(images))
            .filter(|_| (0..kinds.len()).all(is_supplied));
        let is_total = copies.as_ref() == Some(&cover.copies());
        let carrying = Carrying { positions: positions.into(), moves };
        Ok(Action { motion: symmetry.motion, carrying, copies, is_total, kinds })
    }

    pub fn is_mirror(&self) -> bool {
        self.motion.turn.is_mirror()
    }

    /// Writes the image of a packing, in order. Returns `false` if some piece has no image.
    pub fn carry(&self, packing: &[Placement], image: &mut Vec<Placement>) -> bool {
        image.clear();
        image.extend(packing.iter().map_while(|&placement| self.carrying.place(placement)));
        image.sort_unstable();
        image.len() == packing.len()
    }
}

impl Opening {
    pub fn whole() -> Vec<Opening> {
        vec![Opening { placement: None, spread: vec![0] }]
    }
}

impl Group {
    pub fn new(model: &Model, budget: &Budget) -> Flow<Self> {
        let (puzzle, board) = (model.puzzle, &model.puzzle.board);
        let placed: BTreeSet<&Vec<Square>> = puzzle.placed.iter().map(|(_, cells)| cells).collect();
        let mut actions = Vec::new();
        for symmetry in board.isometries() {
            let mut fixtures =
                placed.iter().copied().chain(puzzle.gaps.iter().flat_map(|it| &it.zone));
            if symmetry.shifts_grid() && !fixtures.all(|cells| are_diamonds(cells)) {
                continue;
            }
            let carried = |cells: &Vec<Square>| {
                let mut cells: Vec<Square> = cells.iter().map(|&it| symmetry.carry(it)).collect();
                cells.sort_unstable();
                cells
            };
            let has_image = |&Gap { copies, ref zone }: &Gap| {
                puzzle.gaps.contains(&Gap { copies, zone: zone.as_ref().map(carried) })
            };
            if placed.iter().all(|cells| placed.contains(&carried(cells)))
                && puzzle.gaps.iter().all(has_image)
            {
                actions.push(Action::new(model, symmetry, budget)?);
            }
        }
        Ok(Group { actions })
    }

    /// Symmetries that are seen alike from two sides of the board leave equally many packings unchanged,
    /// and so do a symmetry and its inverse. This gives one of each such set but the identity, and
    /// how many it stands for. A lesser stock than the puzzle's own may look otherwise from each side.
    pub fn unlike_actions(&self, has_own_stock: bool) -> Vec<(&Action, usize)> {
        let views = self.actions.iter().filter(|it| it.is_total).take(if has_own_stock {
            usize::MAX
        } else {
            1
        });
        let mut unlike: Vec<(&Action, usize)> = Vec::new();
        for action in &self.actions[1..] {
            let mut seen = views
                .clone()
                .map(|view| view.motion.after(action.motion).after(view.motion.inverse()));
            let place_of = |it: Isometry| {
                unlike.iter().position(|known| [it, it.inverse()].contains(&known.0.motion))
            };
            match seen.find_map(place_of) {
                Some(place) => unlike[place].1 += 1,
                None => unlike.push((action, 1)),
            }
        }
        unlike
    }

    /// Lends each image of a packing that is a packing too, in order, and itself first.
    pub fn each_image(
        &self,
        cover: &Cover,
        packing: &[Placement],
        mut visit: impl FnMut(&Action, &[Placement]),
    ) {
        let (mut used, mut image) = (Vec::new(), Vec::with_capacity(packing.len()));
        if self.actions.iter().any(|action| !action.is_total) {
            used.resize(cover.kinds.len(), 0);
            packing.iter().for_each(|&placement| used[cover.kind_of(placement)] += 1);
        }
        let allows = |copies: &Vec<Copies>| copies.iter().zip(&used).all(|(it, &n)| it.allows(n));
        for action in &self.actions {
            if action.copies.as_ref().is_some_and(allows) && action.carry(packing, &mut image) {
                visit(action, &image);
            }
        }
    }

    /// Chooses a piece that has one copy, and keeps one of each set of its symmetric places, in
    /// rising order. The piece with the fewest such sets wins. Of each set the earliest place is
    /// kept, since the search fills the board in that order and so soonest meets the piece.
    pub fn openings(
        &self,
        cover: &Cover,
        is_single: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Flow<Vec<Opening>> {
        let of_kind = |kind: usize| {
            let keeps = |&number: &usize| {
                let action = &self.actions[number];
                action.is_total && action.kinds[kind] == Some(kind)
            };
            let keeping: Vec<usize> = (0..self.actions.len()).filter(keeps).collect();
            let opening = |placement: Placement| {
                let image = |&number: &usize| self.actions[number].carrying.place(placement);
                keeping.iter().all(|number| image(number) >= Some(placement)).then(|| {
                    let mut spread = keeping.clone();
                    spread.sort_by_key(image);
                    spread.dedup_by_key(|number| image(number));
                    Opening { placement: Some(placement), spread }
                })
            };
            (keeping.len() > 1 && budget.spend(cover.area as u64).is_ok())
                .then(|| cover.placements(kind).filter_map(opening).collect::<Vec<_>>())
        };
        let choices = (0..cover.kinds.len()).filter(|&kind| is_single(kind)).filter_map(of_kind);
        let mut openings = choices.min_by_key(Vec::len).unwrap_or_else(Opening::whole);
        openings.sort_by_key(|opening| opening.placement);
        budget.spend(0).map(|()| openings)
    }
}
