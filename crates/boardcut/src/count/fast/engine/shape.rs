//! The order of the sites in the array between two passes.
//!
//! The writer's columns come first, so that it writes each column in one piece. The reader's
//! window lies in the middle, and the sites below it make neighbouring columns adjacent:
//!
//! ```text
//!     writer:   |       columns       |        rows        |
//!     reader:   |  above  |         window        | below  |
//! ```

use boardcut_kernel::sites::{Site, volume};
use rustc_hash::FxHashMap;

use crate::count::fast::lattice::gate::Gate;

/// So few states below the window would scatter each column over many lines of the cache.
const THIN: f64 = 16.0;

/// The gates of one pass.
#[derive(Default)]
pub struct Stage<'a> {
    pub gates: &'a [Gate],
    /// Sites that are held to one state as the pass reads, and then dropped.
    pub pinned: &'a [Site],
    /// Sites that the window holds although no gate touches them.
    pub extra: &'a [Site],
    /// Pairs of sites to fold by, which must lie outside the window.
    pub mirrored: &'a [[Site; 2]],
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub above: Vec<Site>,
    pub window: Vec<Site>,
    pub below: Vec<Site>,
    pub pinned: Vec<Site>,
    pub gates: Vec<Gate>,
    /// The output is ordered by `columns`, then `rows`.
    pub columns: Vec<Site>,
    pub rows: Vec<Site>,
    /// Pairs of `columns` to fold by, if any, and how many of them the next pass folds by too.
    pub mirrored: Vec<[Site; 2]>,
    pub still_mirrored: usize,
    /// Whether it halves the columns that stand for themselves alone, and so the count.
    pub halves: bool,
}

impl Stage<'_> {
    pub fn touches(&self, site: &Site) -> bool {
        self.extra.contains(site) || self.gates.iter().any(|gate| gate.inputs.contains(site))
    }
}

/// The shapes of successive passes, from an empty frontier.
pub fn shapes(stages: &[Stage]) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = Vec::new();
    let mut nothing = Shape::default();
    for stage in stages {
        let writer = shapes.last_mut().unwrap_or(&mut nothing);
        writer.columns.sort_by_key(|site| (stage.touches(site), site.id));
        // Pinned and mirrored sites lead, so that the columns that are read lie together.
        let leading = [stage.pinned, stage.mirrored.as_flattened()].concat();
        let rank =
            |site: &Site| leading.iter().position(|other| other == site).unwrap_or(usize::MAX);
        let those = |sites: &[Site], touched: bool| -> Vec<Site> {
            sites.iter().filter(|site| stage.touches(site) == touched).copied().collect()
        };
        // With the window last, each column is in one piece.
        let is_last =
            those(&writer.columns, true).is_empty() && volume(&those(&writer.rows, false)) <= THIN;
        writer.rows.sort_by_key(|site| (stage.touches(site) == is_last, rank(site), site.id));
        let stored = [&writer.columns[..], &writer.rows].concat();
        let window = those(&stored, true);
        let first = stored.iter().position(|site| stage.touches(site));
        let (above, rest) = stored.split_at(first.unwrap_or(writer.columns.len()));
        let (above, below) = (above.to_vec(), rest[window.len()..].to_vec());
        let mut columns = [&above[..], &below].concat();
        columns.retain(|site| !stage.pinned.contains(site));
        let mirrored = stage.mirrored.to_vec();
        writer.still_mirrored = writer.mirrored.len().min(mirrored.len());
        let mut rows = window.clone();
        stage.gates.iter().for_each(|gate| gate.apply(&mut rows));
        let (pinned, gates) = (stage.pinned.to_vec(), stage.gates.to_vec());
        shapes.push(Shape {
            above,
            window,
            below,
            pinned,
            gates,
            columns,
            rows,
            mirrored,
            ..Shape::default()
        });
    }
    let deepest = shapes.iter_mut().max_by_key(|shape| shape.mirrored.len());
    deepest.into_iter().for_each(|shape| shape.halves = !shape.mirrored.is_empty());
    shapes
}

impl Shape {
    /// The change in the total charge, apart from pins.
    pub fn charge(&self) -> i32 {
        self.gates.iter().map(|gate| gate.rule.charge()).sum()
    }

    /// The same shape with its sites numbered afresh, so that the repeats along a strip are equal.
    pub fn renumbered(mut self) -> Self {
        let mut ids = FxHashMap::default();
        let gates = self.gates.iter_mut().flat_map(|gate| [&mut gate.inputs, &mut gate.outputs]);
        let before = [&mut self.above, &mut self.window, &mut self.below, &mut self.pinned];
        let sites =
            before.into_iter().chain(gates).chain([&mut self.columns, &mut self.rows]).flatten();
        for site in sites.chain(self.mirrored.as_flattened_mut()) {
            let fresh = ids.len() as u32;
            site.id = *ids.entry(site.id).or_insert(fresh);
        }
        self
    }
}
