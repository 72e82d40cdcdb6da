//! Sentences that leave it to the front end to name its own flags, arguments or buttons.

use std::cell::Cell;
use std::fmt;

use super::rival::Rival;

/// A sentence, in which a [`Remedy`] may stand. It displays in words that suit any front end.
///
/// ```
/// use boardcut::error::Remedy;
/// use boardcut::read::{ReadOptions, read_board};
///
/// let error = read_board(b"##", &ReadOptions::new().cell("x")).unwrap_err();
/// assert_eq!(error.remedy(), Some(&Remedy::OtherCell));
/// assert_eq!(error.worded(|_| "which you typed".into()), "the board has no 'x', which you typed");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Message {
    before: String,
    remedy: Option<Remedy>,
    after: String,
}

/// What the user could change. A front end's words for it should fit where its `Display` does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Choose one of these readings. It stands as whole paragraphs, which [`Rival::list`] words.
    Choose(Vec<Rival>),
    /// Say that a dot is the symbol for a cell.
    DotIsCell,
    /// Name a symbol for the cell that the board has.
    OtherCell,
    /// Say how many characters wide a cell is.
    CellWidth,
    /// Take out the central cell.
    RemoveCentre,
    /// Cut each cell into so many by so many.
    Subdivide(u16),
    /// Cut each square along its diagonals.
    Diagonals,
    /// Let pieces be turned over.
    AllowFlip,
    /// Leave out the option that gives this rule.
    LeaveOut(&'static str),
    /// Take this rule out of the header, which is on this line if that is known.
    EditHeader(&'static str, Option<usize>),
    /// Change the option that a request has under this name. It stands as a noun.
    Option(&'static str),
    /// Change the header, which is on this line if that is known. It stands as a noun.
    Header(Option<usize>),
    /// Whatever stopped the work. It stands where "stopped" or "interrupted" would.
    Stop,
    /// Let any cells stay empty.
    AllowEmpty,
    /// Name the cells to leave empty.
    Leave,
    /// Name a built-in set of pieces.
    NameSet,
    /// Give the board or puzzle too.
    NameBoard,
    /// Split the board, which needs no symmetry, rather than count a family of its cuts.
    Split,
    /// Pack the puzzle, rather than take it for a board.
    Pack,
    /// Check the drawing as a packing.
    AsPacking,
    /// Check the drawing as closed lights.
    AsLights,
    /// Check the drawing as the second kind, to which the first, a rule, belongs. It is a whole sentence.
    RuleOf(&'static str, &'static str),
    /// Raise this limit on the solutions. It stands as a noun.
    Limit(u64),
    /// Ask for fewer solutions.
    LowerLimit,
    /// Ask for the solutions past the first few.
    ShowAll,
    /// Search with this effort. It stands as a noun.
    Effort(u32),
    /// Design with these marks.
    Marks(String),
    /// Design with another seed, or fewer pieces.
    OtherSeed,
    /// Let the designer add a mark. It stands as a noun.
    Designer,
    /// Allow more memory.
    MoreMemory,
    /// Name a folder to work in, rather than a file.
    NameFolder,
    /// Name a new folder to work in.
    NewFolder,
    /// Name the folder that the shards worked in.
    SharedFolder,
    /// Compute the units that are missing.
    ComputeMissing,
    /// Give a certificate, rather than some other file.
    GiveCertificate,
    /// Write the certificate again.
    Recertify,
    /// Say how many congruent pieces there are.
    NamePieces,
    /// Let a book have puzzles with several answers.
    AllowSeveral,
    /// Ask for the steps of the reasoning.
    Steps,
    /// Ask that the numbers of a board add up to the same in every piece.
    Sums,
    /// Give both shapes of a rearrangement.
    NameShapes,
}

impl Remedy {
    pub(crate) fn after(self, text: impl Into<String>) -> Message {
        Message { before: text.into(), remedy: Some(self), after: String::new() }
    }
}

impl Message {
    pub(crate) fn then(self, text: &str) -> Self {
        Message { after: self.after + text, ..self }
    }

    pub(crate) fn before(self, text: &str) -> Self {
        Message { before: format!("{text}{}", self.before), ..self }
    }

    pub(crate) fn with(self, remedy: Remedy) -> Self {
        Message { remedy: Some(remedy), ..self }
    }

    /// What the user could change, if anything.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_ref()
    }

    /// In a front end's own words. One that has no such setting gives none, and the clause goes.
    pub fn worded(&self, words: impl FnOnce(&Remedy) -> String) -> String {
        let Message { before, remedy, after } = self;
        match remedy.as_ref().map(words).as_deref() {
            Some("") => before.trim_end_matches([';', ',', ' ']).to_owned() + after,
            words => [before, words.unwrap_or_default(), after].concat(),
        }
    }
}

/// A front end's words for each remedy.
pub type Vocabulary = fn(&Remedy) -> String;

thread_local! {
    // Serde has no way to hand a setting to the values that it serialises.
    static VOCABULARY: Cell<Vocabulary> = const { Cell::new(Remedy::to_string) };
}

/// The JSON of some data, with each of its messages in these words.
pub fn to_json(data: &impl serde::Serialize, words: Vocabulary) -> serde_json::Value {
    let usual = VOCABULARY.replace(words);
    let json = serde_json::json!(data);
    VOCABULARY.set(usual);
    json
}

impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.worded(VOCABULARY.get()))
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Message { before: text.into(), ..Message::default() }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.worded(Remedy::to_string))
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Remedy::Choose(rivals) => {
                return formatter.write_str(&Rival::list(rivals, |settings| {
                    let setting = |(name, it): &(_, String)| match it.is_empty() {
                        true => String::from(*name),
                        false => format!("{name} to '{it}'"),
                    };
                    Some(format!(
                        "set {}",
                        Vec::from_iter(settings.iter().map(setting)).join(" and ")
                    ))
                }));
            }
            Remedy::DotIsCell => "name the dot as the symbol for a cell",
            Remedy::OtherCell => "which was named as its cell",
            Remedy::CellWidth => "set the width of a cell",
            Remedy::RemoveCentre => "take out the central cell",
            Remedy::Subdivide(_) | Remedy::Diagonals => "cut the cells so, and try again",
            Remedy::AllowFlip | Remedy::LeaveOut(_) => "allow that",
            Remedy::EditHeader(rule, line) => {
                return write!(formatter, "take '{rule}' out of {}", Remedy::Header(*line));
            }
            Remedy::Option(name) => name,
            Remedy::Header(Some(line)) => return write!(formatter, "the header on line {line}"),
            Remedy::Header(None) => "the header",
            Remedy::Stop => "stopped",
            Remedy::AllowEmpty => "let cells stay empty",
            Remedy::Leave => "name the cells to leave empty",
            Remedy::NameSet => "name a set of pieces",
            Remedy::NameBoard => "give that too",
            Remedy::Split => "split it instead",
            Remedy::Pack => "pack it instead",
            Remedy::AsPacking => "check it as a packing",
            Remedy::AsLights => "to be read as lights",
            Remedy::RuleOf(rule, kind) => {
                return write!(formatter, "the rule {rule} is for drawings checked as {kind}");
            }
            Remedy::Limit(limit) => return write!(formatter, "the limit of {limit}"),
            Remedy::LowerLimit => "ask for fewer",
            Remedy::ShowAll => "raise the limit to see them",
            Remedy::Effort(effort) => return write!(formatter, "An effort of {effort}"),
            Remedy::Marks(marks) => return write!(formatter, "try the marks {marks}"),
            Remedy::OtherSeed => "try another seed, or fewer pieces",
            Remedy::Steps => "ask for the next step",
            Remedy::Sums => "ask for equal sums",
            Remedy::NameShapes => "give the board and the target too",
            Remedy::Designer => "the designer",
            Remedy::MoreMemory => "choose a smaller board, or allow more",
            Remedy::NameFolder => "name a folder to work in, old or new",
            Remedy::NewFolder => "work in a new one",
            Remedy::SharedFolder => "name the one that the shards used",
            Remedy::ComputeMissing => "run the shards again, or compute them here",
            Remedy::GiveCertificate => "give one that a count wrote",
            Remedy::Recertify => "count again, and write a new one",
            Remedy::NamePieces => "say how many pieces there are",
            Remedy::AllowSeveral => "allow several",
        })
    }
}
