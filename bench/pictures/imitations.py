"""Tuning styles that imitate printed pages, a game and a toy."""

from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from . import colours
from .colours import BLACK, WHITE, mix
from .grids import along, centre, edges, outline
from .shapes import shape, with_marks
from .sheet import Drawing, Sheet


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
        dashes = [(along(edge, t - duty / count), along(edge, t + duty / count)) for t in middles]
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
