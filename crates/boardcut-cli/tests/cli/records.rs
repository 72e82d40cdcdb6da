//! The b-files in `records/` say what the OEIS and the certificates say.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::count::published;
use crate::support::feed;

const RECORDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../records");

/// The terms past the published ones, by index.
fn new_terms(sequence: &str) -> BTreeMap<usize, String> {
    let text = fs::read_to_string(format!("{RECORDS}/b{}.txt", &sequence[1..])).unwrap();
    let (lines, known) = (Vec::from_iter(text.lines()), published(sequence));
    assert_eq!(lines[..known.len()], known, "{sequence}");
    let terms = lines[known.len()..].iter().map(|line| line.split_once(' ').unwrap());
    terms.map(|(index, term)| (index.parse().unwrap(), term.into())).collect()
}

#[test]
fn every_new_term_has_a_sound_certificate() {
    for (sequence, family, field, step, shift) in [
        ("A003155", "halves", "count", 1, 0),
        ("A113900", "halves", "count", 2, 0),
        ("A006067", "quarters", "count", 1, 0),
        ("A257952", "quarters", "count", 2, 0),
        ("A272070", "quarters", "count", 2, 1),
        ("A064941", "quarters", "pinwheels", 2, 0),
        ("A271741", "halves-hexagon", "count", 1, 0),
        ("A268606", "thirds-hexagon", "count", 1, 0),
        ("A271857", "sixths-hexagon", "count", 1, 0),
        ("A271858", "thirds-triangle", "count", 1, 0),
    ] {
        let terms = new_terms(sequence);
        assert!(!terms.is_empty(), "{sequence}");
        for (index, term) in terms {
            let side = step * index + shift;
            let bytes = fs::read(format!("{RECORDS}/certificates/{family}-{side}.json")).unwrap();
            let claim = &serde_json::from_slice::<Value>(&bytes).unwrap()["results"][0];
            assert_eq!((&claim["rows"], &claim[field]), (&side.into(), &term.into()), "{sequence}");
            if step == 1 {
                assert_eq!(feed("verify - --quick", bytes).status, 0, "{family} {side}");
            }
        }
    }
}

#[test]
fn the_last_term_of_each_new_sequence_has_a_sound_certificate() {
    for name in [
        "halves-aztec",
        "pinwheels-aztec",
        "halves-cornerless",
        "halves-hexagons",
        "thirds-hexagons",
        "sixths-hexagons",
    ] {
        let text = fs::read_to_string(format!("{RECORDS}/{name}.txt")).unwrap();
        let (index, term) = text.lines().last().unwrap().split_once(' ').unwrap();
        let bytes = fs::read(format!("{RECORDS}/certificates/{name}-{index}.json")).unwrap();
        let verdict = feed("verify - --quick --json", bytes).json();
        assert_eq!(
            (&verdict["valid"], &verdict["results"][0]["count"]),
            (&true.into(), &term.into())
        );
    }
}
