//! One shape cut to make another. The brute force cuts both in every way, and compares the pieces.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::polygons::{Outline, Pose};
use super::{Cut, counts, diamonds, every_cut, kinds, neighbours, shaper, shown};
use crate::grid::{Board, Convention, Dissection, Grid, Header, Problem, Square, Squares, Turning};
use crate::search::{Control, Stopped};
use crate::solve::{Quest, Rearrange, Rearrangement, check_rearrangement};

/// Some cells that mostly hang together. With colours, just so many are black and so many plain.
fn random_shape(
    random: &mut ChaCha8Rng,
    (grid, is_tilted): (Grid, bool),
    area: usize,
    colours: [usize; 2],
) -> Board {
    let frame = Squares::filled(grid, 18, 18);
    let first = |random: &mut ChaCha8Rng| {
        let middle = frame
            .iter()
            .map(|it| it.0)
            .filter(|it| (6..10).contains(&it.0) && (6..10).contains(&it.1));
        *Vec::from_iter(middle).choose(random).unwrap()
    };
    let mut cells = BTreeSet::from([first(random)]);
    while cells.len() < area {
        let near =
            cells.iter().flat_map(|&it| grid.neighbours(it)).filter(|&it| frame.get(it).is_some());
        let next = *Vec::from_iter(near).choose(random).unwrap();
        cells.insert(if random.random_ratio(1, 25) { first(random) } else { next });
    }
    let mut cells = Vec::from_iter(cells.into_iter().map(|(r, c)| (r as i32, c as i32)));
    if is_tilted {
        let mut all = diamonds::rectangle(2, 3);
        all.shuffle(random);
        cells = all.concat()[..area].into();
    }
    if !is_tilted || random.random() {
        cells.shuffle(random);
    }
    let label = |place: usize| match colours {
        [0, _] => None,
        [black, _] if place < black => Some("b"),
        [black, plain] => (place >= black + plain).then_some("w"),
    };
    Board::on_grid(grid, cells.iter().enumerate().map(|(place, &cell)| (cell, label(place))))
        .unwrap()
}

/// The same for two pieces just when one can be laid on the other, colour on colour.
fn pattern(board: &Board, piece: &[Square], turning: Turning) -> [Outline; 3] {
    let own =
        |label| Vec::from_iter(piece.iter().copied().filter(|it| board.label(it.0, it.1) == label));
    let colours = [None, Some("b"), Some("w")].map(own);
    let posed = |pose: &Pose| colours.each_ref().map(|cells| pose.outline(cells));
    Pose::all(board.grid(), piece, turning).iter().map(posed).min().unwrap()
}

/// Every cut into so many pieces, with their patterns in order.
fn patterned_cuts(board: &Board, pieces: usize, turning: Turning) -> Vec<(Cut, Vec<[Outline; 3]>)> {
    let mut known = std::collections::BTreeMap::new();
    let all = every_cut(&neighbours(board), &Vec::from_iter(board.cells()), pieces, &|_| true);
    let with_patterns = |cut: Cut| {
        let of = |own: &Vec<Square>| {
            known.entry(own.clone()).or_insert_with(|| pattern(board, own, turning)).clone()
        };
        let mut patterns = Vec::from_iter(cut.iter().map(of));
        patterns.sort();
        (cut, patterns)
    };
    all.into_iter().map(with_patterns).collect()
}

fn listed(
    quest: &Quest,
    pieces: usize,
    convention: Convention,
    control: &Control,
) -> (String, Vec<Rearrangement>) {
    let mut all = Vec::new();
    let mut visit = |answer| {
        all.push(answer);
        ControlFlow::Continue(())
    };
    (shown(&quest.solve(pieces, convention, control, &mut visit).unwrap()), all)
}

/// It is sound, and each piece has the same number in both drawings.
fn assert_sound(Rearrangement { cut, target }: &Rearrangement, shapes: [&Board; 2], rules: Header) {
    for verdict in check_rearrangement([cut, target], shapes.map(Some), rules) {
        assert_eq!(verdict.faults, [], "{cut}{target}");
    }
    for (own, moved) in cut.cells().iter().zip(target.cells()) {
        assert_eq!(
            pattern(shapes[0], own, rules.turning),
            pattern(shapes[1], &moved, rules.turning)
        );
    }
}

