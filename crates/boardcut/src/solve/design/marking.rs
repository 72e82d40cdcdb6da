//! Designs with marks on one board, by whichever of two searches suits what is asked.

use super::brief::Brief;
use super::climbing::Climbing;
use super::cornering::Cornering;
use super::desk::Desk;
use super::product::{Attempt, Design};
use crate::error::Result;
use crate::grid::Dissection;
use crate::search::Control;
use crate::solve::base::is_straight;
use crate::solve::reason::{Difficulty, Grader, Kind, Marked, pieces_of};

/// The placements that a climb may score, times the area; and those after cornering has failed.
const WORK: usize = 4_000_000;
const LAST_WORK: usize = 200_000;

pub struct Marking {
    site: Marked,
    grader: Grader,
    /// An answer of the board as it is.
    first: Dissection,
    /// If that is the only one, the steps of the search.
    proof: Option<u64>,
    /// Whether no marks could give it an answer whose cuts turn.
    is_poor: bool,
    climbing: Option<Climbing>,
    cornering: Option<Cornering>,
}

impl Marking {
    /// `None` if the board cannot be split.
    pub fn new(Desk { brief, control, .. }: &Desk) -> Result<Option<Self>> {
        let (mut answers, steps) = brief.answers(&brief.board, 2, control)?;
        let Some(first) = answers.pop() else { return Ok(None) };
        let (site, proof) =
            (Marked::new(&brief.board, brief.pieces), answers.is_empty().then_some(steps));
        let grader = Grader::new(&site, brief.turning)?;
        let is_poor = brief.answer.is_none()
            && is_straight(&first)
            && has_only_straight_answers(brief, control)?;
        Ok(Some(Marking { site, grader, first, proof, is_poor, climbing: None, cornering: None }))
    }

    pub fn attempt(&mut self, desk: &mut Desk) -> Result<Attempt> {
        let Desk { brief, control, .. } = *desk;
        if self.is_poor {
            let reason = "every way to split this board has only straight cuts, which makes a poor puzzle; choose another board, or another number of pieces";
            return Ok(Attempt::OutOfReach { reason: reason.into() });
        }
        if let Some(steps) = self.proof.filter(|_| brief.marks.is_empty()) {
            let attempt = self.as_it_is(steps, desk)?;
            // More marks may bring a marked board to another grade.
            let may_change = brief.board.has_labels() && brief.difficulty.is_some();
            if matches!(attempt, Attempt::Found(_)) || !may_change {
                return Ok(attempt);
            }
        }
        let (is_open, is_small) =
            (brief.difficulty.is_none(), self.site.area() <= Marked::MAX_AREA);
        let is_charted = is_small && self.grader.atlas(&self.site, control)?.is_whole;
        // Cornering is quick, and does with fewer marks than rules would need.
        let corners_first = is_open && is_charted && !brief.marks.is_empty();
        let mut design = if corners_first { self.corner(is_charted, desk)? } else { None };
        if design.is_none() && is_small {
            design = self.climb(if corners_first { LAST_WORK } else { WORK }, desk)?;
        }
        if design.is_none() && is_open && !corners_first {
            design = self.corner(is_charted, desk)?;
        }
        let reason = match (design, brief.difficulty) {
            (Some(design), _) => return Ok(Attempt::Found(design)),
            (_, Some(grade)) if grade > Difficulty::Easy && !is_charted => format!(
                "the pieces can lie in too many ways to reason out, so no {grade} puzzle was found; ask for an easy one, or take a smaller board"
            ),
            (_, Some(grade)) if brief.marks.is_empty() => format!(
                "no new marks were found that make this board {grade}; it may suit only other grades"
            ),
            _ => {
                let more = brief.with_another(&brief.marks).filter(|_| !brief.marks.is_empty());
                return Ok(Attempt::NotUnique { suggestion: more.map(|marks| marks.concat()) });
            }
        };
        Ok(Attempt::OutOfReach { reason })
    }

    pub fn kind_of(&self, answer: &Dissection) -> Option<Kind> {
        self.grader.layout_of(&self.site, &pieces_of(answer)).map(|layout| layout.kind())
    }

    /// For a board that needs no marks.
    fn as_it_is(&self, steps: u64, Desk { brief, variety, control, .. }: &Desk) -> Result<Attempt> {
        let answer = brief.answer.as_ref().unwrap_or(&self.first).clone();
        let design =
            Design::new(brief.board.clone(), answer, steps).graded(&self.grader, control)?;
        let grade = design.difficulty();
        if brief.difficulty.is_none_or(|it| it == grade) && !variety.has_puzzle(&brief.board) {
            return Ok(Attempt::Found(design));
        }
        let reason = format!(
            "as it is, the board has one answer and is {grade}, so it needs no marks; name some to have them anyway"
        );
        Ok(Attempt::OutOfReach { reason })
    }

    fn climb(&mut self, work: usize, desk: &mut Desk) -> Result<Option<Design>> {
        let board = (&self.site, &self.grader);
        let climbing = match &mut self.climbing {
            Some(climbing) => climbing,
            None => self.climbing.insert(Climbing::new(board, &self.first, desk)?),
        };
        climbing.find(board, work / self.site.area(), desk)
    }

    fn corner(&mut self, is_charted: bool, desk: &mut Desk) -> Result<Option<Design>> {
        let (site, grader, control) = (&self.site, &self.grader, desk.control);
        let cornering = match &mut self.cornering {
            Some(cornering) => cornering,
            None => {
                let atlas = is_charted.then(|| grader.atlas(site, control)).transpose()?;
                self.cornering.insert(Cornering::new(desk.brief, (site, atlas), control)?)
            }
        };
        cornering.find(desk)?.map(|design| design.graded(grader, control)).transpose()
    }
}

fn has_only_straight_answers(brief: &Brief, control: &Control) -> Result<bool> {
    const SAMPLE: usize = 200;
    let (answers, _) = brief.answers(&brief.board, SAMPLE, control)?;
    Ok(answers.len() < SAMPLE && answers.iter().all(is_straight))
}
