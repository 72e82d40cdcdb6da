//! The way through a puzzle: at each step the simplest rule that applies, and so its grade.

use super::atlas::Atlas;
use super::finding::{Clash, Finding, Why};
use super::grade::Difficulty::{self, Easy, Fiendish, Hard, Medium};
use super::layout::Layout;
use super::marked::{Cell, Marked};
use super::solver::{Refutation, Solver, Trial};
use super::state::State;
use super::survey::Survey;
use crate::error::Result;
use crate::search::Control;

/// The most pieces that are easy to lay once their shape is known.
pub const MAX_COPIES: usize = 6;

pub enum Event<'a> {
    Clue,
    /// One, or several with one reason.
    Found(Vec<Finding>),
    Carried,
    /// The outline allows so many layouts.
    Outline(usize),
    RuledOut(&'a Layout, Refutation),
    RuledOutByTrials(&'a Layout),
    /// The layout is settled. So many are left, all with the same cuts.
    Settled(usize),
    Tried(Trial),
    /// The rest is filled with copies of the piece at this cell.
    Copied(Cell),
    Chosen([Cell; 2]),
    /// A search settles a side, or else the layout.
    Searched(Option<[Cell; 2]>),
}

/// An event, and what is known after it.
pub struct Entry<'a> {
    pub event: Event<'a>,
    pub layout: Option<&'a Layout>,
    pub state: State,
}

pub struct Course<'a> {
    pub site: &'a Marked,
    pub start: State,
    pub entries: Vec<Entry<'a>>,
    /// That of the hardest step so far.
    pub grade: Difficulty,
    state: State,
    layout: Option<&'a Layout>,
    /// The images of the one answer that are still possible. Empty if there are other answers.
    answers: Vec<&'a [usize]>,
}

impl<'a> Course<'a> {
    pub fn new(site: &'a Marked, start: &State, answers: &'a [Vec<usize>]) -> Self {
        let (state, answers) = (start.clone(), answers.iter().map(Vec::as_slice).collect());
        let (start, entries) = (start.clone(), Vec::new());
        Course { site, start, entries, grade: Easy, state, layout: None, answers }
    }

    pub fn is_done(&self) -> bool {
        self.state.open_edges(self.site).next().is_none()
    }

    /// By the easy rules alone, with the layout if it is told.
    pub fn glance(mut self, clue: Option<&'a Layout>) -> Self {
        clue.inspect(|layout| self.adopt(layout, Event::Clue));
        while !self.is_done() && self.take_easy_step() {}
        self
    }

    /// By all the rules, and with one answer by search too, unless that goes past a grade.
    /// `known` is the layout of the first answer.
    pub fn work(
        mut self,
        (atlas, known): (&'a Atlas, Option<&'a Layout>),
        most: Difficulty,
        control: &Control,
    ) -> Result<Self> {
        let mut live = None;
        while !self.is_done() && self.grade <= most {
            control.check()?;
            if self.take_easy_step() {
                continue;
            }
            self.grade = self.grade.max(Medium);
            let head_start = known.map_or(0, |layout| layout.head_start(self.site));
            if self.state.largest_patch().1 < head_start && self.apply(Medium) {
                continue;
            }
            if atlas.is_whole && live.is_none() {
                live = Some(Vec::from_iter(&atlas.layouts));
                if let [only] = &atlas.layouts[..] {
                    self.settle(only, Event::Outline(1));
                    continue;
                }
                self.record(Event::Outline(atlas.layouts.len()));
            }
            if self.sift(&mut live, Medium, control)? || self.apply(Medium) {
                continue;
            }
            self.grade = self.grade.max(Hard);
            if self.grade > most
                || self.sift(&mut live, Hard, control)?
                || self.try_out(most == Fiendish, control)?
            {
                continue;
            }
            self.grade = Fiendish;
            if self.grade > most || !self.search(known) {
                break;
            }
        }
        Ok(self)
    }

