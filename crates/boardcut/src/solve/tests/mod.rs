//! Every method on every grid, against a brute force that knows only the cells' polygons.

mod cones;
mod diamonds;
mod polygons;
mod rearrangements;
mod shares;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::split::Engine;
use super::{Pack, Split, check_congruent, check_packing};
use crate::count::{Family, Method, count};
use crate::draw::{Figure, Style};
use crate::grid::{Board, Convention, Copies, Dissection, Gap, Grid, Puzzle, Square, Turning};
use crate::list::Listing;
use crate::read::{ReadOptions, read_board, read_drawings, write_board};
use crate::search::{Control, Outcome};
use polygons::{Outline, can_cover, shape, symmetries, touch};

type Cut = BTreeSet<Vec<Square>>;

/// Gives the shape of some cells, and remembers it.
fn shaper(grid: Grid, turning: Turning) -> impl Fn(&[Square]) -> Outline {
    let known = RefCell::new(BTreeMap::new());
    move |cells| {
        // A move by six rows or columns keeps every grid.
        let top = cells.iter().map(|it| it.0).min().unwrap() / 6 * 6;
        let left = cells.iter().map(|it| it.1).min().unwrap() / 6 * 6;
        let cells = Vec::from_iter(cells.iter().map(|it| (it.0 - top, it.1 - left)));
        known.borrow_mut().entry(cells).or_insert_with_key(|it| shape(grid, it, turning)).clone()
    }
}

/// The cells that share a side with each.
type Neighbours = BTreeMap<Square, Vec<Square>>;

fn neighbours(board: &Board) -> Neighbours {
    let beside = |cell| board.cells().filter(|&it| touch(board.grid(), cell, it)).collect();
    board.cells().map(|cell| (cell, beside(cell))).collect()
}

/// The connected sets of one size that hold the first of some cells.
fn pieces_at(near: &Neighbours, cells: &[Square], size: usize) -> Vec<Vec<Square>> {
    let mut pieces = BTreeSet::from([BTreeSet::from([cells[0]])]);
    for _ in 1..size {
        for piece in std::mem::take(&mut pieces) {
            let beside = piece.iter().flat_map(|own| &near[own]);
            let beside = beside.filter(|it| cells.contains(it) && !piece.contains(it));
            pieces.extend(beside.map(|&cell| piece.iter().copied().chain([cell]).collect()));
        }
    }
    pieces.into_iter().map(Vec::from_iter).collect()
}

/// Every cut into connected pieces of one size that `suits`, given the pieces so far.
fn cuts(
    near: &Neighbours,
    left: &[Square],
    size: usize,
    so_far: &Cut,
    suits: &dyn Fn(&[Square], &Cut) -> bool,
) -> Vec<Cut> {
    if left.is_empty() {
        return vec![so_far.clone()];
    }
    let pieces = pieces_at(near, left, size).into_iter().filter(|piece| suits(piece, so_far));
    let go_on = |piece: Vec<Square>| {
        let left = Vec::from_iter(left.iter().copied().filter(|cell| !piece.contains(cell)));
        cuts(near, &left, size, &so_far.iter().cloned().chain([piece]).collect(), suits)
    };
    pieces.flat_map(go_on).collect()
}

/// Every cut into so many connected pieces of any sizes, each of which `suits`.
fn every_cut(
    near: &Neighbours,
    left: &[Square],
    pieces: usize,
    suits: &dyn Fn(&[Square]) -> bool,
) -> Vec<Cut> {
    if left.is_empty() || pieces == 0 {
        return Vec::from_iter((left.is_empty() && pieces == 0).then(Cut::new));
    }
    let sizes = if pieces == 1 { left.len() } else { 1 }..=left.len();
    let firsts = sizes.flat_map(|size| pieces_at(near, left, size)).filter(|piece| suits(piece));
    let go_on = |piece: Vec<Square>| {
        let left = Vec::from_iter(left.iter().copied().filter(|cell| !piece.contains(cell)));
        let rests = every_cut(near, &left, pieces - 1, suits).into_iter();
        rests.map(move |rest| rest.into_iter().chain([piece.clone()]).collect())
    };
    firsts.flat_map(go_on).collect()
}

/// Up to rotation, distinct and fixed.
fn counts(board: &Board, all: &[Cut]) -> String {
    let [turned, distinct] = [Turning::NoFlip, Turning::Flip].map(|by| classes(board, all, by));
    format!("{turned}/{distinct}/{}", all.len())
}

fn classes(board: &Board, all: &[Cut], by: Turning) -> usize {
    let symmetries = symmetries(board, by);
    let class = |cut: &Cut| {
        symmetries.iter().map(|it| BTreeSet::from_iter(cut.iter().map(|own| it.outline(own)))).min()
    };
    BTreeSet::from_iter(all.iter().map(class)).len()
}

