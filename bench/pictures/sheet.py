"""A page with room for a board and some text, drawn on in units of one cell."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil, cos, floor, pi, sin
from random import Random
from textwrap import wrap

from PIL import Image, ImageDraw, ImageFont

from . import colours
from .board import Board, Cell
from .colours import Colour
from .grids import Edge, Point, corners

TITLES = ["Puzzle {}", "Exercise {}", "No. {}. The Patchwork", "Level {}", "Worksheet {}"]
CAPTIONS = ["Figure {}", "Fig. {}: the board", "({})", "Page {}", "Name: __________   {}"]
PROSE = (
    "Cut the figure along the lines into pieces of the same size and shape. The pieces may be "
    "turned round or turned over. How many ways can you find? Colour each piece, and explain why "
    "no other answer is possible."
)


@dataclass(frozen=True)
class Drawing:
    """What a style makes. Lengths are in the pixels of the clean picture."""

    board: Board
    master: Image.Image
    # The master has this many pixels for each one of the clean picture.
    scale: int
    ground: Colour
    cell: float
    thinnest: float
    # Squared paper runs on by this much, so that it can fill a turned photograph.
    bleed: int = 0

    def clean(self) -> Image.Image:
        image = self.master.reduce(self.scale)
        edge = self.bleed
        return image.crop((edge, edge, image.width - edge, image.height - edge))


Style = Callable[[Random], Drawing]


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


class Sheet:
    """The board's top left corner is at (0, 0). `room` keeps the text that many cells away."""

    def __init__(
        self,
        rng: Random,
        board: Board,
        ground: Colour | None = None,
        *,
        room: float = 0,
        least_cell: int = 18,
        bleeds: bool = False,
    ) -> None:
        self.rng, self.board = rng, board
        self.ground = ground or colours.paper(rng)
        self.ink = colours.ink(rng) if sum(self.ground) > 380 else (230, 230, 230)
        points = [point for cell in board.cells for point in corners(cell, board.grid)]
        width, height = max(x for x, _ in points), max(y for _, y in points)
        most = max(least_cell, min(90, 950 / max(width, height)))
        self.cell: float = least_cell * (most / least_cell) ** rng.random() ** 0.8
        self.scale = rng.choice([1, 2, 3, 3])
        if self.scale == 1 or rng.random() < 0.4:
            self.cell = round(self.cell)
        thin = max(1, round(self.cell * rng.uniform(0.015, 0.05) * self.scale) / self.scale)
        self.thin = thin / self.cell
        self.bold = max(thin + 2, thin * rng.uniform(2.4, 3.6)) / self.cell

        self._words: list[tuple[Point, str, float]] = []
        left, top, right, bottom = self._lay_out(-room, -room, width + room, height + room)
        is_tight = rng.random() < 0.2
        margins = [
            self.bold / 2 + 2 / self.cell if is_tight else rng.uniform(0.3, 2) for _ in "1234"
        ]
        self.bleed = round(self.cell * (1 + 0.15 * max(width, height))) if bleeds else 0
        extents = zip([-left, -top, right, bottom], margins, strict=True)
        x, y, across, down = (ceil((e + m) * self.cell) + self.bleed for e, m in extents)
        self._origin = x, y
        self.bounds = -x / self.cell, -y / self.cell, across / self.cell, down / self.cell
        size = (x + across) * self.scale, (y + down) * self.scale
        self.image = Image.new("RGB", size, self.ground)
        self.pen = ImageDraw.Draw(self.image)

    def _lay_out(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[float, float, float, float]:
        """Place text round this box, and return the box that holds it all."""
        rng, start, end = self.rng, top, right
        size = max(11 / self.cell, rng.uniform(0.25, 0.5))

        def put(x: float, y: float, words: str, size: float) -> float:
            self._words.append(((x, y), words, size))
            return x + float(font(round(size * self.cell)).getlength(words)) / self.cell

        if rng.random() < 0.25:
            is_beside = rng.random() < 0.35
            x, y = (right + rng.uniform(0.6, 1.2), start) if is_beside else (left, bottom + 0.6)
            for line in wrap(PROSE, 24 if is_beside else max(30, int((right - left) * 2 / size))):
                end = max(end, put(x, y, line, size))
                y += size * 1.35
            bottom = max(bottom, y)
        if rng.random() < 0.35:
            top -= size * 1.7 + rng.uniform(0.3, 0.9)
            title = rng.choice(TITLES).format(rng.randint(1, 120))
            end = max(end, put(left, top, title, size * 1.4))
        if rng.random() < 0.45:
            bottom += rng.uniform(0.3, 1)
            caption = rng.choice(CAPTIONS).format(rng.randint(1, 60))
            end = max(end, put(left + (right - left) * rng.uniform(0, 0.4), bottom, caption, size))
            bottom += size * 1.3
        return left, top, end, bottom

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.cell * self.scale))

    def at(self, point: Point) -> tuple[int, int]:
        x, y = (
            round((p * self.cell + o) * self.scale)
            for p, o in zip(point, self._origin, strict=True)
        )
        return x, y

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self.pen.polygon([self.at(point) for point in points], fill=colour)

    def fill(self, cells: Iterable[Cell], colour: Colour) -> None:
        for cell in cells:
            self.polygon(corners(cell, self.board.grid), colour)

    def tile(self, cell: Cell, colour: Colour, inset: float, radius: float = 0) -> None:
        r, c = cell
        box = self.at((c + inset, r + inset)), self.at((c + 1 - inset, r + 1 - inset))
        self.pen.rounded_rectangle(box, round(radius * self.cell * self.scale), fill=colour)

    def disc(self, middle: Point, radius: float, colour: Colour, ring: float = 0) -> None:
        x, y = middle
        box = self.at((x - radius, y - radius)), self.at((x + radius, y + radius))
        if ring:
            self.pen.ellipse(box, outline=colour, width=self.pixels(ring))
        else:
            self.pen.ellipse(box, fill=colour)

    def lines(self, edges: Iterable[Edge], width: float, colour: Colour | None = None) -> None:
        colour, pixels = colour or self.ink, self.pixels(width)
        before, after = pixels // 2, (pixels - 1) // 2
        for edge in edges:
            (x0, y0), (x1, y1) = sorted(map(self.at, edge))
            if x0 == x1 or y0 == y1:
                self.pen.rectangle((x0 - before, y0 - before, x1 + after, y1 + after), colour)
                continue
            self.pen.line((x0, y0, x1, y1), colour, pixels)
            for x, y in [(x0, y0), (x1, y1)] if pixels > 2 else []:
                self.pen.ellipse((x - before, y - before, x + after, y + after), colour)

    def rule(self, colour: Colour, box: Sequence[float] | None = None) -> None:
        """Rule squares over a box, or over the whole page."""
        x0, y0, x1, y1 = box or self.bounds
        self.lines([((x, y0), (x, y1)) for x in range(ceil(x0), floor(x1) + 1)], self.thin, colour)
        self.lines([((x0, y), (x1, y)) for y in range(ceil(y0), floor(y1) + 1)], self.thin, colour)

    def write(
        self, point: Point, words: str, size: float, colour: Colour, anchor: str = "mm"
    ) -> None:
        self.pen.text(self.at(point), words, colour, font(self.pixels(size)), anchor)

    def mark(self, middle: Point, kind: str, radius: float, colour: Colour) -> None:
        """Draw a disc, a ring, a cross or a star. Any other kind is written as it stands."""
        x, y = middle
        stroke = max(1.3 / self.cell, radius / 5)
        if kind in ("disc", "ring"):
            self.disc(middle, radius, colour, stroke if kind == "ring" else 0)
        elif kind == "cross":
            d = radius * 0.8
            self.lines([((x - d, y - s), (x + d, y + s)) for s in (d, -d)], stroke, colour)
        elif kind == "star":
            rays = [(i * pi / 5, radius * (0.48 if i % 2 else 1.15)) for i in range(10)]
            self.polygon([(x + d * sin(a), y - d * cos(a)) for a, d in rays], colour)
        else:
            self.write(middle, kind, radius * 2.4, colour)

    def done(self) -> Drawing:
        for point, words, size in self._words:
            self.write(point, words, size, self.ink, "la")
        thinnest = self.thin * self.cell
        return Drawing(
            self.board, self.image, self.scale, self.ground, self.cell, thinnest, self.bleed
        )
