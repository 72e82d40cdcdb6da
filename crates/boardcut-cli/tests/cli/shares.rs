//! The rules of `split` beyond congruent pieces with marks.

use serde_json::json;

use crate::support::{answer, feed, json, run};

const NUMBERS: &str = "18 8 7 13\n16 7 4 13\n11 11 12 4\n";
const CUT: &str = "// cuts: r1c1-r1c2\n###\n###\n";

#[test]
fn numbers_are_added_only_when_that_is_asked() {
    let unasked = feed("split - -k 2", NUMBERS);
    assert!(unasked.status == 1 && unasked.err.contains("--sums"), "{}", unasked.err);
    let flagged = feed("split - -k 2 --sums --any-shape", NUMBERS).out;
    assert!(flagged.ends_with("AAAA\nABBB\nBBBB\n"), "{flagged}");
    let headed = feed("split -", format!("// boardcut: any-shape, sums, 2 pieces\n{NUMBERS}")).out;
    assert!(headed.ends_with("AAAA\nABBB\nBBBB\n"), "{headed}");
    // Without the rule, these would be a cell and a blank.
    assert_eq!(feed("split - -k 2 --sums --any-shape --fixed --count", "1 0\n0 1\n").out, "4\n");
}

#[test]
fn no_number_to_add_is_split_or_rounded() {
    let count = |board| feed("split - -k 2 --sums --any-shape --fixed --count", board);
    assert_eq!(count("11 11\n11 11\n").out, "2\n");
    for unclear in ["1,000 500\n300 200", "1.000;500\n300;200", "2 3\n1 2 2\n3 1 1", "1 -2\n3 2"] {
        assert_eq!(count(unclear).status, 2, "{unclear}");
    }
    assert!(feed("split - -k 3 --count", "1 2 3\n4 5 6\n7 8 9\n").err.contains("--sums"));
}

#[test]
fn each_way_to_give_a_cut_is_one_board() {
    for drawn in [
        "+--+--+--+\n|  |     |\n+  +     +\n|        |\n+--+--+--+\n",
        "+--+--+--+\n|  #  |  |\n+--+--+--+\n|  |  |  |\n+--+--+--+\n",
        CUT,
        "// given cuts: r1c1 - r1c2\n###\n###\n",
        "// Walls r1c1-r1c2 r1c2-r1c1\n###\n###\n",
        "// cuts:\n// r1c1-r1c2\n###\n###\n",
    ] {
        assert_eq!(feed("read -", drawn).out, CUT);
        assert!(feed("split - -k 2 --fixed", drawn).out.ends_with("\nABB\nAAB\n"));
    }
    for list in ["r1c1-r2c2", "1,1-1,2", "B1-C1"] {
        let refused = feed("read -", format!("// cuts: {list}\n###\n###\n"));
        assert!(refused.status == 2 && refused.err.contains("line 1"), "{}", refused.err);
    }
}

#[test]
fn a_closed_wall_may_be_a_hole() {
    let ring =
        "+--+--+--+\n|        |\n+  +--+  +\n|  |  |  |\n+  +--+  +\n|        |\n+--+--+--+\n";
    let asked = feed("split - -k 2", ring);
    assert_eq!(asked.status, 2);
    assert!(asked.err.contains("8 cells") && asked.err.contains("4 given cuts"), "{}", asked.err);
}

#[test]
fn check_holds_a_drawing_to_each_rule() {
    let folder = tempfile::tempdir().unwrap();
    let status = |board: &str, drawing: &str| {
        let path = folder.path().join("board.txt");
        std::fs::write(&path, board).unwrap();
        feed(&format!("check - --board {}", path.display()), drawing).status
    };
    let sums = format!("// boardcut: any-shape, sums\n{NUMBERS}");
    assert_eq!([status(&sums, "AAAA\nABBB\nBBBB"), status(&sums, "AAAA\nAABB\nBBBB")], [0, 1]);
    assert_eq!([status(CUT, "ABB\nAAB"), status(CUT, "AAB\nABB")], [0, 1]);
    let loose = "// boardcut: any-shape\n####\n####\n";
    assert_eq!([status(loose, "AABC\nDDBC"), status(loose, "AAAB\nAABB")], [0, 1]);
    assert_eq!(feed("check -", answer("split 4x4 -k 4 --any-shape")).status, 0);
}

#[test]
fn no_command_ignores_a_rule() {
    let loose = "// boardcut: any-shape, 2 pieces\n####\n####\n";
    for board in [loose, CUT] {
        for command in ["design - -k 2", "split - -k 2 --explain", "split - -k 2 --hint step"] {
            let refused = feed(command, board);
            assert_eq!(refused.status, 2, "{command}: {}", refused.err);
        }
    }
    for command in ["pack - --piece-set trominoes", "unlike -", "parity -", "count halves -"] {
        let refused = feed(command, CUT);
        assert!(refused.status == 2 && refused.err.contains("cuts"), "{command}: {}", refused.err);
    }
}

#[test]
fn the_table_by_shape_adds_up_to_the_count() {
    let reply = json("split 4x6 -k 4 --by shape --count");
    let classes = reply["classes"].as_array().unwrap();
    let ways = classes.iter().map(|it| it["count"].as_str().unwrap().parse::<u32>().unwrap());
    assert_eq!((classes.len(), ways.sum::<u32>(), &reply["distinct"]), (8, 15, &json!("15")));
    assert_eq!(run("split 4x6 -k 4 --by shape --any-shape").status, 2);
}
