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
