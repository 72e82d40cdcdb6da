//! Figures with their captions and titles, for a sheet or a screen.

use super::rearrangements;
use crate::draw::{Figure, Notes};
use crate::error::Result;
use crate::grid::{Board, Convention, Grid, Hint, Lights, PieceSet, Puzzle};
use crate::report::event::{Event, Finding, Found, Setting, Solved, Subject, Topic};
use crate::report::finding::{Fact, Hints};
use crate::solve::{Progress, ShapeRow, Step};
use crate::words::counted;

pub(super) const CHAPTER: &str = "Dudeney's Chessboard Problems";

/// One figure.
#[derive(Clone, Debug)]
pub struct Exhibit {
    /// Its picture.
    pub figure: Figure,
    /// There is one only if it says more than the place in the list.
    pub caption: Option<String>,
}

impl Exhibit {
    fn new(figure: impl Into<Figure>, caption: impl Into<Option<String>>) -> Self {
        Exhibit { figure: figure.into(), caption: caption.into() }
    }
}

/// The figures of an event, for a picture in which nothing else explains them.
///
/// # Errors
/// If a solution does not lie on its board.
pub fn exhibits(event: &Event) -> Result<Vec<Exhibit>> {
    Ok(match *event {
        Event::Found(ref found @ Found { setting: Setting::Design(new), .. }) => vec![
            Exhibit::new(new.design.board().clone(), new.heading()),
            Exhibit::new(found.exhibit()?.figure, "Its answer".to_owned()),
        ],
        Event::Found(ref found @ Found { setting: Setting::Chapter { number, .. }, .. }) => {
            vec![Exhibit::new(found.exhibit()?.figure, format!("no. {number}"))]
        }
        Event::Found(ref found) => vec![found.exhibit()?],
        Event::Finding(Finding(Fact::Unsolved(puzzle))) => parts(puzzle, String::new()),
        Event::Finding(Finding(Fact::Chapter(posed))) if posed.answer.is_none() => {
            parts(posed.puzzle, format!("no. {}", posed.number))
        }
        Event::Finding(Finding(Fact::Steps { board, steps, .. })) => self::steps(board, steps),
        Event::Finding(Finding(Fact::Shapes { rows, is_drawn: true, .. })) => shapes(rows),
        Event::Finding(Finding(Fact::Hints(hints))) => vec![self::hints(hints)],
        _ => Vec::new(),
    })
}

impl Found<'_> {
    /// Its figure, with the marks or colours of its board.
    ///
    /// # Errors
    /// If it does not lie on that.
    #[doc(hidden)]
    pub fn exhibit(&self) -> Result<Exhibit> {
        let bare = || match self.solved {
            Solved::Pieces(dissection) => Figure::from(dissection.clone()),
            Solved::Lights(lights) => lights.into(),
        };
        let pieces = || counted(self.dissection().map_or(0, |it| it.pieces()), "piece");
        Ok(match self.setting {
            Setting::Listed { solution, is_in_order } => {
                let place =
                    || solution.index().map(|index| format!("no. {index}")).unwrap_or_default();
                Exhibit::new(solution, (!is_in_order).then(place))
            }
            Setting::Split { board, number } => Exhibit::new(
                bare().on_own(board),
                number.map(|it| format!("{}, no. {it}", pieces())),
            ),
            Setting::Answer { board, differences } => {
                Exhibit::new(bare().on_own(board).highlight(differences), None)
            }
            Setting::Rearranged { shapes, filling, number } => {
                let cut = self.dissection().unwrap_or(filling);
                Exhibit::new(
                    Figure::pair(shapes, Some([cut, filling])),
                    rearrangements::caption(cut, number),
                )
            }
            Setting::Reasoned(board) => Exhibit::new(bare().on_own(board), "The answer".to_owned()),
            // Where labels are names, it shows those of the empty cells alone.
            Setting::Packing { puzzle, packing } => {
                let empty = packing.empty_cells(puzzle);
                let named = puzzle.naming(&empty);
                let figure = bare().within(named.as_ref().unwrap_or(&puzzle.board))?;
                Exhibit::new(figure, named.map(|_| puzzle.list(&empty)))
            }
            Setting::Unlike { board, largest } => {
                let caption = format!("{}, the largest of {}", pieces(), counted(largest, "cell"));
                Exhibit::new(bare().within(board)?, caption)
            }
            Setting::Window(lights) => Exhibit::new(bare(), symmetries(lights)),
            Setting::Design(new) => Exhibit::new(bare().on_own(new.design.board()), None),
            Setting::Drawing { figure, caption } => {
                Exhibit::new(figure.clone(), caption.map(String::from))
            }
            Setting::Chapter { .. } if self.lights().is_some() => Exhibit::new(bare(), None),
            Setting::Chapter { board, .. } => Exhibit::new(bare().on_own(board), None),
        })
    }
}

