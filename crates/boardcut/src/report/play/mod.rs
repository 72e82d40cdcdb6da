//! A puzzle in play: what it asks, the verdict on a player's attempt, and hints.
//!
//! Cells and sides go by their places in the game's [`Layout`].
//!
//! ```
//! use boardcut::grid::Turning;
//! use boardcut::read::{ReadOptions, Source};
//! use boardcut::report::play::{Attempt, Game};
//! use boardcut::search::Control;
//!
//! let game = Game::split(Source::typed("4x4", &ReadOptions::new())?, 2, Turning::Flip)?;
//! let goal = game.goal(&Control::new())?;
//! let mut attempt = Attempt::default();
//! attempt.colours = vec![Some(0); 8];
//! assert_eq!(game.judge(&goal, &attempt)?.heading, "A new way! That makes 1 of 6.");
//! # Ok::<(), boardcut::Error>(())
//! ```

mod advice;
mod game;
mod hints;
mod hunt;
mod judge;
mod layout;

pub use advice::Advice;
pub use game::{Attempt, COLOURS, Game, Goal};
pub use hints::{Giveaway, Giveaways};
pub use judge::{Judgement, Standing};
pub use layout::{Layout, Side, Tile};
