//! The rules that ask how far a piece could still spread, and whether it would find its share.

use super::finding::{Fault, Finding, Need, Why};
use super::layout::Pieces;
use super::marked::{Cell, Marked};
use super::survey::Survey;
use crate::solve::base::{Set, ones};

struct Reach<'a, const N: usize> {
    survey: &'a Survey<'a>,
    /// For each cell, the neighbours that no cut parts it from.
    ways: Vec<Set<N>>,
    /// The cells of each patch, and of each kind of mark.
    patches: Vec<Set<N>>,
    marks: Vec<Set<N>>,
    /// Twin patches, of which every piece holds one.
    families: Vec<Set<N>>,
    /// For each piece, the cells that could lie in it.
    homes: Vec<Set<N>>,
    /// For each number, the cells of the patches that have more cells than that; and likewise for
    /// each kind of mark.
    larger: Vec<Set<N>>,
    richer: Vec<Vec<Set<N>>>,
}

pub fn findings(survey: &Survey) -> Result<Vec<Finding>, Fault> {
    match survey.site.area() {
        ..=64 => Reach::<1>::new(survey).findings(),
        65..=128 => Reach::<2>::new(survey).findings(),
        _ => Reach::<{ Marked::MAX_AREA.div_ceil(64) }>::new(survey).findings(),
    }
}

impl<'a, const N: usize> Reach<'a, N> {
    fn new(survey: &'a Survey<'a>) -> Self {
        let Survey { site, state, .. } = survey;
        let mut ways = vec![Set::EMPTY; site.area()];
        let (mut patches, mut marks) = (ways.clone(), vec![Set::EMPTY; site.shares.len()]);
        for &[a, b] in site.edges.iter().filter(|&&[a, b]| !state.are_parted(a, b)) {
            ways[a].insert(b);
            ways[b].insert(a);
        }
        for (cell, (&patch, mark)) in state.patch.iter().zip(&site.marks).enumerate() {
            patches[patch].insert(cell);
            mark.inspect(|&kind| marks[kind].insert(cell));
        }
        let family = |patch: Cell| {
            let twins = survey.twins(patch).map(|twin| patches[state.patch[twin]]);
            Some(twins.fold(patches[patch], |all, twin| all | twin))
                .filter(|it| it.first() == Some(patch))
        };
        let families =
            state.patches().filter(|&it| survey.has_all_twins(it)).filter_map(family).collect();
        let mut homes = vec![Set::EMPTY; site.pieces.min(Pieces::BITS as usize)];
        for patch in state.patches() {
            ones(survey.likely[patch])
                .for_each(|piece| homes[piece] = homes[piece] | patches[patch]);
        }
        let exceeding = |most: usize, amount: &dyn Fn(Cell) -> usize| {
            let mut sets = vec![Set::EMPTY; most + 1];
            for patch in state.patches() {
                sets[..amount(patch)].iter_mut().for_each(|set| *set = *set | patches[patch]);
            }
            sets
        };
        let larger = exceeding(site.size, &|patch| survey.sizes[patch]);
        let richer = (0..)
            .zip(&site.shares)
            .map(|(kind, &share)| exceeding(share, &|patch| survey.tally(patch, kind)))
            .collect();
        Reach { survey, ways, patches, marks, families, homes, larger, richer }
    }

    /// A patch, and all the cells that do not [clash](Survey::clash) with it.
    fn free(&self, patch: Cell) -> Set<N> {
        let Survey { site, state, sizes, likely, .. } = self.survey;
        let mut free = ones(likely[patch]).fold(Set::EMPTY, |all, piece| all | self.homes[piece]);
        free = free - self.larger[site.size - sizes[patch]];
        for (kind, richer) in self.richer.iter().enumerate() {
            free = free - richer[site.shares[kind] - self.survey.tally(patch, kind)];
        }
        let twins = self.survey.twins(patch).map(|twin| state.patch[twin]);
        let barred = state.parted_from(patch).chain(twins);
        barred.fold(free, |free, other| free - self.patches[other]) | self.patches[patch]
    }

    fn findings(&self) -> Result<Vec<Finding>, Fault> {
        let mut findings = Vec::new();
        for patch in self.survey.state.patches().filter(|&patch| self.catches_eye(patch)) {
            let free = self.free(patch);
            let (reach, known) = (self.spread(patch, free, free), findings.len());
            self.lack(patch, reach).map_or(Ok(()), |need| Err(Fault::Lacks(patch, need)))?;
            self.share(patch, reach, &mut findings);
            if findings.len() == known {
                self.connect(patch, reach, &mut findings);
            }
        }
        Ok(findings)
    }

