//! A puzzle that rules solve: chooses how the pieces shall lie, draws an answer, and adds marks
//! until a climb succeeds.

mod aim;
mod climb;
mod draft;

use super::desk::Desk;
use super::product::Design;
use super::shape::corners;
use crate::error::Result;
use crate::grid::Dissection;
use crate::solve::base::{Chance, is_straight};
use crate::solve::reason::Difficulty::Easy;
use crate::solve::reason::{Atlas, Grader, Layout, Marked, pieces_of};
use aim::Aim;
use climb::Climb;
use draft::Draft;

/// The fresh starts of one attempt. In the first half it wants a new piece, and a clear grade.
const STARTS: usize = 40;
/// The answers that a start draws, in search of a good one.
const DRAWS: usize = 4;
/// For each mark, the moves without gain before a climb adds another, or gives up.
const PATIENCE: usize = 12;
const LAST_PATIENCE: usize = 40;
/// The easy rules are so much quicker.
const EASY_PATIENCE: usize = 4;

/// A way for the pieces to lie, and an answer that has it.
struct Start {
    layout: Option<Layout>,
    pieces: Vec<usize>,
    failures: usize,
}

pub struct Climbing {
    starts: Vec<Start>,
    /// Whether the answer is ours to choose, and whether it can have a cut that turns.
    is_free: bool,
    can_bend: bool,
}

impl Climbing {
    pub fn new(
        (site, grader): (&Marked, &Grader),
        first: &Dissection,
        desk: &mut Desk,
    ) -> Result<Self> {
        let (Desk { brief, control, .. }, mut starts) = (&*desk, Vec::new());
        let is_free = brief.answer.is_none();
        if is_free {
            let own = brief
                .board
                .has_labels()
                .then(|| Atlas::new(site, grader.anchor, brief.turning, control));
            let own = own.transpose()?;
            let atlas = own.as_ref().map_or_else(|| grader.atlas(site, control), Ok)?;
            starts.extend(atlas.layouts.iter().cloned().map(Some).zip(atlas.samples.clone()));
        }
        if starts.is_empty() {
            let pieces = pieces_of(brief.answer.as_ref().unwrap_or(first));
            starts.push((grader.layout_of(site, &pieces), pieces));
        }
        let starts =
            starts.into_iter().map(|(layout, pieces)| Start { layout, pieces, failures: 0 });
        let bends = |start: &Start| {
            is_free && start.draw(site, true, desk.chance, |it| !is_straight(it)).is_some()
        };
        let (bending, straight): (Vec<_>, _) = starts.partition(bends);
        let can_bend = !bending.is_empty();
        Ok(Climbing { starts: if can_bend { bending } else { straight }, is_free, can_bend })
    }

    /// It gives up after about so many placements.
    pub fn find(
        &mut self,
        (site, grader): (&Marked, &Grader),
        budget: usize,
        desk: &mut Desk,
    ) -> Result<Option<Design>> {
        let (Desk { brief, variety, control, .. }, mut work) = (&*desk, 0);
        let (brief, variety, atlas) = (*brief, *variety, grader.atlas(site, control)?);
        let is_easy = brief.difficulty.map_or(!atlas.is_whole, |grade| grade == Easy);
        for round in 0..STARTS {
            let is_fussy = 2 * round < STARTS && 2 * work < budget;
            // Without a clue an easy puzzle is nearly all marks, and a turn is the plainest clue.
            let cost = |Start { layout, failures, .. }: &Start| {
                let uses = layout.as_ref().map_or(0, |it| variety.uses(&it.kind()));
                let lacks = |has: fn(&Layout) -> bool| is_easy && !layout.as_ref().is_some_and(has);
                let is_clueless = is_fussy && lacks(|it| it.can_be_stated);
                let is_plainest = is_easy && !lacks(Layout::is_turning);
                let failures = if is_plainest { failures / 4 } else { *failures };
                (is_clueless, uses + failures, !is_plainest, desk.chance.bits())
            };
            let Some((_, place)) =
                self.starts.iter().map(cost).zip(0..).min().filter(|_| work <= budget)
            else {
                break;
            };
            let start = &self.starts[place];
            let is_good = |answer: &Dissection| {
                let is_repeat = is_fussy && self.is_free && variety.has_piece(answer);
                !(is_repeat || self.can_bend && is_straight(answer))
            };
            if let Some(draft) = start.draw(site, self.is_free, desk.chance, is_good) {
                let layout = start.layout.as_ref();
                let aim = if is_easy {
                    Aim::easy(site, layout)
                } else {
                    Aim::reasoned(site, (layout, atlas), brief, is_fussy)
                };
                let mut climb = Climb::new(draft, aim);
                if let Some(design) = mark(&mut climb, grader, desk)? {
                    return Ok(Some(design));
                }
                work += climb.work;
            }
            self.starts[place].failures += 1;
        }
        Ok(None)
    }
}

impl Start {
    /// With no new marks yet.
    fn draw(
        &self,
        site: &Marked,
        is_free: bool,
        chance: &mut Chance,
        is_good: impl Fn(&Dissection) -> bool,
    ) -> Option<Draft> {
        let layout = self.layout.as_ref().filter(|_| is_free);
        let drafts = (0..DRAWS).map(|_| Draft::new(site, &self.pieces, layout, chance));
        let answers = drafts.map(|draft| (site.dissection(&draft.pieces), draft));
        // The more winding of two. The best of many would be much alike.
        let good = answers.filter(|(answer, _)| is_good(answer)).take(2);
        good.max_by_key(|(answer, _)| corners(answer)).map(|(_, draft)| draft)
    }
}

/// With the named marks, or else one kind after another.
fn mark(climb: &mut Climb, grader: &Grader, desk: &mut Desk) -> Result<Option<Design>> {
    let Desk { brief, variety, control, .. } = *desk;
    let mut offer = |Draft { site, pieces, .. }: &Draft| match site.board() {
        board if variety.has_puzzle(&board) => Ok(None),
        board => brief.prove(board, site.dissection(pieces), grader, control),
    };
    let is_named = !brief.marks.is_empty();
    let patience = if is_named { LAST_PATIENCE } else { PATIENCE };
    let patience = patience * if climb.aim.rules == Easy { EASY_PATIENCE } else { 1 };
    let mut next = if is_named { Some(brief.marks.clone()) } else { brief.with_another(&[]) };
    while let Some(marks) = next {
        let new = &marks[climb.draft.marks() / brief.pieces..];
        if new.iter().try_for_each(|name| climb.draft.add_mark(name, desk.chance)).is_none() {
            break;
        }
        let design =
            climb.run(patience * climb.draft.marks(), (desk.chance, control), &mut offer)?;
        if design.is_some() && !is_named {
            // A later kind may have made an earlier one needless.
            let added = brief.board.labels.len()..climb.draft.site.names.len();
            return Ok(climb.prune(added, &mut offer)?.or(design));
        } else if design.is_some() {
            return Ok(design);
        }
        next = brief.with_another(&marks).filter(|_| !is_named && !climb.has_solved);
        // A board that is nearly all marks is no puzzle.
        next = next.filter(|marks| 2 * marks.len() <= climb.draft.site.size + 1);
    }
    Ok(None)
}
