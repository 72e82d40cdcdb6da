//! The cuts that have been met. A search meets a cut once for each filling, and it must count once.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::Rearrangement;
use super::shapes::Shapes;
use crate::error::Result;
use crate::grid::Convention;
use crate::search::parallel::lock;
use crate::search::{Control, Flow, Outcome};
use crate::solve::asking::{Visitor, hand_over};
use crate::solve::base::renumbered;

/// The bytes of an entry besides its words, in a table that may be half empty.
const ENTRY_BYTES: usize = 80;

pub struct Register<'a, 'v> {
    shapes: &'a Shapes,
    pieces: usize,
    convention: Convention,
    control: &'a Control<'a>,
    /// A bit for each symmetry that is a reflection.
    mirrors: u16,
    ledger: Mutex<Ledger<'v>>,
    is_listing: bool,
}

#[derive(Default)]
struct Ledger<'v> {
    /// For the least cut of each class, the symmetries that carry it onto those that have been met.
    /// Where pieces may not be turned over, a class need not have every image.
    classes: FxHashMap<Box<[u64]>, u16>,
    fixed: u64,
    by_rotation: u64,
    largest: usize,
    visitor: Option<Visitor<'v, Rearrangement>>,
}

impl<'a, 'v> Register<'a, 'v> {
    pub fn new(
        (shapes, pieces): (&'a Shapes, usize),
        convention: Convention,
        control: &'a Control,
        visitor: Option<Visitor<'v, Rearrangement>>,
    ) -> Self {
        let mirrors =
            shapes.classes.symmetries.iter().enumerate().filter(|it| it.1.turn.is_mirror());
        let (mirrors, is_listing) = (mirrors.map(|it| 1 << it.0).sum(), visitor.is_some());
        let ledger = Mutex::new(Ledger { visitor, ..Ledger::default() });
        Register { shapes, pieces, convention, control, mirrors, ledger, is_listing }
    }

    /// Takes a cut with its filling, and shows it if it is new by the convention.
    pub fn enter(&self, labels @ [cut, _]: [&[u32]; 2]) -> Flow {
        let cut = renumbered(cut.iter().copied(), self.pieces);
        let (least, joins) = self.shapes.classes.least(&cut, self.pieces, Convention::Distinct);
        let bits = self.pieces.ilog2() as usize + 1;
        let word = |labels: &[u32]| labels.iter().fold(0, |word, &it| word << bits | u64::from(it));
        let key = Box::from_iter(least.chunks(64 / bits).map(word));
        let (bytes, ledger) = (ENTRY_BYTES + size_of_val(&*key), &mut *lock(&self.ledger));
        let known = ledger.classes.entry(key).or_default();
        let before = std::mem::replace(known, *known | joins);
        if before & joins != 0 {
            return Ok(());
        }
        let is_rotation_new = [self.mirrors, !self.mirrors]
            .iter()
            .all(|kind| before & kind == 0 || joins & kind == 0);
        ledger.fixed += 1;
        ledger.by_rotation += u64::from(is_rotation_new);
        let mut sizes = vec![0; self.pieces];
        cut.iter().for_each(|&piece| sizes[piece as usize] += 1);
        ledger.largest = sizes.into_iter().fold(ledger.largest, usize::max);
        self.control.require_memory_so_far((bytes * ledger.classes.len()) as f64)?;
        let is_new = match self.convention {
            Convention::Fixed => true,
            Convention::Rotation => is_rotation_new,
            _ => before == 0,
        };
        if self.is_listing && is_new {
            hand_over(self.shapes.answer(labels, self.pieces), &mut ledger.visitor)?;
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.ledger).fixed == 0
    }

    /// Also gives the most cells that a piece of any cut has.
    pub fn outcome(&self, ending: Flow) -> Result<(Outcome, usize)> {
        let Ledger { classes, fixed, by_rotation, largest, .. } = &*lock(&self.ledger);
        let classes = ending.map(|()| (classes.len().into(), Some((*by_rotation).into())));
        Ok((Outcome::new((*fixed).into(), classes)?, *largest))
    }
}
