"""Styles that are kept out of the reader's tuning. If you tune the reader, stop reading here."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from math import dist
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

from .board import Board, Cell
from .colours import BLACK, WHITE, Colour, hls, mix
from .grids import Edge, Point, along, centre, corners, edges, outline, walls
from .shapes import answer, shape, with_marks
from .sheet import Drawing, Style, font

Box = tuple[float, float, float, float]

SCALE = 3
SANS = ["DejaVuSans", "cmss10"]
SERIF = ["DejaVuSerif", "STIXGeneral", "cmr10"]
HEAVY = ["DejaVuSans-Bold", "DejaVuSerif-Bold", "DejaVuSansMono-Bold"]
SLANTED = ["DejaVuSans-Oblique", "STIXGeneralItalic", "DejaVuSerif-Italic"]

PROOF = (
    "Every piece covers the same number of cells, so that this number divides the area of the "
    "region. We first place the piece that holds the upper left corner, and then argue by "
    "induction on what remains. The other cases follow by symmetry."
)


@cache
def _typeface(name: str, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """One of matplotlib's fonts, or Pillow's own if matplotlib is not installed."""
    spec = find_spec("matplotlib")
    if not spec or not spec.origin:
        return font(size)
    return ImageFont.truetype(Path(spec.origin).parent / f"mpl-data/fonts/ttf/{name}.ttf", size)


class Canvas:
    """Lengths are in pixels. `around` is the room to the left, top, right and bottom of the board.

    The cell's size is drawn from `cells`, and the room grows until the canvas is `least` in size.
    """

    def __init__(
        self,
        rng: Random,
        board: Board,
        ground: Colour,
        cells: tuple[int, int],
        around: Box,
        least: Point,
    ) -> None:
        self.rng, self.board, self.ground = rng, board, ground
        xs, ys = zip(*(p for cell in board.cells for p in corners(cell, board.grid)), strict=True)
        most = min(cells[1], 680 / max(*xs, *ys))
        self.cell = rng.uniform(min(cells[0], most), most)
        wide, tall = max(xs) * self.cell, max(ys) * self.cell
        left, top, right, bottom = around
        self.width = round(max(least[0], left + wide + right))
        self.height = round(max(least[1], top + tall + bottom))
        x = left + (self.width - left - wide - right) * rng.uniform(0.3, 0.7)
        y = top + (self.height - top - tall - bottom) * rng.uniform(0.3, 0.7)
        self.box = x, y, x + wide, y + tall
        self.image = Image.new("RGB", (self.width * SCALE, self.height * SCALE), ground)
        self.pen = ImageDraw.Draw(self.image)

    def at(self, point: Point) -> Point:
        """Where a point of the grid lies."""
        return self.box[0] + point[0] * self.cell, self.box[1] + point[1] * self.cell

    def square(self, cell: Cell, inset: float = 0) -> Box:
        r, c = cell
        return *self.at((c + inset, r + inset)), *self.at((c + 1 - inset, r + 1 - inset))

    def rectangle(
        self, box: Box, fill: Colour | None, radius: float = 0, rim: Colour | None = None
    ) -> None:
        scaled = [round(side * SCALE) for side in box]
        self.pen.rounded_rectangle(scaled, round(radius * SCALE), fill, rim, SCALE)

    def disc(self, middle: Point, radius: float, colour: Colour) -> None:
        x, y, r = middle[0] * SCALE, middle[1] * SCALE, radius * SCALE
        self.pen.ellipse((x - r, y - r, x + r, y + r), colour)

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self.pen.polygon([(x * SCALE, y * SCALE) for x, y in points], colour)

    def stroke(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        scaled = [(round(x * SCALE), round(y * SCALE)) for x, y in points]
        self.pen.line(scaled, colour, round(width * SCALE))
        for point in points if width > 1.5 else []:
            self.disc(point, width / 2 - 0.2, colour)

    def shade(self, cells: Iterable[Cell], colour: Colour) -> None:
        for cell in cells:
            self.polygon(map(self.at, corners(cell, self.board.grid)), colour)

    def trace(self, sides: Iterable[Edge], width: float, colour: Colour) -> None:
        for a, b in sides:
            self.stroke([self.at(a), self.at(b)], width, colour)

    def text(
        self, point: Point, words: str, face: str, size: float, colour: Colour, anchor: str = "lm"
    ) -> None:
        spot = point[0] * SCALE, point[1] * SCALE
        self.pen.text(spot, words, colour, _typeface(face, round(size * SCALE)), anchor)

    def paragraph(self, box: Box, words: str, face: str, size: float, colour: Colour) -> None:
        """Set as many lines as the box holds."""
        left, y, right, bottom = box
        letters, rest = _typeface(face, round(size * SCALE)), words.split()
        while rest and y + size <= bottom:
            line = rest.pop(0)
            while rest and letters.getlength(f"{line} {rest[0]}") <= (right - left) * SCALE:
                line += " " + rest.pop(0)
            self.text((left, y), line, face, size, colour, "la")
            y += size * 1.35

    def mottle(self, grain: float, depth: float) -> None:
        """Darken the canvas in random patches of about this size."""
        count = round(self.height / grain) + 1, round(self.width / grain) + 1
        tones = np.random.default_rng(self.rng.getrandbits(64)).uniform(1 - depth, 1, count)
        veil = Image.fromarray((tones * 255).astype(np.uint8))
        veil = veil.resize(self.image.size, Image.Resampling.BILINEAR).convert("RGB")
        self.image.paste(ImageChops.multiply(self.image, veil))

    def done(self, thinnest: float) -> Drawing:
        return Drawing(self.board, self.image, SCALE, self.ground, self.cell, thinnest)


def video(rng: Random) -> Drawing:
    """Shaded cells in a paused lesson, with its presenter, a subtitle and the player's controls."""
    board, is_dark = shape(rng, "any"), rng.random() < 0.5
    ground = hls(rng.random(), rng.uniform(0.03, 0.13) if is_dark else rng.uniform(0.94, 1), 0.3)
    canvas = Canvas(rng, board, ground, (32, 72), (60, 85, 230, 135), (900, 520))
    w, h, face = canvas.width, canvas.height, rng.choice(SANS + SERIF)
    ink = (240, 240, 240) if is_dark else (30, 30, 40)
    title = rng.choice(["Can you split this shape?", "A puzzle for the weekend", "Problem 3"])
    canvas.text((36, 40), title, face, rng.uniform(24, 32), ink)
    lightness = rng.uniform(0.36, 0.5) if is_dark else rng.uniform(0.6, 0.78)
    fill, width = hls(rng.random(), lightness, rng.uniform(0.4, 0.85)), rng.uniform(1.4, 3.2)
    canvas.shade(board.cells, fill)
    canvas.trace(edges(board), width, rng.choice([ink, mix(fill, ink, 0.65)]))
    if rng.random() < 0.7:
        x, y = w - 110, rng.choice([130, h - 220])
        canvas.rectangle((x - 85, y - 60, x + 85, y + 60), hls(rng.random(), 0.6, 0.15), 8)
        canvas.rectangle((x - 46, y + 18, x + 46, y + 60), hls(rng.random(), 0.3, 0.5), 18)
        canvas.disc((x, y - 16), 28, (60, 42, 30))
        canvas.disc((x, y - 7), 24, hls(0.07, rng.uniform(0.35, 0.78), 0.45))
    if rng.random() < 0.7:
        canvas.rectangle((w / 2 - 220, h - 104, w / 2 + 220, h - 72), (20, 20, 20))
        canvas.text((w / 2, h - 88), "so pause here and have a go", SANS[0], 21, WHITE, "mm")
    played = rng.uniform(0.1, 0.9)
    canvas.rectangle((0, h - 48, w, h), (24, 24, 24))
    canvas.stroke([(0, h - 48), (w, h - 48)], 4, (130, 130, 130))
    canvas.stroke([(0, h - 48), (w * played, h - 48)], 4, (235, 20, 30))
    canvas.disc((w * played, h - 48), 7, (235, 20, 30))
    canvas.polygon([(24, h - 33), (24, h - 13), (41, h - 23)], WHITE)
    minutes, seconds = divmod(round(played * 492), 60)
    canvas.text((66, h - 23), f"{minutes}:{seconds:02} / 8:12", SANS[0], 14, WHITE)
    canvas.rectangle((w - 48, h - 31, w - 24, h - 15), None, 2, WHITE)
    return canvas.done(width)


