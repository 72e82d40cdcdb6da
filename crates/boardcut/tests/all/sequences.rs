//! Lengths and recurrences, against listings and plain counts.

use std::collections::BTreeMap;

use boardcut::BigInt;
use boardcut::count::{Family, Method, Recurrence, count};
use boardcut::grid::{Convention, Hint, Size};
use boardcut::list::{Classification, Listing, classify};
use boardcut::search::Control;

const CONVENTIONS: [Convention; 3] =
    [Convention::Fixed, Convention::Distinct, Convention::Rotation];

#[test]
fn lengths_are_those_of_the_listed_cuts() {
    let halves =
        (1..=6).flat_map(|rows| (1..=6).map(move |columns| (Family::Halves, rows, columns)));
    let quarters = (1..=8).flat_map(|n| [(Family::Quarters, n, n), (Family::Pinwheels, n, n)]);
    for (family, rows, columns) in halves.chain(quarters) {
        for convention in CONVENTIONS {
            let (size, mut expected) = (Size::new(rows, columns).unwrap(), BTreeMap::new());
            for solution in Listing::new(family, size, convention).unwrap().iter() {
                let length: usize =
                    Hint::stretches(solution.dissection()).iter().map(|it| it.walls().len()).sum();
                *expected.entry(length).or_insert(0u32) += 1;
            }
            let table = classify(family, size, Classification::Length, convention, &Control::new())
                .unwrap();
            let expected =
                expected.into_iter().map(|(length, ways)| (length.to_string(), vec![ways.into()]));
            assert_eq!(table.rows, Vec::from_iter(expected), "{family} {size} {convention}");
        }
    }
}

#[test]
fn a_recurrence_and_its_generating_function_give_the_later_terms() {
    for (width, convention) in (1..=5).flat_map(|width| CONVENTIONS.map(|it| (width, it))) {
        let found = Recurrence::of_halves(width, convention, &Control::new()).unwrap();
        let ([above, below], mut series) = (found.generating_function(), Vec::<BigInt>::new());
        for n in 0..=2 * found.bound + 9 {
            let earlier: BigInt =
                below[1..].iter().zip(series.iter().rev()).map(|(c, a)| c * a).sum();
            series.push(above.get(n).cloned().unwrap_or_default() - earlier);
        }
        for length in (1..=12).chain(series.len() - 2..series.len()) {
            let counts = count(
                Family::Halves,
                Size::new(width, length).unwrap(),
                Method::Fast,
                &Control::new(),
            );
            assert_eq!(
                series[length],
                counts.unwrap().by(convention).clone().into(),
                "{width}x{length} {convention}"
            );
        }
        if width == 4 && convention != Convention::Rotation {
            assert_eq!(found.initial.len(), if convention == Convention::Fixed { 10 } else { 15 });
        }
    }
}
