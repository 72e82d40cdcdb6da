//! One file for each question, with its request, its reply and the function that answers it.

mod book;
mod check;
mod count;
mod design;
mod divisors;
mod draw;
mod explain;
mod hint;
mod lesson;
mod list;
mod pack;
mod parity;
mod read;
mod rearrange;
mod review;
mod split;
mod unlike;

pub use book::{BookEntry, BookReply, BookRequest, book};
pub use check::{CheckReply, CheckRequest, check, check_between};
#[doc(hidden)]
pub use count::Devices;
pub(crate) use count::Term;
pub use count::{
    Batch, BoardEntry, Boards, Class, CountReply, CountRequest, CountedTerm, RecurrenceReply,
    RecurrenceRequest, Verification, VerifyReply, count, recurrence, verify,
};
#[cfg(feature = "files")]
#[doc(hidden)]
pub use count::{Forecast, Sharding};
#[cfg(feature = "files")]
pub use count::{LongRun, Sharded};
pub(crate) use design::untitled;
pub use design::{DesignReply, DesignRequest, design};
pub use draw::{DrawReply, DrawRequest, draw, draw_between};
pub use explain::{explain, next_step};
pub use hint::{HintKind, HintRequest, hint};
pub use lesson::{LessonReply, LessonRequest, lesson};
pub use list::{ListReply, ListRequest, list};
pub use pack::{PackReply, PackRequest, pack};
pub use parity::{ParityReply, ParityRequest, parity};
#[doc(hidden)]
pub use read::{ReadReply, read};
pub use rearrange::{RearrangeReply, RearrangeRequest, rearrange};
pub(crate) use review::Case;
pub use review::{ReviewReply, ReviewRequest, unique};
pub use split::{SplitReply, SplitRequest, split};
pub use unlike::{UnlikeReply, UnlikeRequest, unlike};
