//! The loop over a program.

use super::{Vector, reduce, vectors};
use crate::Row;
use crate::moduli::Moduli;
use crate::program::{Op, Program};

#[inline(always)]
pub(super) fn run<V: Vector>(program: &Program, moduli: &Moduli, tile: &mut [Row]) {
    if size_of_val(moduli.primes()) > size_of::<V>() {
        run_ops::<V, true>(program, moduli, tile);
    } else {
        run_ops::<V, false>(program, moduli, tile);
    }
}

/// Unless the group of primes is `WIDE`r than a vector, all vectors of a row share their constants.
#[inline(always)]
fn run_ops<V: Vector, const WIDE: bool>(program: &Program, moduli: &Moduli, tile: &mut [Row]) {
    assert!(program.rows() <= tile.len());
    let tile = tile.as_mut_ptr().cast::<V>();
    let primes = moduli.primes;
    let primes = vectors::<V>(&primes);
    for op in program.ops() {
        let turns = (op.right & Op::TURNS) as usize;
        // SAFETY: each offset, less its turns, is that of a row below `program.rows()`, so in the
        // tile. A `Row` is aligned for any vector and holds `primes.len()` of them. Rows may
        // coincide, hence the raw pointers.
        unsafe {
            let target = tile.byte_add(op.target as usize);
            let left = tile.byte_add(op.left as usize);
            let right = tile.byte_add(op.right as usize - turns);
            let extra = tile.byte_add(op.extra as usize);
            // One loop for each kind of op, so that none has a branch inside.
            macro_rules! each_vector {
                (extra: $has_extra:literal, turned: $is_turned:literal) => {
                    for (k, &prime) in primes.iter().enumerate() {
                        let (mut sum, mut last) = (*left.add(k), *right.add(k));
                        if $has_extra {
                            sum = reduce(sum.add(*extra.add(k)), prime);
                        }
                        if $is_turned {
                            last = turn(last, prime, moduli, turns, if WIDE { k } else { 0 });
                        }
                        *target.add(k) = reduce(sum.add(last), prime);
                    }
                };
            }
            match (op.extra, turns) {
                (0, 0) => each_vector!(extra: false, turned: false),
                (0, _) => each_vector!(extra: false, turned: true),
                (_, 0) => each_vector!(extra: true, turned: false),
                (_, _) => each_vector!(extra: true, turned: true),
            }
        }
    }
}

/// Shoup's multiplication by a power of i, whose constants are vector `k` of their rows.
#[inline(always)]
fn turn<V: Vector>(value: V, prime: V, moduli: &Moduli, turns: usize, k: usize) -> V {
    let excess = value.mul_high(vectors::<V>(&moduli.quotients[turns])[k]).mul_low(prime);
    reduce(value.mul_low(vectors::<V>(&moduli.powers[turns])[k]).sub(excess), prime)
}
