//! Findings and faults in plain sentences.

use super::finding::{Clash, Fault, Finding, Need, Why};
use super::grade::Rule;
use super::layout::Layout;
use super::marked::{Cell, Marked};
use super::state::State;
use super::survey::Survey;
use crate::grid::Square;
use crate::words::counted;

/// The most cells that a sentence lists.
const NAMED: usize = 6;

/// "r2c3" for row 2, column 3, counting from 1.
pub fn square_name((row, column): Square) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

pub fn name(site: &Marked, cell: Cell) -> String {
    square_name(site.squares[cell])
}

/// "a, b and c".
pub fn list(items: impl Iterator<Item = String>, last: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [most @ .., end] if !most.is_empty() => format!("{} {last} {end}", most.join(", ")),
        few => few.concat(),
    }
}

/// Speaks of what is known before a finding.
#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub site: &'a Marked,
    pub layout: Option<&'a Layout>,
    pub state: &'a State,
}

impl Speaker<'_> {
    fn name(&self, cell: Cell) -> String {
        name(self.site, cell)
    }

    fn names(&self, cells: &[Cell], last: &str) -> String {
        let shown = if cells.len() > NAMED { NAMED - 1 } else { NAMED };
        let more = cells.len().checked_sub(shown).filter(|&more| more > 0);
        let names = cells.iter().take(shown).map(|&cell| self.name(cell));
        list(names.chain(more.map(|more| format!("{more} more"))), last)
    }

    fn patch(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        (0..self.site.area()).filter(move |&other| self.state.are_joined(cell, other))
    }

    /// A cell and its twins, in order.
    fn family(&self, cell: Cell) -> Vec<Cell> {
        let homes = |layout| self.state.homes(layout)[self.state.patch[cell]];
        let carriers = self.layout.into_iter().flat_map(|it| it.carriers_of(homes(it)));
        let mut family = Vec::from_iter(carriers.filter_map(|it| it.images[cell]).chain([cell]));
        family.sort_unstable();
        family
    }

    fn cells(&self, number: usize) -> String {
        counted(number, self.site.grid.noun())
    }

    /// "one L", "2 of L".
    fn marks(&self, kind: usize, number: usize) -> String {
        let name = &self.site.names[kind];
        if number == 1 { format!("one {name}") } else { format!("{number} of {name}") }
    }

    fn need(&self, need: Need) -> String {
        match need {
            Need::Cells => self.cells(self.site.size),
            Need::Rest(cell) => format!("its own {} {}", self.site.grid.noun(), self.name(cell)),
            Need::Marks(kind) if self.site.shares[kind] == 1 => {
                format!("any {}", self.site.names[kind])
            }
            Need::Marks(kind) => self.marks(kind, self.site.shares[kind]),
            Need::Twin(cell) => {
                format!("any of the twins {}", self.names(&self.family(cell), "and"))
            }
        }
    }

    /// The rule of some findings with one reason, their sentence, and the cells that it names.
    pub fn findings(&self, findings: &[Finding]) -> (Rule, String, Vec<Cell>) {
        let Finding { cells: [first, second], why } = findings[0];
        let [a, b] = [first, second].map(|cell| self.name(cell));
        let (mut cells, size) = (vec![first, second], self.cells(self.site.size));
        let (rule, text) = match why {
            Why::Clash(Clash::Marks(kind)) => {
                let is_marked = |&cell: &Cell| self.site.marks[cell] == Some(kind);
                let mut marked = Vec::from_iter(self.patch(first).chain(self.patch(second)));
                marked.retain(is_marked);
                let (share, mark) =
                    (self.marks(kind, self.site.shares[kind]), &self.site.names[kind]);
                let text = match marked == cells {
                    true => format!(
                        "{a} and {b} both bear {mark}, and a piece has just one. Cut between them."
                    ),
                    false => format!(
                        "Joining {a} to {b} would put the {mark} at {} in one piece, which has just {share}. Cut between them.",
                        self.names(&marked, "and")
                    ),
                };
                cells.extend(marked);
                (Rule::Marks, text)
            }
            Why::Clash(Clash::Twins(twin)) if twin == second => (
                Rule::Twins,
                format!(
                    "{a} and {b} are twins, so they lie in different pieces. Cut between them."
                ),
            ),
            Why::Clash(Clash::Twins(twin)) => {
                cells.push(twin);
                let twin = self.name(twin);
                (
                    Rule::Twins,
                    format!(
                        "{b} shares a piece with {twin}, which is a twin of {a}. Cut between {a} and {b}."
                    ),
                )
            }
            Why::Clash(Clash::Homes | Clash::Cut) => {
                let others = match findings.len() - 1 {
                    0 => String::new(),
                    more => format!(", and likewise along {}", counted(more, "more side")),
                };
                (
                    Rule::Only,
                    format!(
                        "No piece could hold both {a} and {b} and have room for their twins. Cut between them{others}."
                    ),
                )
            }
            Why::Clash(Clash::Size) => {
                let text = match cells.iter().find(|&&it| self.patch(it).count() == self.site.size)
                {
                    Some(&whole) => format!(
                        "The piece at {} has its {size}. Cut all round it.",
                        self.name(whole)
                    ),
                    None => format!(
                        "Joining {a} to {b} would make a piece of more than {size}. Cut between them."
                    ),
                };
                (Rule::Size, text)
            }
            Why::WayOut => {
                let is_alone =
                    self.site.neighbours[first].iter().all(|&it| !self.state.are_joined(first, it));
                let what = if is_alone { a } else { format!("The patch at {a}") };
                (
                    Rule::WayOut,
                    format!(
                        "{what} is too small for a piece, and its only way out is to {b}. Join them."
                    ),
                )
            }
            Why::Fenced => {
                cells.truncate(1);
                (
                    Rule::Size,
                    format!(
                        "The cuts fence in just {size} about {a}. Such an area is a whole piece."
                    ),
                )
            }
            Why::Only => {
                cells = findings.iter().map(|it| it.cells[0]).collect();
                let text = self.only(&cells, second);
                cells.push(second);
                (Rule::Only, text)
            }
            Why::Share(need) => {
                let wanted = match need {
                    Need::Marks(kind) => {
                        let share = self.marks(kind, self.site.shares[kind]);
                        format!("needs {share}, and can reach just {share}")
                    }
                    _ => {
                        let twins = self.names(&self.family(second), "and");
                        format!("needs one of the twins {twins}, and can reach just one")
                    }
                };
                (Rule::Share, format!("The piece at {a} {wanted}. So it holds {b}."))
            }
            Why::Connect(need) => {
                let lack = self.need(need);
                (
                    Rule::Connect,
                    format!("Without {b}, the piece at {a} could not reach {lack}. Join them."),
                )
            }
        };
        (rule, text, cells)
    }

    fn only(&self, cells: &[Cell], home: Cell) -> String {
        let (subject, target) = (self.names(cells, "and"), self.name(home));
        let survey = Survey::new(self.site, self.state, self.layout);
        if survey.is_ok_and(|it| it.only_homes().any(|it| it.cells[0] == cells[0])) {
            let (verb, its) = if cells.len() == 1 { ("lies", "it") } else { ("lie", "each") };
            return format!(
                "{subject} {verb} in the piece at {target}: in any other, {its} would have a twin off the board or in the wrong piece."
            );
        }
        format!("{}. So it goes with {target}.", self.choice(cells[0], home))
    }

    /// Which twins of `other` a cell might go with, and why it cannot.
    fn choice(&self, cell: Cell, other: Cell) -> String {
        let survey = Survey::new(self.site, self.state, self.layout).ok();
        let clash = |twin| survey.as_ref()?.clash(cell, twin);
        let has_room = |&twin: &Cell| survey.as_ref().is_none_or(|it| it.have_a_home(cell, twin));
        let family = Vec::from_iter(self.family(other).into_iter().filter(has_room));
        let reason = |&twin: &Cell| {
            let why = match clash(twin)? {
                Clash::Marks(kind) => format!("too many of {}", self.site.names[kind]),
                Clash::Twins(_) => "it has its twin".into(),
                Clash::Size => "too large".into(),
                Clash::Cut | Clash::Homes => "a cut parts them".into(),
            };
            Some(format!("{} ({why})", self.name(twin)))
        };
        let (name, reasons) = (self.name(cell), list(family.iter().filter_map(reason), "or"));
        let twins = self.names(&family, "or");
        match (family.len(), reasons.is_empty()) {
            (0, _) => format!("{name} would have a twin off the board or in the wrong piece"),
            (1, true) => format!("{name} can go only with {twins}"),
            (1, false) => format!("{name} has one piece open to it, and that fails: {reasons}"),
            (all, _) if all == self.site.pieces => {
                format!("{name} must go with one of the twins {twins}, but not with {reasons}")
            }
            _ => format!(
                "{name} can go only with {twins} under these motions, but not with {reasons}"
            ),
        }
    }

    /// A clause.
    pub fn fault(&self, fault: Fault) -> String {
        let piece = |cell| format!("the piece at {}", self.name(cell));
        match fault {
            Fault::Torn(a, b) => {
                format!("{} would be both joined and cut apart", self.names(&[a, b], "and"))
            }
            Fault::Twins(a, b) => {
                format!("the twins {} would share a piece", self.names(&[a, b], "and"))
            }
            Fault::Excess(cell, Some(kind)) => {
                let share = self.marks(kind, self.site.shares[kind]);
                format!("{} would have more than {share}", piece(cell))
            }
            Fault::Excess(cell, None) => {
                format!("{} would have more than {}", piece(cell), self.cells(self.site.size))
            }
            Fault::Lacks(cell, need) => {
                format!("{} could not reach {}", piece(cell), self.need(need))
            }
            Fault::Homeless(cell) => {
                format!("{} would have a twin off the board or in the wrong piece", self.name(cell))
            }
            Fault::Fenced(cell, size) => {
                let (cells, name) = (self.cells(size), self.name(cell));
                format!("the cuts would fence in {cells} about {name}, which make no whole pieces")
            }
            Fault::Shunned(cell, other) => self.choice(cell, other),
        }
    }
}
