//! `boardcut dudeney`

use std::path::{Path, PathBuf};

use boardcut::draw::Format;
use boardcut::error::Result;
use boardcut::grid::{Problem, Turning};
use boardcut::report::Status;
use boardcut::{dudeney, files};
use clap::Args;

use crate::args::drawing::{GalleryArgs, WorksheetArgs};
use crate::args::limits::Limits;
use crate::console::Console;
use crate::exit::bad_request;

const EXAMPLES: &str = "\
Examples:
  boardcut dudeney                           the seven puzzles
  boardcut dudeney 289 --answer
  boardcut dudeney 294 --save sentence.txt   a puzzle file to edit
  boardcut dudeney --answer -o chapter.pdf   a booklet, with the answers at the back";

/// Pose or solve Dudeney's seven chessboard puzzles
///
/// They are nos. 288 to 294 of his Amusements in Mathematics (1917).
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Dudeney {
    /// One puzzle [default: all seven]
    #[arg(value_parser = clap::value_parser!(u32).range(288..=294))]
    number: Option<u32>,
    /// Solve it, and check the answer that he printed
    #[arg(long, alias = "answers")]
    answer: bool,
    /// Write the puzzle to a file, to edit and solve
    #[arg(long, value_name = "FILE", requires = "number")]
    save: Option<PathBuf>,
    /// Draw at most this many solutions of each puzzle [default: 15]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    limits: Limits,
}

impl Dudeney {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let is_chosen = |posed: &dudeney::Dudeney| self.number.is_none_or(|it| it == posed.number);
        let chosen: Vec<_> = dudeney::Dudeney::ALL.iter().copied().filter(is_chosen).collect();
        let is_solving = self.answer || self.worksheet.worksheet;
        let is_booklet = self.worksheet.worksheet || self.gallery.format() == Some(Format::Pdf);
        self.gallery.open(is_booklet, console)?.keeps_puzzles = !is_solving;
        if let (Some(path), [posed]) = (&self.save, &chosen[..]) {
            save(posed, path)?;
            let command = command(posed, &path.display().to_string());
            console.notice(&format!("Saved no. {}. To solve it: {command}", posed.number))?;
        }
        let limit = self.limit.map_or(15, |limit| limit as usize);
        let mut report = match is_solving {
            true => dudeney::answer(&chosen, limit, &self.limits.start()?, console)?,
            false => dudeney::pose(&chosen, console)?,
        };
        for (entry, posed) in report.data.puzzles.iter_mut().zip(&chosen) {
            entry.command = Some(command(posed, "FILE"));
        }
        console.conclude(&report)
    }
}

/// The file is there to be edited, so an old one is replaced only if it can be made again.
fn save(posed: &dudeney::Dudeney, path: &Path) -> Result<()> {
    let texts = || dudeney::Dudeney::ALL.iter().map(|it| it.file.as_bytes());
    let is_spare = |old: Vec<u8>| old.is_empty() || texts().any(|text| text == old);
    let longest = texts().map(<[u8]>::len).max().unwrap_or(0);
    if path.is_file() && !files::read(path, longest).is_ok_and(is_spare) {
        let fault =
            "it has been edited, or holds other work; move or delete it, or choose another name";
        return Err(bad_request(fault).about(path.display()));
    }
    files::write(path, posed.file.as_bytes())
}

/// The command that solves a puzzle's file.
fn command(posed: &dudeney::Dudeney, file: &str) -> String {
    let name = match posed.problem {
        Problem::Unlike => "unlike",
        Problem::Packing => "pack",
        Problem::Parity => "parity",
        _ => "split",
    };
    let pieces = posed.pieces.map(|pieces| format!(" --pieces {pieces}")).unwrap_or_default();
    format!(
        "boardcut {name} {file}{pieces}{}",
        if posed.turning == Turning::NoFlip { " --no-flip" } else { "" }
    )
}
