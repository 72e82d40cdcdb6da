"""Boards with a known dissection: copies of a random piece, glued together."""

import random

Cell = tuple[int, int]

# The placements tried for each copy. The one that touches the board most is kept.
TRIES = 300


def neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def border(cells: set[Cell]) -> list[Cell]:
    return sorted({near for cell in cells for near in neighbours(cell)} - cells)


def turned(cells: list[Cell], way: int) -> list[Cell]:
    down, across = 1 - (way & 1) * 2, 1 - (way & 2)
    return [(c * down, r * across) if way & 4 else (r * down, c * across) for r, c in cells]


def planted(pieces: int, size: int, chance: random.Random) -> str:
    """The board as text."""
    shape = {(0, 0)}
    while len(shape) < size:
        shape.add(chance.choice(border(shape)))
    rim = [cell for cell in sorted(shape) if not shape.issuperset(neighbours(cell))]
    images = [(turned(sorted(shape), way), turned(rim, way)) for way in range(8)]

    board = set(shape)
    for _ in range(pieces - 1):
        beside = border(board)
        fits: list[list[Cell]] = []
        while len(fits) < TRIES:
            cells, edge = chance.choice(images)
            (r0, c0), (r1, c1) = chance.choice(edge), chance.choice(beside)
            if all((r + r1 - r0, c + c1 - c0) not in board for r, c in edge + cells):
                fits.append([(r + r1 - r0, c + c1 - c0) for r, c in cells])
        board.update(max(fits, key=lambda fit: sum(n in board for c in fit for n in neighbours(c))))

    rows, columns = (range(min(side), max(side) + 1) for side in zip(*board, strict=True))
    return "".join("".join("#" if (r, c) in board else "." for c in columns) + "\n" for r in rows)
