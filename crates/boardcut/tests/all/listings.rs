use std::collections::{BTreeMap, BTreeSet};

use boardcut::BigUint;
use boardcut::count::Family::{Halves, Pinwheels, Quarters};
use boardcut::count::{Family, Method, count};
use boardcut::grid::Convention::{Distinct, Fixed, Oeis};
use boardcut::grid::{Convention, Size, Turning};
use boardcut::list::{Classification, Listing, Solution, classify};
use boardcut::search::Control;
use boardcut::solve::check_congruent;

use crate::oracle::{self, Cut, cut_of, paths, rectangle};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn listing(family: Family, text: &str, convention: Convention) -> Listing {
    Listing::new(family, size(text), convention).unwrap()
}

fn small_boards() -> impl Iterator<Item = (Family, Size)> {
    let halves = (1..=6)
        .flat_map(|rows| (1..=6).map(move |columns| (Halves, Size::new(rows, columns).unwrap())));
    let squares = (2..=8)
        .flat_map(|side| [Pinwheels, Quarters].map(|family| (family, Size::square(side).unwrap())));
    halves.skip(1).chain([(Halves, size("5x7"))]).chain(squares)
}

fn classes(
    family: Family,
    size: Size,
    by: Classification,
    convention: Convention,
) -> BTreeMap<String, Vec<usize>> {
    let table = classify(family, size, by, convention, &Control::new()).unwrap();
    let row = |(name, counts): (String, Vec<BigUint>)| {
        (name, counts.iter().map(|n| n.try_into().unwrap()).collect())
    };
    table.rows.into_iter().map(row).collect()
}

#[test]
fn listings_hold_each_solution_once() {
    for (family, size) in small_boards() {
        let (rows, columns) = (size.rows() as i32, size.columns() as i32);
        let expected = match family {
            Quarters => paths::quarters(rows),
            _ => paths::cuts(rows, columns, if family == Halves { 2 } else { 4 }),
        };
        let symmetries = oracle::symmetries(&rectangle(rows, columns));
        let counts = count(family, size, Method::Fast, &Control::new()).unwrap();
        for convention in [Fixed, Distinct, Oeis] {
            let listing = Listing::new(family, size, convention).unwrap();
            let cuts: Vec<Cut> =
                listing.iter().map(|solution| cut_of(solution.dissection())).collect();
            assert_eq!(
                &BigUint::from(cuts.len()),
                counts.by(convention),
                "{family} {size} {convention:?}"
            );
            assert!(cuts.iter().all(|cut| expected.contains(cut)));
            let different = match convention {
                Fixed => cuts.iter().collect::<BTreeSet<_>>().len(),
                _ => oracle::classes(&cuts, &symmetries).len(),
            };
            assert_eq!(different, cuts.len(), "{family} {size} {convention:?}");
        }
    }
}

#[test]
fn cuts_are_sorted_by_their_steps_and_lie_between_pieces() {
    let steps = |solution: Solution| -> Vec<usize> {
        let dissection = solution.dissection();
        let step = |ends: &[(usize, usize)]| {
            let (r, c) = ends[0].min(ends[1]);
            let across = if ends[0].0 == ends[1].0 { (r - 1, c) } else { (r, c - 1) };
            assert_ne!(dissection.piece_at(r, c), dissection.piece_at(across.0, across.1));
            let by = (ends[1].0 as i32 - ends[0].0 as i32, ends[1].1 as i32 - ends[0].1 as i32);
            [(0, -1), (1, 0), (-1, 0), (0, 1)].iter().position(|&step| step == by).unwrap()
        };
        solution.cut().windows(2).map(step).collect()
    };
    for (family, board, convention) in [
        (Quarters, "9", Distinct),
        (Pinwheels, "8", Fixed),
        (Halves, "6", Fixed),
        (Halves, "5x6", Fixed),
    ] {
        assert!(
            listing(family, board, convention).iter().map(steps).is_sorted(),
            "{family} {board}"
        );
    }
    assert!(
        listing(Quarters, "7", Distinct)
            .iter()
            .all(|solution| solution.cut()[..2] == [(3, 4), (3, 5)])
    );
}

#[test]
fn an_index_finds_what_the_walk_finds() {
    let control = Control::new();
    for (family, size) in small_boards().chain([(Halves, size("1")), (Halves, size("3x21"))]) {
        for convention in [Fixed, Distinct, Oeis] {
            let listing = Listing::new(family, size, convention).unwrap();
            let all: Vec<Solution> = listing.iter().collect();
            for solution in all.iter().step_by(all.len() / 6 + 1).chain(all.last()) {
                assert_eq!(listing.get(solution.index().unwrap(), &control).as_ref(), Ok(solution));
            }
            assert!(listing.get(&(all.len() + 1).into(), &control).is_err());
            let sample = listing.sample(all.len().min(9) - 1, 5, &control).unwrap();
            assert_eq!(
                sample.iter().map(Solution::index).collect::<BTreeSet<_>>().len(),
                all.len().min(9) - 1
            );
            assert!(
                sample.iter().all(|found| all
                    [usize::try_from(found.index().unwrap()).unwrap() - 1]
                    == *found)
            );
        }
    }
}

