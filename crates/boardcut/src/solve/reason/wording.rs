//! Findings and faults in plain sentences. They point to shaded cells, and name none.

use std::collections::BTreeSet;

use super::finding::{Clash, Fault, Finding, Need, Why};
use super::grade::Rule;
use super::layout::Layout;
use super::marked::{Cell, Marked};
use super::state::State;
use super::survey::Survey;
use crate::words::{capitalised, counted, spelled};

/// A reason, before it is made into a step.
pub struct Saying {
    pub rule: Rule,
    /// A whole sentence.
    pub reason: String,
    /// The cells that it calls shaded.
    pub cells: Vec<Cell>,
}

/// Speaks of what is known before a finding.
#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub site: &'a Marked,
    pub layout: Option<&'a Layout>,
    pub state: &'a State,
}

impl Speaker<'_> {
    pub fn patch(&self, cell: Cell) -> Vec<Cell> {
        (0..self.site.area()).filter(|&other| self.state.are_joined(cell, other)).collect()
    }

    /// What the cuts fence in about a cell.
    fn area(&self, cell: Cell) -> Vec<Cell> {
        self.site.flood(cell, |from, to| !self.state.are_parted(from, to))
    }

    /// "the shaded square", "the shaded patch".
    fn shaded(&self, cells: &[Cell]) -> String {
        format!("the shaded {}", if cells.len() == 1 { self.site.grid.noun() } else { "patch" })
    }

    fn cells(&self, number: usize) -> String {
        counted(number, self.site.grid.noun())
    }

    /// A piece's share of a mark: "one L", "2 of L".
    pub fn share(&self, kind: usize) -> String {
        let (name, number) = (&self.site.names[kind], self.site.shares[kind]);
        if number == 1 { format!("one {name}") } else { format!("{number} of {name}") }
    }

    fn need(&self, need: Need) -> String {
        let noun = self.site.grid.noun();
        match need {
            Need::Cells => self.cells(self.site.size),
            Need::Rest(_) => format!("all its own {noun}s"),
            Need::Marks(kind) if self.site.shares[kind] == 1 => {
                format!("any {}", self.site.names[kind])
            }
            Need::Marks(kind) => self.share(kind),
            Need::Twin(_) => format!("a copy of some {noun} that every piece needs"),
        }
    }

    /// What the piece of a cell cannot reach if it keeps out of the patch that is `passed_over`.
    /// Where the cuts do not show why, it says what else is in the way.
    fn lack(&self, cell: Cell, need: Need, passed_over: Option<Cell>) -> String {
        let Speaker { site, layout, state } = *self;
        let is_open = |from, to| {
            !state.are_parted(from, to)
                && layout.is_none_or(|it| !it.keeps_apart(from, to))
                && passed_over.is_none_or(|it| !state.are_joined(it, to))
        };
        let area = site.flood(cell, is_open);
        let looks_open = match need {
            Need::Cells => area.len() >= site.size,
            Need::Rest(other) => area.contains(&other),
            Need::Marks(kind) => {
                area.iter().filter(|&&it| site.marks[it] == Some(kind)).count() >= site.shares[kind]
            }
            Need::Twin(_) => false,
        };
        let (true, Ok(survey)) = (looks_open, Survey::new(site, state, layout)) else {
            return self.need(need);
        };
        let clash = |to| survey.clash(cell, to).filter(|_| !state.are_joined(cell, to));
        let reach = site.flood(cell, |from, to| is_open(from, to) && clash(to).is_none());
        let rim = reach.iter().flat_map(|&from| {
            site.neighbours[from].iter().copied().filter(move |&to| is_open(from, to))
        });
        let obstacle = |clash| match clash {
            Clash::Cut | Clash::Homes => "entering another piece",
            Clash::Twins(_) => "meeting its own copy",
            Clash::Marks(_) => "taking too many marks",
            Clash::Size => "growing too large",
        };
        let obstacles = Vec::from_iter(BTreeSet::from_iter(rim.filter_map(clash).map(obstacle)));
        let named =
            if (1..=2).contains(&obstacles.len()) { obstacles } else { vec!["breaking a rule"] };
        format!("{} without {}", self.need(need), named.join(" or "))
    }

    /// For some findings with one reason.
    pub fn findings(&self, findings: &[Finding]) -> Saying {
        let Finding { cells: [first, second], why } = findings[0];
        let (noun, size) = (self.site.grid.noun(), self.cells(self.site.size));
        let (own, both) = (self.patch(first), [self.patch(first), self.patch(second)].concat());
        let ends = || Vec::from_iter(findings.iter().flat_map(|it| it.cells));
        let (rule, reason, cells) = match why {
            Why::Clash(Clash::Marks(kind)) => {
                let patches = ends().into_iter().flat_map(|it| self.patch(it));
                let marked = patches.filter(|&it| self.site.marks[it] == Some(kind)).collect();
                let reason = format!(
                    "A piece holds just {}, and a join would bring the shaded marks together",
                    self.share(kind)
                );
                (Rule::Marks, reason, marked)
            }
            Why::Clash(Clash::Twins(twin)) => {
                let (which, cells) = match findings.len() {
                    1 => (format!("The two shaded {noun}s"), vec![first, twin]),
                    _ => (format!("The shaded {noun}s on either side"), ends()),
                };
                (
                    Rule::Twins,
                    format!(
                        "{which} are the same spot of different pieces, and no piece can hold both"
                    ),
                    cells,
                )
            }
            Why::Clash(Clash::Homes | Clash::Cut) => {
                let reason = format!(
                    "A piece that crossed the new cut between the shaded {noun}s would have a copy that does not fit on the board"
                );
                (Rule::Only, reason, ends())
            }
            Why::Clash(Clash::Size) => match [first, second]
                .map(|it| self.patch(it))
                .into_iter()
                .find(|it| it.len() == self.site.size)
            {
                Some(whole) => (Rule::Size, format!("The shaded piece has all its {size}"), whole),
                None => (
                    Rule::Size,
                    format!("The shaded {noun}s together are more than the {size} of a piece"),
                    both,
                ),
            },
            Why::WayOut => {
                let part = self.site.flood(first, |from, to| self.state.are_joined(from, to));
                let sides = part
                    .iter()
                    .flat_map(|&it| self.site.neighbours[it].iter().map(move |&near| [it, near]));
                let ways = match sides.filter(|&[a, b]| self.state.is_open(a, b)).count() {
                    1 => "it has just one way out",
                    _ => "all its ways out lead into one and the same piece",
                };
                (
                    Rule::WayOut,
                    format!("{} is too small for a piece, and {ways}", self.shaded(&part)),
                    part,
                )
            }
            Why::Fenced => {
                let cells = Vec::from_iter(findings.iter().flat_map(|it| self.area(it.cells[0])));
                let reason = format!(
                    "The cuts fence in just {size} in each shaded area, which makes it a whole piece"
                );
                (Rule::Size, reason, cells)
            }
            Why::Only => {
                let cells = Vec::from_iter(findings.iter().flat_map(|it| self.patch(it.cells[0])));
                (Rule::Only, self.only(findings[0].cells, &cells), cells)
            }
            Why::Share(Need::Marks(kind)) => {
                let reason = format!(
                    "the piece that holds {} needs {}, and can reach only {}",
                    self.shaded(&own),
                    self.share(kind),
                    spelled(self.site.shares[kind])
                );
                (Rule::Share, reason, own)
            }
            Why::Share(_) => {
                let reason = format!(
                    "Every piece needs a copy of the {noun} at the far end of the new line, and {} can reach no other copy",
                    self.shaded(&own)
                );
                (Rule::Share, reason, own)
            }
            Why::Connect(need) => {
                let reason = format!(
                    "If {} did not grow this way, its piece could not reach {}",
                    self.shaded(&own),
                    self.lack(first, need, Some(second))
                );
                (Rule::Connect, reason, own)
            }
        };
        Saying { rule, reason: capitalised(&reason) + ".", cells }
    }

    fn only(&self, [cell, home]: [Cell; 2], shaded: &[Cell]) -> String {
        let survey = Survey::new(self.site, self.state, self.layout);
        if survey.is_ok_and(|it| it.only_homes().any(|it| it.cells[0] == cell)) {
            let noun = self.site.grid.noun();
            return format!(
                "Each shaded {noun} fits just one piece, since in any other its copies would not fit on the board"
            );
        }
        format!(
            "Just one piece can take {}: any other {}",
            self.shaded(shaded),
            self.obstacles(cell, home)
        )
    }

    /// What keeps a cell from the pieces that hold another cell's copies.
    fn obstacles(&self, cell: Cell, other: Cell) -> String {
        let survey = Survey::new(self.site, self.state, self.layout).ok();
        let clashes = survey
            .iter()
            .flat_map(|it| it.twins(other).chain([other]).filter_map(|twin| it.clash(cell, twin)));
        let obstacle = |clash| match clash {
            Clash::Cut => "is cut off".into(),
            Clash::Homes | Clash::Twins(_) => "lacks room for its copies".into(),
            Clash::Marks(_) => "would get too many marks".into(),
            Clash::Size => "would grow too large".into(),
        };
        let mut all = BTreeSet::<String>::from_iter(clashes.map(obstacle));
        all.extend(all.is_empty().then(|| "would break a rule".into()));
        Vec::from_iter(all).join(" or ")
    }

    /// A clause, and the cells that it calls shaded.
    pub fn fault(&self, fault: Fault) -> (String, Vec<Cell>) {
        let (noun, own) = (self.site.grid.noun(), self.patch(fault.cells()[0]));
        let shaded = self.shaded(&own);
        match fault {
            Fault::Torn(a, b) => {
                (format!("the two shaded {noun}s would be both joined and cut apart"), vec![a, b])
            }
            Fault::Twins(a, b) => (
                format!("one piece would hold both shaded {noun}s, which are copies of each other"),
                vec![a, b],
            ),
            Fault::Excess(_, Some(kind)) => {
                (format!("{shaded} would have more than {}", self.share(kind)), own)
            }
            Fault::Excess(_, None) => {
                (format!("{shaded} would have more than {}", self.cells(self.site.size)), own)
            }
            Fault::Lacks(cell, need) => {
                (format!("{shaded} could not reach {}", self.lack(cell, need, None)), own)
            }
            Fault::Homeless(_) | Fault::Shunned(..) => {
                (format!("no piece could take {shaded}"), own)
            }
            Fault::Fenced(cell, size) => (
                format!("the cuts would fence in {}, which make no whole pieces", self.cells(size)),
                self.area(cell),
            ),
        }
    }
}
