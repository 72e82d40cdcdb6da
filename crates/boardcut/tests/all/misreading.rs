//! Text that could pass for cells is read rightly, or refused; and what is written is read back.

use boardcut::error::Remedy;
use boardcut::grid::Board;
use boardcut::read::{
    Blank, ReadOptions, Source, read_board, read_drawings, read_puzzle, write_board, write_title,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn board(text: &str) -> Result<String, String> {
    let source = Source::read(text.as_bytes(), &ReadOptions::new()).map_err(|it| it.to_string())?;
    source.board().map(Board::to_string).map_err(|error| error.to_string())
}

#[test]
fn a_title_or_a_size_is_no_row() {
    let above = ["My shape", "shape", "SHAPE", "No. 289", "2 4", "2 x 4", "Shape,,,"];
    for (line, gap) in above.into_iter().flat_map(|line| [(line, "\n"), (line, "\n\n")]) {
        for row in ["####\n", "x,x,x,x\n"] {
            let text = format!("{line}{gap}{row}{row}");
            assert_eq!(board(&text).as_deref(), Ok("####\n####\n"), "{text}");
        }
    }
    assert_eq!(board("[ 1 ;111; 1 ]").as_deref(), Ok(".#.\n###\n.#.\n"));
    assert_eq!(board("2 3\n1 1 1\n1 0 1\n").as_deref(), Ok("###\n#.#\n"));
    assert_eq!(board("1 1\n1 1 1 1\n").as_deref(), Ok("##..\n####\n"));
}

#[test]
fn a_size_may_be_typed_in_any_usual_way() {
    for text in ["2x3", "2 x 3", "2*3", "2 by 3", "2×3", "2X3"] {
        assert_eq!(board(text).as_deref(), Ok("###\n###\n"), "{text}");
        assert_eq!(
            Source::size(text, &ReadOptions::new()).unwrap().unwrap().puzzle.board().area(),
            6,
            "{text}"
        );
    }
}

#[test]
fn what_is_no_board_is_refused_with_the_cause() {
    for (text, words) in [
        ("<?xml version=\"1.0\"?>\n<puzzle>\n<voxel x=\"1\">##</voxel></puzzle>", "BurrTools"),
        ("<table><tr><td>x</td></tr></table>", "XML or HTML"),
        ("| dominoes\nA B 00 01 10 11\nA 00 01\nA 10 11\nB 00 01\nB 10 11", "DLX"),
        ("D:xDim=2:yDim=1:zDim=1\nC:name=A:type=M:layout=0 0 0, 1 0 0\n~D", "polycube"),
        ("{\"saved\":[[[0,0],[1,0]]],\"size\":7,\"region\":[[0,0],[1,0]]}", "JSON object"),
        ("0:\n##\n#.\n\n2x3: 2\n", "Advent of Code"),
        ("x = 3, y = 2\n2ob$3o!", "RLE"),
        ("Q1\n####\n####", "look like a heading"),
        ("A,B,C,D\nx,x,x,x\nx,x,x,x", "look like a heading"),
        ("4 4\n####\n####", "looks like a size"),
        ("XX.\n.XX\nX = wall", "a legend"),
        ("<<>>\n^^<>", "line 1, column 1: expected a cell, a blank or a mark, but found '<'"),
        (
            "####\n#L,#\n#L##\n####",
            "line 2, column 3: expected a cell, a blank or a mark, but found ','",
        ),
        ("#,##\n##,#\n####", "line 1, column 2: expected a cell, a blank or a mark, but found ','"),
        ("..,.\n.##.\n.##,", "line 1, column 3: expected a cell, a blank or a mark, but found ','"),
        ("x,#DIV/0!\nx,x", "but found '#DIV/0!'"),
        ("####\n##;#", "line 2, column 3: expected a cell, a blank or a mark, but found ';'"),
        ("\"a;b\",x\nx,x", "but found 'a;b'"),
        ("A G F\nI E B\nD C H", "only one cell has the mark 'A'"),
        ("(0,0), (4,0), (4,2), (0,2)", "corners of an outline"),
        ("4\n0 0\n3 0\n3 2\n0 2", "corners of an outline"),
        ("(0,0), (0,1), (0,3)", "its cells fall into 2 parts"),
        ("1 1 A\n1 2 B\n2 1 B\n2 2 A", "a row, a column and a value"),
        ("[{\"x\":0,\"y\":0},{\"x\":1,\"y\":0}]", "with no keys"),
        (" _______\n|       |\n|    ___|\n|   |\n|___|", "more than one way"),
        ("x x    x x\nx      x", "evenly spaced"),
        ("2 2\n1 1\n1 1\n3 1\n1 1 0\n0 0", "3 entries in every row"),
        ("1 X X .\n2 X X .\n3 X X X\n4 X X X", "It may be"),
        ("1234\nXX..\nXX..\nXXXX", "It may be"),
        (" * X X .\n * X X X", "look like a heading"),
        ("#12\n##..\n####", "look like a heading"),
        ("1,1,1,1\n1,?,?,1\n1,1,1,1", "more than one way"),
        ("WAHR,WAHR,WAHR\nWAHR,FALSCH,FALSCH", "more than one way"),
        ("+---+---+\n|///|   |\n+---+---+\n|   |   |\n+---+---+", "more than one way"),
        ("board 4x4\npiece L 4\n#.\n##", "no number of copies"),
        ("// rules: 2 pieces, no flip\n##", "looks like a header"),
        ("// grid: octagon\n##", "choose from square"),
    ] {
        let error = board(text).expect_err(text);
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn rival_readings_are_shown_with_their_settings() {
    for (text, expected) in [
        ("....\n.GG.\n....", &["blank hole: ##/", "blank cell: ####/#GG#/####/"][..]),
        (
            "1221\n1XX1\n1221",
            &["blank hole: 1221/1..1/1221/", "blank cell: // boardcut: board/1221/1XX1/1221/"],
        ),
        ("[\"████\", \"████\"]", &["cell-width 1: ####/####/", "cell-width 2: ##/##/"]),
        ("X..\n...\n..X", &["blank cell: X##/###/##X/", "cell .: .##/###/##./"]),
        (
            "// grid: triangle\n.#.\n###\n###\n.#.",
            &[
                "form characters: // boardcut: board/// grid: triangle/.#./###/###/.#./",
                "form inverted: // grid: triangle/..#./.###/.###/..#./",
            ],
        ),
    ] {
        let error = read_board(text.as_bytes(), &ReadOptions::new()).unwrap_err();
        let Some(Remedy::Choose(rivals)) = error.remedy() else { panic!("{text}: {error}") };
        let shown = rivals.iter().map(|rival| {
            let [(name, value)] = &rival.settings[..] else { panic!("{text}: {error}") };
            format!("{name} {value}: {}", rival.picture.replace('\n', "/"))
        });
        assert_eq!(Vec::from_iter(shown), expected);
    }
}

#[test]
fn the_plain_form_is_never_doubted() {
    for text in ["#.#\n.#.\n", "x##\n###\n", "####..\n##..##\n", "#?#\n#*#\n", "LLLL\n####\n"] {
        assert_eq!(board(text).as_deref(), Ok(text));
    }
}

#[test]
fn no_row_of_a_wrong_answer_is_lost() {
    for text in ["AABBE\nCCDD.\nFFGG.\n", "Aabb\nccdd\neeff\n", "AABB\nCCDD\nEFFG\n"] {
        let drawn = read_drawings(text.replace('.', "").as_bytes())
            .map(|it| it.all[0].dissection.to_string());
        assert!(
            drawn.as_ref().map_or(text.contains('.'), |drawn| drawn == text),
            "{text}{drawn:?}"
        );
    }
    for text in
        ["A A B\n\nA B B", "AAB\nABB\n---\nABB\nAAB", "🟥🟥🟦🟦\n⬜⬜⬜⬜", "3 2\n1 1\n1 2\n2 3"]
    {
        assert!(read_drawings(text.as_bytes()).is_err(), "{text}");
    }
    for (text, pieces) in
        [("2 3\n1 1 2\n1 2 2", 2), ("⬛⬛⬜\n⬛⬜⬜", 2), ("// boardcut: board\nXaaX\nbbcc", 4)]
    {
        assert_eq!(
            read_drawings(text.as_bytes()).unwrap().all[0].dissection.pieces(),
            pieces,
            "{text}"
        );
    }
}

#[test]
fn a_hole_in_a_drawing_is_never_taken_for_a_piece() {
    let ring = |inside: &str| {
        format!(
            "+--+--+--+--+\n|           |\n+  +--+--+--+\n|  |{inside}|  |\n+--+--+--+  +\n|           |\n+--+--+--+--+"
        )
    };
    let pieces =
        |text: &str| read_drawings(text.as_bytes()).map(|it| it.all[0].dissection.pieces());
    assert_eq!([ring("#####"), ring("C    ")].map(|text| pieces(&text)), [Ok(2), Ok(3)]);
    for text in [&ring("     "), "XaaX\nbbcc", "0 1 1 0\n2 2 3 3"] {
        assert!(matches!(pieces(text).unwrap_err().remedy(), Some(Remedy::Choose(_))), "{text}");
    }
    assert!(pieces(&ring("X  X ")).is_err());
    let lettered = "+-+-+-+-+\n|A|A|A|A|\n+-+-+-+-+\n|A|   |B|\n+-+-+-+-+\n|A|B|B|B|\n+-+-+-+-+";
    assert_eq!([lettered, "AA AA BB\nAA BB BB"].map(pieces), [Ok(2), Ok(2)]);
    assert_eq!(pieces("...1.1.2\n...1.2.2"), Ok(2));
}

#[test]
fn drawings_side_by_side_are_several() {
    let walls =
        "+--+--+  +--+--+\n|  |  |  |     |\n+  +  +  +--+--+\n|  |  |  |     |\n+--+--+  +--+--+";
    for text in ["AB AA\nAB BB", "A B   A A\nA B   B B", "AB\tAA\nAB\tBB", walls] {
        let all = read_drawings(text.as_bytes()).unwrap().all;
        let all = Vec::from_iter(all.iter().map(|drawing| drawing.dissection.to_string()));
        assert_eq!(all, ["AB\nAB\n", "AA\nBB\n"], "{text}");
    }
}

#[test]
fn boards_and_titles_read_back_as_they_were_written() {
    let mut random = ChaCha8Rng::seed_from_u64(14);
    let labels = ["X", "O", "x", "0", "1", "2", "S", "h", "a", "é", "none", "board", "10", "XX"];
    let scraps = ["Q&A", ";", ",", " ", "\"", "#", ":", "\u{2028}", "\u{85}", "\n", "//", "*", "é"];
    for _ in 0..3000 {
        let (rows, columns) = (random.random_range(1..4), random.random_range(1..5));
        let mut kinds = Vec::from_iter(labels.choose_multiple(&mut random, 3).map(|&it| Some(it)));
        kinds.truncate(random.random_range(1..4));
        kinds.extend(random.random_bool(0.5).then_some(None));
        let cells = (0..rows * columns).filter_map(|place| {
            let label = *kinds.choose(&mut random)?;
            (place == 0 || random.random_bool(0.9))
                .then_some(((place / columns, place % columns), label))
        });
        let written = Board::from_labelled_cells(cells).unwrap();
        let opening = ["A", "grid: hex", "Boardcut: 2 pieces", "title: grid: triangle "]
            .choose(&mut random)
            .unwrap();
        let title = format!(
            "{opening}{}",
            String::from_iter(scraps.choose_multiple(&mut random, 4).copied())
        );
        let text = write_title(&title) + &write_board(&written);
        let reading = read_board(text.as_bytes(), &ReadOptions::new()).expect(&text);
        assert_eq!(reading.board, written, "{text}");
        let spaced = title.replace(['\u{2028}', '\u{85}', '\n'], " ");
        assert_eq!(reading.title.as_deref(), Some(spaced.trim()), "{text}");
    }
    assert_eq!(board("// one\u{2028}two\u{85}AB\n##\n").as_deref(), Ok("##\n"));
    assert_eq!(board("// one\u{2028}##\u{2028}#.").as_deref(), Ok("##\n#.\n"));
    let marks = read_board(b"XOXO\nOXOX", &ReadOptions::new().blank(Blank::Cell)).unwrap().board;
    assert_eq!(marks.to_string(), "XOXO\nOXOX\n");
}

#[test]
fn notes_and_numbers_beside_the_rows_are_refused() {
    for (text, fault) in [
        ("#### <- top\n####\n####", "found '<'"),
        ("####\n####\n#### bottom row", "a note beside it"),
        ("1 ####\n2 ####\n3 ####", "fall into 2 parts"),
        ("1: ####\n2: ####", "found ':'"),
        ("0,1,2\n1,1,1\n1,1,1", "look like a heading"),
        ("// grid: hexagon\n####", "not rows of hexagons"),
        ("// grid: hexagon\nboard hexagon:2\npiece a x2\n###", "not rows of hexagons"),
    ] {
        let reading = Source::read(text.as_bytes(), &ReadOptions::new().packing(true));
        let error = reading.expect_err(text).to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
    assert_eq!(board("## My shape\n\n##\n##").as_deref(), Ok("##\n##\n"));
    assert_eq!(board("■\u{3000}\u{3000}■\n■■■■").as_deref(), Ok("#..#\n####\n"));
}

#[test]
fn a_colour_may_have_the_name_of_a_piece() {
    let puzzle = crate::packings::puzzle("board\nA##\n###\npiece A\nA#\npiece B x2\n##\n");
    assert_eq!((puzzle.board().label(0, 0), puzzle.start().pieces().len()), (Some("A"), 0));
}

#[test]
fn a_solvers_lone_centre_is_a_piece() {
    let walls = "+---+---+---+\n|           |\n+   +---+---+\n|   |   |   |\n+---+---+   +\n|           |\n+---+---+---+";
    let pieces = |text: &str| read_drawings(text.as_bytes()).unwrap().all[0].dissection.pieces();
    assert_eq!([walls, &format!("// boardcut: packing\n{walls}")].map(pieces), [2, 3]);
}

#[test]
fn a_faulty_size_is_not_taken_for_a_missing_board() {
    let error =
        read_puzzle(b"board 300x300\npiece a\n##", &ReadOptions::new()).unwrap_err().to_string();
    assert!(error.contains("line 1") && error.contains("at most 40000"), "{error}");
}
