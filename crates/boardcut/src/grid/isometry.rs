//! The motions of a lattice.

use super::symmetry::Symmetry;

/// A row and a column of the lattice in which a [`Grid`](super::Grid) lays its cells.
pub type Point = (i32, i32);

/// A rotation or reflection about the origin. The first eight are those of [`Symmetry`]; the others
/// belong to the lattice in which each point has six neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(pub u8);

const MATRICES: [[i32; 4]; Turn::KINDS] = [
    [1, 0, 0, 1],
    [0, 1, -1, 0],
    [-1, 0, 0, -1],
    [0, -1, 1, 0],
    [1, 0, 0, -1],
    [-1, 0, 0, 1],
    [0, 1, 1, 0],
    [0, -1, -1, 0],
    [1, 1, -1, 0],
    [0, 1, -1, -1],
    [-1, -1, 1, 0],
    [0, -1, 1, 1],
    [1, 0, -1, -1],
    [-1, 0, 1, 1],
    [1, 1, 0, -1],
    [-1, -1, 0, 1],
];
const INVERSES: [u8; Turn::KINDS] = [0, 3, 2, 1, 4, 5, 6, 7, 11, 10, 9, 8, 12, 13, 14, 15];

/// The turn that each makes after each other of its lattice.
const PRODUCTS: [[u8; Turn::KINDS]; Turn::KINDS] = {
    let (mut products, mut triple) = ([[0; Turn::KINDS]; Turn::KINDS], 0);
    while triple < Turn::KINDS.pow(3) {
        let (second, first, product) = (triple / 256, triple / 16 % 16, triple % 16);
        let ([a, b, c, d], [e, f, g, h], own) =
            (MATRICES[second], MATRICES[first], MATRICES[product]);
        if own[0] == a * e + b * g
            && own[1] == a * f + b * h
            && own[2] == c * e + d * g
            && own[3] == c * f + d * h
        {
            products[second][first] = product as u8;
        }
        triple += 1;
    }
    products
};

/// A turn, and then a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Isometry {
    pub turn: Turn,
    slide: Point,
}

impl From<Symmetry> for Turn {
    fn from(symmetry: Symmetry) -> Self {
        Turn(symmetry as u8)
    }
}

impl Turn {
    pub const KINDS: usize = 16;
    pub const IDENTITY: Turn = Turn(0);

    #[inline]
    pub fn place(self) -> usize {
        usize::from(self.0) % Turn::KINDS
    }

    #[inline]
    pub fn apply(self, (row, column): Point) -> Point {
        let [a, b, c, d] = MATRICES[self.place()];
        (a * row + b * column, c * row + d * column)
    }

    pub fn is_mirror(self) -> bool {
        let [a, b, c, d] = MATRICES[self.place()];
        a * d < b * c
    }

    #[inline]
    pub fn inverse(self) -> Self {
        Turn(INVERSES[self.place()])
    }

    /// `first`, and then this.
    #[inline]
    pub fn after(self, first: Turn) -> Self {
        Turn(PRODUCTS[self.place()][first.place()])
    }
}

impl Isometry {
    pub const IDENTITY: Isometry = Isometry { turn: Turn::IDENTITY, slide: (0, 0) };

    #[inline]
    pub fn carrying(turn: Turn, from: Point, to: Point) -> Self {
        let turned = turn.apply(from);
        Isometry { turn, slide: (to.0 - turned.0, to.1 - turned.1) }
    }

    /// The one that puts the image of `points` in the corner.
    pub fn into_corner(turn: Turn, points: &[Point]) -> Self {
        let images = points.iter().map(|&point| turn.apply(point));
        let (top, left) =
            images.fold((i32::MAX, i32::MAX), |(top, left), (r, c)| (top.min(r), left.min(c)));
        Isometry { turn, slide: (-top, -left) }
    }

    /// The rows and columns as far as the image of `points`.
    pub fn extent(self, points: &[Point]) -> (usize, usize) {
        let images = points.iter().map(|&point| self.apply(point));
        images.fold((0, 0), |far, (r, c)| (far.0.max(r as usize + 1), far.1.max(c as usize + 1)))
    }

    #[inline]
    pub fn apply(self, point: Point) -> Point {
        let (r, c) = self.turn.apply(point);
        (r + self.slide.0, c + self.slide.1)
    }

    #[inline]
    pub fn inverse(self) -> Self {
        Isometry::carrying(self.turn.inverse(), self.slide, (0, 0))
    }

    /// The point that it carries onto this one.
    #[inline]
    pub fn unapply(self, (row, column): Point) -> Point {
        self.turn.inverse().apply((row - self.slide.0, column - self.slide.1))
    }

    /// `first`, and then this.
    #[inline]
    pub fn after(self, first: Isometry) -> Self {
        Isometry { turn: self.turn.after(first.turn), slide: self.apply(first.slide) }
    }

    /// The one point that a rotation leaves where it is, if that is a point of the lattice.
    pub fn centre(self) -> Option<Point> {
        let ([a, b, c, d], (down, right)) = (MATRICES[self.turn.place()], self.slide);
        let scale = (1 - a) * (1 - d) - b * c;
        let [row, column] = [(1 - d) * down + b * right, c * down + (1 - a) * right];
        (scale != 0 && row % scale == 0 && column % scale == 0)
            .then(|| (row / scale, column / scale))
    }

    /// Whether it is undone by doing it once or twice more. Every shape with a symmetry has one of these.
    pub fn has_prime_order(self) -> bool {
        let is_third = matches!(self.turn, Turn(9 | 10));
        is_third || (self != Isometry::IDENTITY && self == self.inverse())
    }
}

/// The isometries that carry some points onto themselves, the identity first.
pub fn symmetries_of(
    points: &[Point],
    turns: &[Turn],
    contains: impl Fn(Point, Point) -> bool,
) -> Vec<Isometry> {
    let back = Isometry::into_corner(Turn::IDENTITY, points).inverse();
    let candidates = turns.iter().map(|&turn| back.after(Isometry::into_corner(turn, points)));
    candidates.filter(|it| points.iter().all(|&point| contains(point, it.apply(point)))).collect()
}

/// Some points after a turn, in order, and counted from the first.
pub fn turned(points: impl Iterator<Item = Point>, turn: Turn) -> Vec<Point> {
    let mut points = Vec::from_iter(points.map(|point| turn.apply(point)));
    points.sort_unstable();
    let (top, left) = points.first().copied().unwrap_or_default();
    points.iter().map(|(r, c)| (r - top, c - left)).collect()
}
