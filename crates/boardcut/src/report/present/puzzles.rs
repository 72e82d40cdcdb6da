//! What is said to one who sets, designs or solves a puzzle of congruent pieces.

use num_bigint::BigUint;

use crate::error::{Message, Remedy};
use crate::grid::{Board, Grid};
use crate::read::{write_board, write_title};
use crate::report::event::NewPuzzle;
use crate::report::finding::Task;
use crate::solve::{Difficulty, Rule, Step};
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

/// The steps of a whole explanation are comments, so that the answer below them can be read back.
pub fn steps(board: &Board, steps: &[Step], is_hint: bool) -> Option<String> {
    let line = |(number, step): (usize, &Step)| {
        let words = format!("{number}. [{}] {}", step.rule, in_words(board, step));
        if is_hint { words } else { comment(&words) }.trim_end().to_owned()
    };
    (!steps.is_empty()).then(|| Vec::from_iter((1..).zip(steps).map(line)).join("\n"))
}

/// A step for a reader who has no picture of it. A long list is cut short, since JSON has it whole.
fn in_words(board: &Board, step: &Step) -> String {
    const MOST: usize = 4;
    // Hexagons are typed with a space between them.
    let spacing = if board.grid() == Grid::Hexagon { 2 } else { 1 };
    let name = |&(row, column): &(usize, usize)| format!("r{}c{}", row + 1, column / spacing + 1);
    let pairs = |all: &[[_; 2]]| {
        Vec::from_iter(all.iter().map(|[a, b]| format!("{}-{}", name(a), name(b))))
    };
    let lists = [
        ("Shaded", Vec::from_iter(step.cells.iter().map(name))),
        ("Cut", pairs(&step.gain.cuts)),
        ("Join", pairs(&step.gain.joins)),
        ("Dotted", pairs(&step.links)),
    ];
    let lists = lists
        .into_iter()
        .filter(|it| !it.1.is_empty() && (step.rule != Rule::Mistake || it.0 == "Shaded"));
    let room = MOST.max(10 / lists.clone().count().max(1));
    let list = |(heading, all): (&str, Vec<String>)| {
        format!(
            " {heading}: {}{}",
            all[..all.len().min(room)].join(","),
            if all.len() > room { ",…" } else { "." }
        )
    };
    step.text.clone() + &String::from_iter(lists.map(list))
}

/// Why the steps go no further, if that needs saying.
pub fn impasse(steps: &[Step], is_unique: bool) -> Option<String> {
    let text = match (is_unique, steps) {
        (true, []) => "There is no step left: it is solved.",
        (false, []) => "There is more than one answer, and no rule applies.",
        (true, [.., Step { layout: Some(layout), is_rung: false, .. }]) => {
            return Some(format!(
                "This builds on how the pieces lie: {layout}. The whole explanation shows why."
            ));
        }
        _ if is_unique || steps.iter().any(|step| step.rule == Rule::Mistake) => return None,
        _ => "There is more than one answer, so the rules go only so far.",
    };
    Some(text.into())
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
    let fault = format!("No book: {unfit} of {} cannot be set.", counted(puzzles, "puzzle"));
    match has_several {
        true => Remedy::AllowSeveral
            .after(fault + " Add a mark to rule out a second answer, or ")
            .then("."),
        false => fault.into(),
    }
}
