//! The solver that explains, against the exhaustive splitter.

use std::collections::BTreeSet;

use boardcut::grid::{Board, Convention, Dissection, Grid, Turning};
use boardcut::read::{ReadOptions, Source};
use boardcut::report::{self, ReviewRequest};
use boardcut::search::Control;
use boardcut::solve::{Attempt, Designer, Difficulty, Progress, Rule, Split, Step};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::oracle::{Cell, Cut, cut_of, exhaustive};

type Pair = [(usize, usize); 2];

fn board(text: &str) -> Board {
    let source = Source::typed(&text.replace('/', "\n"), &ReadOptions::new()).unwrap();
    source.board().unwrap().clone()
}

/// A rectangle of quarter squares, whose edges are all diagonal.
fn tilted(rows: i32, columns: i32) -> Board {
    let all = (-12..12).flat_map(|r| (0..18).map(move |c| (r, c)));
    let is_inside = |&(r, c): &Cell| {
        (r.rem_euclid(3) + c % 3) % 2 == 1
            && (0..3 * rows).contains(&(c + r))
            && (0..3 * columns).contains(&(c - r))
    };
    Board::on_grid(Grid::Quarter, all.filter(is_inside).map(|it| (it, None))).unwrap()
}

fn cells(board: &Board) -> Vec<Cell> {
    board.cells().map(|(r, c)| (r as i32, c as i32)).collect()
}

/// The board with some marks, which one of its cuts shares equally; and all the cuts that do.
fn marked(bare: &Board, cuts: &BTreeSet<Cut>, random: &mut ChaCha8Rng) -> (Board, Vec<Cut>) {
    let cut = cuts.iter().choose(random).unwrap();
    let kinds = *["", "A", "AA", "AB", "AB", "AAB", "ABC", "ABCD"].choose(random).unwrap();
    let mut labelled = Vec::new();
    for piece in cut {
        let mut piece = piece.clone();
        piece.shuffle(random);
        labelled.extend((0..).zip(piece).map(|(place, cell)| (cell, kinds.get(place..=place))));
    }
    let board = Board::on_grid(bare.grid(), labelled).unwrap();
    let marks = |piece: &Vec<Cell>| {
        let label = |&(r, c): &Cell| board.label(r as usize, c as usize);
        let mut marks = Vec::from_iter(piece.iter().filter_map(label));
        marks.sort();
        marks.concat()
    };
    let is_fair = |cut: &&Cut| BTreeSet::from_iter(cut.iter().map(marks)).len() == 1;
    let fair = cuts.iter().filter(is_fair).cloned().collect();
    (board, fair)
}

fn holds(step: &Step, cut: &Cut) -> bool {
    let piece = |(r, c)| cut.iter().position(|it| it.contains(&(r as i32, c as i32))).unwrap();
    let is_join = |&[a, b]: &Pair| piece(a) == piece(b);
    step.gain.joins.iter().chain(&step.links).all(is_join) && !step.gain.cuts.iter().any(is_join)
}

