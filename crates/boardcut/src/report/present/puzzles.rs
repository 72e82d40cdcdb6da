//! What is said to one who sets, designs or solves a puzzle of congruent pieces.

use num_bigint::BigUint;

use super::steps::in_words;
use crate::error::{Message, Remedy};
use crate::grid::Board;
use crate::read::{write_board, write_title};
use crate::report::event::NewPuzzle;
use crate::report::finding::Task;
use crate::solve::{Difficulty, Step};
use crate::words::{comment, counted};

const UNIQUE: &str = "Unique: a complete search finds one distinct answer.";

pub fn grade(
    fixed: Option<&BigUint>,
    grade: Option<Difficulty>,
    clue: Option<&str>,
    further_rule: Option<&str>,
) -> Vec<Message> {
    let positions = fixed.filter(|&ways| *ways != 1u8.into());
    let positions =
        positions.map(|ways| format!("On paper it has {ways}, since it can lie in {ways} ways."));
    let graded = |grade: String| format!("Grade: {grade} The grades are not calibrated on people.");
    let grade = match (grade, clue) {
        _ if let Some(rule) = further_rule => {
            format!("Not graded: the grades know nothing of {rule}.")
        }
        (None, _) => {
            "Not graded: that needs a board of at most 400 cells, and the time to finish.".into()
        }
        (Some(Difficulty::Fiendish), _) => {
            graded("fiendish, since the rules alone do not solve it.".into())
        }
        (Some(grade), None) => graded(format!("{grade}.")),
        (Some(grade), Some(clue)) => graded(format!("{grade}, with this clue: \"{clue}\"")),
    };
    [UNIQUE.into()].into_iter().chain(positions).chain([grade]).map(Message::from).collect()
}

pub fn second_answer(differences: usize) -> Message {
    let cells = counted(differences, "cell");
    let doubt = format!(
        "Not unique: these two answers differ in {cells}. A new mark there may rule one out, and "
    );
    Remedy::Designer.after(doubt).then(" can place it.")
}

pub fn after_hints(board: &Board, is_unique: bool, beginning: Option<&[Step]>) -> Vec<Message> {
    let advice = beginning.map(|steps| {
        let words: String = steps.iter().map(|step| in_words(board, step) + " ").collect();
        Remedy::Steps.after(format!("To reason it out, begin here: {words}For more, ")).then(".")
    });
    let several = "There is more than one answer, and the hint is for one of them.";
    advice.into_iter().chain([if is_unique { UNIQUE } else { several }.into()]).collect()
}

impl NewPuzzle<'_> {
    pub fn heading(&self) -> String {
        let number = if self.puzzles == 1 { String::new() } else { format!(" {}", self.number) };
        format!("Puzzle{number} ({})", self.design.difficulty())
    }

    pub fn task(&self) -> Task<'_> {
        Task { clue: self.design.clue(), ..Task::new(self.design.board(), self.rules) }
    }
}

/// A board that can be read back, with its rules in a header. All else is comment.
pub fn new_puzzle(new: &NewPuzzle) -> String {
    let changes =
        new.design.changes().map(|cells| format!(", with {} changed", counted(cells, "cell")));
    let rating =
        format!("{}, from seed {}{}.", new.heading(), new.seed, changes.unwrap_or_default());
    let words = [new.title, &new.task().statement(), &rating].map(write_title).concat();
    let (gap, rules) = (if new.number > 1 { "\n" } else { "" }, comment(&new.rules.to_string()));
    format!("{gap}{words}{rules}{}", write_board(new.design.board())).trim_end().into()
}

pub fn designed(
    made: usize,
    puzzles: usize,
    seed: u64,
    shortfall: Option<&Message>,
) -> Vec<Message> {
    let lack = if made == 0 {
        "No puzzle: ".into()
    } else {
        format!("Only {made} of {puzzles} puzzles: ")
    };
    let which = if made == 1 { "It has" } else { "Each has" };
    let proof = format!("{which} one answer, proved by a complete search. The seed is {seed}.");
    let shortfall = shortfall.map(|reason| reason.clone().before(&lack).then("."));
    shortfall.into_iter().chain((made > 0).then(|| proof.into())).collect()
}

pub fn no_book(unfit: usize, puzzles: usize, has_several: bool) -> Message {
    let (all, verb) = (counted(puzzles, "puzzle"), if unfit == 1 { "has" } else { "have" });
    let fault = format!("No book: {unfit} of {all} {verb} no answer");
    match has_several {
        true => Remedy::AllowSeveral
            .after(fault + " or several. Add a mark to rule out a second answer, or ")
            .then("."),
        false => (fault + ".").into(),
    }
}
