//! A puzzle in the making: an answer, and marks that it shares equally.

use crate::solve::base::Chance;
use crate::solve::reason::{Cell, Layout, Marked, State};

/// For each cell, the tries at reshaping that leave no trace of the first answer.
const SHUFFLES: usize = 60;

pub struct Draft {
    pub site: Marked,
    /// The piece of each cell, numbered as in the layout.
    pub pieces: Vec<usize>,
    /// The marks that were added, and so may move.
    placed: Vec<Cell>,
}

/// The marks as they lay.
pub struct Before(Vec<Option<usize>>, Vec<Cell>);

impl Draft {
    /// With this answer; or, given its layout, a random one that is reached from it.
    pub fn new(
        site: &Marked,
        pieces: &[usize],
        layout: Option<&Layout>,
        chance: &mut Chance,
    ) -> Self {
        let number = |&piece: &usize| {
            let place = |it: &Layout| it.seeds.iter().position(|&seed| pieces[seed] == piece);
            layout.and_then(place).unwrap_or(piece)
        };
        let pieces = pieces.iter().map(number).collect();
        let mut draft = Draft { site: site.clone(), pieces, placed: Vec::new() };
        layout.inspect(|layout| draft.reshape(layout, chance));
        draft
    }

    pub fn marks(&self) -> usize {
        self.placed.len()
    }

    fn free_cell(&self, piece: usize, chance: &mut Chance) -> Option<Cell> {
        let is_free = |&cell: &Cell| self.pieces[cell] == piece && self.site.marks[cell].is_none();
        chance.among(&Vec::from_iter((0..self.site.area()).filter(is_free)))
    }

    /// Puts one more mark in each piece, if there is room.
    pub fn add_mark(&mut self, name: &str, chance: &mut Chance) -> Option<()> {
        let cells = (0..self.site.pieces).map(|piece| self.free_cell(piece, chance));
        let (cells, site) = (cells.collect::<Option<Vec<_>>>()?, &mut self.site);
        let kind = site.names.iter().position(|it| it == name).unwrap_or_else(|| {
            site.names.push(name.into());
            site.shares.push(0);
            site.names.len() - 1
        });
        site.shares[kind] += 1;
        cells.iter().for_each(|&cell| site.marks[cell] = Some(kind));
        self.placed.extend(cells);
        Some(())
    }

    /// The same draft without one kind of mark. The last kind takes its name, so that the letters
    /// leave no gap.
    pub fn without(&self, kind: usize) -> Self {
        let (mut site, mut placed) = (self.site.clone(), self.placed.clone());
        placed.retain(|&cell| site.marks[cell] != Some(kind));
        site.names.pop();
        site.shares.swap_remove(kind);
        for mark in &mut site.marks {
            *mark = mark.filter(|&it| it != kind);
            *mark = mark.map(|it| if it == site.names.len() { kind } else { it });
        }
        Draft { site, pieces: self.pieces.clone(), placed }
    }

    /// Moves a mark at random; or else two of a kind, to either side of a cut that a solver
    /// has not found yet.
    pub fn move_marks(&mut self, known: &State, chance: &mut Chance) -> Before {
        let before = Before(self.site.marks.clone(), self.placed.clone());
        let from = self.placed[chance.below(self.placed.len())];
        let (kind, all) = (self.site.marks[from], 0..self.site.area());
        let cuts = known.open_edges(&self.site).filter(|&[a, b]| self.pieces[a] != self.pieces[b]);
        let Some(ends) = chance.among(&Vec::from_iter(cuts)).filter(|_| chance.below(2) == 0)
        else {
            let piece = all.filter(|&cell| self.pieces[cell] == self.pieces[from]).collect();
            self.move_mark(from, piece, chance);
            return before;
        };
        for end in ends {
            let is_like =
                |&it: &Cell| self.site.marks[it] == kind && self.pieces[it] == self.pieces[end];
            let from = chance.among(&Vec::from_iter(self.placed.iter().copied().filter(is_like)));
            if let Some(from) = from.filter(|&it| !known.are_joined(it, end)) {
                self.move_mark(
                    from,
                    all.clone().filter(|&it| known.are_joined(it, end)).collect(),
                    chance,
                );
            }
        }
        before
    }

    /// To one of some cells of its piece. It changes places with any added mark that is there.
    fn move_mark(&mut self, from: Cell, mut cells: Vec<Cell>, chance: &mut Chance) {
        let marks = &mut self.site.marks;
        cells.retain(|it| {
            marks[*it] != marks[from] && (marks[*it].is_none() || self.placed.contains(it))
        });
        let Some(to) = chance.among(&cells) else { return };
        marks.swap(from, to);
        if marks[from].is_none() {
            self.placed.iter_mut().filter(|it| **it == from).for_each(|it| *it = to);
        }
    }

    pub fn undo(&mut self, Before(marks, placed): Before) {
        (self.site.marks, self.placed) = (marks, placed);
    }

    /// Again and again, hands a cell to the next piece, and its twins likewise.
    fn reshape(&mut self, layout: &Layout, chance: &mut Chance) {
        for _ in 0..SHUFFLES * self.site.area() {
            let cell = chance.below(self.site.area());
            let near = chance.among(&self.site.neighbours[cell]);
            if let Some(piece) =
                near.map(|it| self.pieces[it]).filter(|&it| it != self.pieces[cell])
            {
                self.hand_over(layout, cell, piece);
            }
        }
    }

    fn hand_over(&mut self, layout: &Layout, cell: Cell, to: usize) -> Option<()> {
        let site = &self.site;
        // One in each piece, and then likewise for the other half of a diamond.
        let twins = |piece: usize| -> Option<Vec<Cell>> {
            let source = layout.image(site, cell, layout.motions[piece].inverse())?;
            let twins = layout.motions.iter().map(|&motion| layout.image(site, source, motion));
            let mut twins: Vec<Cell> = twins.collect::<Option<_>>()?;
            twins.extend(Vec::from_iter(twins.iter().map_while(|&it| layout.half(site, it))));
            Some(twins)
        };
        let (old, new) = (twins(self.pieces[cell])?, twins(to)?);
        let may_move = |it: &Cell| {
            new.contains(it) && site.marks[*it] == site.marks[cell] && !layout.seeds.contains(it)
        };
        old.iter().all(may_move).then_some(())?;
        (0..site.pieces).cycle().zip(&new).for_each(|(piece, &it)| self.pieces[it] = piece);
        if site.flood(layout.seeds[0], |_, it| self.pieces[it] == 0).len() != site.size {
            (0..site.pieces).cycle().zip(&old).for_each(|(piece, &it)| self.pieces[it] = piece);
        }
        Some(())
    }
}
