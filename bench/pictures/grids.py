"""Where the cells of each grid lie. The unit is a square's side, or near it on the other grids."""

from math import sqrt

from .board import Board, Cell

Point = tuple[float, float]
Edge = tuple[Point, Point]

ROW = sqrt(3) / 2


def neighbours(cell: Cell, grid: str = "square") -> list[Cell]:
    r, c = cell
    if grid == "triangle":
        return [(r, c - 1), (r, c + 1), (r + 1 if (r + c) % 2 == 0 else r - 1, c)]
    if grid == "hexagon":
        return [(r, c - 2), (r, c + 2)] + [(r + i, c + j) for i in (-1, 1) for j in (-1, 1)]
    return [(r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)]


def corners(cell: Cell, grid: str = "square") -> list[Point]:
    r, c = cell
    if grid == "triangle":
        apex, base = (r, r + 1) if (r + c) % 2 == 0 else (r + 1, r)
        return [(x * 0.75, y * 1.5 * ROW) for x, y in [(c + 1, apex), (c + 2, base), (c, base)]]
    if grid == "hexagon":
        steps = [(1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)]
        return [((c + x) / 2, (3 * r + y) * ROW / 3) for x, y in steps]
    return [(c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1)]


def centre(cell: Cell, grid: str = "square") -> Point:
    xs, ys = zip(*corners(cell, grid), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def along(edge: Edge, share: float) -> Point:
    (x0, y0), (x1, y1) = edge
    return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


def edges(board: Board) -> dict[Edge, list[Cell]]:
    """Every side of a cell, with the one or two cells that it bounds."""
    found: dict[Edge, list[Cell]] = {}
    for cell in sorted(board.cells):
        points = corners(cell, board.grid)
        for a, b in zip(points, points[1:] + points[:1], strict=True):
            found.setdefault((min(a, b), max(a, b)), []).append(cell)
    return found


def outline(board: Board) -> list[Edge]:
    return [edge for edge, cells in edges(board).items() if len(cells) == 1]


def walls(board: Board) -> list[Edge]:
    """The edges between two pieces of an answer."""
    return [e for e, cells in edges(board).items() if len({board.cells[c] for c in cells}) == 2]
