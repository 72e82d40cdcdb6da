//! Designed puzzles, hints and second answers, against the exhaustive splitter.

use std::collections::{BTreeSet, HashMap};

use boardcut::grid::{Board, Grid, Hint, Turning};
use boardcut::read::{ReadOptions, read_board, read_drawings};
use boardcut::search::Control;
use boardcut::solve::{Attempt, Design, Designer, Difficulty, Rule, Split};

use crate::oracle::{self, Cell, Cut, cut_of, exhaustive};

fn board(text: &str) -> Board {
    match text.parse() {
        Ok(size) => Board::rectangle(size),
        Err(_) => {
            read_board(text.replace('/', "\n").as_bytes(), &ReadOptions::new()).unwrap().board
        }
    }
}

fn cells(board: &Board) -> Vec<Cell> {
    let all = (0..board.rows()).flat_map(|r| (0..board.columns()).map(move |c| (r, c)));
    all.filter(|&(r, c)| board.contains(r, c)).map(|(r, c)| (r as i32, c as i32)).collect()
}

fn label(board: &Board, (r, c): Cell) -> Option<&str> {
    board.label(r as usize, c as usize)
}

fn marks_of<'a>(board: &'a Board, piece: &[Cell]) -> Vec<&'a str> {
    let mut marks: Vec<&str> = piece.iter().filter_map(|&cell| label(board, cell)).collect();
    marks.sort();
    marks
}

/// Those of the unmarked board's cuts that share the marks equally, and how many are distinct.
fn answers(board: &Board, cuts: &BTreeSet<Cut>) -> (BTreeSet<Cut>, usize) {
    let is_fair =
        |cut: &&Cut| BTreeSet::from_iter(cut.iter().map(|piece| marks_of(board, piece))).len() == 1;
    let fair: BTreeSet<Cut> = cuts.iter().filter(is_fair).cloned().collect();
    let keeps = |symmetry: &HashMap<Cell, Cell>| {
        symmetry.iter().all(|(&a, &b)| label(board, a) == label(board, b))
    };
    let symmetries: Vec<_> = oracle::symmetries(&cells(board)).into_iter().filter(keeps).collect();
    let distinct = oracle::classes(&fair, &symmetries).len();
    (fair, distinct)
}

