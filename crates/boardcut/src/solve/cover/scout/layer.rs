//! The best states with some number of cells covered.

use crate::solve::base::Words;
use crate::solve::cover::Placement;
use crate::solve::cover::front::Front;
use crate::solve::cover::stock::{Code, Ration};

/// A [`Stock`](crate::solve::cover::Stock)'s code and slack, so that each of a million states can have its own.
#[derive(Clone, Copy)]
pub struct Taken {
    /// The halves of the code, which would be padded if it were whole.
    pub used: [u64; 2],
    pub slack: u32,
}

impl Taken {
    #[inline]
    pub fn after(self, ration: &Ration) -> Option<Taken> {
        let (code, slack) =
            ration.take(Code::from(self.used[1]) << 64 | Code::from(self.used[0]), self.slack)?;
        Some(Taken { used: [code as u64, (code >> 64) as u64], slack })
    }
}

#[derive(Clone)]
pub struct Candidate<W> {
    pub front: Front<W>,
    pub taken: Taken,
    /// The cells left empty.
    pub waste: u32,
    /// The waste, and the cells that no piece can cover any more.
    pub doomed: u32,
    /// The place in the trail of the state before, and the piece laid since.
    pub parent: u32,
    pub laid: Placement,
    /// For its edge and its pieces.
    pub score: i64,
    /// The least are kept. Like states have the same, and a hash settles other ties.
    pub rank: (i64, u32),
}

pub struct Layer<W> {
    pub nodes: Vec<Candidate<W>>,
    /// The last rank and the most waste that were kept, once some were dropped.
    cut: (i64, u32),
    pub most_doomed: u32,
    /// The least waste of those that were dropped.
    pub dropped: u32,
}

impl<W: Words> Layer<W> {
    pub fn new() -> Self {
        Layer { nodes: Vec::new(), cut: (i64::MAX, 0), most_doomed: u32::MAX, dropped: u32::MAX }
    }

    #[inline]
    pub fn add(&mut self, node: Candidate<W>, width: usize) {
        if node.rank > self.cut {
            self.dropped = self.dropped.min(node.doomed);
            return;
        }
        self.nodes.push(node);
        if self.nodes.len() >= 2 * width {
            self.trim(width);
        }
    }

    pub fn trim(&mut self, width: usize) {
        self.nodes.sort_unstable_by_key(|node| node.rank);
        self.nodes.dedup_by(|a, b| (&a.front, a.taken.used) == (&b.front, b.taken.used));
        if self.nodes.len() > width {
            self.dropped =
                self.nodes.drain(width..).map(|it| it.doomed).fold(self.dropped, u32::min);
            self.cut = self.nodes[width - 1].rank;
            self.most_doomed = self.nodes.iter().map(|node| node.doomed).max().unwrap_or(0);
        }
    }
}
