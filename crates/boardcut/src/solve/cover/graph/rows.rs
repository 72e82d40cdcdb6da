//! BlockRows of counts, with one for each set of pieces that some path has used.
//!
//! A row is a list of words. The first says how many digits each count has, in base 2^32. Each
//! entry then has the code of its set, and those digits. A front that no path reaches has no words.

use num_bigint::BigUint;

use super::menu::Purchase;
use crate::solve::base::ones;
use crate::solve::cover::Stock;

/// What a link does to a code. The numbers of copies are shifted to its field.
#[derive(Clone, Copy)]
pub struct Charge {
    field: u32,
    copies: u32,
    /// With more used already, the stock cannot pay.
    most: u32,
    telling: u32,
}

/// The rows of the fronts of one block.
#[derive(Default)]
pub struct BlockRows {
    ends: Vec<usize>,
    words: Vec<u32>,
}

/// Adds up rows. Each code that turns up gets the next slot, so that the sums lie close together.
pub struct Adder {
    /// The slot of each code, or 0.
    slots: Vec<u32>,
    /// The code of each slot, and how many slots are taken. Slot 0 stays empty.
    codes: Vec<u32>,
    taken: usize,
    /// The digits of each slot, not yet carried.
    sums: Vec<u64>,
    digits: usize,
}

/// The row of the empty path.
pub const EMPTY_PATH: [u32; 3] = [1, 0, 1];

const FIRST_SLOT: usize = 1;

impl Charge {
    pub const NOTHING: Charge = Charge { field: 0, copies: 0, most: 0, telling: 0 };

    pub fn new((kind, copies): Purchase, stock: &Stock) -> Self {
        let ration = &stock.rations[kind];
        let shifted =
            |copies: usize| (copies.min(ration.telling) as u32) << ration.shift.unwrap_or(0);
        Charge {
            field: ((1 << ration.bits()) - 1) << ration.shift.unwrap_or(0),
            copies: shifted(copies),
            most: shifted(ration.copies.most - copies),
            telling: shifted(ration.telling),
        }
    }
}

impl BlockRows {
    #[inline]
    pub fn row(&self, front: usize) -> &[u32] {
        &self.words[front.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[front]]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.ends[..]) + size_of_val(&self.words[..])
    }

    pub fn push(&mut self, adder: &mut Adder) {
        adder.empty_into(&mut self.words);
        self.ends.push(self.words.len());
    }

    /// An exact copy, which leaves these empty and ready for more.
    pub fn take(&mut self) -> BlockRows {
        let rows = BlockRows { ends: self.ends.clone(), words: self.words.clone() };
        self.ends.clear();
        self.words.clear();
        rows
    }
}

/// The code and the digits of each entry of a row.
#[inline]
pub fn entries(row: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let (&digits, entries) = row.split_first().unwrap_or((&0, &[]));
    entries.chunks_exact(1 + digits as usize).map(|entry| (entry[0], &entry[1..]))
}

impl Adder {
    pub fn new(code_bits: u32) -> Self {
        Adder {
            slots: vec![0; 1 << code_bits],
            codes: Vec::new(),
            taken: FIRST_SLOT,
            sums: Vec::new(),
            digits: 0,
        }
    }

