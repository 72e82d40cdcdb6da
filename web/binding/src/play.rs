//! Puzzles to play: setting one out, judging an attempt, and hints.

use boardcut::dudeney::Dudeney;
use boardcut::report::ReviewRequest;
use boardcut::report::play::{Advice, Attempt, Game, Giveaways, Goal, Judgement, Layout};
use serde::{Deserialize, Serialize};

use crate::board::Given;
use crate::questions::Asked;
use crate::screen::{control, svg};
use crate::{Failure, Result};

/// More would not fit a phone as cells to touch.
const MAX_SIDE: f64 = 30.0;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Puzzle {
    Dudeney(u32),
    Split(Asked<ReviewRequest>),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Table {
    layout: Layout,
    given: Vec<Given>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Find {
    cuts: Vec<usize>,
    svg: String,
}

impl Puzzle {
    fn game(self) -> Result<Game> {
        let game = match self {
            Puzzle::Split(Asked { source, request, .. }) => {
                Game::split(source.read()?, request.pieces, request.turning)?
            }
            Puzzle::Dudeney(number) => {
                let game = Dudeney::get(number).and_then(|puzzle| puzzle.game().ok());
                let unknown =
                    format!("there is no puzzle {number} to play; choose one from the menu");
                game.ok_or(Failure::bad(unknown))?
            }
        };
        let mut corners = game.layout().tiles.iter().flat_map(|tile| &tile.corners);
        if corners.any(|&(x, y)| x.max(y) > MAX_SIDE) {
            return Err(Failure::bad(format!(
                "a board to play may have sides of up to {MAX_SIDE}"
            )));
        }
        Ok(game)
    }
}

pub fn table(puzzle: Puzzle) -> Result<Table> {
    let game = puzzle.game()?;
    Ok(Table { layout: game.layout().clone(), given: Given::all(game.source()) })
}

pub fn goal(puzzle: Puzzle) -> Result<Goal> {
    Ok(puzzle.game()?.goal(&control())?)
}

pub fn judge((puzzle, goal, attempt): (Puzzle, Goal, Attempt)) -> Result<Judgement> {
    Ok(puzzle.game()?.judge(&goal, &attempt)?)
}

pub fn advice((puzzle, attempt): (Puzzle, Attempt)) -> Result<Advice> {
    Ok(puzzle.game()?.advice(&attempt, &control())?)
}

/// The sound ones among the finds of a hunt, with their pictures.
pub fn finds((puzzle, finds): (Puzzle, Vec<Vec<usize>>)) -> Result<Vec<Find>> {
    let game = puzzle.game()?;
    let find = |cuts: Vec<usize>| Ok(Find { svg: svg(game.figure(&cuts))?, cuts });
    game.sound_finds(finds).into_iter().map(find).collect()
}

pub fn hints((puzzle, attempt): (Puzzle, Attempt)) -> Result<Giveaways> {
    Ok(puzzle.game()?.giveaways(&attempt, &control())?)
}
