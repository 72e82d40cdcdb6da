//! Words and pictures, made from the events and replies of questions.
//!
//! A front end picks its own media, and gives each of them every event. None knows of the others.
//!
//! | Medium | Makes |
//! |---|---|
//! | [`Narrator`] | The lines and notices that go with any other medium |
//! | [`Transcript`] | Figures as text, which the readers take back |
//! | [`exhibits`] | Figures with captions, for a sheet or a screen |
//! | `Worksheet` | The puzzles first, and their answers overleaf |

mod book;
mod chapter;
mod checks;
#[cfg(feature = "files")]
mod costs;
pub(crate) mod counts;
pub mod families;
mod figures;
mod lesson;
mod narrator;
mod puzzles;
mod rearrangements;
pub(crate) mod searches;
mod statement;
mod steps;
mod transcript;
#[cfg(feature = "pdf")]
mod worksheet;

#[cfg(feature = "files")]
pub use costs::cramp;
pub use figures::{Exhibit, exhibits};
pub use narrator::{Narrator, Words};
pub use transcript::Transcript;
#[cfg(feature = "pdf")]
pub use worksheet::Worksheet;
