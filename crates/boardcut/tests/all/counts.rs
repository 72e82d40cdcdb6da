use std::collections::BTreeSet;
use std::sync::Mutex;

use boardcut::BigUint;
use boardcut::count::{Family, Method, count};
use boardcut::error::ErrorKind;
use boardcut::grid::Size;
use boardcut::search::Control;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{self, Cut, exhaustive, paths, rectangle};

/// The classes are counted twice, by canonical forms and by Burnside's lemma, and both methods
/// must give every term of the sum.
fn assert_counts(family: Family, rows: i32, columns: i32, cuts: &BTreeSet<Cut>) {
    let symmetries = oracle::symmetries(&rectangle(rows, columns));
    let terms = oracle::burnside(cuts, &symmetries);
    let classes = oracle::classes(cuts, &symmetries).len();
    assert_eq!(terms.iter().sum::<usize>(), classes * symmetries.len());

    let size = Size::new(rows as usize, columns as usize).unwrap();
    for method in [Method::Fast, Method::Reference] {
        let counts = count(family, size, method, &Control::new()).unwrap();
        let unchanged: Vec<usize> =
            counts.unchanged().iter().map(|(_, term)| term.try_into().unwrap()).collect();
        assert_eq!(unchanged, terms, "{family} of {size}, {method:?}");
        assert_eq!(counts.distinct(), &BigUint::from(classes), "{family} of {size}, {method:?}");
    }
}

#[test]
fn halves_match_the_path_search() {
    for (rows, columns) in
        (1..=7).flat_map(|rows| (1..=7).map(move |columns| (rows, columns))).skip(1)
    {
        assert_counts(Family::Halves, rows, columns, &paths::cuts(rows, columns, 2));
    }
}

#[test]
fn pinwheels_and_quarters_match_the_path_search() {
    for side in 2..=8 {
        assert_counts(Family::Pinwheels, side, side, &paths::cuts(side, side, 4));
        assert_counts(Family::Quarters, side, side, &paths::quarters(side));
    }
}

#[test]
fn a_search_that_assumes_no_symmetry_finds_the_same_cuts() {
    for (rows, columns) in
        (1..=5).flat_map(|rows| (rows.max(2)..=6).map(move |columns| (rows, columns)))
    {
        let found = exhaustive::cuts(&rectangle(rows, columns), 2, true);
        assert_eq!(found, paths::cuts(rows, columns, 2), "{rows}x{columns}");
    }
    for side in 2..=7 {
        assert_eq!(
            exhaustive::cuts(&rectangle(side, side), 4, true),
            paths::quarters(side),
            "{side}"
        );
    }
}

#[test]
fn the_methods_agree_on_random_rectangles() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    for _ in 0..40 {
        let short: usize = random.random_range(2..=12);
        let size = Size::new(short, short + random.random_range(0..2000 / short.pow(2))).unwrap();
        let control = Control::new().threads(random.random_range(1..=4));
        let [fast, reference] = [Method::Fast, Method::Reference]
            .map(|m| count(Family::Halves, size, m, &control).unwrap());
        assert_eq!(fast.fixed(), reference.fixed(), "{size}");
    }
}

#[test]
fn progress_rises_to_the_end_and_stopping_is_obeyed() {
    for (family, size, method) in [
        (Family::Quarters, "22", Method::Fast),
        (Family::Halves, "18", Method::Fast),
        (Family::Halves, "15x17", Method::Fast),
        (Family::Halves, "6x300", Method::Fast),
        (Family::Quarters, "14", Method::Reference),
    ] {
        let size: Size = size.parse().unwrap();
        let shares = Mutex::new(Vec::new());
        let record = |share| shares.lock().unwrap().push(share);
        count(family, size, method, &Control::new().on_progress(&record)).unwrap();
        let seen = std::mem::take(&mut *shares.lock().unwrap());
        assert!(
            seen.is_sorted() && seen[seen.len() - 1] > 0.999 && seen[0] < 0.5,
            "{size}: {seen:?}"
        );

        let has_begun = || !shares.lock().unwrap().is_empty();
        let stopped =
            count(family, size, method, &Control::new().on_progress(&record).stop_when(&has_begun));
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
    }
}