#[test]
fn large_boards_are_indexed_sampled_and_begun() {
    let control = Control::new();
    for (family, board) in [(Quarters, "15"), (Quarters, "12"), (Halves, "4x200")] {
        let listing = listing(family, board, Distinct);
        let sample = listing.sample(1, 3, &control).unwrap().remove(0);
        assert_eq!(listing.get(sample.index().unwrap(), &control).as_ref(), Ok(&sample));
        assert_eq!(check_congruent(sample.dissection(), None, Turning::Flip).faults, []);
    }
    for (family, board) in [(Quarters, "199"), (Halves, "200"), (Halves, "4x10000")] {
        let first: Vec<Solution> = listing(family, board, Distinct).iter().take(3).collect();
        assert_eq!(check_congruent(first[2].dissection(), None, Turning::Flip).faults, []);
    }
}

#[test]
fn samples_are_uniform() {
    // Both kinds of quarters, with classes of several sizes.
    let listing = listing(Quarters, "6", Distinct);
    let mut tallies: BTreeMap<BigUint, f64> = BTreeMap::new();
    for seed in 0..600 {
        for solution in listing.sample(4, seed, &Control::new().threads(1)).unwrap() {
            *tallies.entry(solution.index().unwrap().clone()).or_default() += 1.0;
        }
    }
    let chi_squared: f64 = tallies.values().map(|tally| (tally - 50.0).powi(2) / 50.0).sum();
    assert_eq!(tallies.len(), 48);
    assert!(chi_squared < 83.0, "{chi_squared} is beyond the 99.9th percentile");
}

/// These are promises to users, not derived values.
#[test]
fn a_seed_keeps_its_sample() {
    let indices = |family, board| -> Vec<String> {
        let sample = listing(family, board, Distinct).sample(3, 1, &Control::new()).unwrap();
        sample.iter().map(|solution| solution.index().unwrap().to_string()).collect()
    };
    let found = [
        indices(Quarters, "11"),
        indices(Quarters, "8"),
        indices(Halves, "8"),
        indices(Halves, "5x12"),
    ];
    assert_eq!(
        found.map(|indices| indices.join(" ")),
        ["166867 394493 306020", "340 135 112", "68619 40950 55138", "1054 14189 27437"]
    );
}

#[test]
fn key_lines_give_dudeneys_table() {
    let expected = [
        ("A: length 4, parallel", [8, 17, 21]),
        ("B: length 4, perpendicular", [0, 17, 21]),
        ("C: length 2, parallel", [15, 31, 39]),
        ("D: length 2, perpendicular", [17, 29, 39]),
        ("E: length 6, right across", [1, 0, 0]),
    ];
    let expected = expected.map(|(name, counts)| (name.to_owned(), counts.to_vec()));
    assert_eq!(classes(Halves, size("6"), Classification::KeyLine, Distinct), expected.into());
    for (board, convention, total) in
        [("2", Fixed, 2), ("8", Distinct, 92263), ("4x10", Fixed, 1228), ("8x6", Fixed, 11174)]
    {
        let table = classes(Halves, size(board), Classification::KeyLine, convention);
        assert_eq!(table.values().flatten().sum::<usize>(), total);
    }
}

#[test]
fn rings_and_symmetries_match_a_look_at_each_solution() {
    let sevens = classes(Quarters, size("7"), Classification::Ring, Distinct);
    assert_eq!(sevens.into_values().collect::<Vec<_>>(), [[77], [27]]);
    for ((family, size), convention) in
        small_boards().flat_map(|board| [(board, Fixed), (board, Distinct)])
    {
        let (rows, columns) = (size.rows(), size.columns());
        let symmetries = oracle::symmetries(&rectangle(rows as i32, columns as i32));
        let (mut by_group, mut returning) = (BTreeMap::new(), 0);
        for solution in Listing::new(family, size, convention).unwrap().iter() {
            let cut = cut_of(solution.dissection());
            let kept: Vec<bool> =
                symmetries.iter().map(|symmetry| oracle::image(&cut, symmetry) == cut).collect();
            let name = match kept.iter().filter(|&&kept| kept).count() {
                8 => "all eight symmetries",
                4 if size.is_square() && kept[1] => "all four turns",
                4 => "half turn and two mirrors",
                _ if kept[if size.is_square() { 2 } else { 1 }] => "half turn alone",
                _ => "one mirror alone",
            };
            by_group.entry(name.to_owned()).or_insert(vec![0])[0] += 1;
            let is_inside =
                |&&(r, c): &&(usize, usize)| r > 1 && c > 1 && r + 1 < rows && c + 1 < columns;
            returning += usize::from(
                solution.cut().iter().skip_while(is_inside).any(|corner| is_inside(&corner)),
            );
        }
        assert_eq!(
            classes(family, size, Classification::Symmetry, convention),
            by_group,
            "{family} {size}"
        );
        if rows.min(columns) >= 4 && !family.has_bisected_kind(size) {
            let rings = classes(family, size, Classification::Ring, convention);
            assert_eq!(rings["the cut turns back inside"], [returning], "{family} {size}");
        }
    }
}
