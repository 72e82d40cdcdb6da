"""Tuning styles that imitate a pen or a pencil."""

from itertools import pairwise
from math import dist, pi, sin
from random import Random

from . import colours
from .board import Cell
from .colours import WHITE, Colour, mix
from .grids import Edge, Point, along, edges, outline, walls
from .shapes import answer, shape
from .sheet import Drawing, Sheet


def sketch(rng: Random) -> Drawing:
    """Freehand lines, which waver, overshoot and are not quite evenly spaced."""
    sheet = Sheet(rng, shape(rng), room=0.2, least_cell=32)
    xs, ys = ([i + rng.uniform(-0.05, 0.05) for i in range(15)] for _ in range(2))
    for (x0, y0), (x1, y1) in _runs(list(edges(sheet.board))):
        line = (xs[int(x0)], ys[int(y0)]), (xs[int(x1)], ys[int(y1)])
        _freehand(sheet, line, max(sheet.thin, 0.035), sheet.ink)
    return sheet.done()


def homework(rng: Random) -> Drawing:
    """Cells coloured in with a pencil, on graph paper whose every fifth line is heavier."""
    sheet = Sheet(rng, shape(rng, "any"), room=1, least_cell=26, bleeds=True)
    ruling, crayon = colours.ruling(rng), rng.choice([colours.strong(rng), (95, 95, 100)])
    sheet.rule(ruling)
    x0, y0, x1, y1 = sheet.bounds
    fifths = range(rng.randrange(5) - 30, 60, 5)
    heavy: list[Edge] = [((i, y0), (i, y1)) for i in fifths]
    sheet.lines(heavy + [((x0, i), (x1, i)) for i in fifths], sheet.thin * 1.7, ruling)
    for cell in sheet.board.cells:
        _scribble(sheet, cell, crayon)
    if rng.random() < 0.6:
        for line in _runs(outline(sheet.board)):
            _freehand(sheet, line, 0.05, sheet.ink)
    return sheet.done()


def answer_marker(rng: Random) -> Drawing:
    """A printed board on which someone has drawn the cuts with a felt pen."""
    sheet = Sheet(rng, answer(rng), room=0.2, least_cell=28)
    sheet.lines(edges(sheet.board), sheet.thin, mix(sheet.ink, WHITE, 0.3))
    sheet.lines(outline(sheet.board), sheet.thin * 1.8)
    felt, width = rng.choice([(210, 30, 35), (25, 70, 200), (20, 130, 60)]), rng.uniform(0.1, 0.15)
    for line in _runs(walls(sheet.board)):
        _freehand(sheet, line, width, felt)
    return sheet.done()


def _runs(sides: list[Edge]) -> list[Edge]:
    """Join the sides that one stroke would draw."""
    starts: dict[tuple[Point, bool], Point] = {}
    for a, b in sorted(sides):
        is_upright = a[0] == b[0]
        starts[b, is_upright] = starts.pop((a, is_upright), a)
    return [(start, end) for (end, _), start in starts.items()]


def _freehand(sheet: Sheet, line: Edge, width: float, colour: Colour) -> None:
    rng, length = sheet.rng, dist(*line)
    first, last = -rng.uniform(0, 0.1) / length, 1 + rng.uniform(0, 0.1) / length
    waves = [(rng.uniform(0.005, 0.02), rng.uniform(0.8, 4), rng.uniform(0, 2 * pi)) for _ in "12"]
    steps, points = round(length * 8), []
    for i in range(steps + 1):
        x, y = along(line, first + (last - first) * i / steps)
        sway = sum(size * sin(rate * i / 8 + phase) for size, rate, phase in waves)
        points.append((x + sway, y + sway))
    sheet.lines(pairwise(points), width, colour)


def _scribble(sheet: Sheet, cell: Cell, colour: Colour) -> None:
    rng, (r, c), points = sheet.rng, cell, []
    for i in range(1, 28):
        reach = i / 14 + rng.uniform(-0.04, 0.04)
        x, y = (v + rng.uniform(-0.04, 0.04) for v in (min(reach, 0.96), max(reach - 1, 0.04)))
        points.append((c + x, r + y) if i % 2 else (c + y, r + x))
    for stroke in pairwise(points):
        sheet.lines([stroke], 0.07, mix(colour, sheet.ground, rng.uniform(0.1, 0.45)))
