//! How pieces may move, and which solutions are the same.

use boardcut::error::Result;
use boardcut::grid::{Convention, Header, PieceSet, Puzzle, Turning};
use boardcut::report::Query;
use clap::Args;

use super::values::{one_of, value};
use crate::exit::bad_request;

#[derive(Args)]
pub struct ConventionArgs {
    /// Count rotations and reflections of a solution as different
    #[arg(long)]
    fixed: bool,
    /// Which solutions count once [default: oeis]
    #[arg(long, value_name = "NAME", conflicts_with = "fixed", value_parser = [
        value("oeis", "Bisected quarters count once whether the second rectangle is a copy or a mirror image"),
        value("geometric", "Only rotations and reflections of the whole board make two cuts the same"),
        value("rotation", "Only rotations do; mirror images count apart"),
    ])]
    convention: Option<String>,
}

impl ConventionArgs {
    pub fn convention(&self) -> Convention {
        match self.convention.as_deref() {
            _ if self.fixed => Convention::Fixed,
            Some("geometric") => Convention::Distinct,
            Some("rotation") => Convention::Rotation,
            _ => Convention::Oeis,
        }
    }

    /// As they would be typed, after a space.
    pub fn flags(&self) -> &'static str {
        match self.convention() {
            Convention::Fixed => " --fixed",
            Convention::Distinct => " --convention geometric",
            Convention::Rotation => " --convention rotation",
            _ => "",
        }
    }
}

pub fn convention_notice(convention: Convention) -> String {
    let other = match convention {
        Convention::Oeis => " --convention geometric counts both.",
        Convention::Distinct => " --fixed counts them all.",
        _ => "",
    };
    [convention.meaning(), other].concat()
}

#[derive(Args)]
pub struct TurningArgs {
    /// Pieces may be turned, but not turned over
    #[arg(long)]
    no_flip: bool,
}

#[derive(Args)]
pub struct SlidingArgs {
    #[command(flatten)]
    turning: TurningArgs,
    /// Pieces may only slide: they are neither turned nor turned over
    #[arg(long)]
    no_turn: bool,
}

impl SlidingArgs {
    pub fn rules(&self) -> Header {
        let mut rules = self.turning.rules();
        rules.turning = if self.no_turn { Turning::NoTurn } else { rules.turning };
        rules
    }
}

#[derive(Args)]
pub struct RotationArgs {
    /// Which solutions count once [default: geometric]
    #[arg(long, value_name = "NAME", conflicts_with = "fixed", value_parser = [
        value("geometric", "Those that a rotation or a reflection of the board carries onto each other"),
        value("rotation", "Those that a rotation carries onto each other; mirror images count apart"),
    ])]
    convention: Option<String>,
}

impl RotationArgs {
    pub fn apply(&self, query: &mut Query) {
        if self.convention.as_deref() == Some("rotation") {
            query.convention = Convention::Rotation;
        }
    }
}

impl TurningArgs {
    pub fn rules(&self) -> Header {
        let mut rules = Header::default();
        rules.turning = if self.no_flip { Turning::NoFlip } else { Turning::Flip };
        rules
    }
}

#[derive(Args)]
pub struct PieceArgs {
    /// Add one of each piece of a built-in set; repeat it for several
    #[arg(long, value_name = "SET", ignore_case = true,
          value_parser = one_of::<PieceSet>(PieceSet::ALL.iter().map(|set| set.name())))]
    piece_set: Vec<PieceSet>,
    /// Let any cells stay empty
    #[arg(long)]
    allow_empty: bool,
    /// Cover as many cells as possible, with the pieces' upper numbers as limits
    #[arg(long)]
    most: bool,
    /// Leave these labelled cells empty, as in Oct,6; of a range such as Jan..Dec, just one
    #[arg(long, value_name = "LABELS")]
    leave: Vec<String>,
}

impl PieceArgs {
    pub fn rules(&self, mut rules: Header) -> Result<Header> {
        (rules.allows_empty, rules.covers_most) = (self.allow_empty, self.most);
        self.piece_set.iter().copied().try_fold(rules, Header::with_set)
    }

    pub fn leaves_cells(&self) -> bool {
        !self.leave.is_empty()
    }

    pub fn apply(&self, puzzle: Puzzle) -> Result<Puzzle> {
        if !self.leaves_cells() {
            return Ok(puzzle);
        }
        puzzle
            .leave(&self.leave.join(","))
            .map_err(|error| bad_request(format!("--leave: {error}")))
    }
}
