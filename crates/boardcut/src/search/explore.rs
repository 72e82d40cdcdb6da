//! A depth-first search that remembers how many solutions lie below each state.

use std::ops::Range;

use num_bigint::BigUint;

use super::control::Control;
use super::recent::Recent;
use crate::error::Result;

pub trait Backtrack {
    /// The ways to go on, or `None` if it is solved.
    fn options(&self) -> Option<Range<usize>>;
    /// Whether the option is legal. Either way, `undo` follows.
    fn choose(&mut self, option: usize) -> bool;
    fn mark(&self) -> usize;
    fn undo(&mut self, mark: usize);
    /// Everything on which the completions depend: the state itself, never a hash of it.
    fn key(&mut self, key: &mut Vec<u64>);
}

pub type Visitor<'v, P> = &'v mut dyn FnMut(&P) -> Result<()>;

/// The bytes of a table's entry, besides its key.
const ENTRY_BYTES: usize = 120;

#[derive(Clone, Copy)]
pub struct Explorer<'a> {
    pub control: &'a Control<'a>,
    /// The most that its table holds.
    pub table_bytes: usize,
}

struct Frame {
    options: Range<usize>,
    mark: usize,
    /// Empty once it is forgotten.
    key: Box<[u64]>,
    solutions: BigUint,
}

/// A search that was cut short still says what it had found.
pub struct Count {
    pub solutions: BigUint,
    pub ending: Result<()>,
    /// The legal states that it entered.
    pub steps: u64,
}

impl Count {
    pub fn complete(self) -> Result<BigUint> {
        self.ending.map(|()| self.solutions)
    }
}

impl Explorer<'_> {
    /// Counts the solutions, and leaves the puzzle as it was. A visitor sees every one, so then
    /// only dead ends are remembered.
    pub fn count<P: Backtrack>(&self, puzzle: &mut P, visitor: Option<Visitor<P>>) -> Count {
        let (start, mut stack) = (puzzle.mark(), Vec::new());
        let (mut solutions, mut steps) = (BigUint::ZERO, 0);
        let ending = self.run(puzzle, visitor, &mut stack, &mut solutions, &mut steps);
        puzzle.undo(start);
        Count {
            solutions: stack.iter().fold(solutions, |sum, frame| sum + &frame.solutions),
            ending,
            steps,
        }
    }

    fn run<P: Backtrack>(
        &self,
        puzzle: &mut P,
        mut visitor: Option<Visitor<P>>,
        stack: &mut Vec<Frame>,
        total: &mut BigUint,
        steps: &mut u64,
    ) -> Result<()> {
        let (mut table, mut key) =
            (Recent::<Box<[u64]>, BigUint>::new(self.table_bytes), Vec::new());
        // The keys of a deep search could outgrow the table, so the shallowest are forgotten.
        let (most, mut held, mut forgotten) = ((self.table_bytes / 4).max(2 << 20), 0, 0);
        loop {
            *steps += 1;
            if steps.is_multiple_of(16) {
                self.control.check()?;
            }
            // The puzzle is in a legal state that is new to the stack.
            let sum = stack.last_mut().map_or(&mut *total, |frame| &mut frame.solutions);
            match puzzle.options() {
                None => {
                    *sum += 1u8;
                    visitor.as_mut().map_or(Ok(()), |visit| visit(puzzle))?;
                }
                Some(options) => {
                    key.clear();
                    puzzle.key(&mut key);
                    match table.get(&key[..]) {
                        Some(known) => *sum += known,
                        None => {
                            let (mark, solutions) = (puzzle.mark(), BigUint::ZERO);
                            stack.push(Frame { options, mark, key: key[..].into(), solutions });
                            held += size_of_val(&key[..]);
                            while held > most {
                                held -= size_of_val(&*std::mem::take(&mut stack[forgotten].key));
                                forgotten += 1;
                            }
                        }
                    }
                }
            }
            loop {
                let Some(frame) = stack.last_mut() else { return Ok(()) };
                puzzle.undo(frame.mark);
                if let Some(option) = frame.options.next() {
                    if puzzle.choose(option) {
                        break;
                    }
                } else if let Some(Frame { key, solutions, .. }) = stack.pop() {
                    *stack.last_mut().map_or(&mut *total, |frame| &mut frame.solutions) +=
                        &solutions;
                    (held, forgotten) = (held - size_of_val(&*key), forgotten.min(stack.len()));
                    if !key.is_empty() && (visitor.is_none() || solutions == BigUint::ZERO) {
                        let bytes =
                            size_of_val(&*key) + solutions.bits() as usize / 8 + ENTRY_BYTES;
                        table.insert(key, solutions, bytes);
                    }
                }
            }
        }
    }
}
