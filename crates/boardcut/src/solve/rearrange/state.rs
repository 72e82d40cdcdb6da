//! The pieces so far, and what follows from each choice about them.
//!
//! A state is a few sets of spots: those that are taken, and those that are possible for each piece.
//! A piece is certain of the taken spots that are possible for it. A choice works on a copy of the
//! sets, so that to take it back is only to drop that copy.

use std::ops::Range;

use super::shapes::{Motion, Shapes, Spot};
use crate::solve::base::Bits;
use crate::solve::base::rows::{Row, Slants, flood};

/// A step to a new state. Each answer lies below just one of the choices that are offered together.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    /// A further piece, and a spot that it covers.
    Add(Motion<'a>, Spot),
    /// A piece, and a spot that it covers or does not.
    Include(usize, Spot),
    Exclude(usize, Spot),
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub motion: Motion<'a>,
    /// It is on the board.
    anchor: Spot,
    /// Whether it has lost a cell, and so may have others that are cut off from its anchor.
    is_stale: bool,
}

pub struct State<'a, const N: usize> {
    pub shapes: &'a Shapes,
    /// The pieces of an answer, and the cells of each if they must all have as many.
    pub wanted: usize,
    size: Option<usize>,
    pub pieces: Vec<Piece<'a>>,
    /// Every spot; and for each bit of a colour, the cells of the board that have it.
    pub spots: Vec<Row<N>>,
    colours: Vec<Vec<Row<N>>>,
    pub slants: Slants,
    /// The sets of each state on the way to this one. Its own start at `top`.
    sets: Vec<Row<N>>,
    top: usize,
    /// For each earlier state, where its sets start, and its number of pieces.
    trail: Vec<(usize, usize)>,
    reached: Vec<Row<N>>,
}

/// Every spot of some rows, in reading order.
#[inline(always)]
pub fn spots_of<const N: usize>(rows: &[Row<N>], first: usize) -> impl Iterator<Item = Spot> {
    (first as i32..).zip(rows).flat_map(|(r, row)| row.into_members().map(move |c| (r, c as i32)))
}

impl<'a, const N: usize> State<'a, N> {
    pub fn new(shapes: &'a Shapes, wanted: usize, size: Option<usize>) -> Self {
        let set = |has: &dyn Fn(Spot) -> bool| {
            let mut rows = vec![Row::EMPTY; shapes.rows];
            let all = (0..2).flat_map(|side| {
                (0..shapes.sites[side].area()).map(move |it| shapes.spot(side, it))
            });
            all.filter(|&it| has(it))
                .for_each(|(row, column)| rows[row as usize].insert(column as usize));
            rows
        };
        let plane = |bit: usize| set(&|spot| shapes.place(spot).look.0 >> bit & 1 == 1);
        State {
            shapes,
            wanted,
            size,
            pieces: Vec::new(),
            spots: set(&|_| true),
            colours: (0..shapes.colour_bits).map(plane).collect(),
            slants: Slants::of(shapes.grid),
            sets: vec![Row::EMPTY; shapes.rows],
            top: 0,
            trail: Vec::new(),
            reached: vec![Row::EMPTY; shapes.board_rows],
        }
    }

    pub fn bytes(&self) -> usize {
        self.sets.capacity() * size_of::<Row<N>>()
    }

    /// The choices that it has made.
    pub fn depth(&self) -> usize {
        self.trail.len()
    }

    #[inline(always)]
    pub fn taken(&self) -> &[Row<N>] {
        &self.sets[self.top..][..self.shapes.rows]
    }

    #[inline(always)]
    pub fn possible(&self, piece: usize) -> &[Row<N>] {
        &self.sets[self.start(piece)..][..self.shapes.rows]
    }

    #[inline(always)]
    fn start(&self, piece: usize) -> usize {
        self.top + (1 + piece) * self.shapes.rows
    }

    #[inline(always)]
    fn has(&self, set: usize, (row, column): Spot) -> bool {
        self.sets[set + row as usize].contains(column as usize)
    }

    #[inline(always)]
    fn toggle(&mut self, set: usize, (row, column): Spot) {
        self.sets[set + row as usize].toggle(column as usize);
    }

    #[inline(always)]
    pub fn is_taken(&self, spot: Spot) -> bool {
        self.has(self.top, spot)
    }

    /// The spots of a row that some piece could cover, and those that several could.
    #[inline(always)]
    pub fn covered(&self, row: usize) -> [Row<N>; 2] {
        let all = (0..self.pieces.len()).map(|piece| self.sets[self.start(piece) + row]);
        all.fold([Row::EMPTY; 2], |[once, twice], own| [once | own, twice | once & own])
    }