def classroom(rng: Random) -> Drawing:
    """Cells ruled along a straightedge, in chalk on a blackboard or in pen on a whiteboard."""
    board, is_chalk = shape(rng), rng.random() < 0.6
    slate = hls(rng.uniform(0.36, 0.55), rng.uniform(0.15, 0.26), rng.uniform(0.05, 0.35))
    ground = slate if is_chalk else hls(0.6, rng.uniform(0.94, 0.98), 0.2)
    canvas = Canvas(rng, board, ground, (36, 76), (65, 110, 270, 85), (760, 480))
    w, h, face = canvas.width, canvas.height, rng.choice(SLANTED)
    chalks = [(244, 244, 238), (244, 244, 238), (248, 238, 160)]
    ink = rng.choice(chalks if is_chalk else [(30, 30, 34), (28, 62, 165), (20, 110, 70)])
    canvas.mottle(90, 0.14 if is_chalk else 0.03)
    width = rng.uniform(2.2, 4)
    points = sorted({point for side in edges(board) for point in side})
    xs, ys = ([rng.uniform(-0.025, 0.025) for _ in range(16)] for _ in "xy")
    spots = {(x, y): canvas.at((x + xs[int(x)], y + ys[int(y)])) for x, y in points}
    for a, b in edges(board):
        line = [along((spots[a], spots[b]), i / 5) for i in range(6)]
        for part in pairwise(line):
            fading = rng.uniform(0, 0.25 if is_chalk else 0.1)
            canvas.stroke(part, width * rng.uniform(0.88, 1.12), mix(ink, ground, fading))
    canvas.text((50, 58), rng.choice(["Starter", "Problem of the day", "Homework"]), face, 30, ink)
    canvas.text((w - 45, 52), f"{rng.randint(1, 28)} March", face, 21, ink, "rm")
    task = f"Cut it into {rng.randint(2, 5)} equal parts. Is there more than one way?"
    canvas.paragraph((w - 220, 140, w - 35, h - 60), task, face, 24, ink)
    if is_chalk:
        canvas.mottle(1.3, 0.16)
    frame = hls(0.08, rng.uniform(0.35, 0.55), 0.45) if is_chalk else (172, 176, 182)
    canvas.stroke([(0, 0), (w, 0), (w, h), (0, h), (0, 0)], rng.uniform(18, 32), frame)
    canvas.rectangle((0, h - 24, w, h), mix(frame, BLACK, 0.2))
    x = rng.uniform(40, w - 220)
    canvas.rectangle((x, h - 33, x + 55, h - 24), ink, 3)
    canvas.rectangle((x + 85, h - 46, x + 165, h - 24), (88, 84, 110), 4)
    return canvas.done(width * 0.8)


