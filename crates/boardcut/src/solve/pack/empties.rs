//! Counts the packings by the cells that they leave empty.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Pack, strategy};
use crate::error::{Error, Result};
use crate::grid::{Convention, Copies, Gap, Puzzle, Square};
use crate::search::parallel::lock;
use crate::search::{Budget, Control, Halt, Meter, Outcome};

/// Some cells in reading order, and the packings that leave just those empty.
pub type Row = (Vec<Square>, BigUint);

const MOST_ROWS: usize = 100_000;
/// With this many packings for each row, it is quicker to count each row than to meet them all.
const MANY: u64 = 5_000;
const ROW_BYTES: usize = 400;

#[derive(Default)]
struct Tabulation {
    rows: FxHashMap<Vec<Square>, u64>,
    packings: u64,
    bytes: usize,
}

impl Pack<'_> {
    /// One search meets them all. A row counts as the puzzle with just its cells empty would. There
    /// are no rows if it is stopped.
    pub(crate) fn by_empty(
        &self,
        convention: Convention,
        control: &Control,
    ) -> Result<(Outcome, Vec<Row>)> {
        let choices = choices(self.puzzle);
        let most = choices.as_ref().map_or(u64::MAX, |choices| MANY * choices.len() as u64);
        let (mut outcome, met) = self.meet_by_empty(most, control)?;
        let has_met_all = outcome.is_complete();
        if matches!(outcome.halt(), Some(Halt::Enough)) {
            outcome = self.count(control)?;
        }
        if !outcome.is_complete() {
            return Ok((outcome, Vec::new()));
        }
        let mut rows = BTreeMap::from_iter(choices.into_iter().flatten().map(|it| (it, 0)));
        rows.extend(met);

        let (board, meter) = (&self.puzzle.board, Meter::new(control, rows.len() as f64));
        let symmetries = if convention == Convention::Fixed { vec![] } else { board.isometries() };
        let row = |(cells, fixed): (Vec<Square>, u64)| {
            meter.advance(1.0)?;
            let is_symmetric = symmetries.iter().skip(1).any(|&symmetry| {
                cells.iter().all(|&it| cells.binary_search(&symmetry.carry(it)).is_ok())
            });
            if has_met_all && (fixed < 2 || !is_symmetric) {
                return Ok((cells, fixed.into()));
            }
            let gap = Gap { copies: Copies::exactly(cells.len()), zone: Some(cells.clone()) };
            let puzzle = Puzzle { gaps: vec![gap], ..self.puzzle.clone() };
            let own = Pack { puzzle: &puzzle, ..*self }.count(&control.on_progress(&|_| ()))?;
            Ok((cells, own.by(convention).ok_or_else(Error::stopped)?.clone()))
        };
        match rows.into_iter().map(row).collect::<Result<Vec<Row>>>() {
            Ok(rows) => Ok((outcome, rows)),
            Err(error) => {
                Ok((Outcome::halted(outcome.found().clone(), Halt::from(error))?, Vec::new()))
            }
        }
    }

    /// Tallies the fixed packings by their empty cells, until it has met the most that are worth it.
    fn meet_by_empty(
        &self,
        most: u64,
        control: &Control,
    ) -> Result<(Outcome, FxHashMap<Vec<Square>, u64>)> {
        let (budget, table) = (&Budget::unlimited(control), Mutex::new(Tabulation::default()));
        let outcome = self.run(budget, |job| {
            strategy::list(
                job,
                self.orders,
                (Convention::Fixed, &|model, placements| {
                    let is_gap = |&&it: &&_| model.cover.kinds[model.cover.kind_of(it)].is_gap;
                    let mut cells = Vec::with_capacity(4);
                    cells.extend(
                        placements.iter().filter(is_gap).map(|it| model.square(it.0 as usize)),
                    );
                    cells.sort_unstable();
                    let Tabulation { rows, packings, bytes } = &mut *lock(&table);
                    if let Some(row) = rows.get_mut(&cells) {
                        *row += 1;
                    } else {
                        *bytes += ROW_BYTES + 4 * size_of_val(&cells[..]);
                        rows.insert(cells, 1);
                        require_room(rows.len(), *bytes, control)?;
                    }
                    *packings += 1;
                    if *packings < most { Ok(()) } else { Err(Halt::Enough) }
                }),
                budget,
            )
        })?;
        Ok((outcome, std::mem::take(&mut lock(&table).rows)))
    }
}

fn require_room(rows: usize, bytes: usize, control: &Control) -> Result<()> {
    if rows > MOST_ROWS {
        return Err(Error::too_large(format!(
            "the table would have more than {MOST_ROWS} rows; let fewer cells stay empty"
        )));
    }
    control.require_memory_so_far(2.0 * bytes as f64)
}

/// Every way to leave one cell of each gap empty, if that is what the puzzle asks. So a row with
/// no packing is shown too.
fn choices(puzzle: &Puzzle) -> Option<Vec<Vec<Square>>> {
    let mut choices = vec![Vec::new()];
    for (number, gap) in puzzle.gaps.iter().enumerate() {
        let zone =
            Vec::from_iter(puzzle.board.cells().filter(|&it| puzzle.gap_at(it) == Some(number)));
        if gap.copies != Copies::ONE || choices.len().checked_mul(zone.len())? > MOST_ROWS {
            return None;
        }
        let longer = |cells: Vec<Square>| zone.iter().map(move |&it| [&cells[..], &[it]].concat());
        choices = choices.into_iter().flat_map(longer).collect();
    }
    choices.iter_mut().for_each(|cells| cells.sort_unstable());
    Some(choices).filter(|choices| !choices.is_empty())
}
