//! The frontier's states, kept as a decision diagram. Unlike the fast method's weights, its
//! tallies are true counts at every node, so they can steer a choice.

use std::ops::{Add, Sub};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::frontier::{Outcome, START, State};
use super::{ReferencePlan, expected_states, most_states};
use crate::count::cone::Cone;
use crate::error::{Error, Result};
use crate::search::{Control, Meter};

/// A child is one of these, or `FIRST_NODE` plus a place in the next level.
const DEAD: u32 = 0;
const COMPLETE: u32 = 1;
pub(super) const FIRST_NODE: u32 = 2;

/// Two levels are alive at once, each with a hash table that may be half empty.
const BYTES_PER_STATE: f64 = 200.0;
/// States between two looks at the meter.
const STRIDE: usize = 1 << 16;

/// What the paths that are counted must do with an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Take,
    Leave,
}

pub(crate) struct Diagram {
    /// For each edge, each node's children without the edge and with it.
    pub(super) levels: Vec<Vec<[u32; 2]>>,
    cone: Cone,
    level_of: Vec<Option<usize>>,
    /// Whether every tally fits in 128 bits.
    pub(super) is_small: bool,
}

/// The paths below every node.
pub(crate) enum Tallies {
    Small(Vec<Vec<u128>>),
    Large(Vec<Vec<BigUint>>),
}

trait Tally:
    Clone + Ord + From<u8> + for<'a> Add<&'a Self, Output = Self> + for<'a> Sub<&'a Self, Output = Self>
{
}
impl Tally for u128 {}
impl Tally for BigUint {}

pub(super) fn plan(cone: &Cone, control: &Control) -> Result<ReferencePlan> {
    ReferencePlan::new(cone, control).map_err(|_| {
        Error::too_large("the board is too wide to index, sample or sort; choose a smaller one")
    })
}

impl ReferencePlan {
    /// With a tally of so many bytes for each node.
    pub(super) fn diagram_bytes(&self, tally: f64) -> f64 {
        let states = self.steps.iter().map(expected_states).sum::<f64>();
        states * (8.0 + tally) + most_states(&self.steps) * BYTES_PER_STATE
    }
}

impl Diagram {
    /// The bytes that it takes with its tallies.
    pub fn memory(cone: &Cone, control: &Control) -> Result<f64> {
        let job = plan(cone, control)?;
        Ok(job.diagram_bytes(if job.digits() <= 4.0 { 16.0 } else { 48.0 + 4.0 * job.digits() }))
    }

    /// Reports its own progress, from 0 to 1.
    pub fn new(cone: &Cone, control: &Control) -> Result<Self> {
        control.require_memory(Diagram::memory(cone, control)?)?;
        Diagram::untallied(cone, control)
    }

    /// As `new`, with no room set aside for [`Diagram::tallies`].
    pub fn untallied(cone: &Cone, control: &Control) -> Result<Self> {
        let job = plan(cone, control)?;
        control.require_memory(job.diagram_bytes(0.0))?;
        let meter = Meter::new(control, job.steps.iter().map(expected_states).sum());
        let (mut levels, mut states) = (Vec::new(), vec![START]);
        let mut place_of: FxHashMap<State, u32> = FxHashMap::default();
        for step in &job.steps {
            let mut next = Vec::new();
            let mut child = |outcome| match outcome {
                Outcome::Dead => DEAD,
                Outcome::Complete => COMPLETE,
                Outcome::Alive(state) => *place_of.entry(state).or_insert_with(|| {
                    next.push(state);
                    FIRST_NODE + next.len() as u32 - 1
                }),
            };
            let mut level = Vec::with_capacity(states.len());
            for part in states.chunks(STRIDE) {
                control.check()?;
                level.extend(
                    part.iter()
                        .map(|&state| [child(step.leave_out(state)), child(step.take(state))]),
                );
            }
            levels.push(level);
            place_of.clear();
            states = next;
            meter.advance(expected_states(step))?;
        }

        let mut level_of = vec![None; cone.graph().arcs.len() / 2];
        for (level, edge) in job.edges.iter().enumerate() {
            cone.graph().darts[edge.dart].arc.inspect(|arc| level_of[arc / 2] = Some(level));
        }
        let mut diagram = Diagram { levels, cone: cone.clone(), level_of, is_small: false };
        let rough_total = diagram.sweep(&[], |a: f64, b| a + b, &mut drop);
        diagram.is_small = rough_total < 1e38;
        Ok(diagram)
    }

