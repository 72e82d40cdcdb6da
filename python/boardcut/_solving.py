"""Searches on any board."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _core
from ._asking import Inputs, Limits, Question, Reply, options, reading
from ._board import Board, BoardLike, changed, source_of, target_of
from ._figures import Dissection, solution
from ._forms.common import list_of
from ._galleries import Gallery
from ._searches import Packings, Rearrangements, Splits, Windows

if TYPE_CHECKING:
    from typing_extensions import Unpack

Turning = Literal["flip", "no-flip", "no-turn"]
Sameness = Literal["distinct", "fixed", "rotation"]
Copies: TypeAlias = "int | tuple[int, int | None]"


class Unlike(Gallery[Dissection]):
    """Dissections into the most unlike pieces: with the largest piece largest, and smallest."""

    def __init__(self, reply: Reply, board: _core.Source) -> None:
        super().__init__((solution(shown, {"board": board}) for shown in reply.shown), reply.title)
        self.pieces: int | None = reply.data["pieces"]
        """The most that were found."""
        self.proved: bool = reply.data["proved"]
        """Whether there can be no more."""
        self.bound: int = reply.data["bound"]
        """The most that the area allows."""
        self._verdict = "\n".join(reply.notices)

    def __str__(self) -> str:
        return self._verdict


def split(
    board: BoardLike,
    pieces: int | None = None,
    *,
    any_shape: bool | None = None,
    sums: bool | None = None,
    turning: Turning | None = None,
    convention: Sameness = "distinct",
    **limits: Unpack[Limits],
) -> Splits:
    """The ways to cut a board into congruent pieces that share its marks equally.

    With `any_shape`, the pieces need only have equal areas. With `sums`, the marks are numbers that
    add up to the same in each piece; with both, the areas may differ.

    A rule that is None is as the board's header says, or else the usual one. If neither gives the
    number of `pieces`, each divisor of the area is tried.
    """
    request = options(locals(), "board")
    source = source_of(board, reading("split", request, {}) if sums else None)
    return Splits(Question("split", request, {"board": source}, limits))


def rearrange(
    board: BoardLike,
    target: BoardLike,
    pieces: int | None = None,
    *,
    congruent: bool | None = None,
    turning: Turning | None = None,
    convention: Sameness = "distinct",
    **limits: Unpack[Limits],
) -> Rearrangements:
    """The ways to cut a board into the fewest pieces that fill a target, or into so many `pieces`.

    Either shape may be in several parts. If both have marks, those are colours that must match.
    A rule that is None is as a header says, or else the usual one.
    """
    request = options(locals(), "board", "target")
    source = source_of(board, reading("rearrange", request, {}))
    inputs: Inputs = {"board": source, "target": target_of(target, source)}
    return Rearrangements(Question("rearrange", request, inputs, limits))


def pack(
    board: BoardLike,
    pieces: Mapping[str, BoardLike] | None = None,
    *,
    copies: Copies | Mapping[str, Copies] = 1,
    piece_set: str | Iterable[str] | None = None,
    allow_empty: bool | None = None,
    leave: str | None = None,
    most: bool | None = None,
    turning: Turning | None = None,
    convention: Sameness = "distinct",
    **limits: Unpack[Limits],
) -> Packings:
    """The ways to fit pieces into a board: a puzzle file's own, `pieces`, and those of a set.

    `copies` is for all the `pieces`, or for each by name: a number, or (fewest, most), where None
    is no limit. `leave` names labelled cells to stay empty, as "Oct,6" or "Jan..Dec,1..31". With
    `most`, as many cells as possible are covered. A rule that is None is as the puzzle's header
    says, or else the usual one.
    """
    request = options(locals(), "board", "pieces", "copies", "leave")
    request["piece_set"] = set_names(piece_set)
    source = source_of(board, reading("pack", request, {}))
    # These become part of the puzzle, so that each packing can be checked against its own board.
    steps = piece_steps(pieces or {}, copies, source.grid)
    steps += [] if leave is None else [{"step": "leave", "leave": leave}]
    return Packings(Question("pack", request, {"board": changed(source, steps)}, limits))


def unlike(
    board: BoardLike,
    *,
    chequered: bool | None = None,
    max_piece_size: int | None = None,
    effort: int = 1,
    turning: Turning | None = None,
    **limits: Unpack[Limits],
) -> Unlike:
    """Cuts a board into the most pieces, no two alike. At a time limit, it gives the best so far."""
    request, source = options(locals(), "board"), source_of(board)
    return Unlike(Question("unlike", request, {"board": source}, limits).ask(), source)


def parity(
    board: BoardLike,
    *,
    corner_diagonals: bool | None = None,
    convention: Literal["distinct", "fixed"] = "distinct",
    **limits: Unpack[Limits],
) -> Windows:
    """The ways to close the fewest lights, so that every line keeps an even number open."""
    request = options(locals(), "board")
    return Windows(Question("parity", request, {"board": source_of(board)}, limits))


def set_names(piece_set: str | Iterable[str] | None) -> list[str] | None:
    if piece_set is None:
        return None
    return [piece_set] if isinstance(piece_set, str) else list_of(piece_set, "piece_set")


def piece_steps(
    pieces: Mapping[str, BoardLike], copies: Copies | Mapping[str, Copies], grid: str
) -> list[dict[str, Any]]:
    if not isinstance(pieces, Mapping):
        raise TypeError("pieces: give a dict from the name of each piece to its shape")
    if not pieces and copies != 1:
        raise ValueError("copies: it is for the shapes that pieces= gives, and there are none")
    each = copies if isinstance(copies, Mapping) else dict.fromkeys(pieces, copies)
    if unknown := each.keys() - pieces.keys():
        raise ValueError(f"copies: there is no piece {min(unknown)!r}")
    steps = []
    for name, shape in pieces.items():
        number = each.get(name, 1)
        try:
            fewest, most = number if isinstance(number, tuple) else (number, number)
            is_settled = grid == "square" or isinstance(shape, Board)
            source = source_of(shape, packing=True, grid=None if is_settled else grid)
        except ValueError as error:
            raise ValueError(f"pieces[{name!r}]: {error}") from None
        step = {"step": "piece", "name": name, "shape": source}
        steps.append(step | {"copies": fewest, "most copies": most})
    return steps
