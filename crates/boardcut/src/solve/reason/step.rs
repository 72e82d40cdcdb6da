//! One step of reasoning, as a front end shows it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::grade::Rule;
use super::marked::{Cell, Marked};
use super::state::State;
use crate::error::{Error, Result};
use crate::grid::{Board, Carriage, Square};

/// Two cells, as (row, column) from 0.
type Pair = [(usize, usize); 2];

/// Some of an answer: what a player has so far, or what a step adds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Progress {
    /// Cells that lie in different pieces.
    pub cuts: Vec<[(usize, usize); 2]>,
    /// Cells that share a piece. A player's need not be neighbours, and a step's are.
    pub joins: Vec<[(usize, usize); 2]>,
}

/// One deduction, and its reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// The kind of reason.
    pub rule: Rule,
    /// One or two sentences. They speak of the `cells` as shaded.
    pub text: String,
    /// The cells to look at, as (row, column) from 0.
    pub cells: Vec<(usize, usize)>,
    /// The sides that it settles, with their copies; or, for a mistake, what must be taken back.
    #[serde(flatten)]
    pub gain: Progress,
    /// Cells that it shows to share a piece, although they lie apart.
    pub links: Vec<[(usize, usize); 2]>,
    /// What would follow from a supposition that it refutes.
    pub supposed: Progress,
    /// The steps of that refutation.
    pub why: Vec<Step>,
    /// How the pieces lie, as a clause, if that is known by now.
    pub layout: Option<String>,
    /// Its place in the whole explanation, from 0.
    #[serde(skip)]
    pub(crate) place: usize,
    /// Whether it is a rung of the ladder that gives the layout away.
    #[serde(skip)]
    pub(crate) is_rung: bool,
    /// Whether its text points to the marks that show the motions.
    #[serde(skip)]
    pub(crate) cites_motions: bool,
    /// Its gain without the copies.
    #[serde(skip)]
    pub(super) own: Progress,
    /// What its picture shows: all the sides that are settled after it, the older links to its cells,
    /// and the motions that are known or supposed.
    #[serde(skip)]
    pub(crate) scene: Progress,
    #[serde(skip)]
    pub(crate) old_links: Vec<Pair>,
    #[serde(skip)]
    pub(crate) carriages: Vec<Carriage>,
}

impl Progress {
    /// From a copy of the board, on which each label stands for one piece. The board's own marks,
    /// where they are left, say nothing.
    ///
    /// # Errors
    /// If it has other cells than the board.
    pub fn from_labels(board: &Board, notes: &Board) -> Result<Self> {
        if board.plain() != notes.plain() {
            return Err(Error::invalid(
                "it does not have the same cells as the board; keep every cell, with # where the piece is not known",
            ));
        }
        let is_changed = |&(r, c): &Square| notes.label(r, c) != board.label(r, c);
        let changed = notes.cells().filter(is_changed);
        let names = BTreeSet::from_iter(changed.filter_map(|(r, c)| notes.label(r, c)));
        // A mark's letter may name a piece too. Once all the other pieces have been given their
        // share of that mark, the marks that still show must lie in this one.
        let is_a_piece = |name: &&str| {
            let marks =
                Vec::from_iter(board.cells().filter(|&(r, c)| board.label(r, c) == Some(name)));
            let given =
                marks.iter().filter(|it| is_changed(it) && notes.label(it.0, it.1).is_some());
            (marks.len() - given.count()) * names.len() <= marks.len() && names.len() > 1
        };
        let pieces = Vec::from_iter(names.iter().copied().filter(is_a_piece));
        let written = notes.cells.iter().filter(|(at, _)| {
            is_changed(at) || notes.label(at.0, at.1).is_some_and(|it| pieces.contains(&it))
        });
        let cells = Vec::from_iter(written.filter_map(|(at, label)| Some((at, label?))));
        let mut progress = Progress::default();
        for (place, &(at, label)) in cells.iter().enumerate() {
            let is_near = |other| board.grid().neighbours(at).any(|near| near == other);
            let (own, others): (Vec<_>, Vec<_>) =
                cells[..place].iter().partition(|it| it.1 == label);
            let nearest = own.into_iter().max_by_key(|it: &(Square, u32)| is_near(it.0));
            progress.joins.extend(nearest.map(|it| [it.0, at]));
            let parted = others.into_iter().filter(|it| nearest.is_none() || is_near(it.0));
            progress.cuts.extend(parted.map(|it| [it.0, at]));
        }
        Ok(progress)
    }

    /// The sides that are open in one state, and settled in a later one.
    pub(super) fn between(site: &Marked, before: &State, after: &State) -> Self {
        let sides = |is_so: fn(&State, Cell, Cell) -> bool| {
            let own = before.open_edges(site).filter(|&[a, b]| is_so(after, a, b));
            own.map(|cells| cells.map(|cell| site.squares[cell])).collect()
        };
        Progress { cuts: sides(State::are_parted), joins: sides(State::are_joined) }
    }
}

/// The shortest links that join up what the joins between neighbours leave apart, among some cells.
fn links(site: &Marked, [before, after]: [&State; 2], cells: &[Cell]) -> Vec<Pair> {
    let mut linked = before.clone();
    before
        .open_edges(site)
        .filter(|&[a, b]| after.are_joined(a, b))
        .for_each(|it| _ = linked.learn(it, true));
    let all =
        cells.iter().flat_map(|&a| cells.iter().filter(move |&&b| a < b).map(move |&b| [a, b]));
    let mut far =
        Vec::from_iter(all.filter(|&[a, b]| after.are_joined(a, b) && linked.is_open(a, b)));
    let pair = |cells: [Cell; 2]| cells.map(|cell| site.squares[cell]);
    let distance = |[(r, c), (s, d)]: Pair| r.abs_diff(s).pow(2) + c.abs_diff(d).pow(2);
    far.sort_by_key(|&cells| distance(pair(cells)));
    far.into_iter().filter(|&cells| linked.learn(cells, true) == Ok(true)).map(pair).collect()
}

impl Step {
    pub(super) fn new(
        site: &Marked,
        (rule, text, mut cells): (Rule, String, Vec<Cell>),
        before: &State,
        after: &State,
    ) -> Self {
        cells.sort_unstable();
        cells.dedup();
        let (blank, all) = (State::new(site), Vec::from_iter(0..site.area()));
        let is_near = |&cell: &Cell| {
            cells.iter().any(|&it| before.are_joined(it, cell))
                || site.neighbours[cell].iter().any(|it| cells.contains(it))
        };
        let concerned = Vec::from_iter(all.iter().copied().filter(is_near));
        let (supposed, why, layout, place, is_rung, own, carriages) = Default::default();
        Step {
            rule,
            text,
            gain: Progress::between(site, before, after),
            links: if rule == Rule::Carry {
                Vec::new()
            } else {
                links(site, [before, after], &all)
            },
            scene: Progress::between(site, &blank, after),
            old_links: links(site, [&blank, before], &concerned),
            cells: cells.into_iter().map(|cell| site.squares[cell]).collect(),
            supposed,
            why,
            layout,
            place,
            is_rung,
            cites_motions: false,
            own,
            carriages,
        }
    }

    /// Whether it gives a player a side to draw.
    pub(crate) fn is_drawn(&self) -> bool {
        !self.gain.cuts.is_empty() || !self.gain.joins.is_empty()
    }
}
