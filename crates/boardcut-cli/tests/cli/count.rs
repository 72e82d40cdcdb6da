use serde_json::json;

use crate::support::{answer, json, run};

pub fn published(name: &str) -> Vec<String> {
    let path = format!("{}/tests/published/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
}

#[test]
fn every_published_term_comes_out() {
    for sequence in ["A003155", "A006067", "A064941", "A113900", "A257952", "A272070"] {
        let terms = published(sequence);
        let last = terms.last().unwrap().split(' ').next().unwrap();
        assert_eq!(answer(&format!("oeis {sequence} --to {last}")), terms.join("\n") + "\n");
    }
}

#[test]
fn the_reference_method_gives_the_published_terms() {
    for (sequence, last) in [("A003155", 14), ("A006067", 20)] {
        let expected = published(sequence)[..last].join("\n") + "\n";
        assert_eq!(answer(&format!("oeis {sequence} --to {last} --method reference")), expected);
    }
}

#[test]
fn published_rectangles_come_out_either_way_round() {
    let (mut sizes, mut expected) = (String::new(), String::new());
    for line in published("rectangles") {
        let [rows, columns, count] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        sizes += &format!(" {rows}x{columns} {columns}x{rows}");
        expected += &format!("{rows}x{columns} {count}\n{columns}x{rows} {count}\n");
    }
    for method in ["fast", "reference"] {
        assert_eq!(answer(&format!("count halves {sizes} --fixed --method {method}")), expected);
    }
}

#[test]
fn one_size_is_a_bare_number_and_more_are_lines() {
    assert_eq!(answer("count halves 6"), "255\n");
    assert_eq!(answer("count halves 6..6"), "6 255\n");
    assert_eq!(answer("count halves 3..5 6x6"), "3 1\n4 6\n5 15\n6x6 255\n");
    assert_eq!(answer("count halves 4x2..4 --fixed"), "4x2 4\n4x3 9\n4x4 22\n");
    assert_eq!(answer("count halves 2x4..4x4 --fixed"), "2x4 4\n3x4 9\n4x4 22\n");
    assert_eq!(answer("oeis a272070 --from 2 --to 3"), "2 7\n3 104\n");
}

#[test]
fn quarters_say_which_convention_they_follow() {
    let usual = run("count quarters 6");
    assert_eq!(usual.out, "37\n");
    assert!(usual.err.contains("OEIS") && usual.err.contains("--convention geometric"));
    assert_eq!(run("count quarters 6 --quiet").err, "");
    assert_eq!(answer("count quarters 6 --convention geometric"), "48\n");
    assert_eq!(answer("count quarters 6 --fixed"), "139\n");
    let mut fields = json("count quarters 6");
    assert!(fields.as_object_mut().unwrap().remove("notices").unwrap()[0].is_string());
    let result = json!({"rows": 6, "columns": 6, "count": "37", "distinct": "48", "fixed": "139", "convention": "oeis"});
    assert_eq!(
        fields,
        json!({"family": "quarters", "complete": true, "device": "cpu", "results": [result]})
    );
}

#[test]
fn explain_shows_the_sum_and_the_kinds() {
    let text = answer("count quarters 6 --explain");
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in
        ["identity 139", "half turn 95", "384 / 8 = 48", "pinwheels 51 26 26", "bisected 89 23 12"]
    {
        assert!(words.contains(part), "{part} in {text}");
    }
    let explanation = &json("count quarters 6 --explain")["results"][0]["explanation"];
    assert_eq!(explanation["burnside"][2], json!({"symmetry": "half turn", "unchanged": "95"}));
    assert_eq!(
        explanation["kinds"]["bisected"],
        json!({"fixed": "89", "distinct": "23", "oeis": "12"})
    );
}

#[test]
fn threads_and_memory_change_no_count() {
    for job in ["pinwheels 27", "halves 19", "halves 16x17", "halves 13x40"] {
        let expected = answer(&format!("count {job} --threads 1"));
        assert_eq!(answer(&format!("count {job} --threads 7")), expected, "{job}");
        let needs = |flags: &str| {
            json(&format!("count {job} --dry-run {flags}"))["estimates"][0]["memory_bytes"].as_u64()
        };
        let tight = format!("--threads 2 --memory {}B", needs("--threads 2").unwrap() - 1);
        assert_eq!(answer(&format!("count {job} {tight}")), expected, "{job} {tight}");
    }
}

#[test]
fn the_largest_jobs_are_planned_within_their_memory() {
    for (job, bytes) in [("pinwheels 32", 1e9), ("pinwheels 36", 11e9), ("halves 24", 1e9)] {
        let estimate =
            &json(&format!("count {job} --dry-run --threads 2 --memory 100G"))["estimates"][0];
        assert!(estimate["memory_bytes"].as_f64().unwrap() < bytes, "{job}");
        assert!(estimate["seconds"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn a_time_limit_leaves_the_result_incomplete() {
    let stopped = run("count halves 1 24 --time-limit 0s --memory 2G --json");
    assert_eq!(stopped.status, 3);
    assert_eq!(stopped.json()["complete"], false);
    assert_eq!(stopped.json()["results"].as_array().unwrap().len(), 1);
    assert!(stopped.err.contains("Incomplete"));
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for command in ["", "count", "oeis", "list", "split", "check", "draw", "completions"] {
        assert!(answer(&format!("{command} --help")).contains("Examples:"), "{command}");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(answer(&format!("completions {shell}")).contains("dry-run"));
    }
}

#[test]
fn a_range_with_two_meanings_is_refused_with_a_spelling_for_each() {
    for (range, whole, strips, counts) in [
        ("2..4x4", "2..4", "2x4..4x4", ["2 1\n3 1\n4 6\n", "2x4 3\n3x4 5\n4x4 6\n"]),
        ("2..=4x4", "2..4", "2x4..4x4", ["2 1\n3 1\n4 6\n", "2x4 3\n3x4 5\n4x4 6\n"]),
        ("2..2x3", "2x2..2x3", "2x3", ["2x2 1\n2x3 2\n", "2\n"]),
    ] {
        let refused = run(&format!("count halves {range}"));
        assert_eq!((refused.status, refused.out.as_str()), (2, ""));
        assert!(refused.err.contains(&format!("write {whole} to")), "{}", refused.err);
        assert!(refused.err.contains(&format!("or {strips} to")), "{}", refused.err);
        assert_eq!([whole, strips].map(|it| answer(&format!("count halves {it}"))), counts);
    }
    assert!(run("count halves rhombus:2..3x3").err.contains("rhombus:2x3..rhombus:3x3"));
    assert_eq!(answer("count halves 4..5x4"), answer("count halves 4x4 5x4"));
}

#[test]
fn a_count_says_which_cuts_it_leaves_out() {
    let sixths = run("count sixths hexagon:3");
    assert_eq!([sixths.out, answer("split hexagon:3 -k 6 --count")], ["12\n", "22\n"]);
    for (command, turn) in [
        ("count sixths hexagon:3", "a sixth of a turn"),
        ("list sixths hexagon:2", "a sixth of a turn"),
        ("oeis A268606 --to 2", "a third of a turn"),
        ("count pinwheels 3..4", "a quarter turn"),
    ] {
        let notices = run(command).err;
        assert_eq!(notices.matches(&format!("each {turn} from the next")).count(), 1, "{notices}");
        assert!(notices.contains("left out"), "{notices}");
    }
    assert!(run("count quarters 21").err.contains("unproved"));
    for whole in ["halves 6", "quarters 6", "pinwheels 5"] {
        assert!(!run(&format!("count {whole}")).err.contains("only the cuts"), "{whole}");
    }
}

#[test]
fn both_sides_may_range_and_strips_have_a_recurrence() {
    assert_eq!(answer("count halves 2..3x4"), answer("count halves 2x4 3x4"));
    assert_eq!(answer("count halves 2..3x2..4"), "     2  3  4\n  2  1  2  3\n  3  2  1  5\n");
    assert_eq!(answer("count halves 2..4x2..5 --antidiagonals"), "1 1\n2 2\n3 2\n4 3\n5 1\n6 3\n");
    let strips = json("recurrence halves 2 --fixed");
    assert_eq!(
        [&strips["coefficients"], &strips["initial"]],
        [&json!(["2", "-1"]), &json!(["1", "2"])]
    );
    assert!(answer("recurrence halves 2 --fixed").ends_with("G.f.: (x)/(1 - 2*x + x^2)\n"));
}
