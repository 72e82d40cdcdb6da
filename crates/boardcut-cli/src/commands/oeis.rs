//! `boardcut oeis`

use boardcut::error::Result;
use boardcut::oeis::{OeisRequest, Sequence};
use boardcut::report::Status;
use clap::Args;

use crate::args::counting::CountingArgs;
use crate::args::values::value;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut oeis A006067 --to 30 > b006067.txt
  boardcut oeis A113900 --from 8 --to 10";

/// Compute a sequence of the OEIS, and print it as a b-file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Oeis {
    /// The sequence
    #[arg(ignore_case = true, value_parser = Vec::from_iter(Sequence::ALL.iter().map(|it| value(it.number, it.description))))]
    sequence: String,
    /// The first index [default: the sequence's offset]
    #[arg(long, value_name = "I")]
    from: Option<u32>,
    /// The last index
    #[arg(long, value_name = "I")]
    to: u32,
    #[command(flatten)]
    counting: CountingArgs,
}

impl Oeis {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let mut request = OeisRequest::default();
        request.sequence = self.sequence.to_uppercase();
        request.from = self.from;
        request.to = self.to;
        request.method = self.counting.method;
        request.run = self.counting.long_run();
        let from = self.from.map(|from| format!(" --from {from}")).unwrap_or_default();
        let command = format!("oeis {}{from} --to {}", request.sequence, self.to);
        self.counting.run(
            (request.batch()?, request.run),
            Some(command.split(' ').map(String::from).collect()),
            None,
            console,
        )
    }
}
