//! The regions that drawn lines enclose, on any grid.

use crate::error::{Error, Result};
use crate::grid::{Point, Square, Squares};
use crate::read::text::Span;

#[derive(Clone)]
pub struct Regions<'a> {
    /// The region of each square, with `None` outside the picture.
    pub of: Squares<u32>,
    /// The squares of each.
    pub sizes: Vec<usize>,
    /// Those that have a square of the picture on both sides, in order.
    pub walls: Vec<Wall<'a>>,
    /// A name that stands between two squares of one region. It could be no mark.
    pub stray: Option<Span<'a>>,
}

#[derive(Clone, Copy)]
pub struct Wall<'a> {
    /// The lesser first.
    pub sides: [Square; 2],
    /// One of its strokes.
    pub span: Span<'a>,
}

impl Wall<'_> {
    pub fn is_bold(&self) -> bool {
        self.span.text.starts_with(['#', '=', '━', '═', '┃', '║'])
    }

    fn open_end(&self) -> Error {
        self.span
            .error("this wall has the same region on both sides; close the gap, or remove the wall")
    }
}

impl<'a> Regions<'a> {
    /// `all` has a margin round the picture, and `wall` finds any between two neighbours.
    pub fn enclose(
        all: &Squares<()>,
        wall: impl Fn(Square, Square) -> Option<Span<'a>>,
        start: Span,
    ) -> Result<Self> {
        let (parts, count) = all.parts(|a, b| wall(a, b).is_none());
        let (mut sizes, mut walls) = (vec![0; count], Vec::new());
        for (cell, part) in parts.iter() {
            sizes[part as usize] += 1;
            for near in all.grid.neighbours(cell).filter(|&it| it > cell) {
                let Some((other, span)) =
                    parts.get(near).and_then(|it| Some((it, wall(cell, near)?)))
                else {
                    continue;
                };
                match (part, other, Wall { sides: [cell, near], span }) {
                    (0, 0, wall) => return Err(wall.open_end()),
                    (1.., 1.., wall) => walls.push(wall),
                    _ => {}
                }
            }
        }
        if count == 1 {
            return Err(start.expected("walls that enclose something"));
        }
        walls.sort_by_key(|wall| wall.sides);
        let of = parts.map(|_, part| part.checked_sub(1));
        Ok(Regions { of, sizes: sizes.split_off(1), walls, stray: None })
    }

    /// Counts its squares from this corner on. `of` has the regions as they then lie.
    pub fn move_to(&mut self, (top, left): Point, of: Squares<u32>) {
        let moved = |(r, c): Square| ((r as i32 - top) as usize, (c as i32 - left) as usize);
        self.walls.iter_mut().for_each(|wall| wall.sides = wall.sides.map(moved));
        self.of = of;
    }

    pub fn wall(&self, a: Square, b: Square) -> Option<&Wall<'a>> {
        let place = self.walls.binary_search_by_key(&[a.min(b), a.max(b)], |wall| wall.sides);
        Some(&self.walls[place.ok()?])
    }

    /// Refuses a wall that parts nothing, as no drawing of pieces may have.
    pub fn require_closed(&self) -> Result<()> {
        let is_open = |wall: &&Wall| self.of.get(wall.sides[0]) == self.of.get(wall.sides[1]);
        self.walls.iter().find(is_open).map_or(Ok(()), |wall| Err(wall.open_end()))
    }

    /// Whether every square is walled in by itself.
    pub fn is_ruled(&self) -> bool {
        self.sizes.iter().all(|&size| size == 1)
    }

    /// Whether it is ruled in light lines, and some of the inner ones are bold.
    pub fn has_bold_walls(&self) -> bool {
        self.is_ruled()
            && self.walls.iter().any(Wall::is_bold)
            && !self.walls.iter().all(Wall::is_bold)
    }

    /// Whether each region lies wholly inside others, as a hole does.
    pub fn inland(&self) -> Vec<bool> {
        let mut inland = vec![true; self.sizes.len()];
        for (cell, region) in self.of.iter() {
            inland[region as usize] &=
                self.of.grid.neighbours(cell).all(|it| self.of.get(it).is_some());
        }
        inland
    }
}
