//! A batch of counts, as `count` and `oeis` run it.

mod classes;
mod cluster;
mod dry_run;
mod explain;

use boardcut::{
    Classification, Control, Convention, Counts, Device, Estimate, Family, Method, Size, Table,
};
use clap::Args;
use serde_json::{Value, json};

use crate::args::{DeviceArgs, Limits, MethodName, convention_name};
use crate::certificate::Document;
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::files;
use crate::long::{Job, LongArgs, Run};
use crate::watch::Watch;
pub use classes::ClassesName;
pub use dry_run::duration;

#[derive(Args)]
pub struct CountingArgs {
    /// How to count
    #[arg(long, value_enum, default_value = "fast")]
    method: MethodName,
    /// Estimate the time and memory, and count nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    device: DeviceArgs,
    #[command(flatten)]
    long: LongArgs,
}

pub struct Term {
    /// What stands before the count on its line.
    pub label: Option<String>,
    /// Its index in a sequence of the OEIS.
    pub index: Option<u32>,
    /// `None` is the empty board, with which one sequence starts. It counts 1 by convention.
    pub size: Option<Size>,
    pub convention: Convention,
}

pub struct Batch {
    /// The words after `boardcut` that ask for it.
    pub command: String,
    pub family: Family,
    /// In each run of terms, the boards grow.
    pub runs: Vec<Vec<Term>>,
    pub explain: bool,
    pub by: Option<Classification>,
    pub notice: Option<&'static str>,
}

struct Answer {
    counts: Counts,
    table: Option<Table>,
}

impl Term {
    /// The fields of JSON that say which term this is.
    fn heading(&self) -> Value {
        let (rows, columns) = self.size.map_or((0, 0), |size| (size.rows(), size.columns()));
        let mut fields = json!({ "rows": rows, "columns": columns });
        if let Some(index) = self.index {
            fields["index"] = index.into();
        }
        fields
    }

    fn number(counts: Option<&Counts>, convention: Convention) -> String {
        counts.map_or_else(|| "1".into(), |counts| counts.by(convention).to_string())
    }
}

impl Batch {
    pub fn run(&self, args: &CountingArgs, console: &mut Console) -> Result<Status> {
        let (method, long) = (args.method.into(), &args.long);
        // Neither of these counts here, so this machine need have no GPU.
        let device = if long.combine_only || long.slurm.is_some() {
            Device::Cpu
        } else {
            args.device.device
        };
        device.check()?;
        let watch = Watch::start(&args.limits, console).on(device);
        if args.limits.memory.is_some() && !long.is_long() && watch.device() == "cpu" {
            self.warn_if_cramped(method, &watch, console)?;
        }
        if args.dry_run {
            return dry_run::print(self, args, &watch, console);
        }
        if !long.is_long() {
            // Refuse at once what would be refused later. Odd and even boards grow at their own pace.
            let largest = self.runs.iter().flat_map(|run| run.iter().rev().take(2));
            for size in largest.filter_map(|term| term.size).filter(|_| self.terms().count() > 1) {
                self.estimate(size, method, &watch)?;
            }
            let count = |size, _, control: &Control| {
                Ok(boardcut::count(self.family, size, method, control)?)
            };
            return self.answer(count, &watch, console);
        }

        let job = Job::new(self.family, self.sizes(), method)?;
        let run = Run::open(job, long, console)?;
        if let Some(shards) = long.slurm {
            return cluster::print_script(self, args, &run, shards, &watch, console);
        }
        if long.combine_only {
            run.require_all()?;
        } else {
            // This refuses a job that does not fit, before its folder is made.
            watch.plan(|control| cluster::Needs::of(self, &run, long.shard, control, 0.0))?;
            run.prepare(long.shard, console)?;
        }
        match long.shard {
            Some(shard) => {
                if long.certificate.is_some() {
                    console
                        .notice("A shard writes no certificate; the run without --shard does.")?;
                }
                cluster::run_shard(self, run, shard, &watch, console)
            }
            None => self.answer_in_units(run, args, &watch, console),
        }
    }

    /// Just above the least memory that a count needs, its time rises steeply.
    fn warn_if_cramped(&self, method: Method, watch: &Watch, console: &mut Console) -> Result<()> {
        const NOTABLE: f64 = 4.0;
        let Some(size) = self.sizes().max_by_key(|size| size.rows() * size.columns()) else {
            return Ok(());
        };
        let estimate = |control: Control| {
            boardcut::estimate(self.family, size, method, &control.device(Device::Cpu))
        };
        let Ok(cramped) = estimate(watch.control) else { return Ok(()) };
        let roomier = estimate(watch.control.memory(cramped.memory.saturating_mul(2)))?;
        if cramped.cycles > NOTABLE * roomier.cycles {
            console.notice(format!(
                "With twice the memory, {} would be about {:.0} times as fast.",
                self.name(size),
                cramped.cycles / roomier.cycles
            ))?;
        }
        Ok(())
    }

