//! Where the two sheets meet: their last passes run side by side on the same arrows, and the outer
//! products of the results are added up.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use boardcut_kernel::{InstructionSet, Moduli, Products};
use rustc_hash::FxHashMap;

use super::Sheet;
use crate::count::fast::engine::Column;
use crate::count::fast::engine::fold::{self, Side};
use crate::count::fast::engine::pass::{Array, Context, Pass, Tile};
use crate::count::fast::engine::sites::{Census, Site, charges, reversals};
use crate::error::Result;
use crate::parallel::lock;

/// The path starts on sheet 0, and crosses to sheet 1 only by the slits.
pub const TOTAL_CHARGE: i32 = 1;

pub struct Meeting<'a> {
    sheets: &'a [Sheet; 2],
    pub passes: [Pass; 2],
    /// The side of each of sheet 0's columns, for branches that are their own mirror images.
    sides: Vec<Side>,
    /// By the charge of sheet 0's array, and the side of the branch.
    pairings: Mutex<FxHashMap<(i32, Side), Pairings>>,
}

type Pairings = Arc<Vec<Pairing>>;

/// One class of columns on each sheet, with the same arrows in the same order.
struct Pairing {
    side: Side,
    charges: [i32; 2],
    columns: [Vec<Column>; 2],
    /// For each charge of sheet 0's edge of the core, the rows of each side, block by block.
    rows: BTreeMap<i32, [Vec<u32>; 2]>,
}

/// The outer products so far, by the charge of sheet 0's edge of the core: those that count
/// once, and those that count for their mirror images too.
pub struct Sums(BTreeMap<i32, [Products; 2]>);

impl<'a> Meeting<'a> {
    pub fn new(sheets: &'a [Sheet; 2], passes: [Pass; 2], mirrored: &[[Site; 2]]) -> Self {
        let sides = fold::sides(&sheets[0].columns, &fold::within(mirrored, &sheets[0].columns));
        Meeting { sheets, passes, sides, pairings: Mutex::default() }
    }

    fn censuses(&self) -> [Census; 2] {
        self.sheets.each_ref().map(|sheet| Census::of(&sheet.edge_of_core))
    }

    pub fn sums(&self, set: InstructionSet) -> Sums {
        let [left, right] = self.censuses();
        let reach = self.sheets[0].edge_of_core.len() as i32;
        let shapes = (-reach..=reach)
            .map(|charge| (charge, left.count(charge), right.count(TOTAL_CHARGE - charge)));
        let shapes = shapes.filter(|(_, height, width)| height * width > 0);
        Sums(
            shapes
                .map(|(charge, height, width)| {
                    (charge, [(); 2].map(|()| Products::new(set, height, width)))
                })
                .collect(),
        )
    }

    pub fn add(
        &self,
        context: Context,
        (arrays, side): ([&Array; 2], Side),
        tiles: &mut [Tile; 2],
        sums: &mut Sums,
    ) -> Result<()> {
        let columns = [0, 1].map(|sheet| self.passes[sheet].columns(arrays[sheet].charge, &[]));
        let totals = arrays.map(|array| array.charge);
        let pairings = Arc::clone(
            lock(&self.pairings)
                .entry((totals[0], side))
                .or_insert_with(|| Arc::new(self.pair(totals, side))),
        );
        let width = context.columns_per_tile();
        for pairing in pairings.iter() {
            let routines =
                [0, 1].map(|sheet| &self.passes[sheet].routines()[&pairing.charges[sheet]]);
            for (left, right) in
                pairing.columns[0].chunks(width).zip(pairing.columns[1].chunks(width))
            {
                let [left_tile, right_tile] = tiles;
                let left = left_tile.process(
                    context,
                    routines[0],
                    arrays[0],
                    &columns[0].offsets,
                    left,
                )?;
                let right = right_tile.process(
                    context,
                    routines[1],
                    arrays[1],
                    &columns[1].offsets,
                    right,
                )?;
                for (charge, [left_rows, right_rows]) in &pairing.rows {
                    let products =
                        sums.0.get_mut(charge).expect("the charge has states on both sides");
                    products[usize::from(pairing.side == Side::Kept)].add(
                        context.moduli,
                        (left, left_rows),
                        (right, right_rows),
                    );
                }
            }
        }
        Ok(())
    }

