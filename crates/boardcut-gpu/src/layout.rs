//! The order of the sites in the array between two passes, and its division into pages.
//!
//! The reader's window comes first, and the writer's rows lie together. Neighbouring threads differ
//! in the last sites, so those are the ones that will be left alone the longest:
//!
//! ```text
//!     writer:   | columns |      rows      |         columns         |
//!     reader:   |     window     |              columns              |
//! ```
//!
//! An array that one buffer cannot hold is cut into pages, one for each state of a few sites that
//! neither pass touches.

use std::cmp::Reverse;
use std::sync::Arc;

use boardcut_kernel::sites::{Census, Site, volume};
use rustc_hash::FxHashMap;

use crate::kernel::{Kernel, Window};

/// So many last sites give runs that fill the lines of a cache.
const TAIL: usize = 3;

/// A kernel, applied to particular sites.
pub struct Step {
    /// The sites that it takes and leaves.
    pub window: Window,
    /// Sites that are held to one state as it reads, and then dropped.
    pub pinned: Vec<Site>,
    /// Compiled for a window of the same kinds.
    pub kernel: Arc<Kernel>,
}

#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub paged: Vec<Site>,
    /// The sites within a page.
    pub order: Vec<Site>,
    /// Where the writer's rows are in that order.
    pub first_row: usize,
}

pub(crate) fn without(sites: &[Site], others: &[Site]) -> Vec<Site> {
    sites.iter().filter(|site| !others.contains(site)).copied().collect()
}

/// The layout before each step, and after the last. The first has the sites `start`, and the last
/// is one page that begins with the sites `end`. A buffer holds `slab` elements.
pub(crate) fn layouts(start: &[Site], steps: &[Step], end: &[Site], slab: f64) -> Vec<Layout> {
    let mut uses: FxHashMap<Site, usize> = end.iter().map(|&site| (site, steps.len())).collect();
    for (place, step) in steps.iter().enumerate() {
        uses.extend(step.window.inputs.iter().chain(&step.pinned).map(|&site| (site, place)));
    }
    let next_use = |site: &Site| uses.get(site).copied().unwrap_or(usize::MAX);
    let exceeds =
        |sites: &[Site], limit: f64| volume(sites) > limit && Census::of(sites).peak() > limit;

    let mut layouts = vec![Layout { order: start.to_vec(), ..Layout::default() }];
    for (place, step) in steps.iter().enumerate() {
        let (old, next) = (&layouts[place], steps.get(place + 1));
        let next_window = next.map_or(end, |next| &next.window.inputs);
        let gone = [&step.window.inputs[..], &step.pinned].concat();
        let columns = without(&[&old.paged[..], &old.order].concat(), &gone);
        let mut rest = without(&columns, next_window);
        let mut order = without(&columns, &rest);
        let first_row = order.len();
        order.extend(&step.window.outputs);
        order[first_row..].sort_by_key(|site| !next_window.contains(site));

        let mut paged = Vec::new();
        if next.is_some() && exceeds(&[&order[..], &rest].concat(), slab) {
            let mut choices = rest.clone();
            choices.sort_by_key(|site| (old.paged.contains(site), next_use(site), Reverse(*site)));
            // Smaller pages would pack more closely, and take more dispatches.
            while exceeds(&[&order[..], &rest].concat(), slab / 3.0)
                && let Some(site) = choices.pop()
            {
                rest.retain(|&other| other != site);
                paged.push(site);
            }
        }
        let tail = &columns[columns.len().saturating_sub(TAIL)..];
        if tail.iter().any(|site| next_use(site) == place + 1 || paged.contains(site)) {
            rest.sort_by_key(next_use);
        }
        order.extend(rest);
        layouts.push(Layout { paged, order, first_row });
    }
    layouts
}
