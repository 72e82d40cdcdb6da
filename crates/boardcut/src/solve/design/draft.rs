//! A puzzle in the making: an answer, and marks that it shares equally. Both can be nudged.

use super::chance::Chance;
use crate::solve::reason::{Cell, Layout, Site};

#[derive(Clone)]
pub struct Draft<'a> {
    pub site: Site,
    /// The piece of each cell, numbered as in the layout.
    pub pieces: Vec<usize>,
    /// Without it the answer stays as it is.
    layout: Option<&'a Layout>,
    /// The marks that were added, and so may move.
    placed: Vec<Cell>,
}

/// A mark's place in `placed`, and the cell that it came from.
pub struct Move(usize, Cell);

impl<'a> Draft<'a> {
    pub fn new(site: &Site, pieces: &[usize], layout: Option<&'a Layout>) -> Self {
        let number = |&piece: &usize| {
            let place = |it: &Layout| it.seeds.iter().position(|&seed| pieces[seed] == piece);
            layout.and_then(place).unwrap_or(piece)
        };
        let pieces = pieces.iter().map(number).collect();
        Draft { site: site.clone(), pieces, layout, placed: Vec::new() }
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

    /// Moves a mark within its piece, and swaps it with any added mark that is there.
    pub fn move_mark(&mut self, chance: &mut Chance) -> Move {
        let place = chance.below(self.placed.len());
        let from = self.placed[place];
        let is_open = |&cell: &Cell| {
            self.pieces[cell] == self.pieces[from]
                && self.site.marks[cell] != self.site.marks[from]
                && (self.site.marks[cell].is_none() || self.placed.contains(&cell))
        };
        let to = chance.among(&Vec::from_iter((0..self.site.area()).filter(is_open)));
        self.undo(Move(place, to.unwrap_or(from)));
        Move(place, from)
    }

    pub fn undo(&mut self, Move(place, to): Move) {
        let from = self.placed[place];
        self.site.marks.swap(from, to);
        self.placed.iter_mut().filter(|it| **it == to).for_each(|it| *it = from);
        self.placed[place] = to;
    }

    /// Tries so many times to hand a cell to the next piece, and its twins likewise.
    pub fn reshape(&mut self, tries: usize, chance: &mut Chance) {
        let Some(layout) = self.layout else { return };
        for _ in 0..tries {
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
        let twins = |piece: usize| -> Option<Vec<Cell>> {
            let source = site.image(cell, layout.motions[piece].inverse())?;
            layout.motions.iter().map(|&motion| site.image(source, motion)).collect()
        };
        let (old, new) = (twins(self.pieces[cell])?, twins(to)?);
        let may_move = |it: &Cell| {
            new.contains(it) && site.marks[*it] == site.marks[cell] && !layout.seeds.contains(it)
        };
        old.iter().all(may_move).then_some(())?;
        new.iter().enumerate().for_each(|(piece, &it)| self.pieces[it] = piece);
        if !site.hangs_together(layout.seeds[0], site.size, |it| self.pieces[it] == 0) {
            old.iter().enumerate().for_each(|(piece, &it)| self.pieces[it] = piece);
        }
        Some(())
    }
}
