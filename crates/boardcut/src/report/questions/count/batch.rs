//! Some counts of one family.

use num_bigint::BigUint;
use serde::Serialize;

use super::boards::{BoardEntry, Boards};
use super::classes::Class;
use super::devices::noting;
use super::explain::Explanation;
use crate::count::{Counts, Family, Method, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Convention, Grid, Size, Sizes};
use crate::list::{Classification, Listing};
use crate::report::event::Listener;
use crate::report::finding::{CountParts, Fact, Stage};
use crate::report::reply::{Decimal, Report, Status};
use crate::search::{Control, Stopped};

/// Some boards to count, and what to say of each.
///
/// ```
/// use boardcut::count::Family;
/// use boardcut::grid::Convention;
/// use boardcut::report::Batch;
/// use boardcut::search::Control;
///
/// let batch = Batch::new(Family::Halves, &["4x1..4".parse()?], Convention::Fixed);
/// let terms = batch.count(&Control::new(), &mut ())?.data.results;
/// assert_eq!(terms[3].count.to_string(), "22");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) family: Family,
    /// In each run of terms, the boards grow.
    runs: Vec<Vec<Term>>,
    pub(crate) method: Method,
    explains: bool,
    by: Option<Classification>,
    /// Whether its runs are the rows of a table.
    is_table: bool,
}

#[derive(Clone, Debug)]
pub struct Term {
    /// What stands before the count on its line.
    pub label: Option<String>,
    pub index: Option<u32>,
    /// `None` is the empty board, with which one sequence starts. It counts 1 by convention.
    pub shape: Option<Shape>,
    pub convention: Convention,
}

/// The counts of a batch.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CountReply {
    /// The kind of dissection.
    pub family: Family,
    /// Whether every board was counted.
    pub complete: bool,
    /// "gpu" if one was named, or did some of the work and has not failed; else "cpu".
    pub device: &'static str,
    /// In the order asked for.
    pub results: Vec<CountedTerm>,
}

/// The counts of one board.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CountedTerm {
    /// The board.
    #[serde(flatten)]
    pub board: BoardEntry,
    /// Its index in a sequence of the OEIS.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    /// By the convention below.
    pub count: Decimal,
    /// Up to rotation and reflection.
    pub distinct: Decimal,
    /// As the board lies.
    pub fixed: Decimal,
    /// That of `count`.
    pub convention: Convention,
    /// How the count is made up, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    explanation: Option<Explanation>,
    /// The count of each class, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub classes: Option<Vec<Class>>,
}

pub type Counter<'a> =
    &'a mut dyn FnMut(&Shape, Convention, &Control, &mut dyn Listener) -> Result<Counts>;

impl Batch {
    /// Its lines name the boards, unless there is just one size, and no range.
    pub fn new(family: Family, sizes: &[Sizes], convention: Convention) -> Self {
        let boards = Vec::from_iter(sizes.iter().cloned().map(Boards::from));
        Batch::of_boards(family, &boards, None, convention).expect("a size suits its usual grid")
    }

    /// The regular boards are on `grid`, if there is one.
    pub(super) fn of_boards(
        family: Family,
        boards: &[Boards],
        grid: Option<Grid>,
        convention: Convention,
    ) -> Result<Self> {
        let is_alone = boards.len() == 1;
        let run = |boards: &Boards| {
            let label = |shape: &Shape| match (boards, shape.size()) {
                (Boards::Sizes(sizes), Some(size)) => {
                    (sizes.is_range() || !is_alone).then(|| sizes.name(size, is_alone))
                }
                _ => (!is_alone).then(|| shape.to_string()),
            };
            let term = |shape: Shape| Term {
                label: label(&shape),
                index: None,
                convention: family.convention_on(shape.rectangle(), convention),
                shape: Some(shape),
            };
            Ok(boards.shapes(grid)?.into_iter().map(term).collect())
        };
        let runs: Vec<Vec<Term>> = boards.iter().map(run).collect::<Result<_>>()?;
        let is_table = matches!(boards, [Boards::Sizes(only)] if only.is_table());
        let height = |term: &Term| term.shape.as_ref().and_then(Shape::size).map(Size::rows);
        let rows = || runs[0].chunk_by(|a, b| height(a) == height(b)).map(Vec::from).collect();
        Ok(Batch { is_table, ..Batch::of_runs(family, if is_table { rows() } else { runs }) })
    }

    /// Reads a table by its whole antidiagonals, each from the top, as the lines of a b-file.
    ///
    /// # Errors
    /// Unless it is one table.
    pub fn antidiagonals(self) -> Result<Self> {
        if !self.is_table {
            return Err(Error::invalid(
                "antidiagonals are those of one table; give a range for each side, as in 1..8x1..8",
            ));
        }
        let (table, mut index) = (&self.runs, 0);
        let mut term = |term: &Term| {
            index += 1;
            Term { label: Some(index.to_string()), index: Some(index), ..term.clone() }
        };
        let sums = 0..table.len().min(table[0].len());
        let runs = sums.map(|sum| (0..=sum).map(|row| term(&table[row][sum - row])).collect());
        Ok(Batch { runs: runs.collect(), is_table: false, ..self })
    }

    pub(crate) fn of_runs(family: Family, runs: Vec<Vec<Term>>) -> Self {
        Batch { family, runs, method: Method::Fast, explains: false, by: None, is_table: false }
    }

