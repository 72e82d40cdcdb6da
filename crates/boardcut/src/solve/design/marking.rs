//! Designs with marks on one board: chooses how the pieces shall lie, and how many marks they need.

use super::brief::Brief;
use super::chance::Chance;
use super::climb::Climb;
use super::cornering::Cornering;
use super::draft::Draft;
use super::product::{Attempt, Design};
use super::shape::is_straight;
use super::variety::Variety;
use crate::error::{Error, Result};
use crate::grid::Dissection;
use crate::search::Control;
use crate::solve::reason::Difficulty::{Easy, Hard, Medium};
use crate::solve::reason::{Atlas, Grader, Kind, Layout, Site, pieces_of};

/// The fresh starts of one attempt, and its placements times the area.
const STARTS: usize = 40;
const WORK: usize = 4_000_000;
/// With named marks and no grade, cornering is quick and surer, so a climb gets this much less.
const HASTE: usize = 100;
/// For each mark, the moves without gain before a climb adds another, or gives up.
const PATIENCE: usize = 12;
const LAST_PATIENCE: usize = 40;
/// For each cell, the tries at reshaping that leave no trace of the first answer.
const SHUFFLES: usize = 60;

/// A way for the pieces to lie, and an answer that has it.
struct Start {
    layout: Option<Layout>,
    pieces: Vec<usize>,
    failures: usize,
}

pub struct Marking {
    site: Site,
    grader: Grader,
    starts: Vec<Start>,
    /// Whether some answer has a cut that turns.
    can_bend: bool,
    cornering: Option<Cornering>,
}

impl Marking {
    /// From an answer of the board as it is.
    pub fn new(
        brief: &Brief,
        first: &Dissection,
        chance: &mut Chance,
        control: &Control,
    ) -> Result<Self> {
        let site = Site::new(&brief.board, brief.pieces);
        let (grader, mut starts) = (Grader::new(&site, brief.turning)?, Vec::new());
        if brief.answer.is_none() && site.area() <= Grader::MAX_AREA {
            let own = brief
                .board
                .has_labels()
                .then(|| Atlas::new(&site, grader.anchor, brief.turning, control));
            let own = own.transpose()?;
            let atlas = own.as_ref().map_or_else(|| grader.atlas(&site, control), Ok)?;
            starts.extend(atlas.layouts.iter().cloned().map(Some).zip(atlas.samples.clone()));
        }
        if starts.is_empty() {
            let pieces = pieces_of(brief.answer.as_ref().unwrap_or(first));
            starts.push((grader.layout_of(&site, &pieces), pieces));
        }
        let start = |(layout, pieces)| Start { layout, pieces, failures: 0 };
        let starts = Vec::from_iter(starts.into_iter().map(start));
        let mut marking = Marking { site, grader, starts, can_bend: false, cornering: None };
        let bends = |start: &Start| {
            (0..3).any(|_| !is_straight(&marking.answer_of(&marking.draft(brief, start, chance))))
        };
        let bending = Vec::from_iter(marking.starts.iter().map(bends));
        marking.can_bend = bending.contains(&true) && brief.answer.is_none();
        let mut bending = bending.into_iter();
        marking.starts.retain(|_| bending.next() == Some(true) || !marking.can_bend);
        Ok(marking)
    }

    pub fn attempt(
        &mut self,
        brief: &Brief,
        (variety, chance): (&Variety, &mut Chance),
        control: &Control,
    ) -> Result<Attempt> {
        let is_hasty = brief.difficulty.is_none()
            && !brief.marks.is_empty()
            && self.grader.atlas(&self.site, control)?.is_whole;
        let budget = if is_hasty { WORK / HASTE } else { WORK };
        let mut design = self.climb(brief, budget, (variety, chance), control)?;
        if design.is_none() && brief.difficulty.is_none() {
            let cornering = match &mut self.cornering {
                Some(cornering) => cornering,
                None => self.cornering.insert(Cornering::new(brief, control)?),
            };
            let found = cornering.find(brief, (variety, chance), control)?;
            design = found.map(|it| it.graded(&self.grader, control)).transpose()?;
        }
        if design.is_none() && is_hasty {
            design = self.climb(brief, WORK / 10, (variety, chance), control)?;
        }
        let suggestion = brief.with_another(&brief.marks).filter(|_| !brief.marks.is_empty());
        Ok(match (design, brief.difficulty, suggestion) {
            (Some(design), ..) => Attempt::Found(design),
            (_, Some(grade), _)
                if grade > Easy && !self.grader.atlas(&self.site, control)?.is_whole =>
            {
                let reason = format!(
                    "its pieces can lie in too many ways to reason out, so no {grade} puzzle was found"
                );
                Attempt::OutOfReach { reason }
            }
            (.., suggestion) => Attempt::NotUnique { suggestion: suggestion.map(|it| it.concat()) },
        })
    }