    /// Adds up some rows, each after its charge. It must be empty. Gives the words that it read.
    #[inline(always)]
    pub fn add<'r>(&mut self, rows: impl Iterator<Item = (&'r [u32], Charge)> + Clone) -> usize {
        let size = |(digits, words): (usize, usize), (row, _): (&[u32], Charge)| {
            (digits.max(row.first().map_or(0, |&it| it as usize)), words + row.len())
        };
        let (digits, words) = rows.clone().fold((0, 0), size);
        let room = FIRST_SLOT + 1 + (words / 2).min(self.slots.len());
        self.codes.resize(room.max(self.codes.len()), 0);
        self.sums.resize((room * digits).max(self.sums.len()), 0);
        self.digits = digits;
        for (row, charge) in rows.filter(|(row, _)| !row.is_empty()) {
            // The usual case is spelt out, so that its loops over the digits vanish.
            match digits {
                1 => self.add_row(&row[1..], (1, 1), charge),
                _ => self.add_row(&row[1..], (row[0] as usize, digits), charge),
            }
        }
        words
    }

    /// No branch here depends on the data.
    #[inline(always)]
    fn add_row(&mut self, entries: &[u32], (own, digits): (usize, usize), charge: Charge) {
        let Adder { slots, codes, sums, .. } = self;
        let (slots, codes, sums, mut taken) =
            (&mut slots[..], &mut codes[..], &mut sums[..], self.taken);
        for entries in entries.chunks(64 * (1 + own)) {
            let can_pay = |(place, entry): (usize, &[u32])| {
                u64::from(entry[0] & charge.field <= charge.most) << place
            };
            for place in ones(
                entries
                    .chunks_exact(1 + own)
                    .enumerate()
                    .map(can_pay)
                    .fold(0, |all, bit| all | bit),
            ) {
                let entry = &entries[place * (1 + own)..][..=own];
                let used = entry[0] & charge.field;
                let code = entry[0] - used + (used + charge.copies).min(charge.telling);
                let known = slots[code as usize] as usize;
                let slot = std::hint::select_unpredictable(known == 0, taken, known);
                (slots[code as usize], codes[taken]) = (slot as u32, code);
                taken += usize::from(known == 0);
                for (sum, &digit) in sums[slot * digits..][..own].iter_mut().zip(&entry[1..]) {
                    *sum += u64::from(digit);
                }
            }
        }
        self.taken = taken;
    }

    fn empty_into(&mut self, words: &mut Vec<u32>) {
        let (digits, sums) = (self.digits, &self.sums[..self.taken * self.digits]);
        if self.taken > FIRST_SLOT {
            let sums = sums[FIRST_SLOT * digits..].chunks_exact(digits);
            let carries =
                |sum: &[u64]| sum.iter().fold(0, |carry, digit| (carry + digit) >> 32) != 0;
            let grows = sums.clone().any(carries);
            words.push((digits + usize::from(grows)) as u32);
            let (start, length) = (words.len(), 1 + digits + usize::from(grows));
            words.resize(start + length * sums.len(), 0);
            let entries = words[start..].chunks_exact_mut(length).zip(&self.codes[FIRST_SLOT..]);
            for ((entry, &code), sum) in entries.zip(sums) {
                if let ([own, count], &[sum]) = (&mut *entry, sum) {
                    (*own, *count) = (code, sum as u32);
                    continue;
                }
                entry[0] = code;
                entry[1..].iter_mut().zip(sum.iter().chain(&[0])).fold(0, |carry, (digit, sum)| {
                    *digit = (carry + sum) as u32;
                    (carry + sum) >> 32
                });
            }
        }
        self.empty();
    }

    fn empty(&mut self) {
        self.codes[FIRST_SLOT..self.taken].iter().for_each(|&code| self.slots[code as usize] = 0);
        self.sums[..self.taken * self.digits].fill(0);
        self.taken = FIRST_SLOT;
    }

    /// Empties it, and adds to `total` the ways to join its paths to those of a row, so that their
    /// codes add up to `whole`.
    pub fn join(&mut self, row: &[u32], whole: u32, total: &mut BigUint) {
        let mut small = 0u128;
        for (code, digits) in entries(row).filter(|_| self.taken > FIRST_SLOT) {
            let sum = &self.sums[self.slots[(whole - code) as usize] as usize * self.digits..]
                [..self.digits];
            if let ([sum], [digit]) = (sum, digits) {
                small += u128::from(*sum) * u128::from(*digit);
            } else {
                let sum =
                    sum.iter().rev().fold(BigUint::ZERO, |high, &digit| (high << 32u8) + digit);
                *total += sum * BigUint::from_slice(digits);
            }
        }
        *total += small;
        self.empty();
    }
}
