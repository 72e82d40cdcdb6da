//! The primes of a count, and the way back from residues to the number.

use num_bigint::BigUint;

use crate::error::{Error, ErrorKind, Result};

/// Enough primes for a bound, and at least one to spare.
pub struct Primes {
    /// The largest below 2^15 that are 1 modulo 4, in falling order.
    all: Vec<u16>,
    pub needed: usize,
}

fn candidates() -> impl Iterator<Item = u16> {
    let is_prime = |&n: &u16| (3..182).step_by(2).all(|factor| factor >= n || n % factor != 0);
    (5..1 << 15).step_by(4).rev().filter(is_prime)
}

impl Primes {
    /// Primes for a number below `2^bits`.
    pub fn new(bits: f64) -> Self {
        let mut all = Vec::new();
        let mut capacity = 0.0;
        for prime in candidates() {
            all.push(prime);
            if capacity > bits {
                return Primes { needed: all.len() - 1, all };
            }
            capacity += f64::from(prime).log2();
        }
        unreachable!("the limit on a board's area leaves enough primes");
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Groups of `size` primes. The last is topped up with more spares to a power of two.
    pub fn groups(&self, size: usize) -> Vec<Vec<u16>> {
        let last = (self.len() - 1) % size + 1;
        let primes: Vec<u16> =
            candidates().take(self.len() - last + last.next_power_of_two()).collect();
        primes.chunks(size).map(<[u16]>::to_vec).collect()
    }

    /// The Chinese remainder theorem on the needed primes. The others must agree with its result.
    pub fn combine(&self, residues: &[(u16, u16)]) -> Result<BigUint> {
        let (needed, spare) = residues.split_at(self.needed);
        let (mut number, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        for &(prime, residue) in needed {
            let prime = BigUint::from(prime);
            let inverse = (&product % &prime).modinv(&prime).expect("the primes differ");
            let missing = &prime + residue - &number % &prime;
            number += &product * (missing * inverse % &prime);
            product *= prime;
        }
        if spare.is_empty()
            || spare.iter().any(|&(prime, residue)| &number % prime != residue.into())
        {
            let message = "self-check failed: a spare prime disagrees with the others, so no count is given. \
                           Run it again: if it fails again it is a bug, and if not, suspect the machine's memory";
            return Err(Error::new(ErrorKind::Machine, message));
        }
        Ok(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    fn residues(primes: &Primes, number: &BigUint) -> Vec<(u16, u16)> {
        primes
            .groups(4)
            .concat()
            .into_iter()
            .map(|p| (p, u16::try_from(number % p).unwrap()))
            .collect()
    }

    #[test]
    fn residues_give_the_number_back() {
        for bits in [0u16, 1, 14, 15, 16, 100, 449, 450] {
            let number = (BigUint::from(1u8) << bits) - 1u8;
            let primes = Primes::new(bits.into());
            assert_eq!(primes.combine(&residues(&primes, &number)), Ok(number));
        }
    }

    #[test]
    fn any_one_wrong_residue_is_caught() {
        let primes = Primes::new(100.0);
        let right = residues(&primes, &BigUint::from(3u8).pow(60));
        for place in 0..right.len() {
            let mut wrong = right.clone();
            wrong[place].1 = (wrong[place].1 + 1) % wrong[place].0;
            assert_eq!(primes.combine(&wrong).unwrap_err().kind(), ErrorKind::Machine);
        }
    }

    #[test]
    fn there_are_primes_for_the_largest_board() {
        // Half of the squares, each of either colour, and a place on the rim.
        let groups = Primes::new(Size::MAX_AREA as f64 / 2.0 + 20.0).groups(64);
        assert!(groups.iter().all(|group| group.len().is_power_of_two()));
    }
}