fn found(designer: &mut Designer) -> Design {
    match designer.attempt(&Control::new()).unwrap() {
        Attempt::Found(design) => design,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_hunt_ends_when_a_tiny_board_has_no_more_puzzles() {
    for (size, pieces, marks) in [("2x3", 2, "L"), ("2x3", 2, "LL")] {
        let mut designer =
            Designer::new(&board(size), pieces).unwrap().marks(marks).unwrap().seed(1);
        let is_found =
            |_: &usize| matches!(designer.attempt(&Control::new()).unwrap(), Attempt::Found(_));
        assert!((1..20).contains(&(0..20).take_while(is_found).count()), "{size} {marks}");
    }
}

#[test]
fn every_design_has_one_answer_on_paper_by_exhaustive_search() {
    for (text, pieces, marks, turning) in [
        ("4x4", 4, "A", Turning::Flip),
        ("4x4", 2, "ABC", Turning::Flip),
        ("6x6", 4, "G", Turning::NoFlip),
        ("6x6", 4, "CLL", Turning::Flip),
        ("4x6", 6, "A", Turning::NoFlip),
        ("#####/#####/##.##/#####/#####", 4, "A", Turning::Flip),
        ("Q###/#Q##/##Q#/###Q", 4, "A", Turning::Flip),
    ] {
        let board = board(text);
        let cuts = exhaustive::cuts(&cells(&board), pieces, turning == Turning::Flip);
        for seed in 0..3 {
            let mut designer = Designer::new(&board, pieces)
                .unwrap()
                .marks(marks)
                .unwrap()
                .turning(turning)
                .seed(seed);
            let design = found(&mut designer);
            let (fair, distinct) = answers(design.board(), &cuts);
            assert_eq!((distinct, fair.len()), (1, 1), "{text}:\n{}", design.board());
            let answer = cut_of(design.answer());
            assert!(fair.contains(&answer));
            let own = marks_of(&board, answer.first().unwrap()).concat();
            assert_eq!(
                marks_of(design.board(), answer.first().unwrap()).concat(),
                marks.to_owned() + &own
            );
            assert!(cells(&board).iter().all(|&at| label(&board, at).is_none_or(|old| label(
                design.board(),
                at
            ) == Some(
                old
            ))));
        }
    }
}

/// Whether some cut turns a corner: three cells of a block of four are in one piece.
fn bends(cut: &Cut) -> bool {
    let piece = |cell| cut.iter().position(|piece| piece.contains(&cell));
    cut.iter().flatten().any(|&(r, c)| {
        let block = [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)].map(piece);
        let count = |it| block.iter().filter(|&other| other == it).count();
        !block.contains(&None) && block.iter().any(|it| count(it) == 3)
    })
}

#[test]
fn each_grade_is_the_one_that_the_solver_gives_on_every_grid() {
    let hexagons = Board::of("hexagon:4".parse().unwrap(), Some(Grid::Hexagon)).unwrap();
    for (bare, pieces) in
        [(board("6x6"), 4), (board("hexagon:3"), 6), (hexagons.without_centre().unwrap(), 3)]
    {
        for grade in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            let design =
                found(&mut Designer::new(&bare, pieces).unwrap().difficulty(grade).seed(1));
            let split = Split::new(design.board(), pieces).unwrap();
            let reasoning = split.reasoning(&Control::new()).unwrap();
            assert_eq!((design.difficulty(), reasoning.difficulty), (grade, Some(grade)));
            assert_eq!(design.clue(), reasoning.clue.as_deref());
            assert_eq!(reasoning.found.outcome.fixed(), Some(&1u8.into()));
            assert_eq!(&reasoning.found.answers[0], design.answer());
            let has_trial = reasoning.steps.iter().any(|step| step.rule == Rule::Trial);
            assert!(!has_trial || grade == Difficulty::Hard);
        }
    }
}

#[test]
fn an_answer_bends_and_has_no_mirror_image_and_marks_are_added_only_if_needed() {
    let heart = ".##..##./########/########/.######./..####../...##...";
    for (text, pieces) in [(heart, 4), (".####./######/######/.####.", 2), ("4x6", 4)] {
        let cuts = exhaustive::cuts(&cells(&board(text)), pieces, true);
        for seed in 0..3 {
            let design = found(&mut Designer::new(&board(text), pieces).unwrap().seed(seed));
            let answer = cut_of(design.answer());
            assert_eq!(answers(design.board(), &cuts).0, [answer.clone()].into());
            assert!(bends(&answer), "{}", design.answer());
        }
    }
    let marked = Designer::new(&board("#PP###/#Q##Q#/######/####Q#/#P####/P#Q###"), 4).unwrap();
    let eased = found(&mut marked.difficulty(Difficulty::Easy).seed(1));
    assert_eq!(eased.difficulty(), Difficulty::Easy);
    let mut designer = Designer::new(&board("##../##../####/####"), 4).unwrap();
    assert!(!found(&mut designer).board().has_labels());
    assert!(matches!(designer.attempt(&Control::new()).unwrap(), Attempt::OutOfReach { .. }));
}

#[test]
fn a_batch_is_not_all_pinwheels() {
    let mut designer = Designer::new(&board("6x6"), 4).unwrap().seed(1);
    let turn = &oracle::symmetries(&cells(&board("6x6")))[1];
    let cuts = Vec::from_iter((0..6).map(|_| cut_of(found(&mut designer).answer())));
    let pinwheels = cuts.iter().filter(|cut| oracle::image(cut, turn) == **cut).count();
    assert!((1..=3).contains(&pinwheels), "{pinwheels}");
}

