//! Work folders and shards.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::child::Start;
use crate::support::{answer, command, json, run};

const JOB: &str = "count halves 12 20";

pub fn within(folder: &TempDir, job: &str) -> String {
    format!("{job} --work-dir {}", folder.path().display())
}

/// The stored units, by name.
pub fn units(folder: &TempDir) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder.path().join("units")).into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let read =
        |name: String| (name.clone(), fs::read(folder.path().join("units").join(name)).unwrap());
    names.filter(|name| !name.starts_with('.')).map(read).collect()
}

/// A folder from its files, written one after another in `tests/stored`.
pub fn unpack(name: &str) -> TempDir {
    let text = fs::read_to_string(Path::new("tests/stored").join(name)).unwrap();
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("units")).unwrap();
    for rest in text.split("boardcut-format").skip(1) {
        let unit = rest.lines().find_map(|line| line.strip_prefix("unit "));
        let path = unit.map_or("boardcut-job".into(), |unit| format!("units/{unit}"));
        fs::write(folder.path().join(path), format!("boardcut-format{rest}")).unwrap();
    }
    folder
}

#[test]
fn shards_of_unlike_machines_divide_the_job_and_add_up() {
    let folder = tempdir().unwrap();
    let job = within(&folder, JOB);
    let mut dealt = 0;
    for (shard, machine) in
        [(1, "--threads 1"), (2, "--threads 3"), (3, "--threads 1 --memory 48M")]
    {
        let early = run(&format!("{job} --combine-only"));
        assert!(
            early.status == 2 && early.out.is_empty() && early.err.contains("halves-20x20-group")
        );
        let report = json(&format!("{job} --shard {shard}/3 {machine}"));
        assert!(report["results"].is_null() && report["units"].as_u64() > Some(4), "{report}");
        dealt += report["computed"].as_u64().unwrap();
        assert_eq!(units(&folder).len() as u64, dealt);
    }
    assert_eq!(answer(&format!("{job} --combine-only --memory 1M")), answer(JOB));
    assert_eq!(answer(&format!("{job} --shard 2/3")), "");
    assert_eq!(answer(&format!("{job} --fixed")), answer(&format!("{JOB} --fixed")));
}

#[test]
fn two_processes_on_one_shard_do_no_harm() {
    let folder = tempdir().unwrap();
    let job = within(&folder, JOB);
    let twins = [(); 2].map(|()| command(&format!("{job} --shard 1/1")).start().unwrap());
    assert!(twins.map(|twin| twin.finish().status.success()) == [true; 2]);
    assert_eq!(answer(&format!("{job} --combine-only")), answer(JOB));
}

#[test]
fn a_killed_run_keeps_its_units() {
    let folder = tempdir().unwrap();
    let job = within(&folder, JOB);
    let mut kept = units(&folder);
    for _ in 0..3 {
        let mut child = command(&format!("{job} --threads 1")).start().unwrap();
        child.wait_until(|| units(&folder).len() >= kept.len() + 3);
        // This kills it.
        drop(child);
        let now = units(&folder);
        assert!(kept.iter().all(|(name, bytes)| now[name] == *bytes));
        kept = now;
    }
    let resumed = run(&job);
    assert!(resumed.err.contains(&format!("with {} of", kept.len())), "{}", resumed.err);
    assert!(!resumed.err.contains("damaged"));
    assert_eq!(resumed.out, answer(JOB));
}

#[test]
fn damaged_files_are_made_again_with_a_notice() {
    let folder = unpack("halves-1.txt");
    let job = within(&folder, "count halves 3x70 12 19x22 20");
    let (expected, whole) = (answer(&format!("{job} --combine-only")), units(&folder));
    let path = |part| folder.path().join(format!("units/halves-20x20-group1-part{part}"));
    let mut bytes = fs::read(path(1)).unwrap();
    fs::write(path(2), &bytes).unwrap();
    fs::write(path(3), &fs::read(path(3)).unwrap()[..100]).unwrap();
    fs::write(path(4), "").unwrap();
    bytes[125] ^= 1;
    fs::write(path(1), &bytes).unwrap();
    fs::write(folder.path().join("boardcut-job"), "boardcut-format 2\n").unwrap();

    let refused = run(&format!("{job} --combine-only"));
    assert!(refused.status == 2 && refused.err.contains("error: 4 of"), "{}", refused.err);
    assert_eq!(run(&within(&folder, "count halves 6")).status, 2);
    let mended = run(&job);
    assert_eq!((mended.out, mended.err.matches("is damaged").count()), (expected, 5));
    assert!(units(&folder) == whole);
}

