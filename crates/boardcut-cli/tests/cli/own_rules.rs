//! Files that state their rules, and marks that are symbols.

use std::fs;

use serde_json::json;

use crate::support::{answer, feed, json, run};

/// Only a mirror image halves it.
const ARCH: &str = "####\n#..#\n#..#\n";

#[test]
fn a_designed_file_needs_no_flags() {
    for job in [
        "6x6 --pieces 4 --marks ★●",
        "5x5 --remove-centre --pieces 2 --no-flip",
        "4x6 --pieces 4 --marks ○■",
        "4x6 --pieces 4 --marks 🔴🐈",
        "hexagon:2 --pieces 3 --marks ♥?",
        "hexagon:3 --grid hexagon --remove-centre --pieces 3 --marks ☆▲",
    ] {
        let command = format!("design {job} --seed 3");
        let (text, design) = (answer(&command), json(&command));
        assert_eq!(text.contains(", no-flip\n"), job.contains("--no-flip"), "{text}");
        let split = feed("split - --fixed --json", &text).json();
        assert_eq!((&split["pieces"], &split["fixed"]), (&design["pieces"], &design["fixed"]));
        assert!(split["solutions"].as_array().unwrap().contains(&design["solutions"][0]), "{text}");
        assert_eq!(feed("split - --unique --json", &text).json()["unique"], json!(true));
        let walls = feed("split - --style walls", &text).out;
        assert_eq!(feed("check -", &walls).status, 0, "{walls}");
    }
}

#[test]
fn flags_override_the_header() {
    let count = |header: &str, flags: &str| {
        feed(&format!("split - --count {flags}"), format!("// boardcut: {header}\n{ARCH}")).out
    };
    assert_eq!(count("congruent, 2 pieces", ""), "1\n");
    assert_eq!(count("congruent, 2 pieces, no-flip", ""), "0\n");
    assert_eq!(count("congruent, 2 pieces", "--no-flip"), "0\n");
    assert_eq!(count("congruent, 3 pieces", "--pieces 2"), "1\n");
    assert_eq!(count("unlike, no-flip", "--pieces 2"), "1\n");
    assert_eq!(count("congruent, 2 pieces, no-turn", "--flip"), "1\n");
}

#[test]
fn every_rule_of_a_header_can_be_turned_off() {
    for (command, rule, off, board) in [
        ("pack - --piece-set trominoes --count", "allow-empty", "--allow-empty=no", "####\n####"),
        ("pack - --piece-set trominoes --count", "most", "--most=no", "####\n####"),
        ("pack - --count", "dominoes", "--piece-set none", "board 2x3\n\npiece A x*\n#"),
        ("unlike - --threads 1", "chequered", "--chequered=no", "###\n###"),
        ("parity - --threads 1", "corner-diagonals", "--corner-diagonals=no", "###\n###\n###"),
    ] {
        let (plain, ruled) = (feed(command, board).out, format!("// boardcut: {rule}\n{board}"));
        assert_ne!(feed(command, &ruled).out, plain, "{rule}");
        assert_eq!(
            feed(&format!("{command} {off}"), &ruled).out.replace(", replaces-header", ""),
            plain,
            "{rule}"
        );
    }
}

#[test]
fn advice_names_the_flag_or_the_line_that_forbids_turning() {
    for command in ["split - -k 2", "split - -k 2 --unique", "pack -"] {
        let pieces = if command == "pack -" { "\npiece L x2\n##\n#.\n#.\n" } else { "" };
        let board = format!("{}{ARCH}{pieces}", if pieces.is_empty() { "" } else { "board\n" });
        for (header, flag, advice) in [
            ("", "--no-flip", "so leave out --no-flip."),
            ("", "--no-turn", "so leave out --no-turn."),
            (
                "// boardcut: no-flip\n",
                "",
                "so take 'no-flip' out of the header on line 1, or use --flip.",
            ),
            ("// boardcut: no-flip\n", "--no-turn", "so use --flip instead."),
        ] {
            let said = feed(&format!("{command} {flag}"), format!("{header}{board}")).err;
            assert!(said.contains(advice), "{command} {flag}: {said}");
        }
    }
}

#[test]
fn a_header_is_obeyed_however_it_is_typed() {
    for header in [
        "// Boardcut: congruent, 2 pieces, no-flip",
        "// boardcut: 2 pieces, no-flip",
        "// boardcut: congruent 2 pieces no flip",
        "//BOARDCUT : no-flip; 2 pieces.",
        "# boardcut: 2 pieces, no-turn",
        "\"// boardcut: congruent, 2 pieces, no-flip\",,",
    ] {
        let counted = feed("split - --count", format!("{header}\n{ARCH}"));
        assert_eq!((counted.status, &*counted.out), (1, "0\n"), "{header}: {}", counted.err);
    }
    for header in [
        "boardcut: no-flips",
        "boardcut: congruent, most",
        "2 pieces, no-flip",
        "boardcut no-flip",
        "boardcut:",
    ] {
        let refused = feed("split - -k 2", format!("// {header}\n{ARCH}"));
        assert!(refused.status == 2 && refused.err.contains("line 1"), "{header}: {}", refused.err);
    }
}

