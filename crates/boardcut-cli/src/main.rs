//! The `boardcut` command: arguments in, one library call, output.

mod args;
mod commands;
mod console;
mod exit;
mod gallery;
mod help;
mod press;
mod remedies;
mod signals;
mod slurm;
mod watch;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use commands::Command;
use console::Console;
use exit::Exit;

/// Cut boards into pieces of the same size and shape
#[derive(Parser)]
#[command(name = "boardcut", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
    /// Print no notices and no progress
    #[arg(long, short, global = true, help_heading = "Output")]
    quiet: bool,
}

fn main() -> ExitCode {
    signals::survive_file_limit();
    if std::env::args_os().len() < 2 {
        // Nothing can be done about a standard error that refuses the text.
        let _ = writeln!(std::io::stderr(), "{}", help::WELCOME);
        return ExitCode::from(Exit::BadRequest as u8);
    }
    let arguments = help::grouped(Cli::command()).try_get_matches();
    let exit = match arguments.and_then(|it| Cli::from_arg_matches(&it)) {
        Ok(Cli { command, json, quiet }) => {
            let mut console = Console::new(json, quiet);
            command
                .run(&mut console)
                .and_then(|status| console.close().map(|()| status))
                .map_or_else(|error| console.fail(&error), Exit::from)
        }
        Err(error) => usage(&error),
    };
    if exit == Exit::Stopped {
        signals::leave_at_once(exit);
    }
    ExitCode::from(exit as u8)
}

/// Prints help, the version, or what is wrong with the arguments.
fn usage(error: &clap::Error) -> Exit {
    let mut console = Console::new(std::env::args_os().any(|argument| argument == "--json"), false);
    let printed = error.print();
    if !error.use_stderr() {
        return console
            .written(printed)
            .map_or_else(|error| console.fail(&error), |()| Exit::Answered);
    }
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let _ = console.refuse(cause);
    Exit::BadRequest
}
