//! Pieces of any shape, equal sums and given cuts.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::polygons::{Pose, symmetries};
use super::{Cut, Engine, cuts, every_cut, kinds, neighbours, random_board, shaper, shown};
use crate::grid::{Board, Convention, Dissection, Header, Puzzle, Square, Turning};
use crate::read::{ReadOptions, read_board, write_board};
use crate::search::Control;
use crate::solve::{Split, check};

/// With small numbers on most cells, which so many pieces can share.
fn numbered(board: &Board, pieces: usize, random: &mut ChaCha8Rng) -> Board {
    let most = *[1, 2, 5].choose(random).unwrap();
    let mut numbers = Vec::from_iter(board.cells().map(|_| random.random_range(0..=most)));
    numbers[0] += pieces - numbers.iter().sum::<usize>() % pieces;
    let labels = Vec::from_iter(numbers.iter().map(usize::to_string));
    let cell = |((r, c), label): (Square, _)| {
        ((r as i32, c as i32), Some(label).filter(|_| label != "0" || r > 0))
    };
    Board::on_grid(board.grid(), board.cells().zip(labels.iter().map(String::as_str)).map(cell))
        .unwrap()
}

/// With a cut or two, and often their images too.
fn with_cuts(board: Board, random: &mut ChaCha8Rng) -> Board {
    let near = neighbours(&board);
    let sides = near.iter().flat_map(|(&a, own)| own.iter().map(move |&b| [a, b]));
    let (number, symmetries) = (random.random_range(1..3), board.isometries());
    let mut cuts = sides.choose_multiple(random, number);
    if let Some(symmetry) = symmetries.choose(random).filter(|it| !it.shifts_grid()) {
        cuts.extend(cuts.clone().iter().map(|cut| cut.map(|side| symmetry.carry(side))));
    }
    board.with_cuts(cuts).unwrap()
}

/// Up to rotation, distinct and fixed, by the symmetries that keep the given cuts.
fn counts(board: &Board, all: &[Cut]) -> String {
    let classes = |by| {
        let (poses, walls) = (symmetries(board, by), |pose: &Pose| {
            BTreeSet::from_iter(board.cuts().iter().map(|&sides| pose.side(sides)))
        });
        let kept = Vec::from_iter(poses.iter().filter(|it| walls(it) == walls(&poses[0])));
        let class = |cut: &Cut| {
            kept.iter().map(|it| BTreeSet::from_iter(cut.iter().map(|own| it.outline(own)))).min()
        };
        BTreeSet::from_iter(all.iter().map(class)).len()
    };
    format!("{}/{}/{}", classes(Turning::NoFlip), classes(Turning::Flip), all.len())
}

fn listed(split: &Split, convention: Convention, control: &Control) -> (String, Vec<Dissection>) {
    let mut all = Vec::new();
    let visit = |answer| {
        all.push(answer);
        ControlFlow::Continue(())
    };
    (shown(&split.solve(convention, control, visit).unwrap()), all)
}

#[test]
fn every_mixture_of_rules_agrees_with_brute_force() {
    let (mut random, mut solvable) = (ChaCha8Rng::seed_from_u64(27), [0; 8]);
    for (round, kind @ (grid, _)) in kinds().take(1200).enumerate() {
        let [has_any_shape, has_sums, has_cuts] = [1, 2, 4].map(|rule| round & rule != 0);
        let (board, pieces) = random_board(&mut random, kind);
        let areas_differ = has_any_shape && has_sums;
        if board.area() > if areas_differ { 13 } else { 18 } {
            continue;
        }
        let board = if has_sums { numbered(&board, pieces, &mut random) } else { board };
        let board = if has_cuts { with_cuts(board, &mut random) } else { board };
        let turning = *Turning::ALL.choose(&mut random).unwrap();
        let (shape, cells, near) =
            (shaper(grid, turning), Vec::from_iter(board.cells()), neighbours(&board));
        let weigh = |cells: &[Square]| {
            let mut weights = BTreeMap::<&str, usize>::new();
            for label in cells.iter().filter_map(|it| board.label(it.0, it.1)) {
                let (kind, amount) =
                    if has_sums { ("", label.parse().unwrap()) } else { (label, 1) };
                *weights.entry(kind).or_default() += amount;
            }
            weights
        };
        let is_fair = |piece: &[Square]| {
            let own = weigh(piece);
            weigh(&cells).iter().all(|(kind, &all)| pieces * own.get(kind).unwrap_or(&0) == all)
                && board.cuts().iter().all(|cut| !cut.iter().all(|side| piece.contains(side)))
        };
        let suits = |piece: &[Square], so_far: &Cut| {
            is_fair(piece)
                && (has_any_shape || so_far.first().is_none_or(|it| shape(it) == shape(piece)))
        };
        let all = match areas_differ {
            true => every_cut(&near, &cells, pieces, &is_fair),
            false => cuts(&near, &cells, board.area() / pieces, &Cut::new(), &suits),
        };
        solvable[round % 8] += usize::from(!all.is_empty());
        let text = write_board(&board);
        let again = read_board(text.as_bytes(), &ReadOptions::new().sums(has_sums));
        assert_eq!(again.expect(&text).board, board, "{text}");

        let rules =
            Header { turning, has_any_shape, has_sums, ..Header::default() }.with_pieces(pieces);
        let split = Split::new(&board, pieces).unwrap().turning(turning).any_shape(has_any_shape);
        let (split, wanted) = (split.sums(has_sums).unwrap(), counts(&board, &all));
        for engine in [Engine::Narrowing, Engine::Growth].into_iter().skip(has_any_shape.into()) {
            let (mut split, control) = (split.clone(), &Control::new().threads(1 + round / 8 % 2));
            split.engine = Some(engine);
            assert_eq!(shown(&split.count(control).unwrap()), wanted, "{text}{rules}");
            let (outcome, fixed) = listed(&split, Convention::Fixed, control);
            assert_eq!((&outcome, fixed.len()), (&wanted, all.len()), "{text}{rules}");
            let distinct = listed(&split, Convention::Distinct, control).1.len();
            assert_eq!(wanted.split('/').nth(1), Some(&*distinct.to_string()), "{text}{rules}");
            let found = BTreeSet::from_iter(fixed.iter().map(|it| Cut::from_iter(it.cells())));
            assert_eq!(found, all.iter().cloned().collect(), "{text}{rules}");
        }
        // The checker must tell the answers from the cuts that break just some rule.
        let others = cuts(&near, &cells, board.area() / pieces, &Cut::new(), &|_, _| true);
        for cut in others.choose_multiple(&mut random, 4).chain(all.choose(&mut random)) {
            let points = cut.iter().map(|own| own.iter().map(|&(r, c)| (r as i32, c as i32)));
            let drawing = Dissection::on_grid(grid, points).unwrap();
            let verdict = check(&drawing, Some(&Puzzle::new(board.clone())), rules).unwrap();
            assert_eq!(verdict.faults.is_empty(), all.contains(cut), "{text}{rules}\n{drawing}");
        }
    }
    assert!(solvable.iter().all(|&it| it >= 4), "{solvable:?}");
}

