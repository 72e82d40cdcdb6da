use boardcut::dudeney::Dudeney;
use boardcut::grid::{PieceSet, Turning};
use boardcut::read::{ReadOptions, read_puzzle};

use crate::packings::{counts, puzzle};

#[test]
fn a_puzzle_reads_the_same_however_it_is_saved() {
    let clean = Dudeney::get(294).unwrap().file;
    let rows = |change: &dyn Fn(&str) -> String| {
        let is_row =
            |line: &str| !line.is_empty() && line.chars().all(|letter| "wb.".contains(letter));
        clean
            .lines()
            .map(|line| if is_row(line) { change(line) } else { line.into() } + "\n")
            .collect::<String>()
    };
    let apart =
        |line: &str, gap: &str| line.chars().map(String::from).collect::<Vec<_>>().join(gap);
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace("\n\n", "\n"),
        clean.replace('\n', "\n\n"),
        clean.replace('\n', "  \n    "),
        clean.replace("piece ", "Piece\t").replace("board\n", "BOARD:\n").replace("x4", "×4"),
        format!("\u{feff}Here is my puzzle:\n```\n{clean}```\nThanks!"),
        rows(&|line| line.replace('.', " ")),
        rows(&|line| apart(line, " ")),
        rows(&|line| line.replace('w', "□").replace('b', "■")),
        rows(&|line| apart(line, ",").replace('.', "")).replace("piece C\n", "piece,C,,,\n"),
    ] {
        assert_eq!(puzzle(&text), puzzle(clean), "{text}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_puzzle(&utf16, &ReadOptions::new()).unwrap().puzzle, puzzle(clean));
}

#[test]
fn plain_pieces_may_be_typed_in_any_symbols() {
    let expected = puzzle("board 2x6\npiece P x2\n####\n##..");
    for (board, piece) in [
        ("XXXXXX\nXXXXXX", "XXXX\nXX.."),
        ("111111\n111111", "1111\n1100"),
        ("######\n######", "PPPP\nPP"),
        ("......\n......", "xxxx\nxxoo"),
        ("1,1,1,1,1,1\n1,1,1,1,1,1", "1,1,1,1\n1,1,0,0"),
    ] {
        assert_eq!(puzzle(&format!("board\n{board}\npiece P x2\n{piece}")), expected, "{piece}");
    }
    // One colour alone is still a colour.
    assert_eq!(counts(&puzzle("board\nww\npiece A x2\nb"), Turning::Flip), "0/0");
}

#[test]
fn each_section_means_what_it_says() {
    for (text, expected) in [
        ("board 2x3\npiece D x*\n##", "2/3"),
        ("board 2x3\npiece A\n##\npiece B x2\n#\n#", "2/3"),
        ("board 2x3\npiece D x1..\n##\npiece O x0..1\n##\n##", "3/5"),
        ("board 2x3\npiece D x3\n##\nplaced\nD..\nD..", "2/2"),
        ("board 2x3\npiece D x3\n##\nplaced\nD##\nD##\nplaced\n.D.\n.D.", "1/1"),
        ("board 2x3\npiece long x3\n##\nplaced\nlong long .\n. . .", "1/1"),
        ("board 1x3\npiece D\n##\nempty", "1/2"),
        ("board 1x3\npiece D\n##\nempty x1\nX..", "1/1"),
        ("board\n#w\npiece A x2\nw", "1/1"),
        ("board\n⬛⬜⬛\n⬜⬛⬜\npiece D x3\n⬛⬜", "2/3"),
        ("board\nXOX\nOXO\npiece D x3\nXO", "2/3"),
        ("board\n101\n010\npiece D x3\n1\n0", "2/3"),
        ("board\nred,blue,red\nblue,red,blue\npiece D x3\nred\nblue", "2/3"),
        ("board,\nred,blue\npiece,A\nred,\npiece,B\nblue,", "1/1"),
        ("board 4 by 6\npieces trominoes x*", "255/939"),
        ("board 2*4\npieces dominoes x*", "4/5"),
        ("board 3x7\npieces heptominoes x0..1", "56/222"),
        ("board 1x8\npieces octominoes x0..1", "1/1"),
        ("board 4x6\npiece T x2\npiece L x2\npiece O\npiece I", "6/24"),
        ("board 4x5\npieces L, P, U and Y", "1/4"),
        ("board 1x9\npieces I4 I5", "1/2"),
        ("board 1x9\npieces tetrominoes pentominoes x0..1", "1/2"),
        ("board 3x4\npiece 1x1 x2\npiece 1x2 x3\npiece 2x2", "24/92"),
        ("board 4x5\npieces\n####  ###  # #  ####\n#     ##   ###   #", "1/4"),
        ("board 4x5\npieces\nLLLLPPP\nL...PP.\n\nU.U YYYY\nUUU .Y..", "1/4"),
        ("board 1x4\npiece D\n##\nempty x1\nX...\nempty x1\n.XXX", "2/2"),
        ("board 1x4\npiece D\n##\nempty x1\nXX..\nempty x1\n..XX", "1/1"),
        ("board\nLL#\nL##\npiece L\n##\n#.\npiece M\n##\n#.", "1/1"),
        ("board\nLL.\nL..\npiece L\n##\n#.\npiece M\n##\n#.", "1/1"),
        ("board\nLLL\nL..\npiece L\n###\n#..\npiece D\n##", "1/1"),
        ("board\nXX.XX\nXX.XX\npiece O x2\nXX\nXX", "1/1"),
        ("board 4x5\npieces\nLLLL  PPP  U U  YYYY\nL     PP   UUU   Y", "1/4"),
        ("board\nXX 1 2\n3 4 XX\npiece D x2\n##", "1/1"),
        ("board 4x4\npieces one-sided tetrominoes x*", "22/117"),
    ] {
        assert_eq!(counts(&puzzle(text), Turning::Flip), expected, "{text}");
    }
}

#[test]
fn a_fault_points_at_its_line() {
    for (text, line, words) in [
        ("board 2x2\n\npiece A\n#.\n.#", 3, "piece A is in several parts"),
        ("board 2x2\npiece A\n##\npiece A\n##", 4, "already a piece A"),
        ("// Title\npiece A\n##", 2, "no board"),
        ("##\n##\n\npiece A\n##", 1, "above every heading"),
        ("board 2x2\nboard 2x2", 2, "a second board"),
        ("board\n\npiece A\n#", 1, "no picture"),
        ("board 2x2\npiece A\n..", 3, "no cells"),
        ("board 2x2\npiece\n##", 2, "no name"),
        ("board 2x2\npiece x2\n##", 2, "no name"),
        ("board 2x2\npiece A 2\n##", 2, "no number of copies"),
        ("board 2x2\npiece A x3..1\n##", 2, "runs upwards"),
        ("board 2x2\npiece A x99999999999999999999999\n##", 2, "no board has room"),
        ("board 2x2\npiece A\n##\n\n##", 5, "belongs to no section"),
        ("board 2x2\npiece A\n##\npeice B\n##", 4, "neither a heading nor a row"),
        ("board 2x3\npiece L\n#.\n##\nx2", 5, "belongs in the heading"),
        ("board 2x2\npieces pentacubes", 2, "the sets are"),
        ("piece A\n#\nboard 999x999", 3, "at most 40000"),
        ("board 2x2\npiece A\n##\nplaced\nAA", 5, "draw all of the board"),
        ("board 2x2\npiece A\n##\nplaced\n..\nBB", 6, "no piece is named 'B'"),
        ("board 2x2\npiece A\n##\nplaced\nAA\nA.", 5, "does not have the shape"),
        ("board 1x3\npiece A\n#\nplaced\nA.A", 5, "more often"),
        ("board 1x3\npiece A x2\n#\nplaced\nA..\nplaced\nA..", 7, "no free cell"),
        ("board 1x3\nempty\nempty", 3, "twice"),
        ("board 1x3\nempty\nXX.\nempty\n.XX", 4, "column 2 is named twice"),
        ("board 4x5\npiece T x*", 2, "write T4 or T5"),
        ("board 4x5\npiece Q", 2, "no known piece"),
        ("board\nLL#\n###\npiece L\n##\n#.", 1, "laid already"),
    ] {
        let error = read_puzzle(text.as_bytes(), &ReadOptions::new()).unwrap_err();
        assert!(error.to_string().contains(words), "{text}: {error}");
        assert_eq!(error.place().map(|place| place.line), Some(line), "{text}: {error}");
    }
}

#[test]
fn the_sets_have_their_known_sizes_and_go_together() {
    let sizes = [5, 12, 35, 7, 18, 60, 1, 2, 108, 369, 196, 704];
    for (set, size) in PieceSet::ALL.iter().zip(sizes) {
        assert_eq!(puzzle(&format!("board 9x9\npieces {set}")).pieces().len(), size, "{set}");
    }
    let both = puzzle("board 4x20\npieces tetrominoes\npieces pentominoes");
    let names = Vec::from_iter(both.pieces().iter().map(|piece| piece.name()));
    assert_eq!(names.join(" "), "I4 L4 O S T4 F I5 L5 N P T5 U V W X Y Z");
}

#[test]
fn several_puzzles_keep_their_own_titles_and_rules() {
    let read = |text: &str| {
        let all = boardcut::read::Source::read_all("f", text.as_bytes(), &ReadOptions::new());
        Vec::from_iter(all.unwrap().into_iter().map(|(name, it)| {
            let (board, pieces) = (it.board().unwrap(), it.header.and_then(|it| it.pieces));
            let title = it.title.clone().unwrap_or_default();
            format!("{name}: {title} {} {} {}", board.area(), board.grid(), pieces.unwrap_or(0))
        }))
    };
    let [two, four] = [2, 4].map(|pieces| format!("// boardcut: congruent, {pieces} pieces\n"));
    for (text, expected) in [
        ("##\n\n##\n".into(), &["f:  4 square 0"][..]),
        (
            "1,1\n1,1\n\n1,1,1\n1,1,1\n".into(),
            &["f, line 1:  4 square 0", "f, line 4:  6 square 0"],
        ),
        (
            format!("{two}\n// A\n##\n##\n// B\n{four}####\n"),
            &["f, line 4: A 4 square 2", "f, line 8: B 4 square 4"],
        ),
        (
            format!("{two}// grid: triangle\n###\n\n// The answer:\n// ABC\n// Cat\n##\n##\n"),
            &["f, line 3:  3 triangle 2", "f, line 8: Cat 4 square 0"],
        ),
        (
            format!("##\n##\n{two}\nMy fish\n\n###\n###\n"),
            &["f, line 1:  4 square 2", "f, line 7: My fish 6 square 0"],
        ),
    ] {
        assert_eq!(read(&text), expected, "{text}");
        assert_eq!(read(&text.replace('\n', "\r\n")), expected);
    }
}
