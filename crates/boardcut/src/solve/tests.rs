//! Every method on every grid, against a brute force that knows only where the cells' centres lie.

use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::ops::ControlFlow;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Pack, Split, check_congruent, check_packing};
use crate::count::{Family, Method, count};
use crate::draw::{Figure, Style};
use crate::grid::{Board, Convention, Dissection, Grid, Puzzle, Square, Turning};
use crate::list::Listing;
use crate::read::{ReadOptions, read_board, read_drawings, write_board};
use crate::search::{Control, Outcome};

type Cut = BTreeSet<Vec<Square>>;
type Spot = (i64, i64);

/// Neighbours are less than 1.5 apart, and other cells more.
fn centre(grid: Grid, (r, c): Square) -> (f64, f64) {
    let (y, x, root) = (r as f64, c as f64, 3f64.sqrt());
    match grid {
        Grid::Square => (1.2 * y, 1.2 * x),
        Grid::Triangle => (1.5 * y + if (r + c) % 2 == 0 { 1.0 } else { 0.5 }, x * root / 2.0),
        Grid::Hexagon => (y * root / 2.0, x / 2.0),
        _ => (y, x),
    }
}

fn touch(grid: Grid, a: Square, b: Square) -> bool {
    let (a, b) = (centre(grid, a), centre(grid, b));
    (a.0 - b.0).hypot(a.1 - b.1) < 1.5
}

/// The cells about their centre of mass, after each motion.
fn images(grid: Grid, cells: &[Square], turning: Turning) -> Vec<Vec<Spot>> {
    let points = Vec::from_iter(cells.iter().map(|&cell| centre(grid, cell)));
    let mean = points.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    let (n, turns) =
        (cells.len() as f64, if matches!(grid, Grid::Square | Grid::Quarter) { 4 } else { 6 });
    let image = |motion: i32| {
        let (sin, cos) = (TAU * f64::from(motion) / f64::from(turns)).sin_cos();
        let round = |length: f64| (length * 1e4 + 0.137).floor() as i64;
        let moved = points.iter().map(|&(y, x)| {
            let (y, x) =
                (y - mean.0 / n, (x - mean.1 / n) * if motion < turns { 1.0 } else { -1.0 });
            (round(y * cos + x * sin), round(x * cos - y * sin))
        });
        moved.collect()
    };
    (0..[2 * turns, turns, 1][turning as usize]).map(image).collect()
}

fn shape(grid: Grid, cells: &[Square], turning: Turning) -> (BTreeSet<Spot>, Square) {
    let bearing = match (turning, grid, cells[0]) {
        (Turning::NoTurn, Grid::Triangle, (r, c)) => ((r + c) % 2, 0),
        (Turning::NoTurn, Grid::Quarter, (r, c)) => (r % 3, c % 3),
        _ => (0, 0),
    };
    (images(grid, cells, turning).into_iter().map(BTreeSet::from_iter).min().unwrap(), bearing)
}

/// Every cut into connected pieces of one size that `suits`, given the pieces so far.
fn cuts(
    grid: Grid,
    left: &[Square],
    size: usize,
    so_far: &Cut,
    suits: &dyn Fn(&[Square], &Cut) -> bool,
) -> Vec<Cut> {
    let Some(&first) = left.first() else { return vec![so_far.clone()] };
    let mut pieces = BTreeSet::from([BTreeSet::from([first])]);
    for _ in 1..size {
        for piece in std::mem::take(&mut pieces) {
            let beside = left.iter().filter(|it| {
                !piece.contains(it) && piece.iter().any(|&own| touch(grid, own, **it))
            });
            pieces.extend(beside.map(|&cell| piece.iter().copied().chain([cell]).collect()));
        }
    }
    let pieces = pieces.into_iter().map(Vec::from_iter).filter(|piece| suits(piece, so_far));
    let go_on = |piece: Vec<Square>| {
        let left = Vec::from_iter(left.iter().copied().filter(|cell| !piece.contains(cell)));
        cuts(grid, &left, size, &so_far.iter().cloned().chain([piece]).collect(), suits)
    };
    pieces.flat_map(go_on).collect()
}

/// Up to rotation, distinct and fixed.
fn counts(board: &Board, all: &[Cut]) -> String {
    let [turned, distinct] = [Turning::NoFlip, Turning::Flip].map(|by| classes(board, all, by));
    format!("{turned}/{distinct}/{}", all.len())
}

