use std::ops::ControlFlow;

use boardcut::grid::{Board, Convention, PieceSet, Puzzle, Turning};
use boardcut::read::{ReadOptions, read_drawings, read_puzzle};
use boardcut::search::Control;
use boardcut::solve::{Pack, check_packing};

pub fn puzzle(text: &str) -> Puzzle {
    read_puzzle(text.as_bytes(), &ReadOptions::new()).unwrap().puzzle
}

/// "distinct/fixed"
pub fn counts(puzzle: &Puzzle, turning: Turning) -> String {
    let outcome = Pack::new(puzzle).unwrap().turning(turning).count(&Control::new()).unwrap();
    format!("{}/{}", outcome.distinct().unwrap(), outcome.fixed().unwrap())
}

#[test]
fn the_pentominoes_give_the_known_counts() {
    let holed = ["########\n".repeat(3), "###..###\n".repeat(2), "########\n".repeat(3)].concat();
    for (board, expected) in [
        ("6x10", "2339/9356"),
        ("12x5", "1010/4040"),
        ("4x15", "368/1472"),
        ("3x20", "2/8"),
        (&format!("\n{holed}"), "65/520"),
    ] {
        let puzzle = puzzle(&format!("board {board}\npieces pentominoes"));
        assert_eq!(counts(&puzzle, Turning::Flip), expected);
    }
}

#[test]
fn the_sets_have_their_sizes_and_no_piece_twice() {
    for (&set, size) in PieceSet::ALL.iter().zip([5, 12, 35, 7, 18, 60]) {
        assert_eq!(set.to_string().parse(), Ok(set));
        let puzzle = Puzzle::new(Board::rectangle("6x6".parse().unwrap())).with_set(set).unwrap();
        assert_eq!(puzzle.pieces().len(), size);
        let mut seen = std::collections::BTreeSet::new();
        for piece in puzzle.pieces() {
            let shape = piece.shape();
            let mut cells =
                crate::oracle::rectangle(2 * shape.rows() as i32, shape.columns() as i32);
            cells.retain(|&(r, c)| shape.contains(r as usize, c as usize));
            let motions = &crate::oracle::MOTIONS[..if piece.is_one_sided() { 4 } else { 8 }];
            let images = motions
                .iter()
                .map(|&motion| crate::oracle::sorted(crate::oracle::moved(&cells, motion)));
            assert!(seen.insert(images.min()), "{}", piece.name());
        }
    }
}

#[test]
fn dominoes_are_counted_past_64_bits() {
    // Kasteleyn's product, which is near enough in floating point.
    let product = |rows: i32, columns: i32| {
        let term = |k: i32, side: i32| {
            4.0 * (std::f64::consts::PI * f64::from(k) / f64::from(side + 1)).cos().powi(2)
        };
        (1..=rows / 2)
            .flat_map(|j| (1..=columns / 2).map(move |k| term(j, rows) + term(k, columns)))
            .product::<f64>()
    };
    let dominoes =
        |size: &str| counts(&puzzle(&format!("board {size}\npiece D x*\n##")), Turning::Flip);
    assert_eq!(dominoes("6x6"), "930/6728");
    assert_eq!(dominoes("8x8"), "1629189/12988816");
    let fixed: f64 = dominoes("6x40").split_once('/').unwrap().1.parse().unwrap();
    assert!(fixed > 2f64.powi(64) && (fixed / product(6, 40) - 1.0).abs() < 1e-12);
}

#[test]
fn every_width_of_window_gives_the_same_counts() {
    // Rods of n on n x (n + 2): all upright, or a square of level ones in one of three places.
    for side in [5, 7, 8, 10, 11, 12, 20, 70] {
        let text = format!("board {side}x{}\npiece I x*\n{}", side + 2, "#".repeat(side));
        assert_eq!(counts(&puzzle(&text), Turning::Flip), "3/4", "{side}");
    }
    // A cell far off widens the board, and changes nothing but its symmetry.
    for width in [10, 25, 40, 70] {
        let board = "###\n".repeat(20) + &"...\n".repeat(width) + &".".repeat(width) + "w";
        let text =
            format!("board\n{board}\npieces pentominoes\nempty\n{}", board.replace('#', "."));
        assert_eq!(counts(&puzzle(&text), Turning::Flip), "8/8", "{width}");
    }
}

#[test]
fn more_than_64_moves_give_the_same_counts() {
    // Any two hexominoes fill 3x4 in as many ways as it has cuts into two connected sixes.
    let cuts = (0u32..1 << 11).filter(|bits| bits.count_ones() == 6).filter(|bits| {
        let side = |(r, c): (i32, i32)| bits >> (4 * r + c) & 1;
        crate::oracle::regions(&crate::oracle::rectangle(3, 4), |a, b| {
            !(0..3).contains(&b.0) || !(0..4).contains(&b.1) || side(a) != side(b)
        })
        .len()
            == 2
    });
    let expected = format!("/{}", cuts.count());
    for set in ["hexominoes", "one-sided hexominoes"] {
        assert!(
            counts(&puzzle(&format!("board 3x4\npieces {set} x0..2")), Turning::Flip)
                .ends_with(&expected)
        );
    }
}

