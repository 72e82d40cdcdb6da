use boardcut::count::Family;
use boardcut::draw::{Figure, Style};
use boardcut::error::ErrorKind;
use boardcut::grid::Convention;
use boardcut::list::Listing;
use boardcut::read::{ReadOptions, read_board, read_drawings};
use boardcut::search::Control;

use crate::oracle::cut_of;

const SHAPE: &str = "###.\n####\n.#.#\n";
const MARKED: &str = "A###\n##B#\nB##A\n";

fn board_with(text: &str, options: &ReadOptions) -> String {
    read_board(text.as_bytes(), options)
        .unwrap_or_else(|error| panic!("{text}\n{error}"))
        .board
        .to_string()
}

fn board(text: &str) -> String {
    board_with(text, &ReadOptions::new())
}

/// `SHAPE` with other symbols and separators.
fn typed(cell: &str, blank: &str, between: &str) -> String {
    let row = |line: &str| {
        line.chars().map(|c| if c == '#' { cell } else { blank }).collect::<Vec<_>>().join(between)
    };
    SHAPE.lines().map(|line| row(line) + "\n").collect()
}

/// The same text, as editors, chats and people pass it on.
fn wrappings(text: &str) -> Vec<String> {
    let each_line = |before: &str, after: &str| {
        text.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>()
    };
    vec![
        text.to_owned(),
        text.trim_end_matches('\n').to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}\n\n{text}\n\n"),
        format!("Cut this into three parts:\n{text}"),
        format!("Puzzle 12\n\n{text}\nGood luck, everyone!\n"),
        format!("# My first board\n{text}"),
        format!("My shape\n{text}"),
        format!("T shape\n{text}"),
        format!("No. 289\n{text}"),
        format!("# Exported: 2025-02-12\n# Exported by: me\n{text}"),
        format!("Try this one\n```text\n{text}```\nand tell me"),
        format!("// a comment\n{}", each_line("", " // more")),
        each_line("    ", "  "),
        each_line("> ", ""),
    ]
}

#[test]
fn any_sensible_symbols_and_separators_give_the_same_board() {
    let pairs = [
        ("#", "."),
        ("X", "."),
        ("x", "-"),
        ("1", "0"),
        ("*", "."),
        ("O", "_"),
        ("X", "O"),
        ("■", "□"),
        ("⬛", "⬜"),
    ];
    let more = [
        ("🟥", "⬜"),
        ("█", "░"),
        ("@", "·"),
        ("A", "."),
        ("⬛\u{fe0f}", "⬜\u{fe0f}"),
        ("⬜", "⬛"),
    ];
    for (cell, blank) in pairs.into_iter().chain(more) {
        for between in ["", " ", ",", ", ", ";", "\t", "|"] {
            for text in wrappings(&typed(cell, blank, between)) {
                assert_eq!(board(&text), SHAPE, "{text}");
            }
        }
    }
}

#[test]
fn a_puzzles_heading_is_no_row() {
    for heading in ["board\n", "board\n\n", "BOARD:\n", "// Title\nboard\n", "board 3x4\n"] {
        assert_eq!(board(&format!("{heading}{SHAPE}")), SHAPE, "{heading}");
    }
    assert_eq!(board("board 2x3\n"), "###\n###\n");
}

#[test]
fn alternating_dark_and_light_squares_are_colours() {
    assert_eq!(board("⬜⬛⬜\n⬛⬜⬛\n"), "wbw\nbwb\n");
    assert_eq!(board("■□■\n□■.\n"), "bwb\nwb.\n");
}

