"""Count the fixed halves or pinwheels of an even square, or thirds of a triangle, with Graphillion.

Usage: graphillion_count.py halves|pinwheels SIDE [rows|columns]
       graphillion_count.py thirds triangle:SIDE lines|waist

The graph is the cone that boardcut sweeps. Pinwheels go by diagonals. Halves
take the upper half of the board by rows, as boardcut's strip sweep does, or by
columns, the best order that we found for Graphillion. Thirds go from a corner
along lattice lines, or in the order of boardcut's sector sweep, which is the
best that we found for them.
"""

import sys
from collections.abc import Callable
from itertools import permutations

from graphillion import GraphSet

Point = tuple[int, int]
Edge = tuple[int, int]
# The neighbours of each point, in the order of the sweep. Points are numbered after the apex.
Cone = list[list[int]]

RIM, APEX = 1, 2

ORDERS: dict[str, Callable[[Point], Point]] = {
    "diagonals": lambda p: (-p[0] - p[1], p[0]),
    "rows": lambda p: (-p[1], p[0]),
    "columns": lambda p: (p[0], -p[1]),
}


def representative(family: str, point: Point) -> Point:
    """The copy of `point` in the first quadrant, or in the upper half."""
    x, y = point
    if family == "halves":
        return (x, y) if (y, x) >= (0, 0) else (-x, -y)
    while (x, y) != (0, 0) and not (x > 0 and y >= 0):
        x, y = y, -x
    return x, y


def square_cone(family: str, side: int, order: str) -> Cone:
    half = side // 2
    span = range(1 - half, half)
    points = sorted(
        {representative(family, (x, y)) for x in span for y in span} - {(0, 0)},
        key=ORDERS[order],
    )
    number = {point: APEX + 1 + place for place, point in enumerate(points)}
    number[0, 0] = APEX
    return [
        [
            number.get(representative(family, near), RIM)
            for near in ((x, y + 1), (x - 1, y), (x + 1, y), (x, y - 1))
        ]
        for x, y in points
    ]


def triangle_cone(side: int, order: str) -> Cone:
    """A point is its three distances from the sides. The sweep starts where the first is greatest."""

    def first_copy(a: int, b: int, c: int) -> tuple[int, int, int]:
        return max((a, b, c), (b, c, a), (c, a, b))

    def place(point: tuple[int, int, int]) -> tuple[int, int, int]:
        a, b, c = point
        if order == "waist" and 2 * a <= side:
            return 2, min(b, c), a - c if b <= c else b - a
        if order == "waist" and a - max(b, c) < side // 4:
            return 1, 2 * (max(b, c) - a) + (b > c), -a
        return 0, -a, b

    inner = {first_copy(a, b, side - a - b) for a in range(1, side) for b in range(1, side - a)}
    number = {point: APEX for point in inner if max(point) - min(point) <= 1}
    points = sorted(inner - set(number), key=place)
    number |= {point: APEX + 1 + rank for rank, point in enumerate(points)}
    steps = list(permutations((-1, 0, 1)))
    return [
        sorted(number.get(first_copy(a + i, b + j, c + k), RIM) for i, j, k in steps)
        for a, b, c in points
    ]


def cone_edges(cone: Cone) -> list[Edge]:
    """The edges in sweep order. Parallel edges are subdivided."""
    edges: list[Edge] = []
    spare = APEX + 1 + len(cone)
    for here, neighbours in enumerate(cone, APEX + 1):
        for there in neighbours:
            # Graphillion is far quicker if each edge comes with its earlier end.
            if APEX < there <= here:
                continue
            if (here, there) in edges:
                edges += [(here, spare), (spare, there)]
                spare += 1
            else:
                edges.append((here, there))
    return edges


def main() -> None:
    family, size = sys.argv[1:3]
    order = "diagonals" if family == "pinwheels" else sys.argv[3]
    if family == "thirds":
        cone = triangle_cone(int(size.removeprefix("triangle:")), order)
    else:
        cone = square_cone(family, int(size), order)
    GraphSet.set_universe(cone_edges(cone), traversal="as-is")
    print(GraphSet.paths(RIM, APEX).len())


if __name__ == "__main__":
    main()
