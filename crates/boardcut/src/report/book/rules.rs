//! The page of rules, with a worked example.

use super::problem::Problem;
use crate::draw::{Card, Chapter, Figure, Part, Purpose};
use crate::error::Result;
use crate::grid::Turning;
use crate::read::{ReadOptions, read_board};
use crate::report::statement;
use crate::search::Control;
use crate::solve::Split;

const EXAMPLE: &str = "#★★#\n●###\n#●##\n####";
const PIECES: usize = 2;

/// The way of turning that the rules state: that of every puzzle, or else the freest.
pub fn usual_turning(problems: &[Problem]) -> Turning {
    let first = problems[0].turning;
    if problems.iter().all(|it| it.turning == first) { first } else { Turning::Flip }
}

/// The chapter, and the example's answer.
pub fn chapter(problems: &[Problem], control: &Control) -> Result<(Chapter, Figure)> {
    let usual = usual_turning(problems);
    let exception = match problems.iter().all(|it| it.turning == usual) {
        true => ".",
        false => ", unless a puzzle says otherwise.",
    };
    let rules = [
        Some(format!(
            "Cut each board along its lines into pieces of the same size and shape. Each puzzle says how many. \
             A piece must hold together: to touch at a corner is not enough. {}{exception}",
            statement::rule(usual).trim_end_matches('.')
        )),
        problems.iter().any(|it| it.board.has_labels()).then(|| {
            "Where a board has marks, the pieces share them equally. \
             The marks need not lie in the same place in each piece."
                .into()
        }),
        Some(match problems.iter().all(|it| it.entry.fault.is_none()) {
            true => "Every puzzle has just one answer. The answers are at the back.".into(),
            false => "A puzzle has just one answer, unless it says otherwise. The answers are at the back.".into(),
        }),
    ];
    let mut parts = Vec::from_iter(rules.into_iter().flatten().map(Part::Text));
    let (cards, solved) = example(control)?;
    parts.extend([Part::Heading("An example".into()), Part::Cards(Purpose::Step, cards)]);
    Ok((Chapter { heading: "The rules".into(), parts }, solved))
}

fn example(control: &Control) -> Result<(Vec<Card>, Figure)> {
    let board = read_board(EXAMPLE.as_bytes(), &ReadOptions::new())?.board;
    let answers = Split::new(&board, PIECES)?.uniqueness(control)?.answers;
    let solved = Figure::from(answers[0].clone()).on_own(&board);
    let text = statement::brief(&board, PIECES);
    let puzzle = Card { name: "The puzzle".into(), figure: board.into(), text, ..Card::default() };
    let answer = Card { name: "Its answer".into(), figure: solved.clone(), ..Card::default() };
    Ok((vec![puzzle, answer], solved))
}
