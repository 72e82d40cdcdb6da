//! The rules that ask how far a piece could still spread, and whether it would find its share.

use super::finding::{Fault, Finding, Need, Why};
use super::site::Cell;
use super::survey::Survey;

/// The cells that one piece could reach.
struct Reach<'a> {
    survey: &'a Survey<'a>,
    /// For each patch that has a twin in every piece, the first of those.
    families: Vec<Option<Cell>>,
    /// The patches that the piece may enter.
    is_free: Vec<bool>,
    is_reached: Vec<bool>,
    cells: Vec<Cell>,
    /// The cells that a bypass has yet to reach.
    beside: Vec<Cell>,
    /// The marks reached, by kind, and the cells reached, by family.
    marks: Vec<usize>,
    members: Vec<usize>,
}

pub fn findings(survey: &Survey) -> Result<Vec<Finding>, Fault> {
    let (site, state, area) = (survey.site, survey.state, survey.site.area());
    let family = |patch: Cell| {
        let first = survey.twins(patch).map(|it| state.patch[it]).fold(patch, Cell::min);
        (state.patch[patch] == patch && survey.has_all_twins(patch)).then_some(first)
    };
    let mut reach = Reach {
        survey,
        families: (0..area).map(family).collect(),
        is_free: vec![false; area],
        is_reached: vec![false; area],
        cells: Vec::new(),
        beside: Vec::new(),
        marks: vec![0; site.shares.len()],
        members: vec![0; area],
    };
    let mut findings = Vec::new();
    for patch in state.patches() {
        // What holds for a patch is carried to its twins.
        if reach.families[patch].is_none_or(|first| first == patch) && catches_eye(survey, patch) {
            reach.examine(patch, &mut findings)?;
        }
    }
    Ok(findings)
}

/// Nobody starts from a lone, blank cell that is open all round.
fn catches_eye(Survey { site, state, sizes, .. }: &Survey, patch: Cell) -> bool {
    let open = site.neighbours[patch].iter().filter(|&&near| state.is_open(patch, near));
    sizes[patch] > 1
        || site.marks[patch].is_some()
        || open.count() < site.grid.neighbours(site.squares[patch]).count()
}

impl Reach<'_> {
    fn examine(&mut self, patch: Cell, findings: &mut Vec<Finding>) -> Result<(), Fault> {
        let (survey, Survey { site, state, parts, .. }) = (self.survey, self.survey);
        for other in state.patches() {
            self.is_free[other] = other == patch || survey.clash(patch, other).is_none();
        }
        if let Some(need) = self.spread(patch) {
            return Err(Fault::Lacks(patch, need));
        }
        let known = findings.len();
        for &cell in self.cells.iter().filter(|&&it| state.patch[it] != patch) {
            let other = state.patch[cell];
            let mark = site.marks[cell].filter(|&kind| self.marks[kind] == site.shares[kind]);
            let is_alone = |&first: &Cell| self.members[first] == survey.sizes[other];
            let twin = self.families[other].filter(is_alone).map(|_| Need::Twin(cell));
            if let Some(need) = mark.map(Need::Marks).or(twin.filter(|_| self.is_all_in(other))) {
                findings.push(Finding { cells: [patch, cell], why: Why::Share(need) });
            }
        }
        if findings.len() > known {
            return Ok(());
        }
        let (mut tried, spare) = (Vec::new(), self.cells.len() - site.size);
        for cell in (patch..site.area()).filter(|&cell| state.patch[cell] == patch) {
            for &near in site.neighbours[cell].iter().filter(|&&it| state.is_open(cell, it)) {
                let (other, way) = (state.patch[near], (parts[cell], state.patch[near]));
                if self.is_free[other] && !tried.contains(&way) {
                    tried.push(way);
                    self.is_free[other] = false;
                    let is_bypassed = survey.sizes[other] <= spare && self.bypasses(cell, other);
                    let why = if is_bypassed { None } else { self.spread(cell).map(Why::Connect) };
                    findings.extend(why.map(|why| Finding { cells: [cell, near], why }));
                    self.is_free[other] = true;
                }
            }
        }
        Ok(())
    }

    /// Whether all that lies beside a patch can be reached without it. That is mostly so, and is
    /// seen within a few cells.
    fn bypasses(&mut self, start: Cell, patch: Cell) -> bool {
        let Survey { site, state, sizes, .. } = self.survey;
        self.beside.clear();
        let own =
            (patch..site.area()).filter(|&cell| state.patch[cell] == patch).take(sizes[patch]);
        for cell in own {
            let ways = site.neighbours[cell].iter().filter(|&&near| state.is_open(cell, near));
            self.beside.extend(ways.filter(|&&near| self.is_free[state.patch[near]]));
        }
        self.begin(start);
        let mut done = 0;
        while let Some(&cell) = self.beside.last() {
            if self.is_reached[cell] {
                self.beside.pop();
            } else if done == self.cells.len() {
                return false;
            } else {
                self.step(done);
                done += 1;
            }
        }
        true
    }

    fn begin(&mut self, start: Cell) {
        self.cells.drain(..).for_each(|cell| self.is_reached[cell] = false);
        self.cells.push(start);
        self.is_reached[start] = true;
    }

    /// Reaches out from one of the cells.
    fn step(&mut self, place: usize) {
        let (Survey { site, state, .. }, cell) = (self.survey, self.cells[place]);
        for &near in &site.neighbours[cell] {
            if !self.is_reached[near]
                && self.is_free[state.patch[near]]
                && !state.are_parted(cell, near)
            {
                self.is_reached[near] = true;
                self.cells.push(near);
            }
        }
    }

    /// Whether every cell of a patch was reached.
    fn is_all_in(&self, patch: Cell) -> bool {
        let patches = &self.survey.state.patch;
        (patch..patches.len()).all(|cell| patches[cell] != patch || self.is_reached[cell])
    }

    /// Floods the free patches from a cell, and says what its piece would lack.
    fn spread(&mut self, start: Cell) -> Option<Need> {
        let Survey { site, state, .. } = self.survey;
        self.marks.fill(0);
        self.members.fill(0);
        self.begin(start);
        let mut done = 0;
        while let Some(&cell) = self.cells.get(done) {
            site.marks[cell].inspect(|&kind| self.marks[kind] += 1);
            self.families[state.patch[cell]].inspect(|&first| self.members[first] += 1);
            self.step(done);
            done += 1;
        }
        let own = state.patch[start];
        let rest = (own..site.area()).find(|&it| state.patch[it] == own && !self.is_reached[it]);
        let marks = || (0..site.shares.len()).find(|&kind| self.marks[kind] < site.shares[kind]);
        let is_missed = |&cell: &Cell| self.families[cell] == Some(cell) && self.members[cell] == 0;
        rest.map(Need::Rest)
            .or_else(|| marks().map(Need::Marks))
            .or_else(|| (self.cells.len() < site.size).then_some(Need::Cells))
            .or_else(|| (0..site.area()).find(is_missed).map(Need::Twin))
    }
}
