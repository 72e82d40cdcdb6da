//! What the count of a family answers, in plain words.

use crate::count::{Family, Shape};
use crate::grid::{Convention, Outline};
use crate::report::questions::CountedTerm;

/// The question that a count answers.
///
/// ```
/// use boardcut::count::Family;
/// use boardcut::grid::Size;
/// use boardcut::report::present::families::question;
///
/// assert!(question(Family::Halves, &"5".parse::<Size>()?.into()).contains("5x5 board without its centre"));
/// # Ok::<(), boardcut::Error>(())
/// ```
pub fn question(family: Family, shape: &Shape) -> String {
    let (board, has_hole) = match shape.regular().map(|size| (size.outline(), size.rows(), size)) {
        Some((Outline::Rectangle, _, size)) => (format!("the {size} board"), size.has_hole()),
        Some((Outline::Rhombus, rows, size)) => {
            (format!("the {rows}x{} rhombus of triangles", size.columns()), false)
        }
        Some((outline, side, _)) => (
            format!("a {outline} of triangles, {side} to a side,"),
            outline == Outline::Triangle && !side.is_multiple_of(3),
        ),
        None => (
            format!(
                "this board of {}",
                crate::words::counted(shape.area(), shape.body().cells.grid.noun())
            ),
            false,
        ),
    };
    let pieces = match family {
        Family::Halves => "two pieces of the same size and shape, each a half turn from the other",
        Family::Quarters => "four pieces of the same size and shape",
        Family::Pinwheels => {
            "four pieces of the same size and shape, each a quarter turn from the next"
        }
        Family::Thirds => {
            "three pieces of the same size and shape, each a third of a turn from the next"
        }
        Family::Sixths => {
            "six pieces of the same size and shape, each a sixth of a turn from the next"
        }
    };
    let hole = if has_hole { " without its centre" } else { "" };
    format!("In how many ways can {board}{hole} be cut along its lines into {pieces}?")
}

/// Why the quarters of an even square have two counts, if this is the OEIS's and they differ.
pub fn two_counts(CountedTerm { count, distinct, convention, .. }: &CountedTerm) -> Option<String> {
    (*convention == Convention::Oeis && count != distinct).then(|| {
        format!(
            "The OEIS, the encyclopedia of sequences, counts {count} where the eye sees {distinct}: \
             when a straight cut halves the board, it does not ask whether one side copies the \
             other or mirrors it."
        )
    })
}