    /// Nobody starts from a lone, blank cell that is open all round.
    fn catches_eye(&self, patch: Cell) -> bool {
        let Survey { site, sizes, .. } = self.survey;
        sizes[patch] > 1
            || site.marks[patch].is_some()
            || self.ways[patch].len() < site.grid.neighbours(site.squares[patch]).count()
    }

    /// The marks and twins that a piece must take, since it can reach no others.
    fn share(&self, patch: Cell, reach: Set<N>, findings: &mut Vec<Finding>) {
        let Survey { site, state, .. } = self.survey;
        let mut take =
            |cell, need| findings.push(Finding { cells: [patch, cell], why: Why::Share(need) });
        for (kind, &marks) in self.marks.iter().enumerate() {
            if (marks & reach).len() == site.shares[kind] {
                ((marks & reach) - self.patches[patch])
                    .iter()
                    .for_each(|it| take(it, Need::Marks(kind)));
            }
        }
        for twins in self.families.iter().map(|&family| family & reach) {
            let first = twins.first().filter(|&cell| state.patch[cell] != patch);
            if let Some(cell) =
                first.filter(|&it| twins - self.patches[state.patch[it]] == Set::EMPTY)
            {
                take(cell, Need::Twin(cell));
            }
        }
    }

    /// The neighbours that a piece cannot do without.
    fn connect(&self, patch: Cell, reach: Set<N>, findings: &mut Vec<Finding>) {
        let mut others = reach - self.patches[patch];
        for cell in self.patches[patch].iter() {
            while let Some(near) = (self.ways[cell] & others).first() {
                let other = self.patches[self.survey.state.patch[near]];
                others = others - other;
                // A flood that gets all round the neighbour would go on to all the rest.
                let rim = other.iter().fold(Set::EMPTY, |rim, it| rim | self.ways[it]);
                let why = self.lack(patch, self.spread(cell, reach - other, rim)).map(Why::Connect);
                findings.extend(why.map(|why| Finding { cells: [cell, near], why }));
            }
        }
    }

    /// The free cells that can be reached from one; or all of them, if it reaches every free cell
    /// of `enough`.
    fn spread(&self, start: Cell, free: Set<N>, enough: Set<N>) -> Set<N> {
        let mut front = Set::EMPTY;
        front.insert(start);
        let mut left = free - front;
        while front != Set::EMPTY {
            if left & enough == Set::EMPTY {
                return free;
            }
            front = front.iter().fold(Set::EMPTY, |next, cell| next | self.ways[cell]) & left;
            left = left - front;
        }
        free - left
    }

    /// What the piece of a patch would not find among some cells.
    fn lack(&self, patch: Cell, reach: Set<N>) -> Option<Need> {
        let site = self.survey.site;
        let is_short = |&kind: &usize| (self.marks[kind] & reach).len() < site.shares[kind];
        let missed = || self.families.iter().find(|&&family| family & reach == Set::EMPTY);
        ((self.patches[patch] - reach).first().map(Need::Rest))
            .or_else(|| (0..self.marks.len()).find(is_short).map(Need::Marks))
            .or_else(|| (reach.len() < site.size).then_some(Need::Cells))
            .or_else(|| missed()?.first().map(Need::Twin))
    }
}

#[cfg(test)]
mod tests {
    use super::{Marked, Reach, Survey};
    use crate::grid::Turning;
    use crate::search::Control;
    use crate::solve::base::Chance;
    use crate::solve::reason::{Atlas, State};

    #[test]
    fn the_free_cells_are_those_that_do_not_clash() {
        let (mut chance, mut compared) = (Chance::new(1, 0), 0);
        for (text, pieces) in [("A##B\n#AB#\n#A##\n###A", 2), ("A##A#B\n#B##A#\n##B###\nA####B", 4)]
        {
            let site = &Marked::new(&text.parse().unwrap(), pieces);
            let atlas = Atlas::new(site, 0, Turning::Flip, &Control::new()).unwrap();
            let layouts = atlas.layouts.iter().map(Some).chain([None]);
            for layout in layouts.cycle().take(200) {
                let mut state = State::new(site);
                while layout.is_none_or(|it| state.carry(site, it).is_ok())
                    && let Ok(survey) = Survey::new(site, &state, layout)
                {
                    let reach = Reach::<1>::new(&survey);
                    for patch in state.patches() {
                        let is_free = |&cell: &usize| {
                            state.are_joined(patch, cell) || survey.clash(patch, cell).is_none()
                        };
                        assert!(reach.free(patch).iter().eq((0..site.area()).filter(is_free)));
                        compared += 1;
                    }
                    let open = Vec::from_iter(state.open_edges(site));
                    let Some(side) = chance.among(&open) else {
                        break;
                    };
                    _ = state.learn(side, chance.below(3) > 0);
                }
            }
        }
        assert!(compared > 1000);
    }
}
