//! One pass over an array: a dispatch for each state of the sites that name its pages.

use std::sync::Arc;

use boardcut_kernel::sites::{CHARGES, Census, Site, charges, volume};
use bytemuck::{Pod, Zeroable};

use crate::array::Array;
use crate::device::Result;
use crate::kernel::{CLASSES, Kernel, THREADS};
use crate::layout::{Layout, Step, layouts, without};
use crate::moduli::{Moduli, words};
use crate::stream::Stream;
use crate::tables::Tables;

/// As in `shaders/pass.wgsl`, which explains the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Launch {
    first_workgroup: u32,
    sites: u32,
    before_tail: u32,
    fixed: u32,
    digits: [u32; 2],
    column_charge: i32,
    padding: u32,
    sides: [Side; 2],
    columns_by_class: [u32; CLASSES],
    moduli: [[u32; 2]; 5],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Side {
    sites: u32,
    before_window: u32,
    before_tail: u32,
    offsets: u32,
    page: u32,
    charge: i32,
    window_charge: i32,
    volume: u32,
}

/// A step, with the tables that lead from one layout to the next. It serves every prime and charge.
pub struct Pass {
    kernel: Arc<Kernel>,
    shift: i32,
    /// The sites that one dispatch holds to one state: the pinned ones, then those of pages.
    fixed: Vec<Site>,
    pinned: usize,
    /// The other columns.
    free: Census,
    /// The sites of the source's pages.
    paged: Vec<Site>,
    target: Layout,
    page: Census,
    launch: Launch,
}

impl Pass {
    /// The passes of successive steps. The first reads an array of the sites `start`, whose first
    /// sites must be its window. The last leaves one that begins with the sites `end`.
    pub fn chain(stream: &mut Stream, start: &[Site], steps: &[Step], end: &[Site]) -> Vec<Pass> {
        let layouts = layouts(start, steps, end, stream.gpu.slab(stream.group) as f64);
        let pass = |(step, pair): (&Step, &[Layout])| {
            Pass::new(&mut stream.tables, step, &pair[0], &pair[1])
        };
        steps.iter().zip(layouts.windows(2)).map(pass).collect()
    }

    fn new(tables: &mut Tables, step: &Step, source: &Layout, target: &Layout) -> Self {
        let Step { window, pinned, kernel } = step;
        let paged = [&source.paged[..], &without(&target.paged, &source.paged)].concat();
        let fixed = [&pinned[..], &without(&paged, pinned)].concat();
        // Neighbouring threads should be close in both arrays.
        let mut free = without(&source.order[window.inputs.len()..], &fixed);
        let depth = |layout: &Layout, site: &Site| {
            layout.order.iter().rev().position(|other| other == site)
        };
        free.sort_by_key(|site| std::cmp::Reverse(depth(source, site).min(depth(target, site))));
        // The sites that end all three orders need not be told apart: their rank is the same.
        let is_common = |(place, site): &(usize, &Site)| {
            [source, target].iter().all(|layout| depth(layout, site) == Some(*place))
        };
        let after_rows = target.order.len() - target.first_row - window.outputs.len();
        let tail = free.iter().rev().enumerate().take_while(is_common).count().min(after_rows);
        let head = &free[..free.len() - tail];
        let known = [&fixed[..], head].concat();
        assert!(known.len() <= 32, "the digits of a column fit in two words");

        let starts = (1..=head.len()).map(|next| tables.starts(&free[next..])).collect();
        let sites = tables.list(starts);
        let mut side = |order: &[Site], first: usize, window: &[Site], window_charge| {
            let (stored, after) = order[first..].split_at(window.len());
            let outside = (0..first).chain(first + window.len()..order.len() - tail);
            let entry = |place: usize| {
                let digit =
                    known.iter().position(|&site| site == order[place]).expect("it is a column");
                tables.starts(&order[place + 1..]) << 5 | digit as u32
            };
            let entries: Vec<u32> = outside.map(entry).collect();
            Side {
                before_window: first as u32,
                before_tail: entries.len() as u32,
                sites: tables.list(entries),
                offsets: tables.offsets(window, stored, after),
                window_charge,
                volume: volume(window) as u32,
                ..Side::zeroed()
            }
        };
        let sides = [
            side(&source.order, 0, &window.inputs, kernel.lowest),
            side(&target.order, target.first_row, &window.outputs, kernel.lowest + window.shift),
        ];
        let (before_tail, count) = (head.len() as u32, fixed.len() as u32);
        Pass {
            kernel: Arc::clone(kernel),
            shift: window.shift,
            launch: Launch { sites, before_tail, fixed: count, sides, ..Launch::zeroed() },
            fixed,
            pinned: pinned.len(),
            free: Census::of(&free),
            paged: source.paged.clone(),
            target: target.clone(),
            page: Census::of(&target.order),
        }
    }

    /// The order of the sites within a page that it writes.
    pub fn order(&self) -> &[Site] {
        &self.target.order
    }

    /// The most elements that it writes, whatever the total charge.
    pub fn peak(&self) -> f64 {
        Census::of(&[&self.target.paged[..], &self.target.order].concat()).peak()
    }

    /// Queues the pass, with the pinned sites in the states `pins`.
    pub fn run(
        &self,
        stream: &mut Stream,
        moduli: &Moduli,
        (source, pins): (&Array, &[usize]),
        target: &mut Array,
    ) -> Result<()> {
        assert_eq!(pins.len(), self.pinned);
        let charge_of = |digits: &[usize]| digits.iter().map(|&digit| CHARGES[digit]).sum::<i32>();
        let total = source.charge + self.shift - charge_of(pins);
        let sizes = charges(&self.target.paged).into_iter().map(|own| self.page.count(total - own));
        target.arrange(stream, &Vec::from_iter(sizes), total)?;

        let kinds = Vec::from_iter(self.fixed[self.pinned..].iter().map(|site| site.kind));
        for state in 0..volume(&self.fixed[self.pinned..]) as usize {
            let digits = [pins, &boardcut_kernel::sites::digits(&kinds, state)].concat();
            let mut launch = Launch { moduli: moduli.constants, ..self.launch };
            for (place, &digit) in digits.iter().enumerate() {
                launch.digits[place / 16] |= (digit as u32) << (2 * (place % 16));
            }
            let ends = [(source, &self.paged), (&*target, &self.target.paged)];
            let [from, to] = [0, 1].map(|end| {
                let ((array, paged), side) = (ends[end], &mut launch.sides[end]);
                let (mut page, mut charge) = (0, array.charge);
                for site in paged {
                    let digit = digits
                        [self.fixed.iter().position(|other| other == site).expect("it is fixed")];
                    (page, charge) = (page * site.kind.states() + digit, charge - CHARGES[digit]);
                }
                let (buffer, first) = array.page(page);
                (side.page, side.charge) = (first, charge);
                buffer
            });

            launch.column_charge = source.charge - charge_of(&digits) - self.kernel.lowest;
            let (mut workgroups, mut work) = (0, 0);
            for (class, &elements) in
                self.kernel.elements.iter().enumerate().filter(|class| *class.1 > 0)
            {
                let columns = self.free.count(launch.column_charge - class as i32);
                launch.columns_by_class[class] = columns as u32;
                workgroups += columns.div_ceil(THREADS);
                work += columns * elements * words(stream.group);
            }
            stream.dispatch(
                &self.kernel.pipeline,
                [from, from, to],
                launch,
                workgroups,
                work as f64,
            )?;
        }
        Ok(())
    }
}
