//! `boardcut split`

mod setter;

use std::ops::ControlFlow;
use std::path::PathBuf;

use boardcut::{BigUint, Board, Convention, Dissection, Figure, Outcome, Turning};
use clap::Args;
use serde_json::{Value, json};

use crate::args::{Limits, TurningArgs, convention_name};
use crate::console::{Console, counted};
use crate::failure::{Result, Status};
use crate::gallery::{Exhibit, Gallery, GalleryArgs, WorksheetArgs, statement};
use crate::input::{BoardArgs, NamedBoard};
use crate::watch::Watch;
use setter::{Review, SetterArgs};

const EXAMPLES: &str = "\
Examples:
  printf '##\\n##\\n####\\n####\\n' | boardcut split - --pieces 4
  boardcut split lions.txt --pieces 4 -o answer.svg
  boardcut split shape.csv                       try every number of pieces
  boardcut split 10x10 --pieces 4 --count
  boardcut split 7x7 --pieces 2 --remove-centre --limit 5
  boardcut split mine.txt --pieces 4 --unique    is there a second answer?
  boardcut split lions.txt --pieces 4 --hint";

/// The solutions that a terminal shows, unless --limit asks for more.
const FEW: u64 = 6;

/// Cut any board into pieces of the same size and shape
///
/// Type the board with # for a cell and . for none, or paste it from a spreadsheet, a chat or a
/// program. A letter or digit is a marked cell, and the pieces share each mark equally.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Split {
    /// A file, - for standard input, or a size such as 8x8
    board: PathBuf,
    /// The number of pieces [default: each divisor of the area]
    #[arg(long, short = 'k', value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    pieces: Option<u32>,
    /// Count rotations and reflections of a solution as different
    #[arg(long)]
    fixed: bool,
    #[command(flatten)]
    turning: TurningArgs,
    /// Print only the number of solutions, which is much quicker
    #[arg(long, conflicts_with = "output")]
    count: bool,
    /// Stop after this many solutions (for each number of pieces)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    setter: SetterArgs,
    #[command(flatten)]
    reading: BoardArgs,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    limits: Limits,
}

/// The search for one number of pieces.
struct Attempt {
    pieces: usize,
    outcome: Outcome,
    shown: u64,
    /// Why there is no solution.
    reason: Option<String>,
}

struct Job<'a> {
    args: &'a Split,
    board: &'a Board,
    convention: Convention,
    watch: Watch,
}

impl Split {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let NamedBoard { board, title } = self.reading.read(&self.board, console)?;
        let convention = if self.fixed { Convention::Fixed } else { Convention::Distinct };
        let area = board.area();
        let numbers: Vec<usize> = match self.pieces {
            Some(pieces) => vec![pieces as usize],
            None => (area.min(2)..=area).filter(|pieces| area.is_multiple_of(*pieces)).collect(),
        };
        let title =
            title.unwrap_or_else(|| format!("Congruent pieces, {}", convention_name(convention)));
        let mut gallery = (!self.count)
            .then(|| self.gallery.open_for(&self.worksheet, &title, console))
            .transpose()?;
        let (turning, watch) = (self.turning.turning(), Watch::start(&self.limits, console));
        let statement =
            statement::split(&board, self.pieces.map(|pieces| pieces as usize), turning);
        if let Some(gallery) = gallery.take_if(|_| self.setter.is_on()) {
            let split = boardcut::Split::new(&board, numbers[0])?.turning(turning);
            let is_worksheet = self.worksheet.is_on();
            let review = Review { split, board: &board, statement, is_worksheet, gallery };
            return self.setter.run(review, &watch, console);
        }
        if let Some(gallery) = &mut gallery {
            gallery.pose("", &statement, [board.clone().into()]);
        }
        let job = Job { args: &self, board: &board, convention, watch };

        let mut attempts = Vec::new();
        let mut is_stopped = false;
        for &pieces in &numbers {
            let attempt = job.attempt(pieces, gallery.as_mut(), console)?;
            is_stopped = !attempt.outcome.is_complete() && self.limit != Some(attempt.shown);
            job.report(&attempt, is_stopped, console)?;
            if let Some(gallery) = gallery.as_mut().filter(|_| attempt.shown > 0) {
                gallery.remark(&format!(
                    "In {}: {}",
                    counted(pieces, "piece"),
                    statement::ways(&attempt.outcome)
                ));
            }
            attempts.push(attempt);
            if is_stopped {
                break;
            }
        }
        let mut fields = job.fields(&attempts);
        if self.pieces.is_none() {
            fields["by_pieces"] = attempts.chunks(1).map(|attempt| job.fields(attempt)).collect();
        }
        match gallery {
            Some(gallery) => gallery.close(fields, console)?,
            None if console.json => console.object(&fields)?,
            None => {}
        }
        Ok(match attempts.iter().all(|attempt| *attempt.outcome.found() == BigUint::ZERO) {
            _ if is_stopped => Status::Stopped,
            true => Status::No,
            false => Status::Answered,
        })
    }
}