#[test]
fn a_first_packing_of_a_huge_board_comes_at_once() {
    let (puzzle, mut pieces) = (puzzle("board 200x200\npiece D x*\n##"), 0);
    let outcome = Pack::new(&puzzle).unwrap().solve(
        Convention::Distinct,
        &Control::new().threads(1),
        |packing| {
            pieces = packing.pieces().len();
            ControlFlow::Break(())
        },
    );
    assert_eq!((pieces, outcome.unwrap().is_complete()), (20_000, false));
}

#[test]
fn a_stop_or_little_memory_never_gives_a_wrong_count() {
    let puzzle = puzzle("board 8x8\npiece D x*\n##");
    let pack = Pack::new(&puzzle).unwrap();
    assert!(!pack.count(&Control::new().stop_when(&|| true)).unwrap().is_complete());
    assert_eq!(pack.count(&Control::new().memory(200_000)), pack.count(&Control::new()));
}

#[test]
fn it_says_why_nothing_fits() {
    let mutilated = format!("board\n.#######\n{}#######.\npiece D x*\n##", "########\n".repeat(6));
    for (text, words) in [
        ("board 8x8\npieces pentominoes", "the pieces cover 60 cells, and the board has 64"),
        ("board 3x3\npiece D x*\n##", "a multiple of 2 cells, and the board has 9"),
        ("board 2x30\npieces pentominoes", "piece F fits nowhere"),
        ("board\nwb\npiece A\nwr", "no cell of its colour 'r'"),
        (
            "board\n####\n###.\n#...\npiece O x2\n##\n##",
            "no piece can cover the cell at row 1, column 4",
        ),
        ("board\n###.###\npiece D x3\n##", "the part of the board at row 1, column 1 has 3 cells"),
        (&mutilated, "30 light and 32 dark cells"),
        ("board 4x5\npieces tetrominoes", "cover 9 or 11, but nothing between"),
        ("board 14x15\npieces hexominoes", "the colours do not balance"),
        (
            "board 2x2\npiece A x2\n##\nplaced\nAA\n..\nempty x1",
            "make 3 cells, and the board has 2 left",
        ),
        (
            "board\nwbwb\npiece A x3\nw\npiece B\nb",
            "has 2 cells of colour 'w' to cover, and the pieces cover 3",
        ),
        ("board 2x4\npiece L x2\n###\n#..\nplaced\nL...\nLLL.", "turned over; there is one if"),
        (
            "board\n######\n#....#\n\npiece L x2\n###\n#..",
            "there is one if pieces may be turned over",
        ),
        ("board 3x3\npiece L x3\n##\n#.", "a complete search finds none"),
    ] {
        let puzzle = puzzle(text);
        let pack = Pack::new(&puzzle).unwrap().turning(Turning::NoFlip);
        let reason = pack.reason(&Control::new()).unwrap();
        assert!(reason.to_string().contains(words), "{text}: {reason}");
        assert_eq!(counts(&puzzle, Turning::NoFlip), "0/0");
    }
}

#[test]
fn the_checker_names_each_fault() {
    let plain = "board 2x4\npiece L x2\n###\n#..";
    for (text, drawing, words) in [
        (plain, "ABBB\nAAAB", "is the puzzle's piece L turned over"),
        (plain, "AAAA\nBBBB", "does not have the shape and colours"),
        (plain, "AAA.\nA...", "no piece covers the board's cell at row 1, column 4"),
        (plain, "AAABC\nABBBC", "lies off the board"),
        ("board 1x4\npiece D\n##\npiece M x2\n#", "AABB", "one more of the puzzle's piece D"),
        ("board 1x4\npiece D x*\n##\npiece M x2\n#", "AABB", "piece M is used 0 times, not 2"),
        ("board\nwbw\npiece D\nwb\npiece M\nb", "AAB", "does not have the shape and colours"),
        ("board 2x2\npiece D x2\n##\nplaced\nDD\n..", "AB\nAB", "has moved from row 1, column 1"),
        (
            "board 1x3\npiece D\n##\nempty\nX..",
            "AA.",
            "no piece covers the board's cell at row 1, column 3",
        ),
        ("board 1x2\npiece M x*\n#\nempty x1", "AB", "at least 1 cell should stay empty"),
    ] {
        let (puzzle, drawings) = (puzzle(text), read_drawings(drawing.as_bytes()).unwrap());
        let faults =
            check_packing(&drawings.all[0].over(puzzle.board()), &puzzle, Turning::NoFlip).faults;
        assert!(faults.iter().any(|fault| fault.message.contains(words)), "{drawing}: {faults:?}");
    }
    // The first drawn piece could be either; the second only the one that matches any colour.
    let puzzle = puzzle("board\nwb\npiece any\n#\npiece white\nw");
    let drawing = &read_drawings(b"AB").unwrap().all[0];
    assert_eq!(check_packing(&drawing.dissection, &puzzle, Turning::Flip).faults, []);
}