    pub fn kind_of(&self, answer: &Dissection) -> Option<Kind> {
        self.grader.layout_of(&self.site, &pieces_of(answer)).map(|layout| layout.kind())
    }

    fn answer_of(&self, draft: &Draft) -> Dissection {
        self.site.dissection(&draft.pieces)
    }

    /// With a random answer that lies as the start does, and no new marks.
    fn draft<'a>(&self, brief: &Brief, start: &'a Start, chance: &mut Chance) -> Draft<'a> {
        let layout = start.layout.as_ref().filter(|_| brief.answer.is_none());
        let mut draft = Draft::new(&self.site, &start.pieces, layout);
        draft.reshape(SHUFFLES * self.site.area(), chance);
        draft
    }

    fn is_turning(&self, start: &Start) -> bool {
        self.grader.turns.as_ref().is_some_and(|it| it.fits(&self.site, &start.pieces))
    }

    fn climb(
        &mut self,
        brief: &Brief,
        budget: usize,
        (variety, chance): (&Variety, &mut Chance),
        control: &Control,
    ) -> Result<Option<Design>> {
        if self.site.area() > Grader::MAX_AREA {
            return Ok(None);
        }
        let is_told = match brief.difficulty {
            Some(grade) => grade == Easy,
            None => !self.grader.atlas(&self.site, control)?.is_whole,
        };
        let mut work = 0;
        for round in 0..STARTS {
            if work * self.site.area() > budget {
                break;
            }
            // Without the clue, an easy puzzle is nearly all marks.
            let cost = |start: &Start| {
                let uses = start.layout.as_ref().map_or(0, |it| variety.uses(&it.kind()));
                let is_clueless = is_told && round < STARTS / 2 && !self.is_turning(start);
                (is_clueless, uses + start.failures, chance.bits())
            };
            let costs = self.starts.iter().map(cost).zip(0..);
            let Some((_, place)) = costs.min() else { break };
            let is_fussy = round < STARTS / 2 && 2 * work * self.site.area() < budget;
            let (design, spent) =
                self.climb_from(place, (brief, is_told, is_fussy), (variety, chance), control)?;
            if design.is_some() {
                return Ok(design);
            }
            (work, self.starts[place].failures) = (work + spent, self.starts[place].failures + 1);
        }
        Ok(None)
    }

    /// Also returns its work. While it `is_fussy`, it wants a new piece, and a clear grade.
    fn climb_from(
        &self,
        place: usize,
        (brief, is_told, is_fussy): (&Brief, bool, bool),
        (variety, chance): (&Variety, &mut Chance),
        control: &Control,
    ) -> Result<(Option<Design>, usize)> {
        let (start, site) = (&self.starts[place], &self.site);
        let atlas = (!is_told).then(|| self.grader.atlas(site, control)).transpose()?;
        let atlas = atlas.filter(|it| it.is_whole);
        let is_clued = is_told && self.is_turning(start);
        let is_named = !brief.marks.is_empty();
        let mut climb = Climb {
            draft: self.draft(brief, start, chance),
            wanted: brief.difficulty,
            rules: if is_clued || brief.difficulty == Some(Easy) { Easy } else { Medium },
            layout: if is_clued {
                self.grader.turns.as_ref()
            } else {
                atlas.and(start.layout.as_ref())
            },
            rivals: atlas.map_or(&[], |it| &it.layouts),
            margin: if is_fussy && brief.difficulty.is_some() { site.edges.len() / 3 } else { 1 },
            uses_trials: brief.difficulty.map_or(is_named && !is_clued, |it| it == Hard),
            has_solved: false,
            work: 0,
        };
        let is_stale = |answer: &Dissection| {
            (self.can_bend && is_straight(answer))
                || (is_fussy && brief.answer.is_none() && variety.has_piece(answer))
        };
        let mut offer = |draft: &Draft| {
            let (board, answer) = (draft.site.board(), self.answer_of(draft));
            if is_stale(&answer) || variety.has_puzzle(&board) {
                return Ok(None);
            }
            brief.prove(board, answer, &self.grader, control)
        };
        let mut marks = brief.marks.clone();
        loop {
            if !is_named {
                let Some(more) = brief.with_another(&marks) else { break };
                marks = more;
            }
            for name in &marks[climb.draft.marks() / site.pieces..] {
                climb
                    .draft
                    .add_mark(name, chance)
                    .ok_or_else(|| Error::invalid("no room for a mark"))?;
            }
            let patience = climb.draft.marks()
                * if is_named { LAST_PATIENCE } else { PATIENCE }
                * if climb.rules == Easy { 4 } else { 1 };
            if let Some(design) = climb.run(patience, (chance, control), &mut offer)? {
                return Ok((Some(design), climb.work));
            } else if is_named || climb.has_solved {
                break;
            }
        }
        Ok((None, climb.work))
    }
}
