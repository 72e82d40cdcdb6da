//! Branch and bound: take the odd line with the fewest lights left, and try each as the first of
//! them to be closed. A branch ends when the odd lines need more lights than are left to close.

use super::lines::{LineSet, Lines, toggled};
use crate::grid::Square;
use crate::search::{Budget, Flow, Meter};

/// The branches for each thread.
const BRANCHES: usize = 64;

type Sink<'s> = &'s (dyn Fn(&[Square]) -> Flow + Sync);

#[derive(Clone)]
struct State<'a> {
    lines: &'a Lines,
    odd: LineSet,
    /// For each line, the places on it that are not yet decided.
    undecided: [u64; 256],
    closed: Vec<Square>,
    spare: usize,
}

/// Meets each way to close `closed` lights, given that fewer will not do.
pub fn run(lines: &Lines, closed: usize, budget: &Budget, sink: Sink) -> Flow {
    let undecided = std::array::from_fn(|line| (1 << lines.members[line].len()) - 1);
    let mut branches =
        vec![State { lines, odd: lines.odd, undecided, closed: Vec::new(), spare: closed }];
    for _ in 0..closed {
        if branches.len() >= BRANCHES * budget.control.threads {
            break;
        }
        for mut branch in std::mem::take(&mut branches) {
            branch.branch(|child| {
                branches.push(child.clone());
                Ok(())
            })?;
        }
    }
    let meter = Meter::new(&budget.control, branches.len() as f64);
    let mut workers = vec![(); budget.control.threads.min(branches.len()).max(1)];
    budget.for_each(&mut workers, branches.into_iter(), |(), mut branch| {
        budget.spend(1)?;
        branch.descend(&mut 0, budget, sink)?;
        Ok(meter.advance(1.0)?)
    })
}

impl State<'_> {
    fn descend(&mut self, steps: &mut u64, budget: &Budget, sink: Sink) -> Flow {
        if self.odd == [0; 4] {
            return sink(&self.closed);
        }
        *steps += 1;
        if steps.is_multiple_of(1 << 12) {
            budget.spend(5 << 12)?;
        }
        self.branch(|child| child.descend(steps, budget, sink))
    }

    fn tightest_line(&self) -> Option<usize> {
        let mut best = None;
        for (way, mut odd) in self.odd.into_iter().enumerate() {
            while odd != 0 {
                let line = 64 * way + odd.trailing_zeros() as usize;
                let own = (self.undecided[line].count_ones(), line);
                best = Some(best.map_or(own, |best| own.min(best)));
                odd &= odd - 1;
            }
        }
        best.map(|(_, line)| line)
    }

    fn toggle(&mut self, line: usize, place: u32) -> usize {
        let light = self.lines.members[line][place as usize];
        for (line, place) in self.lines.lights[light].places {
            self.undecided[line] ^= 1 << place;
        }
        light
    }

    /// Visits each child, and leaves the state as it was unless that fails.
    fn branch(&mut self, mut visit: impl FnMut(&mut Self) -> Flow) -> Flow {
        let Some(line) = self.tightest_line() else { return visit(self) };
        let (odd, places) = (self.odd, self.undecided[line]);
        let each = || {
            let rests =
                std::iter::successors(Some(places), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros)
        };
        for place in each() {
            let light = &self.lines.lights[self.toggle(line, place)];
            self.odd = toggled(&odd, &light.lines);
            if self.lines.needed(&self.odd) < self.spare {
                self.spare -= 1;
                self.closed.push(light.cell);
                visit(self)?;
                self.closed.pop();
                self.spare += 1;
            }
        }
        for place in each() {
            self.toggle(line, place);
        }
        self.odd = odd;
        Ok(())
    }
}
