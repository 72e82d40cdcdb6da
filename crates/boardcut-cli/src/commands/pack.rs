//! `boardcut pack`

use std::path::PathBuf;

use boardcut::{
    BigUint, Control, Convention, Error, Figure, Header, Outcome, Packing, Problem, Puzzle, Turning,
};
use clap::Args;
use serde_json::json;

use crate::args::TurningArgs;
use crate::console::Console;
use crate::failure::{Result, Status};
use crate::gallery::{Exhibit, Gallery, statement};
use crate::input::{BoardArgs, NamedPuzzle, PieceArgs};
use crate::solving::{SolveArgs, Solver, Visitor};

const EXAMPLES: &str = "\
A puzzle file:
  board            or 'board 6x10'; letters are colours that must match
  ####
  ####

  piece L x2       x2 two copies, x0..1 optional, x* any number
  #..
  ###

  Also: 'pieces pentominoes'; 'empty x4' for cells left empty; and 'placed', above a picture of
  the board with the names of the pieces that are there from the start.

Examples:
  boardcut pack 6x10 --piece-set pentominoes --count
  boardcut pack 8x8 --piece-set pentominoes --allow-empty --limit 4 -o four.svg
  boardcut dudeney 294 --save sentence.txt && boardcut pack sentence.txt --no-flip";

/// Fit given pieces into a board
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Pack {
    /// A file, - for standard input, or with --piece-set a size such as 6x10
    puzzle: PathBuf,
    #[command(flatten)]
    pieces: PieceArgs,
    #[command(flatten)]
    turning: TurningArgs,
    #[command(flatten)]
    solving: SolveArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

struct Packer<'a> {
    pack: boardcut::Pack<'a>,
    puzzle: &'a Puzzle,
}

impl Pack {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let NamedPuzzle { puzzle, title } =
            self.reading.read_either(&self.puzzle, true, console)?;
        let (turning, mut header) = (self.turning.turning(), Header::new(Problem::Packing));
        (header.turning, header.piece_set, header.allows_empty) =
            (turning, self.pieces.piece_set, self.pieces.allow_empty);
        header.needs_board = !puzzle.pieces().is_empty() || puzzle.may_leave_cells();
        if self.solving.is_chequered() && !statement::has_labels(puzzle.board()) {
            console.notice("--chequered only shades the picture; for colours that must match, type the board in w and b.")?;
        }
        let puzzle = self.pieces.complete(puzzle)?;
        let packer =
            Packer { pack: boardcut::Pack::new(&puzzle)?.turning(turning), puzzle: &puzzle };

        let pieces = self.pieces.piece_set.map_or("pieces", |set| set.name());
        let (rows, columns) = (puzzle.board().rows(), puzzle.board().columns());
        let mut job = self
            .solving
            .start(&title.unwrap_or(format!("The {pieces} in {rows}x{columns}")), console)?;
        if let Some(gallery) = &mut job.gallery {
            gallery.declare(header);
            let figures = statement::parts(&puzzle).into_iter().map(|(figure, _)| figure);
            gallery.pose("", &statement::pack(&puzzle, turning), figures);
        }
        let outcome = job.search(&packer, console)?;
        let mut fields = json!({});
        if outcome.fixed() == Some(&BigUint::ZERO) {
            let reason = job
                .watch
                .run("trying again, with turning over", |control| packer.pack.reason(control))?;
            fields["reason"] = reason.into();
        }
        let subject =
            if turning == Turning::NoFlip { "Packings, not turned over" } else { "Packings" };
        job.finish(Some(&outcome), subject, fields, console)
    }
}

impl Solver for Packer<'_> {
    type Solution = Packing;

    fn count(&self, control: &Control) -> std::result::Result<Outcome, Error> {
        self.pack.count(control)
    }

    fn solve(
        &self,
        convention: Convention,
        control: &Control,
        visit: Visitor<Packing>,
    ) -> std::result::Result<Outcome, Error> {
        self.pack.solve(convention, control, visit)
    }

    fn show(&self, packing: Packing, gallery: &mut Gallery, console: &mut Console) -> Result<()> {
        let dissection = packing.dissection();
        let names = packing.pieces().iter().map(|&piece| self.puzzle.pieces()[piece].name());
        let details = console.json.then(|| json!({ "names": names.collect::<Vec<_>>() }));
        let figure = Figure::from(dissection.clone()).within(self.puzzle.board())?;
        gallery
            .show(Exhibit { figure, dissection: Some(dissection), caption: None, details }, console)
    }
}
