"""Pose packing puzzles to plain_pack.rs, which shares nothing with boardcut."""

import subprocess
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
Point = tuple[int, int]
Shape = tuple[Point, ...]
# The cells, in the order in which they are covered; and each shape, with its copies.
Puzzle = tuple[list[Point], list[tuple[Shape, int]]]


def images(shape: Iterable[Point], triangles: bool) -> set[Shape]:
    """A triangle is its centre, on slanting axes along which a side is 3 long."""
    found, points, pitch = set(), list(shape), 3 if triangles else 1
    for _ in range(6):
        points = [(-b, a + b) if triangles else (-b, a) for a, b in points]
        for image in sorted(points), sorted((b, a) for a, b in points):
            top, left = (n // pitch * pitch for n in image[0])
            found.add(tuple((a - top, b - left) for a, b in image))
    return found


def polyforms(size: int, triangles: bool = False) -> list[tuple[Shape, int]]:
    """One of each."""
    shapes: set[Shape] = {((1, 1),)}
    for _ in range(size - 1):
        smaller, shapes = shapes, set()
        for shape in smaller:
            for a, b in shape:
                sign = 1 if a % 3 == 1 else -1
                steps = (
                    [(1, 1), (-2, 1), (1, -2)] if triangles else [(0, 1), (1, 0), (0, -1), (-1, 0)]
                )
                beside = {(a + sign * down, b + sign * right) for down, right in steps}
                shapes |= {min(images((*shape, it), triangles)) for it in beside - set(shape)}
    return [(shape, 1) for shape in sorted(shapes)]


def block(rows: int, columns: int, top: int = 0) -> list[Point]:
    return [(top + row, column) for row in range(rows) for column in range(columns)]


def rhombus(rows: int, columns: int) -> list[Point]:
    return [(3 * a + k, 3 * b + k) for a, b in block(rows, columns) for k in (1, 2)]


@cache
def program() -> str:
    path = HERE.parent / "target" / "plain_pack"
    subprocess.run(
        ["rustc", "--edition=2024", "-O", "-o", path, HERE / "plain_pack.rs"], check=True
    )
    return str(path)


def solve(puzzle: Puzzle, first_only: bool, cap: float, triangles: bool = False) -> str:
    """The fixed packings that it finds and its time, or that it ran past the cap."""
    cells, pieces = puzzle
    numbers, pitch = {cell: number for number, cell in enumerate(cells)}, 3 if triangles else 1
    corners = {(a // pitch * pitch, b // pitch * pitch) for a, b in cells}
    lines = []
    for shape, copies in pieces:
        places = (
            sorted(numbers.get((top + a, left + b), -1) for a, b in image)
            for image in sorted(images(shape, triangles))
            for top, left in sorted(corners)
        )
        lines.append(" ".join([str(copies), *(",".join(map(str, p)) for p in places if p[0] >= 0)]))
    command = [program(), *(["1"] if first_only else [])]
    started = time.perf_counter()
    try:
        found = subprocess.check_output(command, input="\n".join(lines), text=True, timeout=cap)
    except subprocess.TimeoutExpired:
        return f"Unfinished in {cap:g} s"
    return f"{found.strip()} fixed in {time.perf_counter() - started:.2g} s"
