//! What a running question sends: plain data, of which `present` makes words and pictures.

use serde::Serialize;

use super::finding::{Fact, Task};
use super::reply::Decimal;
use super::verdict::CheckedDrawing;
use crate::count::{Family, Shape};
use crate::draw::Figure;
use crate::error::{Message, Result};
use crate::grid::{Board, Convention, Dissection, Header, Lights, Puzzle, Square, Symmetry};
use crate::list::Solution;
use crate::read::Source;
use crate::solve::{Design, Packing};

/// Hears the events of a question, perhaps on another thread. Any closure of an [`Event`] is one.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, Event, SplitRequest};
/// use boardcut::search::Control;
///
/// let source = Source::typed("// boardcut: 2 pieces\n###\n###", &ReadOptions::new())?;
/// let mut cuts = Vec::new();
/// report::split(&source, &SplitRequest::default(), &Control::new(), &mut |event: Event| {
///     if let Event::Found(found) = event {
///         cuts.extend(found.dissection().cloned());
///     }
///     Ok(())
/// })?;
/// assert_eq!(cuts.len(), 2);
/// # Ok::<(), boardcut::Error>(())
/// ```
pub trait Listener: Send {
    /// # Errors
    /// Any error ends the question.
    fn hear(&mut self, event: Event) -> Result<()>;
}

impl Listener for () {
    fn hear(&mut self, _: Event) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(Event) -> Result<()> + Send> Listener for F {
    fn hear(&mut self, event: Event) -> Result<()> {
        self(event)
    }
}

impl dyn Listener + '_ {
    pub(crate) fn tell(&mut self, fact: Fact) -> Result<()> {
        self.hear(Event::Finding(Finding(fact)))
    }

    pub(crate) fn notice(&mut self, message: impl Into<Message>) -> Result<()> {
        self.hear(Event::Notice(message.into()))
    }

    pub(crate) fn open(
        &mut self,
        name: Option<&str>,
        subject: Subject,
        header: Option<Header>,
    ) -> Result<()> {
        self.hear(Event::Opened(Topic { name, subject, header }))
    }

    pub(crate) fn show<'a>(
        &mut self,
        solved: impl Into<Solved<'a>>,
        setting: Setting<'a>,
    ) -> Result<()> {
        self.hear(Event::Found(Found { solved: solved.into(), setting }))
    }
}

