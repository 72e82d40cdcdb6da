//! Moves the marks of a draft until the rules of a grade solve it, and those below do not.

use std::ops::Range;

use super::aim::Aim;
use super::draft::Draft;
use crate::error::Result;
use crate::search::Control;
use crate::solve::base::Chance;
use crate::solve::reason::Difficulty::{self, Easy, Hard, Medium};
use crate::solve::reason::{Layout, Marked, Solver, State};

pub struct Climb<'a> {
    pub draft: Draft,
    pub aim: Aim<'a>,
    /// Whether the rules have solved some placement, so that more marks would not help.
    pub has_solved: bool,
    /// The placements scored so far.
    pub work: usize,
}

/// The sides that the rules leave open in the answer's own layout, and then in the others.
type Score = (usize, usize);

impl<'a> Climb<'a> {
    pub fn new(draft: Draft, aim: Aim<'a>) -> Self {
        Climb { draft, aim, has_solved: false, work: 0 }
    }

    /// Offers each promising draft, until one is taken or so many moves bring no gain.
    pub fn run<T>(
        &mut self,
        patience: usize,
        (chance, control): (&mut Chance, &Control),
        mut offer: impl FnMut(&Draft) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (mut score, mut known) = self.score();
        let (mut best, mut idle) = (score, 0);
        while idle < patience {
            control.check()?;
            let before = self.draft.move_marks(&known, chance);
            let (new, state) = self.score();
            self.has_solved |= new == (0, 0) && self.aim.wanted > Some(Easy);
            if self.is_promising(new, (score, best), control)?
                && let Some(taken) = offer(&self.draft)?
            {
                return Ok(Some(taken));
            }
            (best, idle) = if new < best { (new, 0) } else { (best, idle + 1) };
            let slack = chance.slack() * self.draft.site.pieces;
            if new.0 <= score.0 + slack && (new.0 > 0 || score.0 > 0 || new.1 <= score.1 + slack) {
                (score, known) = (new, state);
            } else {
                self.draft.undo(before);
            }
        }
        Ok(None)
    }

    /// Drops each of some kinds of mark, if the rules get as far without it and the offer is still
    /// taken. Returns what was taken last.
    pub fn prune<T>(
        &mut self,
        kinds: Range<usize>,
        mut offer: impl FnMut(&Draft) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let ((score, _), mut best) = (self.score(), None);
        for kind in kinds.rev() {
            let mut fewer = Climb::new(self.draft.without(kind), self.aim);
            if fewer.score().0 <= score
                && let Some(taken) = offer(&fewer.draft)?
            {
                (self.draft, best) = (fewer.draft, Some(taken));
            }
        }
        Ok(best)
    }

    /// With what the rules find.
    fn score(&mut self) -> (Score, State) {
        self.work += 1;
        let (site, Aim { rules, layout, head_start, .. }) = (&self.draft.site, self.aim);
        let known = |layout, rules| closed(site, layout, rules).unwrap_or_else(|| State::new(site));
        if head_start > 0 {
            let state = known(None, rules);
            let lack = head_start.saturating_sub(state.largest_patch().1);
            if lack > 0 || rules == Easy {
                let open = lack.min(1) * (site.edges.len() + state.open_edges(site).count());
                return ((open + 2 * site.pieces * lack, 0), state);
            }
        }
        let state = known(layout, rules);
        let own = state.open_edges(site).count();
        ((own, if own == 0 { self.rivalry() } else { 0 }), state)
    }

    fn rivalry(&self) -> usize {
        let (Draft { site, pieces, .. }, Aim { rules, layout, rivals, .. }) =
            (&self.draft, self.aim);
        let others = rivals.iter().filter(|it| {
            layout.is_none_or(|own| (own.lattice, &own.motions) != (it.lattice, &it.motions))
        });
        let doubt = |it| Some(open(site, Some(it), rules)? + usize::from(!it.fits(site, pieces)));
        others.filter_map(doubt).sum()
    }

    fn is_promising(
        &mut self,
        new: Score,
        (old, best): (Score, Score),
        control: &Control,
    ) -> Result<bool> {
        let (site, is_solved) = (&self.draft.site, new == (0, 0));
        let Aim { wanted, layout, margin, uses_trials, .. } = self.aim;
        match wanted {
            Some(Medium) if is_solved => {
                return Ok(open(site, layout.filter(|it| it.can_be_stated), Easy) >= Some(margin));
            }
            // Where the layout is hard to find, no trial is needed.
            Some(Hard) if is_solved => return Ok(layout.is_some_and(|it| it.head_start(site) > 0)),
            _ if is_solved || !uses_trials => return Ok(is_solved),
            _ => {}
        }
        // Trials are dear. They do best beside a placement that needs none.
        if new.0 < margin || (old.0 > site.edges.len() / 8 && new >= best) {
            return Ok(false);
        }
        self.work += 10;
        let mut state = State::new(site);
        layout.inspect(|layout| _ = state.adopt(site, layout));
        let ending = Solver { site, layout }.close_by_trials(&mut state, control)?;
        Ok(ending.is_ok() && state.open_edges(site).next().is_none())
    }
}

/// The sides that the rules leave open, unless they rule the layout out.
fn open(site: &Marked, layout: Option<&Layout>, rules: Difficulty) -> Option<usize> {
    Some(closed(site, layout, rules)?.open_edges(site).count())
}

fn closed(site: &Marked, layout: Option<&Layout>, rules: Difficulty) -> Option<State> {
    let mut state = State::new(site);
    layout.map_or(Ok(()), |layout| state.adopt(site, layout)).ok()?;
    Solver { site, layout }.close(&mut state, rules).ok().map(|()| state)
}
