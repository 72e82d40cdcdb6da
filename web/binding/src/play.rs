//! Puzzles to play: designing one, posing it with its hints, and judging a colouring.

use boardcut::dudeney::Dudeney;
use boardcut::grid::{Dissection, Header, Hint, Problem};
use boardcut::read::{self, Answers};
use boardcut::report::{self, Audience, CheckedDrawing, Designed, Exhibit, Query, Rows, statement};
use boardcut::search::Control;
use boardcut::solve::Designer;
use serde::{Deserialize, Serialize};

use crate::puzzle::{Diagram, Source};
use crate::screen::Screen;
use crate::solve::turning;
use crate::{Failure, Result};

/// More would not fit a phone as squares to touch.
const MAX_SIDE: usize = 30;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Commission {
    source: Source,
    pieces: usize,
    marks: Option<String>,
    seed: u64,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Game {
    Dudeney { number: u32 },
    Split { source: Source, pieces: usize, flip: bool },
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Posed {
    title: String,
    statement: String,
    #[serde(flatten)]
    diagram: Diagram,
    pieces: usize,
    only_answer: bool,
    cut_hints: Vec<Hint>,
    piece_hints: Vec<Hint>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Judge {
    game: Game,
    /// The player's pieces, as a drawing.
    drawing: String,
}

/// Keeps the first answer.
struct First(Option<Dissection>);

impl Audience for First {
    fn show(&mut self, exhibit: Exhibit) -> boardcut::error::Result<()> {
        if let Some(Rows::Pieces(answer)) = exhibit.rows {
            self.0.get_or_insert_with(|| answer.clone());
        }
        Ok(())
    }
}

impl Commission {
    pub fn run(&self, control: &Control) -> Result<Designed> {
        let designer = Designer::new(self.source.read()?.puzzle.board(), self.pieces)?;
        let designer =
            self.marks.iter().try_fold(designer.seed(self.seed), |it, marks| it.marks(marks))?;
        let designed =
            report::design(designer, None, 1, control, &mut Screen::after(u64::MAX))?.data;
        designed.search.reason.clone().map_or(Ok(designed), |reason| Err(Failure::Bad(reason)))
    }
}

impl Game {
    fn set_up(&self) -> Result<(read::Source, Query, Option<&'static Dudeney>)> {
        let (mut query, mut rules) = (Query::default(), Header::default());
        match *self {
            Game::Split { ref source, pieces, flip } => {
                rules.turning = turning(flip);
                (query.rules, query.pieces) = (rules, Some(pieces));
                Ok((source.read()?, query, None))
            }
            Game::Dudeney { number } => {
                let unknown =
                    format!("there is no puzzle {number} to play; choose one from the menu");
                let dudeney = Dudeney::get(number).filter(|it| it.problem != Problem::Parity);
                let dudeney = dudeney.ok_or(Failure::Bad(unknown))?;
                (query.rules, query.pieces) = (dudeney.rules(), dudeney.pieces);
                Ok((dudeney.puzzle()?.into(), query, Some(dudeney)))
            }
        }
    }

    /// Solves the puzzle, for its hints.
    pub fn pose(&self, control: &Control) -> Result<Posed> {
        let (source, mut query, dudeney) = self.set_up()?;
        let (board, mut first, mut only_answer) = (source.puzzle.board(), First(None), false);
        if board.rows().max(board.columns()) > MAX_SIDE {
            return Err(Failure::Bad(format!(
                "a board to play may have sides of up to {MAX_SIDE}"
            )));
        }
        (query.limit, query.convention) = (Some(1), boardcut::grid::Convention::Fixed);
        match query.rules.problem {
            Problem::Unlike => drop(report::unlike(&source, &query, control, &mut first)?),
            Problem::Packing => drop(report::pack(&source, &query, control, &mut first)?),
            _ => {
                let search = report::unique(&source, &query, control, &mut first)?.data.search;
                only_answer = search.fixed == Some(1.into());
            }
        }
        let answer =
            first.0.ok_or(Failure::Bad("this puzzle has no answer; Solve says why".into()))?;
        let (title, statement) = match dudeney {
            Some(it) => (format!("No. {}: {}", it.number, it.title), it.statement.into()),
            None => (
                format!("{} pieces alike", answer.pieces()),
                statement::split(board, query.pieces, query.rules.turning),
            ),
        };
        let (cut_hints, piece_hints) = (Hint::stretches(&answer), Hint::pieces(&answer));
        let (diagram, pieces) = (Diagram::new(&source)?, answer.pieces());
        Ok(Posed { title, statement, diagram, pieces, only_answer, cut_hints, piece_hints })
    }
}

impl Judge {
    pub fn run(&self) -> Result<Vec<CheckedDrawing>> {
        let (source, query, _) = self.game.set_up()?;
        let answers = Answers::new("the colouring", &*self.drawing)?;
        let mut verdicts = Verdicts(Vec::new());
        report::check(&answers, Some(&source.puzzle), query.rules, &mut verdicts)?;
        Ok(verdicts.0)
    }
}

struct Verdicts(Vec<CheckedDrawing>);

impl Audience for Verdicts {
    fn verdict(&mut self, drawing: CheckedDrawing) -> boardcut::error::Result<()> {
        self.0.push(drawing);
        Ok(())
    }
}