#[test]
fn a_folder_serves_one_job() {
    let folder = tempdir().unwrap();
    answer(&within(&folder, "count halves 5 6"));
    assert_eq!(answer(&within(&folder, "oeis A003155 --from 5 --to 6")), "5 15\n6 255\n");
    for other in ["count halves 6", "count quarters 5 6", "count halves 5 6 --method reference"] {
        let refused = run(&within(&folder, other));
        assert_eq!(refused.status, 2);
        assert!(
            refused.err.contains("another job (halves 5x5 6x6, by the fast method)"),
            "{}",
            refused.err
        );
    }
}

#[test]
fn what_computes_nothing_writes_nothing() {
    let parent = tempdir().unwrap();
    let job = format!("count halves 20 --work-dir {}/new", parent.path().display());
    for (flags, status) in
        [("--dry-run", 0), ("--slurm 2", 0), ("--combine-only", 2), ("--memory 1M", 2)]
    {
        assert_eq!(run(&format!("{job} {flags}")).status, status, "{flags}");
    }
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
}

#[test]
fn a_dry_run_counts_the_units_that_are_left() {
    let folder = unpack("halves-1.txt");
    fs::remove_file(folder.path().join("units/halves-20x20-group2-part1")).unwrap();
    let plan = json(&within(&folder, "count halves 3x70 12 19x22 20 --dry-run"));
    assert_eq!((&plan["sharding"]["units"], &plan["sharding"]["shards"]), (&1.into(), &1.into()));
    assert!(
        json("count halves 30 --dry-run --memory 100G")["sharding"]["shards"].as_u64() > Some(100)
    );
}

/// A limit of no bytes on files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_is_an_error_and_spoils_nothing() {
    let folder = tempdir().unwrap();
    let job = within(&folder, "count halves 14");
    answer(&format!("{job} --shard 1/2"));
    let (before, program) = (units(&folder), env!("CARGO_BIN_EXE_boardcut"));
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {job}");
    let output = crate::support::tool("sh").args(["-c", &script, program]).finish();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(4), 0));
    assert!(message.contains("cannot write") && message.contains("so far are safe"), "{message}");
    assert!(units(&folder) == before);
    assert_eq!(answer(&job), answer("count halves 14"));
}

/// The files in `tests/stored` are what released versions wrote. They must never be made again.
#[test]
fn folders_of_format_1_are_carried_on() {
    for (stored, job) in [
        ("halves-1.txt", "count halves 3x70 12 19x22 20"),
        ("deep-halves-1.txt", "count halves 22"),
        ("quarters-1.txt", "count quarters 8 30 31"),
    ] {
        let folder = unpack(stored);
        let whole = units(&folder);
        for name in whole.keys().step_by(13) {
            fs::remove_file(folder.path().join("units").join(name)).unwrap();
        }
        answer(&within(&folder, job));
        assert!(units(&folder) == whole, "{job}");
    }
    for (stored, job) in [
        ("large-halves-1.txt", "count halves 21..36"),
        ("large-quarters-1.txt", "count quarters 32..48"),
    ] {
        let folder = unpack(stored);
        let unfinished = run(&format!("{} --combine-only", within(&folder, job)));
        assert!(unfinished.err.contains("units missing"), "{}", unfinished.err);
    }
}

#[test]
fn a_job_takes_fewer_threads_than_would_not_fit() {
    let threads = |flags| {
        json(&format!("count halves 22 --dry-run {flags}"))["estimates"][0]["threads"].as_u64()
    };
    assert_eq!(threads("--threads 16 --memory 20G"), Some(16));
    assert!((2..16).contains(&threads("--threads 16 --memory 120M").unwrap()));
    assert_eq!(answer("count halves 18 --threads 64 --memory 40M"), answer("count halves 18"));
    assert!(
        run("count quarters 30 --threads 2 --memory 40M --dry-run")
            .err
            .contains("twice the memory")
    );
}

#[test]
fn a_folder_that_is_absent_or_finished_is_named_as_such() {
    let folder = tempdir().unwrap();
    let job = within(&folder, "count halves 12");
    assert!(run(&format!("{job}/absent --combine-only")).err.contains("no such folder"));
    answer(&job);
    assert!(run(&format!("{job} --slurm 1")).err.contains("no unit is left"));
}
