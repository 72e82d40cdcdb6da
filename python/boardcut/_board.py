"""A board in any form."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from . import _core
from ._asking import Question, warn
from ._forms.boards import board_recipe
from ._forms.common import Cell, SizeLike, cell_of, items_of
from ._pictures import Captioned, Picture

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Image(Protocol):
    """An image of Pillow's."""

    def getexif(self) -> object: ...


Grid = Literal["square", "triangle", "hexagon", "quarter-square"]
BoardLike: TypeAlias = (
    "Board | _core.Source | SizeLike | os.PathLike[str] | Mapping[Cell, str | None] | Iterable[Any]"
    " | Image"
)


class Board(Picture):
    """Cells, some of which have marks or colours. A packing puzzle keeps its pieces too.

    It is made from a size (8, (6, 10), "6x10", "hexagon:3"), a typed picture, a file of text, a PNG,
    a JPEG, a workbook, an image, rows of entries, a NumPy array, a set of (row, column), or a dict
    from those to marks. The keywords settle what a typed picture leaves in doubt. With `sums`,
    every number is a mark, even 0 and 1.
    """

    __slots__ = ("_source",)

    def __init__(
        self,
        board: BoardLike,
        *,
        grid: Grid | None = None,
        blank: Literal["hole", "cell"] | None = None,
        cell: str | None = None,
        cell_width: int | None = None,
        form: str | None = None,
        sums: bool | None = None,
    ) -> None:
        self._source = source_of(
            board, grid=grid, blank=blank, cell=cell, cell_width=cell_width, form=form, sums=sums
        )

    @property
    def grid(self) -> str:
        """The shape of its cells."""
        return self._source.grid

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns that it spans."""
        return self._source.shape

    @property
    def cells(self) -> frozenset[Cell]:
        """The (row, column) of each, from 0 at the top left."""
        return frozenset(cell for cell, _ in self._source.cells())

    @property
    def marks(self) -> dict[Cell, str]:
        """The mark or colour of each cell that has one."""
        return {cell: label for cell, label in self._source.cells() if label}

    @property
    def cuts(self) -> list[tuple[Cell, Cell]]:
        """The cells on the two sides of each given cut."""
        return self._source.cuts()

    @property
    def notes(self) -> list[str]:
        """How its text was read."""
        return self._source.notes

    def without_centre(self) -> Board:
        """The same, less its central cell."""
        return Board(changed(self._source, [{"step": "without_centre"}]))

    def with_cuts(self, cuts: Iterable[tuple[Cell, Cell]]) -> Board:
        """With more given cuts. Each is two neighbouring cells, which no piece may hold both of."""
        sides = [sides_of(cut) for cut in items_of(cuts, "cuts")]
        return Board(changed(self._source, [{"step": "with_cuts", "cuts": sides}]))

    def subdivided(self, n: int) -> Board:
        """With each square or triangle cut into n x n."""
        return Board(changed(self._source, [{"step": "subdivided", "n": n}]))

    def with_diagonals(self) -> Board:
        """With each square cut along both diagonals."""
        return Board(changed(self._source, [{"step": "with_diagonals"}]))

    def to_list(self) -> list[list[int | str]]:
        """Rows of 1 and 0; or if there are marks, of those, "#" and "."."""
        cells, (height, width) = self._source.cells(), self.shape
        is_marked = any(label for _, label in cells)
        rows: list[list[int | str]] = [["." if is_marked else 0] * width for _ in range(height)]
        for (row, column), label in cells:
            rows[row][column] = (label or "#") if is_marked else 1
        return rows

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        return numpy.array(self.to_list(), dtype)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._source.is_same(other._source)

    def __hash__(self) -> int:
        return hash(self.cells)

    def __reduce__(self) -> tuple[type[Board], tuple[_core.Source]]:
        return Board, (self._source,)

    def __str__(self) -> str:
        return self._source.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"Board({self._source.text()!r})"

    def _title(self) -> str:
        return self._source.title or ""

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        reply = Question("draw", {}, {"board": self._source}, {}).ask_at_once()
        return [(it, it.caption) for it in reply.shown]

    def _text(self) -> str:
        if len(list(self._figures(None))) > 1:
            raise ValueError("text would lose the pieces of this puzzle; save it as a picture")
        return self._source.text()


def source_of(board: Any, implied: dict[str, Any] | None = None, **options: Any) -> _core.Source:
    """`implied` is what a question says about how to read it, where the caller does not."""
    options = {name: value for name, value in options.items() if value is not None}
    if isinstance(board, Board | _core.Source):
        source = board._source if isinstance(board, Board) else board
        if implied:
            # Its grid is settled, and no set of pieces may imply another.
            options = {name: it for name, it in implied.items() if name != "grid"} | options
        if "text" not in source.recipe and options.keys() & {"blank", "cell", "cell_width", "form"}:
            raise ValueError("board: it has been read already; give the keywords with its rows")
        return _core.Source(source.recipe | options) if options else source
    if isinstance(board, Picture):
        raise TypeError(f"board: this is a {type(board).__name__}; give its .board")
    recipe = board_recipe(board, options.get("blank"), ((implied or {}) | options).get("sums"))
    if "text" not in recipe and (unused := options.keys() & {"cell", "cell_width", "form"}):
        raise ValueError(f"{min(unused)}: it is for a typed picture; in rows, '#' or 1 is a cell")
    source = _core.Source(recipe | implied | options if implied else recipe | options)
    for doubt in source.notes[1:]:
        warn(doubt)
    return source


def target_of(target: Any, board: _core.Source | None) -> _core.Source:
    """The shape that a rearrangement makes. It lies on the grid of its board, unless it names one."""
    grid = {"grid": board.grid} if board and board.grid != "square" else {}
    try:
        return source_of(target, {"parts": True} | grid)
    except (TypeError, ValueError) as error:
        raise type(error)(f"target: {str(error).removeprefix('board: ')}") from None


def sides_of(cut: Any) -> list[Cell]:
    sides = [cell_of(cell, "cuts") for cell in items_of(cut, "cuts")]
    if len(sides) != 2 or min(min(cell) for cell in sides) < 0:
        raise ValueError(f"cuts: {cut!r:.40} is not two cells; give one as ((0, 0), (0, 1))")
    return sides


def changed(source: _core.Source, steps: list[dict[str, Any]]) -> _core.Source:
    recipe = source.recipe
    return _core.Source(recipe | {"steps": recipe.get("steps", []) + steps}) if steps else source
