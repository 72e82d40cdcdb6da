//! `boardcut unlike`

use std::path::PathBuf;

use boardcut::{Extreme, Figure, Header, Problem};
use clap::Args;

use crate::args::{Limits, TurningArgs};
use crate::console::{Console, counted};
use crate::failure::{Result, Status};
use crate::findings::{census, fields, range, verdict};
use crate::gallery::{Exhibit, GalleryArgs, WorksheetArgs, statement};
use crate::input::{BoardArgs, NamedBoard};
use crate::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  boardcut unlike 8x8 --chequered --no-flip      Dudeney's Chinese Chessboard
  boardcut unlike 14x14 -o 38.svg
  boardcut unlike shape.txt --max-piece-size 5";

/// Cut a board into the most pieces, no two alike
///
/// Pieces of one shape differ if their colours do: the letters on the board, or with --chequered
/// a chessboard's. It shows the dissections whose largest piece is largest and smallest.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("chequered", |flag| flag.help("Colour the board like a chessboard")))]
pub struct Unlike {
    /// A file, - for standard input, or a size such as 8x8
    board: PathBuf,
    #[command(flatten)]
    turning: TurningArgs,
    /// Allow no piece of more cells than this
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_piece_size: Option<u32>,
    /// Search N times as long before leaving a question open
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    effort: u32,
    /// With 1, stop at the first dissection into the most pieces
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    reading: BoardArgs,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    limits: Limits,
}

impl Unlike {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let NamedBoard { mut board, title } = self.reading.read(&self.board, console)?;
        let (turning, mut header) = (self.turning.turning(), Header::new(Problem::Unlike));
        (header.turning, header.is_chequered) = (turning, self.gallery.is_chequered());
        if header.is_chequered {
            if statement::has_labels(&board) && board != board.chequered() {
                console.notice("--chequered takes the place of the board's own colours.")?;
            }
            board = board.chequered();
        }
        header.is_chequered |= board == board.chequered();
        header.needs_board = statement::has_labels(&board) && !header.is_chequered;
        let (largest, seeks_extremes) =
            (self.max_piece_size.map(|cells| cells as usize), self.limit != Some(1));
        let unlike = boardcut::Unlike::new(&board)?.turning(turning).effort(self.effort);
        let unlike = unlike.max_piece_size(largest.unwrap_or(usize::MAX)).extremes(seeks_extremes);
        let title =
            title.unwrap_or(format!("Unlike pieces of {}x{}", board.rows(), board.columns()));
        let mut gallery = self.gallery.open_for(&self.worksheet, &title, console)?;
        gallery.declare(header);
        gallery.pose("", &statement::unlike(&board, largest, turning), [board.clone().into()]);

        let watch = Watch::start(&self.limits, console);
        let most = watch.run("searching", |control| unlike.solve(control))?;
        let mut shown: Vec<&Extreme> = most.extremes.iter().flatten().rev().collect();
        shown.dedup_by_key(|extreme| extreme.size);
        for Extreme { dissection, size, .. } in shown {
            let caption = Some(format!(
                "{}, the largest of {}",
                counted(dissection.pieces(), "piece"),
                counted(*size, "cell")
            ));
            let figure = Figure::from(dissection.clone()).within(&board)?;
            gallery.show(
                Exhibit { figure, dissection: Some(dissection), caption, details: None },
                console,
            )?;
        }
        let mut findings = vec![census(&most, board.area()), verdict(&most)];
        findings.extend(most.extremes.as_ref().filter(|_| seeks_extremes).map(range));
        for finding in &findings {
            console.notice(finding)?;
            gallery.remark(finding);
        }
        let is_settled = most.is_proved
            && (!seeks_extremes || most.extremes.iter().flatten().all(|extreme| extreme.is_proved));
        if most.is_stopped {
            console.notice(format!("Incomplete: {}.", watch.reason()))?;
        } else if !is_settled {
            console.notice(format!(
                "--effort {} searches for longer.",
                self.effort.saturating_mul(10)
            ))?;
        }
        let mut fields = fields(&most);
        fields["complete"] = (is_settled && !most.is_stopped).into();
        gallery.close(fields, console)?;
        Ok(match most.pieces() {
            _ if most.is_stopped => Status::Stopped,
            Some(_) => Status::Answered,
            None if most.is_proved => Status::No,
            None => Status::Stopped,
        })
    }
}
