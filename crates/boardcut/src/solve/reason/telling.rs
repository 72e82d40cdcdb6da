//! A course as steps that a reader can follow.

use super::course::{Course, Entry, Event};
use super::grade::Rule;
use super::layout::Layout;
use super::marked::{Cell, Marked};
use super::motions::clause;
use super::solver::{Refutation, Solver};
use super::state::State;
use super::step::{Progress, Step};
use super::wording::{Speaker, list, name, square_name};
use crate::grid::Square;

/// The most findings that a refutation spells out, and layouts that are ruled out one by one.
const SPELT_OUT: usize = 6;
const RULED_OUT: usize = 5;

const TWINS: &str = "Twins are the same spot of different pieces.";

pub fn steps(course: &Course) -> Vec<Step> {
    let (site, mut before, mut steps) = (course.site, &course.start, Vec::new());
    let is_failure = |entry: &&Entry| matches!(entry.event, Event::RuledOut(..));
    let mut entries = &course.entries[..];
    while let [entry, rest @ ..] = entries {
        let unsaid = entries.iter().take_while(is_failure).count().saturating_sub(RULED_OUT);
        if unsaid > 1 {
            let text =
                format!("Of those, {unsaid} fail sooner than the next ones, and in like manner.");
            steps.push(Step::new(site, (Rule::Motion, text, Vec::new()), before, before));
            entries = &entries[unsaid..];
            continue;
        }
        steps.push(step(Speaker { site, layout: entry.layout, state: before }, entry));
        (before, entries) = (&entry.state, rest);
    }
    steps
}

fn step(speaker: Speaker, entry: &Entry) -> Step {
    let (Speaker { site, state: before, .. }, after) = (speaker, &entry.state);
    let motion = || entry.layout.map(|layout| clause(site, layout)).unwrap_or_default();
    let seeds = || entry.layout.map(|layout| layout.seeds.clone()).unwrap_or_default();
    let (mut said, supposed) = match &entry.event {
        Event::Clue => {
            ((Rule::Clue, format!("The clue is that {}. {TWINS}", motion()), seeds()), None)
        }
        Event::Found(findings) => (speaker.findings(findings), None),
        Event::Carried => {
            ((Rule::Carry, "What holds in one piece holds for its twins.".into(), Vec::new()), None)
        }
        Event::Outline(ways) => {
            let ways = match ways {
                1 => format!("just one way: {}. {TWINS}", motion()),
                _ => format!("{ways} ways."),
            };
            let text =
                format!("Whatever their shape, the pieces can lie in this outline in {ways}");
            ((Rule::Outline, text, seeds()), None)
        }
        Event::RuledOut(layout, refutation) => {
            let mut start = before.clone();
            let start = start.adopt(site, layout).map(|()| start);
            let (rest, cells, end) = refuted(site, Some(layout), start.as_ref().ok(), refutation);
            let text = format!(
                "Suppose that {}. {rest} So they do not lie that way.",
                clause(site, layout)
            );
            ((Rule::Motion, text, cells), end)
        }
        Event::RuledOutByTrials(layout, fault) => {
            let (motion, end) =
                (clause(site, layout), Speaker { layout: Some(layout), ..speaker }.fault(*fault));
            let text = format!(
                "Suppose that {motion}. Then, after some trials, {end}. So they do not lie that way."
            );
            ((Rule::Trial, text, fault.cells()), None)
        }
        Event::Settled(ways) => {
            let others =
                if *ways > 1 { " The other ways that are left give the same cuts." } else { "" };
            ((Rule::Outline, format!("So {}.{others} {TWINS}", motion()), seeds()), None)
        }
        Event::Tried(trial) => {
            let mut start = before.clone();
            let _ = start.learn(trial.cells, trial.supposes_join);
            let (rest, cells, end) = refuted(site, entry.layout, Some(&start), &trial.refutation);
            let (guess, truth) = (fact(site, trial.cells, &start), fact(site, trial.cells, after));
            let text = format!("Suppose that {guess}. {rest} So {truth}.");
            ((Rule::Trial, text, [cells, trial.cells.into()].concat()), end)
        }
        Event::Copied(cell) => {
            let text = format!(
                "The piece at {} is whole, and its copies can share out the rest in just one way.",
                name(site, *cell)
            );
            ((Rule::Shape, text, vec![*cell]), None)
        }
        Event::Chosen(cells) => {
            let text = format!(
                "The board is symmetric, so its answer can lie more than one way. Take one where {}.",
                fact(site, *cells, after)
            );
            ((Rule::Symmetry, text, cells.to_vec()), None)
        }
        Event::Searched(cells) => {
            let found = cells.map_or_else(motion, |cells| fact(site, cells, after));
            let text = format!("No rule applies. A longer search shows that {found}.");
            ((Rule::Search, text, cells.map_or_else(seeds, Vec::from)), None)
        }
    };
    if matches!(
        entry.event,
        Event::Clue
            | Event::Carried
            | Event::Outline(_)
            | Event::Settled(_)
            | Event::Searched(None)
    ) {
        said.1 += &gain(site, before, after);
    }
    Step::new(site, said, before, after).showing(site, supposed.as_ref().unwrap_or(after))
}

