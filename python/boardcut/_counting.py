"""Counts of the families: single, in tables, as sequences of the OEIS, and by recurrence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ._asking import Json, Limits, Question, Reply, integer, options
from ._board import BoardLike, Grid, source_of
from ._forms.common import FilePath, is_integer, is_pair, list_of, size_text

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Family = Literal["halves", "quarters", "pinwheels", "thirds", "sixths"]
Convention = Literal["oeis", "distinct", "fixed", "rotation"]
Classes = Literal["length", "symmetry", "ring", "keyline"]
Method = Literal["fast", "reference"]

SIZES = re.compile(r"\s*([A-Za-z]+:|-?\d)[^\n/#]*(?<![A-Za-z])")
"""The look of a size or a range. The library says what is wrong with one."""


@dataclass(frozen=True, eq=False)
class Count(int):
    """The counts of one board. As an integer, it is its `count`."""

    family: str
    size: str
    """For a board that has none, the rows and columns of its picture."""
    count: int
    """By `convention`."""
    distinct: int
    fixed: int
    convention: str
    rows: int = field(repr=False)
    columns: int = field(repr=False)
    index: int | None = field(repr=False)
    """Its place in a sequence of the OEIS, or among antidiagonals."""
    classes: dict[Any, int] = field(repr=False)
    """With `by`, the count of each class. A length is an `int`."""
    device: str = field(repr=False)
    _text: str = field(repr=False)
    notices: tuple[str, ...] = field(default=(), repr=False)
    """What the command would say beside it, such as which cuts its family leaves out."""

    def __new__(cls, family: str, size: str, count: int, *rest: object, **named: object) -> Self:
        return super().__new__(cls, count)

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.family, self.size, self.count

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, eq=False)
class Counts:
    """A `Count` for each of several boards. It prints as a b-file, or as a table."""

    _all: tuple[Count, ...]
    _text: str

    @property
    def terms(self) -> list[int]:
        """The `count` of each."""
        return [it.count for it in self._all]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Counts | list | tuple):
            return NotImplemented
        return self.terms == list(other)

    def __hash__(self) -> int:
        return hash(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Count]:
        return iter(self._all)

    def __getitem__(self, index: int) -> Count:
        return self._all[index]

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Counts {self.terms}>"


@dataclass(frozen=True)
class Recurrence:
    """Past the `initial` terms a(1), a(2), ..., a(n) = c1 a(n-1) + c2 a(n-2) + ... It is proved."""

    coefficients: tuple[int, ...]
    initial: tuple[int, ...]
    generating_function: str
    """In x, as SymPy and PARI read it."""
    convention: str
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def count(
    family: Family,
    size: BoardLike,
    *,
    grid: Grid | None = None,
    convention: Convention = "oeis",
    by: Classes | None = None,
    explain: bool = False,
    method: Method = "fast",
    work_dir: FilePath | None = None,
    certificate: FilePath | None = None,
    **limits: Unpack[Limits],
) -> Count:
    """Counts the ways to cut one board into halves, thirds, quarters or sixths.

    The board is a size, or any `Board` that a turn carries onto itself. Thirds, sixths and
    pinwheels are only the cuts whose pieces are that turn apart; `split` finds all.
    With `by` or `explain`, the result prints as a table. With `work_dir` the count can be resumed,
    and `certificate` names a file for `verify`.
    """
    request = options(locals(), "size")
    if isinstance(size, range) or (".." in (text := board_text(size, grid)) and "\n" not in text):
        raise ValueError("size: count() takes one board; counts() takes a range")
    return run("count", request | {"sizes": [text]}, limits)[0]


def counts(
    family: Family,
    sizes: str | range | list[BoardLike],
    *,
    grid: Grid | None = None,
    convention: Convention = "oeis",
    by: Classes | None = None,
    antidiagonals: bool = False,
    method: Method = "fast",
    work_dir: FilePath | None = None,
    certificate: FilePath | None = None,
    **limits: Unpack[Limits],
) -> Counts:
    """As `count`, for a list of sizes or a range: "2..14", "4x1..100", "hexagon:1..7".

    "1..8x1..8" is a table, which is read by rows, or else by its whole `antidiagonals`.
    """
    request = options(locals())
    if is_pair(sizes) or not hasattr(sizes, "__iter__"):
        raise TypeError("sizes: give a list, or a range such as '2..14'; count() takes one board")
    boards = [sizes] if isinstance(sizes, str) else list_of(sizes, "sizes")
    texts = [board_text(it, grid) for it in boards]
    return run("count", request | {"sizes": texts}, limits)


def oeis(
    sequence: str,
    last: int,
    *,
    first: int | None = None,
    method: Method = "fast",
    work_dir: FilePath | None = None,
    certificate: FilePath | None = None,
    **limits: Unpack[Limits],
) -> Counts:
    """Computes a sequence such as "A006067", from its offset up to and with the index `last`."""
    return run("oeis", options(locals(), "first", "last") | {"from": first, "to": last}, limits)


def recurrence(
    family: Literal["halves"],
    width: int,
    *,
    convention: Convention = "distinct",
    **limits: Unpack[Limits],
) -> Recurrence:
    """Finds and proves the least linear recurrence for the strips of one width."""
    reply = Question("recurrence", options(locals()), {}, limits).ask()
    reply.require_whole()
    data, text = reply.data, "\n".join(reply.lines + reply.notices)
    numbers = (tuple(map(integer, data[name])) for name in ("coefficients", "initial"))
    return Recurrence(
        next(numbers), next(numbers), data["generating_function"], data["convention"], text
    )


def devices() -> list[dict[str, Any]]:
    """The CPU and then each GPU. An entry's "device" is the name that `device=` takes."""
    return list(Question("devices", {}, {}, {}).ask().data["devices"])


def board_text(board: Any, grid: Grid | None) -> str:
    """A size or a range as it is, and any other board in the plain form."""
    if is_integer(board) or is_pair(board) or (isinstance(board, str) and SIZES.fullmatch(board)):
        return size_text(board)
    return source_of(board, grid=grid).text()


def run(name: str, request: dict[str, Any], limits: Limits) -> Counts:
    request["run"] = {key: request.pop(key, None) for key in ("work_dir", "certificate")}
    reply = Question(name, request, {}, limits).ask()
    terms = reply.data["results"]
    # A table has no line for each term.
    lines = reply.lines if len(reply.lines) == len(terms) else [it["count"] for it in terms]
    found = (counted(term, line, reply) for term, line in zip(terms, lines, strict=True))
    result = Counts(tuple(found), "\n".join(reply.lines))
    reply.require_whole(result)
    return result


def counted(term: Json, text: str, reply: Reply) -> Count:
    data = reply.data
    outline, rows, columns = term.get("outline"), term["rows"], term["columns"]
    sides = f"{rows}x{columns}" if outline in (None, "rhombus") else str(rows)
    classes = ((it["class"], integer(it["count"])) for it in term.get("classes", ()))
    return Count(
        family=data["family"],
        size=f"{outline}:{sides}" if outline else sides,
        count=integer(term["count"]),
        distinct=integer(term["distinct"]),
        fixed=integer(term["fixed"]),
        convention=term["convention"],
        rows=rows,
        columns=columns,
        index=term.get("index"),
        classes={int(name) if name.isdecimal() else name: ways for name, ways in classes},
        device=data["device"],
        _text=text,
        notices=tuple(reply.notices),
    )