/// Returns the rules that it met.
fn check(bare: &Board, pieces: usize, turning: Turning, cuts: &BTreeSet<Cut>) -> BTreeSet<String> {
    let (mut random, mut rules) = (ChaCha8Rng::seed_from_u64(pieces as u64), BTreeSet::new());
    for _ in 0..14 {
        let (board, mut fair) = marked(bare, cuts, &mut random);
        let split = Split::new(&board, pieces).unwrap().turning(turning);
        let reasoning = split.reasoning(&Control::new()).unwrap();
        for step in &reasoning.steps {
            if step.rule == Rule::Symmetry {
                fair.retain(|cut| holds(step, cut));
            }
            assert!(!fair.is_empty() && fair.iter().all(|cut| holds(step, cut)), "{board}{step:?}");
            rules.insert(step.rule.to_string());
            for told in step.why.iter().chain([step]) {
                let (words, sentences) =
                    (told.text.split(' ').count(), told.text.matches('.').count());
                assert!(words <= 50 && (1..=2).contains(&sentences), "{}", told.text);
                assert!(!told.text.contains("shaded") || !told.cells.is_empty(), "{}", told.text);
            }
            let has_cuts = !step.gain.cuts.is_empty() && step.text.contains("So ");
            assert!(!has_cuts || step.text.contains("cut"), "{}", step.text);
            let are_near = |&[a, b]: &Pair| a.0.abs_diff(b.0) <= 2 && a.1.abs_diff(b.1) <= 2;
            assert!(step.gain.joins.iter().all(are_near), "{board}{step:?}");
        }
        let is_used = |rule| reasoning.steps.iter().any(|step| step.rule == rule);
        let Some(grade) = reasoning.difficulty else {
            assert!(fair.len() > 1 && !is_used(Rule::Search), "{board}");
            continue;
        };
        assert_eq!(fair, [cut_of(&reasoning.found.answers[0])], "{board}");
        let mirrored = board.cells().map(|(r, c)| ((r as i32, -(c as i32)), board.label(r, c)));
        if board.grid() != Grid::Quarter {
            let mirrored = Board::on_grid(board.grid(), mirrored).unwrap();
            let split = Split::new(&mirrored, pieces).unwrap().turning(turning);
            let other = split.reasoning(&Control::new()).unwrap();
            assert_eq!(other.difficulty, Some(grade), "{board}");
            assert!(grade == Difficulty::Easy || other.effort == reasoning.effort, "{board}");
        }
        let joins = reasoning.steps.iter().flat_map(|step| &step.gain.joins);
        assert!(joins.count() >= board.area() - pieces, "{board}");
        assert!(is_used(Rule::Search) || grade != Difficulty::Fiendish, "{board}");
        assert_eq!(is_used(Rule::Clue), reasoning.clue.is_some(), "{board}");
        let effort = reasoning.effort.unwrap();
        let is_medium = [Rule::Outline, Rule::Share, Rule::Connect].map(is_used).contains(&true);
        assert!(grade > Difficulty::Easy || !is_medium || effort < 14, "{board}");
        assert!(grade != Difficulty::Hard || effort >= 50, "{board}");
    }
    rules
}

#[test]
fn no_step_excludes_an_answer_that_exhaustive_search_finds() {
    let mut rules = BTreeSet::new();
    for (text, pieces) in [
        ("4x4", 2),
        ("4x4", 4),
        ("4x5", 2),
        ("4x6", 4),
        ("4x6", 6),
        ("3x8", 3),
        ("6x6", 4),
        ("#####/#####/##.##/#####/#####", 4),
        ("###.../###.../###.../######/######/######", 3),
        ("##../##../####/####", 4),
        ("####../#####./.#####/..####", 2),
        (".##..##./########/########/.######./..####../...##...", 4),
        ("##.##/##.##/##.##", 2),
    ] {
        for turning in [Turning::Flip, Turning::NoFlip] {
            let bare = board(text);
            let cuts = exhaustive::cuts(&cells(&bare), pieces, turning == Turning::Flip);
            if !cuts.is_empty() {
                rules.extend(check(&bare, pieces, turning, &cuts));
            }
        }
    }
    let unmet = Rule::ALL.iter().filter(|rule| !rules.contains(rule.name()));
    let unmet = unmet.filter(|&&rule| rule != Rule::Mistake && rule != Rule::Search);
    assert_eq!(Vec::from_iter(unmet), [&Rule::Mistake; 0]);
}

#[test]
fn no_step_excludes_an_answer_on_other_grids() {
    let sized = |size: &str, grid| Board::of(size.parse().unwrap(), Some(grid)).unwrap();
    for (bare, pieces, turning) in [
        (sized("hexagon:2", Grid::Triangle), 2, Turning::Flip),
        (sized("hexagon:2", Grid::Triangle), 3, Turning::Flip),
        (sized("hexagon:2", Grid::Triangle), 6, Turning::NoFlip),
        (sized("triangle:6", Grid::Triangle), 3, Turning::Flip),
        (sized("hexagon:3", Grid::Hexagon).without_centre().unwrap(), 3, Turning::Flip),
        (sized("rhombus:4x4", Grid::Hexagon), 4, Turning::Flip),
        (board("2x3").with_diagonals().unwrap(), 4, Turning::Flip),
        (board("4x4"), 4, Turning::NoTurn),
        (tilted(2, 3), 2, Turning::Flip),
        (tilted(3, 4), 2, Turning::Flip),
        (tilted(3, 4), 4, Turning::NoFlip),
        (tilted(3, 4), 3, Turning::Flip),
        (tilted(2, 6), 2, Turning::NoTurn),
    ] {
        let (split, mut cuts) =
            (Split::new(&bare, pieces).unwrap().turning(turning), BTreeSet::new());
        let keep = |cut: Dissection| {
            cuts.insert(cut_of(&cut));
            std::ops::ControlFlow::Continue(())
        };
        split.solve(Convention::Fixed, &Control::new(), keep).unwrap();
        assert!(check(&bare, pieces, turning, &cuts).len() > 1);
    }
}