fn classes(board: &Board, all: &[Cut], by: Turning) -> usize {
    let cells = Vec::from_iter(board.cells());
    let images = images(board.grid(), &cells, by);
    let symmetries = Vec::from_iter(images.iter().filter_map(|image| {
        let onto = |(spot, &(r, c)): (&Spot, &Square)| {
            let cell = cells[images[0].iter().position(|it| it == spot)?];
            (board.label(r, c) == board.label(cell.0, cell.1)).then_some(cell)
        };
        image.iter().zip(&cells).map(onto).collect::<Option<Vec<Square>>>()
    }));
    let class = |cut: &Cut| {
        let image = |onto: &Vec<Square>| {
            let piece = |own: &Vec<Square>| {
                BTreeSet::from_iter(own.iter().map(|it| onto[cells.binary_search(it).unwrap()]))
            };
            BTreeSet::from_iter(cut.iter().map(piece))
        };
        symmetries.iter().map(image).min()
    };
    BTreeSet::from_iter(all.iter().map(class)).len()
}

fn shown(outcome: &Outcome) -> String {
    let [turned, distinct] =
        [Convention::Rotation, Convention::Distinct].map(|by| outcome.by(by).unwrap());
    format!("{turned}/{distinct}/{}", outcome.found())
}

/// A regular board, perhaps with holes and marks, and a number of pieces that divides it.
fn random_board(random: &mut ChaCha8Rng, grid: Grid) -> (Board, usize) {
    let sizes: &[&str] = match grid {
        Grid::Square => &["3x4", "4x4", "2x7", "3x6"],
        Grid::Triangle => {
            &["hexagon:1", "triangle:3", "triangle:4", "rhombus:3", "rhombus:2x4", "hexagon:2"]
        }
        Grid::Hexagon => {
            &["hexagon:2", "hexagon:3", "triangle:5", "triangle:3", "rhombus:3x4", "rhombus:4"]
        }
        _ => &["1x3", "2x2", "1x4"],
    };
    let whole = Board::of(sizes.choose(random).unwrap().parse().unwrap(), Some(grid)).unwrap();
    let whole = whole.without_centre().unwrap_or(whole);
    let (mut cells, mut pieces) = (Vec::from_iter(whole.cells()), random.random_range(2..7));
    pieces = pieces.max(cells.len().div_ceil(8));
    cells.shuffle(random);
    cells.truncate(cells.len() / pieces * pieces);
    let marks = if random.random_ratio(1, 4) && cells.len() > pieces { pieces } else { 0 };
    let cells = cells
        .iter()
        .enumerate()
        .map(|(place, &(r, c))| ((r as i32, c as i32), (place < marks).then_some("M")));
    (Board::on_grid(grid, cells).unwrap(), pieces)
}

#[test]
fn split_agrees_with_brute_force_and_its_drawings_read_back() {
    let (mut random, mut solvable) = (ChaCha8Rng::seed_from_u64(15), 0);
    for &grid in Grid::ALL.iter().cycle().take(400) {
        let (board, pieces) = random_board(&mut random, grid);
        let turning = *Turning::ALL.choose(&mut random).unwrap();
        let suits = |piece: &[Square], so_far: &Cut| {
            piece.iter().filter(|it| board.label(it.0, it.1).is_some()).count()
                == usize::from(board.has_labels())
                && so_far
                    .first()
                    .is_none_or(|it| shape(grid, it, turning) == shape(grid, piece, turning))
        };
        let all =
            cuts(grid, &Vec::from_iter(board.cells()), board.area() / pieces, &Cut::new(), &suits);
        let (text, split) =
            (write_board(&board), Split::new(&board, pieces).unwrap().turning(turning));
        assert_eq!(
            read_board(text.as_bytes(), &ReadOptions::new()).unwrap().board,
            board,
            "{text}"
        );
        solvable += usize::from(!all.is_empty());
        for grows in [(|_| false) as fn(&_) -> bool, |_| true] {
            let (control, mut listed) =
                (Control::new().threads(random.random_range(1..3)), Vec::new());
            let visit = |answer| {
                listed.push(answer);
                ControlFlow::Continue(())
            };
            let outcomes = [
                split.count_by(grows, &control),
                split.list(Convention::Fixed, grows, &control, visit).map(|it| it.0),
            ];
            for outcome in outcomes {
                assert_eq!(
                    shown(&outcome.unwrap()),
                    counts(&board, &all),
                    "{text}{pieces} {turning}"
                );
            }
            assert_eq!(
                BTreeSet::from_iter(listed.iter().map(|it| Cut::from_iter(it.cells()))),
                all.iter().cloned().collect()
            );
            let Some(answer) = listed.choose(&mut random) else { continue };
            assert_eq!(check_congruent(answer, Some(&board), turning).faults, []);
            for style in [Style::Letters, Style::Walls]
                .into_iter()
                .filter(|_| board.cells.is_connected() && grid != Grid::Square)
            {
                let text = grid.comment()
                    + &Figure::from(answer.clone()).on(&board).unwrap().text(style, false);
                let again = read_drawings(text.as_bytes()).expect(&text).all.remove(0).dissection;
                assert_eq!(again.squares, answer.squares, "{text}");
            }
        }
    }
    assert!(solvable > 100, "{solvable}");
}

