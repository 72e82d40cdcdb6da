"""Count the fixed halves or pinwheels of an even square with Graphillion.

Usage: graphillion_count.py halves|pinwheels SIDE [rows|columns]

The graph is the cone that boardcut sweeps. Pinwheels go by diagonals. Halves
take the upper half of the board by rows, as boardcut's strip sweep does, or by
columns, the best order that we found for Graphillion.
"""

import sys
from collections.abc import Callable

from graphillion import GraphSet

Point = tuple[int, int]
Edge = tuple[int, int]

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


def cone_edges(family: str, side: int, order: str) -> list[Edge]:
    """The edges in sweep order. Parallel edges are subdivided."""
    half = side // 2
    span = range(1 - half, half)
    points = sorted(
        {representative(family, (x, y)) for x in span for y in span} - {(0, 0)},
        key=ORDERS[order],
    )
    number = {point: APEX + 1 + place for place, point in enumerate(points)}
    number[0, 0] = APEX
    edges: list[Edge] = []
    spare = APEX + 1 + len(points)
    for x, y in points:
        here = number[x, y]
        for near in (x, y + 1), (x - 1, y), (x + 1, y), (x, y - 1):
            there = number.get(representative(family, near), RIM)
            # Graphillion is far quicker if each edge comes with its earlier end.
            if APEX < there < here:
                continue
            if (here, there) in edges:
                edges += [(here, spare), (spare, there)]
                spare += 1
            else:
                edges.append((here, there))
    return edges


def main() -> None:
    family, side = sys.argv[1], int(sys.argv[2])
    order = sys.argv[3] if family == "halves" else "diagonals"
    GraphSet.set_universe(cone_edges(family, side, order), traversal="as-is")
    print(GraphSet.paths(RIM, APEX).len())


if __name__ == "__main__":
    main()
