"""New puzzles, and books of them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._asking import Limits, ask, gather, warn
from ._board import Board, BoardLike, source_of
from ._figures import Dissection, DrawingLike, drawing_keywords, solution
from ._forms import FilePath, text_of
from ._pictures import Captioned, Paper, Picture, print_pages
from ._solving import Turning

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Design(Picture):
    """A marked board, which a complete search proves to have one distinct answer."""

    board: Board
    answer: Dissection
    difficulty: str
    seed: int

    def __str__(self) -> str:
        return str(self.board)

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        [(puzzle, _)] = self.board._figures(None)
        return [(puzzle, f"Puzzle ({self.difficulty})"), (self.answer._shown, "Its answer")]

    def _text(self) -> str:
        return self.board._text()


def design(
    board: BoardLike,
    pieces: int,
    *,
    marks: str | None = None,
    answer: DrawingLike | None = None,
    seed: int | None = None,
    turning: Literal["flip", "no-flip"] = "flip",
    **limits: Unpack[Limits],
) -> Design:
    """Places marks on a board, so that there is just one way to split it.

    `marks` has a letter for each mark that a piece holds; by default there are as few as can be.
    `answer` is the dissection that should be the answer. A seed gives the same puzzle.
    If none is found, a `ValueError` says why.
    """
    source = source_of(board)
    keywords = gather(limits, pieces=pieces, marks=marks, seed=seed)
    if answer is not None:
        keywords |= drawing_keywords(answer, source, None)
    reply = ask("design", keywords | {"board": source, "turning": turning})
    reply.require_whole()
    if not reply.shown:
        raise ValueError(reply.notices[0])
    puzzle = _core.Source({"text": reply.lines[0].encode()})
    solved: Dissection = solution(reply.shown[-1], puzzle)
    solved._caption = solved._details = None
    return Design(Board(puzzle), solved, reply.data["difficulty"], int(reply.data["seed"]))


def book(
    puzzles: FilePath | Iterable[Design | BoardLike],
    path: FilePath,
    *,
    title: str | None = None,
    subtitle: str | None = None,
    paper: Paper = "a4",
    pieces: int | None = None,
    turning: Turning = "flip",
    allow_several: bool = False,
    **limits: Unpack[Limits],
) -> None:
    """Writes a PDF of puzzles, graded, with the rules in front and the answers at the back.

    A file or a text may hold several. `pieces` and `turning` are for those that state no rules. A
    puzzle that has not just one answer raises a `ValueError`, unless `allow_several` lets it in.
    """
    given = [puzzles] if isinstance(puzzles, str | os.PathLike | Design | Board) else puzzles
    entries = [entry(it, f"puzzles[{place}]") for place, it in enumerate(given)]
    keywords = gather(limits, puzzles=entries, title=title, subtitle=subtitle, paper=paper)
    keywords.update(pieces=pieces, turning=turning, allow_several=allow_several)
    for notice in print_pages("book", keywords, path):
        warn(notice)


def entry(puzzle: Design | BoardLike, name: str) -> dict[str, Any]:
    is_size = isinstance(puzzle, str) and _core.Source.is_size(puzzle)
    if not is_size and (text := text_of(puzzle, _core.Source.MAX_BYTES)):
        return {"name": text[1] or name, "text": text[0]}
    try:
        return {
            "name": name,
            "board": source_of(puzzle.board if isinstance(puzzle, Design) else puzzle),
        }
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
