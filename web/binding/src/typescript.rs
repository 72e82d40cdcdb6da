//! The types of every message, in TypeScript.

use boardcut::{grid, report};
use ts_rs::{Config, TS};

use crate::{explore, play, puzzle, screen, solve};

/// A module that exports them all.
pub fn declarations() -> String {
    let config = Config::new().with_large_int("number");
    macro_rules! declare {
        ($($kind:ty),+) => { [$(format!("export {}\n", <$kind>::decl(&config))),+].concat() };
    }
    declare!(
        grid::Hint,
        report::CheckedDrawing,
        report::CountedTerm,
        report::Decimal,
        report::Designed,
        report::FaultEntry,
        report::MotionEntry,
        report::Search,
        explore::Boards,
        explore::Browse,
        play::Commission,
        play::Game,
        play::Judge,
        play::Posed,
        puzzle::Catalogue,
        puzzle::Diagram,
        puzzle::Source,
        screen::Answer,
        screen::Report,
        solve::Solve,
        solve::Task
    )
}
