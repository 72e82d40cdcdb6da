//! Meets the packings one by one with one engine, and sorts them into classes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::group::{Opening, WHOLE, whole};
use super::job::{Engine, Job};
use super::skyline::Skyline;
use crate::error::Result;
use crate::grid::Convention;
use crate::search::{Budget, Flow, Outcome};
use crate::solve::cover::{Placement, crew};

/// Takes a packing, as its placements in rising order.
pub type PackingSink<'v> = &'v (dyn Fn(&[Placement]) -> Flow + Sync);

/// The packings met so far.
#[derive(Default)]
pub struct Met {
    pub fixed: AtomicU64,
    /// A packing whose class has `n` members has a share of `WHOLE / n`. These sum what the shares
    /// lack of `WHOLE`, and the shares of the classes that the rotations split in two.
    shortfall: AtomicU64,
    twin_shares: AtomicU64,
}

/// The images of a packing.
struct Class {
    members: usize,
    /// Whether it comes first in the tree of those that the search meets. So the first packing met
    /// is shown at once.
    is_first: bool,
    /// A mirror image that no rotation gives.
    twin: Option<Vec<Placement>>,
}

impl Job<'_> {
    /// Hands `visit` one packing of each class. A graph meets none, so a walk stands in for it.
    pub fn list(
        &self,
        engine: Engine,
        (convention, visit): (Convention, PackingSink),
        met: &Met,
        budget: &Budget,
    ) -> Flow {
        let whole = Opening::whole();
        let openings = if engine == Engine::Skyline { &whole } else { &self.openings };
        let sink = &|opening: usize, placements: &[Placement]| {
            // Most boards have no symmetry, and then each packing is a class.
            if self.group.actions.len() == 1 && placements.is_sorted() {
                met.fixed.fetch_add(1, Relaxed);
                return visit(placements);
            }
            let mut packing = placements.to_vec();
            packing.sort_unstable();
            let spread = &openings[opening].spread;
            let Class { members, is_first, twin } = self.class((openings, opening), &packing);
            let share = (WHOLE * spread.len() / members) as u64;
            met.fixed.fetch_add(spread.len() as u64, Relaxed);
            met.shortfall.fetch_add((WHOLE * spread.len()) as u64 - share, Relaxed);
            met.twin_shares.fetch_add(if twin.is_some() { share } else { 0 }, Relaxed);
            match convention {
                Convention::Fixed => spread.iter().try_for_each(|&action| {
                    self.group.actions[action].carry(placements, &mut packing);
                    visit(&packing)
                }),
                _ if !is_first => Ok(()),
                Convention::Rotation => [packing].iter().chain(&twin).try_for_each(|it| visit(it)),
                _ => visit(&packing),
            }
        };
        match Skyline::new(self).filter(|_| engine == Engine::Skyline) {
            Some(skyline) => skyline.list(budget, sink),
            None => {
                let starts =
                    if engine == Engine::Skyline { vec![(None, 1)] } else { self.starts() };
                let gait = self.gait(engine, &self.stock, &budget.control);
                crew::search(self.task(), &starts, &gait, budget, Some(sink)).1
            }
        }
    }

    fn class(&self, (openings, opening): (&[Opening], usize), packing: &[Placement]) -> Class {
        let cover = &self.model.cover;
        let opener = openings[opening].placement.map(|placement| cover.kind_of(placement));
        let (mut acting, mut keeping, mut is_first) = (0, 0, true);
        let (mut twin, mut has_mirror) = (None, false);
        self.group.each_image(cover, packing, |action, image| {
            let laid = image.iter().copied().find(|&laid| Some(cover.kind_of(laid)) == opener);
            let theirs = openings.binary_search_by_key(&laid, |opening| opening.placement);
            is_first &= !theirs.is_ok_and(|theirs| (theirs, image) < (opening, packing));
            acting += 1;
            keeping += usize::from(image == packing);
            if action.is_mirror() {
                has_mirror |= image == packing;
                twin.get_or_insert_with(|| image.to_vec());
            }
        });
        Class { members: acting / keeping, is_first, twin: twin.filter(|_| !has_mirror) }
    }
}

impl Met {
    pub fn outcome(&self, ending: Flow) -> Result<Outcome> {
        let classes = ending.and_then(|()| {
            let [fixed, shortfall, twins] =
                [&self.fixed, &self.shortfall, &self.twin_shares].map(|it| it.load(Relaxed));
            let distinct = whole((fixed * WHOLE as u64 - shortfall).into())?;
            Ok((distinct.clone(), Some(distinct + whole(twins.into())?)))
        });
        Outcome::new(self.fixed.load(Relaxed).into(), classes)
    }
}
