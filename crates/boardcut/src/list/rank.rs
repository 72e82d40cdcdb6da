//! Between a solution and its index, by counting the completions of each step.

use num_bigint::BigUint;

use super::field::Path;
use super::order::Block;
use super::walk::Walk;
use crate::count::cone::Cone;
use crate::count::{Choice, Diagram};
use crate::error::{Error, ErrorKind, Result};
use crate::search::Control;

/// The blocks of a listing, with the diagram of each cone.
pub struct Catalogue<'a> {
    pub blocks: &'a [Block],
    diagrams: Vec<(&'a Cone, Diagram)>,
    pub control: &'a Control<'a>,
}

/// A solution as a block and a path.
pub type Entry = (usize, Path);

pub fn taking(diagram: &Diagram, path: &[usize]) -> Vec<(usize, Choice)> {
    path.iter().filter_map(|&dart| diagram.edge(dart)).map(|edge| (edge, Choice::Take)).collect()
}

impl<'a> Catalogue<'a> {
    /// Refuses at once what [`Catalogue::new`] would refuse.
    pub fn require_memory(blocks: &[Block], control: &Control) -> Result<()> {
        let mut needs = blocks.iter().map(|block| Diagram::memory(block.cone(), control));
        control.require_memory(needs.try_fold(0.0, |most, need| need.map(|it| it.max(most)))?)
    }

    pub fn new(blocks: &'a [Block], control: &'a Control) -> Result<Self> {
        let mut cones: Vec<&Cone> = blocks.iter().map(Block::cone).collect();
        cones.dedup();
        let diagrams = cones.into_iter().map(|cone| Ok((cone, Diagram::new(cone, control)?)));
        Ok(Catalogue { blocks, diagrams: diagrams.collect::<Result<_>>()?, control })
    }

    pub fn diagram(&self, block: usize) -> &Diagram {
        let diagram = self.diagrams.iter().find(|(cone, _)| *cone == self.blocks[block].cone());
        &diagram.expect("every cone has one").1
    }

    fn completions(&self, block: usize, path: &[usize]) -> Result<BigUint> {
        self.control.check()?;
        let diagram = self.diagram(block);
        Ok(diagram.count(&taking(diagram, path)))
    }

    fn openings(&self) -> impl Iterator<Item = Entry> {
        let blocks = self.blocks.iter().enumerate();
        blocks.flat_map(|(place, block)| {
            block.openings.iter().map(move |opening| (place, opening.path()))
        })
    }

    /// The solution that has `rank` others before it.
    pub fn entry(&self, mut rank: BigUint) -> Result<Entry> {
        for (block, opening) in self.openings() {
            let completions = self.completions(block, &opening)?;
            if rank >= completions {
                rank -= completions;
                continue;
            }
            let mut walk = Walk::new(&self.blocks[block].field, opening);
            while !walk.is_complete() {
                let choices =
                    Vec::from_iter(walk.steps().iter().copied().filter(|&it| walk.leads_out(it)));
                let (&last, others) =
                    choices.split_last().expect("an opening with completions goes on");
                let mut chosen = last;
                for &next in others {
                    let completions = self.completions(block, &[walk.path(), &[next]].concat())?;
                    if rank < completions {
                        chosen = next;
                        break;
                    }
                    rank -= completions;
                }
                walk.push(chosen);
            }
            if rank == BigUint::ZERO {
                return Ok((block, walk.path().to_vec()));
            }
            break;
        }
        Err(Error::new(
            ErrorKind::Machine,
            "self-check failed: the two methods disagree on the count",
        ))
    }

    /// How many solutions come before this one.
    pub fn rank(&self, (block, path): &Entry) -> Result<BigUint> {
        let mut rank = BigUint::ZERO;
        for (place, opening) in self.openings() {
            if place != *block || !path.starts_with(&opening) {
                rank += self.completions(place, &opening)?;
                continue;
            }
            let mut walk = Walk::new(&self.blocks[place].field, opening);
            for &taken in &path[walk.path().len()..] {
                for &next in walk.steps().iter().take_while(|&&next| next != taken) {
                    if walk.leads_out(next) {
                        rank += self.completions(place, &[walk.path(), &[next]].concat())?;
                    }
                }
                walk.push(taken);
            }
            break;
        }
        Ok(rank)
    }
}
