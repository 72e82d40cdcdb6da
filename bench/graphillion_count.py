"""Count the fixed halves or pinwheels of an even square with Graphillion.

Usage: graphillion_count.py halves|pinwheels SIDE

The graph is the cone that boardcut sweeps, with its edges in the best simple
order: by diagonals for pinwheels, by columns for halves.
"""

import sys

from graphillion import GraphSet

Point = tuple[int, int]
Edge = tuple[int, int]

RIM, APEX = 1, 2


def representative(family: str, point: Point) -> Point:
    """The copy of `point` in the first quadrant, or in the upper half."""
    x, y = point
    if family == "halves":
        return (x, y) if (y, x) >= (0, 0) else (-x, -y)
    while (x, y) != (0, 0) and not (x > 0 and y >= 0):
        x, y = y, -x
    return x, y


def cone_edges(family: str, side: int) -> list[Edge]:
    """The edges in sweep order. Parallel edges are subdivided."""
    half = side // 2
    span = range(1 - half, half)
    points = sorted(
        {representative(family, (x, y)) for x in span for y in span} - {(0, 0)},
        key=lambda p: (p[0], -p[1]) if family == "halves" else (-sum(p), p[0]),
    )
    number = {point: APEX + 1 + place for place, point in enumerate(points)}
    number[0, 0] = APEX
    edges: list[Edge] = []
    spare = APEX + 1 + len(points)
    for x, y in points:
        here = number[x, y]
        for near in (x, y + 1), (x - 1, y), (x + 1, y), (x, y - 1):
            there = number.get(representative(family, near), RIM)
            # Halves go 20 times faster if each edge comes with its earlier end.
            if there > APEX and (there > here) != (family == "halves"):
                continue
            if (there, here) in edges:
                edges += [(there, spare), (spare, here)]
                spare += 1
            else:
                edges.append((there, here))
    return edges


def main() -> None:
    family, side = sys.argv[1], int(sys.argv[2])
    GraphSet.set_universe(cone_edges(family, side), traversal="as-is")
    print(GraphSet.paths(RIM, APEX).len())


if __name__ == "__main__":
    main()