    /// The piece at each cell of one side, once every spot is taken.
    pub fn labels(&self, side: usize) -> Vec<u32> {
        let (shapes, mut labels) = (self.shapes, vec![0; self.shapes.sites[side].area()]);
        let rows = [0..shapes.board_rows, shapes.board_rows..shapes.rows][side].clone();
        for piece in 1..self.pieces.len() {
            let own = spots_of(&self.possible(piece)[rows.clone()], rows.start);
            own.for_each(|spot| labels[shapes.place(spot).cell] = piece as u32);
        }
        labels
    }

    /// Makes a choice, and says whether no contradiction follows. Either way, it must be taken back.
    #[inline(always)]
    pub fn choose(&mut self, choice: Choice<'a>) -> bool {
        let end = self.sets.len();
        self.trail.push((self.top, self.pieces.len()));
        self.sets.extend_from_within(self.top..);
        self.top = end;
        let made = match choice {
            Choice::Add(motion, spot) => self.add(motion, spot),
            Choice::Include(piece, spot) => self.include(piece, spot),
            Choice::Exclude(piece, spot) => self.exclude(piece, spot),
        };
        made.is_some() && self.settle().is_some()
    }

    #[inline(always)]
    pub fn take_back(&mut self) {
        if let Some((top, pieces)) = self.trail.pop() {
            self.sets.truncate(std::mem::replace(&mut self.top, top));
            self.pieces.truncate(pieces);
            self.pieces.iter_mut().for_each(|piece| piece.is_stale = false);
        }
    }

    /// Gives up the way back, to save its memory.
    pub fn forget(&mut self) {
        self.sets.drain(..std::mem::take(&mut self.top));
        self.trail.clear();
    }

    /// The cells of a row of the board that a motion carries onto those of a plane with their colours.
    #[inline(always)]
    pub fn landing(&self, Motion { facing, slide }: Motion, plane: &Bits, row: usize) -> Row<N> {
        let point = (row as i32 + slide.0, slide.1);
        let pairs = self.colours.iter().zip(&facing.planes[1..]);
        pairs.fold(facing.window(plane, point), |all, (own, theirs)| {
            let theirs: Row<N> = facing.window(theirs, point);
            all - (own[row] - theirs) - (theirs - own[row])
        })
    }

    #[inline(always)]
    fn add(&mut self, motion: Motion<'a>, spot: Spot) -> Option<()> {
        let (shapes, piece, start) = (self.shapes, self.pieces.len(), self.sets.len());
        let anchor = if shapes.is_on_board(spot) { spot } else { shapes.carry(motion, spot) };
        self.sets.resize(start + shapes.rows, Row::EMPTY);
        self.pieces.push(Piece { motion, anchor, is_stale: false });
        let rows = motion.rows(shapes.board_rows);
        for row in rows.clone() {
            let landing = self.landing(motion, &motion.facing.planes[0], row);
            self.sets[start + row] = landing & (self.spots[row] - self.sets[self.top + row]);
        }
        self.reach(piece, rows.clone());
        let (board, target) = self.sets[start..].split_at_mut(shapes.board_rows);
        for row in rows.clone() {
            board[row] = self.reached[row];
            for column in board[row].into_members() {
                let image = shapes.carry(motion, (row as i32, column as i32));
                target[image.0 as usize - shapes.board_rows].insert(image.1 as usize);
            }
        }
        for row in shapes.board_rows..shapes.rows {
            for column in (self.sets[start + row] & self.sets[self.top + row]).into_members() {
                self.drop_spot(piece, (row as i32, column as i32));
            }
        }
        if motion.facing.is_shifted {
            let is_lone =
                |&it: &Spot| shapes.place(it).half.is_none_or(|half| !self.has(start, half));
            let lone = Vec::from_iter(
                spots_of(&self.sets[start..][rows.clone()], rows.start).filter(is_lone),
            );
            lone.into_iter().try_for_each(|spot| self.exclude(piece, spot))?;
        }
        self.include(piece, anchor)
    }

    /// Finds the possible cells of a piece that are joined to its anchor. They lie in these rows.
    #[inline(always)]
    fn reach(&mut self, piece: usize, rows: Range<usize>) {
        let (start, (row, column)) = (self.start(piece), self.pieces[piece].anchor);
        let (reached, within) =
            (&mut self.reached[rows.clone()], &self.sets[start..][rows.clone()]);
        reached.fill(Row::EMPTY);
        reached[row as usize - rows.start] =
            Row::single(column as usize) & within[row as usize - rows.start];
        flood(reached, within, self.slants);
    }

