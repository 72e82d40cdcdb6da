"""A board, as the recipe of a `Source`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .. import _core
from .common import (
    NO_CELL,
    Cell,
    cell_of,
    is_integer,
    is_pair,
    is_set,
    items_of,
    size_text,
    table_of,
    text_of,
)

Labelled = list[tuple[Cell, str | None]]


def board_recipe(given: Any, blank: str | None, has_sums: bool | None) -> dict[str, Any]:
    if _core.Source.is_size(given) if isinstance(given, str) else is_size(given):
        return {"size": size_text(given)}
    if text := text_of(given, _core.Source.MAX_BYTES):
        return {"text": text[0], "name": text[1]}
    if isinstance(given, Mapping):
        marks = ((at, number_of(it) if has_sums else it) for at, it in given.items())
        return {"cells": [(cell_of(at, "board"), label_of(at, it)) for at, it in marks]}
    items = items_of(given, "board")
    if is_set(given) or (blank is None and not has_sums and are_cells(items)):
        return {"cells": [(cell_of(item, "board"), None) for item in items]}
    if items and all(isinstance(item, str) for item in items):
        return {"text": "\n".join(line.rstrip("\r\n") for line in items).encode()}
    rows = table_of(items, "board")
    if has_sums:
        return {"cells": cells_with_numbers(rows, blank)}
    are_lists = not hasattr(given, "__array__") and all(isinstance(it, list) for it in items)
    if blank is None and not are_lists and may_be_either(rows):
        raise ValueError(
            "board: these may be cells or rows; give cells in a set, as set(map(tuple, cells)), "
            "or rows as lists or as an array of bool"
        )
    return {"cells": cells_of_table(rows, blank)}


def is_size(given: object) -> bool:
    return is_integer(given) or is_pair(given)


def are_cells(items: list[Any]) -> bool:
    """Whether a list is of (row, column), rather than of rows two entries long."""
    return all(map(is_pair, items)) and any(n not in (0, 1) for item in items for n in item)


def may_be_either(rows: list[list[Any]]) -> bool:
    """Whether a mask, two entries wide, would do as well for some different (row, column)."""
    if not 0 < len(rows) <= 4 or not all(is_pair(tuple(row)) for row in rows):
        return False
    return len({(0, 0), (0, 1), (1, 0), (1, 1)}.intersection(map(tuple, rows))) == len(rows)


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
            if are_digits_numbers and isinstance(entry, str):
                with suppress(ValueError):
                    entry = float(entry)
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


def cells_with_numbers(rows: list[list[Any]], blank: str | None) -> Labelled:
    """A table of numbers to add up, in which 0 is a number like any other."""
    entries = (((r, c), it) for r, row in enumerate(rows) for c, it in enumerate(row))
    return [
        ((r, c), None if entry in NO_CELL else label_of(f"{r}][{c}", number_of(entry)))
        for (r, c), entry in entries
        if entry is not None and (entry not in NO_CELL or blank == "cell")
    ]


def number_of(entry: Any) -> Any:
    """The mark for a whole number. Anything else stays as it is."""
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(entry, str) and int(entry) == entry:
            return str(int(entry))
    return entry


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
            "Board(..., blank='hole') or blank='cell', and to add them up use sums=True. "
            "Give (row, column) cells in a set"
        )
    if number < 0 or (number == 0 and blank != "cell"):
        return []
    return [(cell, str(number) if number else None)]
