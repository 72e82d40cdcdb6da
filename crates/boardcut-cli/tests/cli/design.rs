//! `design`, and `split` for setters.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{answer, feed, json, run};

const LIONS: &str = "######\n#LLL##\n##CC##\n##CC##\nL#####\n######\n";

#[test]
fn a_design_reads_back_into_split_with_one_answer() {
    for (job, rules) in [
        ("6x6 --marks LC", "--pieces 4"),
        ("5x5 --remove-centre", "--pieces 2 --no-flip"),
        ("4x6 --marks é,1", "--pieces 4"),
    ] {
        let command = format!("design {job} {rules} --seed 3");
        let (text, design) = (answer(&command), json(&command));
        assert_eq!(text, answer(&format!("{command} --threads 3")));
        for board in
            [&text, &answer(&format!("{command} --style walls")), design["board"].as_str().unwrap()]
        {
            let split = feed(&format!("split - {rules} --fixed --json"), board).json();
            assert_eq!(
                (&split["distinct"], &split["fixed"]),
                (&json!("1"), &design["fixed"]),
                "{board}"
            );
            assert!(split["solutions"].as_array().unwrap().contains(&design["solutions"][0]));
        }
    }
}

#[test]
fn a_reported_seed_gives_the_same_puzzles_again() {
    let first = json("design 6x6 --pieces 4 --marks G --puzzles 3");
    assert_eq!(first["details"].as_array().unwrap().len(), 3);
    let seed = first["seed"].as_str().unwrap();
    assert_eq!(json(&format!("design 6x6 --pieces 4 --marks G --puzzles 3 --seed {seed}")), first);
}

#[test]
fn a_design_keeps_the_rules_of_its_board() {
    let text =
        feed("design - --seed 1", "// boardcut: congruent, 2 pieces, no-flip\n####\n####\n####")
            .out;
    assert!(text.contains("// boardcut: congruent, 2 pieces, no-flip\n"), "{text}");
    assert_eq!(run("design 4x4").status, 2);
}

#[test]
fn symbols_take_the_place_of_new_letters_alone() {
    for board in ["4x6", "L#####\n#####L\n######\n######", "★#####\n#####★\n######\n######"] {
        let [letters, symbols] = ["", "--symbols"].map(|flag| {
            let design = feed(&format!("design - -k 2 --seed 1 --json {flag}"), board).json();
            // A board with symbols is typed with spaces between its cells.
            design["board"].as_str().unwrap().replace(' ', "")
        });
        let pairs = BTreeSet::from_iter(letters.chars().zip(symbols.chars()));
        let is_new = |mark: char| mark.is_ascii_uppercase() && !board.contains(mark);
        assert!(pairs.iter().any(|pair| is_new(pair.0)), "{letters}");
        for &(letter, symbol) in &pairs {
            assert!(
                if is_new(letter) { !symbol.is_ascii() } else { symbol == letter },
                "{symbols}"
            );
        }
        let kinds = [letters, symbols].map(|text| BTreeSet::from_iter(text.chars()).len());
        assert_eq!(kinds, [pairs.len(); 2]);
    }
}

#[test]
fn names_are_not_taken_for_marks_and_advice_keeps_to_symbols() {
    let named = run("design 4x6 -k 2 --marks star,heart");
    assert!(named.status == 2 && named.err.contains("'star' looks like a name"), "{}", named.err);
    for names in ["STAR,HEART", "звезда,круг"] {
        assert!(run(&format!("design 6x6 -k 2 --marks {names}")).err.contains("looks like a name"));
    }
    assert_eq!(run("design 4x4 -k 2 --marks LC,L --symbols --seed 1").status, 0);
    assert_eq!(run("design 4x6 -k 2 --marks ■○ --seed 2 --json").json()["suggestion"], "■○★");
}

#[test]
fn steps_in_text_say_what_their_pictures_show() {
    let told = feed("split - --explain", answer("design 4x6 -k 4 --seed 2")).out;
    let lines = Vec::from_iter(told.lines());
    let citing = Vec::from_iter(lines.windows(2).filter(|it| it[0].contains("green marks show")));
    assert!(citing.iter().any(|it| it[0].contains("Suppose")), "{told}");
    assert!(citing.iter().all(|it| it[1].contains("The green marks: r")), "{told}");
}

#[test]
fn a_supposition_shows_or_names_what_is_in_the_way() {
    let board = "######\n#HH###\nH####S\nSS#S##\n#####H\n######";
    let steps = feed("split - -k 4 --explain --json", board).json()["reasoning"].take();
    let about = |words: &str| {
        let is_about = |it: &&serde_json::Value| it["text"].as_str().unwrap().contains(words);
        steps.as_array().unwrap().iter().find(is_about).expect(words)
    };
    let cuts = about("top and bottom halves are cut alike")["supposed"]["cuts"].as_array().unwrap();
    assert!((0..6).all(|column| cuts.contains(&serde_json::json!([[2, column], [3, column]]))));
    assert_eq!(
        about("could not reach any H without meeting its own copy")["cells"],
        serde_json::json!([[1, 3]])
    );
}

