"""Drawings and certificates that come from elsewhere."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ._asking import Limits, Question, options
from ._board import BoardLike, Grid
from ._counting import Method
from ._figures import DrawingLike, drawing_question, solution
from ._forms.common import Cell, FilePath
from ._galleries import Gallery
from ._solving import Turning, set_names

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong."""

    message: str
    index: int
    """Which drawing or count it is in, from 0."""
    cell: Cell | None = None
    """Where it shows in a drawing, from 0."""


@dataclass(frozen=True)
class Verdict:
    """It is true if nothing is wrong, and nothing went unchecked."""

    faults: tuple[Fault, ...]
    partial: bool
    """Whether a packing was checked without its pieces, or a count was not computed again."""
    _text: str = field(repr=False)

    @property
    def valid(self) -> bool:
        """Whether no fault was found."""
        return not self.faults

    def __bool__(self) -> bool:
        return self.valid and not self.partial

    def __str__(self) -> str:
        return self._text


def check(
    drawing: DrawingLike,
    board: BoardLike | None = None,
    *,
    target: BoardLike | None = None,
    kind: Literal["congruent", "rearrangement", "unlike", "packing", "parity"] | None = None,
    any_shape: bool | None = None,
    sums: bool | None = None,
    congruent: bool | None = None,
    turning: Turning | None = None,
    chequered: bool | None = None,
    corner_diagonals: bool | None = None,
    piece_set: str | Iterable[str] | None = None,
    allow_empty: bool | None = None,
    leave: str | None = None,
    most: bool | None = None,
    grid: Grid | None = None,
) -> Verdict:
    """Checks one drawing or several, by code that shares no logic with the solvers.

    What a solver gave knows its own kind and board. Anything else should be congruent pieces,
    unless `kind` or its header says otherwise. A rule that is None is as the header of the
    drawing says, or else that of the board. A rearrangement is two drawings in a row, of which the
    second fills the `target`.
    """
    request = options(locals(), "drawing", "board", "target", "grid")
    request["piece_set"] = set_names(piece_set)
    if kind is None and target is not None:
        request["kind"] = "rearrangement"
    reply = drawing_question("check", request, drawing, board, grid, target).ask()
    faults = (
        Fault(fault["message"], index, (fault["row"] - 1, fault["column"] - 1))
        for index, verdict in enumerate(reply.verdicts)
        for fault in verdict["faults"]
    )
    return Verdict(tuple(faults), reply.data["partial"], "\n".join(reply.lines))


def draw(
    drawings: DrawingLike,
    board: BoardLike | None = None,
    *,
    target: BoardLike | None = None,
    grid: Grid | None = None,
) -> Gallery[Any]:
    """Reads one drawing or several, and shows them with the marks of their board."""
    question = drawing_question("draw", {}, drawings, board, grid, target)
    reply = question.ask()
    return Gallery((solution(shown, question.inputs) for shown in reply.shown), reply.title)


def verify(
    certificate: FilePath, *, quick: bool = False, method: Method = "fast", **limits: Unpack[Limits]
) -> Verdict:
    """Rebuilds the counts of a certificate and, unless it is `quick`, computes them again."""
    if not isinstance(certificate, str | bytes | os.PathLike):
        raise TypeError(f"certificate: give the path of a file, not {type(certificate).__name__}")
    request = {"quick": quick, "method": method}
    reply = Question("verify", request, {"certificate": certificate}, limits).ask()
    results = enumerate(reply.data["results"])
    faults = tuple(Fault(message, index) for index, it in results for message in it["faults"])
    verdict = Verdict(faults, quick or not reply.data["complete"], "\n".join(reply.lines))
    reply.require_whole(verdict)
    return verdict
