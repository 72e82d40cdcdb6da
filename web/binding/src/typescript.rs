//! The types of every message, in TypeScript.

use boardcut::report;
use ts_rs::{Config, TS};

use crate::{board, design, explore, play, print, screen, solve};

/// A module that exports them all.
pub fn declarations() -> String {
    let config = Config::new().with_large_int("number");
    macro_rules! declare {
        ($($kind:ty),+) => { [$(format!("export {}\n", <$kind>::decl(&config))),+].concat() };
    }
    declare!(
        report::CountedTerm,
        report::Decimal,
        report::Designed,
        report::Search,
        report::play::Advice,
        report::play::Attempt,
        report::play::Giveaway,
        report::play::Giveaways,
        report::play::Goal,
        report::play::Judgement,
        report::play::Layout,
        report::play::Side,
        report::play::Standing,
        report::play::Tile,
        crate::Failure,
        board::Catalogue,
        board::Drawn,
        board::Frame,
        board::Given,
        board::Reading,
        board::Source,
        design::Commission,
        explore::Boards,
        explore::Browse,
        explore::Counts,
        play::Find,
        play::Hunt,
        play::Judge,
        play::Position,
        play::Puzzle,
        play::Table,
        print::Print,
        print::Printed,
        print::Sheet,
        screen::Answer,
        screen::Report,
        solve::Solve,
        solve::Solved,
        solve::Task,
        solve::Want
    )
}
