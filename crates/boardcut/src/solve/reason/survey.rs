//! What each patch holds, and the rules that can be seen from that at a glance.

use super::finding::{Clash, Fault, Finding, Need, Why};
use super::layout::{Layout, Pieces};
use super::marked::{Cell, Marked};
use super::state::State;

/// Its lists are indexed by patch.
pub struct Survey<'a> {
    pub site: &'a Marked,
    pub state: &'a State,
    layout: Option<&'a Layout>,
    pub sizes: Vec<usize>,
    /// The marks of each kind.
    tallies: Vec<usize>,
    /// Bits for the kinds that it may hold, which spare most looks at the tallies.
    kinds: Vec<u64>,
    /// The pieces that it could lie in: by its own cells, and by what is known of their copies.
    homes: Vec<Pieces>,
    pub likely: Vec<Pieces>,
    /// For each cell, one cell of the stretch of its patch that hangs together.
    parts: Vec<Cell>,
}

impl<'a> Survey<'a> {
    /// Everything must have been carried.
    pub fn new(
        site: &'a Marked,
        state: &'a State,
        layout: Option<&'a Layout>,
    ) -> Result<Self, Fault> {
        let (area, width) = (site.area(), site.shares.len());
        let (mut sizes, mut kinds) = (vec![0; area], vec![0; area]);
        let mut tallies = vec![0; area * width];
        for (cell, (&patch, mark)) in state.patch.iter().zip(&site.marks).enumerate() {
            sizes[patch] += 1;
            if let Some(kind) = *mark {
                tallies[patch * width + kind] += 1;
                kinds[patch] |= 1 << (kind % 64);
                if tallies[patch * width + kind] > site.shares[kind] {
                    return Err(Fault::Excess(cell, Some(kind)));
                }
            }
        }
        let homes = layout.map_or_else(|| vec![1; area], |layout| state.homes(layout));
        let (likely, parts) = (homes.clone(), site.parts(|a, b| state.are_joined(a, b)));
        let mut survey =
            Survey { site, state, layout, sizes, tallies, kinds, homes, likely, parts };
        survey.mind_copies();
        for patch in state.patches() {
            if survey.sizes[patch] > site.size {
                return Err(Fault::Excess(patch, None));
            } else if survey.likely[patch] == 0 {
                return Err(Fault::Homeless(patch));
            } else if let Some(twin) = survey.twins(patch).find(|&it| state.patch[it] == patch) {
                return Err(Fault::Twins(patch, twin));
            }
        }
        Ok(survey)
    }

    /// A cell cannot lie in a piece if one of its copies would then land in the wrong one.
    fn mind_copies(&mut self) {
        let Some(layout) = self.layout.filter(|it| !it.is_group()) else { return };
        for (cell, &patch) in self.state.patch.iter().enumerate() {
            for carrier in layout.carriers.iter().filter(|it| it.domain & self.homes[patch] != 0) {
                let Some(image) = carrier.images[cell] else { continue };
                let homes = self.homes[self.state.patch[image]];
                let barred = carrier.pairs.iter().filter(|(_, to)| homes >> to & 1 == 0);
                barred.for_each(|(from, _)| self.likely[patch] &= !(1 << from));
            }
        }
    }

    pub fn tally(&self, patch: Cell, kind: usize) -> usize {
        self.tallies[patch * self.site.shares.len() + kind]
    }

    /// The cells that are sure to be copies of this one, in other pieces.
    pub fn twins(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let homes = self.homes[self.state.patch[cell]];
        let carriers = self.layout.into_iter().flat_map(move |it| it.carriers_of(homes));
        carriers.filter_map(move |it| it.images[cell])
    }

    /// Whether each piece is sure to hold this cell or one of its twins.
    pub fn has_all_twins(&self, cell: Cell) -> bool {
        self.layout.is_some() && self.twins(cell).count() + 1 == self.site.pieces
    }

    /// Why two cells of different patches cannot share a piece.
    pub fn clash(&self, cell: Cell, other: Cell) -> Option<Clash> {
        let (a, b) = (self.state.patch[cell], self.state.patch[other]);
        let twin = || self.twins(cell).find(|&it| self.state.patch[it] == b).map(Clash::Twins);
        match self.bar(a, b) {
            // Twins are a plainer reason than a count of cells.
            bar @ (None | Some(Clash::Size)) => twin().or(bar),
            bar => bar,
        }
    }

