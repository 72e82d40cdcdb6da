//! Counts the packings of a narrow board with many different pieces, without meeting them.
//!
//! Such a board has few frontiers, so they are first linked into a graph, whatever the stock, and
//! those that lead nowhere are dropped. Each then gets a row of counts, with one for each set of
//! pieces of the right area. A link adds one row to another, and no state is ever looked up.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::tables::{self, Front, Tables};
use super::window::{Long, Window};
use crate::error::{Error, Result};
use crate::search::{Control, Meter, parallel};
use crate::solve::pack::model::Model;
use crate::solve::pack::stock::Stock;

/// Past these, meeting the packings is likely to be quicker.
const MOST_LINKS: usize = 1 << 21;
const MOST_SETS: usize = 1 << 24;
const LINK_BYTES: usize = 100;

/// A frontier, the kind whose move leads to it, and the frontier before. Each is numbered among
/// those with as many cells filled.
type Link = (u32, u32, u32);

pub struct Sweep<'a> {
    model: &'a Model<'a>,
    /// For each number of cells filled, the frontiers, and the links into them in order.
    layers: Vec<(usize, Vec<Link>)>,
    most_bytes: usize,
}

/// The sets of pieces, each as a number with a digit for each kind.
struct Sets {
    /// The weight and the base of each digit.
    digits: Vec<(usize, usize)>,
    /// For each area, those that leave room for the compulsory pieces.
    by_area: Vec<Vec<u32>>,
    /// The place of each among those.
    places: Vec<u32>,
}

trait Count: Copy + Default + Send + Sync + Into<BigUint> {
    const ONE: Self;
    /// Whether it overflows.
    fn add(&mut self, other: Self) -> bool;
}

macro_rules! count {
    ($($word:ty),*) => {$(
        impl Count for $word {
            const ONE: Self = 1;

            #[inline]
            fn add(&mut self, other: Self) -> bool {
                *self = self.wrapping_add(other);
                *self < other
            }
        }
    )*};
}

count!(u32, u64, u128);

impl Sets {
    fn digits(model: &Model, stock: &Stock) -> Option<(Vec<(usize, usize)>, usize)> {
        let mut sets = 1usize;
        let digit = |kind| {
            let (weight, base) = (sets, stock.copies(kind).most + 1);
            sets = sets.checked_mul(base).filter(|&sets| sets <= MOST_SETS)?;
            Some((weight, base))
        };
        let digits = (0..model.kinds.len()).map(digit).collect::<Option<_>>()?;
        Some((digits, sets))
    }

    fn new(model: &Model, stock: &Stock, control: &Control) -> Option<Self> {
        let (digits, sets) = Sets::digits(model, stock)?;
        let (mut by_area, mut places) = (vec![Vec::new(); model.area + 1], vec![u32::MAX; sets]);
        let (mut used, mut area, mut optional) = (vec![0; digits.len()], 0, 0);
        for (set, place) in places.iter_mut().enumerate() {
            if set % (1 << 16) == 0 {
                control.check().ok()?;
            }
            if optional <= stock.slack {
                *place = by_area[area].len() as u32;
                by_area[area].push(set as u32);
            }
            for (kind, used) in used.iter_mut().enumerate() {
                let (size, copies) = (model.kinds[kind].size, stock.copies(kind));
                if *used < copies.most {
                    (area, optional) =
                        (area + size, optional + size * usize::from(*used >= copies.least));
                    *used += 1;
                    break;
                }
                (area, optional) = (area - size * *used, optional - size * (*used - copies.least));
                *used = 0;
            }
        }
        Some(Sets { digits, by_area, places })
    }

    /// The places of each set of this area, and of that set with one more of a kind.
    fn pairs(&self, area: usize, kind: usize) -> Vec<(u32, u32)> {
        let (weight, base) = self.digits[kind];
        let pair = |(from, &set): (u32, &u32)| {
            let has_room = set as usize / weight % base + 1 < base;
            Some((from, has_room.then(|| self.places[set as usize + weight])?))
        };
        (0..).zip(&self.by_area[area]).filter_map(pair).filter(|it| it.1 != u32::MAX).collect()
    }
}