#[test]
fn families_are_counted_and_listed_up_to_rotation() {
    let halves = ["2", "1x4", "3", "4", "5", "3x4", "3x5", "4x6", "hexagon:1", "hexagon:2"]
        .map(|it| (Family::Halves, it));
    let quarters = ["2", "4", "5", "6", "7"].map(|it| (Family::Quarters, it));
    let others = [
        (Family::Thirds, "hexagon:2"),
        (Family::Thirds, "triangle:5"),
        (Family::Thirds, "triangle:6"),
        (Family::Sixths, "hexagon:3"),
    ];
    for (family, size) in [&halves[..], &quarters, &others].concat() {
        let size = size.parse().unwrap();
        let listed = |by| {
            Vec::from_iter(
                Listing::new(family, size, by).unwrap().iter().map(|it| it.dissection().clone()),
            )
        };
        let [fixed, turned] = [Convention::Fixed, Convention::Rotation].map(listed);
        let board = fixed[0].board();
        let of = |all: &[Dissection]| {
            classes(
                &board,
                &Vec::from_iter(all.iter().map(|it| Cut::from_iter(it.cells()))),
                Turning::NoFlip,
            )
        };
        let counted = count(family, size, Method::Fast, &Control::new()).unwrap();
        assert_eq!(
            [of(&turned), turned.len(), counted.by(Convention::Rotation).try_into().unwrap()],
            [of(&fixed); 3],
            "{family} {size}"
        );
    }
}

#[test]
fn pack_agrees_with_brute_force() {
    let (mut random, mut solvable) = (ChaCha8Rng::seed_from_u64(16), 0);
    for &grid in Grid::ALL.iter().cycle().take(200) {
        let (board, pieces) = random_board(&mut random, grid);
        let (board, size) = (board.plain(), board.area() / pieces);
        let cells = Vec::from_iter(board.cells());
        let every =
            if size < 6 { cuts(grid, &cells, size, &Cut::new(), &|_, _| true) } else { continue };
        let Some(chosen) = every.choose(&mut random) else { continue };
        let turning = *Turning::ALL.choose(&mut random).unwrap();
        let shapes = |cut: &Cut| {
            let mut shapes = Vec::from_iter(cut.iter().map(|piece| shape(grid, piece, turning)));
            shapes.sort();
            shapes
        };
        let all = Vec::from_iter(every.iter().filter(|cut| shapes(cut) == shapes(chosen)).cloned());
        let mut puzzle = Puzzle::new(board.clone());
        for (number, piece) in chosen.iter().enumerate() {
            let piece =
                Board::on_grid(grid, piece.iter().map(|&(r, c)| ((r as i32, c as i32), None)));
            puzzle = puzzle.with_piece(&format!("P{number}"), piece.unwrap(), 1..=1).unwrap();
        }
        let (pack, control) = (Pack::new(&puzzle).unwrap().turning(turning), Control::new());
        let outcome = pack.solve(Convention::Distinct, &control, |packing| {
            assert_eq!(check_packing(packing.dissection(), &puzzle, turning).faults, []);
            ControlFlow::Continue(())
        });
        for outcome in [outcome, pack.count(&control), pack.count_past(0, &control)] {
            assert_eq!(shown(&outcome.unwrap()), counts(&board, &all), "{}", write_board(&board));
        }
        let loose = puzzle.clone().loosened();
        let densest = Pack::new(&loose).unwrap().turning(turning).densest(&control).unwrap();
        let best = densest.packing.unwrap();
        assert_eq!(check_packing(best.dissection(), &puzzle, turning).faults, []);
        solvable += 1;
    }
    assert!(solvable > 80, "{solvable}");
}
