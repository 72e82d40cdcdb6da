//! A group of primes, two to a word.
//!
//! A word holds one residue modulo the product of two primes, so one addition serves both. The CPU
//! keeps them apart, which makes each device a check on the other.

use boardcut_kernel::root_of_minus_one;

/// The most primes in a group.
pub(crate) const MAX_PRIMES: usize = 4;

pub(crate) fn words(group: usize) -> usize {
    group.div_ceil(2)
}

pub(crate) fn element_bytes(group: usize) -> usize {
    size_of::<u32>() * words(group)
}

/// The primes of a task.
#[derive(Clone)]
pub struct Moduli {
    count: usize,
    /// Places past the last hold 1, modulo which all is zero.
    pub(crate) primes: [u32; MAX_PRIMES],
    /// The fields of `Modulus` in `shaders/pass.wgsl`, each for both words.
    pub(crate) constants: [[u32; 2]; 5],
    /// For each word, the inverse of its first prime modulo its second.
    pub(crate) inverses: [u32; 2],
}

impl Moduli {
    /// # Panics
    /// Unless there are at most four primes, each 1 modulo 4 and below 2^15.
    pub fn new(group: &[u16]) -> Self {
        assert!(group.len() <= MAX_PRIMES && group.iter().all(|&prime| prime < 1 << 15));
        let primes = std::array::from_fn(|place| group.get(place).map_or(1, |&p| p.into()));
        let mut moduli =
            Moduli { count: group.len(), primes, constants: [[0; 2]; 5], inverses: [0; 2] };
        for word in 0..2 {
            let pair = [primes[2 * word], primes[2 * word + 1]];
            // A part of a count depends on which root is taken, so both devices take the same.
            let [a, b] = pair.map(|p| if p > 1 { root_of_minus_one(p).into() } else { 0 });
            let [p, q] = pair.map(u64::from);
            let power =
                |y: u64, bit: u32| y * y % q * p.pow((q.saturating_sub(2) >> bit & 1) as u32) % q;
            let inverse = (0..15).rev().fold(1, power);
            let (modulus, i) = (p * q, a + p * ((b + q - a % q) * inverse % q));
            let shifted = (i << 15) % modulus;
            let constants = [modulus, i, shifted, (i << 16) / modulus, (shifted << 16) / modulus];
            for (field, constant) in moduli.constants.iter_mut().zip(constants) {
                field[word] = constant as u32;
            }
            moduli.inverses[word] = inverse as u32;
        }
        moduli
    }

    /// The residue of an element modulo each prime.
    pub(crate) fn split(&self, element: &[u32]) -> impl Iterator<Item = u16> {
        (0..self.count).map(|place| (element[place / 2] % self.primes[place]) as u16)
    }
}
