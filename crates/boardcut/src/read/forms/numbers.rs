//! Pictures whose numbers are to be added, so that none may be split or rounded.

use super::picture::Picture;
use super::{Grammar, Table, staggered, words};
use crate::error::Result;
use crate::read::options::Form;
use crate::read::symbols::is_number;

pub fn read<'a>(picture: &Picture<'_, 'a>, grammars: &[Grammar]) -> Result<Vec<Table<'a>>> {
    let all_words = || picture.lines.iter().flat_map(|line| line.words());
    let has_thousands = |word: &str| {
        let mut groups = word.split([',', '.']).skip(1);
        groups.any(|it| it.starts_with("000") && !it[3..].starts_with(char::is_numeric))
    };
    if let Some(word) = all_words().find(|word| has_thousands(word.text)) {
        return Err(word.error(
            "a number here may be in thousands, or may have a fraction; type it in digits alone",
        ));
    }
    let has_long_numbers = all_words().all(|word| is_number(word.text))
        && all_words().any(|word| word.text.len() > 1)
        && picture.is_full_grid()
        && picture.cell_width.is_none();
    let mut lengths = picture.lines.iter().map(|line| line.words().count());
    let is_even = lengths.next().is_some_and(|first| lengths.all(|it| it == first));
    let is_spaced = has_long_numbers && picture.has_gaps() && !picture.has("\t");
    if is_spaced && is_even && !staggered::has_look(picture) {
        return Ok(vec![words::by_count(picture)?]);
    }
    let mut tables = picture.read(grammars)?;
    tables.retain(|table| !(is_spaced && matches!(table.form, Form::Characters | Form::Wide)));
    match tables.is_empty() {
        true => {
            Err(picture.lines[0].expected("as many numbers in every row, with '.' for no cell"))
        }
        false => Ok(tables),
    }
}