/// The step that takes back a player's claim, after those that hold.
pub fn mistake(site: &Marked, (cells, is_join): ([Cell; 2], bool), known: &State) -> Step {
    let [a, b] = cells.map(|cell| name(site, cell));
    let claim = if is_join { "in one piece" } else { "in different pieces" };
    let text = format!(
        "No answer agrees with all that you have. You have {a} and {b} {claim}: take that back."
    );
    let mut step = Step::new(site, (Rule::Mistake, text, cells.into()), known, known);
    let list = if is_join { &mut step.gain.joins } else { &mut step.gain.cuts };
    list.push(cells.map(|cell| site.squares[cell]));
    step
}

/// A clause about a side that is settled.
fn fact(site: &Marked, [first, second]: [Cell; 2], state: &State) -> String {
    let [a, b] = [first, second].map(|cell| name(site, cell));
    match state.are_joined(first, second) {
        true => format!("{a} and {b} share a piece"),
        false => format!("a cut parts {a} from {b}"),
    }
}

/// A sentence that names what was learnt, with a space before it.
fn gain(site: &Marked, before: &State, after: &State) -> String {
    let gain = Progress::between(site, before, after);
    let clause = |(verb, link, pairs): (&str, &str, Vec<[Square; 2]>)| {
        let shown = if pairs.len() > SPELT_OUT { SPELT_OUT - 2 } else { SPELT_OUT };
        let more = (pairs.len() > shown).then(|| format!("{} more", pairs.len() - shown));
        let pair = |cells: &[Square; 2]| cells.map(square_name).join(link);
        let pairs = list(pairs.iter().take(shown).map(pair).chain(more), "and");
        (!pairs.is_empty()).then(|| format!(" {verb} {pairs}."))
    };
    [("Cut", " from ", gain.cuts), ("Join", " to ", gain.joins)]
        .into_iter()
        .filter_map(clause)
        .collect()
}

/// The sentences of a refutation, the cells at fault, and the state in which it ends.
fn refuted(
    site: &Marked,
    layout: Option<&Layout>,
    start: Option<&State>,
    whole: &Refutation,
) -> (String, Vec<Cell>, Option<State>) {
    let blank = State::new(site);
    let (short, mut states) = match start {
        Some(start) => Solver { site, layout }.shorten(start, whole),
        None => (whole.clone(), Vec::new()),
    };
    let speaker = |state| Speaker { site, layout, state };
    let fault = speaker(states.last().unwrap_or(&blank)).fault(short.fault);
    let text = match short.chain.len() {
        0 => format!("Then {fault}."),
        length if length > SPELT_OUT => format!("Then, {length} steps on, {fault}."),
        _ => {
            let said = |(finding, state)| speaker(state).findings(&[finding]).1 + " ";
            let chain: String = short.chain.iter().copied().zip(&states).map(said).collect();
            format!("{chain}Now {fault}.")
        }
    };
    let is_copied = layout.is_some() && (states.len() > 1 || states.first() != start);
    let copying = if is_copied { "Copy every cut and join to its twins. " } else { "" };
    (format!("{copying}{text}"), short.fault.cells(), states.pop())
}
