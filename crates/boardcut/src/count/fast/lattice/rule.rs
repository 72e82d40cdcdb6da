//! What one vertex does to the frontier, as a matrix from states to states.

use boardcut_kernel::sites::{CHARGES, IN, Kind, OUT, UNTOUCHED, UNUSED, WAITING, digits, index};

use super::fork::{Branch, Bundle, Fork};
use super::network::Turns;

/// A site that the vertex consumes, with the vertex's port at each of its edges.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    Edge(usize),
    /// The edges that lead elsewhere stay on the frontier.
    Point(Fork),
    Flag,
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

/// The outputs are the sites that stay, then the vertex's own sites, then the flag if it is kept.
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
}

/// One way to read the input sites as arrows on edges.
#[derive(Clone, Default)]
struct Reading {
    /// The used ports, each `IN` or `OUT`.
    arrows: Vec<(usize, usize)>,
    staying: Vec<usize>,
    waiting: bool,
    turns: u8,
}

/// One nonzero entry of a matrix. Entries at the same place add up.
pub struct Entry {
    pub from: usize,
    pub to: usize,
    pub turns: u8,
}

impl Input {
    fn kind(self) -> Kind {
        match self {
            Input::Edge(_) => Kind::Edge,
            Input::Point(..) => Kind::Point,
            Input::Flag => Kind::Flag,
            Input::Held(kind, _) => kind,
        }
    }

    fn read(self, state: usize, so_far: &Reading) -> Vec<Reading> {
        let extend = |branches: &[Branch], used: &[(usize, usize)], turns: u8| {
            let mut reading = so_far.clone();
            reading.turns += turns;
            for (place, branch) in branches.iter().enumerate() {
                match (branch, state_of(used, place)) {
                    (Branch::Taken(_), UNUSED) => {}
                    (&Branch::Taken(port), arrow) => reading.arrows.push((port.into(), arrow)),
                    (_, state) => reading.staying.push(state),
                }
            }
            reading
        };
        match (self, state) {
            (Input::Flag, _) => vec![Reading { waiting: state == WAITING, ..so_far.clone() }],
            (Input::Held(_, held), _) => Vec::from_iter((state == held).then(|| so_far.clone())),
            (Input::Edge(port), _) => vec![extend(&[Branch::Taken(port as u8)], &[(0, state)], 0)],
            (Input::Point(fork), UNUSED) => vec![extend(fork.branches(), &[], 0)],
            (Input::Point(fork), UNTOUCHED) => {
                let (branches, mut all) = (fork.branches(), Vec::new());
                for (exit, entry) in pairs(branches.len()) {
                    if exit != entry {
                        let turns = fork.through[entry][exit];
                        all.push(extend(branches, &[(exit, IN), (entry, OUT)], turns));
                    } else if branches[exit] == Branch::Point {
                        all.push(extend(branches, &[(exit, UNTOUCHED)], 0));
                    }
                }
                all
            }
            (Input::Point(fork), _) => {
                let by = |place: usize| {
                    let turns = fork.extra[place][usize::from(state == OUT)];
                    extend(fork.branches(), &[(place, state)], turns)
                };
                (0..fork.branches().len()).map(by).collect()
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
        let inputs: Vec<Kind> = self.inputs.iter().map(|input| input.kind()).collect();
        let mut entries = Vec::new();
        for from in 0..inputs.iter().map(|kind| kind.states()).product() {
            let mut readings = vec![Reading { waiting: self.opens_flag(), ..Reading::default() }];
            for (input, state) in self.inputs.iter().zip(digits(&inputs, from)) {
                readings = readings.iter().flat_map(|so_far| input.read(state, so_far)).collect();
            }
            for reading in readings.iter().flat_map(|reading| self.start_or_wait(reading)) {
                for (own, turns) in self.continuations(&reading.arrows) {
                    let flag = self.keeps_flag.then_some(usize::from(reading.waiting));
                    let to = index(outputs, reading.staying.iter().copied().chain(own).chain(flag));
                    entries.push(Entry { from, to, turns: (reading.turns + turns) % 4 });
                }
            }
        }
        entries
    }

    fn start_or_wait(&self, reading: &Reading) -> Vec<Reading> {
        let mut choices = Vec::new();
        if !reading.waiting || self.keeps_flag {
            choices.push(reading.clone());
        }
        for &(port, multiplicity) in self.starts.iter().filter(|_| reading.waiting) {
            let mut started = Reading { waiting: false, ..reading.clone() };
            started.arrows.push((port, IN));
            choices.extend(std::iter::repeat_n(started, multiplicity.into()));
        }
        choices
    }

    /// The states of the vertex's own sites that can follow the arrows so far, with their turns.
    fn continuations(&self, arrows: &[(usize, usize)]) -> Vec<(Vec<usize>, u8)> {
        let onward = |(port, arrow): (usize, usize), later: usize| match arrow {
            IN => self.turns[port][later],
            _ => self.turns[later][port],
        };
        let passes = match *arrows {
            [(enters, IN), (leaves, OUT)] | [(leaves, OUT), (enters, IN)] => {
                Some(self.turns[enters][leaves])
            }
            [] => Some(0),
            _ => None,
        };
        match (&self.output, arrows) {
            (&Output::End(later), [(_, IN)]) => vec![(vec![UNUSED; later], 0)],
            (&Output::End(later), []) => {
                let by = |edge| Vec::from_iter((0..later).map(|it| state_of(&[(edge, OUT)], it)));
                (0..later).map(|edge| (by(edge), 0)).collect()
            }
            (Output::End(_), _) => vec![],
            (&Output::Released(state), _) => vec![(vec![state], 0)],
            (Output::Sites(later), _) => {
                let with = |used: &[(usize, usize)]| {
                    Vec::from_iter((0..later.len()).map(|place| state_of(used, place)))
                };
                let mut all = Vec::from_iter(passes.map(|turns| (with(&[]), turns)));
                match *arrows {
                    [used] => all.extend(later.iter().enumerate().map(|(place, bundle)| {
                        (with(&[(place, used.1)]), onward(used, bundle.first()))
                    })),
                    [] => {
                        for (entry, exit) in pairs(later.len()) {
                            if entry != exit {
                                let turns = self.turns[later[entry].first()][later[exit].first()];
                                all.push((with(&[(entry, OUT), (exit, IN)]), turns));
                            } else if later[entry].len() > 1 {
                                all.push((with(&[(entry, UNTOUCHED)]), 0));
                            }
                        }
                    }
                    _ => {}
                }
                all
            }
        }
    }
}
