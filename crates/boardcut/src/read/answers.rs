//! Drawings of any kind, which are read once the kind is settled.

use super::media;
use super::text::{self, Visitor};
use super::{Drawing, Drawings, ReadOptions, drawing, json, lights};
use crate::error::{Error, Result};
use crate::grid::{Board, Grid, Header, Lights};

/// Some drawings or windows, or a picture of one answer, under the name by which errors call it.
#[derive(Clone, Debug)]
pub struct Answers {
    name: String,
    bytes: Vec<u8>,
    header: Option<Header>,
    grid: Option<Grid>,
}

impl Answers {
    /// # Errors
    /// If the text is too long, or has a faulty header.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let (name, bytes) = (name.into(), bytes.into());
        let header = match media::is_media(&bytes) {
            true => Ok(None),
            false => text::decode(&bytes, Drawings::MAX_BYTES).and_then(|text| json::header(&text)),
        };
        let header = header.map_err(|error| error.about(&name))?;
        Ok(Answers { name, bytes, header, grid: None })
    }

    /// Says what shape the cells have, unless the text says so itself.
    #[must_use]
    pub fn grid(self, grid: Grid) -> Self {
        Answers { grid: Some(grid), ..self }
    }

    /// What a solver says that they are.
    pub fn header(&self) -> Option<Header> {
        self.header
    }

    pub(crate) fn drawings(&self, board: Option<&Board>) -> Result<Vec<Drawing>> {
        let mut all = Vec::new();
        self.each_drawing(board, &mut |_, drawing| {
            all.push(drawing);
            Ok(())
        })?;
        Ok(all)
    }

    /// A drawing that does not name its grid is on that of its board, or else on the one asked for.
    pub(crate) fn each_drawing(
        &self,
        board: Option<&Board>,
        visit: Visitor<Drawing>,
    ) -> Result<()> {
        let grid = board.map(Board::grid).filter(|&grid| grid != Grid::Square).or(self.grid);
        let options = &grid.into_iter().fold(ReadOptions::new(), ReadOptions::grid);
        self.each(
            |visit| drawing::each_in(&media::open(&self.bytes, options, true)?, grid, visit),
            visit,
        )
    }

    /// The drawings two by two, as those of a rearrangement come.
    pub(crate) fn each_pair(
        &self,
        board: Option<&Board>,
        visit: Visitor<[Drawing; 2]>,
    ) -> Result<()> {
        self.typed("a rearrangement")?;
        let mut waiting = None;
        self.each_drawing(board, &mut |title, second| match waiting.take() {
            Some(first) => visit(title, [first, second]),
            None => {
                waiting = Some(second);
                Ok(())
            }
        })?;
        let fault = "a rearrangement is two drawings, and this one has no second; type the target below the board, after a blank line";
        waiting.map_or(Ok(()), |lone| {
            Err(Error::invalid(fault).about(format!("line {}", lone.line)).about(&self.name))
        })
    }

    /// Each with the line where it starts.
    pub(crate) fn each_window(&self, visit: Visitor<(usize, Lights)>) -> Result<()> {
        let bytes = self.typed("a window of lights")?;
        self.each(|visit| lights::each(&text::decode(bytes, Drawings::MAX_BYTES)?, visit), visit)
    }

    /// Its text, for a kind of answer that is read from nothing else.
    fn typed(&self, kind: &str) -> Result<&[u8]> {
        let fault = || format!("{kind} is not read from a picture or a workbook; type it as text");
        match media::is_media(&self.bytes) {
            true => Err(Error::invalid(fault()).about(&self.name)),
            false => Ok(&self.bytes),
        }
    }

    /// Only the errors of reading are about this text.
    fn each<T>(&self, read: impl Fn(Visitor<T>) -> Result<()>, visit: Visitor<T>) -> Result<()> {
        let mut is_visitors = false;
        let ending =
            read(&mut |title, item| visit(title, item).inspect_err(|_| is_visitors = true));
        ending.map_err(|error| if is_visitors { error } else { error.about(&self.name) })
    }
}
