//! The verdict on a player's attempt, with its pieces called by their colours.

use serde::Serialize;

use super::game::{Attempt, Game, Goal};
use crate::error::Result;
use crate::grid::{Dissection, Isometry, Problem};
use crate::solve::{Fault, check};
use crate::words::{capitalised, counted};

/// More faults than this would bury the first.
const MOST_REASONS: usize = 2;

/// How far an attempt has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// The player seems to be at work still, so the verdict can wait until it is asked for.
    Unfinished,
    /// It is finished, and no answer.
    Wrong,
    /// It is an answer that the player has found before.
    Repeated,
    /// It is an answer.
    Right,
}

/// What to tell a player.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Judgement {
    /// The outcome.
    pub standing: Standing,
    /// The same in a few words.
    pub heading: String,
    /// Sentences that say why.
    pub reasons: Vec<String>,
    /// The cells of the pieces at fault.
    pub tiles: Vec<usize>,
    /// In a hunt, the cuts of a new way, to be added to the attempt's `finds`.
    pub find: Option<Vec<usize>>,
    /// In a hunt, the place of this way among the finds.
    pub place: Option<usize>,
}

impl Judgement {
    fn new(standing: Standing, heading: impl Into<String>, reasons: Vec<String>) -> Self {
        let heading = heading.into();
        Judgement { standing, heading, reasons, tiles: Vec::new(), find: None, place: None }
    }
}

impl Game {
    /// Says whether an attempt reaches the goal and, if not, why.
    ///
    /// # Errors
    /// As [`check`](crate::solve::check()).
    pub fn judge(&self, goal: &Goal, attempt: &Attempt) -> Result<Judgement> {
        let own = self.weigh(goal, attempt, &attempt.cuts)?;
        if attempt.hinted.is_empty() || own.standing != Standing::Unfinished {
            return Ok(own);
        }
        let helped = self.weigh(goal, attempt, &[&attempt.cuts[..], &attempt.hinted].concat())?;
        Ok(if helped.standing == Standing::Right { helped } else { own })
    }

    fn weigh(&self, goal: &Goal, attempt: &Attempt, drawn: &[usize]) -> Result<Judgement> {
        let pieces = self.patches(attempt, drawn);
        let (count, cuts) = (pieces.pieces(), self.layout.cuts(&pieces));
        let has_loose_cut = drawn.iter().any(|side| cuts.binary_search(side).is_err());
        let mut faults = check(&pieces, Some(&self.source.puzzle), self.rules)?.faults;
        if count == goal.pieces && faults.is_empty() && !has_loose_cut {
            return Ok(self.praise(goal, attempt, cuts));
        }

        let wants_most = self.rules.problem == Problem::Unlike;
        let tiles = 0..self.layout.tiles.len();
        let coloured = tiles.clone().filter(|&tile| attempt.colour(tile).is_some()).count();
        let is_cut_out = coloured == 0 && count == goal.pieces && !has_loose_cut && !wants_most;
        let is_finished = coloured == tiles.len() || is_cut_out;
        let (mut reasons, have) = (Vec::new(), counted(count, "piece"));
        let mut strays = Vec::new();
        if count == 1 && goal.pieces > 1 {
            reasons.push("The board is still in one piece.".into());
            faults.clear();
        } else if wants_most && faults.is_empty() && count < goal.pieces {
            reasons.push(format!("You have {have}, no two alike. More can be done."));
        } else if !wants_most && count != goal.pieces {
            reasons.push(format!("You have {have}, and there should be {}.", goal.pieces));
            if let Some((colour, parts)) = self.scattered(attempt, &pieces, goal) {
                let number = parts.len() + 1;
                reasons.push(format!("The {colour} cells are in {number} separate parts."));
                strays = parts;
            }
            // The rest of the board is no piece yet, and the marks cannot be shared yet.
            let is_coloured = |fault: &Fault| self.colour(attempt, fault.cell).is_some();
            faults.retain(|it| self.pieces.is_none() && it.piece.is_some() && is_coloured(it));
        }
        if has_loose_cut {
            reasons.push("A cut ends inside a piece: finish it, or rub it out.".into());
        }
        faults.truncate(MOST_REASONS);
        reasons.extend(faults.iter().map(|fault| self.reword(fault, &pieces, attempt)));
        let is_at_fault = |&tile: &usize| {
            let (row, column) = self.layout.tiles[tile].cell;
            let piece = pieces.piece_at(row, column);
            faults.iter().any(|fault| fault.piece == piece)
                || piece.is_some_and(|piece| strays.contains(&piece))
        };
        let standing = if is_finished { Standing::Wrong } else { Standing::Unfinished };
        let tiles = tiles.filter(is_at_fault).collect();
        Ok(Judgement { tiles, ..Judgement::new(standing, "Not yet", reasons) })
    }

