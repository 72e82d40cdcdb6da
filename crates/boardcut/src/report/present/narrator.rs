//! The lines and notices of every question.

use super::checks::Verdicts;
use super::{counts, puzzles, rearrangements, searches, steps};
use crate::error::{Message, Remedy, Vocabulary};
use crate::report::event::{Event, Finding, Found, Setting};
use crate::report::finding::{Fact, Stage};
use crate::words::counted;

/// Puts the events of one question into the words of the command.
///
/// ```
/// use boardcut::count::Family;
/// use boardcut::error::Remedy;
/// use boardcut::report::{self, CountRequest, Event, Narrator, Words};
/// use boardcut::search::Control;
///
/// let (mut narrator, mut said) = (Narrator::new(Remedy::to_string), Vec::new());
/// let request = CountRequest::new(Family::Halves, ["5..6".parse::<boardcut::report::Boards>()?]);
/// report::count(&request, &Control::new(), &mut |event: Event| {
///     said.extend(narrator.tell(&event));
///     Ok(())
/// })?;
/// assert_eq!(said[1], Words::Line("6 255".into()));
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Debug)]
pub struct Narrator {
    vocabulary: Vocabulary,
    verdicts: Verdicts,
}

/// Something that a [`Narrator`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Words {
    /// Some lines of a result, which the reply holds too.
    Line(String),
    /// A sentence about the results, such as whether they are complete.
    Notice(String),
}

impl Narrator {
    /// `vocabulary` gives the front end's own words for each remedy.
    pub fn new(vocabulary: Vocabulary) -> Self {
        Narrator { vocabulary, verdicts: Verdicts::default() }
    }

    /// What there is to say of an event, in order.
    pub fn tell(&mut self, event: &Event) -> Vec<Words> {
        let (lines, notices) = match event {
            Event::Found(Found { setting: Setting::Design(new), .. }) => {
                (vec![puzzles::new_puzzle(new).into()], Vec::new())
            }
            Event::Checked(drawing) => (self.verdicts.add(drawing), Vec::new()),
            &Event::Finding(Finding(Fact::AllChecked { is_partial })) => {
                (self.verdicts.end(is_partial), Vec::new())
            }
            Event::Finding(Finding(fact)) => {
                (Vec::from_iter(line(fact).map(Message::from)), notices(fact))
            }
            Event::Notice(notice) => (Vec::new(), vec![notice.clone()]),
            _ => return Vec::new(),
        };
        let word = |message: &Message| message.worded(self.vocabulary);
        let lines = lines.iter().map(word).map(Words::Line);
        lines.chain(notices.iter().map(word).map(Words::Notice)).collect()
    }
}

fn line(fact: &Fact) -> Option<String> {
    Some(match *fact {
        Fact::Read(board) => board.trim_end_matches('\n').into(),
        Fact::Counted { label, count, ref parts } => counts::count(label, count, parts),
        Fact::Tabulated { columns, counts } => counts::table(columns, counts),
        #[cfg(feature = "files")]
        Fact::Estimated { family, shape, seconds, cost } => {
            super::costs::estimated(family, shape, seconds, cost)
        }
        Fact::Recurs { recurrence, .. } => counts::recurrence(recurrence),
        Fact::Audited { family, claim, audit, is_quick, is_stopped } => {
            counts::audit(family, claim, audit, is_quick, is_stopped)
        }
        Fact::Searched { sought, tally, want } => searches::number(sought, tally, want)?,
        Fact::Empties { puzzle, rows, .. } => searches::empties(puzzle, rows)?,
        Fact::Shapes { rows, all: 1.., is_drawn: false } => searches::shapes(rows),
        Fact::Steps { board, steps, is_hint } => steps::lines(board, steps, is_hint)?,
        _ => return None,
    })
}

