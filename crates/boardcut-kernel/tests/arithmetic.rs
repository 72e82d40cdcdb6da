//! Every instruction set that this processor has, against arithmetic on plain integers.

use boardcut_kernel::{
    InstructionSet, LANES, Moduli, Op, Packing, Products, Program, Row, gather, scatter,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PRIMES: [u16; 8] = [32749, 32717, 5, 32713, 13, 32693, 32653, 32633];

/// Random residues, rich in the extremes that would overflow.
fn random_tile(random: &mut ChaCha8Rng, primes: &[u16], rows: usize) -> Vec<Row> {
    let mut residue = |lane: usize| {
        let p = primes[lane % primes.len()];
        [0, p - 1, p / 2, p / 2 + 1, random.random_range(0..p)][random.random_range(0..5)]
    };
    (0..rows).map(|_| Row(std::array::from_fn(&mut residue))).collect()
}

#[test]
fn programs_match_integer_arithmetic() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let roots = PRIMES.map(u64::from).map(|p| (1..p).find(|i| (i * i + 1) % p == 0).unwrap());
    for set in InstructionSet::available() {
        println!("testing {}", set.name());
        for group in [1, 2, 4, 8] {
            let primes = &PRIMES[..group];
            let mut tile = random_tile(&mut random, primes, 20);
            let mut expected = tile.clone();
            let mut ops = Vec::new();
            for _ in 0..300 {
                let [target, left, right] = [(); 3].map(|()| random.random_range(0..20));
                let (extra, turns) = (random.random_range(0..3), random.random_range(0..4));
                ops.push(Op::new(
                    target as u32,
                    [left, right, extra].map(|row| row as u32),
                    turns as u8,
                ));
                for lane in 0..LANES {
                    let p = u64::from(primes[lane % group]);
                    let i = roots[lane % group];
                    let [a, b, c] =
                        [left, right, extra].map(|row: usize| u64::from(expected[row].0[lane]));
                    let a = if extra == 0 { a } else { a + c };
                    expected[target].0[lane] = ((a + i.pow(turns) * b) % p) as u16;
                }
            }
            Program::new(ops).run(set, &Moduli::new(primes), &mut tile);
            assert_eq!(tile, expected, "{} with {group} primes", set.name());
        }
    }
}

#[test]
fn products_match_integer_arithmetic() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for set in InstructionSet::available() {
        for (group, height, width, blocks) in
            [(1, 1, 1, 1), (2, 5, 3, 7), (4, 3, 6, 9), (4, 13, 17, 35)]
        {
            let primes = &PRIMES[..group];
            let tile = random_tile(&mut random, primes, 30);
            let [left, right] = [height, width].map(|length| {
                (0..blocks * length).map(|_| random.random_range(0..30)).collect::<Vec<u32>>()
            });
            // The lanes of a row that is half empty are skipped.
            let used = [LANES, LANES / 2][usize::from(blocks == 9)];
            let mut weight = |lane| if lane < used { random.random_range(0..3) } else { 0 };
            let weights: Vec<Row> =
                (0..blocks).map(|_| Row(std::array::from_fn(&mut weight))).collect();
            let mut expected = vec![0; height * width * group];
            for (block, entry, lane) in (0..blocks * height * width * LANES)
                .map(|k| (k / LANES / (height * width), k / LANES % (height * width), k % LANES))
            {
                let a = tile[left[block * height + entry / width] as usize].0[lane];
                let b = tile[right[block * width + entry % width] as usize].0[lane];
                let sum: &mut u16 = &mut expected[entry * group + lane % group];
                let exact = u32::from(*sum)
                    + u32::from(a) * u32::from(b) * u32::from(weights[block].0[lane]);
                *sum = (exact % u32::from(primes[lane % group])) as u16;
            }
            let moduli = Moduli::new(primes);
            let mut products = Products::new(set, height, width);
            for _ in 0..2 {
                products.add(
                    &moduli,
                    [(&tile, &left), (&tile, &right)],
                    &weights,
                    &mut Packing::default(),
                );
                assert_eq!(products.take(&moduli), expected, "{}", set.name());
            }
        }
    }
}

#[test]
fn long_sums_of_the_largest_products_lose_no_carry() {
    let p = PRIMES[0];
    let moduli = Moduli::new(&[p]);
    let tile = [Row([p / 2; LANES]), Row([p / 2 + 1; LANES])];
    let blocks = 100_000;
    for set in InstructionSet::available() {
        for other in [0, 1] {
            let mut products = Products::new(set, 1, 1);
            let factors = [(&tile[..], &vec![0; blocks][..]), (&tile, &vec![other; blocks])];
            products.add(&moduli, factors, &vec![Row([1; LANES]); blocks], &mut Packing::default());
            let each = u64::from(p / 2) * u64::from(tile[other as usize].0[0]);
            let expected = each * (blocks * LANES) as u64 % u64::from(p);
            assert_eq!(products.take(&moduli), [expected as u16]);
        }
    }
}

#[test]
fn scatter_undoes_gather() {
    let source: Vec<u16> = (0..60_000).collect();
    let rows: Vec<u32> = (0..21).rev().collect();
    let groups = InstructionSet::available()
        .into_iter()
        .flat_map(|set| [1, 2, 4, 8, 16, 32, 64].map(|group| (set, group)));
    for ((set, group), stride) in groups.flat_map(|case| [(case, 1), (case, 37)]) {
        let offsets: Vec<usize> = (0..21).map(|row| row * stride).collect();
        let adjacent: Vec<usize> = (3..3 + LANES / group).collect();
        let apart: Vec<usize> = (0..(LANES / group).div_ceil(3)).map(|c| 2 * c).collect();
        for columns in [adjacent, apart] {
            let mut tile = vec![Row([9; LANES]); rows.len()];
            let (left, right) = columns.split_at(columns.len() % 5);
            gather(set, group, &source, left, &offsets, &mut tile, 0);
            gather(set, group, &source, right, &offsets, &mut tile, left.len());
            let mut copies = vec![vec![0; rows.len() * group]; columns.len()];
            let mut targets: Vec<&mut [u16]> = copies.iter_mut().map(Vec::as_mut_slice).collect();
            scatter(set, group, &tile, &rows, &mut targets);
            for (copy, column) in copies.iter().zip(columns) {
                let element = |offset| &source[(column + offset) * group..][..group];
                let expected: Vec<u16> = offsets.iter().rev().flat_map(element).copied().collect();
                assert_eq!(copy, &expected);
            }
        }
    }
}