#[test]
fn the_table_by_shape_agrees_with_a_listing() {
    let (mut random, mut rows_met) = (ChaCha8Rng::seed_from_u64(28), 0);
    let rectangles = [("4x6", 4), ("6x6", 6), ("6x6", 2), ("5x6", 10)]
        .map(|(size, k)| (size.parse().unwrap(), k));
    let boards = Vec::from_iter(kinds().take(200).map(|kind| random_board(&mut random, kind)));
    for (round, (board, pieces)) in boards.into_iter().chain(rectangles).enumerate() {
        let (shape, control) = (shaper(board.grid(), Turning::Flip), &Control::new());
        let mut split = Split::new(&board, pieces).unwrap().turning(Turning::ALL[round % 3]);
        for convention in [Convention::Fixed, Convention::Distinct, Convention::Rotation] {
            let mut wanted = BTreeMap::new();
            for cut in listed(&split, convention, control).1 {
                *wanted.entry(shape(&cut.cells()[0])).or_insert(0u32) += 1;
            }
            for engine in [Engine::Narrowing, Engine::Growth, Engine::Cones] {
                split.engine = Some(engine);
                let rows = split.by_shape(convention, control).unwrap().1;
                let row = |(piece, ways): &(Board, _)| {
                    (shape(&Vec::from_iter(piece.cells())), u32::try_from(ways).unwrap())
                };
                assert_eq!(
                    (rows.len(), rows.iter().map(row).collect()),
                    (wanted.len(), wanted.clone()),
                    "{board}"
                );
                rows_met += rows.len();
            }
        }
    }
    assert!(rows_met > 1000, "{rows_met}");
}

/// From OEIS A348456 and A172477, and the Metric Geometry and Gerrymandering Group's table of grid partitions.
#[test]
fn pieces_of_any_shape_have_the_published_counts() {
    let halves = [("4", 2, 70), ("6", 2, 80_518), ("8", 2, 7_157_114_189u64), ("6", 3, 264_500)];
    let jigsaws = [("2", 2, 2), ("3", 3, 10), ("4", 4, 117), ("5", 5, 4006), ("6", 6, 451_206)];
    for (side, pieces, fixed) in halves.into_iter().chain(jigsaws) {
        let board = Board::rectangle(side.parse().unwrap());
        let outcome = Split::new(&board, pieces).unwrap().any_shape(true).count(&Control::new());
        assert_eq!(outcome.unwrap().fixed(), Some(&fixed.into()), "{side} in {pieces}");
    }
}

#[test]
fn a_count_of_many_digits_is_that_of_the_packings_by_dominoes() {
    let (board, control) = (Board::rectangle("4x150".parse().unwrap()), &Control::new());
    let split = Split::new(&board, 300).unwrap();
    let dominoes = split.count(control).unwrap();
    assert!(dominoes.found().bits() > 200);
    assert_eq!(split.any_shape(true).count(control).unwrap(), dominoes);
}

#[test]
fn a_large_marked_board_gets_sound_answers_by_chance() {
    let mut random = ChaCha8Rng::seed_from_u64(29);
    let marked = (0..24 * 24).choose_multiple(&mut random, 12);
    let cells = (0..24 * 24).map(|it| ((it / 24, it % 24), marked.contains(&it).then_some("T")));
    let board = Board::from_labelled_cells(cells).unwrap().with_cuts([[(3, 3), (3, 4)]]).unwrap();
    let (rules, mut all) =
        (Header { has_any_shape: true, ..Header::default() }.with_pieces(12), Vec::new());
    let visit = |answer| {
        all.push(answer);
        if all.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    Split::new(&board, 12)
        .unwrap()
        .any_shape(true)
        .solve(Convention::Distinct, &Control::new(), visit)
        .unwrap();
    assert!(all[0] != all[1] && all[1] != all[2]);
    for answer in all {
        assert_eq!(check(&answer, Some(&Puzzle::new(board.clone())), rules).unwrap().faults, []);
    }
}