def notebook(rng: Random) -> Drawing:
    """An outline in pen in a squared exercise book, with a margin and a binding or holes."""
    board, ground = shape(rng), hls(rng.choice([0.13, 0.6]), rng.uniform(0.95, 0.99), 0.5)
    canvas = Canvas(rng, board, ground, (24, 46), (150, 150, 70, 120), (620, 560))
    w, h, cell, (x0, y0, _, y1) = canvas.width, canvas.height, canvas.cell, canvas.box
    ruling = hls(rng.choice([0.55, 0.62, 0.7]), rng.uniform(0.62, 0.73), rng.uniform(0.1, 0.5))
    thin = rng.uniform(1, 1.5)
    for x in np.arange(x0 % cell, w, cell):
        canvas.stroke([(float(x), 0), (float(x), h)], thin, ruling)
    for y in np.arange(y0 % cell, h, cell):
        canvas.stroke([(0, float(y)), (w, float(y))], thin, ruling)
    margin = rng.uniform(66, 92)
    if rng.random() < 0.7:
        canvas.stroke([(margin, 0), (margin, h)], 1.5, (228, 110, 120))
    if rng.random() < 0.55:
        for turn in range(18, h, rng.randint(28, 40)):
            canvas.disc((28, turn), 6, (70, 68, 68))
            canvas.stroke([(0, turn + 6), (28, turn)], 4, (150, 152, 158))
    else:
        for share in (0.25, 0.75):
            canvas.disc((34, h * share), 12, (125, 118, 110))
    ink, face = rng.choice([(26, 48, 150), (44, 36, 128), (32, 32, 38)]), rng.choice(SLANTED)
    bold = rng.uniform(2.8, 4.2)
    points = sorted({point for side in outline(board) for point in side})
    spots = {(x, y): (x + rng.gauss(0, 0.015), y + rng.gauss(0, 0.015)) for x, y in points}
    canvas.trace([(spots[a], spots[b]) for a, b in outline(board)], bold, ink)
    above, below = y0 - cell * round(75 / cell), y1 + cell * round(70 / cell)
    heading = f"Exercise {rng.randint(2, 90)}"
    canvas.text((margin + 18, above - 2), heading, face, 24, ink, "ls")
    canvas.text((w - 30, above - 2), f"{rng.randint(1, 28)}.10", face, 21, ink, "rs")
    working = f"Area = {len(board.cells)} squares. How to cut it?"
    canvas.text((margin + 18, below - 2), working, face, 22, ink, "ls")
    return canvas.done(thin)


