//! A board whose cuts are to be counted or listed.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::body::Body;
use crate::count::family::Family;
use crate::error::{Error, Remedy, Result};
use crate::grid::{Board, Grid, Outline, Size, Squares};
use crate::words::counted;

/// Any board with no marks. To have a family of cuts, a turn must carry it onto itself.
///
/// ```
/// use boardcut::count::{Family, Method, Shape};
/// use boardcut::search::Control;
///
/// let shape = Shape::new(&".###\n####\n####\n###.".parse()?)?;
/// let counts = shape.count(Family::Halves, Method::Fast, &Control::new())?;
/// assert_eq!(counts.fixed().to_string(), "12");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    /// The size that it was made from, or that it is the same as.
    size: Option<Size>,
    /// A regular board is known by its size alone.
    other: Option<Arc<Other>>,
    name: Option<Arc<str>>,
}

#[derive(Debug)]
struct Other {
    body: Arc<Body>,
    /// A hash of its cells. Work folders name their units by it, so it may never change.
    key: u64,
    /// By the number of pieces, a good order for the sweep of its cone, which takes time to find.
    orders: [OnceLock<Vec<usize>>; 7],
}

impl From<Size> for Shape {
    /// On the usual grid of its outline. A cell at the very centre is taken out.
    fn from(size: Size) -> Self {
        match size.outline() {
            Outline::Aztec => Shape::of_body(Some(size), whole(size).without_centre()),
            _ => Shape { size: Some(size), other: None, name: None },
        }
    }
}

fn cells_of(board: &Board) -> Squares<()> {
    board.cells.map(|_, _| Some(()))
}

fn whole(size: Size) -> Body {
    Body::new(cells_of(&Board::of(size, None).expect("every size has a board on its usual grid")))
}

impl Shape {
    /// The board as it is. If a cell lies at its very centre, [take that out](Board::without_centre) first.
    ///
    /// # Errors
    /// If it has marks.
    pub fn new(board: &Board) -> Result<Self> {
        board.require_uncut("these counts")?;
        if board.has_labels() {
            let fault =
                "these counts take no account of marks, and the board has some; take them off, or ";
            return Err(Error::invalid(Remedy::Split.after(fault)));
        }
        Ok(Shape::of_cells(cells_of(board).cropped()))
    }

    /// It knows the named boards by their cells.
    pub(crate) fn of_cells(cells: Squares<()>) -> Self {
        let (grid, rows) = (cells.grid, cells.rows);
        let in_top_row = cells.iter().take_while(|((row, _), ())| *row == 0).count();
        let outlines = [
            (Outline::Rectangle, rows, in_top_row),
            (Outline::Hexagon, rows.div_ceil(2), rows.div_ceil(2)),
            (Outline::Aztec, rows / 2, rows / 2),
            (Outline::Triangle, rows, rows),
            (
                Outline::Rhombus,
                rows,
                if grid == Grid::Triangle { in_top_row / 2 } else { in_top_row },
            ),
        ];
        let sizes =
            outlines.into_iter().filter_map(|(it, rows, columns)| Size::of(it, rows, columns).ok());
        let is_near = |size: &Size| {
            Board::of(*size, Some(grid))
                .is_ok_and(|it| it.area().abs_diff(cells.iter().count()) < 2)
        };
        let mut named =
            sizes.filter(is_near).filter_map(|size| Shape::on_grid(size, Some(grid)).ok());
        let found = named.find(|shape| shape.body().cells == cells);
        found.unwrap_or_else(|| Shape::of_body(None, Body::new(cells)))
    }

    /// A regular outline on any grid. A cell at the very centre is taken out.
    ///
    /// # Errors
    /// As [`Board::of`].
    pub fn on_grid(size: Size, grid: Option<Grid>) -> Result<Self> {
        let Some(grid) = grid.filter(|&grid| grid != size.outline().usual_grid()) else {
            return Ok(size.into());
        };
        let body = Body::new(cells_of(&Board::of(size, Some(grid))?)).without_centre();
        Ok(Shape::of_body(Some(size), body).named(format!("{size} of {}s", grid.noun())))
    }

    fn of_body(size: Option<Size>, body: Body) -> Self {
        let key = xxh3_64(format!("{}\n{}", body.cells.grid, body.picture()).as_bytes());
        Shape {
            size,
            other: Some(Arc::new(Other { body: Arc::new(body), key, orders: Default::default() })),
            name: None,
        }
    }

