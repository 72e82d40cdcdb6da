//! Counts on boards of triangles.

use std::fs;

use serde_json::{Value, json};

use crate::count::published;
use crate::long_runs::{units, unpack, within};
use crate::support::{answer, feed, json, run};

#[test]
fn every_published_term_comes_out() {
    for (sequence, by_reference) in
        [("A271741", 5), ("A268606", 7), ("A271857", 11), ("A271858", 15)]
    {
        let terms = published(sequence);
        for (last, method) in [(terms.len(), "fast"), (by_reference, "reference")] {
            let found = answer(&format!("oeis {sequence} --to {last} --method {method}"));
            assert_eq!(found, terms[..last].join("\n") + "\n", "{sequence}, {method}");
        }
    }
}

#[test]
fn lines_and_json_name_the_board() {
    assert_eq!(answer("count thirds triangle:1..6 --fixed"), "1 0\n2 1\n3 2\n4 4\n5 10\n6 40\n");
    assert_eq!(answer("count halves hexagon:3"), "731\n");
    assert_eq!(answer("count halves 4 hexagon:1..2"), "4 6\nhexagon:1 1\nhexagon:2 8\n");
    let result = json!({"outline": "hexagon", "rows": 3, "columns": 3, "count": "12", "distinct": "12", "fixed": "23", "convention": "distinct"});
    assert_eq!(json("count sixths hexagon:3")["results"], json!([result]));
    let estimate = &json("count thirds triangle:18 --dry-run --memory 8G")["estimates"][0];
    assert_eq!(estimate["outline"], "triangle");
}

#[test]
fn explain_shows_the_twelve_symmetries() {
    let text = answer("count halves hexagon:2 --explain");
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in ["half turn 45", "turn by 60 degrees 0", "mirror at 30 degrees 1", "96 / 12 = 8"] {
        assert!(words.contains(part), "{part} in {text}");
    }
}

#[test]
fn what_is_listed_is_what_split_finds_and_check_accepts() {
    for (family, size, flags) in
        [("halves", "hexagon:2", "-k 2"), ("thirds", "triangle:5", "-k 3 --remove-centre")]
    {
        let sorted = |job: String| {
            let mut solutions = json(&job)["solutions"].as_array().unwrap().clone();
            solutions.sort_by_key(Value::to_string);
            solutions
        };
        let listed = sorted(format!("list {family} {size} --fixed"));
        assert_eq!(listed, sorted(format!("split {size} {flags} --fixed")));
        assert_eq!(feed("check -", answer(&format!("list {family} {size}"))).status, 0);
    }
}

#[test]
fn what_does_not_suit_the_board_is_refused() {
    for (job, cause) in [
        ("count quarters hexagon:4", "has halves, thirds and sixths"),
        ("count halves triangle:4", "has thirds"),
        ("count thirds 6", "a third of a turn"),
        ("count sixths triangle:6", "a sixth of a turn"),
        ("list pinwheels rhombus:4x4", "a quarter turn"),
        ("count halves hexagon:14", "at most 13"),
        ("count halves hexagon:4 --by keyline", "of a rectangle"),
        ("count thirds hexagon:4 --by ring", "on a rectangle"),
        ("oeis A271858 --from 0 --to 3", "starts at index 1"),
    ] {
        let refused = run(job);
        assert!(refused.status == 2 && refused.out.is_empty(), "{job}");
        assert!(refused.err.contains(cause), "{job}: {}", refused.err);
    }
}

#[test]
fn shards_add_up_to_a_certificate_of_that_board_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (job, file) =
        ("count thirds triangle:1..3 triangle:16 hexagon:6", folder.path().join("proof"));
    for shard in 1..=2 {
        answer(&within(&folder, &format!("{job} --shard {shard}/2")));
    }
    assert!(units(&folder).contains_key("thirds-hexagon-6-group1-part1"));
    let combine = format!("{job} --combine-only --certificate {}", file.display());
    assert_eq!(answer(&within(&folder, &combine)), answer(job));

    let mut certificate: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    for flags in ["", "--prime 13", "--method reference"] {
        assert_eq!(feed(&format!("verify - {flags}"), certificate.to_string()).status, 0);
    }
    for outline in [json!("triangle"), json!("rhombus"), Value::Null] {
        certificate["results"][4]["outline"] = outline;
        assert_eq!(feed("verify - --quick", certificate.to_string()).status, 1);
    }
}

/// As in `long_runs`, these files must never be made again.
#[test]
fn folders_of_format_1_are_carried_on() {
    let folder = unpack("thirds-1.txt");
    let whole = units(&folder);
    for name in whole.keys().step_by(2) {
        fs::remove_file(folder.path().join("units").join(name)).unwrap();
    }
    answer(&within(&folder, "count thirds hexagon:7 triangle:20"));
    assert!(units(&folder) == whole);
    for (stored, job) in [
        ("large-halves-on-triangles-1.txt", "count halves hexagon:9..11 rhombus:12x30"),
        ("large-thirds-1.txt", "count thirds hexagon:12..13 triangle:36..38"),
        ("large-sixths-1.txt", "count sixths hexagon:19..21"),
    ] {
        let folder = unpack(stored);
        let unfinished = run(&format!("{} --combine-only", within(&folder, job)));
        assert!(unfinished.err.contains("units missing"), "{}", unfinished.err);
    }
}
