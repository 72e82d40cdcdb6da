"""A sheet with room round the board for the rest of a page or a screen."""

from collections.abc import Iterator
from random import Random

from PIL import Image, ImageDraw

from .board import Board, Cell
from .colours import Colour
from .grids import Point
from .sheet import Sheet, font

Box = tuple[float, float, float, float]


class Page(Sheet):
    """A sheet whose style writes its own text. `around` is the room on each side, in ems."""

    def __init__(
        self,
        rng: Random,
        board: Board,
        ground: Colour,
        around: Box,
        *,
        least_ems: float = 0,
        least_cell: int = 26,
    ) -> None:
        self._around, self._least_ems = around, least_ems
        super().__init__(rng, board, ground, least_cell=least_cell)

    def _lay_out(self, left: float, top: float, right: float, bottom: float) -> Box:
        self.em = max(12 / self.cell, self.rng.uniform(0.035, 0.05) * max(right, bottom))
        spare = max(0, self._least_ems * self.em - right) / 2
        a, b, c, d = (side * self.em for side in self._around)
        self.content = left - a - spare, top - b, right + c + spare, bottom + d
        return self.content

    def panel(
        self, box: Box, fill: Colour | None, radius: float = 0, rim: Colour | None = None
    ) -> None:
        corners = self.at(box[:2]), self.at(box[2:])
        self.pen.rounded_rectangle(
            corners, round(radius * self.cell * self.scale), fill, rim, self.scale
        )

    def length(self, words: str) -> float:
        return float(font(self.pixels(self.em)).getlength(words)) / self.cell / self.scale

    def say(
        self, point: Point, words: str, colour: Colour, anchor: str = "lm", ems: float = 1
    ) -> None:
        self.write(point, words, self.em * ems, colour, anchor)

    def flow(self, box: Box, words: Iterator[str], colour: Colour) -> None:
        """Set justified lines until the box is full or the words run out."""
        left, y, right, bottom = box
        word = next(words, "")
        while word and y + self.em <= bottom:
            line, word = [word], next(words, "")
            while word and self.length(" ".join([*line, word])) <= right - left:
                line.append(word)
                word = next(words, "")
            slack = right - left - sum(map(self.length, line))
            x, gap = left, min(slack / max(1, len(line) - 1), self.em * (0.9 if word else 0.3))
            for each in line:
                self.say((x, y), each, colour, "la")
                x += self.length(each) + gap
            y += self.em * 1.25

    def wash(self, first: Colour, last: Colour, cells: list[Cell] | None = None) -> None:
        """Shade from top to bottom, over these cells or over the whole page."""
        size = self.image.size
        ramp = Image.linear_gradient("L").resize(size, Image.Resampling.BILINEAR)
        paint = Image.composite(Image.new("RGB", size, last), Image.new("RGB", size, first), ramp)
        mask = Image.new("L", size, 0 if cells else 255)
        for r, c in cells or []:
            ImageDraw.Draw(mask).rectangle((self.at((c, r)), self.at((c + 1, r + 1))), 255)
        self.image.paste(paint, mask=mask)
