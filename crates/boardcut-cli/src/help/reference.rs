//! Makes the manual's page of commands from their help, and checks that the stored page is current.
//!
//! `SNAPSHOTS=overwrite cargo test --bins` writes the page again.

use std::collections::BTreeSet;

use clap::{Arg, Command, CommandFactory};

use super::GROUPS;
use crate::Cli;

const INTRODUCTION: &str = "\
# Commands

This page lists every command and option. It is generated from the text that `--help` prints.
Options that several commands share are described once, [at the end](#shared-options).
The [glossary](glossary.md) defines the terms.
";

fn page(program: &Command) -> String {
    let (mut page, mut shared) = (String::from(INTRODUCTION), Vec::<&Arg>::new());
    for (heading, names) in GROUPS {
        page += &format!("\n## {heading}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            page += &section(command);
            shared.extend(arguments(command).filter(|it| it.get_help_heading().is_some()));
        }
    }
    page += "\n## Shared options\n";
    for heading in BTreeSet::from_iter(shared.iter().filter_map(|it| it.get_help_heading())) {
        let own = shared.iter().copied().filter(|it| it.get_help_heading() == Some(heading));
        page += &format!("\n### {heading}\n{}", table(own));
    }
    page
}

fn arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|it| !it.is_hide_set() && it.get_id() != "help")
}

fn section(command: &Command) -> String {
    let about = command.get_long_about().or(command.get_about()).unwrap_or_default().to_string();
    let (summary, more) = about.split_once("\n\n").unwrap_or((&about, ""));
    let usage = command.clone().render_usage().to_string().replace("Usage: ", "");
    let (shared, own): (Vec<_>, Vec<_>) =
        arguments(command).partition(|it| it.get_help_heading().is_some());
    let flags = shared.iter().filter_map(|it| Some(format!("`--{}`", it.get_long()?)));
    let examples = command.get_after_help().map(|it| format!("\n```text\n{it}\n```\n"));
    format!(
        "\n### {}\n\n{}\n\n```text\n{usage}\n```\n{}\nIts shared options are {}.\n{}",
        command.get_name(),
        format!("{summary}. {more}").trim_end(),
        table(own.into_iter()),
        Vec::from_iter(flags).join(", "),
        examples.unwrap_or_default(),
    )
}

fn table<'a>(arguments: impl Iterator<Item = &'a Arg>) -> String {
    let mut seen = BTreeSet::new();
    let rows = String::from_iter(arguments.map(row).filter(|row| seen.insert(row.clone())));
    if rows.is_empty() { rows } else { format!("\n| Argument | Meaning |\n|---|---|\n{rows}") }
}

fn row(argument: &Arg) -> String {
    let short = argument.get_short().map(|it| format!("`-{it}`, ")).unwrap_or_default();
    let mut meaning = argument.get_help().unwrap_or_default().to_string();
    if argument.get_action().takes_values() && !argument.is_hide_possible_values_set() {
        for value in argument.get_default_values() {
            meaning += &format!(" [default: {}]", value.display());
        }
        let values = argument.get_possible_values();
        let described =
            values.iter().filter(|it| !it.is_hide_set()).map(|it| match it.get_help() {
                Some(help) => format!("<br>`{}`: {help}", it.get_name()),
                None => format!(" `{}`", it.get_name()),
            });
        if !values.is_empty() {
            meaning += &format!("<br>Values:{}", String::from_iter(described));
        }
    }
    format!("| {short}`{}` | {} |\n", argument.to_string().replace('|', "\\|"), meaning)
}

#[test]
fn the_manual_describes_the_commands_as_they_are() {
    let mut program = Cli::command();
    program.build();
    let stored = snapbox::file!["../../../../docs/reference/commands.md": Text];
    snapbox::assert_data_eq!(page(&program), stored.raw());
}

#[test]
fn every_command_is_in_one_group() {
    let program = Cli::command();
    let mut names = Vec::from_iter(program.get_subcommands().map(Command::get_name));
    let mut grouped = GROUPS.map(|(_, names)| names).concat();
    names.sort_unstable();
    grouped.sort_unstable();
    assert_eq!(grouped, names);
}
