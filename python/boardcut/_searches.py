"""The solutions of a search, which are counted or found only when that is asked."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from ._asking import Inputs, Json, Question, Reply, integer
from ._board import Board, BoardLike, source_of
from ._figures import Dissection, Lights, Rearrangement, solution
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
        assert self._source is not None
        return Board(self._source)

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
            reply = self._question.but(count=True).ask()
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
    """The ways to cut a board into pieces that take equal shares of it."""

    @property
    def by_pieces(self) -> dict[int, int]:
        """The count for each number of pieces that was tried."""
        data = self._counts()
        return {part["pieces"]: by_convention(part) for part in data.get("by_pieces", [data])}

    def by_shape(self) -> dict[Board, int]:
        """The count for each different shape of piece."""
        reply = self._question.but(count=True, by_shape=True).ask()
        reply.require_whole()
        grid = f"// grid: {self.board.grid}\n"
        return {
            Board(grid + row["class"].replace("/", "\n"), form="plain"): integer(row["count"])
            for row in reply.data["classes"]
        }

    @property
    def unique(self) -> bool:
        """Whether there is just one. The search ends at a second."""
        return len(self._first(2)) == 1

    @cached_property
    def difficulty(self) -> str | None:
        """If there is one answer: "easy", "medium", "hard", or "fiendish" if no rules solve it."""
        reply = self._review("unique", {}).ask()
        reply.require_whole()
        return reply.data.get("difficulty")  # type: ignore[no-any-return]

    def explain(self) -> Reasoning:
        """Every step to the answer. If there are several answers, the steps hold for all."""
        return Reasoning(self._review("explain", {}))

    def next_step(self, so_far: BoardLike | None = None) -> Reasoning:
        """The steps as far as a new cut or join, or the one that takes back a mistake.

        `so_far` is the board with a letter on each cell whose piece is known.
        """
        notes = None if so_far is None else source_of(so_far)
        return Reasoning(self._review("next_step", {"so_far": notes}))

    def hint(self, kind: Literal["cut", "piece"] = "cut", number: int = 1) -> Hint:
        """So many straight stretches of the cut, or pieces, of one answer."""
        return Hint(self._review("hint", {}).but(kind=kind, hints=number))

    def lesson(self, path: FilePath, *, title: str | None = None, paper: Paper = "a4") -> None:
        """Writes a PDF that asks how many ways there are, with blank boards and then the answer."""
        inputs: Inputs = {"board": self._source, "cover": {"title": title, "paper": paper}}
        print_pages(self._question._replace(name="lesson", inputs=inputs), path)

    def _review(self, name: str, more: Inputs) -> Question:
        """Another question about this puzzle, to which no convention applies."""
        _, request, inputs, limits = self._question
        rules = {rule: it for rule, it in request.items() if rule != "convention"}
        return Question(name, rules, inputs | more, limits)


class Rearrangements(Solutions[Rearrangement]):
    """The ways to cut a board into pieces that fill a target. Each cut of the board counts once."""

    @property
    def target(self) -> Board:
        """The target, as it was read."""
        source = self._question.inputs["target"]
        assert source is not None
        return Board(source)

    @property
    def best(self) -> Rearrangement | None:
        """An answer with the fewest pieces; at a time limit, the best so far."""
        return self._quickest[0]

    @property
    def pieces(self) -> int | None:
        """The pieces that `best` has, or else the number that was asked for."""
        return self._quickest[1]["pieces"]  # type: ignore[no-any-return]

    @property
    def proved(self) -> bool:
        """Whether it is proved that no answer has fewer pieces than `best`."""
        return bool(self._quickest[1]["proved"])

    @property
    def bound(self) -> int:
        """No answer has fewer pieces than this."""
        return int(self._quickest[1]["bound"])

    @property
    def largest_piece(self) -> int | None:
        """The most cells that one piece has in any of the cuts."""
        return self._counts().get("largest_piece")  # type: ignore[no-any-return]

    @cached_property
    def _quickest(self) -> tuple[Rearrangement | None, Json]:
        reply = self._question.but(limit=1).ask()
        return solution(reply.shown[0], self._question.inputs) if reply.shown else None, reply.data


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
        reply = self._question.but(count=True, by_empty=True).ask()
        reply.require_whole()
        return {row["class"]: integer(row["count"]) for row in reply.data.get("classes", [])}

    def _densest(self) -> tuple[Dissection | None, Json]:
        if not self._covers_most:
            raise AttributeError("only most=True, or 'most' in a header, seeks the best cover")
        if self._best is None:
            reply = self._question.but(limit=1).ask()
            self._best = (
                solution(reply.shown[0], self._question.inputs) if reply.shown else None,
                reply.data,
            )
        return self._best

    def _in_order(self, limit: int | None = None) -> Question:
        # With a limit of 1, the best cover is shown as it was found, and not in its turn.
        return super()._in_order(2 if limit == 1 and self._covers_most else limit)


class Windows(Solutions[Lights]):
    """The ways to close the fewest lights."""

    @property
    def minimum(self) -> int:
        """The fewest, which is proved."""
        return int(self._any_report()["minimum"])
