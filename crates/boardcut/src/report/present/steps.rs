//! Steps of reasoning, for a reader who has no picture of them.

use crate::grid::{Board, Carriage, Grid, Manner, Square};
use crate::solve::{Rule, Step};
use crate::words::comment;

/// A list that the reader need not draw is cut short after so many cells or sides.
const LONGEST_LIST: usize = 8;

/// The steps of a whole explanation are comments, so that the answer below them can be read back.
/// Each is followed by its proof.
pub fn lines(board: &Board, steps: &[Step], is_hint: bool) -> Option<String> {
    let mut lines = Vec::new();
    for (number, step) in (1..).zip(steps) {
        lines.push(format!("{number}. [{}] {}", step.rule, in_words(board, step)));
        lines.extend(green_marks(board, step));
        for (part, why) in (1..).zip(&step.why).filter(|_| !is_hint) {
            lines.push(format!("   {number}.{part}. {}", in_words(board, why)));
            lines.extend(green_marks(board, why));
        }
    }
    let shown = |line: &String| if is_hint { format!("{line}\n") } else { comment(line) };
    (!steps.is_empty()).then(|| String::from_iter(lines.iter().map(shown)).trim_end().into())
}

/// The sentences of a step, and then what its picture would show.
pub fn in_words(board: &Board, step: &Step) -> String {
    let name = |&cell: &Square| name(board, cell);
    let sides = |all: &[[Square; 2]]| {
        Vec::from_iter(all.iter().map(|[a, b]| format!("{}-{}", name(a), name(b))))
    };
    let mut lists = vec![("Shaded", shortened(step.cells.iter().map(name).collect()))];
    if step.rule != Rule::Mistake {
        lists.extend([
            ("Cut", sides(&step.gain.cuts)),
            ("Join", sides(&step.gain.joins)),
            ("Dotted", sides(&step.links)),
            ("Linked already", shortened(sides(&step.old_links))),
        ]);
    }
    if step.rule == Rule::Trial {
        lists.push(("Dashed cuts", shortened(sides(&step.supposed.cuts))));
        lists.push(("Dashed joins", shortened(sides(&step.supposed.joins))));
    }
    let lists = lists.into_iter().filter(|(_, all)| !all.is_empty());
    let lists = lists.map(|(heading, all)| format!(" {heading}: {}.", all.join(",")));
    step.text.clone() + &String::from_iter(lists)
}

fn shortened(mut list: Vec<String>) -> Vec<String> {
    if list.len() > LONGEST_LIST {
        list.truncate(LONGEST_LIST);
        list.push("etc".into());
    }
    list
}

/// Hexagons are typed in every other column. Their names count hexagons instead, and so have
/// another letter than the names of typed columns.
fn name(board: &Board, (row, column): Square) -> String {
    match board.grid() {
        Grid::Hexagon => format!("r{}h{}", row + 1, column / 2 + 1),
        _ => format!("r{}c{}", row + 1, column + 1),
    }
}

fn green_marks(board: &Board, step: &Step) -> Option<String> {
    step.cites_motions.then(|| format!("   The green marks: {}.", motions(board, step)))
}

/// Such as "r1c1 goes to r4c4 by a half turn".
fn motions(board: &Board, step: &Step) -> String {
    let motion = |&Carriage { cells, manner }: &Carriage| {
        let mirror = |slope| match slope {
            0 => "a level line".into(),
            90 => "an upright line".into(),
            ..90 => format!("a line that falls to the right at {slope} degrees"),
            _ => format!("a line that rises to the right at {} degrees", 180 - slope),
        };
        let manner = match manner {
            Manner::Slide => "a slide".into(),
            Manner::Turn(180) => "a half turn".into(),
            Manner::Turn(degrees @ ..180) => format!("a clockwise turn of {degrees} degrees"),
            Manner::Turn(degrees) => format!("an anticlockwise turn of {} degrees", 360 - degrees),
            Manner::Reflection(slope) => format!("a flip over {}", mirror(slope)),
            Manner::Glide(slope) => format!("a flip over {} and a slide along it", mirror(slope)),
        };
        let [from, to] = cells.map(|cell| name(board, cell));
        format!("{from} goes to {to} by {manner}")
    };
    Vec::from_iter(step.carriages.iter().map(motion)).join("; ")
}

/// What the last step relies on, or why the steps go no further, if that needs saying.
pub fn ending(board: &Board, steps: &[Step], is_unique: bool) -> Option<String> {
    let text = match (is_unique, steps) {
        (true, []) => "There is no step left: it is solved.",
        (false, []) => "There is more than one answer, and no rule applies.",
        (true, [.., step @ Step { layout: Some(layout), is_rung: false, .. }]) => {
            return Some(format!(
                "This builds on how the pieces lie: {layout}. That is, {}. The whole explanation shows why.",
                motions(board, step)
            ));
        }
        _ if is_unique || steps.iter().any(|step| step.rule == Rule::Mistake) => return None,
        _ => "There is more than one answer, so reasoning cannot finish the puzzle.",
    };
    Some(text.into())
}
