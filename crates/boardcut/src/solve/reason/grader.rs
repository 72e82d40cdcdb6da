//! Grades puzzles on one outline, whose layouts it finds just once, and only if it must.

use std::sync::OnceLock;

use super::atlas::Atlas;
use super::course::Course;
use super::effort;
use super::grade::{Difficulty, Rating};
use super::layout::{Layout, MAX_PIECES};
use super::marked::{Cell, Marked};
use super::motions::clue;
use super::state::State;
use super::upright::Upright;
use crate::error::Result;
use crate::grid::Turning;
use crate::search::Control;
use crate::solve::base::is_straight;
use crate::solve::split::Split;

pub struct Grader {
    /// The cell that the first piece of every layout holds.
    pub anchor: Cell,
    turning: Turning,
    atlas: OnceLock<Atlas>,
    /// That of the outline when it is upright, if it lies another way here.
    upright: OnceLock<Box<Grader>>,
}

/// A board with its marks, and the images of its one answer; or none, if it has others.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub site: &'a Marked,
    pub answers: &'a [Vec<usize>],
}

impl Grader {
    pub fn new(site: &Marked, turning: Turning) -> Result<Self> {
        let anchor = Split::new(&site.board().plain(), site.pieces)?.anchor();
        let anchor = site.cell(anchor).unwrap_or_default();
        Ok(Grader { anchor, turning, atlas: OnceLock::new(), upright: OnceLock::new() })
    }

    /// That of the bare outline, so that it takes no step for the solver.
    pub fn atlas(&self, site: &Marked, control: &Control) -> Result<&Atlas> {
        if let Some(atlas) = self.atlas.get() {
            return Ok(atlas);
        }
        let atlas = Atlas::new(
            &Marked::new(&site.board().plain(), site.pieces),
            self.anchor,
            self.turning,
            control,
        )?;
        Ok(self.atlas.get_or_init(|| atlas))
    }

    /// One of those of a dissection, unless it has too many pieces.
    pub fn layout_of(&self, site: &Marked, pieces: &[usize]) -> Option<Layout> {
        (site.pieces <= MAX_PIECES).then_some(())?;
        Atlas::of(site, self.anchor, self.turning, &[site.dissection(pieces)]).layouts.pop()
    }

    /// Hands over the course by the easy rules, if they suffice, and the clue that it needs.
    pub fn glance<T>(
        &self,
        (Case { site, answers }, start): (Case, &State),
        read: impl FnOnce(&Course) -> T,
    ) -> Option<(T, Option<String>)> {
        let course = Course::new(site, start, answers).glance(None);
        if course.is_done() {
            return Some((read(&course), None));
        }
        let is_true = |layout: &Layout| answers.iter().all(|answer| layout.fits(site, answer));
        let layout =
            self.layout_of(site, answers.first()?).filter(|it| it.can_be_stated).filter(is_true)?;
        let course = Course::new(site, start, answers).glance(Some(&layout));
        course.is_done().then(|| (read(&course), Some(clue(site, &layout))))
    }

    /// Hands over the course by all the rules. It breaks off if its grade would be past `most`.
    pub fn work<T>(
        &self,
        (case, start): (Case, &State),
        most: Difficulty,
        control: &Control,
        read: impl FnOnce(&Course) -> T,
    ) -> Result<T> {
        let known = case.answers.first().and_then(|answer| self.layout_of(case.site, answer));
        let layouts = (self.atlas(case.site, control)?, known.as_ref());
        Ok(read(&Course::new(case.site, start, case.answers).work(layouts, most, control)?))
    }

    /// There is no grade unless the puzzle has one answer. One that is past `most` may be too high.
    pub fn rate(
        &self,
        case @ Case { site, answers }: Case,
        most: Difficulty,
        control: &Control,
    ) -> Result<Rating> {
        let Some(answer) = answers.first().filter(|_| site.area() <= Marked::MAX_AREA) else {
            return Ok(Rating::default());
        };
        let (puzzle, layout) = ((case, &State::new(site)), self.layout_of(site, answer));
        let rating = |grade, clue, effort| Ok(Rating { difficulty: Some(grade), clue, effort });
        if let Some(((), clue)) = self.glance(puzzle, |_| ()) {
            let effort = effort::at_a_glance(site, layout.as_ref().filter(|_| clue.is_some()));
            return rating(Difficulty::Easy, clue, effort);
        } else if is_straight(&site.dissection(answer)) {
            // Straight cuts are the first thing that anyone tries.
            return rating(Difficulty::Easy, None, 1);
        } else if most == Difficulty::Easy {
            return rating(Difficulty::Medium, None, 0);
        }
        let upright = Upright::new(site, answers)?;
        let grader = if upright.site.squares == site.squares {
            self
        } else if let Some(known) = self.upright.get() {
            known
        } else {
            let fresh = Box::new(Grader::new(&upright.site, self.turning)?);
            self.upright.get_or_init(|| fresh)
        };
        let (grade, effort) = grader.weigh(&upright, most, control)?;
        rating(grade, None, effort)
    }

    /// The grade and the effort of a puzzle that the easy rules do not solve.
    fn weigh(
        &self,
        Upright { site, answers }: &Upright,
        most: Difficulty,
        control: &Control,
    ) -> Result<(Difficulty, usize)> {
        let puzzle = (Case { site, answers }, &State::new(site));
        let needs = self.work(puzzle, most, control, |course| course.grade)?;
        if needs > most && most < Difficulty::Hard {
            return Ok((needs, 0));
        }
        let (layout, atlas) = (self.layout_of(site, &answers[0]), self.atlas(site, control)?);
        let effort = effort::in_all(site, layout.as_ref(), (atlas, answers), control)?;
        Ok((effort::grade(site, needs, effort), effort))
    }
}
