"""The families of jobs that bench/general.py times. Each makes one job from a seed."""

from collections.abc import Callable
from random import Random

from boards import (
    HEXAGON,
    QUARTER,
    SQUARE,
    TRIANGLE,
    Cells,
    Grid,
    blob,
    cut,
    holed,
    planted,
    rectangle,
    shape,
)

# The command's arguments, and its standard input.
Job = tuple[str, str]

COUNT, FIRST = "--count", "--limit 1"
# Pieces that fill some rectangle, by the rows of their pictures.
FILLERS = ["### .#.", "#### .#..", "#### #...", "#. ## ##", "### #..", ".#. ##. ###", "##### #...."]


def split(grid: Grid, board: Cells, pieces: int, question: str = COUNT) -> Job:
    return f"split - --grid {grid.name} --pieces {pieces} {question}", grid.picture(board)


def pack(grid: Grid, board: Cells, pieces: str, question: str = COUNT) -> Job:
    return f"pack - --grid {grid.name} {question}", f"board\n{grid.picture(board)}\n{pieces}\n"


def drawn(grid: Grid, shapes: list[Cells], copies: str = "x1") -> str:
    return "".join(f"piece p{n} {copies}\n{grid.picture(it)}\n" for n, it in enumerate(shapes))


def filler(chance: Random) -> Cells:
    rows = chance.choice(FILLERS).split()
    return {(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it == "#"}


def split_rectangle(chance: Random, widths: range, pieces: range, sizes: range) -> Job:
    jobs = [
        (width, number * size // width, number)
        for width in widths
        for number in pieces
        for size in sizes
        if number * size % width == 0 and number * size > width * width
    ]
    rows, columns, number = chance.choice(jobs)
    return split(SQUARE, rectangle(rows, columns), number)


def split_planted(grid: Grid, pieces: int, size: int, chance: Random, question: str = COUNT) -> Job:
    copies = planted(grid, [shape(grid, size, chance)] * pieces, chance)
    return split(grid, set().union(*copies), pieces, question)


def split_marked(chance: Random) -> Job:
    pieces = chance.choice([4, 6])
    board = rectangle(10, 12)
    marked = chance.sample(sorted(board), 2 * pieces)
    marks = {cell: "AB"[number % 2] for number, cell in enumerate(marked)}
    return f"split - --pieces {pieces} --count", SQUARE.picture(board, marks)


def split_size(chance: Random, *jobs: str) -> Job:
    return f"split {chance.choice(jobs)} --count", ""


def pack_copies(grid: Grid, sizes: list[int], copies: int, chance: Random, question: str) -> Job:
    """The board is made of so many copies of each piece, and any number may be used."""
    shapes = [shape(grid, size, chance) for size in sizes]
    board = set().union(*planted(grid, shapes * copies, chance))
    return pack(grid, board, drawn(grid, shapes, "x*"), question)


def pack_cut(grid: Grid, area: int, size: int, chance: Random, question: str = COUNT) -> Job:
    board = blob(grid, area, chance)
    return pack(grid, board, drawn(grid, cut(grid, board, size, chance)), question)


def pack_strip(chance: Random) -> Job:
    width = chance.choice([5, 6, 7])
    pieces = drawn(SQUARE, [shape(SQUARE, size, chance) for size in (3, 4, 5)], "x*")
    return pack(SQUARE, rectangle(width, 1500 // width**2), pieces)


def pack_blocks(chance: Random) -> Job:
    """A rectangle is cut straight across, again and again."""
    blocks = [(chance.randint(18, 22), chance.randint(23, 27))]
    board = rectangle(*blocks[0])
    while len(blocks) < 13:
        blocks.sort(key=lambda it: it[0] * it[1])
        short, long = sorted(blocks.pop())
        part = chance.randint(2, long - 2)
        blocks += [(short, part), (short, long - part)]
    return pack(SQUARE, board, drawn(SQUARE, [rectangle(*it) for it in blocks]))


def pack_large(chance: Random) -> Job:
    piece = filler(chance)
    side = {4: 4, 5: 10, 6: 12}[len(piece)]
    rows, columns = (side * chance.randint(30 // side + 1, 60 // side) for _ in range(2))
    return pack(SQUARE, rectangle(rows, columns), drawn(SQUARE, [piece], "x*"), FIRST)


FAMILIES: dict[str, Callable[[Random], Job]] = {
    "split: rectangles, many pieces": lambda it: split_rectangle(
        it, range(9, 15), range(12, 17), range(14, 17)
    ),
    "split: rectangles, few pieces": lambda it: split_rectangle(
        it, range(8, 12), range(5, 8), range(17, 23)
    ),
    "split: strips": lambda it: split_rectangle(it, range(4, 7), range(8, 13), range(18, 23)),
    "split: ragged, few pieces": lambda it: split_planted(SQUARE, it.randint(5, 7), 300, it),
    "split: ragged, many pieces": lambda it: split_planted(SQUARE, it.randint(24, 32), 14, it),
    "split: ragged, first answer": lambda it: split_planted(SQUARE, 24, 20, it, FIRST),
    "split: ovals, no answer": lambda it: split(SQUARE, blob(SQUARE, 160, it), 10),
    "split: holes": lambda it: split(SQUARE, holed(11, 14, 4, it), it.choice([6, 10])),
    "split: marks": split_marked,
    "split: triangles": lambda it: split_planted(TRIANGLE, it.randint(16, 22), 20, it),
    "split: hexagons": lambda it: split_planted(HEXAGON, it.randint(16, 22), 12, it),
    "split: regular, other grids": lambda it: split_size(
        it,
        *[f"rhombus:{size} -k 8" for size in ("8x10", "8x11", "7x12")],
        *[f"rhombus:{size} --grid hexagon -k 8" for size in ("8x12", "8x13", "7x16")],
        *[f"{size} --diagonals -k 8" for size in ("4x12", "6x7", "5x10")],
    ),
    "pack: all different, ragged": lambda it: pack_cut(SQUARE, 94, 6, it),
    "pack: all different, holes": lambda it: pack(
        SQUARE, holed(7, 10, 2, it), "pieces pentominoes\npieces O4 S4"
    ),
    "pack: all different, many answers": lambda it: pack(
        SQUARE, blob(SQUARE, 68, it), "pieces pentominoes\npieces L4 T4"
    ),
    "pack: all different, first answer": lambda it: pack_cut(SQUARE, 170, 7, it, FIRST),
    "pack: empty cells": lambda it: pack(
        SQUARE, blob(SQUARE, 52, it), "pieces F L N P T U V W Y Z\nempty x2"
    ),
    "pack: rectangles as pieces": pack_blocks,
    "pack: many copies, counted": lambda it: pack_copies(SQUARE, [4, 5], 16, it, COUNT),
    "pack: many copies, strips": pack_strip,
    "pack: many copies, ragged, first answer": lambda it: pack_copies(
        SQUARE, [5, 6], 150, it, FIRST
    ),
    "pack: many copies, large, first answer": pack_large,
    "pack: triangles": lambda it: pack_cut(TRIANGLE, 116, 7, it),
    "pack: hexagons": lambda it: pack_cut(HEXAGON, 60, 5, it),
    "pack: quarter squares": lambda it: pack_cut(QUARTER, 132, 7, it),
}
