"""Single figures: dissections, windows of lights, and hints."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from ._asking import Drawings, Json, Question, integer, reading
from ._board import Board, BoardLike, Grid, source_of
from ._forms.common import Cell, is_pair, is_set, items_of, text_of
from ._forms.drawings import pieces_of, solution_rows
from ._pictures import Captioned, Picture

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

DrawingLike: TypeAlias = "Solution | str | os.PathLike[str] | Iterable[Any]"


class Solution(Picture):
    """A figure with an entry for each cell."""

    __slots__ = ("_caption", "_details", "_rows", "_shown", "_source")
    _shown: _core.Shown
    _source: _core.Source | None
    _caption: str | None
    _details: str | None
    _rows: list[list[int | None]] | None

    @property
    def board(self) -> Board:
        """The board that it is a solution on."""
        cells = set[Cell]().union(*self._groups().values())
        return Board(
            self._source
            or _core.Source({"cells": [(at, None) for at in cells], "grid": self._shown.grid})
        )

    def to_list(self) -> list[list[int | None]]:
        """Its rows, with None where there is no cell."""
        return [row[:] for row in self._rows] if self._rows else self._shown.rows()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """Its rows, with -1 where there is no cell."""
        import numpy

        rows = [[-1 if entry is None else entry for entry in row] for row in self.to_list()]
        return numpy.array(rows, dtype)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> dict[str, Any]:
        # Only text has the names of the pieces, and only rows keep a packing's empty margins.
        state = {"text": self._text().encode(), "rows": self.to_list(), "board": self._source}
        return state | {"caption": self._caption, "details": self._details}

    def __setstate__(self, state: dict[str, Any]) -> None:
        question = Question(
            "draw", {}, {"drawings": unnamed(state["text"]), "board": state["board"]}, {}
        )
        [self._shown] = question.ask_at_once().shown
        self._source, self._caption = state["board"], state["caption"]
        self._details, self._rows = state["details"], state["rows"]

    def __str__(self) -> str:
        return self._text().rstrip("\n")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._text()!r})"

    def _key(self) -> tuple[str, tuple[tuple[int | None, ...], ...]]:
        return self._shown.grid, tuple(map(tuple, self.to_list()))

    def _groups(self) -> dict[int, set[Cell]]:
        groups: dict[int, set[Cell]] = {}
        for r, row in enumerate(self.to_list()):
            for c, entry in enumerate(row):
                if entry is not None:
                    groups.setdefault(entry, set()).add((r, c))
        return groups

    def _detail(self, name: str) -> Json:
        return json.loads(self._details or "{}").get(name)

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        caption = self._caption
        if caption is None and (number := self._detail("index")):
            caption = f"no. {number}"
        return [(self._shown, caption)]


class Dissection(Solution):
    """A board cut into pieces, which are numbered from 0 in reading order.

    It is made from a typed drawing, a file, rows of piece names, a NumPy array, the set of cells
    of each piece, or a dict from cells to pieces. In rows, None, "." and negative numbers are no
    cell.
    """

    __slots__ = ()

    def __init__(
        self, drawing: DrawingLike, board: BoardLike | None = None, *, grid: Grid | None = None
    ) -> None:
        question = drawing_question("draw", {"limit": 2}, drawing, board, grid)
        shown, name = question.ask_at_once().shown, question.inputs["drawings"]["name"]
        if len(shown) > 1 or shown[0].kind != "pieces":
            raise ValueError(f"{name}: this is not one dissection; draw() reads it")
        self._shown, self._source = shown[0], question.inputs["board"]
        self._caption, self._details, self._rows = shown[0].caption or None, None, None

    @property
    def pieces(self) -> list[frozenset[Cell]]:
        """The cells of each piece, as (row, column)."""
        return [frozenset(cells) for cells in self._groups().values()]

    @property
    def names(self) -> list[str] | None:
        """In a packing, what the puzzle calls each piece."""
        return self._detail("names")  # type: ignore[no-any-return]

    @property
    def index(self) -> int | None:
        """Its place in a listing, from 0. A large sample of a large board goes without."""
        number = self._detail("index")
        return None if number is None else integer(number) - 1

    @property
    def cut(self) -> list[Cell] | None:
        """In a listing, each corner of the cut from the centre to the rim."""
        corners = self._detail("cut")
        return None if corners is None else [(row, column) for row, column in corners]


class Lights(Solution):
    """A window. In its rows, 1 is a closed light and 0 an open one."""

    __slots__ = ()

    @property
    def closed(self) -> frozenset[Cell]:
        """The (row, column) of each closed light."""
        return frozenset(self._groups().get(1, ()))


def solution(shown: _core.Shown, source: _core.Source | None) -> Any:
    made: Solution = object.__new__(Lights if shown.kind == "lights" else Dissection)
    made._shown, made._source, made._rows = shown, source, None
    made._caption, made._details = shown.caption, shown.details
    return made


def as_json(solutions: list[Solution]) -> bytes:
    """As the command prints them, which every release reads."""
    first, rows = solutions[0]._shown, [it.to_list() for it in solutions]
    return json.dumps({"header": first.header, "grid": first.grid, "solutions": rows}).encode()


def unnamed(text: bytes) -> Drawings:
    return {"name": "drawing", "text": text, "grid": None}


def drawing_question(
    name: str, request: dict[str, Any], drawing: Any, board: BoardLike | None, grid: str | None
) -> Question:
    """A question about some drawings. Solutions bring their own board, unless another is given."""

    def board_for(drawings: Drawings) -> _core.Source | None:
        if board is None:
            return None
        return source_of(board, reading(name, request, {"drawings": drawings}), grid=grid)

    if text := text_of(drawing, _core.MAX_DRAWING_BYTES):
        drawings: Drawings = {"name": text[1] or "drawing", "text": text[0], "grid": grid}
        return Question(name, request, {"drawings": drawings, "board": board_for(drawings)}, {})
    if isinstance(drawing, Board):
        raise TypeError("drawing: a Board has no pieces; give it as board=")
    if isinstance(drawing, Mapping):
        drawing = pieces_of(drawing)
    elif is_set(drawing) and any(isinstance(it, str) or is_pair(it) for it in drawing):
        raise ValueError("drawing: a set has no rows; give a set of cells for each piece")
    items: list[Any] = [drawing] if isinstance(drawing, Solution) else items_of(drawing, "drawing")
    if items and all(isinstance(item, Solution) for item in items):
        own = items[0]._source
        for place, item in enumerate(items):
            is_alike = own is item._source or (own and item._source and own.is_same(item._source))
            if kind_of(item) != kind_of(items[0]) or (board is None and not is_alike):
                raise ValueError(f"drawing[{place}]: it answers another puzzle; give it on its own")
        drawings = unnamed(as_json(items))
        source = board_for(drawings) or own
    elif items and all(isinstance(item, str) for item in items):
        lines = "\n".join(line.rstrip("\r\n") for line in items)
        return drawing_question(name, request, lines + "\n", board, grid)
    else:
        # Rows have no header to say how the board is read, and they need its shape.
        source = board_for(unnamed(b""))
        grid = grid or (source.grid if source else None)
        rows = solution_rows(items, grid, source.shape if source else (0, 0))
        drawings = unnamed(json.dumps({"grid": grid, "solutions": [rows]}).encode())
    return Question(name, request, {"drawings": drawings, "board": source}, {})


def kind_of(solution: Solution) -> tuple[str | None, str]:
    return solution._shown.header, solution._shown.grid