    /// If there are too many pieces, the colour of the smallest that shares its colour, and all the
    /// pieces of that colour but the largest.
    fn scattered(
        &self,
        attempt: &Attempt,
        pieces: &Dissection,
        goal: &Goal,
    ) -> Option<(&'static str, Vec<usize>)> {
        let cells = pieces.cells();
        if cells.len() <= goal.pieces {
            return None;
        }
        let colour = |piece: usize| self.colour(attempt, cells[piece][0]);
        let mut by_size = Vec::from_iter(0..cells.len());
        by_size.sort_by_key(|&piece| cells[piece].len());
        by_size.iter().filter_map(|&piece| colour(piece)).find_map(|name| {
            let mut parts = by_size.clone();
            parts.retain(|&piece| colour(piece) == Some(name));
            parts.pop();
            (!parts.is_empty()).then_some((name, parts))
        })
    }

    fn praise(&self, goal: &Goal, attempt: &Attempt, cuts: Vec<usize>) -> Judgement {
        let Some(ways) = goal.ways else {
            let most = format!("{} is the most that there can be.", goal.pieces);
            let reasons = Vec::from_iter((self.rules.problem == Problem::Unlike).then_some(most));
            return Judgement::new(Standing::Right, "Solved!", reasons);
        };
        let repeat = self.repeat(&cuts, &attempt.finds);
        let place = repeat.map_or(attempt.finds.len(), |(place, _)| place);
        let number = place + 1;
        let how = match repeat {
            Some((_, Isometry::IDENTITY)) => Some("again"),
            Some((_, symmetry)) if symmetry.turn.is_mirror() => Some("seen in a mirror"),
            Some(_) => Some("turned round"),
            None => None,
        };
        let judgement = match how {
            Some(how) => {
                let reason = format!("It is your no. {number}, {how}.");
                Judgement::new(Standing::Repeated, "You have that one", vec![reason])
            }
            None if number == ways => {
                let heading = format!("Solved! You have found all {ways} ways.");
                Judgement::new(Standing::Right, heading, Vec::new())
            }
            None => {
                let heading = format!("A new way! That makes {number} of {ways}.");
                Judgement::new(Standing::Right, heading, Vec::new())
            }
        };
        Judgement { find: repeat.is_none().then_some(cuts), place: Some(place), ..judgement }
    }

    fn colour(&self, attempt: &Attempt, cell: (usize, usize)) -> Option<&'static str> {
        attempt.colour(self.layout.place(cell)?)
    }

    /// A checker calls the player's pieces by their numbers, which are nowhere to be seen.
    fn reword(&self, fault: &Fault, pieces: &Dissection, attempt: &Attempt) -> String {
        let colours = Vec::from_iter(pieces.cells().iter().map(|it| self.colour(attempt, it[0])));
        let describe = |piece: usize| match colours[piece] {
            Some(colour) if colours.iter().filter(|&&it| it == Some(colour)).count() == 1 => {
                format!("the {colour} piece")
            }
            Some(colour) if fault.piece == Some(piece) => format!("the {colour} piece"),
            Some(colour) => format!("one of the {colour} pieces"),
            None if fault.piece == Some(piece) => "the uncoloured piece".into(),
            None => "another piece".into(),
        };
        capitalised(&fault.worded(describe)) + "."
    }
}
