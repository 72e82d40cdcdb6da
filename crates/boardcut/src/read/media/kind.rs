//! The kinds of file that are no text.

use infer::MatcherType;

pub enum Kind {
    Picture,
    Workbook,
    /// With the reason, and the cure.
    Unread(String),
}

impl Kind {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let found = infer::get(bytes)?;
        // Some signatures are a few plain letters, with which a row of marks could start.
        let is_binary = || bytes.iter().take(64).any(|&byte| byte < b'\t');
        Some(match (found.extension(), found.matcher_type()) {
            ("png" | "jpg", _) => Kind::Picture,
            ("pdf", _) if bytes.starts_with(b"%PDF-") => Kind::Unread(
                "this is a PDF, which boardcut does not read; take a screenshot of the board, or save its page as a PNG".into(),
            ),
            _ if !is_binary() => return None,
            // A workbook is a zip file, and only some programs put its telltale parts first.
            ("xlsx" | "zip", _) => Kind::Workbook,
            (ending, MatcherType::Image) => Kind::Unread(format!(
                "this is a .{ending} picture, which boardcut does not read; save it as a PNG or a JPEG"
            )),
            (_, MatcherType::Doc) => Kind::Unread(
                "boardcut does not read this kind of office file; save a workbook as .xlsx with no password, or take a screenshot of the board".into(),
            ),
            _ => return None,
        })
    }
}
