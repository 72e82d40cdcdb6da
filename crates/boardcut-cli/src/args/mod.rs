//! Arguments that several commands share.

mod limits;
mod sizes;

use std::hash::{BuildHasher, RandomState};

use boardcut::{Convention, Device, Family, Method, Size, Turning};
use clap::{Args, ValueEnum};

pub use limits::Limits;
pub use sizes::{Named, Sizes};

#[derive(Clone, Copy, ValueEnum)]
pub enum FamilyName {
    /// Two pieces that a half turn swaps, on any rectangle
    Halves,
    /// The pinwheels, and two rectangles halved alike
    Quarters,
    /// Four pieces that a quarter turn cycles
    Pinwheels,
}

impl From<FamilyName> for Family {
    fn from(name: FamilyName) -> Family {
        match name {
            FamilyName::Halves => Family::Halves,
            FamilyName::Quarters => Family::Quarters,
            FamilyName::Pinwheels => Family::Pinwheels,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MethodName {
    /// Residues in vector lanes
    Fast,
    /// The textbook frontier with exact integers: slow, and independent of the other
    Reference,
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Method {
        match name {
            MethodName::Fast => Method::Fast,
            MethodName::Reference => Method::Reference,
        }
    }
}

#[derive(Args)]
pub struct DeviceArgs {
    /// Where to count: auto, cpu, gpu, or gpu:N as `boardcut devices` lists them
    #[arg(long, default_value = "auto", help_heading = "Limits")]
    pub device: Device,
}

pub fn method_name(method: Method) -> &'static str {
    if method == Method::Reference { "reference" } else { "fast" }
}

#[derive(Clone, Copy, ValueEnum)]
enum ConventionName {
    /// Bisected quarters count once whether the second rectangle is a copy or a mirror image
    Oeis,
    /// Only rotations and reflections of the whole board make two cuts the same
    Geometric,
}

#[derive(Args)]
pub struct ConventionArgs {
    /// Count rotations and reflections of a solution as different
    #[arg(long)]
    fixed: bool,
    /// When two quarterings of an even board are the same [default: oeis]
    #[arg(long, value_enum, value_name = "NAME", conflicts_with = "fixed")]
    convention: Option<ConventionName>,
}

impl ConventionArgs {
    /// As they would be typed, after a space.
    pub fn flags(&self) -> &'static str {
        match self.convention {
            _ if self.fixed => " --fixed",
            Some(ConventionName::Geometric) => " --convention geometric",
            _ => "",
        }
    }

    /// The OEIS's convention is named only where it differs from the distinct count.
    pub fn for_board(&self, family: Family, size: Size) -> Convention {
        match self.convention {
            _ if self.fixed => Convention::Fixed,
            None | Some(ConventionName::Oeis) if family.has_bisected_kind(size) => Convention::Oeis,
            _ => Convention::Distinct,
        }
    }
}

#[derive(Args)]
pub struct TurningArgs {
    /// Pieces may be turned, but not turned over
    #[arg(long)]
    no_flip: bool,
}

impl TurningArgs {
    pub fn turning(&self) -> Turning {
        if self.no_flip { Turning::NoFlip } else { Turning::Flip }
    }
}

/// Short, so that it is easy to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// A convention's name in JSON.
pub fn convention_name(convention: Convention) -> &'static str {
    match convention {
        Convention::Fixed => "fixed",
        Convention::Oeis => "oeis",
        _ => "distinct",
    }
}

pub fn convention_notice(convention: Convention) -> &'static str {
    match convention {
        Convention::Fixed => "Fixed: rotations and reflections of a solution count as different.",
        Convention::Oeis => {
            "Up to rotation and reflection, as in the OEIS: two rectangles halved alike count once,\n\
             whether the second is a copy or a mirror image. --convention geometric counts both."
        }
        _ => {
            "Distinct: rotations and reflections of a solution count once. --fixed counts them all."
        }
    }
}
