//! Where the two sheets meet: their last passes run side by side on the same arrows, and the outer
//! products of the results are added up.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use boardcut_kernel::{InstructionSet, Moduli, Products};
use rustc_hash::FxHashMap;

use super::Sheet;
use crate::count::fast::engine::pass::{Array, Context, Pass, Tile};
use crate::count::fast::engine::sites::{Census, charges, reversals};
use crate::error::Result;
use crate::parallel::lock;

/// The path starts on sheet 0, and crosses to sheet 1 only by the slits.
pub const TOTAL_CHARGE: i32 = 1;

pub struct Meeting<'a> {
    sheets: &'a [Sheet; 2],
    pub passes: [Pass; 2],
    /// By the charge of sheet 0's array.
    pairings: Mutex<FxHashMap<i32, Arc<Vec<Pairing>>>>,
}

/// Columns of both sheets with the same arrows, and with one class on each side.
struct Pairing {
    classes: [usize; 2],
    starts: [Vec<usize>; 2],
    /// For each charge of sheet 0's edge of the core, the rows of each side, block by block.
    rows: BTreeMap<i32, [Vec<u32>; 2]>,
}

/// The outer products so far, by the charge of sheet 0's edge of the core.
pub struct Sums(BTreeMap<i32, Products>);

impl<'a> Meeting<'a> {
    pub fn new(sheets: &'a [Sheet; 2], passes: [Pass; 2]) -> Self {
        Meeting { sheets, passes, pairings: Mutex::default() }
    }

    fn censuses(&self) -> [Census; 2] {
        self.sheets.each_ref().map(|sheet| Census::of(&sheet.edge_of_core))
    }

    pub fn sums(&self, set: InstructionSet) -> Sums {
        let [left, right] = self.censuses();
        let reach = self.sheets[0].edge_of_core.len() as i32;
        let shapes = (-reach..=reach).map(|charge| (charge, left.count(charge), right.count(TOTAL_CHARGE - charge)));
        let shapes = shapes.filter(|(_, height, width)| height * width > 0);
        Sums(shapes.map(|(charge, height, width)| (charge, Products::new(set, height, width))).collect())
    }

    pub fn add(&self, context: Context, arrays: [&Array; 2], tiles: &mut [Tile; 2], sums: &mut Sums) -> Result<()> {
        let columns = [0, 1].map(|side| self.passes[side].columns(arrays[side].charge, &[]));
        let totals = arrays.map(|array| array.charge);
        let pairings = Arc::clone(lock(&self.pairings).entry(totals[0]).or_insert_with(|| Arc::new(self.pair(totals))));
        let width = context.columns_per_tile();
        for pairing in pairings.iter() {
            let classes = [0, 1].map(|side| &columns[side].classes[pairing.classes[side]]);
            let routines = [0, 1].map(|side| &self.passes[side].routines()[&classes[side].charge]);
            for (left, right) in pairing.starts[0].chunks(width).zip(pairing.starts[1].chunks(width)) {
                let [left_tile, right_tile] = tiles;
                let left = left_tile.process(context, routines[0], arrays[0], &classes[0].offsets, left)?;
                let right = right_tile.process(context, routines[1], arrays[1], &classes[1].offsets, right)?;
                for (charge, [left_rows, right_rows]) in &pairing.rows {
                    let products = sums.0.get_mut(charge).expect("the charge has states on both sides");
                    products.add(context.moduli, (left, left_rows), (right, right_rows));
                }
            }
        }
        Ok(())
    }

    fn pair(&self, totals: [i32; 2]) -> Vec<Pairing> {
        let columns = [0, 1].map(|side| self.passes[side].columns(totals[side], &[]));
        let mut partners = vec![None; columns[1].lengths.len()];
        for (place, class) in columns[1].classes.iter().enumerate() {
            for (&index, &start) in class.indices.iter().zip(&class.starts) {
                partners[index as usize] = Some((place, start));
            }
        }
        let reversed = reversals(&self.sheets[0].columns);
        let mut starts: BTreeMap<[usize; 2], [Vec<usize>; 2]> = BTreeMap::new();
        for (place, class) in columns[0].classes.iter().enumerate() {
            for (&index, &start) in class.indices.iter().zip(&class.starts) {
                if let Some((other_place, other_start)) = partners[reversed[index as usize]] {
                    let [left, right] = starts.entry([place, other_place]).or_default();
                    left.push(start);
                    right.push(other_start);
                }
            }
        }
        let pairing = |(classes, starts): ([usize; 2], _)| {
            let rows = self.rows([0, 1].map(|side| columns[side].classes[classes[side]].charge));
            Pairing { classes, starts, rows }
        };
        starts.into_iter().map(pairing).collect()
    }

    /// Pairs the blocks of two routines, given the charges of their inputs.
    fn rows(&self, inputs: [i32; 2]) -> BTreeMap<i32, [Vec<u32>; 2]> {
        let block_charges = charges(&self.sheets[0].blocks);
        let censuses = self.censuses();
        let outputs = [0, 1].map(|side| inputs[side] + self.passes[side].shape.charge());
        let [left, right] = [0, 1].map(|side| {
            let rows = &self.passes[side].routines()[&inputs[side]].outputs;
            let lengths = block_charges.iter().map(|charge| censuses[side].count(outputs[side] - charge));
            ranges(lengths).map(|range| &rows[range]).collect::<Vec<_>>()
        });
        let mut rows: BTreeMap<i32, [Vec<u32>; 2]> = BTreeMap::new();
        for (block, reversed) in reversals(&self.sheets[0].blocks).into_iter().enumerate() {
            let sides = [left[block], right[reversed]];
            // Row 0 is zero.
            if sides.iter().all(|side| side.iter().any(|&row| row != 0)) {
                let lists = rows.entry(outputs[0] - block_charges[block]).or_default();
                lists.iter_mut().zip(sides).for_each(|(list, side)| list.extend(side));
            }
        }
        rows
    }

    /// Empties the sums into an array over sheet 0's edge of the core, then sheet 1's.
    pub fn drain(&self, sums: &mut Sums, moduli: &Moduli, array: &mut Array) -> Result<()> {
        let [_, right] = self.censuses();
        let take = |(&charge, products): (&i32, &mut Products)| (charge, products.take(moduli).into_iter());
        let mut matrices: BTreeMap<i32, _> = sums.0.iter_mut().map(take).collect();
        let mut residues = Vec::new();
        for charge in charges(&self.sheets[0].edge_of_core) {
            let row = right.count(TOTAL_CHARGE - charge) * moduli.primes().len();
            residues.extend(matrices.get_mut(&charge).into_iter().flat_map(|matrix| matrix.take(row)));
        }
        array.fill(TOTAL_CHARGE, &residues)
    }
}

fn ranges(lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = Range<usize>> {
    lengths.scan(0, |end, length| {
        *end += length;
        Some(*end - length..*end)
    })
}
