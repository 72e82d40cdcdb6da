//! Divides the slit cone into the layers of the picture in the parent module.

use boardcut_kernel::sites::Site;

use super::sheet::{Band, Sheet};
use crate::count::cone::Rectangle;
use crate::count::fast::engine::fold;
use crate::count::fast::lattice::frontier::Frontier;
use crate::count::fast::lattice::gate::Gate;
use crate::count::fast::lattice::network::Network;
use crate::count::fast::lattice::order;
use crate::count::fast::lattice::squares::Chart;

/// The path starts on sheet 0, and crosses to sheet 1 only by the slits.
pub const TOTAL_CHARGE: i32 = 1;

/// A part leaves this many pinned arrows open, which takes a second or two. On the largest boards
/// it leaves more, so that the parts number thousands and not millions. Work folders rely on both.
const OPEN_ARROWS: usize = 4;
const MAX_PART_ARROWS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Depths {
    /// The core's diagonals, and those whose arrows make blocks.
    pub core: i32,
    pub blocks: i32,
    /// The most arrows that make columns.
    pub columns: usize,
    /// The fewest arrows that are pinned, since their states name the parts.
    pub part_arrows: usize,
}

impl Depths {
    /// The mirror folds the arrows outside so many diagonals, and no others. The value of a part
    /// depends on that, so it may never change, and no core may be deeper.
    pub const DEEPEST_CORE: i32 = 5;
}

pub struct Layers {
    pub sheets: [Sheet; 2],
    pub core: Vec<Gate>,
    /// The arrows of sheet 0 that are folded by the diagonal mirror, if the board is a square.
    pub mirrored: Vec<[Site; 2]>,
}

/// How many of the outer arrows name the parts of a long count, at least.
pub fn part_arrows(cone: Rectangle) -> usize {
    let depths = Depths { core: Depths::DEEPEST_CORE, blocks: 0, columns: 6, part_arrows: 0 };
    let layers = Layers::new(cone, &Network::new(cone, Chart::TwoQuadrants), depths);
    let pinned = layers.sheets[0].pinned().len();
    pinned.saturating_sub(OPEN_ARROWS).clamp(1, MAX_PART_ARROWS).min(pinned)
}

/// The gates of one diagonal on each sheet, and all the arrows that are bare after it.
type Level = ([Vec<Gate>; 2], Vec<[Site; 2]>);

impl Layers {
    /// Sweeps both sheets in step, and notes where each arrow appears.
    pub fn new(cone: Rectangle, network: &Network, depths: Depths) -> Self {
        // Diagonals are 2 apart. Sheet 0 holds both axes, if there are points on them, and then its
        // diagonals meet the slits one step before those of sheet 1.
        let even_sides = cone.size.even_sides() as i32;
        let lag = [0, if even_sides == 2 { 2 } else { 0 }];
        let band = |sheet: usize, first: i32, width: i32| {
            order::band(network, sheet, first + lag[sheet]..first + lag[sheet] + width)
        };
        let edge_of_core = 2 * depths.core + 2 - even_sides;
        let corner = (cone.size.rows() + cone.size.columns()) as i32;
        let diagonals = Vec::from_iter((edge_of_core..=corner).step_by(2));
        let mut frontiers = [0, 1].map(|sheet| Frontier::new(network, sheet));
        let advance = |&diagonal: &i32| {
            let gates = [0, 1].map(|sheet| frontiers[sheet].visit_all(&band(sheet, diagonal, 2)));
            (gates, frontiers[0].shared_edges(&frontiers[1]))
        };
        let levels: Vec<Level> = diagonals.iter().rev().map(advance).collect();
        let sheets = [0, 1].map(|sheet| Layers::sheet(&levels, sheet, depths));

        // Parts of a small board are never stored, so all its columns can be folded.
        let is_small = cone.size.short_side() < 16;
        let unfolded = if is_small { depths.blocks } else { Depths::DEEPEST_CORE - depths.core };
        let folded = levels[levels.len() - 1 - unfolded as usize].1.concat();
        let [first, second] = frontiers;
        let mirrored = if cone.size.is_square() { first.mirrored_sites() } else { Vec::new() };

        let (mut frontier, mut core) = first.unite(second);
        for diagonal in (0..edge_of_core).rev() {
            for sheet in [0, 1] {
                core.extend(frontier.visit_all(&band(sheet, diagonal, 1)));
            }
        }
        core.push(frontier.visit(network.apex()));
        Layers { sheets, core, mirrored: fold::within(&mirrored, &folded) }
    }

    fn sheet(levels: &[Level], sheet: usize, depths: Depths) -> Sheet {
        let (outer, inner) = levels.split_at(levels.len() - depths.blocks as usize);
        let arrows = |levels: &[Level], known: &[Site]| -> Vec<Site> {
            let bare = levels.last().into_iter().flat_map(|(_, bare)| bare);
            bare.map(|pair| pair[sheet]).filter(|site| !known.contains(site)).collect()
        };
        // Whole diagonals are pinned, until few enough arrows are left.
        let stored = arrows(outer, &[]);
        let least = stored.len().saturating_sub(depths.columns).max(depths.part_arrows);
        let band = |pinned| Band { pinned, gates: Vec::new(), spans: Vec::new() };
        let (mut bands, mut pinned) = (vec![band(Vec::new())], Vec::new());
        for (place, (gates, _)) in outer.iter().enumerate() {
            bands.last_mut().expect("there is a band").gates.extend_from_slice(&gates[sheet]);
            let fresh = arrows(&outer[..=place], &pinned);
            // A band needs gates, in whose first pass its arrows are pinned.
            if pinned.len() < least && !fresh.is_empty() && place + 1 < outer.len() {
                pinned.extend(&fresh);
                bands.push(band(fresh));
            }
        }
        let gates = inner.iter().flat_map(|(gates, _)| gates[sheet].clone()).collect();
        bands.push(Band { gates, ..band(Vec::new()) });

        let (mut edge_of_core, all) = (Vec::new(), arrows(levels, &[]));
        bands.iter().flat_map(|band| &band.gates).for_each(|gate| gate.apply(&mut edge_of_core));
        edge_of_core.retain(|site| !all.contains(site));
        Sheet {
            bands,
            columns: arrows(outer, &pinned),
            blocks: arrows(levels, &stored),
            edge_of_core,
        }
    }
}