    pub fn nodes(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }

    /// The edge that a dart is a copy of. The side through the centre is none.
    pub fn edge(&self, dart: usize) -> Option<usize> {
        self.level_of[self.cone.graph().darts[dart].arc? / 2]
    }

    /// The paths that make all of these choices.
    pub fn count(&self, choices: &[(usize, Choice)]) -> BigUint {
        match self.is_small {
            true => self.sweep(choices, |a: u128, b| a + b, &mut drop).into(),
            false => self.sweep(choices, |a: BigUint, b| a + b, &mut drop),
        }
    }

    /// Tallies the levels from the last to the first, and hands each to `keep`.
    fn sweep<T: Clone + From<u8>>(
        &self,
        choices: &[(usize, Choice)],
        add: impl Fn(T, &T) -> T,
        keep: &mut dyn FnMut(Vec<T>),
    ) -> T {
        let mut allowed = vec![[true; 2]; self.levels.len()];
        choices.iter().for_each(|&(edge, choice)| {
            allowed[edge][usize::from(choice == Choice::Leave)] = false
        });
        // A path that is complete leaves out every later edge.
        let mut may_end = true;
        let mut below: Vec<T> = vec![0.into(), 1.into()];
        for (level, [may_leave, may_take]) in self.levels.iter().zip(allowed).rev() {
            let tally =
                |child: u32, is_allowed: bool| &below[if is_allowed { child as usize } else { 0 }];
            may_end &= may_leave;
            let mut here = Vec::with_capacity(level.len() + 2);
            here.extend([0.into(), u8::from(may_end).into()]);
            here.extend(
                level.iter().map(|&[left, taken]| {
                    add(tally(left, may_leave).clone(), tally(taken, may_take))
                }),
            );
            keep(std::mem::replace(&mut below, here));
        }
        below.swap_remove(FIRST_NODE as usize)
    }

    /// All paths, and what [`Diagram::path`] needs.
    pub fn tallies(&self) -> (BigUint, Tallies) {
        fn all<T: Tally>(diagram: &Diagram) -> (T, Vec<Vec<T>>) {
            let mut tallies = Vec::new();
            let total = diagram.sweep(&[], |a: T, b| a + b, &mut |level| tallies.push(level));
            tallies.reverse();
            (total, tallies)
        }
        if self.is_small {
            let (total, tallies) = all::<u128>(self);
            (total.into(), Tallies::Small(tallies))
        } else {
            let (total, tallies) = all(self);
            (total, Tallies::Large(tallies))
        }
    }

    /// For each edge, whether the path of this rank takes it. Paths that leave an edge come first.
    pub fn path(&self, tallies: &Tallies, rank: BigUint) -> Vec<bool> {
        match tallies {
            Tallies::Small(tallies) => {
                self.descend(tallies, rank.try_into().expect("the rank is below the total"))
            }
            Tallies::Large(tallies) => self.descend(tallies, rank),
        }
    }

    fn descend<T: Tally>(&self, tallies: &[Vec<T>], mut rank: T) -> Vec<bool> {
        let mut taken = vec![false; self.levels.len()];
        let mut node = FIRST_NODE;
        for ((level, below), taken) in self.levels.iter().zip(tallies).zip(&mut taken) {
            let Some(children) = node.checked_sub(FIRST_NODE).map(|place| level[place as usize])
            else {
                break;
            };
            let without = &below[children[0] as usize];
            *taken = rank >= *without;
            if *taken {
                rank = rank - without;
            }
            node = children[usize::from(*taken)];
        }
        taken
    }
}