def farm(rng: Random) -> Drawing:
    """A game's plots or paving stones on a lawn, with counters above and tools below."""
    board, hue = shape(rng, "any", least=8), rng.uniform(0.22, 0.34)
    ground = hls(hue, rng.uniform(0.46, 0.56), rng.uniform(0.35, 0.55))
    canvas = Canvas(rng, board, ground, (36, 78), (130, 100, 130, 125), (780, 520))
    w, h, face, (x0, _, x1, _) = canvas.width, canvas.height, rng.choice(HEAVY), canvas.box
    canvas.mottle(45, 0.07)
    for _ in range(rng.randint(3, 8)):
        x = rng.choice([rng.uniform(15, x0 - 65), rng.uniform(x1 + 65, w - 15)])
        y, leaf = rng.uniform(100, h - 50), hls(hue + 0.05, rng.uniform(0.26, 0.36), 0.5)
        for dx, dy in [(-14, 4), (14, 5), (0, -8)]:
            canvas.disc((x + dx, y + dy), rng.uniform(13, 19), leaf)
    soil, stone = hls(0.07, rng.uniform(0.24, 0.33), 0.45), hls(0.12, rng.uniform(0.82, 0.9), 0.4)
    colour = rng.choice([soil, stone])
    inset, radius = rng.uniform(0.04, 0.08), canvas.cell * rng.uniform(0.04, 0.16)
    for cell in board.cells:
        left, top, right, bottom = box = canvas.square(cell, inset)
        canvas.rectangle(box, mix(colour, BLACK, 0.3), radius)
        surface = mix(colour, WHITE, rng.uniform(0, 0.04))
        canvas.rectangle((left + 1, top + 1, right - 1, bottom - 3.5), surface, radius)
    wood, cream = (112, 74, 44), (255, 244, 214)
    for i, token in enumerate([(250, 204, 50), (90, 200, 245)]):
        canvas.rectangle((18 + 150 * i, 16, 150 + 150 * i, 52), wood, 18)
        canvas.disc((37 + 150 * i, 34), 12, token)
        canvas.text((58 + 150 * i, 34), str(rng.randint(3, 9000)), face, 19, cream)
    canvas.text((w - 22, 34), f"Field {rng.randint(2, 60)}", face, 27, cream, "rm")
    canvas.rectangle((w / 2 - 200, h - 66, w / 2 + 200, h + 20), wood, 14)
    for i, tool in enumerate(["Fence", "Undo", "Shop"]):
        x = w / 2 + (i - 1) * 126
        canvas.rectangle((x - 55, h - 53, x + 55, h - 13), cream, 9)
        canvas.text((x, h - 33), tool, face, 19, wood, "mm")
    return canvas.done(2 * inset * canvas.cell)


