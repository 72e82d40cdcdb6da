//! A group of primes, laid out across the lanes of a row.

use crate::{LANES, Row};

/// The constants of a group of P primes. Lane `l` works modulo prime `l % P`.
#[derive(Clone)]
pub struct Moduli {
    pub(crate) primes: Row,
    /// The powers 0 to 3 of i, a square root of -1.
    pub(crate) powers: [Row; 4],
    /// `floor(power * 2^16 / prime)`, for Shoup's multiplication.
    pub(crate) quotients: [Row; 4],
    group: usize,
}

impl Moduli {
    /// # Panics
    /// Unless the number of primes divides [`LANES`], and each is 1 modulo 4 and below 2^15.
    pub fn new(primes: &[u16]) -> Self {
        assert!(LANES.is_multiple_of(primes.len()));
        let mut moduli = Moduli {
            primes: Row::ZERO,
            powers: [Row::ZERO; 4],
            quotients: [Row::ZERO; 4],
            group: primes.len(),
        };
        for (first_lane, &prime) in primes.iter().enumerate() {
            assert!(prime < 1 << 15);
            let p = u32::from(prime);
            let i = root_of_minus_one(p);
            for lane in (first_lane..LANES).step_by(primes.len()) {
                moduli.primes.0[lane] = prime;
                for (turns, power) in [1, i, p - 1, p - i].into_iter().enumerate() {
                    moduli.powers[turns].0[lane] = power as u16;
                    moduli.quotients[turns].0[lane] = ((power << 16) / p) as u16;
                }
            }
        }
        moduli
    }

    /// The primes of the group.
    pub fn primes(&self) -> &[u16] {
        &self.primes.0[..self.group]
    }
}

/// The smaller root. By Euler's criterion, half of all `x^((p - 1) / 4)` are roots.
///
/// # Panics
/// Unless `p` is a prime below 2^15 that is 1 modulo 4.
pub fn root_of_minus_one(p: u32) -> u32 {
    let power = |x: u32| (0..13).rev().fold(1, |y, bit| y * y % p * x.pow((p / 4) >> bit & 1) % p);
    let i = (2..p).map(power).find(|i| i * i % p == p - 1).expect("the prime is 1 modulo 4");
    i.min(p - i)
}