    /// A spot; and if the piece can only move by whole diamonds, the other half of it.
    #[inline(always)]
    fn with_half(&self, piece: usize, spot: Spot) -> impl Iterator<Item = Spot> + use<N> {
        let is_bound = self.pieces[piece].motion.facing.is_shifted;
        [Some(spot), is_bound.then(|| self.shapes.place(spot).half).flatten()].into_iter().flatten()
    }

    #[inline]
    pub fn include(&mut self, piece: usize, spot: Spot) -> Option<()> {
        for spot in self.with_half(piece, spot) {
            self.has(self.start(piece), spot).then_some(())?;
            if !self.is_taken(spot) {
                let both = [spot, self.shapes.carry(self.pieces[piece].motion, spot)];
                for other in (0..self.pieces.len()).filter(|&other| other != piece) {
                    both.into_iter().try_for_each(|spot| self.exclude(other, spot))?;
                }
                both.into_iter().for_each(|spot| self.toggle(self.top, spot));
            }
        }
        Some(())
    }

    #[inline(always)]
    fn exclude(&mut self, piece: usize, spot: Spot) -> Option<()> {
        let start = self.start(piece);
        for spot in self.with_half(piece, spot) {
            if self.has(start, spot) {
                (!self.is_taken(spot)).then_some(())?;
                self.drop_spot(piece, spot);
            }
        }
        Some(())
    }

    /// Takes a possible spot from a piece, on both shapes.
    #[inline(always)]
    fn drop_spot(&mut self, piece: usize, spot: Spot) {
        self.toggle(self.start(piece), self.shapes.carry(self.pieces[piece].motion, spot));
        self.toggle(self.start(piece), spot);
        self.pieces[piece].is_stale = true;
    }

    /// Draws every consequence.
    #[inline(always)]
    fn settle(&mut self) -> Option<()> {
        loop {
            for piece in 0..self.pieces.len() {
                if self.pieces[piece].is_stale {
                    self.drop_cut_off(piece)?;
                }
                self.size.map_or(Some(()), |size| self.keep_to(size, piece))?;
            }
            let has_taken = self.pieces.len() == self.wanted && self.take_forced()?;
            if !has_taken && self.pieces.iter().all(|piece| !piece.is_stale) {
                return Some(());
            }
        }
    }

    #[inline(always)]
    fn drop_cut_off(&mut self, piece: usize) -> Option<()> {
        let rows = self.pieces[piece].motion.rows(self.shapes.board_rows);
        self.reach(piece, rows.clone());
        for row in rows {
            let lost = self.sets[self.start(piece) + row] - self.reached[row];
            lost.into_members()
                .try_for_each(|column| self.exclude(piece, (row as i32, column as i32)))?;
        }
        self.pieces[piece].is_stale = false;
        Some(())
    }

    /// With every piece known, a spot that only one could cover is its own. Says whether there was one.
    #[inline(always)]
    fn take_forced(&mut self) -> Option<bool> {
        let mut has_taken = false;
        for row in 0..self.shapes.rows {
            let [once, twice] = self.covered(row);
            (once == self.spots[row]).then_some(())?;
            let forced = once - twice - self.sets[self.top + row];
            for piece in 0..if forced.is_empty() { 0 } else { self.pieces.len() } {
                let own = (forced & self.sets[self.start(piece) + row]).into_members();
                own.into_iter()
                    .try_for_each(|column| self.include(piece, (row as i32, column as i32)))?;
                has_taken = true;
            }
        }
        Some(has_taken)
    }

    /// Holds a piece to a number of cells.
    fn keep_to(&mut self, size: usize, piece: usize) -> Option<()> {
        let rows = || self.possible(piece).iter().zip(self.taken()).take(self.shapes.board_rows);
        let (certain, possible) = rows()
            .fold((0, 0), |sum, (&own, &taken)| (sum.0 + (own & taken).len(), sum.1 + own.len()));
        (certain..=possible).contains(&size).then_some(())?;
        if certain < possible && (certain == size || possible == size) {
            let undecided = Vec::from_iter(rows().map(|(&own, &taken)| own - taken));
            let decide = if certain == size { State::exclude } else { State::include };
            spots_of(&undecided, 0).try_for_each(|spot| decide(self, piece, spot))?;
        }
        Some(())
    }
}
