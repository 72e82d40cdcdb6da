//! The further questions that `pack` answers, and the jobs that need its special methods.

use std::time::{Duration, Instant};

use crate::support::{answer, feed, json, run};

const CALENDAR: &str = "../../puzzles/calendar.txt";
const V_PENTOMINOES: &str = "board 16x16\npiece V x49\n#..\n#..\n###\n";

fn partridge() -> String {
    let square = |n: usize| format!("piece s{n} x{n}\n{}", ("#".repeat(n) + "\n").repeat(n));
    "board 36x36\n".to_owned() + &String::from_iter((1..=8).map(square))
}

#[test]
fn a_date_is_solved_named_and_checked() {
    let printed = answer(&format!("pack {CALENDAR} --leave Oct,6"));
    assert_eq!(printed.matches("// Oct,6\n").count(), 7);
    let check = |date| feed(&format!("check - --board {CALENDAR} --leave {date}"), &printed).status;
    assert_eq!(["Oct,6", "Jan..Dec,1..31", "Oct,7"].map(check), [0, 0, 1]);

    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("date.svg");
    answer(&format!(
        "pack {CALENDAR} --leave Oct,6 --limit 1 --title Date -o {}",
        picture.display()
    ));
    let picture = std::fs::read_to_string(picture).unwrap();
    assert!(picture.contains(">Oct<") && !picture.contains("Jan"));
}

#[test]
fn every_date_is_tabulated() {
    let table = json(&format!("pack {CALENDAR} --leave Jan..Dec,1..31 --by empty"));
    let classes = table["classes"].as_array().unwrap();
    assert_eq!((classes.len(), &table["fixed"]), (372, &"25061".into()));
    assert_eq!(classes[1], serde_json::json!({"class": "Jan,2", "count": "109"}));
    assert_eq!([&table["hardest"][0], &table["easiest"][0]], ["Oct,6", "Jan,25"]);

    // A row with no packing is there too, and a symmetric one counts as it would alone.
    let dominoes = "board\nabc\ndef\nghi\npiece domino x*\n##\n";
    let table = feed("pack - --leave d..f --by empty --json", dominoes).json();
    let counts =
        table["classes"].as_array().unwrap().iter().map(|it| it["count"].as_str().unwrap());
    assert_eq!(Vec::from_iter(counts), ["0", "1", "0"]);
}

#[test]
fn bad_labels_are_refused_with_a_cure() {
    for (flags, words) in [
        ("--leave oct,6", "write 'Oct'"),
        ("--leave Oct,32", "no label '32'"),
        ("--leave Dec..Jan", "write Jan..Dec"),
        ("--leave Oct,", "a label is missing"),
        ("--leave Oct,Jan..Dec", "named twice"),
        ("--by empty", "use --leave"),
    ] {
        let run = run(&format!("pack {CALENDAR} {flags}"));
        assert!(run.status == 2 && run.err.contains(words), "{flags}: {}", run.err);
    }
}

#[test]
fn the_most_is_proved_counted_and_checked() {
    let best = feed("pack - --most --count --json", "board 8x8\npiece S x*\n.##\n##.\n").json();
    assert_eq!((&best["covered"], &best["proved"]), (&56.into(), &true.into()));
    assert_eq!(best["fixed"], "17032");
    let printed = answer("pack 5x5 --piece-set pentominoes --most --limit 1");
    assert_eq!(feed("check -", printed).status, 0);
}

#[test]
fn a_stopped_search_for_the_most_gives_its_best_and_a_bound() {
    let run =
        feed("pack - --most --time-limit 1s --json", "board 18x18\npiece V x*\n#..\n#..\n###\n");
    let best = run.json();
    assert_eq!((run.status, &best["proved"]), (3, &false.into()));
    assert!(best["covered"].as_u64().unwrap() < best["bound"].as_u64().unwrap());
    assert_eq!(best["solutions"].as_array().unwrap().len(), 1);
}

#[test]
fn pieces_slide_and_mirror_images_count_apart() {
    let sliding = "board 4x4\npiece corner x*\n#.\n##\npiece dot x*\n#\n";
    assert_eq!(feed("pack - --no-turn --fixed --count", sliding).out, "42\n");
    assert_eq!(answer("pack 3x20 --piece-set pentominoes --convention rotation --count"), "4\n");
}

#[test]
fn hard_jobs_get_their_own_methods() {
    let narrow = json("pack 4x20 --piece-set tetrominoes --piece-set pentominoes --count");
    assert_eq!([&narrow["distinct"], &narrow["fixed"]], ["88501957", "354007828"]);
    assert_eq!(feed("pack - --limit 1 --time-limit 60s", partridge()).status, 0);
    let dense = "board 12x12\npiece V x26\n#..\n#..\n###\n";
    assert_eq!(feed("pack - --allow-empty --limit 1 --time-limit 60s", dense).status, 0);
}

#[test]
fn they_stop_in_time() {
    for (flags, puzzle) in [("--count", &partridge()[..]), ("--allow-empty", V_PENTOMINOES)] {
        let started = Instant::now();
        assert_eq!(feed(&format!("pack - {flags} --time-limit 0.5s"), puzzle).status, 3);
        assert!(started.elapsed() < Duration::from_secs(4));
    }
}