#[test]
fn rearrange_agrees_with_brute_force() {
    let (mut random, mut solvable) = (ChaCha8Rng::seed_from_u64(30), [0; 2]);
    for (round, kind @ (grid, _)) in kinds().take(96).enumerate() {
        let (is_congruent, turning) = (round % 4 == 3, *Turning::ALL.choose(&mut random).unwrap());
        let area = if is_congruent {
            *[4, 6, 8].choose(&mut random).unwrap()
        } else {
            random.random_range(3..8)
        };
        let colours = *[[0, 0], [0, 0], [0, 0], [2, 0], [1, area]].choose(&mut random).unwrap();
        let shapes = [0, 1].map(|_| random_shape(&mut random, kind, area, colours));
        let (shapes @ [board, target], shape) = (shapes.each_ref(), shaper(grid, turning));
        let puzzle =
            Rearrange::new(board, target).unwrap().turning(turning).congruent(is_congruent);
        let (control, mut fewest) = (&Control::new().threads(1 + round % 2), None);
        let rules = Header { turning, is_congruent, ..Header::new(Problem::Rearrangement) };
        for pieces in 1..=4 {
            let [own, theirs] = shapes.map(|it| patterned_cuts(it, pieces, turning));
            let fills = BTreeSet::from_iter(theirs.iter().map(|it| &it.1));
            let is_alike = |cut: &Cut| {
                !is_congruent || BTreeSet::from_iter(cut.iter().map(|it| shape(it))).len() == 1
            };
            let all = own.iter().filter(|it| fills.contains(&it.1) && is_alike(&it.0));
            let all = Vec::from_iter(all.map(|it| it.0.clone()));
            let (wanted, case) =
                (counts(board, &all), format!("{board}\n{target}{pieces} {rules} {grid}"));
            for packs in [true, false] {
                let mut quest = Quest::new(puzzle, Some(pieces));
                quest.packs = Some(packs);
                let (outcome, fixed) = listed(&quest, pieces, Convention::Fixed, control);
                assert_eq!((&outcome, fixed.len()), (&wanted, all.len()), "{case}");
                let found =
                    BTreeSet::from_iter(fixed.iter().map(|it| Cut::from_iter(it.cut.cells())));
                assert_eq!(found, all.iter().cloned().collect(), "{case}");
                fixed
                    .choose_multiple(&mut random, 2)
                    .for_each(|it| assert_sound(it, shapes, rules));
                if pieces < 4 {
                    let classes = [Convention::Rotation, Convention::Distinct]
                        .map(|by| listed(&quest, pieces, by, control).1.len());
                    assert_eq!(
                        format!("{}/{}/{}", classes[0], classes[1], all.len()),
                        wanted,
                        "{case}"
                    );
                }
            }
            // The checker must tell the pairs of cuts that match from those that do not.
            if let Some((own, theirs)) = own.choose(&mut random).zip(theirs.choose(&mut random)) {
                let drawing = |cut: &Cut| {
                    Dissection::on_grid(
                        grid,
                        cut.iter().map(|it| it.iter().map(|&(r, c)| (r as i32, c as i32))),
                    )
                };
                let [cut, filling] = [&own.0, &theirs.0].map(|it| drawing(it).unwrap());
                let is_sound = check_rearrangement([&cut, &filling], shapes.map(Some), rules)
                    .iter()
                    .all(|it| it.faults.is_empty());
                assert_eq!(
                    is_sound,
                    own.1 == theirs.1 && is_alike(&own.0),
                    "{case}\n{cut}{filling}"
                );
            }
            fewest = fewest.or((!all.is_empty()).then_some(pieces));
        }
        if fewest.is_some() {
            let found = puzzle.fewest(control).unwrap();
            assert_eq!((found.best.map(|it| it.cut.pieces()), found.is_proved), (fewest, true));
            solvable[usize::from(is_congruent)] += 1;
        }
    }
    assert!(solvable[0] > 30 && solvable[1] > 4, "{solvable:?}");
}

#[test]
fn larger_pairs_have_the_counts_of_a_plain_program() {
    let stairs = Vec::from_iter((1..=8).map(|it| "#".repeat(it))).join("\n");
    let pairs = [
        ("4x9", "6x6", 2, 2u32),
        ("9x16", "12x12", 2, 2),
        (&stairs, "6x6", 2, 0),
        (&stairs, "6x6", 3, 4),
        ("2x3", "1x6", 5, 7),
        ("2x6", "3x4", 12, 1),
        ("###\n###\n#..", "####\n##..\n#...", 5, 28),
    ];
    for (board, target, pieces, fixed) in pairs {
        let [board, target] = [board, target].map(|it| it.parse::<Board>().unwrap());
        let outcome = Rearrange::new(&board, &target).unwrap().count(pieces, &Control::new());
        assert_eq!(outcome.unwrap().fixed(), Some(&fixed.into()), "{board}");
    }
}

#[test]
fn labels_that_need_not_match_break_no_symmetry() {
    let marked = format!("a########\n{}", "#########\n".repeat(3));
    let [board, target] = [&marked, "6x6"].map(|it| it.parse::<Board>().unwrap());
    let outcome = Rearrange::new(&board, &target).unwrap().count(2, &Control::new());
    assert_eq!(shown(&outcome.unwrap()), "2/1/2");
}

#[test]
fn shapes_of_every_width_are_searched_alike() {
    // An L with arms of unequal length is a bar with one end turned, in either of two ways.
    for arm in [20, 100, 200] {
        let cells = (0..arm).map(|it| (0, it)).chain((1..arm + 3).map(|it| (it, 0)));
        let (ell, bar) =
            (Board::from_cells(cells).unwrap(), format!("1x{}", 2 * arm + 2).parse().unwrap());
        let count = |board, target| {
            shown(&Rearrange::new(board, target).unwrap().count(2, &Control::new()).unwrap())
        };
        assert_eq!([count(&ell, &bar), count(&bar, &ell)], ["2/2/2", "2/2/4"], "{arm}");
    }
}

#[test]
fn a_search_that_is_stopped_gives_a_sound_answer_that_is_not_proved() {
    let mut random = ChaCha8Rng::seed_from_u64(31);
    for kind in kinds().take(4) {
        let shapes = [0, 1].map(|_| random_shape(&mut random, kind, 36, [0, 0]));
        let found = Rearrange::new(&shapes[0], &shapes[1])
            .unwrap()
            .fewest(&Control::new().stop_when(&|| true))
            .unwrap();
        assert!(found.is_stopped());
        let best = found.best.unwrap();
        assert!(best.cut.pieces() < 14, "{}", best.cut);
        assert_sound(&best, shapes.each_ref(), Header::new(Problem::Rearrangement));
    }
}
