"""Sizes, texts, files, tables and cells."""

import operator
import os
import re
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from itertools import islice
from typing import Any, SupportsIndex, TypeVar

from .images import png_of

Item = TypeVar("Item")
Cell = tuple[int, int]
FilePath = str | os.PathLike[str]
SizeLike = SupportsIndex | str | tuple[SupportsIndex, SupportsIndex]

MAX_ENTRIES = 1_000_000
NO_CELL = (None, ".", " ", "")
FILE_NAME = re.compile(
    r"(?![\[(])[^#]*([/\\]\w[^#]*|[\w)]\.[a-z]{2,4}|\.(TXT|CSV|PNG|JPE?G|XLSX|HEIC|PDF))"
)
PLAIN_ROW = re.compile(r"[#. ]+|[. ]*(\S)(?:[. ]*\1)+[. ]*")
"""Cells that are all drawn alike, such as "XX"."""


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


def is_set(value: object) -> bool:
    """Sage's and SymPy's sets do not say that they are Python's."""
    return isinstance(value, AbstractSet) or hasattr(value, "issubset")


def names_file(text: str) -> bool:
    """By its look alone, so that a picture means the same in every folder."""
    if "\n" in text or len(text) > 4096:
        return False
    if FILE_NAME.fullmatch(text):
        return True
    if not PLAIN_ROW.fullmatch(text) and os.path.isfile(text):
        raise ValueError(
            f"{text!r} may be a picture or the file of that name; for the file give "
            f"Path({text!r}), and for the picture end it with a newline"
        )
    return False


def text_of(given: object, limit: int) -> tuple[bytes, str | None] | None:
    """The bytes and the name of its file, unless it is data. One line may be a file's name."""
    if isinstance(given, str) and not names_file(given):
        return given.encode(), None
    if isinstance(given, str | os.PathLike):
        with open(given, "rb") as file:
            return file.read(limit + 1), os.fsdecode(given)
    content = given if isinstance(given, bytes) else png_of(given)
    return None if content is None else (content, None)


def items_of(given: Any, name: str) -> list[Any]:
    """Of a list, an array, a data frame, or any other iterable."""
    if hasattr(given, "__array__") and not hasattr(given, "tolist"):
        given = given.__array__()
    size = getattr(given, "size", 0)
    if not (isinstance(size, int) and size > MAX_ENTRIES):
        given = given.tolist() if hasattr(given, "tolist") else given
        if not isinstance(given, Iterable):
            raise TypeError(f"{name}: give a text, a path, rows or cells, not {given!r:.40}")
        return list_of(given, name)
    raise too_many(name)


def list_of(given: Iterable[Item], name: str) -> list[Item]:
    """An iterable that is vast or endless is refused."""
    if len(items := list(islice(given, MAX_ENTRIES + 1))) > MAX_ENTRIES:
        raise too_many(name)
    return items


def too_many(name: str) -> ValueError:
    return ValueError(f"{name}: it may have at most {MAX_ENTRIES} entries")


def table_of(items: list[Any], name: str) -> list[list[Any]]:
    rows, entries = [], 0
    for number, item in enumerate(items):
        if is_set(item) or isinstance(item, Mapping) or not isinstance(item, Iterable):
            fault = f"{name}[{number}]: {item!r:.40} is no row; give a list of rows"
            raise ValueError(fault)
        rows.append(item if type(item) is list else items_of(item, name))
        if (entries := entries + len(rows[-1])) > MAX_ENTRIES:
            raise too_many(name)
    return rows


def cell_of(given: Any, name: str) -> Cell:
    try:
        row, column = map(operator.index, given)
    except (TypeError, ValueError):
        raise ValueError(f"{name}: {given!r:.40} is no cell; give (row, column)") from None
    if abs(row) >= 2**31 or abs(column) >= 2**31:
        raise ValueError(f"{name}: the cell {given!r:.40} is too far from (0, 0)")
    return row, column
