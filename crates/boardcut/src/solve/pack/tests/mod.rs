//! Every way to count and to list, against a plain search on random puzzles.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::skyline::Skyline;
use super::strategy::Orders;
use super::{Engine, Pack, Packing};
use crate::grid::{Board, Convention, Copies, Piece, Puzzle, Square, Squares, Turning, View};
use crate::search::{Budget, Control, Outcome};
use crate::solve::base::{Heading, Site};
use crate::solve::check::check_packing;

mod large;

impl Pack<'_> {
    /// With an engine, or a walk where that cannot do the job; and with a heading that a number picks.
    pub(in crate::solve) fn forced(&self, engine: Engine, heading: u8) -> Self {
        let board = &self.puzzle.board;
        let all = Vec::from_iter(Heading::all(&Site::seen(board, View::of(board))));
        let heading =
            all[usize::from(heading) % if engine == Engine::Skyline { 1 } else { all.len() }];
        Pack {
            orders: Orders { engine: Some(engine), heading: Some(heading), is_impatient: false },
            ..*self
        }
    }
}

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
    for motion in 0..[8, 4, 1][turning as usize] {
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

/// The least image of a cut, under the motions of a convention that keep all that the puzzle fixes.
fn least(puzzle: &Puzzle, cut: &Cut, convention: Convention) -> Cut {
    let motions = match convention {
        Convention::Fixed => return cut.clone(),
        Convention::Rotation => 0..4,
        _ => 0..8,
    };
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
    let motions = motions.filter(|&motion| kept.iter().all(|cut| image(cut, motion) == *cut));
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
    let board_of = |has: &dyn Fn(Square) -> bool| {
        let cells = Squares::from_fn(rows, columns, |at| has(at).then(|| colour(at)));
        Board::new(cells.cropped(), labels.clone())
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
    if is_loose && turning != Turning::Flip && !is_coloured {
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

fn cut_of(packing: &Packing) -> Cut {
    packing.dissection().cells().into_iter().map(Cells::from_iter).collect()
}

const CONVENTIONS: [Convention; 3] =
    [Convention::Fixed, Convention::Rotation, Convention::Distinct];

fn classes(puzzle: &Puzzle, cuts: &BTreeSet<Cut>, convention: Convention) -> BTreeSet<Cut> {
    cuts.iter().map(|cut| least(puzzle, cut, convention)).collect()
}

/// Counts and lists by every engine, which must all give `cuts`.
fn agrees(pack: &Pack, cuts: &BTreeSet<Cut>, control: &Control, random: &mut ChaCha8Rng) {
    let puzzle = pack.puzzle;
    let classes = CONVENTIONS.map(|convention| classes(puzzle, cuts, convention));
    let mut outcomes = vec![pack.count(control)];
    outcomes.extend(Engine::ALL.map(|engine| pack.forced(engine, random.random()).count(control)));
    for (convention, classes) in CONVENTIONS.into_iter().zip(&classes) {
        for engine in [Engine::Walk, Engine::Batches, Engine::Skyline] {
            let (mut pack, mut listed) = (pack.forced(engine, random.random()), Vec::new());
            pack.orders.is_impatient = random.random();
            outcomes.push(pack.solve(convention, control, |packing| {
                if listed.len() < 2 {
                    let verdict = check_packing(packing.dissection(), puzzle, pack.turning);
                    assert_eq!(verdict.faults, []);
                }
                assert!(cuts.contains(&cut_of(&packing)), "{pack:?}");
                listed.push(least(puzzle, &cut_of(&packing), convention));
                ControlFlow::Continue(())
            }));
            listed.sort();
            assert!(listed.iter().eq(classes), "{convention} {pack:?}");
        }
    }
    let counts = |outcome: Outcome| CONVENTIONS.map(|it| outcome.by(it).cloned());
    for outcome in outcomes.into_iter().map(Result::unwrap) {
        assert_eq!(counts(outcome), classes.each_ref().map(|it| Some(it.len().into())), "{pack:?}");
    }

    if !cuts.is_empty() {
        for finder in [large::SCOUT, large::PATCHER] {
            assert!(cuts.contains(&cut_of(&large::find(pack, finder).unwrap())), "{pack:?}");
        }
    }
}

/// The plain search is too slow for those with many packings.
fn has_few(pack: &Pack, most: u32) -> bool {
    *pack.count(&Control::new()).unwrap().found() <= most.into()
}

#[test]
fn random_puzzles_agree_with_a_plain_search() {
    let mut random = ChaCha8Rng::seed_from_u64(294);
    let mut solvable = 0;
    for round in 0..400 {
        let turning = Turning::ALL[round % 3];
        let size = *[(2, 2), (2, 4), (3, 3), (3, 3), (2, 5), (3, 4), (4, 3), (4, 4)]
            .choose(&mut random)
            .unwrap();
        let puzzle = random_puzzle(&mut random, size, turning);
        let pack = Pack::new(&puzzle).unwrap().turning(turning);
        if has_few(&pack, 300) {
            let cuts = all_cuts(&puzzle, turning);
            solvable += usize::from(!cuts.is_empty());
            agrees(&pack, &cuts, &Control::new().threads(1 + round / 3 % 3), &mut random);
        }
    }
    assert!(solvable > 250, "{solvable}");
}

#[test]
fn rectangles_agree_with_a_plain_search() {
    let (mut random, control) = (ChaCha8Rng::seed_from_u64(36), Control::new().threads(2));
    let block = |(r, c): Square| Board::rectangle(format!("{r}x{c}").parse().unwrap());
    let mut solvable = 0;
    for round in 0..300 {
        let size = *[(3, 3), (4, 4), (3, 5), (4, 3), (5, 5), (7, 6)].choose(&mut random).unwrap();
        // Colours take symmetries away, although plain pieces lie anywhere on them.
        let (plain, marked) = (block(size), (0, random.random_range(0..size.1)));
        let board = match random.random_range(0..4) {
            0 => plain.chequered(),
            1 => Board::labelled(&plain.cells.map(|at, _| Some((at == marked).then_some("a")))),
            _ => plain,
        };
        let (mut puzzle, turning) = (Puzzle::new(board), Turning::ALL[round % 3]);
        for number in 0..5 {
            let shape = block((random.random_range(1..5), random.random_range(1..4)));
            let copies = random.random_range(0..5) / 4..=random.random_range(1..4);
            puzzle = puzzle.with_piece(&number.to_string(), shape, copies).unwrap();
        }
        let pack = Pack::new(&puzzle).unwrap().turning(turning);
        let job = pack.job(&Budget::unlimited(&control)).unwrap();
        if job.as_ref().and_then(Skyline::new).is_none() {
            continue;
        }
        if size.0 * size.1 > 16 {
            // These are too much for the plain search, so the general one is the judge.
            let general = pack.count(&control).unwrap();
            if *general.found() < 2000u32.into() {
                assert_eq!(
                    pack.forced(Engine::Skyline, 0).count(&control).unwrap(),
                    general,
                    "{pack:?}"
                );
            }
        } else if has_few(&pack, 150) {
            let cuts = all_cuts(&puzzle, turning);
            solvable += usize::from(!cuts.is_empty());
            agrees(&pack, &cuts, &control, &mut random);
        }
    }
    assert!(solvable > 30, "{solvable}");
}

#[test]
fn the_densest_packings_and_their_tables_agree_with_a_plain_search() {
    let (mut random, mut wasteful) = (ChaCha8Rng::seed_from_u64(14), 0);
    for round in 0..200 {
        let turning = Turning::ALL[round % 3];
        let size = *[(3, 3), (2, 5), (3, 4), (4, 4)].choose(&mut random).unwrap();
        let mut puzzle = random_puzzle(&mut random, size, turning);
        puzzle.pieces.truncate(2);
        puzzle.pieces[0].copies.most = random.random_range(1..6);
        puzzle.placed.retain(|placed| placed.0 < 2);
        let puzzle = puzzle.loosened();
        let pack = Pack::new(&puzzle).unwrap().turning(turning);
        if !has_few(&pack, 500) {
            continue;
        }
        let (mut cuts, cover) =
            (all_cuts(&puzzle, turning), |cut: &Cut| cut.iter().flatten().count());
        let most = cuts.iter().map(cover).max().unwrap();
        cuts.retain(|cut| cover(cut) == most);
        wasteful += usize::from(most < puzzle.board.area());

        // With little memory the scout gives up, and the complete search takes over.
        let control = Control::new().threads(1);
        let densest = pack.densest(&control.memory([u64::MAX, 2500][round % 2])).unwrap();
        assert!(
            densest.is_proved() && cuts.contains(&cut_of(&densest.packing.unwrap())),
            "{pack:?}"
        );
        assert_eq!(densest.bound, most);
        let tight = Pack { puzzle: densest.puzzle.as_ref().unwrap(), ..pack };
        let convention = CONVENTIONS[round / 3 % 3];
        let (outcome, rows) = tight.by_empty(convention, &control).unwrap();
        assert_eq!(outcome.by(convention), Some(&classes(&puzzle, &cuts, convention).len().into()));
        let mut by_empty = BTreeMap::<_, BTreeSet<Cut>>::new();
        for cut in cuts {
            let empty = puzzle.board.cells().filter(|cell| cut.iter().all(|it| !it.contains(cell)));
            by_empty.entry(Vec::from_iter(empty)).or_default().insert(cut);
        }
        let expected = by_empty.into_iter().map(|(cells, cuts)| {
            let gaps = vec![crate::grid::Gap { copies: Copies::ANY, zone: Some(cells.clone()) }];
            (cells, classes(&Puzzle { gaps, ..puzzle.clone() }, &cuts, convention).len().into())
        });
        assert!(rows.into_iter().filter(|row| row.1 != 0u8.into()).eq(expected), "{pack:?}");
    }
    assert!(wasteful > 80, "{wasteful}");
}
