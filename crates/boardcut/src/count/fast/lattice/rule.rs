//! What one vertex does to the frontier, as a matrix from states to states.

use std::ops::Range;

use boardcut_kernel::sites::{CHARGES, IN, Kind, OUT, UNTOUCHED, UNUSED, WAITING};

use super::fork::{Branch, Bundle, Fork};
use super::network::Turns;

/// The state of the goal once it has taken in the path.
pub const ARRIVED: usize = IN;

/// A site that the vertex consumes, with the vertex's port at each of its edges.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    Edge(usize),
    /// The edges that lead elsewhere stay on the frontier.
    PlanePoint(Fork),
    Flag,
    /// The flag that says whether the path has reached the apex.
    Goal,
    /// A site that is dropped, with all of its states but this one.
    Held(Kind, usize),
}

/// What the vertex leaves on the frontier.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Output {
    /// One site for each of these bundles of ports.
    Sites(Vec<Bundle>),
    /// The path ends here. It may yet come by one of so many edges.
    End(usize),
    /// A site that was held to this state.
    Released(usize),
}

/// The outputs are the sites that stay, then the vertex's own sites, then the goal if it has ends,
/// and then the flag if it is kept.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    pub inputs: Vec<Input>,
    pub output: Output,
    pub turns: Turns,
    /// The edges of the vertex, which tell how much work it is.
    pub degree: u8,
    /// The port of each edge from the rim, and its multiplicity.
    pub starts: Vec<(usize, u8)>,
    pub keeps_flag: bool,
    /// The ports of its edges to the apex.
    pub ends: Range<usize>,
}

/// One way to read some input sites as arrows on edges. Small counts spend much of their time
/// here, so it allocates nothing.
#[derive(Clone, Copy, Default)]
struct Reading {
    /// The state of those sites, and of the sites that stay of them.
    from: usize,
    staying: usize,
    /// The ports by which a strand enters and leaves.
    enters: Option<usize>,
    leaves: Option<usize>,
    waiting: bool,
    has_arrived: bool,
    turns: u8,
}

impl Reading {
    /// `None` if the vertex has such an arrow already.
    fn with_arrow(mut self, port: usize, arrow: usize) -> Option<Self> {
        let end = match arrow {
            UNUSED => return Some(self),
            IN => &mut self.enters,
            _ => &mut self.leaves,
        };
        end.replace(port).is_none().then_some(self)
    }

    /// `used` has the branches that are used, each with its state.
    fn with(mut self, branches: &[Branch], used: &[(usize, usize)], turns: u8) -> Option<Self> {
        self.turns += turns;
        for (place, branch) in branches.iter().enumerate() {
            let state = state_of(used, place);
            match branch {
                &Branch::Taken(port) => self = self.with_arrow(port.into(), state)?,
                Branch::Edge => self.staying = self.staying * Kind::Edge.states() + state,
                Branch::PlanePoint => self.staying = self.staying * Kind::Point.states() + state,
            }
        }
        Some(self)
    }
}

/// One nonzero entry of a matrix. Entries at the same place add up.
pub struct Entry {
    pub from: usize,
    pub to: usize,
    pub turns: u8,
}

impl Input {
    fn kind(&self) -> Kind {
        match *self {
            Input::Edge(_) => Kind::Edge,
            Input::PlanePoint(..) => Kind::Point,
            Input::Flag | Input::Goal => Kind::Flag,
            Input::Held(kind, _) => kind,
        }
    }

    /// Adds to `all` each way to go on from `so_far`, with this site in a given state.
    fn read(&self, state: usize, so_far: Reading, all: &mut Vec<Reading>) {
        let so_far = Reading { from: so_far.from * self.kind().states() + state, ..so_far };
        match (self, state) {
            (Input::Flag, _) => all.push(Reading { waiting: state == WAITING, ..so_far }),
            (Input::Goal, _) => all.push(Reading { has_arrived: state == ARRIVED, ..so_far }),
            (&Input::Held(_, held), _) => all.extend((state == held).then_some(so_far)),
            (&Input::Edge(port), _) => all.extend(so_far.with_arrow(port, state)),
            (Input::PlanePoint(fork), UNUSED) => all.extend(so_far.with(fork.branches(), &[], 0)),
            (Input::PlanePoint(fork), UNTOUCHED) => {
                let branches = fork.branches();
                for (exit, entry) in pairs(branches.len()) {
                    if exit != entry {
                        let turns = fork.through[entry][exit];
                        all.extend(so_far.with(branches, &[(exit, IN), (entry, OUT)], turns));
                    } else if branches[exit] == Branch::PlanePoint {
                        all.extend(so_far.with(branches, &[(exit, UNTOUCHED)], 0));
                    }
                }
            }
            (Input::PlanePoint(fork), _) => {
                for place in 0..fork.branches().len() {
                    let turns = fork.extra[place][usize::from(state == OUT)];
                    all.extend(so_far.with(fork.branches(), &[(place, state)], turns));
                }
            }
        }
    }
}

fn pairs(len: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..len).flat_map(move |first| (0..len).map(move |second| (first, second)))
}

/// `used` has the places that are used, each with its state.
fn state_of(used: &[(usize, usize)], place: usize) -> usize {
    used.iter().find(|used| used.0 == place).map_or(UNUSED, |used| used.1)
}

