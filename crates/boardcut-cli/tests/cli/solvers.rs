//! `pack`, `unlike` and `parity`, and `check` and `draw` on what they print.

use serde_json::json;

use crate::support::{answer, feed, json, run};

#[test]
fn pack_counts_lists_and_stops() {
    assert_eq!(answer("pack 3x20 --piece-set pentominoes --count"), "2\n");
    assert_eq!(answer("pack 3x20 --piece-set pentominoes --count --fixed --threads 1"), "8\n");
    let all = json("pack 3x20 --piece-set pentominoes");
    assert_eq!(
        (&all["distinct"], &all["fixed"], &all["complete"]),
        (&json!("2"), &json!("8"), &json!(true))
    );
    assert_eq!(all["details"][1]["names"].as_array().unwrap().len(), 12);
    let some = json("pack 6x10 --piece-set pentominoes --limit 3");
    assert_eq!(
        (&some["distinct"], &some["found"], &some["complete"]),
        (&json!(null), &json!("3"), &json!(false))
    );
    assert_eq!(some["solutions"].as_array().unwrap().len(), 3);

    let none = run("pack 4x5 --piece-set tetrominoes --json");
    assert!(none.status == 1 && none.json()["reason"].as_str().unwrap().contains("colours"));
    assert!(run("pack 4x5").err.contains("--piece-set"));
    let faulty = feed("pack -", "board 2x2\npiece A\n#.\n.#\n");
    assert!(faulty.status == 2 && faulty.err.contains("line 2"));
    assert!(feed("split -", "board 2x2\npiece A\n##\n").err.contains("packing puzzle"));
}

#[test]
fn a_time_limit_marks_each_solver_incomplete() {
    for command in
        ["pack 9x10 --piece-set one-sided-pentominoes --count", "parity 20x20", "unlike 30x30"]
    {
        let stopped = run(&format!("{command} --time-limit 0s --json"));
        assert_eq!((stopped.status, &stopped.json()["complete"]), (3, &json!(false)), "{command}");
    }
    assert!(run("unlike 30x30 --time-limit 0s --json").json()["pieces"].as_u64() >= Some(1));
    assert_eq!((run("parity 40x40").status, run("unlike 60x60").status), (2, 2));
}

#[test]
fn parity_and_unlike_report_in_json() {
    let window = json("parity 6x6");
    assert_eq!((&window["minimum"], &window["confirmed"]), (&json!(8), &json!(true)));
    assert_eq!(window["solutions"][0].to_string().matches('1').count(), 8);
    let most = json("unlike 8x8 --chequered --no-flip");
    assert_eq!((&most["pieces"], &most["proved"]), (&json!(18), &json!(true)));
    assert_eq!(most["solutions"].as_array().unwrap().len(), 2);
    assert_eq!(json("unlike 8x8 --limit 1")["solutions"].as_array().unwrap().len(), 1);
    assert_eq!(run("unlike 8x8 --max-piece-size 3").status, 1);
}

#[test]
fn check_and_draw_read_what_each_solver_prints() {
    for (command, kind) in [
        ("pack 3x20 --piece-set pentominoes", "packing"),
        ("pack 5x5 --piece-set tetrominoes --allow-empty --limit 9", "packing"),
        ("unlike 6x6 --chequered --no-flip", "unlike"),
        ("unlike 20x20 --limit 1", "unlike"),
        ("parity 5x6 --corner-diagonals", "parity"),
        ("parity 5x5 --remove-centre", "parity"),
    ] {
        let letters = answer(command);
        for text in [
            &letters,
            &answer(&format!("{command} --json")),
            &answer(&format!("{command} --style walls")),
        ] {
            let verdict = feed("check - --json", text).json();
            let found = (&verdict["valid"], &verdict["as"], &verdict["partial"]);
            assert_eq!(found, (&json!(true), &json!(kind), &json!(false)), "{text}\n{verdict}");
        }
        assert_eq!(feed("check -", feed("draw -", &letters).out).status, 0, "{command}");
    }
}

#[test]
fn a_packing_of_no_pieces_is_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle.txt");
    std::fs::write(&path, "board 1x2\npiece A x0..1\n##\nempty\n").unwrap();
    let path = path.display();
    for form in ["", "--json"] {
        let packings = answer(&format!("pack {path} {form}"));
        let verdict = feed(&format!("check - --board {path} --json"), &packings).json();
        assert_eq!(verdict["valid"], true);
        assert_eq!(verdict["drawings"].as_array().unwrap().len(), 2);
        assert_eq!(feed("draw - --style walls", &packings).status, 0);
        assert_eq!(feed("check - --as congruent", &packings).status, 2);
    }
}

#[test]
fn colours_that_play_no_part_get_a_notice() {
    assert!(feed("pack -", "board 1x2\npiece A\nwb").err.contains("match anywhere"));
    assert!(feed("pack - --chequered", "board 1x2\npiece A\nww").err.contains("only shades"));
}

#[test]
fn check_takes_its_rules_from_flags_too() {
    let status = |flags: &str, text: &str| feed(&format!("check - {flags}"), text).status;
    assert_eq!([status("--as unlike", "AB"), status("--as unlike --chequered", "AB")], [1, 0]);
    assert_eq!(
        [status("--as parity", "##\n##"), status("--as parity --corner-diagonals", "##\n##")],
        [0, 1]
    );
    assert_eq!(status("--as congruent", &answer("unlike 4x4")), 1);
    assert_eq!(status("--as packing --piece-set tetrominoes", "AAAA"), 1);
    assert_eq!(
        [status("--chequered", "AB"), status("", "// boardcut: unlike, upside-down\nAB")],
        [2, 2]
    );
    assert!(feed("check - --as packing", "AAB").out.starts_with("Partly checked"));
}

#[test]
fn sets_go_together_and_spare_room_is_pointed_out() {
    let both = run("pack 4x20 --piece-set tetrominoes --piece-set pentominoes --limit 1");
    assert!(
        feed("check -", &both.out).out.starts_with("Sound: 17 connected pieces"),
        "{}",
        both.err
    );
    let roomy = feed("pack -", "board 3x5\npieces T4 S O");
    assert!(roomy.status == 1 && roomy.err.contains("so use --allow-empty"), "{}", roomy.err);
    let started = feed(
        "pack - --piece-set pentominoes --count",
        "#####UUU############\n#####UXU############\n####################",
    );
    assert!(
        started.status == 2 && started.err.contains("piece X does not have the shape"),
        "{}",
        started.err
    );
    let shapes = feed("check - --as packing --piece-set dominoes", "AA");
    assert_eq!(shapes.status, 0, "{}", shapes.err);
}
