//! `boardcut check`

mod report;

use std::path::PathBuf;

use boardcut::{Board, Drawing, Header, Problem, Puzzle, Turning};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::args::TurningArgs;
use crate::console::{Console, counted};
use crate::failure::{Failure, Result, Status};
use crate::input::{Answers, BoardArgs, PieceArgs};
use report::{CURE, Finding, describe_congruent, report};

const EXAMPLES: &str = "\
Examples:
  printf 'AAB\\nD.B\\nDCC\\n' | boardcut check -
  boardcut check answer.txt --board lions.txt --no-flip
  boardcut list quarters 7 | boardcut check -
  boardcut check answer.txt --as packing --board sentence.txt --no-flip
  boardcut unlike 8x8 --chequered | boardcut check -";

/// Check a drawing: congruent or unlike pieces, a packing, or closed lights
///
/// A drawing has one letter for each piece, or walls between them. Blank lines separate several.
/// The header that a solver prints gives the kind and the rules.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A file, or - for standard input
    drawing: PathBuf,
    /// What the drawing should be [default: as its header says, or congruent]
    #[arg(long = "as", value_enum, value_name = "KIND")]
    kind: Option<Kind>,
    /// The board with its marks or colours, or for a packing the puzzle
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    #[command(flatten)]
    turning: TurningArgs,
    /// For unlike pieces: colour the board like a chessboard
    #[arg(long, aliases = ["checkered", "checkerboard"])]
    chequered: bool,
    /// For closed lights: a corner light alone is a diagonal too
    #[arg(long)]
    corner_diagonals: bool,
    #[command(flatten)]
    pieces: PieceArgs,
    /// Accepted for the sake of scripts: checking needs only one
    #[arg(long, value_name = "N", hide = true)]
    threads: Option<u16>,
    #[command(flatten)]
    reading: BoardArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Pieces of one size and shape
    Congruent,
    /// Pieces of which no two are alike
    Unlike,
    /// The pieces of a puzzle, fitted into its board
    Packing,
    /// X for a closed light, with an even number open on every line
    Parity,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let answers = Answers::read(&self.drawing, self.board.as_deref())?;
        let rules = self.rules(answers.header)?;
        let puzzle = match &self.board {
            Some(path) if rules.problem == Problem::Packing => {
                Some(self.reading.read_either(path, true, console)?.puzzle)
            }
            Some(path) => Some(Puzzle::new(self.reading.read(path, console)?.board)),
            None => None,
        };
        let fields = json!({ "as": rules.problem.to_string(), "partial": is_partial(puzzle.as_ref(), rules) });
        if rules.problem != Problem::Parity {
            let drawings = answers.drawings()?.all;
            return report(
                drawings.iter().map(|drawing| judge(drawing, puzzle.as_ref(), rules)),
                fields,
                console,
            );
        }
        let findings = answers.windows()?.all.into_iter().map(|(line, lights)| {
            let board = puzzle.as_ref().map(Puzzle::board);
            let verdict = boardcut::check_parity(&lights, board, rules.has_corner_diagonals);
            let closed = counted(lights.closed(), "light");
            let praise =
                format!("Sound: with {closed} closed, every line has an even number open.");
            Ok(Finding { line, verdict, praise, dissection: None })
        });
        report(findings, fields, console)
    }

    /// The header's rules, if it is of the kind asked for, and those of the flags.
    fn rules(&self, header: Option<Header>) -> Result<Header> {
        let problem = self.kind.map(|kind| match kind {
            Kind::Congruent => Problem::Congruent,
            Kind::Unlike => Problem::Unlike,
            Kind::Packing => Problem::Packing,
            Kind::Parity => Problem::Parity,
        });
        let header =
            header.filter(|header| problem.is_none_or(|problem| problem == header.problem));
        let mut rules = header.unwrap_or(Header::new(problem.unwrap_or_default()));
        for (is_given, flag, kind) in [
            (self.chequered, "--chequered", Problem::Unlike),
            (self.corner_diagonals, "--corner-diagonals", Problem::Parity),
            (self.pieces.piece_set.is_some(), "--piece-set", Problem::Packing),
            (self.pieces.allow_empty, "--allow-empty", Problem::Packing),
        ] {
            if is_given && kind != rules.problem {
                return Err(Failure::bad_request(format!("{flag} goes with --as {kind}")));
            }
        }
        if self.turning.turning() == Turning::NoFlip {
            rules.turning = Turning::NoFlip;
        }
        rules.is_chequered |= self.chequered;
        rules.has_corner_diagonals |= self.corner_diagonals;
        rules.allows_empty |= self.pieces.allow_empty;
        rules.piece_set = self.pieces.piece_set.or(rules.piece_set);
        if rules.problem == Problem::Unlike
            && rules.needs_board
            && !rules.is_chequered
            && self.board.is_none()
        {
            return Err(Failure::bad_request(
                "these pieces differ by the colours of their board; name it with --board",
            ));
        }
        Ok(rules)
    }
}

/// Whether it is a packing of pieces that we have not been told.
fn is_partial(puzzle: Option<&Puzzle>, rules: Header) -> bool {
    rules.problem == Problem::Packing
        && puzzle.is_none()
        && (rules.needs_board || rules.piece_set.is_none())
}

fn judge(drawing: &Drawing, puzzle: Option<&Puzzle>, rules: Header) -> Result<Finding> {
    let (mut dissection, board) = (drawing.dissection.clone(), puzzle.map(Puzzle::board));
    if dissection.pieces() == 0 && rules.problem != Problem::Packing {
        let cause = "this packing has no pieces; check it --as packing";
        return Err(Failure::bad_request(cause).about(format!("line {}", drawing.line)));
    }
    let pieces = counted(dissection.pieces(), "connected piece");
    let rule = if rules.turning == Turning::NoFlip { ", none turned over" } else { "" };
    let (verdict, praise) = match rules.problem {
        Problem::Unlike => {
            let chequered = rules
                .is_chequered
                .then(|| board.map_or_else(|| dissection.board().chequered(), Board::chequered));
            let verdict =
                boardcut::check_unlike(&dissection, chequered.as_ref().or(board), rules.turning);
            let colours = if rules.is_chequered { " when chequered" } else { "" };
            (verdict, format!("Sound: {pieces}, no two alike{colours}{rule}."))
        }
        Problem::Packing if is_partial(puzzle, rules) => {
            (boardcut::check_connected(&dissection), format!("Partly checked: {pieces}; {CURE}."))
        }
        Problem::Packing => {
            let bare = puzzle.cloned().unwrap_or_else(|| Puzzle::new(dissection.board()));
            let puzzle = PieceArgs { piece_set: rules.piece_set, allow_empty: rules.allows_empty }
                .complete(bare)?;
            boardcut::Pack::new(&puzzle)?;
            dissection = drawing.over(puzzle.board());
            let verdict = boardcut::check_packing(&dissection, &puzzle, rules.turning);
            (verdict, format!("Sound: {pieces}, which are the puzzle's and fit its board{rule}."))
        }
        _ => {
            let verdict = boardcut::check_congruent(&dissection, board, rules.turning);
            let praise = describe_congruent(&dissection, &verdict, board.is_some());
            (verdict, praise)
        }
    };
    Ok(Finding { line: drawing.line, verdict, praise, dissection: Some(dissection) })
}
