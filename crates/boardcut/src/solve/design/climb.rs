//! Moves the marks of a draft until the rules of a grade solve it, and those below do not.
//!
//! A placement scores the sides that the rules leave open. The answer drifts too, as far as the
//! marks let it: it only vouches that there is one.

use super::chance::Chance;
use super::draft::Draft;
use crate::error::Result;
use crate::search::Control;
use crate::solve::reason::Difficulty::{self, Easy, Hard, Medium};
use crate::solve::reason::{Layout, Site, Solver, State};

/// The tries at reshaping the answer between two moves of a mark.
const DRIFT: usize = 12;

pub struct Climb<'a> {
    pub draft: Draft<'a>,
    /// The grade to reach, or else any that rules can solve.
    pub wanted: Option<Difficulty>,
    /// The rules that score, and the layout that they may use.
    pub rules: Difficulty,
    pub layout: Option<&'a Layout>,
    /// The layouts that they must rule out.
    pub rivals: &'a [Layout],
    /// The open sides that the grade below should leave.
    pub margin: usize,
    /// Whether to see if trials would finish what the rules leave.
    pub uses_trials: bool,
    /// Whether the rules have solved some placement, so that more marks would not help.
    pub has_solved: bool,
    /// The placements scored so far.
    pub work: usize,
}

/// The open sides in the answer's own layout, and then in the others.
type Score = (usize, usize);

impl Climb<'_> {
    /// Offers each promising draft, until one is taken or so many moves bring no gain.
    pub fn run<T>(
        &mut self,
        patience: usize,
        (chance, control): (&mut Chance, &Control),
        mut offer: impl FnMut(&Draft) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut score = self.score();
        let (mut best, mut idle) = (score, 0);
        while idle < patience {
            control.check()?;
            self.draft.reshape(DRIFT, chance);
            let moved = self.draft.move_mark(chance);
            let new = self.score();
            self.has_solved |= new == (0, 0) && self.wanted > Some(Easy);
            if self.is_promising(new, (score, best), control)?
                && let Some(taken) = offer(&self.draft)?
            {
                return Ok(Some(taken));
            }
            (best, idle) = if new < best { (new, 0) } else { (best, idle + 1) };
            let slack = chance.slack() * self.draft.site.pieces;
            if new.0 <= score.0 + slack && (new.0 > 0 || score.0 > 0 || new.1 <= score.1 + slack) {
                score = new;
            } else {
                self.draft.undo(moved);
            }
        }
        Ok(None)
    }

    fn score(&mut self) -> Score {
        self.work += 1;
        let own = open(&self.draft.site, self.layout, self.rules).unwrap_or(usize::MAX / 2);
        (own, if own == 0 { self.rivalry() } else { 0 })
    }

    fn rivalry(&self) -> usize {
        let Draft { site, pieces, .. } = &self.draft;
        let others =
            self.rivals.iter().filter(|it| self.layout.is_none_or(|own| own.motions != it.motions));
        let doubt =
            |it| Some(open(site, Some(it), self.rules)? + usize::from(!it.fits(site, pieces)));
        others.filter_map(doubt).sum()
    }

    fn is_promising(
        &mut self,
        new: Score,
        (old, best): (Score, Score),
        control: &Control,
    ) -> Result<bool> {
        let (site, is_solved) = (&self.draft.site, new == (0, 0));
        match self.wanted {
            Some(Medium) if is_solved => {
                return Ok(open(site, self.layout, Easy) >= Some(self.margin));
            }
            // Where the layout is hard to find, no trial is needed.
            Some(Hard) if is_solved => return Ok(self.layout.is_some_and(|it| !it.is_plain(site))),
            _ if is_solved || !self.uses_trials => return Ok(is_solved),
            _ => {}
        }
        // Trials are dear. They do best beside a placement that needs none.
        if new.0 < self.margin.max(1) || (old.0 > site.edges.len() / 8 && new >= best) {
            return Ok(false);
        }
        self.work += 10;
        let (solver, mut state) = (Solver { site, layout: self.layout }, State::new(site));
        self.layout.inspect(|layout| _ = state.adopt(layout));
        let ending = solver.close_by_trials(&mut state, control)?;
        Ok(ending.is_ok() && state.open_edges(site).next().is_none())
    }
}

/// The sides that the rules leave open, unless they rule the layout out.
fn open(site: &Site, layout: Option<&Layout>, rules: Difficulty) -> Option<usize> {
    let mut state = State::new(site);
    layout.map_or(Ok(()), |layout| state.adopt(layout)).ok()?;
    Solver { site, layout }.close(&mut state, rules).ok()?;
    Some(state.open_edges(site).count())
}