/// The links into each layer, and its frontiers. `None` if they are too many.
fn links<W: Window>(
    model: &Model,
    most: usize,
    control: &Control,
) -> Option<Vec<(usize, Vec<Link>)>> {
    let tables = Tables::<W>::new(model, tables::span(model));
    let walls = tables.walls(model, None);
    let mut fronts = vec![FxHashMap::<Option<Front<W>>, u32>::default(); model.area + 1];
    let (mut layers, mut left) = (vec![(0, Vec::new()); model.area + 1], most);
    fronts[0].insert(tables.start(&walls), 0);
    for filled in 0..=model.area {
        layers[filled].0 = fronts[filled].len();
        for (front, from) in std::mem::take(&mut fronts[filled]) {
            let Some(front) = front else { continue };
            if from % 256 == 0 {
                control.check().ok()?;
            }
            for number in
                (0..tables.groups).flat_map(|it| tables::bits(it, tables.fitting(&front, it)))
            {
                let (next, kind) = (tables.after(&front, number, &walls), model.moves[number].kind);
                if next.as_ref().is_none_or(|next| !tables.has_pocket(next)) {
                    let layer = filled + model.kinds[kind].size;
                    let known = fronts[layer].len() as u32;
                    layers[layer].1.push((
                        *fronts[layer].entry(next).or_insert(known),
                        kind as u32,
                        from,
                    ));
                    left = left.checked_sub(1)?;
                }
            }
        }
    }
    Some(layers)
}

/// Keeps the frontiers that lead to a full board, and numbers them anew.
fn prune(model: &Model, layers: &mut [(usize, Vec<Link>)]) {
    let mut numbers = Vec::from_iter(layers.iter().map(|layer| vec![None; layer.0]));
    numbers[model.area].fill(Some(0));
    let mut counts = vec![0; layers.len()];
    counts[model.area] = layers[model.area].0;
    for (filled, (count, links)) in layers.iter_mut().enumerate().rev() {
        links.retain_mut(|(to, kind, from)| {
            let Some(number) = numbers[filled][*to as usize] else { return false };
            let before = filled - model.kinds[*kind as usize].size;
            *to = number;
            *from = *numbers[before][*from as usize].get_or_insert_with(|| {
                counts[before] += 1;
                counts[before] as u32 - 1
            });
            true
        });
        links.sort_unstable();
        *count = counts[filled];
    }
}

impl<'a> Sweep<'a> {
    /// `None` if it does not suit the puzzle, or the memory.
    pub fn new(
        model: &'a Model,
        stock: &Stock,
        most_bytes: usize,
        control: &Control,
    ) -> Option<Self> {
        Sets::digits(model, stock).filter(|(_, sets)| 16 * sets < most_bytes / 2)?;
        let most = MOST_LINKS.min(most_bytes / LINK_BYTES);
        let mut layers = match tables::span(model) {
            ..=64 => links::<u64>(model, most, control)?,
            65..=128 => links::<u128>(model, most, control)?,
            span => links::<Long>(model, most / span.div_ceil(256), control)?,
        };
        prune(model, &mut layers);
        let sweep = Sweep { model, layers, most_bytes };
        sweep.fits::<u32>(&Sets::new(model, stock, control)?).then_some(sweep)
    }

    fn largest(&self) -> usize {
        self.model.kinds.iter().map(|kind| kind.size).max().unwrap_or(0)
    }