    /// Says how to count. By default, by the fast method.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Batch { method, ..self }
    }

    /// Says whether to show how each count is made up.
    #[must_use]
    pub fn explain(self, explains: bool) -> Self {
        Batch { explains, ..self }
    }

    /// Sorts the solutions into classes, and counts each.
    #[must_use]
    pub fn by(mut self, by: Classification) -> Self {
        // A copy and a mirror image keep different symmetries, so they cannot count as one.
        let merged = self.runs.iter_mut().flatten().filter(|it| it.convention == Convention::Oeis);
        merged.for_each(|term| term.convention = Convention::Distinct);
        Batch { by: Some(by), ..self }
    }

    /// The convention of its counts: the OEIS's, if that differs on any of its boards.
    pub fn convention(&self) -> Convention {
        let all = || self.terms().map(|term| term.convention);
        all().find(|&own| own == Convention::Oeis).or(all().next()).unwrap_or_default()
    }

    /// Counts each board, and sends its count as soon as it is known.
    ///
    /// # Errors
    /// As [`Shape::count`] and [`Listing::classify`], but for a stop.
    pub fn count(
        &self,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<Report<CountReply>> {
        self.answer(control, listener, true, &mut |shape, _, control, _| {
            shape.count(self.family, self.method, control)
        })
    }

    /// If it `looks_ahead`, it refuses at once what would be refused later.
    pub(super) fn answer(
        &self,
        control: &Control,
        listener: &mut dyn Listener,
        looks_ahead: bool,
        counter: Counter,
    ) -> Result<Report<CountReply>> {
        let mut results = Vec::new();
        let (complete, device) = noting(control, |control| {
            // Odd and even boards grow at their own pace.
            let largest = self.runs.iter().flat_map(|run| run.iter().rev().take(2));
            let looks_ahead = looks_ahead && self.terms().count() > 1;
            for shape in largest
                .filter_map(|term| term.shape.as_ref())
                .filter(|_| looks_ahead)
                .take_while(|_| control.check().is_ok())
            {
                shape
                    .estimate(self.family, self.method, &control.stop_when(&|| false))
                    .map_err(|error| error.about(self.family.on(shape)))?;
            }
            for term in self.terms() {
                let name =
                    term.shape.as_ref().map(|shape| self.family.on(shape)).unwrap_or_default();
                control.begin(&name);
                match self.term(term, &name, control, listener, counter) {
                    Ok(result) => results.push(result),
                    Err(error) if error.is_stopped() => {
                        return listener
                            .tell(Fact::Stopped(Stage::Counting(&name)))
                            .map(|()| false);
                    }
                    Err(error) => return Err(error),
                }
            }
            Ok(true)
        })?;
        if self.is_tabulated() {
            let columns = Vec::from_iter(
                self.runs[0].iter().filter_map(|it| Some(it.shape.as_ref()?.size()?.columns())),
            );
            let counts = Vec::from_iter(results.iter().map(|it| (it.board.rows, &it.count.0)));
            listener.tell(Fact::Tabulated { columns: &columns, counts: &counts })?;
        }
        if complete
            && let Some(shape) = self.shapes().find(|it| self.family.scope(it.regular()).is_some())
        {
            listener.tell(Fact::Scope(self.family, shape))?;
        }
        Ok(Status::of(!complete, true).with(CountReply {
            family: self.family,
            complete,
            device,
            results,
        }))
    }

    /// Whether its counts wait, to be told as one table.
    fn is_tabulated(&self) -> bool {
        self.is_table && !self.explains && self.by.is_none()
    }

    fn term(
        &self,
        term: &Term,
        name: &str,
        control: &Control,
        listener: &mut dyn Listener,
        counter: Counter,
    ) -> Result<CountedTerm> {
        let (&Term { index, convention, .. }, shape) = (term, term.shape.as_ref());
        let classify = |(by, shape): (_, &Shape)| {
            Listing::of(self.family, shape.clone(), convention)?.classify(by, control)
        };
        let table =
            self.by.zip(shape).map(classify).transpose().map_err(|error| error.about(name))?;
        let counts = shape.map(|shape| counter(shape, convention, control, listener)).transpose();
        let counts = counts.map_err(|error| error.about(name))?;
        let [count, distinct, fixed] = [convention, Convention::Distinct, Convention::Fixed]
            .map(|by| counts.as_ref().map_or(Decimal::from(1), |counts| counts.by(by).into()));
        let classified = table.iter().flat_map(|table| &table.rows).flat_map(|row| &row.1);
        if table.is_some() && classified.sum::<BigUint>() != count.0 {
            let fault = "self-check failed: the classes do not add up to the count";
            return Err(Error::new(ErrorKind::Machine, fault).about(name));
        }
        let explained = counts.as_ref().filter(|_| self.explains);
        if !self.is_tabulated() {
            let parts = CountParts { name, explained, classes: self.by.zip(table.as_ref()) };
            listener.tell(Fact::Counted {
                label: term.label.as_deref(),
                count: &count.0,
                parts,
            })?;
        }
        let (explanation, classes) = (explained.map(Explanation::from), table.map(Class::all));
        Ok(CountedTerm {
            board: shape.map(BoardEntry::from).unwrap_or_default(),
            index,
            count,
            distinct,
            fixed,
            convention,
            explanation,
            classes,
        })
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.runs.iter().flatten()
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.terms().filter_map(|term| term.shape.as_ref())
    }
}