#[test]
fn other_layouts_give_the_same_board() {
    for text in [
        &typed("X", " ", ""),
        &typed("X", " ", " "),
        &typed("⬛", "  ", ""),
        &typed("[]", "  ", ""),
        &typed("[x]", "[ ]", ""),
        &typed("x", "", ","),
        &typed("\"x\"", "\"\"", ";"),
        &typed("TRUE", "FALSE", "\t"),
        &typed("1.0", "0.0", ","),
        &typed("1E+00", "0.000e+00", " "),
        &typed("1,0", "0,0", ";"),
        "[\"\\u25a0\\u25a0\\u25a0\\u25a1\", \"■■■■\", \" \\u25a0 \\u25a0\"]\n",
        "{\"name\": \"mine\", \"rows\": [[1,1,1,0],[1,1,1,1],[0,1,0,1]]}\n",
        "┌┬┬┐\n├┼┼┼┐\n└┼┼┼┤\n └┘└┘\n",
        &SHAPE.replace('\n', "\n\n"),
        "[[1, 1, 1, 0], [1, 1, 1, 1], [0, 1, 0, 1]]\n",
        "board = [[1, 1, 1, 0],\n  [1, 1, 1, 1],\n  [0, 1, 0, 1]]\n",
        "[[1 1 1 0]\n [1 1 1 1]\n [0 1 0 1]]\n",
        "[[true,true,true,false],[true,true,true,true],[false,true,false,true]]\n",
        "[\"###.\", \"####\", \".#.#\"]\n",
        "rows = [\n  '### ',\n  '####',\n  ' # #',\n]\n",
        "[1 1 1 0; 1 1 1 1; 0 1 0 1]\n",
        "int board[3][4] = {{1, 1, 1, 0}, {1, 1, 1, 1}, {0, 1, 0, 1}};\n",
        "array([[1., 1., 1., 0.],\n  [1., 1., 1., 1.],\n  [0., 1., 0., 1.]], dtype=float32)\n",
        "+----+\n|###.|\n|####|\n|.#.#|\n+----+\n",
        "3 # # # .\n2 # # # #\n1 . # . #\n  a b c d\n",
        "[ 1][ 2][ 3][XX]\n[ 4][ 5][ 6][ 7]\n[XX][ 8][XX][ 9]\n",
        " ________\n|  |  |  |\n|__|__|__|__\n|  |  |  |  |\n|__|__|__|__|\n   |  |  |  |\n   |__|  |__|\n",
        "+--+--+--+\n|..|..|..|\n+--+--+--+--+\n|..|..|..|..|\n+--+--+--+--+\n   |..|  |..|\n   +--+  +--+\n",
        " 1234\n1###.\n2####\n3.#.#\n",
        "|   | A | B | C | D |\n|---|---|---|---|---|\n| 1 | x | x | x |   |\n| 2 | x | x | x | x |\n| 3 |   | x |   | x |\n",
        "|XXX.|\n|XXXX|\n|.X.X|\n",
        "###./####/.#.#\n",
        &typed("🟦", "⬛", ""),
        "(0,0) (0,1) (0,2) (1,0) (1,1) (1,2) (1,3) (2,1) (2,3)\n",
        "[[5,5],[5,6],[5,7],[6,5],[6,6],[6,7],[6,8],[7,6],[7,8]]\n",
        "| | | | |\n|---|---|---|---|\n| x | x | x | |\n| x | x | x | x |\n| | x | | x |\n",
        ",A,B,C,D\n1,x,x,x,\n2,x,x,x,x\n3,,x,,x\n",
        "+--+--+--+\n|  |  |  |\n+--+--+--+--+\n|  |  |  |  |\n+--+--+--+--+\n   |  |  |  |\n   +--+  +--+\n",
    ] {
        wrappings(text).iter().for_each(|text| assert_eq!(board(text), SHAPE, "{text}"));
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{SHAPE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_board(&utf16, &ReadOptions::new()).unwrap().board.to_string(), SHAPE);
}

#[test]
fn marks_survive() {
    for text in [
        MARKED,
        "A...\n..B.\nB..A\n",
        " _ _ _ _\n|A|_|_|_|\n|_|_|B|_|\n|B|_|_|A|\n",
        ".-.-.-.-.\n|A| | | |\n:-+-+-+-:\n| | |B| |\n:-+-+-+-:\n|B| | |A|\n'-'-'-'-'\n",
        "A 0 0 0\n0 0 B 0\nB 0 0 A\n",
        "A,,,\n,,B,\nB,,,A\n",
        "+-+-+-+-+\n|A| | | |\n+-+-+-+-+\n| | |B| |\n+-+-+-+-+\n|B| | |A|\n+-+-+-+-+\n",
    ] {
        wrappings(text).iter().for_each(|text| assert_eq!(board(text), MARKED, "{text}"));
    }
    let words = " lion     #     #\n    #     # crown\ncrown     #  lion\n";
    for text in ["lion,,\n,,crown\ncrown,,lion\n", "lion . .\n. . crown\ncrown . lion\n", words] {
        wrappings(text).iter().for_each(|text| assert_eq!(board(text), words, "{text}"));
    }
    // A row of words is no prose, even where a blank line or the edge leaves it alone.
    assert_eq!(board("lion,,\n\n,,crown\n\ncrown,,lion\n"), words);
    assert_eq!(board("ant . .\n. . .\n. . bee\n"), "ant   #   #\n  #   #   #\n  #   # bee\n");
    assert_eq!(board("\t\t\t\nA\t\tA\t\n\t\t\t\n"), "####\nA#A#\n####\n");
}

#[test]
fn errors_point_at_the_line_and_column() {
    let place = |error: boardcut::Error| error.place().map(|place| (place.line, place.column));
    for (text, expected) in [
        (&b"##\n#\xff#"[..], (2, 2)),
        (b"##\n##\n\n##\n##", (4, 1)),
        (b"x,x\nx,\"x", (2, 3)),
        (b"(0,0), (0,1),\n(1,1), (0,1)", (2, 8)),
        (b"[[1,1],\n [1,1", (2, 2)),
    ] {
        assert_eq!(place(read_board(text, &ReadOptions::new()).unwrap_err()), Some(expected));
    }
    for (text, expected) in [
        ("AAB\nAB?\nCCC", (2, 3)),
        ("A A B\nD  B\nD C C", (2, 1)),
        ("+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+", (2, 4)),
        ("+--+--+\n|   | |\n+--+--+", (2, 5)),
        ("+--+--+\n|  |  |", (2, 1)),
    ] {
        assert_eq!(place(read_drawings(text.as_bytes()).unwrap_err()), Some(expected), "{text}");
    }
}

#[test]
fn a_junction_among_the_squares_is_refused() {
    let text = "┌───────┬───┐\n│       ┤   │\n│   ├───┴───┤\n│   │       │\n└───┴───────┘";
    assert!(read_board(text.as_bytes(), &ReadOptions::new()).unwrap_err().place().is_some());
    assert!(read_drawings(text.as_bytes()).unwrap_err().place().is_some());
}

#[test]
fn boards_past_the_limits_are_refused() {
    let wide_and_tall = format!("{}\n{}", "#".repeat(2000), "#\n".repeat(2000));
    for text in [
        "#".repeat(40_001),
        wide_and_tall,
        " ".repeat(5 << 20),
        "(0,0),(2000000000,2000000000)".into(),
    ] {
        assert_eq!(
            read_board(text.as_bytes(), &ReadOptions::new()).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
    assert_eq!(board(&format!("{}\n", "#".repeat(200)).repeat(200)).len(), 201 * 200);
}

#[test]
fn drawings_read_alike_in_every_hand() {
    let expected = read_drawings(b"ABB\nA.C\nDDC").unwrap().all.remove(0).dissection;
    for text in [
        "a b b\na   c\nd d c\n",
        "1,2,2\n1,,3\n4,4,3\n",
        "10 11 11\n10  . 12\n13 13 12\n",
        "[[0, 1, 1], [0, null, 2], [3, 3, 2]]\n",
        " _____\n| |___|\n|_|_| |\n|___|_|\n",
        "+--+--+--+\n|  |     |\n+  +--+--+\n|  |  |  |\n+--+--+  +\n|     |  |\n+--+--+--+\n",
        "._._._.\n| |___|\n|_|_| |\n|___|_|\n",
        "*--*--*--*\n|  |     |\n*  *--*--*\n|  |  |  |\n*--*--*  *\n|     |  |\n*--*--*--*\n",
        "A·B·B\nA· ·C\nD·D·C\n",
        "1 2 2\n1 X 3\n4 4 3\n",
        "ABB  BBA\nA.C  C.A\nDDC  CDD\n",
        "🟥🟦🟦\n🟥⬜🟩\n🟨🟨🟩\n",
    ] {
        for text in wrappings(text) {
            let found =
                read_drawings(text.as_bytes()).unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(cut_of(&found.all[0].dissection), cut_of(&expected), "{text}");
        }
    }
}

#[test]
fn what_is_printed_reads_back() {
    for (family, size) in [
        (Family::Halves, "5"),
        (Family::Halves, "1x2"),
        (Family::Halves, "4x7"),
        (Family::Quarters, "2"),
        (Family::Quarters, "6"),
    ] {
        let listing = Listing::new(family, size.parse().unwrap(), Convention::Fixed).unwrap();
        for solution in listing.sample(200, 1, &Control::new()).unwrap() {
            for style in [Style::Letters, Style::Walls] {
                let text = Figure::from(&solution).text(style, false);
                let found = read_drawings(text.as_bytes()).unwrap().all.remove(0).dissection;
                assert_eq!(cut_of(&found), cut_of(solution.dissection()), "{text}");
            }
        }
    }
}
