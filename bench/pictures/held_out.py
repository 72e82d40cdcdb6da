"""Styles that are kept out of the reader's tuning. If you tune the reader, stop reading here."""

from dataclasses import replace
from itertools import pairwise
from math import dist, pi, sin
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from . import colours
from .board import Cell
from .colours import BLACK, WHITE, Colour, mix
from .grids import Edge, Point, centre, edges, outline, walls
from .shapes import answer, shape, with_marks
from .sheet import Drawing, Sheet, Style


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


def geoboard(rng: Random) -> Drawing:
    """An outline on dotted paper."""
    sheet = Sheet(rng, shape(rng), room=1, least_cell=22, bleeds=True)
    if rng.random() < 0.35:
        sheet.fill(sheet.board.cells, mix(colours.tint(rng), WHITE, 0.4))
    radius, dot = max(1.6 / sheet.cell, rng.uniform(0.04, 0.08)), mix(sheet.ink, WHITE, 0.3)
    x0, y0, x1, y1 = map(int, sheet.bounds)
    for x in range(x0, x1 + 1):
        for y in range(y0, y1 + 1):
            sheet.disc((x, y), radius, dot)
    sheet.lines(outline(sheet.board), sheet.bold * 0.75, rng.choice([None, colours.strong(rng)]))
    return sheet.done()


def contest(rng: Random) -> Drawing:
    """Dashed inner lines, a solid outline, labelled rows and columns, and sometimes marks."""
    board = with_marks(rng, shape(rng, least=8), 2) if rng.random() < 0.5 else shape(rng)
    sheet = Sheet(rng, board, room=0.8, least_cell=28)
    count, duty = rng.randint(3, 5), rng.uniform(0.2, 0.3)
    for edge in edges(board):
        middles = [(i + 0.5) / count for i in range(count)]
        dashes = [(_along(edge, t - duty / count), _along(edge, t + duty / count)) for t in middles]
        sheet.lines(dashes, min(sheet.thin, 0.036))
    sheet.lines(outline(board), sheet.bold)
    for cell, symbol in board.cells.items():
        if symbol != "#":
            sheet.mark(centre(cell), "disc" if symbol == "A" else "ring", 0.3, sheet.ink)
    if rng.random() < 0.6:
        for c in range(board.width):
            sheet.write((c + 0.5, board.height + 0.45), chr(ord("a") + c), 0.42, sheet.ink)
        for r in range(board.height):
            sheet.write((-0.45, r + 0.5), str(board.height - r), 0.42, sheet.ink)
    return sheet.done()


def arcade(rng: Random) -> Drawing:
    """Bevelled blocks on a panel with a gradient, above a row of buttons."""
    board = shape(rng, "any")
    sheet = Sheet(rng, board, colours.night(rng), room=1.6, least_cell=24)
    glow, colour = mix(colours.strong(rng), sheet.ground, 0.7), colours.tint(rng)
    (left, top), (right, bottom) = (
        sheet.at((-0.5, -0.5)),
        sheet.at((board.width + 0.5, board.height + 0.5)),
    )
    for row in range(top, bottom):
        sheet.pen.line(
            (left, row, right, row), mix(sheet.ground, glow, (row - top) / (bottom - top))
        )
    sheet.pen.rectangle((left, top, right, bottom), outline=glow, width=sheet.pixels(0.06))
    for i, label in enumerate(["Undo", "Hint"]):
        x, y = board.width / 2 + (i - 0.5) * 1.7, board.height + 1.15
        box = sheet.at((x - 0.7, y - 0.28)), sheet.at((x + 0.7, y + 0.28))
        sheet.pen.rounded_rectangle(box, sheet.pixels(0.25), mix(glow, WHITE, 0.2))
        sheet.write((x, y), label, 0.36, WHITE)
    bevel = rng.uniform(0.1, 0.18)
    for r, c in board.cells:
        sheet.fill([(r, c)], mix(colour, BLACK, 0.4))
        sheet.polygon([(c, r), (c + 1, r), (c, r + 1)], mix(colour, WHITE, 0.5))
        sheet.tile((r, c), colour, bevel)
    sheet.lines(edges(board), sheet.thin, BLACK)
    return sheet.done()


