//! `boardcut oeis`

use boardcut::error::Result;
use boardcut::oeis::Sequence;
use boardcut::report::Status;
use clap::Args;

use crate::args::counting::CountingArgs;
use crate::args::values::value;
use crate::console::Console;
use crate::exit::bad_request;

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
        let sequence = Sequence::get(&self.sequence).expect("it is one of the possible values");
        let (from, to) = (self.from.unwrap_or(sequence.offset), self.to);
        if from > to && to >= sequence.offset {
            return Err(bad_request(format!("--from {from} is past --to {to}; swap them")));
        }
        let command = format!("oeis {} --from {from} --to {to}", sequence.number);
        self.counting.run(sequence.batch(from..=to)?, &command, None, console)
    }
}