#[test]
fn hints_lead_a_player_to_the_answer_and_catch_a_mistake() {
    let source =
        Source::typed("######\n#LLL##\n##CC##\n##CC##\nL#####\n######", &ReadOptions::new());
    let (source, mut request) = (source.unwrap(), ReviewRequest::default());
    request.pieces = Some(4);
    let hint = |progress: &Progress| {
        let report = report::next_step(&source, &request, progress, &Control::new(), &mut ());
        report.unwrap().data.reasoning.unwrap()
    };
    let found = Split::new(source.board().unwrap(), 4).unwrap().uniqueness(&Control::new());
    let (answer, mut progress) = (cut_of(&found.unwrap().answers[0]), Progress::default());
    // The player notes only what is between neighbours.
    let are_near = |[a, b]: &&Pair| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
    while let Some(step) = hint(&progress).pop() {
        let known = progress.cuts.len() + progress.joins.len();
        progress.cuts.extend(&step.gain.cuts);
        progress.joins.extend(step.gain.joins.iter().filter(are_near));
        assert!(holds(&step, &answer) && progress.cuts.len() + progress.joins.len() > known);
    }
    assert!(progress.joins.len() >= 32);

    let wrong = progress.cuts.pop().unwrap();
    progress.joins.push(wrong);
    let [step] = &hint(&progress)[..] else { panic!() };
    assert_eq!((step.rule, &step.gain.joins[..]), (Rule::Mistake, &[wrong][..]));
    progress.joins.push([(0, 0), (6, 0)]);
    let error =
        report::next_step(&source, &request, &progress, &Control::new(), &mut ()).unwrap_err();
    assert!(error.to_string().contains("row 7, column 1"), "{error}");
}

#[test]
fn motions_are_named_as_they_are_seen() {
    let told = |text, pieces| {
        let reasoning = Split::new(&board(text), pieces).unwrap().reasoning(&Control::new());
        String::from_iter(reasoning.unwrap().steps.into_iter().map(|step| step.text))
    };
    // The tip at r1c2 points up; those at r3c7 and r6c4 point right, and are mirror images.
    let text = told(".#...../.###.../.######/######./.#####./..###..", 3);
    let rungs = [
        "by a quarter turn and a sliding flip",
        "the same corner of different pieces",
        "So cut there",
    ];
    assert!(rungs.map(|it| text.find(it).unwrap()).is_sorted(), "{text}");
    let text = told("######/#LLL##/##CC##/##CC##/L#####/######", 4);
    for motion in
        ["top and bottom halves are cut as mirror images", "left and right halves are cut alike"]
    {
        assert!(text.contains(motion), "{text}");
    }
}

#[test]
fn straight_bars_are_easy_and_are_never_designed() {
    let bars = board("5x6");
    let reasoning = Split::new(&bars, 3).unwrap().reasoning(&Control::new()).unwrap();
    assert_eq!(reasoning.difficulty, Some(Difficulty::Easy));
    let attempt =
        Designer::new(&bars, 3).unwrap().difficulty(Difficulty::Hard).attempt(&Control::new());
    assert!(
        matches!(attempt, Ok(Attempt::OutOfReach { reason }) if reason.contains("straight cuts"))
    );
}

#[test]
fn a_piece_may_have_the_letter_of_a_mark() {
    let puzzle = board("A##A/####");
    let progress = |notes| Progress::from_labels(&puzzle, &board(notes)).unwrap();
    assert_eq!(progress("AABB/AABB"), progress("CCBB/CCBB"));
    // Here either A may be just the mark, so neither says anything.
    assert_eq!(progress("AABA/####"), progress("#CB#/####"));
}

#[test]
fn the_first_cut_in_an_outline_leaves_others_to_find() {
    let outline = board(".#...../.###.../.######/######./.#####./..###..");
    let steps = Split::new(&outline, 3).unwrap().reasoning(&Control::new()).unwrap().steps;
    let cuts = Vec::from_iter(steps.iter().map(|it| it.gain.cuts.len()).filter(|&it| it > 0));
    assert!(2 * cuts[0] < cuts.iter().sum(), "{cuts:?}");
}
