"""Seeded random boards and pieces on every grid. A cell is its centre in the grid's lattice."""

import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Cell = tuple[int, int]
Cells = set[Cell]

STEPS = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, 1), (1, -1), (-1, -1), (1, 1)]


@dataclass
class Grid:
    name: str
    steps: list[Cell]
    has: Callable[[int, int], bool]
    # The row and column at which a cell is typed.
    typed: Callable[[int, int], Cell]
    # A picture may be moved by multiples of this many rows or columns.
    period: int

    def neighbours(self, cell: Cell) -> list[Cell]:
        near = ((cell[0] + down, cell[1] + right) for down, right in self.steps)
        return [it for it in near if self.has(*it)]

    def border(self, cells: Cells) -> list[Cell]:
        return sorted({near for cell in cells for near in self.neighbours(cell)} - cells)

    def images(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        """The cells after each rotation and reflection about the origin."""
        found, points, is_sixfold = [], list(cells), len(self.steps) == 6
        for _ in range(6 if is_sixfold else 4):
            points = [(-b, a + b if is_sixfold else a) for a, b in points]
            found += [points, [(b, a) for a, b in points]]
        return found

    def place(self, cell: Cell) -> tuple[float, float]:
        a, b = cell
        return (a * math.sqrt(0.75), b + a / 2) if len(self.steps) == 6 else (a, b)

    def picture(self, cells: Cells, marks: dict[Cell, str] | None = None) -> str:
        letters = {self.typed(*cell): (marks or {}).get(cell, "#") for cell in cells}
        rows, columns = (
            range(min(side) // self.period * self.period, max(side) + 1)
            for side in zip(*letters, strict=True)
        )
        lines = ("".join(letters.get((r, c), self.blank(r, c)) for c in columns) for r in rows)
        return "".join(line.rstrip() + "\n" for line in lines)

    def blank(self, row: int, column: int) -> str:
        is_cell = (row + column) % 2 == 0 if self is HEXAGON else self.has(row, column)
        return "." if is_cell or self is TRIANGLE else " "


SQUARE = Grid("square", STEPS[:4], lambda a, b: True, lambda a, b: (a, b), 1)
HEXAGON = Grid("hexagon", STEPS[:6], lambda a, b: True, lambda a, b: (a, 2 * b + a), 2)
TRIANGLE = Grid(
    "triangle", STEPS[:6], lambda a, b: (2 * b + a) % 3 != 0, lambda a, b: ((2 * b + a) // 3, a), 2
)
QUARTER = Grid(
    "quarter-square", STEPS, lambda a, b: (a % 3 + b % 3) % 2 == 1, lambda a, b: (a, b), 3
)


def rectangle(rows: int, columns: int) -> Cells:
    return {(row, column) for row in range(rows) for column in range(columns)}


def blob(grid: Grid, area: int, chance: random.Random, roughness: float = 1.0) -> Cells:
    """A ragged oval with no holes, at any angle."""
    angle, aspect = chance.uniform(0, math.pi), chance.uniform(1, 1.5)

    def distance(cell: Cell) -> float:
        y, x = grid.place(cell)
        along, across = x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle)
        return math.hypot(along / aspect, across - x * math.sin(angle))

    cells, keys = {(0, 1)}, dict[Cell, float]()
    while len(cells) < area:
        border = grid.border(cells)
        for cell in border:
            keys.setdefault(cell, distance(cell) + chance.uniform(0, roughness))
        shut_in = [it for it in border if cells.issuperset(grid.neighbours(it))]
        cells.add(min(shut_in or border, key=keys.__getitem__))
    return cells


def holed(rows: int, columns: int, holes: int, chance: random.Random) -> Cells:
    inner = [(row + 1, column + 1) for row, column in sorted(rectangle(rows - 2, columns - 2))]
    return rectangle(rows, columns) - set(chance.sample(inner, holes))


def shape(grid: Grid, size: int, chance: random.Random) -> Cells:
    cells = {(0, 1)}
    while len(cells) < size:
        cells.add(chance.choice(grid.border(cells)))
    return cells


def planted(
    grid: Grid, shapes: list[Cells], chance: random.Random, tries: int = 300
) -> list[Cells]:
    """The shapes glued together. Of so many places for each, the one that touches most is kept."""
    pieces, board = [shapes[0]], set(shapes[0])
    for cells in shapes[1:]:
        beside, images, fits = grid.border(board), grid.images(sorted(cells)), list[Cells]()
        while len(fits) < tries:
            image = chance.choice(images)
            (r0, c0), (r1, c1) = chance.choice(image), chance.choice(beside)
            moved = ((r + r1 - r0, c + c1 - c0) for r, c in image)
            if all(grid.has(*it) and it not in board for it in moved):
                fits.append({(r + r1 - r0, c + c1 - c0) for r, c in image})
        touched = [sum(n in board for c in fit for n in grid.neighbours(c)) for fit in fits]
        pieces.append(fits[touched.index(max(touched))])
        board |= pieces[-1]
    return pieces


def cut(grid: Grid, board: Cells, size: int, chance: random.Random) -> list[Cells]:
    """The board in random pieces of about this size. A scrap joins the smallest piece beside it."""
    pieces, left = list[Cells](), set(board)
    while left:
        piece = {min(left)}
        while len(piece) < size and (near := [it for it in grid.border(piece) if it in left]):
            piece.add(chance.choice(near))
        left -= piece
        beside = [other for other in pieces if other.intersection(grid.border(piece))]
        if len(piece) < size - 1 and beside:
            min(beside, key=len).update(piece)
        else:
            pieces.append(piece)
    return pieces
