//! Where the pages of a book or a lesson go.

use std::path::PathBuf;

use boardcut::draw::{Book, Format, Paper};
use boardcut::error::Result;
use boardcut::files;
use boardcut::words::counted;

use crate::console::Console;
use crate::exit::bad_request;
use crate::watch;

pub struct Press {
    path: PathBuf,
    format: Format,
    title: Option<String>,
    paper: Paper,
}

impl Press {
    /// Tries the file first, so that a bad name wastes no work.
    pub fn new(path: PathBuf, title: Option<String>, paper: Option<Paper>) -> Result<Self> {
        let format = path.extension().and_then(|ending| ending.to_str()?.parse().ok());
        let format = format.filter(|&format| format != Format::Png).ok_or_else(|| {
            bad_request("end the name in .pdf, or in .svg for a file to each page")
                .about(path.display())
        })?;
        files::check_writable(&path)?;
        Ok(Press { path, format, title, paper: paper.unwrap_or_default() })
    }

    pub fn print(self, book: Book, console: &mut Console) -> Result<()> {
        let Press { path, format, title, paper } = self;
        let book = title.into_iter().fold(book.paper(paper), Book::title);
        watch::begin("drawing");
        let pages = book.pages();
        let place = if format == Format::Pdf {
            files::write(&path, &book.pdf(&watch::control())?)?;
            path.display().to_string()
        } else {
            let names = files::write_pages(&path, &book.svg())?;
            format!("{} to {}", names[0].display(), names[pages - 1].display())
        };
        console.notice(&format!("Drew {} in {place}.", counted(pages, "page")))
    }
}
