//! A batch of counts, as `count` and `oeis` run it.

mod classes;
mod dry_run;
mod explain;

use boardcut::{
    Classification, Control, Convention, Counts, ErrorKind, Estimate, Family, Method, Size, Table,
};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::args::{Limits, convention_name};
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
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
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Residues in vector lanes, on all cores
    Fast,
    /// The textbook frontier with exact integers: slow, and independent of the other
    Reference,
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
        let method = match args.method {
            MethodName::Fast => Method::Fast,
            MethodName::Reference => Method::Reference,
        };
        let watch = Watch::start(&args.limits, console);
        if args.dry_run {
            return dry_run::print(self, method, &watch, console);
        }
        // Refuse at once what would be refused later. Odd and even boards grow at their own pace.
        if self.terms().count() > 1 {
            for size in self
                .runs
                .iter()
                .flat_map(|run| run.iter().rev().take(2))
                .filter_map(|term| term.size)
            {
                self.estimate(size, method, &watch)?;
            }
        }

        let mut results = Vec::new();
        let mut status = Status::Answered;
        for term in self.terms() {
            let count = |size| {
                let count = |control: &Control| {
                    let table = self.by.map(|by| {
                        boardcut::classify(self.family, size, by, term.convention, control)
                    });
                    let table = table.transpose()?;
                    Ok::<_, boardcut::Error>(Answer {
                        counts: boardcut::count(self.family, size, method, control)?,
                        table,
                    })
                };
                watch.run(&self.name(size), count).map_err(|error| (size, error))
            };
            match term.size.map(count).transpose() {
                Ok(answer) if console.json => results.push(self.result(term, answer.as_ref())),
                Ok(answer) => self.print(term, answer.as_ref(), console)?,
                Err((size, error)) if error.kind() == ErrorKind::Stopped => {
                    console.notice(format!(
                        "Incomplete: {} while counting {}.",
                        watch.reason(),
                        self.name(size)
                    ))?;
                    status = Status::Stopped;
                    break;
                }
                Err((size, error)) => return Err(Failure::from(error).about(self.name(size))),
            }
        }
        if console.json {
            let complete = status == Status::Answered;
            console.object(&json!({ "family": self.family.to_string(), "complete": complete, "results": results }))?;
        }
        if let (Some(notice), Status::Answered) = (self.notice, status) {
            console.notice(notice)?;
        }
        Ok(status)
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.runs.iter().flatten()
    }

    fn name(&self, size: Size) -> String {
        format!("{} of {size}", self.family)
    }

    fn estimate(&self, size: Size, method: Method, watch: &Watch) -> Result<Estimate> {
        let estimate = boardcut::estimate(self.family, size, method, &watch.control);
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
