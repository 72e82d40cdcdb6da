//! Where a pass finds its columns in the stored array.
//!
//! The array holds the states of one total charge, in the order of their indices. Its sites are
//! `above`, the window, and `below`. A column is one state of the sites outside the window, and
//! its elements lie at a start of its own plus offsets that it shares with its class.

use std::collections::BTreeMap;

use super::Shape;
use super::sites::{CHARGES, Census, Site, charges, positions, sums};

/// The columns with the same charges above and below.
pub struct Class {
    /// The charge left for the window.
    pub charge: i32,
    pub offsets: Vec<usize>,
    pub starts: Vec<usize>,
    /// Each column's index over the shape's `columns`.
    pub indices: Vec<u32>,
}

pub struct Columns {
    pub classes: Vec<Class>,
    /// The elements that each column will write, by its index.
    pub lengths: Vec<u32>,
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
            all.zip(sums(sites, misses)).map(|((charge, index), misses)| (charge, (misses == 0).then_some(index)))
        };

        let mut below: BTreeMap<i32, Vec<Option<usize>>> = BTreeMap::new();
        states(&shape.below).for_each(|(charge, index)| below.entry(charge).or_default().push(index));
        let below_census = Census::of(&shape.below);
        let inner_census = Census::of(&[&shape.window[..], &shape.below].concat());
        let output_census = Census::of(&shape.rows);
        let (window_charges, shift) = (charges(&shape.window), shape.charge());

        let mut classes: BTreeMap<(i32, i32), Class> = BTreeMap::new();
        let mut lengths = vec![0; super::sites::volume(&shape.columns) as usize];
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
                let class = classes.entry((charge, inner)).or_insert_with(|| Class {
                    charge,
                    offsets: offsets(&window_charges, charge, |used| below_census.count(inner - used)),
                    starts: Vec::new(),
                    indices: Vec::new(),
                });
                for (rank, index) in below_indices.iter().enumerate() {
                    if let Some(index) = index {
                        class.starts.push(block + rank);
                        class.indices.push((above_index + index) as u32);
                        lengths[above_index + index] = length;
                    }
                }
            }
        }
        let charge = total + shift - pins.iter().map(|&pin| CHARGES[pin]).sum::<i32>();
        Columns { classes: classes.into_values().collect(), lengths, charge }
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
