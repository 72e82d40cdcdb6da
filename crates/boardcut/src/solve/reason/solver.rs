//! Applies the rules of a grade until they find nothing more, and tries out suppositions.

use super::finding::{Fault, Finding};
use super::grade::Difficulty;
use super::layout::Layout;
use super::marked::{Cell, Marked};
use super::reach;
use super::state::State;
use super::survey::Survey;
use crate::error::Result as Fallible;
use crate::search::Control;

/// A trial must fail within so many rounds, each of which takes all that the rules find at once.
const TRIAL_ROUNDS: usize = 4;
/// A longer chain of findings is not worth shortening, since nobody would read it.
const LONGEST_CHAIN: usize = 40;

/// The rules, on a board whose layout may be known.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub site: &'a Marked,
    pub layout: Option<&'a Layout>,
}

/// Some findings, each of which follows from those before, and the fault that they end in.
#[derive(Clone)]
pub struct Refutation {
    pub chain: Vec<Finding>,
    pub fault: Fault,
}

/// A supposition about one side, which fails.
#[derive(Clone)]
pub struct Trial {
    pub cells: [Cell; 2],
    pub supposes_join: bool,
    pub refutation: Refutation,
}

impl Solver<'_> {
    pub fn carry(self, state: &mut State) -> Result<(), Fault> {
        self.layout.map_or(Ok(()), |layout| state.carry(self.site, layout))
    }

    /// All that the simplest rules that apply can find, short of trials.
    pub fn look(self, state: &State, grade: Difficulty) -> Result<Vec<Finding>, Fault> {
        let survey = Survey::new(self.site, state, self.layout)?;
        let mut findings = Vec::from_iter(survey.only_homes().chain(survey.cuts()));
        findings.extend(survey.ways_out()?);
        if findings.is_empty() {
            findings = survey.fenced()?;
        }
        // Of two pieces, it is plain that what is not in one is in the other.
        if findings.is_empty() && (grade > Difficulty::Easy || self.site.pieces == 2) {
            findings = survey.only_twins()?;
        }
        if findings.is_empty() && grade > Difficulty::Easy {
            findings = reach::findings(&survey)?;
        }
        Ok(findings)
    }

    /// Follows the rules for some rounds, or as far as they go. Returns whether they went that far.
    pub fn follow(
        self,
        state: &mut State,
        (grade, rounds): (Difficulty, usize),
        chain: &mut Vec<Finding>,
    ) -> Result<bool, Fault> {
        for round in 0..=rounds {
            self.carry(state)?;
            let findings = self.look(state, grade)?;
            if findings.is_empty() || round == rounds {
                return Ok(findings.is_empty());
            }
            for finding in findings {
                let is_new = state.learn(finding.cells, finding.joins());
                chain.extend((is_new != Ok(false)).then_some(finding));
                is_new?;
            }
        }
        Ok(false)
    }

    /// As far as the rules of a grade go, short of trials.
    pub fn close(self, state: &mut State, grade: Difficulty) -> Result<(), Refutation> {
        let mut chain = Vec::new();
        let ending = self.follow(state, (grade, usize::MAX), &mut chain);
        ending.map(drop).map_err(|fault| Refutation { chain, fault })
    }

    /// As far as all the rules go. Returns how many trials that took.
    pub fn close_by_trials(
        self,
        state: &mut State,
        control: &Control,
    ) -> Fallible<Result<usize, Fault>> {
        for trials in 0.. {
            if let Err(Refutation { fault, .. }) = self.close(state, Difficulty::Medium) {
                return Ok(Err(fault));
            }
            let Some(trial) = self.trial(state, false, control)? else { return Ok(Ok(trials)) };
            let _ = state.learn(trial.cells, !trial.supposes_join);
        }
        unreachable!("each trial settles a side")
    }

    /// Every supposition that soon fails, as a side and whether it is supposed to be a join.
    pub fn failing(self, state: &State, control: &Control) -> Fallible<Vec<([Cell; 2], bool)>> {
        let mut all = Vec::new();
        for cells in state.open_edges(self.site) {
            control.check()?;
            let fails = |&is_join: &bool| {
                let mut supposed = state.clone();
                let _ = supposed.learn(cells, is_join);
                self.follow(&mut supposed, (Difficulty::Medium, TRIAL_ROUNDS), &mut Vec::new())
                    .is_err()
            };
            all.extend([true, false].into_iter().filter(fails).map(|is_join| (cells, is_join)));
        }
        Ok(all)
    }

    /// A supposition that soon fails: the first, or else the one that fails soonest.
    pub fn trial(
        self,
        state: &State,
        is_choosy: bool,
        control: &Control,
    ) -> Fallible<Option<Trial>> {
        let (mut best, mut tried): (Option<Trial>, _) = (None, state.clone());
        for cells in state.open_edges(self.site) {
            control.check()?;
            // A copy of a side that was tried would fare the same.
            if !tried.is_open(cells[0], cells[1]) {
                continue;
            }
            let _ = tried.learn(cells, false).and_then(|_| self.carry(&mut tried));
            for supposes_join in [true, false] {
                let (mut supposed, mut chain) = (state.clone(), Vec::new());
                let limits = (Difficulty::Medium, TRIAL_ROUNDS);
                let _ = supposed.learn(cells, supposes_join);
                if let Err(fault) = self.follow(&mut supposed, limits, &mut chain)
                    && best.as_ref().is_none_or(|it| chain.len() < it.refutation.chain.len())
                {
                    best = Some(Trial {
                        cells,
                        supposes_join,
                        refutation: Refutation { chain, fault },
                    });
                }
            }
            if best.is_some() && !is_choosy {
                break;
            }
        }
        Ok(best)
    }

    /// The same refutation without the findings that it can spare, and the state before each and
    /// at the end.
    pub fn shorten(self, start: &State, whole: &Refutation) -> (Refutation, Vec<State>) {
        let mut best =
            self.replay(start, &whole.chain, false).unwrap_or((whole.clone(), Vec::new()));
        for place in (0..whole.chain.len()).rev().filter(|_| whole.chain.len() <= LONGEST_CHAIN) {
            let mut chain = best.0.chain.clone();
            chain.retain(|finding| finding.cells != whole.chain[place].cells);
            best = self.replay(start, &chain, true).unwrap_or(best);
        }
        best
    }

    /// Takes each finding in turn, as far as the first fault. If it `is_strict`, it passes over
    /// those that the rules would not find by then.
    fn replay(
        self,
        start: &State,
        findings: &[Finding],
        is_strict: bool,
    ) -> Option<(Refutation, Vec<State>)> {
        let (mut state, mut chain, mut states) = (start.clone(), Vec::new(), Vec::new());
        let mut findings = findings.iter();
        let fault = loop {
            let seen = self.carry(&mut state).and_then(|()| self.look_at_all(&state));
            states.push(state.clone());
            let seen = match seen {
                Ok(seen) => seen,
                Err(fault) => break fault,
            };
            let next = findings.by_ref().find_map(|old| {
                let is_like = |it: &&Finding| it.cells == old.cells && it.joins() == old.joins();
                let is_news = !state.clone().learn(old.cells, old.joins()).is_ok_and(|new| !new);
                seen.iter().find(is_like).or((is_news && !is_strict).then_some(old)).copied()
            })?;
            chain.push(next);
            if let Err(fault) = state.learn(next.cells, next.joins()) {
                states.push(state);
                break fault;
            }
        };
        Some((Refutation { chain, fault }, states))
    }

    fn look_at_all(self, state: &State) -> Result<Vec<Finding>, Fault> {
        let survey = Survey::new(self.site, state, self.layout)?;
        let simple = survey.only_homes().chain(survey.cuts()).collect();
        Ok([
            simple,
            survey.ways_out()?,
            survey.fenced()?,
            survey.only_twins()?,
            reach::findings(&survey)?,
        ]
        .concat())
    }
}
