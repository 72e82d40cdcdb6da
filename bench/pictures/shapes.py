"""Random boards, with the limits that keep their pictures unambiguous."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from random import Random
from typing import Literal

from .board import Board, Cell, Cut
from .grids import neighbours

# Lines alone cannot show a hole of one cell, and a bold ring may be a wall as well as a hole.
Holes = Literal["none", "wide", "any"]


def shape(rng: Random, holes: Holes = "none", grid: str = "square", least: int = 5) -> Board:
    """A connected board of at least `least` cells."""
    while True:
        low, high = rng.choices([(2, 4), (4, 9), (9, 14)], [1, 7, 1.5])[0]
        height, width = rng.randint(low, high), rng.randint(max(low, 3), high)
        width = {"square": width, "triangle": width * 3 // 2, "hexagon": width * 2}[grid]
        box = {(r, c) for r in range(height) for c in range(width)}
        if grid == "hexagon":
            box = {cell for cell in box if sum(cell) % 2 == 0}
        cells = box if rng.random() < 0.12 else _eroded(rng, box, grid)
        if holes != "none" and rng.random() < 0.35:
            cells = _pierced(rng, cells, grid)
        for hole in _holes(cells, grid):
            if holes == "none" or (holes == "wide" and len(hole) == 1):
                cells = cells | hole
        if len(cells) >= least and len(_parts(cells, grid)) == 1:
            board = Board(dict.fromkeys(sorted(cells), "#"), grid).trimmed()
            if min(board.height, board.width) >= 2:
                return board


def stepped_shape(rng: Random, holes: Holes = "none", least: int = 5) -> Board:
    """A board whose outline alone gives the size of a cell."""
    while not shows_its_pitch(board := shape(rng, holes, least=least)):
        pass
    return board


def shows_its_pitch(board: Board) -> bool:
    """Whether the outline has steps of one cell, both across and down."""

    def has_steps(cells: set[Cell]) -> bool:
        levels = {r for r, c in cells if (r - 1, c) not in cells}
        levels |= {r + 1 for r, c in cells if (r + 1, c) not in cells}
        return sum(level + 1 in levels for level in levels) >= 2

    return has_steps(set(board.cells)) and has_steps({(c, r) for r, c in board.cells})


def with_marks(rng: Random, board: Board, kinds: int) -> Board:
    """Scatter the marks A, B and so on. Most cells stay bare, so that marks are no pattern."""
    count = rng.randint(kinds, max(kinds, min(4 * kinds + 2, len(board.cells) * 2 // 5)))
    places = rng.sample(sorted(board.cells), count)
    marks = {cell: "ABCDEF"[i % kinds] for i, cell in enumerate(places)}
    return replace(board, cells=board.cells | marks)


def with_cuts(rng: Random, board: Board) -> Board:
    """Add short walls that leave the board in one piece, so that none is the rim of a hole."""
    pairs = [(a, b) for a in board.cells for b in neighbours(a) if a < b and b in board.cells]
    cuts: set[Cut] = set()
    for _ in range(rng.randint(1, 4)):
        (a, b), length = rng.choice(pairs), rng.randint(1, 3)
        dr, dc = b[1] - a[1], b[0] - a[0]
        for i in range(length):
            cut = (a[0] + i * dr, a[1] + i * dc), (b[0] + i * dr, b[1] + i * dc)
            if cut in pairs and len(_parts(board.cells, "square", cuts | {cut})) == 1:
                cuts.add(cut)
    return replace(board, cuts=frozenset(cuts))


def answer(rng: Random, holes: Holes = "none") -> Board:
    """Connected pieces of about one size. Each reaches the rim, so that none looks like a hole."""
    board = shape(rng, holes, least=10)
    rim = [a for a in board.cells if any(b not in board.cells for b in neighbours(a))]
    while True:
        count = rng.randint(2, min(6, len(board.cells) // 4))
        pieces = [[cell] for cell in rng.sample(rim, count)]
        free = set(board.cells) - {piece[0] for piece in pieces}
        while free:
            for piece in pieces:
                if reach := [b for a in piece for b in neighbours(a) if b in free]:
                    piece.append(rng.choice(reach))
                    free.remove(piece[-1])
        if min(map(len, pieces)) > 1:
            return Board({cell: "ABCDEF"[i] for i, piece in enumerate(pieces) for cell in piece})


def _eroded(rng: Random, box: set[Cell], grid: str) -> set[Cell]:
    """Take bites from the rim: single cells for a ragged board, or blocks for a plain one."""
    cells, goal = set(box), len(box) * rng.uniform(0.55, 0.9)
    bite = rng.choice([1, 1, 2, 3])
    for _ in range(len(box)):
        if len(cells) <= goal:
            break
        rim = [a for a in sorted(cells) for b in neighbours(a, grid) if b not in cells]
        rest = cells - _block(rng.choice(rim), rng.randint(1, bite), rng.randint(1, bite), rng)
        if len(_parts(rest, grid)) == 1:
            cells = rest
    return cells


def _pierced(rng: Random, cells: set[Cell], grid: str) -> set[Cell]:
    for _ in range(rng.randint(1, 3)):
        inner = [a for a in sorted(cells) if cells.issuperset(neighbours(a, grid))]
        if inner:
            cells = cells - _block(rng.choice(inner), rng.randint(1, 2), rng.randint(1, 2), rng)
    return cells


def _block(cell: Cell, height: int, width: int, rng: Random) -> set[Cell]:
    top, left = cell[0] - rng.randrange(height), cell[1] - rng.randrange(width)
    return {(top + r, left + c) for r in range(height) for c in range(width)}


def _holes(cells: set[Cell], grid: str) -> list[set[Cell]]:
    if not cells:
        return []
    height, width = max(r for r, _ in cells), max(c for _, c in cells)
    box = {(r, c) for r in range(-2, height + 3) for c in range(-4, width + 5)}
    if grid == "hexagon":
        box = {cell for cell in box if sum(cell) % 2 == 0}
    return [part for part in _parts(box - cells, grid) if min(part)[0] >= 0]


def _parts(cells: Iterable[Cell], grid: str, cuts: Collection[Cut] = ()) -> list[set[Cell]]:
    left, parts = set(cells), []
    while left:
        part = [left.pop()]
        for a in part:
            for b in neighbours(a, grid):
                if b in left and (min(a, b), max(a, b)) not in cuts:
                    left.remove(b)
                    part.append(b)
        parts.append(set(part))
    return parts
