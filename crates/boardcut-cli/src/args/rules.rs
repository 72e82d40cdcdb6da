//! How pieces may move, and which solutions are the same.

use boardcut::grid::{Convention, PieceSet, Turning};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::values::{Switch, value};

#[derive(Args)]
pub struct ConventionArgs {
    /// Count rotations and reflections of a solution as different
    #[arg(long)]
    fixed: bool,
    /// Which solutions count once [default: oeis]
    #[arg(long, value_name = "NAME", conflicts_with = "fixed", value_parser = [
        value("oeis", "As geometric, but quarters that make two rectangles count once whether the second is a copy or a mirror image of the first"),
        value("geometric", "The distinct count: those that a rotation or a reflection of the board carries onto each other").alias("distinct"),
        value("rotation", "Those that a rotation carries onto each other; mirror images count apart"),
    ])]
    convention: Option<String>,
}

impl ConventionArgs {
    pub fn convention(&self) -> Convention {
        match self.convention.as_deref() {
            _ if self.fixed => Convention::Fixed,
            Some("geometric" | "distinct") => Convention::Distinct,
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
    /// Pieces may be turned, and turned over; this is the default, unless a header says otherwise
    #[arg(long, conflicts_with = "no_flip")]
    flip: bool,
    /// Pieces may only slide: they are neither turned nor turned over
    #[arg(long, conflicts_with = "flip")]
    no_turn: bool,
}

impl TurningArgs {
    pub fn turning(&self) -> Option<Turning> {
        let flags = [
            (self.no_turn, Turning::NoTurn),
            (self.no_flip, Turning::NoFlip),
            (self.flip, Turning::Flip),
        ];
        flags.into_iter().find_map(|(is_given, turning)| is_given.then_some(turning))
    }
}

#[derive(Args)]
pub struct ShareArgs {
    /// The pieces are connected and equal in area, but need not be congruent
    #[arg(long, switch())]
    pub any_shape: Option<bool>,
    /// The labels are numbers, and every piece has the same sum; with --any-shape, the areas may differ
    #[arg(long, switch())]
    pub sums: Option<bool>,
}

#[derive(Args)]
pub struct RotationArgs {
    /// Which solutions count once [default: geometric]
    #[arg(long, value_name = "NAME", conflicts_with = "fixed", value_parser = [
        value("geometric", "The distinct count: those that a rotation or a reflection of the board carries onto each other").alias("distinct"),
        value("rotation", "Those that a rotation carries onto each other; mirror images count apart"),
    ])]
    convention: Option<String>,
}

impl RotationArgs {
    pub fn or(&self, usual: Convention) -> Convention {
        if self.convention.as_deref() == Some("rotation") { Convention::Rotation } else { usual }
    }
}

#[derive(Args)]
pub struct PieceArgs {
    /// Add one of each piece of a built-in set; repeat it for several. 'none' drops a header's sets
    #[arg(long, value_name = "SET", ignore_case = true, value_parser = set_or_none())]
    piece_set: Option<Vec<Option<PieceSet>>>,
    /// Let any cells stay empty
    #[arg(long, switch())]
    pub allow_empty: Option<bool>,
    /// Cover as many cells as possible; any piece may be left out
    #[arg(long, switch())]
    pub most: Option<bool>,
    /// Leave these labelled cells empty, as in Oct,6; of a range such as Jan..Dec, just one
    #[arg(long, value_name = "LABELS")]
    leave: Option<Vec<String>>,
}

fn set_or_none() -> impl TypedValueParser<Value = Option<PieceSet>> {
    let names = PieceSet::ALL.iter().map(|set| set.name());
    PossibleValuesParser::new(names.chain(["none"])).map(|name| name.parse().ok())
}

impl PieceArgs {
    pub fn piece_set(&self) -> Option<Vec<PieceSet>> {
        self.piece_set.as_ref().map(|sets| sets.iter().flatten().copied().collect())
    }

    pub fn leave(&self) -> Option<String> {
        self.leave.as_ref().map(|labels| labels.join(","))
    }
}