#[test]
fn an_invented_outline_is_compact_and_has_one_answer_by_exhaustive_search() {
    for (area, pieces, turning) in
        [(24, 3, Turning::Flip), (16, 2, Turning::NoFlip), (24, 4, Turning::Flip)]
    {
        let mut designer = Designer::outline(Grid::Square, area, pieces).unwrap().turning(turning);
        let designs = [found(&mut designer), found(&mut designer)];
        assert_ne!(designs[0].board(), designs[1].board());
        for (board, answer) in designs.iter().map(|it| (it.board(), cut_of(it.answer()))) {
            assert!(
                board.area() == area && board.rows() * board.columns() <= 5 * area / 2,
                "{board}"
            );
            assert!(!board.has_labels() && bends(&answer));
            assert_eq!(
                exhaustive::cuts(&cells(board), pieces, turning == Turning::Flip),
                [answer].into()
            );
        }
    }
    for grid in [Grid::Triangle, Grid::Hexagon, Grid::Quarter] {
        let design = found(&mut Designer::outline(grid, 24, 3).unwrap());
        let outcome = Split::new(design.board(), 3).unwrap().count(&Control::new()).unwrap();
        assert_eq!((design.board().grid(), outcome.fixed()), (grid, Some(&1u8.into())));
    }
    let error = Designer::outline(Grid::Square, 25, 3).unwrap_err();
    assert!(error.to_string().ends_with("try 27"), "{error}");
}

#[test]
fn an_adjusted_outline_differs_by_no_more_than_it_says() {
    let fish = board("..###..#/.#####.#/########/.####..#");
    let design = found(&mut Designer::new(&fish, 3).unwrap().adjust(4).unwrap());
    let (old, new) = (cells(&fish), cells(design.board()));
    let shifts = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let shared =
        |(down, right)| new.iter().filter(|(r, c)| old.contains(&(r + down, c + right))).count();
    let changes = old.len() + new.len() - 2 * shifts.map(shared).max().unwrap();
    assert!((1..=4).contains(&changes) && design.changes() == Some(changes), "{}", design.board());
    assert_eq!(exhaustive::cuts(&new, 3, true), [cut_of(design.answer())].into());

    let again = found(&mut Designer::new(design.board(), 3).unwrap().adjust(4).unwrap());
    assert_eq!((again.board(), again.changes()), (design.board(), Some(0)));
    let refusal = Designer::new(&fish, 3).unwrap().adjust(0).unwrap().attempt(&Control::new());
    assert!(matches!(refusal.unwrap(), Attempt::OutOfReach { .. }));
}

#[test]
fn a_seed_means_the_same_puzzles_and_they_differ_and_wind() {
    let puzzles = |seed, threads| -> Vec<Design> {
        let mut designer = Designer::new(&board("6x6"), 4).unwrap().marks("LC").unwrap().seed(seed);
        let control = Control::new().threads(threads);
        let attempts = (0..5).map(|_| designer.attempt(&control).unwrap());
        attempts
            .map(|attempt| if let Attempt::Found(design) = attempt { design } else { panic!() })
            .collect()
    };
    let boards = |designs: &[Design]| {
        Vec::from_iter(designs.iter().map(|design| design.board().to_string()))
    };
    let designs = puzzles(1, 1);
    assert_eq!(boards(&designs), boards(&puzzles(1, 4)));
    assert_ne!(boards(&designs), boards(&puzzles(2, 1)));
    let cuts: Vec<Cut> = designs.iter().map(|design| cut_of(design.answer())).collect();
    assert_eq!(oracle::classes(&cuts, &oracle::symmetries(&cells(&board("6x6")))).len(), 5);
    assert!(designs.iter().all(|design| design.corners() > 4));
}

