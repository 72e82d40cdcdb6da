//! Where the two sheets meet on the CPU: their last passes run side by side on the same arrows, and the outer
//! products of the results are added up.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use boardcut_kernel::sites::{Census, Site, charges, reversals};
use boardcut_kernel::{InstructionSet, Moduli, Packing, Products, Row};
use rustc_hash::FxHashMap;

use super::layers::TOTAL_CHARGE;
use super::sheet::Sheet;
use crate::count::fast::engine::Column;
use crate::count::fast::engine::fold::{self, Side};
use crate::count::fast::engine::pass::{Array, Context, Pass, Tile};
use crate::error::Result;
use crate::search::parallel::lock;

pub struct Meeting<'a> {
    sheets: &'a [Sheet; 2],
    pub passes: [Pass; 2],
    /// The side of each of sheet 0's columns and blocks, where all before is its own mirror image.
    column_sides: Vec<Side>,
    block_sides: Vec<Side>,
    /// By the charge of sheet 0's array, and the side of the branch.
    pairings: Mutex<FxHashMap<(i32, Side), Pairings>>,
}

type Pairings = Arc<Vec<Pairing>>;

/// One class of columns on each sheet, with the same arrows in the same order.
struct Pairing {
    charges: [i32; 2],
    columns: [Vec<Column>; 2],
    sides: Vec<Side>,
    /// By the charge of sheet 0's edge of the core.
    blocks: BTreeMap<i32, Blocks>,
}

#[derive(Default)]
struct Blocks {
    /// Of each sheet, block by block.
    rows: [Vec<u32>; 2],
    sides: Vec<Side>,
}

/// The outer products so far, by the charge of sheet 0's edge of the core.
pub struct Sums(BTreeMap<i32, Products>, Packing);

impl<'a> Meeting<'a> {
    pub fn new(sheets: &'a [Sheet; 2], passes: [Pass; 2], mirrored: &[[Site; 2]]) -> Self {
        let sides = |sites| fold::sides(sites, &fold::within(mirrored, sites));
        let (column_sides, block_sides) = (sides(&sheets[0].columns), sides(&sheets[0].blocks));
        Meeting { sheets, passes, column_sides, block_sides, pairings: Mutex::default() }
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
        let products = |(charge, height, width)| (charge, Products::new(set, height, width));
        Sums(shapes.map(products).collect(), Packing::default())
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
            for (number, sides) in pairing.sides.chunks(width).enumerate() {
                let process = |sheet: usize, tile| {
                    let inputs = &pairing.columns[sheet][number * width..];
                    let offsets = &columns[sheet].offsets;
                    Tile::process(tile, context, routines[sheet], arrays[sheet], offsets, inputs)
                };
                let [left, right] = tiles.each_mut();
                let (left, right) = (process(0, left)?, process(1, right)?);
                let weights = [Side::Both, Side::Kept, Side::Dropped].map(|block| {
                    let side =
                        |lane: usize| sides.get(lane / context.group()).map(|side| side.or(block));
                    Row(std::array::from_fn(|lane| side(lane).map_or(0, Side::weight)))
                });
                for (charge, Blocks { rows, sides }) in &pairing.blocks {
                    let weights = Vec::from_iter(sides.iter().map(|&side| weights[side as usize]));
                    let products =
                        sums.0.get_mut(charge).expect("the charge has states on both sides");
                    let factors = [(left, &rows[0][..]), (right, &rows[1])];
                    products.add(context.moduli, factors, &weights, &mut sums.1);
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
        let pairing = |(&charge, class): (&i32, &Vec<Column>)| {
            let side_of = |column: &Column| branch.or(self.column_sides[column.index as usize]);
            let class: Vec<Column> =
                class.iter().filter(|column| side_of(column) != Side::Dropped).copied().collect();
            let partner = |column: &Column| partners[reversed[column.index as usize]];
            // The arrows' charge decides the class on both sheets, so all have a partner or none.
            let charges = [charge, partner(class.first()?)?.0];
            let others =
                class.iter().map(|column| Some(partner(column)?.1)).collect::<Option<_>>()?;
            let (sides, blocks) = (class.iter().map(side_of).collect(), self.blocks(charges));
            Some(Pairing { charges, columns: [class, others], sides, blocks })
        };
        columns[0].classes.iter().filter_map(pairing).collect()
    }

    /// Pairs the blocks of two routines, given the charges of their inputs.
    fn blocks(&self, inputs: [i32; 2]) -> BTreeMap<i32, Blocks> {
        let block_charges = charges(&self.sheets[0].blocks);
        let censuses = self.censuses();
        let outputs = [0, 1].map(|sheet| inputs[sheet] + self.passes[sheet].shape.charge());
        let [left, right] = [0, 1].map(|sheet| {
            let rows = &self.passes[sheet].routines()[&inputs[sheet]].outputs;
            let lengths =
                block_charges.iter().map(|charge| censuses[sheet].count(outputs[sheet] - charge));
            ranges(lengths).map(|range| &rows[range]).collect::<Vec<_>>()
        });
        let mut all = BTreeMap::<i32, Blocks>::new();
        for (block, reversed) in reversals(&self.sheets[0].blocks).into_iter().enumerate() {
            let pair = [left[block], right[reversed]];
            // Row 0 is zero.
            if pair.iter().all(|rows| rows.iter().any(|&row| row != 0)) {
                let blocks = all.entry(outputs[0] - block_charges[block]).or_default();
                blocks.rows.iter_mut().zip(pair).for_each(|(list, rows)| list.extend(rows));
                blocks.sides.push(self.block_sides[block]);
            }
        }
        all
    }

    /// Empties the sums into an array over sheet 0's edge of the core, then sheet 1's.
    pub fn drain(&self, sums: &mut Sums, moduli: &Moduli, array: &mut Array) -> Result<()> {
        let [_, right] = self.censuses();
        let take = |(&charge, sums): (&i32, &mut Products)| (charge, sums.take(moduli).into_iter());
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
