use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use boardcut::BigUint;
use boardcut::count::{Family, Method, count};
use boardcut::grid::{Board, Convention, Size, Turning};
use boardcut::read::{ReadOptions, read_board};
use boardcut::search::Control;
use boardcut::solve::{Split, check_congruent};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{self, Cell, Cut, MOTIONS, cut_of, exhaustive, moved, neighbours, sorted};

/// Each cell with its symbol, in the corner.
type Marked = BTreeMap<Cell, char>;

fn board_of(cells: &Marked) -> Board {
    let (rows, columns) =
        cells.keys().fold((0, 0), |(rows, columns), &(r, c)| (rows.max(r), columns.max(c)));
    let row = |r| {
        (0..=columns)
            .map(|c| cells.get(&(r, c)).copied().unwrap_or('.'))
            .chain(['\n'])
            .collect::<String>()
    };
    let options = ReadOptions::new().blank(boardcut::read::Blank::Hole).cell_width(1);
    read_board((0..=rows).map(row).collect::<String>().as_bytes(), &options).unwrap().board
}

fn rectangle(size: &str) -> Board {
    Board::rectangle(size.parse().unwrap())
}

fn counts(board: &Board, pieces: usize, turning: Turning) -> (BigUint, BigUint) {
    let outcome =
        Split::new(board, pieces).unwrap().turning(turning).count(&Control::new()).unwrap();
    (outcome.fixed().unwrap().clone(), outcome.distinct().unwrap().clone())
}

/// A random piece, often with a symmetry of its own.
fn random_piece(random: &mut ChaCha8Rng, size: usize) -> Vec<Cell> {
    let symmetry = MOTIONS[[0, 0, 0, 2, 4, 6][random.random_range(0..6)]];
    let mut piece = BTreeSet::from([(0, 0)]);
    while piece.len() < size {
        // Choosing among all neighbours, with repeats, favours compact shapes with many solutions.
        let cell = *piece
            .iter()
            .flat_map(|&cell| neighbours(cell))
            .collect::<Vec<_>>()
            .choose(random)
            .unwrap();
        piece.extend([cell, symmetry(cell)]);
    }
    piece.into_iter().collect()
}

/// Copies of one piece, each laid where it touches the others most, with some marks on each.
fn planted(random: &mut ChaCha8Rng, size: usize, pieces: usize, marks: &[char]) -> Marked {
    let piece = random_piece(random, size);
    let mut board = Marked::new();
    for _ in 0..pieces {
        let placements = (0..400).map(|_| {
            let (dr, dc) = (random.random_range(-8..=8), random.random_range(-8..=8));
            moved(&piece, *MOTIONS.choose(random).unwrap())
                .iter()
                .map(|&(r, c)| (r + dr, c + dc))
                .collect::<Vec<_>>()
        });
        let contact = |cells: &Vec<Cell>| {
            cells
                .iter()
                .flat_map(|&cell| neighbours(cell))
                .filter(|n| board.contains_key(n))
                .count()
        };
        let cells = placements
            .filter(|cells| cells.iter().all(|cell| !board.contains_key(cell)))
            .max_by_key(contact)
            .unwrap();
        board.extend(cells.iter().map(|&cell| (cell, '#')));
        board
            .extend(cells.choose_multiple(random, marks.len()).copied().zip(marks.iter().copied()));
    }
    moved(&board.keys().copied().collect::<Vec<_>>(), MOTIONS[0])
        .into_iter()
        .zip(board.into_values())
        .collect()
}

fn assert_matches_brute_force(marked: &Marked, pieces: usize, turning: Turning, threads: usize) {
    let (board, cells) = (board_of(marked), marked.keys().copied().collect::<Vec<_>>());
    let marks = |piece: &Vec<Cell>| {
        let mut marks: Vec<char> = piece.iter().map(|cell| marked[cell]).collect();
        marks.sort();
        marks
    };
    let mut expected = exhaustive::cuts(&cells, pieces, turning == Turning::Flip);
    expected.retain(|cut| cut.iter().map(marks).collect::<BTreeSet<_>>().len() == 1);
    let mut symmetries = oracle::symmetries(&cells);
    symmetries
        .retain(|symmetry| symmetry.iter().all(|(cell, image)| marked[cell] == marked[image]));
    let classes = oracle::classes(&expected, &symmetries);

    let case = format!("{pieces} pieces, {turning:?}:\n{board}");
    assert_eq!(
        counts(&board, pieces, turning),
        (expected.len().into(), classes.len().into()),
        "{case}"
    );
    for convention in [Convention::Fixed, Convention::Distinct] {
        let mut found: Vec<Cut> = Vec::new();
        let split = Split::new(&board, pieces).unwrap().turning(turning);
        let outcome = split.solve(convention, &Control::new().threads(threads), |dissection| {
            assert_eq!(check_congruent(&dissection, Some(&board), turning).faults, [], "{case}");
            found.push(cut_of(&dissection));
            ControlFlow::Continue(())
        });
        assert_eq!(outcome.unwrap().distinct(), Some(&classes.len().into()), "{case}");
        if convention == Convention::Fixed {
            assert_eq!(
                (found.len(), &found.into_iter().collect()),
                (expected.len(), &expected),
                "{case}"
            );
        } else {
            assert_eq!(
                (found.len(), &oracle::classes(&found, &symmetries)),
                (classes.len(), &classes),
                "{case}"
            );
        }
    }
}

