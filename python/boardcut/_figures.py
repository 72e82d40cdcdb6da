"""Single figures: dissections, windows of lights, and hints."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from ._asking import Drawings, Inputs, Json, Question, integer, reading
from ._board import Board, BoardLike, Grid, Image, source_of, target_of
from ._forms.common import Cell, is_pair, is_set, items_of, text_of
from ._forms.drawings import pieces_of, solution_rows
from ._pictures import Captioned, Picture

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

DrawingLike: TypeAlias = "Solution | str | os.PathLike[str] | Iterable[Any] | Image"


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
        return Board(self._source or self._covered(self._groups().values()))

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
        inputs: Inputs = {"board": state["board"], "target": state.get("target")}
        question = Question("draw", {}, inputs | {"drawings": unnamed(state["text"])}, {})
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
        return groups_of(self.to_list())

    def _covered(self, groups: Iterable[Iterable[Cell]]) -> _core.Source:
        cells = [(at, None) for group in groups for at in group]
        return _core.Source({"cells": cells, "grid": self._shown.grid})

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


class Rearrangement(Solution):
    """A board cut into pieces, and the same pieces in a target. Its rows are those of the board."""

    __slots__ = ("_target",)
    _target: _core.Source | None

    @property
    def target(self) -> Board:
        """The shape that the pieces make."""
        return Board(self._target or self._covered(self.places))

    @property
    def pieces(self) -> list[frozenset[Cell]]:
        """The cells of each piece on the board, as (row, column)."""
        return [frozenset(cells) for cells in self._groups().values()]

    @property
    def places(self) -> list[frozenset[Cell]]:
        """The cells of the target that each of the `pieces` fills."""
        groups = groups_of(self._shown.target_rows() or [])
        return [frozenset(groups[piece]) for piece in sorted(groups)]

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"target": self._target}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._target = state["target"]


class Lights(Solution):
    """A window. In its rows, 1 is a closed light and 0 an open one."""

    __slots__ = ()

    @property
    def closed(self) -> frozenset[Cell]:
        """The (row, column) of each closed light."""
        return frozenset(self._groups().get(1, ()))


def groups_of(rows: list[list[int | None]]) -> dict[int, set[Cell]]:
    groups: dict[int, set[Cell]] = {}
    for r, row in enumerate(rows):
        for c, entry in enumerate(row):
            if entry is not None:
                groups.setdefault(entry, set()).add((r, c))
    return groups


KINDS: dict[str | None, type[Solution]] = {"lights": Lights, "rearrangement": Rearrangement}


def solution(shown: _core.Shown, inputs: Inputs) -> Any:
    """`inputs` are those of the question that showed it."""
    made = object.__new__(KINDS.get(shown.kind, Dissection))
    made._shown, made._source, made._rows = shown, inputs.get("board"), None
    if isinstance(made, Rearrangement):
        made._target = inputs.get("target")
    made._caption, made._details = shown.caption, shown.details
    return made


def as_json(solutions: list[Solution]) -> bytes:
    """As the command prints them, which every release reads."""
    first, rows = solutions[0]._shown, [it.to_list() for it in solutions]
    output = {"header": first.header, "grid": first.grid, "solutions": rows}
    targets = [target for it in solutions if (target := it._shown.target_rows())]
    return json.dumps(output | {"targets": targets}).encode()


def unnamed(text: bytes) -> Drawings:
    return {"name": "drawing", "text": text, "grid": None}


def drawing_question(
    name: str,
    request: dict[str, Any],
    drawing: Any,
    board: BoardLike | None,
    grid: str | None,
    target: BoardLike | None = None,
) -> Question:
    """A question about some drawings. Solutions bring their own shapes, unless others are given."""

    def about(drawings: Drawings, source: _core.Source | None) -> Question:
        inputs: Inputs = {"drawings": drawings, "board": source}
        if target is not None:
            inputs["target"] = target_of(target, source)
        return Question(name, request, inputs, {})

    def board_for(drawings: Drawings) -> _core.Source | None:
        if board is None:
            return None
        return source_of(board, reading(name, request, {"drawings": drawings}), grid=grid)

    if text := text_of(drawing, _core.MAX_DRAWING_BYTES):
        drawings: Drawings = {"name": text[1] or "drawing", "text": text[0], "grid": grid}
        return about(drawings, board_for(drawings))
    if isinstance(drawing, Board):
        raise TypeError("drawing: a Board has no pieces; give it as board=")
    if isinstance(drawing, Mapping):
        drawing = pieces_of(drawing)
    elif is_set(drawing) and any(isinstance(it, str) or is_pair(it) for it in drawing):
        raise ValueError("drawing: a set has no rows; give a set of cells for each piece")
    items: list[Any] = [drawing] if isinstance(drawing, Solution) else items_of(drawing, "drawing")
    if items and all(isinstance(item, Solution) for item in items):
        own, own_target = items[0]._source, getattr(items[0], "_target", None)
        for place, item in enumerate(items):
            if not (
                kind_of(item) == kind_of(items[0])
                and (board is not None or are_same(own, item._source))
                and (target is not None or are_same(own_target, getattr(item, "_target", None)))
            ):
                raise ValueError(f"drawing[{place}]: it answers another puzzle; give it on its own")
        drawings = unnamed(as_json(items))
        source, target = board_for(drawings) or own, own_target if target is None else target
    elif items and all(isinstance(item, str) for item in items):
        lines = "\n".join(line.rstrip("\r\n") for line in items)
        return drawing_question(name, request, lines + "\n", board, grid, target)
    else:
        # Rows have no header to say how the board is read, and they need its shape.
        source = board_for(unnamed(b""))
        grid = grid or (source.grid if source else None)
        rows = solution_rows(items, grid, source.shape if source else (0, 0))
        drawings = unnamed(json.dumps({"grid": grid, "solutions": [rows]}).encode())
    return about(drawings, source)


def are_same(one: _core.Source | None, other: _core.Source | None) -> bool:
    return one is other or bool(one and other and one.is_same(other))


def kind_of(solution: Solution) -> tuple[str | None, str]:
    return solution._shown.header, solution._shown.grid