    fn answer_in_units(
        &self,
        mut run: Run,
        args: &CountingArgs,
        watch: &Watch,
        console: &mut Console,
    ) -> Result<Status> {
        let file = args.long.certificate.as_deref();
        file.map(files::check_writable).transpose()?;
        let (agenda, mut document) =
            (run.agenda(None), Document::new(self.family, args.method.into()));
        let count = |size, convention, control: &Control| {
            run.compute(size, &agenda, control)?;
            let certificate = run.combine(size)?;
            document.add(size, convention, &certificate);
            Ok(certificate.counts().clone())
        };
        // Whatever ends the run, the counts so far keep their proof.
        let ending = self.answer(count, watch, console);
        if let Some(file) = file.filter(|_| !document.results.is_empty()) {
            document.save(file, self.sizes().count(), console)?;
        }
        ending
    }

    /// Counts and prints each term.
    fn answer(
        &self,
        mut count: impl FnMut(Size, Convention, &Control) -> Result<Counts>,
        watch: &Watch,
        console: &mut Console,
    ) -> Result<Status> {
        let mut results = Vec::new();
        let mut status = Status::Answered;
        for term in self.terms() {
            let solve = |size| {
                let solve = |control: &Control| {
                    let classify =
                        |by| boardcut::classify(self.family, size, by, term.convention, control);
                    let table = self.by.map(classify).transpose()?;
                    Ok(Answer { counts: count(size, term.convention, control)?, table })
                };
                watch.run(&self.name(size), solve).map_err(|failure: Failure| (size, failure))
            };
            match term.size.map(solve).transpose() {
                Ok(answer) if console.json => results.push(self.result(term, answer.as_ref())),
                Ok(answer) => self.print(term, answer.as_ref(), console)?,
                Err((size, Failure::Error(Status::Stopped, _))) => {
                    let (reason, name) = (watch.reason(), self.name(size));
                    console.notice(format!("Incomplete: {reason} while counting {name}."))?;
                    status = Status::Stopped;
                    break;
                }
                Err((size, failure)) => return Err(failure.about(self.name(size))),
            }
        }
        if console.json {
            let complete = status == Status::Answered;
            let (family, device) = (self.family.to_string(), watch.device());
            console.object(&json!({ "family": family, "complete": complete, "device": device, "results": results }))?;
        }
        if let (Some(notice), Status::Answered) = (self.notice, status) {
            console.notice(notice)?;
        }
        Ok(status)
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.runs.iter().flatten()
    }

    fn sizes(&self) -> impl Iterator<Item = Size> {
        self.terms().filter_map(|term| term.size)
    }

    fn name(&self, size: Size) -> String {
        format!("{} of {size}", self.family)
    }

    fn estimate(&self, size: Size, method: Method, watch: &Watch) -> Result<Estimate> {
        let estimate = watch.plan(|control| boardcut::estimate(self.family, size, method, control));
        estimate.map_err(|error| Failure::from(error).about(self.name(size)))
    }

    fn print(&self, term: &Term, answer: Option<&Answer>, console: &mut Console) -> Result<()> {
        let counts = answer.map(|answer| &answer.counts);
        let number = Term::number(counts, term.convention);
        match &term.label {
            Some(label) => console.line(format_args!("{label} {number}"))?,
            None => console.line(number)?,
        }
        if let (true, Some(counts), Some(size)) = (self.explain, counts, term.size) {
            console.line(explain::text(&self.name(size), counts))?;
        }
        if let Some((by, table)) = self.by.zip(answer.and_then(|answer| answer.table.as_ref())) {
            console.line(classes::text(by, table))?;
        }
        console.flush()
    }

    fn result(&self, term: &Term, answer: Option<&Answer>) -> Value {
        let counts = answer.map(|answer| &answer.counts);
        let mut result = term.heading();
        let fields = [
            ("count", term.convention),
            ("distinct", Convention::Distinct),
            ("fixed", Convention::Fixed),
        ];
        for (field, convention) in fields {
            result[field] = Term::number(counts, convention).into();
        }
        result["convention"] = convention_name(term.convention).into();
        if let Some(counts) = counts.filter(|_| self.explain) {
            result["explanation"] = explain::json(counts);
        }
        if let Some(table) = answer.and_then(|answer| answer.table.as_ref()) {
            result["classes"] = classes::json(table);
        }
        result
    }
}
