//! The page of rules, and that of the worked example.

use super::{example, layouts};
use crate::draw::{Card, Chapter, Figure, Part, Purpose};
use crate::error::Result;
use crate::grid::{Board, Turning};
use crate::report::present::statement;
use crate::report::questions::BookEntry;
use crate::search::Control;
use crate::solve::{Reasoning, Split};

const PIECES: usize = 2;
/// The steps that leave room for the puzzle and its answer on one page.
const STEPS: usize = 4;
const NOTATION: &str = "A bold line is a cut, and a grey line joins cells of one piece. \
    The ring is the point about which one piece turns onto the other.";

/// The way of turning that the rules state: that of every puzzle, or else the freest.
pub fn usual_turning(entries: &[BookEntry]) -> Turning {
    let first = entries[0].turning;
    if entries.iter().all(|it| it.turning == first) { first } else { Turning::Flip }
}

/// The chapters, and the example's answer.
pub fn chapters(entries: &[BookEntry]) -> (Vec<Chapter>, Figure) {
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
    let (cards, solved) = example(entries).expect("the example is a sound puzzle");
    let steps = vec![Part::Text(NOTATION.into()), Part::Cards(Purpose::Step, cards)];
    let chapter = |heading: &str, parts| Chapter { heading: heading.into(), parts };
    (vec![chapter("The rules", parts), chapter("An example", steps)], solved)
}

/// The puzzle, the solver's first steps, and the answer. It has the same marks as the book's own puzzles.
fn example(entries: &[BookEntry]) -> Result<(Vec<Card>, Figure)> {
    let control = &Control::new().threads(1);
    let mut board: Board = example::example(entries.iter().map(|it| &it.board)).parse()?;
    if let Some(marks) = entries.iter().find_map(|it| it.board.labels.get(..board.labels.len())) {
        board = Board::new(board.cells, marks.into());
    }
    let Reasoning { steps, clue, found, .. } = Split::new(&board, PIECES)?.reasoning(control)?;
    let card =
        |name: &str, figure, text| Card { name: name.into(), figure, text, ..Card::default() };
    let task = format!("{} {}", statement::brief(&board, PIECES), clue.unwrap_or_default());
    let mut cards = vec![card("The puzzle", Figure::from(board.clone()), task)];

    for (step, number) in steps.iter().filter(|it| it.is_drawn()).take(STEPS).zip(1..) {
        cards.push(card(&format!("Step {number}"), step.figure(&board), step.text.clone()));
    }
    let solved = Figure::from(found.answers[0].clone()).on_own(&board);
    let ending = "Go on in the same way, until every cell has its piece.".into();
    cards.push(card("The answer", solved.clone(), ending));
    Ok((cards, solved))
}