/// Each piece, with the splits that are made of it.
pub fn shapes(rows: &[ShapeRow]) -> Vec<Exhibit> {
    let exhibit = |((shape, count), number): (&ShapeRow, usize)| {
        let ways = if *count == 1u8.into() { "way" } else { "ways" };
        Exhibit::new(shape.clone(), format!("Shape {number}: {count} {ways}"))
    };
    rows.iter().zip(1..).map(exhibit).collect()
}

fn symmetries(lights: &Lights) -> String {
    match &lights.symmetries()[1..] {
        [] => "no symmetry".into(),
        [_, _, _, _, _, _, _] => "all eight symmetries".into(),
        some => Vec::from_iter(some.iter().map(|symmetry| symmetry.name())).join(", "),
    }
}

/// The board under this caption, with the pieces that are placed in advance; and then the others.
pub fn parts(puzzle: &Puzzle, caption: String) -> Vec<Exhibit> {
    let (start, board) = (puzzle.start(), puzzle.board());
    let begun = Figure::from(start.dissection().clone()).within(board).ok();
    let begun =
        begun.filter(|_| !start.pieces().is_empty()).unwrap_or_else(|| board.clone().into());
    let pieces = puzzle.pieces_left().map(|piece| Exhibit::new(piece, piece.caption()));
    [Exhibit::new(begun, caption)].into_iter().chain(pieces).collect()
}

pub fn hints(&Hints { task, given, all, are_pieces, .. }: &Hints) -> Exhibit {
    let all = counted(all, if are_pieces { "piece" } else { "straight cut" });
    let figure =
        given.iter().fold(Figure::from(task.board.clone()), |it, hint: &Hint| it.hint(hint));
    Exhibit::new(figure, format!("Hint: {} of {all}", given.len()))
}

pub fn steps(board: &Board, steps: &[Step]) -> Vec<Exhibit> {
    let exhibit = |(number, step): (usize, &Step)| {
        Exhibit::new(step.figure(board), format!("{number}. {}", step.text))
    };
    (1..).zip(steps).map(exhibit).collect()
}

impl Step {
    /// The board after this step. Its new cuts are orange, its new joins dark blue and its cells
    /// shaded. What it only supposes is dashed, and green marks show how the pieces lie.
    pub fn figure(&self, board: &Board) -> Figure {
        let sides = |it: &Progress| [it.cuts.clone(), it.joins.clone()];
        let notes = Notes {
            joins: self.scene.joins.clone(),
            old_links: self.old_links.clone(),
            links: self.links.clone(),
            fresh: sides(&self.gain),
            supposed: sides(&self.supposed),
            carriages: self.carriages.clone(),
        };
        Figure::from(board.clone()).noted(&self.scene.cuts, notes).highlight(&self.cells)
    }
}

impl Topic<'_> {
    /// The title of a picture of its figures.
    #[doc(hidden)]
    pub fn title(&self) -> String {
        self.title_with(|convention| match convention {
            Convention::Fixed => "in every position",
            Convention::Rotation => "with turned copies shown once",
            _ => "with turned and mirrored copies shown once",
        })
    }

    /// The input's own title, or else one with these words for its convention.
    pub(super) fn title_with(&self, words: fn(Convention) -> &'static str) -> String {
        let counting =
            |it| if it == Convention::Oeis { "as the OEIS counts them" } else { words(it) };
        let size = |board: &Board| format!("{}x{}", board.rows(), board.columns());
        match self.subject {
            _ if let Some(name) = self.name => name.into(),
            Subject::Listing { family, board, convention, seed } => {
                let sample =
                    seed.map(|seed| format!(": a sample by seed {seed}")).unwrap_or_default();
                format!("The {family} of {board}, {}{sample}", counting(convention))
            }
            Subject::Splits(convention) => format!("{}, {}", self.pieces(), counting(convention)),
            Subject::Rearrangements => "One shape, cut to make another".into(),
            Subject::Packings(board, rules) => {
                let sets = Vec::from_iter(rules.sets().map(PieceSet::name)).join(" and ");
                let pieces = if sets.is_empty() { "pieces" } else { &sets };
                match board.grid() {
                    Grid::Square => format!("The {pieces} in {}", size(board)),
                    grid => format!("The {pieces} in {}", counted(board.area(), grid.noun())),
                }
            }
            Subject::Unlike(board) => format!("Unlike pieces of {}", size(board)),
            Subject::Windows(board) => format!("A window of {} lights", size(board)),
            Subject::Drawings => String::new(),
            Subject::Chapter(only) => only.unwrap_or(CHAPTER).into(),
        }
    }

    /// What the pieces of a split have in common.
    pub(super) fn pieces(&self) -> &'static str {
        match self.header.map_or((false, false), |it| (it.has_any_shape, it.has_sums)) {
            (false, false) => "Congruent pieces",
            (false, true) => "Congruent pieces with equal sums",
            (true, false) => "Pieces of equal area",
            (true, true) => "Pieces with equal sums",
        }
    }

    /// Whether its rules shade every other square.
    #[doc(hidden)]
    pub fn is_chequered(&self) -> bool {
        self.header.is_some_and(|header| header.is_chequered)
    }
}
