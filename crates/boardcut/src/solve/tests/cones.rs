//! The cones of boards with random holes, on every grid.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::polygons::symmetries;
use super::{Cut, Neighbours, classes, neighbours, shown};
use crate::count::{Family, Method, Shape};
use crate::grid::{Board, Convention, Dissection, Grid, Size, Square, Turning};
use crate::list::{Classification, Listing};
use crate::read::write_board;
use crate::search::Control;
use crate::solve::Split;
use crate::solve::split::Engine;

/// Each has its own kind of centre: a corner, the middle of a side, or a cell that is taken out.
const OUTLINES: [(Family, Grid, &[&str], &[&str]); 10] = [
    (
        Family::Halves,
        Grid::Square,
        &["4x6", "5x4", "5", "3x8", "aztec:3"],
        &["8", "7x10", "9", "aztec:5"],
    ),
    (Family::Pinwheels, Grid::Square, &["5", "6", "aztec:3"], &["12", "13", "aztec:7"]),
    (
        Family::Halves,
        Grid::Triangle,
        &["hexagon:2", "rhombus:3x4", "rhombus:3"],
        &["hexagon:4", "rhombus:5x8"],
    ),
    (
        Family::Thirds,
        Grid::Triangle,
        &["hexagon:2", "triangle:5"],
        &["hexagon:5", "triangle:12", "triangle:11"],
    ),
    (Family::Sixths, Grid::Triangle, &["hexagon:2", "hexagon:3"], &["hexagon:7"]),
    (
        Family::Halves,
        Grid::Hexagon,
        &["hexagon:3", "rhombus:4x5", "rhombus:4"],
        &["hexagon:5", "rhombus:6x7"],
    ),
    (
        Family::Thirds,
        Grid::Hexagon,
        &["hexagon:3", "triangle:6", "triangle:7"],
        &["hexagon:6", "triangle:12"],
    ),
    (Family::Sixths, Grid::Hexagon, &["hexagon:3", "hexagon:4"], &["hexagon:8"]),
    (Family::Halves, Grid::Quarter, &["2x3", "2x2", "1x5"], &["4x5", "5"]),
    (Family::Pinwheels, Grid::Quarter, &["2", "3"], &["6", "7"]),
];
const CONVENTIONS: [Convention; 3] =
    [Convention::Rotation, Convention::Distinct, Convention::Fixed];

/// A board with holes, as the cells that the family's turn cycles, in the order of that turn.
struct Orbits(Vec<Vec<Square>>);

impl Orbits {
    /// Half of the boards keep a mirror too.
    fn random(
        random: &mut ChaCha8Rng,
        family: Family,
        grid: Grid,
        size: &str,
        most: usize,
    ) -> Self {
        let whole = Board::of(size.parse().unwrap(), Some(grid)).unwrap();
        let whole = whole.without_centre().unwrap_or(whole);
        let (turns, poses) =
            (symmetries(&whole, Turning::NoFlip), symmetries(&whole, Turning::Flip));
        let at = BTreeMap::from_iter(whole.cells().map(|it| (turns[0].outline(&[it]), it)));
        let turns = Vec::from_iter(turns.iter().step_by(turns.len() / family.pieces()));
        let orbit = |cell| Vec::from_iter(turns.iter().map(|it| at[&it.outline(&[cell])]));
        let mut orbits =
            Vec::from_iter(whole.cells().map(orbit).filter(|it| it.iter().min() == it.first()));
        let mirror =
            poses.choose(random).filter(|_| random.random_ratio(3, 4)).unwrap_or(&poses[0]);
        let left = (orbits.len() - random.random_range(0..=orbits.len() / 5)).min(most);
        while orbits.len() > left.max(2) {
            let cell = orbits.choose(random).unwrap()[0];
            orbits.retain(|it| !it.contains(&cell) && !it.contains(&at[&mirror.outline(&[cell])]));
        }
        Orbits(orbits)
    }

    /// With the cells as the board numbers them.
    fn board(&mut self, grid: Grid) -> Board {
        let cells = BTreeSet::from_iter(self.0.iter().flatten().copied());
        let board =
            Board::on_grid(grid, cells.iter().map(|&(r, c)| ((r as i32, c as i32), None::<&str>)))
                .unwrap();
        let moved = BTreeMap::from_iter(cells.into_iter().zip(board.cells()));
        self.0.iter_mut().flatten().for_each(|cell| *cell = moved[cell]);
        board
    }

    /// Tries every way to take one cell of each orbit.
    fn cuts(&self, near: &Neighbours) -> BTreeSet<Cut> {
        let pieces = self.0[0].len();
        let piece = |choice: usize, copy: usize| {
            let cell = |(place, orbit): (u32, &Vec<Square>)| {
                orbit[(choice / pieces.pow(place) + copy) % pieces]
            };
            BTreeSet::from_iter((0..).zip(&self.0).map(cell))
        };
        let is_connected = |&choice: &usize| {
            let mut left = piece(choice, 0);
            let mut pending = Vec::from_iter(left.pop_first());
            while let Some(cell) = pending.pop() {
                pending.extend(near[&cell].iter().filter(|it| left.remove(it)));
            }
            left.is_empty()
        };
        let choices = (0..pieces.pow(self.0.len() as u32 - 1)).filter(is_connected);
        choices
            .map(|it| (0..pieces).map(|copy| Vec::from_iter(piece(it, copy))).collect())
            .collect()
    }
}

