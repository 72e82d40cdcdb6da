//! Grades puzzles on one outline, whose layouts it finds just once, and only if it must.

use std::sync::OnceLock;

use super::atlas::Atlas;
use super::course::Course;
use super::grade::Difficulty;
use super::layout::{Layout, MAX_PIECES};
use super::motions::clue;
use super::site::{Cell, Site};
use super::state::State;
use crate::error::Result;
use crate::grid::Turning;
use crate::search::Control;
use crate::solve::split::Split;

pub struct Grader {
    /// The cell that the first piece of every layout holds.
    pub anchor: Cell,
    turning: Turning,
    /// The layout that an easy puzzle may state.
    pub turns: Option<Layout>,
    atlas: OnceLock<Atlas>,
}

/// A board with its marks, and the images of its one answer; or none, if it has others.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub site: &'a Site,
    pub answers: &'a [Vec<usize>],
}

impl Grader {
    /// The most cells of a board that the rules take on.
    pub const MAX_AREA: usize = 400;

    pub fn new(site: &Site, turning: Turning) -> Result<Self> {
        let anchor = Split::new(&site.board(), site.pieces)?.anchor();
        let anchor = site.cell(anchor).unwrap_or_default();
        let turns = Layout::about_centre(site, anchor, turning);
        Ok(Grader { anchor, turning, turns, atlas: OnceLock::new() })
    }

    /// That of the bare outline, so that it takes no step for the solver.
    pub fn atlas(&self, site: &Site, control: &Control) -> Result<&Atlas> {
        if let Some(atlas) = self.atlas.get() {
            return Ok(atlas);
        }
        let atlas = Atlas::new(
            &Site::new(&site.board().plain(), site.pieces),
            self.anchor,
            self.turning,
            control,
        )?;
        Ok(self.atlas.get_or_init(|| atlas))
    }

    /// One of those of a dissection, unless it has too many pieces.
    pub fn layout_of(&self, site: &Site, pieces: &[usize]) -> Option<Layout> {
        (site.pieces <= MAX_PIECES).then_some(())?;
        Atlas::of(site, self.anchor, self.turning, &[site.dissection(pieces)]).layouts.pop()
    }

    /// The course by the easy rules, if they suffice; and whether it needs the clue.
    pub fn glance<'a>(&'a self, case: Case<'a>, start: &State) -> Option<(Course<'a>, bool)> {
        let fits =
            |turns: &&Layout| case.answers.first().is_some_and(|it| turns.fits(case.site, it));
        let clues = [None].into_iter().chain(self.turns.as_ref().filter(fits).map(Some));
        let courses = clues
            .map(|clue| (Course::new(case.site, start, case.answers).glance(clue), clue.is_some()));
        courses.into_iter().find(|(course, _)| course.is_done())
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

    /// If the puzzle has one answer: its grade, and the clue that it needs.
    pub fn rate(
        &self,
        case: Case,
        control: &Control,
    ) -> Result<(Option<Difficulty>, Option<String>)> {
        if case.answers.is_empty() {
            return Ok((None, None));
        }
        let grade = self.grade(case, Difficulty::Hard, control)?;
        let is_told = grade == Difficulty::Easy
            && self.glance(case, &State::new(case.site)).is_some_and(|(_, is_told)| is_told);
        Ok((Some(grade), is_told.then(|| clue(case.site.pieces))))
    }

    /// The grade of a puzzle with one answer, or some grade past `most`.
    pub fn grade(&self, case: Case, most: Difficulty, control: &Control) -> Result<Difficulty> {
        if case.site.area() > Self::MAX_AREA {
            return Ok(Difficulty::Fiendish);
        }
        let start = State::new(case.site);
        match self.glance(case, &start) {
            Some(_) => Ok(Difficulty::Easy),
            None if most == Difficulty::Easy => Ok(Difficulty::Medium),
            None => self.work((case, &start), most, control, |course| course.grade),
        }
    }
}