    fn solver(&self) -> Solver<'a> {
        Solver { site: self.site, layout: self.layout }
    }

    fn record(&mut self, event: Event<'a>) {
        self.entries.push(Entry { event, layout: self.layout, state: self.state.clone() });
    }

    /// Records what was just learnt, and then its copies. No rule excludes an answer, and there
    /// is one, so neither can fail.
    fn advance(&mut self, event: Event<'a>) {
        self.record(event);
        let before = self.state.clone();
        let _ = self.solver().carry(&mut self.state);
        if self.state != before {
            self.record(Event::Carried);
        }
    }

    fn adopt(&mut self, layout: &'a Layout, event: Event<'a>) {
        self.layout = Some(layout);
        let _ = self.state.adopt(self.site, layout);
        self.advance(event);
    }

    fn take_easy_step(&mut self) -> bool {
        self.apply(Easy) || self.choose() || self.copy_piece()
    }

    /// With one whole piece and few others, the rest is a jigsaw.
    fn copy_piece(&mut self) -> bool {
        let (patch, size) = self.state.largest_patch();
        let [answer] = self.answers[..] else { return false };
        if size < self.site.size || self.site.pieces > MAX_COPIES {
            return false;
        }
        self.site
            .edges
            .iter()
            .for_each(|&[a, b]| _ = self.state.learn([a, b], answer[a] == answer[b]));
        self.record(Event::Copied(patch));
        true
    }

    fn settle(&mut self, layout: &'a Layout, event: Event<'a>) {
        let is_seen = self.state.largest_patch().1 >= layout.head_start(self.site);
        self.grade = self.grade.max(if is_seen { Medium } else { Hard });
        self.adopt(layout, event);
    }

    fn apply(&mut self, grade: Difficulty) -> bool {
        let mut findings = self.solver().look(&self.state, grade).unwrap_or_default();
        // A straight line that no piece crosses is plainer than any one side of it.
        let line = findings.iter().find(|it| it.why == Why::Clash(Clash::Homes));
        let Some(&first) = line.or(findings.first()) else { return false };
        let is_twinned = |it: &Finding| it.why == Why::Clash(Clash::Twins(it.cells[1]));
        let is_plain_pair = |it: &Finding| match it.why {
            Why::Clash(Clash::Marks(kind)) => {
                it.cells.iter().all(|&cell| self.site.marks[cell] == Some(kind))
            }
            _ => false,
        };
        let patch = |cell: Cell| self.state.patch[cell];
        let is_whole = |cell| self.state.patch.iter().filter(|&&it| it == patch(cell)).count();
        let whole = first.cells.into_iter().find(|&cell| is_whole(cell) == self.site.size);
        findings.retain(|it| match it.why {
            _ if is_twinned(it) && is_twinned(&first) => true,
            _ if it.why != first.why => false,
            _ if is_plain_pair(it) && is_plain_pair(&first) && self.layout.is_none() => true,
            Why::Only if self.has_one_home(it.cells[0]) => it.cells[1] == first.cells[1],
            Why::Clash(Clash::Homes) => self.site.are_in_line(it.cells, first.cells),
            Why::Fenced => true,
            Why::Clash(Clash::Size) if whole.is_some() => {
                it.cells.iter().any(|&cell| Some(patch(cell)) == whole.map(patch))
            }
            _ => *it == first,
        });
        findings.iter().for_each(|it| _ = self.state.learn(it.cells, it.joins()));
        self.advance(Event::Found(findings));
        true
    }

    fn has_one_home(&self, cell: Cell) -> bool {
        let survey = Survey::new(self.site, &self.state, self.layout);
        survey.is_ok_and(|it| it.only_homes().any(|it| it.cells[0] == cell))
    }

    /// Settles a side on which two images of the answer differ, since no rule can.
    fn choose(&mut self) -> bool {
        let Some((&first, others)) = self.answers.split_first() else { return false };
        let is_join = |answer: &[usize], [a, b]: [Cell; 2]| answer[a] == answer[b];
        let differs = |&cells: &[Cell; 2]| {
            !is_join(first, cells) && others.iter().any(|other| is_join(other, cells))
        };
        let Some(cells) = self.state.open_edges(self.site).find(differs) else { return false };
        self.answers.retain(|answer| !is_join(answer, cells));
        let _ = self.state.learn(cells, false);
        self.advance(Event::Chosen(cells));
        true
    }

    /// Rules out the layouts that fail by the rules of a grade. Returns whether one is settled.
    fn sift(
        &mut self,
        live: &mut Option<Vec<&'a Layout>>,
        grade: Difficulty,
        control: &Control,
    ) -> Result<bool> {
        let Some(live) = live.as_mut().filter(|_| self.layout.is_none()) else { return Ok(false) };
        let (mut ends, mut failures) = (Vec::new(), Vec::new());
        for layout in std::mem::take(live) {
            control.check()?;
            let (solver, mut state) =
                (Solver { layout: Some(layout), ..self.solver() }, self.state.clone());
            let adopted = state
                .adopt(self.site, layout)
                .map_err(|fault| Refutation { chain: Vec::new(), fault });
            match adopted.and_then(|()| solver.close(&mut state, Medium)) {
                Err(why) => failures.push((why.chain.len(), Event::RuledOut(layout, why))),
                Ok(()) if grade == Medium => ends.push((layout, state)),
                Ok(()) => match solver.close_by_trials(&mut state, control)? {
                    Err(_) => failures.push((usize::MAX, Event::RuledOutByTrials(layout))),
                    Ok(_) => ends.push((layout, state)),
                },
            }
        }
        failures.sort_by_key(|failure| failure.0);
        failures.into_iter().for_each(|(_, event)| self.record(event));
        live.extend(ends.iter().map(|end| end.0));
        let Some(((layout, end), others)) = ends.split_first() else { return Ok(false) };
        let is_same = |(_, other): &(_, State)| {
            other.patch == end.patch && end.patches().count() == self.site.pieces
        };
        if others.iter().all(is_same) {
            self.settle(layout, Event::Settled(ends.len()));
        }
        Ok(self.layout.is_some())
    }

    /// The shortest trial is worth finding only if it will be told.
    fn try_out(&mut self, is_choosy: bool, control: &Control) -> Result<bool> {
        let Some(trial) = self.solver().trial(&self.state, is_choosy, control)? else {
            return Ok(false);
        };
        let _ = self.state.learn(trial.cells, !trial.supposes_join);
        self.advance(Event::Tried(trial));
        Ok(true)
    }

    /// Looks at the answer: for its layout, or else for a cut.
    fn search(&mut self, known: Option<&'a Layout>) -> bool {
        let Some(&answer) = self.answers.first() else { return false };
        if let Some(layout) = known.filter(|_| self.layout.is_none()) {
            self.adopt(layout, Event::Searched(None));
            return true;
        }
        let is_join = |&[a, b]: &[Cell; 2]| answer[a] == answer[b];
        let Some(cells) = self.state.open_edges(self.site).min_by_key(is_join) else {
            return false;
        };
        let _ = self.state.learn(cells, is_join(&cells));
        self.advance(Event::Searched(Some(cells)));
        true
    }
}
