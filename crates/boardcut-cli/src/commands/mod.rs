//! One file for each command.

mod book;
mod check;
mod completions;
mod count;
mod design;
mod devices;
mod draw;
mod dudeney;
mod list;
mod oeis;
mod pack;
mod parity;
mod read;
mod rearrange;
mod recurrence;
mod split;
mod unlike;
mod verify;

use boardcut::error::Result;
use boardcut::report::Status;
use clap::Subcommand;

use crate::console::Console;

#[derive(Subcommand)]
pub enum Command {
    Count(count::Count),
    Oeis(oeis::Oeis),
    Recurrence(recurrence::Recurrence),
    Verify(verify::Verify),
    Devices(devices::Devices),
    List(list::List),
    Split(split::Split),
    Rearrange(rearrange::Rearrange),
    Design(design::Design),
    Book(book::Book),
    Pack(pack::Pack),
    Unlike(unlike::Unlike),
    Parity(parity::Parity),
    Dudeney(dudeney::Dudeney),
    Read(read::Read),
    Check(check::Check),
    Draw(draw::Draw),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        match self {
            Command::Count(command) => command.run(console),
            Command::Oeis(command) => command.run(console),
            Command::Recurrence(command) => command.run(console),
            Command::Verify(command) => command.run(console),
            Command::Devices(command) => command.run(console),
            Command::List(command) => command.run(console),
            Command::Split(command) => command.run(console),
            Command::Rearrange(command) => command.run(console),
            Command::Design(command) => command.run(console),
            Command::Book(command) => command.run(console),
            Command::Pack(command) => command.run(console),
            Command::Unlike(command) => command.run(console),
            Command::Parity(command) => command.run(console),
            Command::Dudeney(command) => command.run(console),
            Command::Read(command) => command.run(console),
            Command::Check(command) => command.run(console),
            Command::Draw(command) => command.run(console),
            Command::Completions(command) => command.run(console),
        }
    }
}
