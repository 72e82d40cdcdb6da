use boardcut::grid::Turning;
use boardcut::read::{ReadOptions, read_board, read_drawings};
use boardcut::solve::{Verdict, check_congruent};

fn check(drawing: &str, board: Option<&str>, turning: Turning) -> Verdict {
    let board = board.map(|text| read_board(text.as_bytes(), &ReadOptions::new()).unwrap().board);
    check_congruent(
        &read_drawings(drawing.as_bytes()).unwrap().all[0].dissection,
        board.as_ref(),
        turning,
    )
}

#[test]
fn motions_are_named() {
    for (drawing, motion) in [
        ("AABB", "a slide by (0, 2)"),
        ("AAB\nABB", "a half turn about (1, 1.5)"),
        ("AAB\n..B", "a quarter turn clockwise about (1.5, 1.5)"),
        ("AAABBB\nA....B", "a reflection in the upright line through (0, 3)"),
        (
            "AAA...\nA..B..\n...BBB",
            "a glide: a reflection in the level line through (1.5, 1.5), and a slide by (0, 3)",
        ),
    ] {
        let verdict = check(drawing, None, Turning::Flip);
        assert_eq!(verdict.faults, []);
        assert_eq!(verdict.motions[0].to_string(), motion);
    }
}

#[test]
fn faults_name_the_piece_and_the_cell() {
    for (drawing, board, piece, cell, words) in [
        ("ABA\nCBC", None, Some(0), (0, 2), "piece A falls apart: row 1, column 3"),
        ("AAB\nCCB\nDDD", None, Some(3), (2, 0), "has 3 cells, and piece A has 2"),
        ("AAA\nBBC\nBCC", None, Some(0), (0, 0), "does not have the shape of piece B"),
        ("AAABBB\nA....B", None, Some(1), (0, 3), "only when turned over"),
        ("AABB", Some("xx##"), Some(0), (0, 1), "holds 2 of the 2 marks x"),
        ("AABB", Some("###x"), Some(1), (0, 3), "cannot share"),
        ("AABB", Some("###"), Some(1), (0, 3), "off the board"),
        ("AABB", Some("#####"), None, (0, 4), "no piece covers"),
    ] {
        let fault = check(drawing, board, Turning::NoFlip).faults.remove(0);
        assert_eq!((fault.piece, fault.cell), (piece, cell), "{drawing}");
        assert!(fault.message.contains(words), "{}", fault.message);
    }
    assert_eq!(check("AABB", Some("#xx#"), Turning::NoFlip).faults, []);
}
