use std::fmt::{Debug, Display};
use std::ops::ControlFlow;
use std::str::FromStr;

use boardcut::count::{Family, Method};
use boardcut::draw::{Format, Paper, Style};
use boardcut::error::{ErrorKind, Remedy};
use boardcut::grid::{Board, Convention, Dissection, PieceSet, Problem, Puzzle, Symmetry, Turning};
use boardcut::list::Classification;
use boardcut::read::{Blank, ReadOptions, Source, read_board, read_drawings};
use boardcut::search::{Control, Stopped};
use boardcut::solve::{Difficulty, Pack, Parity, Split, Unlike};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn every_name_parses_back() {
    fn round_trip<T: Copy + Debug + Display + FromStr<Err: Debug> + PartialEq>(all: &[T]) {
        for &value in all {
            assert_eq!(value.to_string().to_uppercase().parse::<T>().unwrap(), value);
        }
        assert!("other".parse::<T>().is_err());
    }
    round_trip(Blank::ALL);
    round_trip(Classification::ALL);
    round_trip(Convention::ALL);
    round_trip(Difficulty::ALL);
    round_trip(Family::ALL);
    round_trip(Format::ALL);
    round_trip(Method::ALL);
    round_trip(Paper::ALL);
    round_trip(PieceSet::ALL);
    round_trip(Problem::ALL);
    round_trip(Style::ALL);
    round_trip(&Symmetry::ALL);
    round_trip(Turning::ALL);
}

#[test]
fn cells_in_any_order_and_from_any_origin_give_what_their_text_gives() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..200 {
        let (top, left) = (random.random_range(-99..99), random.random_range(-99..99));
        let (mut marked, mut drawn) = (String::new(), String::new());
        let (mut cells, mut pieces) = (Vec::new(), [vec![], vec![], vec![]]);
        for (row, column) in (0..4).flat_map(|row| (0..5).map(move |column| (row, column))) {
            // The first row has one of each, so that the readers are in no doubt.
            let kind = if row == 0 { column as usize % 3 } else { random.random_range(0..4) };
            marked += ["#", "P", "Q", "."][kind];
            drawn += ["A", "B", "C", "."][kind];
            if let Some(&label) = [None, Some("P"), Some("Q")].get(kind) {
                cells.push(((top + row, left + column), label));
                pieces[kind].push((top + row, left + column));
            }
            [&mut marked, &mut drawn]
                .into_iter()
                .for_each(|it| it.extend((column == 4).then_some('\n')));
        }
        cells.shuffle(&mut random);
        pieces.shuffle(&mut random);
        let typed = read_board(marked.as_bytes(), &ReadOptions::new()).unwrap().board;
        assert_eq!(Board::from_labelled_cells(cells).unwrap(), typed);
        let typed = &read_drawings(drawn.as_bytes()).unwrap().all[0].dissection;
        assert_eq!(Dissection::from_pieces(pieces).unwrap().cells(), typed.cells());
    }
}

#[test]
fn faulty_cells_are_refused() {
    let kind = |cells: &[(i32, i32)]| Board::from_cells(cells.iter().copied()).unwrap_err().kind();
    assert_eq!(kind(&[]), ErrorKind::Invalid);
    assert_eq!(kind(&[(1, 2), (1, 2)]), ErrorKind::Invalid);
    assert_eq!(kind(&[(i32::MIN, i32::MIN), (i32::MAX, i32::MAX)]), ErrorKind::TooLarge);
    assert_eq!(Board::from_cells((0..).map(|c| (0, c))).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(Board::from_labelled_cells([((0, 0), Some("#"))]).is_err());
    assert!(Dissection::from_pieces([vec![(0, 0)], vec![]]).is_err());
    assert!(Dissection::from_pieces([[(0, 0)], [(0, 0)]]).is_err());
}

#[test]
fn a_search_is_stopped_by_its_control_and_not_by_its_visitor() {
    let [board, tray] = ["8x8", "6x10"].map(|size| Board::rectangle(size.parse().unwrap()));
    let puzzle = Puzzle::new(tray).with_set(PieceSet::Pentominoes).unwrap();
    let (split, pack) = (Split::new(&board, 2).unwrap(), Pack::new(&puzzle).unwrap());
    let (free, halted) = (Control::new(), Control::new().stop_when(&|| true));
    let minimum = Parity::new(&board).unwrap().minimum(&free).unwrap();
    for outcome in [
        split.solve(Convention::Fixed, &free, |_| ControlFlow::Break(())),
        pack.solve(Convention::Fixed, &free, |_| ControlFlow::Break(())),
        minimum.solve(Convention::Fixed, &free, |_| ControlFlow::Break(())),
    ] {
        assert!(!outcome.is_stopped() && !outcome.unwrap().is_complete());
    }
    assert!(split.count(&halted).is_stopped() && split.uniqueness(&halted).is_stopped());
    assert!(pack.count(&halted).is_stopped() && minimum.count(&halted).is_stopped());
    assert!(Unlike::new(&board).unwrap().solve(&halted).is_stopped());
    assert!(!pack.count(&free).is_stopped());
}

#[test]
fn a_reason_carries_its_remedy() {
    for (text, remedy) in [("#....#\n######", Remedy::AllowFlip), ("5x5", Remedy::RemoveCentre)] {
        let source = Source::typed(text, &ReadOptions::new()).unwrap();
        let split = Split::new(source.board().unwrap(), 2).unwrap().turning(Turning::NoFlip);
        assert_eq!(split.reason(&Control::new()).unwrap().remedy(), Some(&remedy));
    }
}

#[test]
fn gathered_solutions_are_those_that_are_counted() {
    let (board, control) = ("4x6".parse::<Board>().unwrap(), Control::new());
    let split = Split::new(&board, 4).unwrap();
    let cuts = split.solutions(&control).unwrap();
    assert_eq!(Some(&cuts.len().into()), split.count(&control).unwrap().distinct());
    assert_eq!(cuts, split.solutions(&control.threads(1)).unwrap());
    assert!(cuts.contains(&split.first_solution(&control).unwrap().unwrap()));
    assert_eq!(Split::new(&board, 5).unwrap().first_solution(&control), Ok(None));

    let puzzle = Puzzle::new("3x20".parse().unwrap()).with_set(PieceSet::Pentominoes).unwrap();
    assert_eq!(Pack::new(&puzzle).unwrap().solutions(&control).unwrap().len(), 2);
}

#[test]
fn solutions_are_never_gathered_in_part() {
    let (board, control) = ("8x8".parse::<Board>().unwrap(), Control::new());
    let (split, halted) = (Split::new(&board, 2).unwrap(), control.stop_when(&|| true));
    assert_eq!(split.solutions(&halted).unwrap_err().kind(), ErrorKind::Stopped);
    let cramped = control.memory(4_000_000);
    assert!(split.count(&cramped).is_ok());
    assert_eq!(split.solutions(&cramped).unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn a_board_parses_from_a_size_or_a_picture() {
    assert_eq!("2x3".parse::<Board>(), "###\n###".parse());
    assert_eq!("1,1\n0,1".parse::<Board>(), Board::from_cells([(0, 0), (0, 1), (1, 1)]));
    let puzzle = "board 1x2\n\npiece A\n##".parse::<Board>();
    assert_eq!(puzzle.unwrap_err().remedy(), Some(&Remedy::Pack));
}
