//! `boardcut oeis`

use boardcut::{Convention, Family, Size};
use clap::{Args, ValueEnum};

use crate::console::Console;
use crate::counting::{Batch, CountingArgs, Term};
use crate::failure::{Failure, Result, Status};

const EXAMPLES: &str = "\
Examples:
  boardcut oeis A006067 --to 30 > b006067.txt
  boardcut oeis A113900 --from 8 --to 10";

/// Compute a sequence of the OEIS, and print it as a b-file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Oeis {
    /// The sequence
    #[arg(ignore_case = true)]
    sequence: Sequence,
    /// The first index [default: the sequence's offset]
    #[arg(long, value_name = "I")]
    from: Option<u32>,
    /// The last index
    #[arg(long, value_name = "I")]
    to: u32,
    #[command(flatten)]
    counting: CountingArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
#[value(rename_all = "verbatim")]
enum Sequence {
    /// Halves of the n x n board
    A003155,
    /// Halves of the 2n x 2n board
    A113900,
    /// Quarters of the n x n board
    A006067,
    /// Quarters of the 2n x 2n board, from n = 0
    A257952,
    /// Quarters of the (2n+1) x (2n+1) board, from n = 0
    A272070,
    /// Pinwheels of the 2n x 2n board
    A064941,
}

impl Sequence {
    /// The family, the first index, and the side of the board at index n.
    fn definition(self) -> (Family, u32, fn(usize) -> usize) {
        match self {
            Sequence::A003155 => (Family::Halves, 1, |n| n),
            Sequence::A113900 => (Family::Halves, 1, |n| n.saturating_mul(2)),
            Sequence::A006067 => (Family::Quarters, 1, |n| n),
            Sequence::A257952 => (Family::Quarters, 0, |n| n.saturating_mul(2)),
            Sequence::A272070 => (Family::Quarters, 0, |n| n.saturating_mul(2) | 1),
            Sequence::A064941 => (Family::Pinwheels, 1, |n| n.saturating_mul(2)),
        }
    }
}

impl Oeis {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let Oeis { sequence, to, .. } = self;
        let (family, offset, side) = sequence.definition();
        let from = self.from.unwrap_or(offset);
        if from.min(to) < offset {
            return Err(Failure::bad_request(format!(
                "{sequence:?} starts at index {offset}; ask for no less"
            )));
        }
        if from > to {
            return Err(Failure::bad_request(format!(
                "--from {from} is past --to {to}; swap them"
            )));
        }
        let term = |index: u32| {
            let size =
                Some(side(index as usize)).filter(|&side| side > 0).map(Size::square).transpose();
            let size =
                size.map_err(|error| Failure::from(error).about(format!("{sequence:?}({index})")))?;
            let is_bisected = size.is_some_and(|size| family.has_bisected_kind(size));
            let convention = if is_bisected { Convention::Oeis } else { Convention::Distinct };
            Ok(Term { label: Some(index.to_string()), index: Some(index), size, convention })
        };
        term(to)?;
        let runs = vec![(from..=to).map(term).collect::<Result<_>>()?];
        let command = format!("oeis {sequence:?} --from {from} --to {to}");
        Batch { command, family, runs, explain: false, by: None, notice: None }
            .run(&self.counting, console)
    }
}
