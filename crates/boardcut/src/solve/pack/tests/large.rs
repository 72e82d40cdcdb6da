//! Puzzles that are too large for the plain search. The checker judges the finders, and the engines
//! judge each other.

use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::cut_of;
use crate::grid::{Convention, Puzzle, Turning};
use crate::read::{ReadOptions, Source};
use crate::search::{Budget, Control, Halt, MILLISECOND, Stopped};
use crate::solve::check::check_packing;
use crate::solve::cover::patch::Patcher;
use crate::solve::cover::{Finder, scout};
use crate::solve::pack::blocks::Builder;
use crate::solve::pack::job::Job;
use crate::solve::pack::{Engine, Pack, Packing};

type NewFinder = for<'a> fn(&'a Job) -> Option<Box<dyn Finder + 'a>>;

pub const SCOUT: NewFinder =
    |job| Some(Box::new(scout::new(&job.model.cover, &job.stock, usize::MAX)?));
pub const PATCHER: NewFinder = |job| Some(Box::new(Patcher::new(&job.model.cover, &job.stock)?));
const BUILDER: NewFinder = |job| Some(Box::new(Builder::new(&job.model)?));

/// The first packing of one finder alone, unless it gives up.
pub fn find(pack: &Pack, finder: NewFinder) -> Option<Packing> {
    let budget = &Budget::of(3000 * MILLISECOND, &Control::new());
    let job = pack.job(budget).unwrap()?;
    let (mut finder, mut found) = (finder(&job)?, None);
    let mut keep = |placements: &[_]| {
        found = Some(Packing::new(&job.model, placements));
        Err(Halt::Enough)
    };
    while finder.turn(budget, &mut keep) == Ok(true) {}
    found
}

fn puzzle(text: &str) -> Puzzle {
    Source::typed(text, &ReadOptions::new()).unwrap().puzzle
}

/// Its rows are parted by spaces.
fn piece(name_and_copies: &str, rows: &str) -> String {
    format!("piece {name_and_copies}\n{}\n", rows.replace(' ', "\n"))
}

fn is_found(text: &str, turning: Turning, finder: NewFinder) {
    let puzzle = puzzle(text);
    let packing = find(&Pack::new(&puzzle).unwrap().turning(turning), finder).expect(text);
    assert_eq!(check_packing(packing.dissection(), &puzzle, turning).faults, [], "{text}");
}

#[test]
fn patches_cover_large_boards_within_the_stock() {
    let (l, p, t) = ("### #..", "## ## #.", "### .#.");
    let ragged = String::from_iter((0..30).map(|row| ".".repeat(row / 4) + &"#".repeat(30) + "\n"));
    for text in [
        format!("board 40x40\n{}", piece("L x*", l)),
        format!("board 30x30\n{}{}", piece("P x100", p), piece("T x100", t)),
        format!("board\n{ragged}{}{}", piece("P x*", p), piece("L x40..60", l)),
        format!("board 21x21\n{}empty x1\n", piece("P x88", p)),
        format!("board hexagon:8\n{}", "pieces triamonds x*\n"),
    ] {
        is_found(&text, Turning::Flip, PATCHER);
    }
}

#[test]
fn blocks_build_large_rectangles_within_the_stock() {
    let (y, t, hexomino) = ("#### .#..", "### .#.", ".#. ##. ###");
    let corner = ("#".repeat(10) + "\n").repeat(15) + &("#".repeat(25) + "\n").repeat(10);
    for (text, turning) in [
        (format!("board 36x24\n{}", piece("A x144", hexomino)), Turning::Flip),
        (format!("board 25x30\n{}", piece("Y x*", y)), Turning::Flip),
        (format!("board 20x44\n{}", piece("T x*", t)), Turning::NoFlip),
        (format!("board 30x30\n{}{}", piece("Y x100", y), piece("T x100", t)), Turning::Flip),
        (format!("board\n{corner}{}", piece("Y x*", y)), Turning::Flip),
        // No one block divides this board.
        ("board 31x30\npiece 2x5 x*\n".into(), Turning::Flip),
        ("board 12x12\npiece 2x2 x16\nempty x80\n".into(), Turning::NoTurn),
    ] {
        is_found(&text, turning, BUILDER);
    }
}

#[test]
fn the_engines_agree_on_counts_of_many_digits() {
    let (mut random, mut large) = (ChaCha8Rng::seed_from_u64(26), 0);
    for _ in 0..24 {
        let (rows, columns) = (random.random_range(2..5), 2 * random.random_range(8..24));
        let (bars, squares) = (2 * random.random_range(1..4), random.random_range(1..4));
        let (dominoes, most) = match random.random_range(0..3) {
            0 => (((rows * columns - 3 * bars - 4 * squares) / 2).to_string(), String::new()),
            1 => ("*".into(), String::new()),
            _ => ("2..".into(), "..5".into()),
        };
        let text = format!(
            "board {rows}x{columns}\npiece 1x2 x{dominoes}\npiece 1x3 x{bars}\npiece 2x2 x{squares}{most}\n"
        );
        let (puzzle, control) = (puzzle(&text), Control::new().threads(random.random_range(1..4)));
        let pack = Pack::new(&puzzle).unwrap();
        let [walk, graph] =
            [Engine::Walk, Engine::Graph].map(|it| pack.forced(it, 0).count(&control).unwrap());
        assert_eq!(walk, graph, "{text}");
        large += usize::from(walk.found().bits() > 64);
    }
    assert!(large > 4, "{large}");
}

#[test]
fn batches_of_every_width_agree_with_a_walk() {
    let control = Control::new();
    for text in [
        "board 4x5\npieces tetrominoes x0..1\npieces pentominoes x0..1\n",
        "board 4x6\npieces hexominoes x0..1\n",
        "board 4x6\npieces pentominoes x0..1\npieces tetrominoes x0..1\npieces H1 H2 H3 H4 H5 H6 H7 H8 H9 H10 H11 H12 x0..1\n",
        "board 9x10\npiece 9x1 x2\npiece 3x8 x0..3\npiece 4x6 x0..2\npiece 2x9 x0..2\n",
        "board 18x20\npiece 18x2 x2\npiece 6x16 x0..3\npiece 8x12 x0..2\npiece 4x18 x0..2\n",
    ] {
        let puzzle = puzzle(text);
        let pack = Pack::new(&puzzle).unwrap();
        let [walk, batches] =
            [Engine::Walk, Engine::Batches].map(|it| pack.forced(it, 0).count(&control).unwrap());
        assert!(walk == batches && !walk.is_none(), "{text}");
    }
}

#[test]
fn a_graph_that_outgrows_the_memory_leaves_the_count_to_a_walk() {
    let puzzle = puzzle("board 8x8\npiece 1x2 x*\n");
    let pack = Pack::new(&puzzle).unwrap();
    let outcome = pack.count(&Control::new().memory(100_000).threads(1)).unwrap();
    assert_eq!(outcome.fixed(), Some(&12_988_816u64.into()));
}

#[test]
fn a_listing_with_finders_shows_each_packing_once() {
    let puzzle = puzzle(&format!("board 60x60\n{}", piece("Y x*", "#### .#..")));
    let mut cuts = std::collections::BTreeSet::new();
    let budget = &Budget::of(3000 * MILLISECOND, &Control::new());
    let outcome =
        Pack::new(&puzzle).unwrap().solve_within(Convention::Distinct, budget, &mut |packing| {
            assert!(cuts.insert(cut_of(&packing)));
            if cuts.len() < 10 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    assert!(cuts.len() == 10 && !outcome.is_stopped());
}
