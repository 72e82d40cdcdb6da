//! Runs each `console` block of the manual, in a fresh folder for each page.
//!
//! The blocks have the form that trycmd reads, and snapbox matches them as it does there: `[..]`
//! stands for any text within a line, and `...` for any lines. They run in a shell, which trycmd
//! does not offer, because the manual uses pipes and redirections.
//! `SNAPSHOTS=overwrite cargo test manual` puts the real output into the pages.

use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use snapbox::filter::NormalizeToExpected;
use snapbox::{Data, Redactions};

use super::{pages, root};

/// Where the contents of each `console` block lie.
fn blocks(page: &str) -> Vec<Range<usize>> {
    let contents = |(event, Range { start, end }): (Event, Range<usize>)| match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) if &*kind == "console" => {
            Some(start + "```console\n".len()..end - "```".len())
        }
        _ => None,
    };
    Parser::new(page).into_offset_iter().filter_map(contents).collect()
}

/// The block as a terminal would show it now. A command starts with `$ `, and goes on in lines that
/// start with `> `.
fn replay(block: &str, folder: &Path) -> String {
    let mut lines = block.split_inclusive('\n').peekable();
    let mut transcript = String::new();
    while let Some(first) = lines.next() {
        let mut typed = vec![first];
        typed.extend(std::iter::from_fn(|| lines.next_if(|it| it.starts_with("> "))));
        let shown = std::iter::from_fn(|| lines.next_if(|it| !it.starts_with("$ ")));
        let shown = Data::text(String::from_iter(shown));
        let printed = run(&String::from_iter(typed.iter().map(|line| &line[2..])), folder);
        let wildcards = Redactions::new();
        let matched = NormalizeToExpected::new()
            .redact_with(&wildcards)
            .normalize(Data::text(printed), &shown);
        transcript += &(typed.concat() + &matched.render().unwrap());
    }
    transcript
}

/// Standard output and standard error, in the order in which they were written.
fn run(script: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_boardcut")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{script}")])
        .env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null())
        .current_dir(folder)
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn every_command_prints_what_the_manual_shows() {
    let may_overwrite = env::var("SNAPSHOTS").is_ok_and(|it| it == "overwrite");
    let mut replayed = 0;
    for (path, page) in pages() {
        let (folder, mut current, mut done) = (tempfile::tempdir().unwrap(), String::new(), 0);
        for examples in ["puzzles", "records"] {
            std::os::unix::fs::symlink(root().join(examples), folder.path().join(examples))
                .unwrap();
        }
        for block in blocks(&page) {
            current += &page[done..block.start];
            current += &replay(&page[block.clone()], folder.path());
            (done, replayed) = (block.end, replayed + 1);
        }
        current += &page[done..];
        if may_overwrite {
            fs::write(&path, current).unwrap();
        } else {
            snapbox::assert_data_eq!(current, Data::read_from(&path, None).raw());
        }
    }
    assert!(replayed > 0);
}
