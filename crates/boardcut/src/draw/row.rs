//! Puts figures side by side, in as many rows as they need.

use super::band::{Band, Measured, depth, wrap};
use super::page::Anchor;

/// A figure with the words that belong to it.
pub struct Slot {
    pub width: f64,
    /// What stands over the figure. The figures of a row have their tops level.
    pub above: Band,
    /// The figure, and what stands under it.
    pub body: Band,
}

impl Slot {
    /// A figure in the middle of the slot, over its caption.
    pub fn captioned(it: &Measured, square: f64, width: f64, size: f64) -> Self {
        let mut body = Band::figure(it, (width - it.across * square) / 2.0, square);
        let caption = wrap(&it.figure.caption, size, width);
        let caption = Band::text(caption, size, width / 2.0, Anchor::Middle);
        // The space that keeps the caption clear of the walls is taken from the gap between rows.
        let (top, height) = (body.height + 0.15 * square, body.height + caption.height);
        body.place(caption, (0.0, top));
        Slot { width, above: Band::default(), body: Band { height, ..body } }
    }
}

/// Each row has as many slots as fit in `width`, with a `gap` between them and below.
pub fn rows(slots: impl IntoIterator<Item = Slot>, width: f64, gap: f64, at: Anchor) -> Vec<Band> {
    let (mut slots, mut rows) = (slots.into_iter().peekable(), Vec::new());
    while let Some(first) = slots.next() {
        let (mut spare, mut own) = (width - first.width, vec![first]);
        // Slots that share the width exactly must fit, however it was rounded.
        while let Some(slot) = slots.next_if(|slot| gap + slot.width <= spare + 1e-6) {
            spare -= gap + slot.width;
            own.push(slot);
        }
        let top = own.iter().map(|slot| slot.above.height).fold(0.0, f64::max);
        let (mut row, mut left) = (Band::default(), at.share() * spare);
        for Slot { width, above, body } in own {
            let corner = (left, top - above.height);
            row.place(above, corner);
            row.place(body, (left, top));
            left += width + gap;
        }
        row.height += gap;
        rows.push(row);
    }
    rows
}

/// Sets rows with each side of a square in turn, until they fit in the room that goes with it.
/// If none do, the last stands.
pub fn first_to_fit(
    tries: impl IntoIterator<Item = (f64, f64)>,
    set: impl Fn(f64) -> Vec<Band>,
) -> Vec<Band> {
    let mut rows = Vec::new();
    for (square, room) in tries {
        rows = set(square);
        if depth(&rows) <= room {
            break;
        }
    }
    rows
}
