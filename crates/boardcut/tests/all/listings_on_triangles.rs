//! Listings of boards of triangles.

use std::collections::BTreeSet;

use boardcut::count::{Family, Method, count};
use boardcut::grid::Convention;
use boardcut::list::{Listing, Solution};
use boardcut::search::Control;

use crate::counts_on_triangles::small_boards;
use crate::oracle::turned_triangles::{Cells, Deal, renumbered};

const CONVENTIONS: [Convention; 2] = [Convention::Fixed, Convention::Distinct];
const LARGER: [(Family, &str); 8] = [
    (Family::Halves, "hexagon:3"),
    (Family::Halves, "rhombus:5x5"),
    (Family::Halves, "rhombus:4x7"),
    (Family::Thirds, "hexagon:3"),
    (Family::Thirds, "triangle:7"),
    (Family::Thirds, "triangle:8"),
    (Family::Thirds, "triangle:9"),
    (Family::Sixths, "hexagon:4"),
];

fn deal(solution: Solution) -> Deal {
    let rows = serde_json::to_value(solution.dissection()).unwrap();
    let rows: Vec<Vec<Option<usize>>> = serde_json::from_value(rows).unwrap();
    renumbered(rows.into_iter().flatten().flatten())
}

#[test]
fn a_listing_has_each_dissection_or_each_class_once() {
    for (family, pieces, size) in small_boards() {
        let cells = Cells::new(size);
        let [fixed, distinct] = CONVENTIONS
            .map(|by| Vec::from_iter(Listing::new(family, size, by).unwrap().iter().map(deal)));
        let all = cells.dissections(pieces);
        let classes = cells.classes(&all);
        assert_eq!((fixed.len(), distinct.len()), (all.len(), classes.len()), "{family}, {size}");
        assert!(BTreeSet::from_iter(fixed) == all && cells.classes(&distinct) == classes);
    }
}

#[test]
fn the_order_is_by_steps_and_indices_and_samples_follow_it() {
    let control = Control::new();
    let steps = |solution: &Solution| {
        let order = [(0, -2), (1, -1), (1, 1), (-1, -1), (-1, 1), (0, 2)];
        let step = |ends: &[(usize, usize)]| {
            let by = (ends[1].0 as i32 - ends[0].0 as i32, ends[1].1 as i32 - ends[0].1 as i32);
            order.iter().position(|&other| other == by).unwrap()
        };
        Vec::from_iter(solution.cut().windows(2).map(step))
    };
    for ((family, size), by) in LARGER.into_iter().flat_map(|job| CONVENTIONS.map(|by| (job, by))) {
        let size = size.parse().unwrap();
        let listing = Listing::new(family, size, by).unwrap();
        let all = Vec::from_iter(listing.iter());
        assert_eq!(count(family, size, Method::Fast, &control).unwrap().by(by), &all.len().into());
        assert!(all.iter().map(steps).is_sorted_by(|a, b| a < b), "{family}, {size}");
        for place in (0..all.len()).rev().step_by(all.len() / 7) {
            assert_eq!(listing.get(&(place + 1).into(), &control).unwrap(), all[place]);
        }
        for solution in listing.sample(30, 1, &control).unwrap() {
            assert_eq!(solution, all[usize::try_from(solution.index().unwrap()).unwrap() - 1]);
        }
    }
}

#[test]
fn a_seed_keeps_its_sample() {
    let sample = |(family, size): (Family, &str)| {
        let listing = Listing::new(family, size.parse().unwrap(), Convention::Distinct).unwrap();
        let solution = &listing.sample(1, 7, &Control::new()).unwrap()[0];
        u32::try_from(solution.index().unwrap()).unwrap()
    };
    assert_eq!(LARGER.map(sample), [93, 410, 738, 49, 26, 214, 1415, 169]);
}

#[test]
fn the_first_of_a_huge_board_comes_at_once() {
    for (family, size) in [(Family::Sixths, "hexagon:40"), (Family::Halves, "rhombus:2x10000")] {
        let listing = Listing::new(family, size.parse().unwrap(), Convention::Distinct).unwrap();
        assert!(listing.iter().next().is_some());
    }
}
