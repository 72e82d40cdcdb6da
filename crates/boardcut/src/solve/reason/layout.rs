//! How the pieces lie: the motions that carry one of them onto the others, whatever its shape.

use super::marked::{Cell, Marked};
use crate::grid::{Grid, Isometry, Lattice, Symmetry, Turn, Turning, other_half, symmetries_of};

/// A set of pieces, as bits.
pub type Pieces = u64;

/// The most pieces of a layout.
pub const MAX_PIECES: usize = 16;

/// The most cells of a piece that are found by eye; twice as many if it has one copy.
const BY_EYE: usize = 5;

/// The same for layouts that differ only in where the pieces lie, and not in how they move.
pub type Kind = Vec<(bool, bool, bool, usize)>;

#[derive(Clone)]
pub struct Layout {
    /// That of the motions. It is that of the diamonds only where the cells' own will not do.
    pub lattice: Lattice,
    /// The first is the identity.
    pub motions: Vec<Isometry>,
    /// A cell that each piece is sure to hold. Each is the image of the first.
    pub seeds: Vec<Cell>,
    /// For each cell, the pieces in which it would have all its copies on the board.
    pub homes: Vec<Pieces>,
    pub carriers: Vec<Carrier>,
    /// If it is two halves that a half turn halves again: whether those lie side by side, and
    /// whether they are mirror images.
    pub halving: Option<(bool, bool)>,
    /// Whether it has plain words, so that an easy puzzle may give it as a clue.
    pub can_be_stated: bool,
}

/// For each piece of a dissection, the motions that carry one piece onto it.
pub struct Choices {
    pub lattice: Lattice,
    pub motions: Vec<Vec<Isometry>>,
}

/// A motion that takes some pieces onto others.
#[derive(Clone)]
pub struct Carrier {
    motion: Isometry,
    /// The pieces that it takes onto a piece; and each of them, with that piece.
    pub domain: Pieces,
    pub pairs: Vec<(usize, usize)>,
    pub images: Vec<Option<Cell>>,
}

impl Layout {
    /// Each motion must take `anchor` to a cell.
    pub fn new(site: &Marked, anchor: Cell, lattice: Lattice, mut motions: Vec<Isometry>) -> Self {
        let image = |cell, motion| site.image_in(lattice, cell, motion);
        motions.sort_by_key(|&it| (it != Isometry::IDENTITY, image(anchor, it)));
        let mut carriers: Vec<Carrier> = Vec::new();
        for (from, first) in motions.iter().enumerate() {
            for (to, second) in motions.iter().enumerate().filter(|&(to, _)| to != from) {
                let motion = second.after(first.inverse());
                let place =
                    carriers.iter().position(|it| it.motion == motion).unwrap_or_else(|| {
                        let images = (0..site.area()).map(|cell| image(cell, motion)).collect();
                        carriers.push(Carrier { motion, domain: 0, pairs: Vec::new(), images });
                        carriers.len() - 1
                    });
                carriers[place].domain |= 1 << from;
                carriers[place].pairs.push((from, to));
            }
        }
        let home = |cell: Cell| {
            let barred = carriers.iter().filter(|it| it.images[cell].is_none_or(|it| it == cell));
            barred.fold((1 << motions.len()) - 1, |pieces: Pieces, it| pieces & !it.domain)
        };
        let mut homes = Vec::from_iter((0..site.area()).map(home));
        let seeds = Vec::from_iter(motions.iter().filter_map(|&it| image(anchor, it)));
        seeds.iter().enumerate().for_each(|(piece, &seed)| homes[seed] &= 1 << piece);
        let mut layout = Layout {
            lattice,
            motions,
            seeds,
            homes,
            carriers,
            halving: None,
            can_be_stated: false,
        };
        layout.halving = layout.halving(site);
        layout.can_be_stated = layout.is_turning() || layout.halving.is_some();
        layout
    }

    /// Most rectangles in four pieces have such layouts. Only on squares are there plain words for them.
    fn halving(&self, site: &Marked) -> Option<(bool, bool)> {
        (site.grid == Grid::Square && site.pieces == 4 && self.is_regular()).then_some(())?;
        let far = site.squares.iter().fold((0, 0), |far, at| (far.0.max(at.0), far.1.max(at.1)));
        [true, false].into_iter().find_map(|is_across| {
            let side = |cell: Cell| {
                let (row, column) = site.squares[cell];
                if is_across { 2 * column < far.1 } else { 2 * row < far.0 }
            };
            let own = || (0..site.area()).filter(|&cell| side(cell) == side(self.seeds[0]));
            // Whether a motion of this kind takes the first piece's half onto itself, or onto the other.
            let takes = |turn: Symmetry, stays: bool, is_own_inverse: bool| {
                let motions = self.motions.iter().filter(|it| it.turn == turn.into());
                motions.filter(|&&it| (it == it.inverse()) == is_own_inverse).any(|&motion| {
                    own().all(|it| {
                        site.image(it, motion).is_some_and(|to| (side(to) == side(it)) == stays)
                    })
                })
            };
            let mirror =
                if is_across { Symmetry::MirrorLeftRight } else { Symmetry::MirrorTopBottom };
            let is_mirrored = !takes(Symmetry::Identity, false, false);
            (takes(Symmetry::HalfTurn, true, true) && (!is_mirrored || takes(mirror, false, true)))
                .then_some((is_across, is_mirrored))
        })
    }

