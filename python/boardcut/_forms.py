"""The forms in which Python holds boards and drawings, as the plain data that the library takes.

Text goes to the library's readers. Data is never guessed at: what could mean two things is refused.
"""

import operator
import os
import re
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from itertools import islice
from typing import Any, SupportsIndex

from . import _core

Cell = tuple[int, int]
FilePath = str | os.PathLike[str]
SizeLike = SupportsIndex | str | tuple[SupportsIndex, SupportsIndex]
Labelled = list[tuple[Cell, str | None]]

MAX_ENTRIES = 1_000_000
NO_CELL = (None, ".", " ", "")
FILE_NAME = re.compile(r"(?![\[(])[^#]*([/\\]\w[^#]*|[\w)]\.[a-z]{2,4}|\.(TXT|CSV))")


def is_integer(value: object) -> bool:
    return (
        hasattr(value, "__index__")
        and not isinstance(value, bool)
        and not getattr(value, "ndim", 0)
    )


def is_pair(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and all(map(is_integer, value))


def size_text(size: Any) -> str:
    if isinstance(size, str):
        return size
    if is_integer(size) or is_pair(size):
        return "x".join(str(operator.index(n)) for n in (size if is_pair(size) else [size]))
    raise TypeError(f"size: give 8, (6, 10), '6x10' or 'hexagon:3', not {type(size).__name__}")


def text_of(given: object, limit: int) -> tuple[bytes, str | None] | None:
    """The text and the name of its file, unless it is data. One line may be a file's name."""
    if isinstance(given, str) and (
        "\n" in given
        or len(given) > 4096
        or not (FILE_NAME.fullmatch(given) or os.path.isfile(given))
    ):
        return given.encode(), None
    if isinstance(given, str | os.PathLike):
        with open(given, "rb") as file:
            return file.read(limit + 1), os.fsdecode(given)
    return (given, None) if isinstance(given, bytes) else None


def items_of(given: Any, name: str) -> list[Any]:
    """Of a list, an array, a data frame, or any other iterable."""
    if hasattr(given, "__array__") and not hasattr(given, "tolist"):
        given = given.__array__()
    size = getattr(given, "size", 0)
    if not (isinstance(size, int) and size > MAX_ENTRIES):
        given = given.tolist() if hasattr(given, "tolist") else given
        if not isinstance(given, Iterable):
            raise TypeError(f"{name}: give a text, a path, rows or cells, not {given!r:.40}")
        if len(items := list(islice(given, MAX_ENTRIES + 1))) <= MAX_ENTRIES:
            return items
    raise ValueError(f"{name}: it may have at most {MAX_ENTRIES} entries")


def table_of(items: list[Any], name: str) -> list[list[Any]]:
    rows, entries = [], 0
    for number, item in enumerate(items):
        if isinstance(item, AbstractSet | Mapping) or not isinstance(item, Iterable):
            fault = f"{name}[{number}]: {item!r:.40} is no row; give a list of rows"
            raise ValueError(fault)  # noqa: TRY004
        rows.append(item if type(item) is list else items_of(item, name))
        if (entries := entries + len(rows[-1])) > MAX_ENTRIES:
            raise ValueError(f"{name}: it may have at most {MAX_ENTRIES} entries")
    return rows


def cell_of(given: Any, name: str) -> Cell:
    try:
        row, column = map(operator.index, given)
    except (TypeError, ValueError):
        raise ValueError(f"{name}: {given!r:.40} is no cell; give (row, column)") from None
    if abs(row) >= 2**31 or abs(column) >= 2**31:
        raise ValueError(f"{name}: the cell {given!r:.40} is too far from (0, 0)")
    return row, column


def board_recipe(given: Any, blank: str | None) -> dict[str, Any]:
    if _core.Source.is_size(given) if isinstance(given, str) else is_size(given):
        return {"size": size_text(given)}
    if text := text_of(given, _core.Source.MAX_BYTES):
        return {"text": text[0], "name": text[1]}
    if isinstance(given, Mapping):
        return {"cells": [(cell_of(at, "board"), label_of(at, it)) for at, it in given.items()]}
    items = items_of(given, "board")
    if items and all(isinstance(item, str) for item in items):
        return {"text": "\n".join(line.rstrip("\r\n") for line in items).encode()}
    if isinstance(given, AbstractSet) or are_cells(items):
        return {"cells": [(cell_of(item, "board"), None) for item in items]}
    return {"cells": cells_of_table(table_of(items, "board"), blank)}


def is_size(given: object) -> bool:
    return is_integer(given) or is_pair(given)


def are_cells(items: list[Any]) -> bool:
    """Whether a list is of (row, column), rather than of rows two entries long."""
    if not all(map(is_pair, items)):
        return False
    if any(number not in (0, 1) for item in items for number in item):
        return True
    if items and len(set(items)) == len(items):
        raise ValueError("board: these may be cells or rows; give cells in a set, or rows as lists")
    return False


def label_of(cell: object, label: object) -> str | None:
    if label is None or label == "#":
        return None
    if isinstance(label, str) and _core.Source.is_label(label):
        return label
    raise ValueError(f"board[{cell}]: {label!r:.40} is no mark; give a word, a symbol or None")


def cells_of_table(rows: list[list[Any]], blank: str | None) -> Labelled:
    cells: Labelled = []
    # As `csv` reads them. Beside "#", they are marks.
    are_digits_numbers = any("0" in row for row in rows) and not any("#" in row for row in rows)
    has_none = any(None in row for row in rows)
    for r, row in enumerate(rows):
        for c, entry in enumerate(row):
            if are_digits_numbers and isinstance(entry, str) and entry.isdecimal():
                entry = int(entry)
            if entry is None:
                continue
            if isinstance(entry, str):
                if entry not in NO_CELL:
                    cells.append(((r, c), label_of(f"{r}][{c}", entry)))
                elif blank == "cell":
                    cells.append(((r, c), None))
            elif blank is None and entry == 1:
                cells.append(((r, c), None))
            elif blank is not None or entry != 0 or has_none:
                cells += numbered((r, c), entry, blank)
    return cells


def numbered(cell: Cell, entry: Any, blank: str | None) -> Labelled:
    """An entry of a table that is more than a mask of 0 and 1."""
    place = f"board[{cell[0]}][{cell[1]}]: {entry!r:.40}"
    try:
        number = int(entry)
    except (TypeError, ValueError, OverflowError):
        number = None
    if number is None or number != entry:
        raise ValueError(f"{place} is no cell; give 1 or '#' for a cell, 0 or '.' for none")
    if blank is None:
        raise ValueError(
            f"{place} leaves it open what 0 is; if the other numbers are marks, use "
            "Board(..., blank='hole') or blank='cell'. Give (row, column) cells in a set"
        )
    if number < 0 or (number == 0 and blank != "cell"):
        return []
    return [(cell, str(number) if number else None)]


def solution_rows(items: list[Any], grid: str | None, frame: Cell) -> list[list[int | None]]:
    """From rows, or from the cells of each piece. Those that lie within `frame` stay in place."""
    if not any(isinstance(item, AbstractSet) or is_list_of_cells(item) for item in items):
        return rows_of_table(table_of(items, "drawing"))
    pieces = [items_of(item, "drawing") for item in items]
    if [] in pieces:
        raise ValueError(f"drawing[{pieces.index([])}]: this piece has no cells; leave it out")
    given = [(cell_of(at, f"drawing[{n}]"), str(n)) for n, it in enumerate(pieces) for at in it]
    source = _core.Source({"cells": given, "grid": grid})
    is_in_frame = all(0 <= r < frame[0] and 0 <= c < frame[1] for (r, c), _ in given)
    cells, (height, width) = (given, frame) if is_in_frame else (source.cells(), source.shape)
    rows: list[list[int | None]] = [[None] * width for _ in range(height)]
    for (r, c), piece in cells:
        rows[r][c] = int(piece or 0)
    return rows


def is_list_of_cells(item: object) -> bool:
    return isinstance(item, list | tuple) and bool(item) and isinstance(item[0], list | tuple)


def rows_of_table(table: list[list[Any]]) -> list[list[int | None]]:
    """Small numbers are kept, since 1 may be a closed light. Other names are given numbers."""
    names: dict[str | int, int] = {}

    def piece(r: int, c: int, entry: Any) -> int | None:
        if isinstance(entry, bool) or (isinstance(entry, float) and entry.is_integer()):
            entry = int(entry)
        if not (entry is None or isinstance(entry, str) or is_integer(entry)):
            raise ValueError(f"drawing[{r}][{c}]: {entry!r:.40} names no piece; give a number")
        if entry in NO_CELL or (is_integer(entry) and entry < 0):
            return None
        if is_integer(entry) and entry < 2:
            return int(entry)
        return names.setdefault(entry, len(names) + 2)

    width = max(map(len, table), default=0)
    if len(table) * width > MAX_ENTRIES:
        raise ValueError(f"drawing: it may have at most {MAX_ENTRIES} entries")
    rows = [[piece(r, c, entry) for c, entry in enumerate(row)] for r, row in enumerate(table)]
    if all(entry is None for row in rows for entry in row):
        raise ValueError("drawing: there are no cells; give at least one")
    return [row + [None] * (width - len(row)) for row in rows]
