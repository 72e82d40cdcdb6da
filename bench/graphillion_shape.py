"""Count with Graphillion the fixed cuts that a turn cycles, on any board of squares or hexagons.

Usage: boardcut read BOARD | graphillion_shape.py PIECES square|hexagon SEAM START

The cone is built here from the cells' corners, with no help from boardcut. It is cut open along
the ray SEAM, and swept line by line from the direction START. Both are in degrees.
"""

import cmath
import math
import sys
from collections import defaultdict

from graphillion import GraphSet

Key = tuple[int, int]
RIM, APEX = 1, 2


def key(point: complex) -> Key:
    return round(point.real * 100), round(point.imag * 100)


def polygons(picture: str, is_square: bool) -> list[list[complex]]:
    """The corners of each cell, from the centre of the board."""
    across, down, corners = (1.0, 1.0, 4) if is_square else (0.5, math.sqrt(0.75), 6)
    lines = [line for line in picture.splitlines() if not line.startswith("//")]
    cells = [
        complex(c * across, r * down)
        for r, line in enumerate(lines)
        for c, symbol in enumerate(line)
        if symbol == "#"
    ]
    centre, radius = sum(cells) / len(cells), 0.5 / math.cos(math.pi / corners)
    spokes = [cmath.rect(radius, math.pi * (2 * k + 1) / corners) for k in range(corners)]
    return [[cell - centre + spoke for spoke in spokes] for cell in cells]


def cone(
    cells: list[list[complex]], pieces: int, seam: complex, start: complex
) -> list[tuple[int, int]]:
    """Its edges in the order of the sweep. The centre must be a corner or a hole."""
    sides: dict[Key, list[tuple[complex, complex]]] = defaultdict(list)
    for corners in cells:
        for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
            sides[key((a + b) / 2)].append((a, b))
    turns = [cmath.rect(1, 2 * math.pi * k / pieces) for k in range(pieces)]

    def place(point: complex) -> Key:
        copy = min(
            (point * it for it in turns), key=lambda it: (cmath.phase(it / seam) + 1e-6) % math.tau
        )
        return key(-copy / start)

    # The corners along one outline are one vertex.
    parents: dict[Key, Key] = {}

    def root(point: Key) -> Key:
        while point in parents:
            point = parents[point]
        return point

    for (a, b), *others in sides.values():
        low, high = sorted([root(place(a)), root(place(b))])
        if not others and low != high:
            parents[high] = low
    points = [corner for corners in cells for corner in corners]
    numbers = {root(place(max(points, key=abs))): RIM, root(place(min(points, key=abs))): APEX}
    inner = {place(sum(two[0]) / 2): two[0] for two in sides.values() if len(two) == 2}
    edges: list[tuple[int, int]] = []
    # Graphillion is far quicker if each edge comes with its earlier end.
    for middle in sorted(inner, key=lambda it: sorted(map(place, inner[it]))):
        ends = [numbers.setdefault(root(place(it)), len(numbers) + 1) for it in inner[middle]]
        tail, head = sorted(ends)
        if (tail, head) in edges:
            spare = numbers.setdefault((middle[0], middle[1] + 10**9), len(numbers) + 1)
            edges += [(tail, spare), (head, spare)]
        elif tail != head:
            edges.append((tail, head))
    return edges


def main() -> None:
    pieces, grid = int(sys.argv[1]), sys.argv[2]
    seam, start = (cmath.rect(1, math.radians(float(it))) for it in sys.argv[3:5])
    cells = polygons(sys.stdin.read(), grid == "square")
    edges = cone(cells, pieces, seam, start)
    GraphSet.set_universe(edges, traversal="as-is")
    print(GraphSet.paths(RIM, APEX).len())


if __name__ == "__main__":
    main()
