"""The truth of a picture: its text, and when two readings are the same."""

import re
from dataclasses import dataclass

Cell = tuple[int, int]
Cut = tuple[Cell, Cell]


@dataclass(frozen=True)
class Board:
    """Each cell has `#`, a mark, or the letter of its piece. Rows and columns count from 0."""

    cells: dict[Cell, str]
    grid: str = "square"
    cuts: frozenset[Cut] = frozenset()

    @property
    def height(self) -> int:
        return 1 + max(r for r, _ in self.cells)

    @property
    def width(self) -> int:
        return 1 + max(c for _, c in self.cells)

    @property
    def rows(self) -> list[str]:
        parity = sum(min(self.cells)) % 2

        def symbol(r: int, c: int) -> str:
            is_gap = self.grid == "hexagon" and (r + c) % 2 != parity
            return self.cells.get((r, c), " " if is_gap else ".")

        columns = range(self.width)
        return ["".join(symbol(r, c) for c in columns).rstrip() for r in range(self.height)]

    def text(self) -> str:
        lines = [f"// grid: {self.grid}"]
        if self.cuts:
            names = ("-".join(f"r{r + 1}c{c + 1}" for r, c in cut) for cut in sorted(self.cuts))
            lines.append("// cuts: " + ", ".join(names))
        return "\n".join(lines + self.rows) + "\n"

    def trimmed(self) -> "Board":
        """Drop the empty margins. A column stays if the triangles would otherwise turn over."""
        top = min(r for r, _ in self.cells)
        left = min(c for _, c in self.cells)
        if self.grid == "triangle":
            left -= (top + left) % 2

        def moved(cell: Cell) -> Cell:
            return cell[0] - top, cell[1] - left

        cuts = frozenset((moved(min(cut)), moved(max(cut))) for cut in self.cuts)
        return Board({moved(cell): s for cell, s in self.cells.items()}, self.grid, cuts)


def parse(text: str) -> Board:
    """Read the plain form, as `boardcut read` and `boardcut draw` print it."""
    grid = "square"
    cuts: set[Cut] = set()
    rows = []
    for line in text.splitlines():
        row, _, comment = line.partition("//")
        key, _, value = comment.strip().partition(":")
        if key == "grid":
            grid = value.strip()
        elif key == "cuts":
            for numbers in re.findall(r"r(\d+)c(\d+)-r(\d+)c(\d+)", value):
                a, b, c, d = (int(number) - 1 for number in numbers)
                cuts.add(((a, b), (c, d)))
        if row.strip():
            rows.append(row)
    cells = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row) if s not in ". "}
    return Board(cells, grid, frozenset(cuts))


def same(first: Board, second: Board) -> bool:
    """Whether they differ only in their margins and in the names of their marks or pieces."""
    return bool(first.cells and second.cells) and _canonical(first) == _canonical(second)


def _canonical(board: Board) -> Board:
    board = board.trimmed()
    names = {"#": "#"}
    cells = {cell: names.setdefault(s, str(len(names))) for cell, s in sorted(board.cells.items())}
    return Board(cells, board.grid, board.cuts)