def task_card(rng: Random) -> Drawing:
    """A teacher's card with a coloured border. Its marks are suits, shapes or letters."""
    signs = rng.sample(rng.choice(["♥♣♦", "★●▲", "✿☀♥", "XO", "RGB"]), rng.choice([1, 2, 2]))
    if not find_spec("matplotlib"):
        signs = list("XO")[: len(signs)]
    board = with_marks(rng, shape(rng, least=10), len(signs))
    canvas = Canvas(rng, board, WHITE, (36, 74), (70, 175, 70, 95), (560, 480))
    w, h, hue, face = canvas.width, canvas.height, rng.random(), rng.choice(SANS + SERIF)
    theme, card = hls(hue, rng.uniform(0.34, 0.46), 0.65), hls(hue, rng.choice([0.95, 1]), 0.7)
    canvas.rectangle((10, 10, w - 10, h - 10), theme, 26)
    canvas.rectangle((22, 74, w - 22, h - 22), card, 16)
    canvas.text((40, 43), "Fair Shares", rng.choice(HEAVY), 28, WHITE)
    canvas.disc((w - 58, 42), 22, WHITE)
    canvas.text((w - 58, 42), str(rng.randint(1, 40)), HEAVY[0], 20, theme, "mm")
    task = "Split the shape into matching parts, so that each part gets the same symbols."
    canvas.paragraph((44, 92, w - 44, 160), task, face, rng.uniform(17, 21), BLACK)
    canvas.text((w - 44, h - 42), "Year 5 problem solving", face, 13, (110, 110, 110), "rm")
    ink, thin = rng.choice([(20, 20, 20), mix(theme, BLACK, 0.35)]), rng.uniform(1.2, 2.6)
    canvas.shade(board.cells, rng.choice([WHITE, WHITE, hls(hue + 0.4, 0.88, 0.7)]))
    canvas.trace(edges(board), thin, ink)
    canvas.trace(outline(board), thin * rng.choice([1, 2.2]), ink)
    inks = rng.sample([(205, 35, 45), (25, 25, 25), (30, 90, 190), (25, 130, 65)], 2)
    inks = inks if rng.random() < 0.65 else [BLACK, BLACK]
    size = canvas.cell * rng.uniform(0.55, 0.72)
    for cell, symbol in board.cells.items():
        if symbol != "#":
            kind = "AB".index(symbol)
            canvas.text(canvas.at(centre(cell)), signs[kind], SANS[0], size, inks[kind], "mm")
    return canvas.done(thin)


def patchwork(rng: Random) -> Drawing:
    """A sewing pattern of triangles or hexagons in one fabric, with a key beside it."""
    board = shape(rng, "any", rng.choice(["triangle", "hexagon"]), least=8)
    ground = hls(0.11, rng.uniform(0.94, 1), 0.5)
    canvas = Canvas(rng, board, ground, (32, 66), (50, 115, 215, 75), (620, 400))
    w, h, face = canvas.width, canvas.height, rng.choice(SERIF)
    fabric, ink = hls(rng.random(), rng.uniform(0.5, 0.78), rng.uniform(0.3, 0.65)), (58, 48, 46)
    canvas.text((40, 44), rng.choice(["Table mat", "Cushion front"]), rng.choice(SLANTED), 32, ink)
    canvas.stroke([(40, 74), (w - 40, 74)], 1.5, fabric)
    canvas.shade(board.cells, fabric)
    thin = rng.uniform(1.2, 2.6)
    seam = rng.choice([ink, mix(fabric, BLACK, 0.55)])
    canvas.trace(edges(board), thin, seam)
    canvas.trace(outline(board), thin * rng.choice([1, 1, 2]), seam)
    canvas.disc((w - 160, 128), 9, fabric)
    canvas.text((w - 143, 128), "Main fabric", face, 16, ink)
    notes = f"Cut {len(board.cells)} patches, and add a seam allowance all round."
    canvas.paragraph((w - 170, 154, w - 25, h - 50), notes, face, 15, ink)
    canvas.text((w / 2, h - 28), f"Layout diagram {rng.randint(1, 9)}", face, 14, ink, "mm")
    return canvas.done(thin)