#[test]
fn planted_boards_match_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..150 {
        let pieces = random.random_range(1..=6);
        let size = random.random_range(2..=(26 / pieces).min(9));
        let marks = [&[][..], &[], &['a'], &['a', 'b'], &['a', 'a']][random.random_range(0..5)];
        let board = planted(&mut random, size, pieces, &marks[..marks.len().min(size - 1)]);
        let turning = [Turning::Flip, Turning::NoFlip][random.random_range(0..2)];
        assert_matches_brute_force(&board, pieces, turning, random.random_range(1..=3));
    }
}

#[test]
fn symmetric_boards_match_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (rows, columns) in [(1, 6), (2, 8), (2, 12), (3, 6), (3, 8), (4, 4), (4, 5), (4, 6), (5, 5)]
    {
        let cells = sorted(oracle::rectangle(rows, columns));
        for pieces in (2..=cells.len()).filter(|&k| cells.len().is_multiple_of(k)) {
            for turning in [Turning::Flip, Turning::NoFlip] {
                let mut board: Marked = cells.iter().map(|&cell| (cell, '#')).collect();
                assert_matches_brute_force(&board, pieces, turning, 2);
                if pieces.is_multiple_of(2) && pieces < cells.len() {
                    for &(r, c) in cells[..cells.len() / 2].choose_multiple(&mut random, pieces / 2)
                    {
                        board.extend([((r, c), 'm'), ((rows - 1 - r, columns - 1 - c), 'm')]);
                    }
                    assert_matches_brute_force(&board, pieces, turning, 2);
                }
            }
        }
    }
}

#[test]
fn rectangles_agree_with_count() {
    let halves = ["2x9", "3x10", "6x6", "7x7", "5x12", "8x8", "4x40", "70x3"]
        .map(|size| (Family::Halves, 2, size));
    let quarters = ["2", "3", "4", "5", "6", "7", "8", "9"].map(|size| (Family::Quarters, 4, size));
    for (family, pieces, size) in halves.into_iter().chain(quarters) {
        let board = rectangle(size).without_centre().unwrap_or(rectangle(size));
        let expected =
            count(family, size.parse::<Size>().unwrap(), Method::Fast, &Control::new()).unwrap();
        assert_eq!(
            counts(&board, pieces, Turning::Flip),
            (expected.fixed().clone(), expected.distinct().clone()),
            "{size}"
        );
    }
    // Kasteleyn's count of the chessboard's domino tilings.
    assert_eq!(counts(&rectangle("8"), 32, Turning::Flip).0, 12_988_816u32.into());
}

#[test]
fn boards_wider_than_a_word_are_no_different() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for far in [61, 62, 63, 126, 127] {
        // A second island, across the boundary between two words.
        let mut board = planted(&mut random, 5, 2, &[]);
        board.extend(board.clone().keys().map(|&(r, c)| ((far + c, far + r), '#')));
        assert_matches_brute_force(&board, 4, Turning::Flip, 2);
    }
    for side in [70, 300] {
        let arms = (0..side).map(|k| (0, k)).chain((1..=side).map(|k| (k, 0)));
        let board = board_of(&arms.map(|cell| (cell, '#')).collect());
        assert_eq!(counts(&board, 2, Turning::Flip), (1u8.into(), 1u8.into()), "{side}");
    }
}

#[test]
fn a_search_ends_when_told_and_a_small_table_changes_nothing() {
    let board = rectangle("40x50");
    let mut seen = 0;
    let outcome =
        Split::new(&board, 2).unwrap().solve(Convention::Distinct, &Control::new(), |_| {
            seen += 1;
            if seen == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    assert_eq!((seen, outcome.unwrap().is_complete()), (3, false));

    let looks = AtomicUsize::new(0);
    let is_late = || looks.fetch_add(1, Relaxed) > 200;
    assert_eq!(
        Split::new(&board, 2).unwrap().count(&Control::new().stop_when(&is_late)).unwrap().fixed(),
        None
    );

    let tight =
        Split::new(&rectangle("6"), 2).unwrap().count(&Control::new().memory(20_000)).unwrap();
    assert_eq!(tight.fixed(), Some(&1018u32.into()));
}
