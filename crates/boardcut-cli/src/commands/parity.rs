//! `boardcut parity`

use std::path::PathBuf;

use boardcut::{Control, Convention, Error, ErrorKind, Header, Lights, Minimum, Outcome, Problem};
use clap::Args;
use serde_json::json;

use crate::console::{Console, counted};
use crate::failure::{Result, Status};
use crate::gallery::{Gallery, statement};
use crate::input::{BoardArgs, NamedBoard};
use crate::solving::{SolveArgs, Solver, Visitor};

const EXAMPLES: &str = "\
Examples:
  boardcut parity 8x8                     Dudeney's Abbot's Window
  boardcut parity 8x8 --corner-diagonals -o windows.svg
  boardcut parity 10x10 --count";

/// Close the fewest lights of a window so that every line keeps an even number open
///
/// The lines are the rows, the columns and all the diagonals. X is a closed light.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Parity {
    /// A file, - for standard input, or a size such as 8x8
    board: PathBuf,
    /// A corner light alone is a diagonal too
    #[arg(long)]
    corner_diagonals: bool,
    #[command(flatten)]
    solving: SolveArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Parity {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let NamedBoard { board, title } = self.reading.read(&self.board, console)?;
        let parity = boardcut::Parity::new(&board)?.corner_diagonals(self.corner_diagonals);
        let title =
            title.unwrap_or(format!("A window of {}x{} lights", board.rows(), board.columns()));
        let mut job = self.solving.start(&title, console)?;
        if let Some(gallery) = &mut job.gallery {
            let mut header = Header::new(Problem::Parity);
            header.has_corner_diagonals = self.corner_diagonals;
            gallery.declare(header);
            gallery.pose("", &statement::parity(self.corner_diagonals), [board.clone().into()]);
        }
        let free = parity.free_choices();
        console
            .notice(format!("The equations leave {} modulo 2.", counted(free, "free choice")))?;
        let mut fields = json!({ "minimum": null, "free_choices": free, "confirmed": false });
        let minimum = match job.watch.run("seeking the minimum", |control| parity.minimum(control))
        {
            Err(error) if error.kind() == ErrorKind::Stopped => {
                return job.finish(None, "The minimum is not known", fields, console);
            }
            minimum => minimum?,
        };
        fields["minimum"] = minimum.closed().into();

        let outcome = job.search(&minimum, console)?;
        if outcome.is_complete() {
            let notice =
                match job.watch.run("counting again", |control| minimum.confirm(&outcome, control))
                {
                    Ok(()) => {
                        fields["confirmed"] = true.into();
                        "A second method confirms the minimum and the count.".into()
                    }
                    Err(error) if error.kind() == ErrorKind::Machine => return Err(error.into()),
                    Err(error) => format!("The second method did not finish: {error}."),
                };
            console.notice(notice)?;
        }
        let subject = format!("{} closed, the proved minimum", counted(minimum.closed(), "light"));
        job.finish(Some(&outcome), &subject, fields, console)
    }
}

impl Solver for Minimum<'_> {
    type Solution = Lights;

    fn count(&self, control: &Control) -> std::result::Result<Outcome, Error> {
        Minimum::count(self, control)
    }

    fn solve(
        &self,
        convention: Convention,
        control: &Control,
        visit: Visitor<Lights>,
    ) -> std::result::Result<Outcome, Error> {
        Minimum::solve(self, convention, control, visit)
    }

    fn show(&self, lights: Lights, gallery: &mut Gallery, console: &mut Console) -> Result<()> {
        let names: Vec<String> = lights.symmetries()[1..].iter().map(ToString::to_string).collect();
        let caption = match names.len() {
            0 => "no symmetry".into(),
            7 => "all eight symmetries".into(),
            _ => names.join(", "),
        };
        gallery.show_lights(&lights, Some(caption), Some(json!({ "symmetries": names })), console)
    }
}
