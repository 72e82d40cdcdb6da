//! `--certificate` and `verify`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{answer, feed, run};

fn certify(job: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("certificate.json");
    assert_eq!(answer(&format!("{job} --certificate {}", file.display())), answer(job));
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

#[test]
fn what_is_certified_is_verified() {
    for job in [
        "count quarters 1..14",
        "count halves 2x300 7x9 14 --fixed",
        "count pinwheels 13 --method reference",
        "oeis A257952 --to 4",
    ] {
        let certificate = certify(job).to_string();
        for flags in ["", "--quick", "--prime 13", "--method reference"] {
            let verified = feed(&format!("verify - --json {flags}"), &certificate);
            assert_eq!(
                (verified.status, &verified.json()["valid"]),
                (0, &json!(true)),
                "{job} {flags}"
            );
        }
    }
}

#[test]
fn every_altered_claim_is_a_fault() {
    let certificate = certify("count quarters 14");
    let changes = [
        ("count", json!("1"), "count is given as 1"),
        ("distinct", json!("1"), "distinct is given"),
        ("fixed", json!("1"), "fixed is given"),
        ("pinwheels", json!("1"), "pinwheels is given"),
        ("convention", json!("fixed"), "count is given"),
        ("rows", json!(16), "square"),
        ("sweeps", json!([]), "should number 2"),
        ("sweeps/0/paths", json!("1"), "paths is given"),
        ("sweeps/0/rows", json!(12), "a sweep is given"),
        ("sweeps/0/bound_bits", json!(3), "is proved"),
        ("sweeps/0/residues/0", json!(0), "spare prime disagrees"),
        ("sweeps/1/residues/1", json!(40000), "too large"),
        ("sweeps/1/residues", json!([1]), "differ in number"),
        ("sweeps/0/primes/1", json!(32749), "repeated"),
        ("sweeps/0/primes/1", json!(32765), "not a prime"),
    ];
    for (place, value, fault) in changes {
        let mut altered = certificate.clone();
        *altered.pointer_mut(&format!("/results/0/{place}")).unwrap() = value;
        let verified = feed("verify - --quick", altered.to_string());
        assert!(verified.status == 1 && verified.out.contains(fault), "{place}: {}", verified.out);
    }

    let mut short = certificate;
    for list in ["primes", "residues"] {
        short["results"][0]["sweeps"][0][list].as_array_mut().unwrap().truncate(3);
    }
    assert!(feed("verify -", short.to_string()).out.contains("too few"));
}

#[test]
fn a_forgery_that_agrees_with_itself_falls_to_the_fresh_prime() {
    // The 6x6 board has 1018 fixed halvings, not 1022.
    let mut forgery = certify("count halves 6");
    let result = &mut forgery["results"][0];
    (result["count"], result["distinct"], result["fixed"]) =
        (json!("256"), json!("256"), json!("1022"));
    result["sweeps"][0]["paths"] = json!("1022");
    result["sweeps"][0]["residues"].as_array_mut().unwrap().fill(json!(1022));
    assert_eq!(feed("verify - --quick", forgery.to_string()).status, 0);
    for flags in ["", "--method reference"] {
        let verified = feed(&format!("verify - {flags}"), forgery.to_string());
        assert!(
            verified.status == 1 && verified.out.contains("give 1018 and not 1022"),
            "{}",
            verified.out
        );
    }
}

#[test]
fn a_certificate_is_read_as_saved_and_other_files_are_refused() {
    let text = fs::read_to_string("tests/stored/certificate-1.json").unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        [feed("verify - --quick", &windows).status, feed("verify - --quick", wide).status],
        [0; 2]
    );
    for (arguments, input, cause) in [
        ("", &text[..900], "at line"),
        ("", "1 1\n2 1\n", "not a whole certificate"),
        ("", r#"{"boardcut_certificate": 3}"#, "newer boardcut"),
        ("--prime 32749", &text, "will not do"),
    ] {
        let refused = feed(&format!("verify - {arguments}"), input);
        assert!(refused.status == 2 && refused.err.contains(cause), "{}", refused.err);
    }
    let stopped = feed("verify - --time-limit 0s --json", &text);
    assert!(stopped.status == 3 && stopped.json()["valid"].is_null());
    assert_eq!(run("count halves 26 --memory 9G --certificate no/such/folder.json").status, 4);
}

#[test]
fn standard_output_is_for_the_count() {
    assert_eq!(run("count halves 4 --certificate -").status, 2);
}

#[test]
fn a_file_that_would_be_lost_is_refused_before_the_count() {
    let folder = tempfile::tempdir().unwrap();
    let (file, work) = (folder.path().join("c.json"), folder.path().join("work"));
    let flags = format!("--certificate {} --work-dir {}", file.display(), work.display());
    let own = certify("count halves 4 6").to_string();
    for (held, job, cause) in [
        (&own[..], "count halves 6 8", "another job (halves of 4x4, by the fast method)"),
        (&own, "count quarters 4 6", "another job"),
        (&own, "count halves 4 6 --method reference", "another job"),
        (&own, "count halves 8 --slurm 1", "another job"),
        (&own, "count halves 8 --shard 1/2", "another job"),
        (&own[..99], "count halves 4 6", "not a certificate"),
        (r#"{"boardcut_certificate": 3}"#, "count halves 4 6", "not a certificate"),
        ("my notes", "count halves 4 6", "not a certificate"),
    ] {
        fs::write(&file, held).unwrap();
        let refused = run(&format!("{job} {flags}"));
        assert!(refused.status == 2 && refused.err.contains(cause), "{job}: {}", refused.err);
        assert!(refused.out.is_empty() && !work.exists());
        assert_eq!(fs::read_to_string(&file).unwrap(), held);
    }
}

#[test]
fn an_empty_file_or_a_part_of_the_same_job_is_replaced() {
    // The file is closed, since Windows may refuse to replace an open one.
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for job in ["count halves 6", "count halves 6 --fixed", "count halves 4..6 hexagon:2"] {
        answer(&format!("{job} --certificate {}", file.display()));
        let written: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        assert_eq!(written, certify(job));
    }
}