impl Rule {
    /// Takes a site off the frontier, keeping one of its states.
    pub fn hold(kind: Kind, state: usize) -> Self {
        Rule::weightless(vec![Input::Held(kind, state)], Output::Sites(Vec::new()))
    }

    /// Puts a held site back.
    pub fn release(state: usize) -> Self {
        Rule::weightless(Vec::new(), Output::Released(state))
    }

    pub fn weightless(inputs: Vec<Input>, output: Output) -> Self {
        Rule {
            inputs,
            output,
            turns: Turns::default(),
            degree: 0,
            starts: Vec::new(),
            keeps_flag: false,
            ends: 0..0,
        }
    }

    /// Its additions for each state, where a point of the square lattice has 1.
    pub fn effort(&self) -> f64 {
        if self.degree > 4 { 1.8 } else { 1.0 }
    }

    /// The first vertex on the rim brings the waiting path with it.
    fn opens_flag(&self) -> bool {
        !self.starts.is_empty() && !self.inputs.contains(&Input::Flag)
    }

    /// The change in the frontier's charge.
    pub fn charge(&self) -> i32 {
        match (&self.inputs[..], &self.output) {
            (&[Input::Held(_, state)], _) => -CHARGES[state],
            (_, &Output::Released(state)) => CHARGES[state],
            (_, output) => {
                i32::from(self.opens_flag()) - i32::from(matches!(output, Output::End(_)))
            }
        }
    }

    /// `outputs` are the kinds of the output sites.
    pub fn matrix(&self, outputs: &[Kind]) -> Vec<Entry> {
        let mut readings = vec![Reading { waiting: self.opens_flag(), ..Reading::default() }];
        for input in &self.inputs {
            for so_far in std::mem::take(&mut readings) {
                (0..input.kind().states()).for_each(|it| input.read(it, so_far, &mut readings));
            }
        }
        readings.sort_by_key(|reading| reading.from);
        let outputs = &outputs
            [..outputs.len() - usize::from(self.keeps_flag) - usize::from(!self.ends.is_empty())];
        let own = &outputs[outputs.len() - self.own_sites()..];
        let mut entries = Vec::with_capacity(2 * readings.len());
        let readings = readings.into_iter().flat_map(|reading| self.start_or_wait(reading));
        for reading in readings.flat_map(|reading| self.end_or_not(reading)) {
            self.go_on(reading, |used, turns| {
                let digit =
                    |to, (place, kind): (_, &Kind)| to * kind.states() + state_of(used, place);
                let to = own.iter().enumerate().fold(reading.staying, digit);
                let to = if self.ends.is_empty() {
                    to
                } else {
                    2 * to + usize::from(reading.has_arrived)
                };
                let to = if self.keeps_flag { 2 * to + usize::from(reading.waiting) } else { to };
                entries.push(Entry { from: reading.from, to, turns: (reading.turns + turns) % 4 });
            });
        }
        entries
    }

    fn own_sites(&self) -> usize {
        match &self.output {
            Output::Sites(later) => later.len(),
            Output::End(later) => *later,
            Output::Released(_) => 1,
        }
    }

    fn start_or_wait(&self, reading: Reading) -> impl Iterator<Item = Reading> {
        let starts = self.starts.iter().filter(move |_| reading.waiting);
        let started = starts.flat_map(move |&(port, multiplicity)| {
            let started = Reading { waiting: false, ..reading }.with_arrow(port, IN);
            std::iter::repeat_n(started, multiplicity.into()).flatten()
        });
        (!reading.waiting || self.keeps_flag).then_some(reading).into_iter().chain(started)
    }

    fn end_or_not(&self, reading: Reading) -> impl Iterator<Item = Reading> + use<> {
        let ends = self.ends.clone().filter(move |_| !reading.has_arrived);
        let arrived = Reading { has_arrived: true, ..reading };
        [reading].into_iter().chain(ends.filter_map(move |port| arrived.with_arrow(port, OUT)))
    }

    /// Offers each way to use the vertex's own sites that can follow a reading, with its turns.
    fn go_on(&self, reading: Reading, mut offer: impl FnMut(&[(usize, usize)], u8)) {
        let (turns, places) = (&self.turns, 0..self.own_sites());
        match (&self.output, reading.enters, reading.leaves) {
            (&Output::Released(state), ..) => offer(&[(0, state)], 0),
            (Output::End(_), _, Some(_)) => {}
            (Output::End(_), Some(_), None) => offer(&[], 0),
            (Output::End(_), None, None) => places.for_each(|place| offer(&[(place, OUT)], 0)),
            (Output::Sites(_), Some(entry), Some(exit)) => offer(&[], turns[entry][exit]),
            (Output::Sites(later), Some(entry), None) => {
                places.for_each(|place| offer(&[(place, IN)], turns[entry][later[place].first()]));
            }
            (Output::Sites(later), None, Some(exit)) => {
                places.for_each(|place| offer(&[(place, OUT)], turns[later[place].first()][exit]));
            }
            (Output::Sites(later), None, None) => {
                offer(&[], 0);
                for (entry, exit) in pairs(later.len()) {
                    if entry != exit {
                        let turns = turns[later[entry].first()][later[exit].first()];
                        offer(&[(entry, OUT), (exit, IN)], turns);
                    } else if later[entry].len() > 1 {
                        offer(&[(entry, UNTOUCHED)], 0);
                    }
                }
            }
        }
    }
}
