"""The solutions of a search, which are counted or found only when that is asked."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Literal

from . import _core
from ._asking import Json, Reply, ask, integer
from ._board import Board, BoardLike, source_of
from ._figures import Dissection, Lights, solution
from ._forms.common import FilePath
from ._galleries import Item_co, Lazy
from ._hints import Hint, Reasoning
from ._pictures import Paper, print_pages


class Solutions(Lazy[Item_co]):
    """Iterate, index or slice it for solutions. Its counts come from a complete search."""

    _counted: Json = None
    _latest: Json = None
    _verdict = ""

    @property
    def board(self) -> Board:
        """The board, as it was read."""
        return Board(self._keywords["board"])

    @property
    def distinct(self) -> int:
        """How many there are up to the board's rotations and reflections."""
        return integer(self._counts()["distinct"])

    @property
    def fixed(self) -> int:
        """How many there are on the board as it lies."""
        return integer(self._counts()["fixed"])

    @property
    def count(self) -> int:
        """How many there are by the convention that was asked for."""
        return by_convention(self._counts())

    @property
    def reason(self) -> str | None:
        """Why there is none, if there is none."""
        return self._any_report().get("reason")  # type: ignore[no-any-return]

    def __str__(self) -> str:
        self._counts()
        return self._verdict

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._verdict or f'{self._heading}; not counted yet'}>"

    def _counts(self) -> Json:
        if self._counted is None:
            reply = ask(self._question, self._keywords | {"count": True})
            reply.require_whole()
            self._learn(reply)
        return self._counted

    def _any_report(self) -> Json:
        if self._latest is None:
            self._first(1)
        return self._latest

    def _learn(self, reply: Reply) -> None:
        if not reply.stopped:
            self._latest = reply.data
        if reply.data["complete"]:
            self._counted, self._verdict = reply.data, "\n".join(reply.notices)


def by_convention(data: Json) -> int:
    return integer(
        data.get("count") or data["fixed" if data["convention"] == "fixed" else "distinct"]
    )


class Splits(Solutions[Dissection]):
    """The ways to cut a board into congruent pieces."""

    @property
    def by_pieces(self) -> dict[int, int]:
        """The count for each number of pieces that was tried."""
        data = self._counts()
        return {part["pieces"]: by_convention(part) for part in data.get("by_pieces", [data])}

    @property
    def unique(self) -> bool:
        """Whether there is just one. The search ends at a second."""
        return len(self._first(2)) == 1

    @cached_property
    def difficulty(self) -> str | None:
        """If there is one answer: "easy", "medium", "hard", or "fiendish" if no rules solve it."""
        reply = ask("unique", self._keywords)
        reply.require_whole()
        return reply.data.get("difficulty")  # type: ignore[no-any-return]

    def explain(self) -> Reasoning:
        """Every step to the answer. If there are several answers, the steps hold for all."""
        return Reasoning("explain", self._keywords)

    def next_step(self, so_far: BoardLike | None = None) -> Reasoning:
        """The steps as far as a new cut or join, or the one that takes back a mistake.

        `so_far` is the board with a letter on each cell whose piece is known.
        """
        notes = None if so_far is None else source_of(so_far)
        return Reasoning("next_step", self._keywords | {"so_far": notes})

    def hint(self, kind: Literal["cut", "piece"] = "cut", number: int = 1) -> Hint:
        """So many straight stretches of the cut, or pieces, of one answer."""
        return Hint(self._keywords | {"kind": kind, "number": number})

    def lesson(self, path: FilePath, *, title: str | None = None, paper: Paper = "a4") -> None:
        """Writes a PDF that asks how many ways there are, with blank boards and then the answer."""
        print_pages("lesson", self._keywords | {"title": title, "paper": paper}, path)


class Packings(Solutions[Dissection]):
    """The ways to fit given pieces into a board."""

    _best: tuple[Dissection | None, Json] | None = None

    @property
    def best(self) -> Dissection | None:
        """With `most`, a packing that covers the most; at a time limit, the best so far."""
        return self._densest()[0]

    @property
    def covered(self) -> int:
        """With `most`, the cells that `best` covers."""
        return int(self._densest()[1].get("covered", 0))

    @property
    def proved(self) -> bool:
        """With `most`, whether no packing covers more."""
        return bool(self._densest()[1]["proved"])

    def by_empty(self) -> dict[str, int]:
        """The count for each set of cells that may stay empty, such as each date."""
        reply = ask("pack", self._keywords | {"count": True, "by_empty": True})
        reply.require_whole()
        return {row["class"]: integer(row["count"]) for row in reply.data.get("classes", [])}

    def _densest(self) -> tuple[Dissection | None, Json]:
        if not self._keywords["most"]:
            raise AttributeError("only pack(..., most=True) seeks the best cover")
        if self._best is None:
            reply = ask("pack", self._keywords | {"limit": 1})
            board: _core.Source = self._keywords["board"]
            self._best = (solution(reply.shown[0], board) if reply.shown else None, reply.data)
        return self._best

    def _in_order(self, limit: int | None = None) -> dict[str, Any]:
        # With a limit of 1, the best cover is shown as it was found, and not in its turn.
        return super()._in_order(2 if limit == 1 and self._keywords["most"] else limit)


class Windows(Solutions[Lights]):
    """The ways to close the fewest lights."""

    @property
    def minimum(self) -> int:
        """The fewest, which is proved."""
        return int(self._any_report()["minimum"])
