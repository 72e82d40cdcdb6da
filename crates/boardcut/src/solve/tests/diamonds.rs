//! Boards of quarter squares whose edges are all diagonal.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::polygons::shape;
use super::{Cut, counts, shown};
use crate::grid::{Board, Convention, Dissection, Grid, Turning, are_diamonds};
use crate::search::Control;
use crate::solve::{Attempt, Designer, Rule, Split, check_congruent};

/// The halves of each diamond of a tilted rectangle.
pub fn rectangle(rows: i32, columns: i32) -> Vec<[(i32, i32); 2]> {
    let halves = |y: i32, x: i32| match y % 2 == 0 {
        true => [-1, 0].map(|half| (3 * y / 2 + half, (3 * x - 1) / 2)),
        false => [-1, 0].map(|half| ((3 * y - 1) / 2, 3 * x / 2 + half)),
    };
    (0..rows).flat_map(|r| (0..columns).map(move |c| halves(r - c, r + c + 1))).collect()
}

fn tilted(rows: i32, columns: i32) -> Board {
    Board::on_grid(
        Grid::Quarter,
        rectangle(rows, columns).concat().into_iter().map(|it| (it, None)),
    )
    .unwrap()
}

/// Its marks, if it has any, lie on whole diamonds or on halves.
pub fn random_board(random: &mut ChaCha8Rng) -> (Board, usize) {
    let sizes = [(1, 2), (2, 2), (1, 4), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4)];
    let &(rows, columns) = sizes.choose(random).unwrap();
    let mut diamonds = rectangle(rows, columns);
    let pieces = random.random_range(2..5).clamp(diamonds.len().div_ceil(5), diamonds.len());
    diamonds.shuffle(random);
    diamonds.truncate(diamonds.len() / pieces * pieces);
    let mut cells = diamonds.concat();
    if random.random() {
        cells.shuffle(random);
    }
    let kinds = *["", "", "", "M", "MM", "MN"].choose(random).unwrap();
    let label = |place: usize| kinds.get(place / pieces..=place / pieces);
    let cells = cells.iter().enumerate().map(|(place, &cell)| (cell, label(place)));
    (Board::on_grid(Grid::Quarter, cells).unwrap(), pieces)
}

fn answers(split: &Split) -> Vec<Dissection> {
    let mut all = Vec::new();
    let visit = |answer| {
        all.push(answer);
        ControlFlow::Continue(())
    };
    split.solve(Convention::Fixed, &Control::new(), visit).unwrap();
    all
}

#[test]
fn a_tilted_rectangle_has_the_cuts_of_an_upright_one_among_its_own() {
    let count = |split: Split| shown(&split.count(&Control::new()).unwrap());
    assert_eq!(count(Split::new(&tilted(2, 3), 2).unwrap()), "3/2/3");
    assert_eq!(count(Split::new(&tilted(1, 2), 2).unwrap().turning(Turning::NoTurn)), "1/1/1");
    // The larger ones have enough halvings to be counted without being met.
    for (rows, columns, pieces) in [(4, 4, 2), (4, 5, 2), (4, 6, 2), (4, 4, 4), (3, 6, 3)] {
        let board = tilted(rows, columns);
        let split = Split::new(&board, pieces).unwrap();
        let all = Vec::from_iter(answers(&split).iter().map(|it| Cut::from_iter(it.cells())));
        assert_eq!(BTreeSet::from_iter(&all).len(), all.len());
        let counted = Split { engine: Some(super::Engine::Narrowing), ..split }
            .count(&Control::new())
            .unwrap();
        assert_eq!(shown(&counted), counts(&board, &all), "{rows}x{columns}");

        let upright = Board::rectangle(format!("{rows}x{columns}").parse().unwrap());
        let is_whole = |cut: &&Cut| cut.iter().all(|it| are_diamonds(it));
        let squares = answers(&Split::new(&upright, pieces).unwrap());
        assert_eq!(all.iter().filter(is_whole).count(), squares.len());
    }
}

#[test]
fn designs_on_diamonds_have_one_answer_and_steps_that_lead_to_it() {
    let (control, mut shifted) = (Control::new(), 0);
    for (rows, columns, pieces) in [(2, 3, 2), (3, 4, 2), (4, 5, 2), (3, 4, 4)] {
        let bare = tilted(rows, columns);
        let (all, mut designer) =
            (answers(&Split::new(&bare, pieces).unwrap()), Designer::new(&bare, pieces).unwrap());
        for _ in 0..2 {
            let Attempt::Found(design) = designer.attempt(&control).unwrap() else {
                panic!("{bare}")
            };
            let (board, answer) = (design.board(), design.answer());
            let is_fair = |it: &&Dissection| {
                check_congruent(it, Some(board), Turning::Flip).faults.is_empty()
            };
            assert_eq!(Vec::from_iter(all.iter().filter(is_fair)), [answer], "{board}");
            let shapes =
                answer.cells().into_iter().map(|it| shape(Grid::Quarter, &it, Turning::Flip));
            assert_eq!(BTreeSet::from_iter(shapes).len(), 1);

            let reasoning = Split::new(board, pieces).unwrap().reasoning(&control).unwrap();
            let piece = |cell| answer.squares.get(cell);
            for step in reasoning.steps.iter().filter(|it| it.rule != Rule::Symmetry) {
                assert!(step.gain.joins.iter().all(|&[a, b]| piece(a) == piece(b)), "{board}");
                assert!(step.gain.cuts.iter().all(|&[a, b]| piece(a) != piece(b)), "{board}");
                let layout = step.layout.as_deref().unwrap_or_default();
                shifted += usize::from(layout.contains("every cut diagonal"));
            }
        }
    }
    assert!(shifted > 0);
}
