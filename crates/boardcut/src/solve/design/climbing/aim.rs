//! What a climb must achieve, for each grade.

use crate::solve::design::brief::Brief;
use crate::solve::reason::Difficulty::{self, Easy, Hard, Medium};
use crate::solve::reason::{Atlas, Layout, MAX_COPIES, Marked};

/// What a solver of the wanted grade has to go on.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    /// The grade to reach, or else any that rules can solve.
    pub wanted: Option<Difficulty>,
    /// The rules that score, and the layout that they may use.
    pub rules: Difficulty,
    pub layout: Option<&'a Layout>,
    /// The layouts that they must rule out.
    pub rivals: &'a [Layout],
    /// The cells of one piece that the marks must give away, before any layout is known.
    pub head_start: usize,
    /// The open sides that the grade below should leave.
    pub margin: usize,
    /// Whether to see if trials would finish what the rules leave.
    pub uses_trials: bool,
}

impl<'a> Aim<'a> {
    /// With a clue if the layout can be stated, or else from one whole piece.
    pub fn easy(site: &Marked, layout: Option<&'a Layout>) -> Self {
        let layout = layout.filter(|it| it.can_be_stated);
        let head_start = if layout.is_none() && site.pieces <= MAX_COPIES { site.size } else { 0 };
        Aim {
            wanted: Some(Easy),
            rules: Easy,
            layout,
            rivals: &[],
            head_start,
            margin: 0,
            uses_trials: false,
        }
    }

    /// With no clue. If it `is_fussy`, the grade below must fail by far.
    pub fn reasoned(
        site: &Marked,
        (layout, atlas): (Option<&'a Layout>, &'a Atlas),
        brief: &Brief,
        is_fussy: bool,
    ) -> Self {
        let (wanted, layout) = (brief.difficulty, layout.filter(|_| atlas.is_whole));
        Aim {
            wanted,
            rules: Medium,
            layout,
            rivals: if atlas.is_whole { &atlas.layouts } else { &[] },
            head_start: layout
                .filter(|_| wanted == Some(Medium))
                .map_or(0, |it| it.head_start(site)),
            margin: if is_fussy && wanted.is_some() { site.edges.len() / 4 } else { 1 },
            uses_trials: wanted.map_or(!brief.marks.is_empty(), |it| it == Hard),
        }
    }
}
