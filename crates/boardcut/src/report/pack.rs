//! Packings.

use super::audience::{Audience, Details, Exhibit};
use super::json::Report;
use super::query::{Query, Search};
use super::statement;
use crate::draw::Figure;
use crate::error::Result;
use crate::grid::{Header, PieceSet, Problem, Turning};
use crate::read::Source;
use crate::search::Control;
use crate::solve::{Pack, Packing};

/// Fits a puzzle's pieces, and those of the rules, into its board, or says why it cannot be done.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, Query};
/// use boardcut::search::Control;
///
/// let (source, mut query) = (Source::typed("3x20", &ReadOptions::new())?, Query::default());
/// query.rules.piece_set = Some("pentominoes".parse()?);
/// let data = report::pack(&source, &query, &Control::new(), &mut ())?.data;
/// assert_eq!(data.distinct, Some(2.into()));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`Pack::new`] and [`Pack::count`].
pub fn pack(
    source: &Source,
    query: &Query,
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Search>> {
    let Header { turning, piece_set, allows_empty, .. } = query.rules;
    let needs_board = !source.puzzle.pieces().is_empty() || source.puzzle.may_leave_cells();
    let header =
        Header { turning, piece_set, allows_empty, needs_board, ..Header::new(Problem::Packing) };
    let puzzle = &header.complete(source.puzzle.clone())?;
    let (pack, board) = (Pack::new(puzzle)?.turning(turning), puzzle.board());
    let pieces = piece_set.map_or("pieces", PieceSet::name);
    let title = format!("The {pieces} in {}x{}", board.rows(), board.columns());
    audience.open(source.title.as_ref().unwrap_or(&title), Some(header))?;
    audience.pose("", &statement::pack(puzzle, turning), statement::figures(puzzle));

    let mut findings = query.run(
        (control, ""),
        &|| pack.count(control),
        &|visit| pack.solve(query.convention, control, visit),
        &mut |packing: Packing, _| {
            let names = packing.pieces().iter().map(|&piece| puzzle.pieces()[piece].name());
            let figure = Figure::from(packing.dissection().clone()).within(board)?;
            let exhibit = Exhibit::pieces(figure, packing.dissection());
            audience.show(exhibit.details(Details::Packing { names: names.collect() }))
        },
    )?;
    findings.reason = findings.outcome.is_none().then(|| pack.reason(control)).transpose()?;
    let subject = if turning == Turning::NoFlip { "Packings, not turned over" } else { "Packings" };
    let (status, search) = query.conclude(findings, subject, audience)?;
    Ok(status.with(search))
}