#[test]
fn every_solver_obeys_its_own_header_as_it_does_its_flags() {
    let puzzle = "board 2x4\npiece L x2\n###\n#..\n";
    for (command, header, flags, text) in [
        ("pack - --count --fixed", "packing, no-flip", "--no-flip", puzzle),
        ("pack - --count --fixed", "no-turn", "--no-turn", puzzle),
        (
            "pack - --count",
            "packing, tetrominoes, allow-empty",
            "--piece-set tetrominoes --allow-empty",
            "board 3x7",
        ),
        ("unlike -", "unlike, chequered, no-flip", "--chequered --no-flip", "####\n####\n####"),
        ("parity -", "parity, corner-diagonals", "--corner-diagonals", "####\n####\n####\n####"),
    ] {
        let answer = |flags: &str, header: &str| {
            feed(&format!("{command} {flags}"), format!("{header}\n{text}")).out
        };
        assert_eq!(answer("", &format!("// boardcut: {header}")), answer(flags, ""), "{header}");
        assert_ne!(answer("", ""), answer(flags, ""), "{header}");
    }
    let other = feed("split - -k 2", format!("// boardcut: packing, no-flip\n{ARCH}"));
    assert!(other.err.contains("is for another kind of puzzle"), "{}", other.err);
}

#[test]
fn check_holds_a_drawing_to_the_rules_of_its_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("arch.txt");
    for (header, status, words) in [
        ("2 pieces", 0, "Sound"),
        ("4 pieces", 1, "it has 2 pieces, and the puzzle asks for 4"),
        ("2 pieces, no-flip", 1, "only when turned over"),
    ] {
        fs::write(&path, format!("// boardcut: congruent, {header}\n{ARCH}")).unwrap();
        let checked = feed(&format!("check - --board {}", path.display()), "AABB\nA..B\nA..B\n");
        assert_eq!((checked.status, checked.out.contains(words)), (status, true), "{header}");
    }
}

#[test]
fn a_faulty_header_or_mark_is_named() {
    for rules in ["0 pieces", "four pieces", "2 pieces, 4 pieces"] {
        let refused = feed("split -", format!("// boardcut: congruent, {rules}\n{ARCH}"));
        assert!(refused.status == 2 && refused.err.contains("as in '4 pieces'"), "{}", refused.err);
    }
    assert!(run("split 4x4 --unique").err.contains("--pieces"));
    assert!(run("design 4x4 --pieces 2 --marks A|").err.contains("'|' cannot be a mark"));
}

#[test]
fn common_symbols_are_shapes_and_the_rest_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    assert_eq!(feed(&format!("draw --board - -o {}", path.display()), "★●#☃\n☃#●★\n").status, 0);
    let svg = fs::read_to_string(path).unwrap();
    assert_eq!(["★", "●", "☃", "<circle"].map(|it| svg.matches(it).count()), [0, 0, 2, 4]);
}

#[test]
fn a_cross_among_numbers_is_no_cell_in_a_drawing_and_in_doubt_on_a_board() {
    let checked = feed("check -", "112\n4X2\n433\n");
    assert!(checked.status == 0 && checked.err.contains("'X' is taken for no cell"));
    let told = feed("split - -k 2 --blank cell", "12X\nX12\n").err;
    assert!(told.contains("6 cells") && told.contains("2 of 'X'"), "{told}");
    for text in ["12X\nX12\n", "12X\n12X\n", "1X2\n1X2\n"] {
        let refused = feed("split - -k 2", text);
        assert!(refused.status == 2 && refused.err.contains("use --blank cell"), "{}", refused.err);
    }
}

#[test]
fn flat_topped_hexagons_are_refused_with_a_way_to_type_them() {
    let small = " __\n/  \\__\n\\__/  \\\n/  \\__/\n\\__/\n";
    let large =
        "  ___\n /   \\\n/     \\___\n\\     /   \\\n \\___/     \\\n     \\     /\n      \\___/\n";
    for art in [small, large] {
        for command in ["split -", "split - --grid hexagon", "check -"] {
            let refused = feed(command, art);
            assert!(refused.status == 2 && refused.err.contains("flat tops"), "{}", refused.err);
        }
    }
    assert!(feed("split - -k 3", "# #\n #\n").err.contains("3 hexagons"));
}

#[test]
fn an_answer_that_overrode_a_header_passes_its_check() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle.txt");
    for (text, job) in [
        ("// boardcut: 2 pieces, no-flip\n#....#\n######\n", "split --flip"),
        ("// boardcut: 2 pieces, no-flip\n#....#\n######\n", "split --flip --unique"),
        ("// boardcut: no-turn\nboard 2x3\n\npiece L x2\n#.\n##\n", "pack --flip"),
        ("// boardcut: packing, trominoes\nboard 1x2\n\npiece D\n##\n", "pack --piece-set none"),
    ] {
        fs::write(&path, text).unwrap();
        for format in ["", "--json"] {
            let found = answer(&format!("{job} {} {format}", path.display()));
            let checked = feed(&format!("check - --board {}", path.display()), found);
            assert_eq!(checked.status, 0, "{job}: {}{}", checked.out, checked.err);
        }
    }
    let shaded = answer("unlike 3x3 --chequered");
    let drawn = |flag| feed(&format!("draw - --style walls {flag}"), &shaded).out;
    assert_ne!(drawn("--chequered=no"), drawn(""));
}

#[test]
fn design_and_draw_heed_the_header_of_their_board() {
    let said = feed("design - --seed 1", "// boardcut: 2 pieces, no-flip\n#....#\n######\n").err;
    assert!(said.contains("take 'no-flip' out of the header on line 1"), "{said}");
    let drawn = feed("draw --board - --json", "// boardcut: packing, trominoes\nboard 2x3\n");
    assert_eq!(drawn.json()["figures"], 3, "{}", drawn.err);
}
