//! The two hot loops, written once for any width of vector.

use bytemuck::{cast_slice, cast_slice_mut};

use super::Vector;
use crate::{Moduli, Op, Program, Row};

#[inline(always)]
fn vectors<V: Vector>(row: &Row) -> &[V] {
    cast_slice(std::slice::from_ref(row))
}

/// From below 2p to below p: the difference wraps round to a large number when `value < p`.
#[inline(always)]
fn reduce<V: Vector>(value: V, prime: V) -> V {
    value.min(value.sub(prime))
}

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
        let turns = op.right & Op::TURNS;
        // SAFETY: each offset, less its turns, is that of a row below `program.rows()`, so in the
        // tile. A `Row` is aligned for any vector and holds `primes.len()` of them. Rows may
        // coincide, hence the raw pointers.
        unsafe {
            let (target, left) =
                (tile.byte_add(op.target as usize), tile.byte_add(op.left as usize));
            if turns == 0 {
                let right = tile.byte_add(op.right as usize);
                for (k, &prime) in primes.iter().enumerate() {
                    *target.add(k) = reduce((*left.add(k)).add(*right.add(k)), prime);
                }
            } else {
                let right = tile.byte_add((op.right - turns) as usize);
                let powers = vectors::<V>(&moduli.powers[turns as usize]);
                let quotients = vectors::<V>(&moduli.quotients[turns as usize]);
                for (k, &prime) in primes.iter().enumerate() {
                    let constants = if WIDE { k } else { 0 };
                    let value = *right.add(k);
                    let excess = value.mul_high(quotients[constants]).mul_low(prime);
                    let turned = reduce(value.mul_low(powers[constants]).sub(excess), prime);
                    *target.add(k) = reduce((*left.add(k)).add(turned), prime);
                }
            }
        }
    }
}

/// The vectors of each factor that one batch multiplies. They stay in registers.
pub(super) const BATCH: usize = 8;

/// One side of a batch of outer products: blocks of `length` rows each.
pub(crate) struct Factor<'a> {
    pub tile: &'a [Row],
    pub rows: &'a [u32],
    pub length: usize,
}

impl Factor<'_> {
    /// Entry `index` of every block, as signed residues within p/2 of zero. Eight of their
    /// products fit in 32 bits.
    #[inline(always)]
    fn pack<V: Vector>(&self, index: usize, prime: V, half: V, packed: &mut [V; BATCH]) {
        let per_row = size_of::<Row>() / size_of::<V>();
        for (block, packed) in packed.chunks_exact_mut(per_row).enumerate() {
            let row = match self.rows.get(block * self.length + index) {
                Some(&row) => &self.tile[row as usize],
                None => &Row::ZERO,
            };
            for (packed, value) in packed.iter_mut().zip(vectors::<V>(row)) {
                *packed = reduce(value.add(half), prime).sub(half).pair_up();
            }
        }
    }
}

#[inline(always)]
pub(super) fn multiply<V: Vector>(
    moduli: &Moduli,
    left: &Factor,
    right: &Factor,
    packed: &mut [Row],
    sums: &mut [Row],
) {
    let halves = Row(moduli.primes.0.map(|prime| prime / 2));
    let (prime, half) = (vectors::<V>(&moduli.primes)[0], vectors::<V>(&halves)[0]);
    let packed = &mut cast_slice_mut::<_, V>(packed).as_chunks_mut::<BATCH>().0[..right.length];
    for (index, packed) in packed.iter_mut().enumerate() {
        right.pack(index, prime, half, packed);
    }
    let sums = cast_slice_mut::<_, V>(sums).as_chunks_mut::<2>().0;
    for (index, sums) in sums.chunks_exact_mut(right.length).take(left.length).enumerate() {
        let mut a = [V::zeroed(); BATCH];
        left.pack(index, prime, half, &mut a);
        for (b, [wrapped, upper]) in packed.iter().zip(sums) {
            for k in [0, 4] {
                let first = a[k].mul_pairs(b[k]).add_wide(a[k + 1].mul_pairs(b[k + 1]));
                let second = a[k + 2].mul_pairs(b[k + 2]).add_wide(a[k + 3].mul_pairs(b[k + 3]));
                let sum = first.add_wide(second);
                *wrapped = wrapped.add_wide(sum);
                *upper = upper.add_wide(sum.upper_halves());
            }
        }
    }
}
