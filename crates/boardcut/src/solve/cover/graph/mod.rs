//! Counts the covers without meeting them.
//!
//! The fronts are first linked into a graph, with only a rough eye on the stock, and those that lead nowhere are
//! dropped. A cover is then a path through the graph that the stock can pay for. Each front gets a
//! row with a count for each set of pieces used, and a link adds one row to another.
//!
//! | Module | Job |
//! |---|---|
//! | `menu` | Lists the moves at each position. For a symmetry, it folds the board. |
//! | `links` | Finds the fronts, and links them |
//! | `rows` | Adds up rows of counts |
//! | `paths` | Sweeps the rows through the graph from both ends, until they meet |
//!
//! | Term | Meaning |
//! |---|---|
//! | Layer | The fronts at one position |
//! | Block | A part of a layer, which one thread takes at a time |
//! | Link | A move from one front to another |
//! | Purchase | The copies of a kind that a link takes from the stock |
//! | Toll | A purchase as `links` sees it: a change to the scarce pieces that every path has used |
//! | Charge | A purchase as `rows` sees it: a change to the code of the stock |

mod links;
mod menu;
mod paths;
mod rows;

use num_bigint::BigUint;

use super::{Carrying, Cover, Stock};
use crate::search::{Budget, Flow, Halt};
use menu::Menus;

/// Rows are added in a table with a place for each code.
const MOST_CODE_BITS: u32 = 22;
const MOST_LINK_BYTES: usize = 1 << 30;

/// Whether it could count with this stock at all.
pub fn suits(cover: &Cover, stock: &Stock) -> bool {
    stock.code_bits <= MOST_CODE_BITS && cover.span() <= 256
}

/// The covers; or those that a symmetry leaves unchanged. If the job does not suit a graph, or
/// outgrows so many bytes, it halts as if its budget were spent.
pub fn count(
    (cover, stock): (&Cover, &Stock),
    symmetry: Option<&Carrying>,
    bytes: usize,
    budget: &Budget,
) -> Flow<BigUint> {
    if !suits(cover, stock) {
        return Err(Halt::Spent);
    }
    let (menus, budget) = (Menus::new(cover, stock, symmetry, bytes, budget)?, &budget.rest());
    // Cells that are neighbours across a fold are not so on the line.
    let pockets = symmetry.is_none().then_some(&cover.tables.pockets);
    // Until it is whole, a graph may be one that no memory would hold.
    let (all_bytes, bytes) = (bytes, bytes.min(MOST_LINK_BYTES));
    let graph = match menus.span.max(cover.span()) {
        ..=64 => links::find::<1>(&menus, pockets, bytes, budget),
        65..=128 => links::find::<2>(&menus, pockets, bytes, budget),
        129..=256 => links::find::<4>(&menus, pockets, bytes, budget),
        _ => Err(Halt::Spent),
    };
    paths::count(graph?, &menus.purchases, stock, all_bytes, budget)
}
