//! The moves that can start at each position.
//!
//! A cover that a symmetry leaves unchanged is made of whole orbits of placements, and covers each
//! orbit of cells alike. So the board is folded: the first cell of each orbit stands for it, and
//! the others become walls. What is left is an ordinary cover, whose moves differ near the fold.

use crate::search::{Budget, Flow, Halt};
use crate::solve::base::{Bits, Set};
use crate::solve::cover::{Carrying, Cover, Stock};

/// So many copies of a kind.
pub type Purchase = (usize, usize);

/// For each scarce kind, a run of bits with a one for each copy that every path to a front has
/// used. So paths that meet have the bits that they all share.
pub type Used = u32;

/// What a move does to those bits.
#[derive(Clone, Copy, Default)]
pub struct Toll {
    run: Used,
    copies: u32,
    /// If any of these is set, too few copies are left.
    pub guard: Used,
}

impl Toll {
    #[inline]
    pub fn after(self, used: Used) -> Used {
        used | (self.run & !((self.run & !used) << self.copies))
    }
}

pub struct Menus {
    /// As those of the cover's tables, once it is folded.
    pub walls: Bits,
    pub length: usize,
    /// At each position, the cells of each move and the number of what it costs.
    pub moves: Vec<Vec<(Set<4>, u16)>>,
    pub purchases: Vec<Purchase>,
    pub tolls: Vec<Toll>,
    pub span: usize,
    /// The pieces of one cell, and the runs of their kinds.
    singles: (usize, Used),
}

impl Menus {
    pub fn new(
        cover: &Cover,
        stock: &Stock,
        symmetry: Option<&Carrying>,
        bytes: usize,
        budget: &Budget,
    ) -> Flow<Self> {
        let placements: usize = cover.moves.iter().map(|laid| laid.starts.len()).sum();
        if 4 * placements * size_of::<(Set<4>, u16)>() > bytes {
            return Err(Halt::Spent);
        }
        let (mut walls, length) = (cover.tables.walls.clone(), cover.length);
        if let Some(Carrying { positions, .. }) = symmetry {
            for at in cover.open.iter() {
                let images = std::iter::successors(Some(at), |&it| Some(positions[it] as usize));
                if images.skip(1).find(|&image| image <= at) != Some(at) {
                    walls.insert(at);
                }
            }
        }
        let moves = vec![Vec::new(); length];
        let mut menus = Menus {
            walls,
            length,
            moves,
            purchases: Vec::new(),
            tolls: Vec::new(),
            span: 0,
            singles: (stock.singles, 0),
        };
        let (mut cells, mut is_plain) = (Vec::new(), true);
        for kind in (0..cover.kinds.len()).filter(|&kind| stock.left(kind) > 0) {
            cover.each_placement(kind, budget, |first| {
                let mut copies = 0;
                cells.clear();
                let mut add = |placement| {
                    cells.extend(cover.cells(placement));
                    (copies, is_plain) = (copies + 1, is_plain && cover.kind_of(placement) == kind);
                    placement >= first
                };
                let is_whole = match symmetry {
                    Some(symmetry) => symmetry.each_in_orbit(first, add),
                    None => add(first),
                };
                cells.sort_unstable();
                if is_whole && copies <= stock.left(kind) && cells.is_sorted_by(|a, b| a < b) {
                    menus.add(&mut cells, (kind, copies));
                }
            })?;
        }
        menus.set_tolls(stock);
        // A link pays for one kind, so a symmetry that turns one kind into another is too much.
        if is_plain { Ok(menus) } else { Err(Halt::Spent) }
    }

    /// The scarcest kinds get runs, for as long as the bits last.
    fn set_tolls(&mut self, stock: &Stock) {
        let mut kinds = Vec::from_iter(0..stock.rations.len());
        kinds.sort_by_key(|&kind| stock.left(kind));
        let (mut runs, mut free) = (vec![0; kinds.len()], Used::MAX);
        for kind in kinds {
            if stock.left(kind) <= free.count_ones() as usize {
                runs[kind] = free & !free.unbounded_shl(stock.left(kind) as u32);
                free -= runs[kind];
            }
            self.singles.1 |= if stock.rations[kind].size == 1 { runs[kind] } else { 0 };
        }
        let toll = |&(kind, copies): &Purchase| {
            let (run, copies): (Used, _) = (runs[kind], copies as u32);
            Toll { run, copies, guard: run & !(run >> copies) }
        };
        self.tolls = self.purchases.iter().map(toll).collect();
    }

    /// The most pieces of one cell that could be left.
    #[inline]
    pub fn singles_left(&self, used: Used) -> usize {
        self.singles.0 - (used & self.singles.1).count_ones() as usize
    }

    fn add(&mut self, cells: &mut Vec<usize>, purchase: Purchase) {
        cells.retain(|&at| !self.walls.contains(at));
        let offsets = cells.iter().map(|at| at - cells[0]);
        self.span = self.span.max(cells[cells.len() - 1] - cells[0] + 1);
        let number = self.purchases.iter().rposition(|&it| it == purchase).unwrap_or_else(|| {
            self.purchases.push(purchase);
            self.purchases.len() - 1
        });
        self.moves[cells[0]].push((Bits::of(offsets.filter(|&it| it < 256), 0), number as u16));
    }
}
