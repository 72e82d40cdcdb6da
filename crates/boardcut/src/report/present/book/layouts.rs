//! The part of the rules that shows each way in which the pieces of the book's puzzles lie.

use std::collections::BTreeSet;

use crate::draw::{Card, Part, Purpose};
use crate::report::questions::BookEntry;
use crate::solve::Arrangement;

const ADVICE: &str = "If a puzzle does not say how its pieces lie, find that out first. Try each \
    way below: take a cell in a corner, or one that juts out, and see where it would have to go.";

pub fn parts(entries: &[BookEntry]) -> Vec<Part> {
    let own = |it: &BookEntry| Some(Arrangement::of(&it.board, it.solution.as_ref()?, it.turning));
    let needed = BTreeSet::from_iter(entries.iter().filter_map(own).flatten());
    let cards = Vec::from_iter(needed.into_iter().filter_map(card));
    if cards.is_empty() {
        return Vec::new();
    }
    let heading = Part::Heading("How the pieces can lie".into());
    vec![heading, Part::Text(ADVICE.into()), Part::Cards(Purpose::Layout, cards)]
}

fn card(arrangement: Arrangement) -> Option<Card> {
    let (name, text) = match arrangement {
        Arrangement::Cycle(2) => {
            ("Half turn", "Turn the board upside down, and the two pieces change places.")
        }
        Arrangement::Cycle(3) => {
            ("Three blades", "Give the board a third of a turn, and each piece lands on the next.")
        }
        Arrangement::Cycle(4) => {
            ("Pinwheel", "Give the board a quarter turn, and each piece lands on the next.")
        }
        Arrangement::Cycle(_) => {
            ("Six blades", "Give the board a sixth of a turn, and each piece lands on the next.")
        }
        Arrangement::TwoRectangles => (
            "Two rectangles",
            "Each is halved by a half turn. The second copies the first, or mirrors it.",
        ),
        Arrangement::Slide => ("Slide", "One piece slides onto another, without turning."),
        Arrangement::Swing => {
            ("Swing", "One piece turns onto another, about a point that may be anywhere.")
        }
        Arrangement::Flip => ("Flip", "One piece is turned over, and then fits on another."),
    };
    let figure = arrangement.example()?.into();
    Some(Card { name: name.into(), figure, text: text.into(), ..Card::default() })
}