    fn fits<C>(&self, sets: &Sets) -> bool {
        let counts =
            self.layers.iter().zip(&sets.by_area).map(|(it, sets)| it.0.saturating_mul(sets.len()));
        let counts = Vec::from_iter(counts);
        let held = counts.windows(self.largest() + 1).map(|it| it.iter().map(|&n| n as f64).sum());
        let links: usize = self.layers.iter().map(|layer| size_of_val(&layer.1[..])).sum();
        let bytes = held.fold(0.0, f64::max) * size_of::<C>() as f64;
        bytes + (links + 16 * sets.places.len()) as f64 <= self.most_bytes as f64
    }

    /// For the stock that it was made for, or a lesser one. `None` if the counts outgrow the memory.
    pub fn count(&self, stock: &Stock, control: &Control) -> Result<Option<BigUint>> {
        let sets = Sets::new(self.model, stock, control).ok_or_else(Error::stopped)?;
        for count in [Self::count_in::<u32>, Self::count_in::<u64>, Self::count_in::<u128>] {
            if let Some(count) = count(self, &sets, control)? {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    fn count_in<C: Count>(&self, sets: &Sets, control: &Control) -> Result<Option<BigUint>> {
        if !self.fits::<C>(sets) {
            return Ok(None);
        }
        let (kinds, largest) = (&self.model.kinds, self.largest());
        let work =
            |filled: usize| (self.layers[filled].1.len() * sets.by_area[filled].len()) as f64;
        let meter = Meter::new(control, (0..self.layers.len()).map(work).sum());
        // The rows of each layer. One that is all zeros is not kept.
        let mut rows = vec![vec![vec![C::ONE]; self.layers[0].0]];
        for (filled, (fronts, links)) in self.layers.iter().enumerate().skip(1) {
            let before = |kind: usize| filled.checked_sub(kinds[kind].size);
            let pairs = |kind| before(kind).map(|area| sets.pairs(area, kind)).unwrap_or_default();
            let pairs = Vec::from_iter((0..kinds.len()).map(pairs));
            let (mut layer, length) = (vec![Vec::new(); *fronts], sets.by_area[filled].len());
            let threads = if work(filled) < 1e6 { 1 } else { control.threads.min(*fronts) };
            let mut workers = vec![(Vec::new(), false); threads];
            let tasks = layer.iter_mut().zip(links.chunk_by(|a, b| a.0 == b.0));
            parallel::for_each(&mut workers, tasks, |(sum, has_overflowed), (row, links)| {
                for links in links.chunk_by(|a, b| a.1 == b.1) {
                    let kind = links[0].1 as usize;
                    let sources =
                        links.iter().map(|it| &rows[filled - kinds[kind].size][it.2 as usize]);
                    *has_overflowed |= gather(sources, &pairs[kind], sum, row, length);
                }
                control.check()
            })?;
            if workers.iter().any(|worker| worker.1) {
                return Ok(None);
            }
            rows.push(layer);
            filled.checked_sub(largest).inspect(|&spent| rows[spent] = Vec::new());
            meter.advance(work(filled))?;
        }
        Ok(Some(rows[self.model.area].iter().flatten().map(|&count| count.into()).sum()))
    }
}

/// Adds some rows, moved as `pairs` say, to another. Says whether a count overflowed.
fn gather<'r, C: Count + 'r>(
    sources: impl Iterator<Item = &'r Vec<C>>,
    pairs: &[(u32, u32)],
    sum: &mut Vec<C>,
    row: &mut Vec<C>,
    length: usize,
) -> bool {
    let mut sources = sources.filter(|source| !source.is_empty()).peekable();
    let Some(mut source) = sources.next().map(|it| &it[..]) else { return false };
    let mut has_overflowed = false;
    // Adding whole rows is much quicker than moving them.
    if sources.peek().is_some() {
        source.clone_into(sum);
        for other in sources {
            sum.iter_mut().zip(other).for_each(|(sum, &count)| has_overflowed |= sum.add(count));
        }
        source = sum;
    }
    row.resize(length, C::default());
    for &(from, to) in pairs {
        has_overflowed |= row[to as usize].add(source[from as usize]);
    }
    has_overflowed
}