    /// The same for two patches, but without a look at their twins.
    #[inline(always)]
    fn bar(&self, a: Cell, b: Cell) -> Option<Clash> {
        if self.state.are_parted(a, b) {
            return Some(Clash::Cut);
        } else if self.likely[a] & self.likely[b] == 0 {
            return Some(Clash::Homes);
        }
        let shares = if self.kinds[a] & self.kinds[b] == 0 { &[] } else { &self.site.shares[..] };
        let is_over = |&kind: &usize| self.tally(a, kind) + self.tally(b, kind) > shares[kind];
        let marks = (0..shares.len()).find(is_over).map(Clash::Marks);
        marks.or_else(|| (self.sizes[a] + self.sizes[b] > self.site.size).then_some(Clash::Size))
    }

    /// The sides that must be cut.
    pub fn cuts(&self) -> impl Iterator<Item = Finding> {
        self.state.open_edges(self.site).filter_map(|cells @ [a, b]| {
            Some(Finding { cells, why: Why::Clash(self.clash(a, b)?) })
        })
    }

    /// The parts that are too small for a piece, and have one way to grow.
    pub fn ways_out(&self) -> Result<Vec<Finding>, Fault> {
        let area = self.site.area();
        let (mut ways, mut sizes) = (vec![None; area], vec![0; area]);
        let mut has_choice = vec![false; area];
        self.parts.iter().for_each(|&part| sizes[part] += 1);
        for [a, b] in self.state.open_edges(self.site) {
            for way @ [from, to] in [[a, b], [b, a]] {
                let [_, first] = *ways[self.parts[from]].get_or_insert(way);
                has_choice[self.parts[from]] |= !self.state.are_joined(first, to);
            }
        }
        let is_short = |&part: &Cell| (1..self.site.size).contains(&sizes[part]);
        let way = |part: Cell| ways[part].ok_or(Fault::Lacks(part, Need::Cells));
        let shut_in = (0..area).filter(is_short).filter(|&part| !has_choice[part]);
        shut_in.map(|part| Ok(Finding { cells: way(part)?, why: Why::WayOut })).collect()
    }

    /// The open sides of the areas that the cuts fence in with room for just one piece.
    pub fn fenced(&self) -> Result<Vec<Finding>, Fault> {
        let areas = self.site.parts(|a, b| !self.state.are_parted(a, b));
        let mut sizes = vec![0; areas.len()];
        areas.iter().for_each(|&area| sizes[area] += 1);
        if let Some(area) = sizes.iter().position(|size| size % self.site.size != 0) {
            return Err(Fault::Fenced(area, sizes[area]));
        }
        let own =
            self.state.open_edges(self.site).filter(|&[a, _]| sizes[areas[a]] == self.site.size);
        Ok(own.map(|cells| Finding { cells, why: Why::Fenced }).collect())
    }

    /// The patches that just one piece can take, where the outline alone says which.
    pub fn only_homes(&self) -> impl Iterator<Item = Finding> {
        self.state.patches().filter(|&it| self.likely[it].is_power_of_two()).filter_map(|patch| {
            let seed = self.layout?.seeds[self.likely[patch].trailing_zeros() as usize];
            let is_new = !self.state.are_joined(patch, seed);
            is_new.then_some(Finding { cells: [patch, seed], why: Why::Only })
        })
    }

    /// The patches that clash with all but one of a neighbour and its twins.
    pub fn only_twins(&self) -> Result<Vec<Finding>, Fault> {
        let seeds = self.layout.filter(|it| !it.is_group()).map(|it| it.seeds[0]);
        let to_seed = self.state.patches().filter_map(|patch| Some([patch, seeds?]));
        let cut = self.site.edges.iter().filter(|&&[a, b]| self.state.are_parted(a, b));
        let mut findings = Vec::new();
        for [cell, other] in cut.flat_map(|&[a, b]| [[a, b], [b, a]]).chain(to_seed) {
            let family = || self.twins(other).chain([other]);
            if self.has_all_twins(other) && family().all(|it| !self.state.are_joined(cell, it)) {
                let mut free = family().filter(|&it| self.clash(cell, it).is_none());
                match (free.next(), free.next()) {
                    (None, _) => return Err(Fault::Shunned(cell, other)),
                    (Some(only), None) => {
                        findings.push(Finding { cells: [cell, only], why: Why::Only });
                    }
                    _ => {}
                }
            }
        }
        Ok(findings)
    }
}
