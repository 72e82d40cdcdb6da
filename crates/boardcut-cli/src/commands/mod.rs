//! One file for each command.

mod completions;
mod count;
mod oeis;

use clap::Subcommand;

use crate::console::Console;
use crate::failure::{Result, Status};

#[derive(Subcommand)]
pub enum Command {
    Count(count::Count),
    Oeis(oeis::Oeis),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        match self {
            Command::Count(command) => command.run(console),
            Command::Oeis(command) => command.run(console),
            Command::Completions(command) => command.run(console),
        }
    }
}
