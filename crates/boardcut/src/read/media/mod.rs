//! Files that are no text: pictures and workbooks.

#[cfg(feature = "pictures")]
mod kind;
mod seen;
#[cfg(feature = "pictures")]
mod workbook;

use std::borrow::Cow;

use super::options::ReadOptions;
use crate::error::Result;
pub use seen::{SHOWN, Seen};

pub const MAX_BYTES: usize = 256 << 20;

/// What a file holds.
pub enum Content<'a> {
    Text(Cow<'a, [u8]>),
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    Seen(Box<Seen>),
}

/// Whether a file is a picture or a workbook, or is of a kind that is refused by name.
#[cfg(feature = "pictures")]
pub fn is_media(bytes: &[u8]) -> bool {
    kind::Kind::of(bytes).is_some()
}

#[cfg(feature = "pictures")]
pub fn open<'a>(bytes: &'a [u8], options: &ReadOptions, is_answer: bool) -> Result<Content<'a>> {
    use super::text::too_long;
    use crate::sight::{Picture, Sight, Viewing};
    use kind::Kind;
    Ok(match Kind::of(bytes) {
        None => Content::Text(bytes.into()),
        Some(_) if bytes.len() > MAX_BYTES => return Err(too_long(MAX_BYTES)),
        Some(Kind::Picture) => {
            let picture = Picture::decode(bytes)?;
            let sight = Sight::of(&picture, &Viewing { is_answer, ..options.viewing()? })?;
            Content::Seen(Seen::from(&sight).into())
        }
        Some(Kind::Workbook) => workbook::read(bytes, options, is_answer)?,
        Some(Kind::Unread(fault)) => return Err(crate::error::Error::invalid(fault)),
    })
}

#[cfg(not(feature = "pictures"))]
pub fn is_media(_: &[u8]) -> bool {
    false
}

#[cfg(not(feature = "pictures"))]
pub fn open<'a>(bytes: &'a [u8], _: &ReadOptions, _: bool) -> Result<Content<'a>> {
    Ok(Content::Text(bytes.into()))
}
