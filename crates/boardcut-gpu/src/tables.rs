//! The tables by which shaders find a state in an array.
//!
//! An array holds the states of one total charge, in the order of their indices. So the states that
//! begin with given digits lie together, and the census of the later sites says how many they are.
//! No table has an entry for each state, and none depends on the total charge or the primes.

use boardcut_kernel::sites::{CHARGES, Census, Kind, Site, charges, positions};
use rustc_hash::FxHashMap;

/// All tables, one after another. A table is known by its place.
#[derive(Default)]
pub(crate) struct Tables {
    pub words: Vec<u32>,
    lists: FxHashMap<Vec<u32>, u32>,
    starts: FxHashMap<Vec<Kind>, u32>,
    offsets: FxHashMap<(WindowKey, Vec<Kind>), u32>,
}

/// The kind of each site of a window, and its place there in the array.
type WindowKey = Vec<(Kind, usize)>;

/// All that a census depends on.
fn kinds(sites: &[Site]) -> Vec<Kind> {
    let mut kinds = Vec::from_iter(sites.iter().map(|site| site.kind));
    kinds.sort();
    kinds
}

/// How many states of a window have a lower charge.
pub(crate) fn first_of_charge(window: &[Site], charge: i32) -> u32 {
    let census = Census::of(window);
    (-(window.len() as i32)..charge).map(|lower| census.count(lower) as u32).sum()
}

impl Tables {
    /// Every table starts at a multiple of four words.
    pub fn add(&mut self, words: impl IntoIterator<Item = u32>) -> u32 {
        let place = self.words.len();
        self.words.extend(words);
        self.words.resize(self.words.len().next_multiple_of(4), 0);
        place as u32
    }

    /// Adds a short list, unless it is there already.
    pub fn list(&mut self, words: Vec<u32>) -> u32 {
        if let Some(&place) = self.lists.get(&words) {
            return place;
        }
        let place = self.add(words.iter().copied());
        self.lists.insert(words, place);
        place
    }

    /// For each charge of a site and those `after` it, where each of its four states starts.
    /// Returns the place of charge 0, in fours.
    pub fn starts(&mut self, after: &[Site]) -> u32 {
        let key = kinds(after);
        if let Some(&place) = self.starts.get(&key) {
            return place;
        }
        let (census, reach) = (Census::of(after), after.len() as i32 + 1);
        let mut words = Vec::new();
        for charge in -reach..=reach {
            let mut start = 0.0;
            for own in CHARGES {
                words.push(start as u32);
                start += census.weigh(charge - own);
            }
        }
        let place = self.add(words) / 4 + reach as u32;
        self.starts.insert(key, place);
        place
    }

    /// For each charge of the sites `after` a window, where each state of the window starts. The
    /// states go by charge, and then as `window` numbers them; the array has the same sites in the
    /// order `stored`. Returns the place of charge 0.
    pub fn offsets(&mut self, window: &[Site], stored: &[Site], after: &[Site]) -> u32 {
        let place_of =
            |site: &Site| stored.iter().position(|other| other == site).expect("it is stored");
        let key =
            (Vec::from_iter(window.iter().map(|site| (site.kind, place_of(site)))), kinds(after));
        if let Some(&place) = self.offsets.get(&key) {
            return place;
        }
        let (census, stored_charges) = (Census::of(after), charges(stored));
        let mut states = positions(window, stored);
        states.sort_by_key(|&state| stored_charges[state]);
        let (reach, own_reach) = (after.len() as i32, window.len() as i32);
        let starts_by_total =
            Vec::from_iter((-reach - own_reach..=reach + own_reach).map(|total| {
                let start = |sum: &mut f64, own: &i32| {
                    Some(std::mem::replace(sum, *sum + census.weigh(total - own)) as u32)
                };
                Vec::from_iter(stored_charges.iter().scan(0.0, start))
            }));
        let start = |charge: i32, state: usize| {
            starts_by_total[(charge + stored_charges[state] + reach + own_reach) as usize][state]
        };
        let words = (-reach..=reach)
            .flat_map(|charge| states.iter().map(move |&state| start(charge, state)));
        let place = self.add(words) + reach as u32 * states.len() as u32;
        self.offsets.insert(key, place);
        place
    }
}
