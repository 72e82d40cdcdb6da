use serde_json::json;

use crate::support::{answer, feed, json, run};

// Dudeney's nos. 289 and 291, with his answers.
const LIONS: [&str; 2] = [
    "######\n#LLL##\n##CC##\n##CC##\nL#####\n######\n",
    "AABBBB\nAABCBB\nABBCCC\nAAADDC\nDDADCC\nDDDDCC\n",
];
const LAMA: &str =
    "G#######\n#G######\n##G#####\n###G####\n########\n########\n########\n########\n";

#[test]
fn dudeneys_puzzles_are_unique() {
    for flags in ["", "--no-flip"] {
        let lions = feed(&format!("split - --pieces 4 {flags}"), LIONS[0]);
        assert_eq!(lions.out.split_once('\n').unwrap().1, LIONS[1]);
        assert!(
            lions.err.contains(": 1 solution,") && lions.err.contains("4 of 'L'"),
            "{}",
            lions.err
        );
        let lama = feed(&format!("split - --pieces 4 --json {flags}"), LAMA).json();
        assert_eq!(
            [&lama["distinct"], &lama["fixed"], &lama["complete"]],
            [&json!("1"), &json!("2"), &json!(true)]
        );
        assert_eq!(lama["solutions"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn counts_leave_out_the_solutions() {
    assert_eq!(answer("split 6x8 --pieces 4 --count"), "145\n");
    assert_eq!(answer("split 5x5 -k 2 --count --fixed --remove-center"), "60\n");
    assert_eq!(answer("split 2x3 --count --fixed"), "2 3\n3 3\n6 1\n");
    let counted = json("split 2x3 --count");
    assert_eq!(
        (counted.get("solutions"), &counted["fixed"], &counted["by_pieces"][1]["pieces"]),
        (None, &json!("7"), &json!(3))
    );
}

#[test]
fn no_solution_comes_with_its_reason() {
    for (flags, board, reason) in [
        ("-k 4", "###\n###", "6 cells cannot be shared"),
        ("-k 2", "x##\n###", "1 mark 'x'"),
        ("-k 2", "###\n###\n###", "--remove-centre"),
        ("-k 2 --no-flip", "######\n#....#", "turned over"),
        ("-k 2", "###.#", "in 2 parts"),
        ("-k 2", "###\n.#.", "complete search"),
    ] {
        let none = feed(&format!("split - --json {flags}"), board);
        assert_eq!(
            (none.status, &none.json()["fixed"], &none.json()["solutions"]),
            (1, &json!("0"), &json!([]))
        );
        assert!(
            none.err.contains(reason) && none.json()["reason"].as_str().unwrap().contains(reason),
            "{}",
            none.err
        );
    }
}

#[test]
fn limits_leave_the_result_incomplete() {
    let limited = json("split 40x50 -k 2 --limit 2");
    assert_eq!(
        [&limited["complete"], &limited["distinct"], &limited["found"]],
        [&json!(false), &json!(null), &json!("2")]
    );
    assert_eq!(json("split 40x50 -k 2 --limit 2 --count")["complete"], false);
    for flags in ["--count", ""] {
        let stopped = run(&format!("split 30x30 -k 2 --time-limit 0.1s --json {flags}"));
        assert_eq!((stopped.status, &stopped.json()["fixed"]), (3, &json!(null)));
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_the_json_properly() {
    use crate::child::Start;

    let output = crate::support::command("split 30x30 -k 2 --json").start().unwrap().signal("INT");
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &json["complete"]), (Some(3), &false.into()));
}

#[test]
fn check_reads_whatever_split_prints() {
    for arguments in
        ["4x6", "4x6 --style walls", "10x12 -k 60 --limit 3", "10x12 -k 60 --limit 3 --style walls"]
    {
        assert_eq!(feed("check -", answer(&format!("split {arguments}"))).status, 0, "{arguments}");
    }
    let walls = feed("split - -k 4 --style walls", LIONS[0]).out;
    assert!(
        feed("check -", walls).out.starts_with("Sound: 4 connected, congruent pieces of 9 cells")
    );
}

#[test]
fn every_way_of_asking_gives_the_same_reason() {
    let reason = "there is one if pieces may be turned over, so leave out --no-flip";
    for flag in ["", "--count", "--unique", "--hint"] {
        let run = feed(&format!("split - -k 2 --no-flip --json {flag}"), "#....#\n######");
        assert_eq!((run.status, run.json()["reason"].as_str()), (1, Some(reason)), "{flag}");
        assert!(run.err.contains(reason), "{flag}");
    }
}

#[test]
fn mirror_images_may_count_apart_and_pieces_may_only_slide() {
    assert_eq!(answer("count halves 6 --convention rotation"), "509\n");
    assert_eq!(json("split 6x6 -k 2 --convention rotation --count")["count"], "509");
    assert_eq!(answer("split 4x4 -k 4 --no-turn --fixed --count"), "3\n");
    let turned = feed("check - --no-turn", "AAB\nABB");
    assert!(turned.status == 1 && turned.out.contains("only when turned"), "{}", turned.out);
}

#[test]
fn other_grids_go_through_check_in_every_form() {
    for board in
        ["triangle:4 -k 4", "hexagon:3 --grid hexagon --remove-centre -k 3", "1x3 --diagonals -k 2"]
    {
        for form in ["", "--style walls", "--json"] {
            let checked = feed("check -", answer(&format!("split {board} {form}")));
            assert_eq!(checked.status, 0, "{board} {form}: {}{}", checked.out, checked.err);
        }
    }
    assert!(feed("split - -k 4", "#.\n##").err.contains("use --subdivide 2"));
    assert_eq!(feed("split - -k 4 --subdivide 2 --count", "#.\n##").out, "1\n");
}

#[test]
fn the_distinct_convention_goes_by_that_name_too() {
    assert_eq!(run("count quarters 6 --convention distinct").out, "48\n");
    assert_eq!(run("split 4x4 --pieces 2 --count --convention distinct").out, "6\n");
}

#[test]
fn marks_that_are_left_in_an_answer_are_pointed_out() {
    let check = "check - --board ../../puzzles/lions-and-crowns.txt";
    let left = feed(check, "AABBBB\nALLLBB\nABCCEE\nAACCDE\nLDADEE\nDDDDEE\n");
    assert!(left.status == 1 && left.err.contains("L is a mark of the board"), "{}", left.err);
    let sound = feed(check, "AABBBB\nAABCBB\nABBCCC\nAAADDC\nDDADCC\nDDDDCC\n");
    assert!(sound.status == 0 && !sound.err.contains("is a mark"), "{}", sound.err);
}

#[test]
fn a_mark_may_have_the_name_of_something_in_a_picture() {
    let hint = feed("split - --pieces 2 --hint step", "green green\n# #\n").out;
    assert!(hint.contains("just one green") && hint.lines().count() == 1, "{hint}");
}
