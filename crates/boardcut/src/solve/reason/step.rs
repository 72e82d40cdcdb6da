//! One step of reasoning, as a front end shows it.

use serde::Serialize;

use super::grade::Rule;
use super::marked::{Cell, Marked};
use super::state::State;
use crate::error::{Error, Result};
use crate::grid::{Board, Square};

/// Two cells, as (row, column) from 0.
type Pair = [(usize, usize); 2];

/// Some of an answer: what a player has so far, or what a step adds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Progress {
    /// Cells that lie in different pieces. Those of a step are neighbours.
    pub cuts: Vec<[(usize, usize); 2]>,
    /// Cells that share a piece. They need not be neighbours.
    pub joins: Vec<[(usize, usize); 2]>,
}

/// One deduction, and its reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// The kind of reason.
    pub rule: Rule,
    /// The reason in full. It writes r2c3 for row 2, column 3, counting from 1.
    pub text: String,
    /// The cells to look at, as (row, column) from 0.
    pub cells: Vec<(usize, usize)>,
    /// What it adds; or, for a mistake, what must be taken back.
    #[serde(flatten)]
    pub gain: Progress,
    /// What its picture shows: all that is known after it, or where a supposition leads.
    #[serde(skip)]
    pub(crate) scene: Progress,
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
                "it has not the same cells as the board; keep every cell, with # where the piece is not known",
            ));
        }
        let written =
            notes.cells.iter().filter(|&((r, c), _)| notes.label(r, c) != board.label(r, c));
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

    /// The joins are those between neighbours, and the shortest that link up the rest.
    pub(super) fn between(site: &Marked, before: &State, after: &State) -> Self {
        let pair = |cells: [Cell; 2]| -> Pair { cells.map(|cell| site.squares[cell]) };
        let are_joined = |&[a, b]: &[Cell; 2]| after.are_joined(a, b);
        let cuts = before.open_edges(site).filter(|&[a, b]| after.are_parted(a, b));
        let mut joins = Vec::from_iter(before.open_edges(site).filter(are_joined));
        let mut linked = before.clone();
        joins.iter().for_each(|&cells| _ = linked.learn(cells, true));

        let all = (0..site.area()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let mut far = Vec::from_iter(all.filter(are_joined).filter(|&[a, b]| linked.is_open(a, b)));
        let distance = |[(r, c), (s, d)]: [Square; 2]| r.abs_diff(s).pow(2) + c.abs_diff(d).pow(2);
        far.sort_by_key(|&cells| distance(pair(cells)));
        joins.extend(far.into_iter().filter(|&cells| linked.learn(cells, true) == Ok(true)));
        Progress { cuts: cuts.map(pair).collect(), joins: joins.into_iter().map(pair).collect() }
    }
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
        let cells = cells.into_iter().map(|cell| site.squares[cell]).collect();
        let gain = Progress::between(site, before, after);
        Step { rule, text, cells, gain, scene: Progress::default() }.showing(site, after)
    }

    pub(super) fn showing(self, site: &Marked, state: &State) -> Self {
        Step { scene: Progress::between(site, &State::new(site), state), ..self }
    }
}
