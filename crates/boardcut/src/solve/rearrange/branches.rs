//! The branches that the threads share, the most promising first.
//!
//! A depth-first search would try every second piece for one first piece, before it tried the best
//! for the next. Here the first two choices are ranked together, by how many needy spots they pair
//! fewer than the best of their kind.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::choices::{Chooser, Ranked};
use super::state::{Choice, State};

/// Some choices from the start, and their share of the whole search if all choices were equal.
pub struct Branch<'a> {
    pub choices: Vec<Choice<'a>>,
    pub share: f64,
}

/// The choices that follow one state, and are still to be handed out.
struct Fork<'a> {
    stem: Branch<'a>,
    choices: Ranked<'a>,
    /// A choice falls short of the best path by this, less its own rank.
    standard: usize,
}

pub struct Branches<'a, const N: usize> {
    state: State<'a, N>,
    chooser: Chooser<N>,
    forks: Vec<Fork<'a>>,
    /// Each fork that has choices left, after the shortfall of its next, and the choices that it has made.
    queue: BinaryHeap<Reverse<(usize, usize, usize)>>,
}

impl<'a, const N: usize> Branches<'a, N> {
    /// The state has no piece yet.
    pub fn new(state: State<'a, N>, first: Ranked<'a>) -> Self {
        let (chooser, forks, queue) = (Chooser::new(&state), Vec::new(), BinaryHeap::new());
        let mut branches = Branches { state, chooser, forks, queue };
        branches.add(Branch { choices: Vec::new(), share: 1.0 }, first, 0);
        branches
    }

    fn add(&mut self, mut stem: Branch<'a>, choices: Ranked<'a>, shortfall: usize) {
        if let Some(&(best, _)) = choices.last() {
            stem.share /= choices.len() as f64;
            self.queue.push(Reverse((shortfall, 0, self.forks.len())));
            self.forks.push(Fork { stem, choices, standard: shortfall + best });
        }
    }
}

impl<'a, const N: usize> Iterator for Branches<'a, N> {
    type Item = Branch<'a>;

    fn next(&mut self) -> Option<Branch<'a>> {
        let Reverse((shortfall, made, place)) = self.queue.pop()?;
        let Fork { stem, choices, standard } = &mut self.forks[place];
        let choice = choices.pop()?.1;
        let branch = Branch { choices: [&stem.choices[..], &[choice]].concat(), share: stem.share };
        match choices.last() {
            Some(&(rank, _)) => self.queue.push(Reverse((*standard - rank, made + 1, place))),
            None => *choices = Vec::new(),
        }
        // The last two pieces are too little work to share.
        if branch.choices.len() > 1 || self.state.wanted <= 3 {
            return Some(branch);
        }
        let seconds = self.state.choose(choice).then(|| self.chooser.ranked(&self.state));
        self.state.take_back();
        match seconds.filter(|all| !all.is_empty()) {
            Some(seconds) => self.add(branch, seconds, shortfall),
            None => return Some(branch),
        }
        self.next()
    }
}
