//! The halves, thirds and sixths of boards of triangles.

use boardcut::count::{Family, Method, count};
use boardcut::grid::{Size, Sizes};
use boardcut::search::Control;

use crate::oracle::turned_triangles::Cells;

pub fn small_boards() -> Vec<(Family, usize, Size)> {
    let jobs = [
        (Family::Halves, 2, "hexagon:1..2"),
        (Family::Halves, 2, "rhombus:1x1..4"),
        (Family::Halves, 2, "rhombus:2x1..5"),
        (Family::Halves, 2, "rhombus:3x1..5"),
        (Family::Halves, 2, "rhombus:4x1..4"),
        (Family::Halves, 2, "rhombus:5x2..3"),
        (Family::Thirds, 3, "hexagon:1..2"),
        (Family::Thirds, 3, "triangle:1..6"),
        (Family::Sixths, 6, "hexagon:1..2"),
    ];
    let each = |(family, pieces, sizes): (Family, usize, &str)| {
        let sizes: Sizes = sizes.parse().unwrap();
        Vec::from_iter(sizes.all().iter().map(|&size| (family, pieces, size)))
    };
    jobs.into_iter().flat_map(each).collect()
}

#[test]
fn both_methods_agree_with_brute_force() {
    for (family, pieces, size) in small_boards() {
        let cells = Cells::new(size);
        let all = cells.dissections(pieces);
        let expected = [all.len(), cells.classes(&all).len()].map(Into::into);
        for method in [Method::Fast, Method::Reference] {
            let counts = count(family, size, method, &Control::new()).unwrap();
            let found = [counts.fixed().clone(), counts.distinct().clone()];
            assert_eq!(found, expected, "{family} of {size}, {method}");
        }
    }
}

#[test]
fn a_family_takes_only_the_boards_that_have_its_turn() {
    for (size, suited) in [
        ("6", "halves quarters pinwheels"),
        ("6x12", "halves"),
        ("hexagon:4", "halves thirds sixths"),
        ("triangle:6", "thirds"),
        ("rhombus:4x4", "halves"),
    ] {
        for &family in Family::ALL {
            let counts = count(family, size.parse().unwrap(), Method::Fast, &Control::new());
            assert_eq!(counts.is_ok(), suited.contains(family.name()), "{family} of {size}");
        }
    }
}

#[test]
fn ranges_keep_their_outline_and_read_back() {
    for (text, last, length) in [
        ("hexagon:1..7", "hexagon:7", 7),
        ("triangle:3..=triangle:5", "triangle:5", 3),
        ("hexagon:4..4", "hexagon:4", 1),
        ("rhombus:2..4", "rhombus:4x4", 3),
        ("rhombus:4x1..9", "rhombus:4x9", 9),
        ("rhombus:2x5..4x5", "rhombus:4x5", 3),
    ] {
        let sizes: Sizes = text.parse().unwrap();
        assert_eq!((sizes.all().len(), sizes.all().last()), (length, last.parse().ok().as_ref()));
        assert_eq!(sizes.to_string().parse(), Ok(sizes));
    }
    for text in ["hexagon:3..triangle:5", "2..hexagon:5", "hexagon:5..3", "hexagon:2..3x4"] {
        assert!(text.parse::<Sizes>().is_err(), "{text}");
    }
}