    /// Gives it the name by which results and errors call it, such as that of its file.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Shape { name: Some(name.into().into()), ..self }
    }

    /// The size that it was made from, or that it is the same as.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// Its size, if it is a rectangle of squares, or a hexagon, triangle or rhombus of triangles.
    pub(crate) fn regular(&self) -> Option<Size> {
        self.size.filter(|_| self.other.is_none())
    }

    pub(crate) fn rectangle(&self) -> Option<Size> {
        self.regular().filter(|size| size.outline() == Outline::Rectangle)
    }

    /// Its cells, unless its size says all.
    pub(crate) fn cells(&self) -> Option<&Squares<()>> {
        self.other.as_ref().map(|other| &other.body.cells)
    }

    /// Its picture, unless its size says all.
    pub(crate) fn picture(&self) -> Option<String> {
        self.other.as_ref().map(|other| other.body.picture())
    }

    pub(crate) fn body(&self) -> Arc<Body> {
        match &self.other {
            Some(other) => Arc::clone(&other.body),
            None => Arc::new(whole(self.size.expect("it is regular")).without_centre()),
        }
    }

    pub(crate) fn known_order(&self, pieces: usize) -> Option<&OnceLock<Vec<usize>>> {
        self.other.as_ref().map(|other| &other.orders[pieces])
    }

    /// Its cells, counted.
    pub(crate) fn area(&self) -> usize {
        self.cells().map(|it| it.iter().count()).or(self.size.map(Size::area)).unwrap_or_default()
    }

    /// The same for the same cells, whatever they are called.
    pub(crate) fn key(&self) -> String {
        match (&self.other, self.size) {
            (None, Some(size)) => size.to_string(),
            (other, _) => format!("board-{:016x}", other.as_ref().map_or(0, |it| it.key)),
        }
    }

    fn rotations(&self) -> usize {
        match self.regular().map(|size| (size.outline(), size.is_square())) {
            Some((_, true)) => 4,
            Some((Outline::Hexagon, _)) => 6,
            Some((Outline::Triangle, _)) => 3,
            Some(_) => 2,
            None => self.body().rotations(),
        }
    }

    /// Refuses it unless it has the family's turn, and no cell that the turn keeps.
    pub(crate) fn check(&self, family: Family) -> Result<()> {
        let has_turn = |family: Family| self.rotations().is_multiple_of(family.pieces());
        let body = self.other.as_ref().map(|other| &other.body);
        if has_turn(family) && body.is_some_and(|it| it.central_cell().is_some()) {
            let fault = "a cell lies at the very centre, so no turn can give it to one piece; ";
            return Err(Error::invalid(Remedy::RemoveCentre.after(fault)));
        }
        let is_square = self.rectangle().is_some_and(Size::is_square);
        let suits = |family: Family| has_turn(family) && (family != Family::Quarters || is_square);
        if suits(family) {
            return Ok(());
        }
        let mut fault = match family {
            Family::Quarters => {
                "quarters need a square board, and pinwheels are for other shapes".into()
            }
            _ => format!("{family} need a board that {} carries onto itself", family.turn()),
        };
        let stray = body
            .filter(|_| self.size.is_none() && family != Family::Quarters)
            .and_then(|it| it.stray_cell(family.pieces()));
        if let Some((row, column)) = stray {
            fault +=
                &format!(", but the cell in row {}, column {} has no partner", row + 1, column + 1);
        }
        let others =
            Vec::from_iter(Family::ALL.iter().filter(|&&it| suits(it)).map(|it| it.name()));
        match &others[..] {
            [] => {}
            [only] => fault += &format!("; this board has {only}"),
            [most @ .., last] => {
                fault += &format!("; this board has {} and {last}", most.join(", "))
            }
        }
        Err(Error::invalid(Remedy::Split.after(fault + ". For other cuts, ")))
    }

    fn identity(&self) -> (Option<Size>, Option<(usize, u64)>) {
        (self.regular(), self.other.as_ref().map(|it| (it.body.cells.values.len(), it.key)))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.name, self.size) {
            (Some(name), _) => name.fmt(formatter),
            (None, Some(size)) => size.fmt(formatter),
            (None, None) => write!(
                formatter,
                "a board of {}",
                counted(self.area(), self.body().cells.grid.noun())
            ),
        }
    }
}

/// By their cells, whatever they are called.
impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Shape {}

/// Regular boards are in the order of their sizes.
impl Ord for Shape {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Shape {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
