//! The search of one patch. It must cover some cells, and its pieces may reach onto any that are bare.

use super::floor::Floor;
use crate::search::explore::Backtrack;
use crate::solve::base::Chance;
use crate::solve::cover::Placement;

/// A cell has this weight, and gains more each time that a search ends there. The cell with the
/// fewest ways for its weight is covered next.
const WEIGHT: u32 = 4;
const BLAME: u32 = 3;
/// A placement is tried the later for each way that its cells have, by up to so much at random,
/// and by so much for each copy by which its kind is ahead of its share.
const NOISE: usize = 40;
const HASTE: f64 = 10.0;
/// One that lay there before is tried so much sooner, since most of a patch is sound.
const HABIT: i64 = 50;

pub struct Mending<'m, 'a> {
    floor: &'m mut Floor<'a>,
    owed: Vec<usize>,
    /// In order.
    lifted: &'m [Placement],
    blame: &'m mut [u32],
    chance: &'m mut Chance,
    pub laid: Vec<Placement>,
}

impl<'m, 'a> Mending<'m, 'a> {
    pub fn new(
        floor: &'m mut Floor<'a>,
        (owed, lifted): (Vec<usize>, &'m [Placement]),
        blame: &'m mut [u32],
        chance: &'m mut Chance,
    ) -> Self {
        Mending { floor, owed, lifted, blame, chance, laid: Vec::new() }
    }

    /// The copies by which a kind is ahead of, or behind, what its limits ask of so much of the board.
    fn lead(&self, kind: usize) -> f64 {
        let Floor { cover, stock, covered, .. } = &*self.floor;
        let (copies, done) = (stock.copies(kind), *covered as f64 / cover.area as f64);
        let used = (copies.most - stock.left(kind)) as f64;
        used - used.clamp(done * copies.least as f64, done * copies.most as f64)
    }
}

impl Backtrack for Mending<'_, '_> {
    /// The most promising last.
    type Options = Vec<(i64, Placement)>;
    const STEPS: u64 = 200;

    fn options(&mut self) -> Option<Self::Options> {
        let floor = &*self.floor;
        let bare = self.owed.iter().copied().filter(|&at| floor.owner(at).is_none());
        let tightest = bare.min_by_key(|&at| (floor.ways(at) << 16) / (WEIGHT + self.blame[at]))?;
        if floor.ways(tightest) == 0 {
            self.blame[tightest] += BLAME;
        }
        let mut options = Vec::new();
        for placement in floor.fitting(tightest) {
            let (kind, ways) = (
                floor.cover.kind_of(placement),
                floor.cover.cells(placement).map(|at| floor.ways(at)),
            );
            let rank = i64::from(ways.sum::<u32>()) + (HASTE * self.lead(kind)) as i64;
            let rank = rank - HABIT * i64::from(self.lifted.binary_search(&placement).is_ok());
            options.push((-rank - self.chance.below(NOISE) as i64, placement));
        }
        options.sort_unstable();
        Some(options)
    }

    fn advance(&mut self, options: &mut Self::Options) -> bool {
        let next =
            std::iter::from_fn(|| options.pop()).find(|&(_, placement)| self.floor.lay(placement));
        self.laid.extend(next.map(|(_, placement)| placement));
        next.is_some()
    }

    fn retreat(&mut self, _: &Self::Options) {
        if let Some(placement) = self.laid.pop() {
            self.floor.lift(placement);
        }
    }
}