fn shown(outcome: &Outcome) -> String {
    let [turned, distinct] =
        [Convention::Rotation, Convention::Distinct].map(|by| outcome.by(by).unwrap());
    format!("{turned}/{distinct}/{}", outcome.found())
}

/// Quarter squares come twice: the second time, they make whole diamonds.
fn kinds() -> impl Iterator<Item = (Grid, bool)> + Clone {
    Grid::ALL.iter().map(|&grid| (grid, false)).chain([(Grid::Quarter, true)]).cycle()
}

/// A regular board, perhaps with holes and marks, and a number of pieces that divides it.
fn random_board(random: &mut ChaCha8Rng, (grid, is_tilted): (Grid, bool)) -> (Board, usize) {
    if is_tilted {
        return diamonds::random_board(random);
    }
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
    for kind @ (grid, _) in kinds().take(500) {
        let (board, pieces) = random_board(&mut random, kind);
        let turning = *Turning::ALL.choose(&mut random).unwrap();
        let (shape, cells) = (shaper(grid, turning), Vec::from_iter(board.cells()));
        let suits = |piece: &[Square], so_far: &Cut| {
            let held = |cells: &[Square], label: &String| {
                cells.iter().filter(|it| board.label(it.0, it.1) == Some(label)).count()
            };
            board.labels.iter().all(|it| pieces * held(piece, it) == held(&cells, it))
                && so_far.first().is_none_or(|it| shape(it) == shape(piece))
        };
        let all = cuts(&neighbours(&board), &cells, board.area() / pieces, &Cut::new(), &suits);
        let (text, split) =
            (write_board(&board), Split::new(&board, pieces).unwrap().turning(turning));
        assert_eq!(
            read_board(text.as_bytes(), &ReadOptions::new()).unwrap().board,
            board,
            "{text}"
        );
        solvable += usize::from(!all.is_empty());
        for engine in [Engine::Narrowing, Engine::Growth, Engine::Cones] {
            let split = Split { engine: Some(engine), ..split.clone() };
            let (control, mut listed) =
                (Control::new().threads(random.random_range(1..3)), Vec::new());
            let visit = |answer| {
                listed.push(answer);
                ControlFlow::Continue(())
            };
            let outcomes = [split.count(&control), split.solve(Convention::Fixed, &control, visit)];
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

/// By the engine that it would choose, and by each along some heading.
fn counts_by_all(pack: &Pack, random: &mut ChaCha8Rng) -> Vec<crate::error::Result<Outcome>> {
    let forced = super::pack::Engine::ALL.map(|engine| pack.forced(engine, random.random()));
    forced.iter().chain([pack]).map(|pack| pack.count(&Control::new().threads(1))).collect()
}

#[test]
fn pack_agrees_with_brute_force() {
    let (mut random, mut solvable) = (ChaCha8Rng::seed_from_u64(16), 0);
    for kind @ (grid, _) in kinds().take(250) {
        let (board, pieces) = random_board(&mut random, kind);
        let (board, size) = (board.plain(), board.area() / pieces);
        let cells = Vec::from_iter(board.cells());
        if size > 6 {
            continue;
        }
        let every = cuts(&neighbours(&board), &cells, size, &Cut::new(), &|_, _| true);
        let Some(chosen) = every.choose(&mut random) else { continue };
        let turning = *Turning::ALL.choose(&mut random).unwrap();
        let shape = shaper(grid, turning);
        let shapes = |cut: &Cut| {
            let mut shapes = Vec::from_iter(cut.iter().map(|piece| shape(piece)));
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
        for cut in every.choose_multiple(&mut random, 8) {
            let cells = cut.iter().map(|it| it.iter().map(|&(r, c)| (r as i32, c as i32)));
            let drawn = Dissection::on_grid(grid, cells).unwrap();
            let is_congruent = shapes(cut).windows(2).all(|it| it[0] == it[1]);
            assert_eq!(
                check_congruent(&drawn, None, turning).faults.is_empty(),
                is_congruent,
                "{drawn}"
            );
            assert_eq!(
                check_packing(&drawn, &puzzle, turning).faults.is_empty(),
                all.contains(cut),
                "{drawn}"
            );
        }
        let (pack, control) = (Pack::new(&puzzle).unwrap().turning(turning), Control::new());
        let outcome = pack.solve(Convention::Distinct, &control, |packing| {
            assert_eq!(check_packing(packing.dissection(), &puzzle, turning).faults, []);
            ControlFlow::Continue(())
        });
        for outcome in [outcome].into_iter().chain(counts_by_all(&pack, &mut random)) {
            assert_eq!(shown(&outcome.unwrap()), counts(&board, &all), "{}", write_board(&board));
        }
        // Only the symmetries that keep a piece count, if it is laid in advance or its cells are empty.
        let first = chosen.first().unwrap();
        let label = |at| first.contains(&at).then_some("F");
        let marked = Board::labelled(&board.cells.map(|at, _| Some(label(at))));
        let rest = Vec::from_iter(all.iter().filter(|cut| cut.contains(first)).cloned());
        let (mut begun, mut holed) = (puzzle.clone(), puzzle.clone());
        begun.placed.push((0, first.clone()));
        holed.pieces.remove(0);
        holed.gaps.push(Gap { copies: Copies::exactly(size), zone: Some(first.clone()) });
        for puzzle in [begun, holed].iter().filter(|it| it.pieces.len() > 1) {
            let outcome = Pack::new(puzzle).unwrap().turning(turning).count(&control).unwrap();
            assert_eq!(shown(&outcome), counts(&marked, &rest), "{marked}");
        }
        let loose = puzzle.clone().loosened();
        let densest = Pack::new(&loose).unwrap().turning(turning).densest(&control).unwrap();
        let best = densest.packing.unwrap();
        assert_eq!(check_packing(best.dissection(), &puzzle, turning).faults, []);
        solvable += 1;
    }
    assert!(solvable > 80, "{solvable}");
}

/// With the same cells, of which about one in so many has a colour.
fn painted(grid: Grid, cells: &[Square], rarity: u32, random: &mut ChaCha8Rng) -> Board {
    let mut colour =
        || ["w", "b"].choose(random).copied().filter(|_| random.random_ratio(1, rarity));
    Board::on_grid(grid, cells.iter().map(|&(r, c)| ((r as i32, c as i32), colour()))).unwrap()
}

#[test]
fn a_coloured_piece_lies_just_where_its_polygons_do() {
    let (mut random, control) = (ChaCha8Rng::seed_from_u64(17), Control::new().threads(1));
    for kind @ (grid, _) in kinds().take(600) {
        let mut cells = Vec::from_iter(random_board(&mut random, kind).0.cells());
        // The centres of a few scattered cells have symmetries that the cells have not.
        if random.random_ratio(1, 4) {
            cells.shuffle(&mut random);
            cells.truncate(random.random_range(2..4));
        }
        let board = painted(grid, &cells, *[1, 3, 1000].choose(&mut random).unwrap(), &mut random);
        let (cells, near) = (Vec::from_iter(board.cells()), neighbours(&board));
        let size = *[1, 2, 2, 2, 3, 4, 4].choose(&mut random).unwrap();
        let places = (0..cells.len()).flat_map(|first| pieces_at(&near, &cells[first..], size));
        let places = Vec::from_iter(places);
        let Some(own) = places.choose(&mut random) else { continue };
        let piece = painted(grid, own, random.random_range(1..4), &mut random);
        let turning = *Turning::ALL.choose(&mut random).unwrap();
        let puzzle = Puzzle::new(board.clone()).with_piece("P", piece.clone(), 1..=1).unwrap();
        let (puzzle, text) = (puzzle.allow_empty(), format!("{board}\n{piece}{turning}"));

        let mut all = Vec::new();
        for place in places {
            let fits = can_cover(&piece, (&board, &place), turning);
            let drawn =
                Dissection::unnamed(board.cells.map(|at, _| place.contains(&at).then_some(0)), 1);
            assert_eq!(check_packing(&drawn, &puzzle, turning).faults.is_empty(), fits, "{text}");
            assert_eq!(puzzle.pieces[0].can_lie_on(&board, &place, turning), fits, "{text}");
            all.extend(fits.then(|| Cut::from([place])));
        }
        let pack = Pack::new(&puzzle).unwrap().turning(turning);
        let fixed = pack.count(&control).unwrap().found().clone();
        assert_eq!(fixed, all.len().into(), "{text}");
        // By design, a symmetry that suits only some places of a piece is not counted.
        let poses = symmetries(&board, Turning::Flip);
        let seen = |pose: &polygons::Pose| {
            BTreeSet::from_iter(all.iter().flatten().map(|it| pose.outline(it)))
        };
        if poses
            .iter()
            .all(|it| seen(it) == seen(&poses[0]) || seen(it).is_disjoint(&seen(&poses[0])))
        {
            for outcome in counts_by_all(&pack, &mut random) {
                assert_eq!(shown(&outcome.unwrap()), counts(&board, &all), "{text}");
            }
        }
    }
}
