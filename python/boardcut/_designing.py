"""New puzzles, and books of them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._asking import Inputs, Limits, Question, options, warn
from ._board import Board, BoardLike, Grid, source_of
from ._figures import Dissection, DrawingLike, drawing_question, solution
from ._forms.common import FilePath, list_of, text_of
from ._galleries import Gallery
from ._pictures import Captioned, Paper, Picture, print_pages
from ._solving import Turning
from ._stored import stored_question

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Design(Picture):
    """A board that a complete search proves to have one answer."""

    board: Board
    """It states its own rules, so `split` and `book` need no more."""
    answer: Dissection
    difficulty: str
    clue: str | None
    """The sentence that an easy puzzle must be set with, if it needs one."""
    seed: int
    _question: Question = field(repr=False, compare=False)
    _printed: str = field(repr=False, compare=False)
    effort: int | None = field(default=None, compare=False)
    """The work of its solution, which orders the puzzles of a grade."""

    def series(self, puzzles: int, **limits: Unpack[Limits]) -> Gallery[Design]:
        """So many from the same request and seed, which differ as much as they can."""
        return designs(self._question.but(puzzles=puzzles).within(limits))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_keywords" in state:
            state["_question"] = stored_question("design", state.pop("_keywords"))
            state["_printed"] = state["board"]._source.recipe["text"].decode()
        vars(self).update(state)

    def __str__(self) -> str:
        return str(self.board)

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        [(puzzle, _)] = self.board._figures(None)
        caption = f"Puzzle ({self.difficulty})" + (f". {self.clue}" if self.clue else "")
        return [(puzzle, caption), (self.answer._shown, "Its answer")]

    def _text(self) -> str:
        return self._printed.lstrip() + "\n"


def design(
    board: BoardLike | None = None,
    pieces: int | None = None,
    *,
    marks: str | None = None,
    symbols: bool = False,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    answer: DrawingLike | None = None,
    adjust: int | None = None,
    cells: int | None = None,
    grid: Grid | None = None,
    seed: int | None = None,
    turning: Literal["flip", "no-flip", "no-turn"] | None = None,
    **limits: Unpack[Limits],
) -> Design:
    """Makes a puzzle that has just one way to be split. A seed gives the same puzzle.

    It places `marks`, a letter for each that a piece holds, or by default as few letters as it
    can, which `symbols` turns into ★, ● and the like. `answer` is the dissection that should be the
    answer. With `adjust` it instead adds or removes up to so many cells, and with `cells` and no
    board it invents an outline, which has marks only if they are named. If no puzzle is found, a
    `ValueError` says why.
    """
    request = options(locals(), "board", "answer")
    source = None if board is None else source_of(board, grid=grid)
    inputs: Inputs = {"board": source}
    if answer is not None:
        inputs["drawings"] = drawing_question("draw", {}, answer, source, grid).inputs["drawings"]
    return designs(Question("design", request, inputs, limits))[0]


def designs(question: Question) -> Gallery[Design]:
    reply, made = question.ask(), []
    seed = int(reply.data["seed"])
    again = question.but(seed=seed)._replace(limits={})
    for printed, shown in zip(reply.lines, reply.shown, strict=True):
        puzzle = shown.new_puzzle()
        assert puzzle is not None
        answer: Dissection = solution(shown, {"board": puzzle})
        grade, clue, effort = map(answer._detail, ("difficulty", "clue", "effort"))
        answer._caption = answer._details = None
        made.append(Design(Board(puzzle), answer, grade, clue, seed, again, printed, effort))
    reply.require_whole(Gallery(made, reply.title))
    if not made:
        raise ValueError(reply.notices[-1])
    if reply.data.get("reason"):
        warn(" ".join(reply.notices))
    return Gallery(made, reply.title)


def book(
    puzzles: int | FilePath | Iterable[Design | BoardLike],
    path: FilePath,
    *,
    title: str | None = None,
    subtitle: str | None = None,
    author: str | None = None,
    paper: Paper = "a4",
    per_page: int | None = None,
    gutter: float | None = None,
    seed: int | None = None,
    pieces: int | None = None,
    turning: Turning | None = None,
    allow_several: bool = False,
    **limits: Unpack[Limits],
) -> None:
    """Writes a PDF of puzzles, graded, with the rules in front and the answers at the back.

    A file or a text may hold several. `pieces` and `turning` are for those that state no rules. A
    puzzle that has not just one answer raises a `ValueError`, unless `allow_several` lets it in.

    Given a number, it designs so many puzzles, from easy to hard; a `seed` gives the same ones.
    `per_page` is 1, 2, 4, 6 or 9, and `gutter` is the millimetres to add to the inner margin.
    """
    request = options(locals(), "puzzles", "path", "title", "subtitle", "paper")
    if isinstance(puzzles, int):
        request["puzzles"], puzzles = puzzles, []
    given = [puzzles] if isinstance(puzzles, str | os.PathLike | Design | Board) else puzzles
    entries = [entry(it, f"puzzles[{place}]") for place, it in enumerate(list_of(given, "puzzles"))]
    cover: dict[str, str | None] = {"title": title, "subtitle": subtitle, "paper": paper}
    inputs: Inputs = {"puzzles": entries, "cover": cover}
    for notice in print_pages(Question("book", request, inputs, limits), path):
        warn(notice)


def entry(puzzle: Design | BoardLike, name: str) -> tuple[str, _core.Source | bytes]:
    is_size = isinstance(puzzle, str) and _core.Source.is_size(puzzle)
    if not is_size and (text := text_of(puzzle, _core.Source.MAX_BYTES)):
        return text[1] or name, text[0]
    try:
        return name, source_of(puzzle.board if isinstance(puzzle, Design) else puzzle)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
