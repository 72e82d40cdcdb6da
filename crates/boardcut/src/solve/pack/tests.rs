//! Both ways to count, and the listing, against a plain search on random puzzles.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Pack;
use crate::grid::{Board, Convention, Copies, Piece, Puzzle, Square, Squares, Turning};
use crate::search::Control;
use crate::solve::check::check_packing;

type Cells = BTreeSet<Square>;
type Cut = BTreeSet<Cells>;

/// One of the eight motions of a rectangle; those from 4 on turn it over.
fn moved((mut r, mut c): Square, (mut rows, mut columns): Square, motion: usize) -> Square {
    for _ in 0..motion % 4 {
        (r, c, rows, columns) = (c, rows - 1 - r, columns, rows);
    }
    (r, if motion < 4 { c } else { columns - 1 - c })
}

fn places(piece: &Piece, board: &Board, turning: Turning) -> BTreeSet<Cells> {
    let shape = &piece.shape;
    let mut places = BTreeSet::new();
    for motion in 0..if turning == Turning::Flip && !piece.is_one_sided { 8 } else { 4 } {
        for corner in 0..board.rows() * board.columns() {
            let lay = |(own, _): (Square, _)| {
                let (r, c) = moved(own, (shape.rows(), shape.columns()), motion);
                let (r, c) = (r + corner / board.columns(), c + corner % board.columns());
                let (above, below) = (shape.label(own.0, own.1), board.label(r, c));
                let suits = above.is_none() || below.is_none() || above == below;
                (board.contains(r, c) && suits).then_some((r, c))
            };
            places.extend(shape.cells.iter().map(lay).collect::<Option<Cells>>());
        }
    }
    places
}

/// The open cells, the pieces laid, and how many of each are used.
type State = (Cells, Cut, Vec<usize>);

/// The last entries of `places`, and of those used, are for the empty cells.
fn search(puzzle: &Puzzle, places: &[BTreeSet<Cells>], start: State) -> BTreeSet<Cut> {
    let copies: Vec<Copies> = puzzle
        .pieces
        .iter()
        .map(|piece| piece.copies)
        .chain(puzzle.gaps.iter().map(|gap| gap.copies))
        .collect();
    let (mut states, mut cuts) = (BTreeSet::from([start]), BTreeSet::new());
    while !states.is_empty() {
        for (open, cut, used) in std::mem::take(&mut states) {
            if open.is_empty()
                && copies.iter().zip(&used).all(|(copies, used)| *used >= copies.least)
            {
                cuts.insert(cut.clone());
            }
            for piece in (0..copies.len()).filter(|&piece| used[piece] < copies[piece].most) {
                let fits = |cells: &&Cells| cells.first() == open.first() && cells.is_subset(&open);
                for cells in places[piece].iter().filter(fits) {
                    let (mut cut, mut used) = (cut.clone(), used.clone());
                    cut.extend((piece < puzzle.pieces.len()).then(|| cells.clone()));
                    used[piece] += 1;
                    states.insert((&open - cells, cut, used));
                }
            }
        }
    }
    cuts
}

fn all_cuts(puzzle: &Puzzle, turning: Turning) -> BTreeSet<Cut> {
    let mut open: Cells = puzzle.board.cells.iter().map(|(cell, _)| cell).collect();
    let mut all: Vec<_> =
        puzzle.pieces.iter().map(|piece| places(piece, &puzzle.board, turning)).collect();
    let zoned: Cells = puzzle.gaps.iter().flat_map(|gap| gap.zone.clone()).flatten().collect();
    for gap in &puzzle.gaps {
        let zone = gap.zone.clone().unwrap_or(open.difference(&zoned).copied().collect());
        all.push(zone.into_iter().map(|cell| Cells::from([cell])).collect());
    }
    let (mut cut, mut used) = (Cut::new(), vec![0; all.len()]);
    for (piece, cells) in &puzzle.placed {
        open.retain(|cell| !cells.contains(cell));
        cut.insert(cells.iter().copied().collect());
        used[*piece] += 1;
    }
    search(puzzle, &all, (open, cut, used))
}

/// The least image of a cut, under the motions that keep all that the puzzle fixes.
fn least(puzzle: &Puzzle, cut: &Cut) -> Cut {
    let size = (puzzle.board.rows(), puzzle.board.columns());
    let image = |cut: &Cut, motion| -> Cut {
        cut.iter()
            .map(|cells| cells.iter().map(|&cell| moved(cell, size, motion)).collect())
            .collect()
    };
    let mut colours: BTreeMap<_, Cells> = BTreeMap::new();
    for (cell, label) in puzzle.board.cells.iter() {
        colours.entry(label).or_default().insert(cell);
    }
    let mut kept: Vec<Cut> = colours.into_values().map(|cells| Cut::from([cells])).collect();
    kept.push(puzzle.placed.iter().map(|(_, cells)| cells.iter().copied().collect()).collect());
    for gap in &puzzle.gaps {
        let alike = puzzle.gaps.iter().filter(|other| other.copies == gap.copies);
        kept.push(alike.flat_map(|other| other.zone.clone()).map(Cells::from_iter).collect());
    }
    let motions = (0..8).filter(|&motion| kept.iter().all(|cut| image(cut, motion) == *cut));
    motions.map(|motion| image(cut, motion)).min().unwrap()
}

