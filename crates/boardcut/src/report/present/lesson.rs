//! A worksheet that asks for every way to cut a board, with a key that sorts the cuts into ways.

use crate::draw::{Book, Card, Chapter, Figure, Part, Purpose};
use crate::grid::{Convention, Dissection};
use crate::report::finding::Task;
use crate::report::questions::LessonReply;
use crate::words::spelled;

impl LessonReply {
    /// The pages, unless there is no way or the search was stopped.
    pub fn book(&self) -> Option<Book> {
        (self.search.complete && self.search.reason.is_none()).then(|| {
            let mut book = Book::new(self.title.as_deref().unwrap_or("How many ways?"), "");
            book.chapters = vec![question(self), key(self)];
            book
        })
    }
}

/// How the board may be moved without making a new way, if it matters.
fn sameness(lesson: &LessonReply) -> Option<&'static str> {
    let is_rotation = lesson.search.convention == Some(Convention::Rotation);
    let motions = if is_rotation {
        "turning the whole board round"
    } else {
        "turning the whole board round, or over,"
    };
    lesson.groups.iter().any(|group| group.len() > 1).then_some(motions)
}

fn question(lesson: &LessonReply) -> Chapter {
    let LessonReply { board, groups, .. } = lesson;
    let same = match sameness(lesson) {
        Some(motions) => {
            format!(" Two cuts are the same way if {motions} makes one into the other.")
        }
        None if lesson.search.convention == Some(Convention::Fixed) => {
            " Count a cut again in each new position.".into()
        }
        None => String::new(),
    };
    let blanks = groups.len() + groups.len() / 2 + 2;
    let parts = vec![
        Part::Text(Task::new(board, lesson.rules).statement()),
        Part::Text(format!(
            "How many ways are there?{same} Draw each way once. There are more boards here than you need."
        )),
        Part::Heading("I found ______ ways.".into()),
        Part::Blanks(Box::new(board.clone().into()), blanks),
    ];
    Chapter { heading: String::new(), parts }
}

fn key(lesson: &LessonReply) -> Chapter {
    let LessonReply { board, groups, .. } = lesson;
    let total = match groups.len() {
        1 => "There is just one way.".into(),
        ways => format!("There are {} ways.", spelled(ways)),
    };
    let card = |name: String, cut: &Dissection| Card {
        name,
        figure: Figure::from(cut.clone()).on_own(board),
        ..Card::default()
    };
    let ways = groups.iter().zip(1..).map(|(group, number)| {
        let names = [format!("Way {number}")].into_iter().chain(std::iter::repeat(String::new()));
        Vec::from_iter(names.zip(group).map(|(name, cut)| card(name, cut)))
    });
    let parts = match sameness(lesson) {
        Some(motions) => {
            let cuts: usize = groups.iter().map(Vec::len).sum();
            let text = format!(
                "{total} Here are the {cuts} cuts, in a group for each way. Within a group, {motions} makes any cut into any other."
            );
            [Part::Text(text)]
                .into_iter()
                .chain(ways.map(|it| Part::Cards(Purpose::Variant, it)))
                .collect()
        }
        None => vec![Part::Text(total), Part::Cards(Purpose::Variant, ways.flatten().collect())],
    };
    Chapter { heading: "Answer".into(), parts }
}