def toy(rng: Random) -> Drawing:
    """A grooved wooden board that casts a shadow."""
    board = shape(rng, "any")
    sheet = Sheet(rng, board, mix(colours.tint(rng), WHITE, 0.8), room=0.3, least_cell=24)
    mask = Image.new("L", sheet.image.size)
    for r, c in board.cells:
        ImageDraw.Draw(mask).rectangle((sheet.at((c, r)), sheet.at((c + 1, r + 1))), 255)
    drop = sheet.pixels(rng.uniform(0.05, 0.13))
    shadow = mask.filter(ImageFilter.GaussianBlur(drop * 0.7))
    sheet.image.paste(mix(sheet.ground, BLACK, 0.5), (drop, drop), shadow)
    wood = colours.hls(rng.uniform(0.06, 0.11), rng.uniform(0.45, 0.65), 0.5)
    grain = np.random.default_rng(rng.getrandbits(64)).normal(1, 0.06, (160, 7, 1)) * wood
    plank = Image.fromarray(grain.clip(0, 255).astype(np.uint8))
    sheet.image.paste(plank.resize(mask.size, Image.Resampling.BICUBIC), mask=mask)
    sheet.lines(edges(board), sheet.thin * 1.4, mix(wood, BLACK, 0.6))
    return sheet.done()


def photocopy(rng: Random) -> Drawing:
    """A halftone in pure black and white, a little askew, with ragged lines and specks."""
    sheet = Sheet(rng, shape(rng, "any"), WHITE, room=0.6, least_cell=36)
    sheet.ink = BLACK
    dots = rng.choice([5.5, 6.3, 7.2])
    for j in range(int(sheet.board.height * dots)):
        for i in range(int(sheet.board.width * dots)):
            x, y = (i + 0.25 + j % 2 / 2) / dots, (j + 0.5) / dots
            if (int(y), int(x)) in sheet.board.cells:
                sheet.disc((x, y), 0.24 / dots, BLACK)
    sheet.lines(edges(sheet.board), max(2 / sheet.cell, sheet.thin))
    x0, y0, x1, y1 = sheet.bounds
    for _ in range(rng.randint(10, 60)):
        sheet.disc((rng.uniform(x0, x1), rng.uniform(y0, y1)), rng.uniform(0.01, 0.04), BLACK)
    drawing = sheet.done()
    grey = drawing.clean().convert("L")
    grey = grey.rotate(rng.uniform(-1.5, 1.5), Image.Resampling.BICUBIC, True, fillcolor=255)
    tones = np.asarray(grey.filter(ImageFilter.GaussianBlur(0.6)))
    toner = np.random.default_rng(rng.getrandbits(64)).normal(165, 20, tones.shape)
    return replace(drawing, master=Image.fromarray(tones > toner).convert("RGB"), scale=1)


def answer_marker(rng: Random) -> Drawing:
    """A printed board on which someone has drawn the cuts with a felt pen."""
    sheet = Sheet(rng, answer(rng), room=0.2, least_cell=28)
    sheet.lines(edges(sheet.board), sheet.thin, mix(sheet.ink, WHITE, 0.3))
    sheet.lines(outline(sheet.board), sheet.thin * 1.8)
    felt, width = rng.choice([(210, 30, 35), (25, 70, 200), (20, 130, 60)]), rng.uniform(0.1, 0.15)
    for line in _runs(walls(sheet.board)):
        _freehand(sheet, line, width, felt)
    return sheet.done()


def _along(edge: Edge, share: float) -> Point:
    (x0, y0), (x1, y1) = edge
    return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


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
        x, y = _along(line, first + (last - first) * i / steps)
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


STYLES: dict[str, Style] = {
    style.__name__.replace("_", "-"): style
    for style in [sketch, homework, geoboard, contest, arcade, toy, photocopy, answer_marker]
}
