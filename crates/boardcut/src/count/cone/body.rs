//! The cells of a board about their centre, and the symmetries that they have.

use rustc_hash::FxHashMap;

use super::plane::{Plane, PlanePoint, minus, plus};
use crate::grid::{Square, Squares, Turn, Turning};

#[derive(Debug)]
pub struct Body {
    pub cells: Squares<()>,
    /// From the top left of the picture.
    centre: PlanePoint,
    /// The column of the corner that lies most to the left.
    left: i32,
    /// A corner that is as near to the centre as any: the highest, and then the rightmost.
    pub innermost: PlanePoint,
    /// The rotations come first.
    pub symmetries: Vec<Turn>,
    /// Each cell, by the sum of its corners.
    by_middle: FxHashMap<PlanePoint, Square>,
}

impl Body {
    pub fn new(cells: Squares<()>) -> Self {
        let grid = cells.grid;
        let corners = || cells.iter().flat_map(|(cell, ())| grid.sides(cell));
        let (sum, all) = corners().fold(([0i64; 2], 0), |([r, c], all), (_, [corner, _])| {
            let point = grid.scaled(corner);
            ([r + i64::from(point.0), c + i64::from(point.1)], all + 1)
        });
        let centre = ((sum[0] / all) as i32, (sum[1] / all) as i32);
        let left = corners().map(|(_, [corner, _])| corner.1 as i32).min().unwrap_or(0);
        let mut body = Body {
            cells,
            centre,
            left,
            innermost: (0, 0),
            symmetries: Vec::new(),
            by_middle: FxHashMap::default(),
        };
        body.by_middle = body.cells.iter().map(|(cell, ())| (body.middle(cell), cell)).collect();
        let (plane, points) =
            (Plane { grid, pieces: 2 }, body.cells.iter().flat_map(|(it, ())| body.corners(it)));
        body.innermost =
            points.min_by_key(|&it| (plane.dot(it, it), it.0, -it.1)).unwrap_or_default();
        let keeps =
            |turn: &Turn| body.cells.iter().all(|(cell, ())| body.image(cell, *turn).is_some());
        body.symmetries = grid.turns(Turning::Flip).iter().copied().filter(keeps).collect();
        body
    }

    /// With `#` for a cell. Work folders and certificates depend on it, so it may never change.
    pub fn picture(&self) -> String {
        self.cells.picture(false, |()| "#")
    }

    /// How many rotations it has, the identity among them.
    pub fn rotations(&self) -> usize {
        self.symmetries.iter().filter(|turn| !turn.is_mirror()).count()
    }

    /// The cell that a rotation keeps in its place.
    pub fn central_cell(&self) -> Option<Square> {
        self.by_middle.get(&(0, 0)).copied().filter(|_| self.rotations() > 1)
    }

    /// If the turn that cycles so many pieces nearly keeps it, a cell that it carries onto none.
    pub fn stray_cell(&self, pieces: usize) -> Option<Square> {
        let plane = Plane { grid: self.cells.grid, pieces };
        let cells = || self.cells.iter().map(|(cell, ())| (cell, self.middle(cell)));
        // A stray cell moves the centre, but seldom the bounds.
        let least = |turn: &dyn Fn(PlanePoint) -> PlanePoint| {
            cells().map(|it| turn(it.1)).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))
        };
        let shift = minus(least(&|it| it)?, least(&|it| plane.next(it))?);
        let is_stray = |it: &(Square, PlanePoint)| {
            !self.by_middle.contains_key(&plus(plane.next(it.1), shift))
        };
        let strays = Vec::from_iter(cells().filter(is_stray));
        let is_near =
            plane.fold().is_multiple_of(pieces) && 8 * strays.len() <= self.by_middle.len();
        strays.first().filter(|_| is_near).map(|it| it.0)
    }

    pub fn without_centre(mut self) -> Self {
        if let Some(centre) = self.central_cell() {
            self.cells = self.cells.map(|cell, ()| (cell != centre).then_some(()));
            self.by_middle.remove(&(0, 0));
        }
        self
    }

    pub fn point(&self, corner: (usize, usize)) -> PlanePoint {
        minus(self.cells.grid.scaled(corner), self.centre)
    }

    /// The row and the column of a corner, from the top and the left of the board.
    pub fn corner(&self, point: PlanePoint) -> (usize, usize) {
        let (row, column) = self.cells.grid.unscaled(plus(point, self.centre));
        (row as usize, (column - self.left) as usize)
    }

    fn corners(&self, cell: Square) -> impl Iterator<Item = PlanePoint> {
        self.cells.grid.sides(cell).map(|(_, [corner, _])| self.point(corner))
    }

    fn middle(&self, cell: Square) -> PlanePoint {
        self.corners(cell).fold((0, 0), plus)
    }

    /// The cell that a turn about the centre carries this one onto, if any.
    pub fn image(&self, cell: Square, turn: Turn) -> Option<Square> {
        let image = *self.by_middle.get(&turn.apply(self.middle(cell)))?;
        let corner = turn.apply(self.corners(cell).next()?);
        self.corners(image).any(|it| it == corner).then_some(image)
    }

    /// The cells at the same spot of each piece.
    pub fn copies(&self, cell: Square, plane: Plane) -> impl Iterator<Item = Square> {
        plane.copies(self.middle(cell)).map(|middle| self.by_middle[&middle])
    }
}
