//! Varied puzzles of one grade, for a book. It takes its recipes in turn, and passes over one that
//! fails.

mod recipes;

use rustc_hash::FxHashSet;

use super::outlining::pinwheel;
use super::{Attempt, Designer};
use crate::error::Result;
use crate::grid::{Board, Form, Turning};
use crate::search::Control;
use crate::solve::base::Chance;
use crate::solve::reason::Difficulty;
use recipes::{Outline, Recipe, recipes};

/// A puzzle that needs more kinds of mark is too crowded to print.
const KINDS: usize = 4;
/// It gives up after so many rounds of the recipes without a puzzle.
const ROUNDS: usize = 6;

pub struct Series {
    grade: Difficulty,
    chance: Chance,
    /// For each recipe, the designer that remembers what it has made.
    designers: Vec<Option<Designer>>,
    /// For each recipe, its failures since its last success.
    failures: Vec<usize>,
    turns: usize,
    made: FxHashSet<Form>,
}

impl Series {
    pub fn new(grade: Difficulty, seed: u64) -> Self {
        let designers = recipes(grade).iter().map(|_| None).collect();
        let chance = Chance::new(seed, grade as u64);
        let failures = vec![0; recipes(grade).len()];
        Series { grade, chance, designers, failures, turns: 0, made: FxHashSet::default() }
    }

    /// A new board, and its number of pieces.
    pub fn next(&mut self, control: &Control) -> Result<Option<(Board, usize)>> {
        let recipes = recipes(self.grade);
        for round in (0..ROUNDS).flat_map(|round| vec![round; recipes.len()]) {
            let place = self.turns % recipes.len();
            let recipe @ (_, outline, pieces) = recipes[place];
            self.turns += 1;
            // A failure takes far longer than a success, so its recipe waits until the others fail too.
            if self.failures[place] > round {
                continue;
            }
            if self.designers[place].is_none() || matches!(outline, Outline::Pinwheel(_)) {
                self.designers[place] = self.designer(recipe)?;
            }
            let Some(designer) = &mut self.designers[place] else { continue };
            let Attempt::Found(design) = designer.attempt(control)? else {
                self.failures[place] += 1;
                continue;
            };
            self.failures[place] = 0;
            let board = design.board();
            if is_airy(board) && self.made.insert(Form::of(board, Turning::Flip)) {
                return Ok(Some((board.clone(), pieces)));
            }
        }
        Ok(None)
    }

    fn designer(&mut self, (grid, outline, pieces): Recipe) -> Result<Option<Designer>> {
        let designer = match outline {
            Outline::Regular(size) => Designer::new(&Board::of(size.parse()?, Some(grid))?, pieces),
            Outline::Odd(cells) => Designer::outline(grid, cells, pieces),
            Outline::Pinwheel(cells) => match pinwheel(grid, cells, pieces, &mut self.chance) {
                Some(cut) => Designer::new(&cut.board(), pieces),
                None => return Ok(None),
            },
        };
        Ok(Some(designer?.difficulty(self.grade).symbols(true).seed(self.chance.bits())))
    }
}

/// A book can choose among many designs, so it is stricter than the designer about crowding.
fn is_airy(board: &Board) -> bool {
    let marks: usize = board.tallies().iter().sum();
    board.labels.len() <= KINDS && 2 * marks < board.area()
}
