//! States, each with the number of ways to reach it.

use rustc_hash::FxHashMap;

use super::frontier::State;

/// A list of states. The tallies lie side by side, as a `BigUint` for each would spend most of
/// the time allocating. All have as many digits as the largest.
#[derive(Default)]
pub struct List {
    states: Vec<State>,
    tallies: Vec<u32>,
    digits: usize,
}

impl List {
    pub fn entries(&self) -> impl Iterator<Item = (State, &[u32])> {
        self.states.iter().copied().zip(self.tallies.chunks_exact(self.digits.max(1)))
    }

    pub fn push(&mut self, state: State, tally: &[u32]) {
        self.widen(tally.len());
        self.states.push(state);
        self.tallies.extend(tally);
        self.tallies.resize(self.states.len() * self.digits, 0);
    }

    fn add_to(&mut self, place: usize, tally: &[u32]) {
        self.widen(tally.len());
        let mut carry = 0;
        for (k, digit) in self.tallies[place * self.digits..][..self.digits].iter_mut().enumerate()
        {
            carry += u64::from(*digit) + u64::from(tally.get(k).copied().unwrap_or(0));
            *digit = carry as u32;
            carry >>= 32;
        }
        if carry > 0 {
            self.widen(self.digits + 1);
            self.tallies[(place + 1) * self.digits - 1] = carry as u32;
        }
    }

    fn widen(&mut self, digits: usize) {
        if digits <= self.digits {
            return;
        }
        if !self.states.is_empty() {
            let zeros = vec![0; digits - self.digits];
            self.tallies =
                self.entries().flat_map(|(_, tally)| tally.iter().chain(&zeros)).copied().collect();
        }
        self.digits = digits;
    }
}

/// A list in which no state stands twice.
#[derive(Default)]
pub struct Level {
    place_of: FxHashMap<State, u32>,
    pub list: List,
}

impl Level {
    pub fn clear(&mut self) {
        // Clearing a table costs its capacity, so one large bucket must not slow the small ones.
        let capacity = 4 * self.place_of.len();
        self.place_of.clear();
        self.place_of.shrink_to(capacity);
        self.list.states.clear();
        self.list.tallies.clear();
    }

    pub fn add(&mut self, state: State, tally: &[u32]) {
        let fresh = u32::try_from(self.list.states.len()).expect("memory ends before 2^32 states");
        match *self.place_of.entry(state).or_insert(fresh) {
            place if place == fresh => self.list.push(state, tally),
            place => self.list.add_to(place as usize, tally),
        }
    }
}
