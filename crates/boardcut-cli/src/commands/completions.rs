//! `boardcut completions`

use boardcut::error::Result;
use boardcut::report::Status;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use serde_json::json;

use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  source <(boardcut completions bash)
  boardcut completions zsh > ~/.zfunc/_boardcut
  boardcut completions fish > ~/.config/fish/completions/boardcut.fish";

/// Print a script that lets a shell complete boardcut's commands
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        // The generator panics if it cannot write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "boardcut", &mut script);
        let script = String::from_utf8_lossy(&script);
        console.object(&json!({ "script": script }))?;
        console.line(script.trim_end()).map(|()| Status::Answered)
    }
}
