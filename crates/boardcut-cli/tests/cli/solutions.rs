use serde_json::json;

use crate::support::{answer, feed, json, run};

#[test]
fn a_list_is_a_header_and_letters() {
    assert_eq!(answer("list quarters 3"), "// The quarters of 3x3, distinct\nABB\nA.C\nDDC\n");
    assert_eq!(answer("list halves 8").split("\n\n").count(), 92263);
    let listed = json("list quarters 3");
    assert_eq!(listed["solutions"], json!([[[0, 1, 1], [0, null, 2], [3, 3, 2]]]));
    assert_eq!(listed["details"], json!([{"index": "1", "cut": [[1, 2], [1, 3]]}]));
}

#[test]
fn a_list_says_whether_it_is_complete() {
    for (flags, found, complete) in [
        ("", 37, true),
        ("--limit 37", 37, true),
        ("--limit 5", 5, false),
        ("--convention geometric", 48, true),
        ("--sample 99", 37, true),
    ] {
        let listed = json(&format!("list quarters 6 {flags}"));
        assert_eq!(listed["solutions"].as_array().unwrap().len(), found);
        assert_eq!(listed["complete"], complete, "{flags}");
    }
    let stopped = run("list halves 20 --time-limit 0.05s --json");
    assert_eq!((stopped.status, &stopped.json()["complete"]), (3, &json!(false)));
}

#[test]
fn an_index_may_be_large() {
    assert_eq!(
        json("list quarters 15 --index 100000000000")["details"][0]["index"],
        "100000000000"
    );
    let past = run("list quarters 7 --index 105");
    assert_eq!(past.status, 2);
    assert!(past.err.contains("from 1 to 104"));
    assert_eq!(run("list halves 24 --sample 1 --memory 1G").status, 2);
}

#[test]
fn check_reads_whatever_list_prints() {
    for flags in
        ["", "--style walls", "--style walls --chequered", "--json", "--sample 30 --seed 2"]
    {
        let checked = feed("check - --json", answer(&format!("list quarters 7 {flags}")));
        assert_eq!(
            (checked.status, &checked.json()["valid"]),
            (0, &json!(true)),
            "{flags}: {}",
            checked.out
        );
        assert!(checked.json()["drawings"].as_array().unwrap().len() >= 30);
    }
}

#[test]
fn check_tells_a_fault_from_an_unreadable_drawing() {
    let faulty = feed("check - --json", "AAB\nABA\n");
    assert_eq!(faulty.status, 1);
    let fault = &faulty.json()["drawings"][0]["faults"][0];
    assert_eq!(
        [&fault["piece"], &fault["row"], &fault["column"]],
        [&json!("A"), &json!(2), &json!(3)]
    );
    let unreadable = feed("check -", "AAB\nA?B\n");
    assert_eq!(unreadable.status, 2);
    assert!(
        unreadable.err.contains("line 2, column 2") && unreadable.err.contains("| A?B\n  |  ^"),
        "{}",
        unreadable.err
    );
    assert_eq!(feed("check - --board 2x3", "AAB\nABB").status, 0);
    assert_eq!(feed("check - --board 3x2", "AAB\nABB").status, 1);
    assert_eq!(run("check no-such-file").status, 2);
}

#[test]
fn counts_are_sorted_into_classes() {
    let words =
        answer("count halves 6 --by keyline").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("parallel 8 17 21 46") && words.contains("All 41 94 120 255"),
        "{words}"
    );
    let classes = &json("count quarters 7 --by ring")["results"][0]["classes"];
    assert_eq!([&classes[0]["count"], &classes[1]["count"]], ["77", "27"]);
    assert_eq!(run("count halves 5 --by keyline").status, 2);
}

#[test]
fn a_listing_that_starts_later_says_where_it_is() {
    assert!(
        run("list halves 4 --from 2 --limit 3").err.contains("Numbers 2 to 4; there are more.")
    );
    assert!(run("list halves 4 --from 5").err.contains("Numbers 5 to 6; those are the last."));
    for from in ["0", "7", "1000000000"] {
        let refusal = run(&format!("list halves 4 --from {from}"));
        assert!(refusal.status == 2 && refusal.err.contains("from 1 to 6"), "{}", refusal.err);
    }
}
