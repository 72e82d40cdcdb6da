//! Rows of counts, with one for each set of pieces that some path has used.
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

/// Adds up rows.
pub struct Adder {
    code_bits: u32,
    /// The digits of each code's sum, not yet carried.
    sums: Vec<u64>,
    digits: usize,
    /// The codes whose sums are not zero, as far as `taken`.
    codes: Vec<u32>,
    taken: usize,
}

/// The row of the empty path.
pub const EMPTY_PATH: [u32; 3] = [1, 0, 1];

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
        Adder { code_bits, sums: Vec::new(), digits: 0, codes: Vec::new(), taken: 0 }
    }

    /// The most that it could take for the next rows.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.sums[..]) + (size_of::<u64>() << self.code_bits)
    }

    /// Adds up some rows, each after its charge. It must be empty. Gives the words that it read.
    #[inline(always)]
    pub fn add<'r>(&mut self, rows: impl Iterator<Item = (&'r [u32], Charge)> + Clone) -> usize {
        let size = |(digits, words): (usize, usize), (row, _): (&[u32], Charge)| {
            (digits.max(row.first().map_or(0, |&it| it as usize)), words + row.len())
        };
        let (digits, words) = rows.clone().fold((0, 0), size);
        self.codes.resize(self.codes.len().max(1 + (words / 2).min(1 << self.code_bits)), 0);
        if self.sums.len() < digits << self.code_bits {
            // Most pages of a fresh table are never touched.
            self.sums = vec![0; digits << self.code_bits];
        }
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
        let (sums, codes, mut taken) = (&mut self.sums[..], &mut self.codes[..], self.taken);
        for entries in entries.chunks(64 * (1 + own)) {
            let can_pay = |(place, entry): (usize, &[u32])| {
                u64::from(entry[0] & charge.field <= charge.most) << place
            };
            let payers = entries.chunks_exact(1 + own).enumerate().map(can_pay);
            for place in ones(payers.fold(0, |all, bit| all | bit)) {
                let entry = &entries[place * (1 + own)..][..=own];
                let used = entry[0] & charge.field;
                let code = entry[0] - used + (used + charge.copies).min(charge.telling);
                let sum = &mut sums[code as usize * digits..][..digits];
                codes[taken] = code;
                taken += usize::from(sum.iter().all(|&digit| digit == 0));
                sum.iter_mut().zip(&entry[1..]).for_each(|(sum, &digit)| *sum += u64::from(digit));
            }
        }
        self.taken = taken;
    }

    #[inline]
    fn sum(&self, code: u32) -> &[u64] {
        &self.sums[code as usize * self.digits..][..self.digits]
    }

    fn empty_into(&mut self, words: &mut Vec<u32>) {
        let codes = &self.codes[..self.taken];
        if self.digits == 1
            && codes.iter().fold(0, |all, &code| all | self.sums[code as usize]) >> 32 == 0
        {
            words.extend((self.taken > 0).then_some(1));
            words.extend(
                codes
                    .iter()
                    .flat_map(|&code| [code, std::mem::take(&mut self.sums[code as usize]) as u32]),
            );
            self.taken = 0;
        } else if self.taken > 0 {
            let carry =
                |code: u32| self.sum(code).iter().fold(0, |carry, digit| (carry + digit) >> 32);
            let grows = codes.iter().any(|&code| carry(code) != 0);
            words.push((self.digits + usize::from(grows)) as u32);
            for &code in codes {
                let mut carry = 0;
                words.push(code);
                words.extend(self.sum(code).iter().map(|digit| {
                    carry = (carry >> 32) + digit;
                    carry as u32
                }));
                words.extend(grows.then_some((carry >> 32) as u32));
            }
            self.empty();
        }
    }

    fn empty(&mut self) {
        for &code in &self.codes[..std::mem::take(&mut self.taken)] {
            self.sums[code as usize * self.digits..][..self.digits]
                .iter_mut()
                .for_each(|digit| *digit = 0);
        }
    }

    /// Empties it, and adds to `total` the ways to join its paths to those of a row, so that their
    /// codes add up to `whole`.
    pub fn join(&mut self, row: &[u32], whole: u32, total: &mut BigUint) {
        let mut small = 0u128;
        for (code, digits) in entries(row).filter(|_| self.taken > 0) {
            let sum = self.sum(whole - code);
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