fn notices(fact: &Fact) -> Vec<Message> {
    let one = |text: Option<String>| Vec::from_iter(text.map(Message::from));
    let notice: Message = match *fact {
        Fact::Stopped(ref stage) => Remedy::Stop.after("Incomplete: ").then(&when(stage)).then("."),
        Fact::ForeignHeader(header) => format!(
            "The header '{header}' is for another kind of puzzle, so its rules do not apply here."
        )
        .into(),
        Fact::Scope(family, shape) => return one(family.scope(shape.regular())),
        Fact::Recurs { recurrence, convention } => counts::proof(recurrence, convention).into(),
        Fact::Listed { from, found, is_all } if *from > 1u8.into() => {
            let rest = if is_all { "those are the last" } else { "there are more" };
            format!("Numbers {from} to {}; {rest}.", from + found - 1u8).into()
        }
        Fact::Listed { found, is_all: true, .. } => format!("Complete: {found} in all.").into(),
        Fact::Listed { found, .. } => format!("The first {found}; there are more.").into(),

        Fact::Searched { sought, tally, want } => return searches::verdict(sought, tally, want),
        Fact::Covered { densest, area } => return one(searches::cover(densest, area)),
        Fact::Empties { rows, convention, .. } if searches::has_any(rows) => {
            format!("Each row is a puzzle of its own. {}", convention.meaning()).into()
        }
        Fact::Shapes { rows, all: all @ 1.., .. } => {
            return searches::shapes_found(rows.len(), all);
        }
        Fact::Fewest(fewness) => rearrangements::fewest(fewness).into(),
        Fact::LargestPiece(cells) => rearrangements::largest_piece(cells).into(),
        Fact::FreeChoices(free) => {
            format!("The equations leave {} modulo 2.", counted(free, "free choice")).into()
        }
        Fact::Recounted(None) => "A second method confirms the minimum and the count.".into(),
        Fact::Recounted(Some(error)) => {
            format!("The second method did not finish: {}.", error.worded(|_| String::new())).into()
        }
        Fact::MostPieces { most, area, has_extremes, too_little } => {
            let more = too_little.map(|effort| Remedy::Effort(effort.saturating_mul(10)));
            let advice = more.map(|more| more.after("").then(" searches for longer."));
            let findings = searches::most_pieces(most, area, has_extremes);
            return findings.into_iter().map(Message::from).chain(advice).collect();
        }

        Fact::NoAnswer(reason) => reason.clone().before("No solution: ").then("."),
        Fact::Graded { fixed, difficulty, clue, further_rule } => {
            return puzzles::grade(fixed, difficulty, clue, further_rule);
        }
        Fact::SecondAnswer { differences, .. } => puzzles::second_answer(differences.len()),
        Fact::StepsEnded { board, steps, is_unique } => {
            return one(steps::ending(board, steps, is_unique));
        }
        Fact::HintsEnded { board, is_unique, beginning } => {
            return puzzles::after_hints(board, is_unique, beginning);
        }
        Fact::StraightCuts => "Its answer has straight cuts alone, so it is a poor puzzle.".into(),
        Fact::Designed { made, puzzles, seed, shortfall } => {
            return puzzles::designed(made, puzzles, seed, shortfall);
        }
        Fact::Unfit { name, fault } => fault.clone().before(&format!("{name}: ")).then("."),
        Fact::NoBook { unfit, puzzles, has_several } => {
            puzzles::no_book(unfit, puzzles, has_several)
        }
        _ => return Vec::new(),
    };
    vec![notice]
}

/// It continues the sentence that says why the work was stopped.
fn when(stage: &Stage) -> String {
    match *stage {
        Stage::Anywhere => String::new(),
        Stage::Counting(name) => format!(" while counting {name}"),
        #[cfg(feature = "files")]
        Stage::Planning => " while planning".into(),
        #[cfg(feature = "files")]
        Stage::Shard { shard, left, units } => {
            format!(". Shard {shard} has {left} of {} left", counted(units, "unit"))
        }
        Stage::Listing(found) => format!(" after {found}"),
        Stage::SecondAnswer => ", with fewer than two answers".into(),
        Stage::Reasoning => ", before the steps were known".into(),
        Stage::Book(name) => format!(" at {name}, so there is no book"),
        Stage::Chapter(number) => format!(" at no. {number}"),
    }
}
