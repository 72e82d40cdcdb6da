//! Where a pass finds its columns in the stored array.
//!
//! The array holds the states of one total charge, in the order of their indices. Its sites are
//! `above`, the window, and `below`. A column is one state of the sites outside the window, and
//! its elements lie at a start of its own plus offsets that depend on the charges alone.

use std::collections::BTreeMap;

use boardcut_kernel::sites::{CHARGES, Census, Site, charges, positions, sums, volume};

use super::Shape;
use super::fold::{Side, sides};

/// Where a column lies in the array, and which it is.
#[derive(Clone, Copy)]
pub struct Column {
    pub start: usize,
    /// Which list of offsets leads from the start to its elements.
    pub offsets: u32,
    /// Its index over the shape's `columns`.
    pub index: u32,
}

pub struct Columns {
    /// By the charge that they leave for the window. Those with the same offsets lie together.
    pub classes: BTreeMap<i32, Vec<Column>>,
    pub offsets: Vec<Vec<usize>>,
    /// The elements that each column will write, by its index.
    pub lengths: Vec<u32>,
    /// By its index. Dropped columns are in no class.
    pub sides: Vec<Side>,
    /// The dropped columns that the next pass will read.
    pub zeros: Vec<usize>,
    /// The total charge of the output.
    pub charge: i32,
}

impl Columns {
    /// The columns of an array of total charge `total` whose pinned sites have the given states.
    pub fn new(shape: &Shape, total: i32, pins: &[usize]) -> Self {
        let misses = |site: Site, digit: usize| {
            let pin = shape.pinned.iter().position(|&pinned| pinned == site);
            u8::from(pin.is_some_and(|pin| pins[pin] != digit))
        };
        // The charge and the share of the column's index of each state, or `None` if pinned out.
        let states = |sites: &[Site]| {
            let all = charges(sites).into_iter().zip(positions(sites, &shape.columns));
            all.zip(sums(sites, misses))
                .map(|((charge, index), misses)| (charge, (misses == 0).then_some(index)))
        };

        let mut below: BTreeMap<i32, Vec<Option<usize>>> = BTreeMap::new();
        states(&shape.below)
            .for_each(|(charge, index)| below.entry(charge).or_default().push(index));
        let below_census = Census::of(&shape.below);
        let inner_census = Census::of(&[&shape.window[..], &shape.below].concat());
        let output_census = Census::of(&shape.rows);
        let (window_charges, shift) = (charges(&shape.window), shape.charge());

        let mut runs: BTreeMap<(i32, i32), (u32, Vec<Column>)> = BTreeMap::new();
        let mut lists = Vec::new();
        let mut lengths = vec![0; volume(&shape.columns) as usize];
        let [sides, next_sides] = [shape.mirrored.len(), shape.still_mirrored]
            .map(|pairs| sides(&shape.columns, &shape.mirrored[..pairs]));
        let is_zero =
            |&index: &usize| sides[index] == Side::Dropped && next_sides[index] != Side::Dropped;
        let zeros = (0..sides.len()).filter(is_zero).collect();
        let mut next_block = 0;
        for (above_charge, above_index) in states(&shape.above) {
            let inner = total - above_charge;
            let block = next_block;
            next_block += inner_census.count(inner);
            let Some(above_index) = above_index else { continue };
            for (&below_charge, below_indices) in &below {
                let charge = inner - below_charge;
                let length = output_census.count(charge + shift) as u32;
                if length == 0 || below_indices.iter().all(Option::is_none) {
                    continue;
                }
                let (list, run) = runs.entry((charge, inner)).or_insert_with(|| {
                    let reach = shape.window.len() as i32;
                    let runs =
                        Vec::from_iter((-reach..=reach).map(|it| below_census.count(inner - it)));
                    lists.push(offsets(&window_charges, charge, |used| {
                        runs[(used + reach) as usize]
                    }));
                    (lists.len() as u32 - 1, Vec::new())
                });
                for (rank, index) in below_indices.iter().enumerate() {
                    if let Some(index) = index.map(|index| above_index + index) {
                        lengths[index] = length;
                        if sides[index] != Side::Dropped {
                            run.push(Column {
                                start: block + rank,
                                offsets: *list,
                                index: index as u32,
                            });
                        }
                    }
                }
            }
        }
        let mut classes: BTreeMap<i32, Vec<Column>> = BTreeMap::new();
        for ((charge, _), (_, run)) in runs {
            classes.entry(charge).or_default().extend(run);
        }
        let charge = total + shift - pins.iter().map(|&pin| CHARGES[pin]).sum::<i32>();
        Columns { classes, offsets: lists, lengths, sides, zeros, charge }
    }
}

/// Where each window state of the `wanted` charge begins, given the run that follows each state.
fn offsets(window_charges: &[i32], wanted: i32, run: impl Fn(i32) -> usize) -> Vec<usize> {
    let mut offsets = Vec::new();
    let mut offset = 0;
    for &charge in window_charges {
        if charge == wanted {
            offsets.push(offset);
        }
        offset += run(charge);
    }
    offsets
}