/// One thing that a question has to say. Its progress goes to the callbacks of its `Control`.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The request makes sense, and figures may follow.
    Opened(Topic<'a>),
    /// A puzzle. The solutions that follow are its answers.
    Posed(Task<'a>),
    /// One solution.
    Found(Found<'a>),
    /// The verdict on one drawing.
    Checked(&'a CheckedDrawing),
    /// Any other result, such as a count, a hint, or how a search ended.
    Finding(Finding<'a>),
    /// Something that the user should know about the input or the run.
    Notice(Message),
}

/// What all the figures of a question have in common.
#[derive(Debug)]
pub struct Topic<'a> {
    /// The rules by which they can be checked, unless they are simply congruent pieces.
    pub header: Option<Header>,
    /// The title that the input has.
    pub(crate) name: Option<&'a str>,
    pub(crate) subject: Subject<'a>,
}

#[derive(Debug)]
pub enum Subject<'a> {
    Listing {
        family: Family,
        board: &'a Shape,
        convention: Convention,
        seed: Option<u64>,
    },
    Splits(Convention),
    Rearrangements,
    Packings(&'a Board, Header),
    Unlike(&'a Board),
    Windows(&'a Board),
    Drawings,
    /// With the title of its puzzle, if there is only one.
    Chapter(Option<&'a str>),
}

/// A result that is no solution. A [`Narrator`](super::Narrator) puts it into words, and the reply
/// holds its numbers.
#[derive(Debug)]
pub struct Finding<'a>(pub(crate) Fact<'a>);

/// One solution. It serialises as an entry of JSON's `solutions`.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Found<'a> {
    pub(crate) solved: Solved<'a>,
    #[serde(skip)]
    pub(crate) setting: Setting<'a>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Solved<'a> {
    Pieces(&'a Dissection),
    Lights(&'a Lights),
}

/// What a solution is a solution of.
#[derive(Debug)]
pub enum Setting<'a> {
    Listed {
        solution: &'a Solution,
        is_in_order: bool,
    },
    /// It has a number if every number of pieces is tried.
    Split {
        board: &'a Board,
        number: Option<u64>,
    },
    /// The answer to a puzzle, or one of two that differ in these cells.
    Answer {
        board: &'a Board,
        differences: &'a [Square],
    },
    /// A cut of the first shape, whose pieces fill the second. The best so far has no number.
    Rearranged {
        shapes: [&'a Board; 2],
        filling: &'a Dissection,
        number: Option<u64>,
    },
    /// It follows the steps that lead to it.
    Reasoned(&'a Board),
    Packing {
        puzzle: &'a Puzzle,
        packing: &'a Packing,
    },
    Unlike {
        board: &'a Board,
        largest: usize,
    },
    Window(&'a Lights),
    Design(&'a NewPuzzle<'a>),
    /// It was read, and not found.
    Drawing {
        figure: &'a Figure,
        caption: Option<&'a str>,
    },
    Chapter {
        board: &'a Board,
        number: u32,
    },
}

/// Puzzle `number` of the `puzzles` that were asked for.
#[derive(Debug)]
pub struct NewPuzzle<'a> {
    pub design: &'a Design,
    pub rules: Header,
    pub title: &'a str,
    pub seed: u64,
    pub number: usize,
    pub puzzles: usize,
    /// Its entry in JSON's `details`.
    pub details: serde_json::Value,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Listed { index: Option<Decimal>, cut: &'a [(usize, usize)] },
    Packing { names: Vec<&'a str> },
    Window { symmetries: Vec<Symmetry> },
    Design(&'a serde_json::Value),
    Chapter { number: u32 },
}

impl<'a> From<&'a Dissection> for Solved<'a> {
    fn from(dissection: &'a Dissection) -> Self {
        Solved::Pieces(dissection)
    }
}

impl<'a> From<&'a Lights> for Solved<'a> {
    fn from(lights: &'a Lights) -> Self {
        Solved::Lights(lights)
    }
}

impl Found<'_> {
    /// Its pieces, unless it is a window of lights.
    pub fn dissection(&self) -> Option<&Dissection> {
        if let Solved::Pieces(dissection) = self.solved { Some(dissection) } else { None }
    }

    /// How its pieces fill the target, if it is a rearrangement. This is its entry in JSON's `targets`.
    pub fn target(&self) -> Option<&Dissection> {
        if let Setting::Rearranged { filling, .. } = self.setting { Some(filling) } else { None }
    }

    /// Its lights, if it is a window.
    pub fn lights(&self) -> Option<&Lights> {
        if let Solved::Lights(lights) = self.solved { Some(lights) } else { None }
    }

    /// The puzzle that it answers, with its title and rules, if that has just been designed.
    pub fn new_puzzle(&self) -> Option<Source> {
        let Setting::Design(new) = self.setting else { return None };
        let mut source = Source::from(new.design.board().clone());
        (source.title, source.header) = (Some(new.title.into()), Some(new.rules));
        Some(source)
    }

    /// Its entry in JSON's `details`, if its question gives any.
    pub fn details(&self) -> Option<impl Serialize> {
        Some(match self.setting {
            Setting::Listed { solution, .. } => {
                Details::Listed { index: solution.index().map(Decimal::from), cut: solution.cut() }
            }
            Setting::Packing { puzzle, packing } => {
                let names = packing.pieces().iter().map(|&piece| puzzle.pieces()[piece].name());
                Details::Packing { names: names.collect() }
            }
            Setting::Window(lights) => {
                Details::Window { symmetries: lights.symmetries()[1..].into() }
            }
            Setting::Design(new) => Details::Design(&new.details),
            Setting::Chapter { number, .. } => Details::Chapter { number },
            _ => return None,
        })
    }
}