    /// The turns about the centre of the board, if one for each piece keeps its outline.
    pub fn about_centre(site: &Marked, anchor: Cell, turning: Turning) -> Option<Self> {
        let is_cell = |_, image| site.points.contains(&image);
        let mut turns =
            symmetries_of(&site.points, site.grid.turns(turning.and(Turning::NoFlip)), is_cell);
        let power = |turn: Isometry| (1..site.pieces).fold(turn, |power, _| turn.after(power));
        turns.retain(|&turn| power(turn) == Isometry::IDENTITY && site.keeps_grid(anchor, turn));
        (turns.len() == site.pieces && site.pieces > 1)
            .then(|| Layout::new(site, anchor, Lattice::Cells(site.grid), turns))
    }

    /// Those of a dissection, which has more than one if its piece is symmetric. They start from
    /// the piece that holds `anchor`.
    pub fn choices(site: &Marked, anchor: Cell, pieces: &[usize], turning: Turning) -> Choices {
        let within = |lattice| Layout::choices_in(lattice, site, anchor, pieces, turning);
        match within(Lattice::Cells(site.grid)) {
            lacking
                if site.grid.facts().has_diamonds && lacking.motions.iter().any(Vec::is_empty) =>
            {
                within(Lattice::Diamonds)
            }
            choices => choices,
        }
    }

    fn choices_in(
        lattice: Lattice,
        site: &Marked,
        anchor: Cell,
        pieces: &[usize],
        turning: Turning,
    ) -> Choices {
        let mut cells = vec![Vec::new(); site.pieces];
        pieces.iter().enumerate().for_each(|(cell, &piece)| cells[piece].push(cell));
        let (own, mut motions) = (&cells[pieces[anchor]], vec![Vec::new(); site.pieces]);
        let point = |&cell: &Cell| lattice.point(site.squares[cell]);
        let targets = Vec::from_iter(cells.iter().map(|cells| cells.iter().map(point).min()));
        for &turn in lattice.grid().turns(turning) {
            let first = own.iter().map(point).min_by_key(|&it| turn.apply(it));
            for (piece, &target) in targets.iter().enumerate() {
                let Some((first, target)) = first.zip(target) else { continue };
                let motion = Isometry::carrying(turn, first, target);
                let lands = |&it: &Cell| {
                    site.image_in(lattice, it, motion).is_some_and(|it| pieces[it] == piece)
                };
                if own.iter().all(lands)
                    && (lattice == Lattice::Diamonds || site.keeps_grid(anchor, motion))
                {
                    motions[piece].push(motion);
                }
            }
        }
        motions[pieces[anchor]].truncate(1);
        Choices { lattice, motions }
    }

    /// Whether it is one of the layouts with these choices.
    pub fn is_among(&self, choices: &Choices) -> bool {
        self.lattice == choices.lattice
            && choices.motions.iter().all(|own| own.iter().any(|it| self.motions.contains(it)))
    }

    /// Where a motion of its lattice takes a cell.
    pub fn image(&self, site: &Marked, cell: Cell, motion: Isometry) -> Option<Cell> {
        site.image_in(self.lattice, cell, motion)
    }

    /// The cell that must share a piece with this one, if the pieces are made of diamonds.
    pub fn half(&self, site: &Marked, cell: Cell) -> Option<Cell> {
        (self.lattice == Lattice::Diamonds).then(|| site.cell(other_half(site.squares[cell])))?
    }

    /// Whether the outline alone parts two cells, since no piece has room for the copies of both.
    pub fn keeps_apart(&self, a: Cell, b: Cell) -> bool {
        self.homes[a] & self.homes[b] == 0
    }

    /// Whether the pieces of a dissection lie so.
    pub fn fits(&self, site: &Marked, pieces: &[usize]) -> bool {
        let own = || (0..site.area()).filter(|&cell| pieces[cell] == pieces[self.seeds[0]]);
        self.motions.iter().zip(&self.seeds).enumerate().all(|(place, (&motion, &seed))| {
            self.seeds[..place].iter().all(|&other| pieces[other] != pieces[seed])
                && own().all(|it| {
                    self.image(site, it, motion).is_some_and(|it| pieces[it] == pieces[seed])
                })
        }) && own()
            .filter_map(|it| self.half(site, it))
            .all(|it| pieces[it] == pieces[self.seeds[0]])
    }

    /// Whether every motion takes every piece onto a piece, so that no cell has a home of its own.
    pub fn is_group(&self) -> bool {
        self.carriers.len() + 1 == self.motions.len()
    }

    /// Whether they are the turns about the centre.
    pub fn is_turning(&self) -> bool {
        self.is_group() && self.motions.iter().all(|it| !it.turn.is_mirror())
    }

    /// Whether some motion is a symmetry of the whole outline.
    fn is_regular(&self) -> bool {
        self.carriers.iter().any(|it| it.pairs.len() == self.motions.len())
    }

    /// The cells of one piece that a solver must know, to think of it without much search.
    pub fn head_start(&self, site: &Marked) -> usize {
        let slides = self.motions.iter().all(|it| it.turn == Turn::IDENTITY);
        let by_eye = if site.pieces == 2 { 2 * BY_EYE } else { BY_EYE };
        let is_plain = slides || self.is_regular() || site.size <= by_eye + 1;
        if is_plain { 0 } else { site.size - by_eye }
    }

    pub fn kind(&self) -> Kind {
        let kind = |it: &Carrier| {
            let turn = it.motion.turn;
            (turn.is_mirror(), turn == Turn::IDENTITY, turn == turn.inverse(), it.pairs.len())
        };
        let mut kind = Vec::from_iter(self.carriers.iter().map(kind));
        kind.sort_unstable();
        kind
    }

    /// The motions that are sure to carry a piece onto another, if it is one of these.
    pub fn carriers_of(&self, pieces: Pieces) -> impl Iterator<Item = &Carrier> {
        self.carriers.iter().filter(move |it| pieces & !it.domain == 0)
    }
}
