//! What `pack` and `parity` share: count or list, up to a limit, and say how the search ended.

use std::ops::ControlFlow;

use boardcut::{BigUint, Control, Convention, Error, Outcome};
use clap::Args;
use serde_json::{Value, json};

use crate::args::{Limits, convention_name};
use crate::console::Console;
use crate::failure::{Result, Status};
use crate::gallery::{Gallery, GalleryArgs, WorksheetArgs, statement};
use crate::watch::Watch;

/// The solutions that a terminal or a worksheet shows, unless --limit asks for more.
const FEW: u64 = 6;

#[derive(Args)]
pub struct SolveArgs {
    /// Count rotations and reflections of a solution as different
    #[arg(long)]
    fixed: bool,
    /// Print only the number of solutions
    #[arg(long, conflicts_with = "output")]
    count: bool,
    /// Stop after this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    limits: Limits,
}

pub type Visitor<'v, S> = &'v mut (dyn FnMut(S) -> ControlFlow<()> + Send);

pub trait Solver: Sync {
    type Solution;
    fn count(&self, control: &Control) -> std::result::Result<Outcome, Error>;
    fn solve(
        &self,
        convention: Convention,
        control: &Control,
        visit: Visitor<Self::Solution>,
    ) -> std::result::Result<Outcome, Error>;
    fn show(
        &self,
        solution: Self::Solution,
        gallery: &mut Gallery,
        console: &mut Console,
    ) -> Result<()>;
}

pub struct Job<'a> {
    args: &'a SolveArgs,
    convention: Convention,
    pub watch: Watch,
    /// `None` with --count.
    pub gallery: Option<Gallery>,
    shown: u64,
}

impl SolveArgs {
    pub fn is_chequered(&self) -> bool {
        self.gallery.is_chequered()
    }

    pub fn start(&self, title: &str, console: &Console) -> Result<Job<'_>> {
        let convention = if self.fixed { Convention::Fixed } else { Convention::Distinct };
        let gallery = (!self.count)
            .then(|| self.gallery.open_for(&self.worksheet, title, console))
            .transpose()?;
        Ok(Job {
            args: self,
            convention,
            watch: Watch::start(&self.limits, console),
            gallery,
            shown: 0,
        })
    }
}

impl Job<'_> {
    pub fn search(&mut self, solver: &impl Solver, console: &mut Console) -> Result<Outcome> {
        let (args, watch) = (self.args, &self.watch);
        let count = || Ok(watch.run("counting", |control| solver.count(control))?);
        if args.count && args.limit.is_none() {
            return count();
        }
        let is_preview =
            args.limit.is_none() && (args.gallery.is_on_screen(console) || args.worksheet.is_on());
        let (limit, mut written) = (if is_preview { Some(FEW) } else { args.limit }, Ok(()));
        let mut visit = |solution| {
            self.shown += 1;
            if let Some(gallery) = &mut self.gallery {
                written = watch.aside(|| {
                    solver.show(solution, gallery, console)?;
                    // Rare solutions should not wait in the buffer.
                    if self.shown <= 100 { console.flush() } else { Ok(()) }
                });
            }
            if written.is_err() || limit == Some(self.shown) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let outcome =
            watch.run("searching", |control| solver.solve(self.convention, control, &mut visit));
        let outcome = written.and(outcome.map_err(Into::into))?;
        if is_preview && self.shown == FEW { count() } else { Ok(outcome) }
    }

    /// With --count the number is the result. Otherwise the drawings are, and the rest is notices.
    /// `outcome` is `None` if the search was stopped before it began, and `subject` opens the verdict.
    pub fn finish(
        self,
        outcome: Option<&Outcome>,
        subject: &str,
        extra: Value,
        console: &mut Console,
    ) -> Result<Status> {
        let Job { args, shown, .. } = self;
        let counts = outcome.and_then(|outcome| outcome.distinct().zip(outcome.fixed()));
        let number = counts.map(|(distinct, fixed)| if args.fixed { fixed } else { distinct });
        let found = outcome.map(Outcome::found).cloned().unwrap_or_default();
        let is_stopped = counts.is_none() && args.limit != Some(shown);
        match number {
            _ if !args.count || console.json => {}
            Some(number) => console.line(number)?,
            None => console.line(format_args!("incomplete: at least {found} fixed"))?,
        }
        let verdict = match (extra["reason"].as_str(), counts) {
            (Some(reason), _) => format!("no solution: {reason}"),
            (_, Some((distinct, fixed))) => format!(
                "{distinct} distinct and {fixed} fixed, and a complete search finds no others"
            ),
            _ if is_stopped => format!("incomplete: {} after {found} fixed", self.watch.reason()),
            _ => format!("stopped at --limit {shown}; there may be more"),
        };
        console.notice(format_args!("{subject}: {verdict}."))?;
        if let Some(number) = number.filter(|&number| !args.count && *number > shown.into()) {
            console.notice(format_args!(
                "{} more are not shown; use --limit N, -o FILE or a pipe.",
                number - shown
            ))?;
        }

        let mut fields = json!({
            "distinct": counts.map(|counts| counts.0.to_string()),
            "fixed": counts.map(|counts| counts.1.to_string()),
            "complete": counts.is_some(),
            "convention": convention_name(self.convention),
        });
        if counts.is_none() {
            fields["found"] = if args.count { found.to_string() } else { shown.to_string() }.into();
        }
        for (name, value) in extra.as_object().into_iter().flatten() {
            fields[name] = value.clone();
        }
        match self.gallery {
            Some(mut gallery) => {
                outcome.inspect(|outcome| {
                    gallery.remark(&format!("{subject}: {}", statement::ways(outcome)))
                });
                gallery.close(fields, console)?;
            }
            None if console.json => console.object(&fields)?,
            None => {}
        }
        Ok(match found == BigUint::ZERO {
            _ if is_stopped => Status::Stopped,
            true => Status::No,
            false => Status::Answered,
        })
    }
}