#[test]
fn a_given_answer_is_kept() {
    let design = feed("design 4x4 --pieces 4 --answer - --json", "AAAB\nCABB\nCCDB\nCDDD\n").json();
    assert_eq!(
        design["solutions"],
        json!([[[0, 0, 0, 1], [2, 0, 1, 1], [2, 2, 3, 1], [2, 3, 3, 3]]])
    );
}

#[test]
fn no_puzzle_is_printed_without_proof() {
    for (job, status, cause) in [
        ("4x4 --pieces 2 --marks A", 1, "--marks AP"),
        ("5x5 --pieces 4 --marks A", 1, "no dissection"),
        ("8x8 --pieces 4 --marks A --time-limit 0s", 3, "--time-limit"),
        ("4x4 --pieces 4 --marks ABCDE", 2, "4 unmarked cells"),
        ("60x60 --pieces 4", 2, "2500"),
    ] {
        let ended = run(&format!("design {job}"));
        assert_eq!((ended.status, &*ended.out), (status, ""), "{job}");
        assert!(ended.err.contains(cause), "{}", ended.err);
        assert!(run(&format!("design {job} --json")).json()["board"].is_null());
    }
}

#[test]
fn a_second_answer_is_shown_with_its_differences() {
    let unique = feed("split - --pieces 4 --unique --json", LIONS).json();
    assert_eq!((&unique["unique"], &unique["distinct"]), (&json!(true), &json!("1")));
    let two = json("split 2x3 --pieces 2 --unique");
    assert_eq!((&two["unique"], two["differences"].as_array().unwrap().len()), (&json!(false), 2));
    let text = answer("split 2x3 --pieces 2 --unique");
    assert_eq!((text.matches('*').count(), feed("check -", &text).status), (3, 0), "{text}");
}

#[test]
fn a_hint_shows_part_of_the_answer_and_no_more() {
    let solution = &feed("split - --pieces 4 --json", LIONS).json()["solutions"][0];
    let hint = feed("split - --pieces 4 --hint piece --json", LIONS).json();
    let cells = hint["hints"][0]["cells"].as_array().unwrap();
    let index = |value: &serde_json::Value| value.as_u64().unwrap() as usize;
    assert!(cells.len() == 9 && cells.iter().all(|at| solution[index(&at[0])][index(&at[1])] == 0));
    assert_eq!(hint["solutions"], json!([]));
    let cut = feed("split - --pieces 2 --hint", "AA\n##\n");
    assert_eq!(
        cut.out,
        "// Hint: 1 of 1 straight cut\n┌───┬───┐\n│ A │ A │\n│   │   │\n│   │   │\n└───┴───┘\n"
    );
}

#[test]
fn a_designed_grade_is_the_one_that_unique_and_explain_give() {
    for job in ["6x6 -k 4 --difficulty easy", "6x6 -k 4 --difficulty medium", "--cells 20 -k 2"] {
        let command = format!("design {job} --seed 2");
        let (text, design) = (answer(&command), json(&command));
        let [unique, explained] = ["--unique", "--explain"]
            .map(|flag| feed(&format!("split - {flag} --json"), &text).json());
        for field in ["difficulty", "clue", "solutions"] {
            assert_eq!([&unique[field], &explained[field]], [&design[field]; 2], "{job}");
        }
        assert!(text.contains(design["clue"].as_str().unwrap_or_default()));
        let steps = explained["reasoning"].as_array().unwrap();
        assert!(steps.len() > 1 && steps.iter().all(|it| it["rule"].is_string()));
        // The steps are comments on the answer.
        let told = feed("split - --explain", &text).out;
        assert!(steps.iter().all(|it| told.contains(it["text"].as_str().unwrap())));
        assert_eq!(feed("check -", &told).status, 0);
    }
}

#[test]
fn a_hint_follows_on_from_what_the_player_has() {
    let folder = tempfile::tempdir().unwrap();
    let lions = folder.path().join("lions.txt");
    std::fs::write(&lions, LIONS).unwrap();
    let hint = |notes: &str| {
        feed(&format!("split {} -k 4 --hint --so-far - --json", lions.display()), notes)
    };
    let first = &feed("split - -k 4 --hint step --json", LIONS).json()["reasoning"];
    assert_eq!(
        (&first[0]["rule"], &first[0]["cuts"]),
        (&json!("marks"), &json!([[[1, 1], [1, 2]], [[1, 2], [1, 3]]]))
    );
    let next = hint("######\n#AB###\n######\n######\n######\n######\n").json();
    assert_eq!(next["reasoning"][0]["cuts"], json!([[[1, 2], [1, 3]]]));
    let wrong = hint("######\n#AA###\n######\n######\n######\n######\n").json();
    assert_eq!(wrong["reasoning"][0]["rule"], "mistake");
    assert_eq!(hint("AB\n").status, 2);
    assert_eq!(&hint(LIONS).json()["reasoning"], first);
}

#[test]
fn a_new_outline_takes_marks() {
    for job in ["24 -k 4", "20 -k 2", "18 -k 3 --grid hexagon", "24 -k 3 --grid triangle"] {
        let text = answer(&format!("design --cells {job} --marks ★● --seed 1"));
        let split = feed("split - --fixed --json", &text).json();
        assert!(split["fixed"] == "1" && text.contains('★'), "{text}");
    }
    assert!(run("design --cells 24 -k 3 --marks ★●").err.contains("ask for 2 or 4 pieces"));
}
