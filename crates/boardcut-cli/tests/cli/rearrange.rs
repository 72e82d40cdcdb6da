use serde_json::json;

use crate::support::{answer, feed, json, run};

const PUZZLES: &str = "../../puzzles";

#[test]
fn the_fewest_pieces_are_found_and_proved() {
    let reply = json(&format!("rearrange {PUZZLES}/carpet.txt 10x10 --fixed"));
    assert_eq!(
        [&reply["pieces"], &reply["proved"], &reply["fixed"], &reply["largest_piece"]],
        [&json!(2), &json!(true), &json!("2"), &json!(50)]
    );
    assert_eq!(reply["targets"].as_array().unwrap().len(), 2);
    assert_eq!(json("rearrange 4x9 6x6 --pieces 3 --limit 1")["proved"], json!(false));
    assert_eq!(answer("rearrange 3x8 4x6 --congruent --count --fixed"), "3\n");
}

#[test]
fn dudeney_keeps_the_largest_piece_of_linoleum() {
    let shapes = format!("{PUZZLES}/dudeney-176.txt {PUZZLES}/dudeney-176-target.txt");
    let reply = json(&format!("rearrange {shapes} --count"));
    assert_eq!(
        [&reply["pieces"], &reply["fixed"], &reply["largest_piece"]],
        [&json!(4), &json!("80"), &json!(52)]
    );
}

#[test]
fn dudeneys_patchwork_takes_four_pieces() {
    let reply = json(&format!("rearrange {PUZZLES}/dudeney-175.txt 13x13 --limit 1"));
    assert_eq!([&reply["pieces"], &reply["proved"]], [&json!(4), &json!(true)]);
}

#[test]
fn a_search_keeps_within_its_memory() {
    let refused = run("rearrange 30x30 25x36 -k 400 --limit 1 --memory 20M --threads 1");
    assert!(refused.status == 2 && refused.err.contains("outgrew"), "{}", refused.err);
}

#[test]
fn no_solution_has_its_reason() {
    let unequal = run("rearrange 4x9 5x7");
    assert_eq!(unequal.status, 1);
    assert!(unequal.err.contains("36") && unequal.err.contains("35"), "{}", unequal.err);
    let slid = run("rearrange 2x3 3x2 --no-turn --pieces 1");
    assert!(slid.status == 1 && slid.err.contains("--no-turn"), "{}", slid.err);
    let cut = feed("rearrange - 3x2", "// cuts: r1c1-r1c2\n###\n###\n");
    assert!(cut.status == 2 && cut.err.contains("given cuts"), "{}", cut.err);
}

#[test]
fn every_form_of_an_answer_is_checked_and_drawn_as_a_pair() {
    for shapes in ["4x9 6x6", "1x4 2x2 --diagonals", "rhombus:1x4 rhombus:2x2"] {
        for flags in ["", "--json", "--style walls"] {
            let printed = answer(&format!("rearrange {shapes} --limit 1 --threads 1 {flags}"));
            let checked = feed("check -", &printed);
            assert_eq!(checked.status, 0, "{printed}{}{}", checked.out, checked.err);
            let drawn = feed("draw -", &printed).out;
            assert_eq!(feed("check -", &drawn).status, 0, "{drawn}");
            assert!(drawn.contains("The same pieces, in the target"), "{drawn}");
        }
    }
}

#[test]
fn a_wrong_pair_is_blamed() {
    let check = |flags: &str, pair| feed(&format!("check - --as rearrangement {flags}"), pair);
    assert_eq!(check("", "AABB\n\nXY\nXY\n").status, 0);
    assert_eq!(check("--no-turn", "AABB\n\nXY\nXY\n").status, 1);
    assert_eq!(check("", "ABBB\n\nAB\nBB\n").status, 1);
    assert_eq!(check("--target 1x4", "AABB\n\nXY\nXY\n").status, 1);
    assert!(check("", "AABB\n").err.contains("has no second"));
    let drawn = feed("draw -", "// boardcut: rearrangement\nABBB\n\nAB\nBB\n");
    assert!(drawn.status == 2 && drawn.err.contains("the same pieces"), "{}", drawn.err);
}
