"""Tuning styles that come from other programs: a spreadsheet, and matplotlib."""

from io import BytesIO
from random import Random
from string import ascii_uppercase
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from . import colours
from .board import Board
from .colours import BLACK, WHITE
from .grids import edges
from .shapes import shape, stepped_shape
from .sheet import Drawing, font

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def spreadsheet(rng: Random) -> Drawing:
    """A fill hides the gridlines, but the headers still give the rows and columns."""
    board = shape(rng, "any")
    tall = rng.randint(18, 36)
    wide = rng.choice([tall, tall, round(tall * rng.uniform(1.2, 3.2))])
    top, left = rng.randint(0, 3), rng.randint(0, 3)
    rows, columns = top + board.height + rng.randint(1, 6), left + board.width + rng.randint(1, 5)
    bar, x0 = rng.choice([0, 2 * tall + 12]), tall + 12
    y0 = bar + tall
    size = x0 + columns * wide + rng.randrange(wide), y0 + rows * tall + rng.randrange(tall)
    image = Image.new("RGB", size, WHITE)
    pen, letters = ImageDraw.Draw(image), font(round(tall * 0.58))
    chrome, faint = (rng.randint(232, 246),) * 3, (rng.randint(200, 224),) * 3
    pen.rectangle((0, 0, size[0], y0), chrome)
    pen.rectangle((0, 0, x0, size[1]), chrome)
    if bar:
        pen.text((8, 4), "File   Edit   View   Insert   Format   Data", BLACK, letters)
        pen.rectangle((x0 + 30, tall + 4, size[0] - 5, bar - 6), WHITE, faint)
        pen.text((8, tall + 7), "A1", BLACK, letters)
    for c in range(columns + 1):
        x = x0 + c * wide
        pen.line((x, bar, x, size[1]), faint)
        pen.text((x + wide / 2, bar + tall / 2), ascii_uppercase[c], (70, 70, 70), letters, "mm")
    for r in range(rows + 1):
        y = y0 + r * tall
        pen.line((0, y, size[0], y), faint)
        pen.text((x0 / 2, y + tall / 2), str(r + 1), (70, 70, 70), letters, "mm")

    def at(x: float, y: float) -> tuple[float, float]:
        return x0 + (left + x) * wide, y0 + (top + y) * tall

    fill = rng.choice([colours.tint(rng), colours.strong(rng), (255, 255, 0), (146, 208, 80)])
    for r, c in board.cells:
        pen.rectangle((at(c, r), at(c + 1, r + 1)), fill)
    if border := rng.choice([None, BLACK, colours.mix(fill, BLACK, 0.18)]):
        for a, b in edges(board):
            pen.line((at(*a), at(*b)), border)
    return Drawing(board, image, 1, WHITE, tall, thinnest=0.8)


def imshow(rng: Random) -> Drawing:
    """A border of zeros says which of the two colours is the board."""
    board = stepped_shape(rng, "any")
    axes = _axes(rng)
    axes.imshow(_array(board), cmap=rng.choice(["viridis", "viridis", "plasma", "Greys", "Blues"]))
    return _rendered(board, axes)


def pcolormesh(rng: Random) -> Drawing:
    board = shape(rng, "any")
    axes = _axes(rng)
    values = _array(board)
    if rng.random() < 0.5:
        values = np.ma.masked_equal(values, 0)
    cmap, most = rng.choice(["Blues", "Greens", "Oranges"]), rng.uniform(1.5, 2.5)
    width = rng.uniform(0.6, 1.5)
    axes.pcolormesh(values[::-1], cmap=cmap, vmin=0, vmax=most, edgecolors="k", linewidth=width)
    axes.set_aspect(rng.choice(["equal", "equal", "auto"]))
    return _rendered(board, axes)


def _array(board: Board) -> NDArray[np.float64]:
    values = np.zeros((board.height + 2, board.width + 2))
    for r, c in board.cells:
        values[r + 1, c + 1] = 1
    return values


def _axes(rng: Random) -> "Axes":
    from matplotlib.figure import Figure

    size = rng.choice([(6.4, 4.8), (5, 5), (6, 6)])
    axes = Figure(figsize=size, dpi=rng.choice([90, 100, 120])).subplots()
    if rng.random() < 0.5:
        axes.set_title(rng.choice(["board", "Region to be tiled", "mask"]))
    if rng.random() < 0.3:
        axes.set(xlabel="column", ylabel="row")
    return axes


def _rendered(board: Board, axes: "Axes") -> Drawing:
    png = BytesIO()
    axes.figure.canvas.print_figure(png, format="png")
    box = axes.get_window_extent()
    cell = min(box.width / (board.width + 2), box.height / (board.height + 2))
    return Drawing(board, Image.open(png).convert("RGB"), 1, WHITE, cell, thinnest=1)
