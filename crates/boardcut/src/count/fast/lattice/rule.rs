//! What one vertex does to the frontier, as a matrix from states to states.

use boardcut_kernel::sites::{CHARGES, IN, Kind, OUT, UNTOUCHED, UNUSED, WAITING, digits, index};

/// The most ports of a vertex, counting edges from the rim.
pub const MAX_PORTS: usize = 4;

/// The turns of the strands that leave a point by its two later edges.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fork {
    /// From the second edge to the first, and from the first to the second.
    pub through: [u8; 2],
    /// The second edge's turns beyond the first's, for a strand that leaves and that enters.
    pub second: [u8; 2],
}

/// A site that the vertex consumes, with the vertex's port at each of its edges.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    Edge(usize),
    /// An edge that leads elsewhere stays on the frontier.
    Point(Fork, [Option<usize>; 2]),
    Flag,
    /// A site that is dropped, with all of its states but this one.
    Held(Kind, usize),
}

/// What the vertex leaves on the frontier.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Output {
    /// One site for each of these ports.
    Edges(Vec<usize>),
    /// One site for both ports. Its arrows carry the turns of the first.
    Point(usize),
    /// Nothing: the path ends here.
    End,
    /// A site that was held to this state.
    Released(usize),
}

/// The outputs are the edges that stay, then the vertex's own sites, then the flag if it is kept.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    pub inputs: Vec<Input>,
    pub output: Output,
    /// By the port of entry, then of exit.
    pub turns: [[u8; MAX_PORTS]; MAX_PORTS],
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
        let extend = |ports: &[Option<usize>], arrows: &[usize], turns: u8| {
            let mut reading = so_far.clone();
            reading.turns += turns;
            for (&port, &arrow) in ports.iter().zip(arrows) {
                match port {
                    None => reading.staying.push(arrow),
                    Some(port) if arrow != UNUSED => reading.arrows.push((port, arrow)),
                    Some(_) => {}
                }
            }
            reading
        };
        match (self, state) {
            (Input::Flag, _) => vec![Reading { waiting: state == WAITING, ..so_far.clone() }],
            (Input::Held(_, held), _) => Vec::from_iter((state == held).then(|| so_far.clone())),
            (Input::Edge(port), _) => vec![extend(&[Some(port)], &[state], 0)],
            (Input::Point(_, ports), UNUSED) => vec![extend(&ports, &[UNUSED, UNUSED], 0)],
            (Input::Point(fork, ports), UNTOUCHED) => {
                vec![
                    extend(&ports, &[IN, OUT], fork.through[0]),
                    extend(&ports, &[OUT, IN], fork.through[1]),
                ]
            }
            (Input::Point(fork, ports), _) => {
                let second = fork.second[usize::from(state == OUT)];
                vec![extend(&ports, &[state, UNUSED], 0), extend(&ports, &[UNUSED, state], second)]
            }
        }
    }
}

impl Rule {
    /// Takes a site off the frontier, keeping one of its states.
    pub fn hold(kind: Kind, state: usize) -> Self {
        Rule::weightless(vec![Input::Held(kind, state)], Output::Edges(Vec::new()))
    }

    /// Puts a held site back.
    pub fn release(state: usize) -> Self {
        Rule::weightless(Vec::new(), Output::Released(state))
    }

    fn weightless(inputs: Vec<Input>, output: Output) -> Self {
        Rule { inputs, output, turns: Default::default(), starts: Vec::new(), keeps_flag: false }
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
            (_, output) => i32::from(self.opens_flag()) - i32::from(*output == Output::End),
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
            (Output::End, [(_, IN)]) => vec![(vec![], 0)],
            (Output::End, _) => vec![],
            (&Output::Released(state), _) => vec![(vec![state], 0)],
            (Output::Point(_), []) => vec![(vec![UNUSED], 0), (vec![UNTOUCHED], 0)],
            (Output::Point(first), &[used]) => vec![(vec![used.1], onward(used, *first))],
            (Output::Point(_), _) => Vec::from_iter(passes.map(|turns| (vec![UNUSED], turns))),
            (Output::Edges(later), _) => {
                let with = |used: &[(usize, usize)]| -> Vec<usize> {
                    let arrow = |port| {
                        used.iter().find(|used| used.0 == port).map_or(UNUSED, |used| used.1)
                    };
                    later.iter().map(|&port| arrow(port)).collect()
                };
                let mut all = Vec::from_iter(passes.map(|turns| (with(&[]), turns)));
                for &port in later {
                    match *arrows {
                        [used] => all.push((with(&[(port, used.1)]), onward(used, port))),
                        [] => {
                            all.extend(later.iter().filter(|&&other| other != port).map(|&other| {
                                (with(&[(port, OUT), (other, IN)]), self.turns[port][other])
                            }))
                        }
                        _ => {}
                    }
                }
                all
            }
        }
    }
}
