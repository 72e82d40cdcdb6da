//! The textbook frontier: decide the edges in order, and remember only how the loose ends are
//! joined. See Knuth, The Art of Computer Programming 4A, section 7.1.4.
//!
//! Each vertex with edges on both sides of the sweep holds a slot, which says that it is untouched,
//! done with, or one end of a strand, and then where the other end is: a slot, the rim or the apex.

use crate::count::cone::{APEX, RIM};

/// Five bits for each slot.
pub(crate) type State = u128;
pub(crate) const START: State = 0;

const SLOTS: usize = 25;
const UNTOUCHED: u8 = 0;
const DONE: u8 = 1;
const TO_RIM: u8 = 2;
const TO_APEX: u8 = 3;
/// Slot `k` is named `FIRST_SLOT + k`.
const FIRST_SLOT: u8 = 4;
/// The two bits above the slots say whether the rim and the apex have their edge.
const RIM_USED: State = 1 << (5 * SLOTS);
const APEX_USED: State = RIM_USED << 1;
/// Of each slot, the lowest bit, and the bits that only a loose end sets.
const LOWEST: State = (RIM_USED - 1) / 0b11111;
const LOOSE_ENDS: State = LOWEST * 0b11110;

pub(crate) enum Outcome {
    Dead,
    /// The path is whole; every later edge is left out.
    Complete,
    Alive(State),
}

pub(crate) struct Edge {
    pub ends: [usize; 2],
    /// One of its copies on the board.
    pub dart: usize,
}

/// One edge, as it acts on the slots.
pub(crate) struct Step {
    ends: [End; 2],
    /// The slots in use, which tell how many states there will be.
    pub width: usize,
    /// The slots whose vertex has more than one edge to come.
    pub wide_slots: usize,
}

#[derive(Clone, Copy)]
struct End {
    /// A slot's name, `TO_RIM` or `TO_APEX`.
    name: u8,
    edges_left: usize,
}

/// Returns `None` if the frontier outgrows a state.
pub(crate) fn steps(edges: &[Edge]) -> Option<Vec<Step>> {
    let vertices = edges.iter().flat_map(|edge| edge.ends).max().map_or(0, |last| last + 1);
    let mut edges_left = vec![0; vertices];
    edges.iter().flat_map(|edge| edge.ends).for_each(|vertex| edges_left[vertex] += 1);
    let mut slots = [None; SLOTS];
    let mut steps = Vec::new();
    for edge in edges {
        let mut ends = [End { name: TO_RIM, edges_left: 0 }; 2];
        for (end, vertex) in ends.iter_mut().zip(edge.ends) {
            edges_left[vertex] -= 1;
            end.edges_left = edges_left[vertex];
            end.name = match vertex {
                RIM => TO_RIM,
                APEX => TO_APEX,
                _ => {
                    let holding = |wanted| slots.iter().position(|&slot| slot == wanted);
                    let slot = holding(Some(vertex)).or(holding(None))?;
                    slots[slot] = Some(vertex);
                    FIRST_SLOT + slot as u8
                }
            };
        }
        slots = slots.map(|slot| slot.filter(|&vertex| edges_left[vertex] > 0));
        let held = || slots.iter().flatten();
        let wide_slots = held().filter(|&&vertex| edges_left[vertex] > 1).count();
        steps.push(Step { ends, width: held().count(), wide_slots });
    }
    Some(steps)
}

fn get(state: State, name: u8) -> u8 {
    (state >> (5 * (name - FIRST_SLOT))) as u8 & 0b11111
}

fn set(state: &mut State, name: u8, value: u8) {
    if name >= FIRST_SLOT {
        let shift = 5 * (name - FIRST_SLOT);
        *state = *state & !(0b11111 << shift) | State::from(value) << shift;
    }
}

/// For each slot, only whether it is untouched, done with, or a loose end. A step changes that
/// for its own two slots alone.
pub(crate) fn outline(state: State) -> State {
    let is_loose = (1..5).fold(0, |any, bit| any | state >> bit) & LOWEST;
    is_loose << 1 | state & LOWEST & !is_loose
}

/// The slots that a mask covers.
pub(crate) fn slots_in(mask: State) -> u32 {
    (mask & LOWEST).count_ones()
}

impl Step {
    /// A mask of the slots at its ends.
    pub fn slots(&self) -> State {
        let mut mask = 0;
        self.ends.iter().for_each(|end| set(&mut mask, end.name, 0b11111));
        mask
    }

    pub fn leave_out(&self, state: State) -> Outcome {
        self.retire(state)
    }

    pub fn take(&self, mut state: State) -> Outcome {
        // The far end of the strand at each end of the edge. An untouched vertex is its own.
        let mut far = [0; 2];
        for (far, End { name, .. }) in far.iter_mut().zip(self.ends) {
            *far = name;
            if name < FIRST_SLOT {
                let used = used_bit(name);
                if state & used != 0 {
                    return Outcome::Dead;
                }
                state |= used;
                continue;
            }
            match get(state, name) {
                DONE => return Outcome::Dead,
                UNTOUCHED => {}
                other => *far = other,
            }
            set(&mut state, name, DONE);
        }
        let closes_a_loop = far[0] == self.ends[1].name && far[0] >= FIRST_SLOT;
        if closes_a_loop {
            return Outcome::Dead;
        }
        if far.iter().all(|&name| name < FIRST_SLOT) {
            return if state & LOOSE_ENDS == 0 { Outcome::Complete } else { Outcome::Dead };
        }
        set(&mut state, far[0], far[1]);
        set(&mut state, far[1], far[0]);
        self.retire(state)
    }

    /// Frees the slot of a vertex that has no edge left, which must not be a loose end.
    fn retire(&self, mut state: State) -> Outcome {
        for End { name, edges_left } in self.ends {
            match (name >= FIRST_SLOT, edges_left) {
                (false, 0) if state & used_bit(name) == 0 => return Outcome::Dead,
                (true, 0) if get(state, name) > DONE => return Outcome::Dead,
                (true, 0) => set(&mut state, name, UNTOUCHED),
                // One edge cannot carry a path through.
                (true, 1) if get(state, name) == UNTOUCHED => set(&mut state, name, DONE),
                _ => {}
            }
        }
        Outcome::Alive(state)
    }
}

fn used_bit(name: u8) -> State {
    if name == TO_RIM { RIM_USED } else { APEX_USED }
}