def answer_journal(rng: Random) -> Drawing:
    """A figure in a paper. Bold walls bound the pieces, which may have pale colours."""
    board, face = answer(rng), rng.choice(SERIF)
    canvas = Canvas(rng, board, WHITE, (26, 56), (70, 150, 70, 175), (rng.randint(560, 760), 0))
    w, h, size, bottom = canvas.width, canvas.height, rng.uniform(14, 17), canvas.box[3]
    canvas.text((w / 2, 26), "DISSECTIONS OF POLYOMINOES", face, size * 0.8, BLACK, "mm")
    canvas.paragraph((40, 52, w - 40, 128), PROOF, face, size, BLACK)
    pieces = sorted(set(board.cells.values()))
    if rng.random() < 0.7:
        pure = [(255, 0, 0), (0, 0, 255), (0, 200, 0), (255, 230, 0), (0, 200, 230), (90, 90, 90)]
        share = rng.uniform(0.18, 0.42)
        for piece, colour in zip(pieces, rng.sample(pure, len(pieces)), strict=True):
            canvas.shade(_cells_of(board, piece), mix(WHITE, colour, share))
    thin, grey = rng.uniform(0.9, 1.4), (rng.randint(70, 120),) * 3
    if rng.random() < 0.3:
        for a, b in edges(board):
            count = round(dist(canvas.at(a), canvas.at(b)) / 4)
            for i in range(count):
                canvas.disc(canvas.at(along((a, b), i / count)), 0.85, (60, 60, 60))
    else:
        canvas.trace(edges(board), thin, grey)
    canvas.trace(outline(board) + walls(board), rng.uniform(2.8, 4.4), BLACK)
    caption = f"Figure {rng.randint(1, 14)}: A dissection into {len(pieces)} pieces."
    canvas.text((w / 2, bottom + 38), caption, face, size, BLACK, "mm")
    canvas.paragraph((40, bottom + 76, w - 40, h - 12), f"Proof. {PROOF}", face, size, BLACK)
    return canvas.done(thin)


def answer_paint(rng: Random) -> Drawing:
    """A ruled board whose pieces were filled with the bucket, in a painting program's window."""
    board = answer(rng, "any")
    canvas = Canvas(rng, board, WHITE, (26, 60), (50, 145, 95, 100), (640, 460))
    w, h, face, ink = canvas.width, canvas.height, SANS[0], (30, 30, 30)
    desk, ribbon = hls(0.6, rng.uniform(0.72, 0.85), rng.uniform(0, 0.3)), (243, 244, 246)
    canvas.rectangle((0, 0, w, h), desk)
    canvas.rectangle((8, 108, w - rng.uniform(15, 55), h - rng.uniform(36, 65)), WHITE)
    canvas.rectangle((0, 0, w, 100), ribbon)
    canvas.rectangle((0, 0, w, 28), rng.choice([WHITE, hls(rng.random(), 0.8, 0.5)]))
    canvas.text((12, 14), "solution.png - Paint", face, 13, ink)
    canvas.text((w - 14, 14), "×", face, 18, ink, "rm")
    for i, tool in enumerate(["Select", "Pencil", "Fill", "Text"]):
        button = 12 + 66 * i, 46, 72 + 66 * i, 82
        canvas.rectangle(button, (200, 224, 248) if tool == "Fill" else ribbon, 3, desk)
        canvas.text((42 + 66 * i, 64), tool, face, 13, ink, "mm")
    paints = [
        (237, 28, 36),
        (255, 150, 39),
        (255, 242, 0),
        (34, 177, 76),
        (0, 162, 232),
        (163, 73, 164),
        (255, 174, 201),
    ]
    for i, paint in enumerate([BLACK, (127, 127, 127), *paints]):
        canvas.disc((w - 250 + 26 * i, 64), 10, paint)
    canvas.rectangle((0, h - 26, w, h), ribbon)
    canvas.text((12, h - 13), f"{w - 40} x {h - 160} px", face, 12, ink)
    canvas.text((w - 12, h - 13), "100%", face, 12, ink, "rm")
    pieces = sorted(set(board.cells.values()))
    for piece, paint in zip(pieces, rng.sample(paints, len(pieces)), strict=True):
        canvas.shade(_cells_of(board, piece), paint)
    thin = rng.choice([1, 1, 2, 3])
    canvas.trace(edges(board), thin, BLACK)
    return canvas.done(thin)


def _cells_of(board: Board, piece: str) -> list[Cell]:
    return [cell for cell, symbol in board.cells.items() if symbol == piece]


STYLES: dict[str, Style] = {
    "video": video,
    "classroom": classroom,
    "notebook": notebook,
    "farm": farm,
    "task-card": task_card,
    "patchwork": patchwork,
    "answer-journal": answer_journal,
    "answer-paint": answer_paint,
}
CLEAN_ONLY = {"patchwork"}
