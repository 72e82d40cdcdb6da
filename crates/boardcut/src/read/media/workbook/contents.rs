//! The marks, cuts or pieces on the cells of a sheet that were taken for the board.

use std::collections::{BTreeMap, BTreeSet};

use super::Places;
use super::sheet::{Border, Cell, Sheet, address};
use crate::error::Result;
use crate::grid::{Board, Dissection, Grid, Point, Square, Squares};
use crate::read::media::Seen;
use crate::read::options::ReadOptions;

struct Contents<'a> {
    sheet: &'a Sheet,
    /// Where each cell of the board lies on the sheet.
    places: Squares<Point>,
    /// How many cells have each shade.
    shades: BTreeMap<Option<u32>, usize>,
    is_chequered: bool,
    /// The same value in every cell only says again that it is one.
    has_marks: bool,
}

pub fn read(
    sheet: &Sheet,
    places: &Places,
    options: &ReadOptions,
    is_answer: bool,
) -> Result<Seen> {
    let grid = options.grid.unwrap_or_default();
    let own = Contents::new(
        sheet,
        Squares::from_cells(grid, places.iter().map(|&it| (it, it)))?,
        options,
    );
    let (board, doubts) = (
        own.board(options.has_parts, is_answer)?,
        own.doubts(places, is_answer, options.has_parts),
    );
    let mut seen =
        Seen { board, pieces: None, medium: "workbook", manner: "", notes: Vec::new(), doubts };
    if is_answer {
        own.read_pieces(&mut seen);
    } else if own.is_chequered && !options.has_parts {
        seen.notes.push("The chequering was not taken for marks.".into());
    }
    if sheet.0.iter().any(|(place, cell)| !cell.value.is_empty() && !places.contains(place)) {
        seen.notes.push("The values in other cells were passed over.".into());
    }
    Ok(seen)
}

impl<'a> Contents<'a> {
    fn new(sheet: &'a Sheet, places: Squares<Point>, options: &ReadOptions) -> Self {
        let cells = Vec::from_iter(places.iter().map(|it| &sheet.0[&it.1]));
        let mut shades = BTreeMap::new();
        cells.iter().for_each(|it| *shades.entry(it.shade).or_default() += 1);
        let has_marks = options.has_sums || cells.iter().any(|it| it.value != cells[0].value);
        let mut own = Contents { sheet, places, shades, is_chequered: false, has_marks };
        own.is_chequered =
            own.shades.len() == 2 && own.patches(|a, b| a.shade == b.shade).1 == cells.len();
        own
    }

    fn cell(&self, at: Square) -> &'a Cell {
        &self.sheet.0[&self.places.get(at).unwrap_or_default()]
    }

    fn patches(&self, are_alike: impl Fn(&Cell, &Cell) -> bool) -> (Squares<u32>, usize) {
        self.places.parts(|a, b| are_alike(self.cell(a), self.cell(b)))
    }

    /// Whether a bold border parts two cells, unless all the borders are bold.
    fn walls(&self) -> impl Fn(Square, Square) -> bool {
        let is_bold = |a: Square, b: Square| {
            let [own, other] = [a, b].map(|it| self.places.get(it).unwrap_or_default());
            self.places.grid == Grid::Square
                && self.sheet.sides(own).any(|side| side == (other, Border::Bold))
        };
        let has_thin = self.places.parts(|a, b| !is_bold(a, b)).1 < self.places.iter().count();
        move |a, b| has_thin && is_bold(a, b)
    }

    fn board(&self, wants_colours: bool, is_answer: bool) -> Result<Board> {
        let brightness = |shade: &Option<u32>| {
            shade.unwrap_or(0xff_ffff).to_be_bytes().map(u32::from).iter().sum::<u32>()
        };
        let darker = self.shades.keys().copied().min_by_key(brightness);
        let label = |cell: &'a Cell| match &*cell.value {
            _ if is_answer => None,
            _ if self.is_chequered && wants_colours && !self.has_marks => {
                Some(if Some(cell.shade) == darker { "b" } else { "w" })
            }
            "" | "#" => None,
            value => self.has_marks.then_some(value),
        };
        let cells =
            Vec::from_iter(self.places.iter().map(|(at, place)| (place, label(self.cell(at)))));
        for &(place, label) in cells.iter().filter(|it| it.1.is_some()) {
            Board::from_labelled_cells([(place, label)])
                .map_err(|it| it.about(format!("cell {}", address(place))))?;
        }
        let board = Board::on_grid(self.places.grid, cells)?;
        Ok(if is_answer { board } else { board.cut_where(self.walls()) })
    }

    /// Walls, colours and letters may each show the pieces, and those that do must agree.
    fn read_pieces(&self, seen: &mut Seen) {
        let is_wall = self.walls();
        let is_lettered =
            self.has_marks && self.places.iter().all(|it| !self.cell(it.0).value.is_empty());
        let mut ways = vec![self.places.parts(|a, b| !is_wall(a, b))];
        ways.extend((!self.is_chequered).then(|| self.patches(|a, b| a.shade == b.shade)));
        ways.extend(is_lettered.then(|| self.patches(|a, b| a.value == b.value)));
        let whole = self.patches(|_, _| true);
        ways.retain(|way| way.1 > whole.1);
        if ways.is_empty() {
            seen.doubts
                .push("no bold borders, colours or letters divide the board into pieces".into());
        } else if ways.iter().any(|way| *way != ways[0]) {
            seen.doubts.push("its borders, colours and letters show different pieces".into());
        }
        let (pieces, count) = ways.pop().unwrap_or(whole);
        seen.pieces = Some(Dissection::unnamed(pieces, count));
    }

    fn doubts(&self, places: &Places, is_answer: bool, may_have_parts: bool) -> Vec<String> {
        let find = |is_odd: &dyn Fn(&Cell) -> bool| {
            places.iter().copied().find(|it| is_odd(&self.sheet.0[it]))
        };
        let usual = self.shades.iter().max_by_key(|it| it.1).map(|it| *it.0);
        let other_colour =
            find(&|it| Some(it.shade) != usual).filter(|_| !is_answer && !self.is_chequered);
        let mut beside = places
            .iter()
            .flat_map(|&it| self.sheet.sides(it))
            .map(|side| side.0)
            .filter(|it| !places.contains(it));
        let values = BTreeSet::from_iter(places.iter().map(|it| &self.sheet.0[it].value));
        let is_like_a_mark = |cell: &Cell| !cell.value.is_empty() && values.contains(&cell.value);
        let left_out = beside.find(|it| self.sheet.0.get(it).is_some_and(is_like_a_mark));
        let (parts, count) = self.patches(|_, _| true);
        let last_part = parts
            .iter()
            .find(|it| count > 1 && it.1 as usize == count - 1)
            .filter(|_| !may_have_parts);
        let doubts = [
            (find(&|it| it.is_merged), "is merged with others, so unmerge it"),
            (other_colour, "has another colour, and may be a mark, a hole or a plain cell"),
            (left_out, "has a value like those on the board, and may be one of its cells"),
            (
                last_part.and_then(|it| self.places.get(it.0)),
                "lies apart from the rest, and may be no part of the board",
            ),
        ];
        doubts
            .into_iter()
            .filter_map(|(place, cause)| Some(format!("the cell {} {cause}", address(place?))))
            .collect()
    }
}
