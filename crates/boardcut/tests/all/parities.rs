use std::collections::BTreeSet;
use std::ops::ControlFlow;

use boardcut::grid::{Board, Convention, Lights};
use boardcut::read::read_lights;
use boardcut::search::Control;
use boardcut::solve::{Parity, check_parity};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{self, Cell, Cut};

/// Every set of closed lights that leaves each line even, by trying them all.
fn solutions(cells: &[Cell], corners: bool) -> Vec<u32> {
    let ways: [fn(Cell) -> i32; 4] = [|(r, _)| r, |(_, c)| c, |(r, c)| r - c, |(r, c)| r + c];
    let mut lines = Vec::new();
    for (number, way) in ways.into_iter().enumerate() {
        let line = |&cell: &Cell| {
            (0..cells.len()).filter(|&i| way(cells[i]) == way(cell)).map(|i| 1 << i).sum()
        };
        lines.extend(
            cells
                .iter()
                .map(line)
                .filter(|line: &u32| number < 2 || corners || line.count_ones() > 1),
        );
    }
    (0..1 << cells.len())
        .filter(|closed: &u32| {
            lines.iter().all(|line: &u32| (line & !closed).count_ones().is_multiple_of(2))
        })
        .collect()
}

#[test]
fn random_windows_agree_with_trying_everything() {
    let mut random = ChaCha8Rng::seed_from_u64(292);
    for round in 0..60 {
        let (rows, columns) = [(4, 4), (3, 5), (4, 5), (5, 4), (2, 7), (1, 3)][round % 6];
        let all = (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c)));
        let cells: Vec<Cell> = all
            .filter(|&cell| cell == (0, 0) || round < 12 || random.random_ratio(7, 8))
            .take(18)
            .collect();
        let (board, corners) = (oracle::board_of(&cells), round % 12 >= 6);
        let all = solutions(&cells, corners);
        let fewest = all.iter().map(|closed| closed.count_ones()).min().unwrap();
        let as_cut = |is_closed: &dyn Fn(usize) -> bool| {
            Cut::from([(0..cells.len()).filter(|&i| is_closed(i)).map(|i| cells[i]).collect()])
        };
        let minima = all.iter().filter(|closed| closed.count_ones() == fewest);
        let minima: BTreeSet<Cut> =
            minima.map(|closed| as_cut(&|i| closed >> i & 1 == 1)).collect();
        let symmetries = oracle::symmetries(&cells);

        let (parity, control) =
            (Parity::new(&board).unwrap().corner_diagonals(corners), Control::new());
        let minimum = parity.minimum(&control).unwrap();
        assert_eq!(
            (1 << parity.free_choices(), minimum.closed()),
            (all.len(), fewest as usize),
            "{board}"
        );
        for convention in [Convention::Fixed, Convention::Distinct] {
            let mut listed = Vec::new();
            let outcome = minimum.solve(convention, &control, |lights| {
                let cut = as_cut(&|i| {
                    lights.is_closed(cells[i].0 as usize, cells[i].1 as usize).unwrap()
                });
                let kept =
                    symmetries.iter().filter(|symmetry| oracle::image(&cut, symmetry) == cut);
                assert_eq!(lights.symmetries().len(), kept.count());
                assert_eq!(check_parity(&lights, Some(&board), corners).faults, []);
                listed.push(cut);
                ControlFlow::Continue(())
            });
            let (outcome, classes) = (outcome.unwrap(), oracle::classes(&minima, &symmetries));
            assert_eq!(
                outcome.fixed().zip(outcome.distinct()),
                Some((&minima.len().into(), &classes.len().into()))
            );
            assert_eq!(
                listed.len(),
                if convention == Convention::Fixed { minima.len() } else { classes.len() }
            );
            assert_eq!(oracle::classes(&listed, &symmetries), classes);
            minimum.confirm(&outcome, &control).unwrap();
        }
    }
}

#[test]
fn the_second_method_agrees_and_notices_a_wrong_count() {
    let (control, mut last) = (Control::new(), None);
    for size in ["5x5", "6x6", "5x8", "7x7", "6x9"] {
        let board = Board::rectangle(size.parse().unwrap());
        let minimum = Parity::new(&board).unwrap().minimum(&control).unwrap();
        let outcome = minimum.count(&control).unwrap();
        minimum.confirm(&outcome, &control).unwrap();
        if let Some(other) =
            last.replace(outcome.clone()).filter(|other| other.fixed() != outcome.fixed())
        {
            assert!(minimum.confirm(&other, &control).is_err());
        }
    }
}

#[test]
fn the_checker_names_the_odd_line() {
    let lights = |text: &str| -> Lights { read_lights(text.as_bytes()).unwrap().all.remove(0).1 };
    assert_eq!(check_parity(&lights("##\n##"), None, false).faults, []);
    assert_eq!(check_parity(&lights("##\n##"), None, true).faults.len(), 4);
    for text in [
        "X#\n##",
        "x.\n..",
        "■□\n□□",
        "⬛⬜\n⬜⬜",
        "●○\n○○",
        "X■\n■■",
        "1 0\n0 0",
        "{\"solutions\":[[[1,0],[0,0]]]}",
    ] {
        let faults = check_parity(&lights(text), None, false).faults;
        assert_eq!(faults.len(), 3);
        assert_eq!(faults[0].message, "the row through row 1, column 1 has 1 open light");
    }
    assert!(read_lights(b"#.\n..").unwrap_err().to_string().contains("no light is closed"));
    assert!(read_lights(b"AB\n##").unwrap_err().to_string().contains("'A' is no light"));
}
