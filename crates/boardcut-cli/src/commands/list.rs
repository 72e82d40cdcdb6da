//! `boardcut list`

use boardcut::{BigUint, Convention, ErrorKind, Family, Figure, Listing, Size, Solution};
use clap::Args;
use serde_json::json;

use crate::args::{
    ConventionArgs, FamilyName, Limits, convention_name, convention_notice, fresh_seed,
};
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::gallery::{Exhibit, GalleryArgs};
use crate::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  boardcut list halves 4                           the 6 ways, drawn in the terminal
  boardcut list halves 6 -o dudeney.pdf            all 255, page after page
  boardcut list quarters 15 --index 100000000000   one solution, far down the list
  boardcut list quarters 21 --sample 6 --seed 1 -o six.png
  boardcut list quarters 7 --style cut -o cuts.svg";

/// List the ways to cut a board into halves or quarters
///
/// The order is fixed: cuts run from the centre to the rim, and are sorted by their steps, with
/// left before down before up before right.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// The kind of dissection
    family: FamilyName,
    /// A side (8), or rows x columns (6x10)
    #[arg(allow_negative_numbers = true)]
    size: Size,
    #[command(flatten)]
    convention: ConventionArgs,
    /// Stop after this many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Show only solution number I, counting from 1
    #[arg(long, value_name = "I", conflicts_with_all = ["limit", "sample"])]
    index: Option<BigUint>,
    /// Show this many different solutions, drawn uniformly at random
    #[arg(long, value_name = "N", conflicts_with = "limit", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// The same seed gives the same sample [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    limits: Limits,
}

impl List {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let (family, size) = (Family::from(self.family), self.size);
        let convention = self.convention.for_board(family, size);
        let listing = Listing::new(family, size, convention)?;
        let seed = self.sample.map(|_| self.seed.unwrap_or_else(fresh_seed));
        let mut title = format!(
            "The {family} of {size}, {}",
            match convention {
                Convention::Oeis => "as the OEIS counts them",
                other => convention_name(other),
            }
        );
        title.extend(seed.map(|seed| format!(": a sample by seed {seed}")));
        let mut gallery = self.gallery.open(&title, console)?;
        let watch = Watch::start(&self.limits, console);

        let chosen = watch.run("counting", |control| match (&self.index, self.sample.zip(seed)) {
            (Some(index), _) => listing.get(index, control).map(|solution| Some(vec![solution])),
            (_, Some((wanted, seed))) => {
                listing.sample(wanted.try_into().unwrap_or(usize::MAX), seed, control).map(Some)
            }
            _ => Ok(None),
        });
        let is_in_order = matches!(chosen, Ok(None));
        let mut is_stopped = false;
        let mut solutions: Box<dyn Iterator<Item = Solution>> = match chosen {
            Ok(Some(chosen)) => Box::new(chosen.into_iter()),
            Ok(None) => Box::new(listing.iter()),
            Err(error) if error.kind() == ErrorKind::Stopped => {
                is_stopped = true;
                Box::new(std::iter::empty())
            }
            Err(error) => return Err(Failure::from(error).about(format!("{family} of {size}"))),
        };
        while self.limit != Some(gallery.shown)
            && let Some(solution) = solutions.next()
        {
            if watch.should_stop() {
                is_stopped = true;
                break;
            }
            let index = || solution.index().map(BigUint::to_string);
            let exhibit = Exhibit {
                figure: Figure::from(&solution),
                dissection: Some(solution.dissection()),
                caption: (!is_in_order)
                    .then(|| index().map_or_else(String::new, |index| format!("no. {index}"))),
                details: console.json.then(|| json!({ "index": index(), "cut": solution.cut() })),
            };
            gallery.show(exhibit, console)?;
        }

        let is_cut_short = !is_stopped && solutions.next().is_some();
        let found = gallery.shown;
        let mut fields = json!({
            "family": family.to_string(),
            "rows": size.rows(),
            "columns": size.columns(),
            "convention": convention_name(convention),
            "complete": !is_stopped && !is_cut_short,
            "found": found.to_string(),
        });
        if let Some(seed) = seed {
            fields["seed"] = seed.to_string().into();
        }
        gallery.close(fields, console)?;
        if convention == Convention::Oeis {
            console.notice(convention_notice(convention))?;
        }
        if is_stopped {
            console.notice(format!("Incomplete: {} after {found}.", watch.reason()))?;
            return Ok(Status::Stopped);
        }
        if is_cut_short {
            console.notice(format!("The first {found}; there are more."))?;
        } else if is_in_order || self.sample.is_some_and(|wanted| wanted > found) {
            console.notice(format!("Complete: {found} in all."))?;
        }
        Ok(Status::Answered)
    }
}