impl Job<'_> {
    fn attempt(
        &self,
        pieces: usize,
        gallery: Option<&mut Gallery>,
        console: &mut Console,
    ) -> Result<Attempt> {
        let split = boardcut::Split::new(self.board, pieces)?.turning(self.args.turning.turning());
        let count = || {
            self.watch.run(&format!("counting, in {pieces} pieces"), |control| split.count(control))
        };
        let is_preview = self.args.limit.is_none()
            && (self.args.gallery.is_on_screen(console) || self.args.worksheet.is_on());
        let limit = if is_preview { Some(FEW) } else { self.args.limit };
        let (outcome, shown) = if self.args.count && self.args.limit.is_none() {
            (count()?, 0)
        } else {
            let (outcome, shown) = self.list(&split, pieces, limit, gallery, console)?;
            (if is_preview && shown == FEW { count()? } else { outcome }, shown)
        };
        let reason = (outcome.fixed() == Some(&BigUint::ZERO))
            .then(|| self.reason(&split, pieces))
            .transpose()?;
        Ok(Attempt { pieces, outcome, shown, reason })
    }

    fn list(
        &self,
        split: &boardcut::Split,
        pieces: usize,
        limit: Option<u64>,
        mut gallery: Option<&mut Gallery>,
        console: &mut Console,
    ) -> Result<(Outcome, u64)> {
        let (mut shown, mut written) = (0, Ok(()));
        let mut show = |dissection: Dissection| {
            shown += 1;
            let Some(gallery) = &mut gallery else { return Ok(limit == Some(shown)) };
            let caption = self
                .args
                .pieces
                .is_none()
                .then(|| format!("{}, no. {shown}", counted(pieces, "piece")));
            let figure = Figure::from(dissection.clone()).on(self.board)?;
            self.watch.aside(|| {
                gallery.show(
                    Exhibit { figure, dissection: Some(&dissection), caption, details: None },
                    console,
                )?;
                // Rare solutions should not wait in the buffer.
                if shown <= 1000 { console.flush() } else { Ok(()) }
            })?;
            Ok(limit == Some(shown))
        };
        let visit = |dissection| match show(dissection) {
            Ok(false) => ControlFlow::Continue(()),
            ending => {
                written = ending.map(drop);
                ControlFlow::Break(())
            }
        };
        let outcome = self.watch.run(&format!("searching, in {pieces} pieces"), |control| {
            split.solve(self.convention, control, visit)
        });
        written.and(Ok((outcome?, shown)))
    }

    fn reason(&self, split: &boardcut::Split, pieces: usize) -> Result<String> {
        let board = self.board;
        if let Some(obstacle) = split.obstacle() {
            let is_full = board.area() == board.rows() * board.columns();
            let holed = board.without_centre().ok().filter(|_| is_full);
            let helps = holed.is_some_and(|holed| {
                boardcut::Split::new(&holed, pieces).is_ok_and(|split| split.obstacle().is_none())
            });
            return Ok(obstacle
                + if helps {
                    "; --remove-centre takes out the central square, and then they can"
                } else {
                    ""
                });
        }
        if self.args.turning.turning() == Turning::NoFlip {
            let flipping = split.clone().turning(Turning::Flip);
            let any = self.watch.run("trying again, with turning over", |control| {
                flipping.solve(Convention::Fixed, control, |_| ControlFlow::Break(()))
            });
            if *any?.found() != BigUint::ZERO {
                return Ok(
                    "there is one if pieces may be turned over, so leave out --no-flip".into()
                );
            }
        }
        Ok("a complete search finds none".into())
    }

    /// With --count the number is the result. Otherwise the drawings are, and this is a notice.
    fn report(
        &self,
        Attempt { pieces, outcome, shown, reason }: &Attempt,
        is_stopped: bool,
        console: &mut Console,
    ) -> Result<()> {
        let number = if self.args.fixed { outcome.fixed() } else { outcome.distinct() };
        if self.args.count && !console.json {
            let label =
                if self.args.pieces.is_none() { format!("{pieces} ") } else { String::new() };
            match number {
                Some(number) => console.line(format_args!("{label}{number}"))?,
                None => console
                    .line(format_args!("{label}incomplete: at least {} fixed", outcome.found()))?,
            }
        }
        let rule =
            if self.args.turning.turning() == Turning::NoFlip { ", not turned over" } else { "" };
        let verdict = match (reason, outcome.distinct().zip(outcome.fixed())) {
            (Some(reason), _) => format!("no solution: {reason}"),
            (_, Some((distinct, fixed))) => format!(
                "{distinct} distinct and {fixed} fixed, and a complete search finds no others"
            ),
            _ if is_stopped => {
                format!("incomplete: {} after {} fixed", self.watch.reason(), outcome.found())
            }
            _ => format!("stopped at --limit {shown}; there may be more"),
        };
        console.notice(format_args!("{}{rule}: {verdict}.", counted(*pieces, "piece")))?;
        match number.filter(|&number| !self.args.count && *number > (*shown).into()) {
            Some(number) => console.notice(format_args!(
                "{} more are not shown; use --limit N, -o FILE or a pipe.",
                number - shown
            )),
            None => Ok(()),
        }
    }

    fn fields(&self, attempts: &[Attempt]) -> Value {
        let total = |count: fn(&Outcome) -> Option<&BigUint>| {
            attempts
                .iter()
                .map(|attempt| count(&attempt.outcome))
                .sum::<Option<BigUint>>()
                .map(|sum| sum.to_string())
        };
        let mut fields = json!({
            "distinct": total(Outcome::distinct),
            "fixed": total(Outcome::fixed),
            "complete": attempts.iter().all(|attempt| attempt.outcome.is_complete()),
            "convention": convention_name(self.convention),
        });
        if fields["complete"] == false {
            let shown: u64 = attempts.iter().map(|attempt| attempt.shown).sum();
            fields["found"] = if self.args.count {
                total(|outcome| Some(outcome.found())).into()
            } else {
                shown.to_string().into()
            };
        }
        if let [attempt] = attempts {
            fields["pieces"] = attempt.pieces.into();
            if let Some(reason) = &attempt.reason {
                fields["reason"] = reason.as_str().into();
            }
        }
        fields
    }
}
