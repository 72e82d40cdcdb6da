//! Shares puzzles among pages. Those of one page have cells of one size, and are spread over it.

use super::cards::Setting;
use super::{Binding, Card};
use crate::draw::band::Band;
use crate::draw::flow::Flow;

/// A card, and the columns that it takes.
type Placed<'a> = (&'a Card, usize);

pub fn add(flow: &mut Flow, cards: &[Card], binding: Binding, size: f64) {
    let (setting, rows) = (Setting::for_puzzles(binding, flow.frame, size), binding.grid().1);
    let mut cards = cards.iter().peekable();
    while cards.peek().is_some() {
        // A heading takes some of the first page.
        let room = flow.free();
        let is_tall = |&(card, span): &Placed| {
            let fit = setting.largest_square(card, span, room / rows as f64);
            fit < setting.least_square(card).min(setting.largest_square(card, span, room))
        };
        let (mut page, mut slots, mut height) = (Vec::<Placed>::new(), 0, room / rows as f64);
        while let Some(&card) = cards.peek() {
            let placed @ (_, span) = (card, setting.span(card));
            let is_too_wide = slots % setting.columns + span > setting.columns;
            slots =
                span + if is_too_wide { slots.next_multiple_of(setting.columns) } else { slots };
            if !page.is_empty() && (slots > binding.per_page() || is_tall(&placed)) {
                break;
            }
            cards.next();
            if is_tall(&placed) {
                (page, height) = (vec![(card, setting.columns)], room);
                break;
            }
            page.push(placed);
        }
        let fits = page.iter().map(|&(card, span)| setting.largest_square(card, span, height));
        let bands = setting.rows_at(&page, fits.fold(f64::MAX, f64::min));
        if let ([only], 1) = (&bands[..], rows) {
            // A lone puzzle looks best a little above the middle of its page.
            flow.add([Band::gap(0.4 * (room - only.height).max(0.0))]);
        }
        flow.spread(bands, f64::MAX);
        flow.turn();
    }
}
