//! The general search: depth first, and where pieces repeat, remembering what each state led to.

use super::memo::Tally;
use super::tables::Front;
use super::window::Window;
use super::{Branch, Search, Sink};
use crate::error::Result;
use crate::solve::pack::model::Placement;

/// A state that took fewer steps than this is quicker to search again than to remember.
const WORTH_KEEPING: u64 = 12;

struct Frame<W> {
    front: Front<W>,
    group: usize,
    untried: u64,
    ways: Tally,
    /// The step at which it was entered, if it is to be remembered.
    entered: Option<u64>,
}

impl<W: Window> Search<'_, W> {
    /// Adds the packings below a branch to `total`, even if it is stopped. A sink sees every one,
    /// so then only dead ends are remembered.
    pub(super) fn walk(
        &self,
        branch: Branch<W>,
        sink: Option<Sink>,
        total: &mut Tally,
    ) -> Result<()> {
        let mut stack = Vec::new();
        let ending = self.descend(branch, sink, &mut stack, total);
        stack.iter().for_each(|frame| total.add(&frame.ways));
        ending
    }

    fn descend(
        &self,
        branch: Branch<W>,
        sink: Option<Sink>,
        stack: &mut Vec<Frame<W>>,
        total: &mut Tally,
    ) -> Result<()> {
        let Branch { opening, front, mut stock, mut path } = branch;
        let (tables, walls) = (&self.tables, &self.walls(opening)[..]);
        let emit = |path: &[Placement]| sink.map_or(Ok(()), |sink| sink(opening, path));
        let Some(front) = front else {
            total.add(&Tally::ONE);
            return emit(&path);
        };
        let untried = tables.fitting(&front, 0) & stock.moves[0];
        stack.push(Frame { front, group: 0, untried, ways: Tally::default(), entered: None });
        let mut steps = 0u64;
        while let Some(frame) = stack.last_mut() {
            if frame.untried == 0 {
                frame.group += 1;
                if frame.group < tables.groups {
                    frame.untried =
                        tables.fitting(&frame.front, frame.group) & stock.moves[frame.group];
                } else if let Some(Frame { front, ways, entered, .. }) = stack.pop() {
                    stack.last_mut().map_or(&mut *total, |frame| &mut frame.ways).add(&ways);
                    if let (Some(memo), Some(entered)) = (&self.memo, entered)
                        && if ways.is_zero() {
                            steps - entered >= WORTH_KEEPING
                        } else {
                            sink.is_none()
                        }
                    {
                        memo.keep((front, stock.code), ways);
                    }
                    if !stack.is_empty()
                        && let Some(last) = path.pop()
                    {
                        stock.put_back(self.model.kind_of(last));
                    }
                }
                continue;
            }
            let number = 64 * frame.group + frame.untried.trailing_zeros() as usize;
            frame.untried &= frame.untried - 1;
            steps += 1;
            if steps.is_multiple_of(1 << 12) {
                self.control.check()?;
            }
            let next = tables.after(&frame.front, number, walls);
            let kind = self.model.moves[number].kind;
            if next.as_ref().is_some_and(|next| tables.has_pocket(next)) || !stock.take(kind) {
                continue;
            }
            path.push((frame.front.position, number as u32));
            if let Some(front) = next {
                let untried = tables.fitting(&front, 0) & stock.moves[0];
                // A forced move leads on to a choice, and that is what is remembered.
                let is_choice = untried & untried.wrapping_sub(1) != 0 || tables.groups > 1;
                let memo = self.memo.as_ref().filter(|_| is_choice);
                let is_stranded = |shapes: &Vec<_>| {
                    front.full.stranded(shapes) as usize > stock.most_waste(self.model)
                };
                let is_settled = (untried == 0 && !is_choice)
                    || memo.is_some_and(|memo| {
                        tables.few_shapes.as_ref().is_some_and(is_stranded)
                            || memo.recall(&(front.clone(), stock.code), &mut frame.ways)
                    });
                if !is_settled {
                    let entered = memo.map(|_| steps);
                    stack.push(Frame { front, group: 0, untried, ways: Tally::default(), entered });
                    continue;
                }
            } else {
                frame.ways.add(&Tally::ONE);
                emit(&path)?;
            }
            path.pop();
            stock.put_back(kind);
        }
        Ok(())
    }
}
