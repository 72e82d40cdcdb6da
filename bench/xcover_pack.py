"""Count the pentomino packings of 6x10 with xcover, and print the count and the seconds it took.

The X is kept to one quarter of the board, so that each distinct packing is met once. The time
leaves out Python's start, the imports and Numba's compilation.
"""

import time

import xcover

Cells = frozenset[tuple[int, int]]

ROWS, COLUMNS = 6, 10
PENTOMINOES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "##.. .###",
    "P": "### ##.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "#### .#..",
    "Z": "##. .#. .##",
}


def orientations(picture: str) -> set[Cells]:
    rows = enumerate(picture.split())
    cells = [(r, c) for r, row in rows for c, symbol in enumerate(row) if symbol == "#"]
    found = set()
    for motion in range(8):
        cells = [(c, r) if motion == 4 else (c, -r) for r, c in cells]
        top, left = min(r for r, _ in cells), min(c for _, c in cells)
        found.add(frozenset((r - top, c - left) for r, c in cells))
    return found


def options() -> list[list[str]]:
    return [
        [name, *(f"{top + r},{left + c}" for r, c in sorted(cells))]
        for name, picture in PENTOMINOES.items()
        for cells in orientations(picture)
        for top in range(ROWS - max(r for r, _ in cells))
        for left in range(COLUMNS - max(c for _, c in cells))
        if name != "X" or (top + 1 < ROWS // 2 and left + 1 < COLUMNS // 2)
    ]


def main() -> None:
    placements = options()
    next(xcover.covers(placements))
    started = time.perf_counter()
    count = sum(1 for _ in xcover.covers(placements))
    print(count, time.perf_counter() - started)


if __name__ == "__main__":
    main()
