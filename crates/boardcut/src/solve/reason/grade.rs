//! The rules by name, and the grades that they fall into.

use crate::names::names;

/// How much work a puzzle is. The grades have not been calibrated on people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Every step is seen at a glance, perhaps with a [clue](super::Reasoning::clue); or there are very few.
    Easy,
    /// The solver must find how the pieces lie, and ask what each can reach.
    Medium,
    /// That takes several times as much work, or trials too.
    Hard,
    /// No rules solve it, so it takes a search.
    Fiendish,
}

names!(Difficulty: Easy "easy", Medium "medium", Hard "hard", Fiendish "fiendish");

/// What is known of how hard a puzzle is.
#[derive(Clone, Debug, Default)]
pub struct Rating {
    pub difficulty: Option<Difficulty>,
    /// The sentence that an easy puzzle must be set with, if it needs one.
    pub clue: Option<String>,
    /// The work of its solution, where one glance at the board is 1.
    pub effort: usize,
}

/// The kind of reason for a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The puzzle states the motion.
    Clue,
    /// Like marks lie in different pieces.
    Marks,
    /// So do a cell and its copy.
    Twins,
    /// A piece has so many cells, and no more.
    Size,
    /// What is shut in but for one way takes it.
    WayOut,
    /// The motions copy each cut and join to the other pieces.
    Carry,
    /// One piece is whole, and its copies fill the rest.
    Shape,
    /// Just one piece can take a cell.
    Only,
    /// A piece takes the marks that it needs, if it can reach no others.
    Share,
    /// A piece takes a cell that it cannot do without.
    Connect,
    /// The outline allows few motions.
    Outline,
    /// A motion is ruled out.
    Motion,
    /// A supposition soon fails.
    Trial,
    /// The board is symmetric, and one image of its answer is chosen.
    Symmetry,
    /// No rule applies, and a search gives the step.
    Search,
    /// What the player has is not part of any answer.
    Mistake,
}

names!(Rule: Clue "clue", Marks "marks", Twins "twins", Size "size", WayOut "way-out", Carry "carry",
    Shape "shape", Only "only", Share "share", Connect "connect", Outline "outline", Motion "motion", Trial "trial",
    Symmetry "symmetry", Search "search", Mistake "mistake");