fn length(cut: &Cut, near: &Neighbours) -> usize {
    let leaving = |piece: &Vec<Square>| {
        piece.iter().flat_map(|it| &near[it]).filter(|it| !piece.contains(it)).count()
    };
    cut.iter().map(leaving).sum::<usize>() / 2
}

#[test]
fn counts_and_listings_agree_with_brute_force() {
    let (mut random, control, mut several) =
        (ChaCha8Rng::seed_from_u64(25), Control::new().threads(1), 0);
    for &(family, grid, sizes, _) in OUTLINES.iter().cycle().take(400) {
        let (size, most) =
            (sizes.choose(&mut random).unwrap(), [12, 8, 7, 0, 6][family.pieces() - 2]);
        let mut orbits = Orbits::random(&mut random, family, grid, size, most);
        let board = orbits.board(grid);
        let (near, shape, text) =
            (neighbours(&board), Shape::new(&board).unwrap(), write_board(&board));
        let all = orbits.cuts(&near);
        several += usize::from(all.len() > 1);
        let counts = [Method::Fast, Method::Reference]
            .map(|it| shape.count(family, it, &control).expect(&text));
        for (convention, turning) in
            CONVENTIONS.into_iter().zip([Turning::NoFlip, Turning::Flip, Turning::NoTurn])
        {
            let case = format!("{family}, {convention}\n{text}");
            let expected = classes(&board, &Vec::from_iter(all.iter().cloned()), turning);
            assert!(counts.iter().all(|it| *it.by(convention) == expected.into()), "{case}");

            let listing = Listing::of(family, shape.clone(), convention).unwrap();
            let listed = Vec::from_iter(listing.iter());
            let cuts =
                Vec::from_iter(listed.iter().map(|it| Cut::from_iter(it.dissection().cells())));
            assert_eq!([cuts.len(), classes(&board, &cuts, turning)], [expected; 2], "{case}");
            assert!(cuts.iter().all(|cut| all.contains(cut)), "{case}");
            for entry in listing.sample(2, 1, &control).unwrap() {
                let index = entry.index().unwrap();
                assert_eq!(entry, listed[usize::try_from(index).unwrap() - 1], "{case}");
                assert_eq!(entry, listing.get(index, &control).unwrap(), "{case}");
            }

            let mut lengths = BTreeMap::<usize, usize>::new();
            cuts.iter().for_each(|cut| *lengths.entry(length(cut, &near)).or_default() += 1);
            let rows = lengths.into_iter().map(|(it, ways)| (it.to_string(), vec![ways.into()]));
            assert_eq!(
                listing.classify(Classification::Length, &control).unwrap().rows,
                Vec::from_iter(rows),
                "{case}"
            );
        }
    }
    assert!(several > 120, "{several}");
}

/// The fast method's bound must hold too, or its spare prime would disagree.
#[test]
fn the_methods_agree_on_larger_boards() {
    let (mut random, control, mut many) =
        (ChaCha8Rng::seed_from_u64(26), Control::new().threads(1), 0);
    for &(family, grid, _, sizes) in OUTLINES.iter().cycle().take(400) {
        let size = sizes.choose(&mut random).unwrap();
        let board = Orbits::random(&mut random, family, grid, size, usize::MAX).board(grid);
        let (shape, text) = (Shape::new(&board).unwrap(), write_board(&board));
        let [fast, reference] = [Method::Fast, Method::Reference]
            .map(|it| shape.count(family, it, &control).expect(&text));
        assert_eq!(fast.terms(), reference.terms(), "{family}\n{text}");
        many += usize::from(fast.fixed().bits() > 8);
    }
    assert!(many > 160, "{many}");
}

#[test]
fn split_finds_the_same_with_the_cones_as_without() {
    let mut random = ChaCha8Rng::seed_from_u64(27);
    let regular = [
        ("6", 2),
        ("6", 4),
        ("8", 4),
        ("6x8", 4),
        ("4x12", 4),
        ("6x9", 6),
        ("8", 8),
        ("hexagon:3", 6),
    ];
    let mut boards = Vec::from_iter(
        regular
            .map(|(size, pieces)| (size.parse::<Size>().unwrap(), pieces))
            .map(|(size, pieces)| (Board::of(size, None).unwrap(), pieces)),
    );
    for &(family, grid, sizes, _) in OUTLINES.iter().cycle().take(40) {
        let size = sizes.choose(&mut random).unwrap();
        boards.push((
            Orbits::random(&mut random, family, grid, size, usize::MAX).board(grid),
            family.pieces(),
        ));
    }
    for (board, pieces) in boards {
        let (split, control) = (Split::new(&board, pieces).unwrap(), Control::new().threads(2));
        let [with, without] = [Engine::Cones, Engine::Narrowing].map(|engine| {
            let mut listed = BTreeSet::new();
            let visit = |it: Dissection| {
                assert!(listed.insert(it.cells()));
                ControlFlow::Continue(())
            };
            let split = Split { engine: Some(engine), ..split.clone() };
            let outcome = split.solve(Convention::Fixed, &control, visit).unwrap();
            (shown(&split.count(&control).unwrap()), shown(&outcome), listed)
        });
        assert!(
            with == without,
            "{pieces} pieces: {} or {}\n{}",
            with.0,
            without.0,
            write_board(&board)
        );
    }
}
