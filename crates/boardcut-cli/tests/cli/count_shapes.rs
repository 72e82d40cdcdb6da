//! Counts and listings of boards that are no rectangles.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::long_runs::{units, unpack, within};
use crate::support::{answer, feed, json, run};

const HOLED: &str =
    "####.###\n.###.###\n########\n##.....#\n#.....##\n########\n###.###.\n###.####\n";

fn cornerless(side: usize) -> String {
    let row = "#".repeat(side);
    format!(".{0}\n{1}{0}.\n", &row[1..], format!("{row}\n").repeat(side - 2))
}

/// These were counted with Graphillion 2.1.
#[test]
fn the_fixed_counts_are_those_of_another_program() {
    for (job, counts) in [
        ("halves aztec:1..9", "2 6 34 426 14350 1369594 373039170 298423247010 711132060584182"),
        (
            "pinwheels aztec:1..11",
            "1 3 7 39 265 3021 55551 1745559 92929141 8480545145 1329060990823",
        ),
        ("halves hexagon:2..7 --grid hexagon", "3 36 2316 957408 2622967032 48908650178982"),
        ("thirds hexagon:2..8 --grid hexagon", "2 16 320 20140 4347432 3308547568 9014983699652"),
        (
            "sixths hexagon:2..10 --grid hexagon",
            "1 4 24 236 4048 126196 7304740 793126876 162483109116",
        ),
    ] {
        for method in ["fast", "reference"] {
            let lines = answer(&format!("count {job} --fixed --method {method}"));
            let found = Vec::from_iter(lines.lines().map(|line| line.split_once(' ').unwrap().1));
            assert_eq!(found.join(" "), counts, "{job}, {method}");
        }
    }
    for (board, count) in [(cornerless(14), "4035551449501018000\n"), (HOLED.into(), "52\n")] {
        assert_eq!(feed("count halves - --fixed", &board).out, count);
        assert_eq!(feed("split - -k 2 --count --fixed", &board).out, count);
    }
}

#[test]
fn a_typed_board_that_has_a_size_is_that_board() {
    for (family, size) in [("quarters", "6"), ("halves", "aztec:3"), ("sixths", "hexagon:3")] {
        let (picture, job) = (answer(&format!("read {size}")), format!("list {family}"));
        assert_eq!(
            feed(&format!("{job} - --json"), picture).json()["solutions"],
            json(&format!("{job} {size}"))["solutions"]
        );
    }
    let result = &feed("count halves - --json", cornerless(4)).json()["results"][0];
    let expected = (&json!("square"), &json!(cornerless(4)), &json!("12"));
    assert_eq!((&result["grid"], &result["board"], &result["fixed"]), expected);
}

#[test]
fn a_board_that_does_not_suit_is_refused_with_the_cure() {
    for (job, board, words) in [
        ("count halves -", "###\n###\n###\n", "--remove-centre"),
        ("list halves -", "##\n#.\n#.\n", "boardcut split"),
        ("count halves -", "A###\n###A\n", "boardcut split"),
        ("count quarters aztec:3", "", "pinwheels. For other cuts, use `boardcut split`"),
        ("count halves -", "####\n#.##\n####\n####\n", "row 3, column 3 has no partner"),
        ("count halves absent", "", "no such file"),
        ("count halves board2", "", "no such file"),
        ("list halves ./8", "", "no such file"),
        ("list halves 2..4", "", "no range"),
        ("count halves aztec:60", "", "memory"),
        ("count halves - --work-dir w --slurm 1", "####\n####\n", "put it in a file"),
    ] {
        let refusal = feed(job, board);
        assert!(refusal.status == 2 && refusal.err.contains(words), "{job}: {}", refusal.err);
    }
    assert_eq!(feed("count halves - --remove-centre", "###\n###\n###\n").out, "1\n");
}

#[test]
fn a_long_run_knows_its_board_by_the_cells_and_its_certificate_holds_them() {
    let (folder, files) = (tempdir().unwrap(), tempdir().unwrap());
    let [first, second, proof] = ["a.txt", "b.csv", "c.json"].map(|it| files.path().join(it));
    fs::write(&first, cornerless(12)).unwrap();
    fs::write(&second, cornerless(12).replace('#', "1,").replace('.', "0,").replace(",\n", "\n"))
        .unwrap();
    let job = |file: &std::path::Path| {
        within(&folder, &format!("count halves {} --fixed", file.display()))
    };
    answer(&format!("{} --shard 1/2", job(&first)));
    answer(&format!("{} --shard 2/2", job(&second)));
    let combined = format!("{} --combine-only --certificate {}", job(&first), proof.display());
    assert_eq!(answer(&combined), "16897639531576\n");
    assert_eq!(json(&format!("verify {}", proof.display()))["valid"], true);

    let mut forged: Value = serde_json::from_slice(&fs::read(&proof).unwrap()).unwrap();
    for row in [1, 10] {
        forged["results"][0]["board"][row] =
            if row == 1 { ".###########" } else { "###########." }.into();
    }
    assert_eq!(feed("verify -", forged.to_string()).status, 1);
    fs::write(&first, cornerless(10)).unwrap();
    assert_eq!(run(&job(&first)).status, 2);
}

#[test]
#[cfg(unix)]
fn the_certificate_of_the_smallest_boards_verifies() {
    for job in [
        "halves aztec:1..2",
        "halves hexagon:1..3 --grid hexagon",
        "halves 1x5 --grid hexagon",
        "pinwheels 2 --grid quarter-square",
    ] {
        let printed = answer(&format!("count {job} --certificate /dev/stdout"));
        assert_eq!(feed("verify -", &printed[printed.find('{').unwrap()..]).status, 0, "{job}");
    }
}

/// The files in `tests/stored` must never be made again.
#[test]
fn stored_work_on_any_board_still_opens() {
    let job = "count halves aztec:9 ../../puzzles/holed.txt";
    let folder = unpack("shapes-1.txt");
    let whole = units(&folder);
    for name in whole.keys().step_by(2) {
        fs::remove_file(folder.path().join("units").join(name)).unwrap();
    }
    answer(&within(&folder, job));
    assert!(units(&folder) == whole);
    assert_eq!(json("verify tests/stored/certificate-2.json")["valid"], true);
}

#[test]
fn the_order_and_the_samples_do_not_change() {
    let indices = |job: &str| {
        Value::from_iter(
            json(job)["details"].as_array().unwrap().iter().map(|it| it["index"].clone()),
        )
    };
    assert_eq!(indices("list halves aztec:5 --sample 3 --seed 1"), json!(["381", "466", "306"]));
}

#[test]
fn split_counts_and_lists_what_a_turn_cycles_at_once() {
    assert_eq!(answer("split 14x14 -k 2 --count"), answer("count halves 14"));
    let found = json("split 20x20 -k 4 --limit 3");
    assert_eq!(found["solutions"].as_array().unwrap().len(), 3);
}
