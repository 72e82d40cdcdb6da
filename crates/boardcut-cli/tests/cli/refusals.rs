use crate::child::Start;
use crate::support::{command, run};

#[test]
fn bad_requests_get_status_2_and_their_cause() {
    for (arguments, cause) in [
        ("count halves 0", "at least one row"),
        ("count halves -3", "a size is"),
        ("count halves eight", "a size is"),
        ("count halves 3x", "a size is"),
        ("count halves 2x3x4", "a size is"),
        ("count halves 1.5", "a size is"),
        ("count halves 9..2", "upwards"),
        ("count halves 2x3..4x7", "of the sides"),
        ("count halves 100000", "at most 40000 squares"),
        ("count halves 3x999999999999", "at most 40000 squares"),
        ("count halves 99999999999999999999999999", "at most 40000 squares"),
        ("count halves 4294967296x4294967296", "at most 40000 squares"),
        ("count halves 2..100", "at most 36"),
        ("count quarters 49", "at most 48"),
        ("count quarters 4x6", "square"),
        ("count pinwheels 2..40 --memory 100M", "of memory, and 100.0 MB is allowed"),
        ("count pinwheels 48 --dry-run --memory 1G", "GB of memory"),
        ("count halves 30 --method reference", "reference"),
        ("count halves 22 --method reference --memory 1G", "of memory"),
        ("count fifths 6", "possible values"),
        ("count halves 6 --threads 0", "--threads"),
        ("count halves 6 --memory 8", "a unit"),
        ("count halves 6 --time-limit soon", "90s"),
        ("oeis A000001 --to 3", "possible values"),
        ("oeis A003155 --to 0", "starts at index 1"),
        ("oeis A003155 --from 5 --to 3", "swap"),
        ("oeis A257952 --to 4000000000", "at most"),
    ] {
        let text = run(arguments);
        assert_eq!((text.status, text.out.as_str()), (2, ""), "{arguments}");
        assert!(text.err.contains(cause), "{arguments}: {}", text.err);
        let json = run(&format!("{arguments} --json"));
        assert_eq!(json.status, 2);
        assert!(
            json.json()["error"].as_str().unwrap().contains(cause),
            "{arguments}: {}",
            json.out
        );
    }
}

#[test]
fn the_memory_that_a_refusal_names_is_enough() {
    let named = |job: &str, memory: &str| {
        let refusal = run(&format!("{job} --memory {memory}")).err;
        let (_, rest) = refusal.split_once("needs about ")?;
        Some(rest.split_once(" of memory")?.0.replace(' ', ""))
    };
    for (job, too_little) in [
        ("count halves 12 --by length", "1M"),
        ("count halves 12 --by length", "12M"),
        ("count quarters 16 --by length", "1M"),
        ("list quarters 18 --index 5", "1M"),
        ("count halves 16", "1M"),
        #[cfg(unix)]
        ("count halves 12 14 16 --certificate /dev/stdout", "1M"),
    ] {
        let enough = named(job, too_little).expect(job);
        let given = run(&format!("{job} --memory {enough}"));
        assert_eq!(given.status, 0, "{job} in {enough}: {}", given.err);
    }
}

#[test]
fn a_need_that_is_not_known_is_not_named() {
    let refused = run("pack 200x200 --piece-set pentominoes --allow-empty --memory 1M").err;
    assert!(
        refused.contains("outgrew the 1.0 MB") && !refused.contains("needs about"),
        "{refused}"
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in ["count halves 2..12", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdout(writer).finish();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gets_status_4() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = command("count halves 6").stdout(full).finish();
    assert_eq!(output.status.code(), Some(4));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write"));
}