    fn pair(&self, totals: [i32; 2], branch: Side) -> Vec<Pairing> {
        let columns = [0, 1].map(|sheet| self.passes[sheet].columns(totals[sheet], &[]));
        let mut partners = vec![None; columns[1].lengths.len()];
        for (&charge, class) in &columns[1].classes {
            class
                .iter()
                .for_each(|&column| partners[column.index as usize] = Some((charge, column)));
        }
        let reversed = reversals(&self.sheets[0].columns);
        let pairing = |(&charge, class): (&i32, &Vec<Column>), side: Side| {
            let side_of = |column: &Column| {
                if branch == Side::Both { self.sides[column.index as usize] } else { branch }
            };
            let class: Vec<Column> =
                class.iter().filter(|column| side_of(column) == side).copied().collect();
            let partner = |column: &Column| partners[reversed[column.index as usize]];
            // The arrows' charge decides the class on both sheets, so all have a partner or none.
            let charges = [charge, partner(class.first()?)?.0];
            let others =
                class.iter().map(|column| Some(partner(column)?.1)).collect::<Option<_>>()?;
            Some(Pairing { side, charges, columns: [class, others], rows: self.rows(charges) })
        };
        columns[0]
            .classes
            .iter()
            .flat_map(|class| [Side::Both, Side::Kept].map(|side| pairing(class, side)))
            .flatten()
            .collect()
    }

    /// Pairs the blocks of two routines, given the charges of their inputs.
    fn rows(&self, inputs: [i32; 2]) -> BTreeMap<i32, [Vec<u32>; 2]> {
        let block_charges = charges(&self.sheets[0].blocks);
        let censuses = self.censuses();
        let outputs = [0, 1].map(|sheet| inputs[sheet] + self.passes[sheet].shape.charge());
        let [left, right] = [0, 1].map(|sheet| {
            let rows = &self.passes[sheet].routines()[&inputs[sheet]].outputs;
            let lengths =
                block_charges.iter().map(|charge| censuses[sheet].count(outputs[sheet] - charge));
            ranges(lengths).map(|range| &rows[range]).collect::<Vec<_>>()
        });
        let mut rows: BTreeMap<i32, [Vec<u32>; 2]> = BTreeMap::new();
        for (block, reversed) in reversals(&self.sheets[0].blocks).into_iter().enumerate() {
            let blocks = [left[block], right[reversed]];
            // Row 0 is zero.
            if blocks.iter().all(|rows| rows.iter().any(|&row| row != 0)) {
                let lists = rows.entry(outputs[0] - block_charges[block]).or_default();
                lists.iter_mut().zip(blocks).for_each(|(list, rows)| list.extend(rows));
            }
        }
        rows
    }

    /// Empties the sums into an array over sheet 0's edge of the core, then sheet 1's.
    pub fn drain(&self, sums: &mut Sums, moduli: &Moduli, array: &mut Array) -> Result<()> {
        let [_, right] = self.censuses();
        let take = |(&charge, [once, twice]): (&i32, &mut [Products; 2])| {
            let terms = once
                .take(moduli)
                .into_iter()
                .zip(twice.take(moduli))
                .zip(moduli.primes().iter().cycle());
            (charge, terms.map(|((once, twice), prime)| (once + 2 * twice % prime) % prime))
        };
        let mut matrices: BTreeMap<i32, _> = sums.0.iter_mut().map(take).collect();
        let mut residues = Vec::new();
        for charge in charges(&self.sheets[0].edge_of_core) {
            let row = right.count(TOTAL_CHARGE - charge) * moduli.primes().len();
            residues
                .extend(matrices.get_mut(&charge).into_iter().flat_map(|matrix| matrix.take(row)));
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
