//! Packings.

use super::audience::{Audience, Details, Exhibit};
use super::json::Report;
use super::query::{Query, Search};
use super::statement;
use crate::draw::Figure;
use crate::error::{Remedy, Result};
use crate::grid::PieceSet;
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
    let needs_board = !source.puzzle.pieces().is_empty() || source.puzzle.may_leave_cells();
    let mut header = query.rules.for_packing(needs_board);
    let (puzzle, turning) = (&header.complete(source.puzzle.clone())?, header.turning);
    if puzzle.placed.len() > source.puzzle.placed.len() {
        header.needs_board = true;
        audience
            .notice("The board's letters name pieces, so those were taken to be laid already.")?;
    }
    let (pack, board) = (Pack::new(puzzle)?.turning(turning), puzzle.board());
    let sets = Vec::from_iter(header.sets().map(PieceSet::name)).join(" and ");
    let pieces = if sets.is_empty() { "pieces" } else { &sets };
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
    if findings.outcome.is_none() {
        let reason = pack.reason(control)?;
        let advice = match pack.fits_loosely(control)? {
            Some(false) => reason.into(),
            Some(true) => Remedy::AllowEmpty.after(reason + "; they fit with room to spare, so "),
            None => Remedy::AllowEmpty.after(reason + "; to see if they fit with room to spare, "),
        };
        findings.reason = Some(audience.worded(&advice));
    }
    let subject = &format!("Packings{}", turning.aside());
    let (status, search) = query.conclude(findings, subject, audience)?;
    Ok(status.with(search))
}