/// A board cut at random, whose parts are the pieces. So most of them can be solved.
fn random_puzzle(random: &mut ChaCha8Rng, (rows, columns): Square, turning: Turning) -> Puzzle {
    let (is_coloured, holes) =
        (random.random_ratio(1, 4), random.random_range(0..8usize).saturating_sub(5));
    let holes: Vec<Square> = (0..holes)
        .map(|_| (random.random_range(1..rows), random.random_range(1..columns)))
        .collect();
    let colour = |(r, c): Square| is_coloured.then_some((r + c) as u32 % 2);
    let labels = if is_coloured { vec!["w".into(), "b".into()] } else { Vec::new() };
    let board_of = |has: &dyn Fn(Square) -> bool| Board {
        cells: Squares::from_fn(rows, columns, |at| has(at).then(|| colour(at))).cropped(),
        labels: labels.clone(),
    };
    let mut puzzle = Puzzle::new(board_of(&|at| !holes.contains(&at)));
    let mut open: Cells = puzzle.board.cells.iter().map(|(cell, _)| cell).collect();
    let is_loose = random.random_ratio(1, 2);
    while let Some(seed) = open.pop_first() {
        let mut cells = vec![seed];
        for _ in 0..random.random_range(if rows * columns > 12 { 3 } else { 1 }..5) {
            let beside = cells.iter().flat_map(|&cell| crate::grid::neighbours(cell));
            let beside: Vec<Square> = beside.filter(|cell| open.contains(cell)).collect();
            cells.extend(beside.choose(random).and_then(|cell| open.take(cell)));
        }
        cells.sort_unstable();
        let ranges = [(1, 1), (1, 1), (0, 1), (0, 2), (0, usize::MAX), (1, usize::MAX)];
        let (least, most) =
            ranges[if is_loose && cells.len() > 1 { random.random_range(0..6) } else { 0 }];
        if random.random_ratio(1, 25) {
            puzzle.placed.push((puzzle.pieces.len(), cells.clone()));
        }
        let (name, shape) =
            (format!("P{}", puzzle.pieces.len()), board_of(&|at| cells.contains(&at)));
        puzzle.pieces.push(Piece {
            name,
            shape,
            copies: Copies { least, most },
            is_one_sided: false,
        });
    }
    if is_loose && turning == Turning::NoFlip && !is_coloured {
        let mut other_hand = puzzle.pieces[0].clone();
        let cells = &puzzle.pieces[0].shape.cells;
        other_hand.shape.cells =
            Squares::from_fn(cells.columns, cells.rows, |(r, c)| cells.get((c, r)));
        other_hand.copies.least = 0;
        puzzle.pieces.push(other_hand);
    }
    if is_loose && random.random_ratio(1, 3) {
        let corners =
            |side| Vec::from_iter(puzzle.board.cells().filter(|at| at.1 == side && at.0 % 2 == 0));
        for zone in [None, Some(corners(0)), Some(corners(columns - 1))] {
            let copies =
                Copies { least: random.random_range(0..3) / 2, most: random.random_range(1..3) };
            puzzle
                .gaps
                .extend(random.random_ratio(1, 2).then_some(crate::grid::Gap { copies, zone }));
        }
    }
    puzzle
}

#[test]
fn random_puzzles_agree_with_a_plain_search() {
    let mut random = ChaCha8Rng::seed_from_u64(294);
    let mut solvable = 0;
    for round in 0..300 {
        let turning = [Turning::Flip, Turning::NoFlip][round % 2];
        let size = *[(2, 2), (2, 4), (3, 3), (3, 3), (2, 5), (3, 4), (4, 3), (4, 4)]
            .choose(&mut random)
            .unwrap();
        let puzzle = random_puzzle(&mut random, size, turning);
        let pack = Pack::new(&puzzle).unwrap().turning(turning);
        // The plain search is too slow for those with many packings.
        if *pack.count(&Control::new()).unwrap().found() > 800u32.into() {
            continue;
        }
        let cuts = all_cuts(&puzzle, turning);
        let classes: BTreeSet<Cut> = cuts.iter().map(|cut| least(&puzzle, cut)).collect();
        let expected = (Some(cuts.len().into()), Some(classes.len().into()));
        solvable += usize::from(!cuts.is_empty());

        let control = Control::new().threads(1 + round % 3);
        let mut outcomes =
            vec![pack.count(&control), pack.run(&control, |_, solver| solver.count(&control, 0))];
        for convention in [Convention::Fixed, Convention::Distinct] {
            let mut listed: Vec<Cut> = Vec::new();
            outcomes.push(pack.solve(convention, &control, |packing| {
                if listed.len() < 5 {
                    assert_eq!(check_packing(packing.dissection(), &puzzle, turning).faults, []);
                }
                listed
                    .push(packing.dissection().cells().into_iter().map(Cells::from_iter).collect());
                ControlFlow::Continue(())
            }));
            assert!(listed.iter().all(|cut| cuts.contains(cut)), "round {round}");
            if convention == Convention::Distinct {
                listed = listed.iter().map(|cut| least(&puzzle, cut)).collect();
            }
            listed.sort();
            assert!(
                listed.iter().eq(if convention == Convention::Fixed { &cuts } else { &classes }),
                "round {round}"
            );
        }
        for outcome in outcomes.into_iter().map(Result::unwrap) {
            assert_eq!(
                (outcome.fixed().cloned(), outcome.distinct().cloned()),
                expected,
                "round {round}"
            );
        }
    }
    assert!(solvable > 200);
}
