//! The page of rules, with a worked example.

use super::layouts;
use crate::draw::{Card, Chapter, Figure, Part, Purpose};
use crate::error::Result;
use crate::grid::{Board, Turning};
use crate::report::present::statement;
use crate::report::questions::BookEntry;
use crate::search::Control;
use crate::solve::{Reasoning, Rule, Split, Step};

const EXAMPLE: &str = "#★★#\n####\n##●#\n##●#";
const PIECES: usize = 2;
/// The steps that leave room for the puzzle and its answer in two rows.
const STEPS: usize = 4;
const NOTATION: &str = "Here r2c3 means row 2, column 3. A bold line is a cut, and a grey line joins \
    cells of one piece. Twins are cells at the same spot of different pieces: here, they lie \
    opposite each other across the centre.";

/// The way of turning that the rules state: that of every puzzle, or else the freest.
pub fn usual_turning(entries: &[BookEntry]) -> Turning {
    let first = entries[0].turning;
    if entries.iter().all(|it| it.turning == first) { first } else { Turning::Flip }
}

/// The chapter, and the example's answer.
pub fn chapter(entries: &[BookEntry]) -> (Chapter, Figure) {
    let usual = usual_turning(entries);
    let exception = match entries.iter().all(|it| it.turning == usual) {
        true => ".",
        false => ", unless a puzzle says otherwise.",
    };
    let rules = [
        Some(format!(
            "Cut each board along its lines into pieces of the same size and shape. Each puzzle says how many. \
             A piece must hold together: to touch at a corner is not enough. {}{exception}",
            statement::rule(usual).trim_end_matches('.')
        )),
        entries.iter().any(|it| it.board.has_labels()).then(|| {
            "Where a board has marks, the pieces share them equally. \
             The marks need not lie in the same place in each piece."
                .into()
        }),
        entries.iter().any(|it| Figure::from(it.board.clone()).has_holes()).then(|| {
            "A pale cross or dot is a hole, which belongs to no piece.".into()
        }),
        Some(match entries.iter().all(|it| it.fault.is_none()) {
            true => "Every puzzle has just one answer. The answers are at the back.".into(),
            false => "A puzzle has just one answer, unless it says otherwise. The answers are at the back.".into(),
        }),
    ];
    let rules = Vec::from_iter(rules.into_iter().flatten());
    let mut parts = vec![Part::Text(rules[0].clone()), Part::Text(rules[1..].join(" "))];
    parts.extend(layouts::parts(entries));
    let (cards, solved) = example().expect("the example is a sound puzzle");
    parts.extend([Part::Heading("An example".into()), Part::Text(NOTATION.into())]);
    parts.push(Part::Cards(Purpose::Step, cards));
    (Chapter { heading: "The rules".into(), parts }, solved)
}

/// The puzzle, the solver's first steps, and the answer.
fn example() -> Result<(Vec<Card>, Figure)> {
    let control = &Control::new().threads(1);
    let board: Board = EXAMPLE.parse()?;
    let Reasoning { steps, clue, found, .. } = Split::new(&board, PIECES)?.reasoning(control)?;
    let card =
        |name: &str, figure, text| Card { name: name.into(), figure, text, ..Card::default() };
    let task = format!("{} {}", statement::brief(&board, PIECES), clue.unwrap_or_default());
    let mut cards = vec![card("The puzzle", Figure::from(board.clone()).noted(&[], &[]), task)];

    // A step and its copy in the other piece make one picture.
    let runs = steps.chunk_by(|_, next| next.rule == Rule::Carry);
    for (run, number) in runs.filter(|run| run[0].rule != Rule::Clue).take(STEPS).zip(1..) {
        let step = Step { scene: run[run.len() - 1].scene.clone(), ..run[0].clone() };
        let copy = if run.len() > 1 { " Do the same with their twins." } else { "" };
        cards.push(card(&format!("Step {number}"), step.figure(&board), step.text + copy));
    }
    let solved = Figure::from(found.answers[0].clone()).on_own(&board);
    let ending = "Go on in the same way, until every cell has its piece.".into();
    cards.push(card("The answer", solved.clone().noted(&[], &[]), ending));
    Ok((cards, solved))
}
