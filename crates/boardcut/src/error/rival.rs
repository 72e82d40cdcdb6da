//! One of several ways to read a picture, as it is put to the user.

use unicode_segmentation::UnicodeSegmentation;

/// A reading that the user may choose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rival {
    /// Its size, and what its symbols were taken for.
    pub summary: String,
    /// The same in the plain form. A large picture is cut short.
    pub picture: String,
    /// The name and value of each [setting](crate::read::ReadOptions) that picks it. There are none
    /// if only typing it again will do. A setting that is only switched on has an empty value.
    pub settings: Vec<(&'static str, String)>,
}

impl Rival {
    pub(crate) fn new(summary: String, whole: &str, settings: Vec<(&'static str, String)>) -> Self {
        const MOST: (usize, usize) = (16, 72);
        let mut picture = String::new();
        for line in whole.lines().take(MOST.0) {
            let mut letters = line.graphemes(true);
            picture.extend(letters.by_ref().take(MOST.1));
            picture += if letters.next().is_some() { " …\n" } else { "\n" };
        }
        picture.extend(whole.lines().nth(MOST.0).map(|_| "…\n"));
        Rival { summary, picture, settings }
    }

    /// A paragraph for each. `spell` gives a front end's words for some settings, if it has them.
    pub fn list(rivals: &[Rival], spell: impl Fn(&[(&str, String)]) -> Option<String>) -> String {
        let mut text = String::new();
        for Rival { summary, picture, settings } in rivals {
            let cure = Some(settings).filter(|all| !all.is_empty()).and_then(|all| spell(all));
            let cure = cure.unwrap_or_else(|| "type it as it is shown here".into());
            text += &format!("\n\nIt may be {summary}. If that is what you meant, {cure}.");
            text.extend(picture.lines().map(|line| format!("\n    {line}")));
        }
        text + "\n\nFor another reading, type one line for each row: '#' for a cell, '.' for no cell, and a letter for a mark or a piece."
    }
}