#[test]
fn a_given_dissection_becomes_the_answer_and_a_wrong_one_is_refused() {
    let board = board("4x4");
    let cuts = exhaustive::cuts(&cells(&board), 4, true);
    let drawing = |text: &str| {
        read_drawings(text.replace('/', "\n").as_bytes()).unwrap().all.remove(0).dissection
    };
    for (text, corners) in
        [("AAAB/CABB/CCDB/CDDD", 8), ("AABB/AABB/CCDD/CCDD", 4), ("AAAB/ABBB/CCCD/CDDD", 6)]
    {
        let design = found(&mut Designer::new(&board, 4).unwrap().answer(drawing(text)));
        let (fair, distinct) = answers(design.board(), &cuts);
        assert!(distinct == 1 && fair.contains(&cut_of(&drawing(text))), "{text}");
        assert_eq!((design.answer(), design.corners()), (&drawing(text), corners));
    }
    for text in ["AAAA/BBBB/CCDD/CCDD", "AAAA/AAAA/BBBB/BBBB", "AB/CD"] {
        let error = Designer::new(&board, 4)
            .unwrap()
            .answer(drawing(text))
            .attempt(&Control::new())
            .unwrap_err();
        assert!(error.to_string().contains("does not split the board"), "{error}");
    }
}

#[test]
fn too_few_marks_get_a_suggestion_that_works() {
    let attempt = |text, pieces, marks: &str| {
        Designer::new(&board(text), pieces)
            .unwrap()
            .marks(marks)
            .unwrap()
            .attempt(&Control::new())
            .unwrap()
    };
    let Attempt::NotUnique { suggestion: Some(more) } = attempt("4x4", 2, "A") else { panic!() };
    assert!(more == "AP" && matches!(attempt("4x4", 2, &more), Attempt::Found(_)));
    assert!(matches!(attempt("5x5", 4, "A"), Attempt::NoDissection { .. }));
    assert!(matches!(attempt("###/.#.", 2, "A"), Attempt::NoDissection { .. }));
    for marks in ["", "A#", "0", "wb", "ABCDE"] {
        assert!(Designer::new(&board("4x4"), 4).unwrap().marks(marks).is_err(), "{marks}");
    }
}

#[test]
fn the_stretches_make_up_the_cuts_once_and_a_piece_is_walled_in() {
    for text in ["AAAB/CABB/CCDB/CDDD", "AAAB/AABB/A.BB/CCCC", "AAAAA/ABBCA/AAAAA", "A.B"] {
        let answer =
            read_drawings(text.replace('/', "\n").as_bytes()).unwrap().all.remove(0).dissection;
        let board: Vec<Cell> = oracle::sorted(cut_of(&answer).into_iter().flatten().collect());
        let regions = |walls: &[[(usize, usize); 2]]| {
            oracle::regions(&board, |a, b| {
                let ((r, c), is_across) =
                    ((a.0.max(b.0) as usize, a.1.max(b.1) as usize), a.0 != b.0);
                walls.contains(&[(r, c), if is_across { (r, c + 1) } else { (r + 1, c) }])
            })
        };
        let walls: Vec<_> =
            Hint::stretches(&answer).iter().flat_map(|hint| hint.walls().to_vec()).collect();
        assert_eq!(
            (regions(&walls), BTreeSet::from_iter(&walls).len()),
            (cut_of(&answer), walls.len())
        );
        for hint in Hint::pieces(&answer) {
            let piece: Vec<Cell> =
                hint.cells().iter().map(|&(r, c)| (r as i32, c as i32)).collect();
            assert!(regions(hint.walls()).contains(&piece) && cut_of(&answer).contains(&piece));
        }
    }
}

#[test]
fn a_second_answer_is_found_if_there_is_one() {
    for (text, pieces) in [
        ("2x2", 2),
        ("2x4", 2),
        ("AB##/BA##/##AB/##BA", 4),
        ("AA##/AA##/####/####", 4),
        ("A###/####/####/###A", 2),
    ] {
        let board = board(text);
        let (fair, distinct) = answers(&board, &exhaustive::cuts(&cells(&board), pieces, true));
        let found = Split::new(&board, pieces).unwrap().uniqueness(&Control::new()).unwrap();
        assert_eq!(found.answers.len(), distinct.min(2), "{text}");
        assert!(found.answers.iter().all(|answer| fair.contains(&cut_of(answer))));
        assert_eq!(found.differences.is_empty(), distinct < 2);
    }
    // Its two answers differ in two cells, unless the second is left lying the wrong way round.
    let found = Split::new(&board("2x3"), 2).unwrap().uniqueness(&Control::new()).unwrap();
    assert_eq!(found.differences.len(), 2);
}
