"""Help with a puzzle. Its pictures are not data, so a pickle holds the question and asks again."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any

from . import _core
from ._asking import Json, Question, Reply
from ._forms.common import Cell
from ._galleries import Gallery
from ._pictures import Captioned, Picture
from ._stored import stored_question


class Hint(Picture):
    """Part of an answer, on the board."""

    def __init__(self, question: Question | dict[str, Any]) -> None:
        question = stored_question("hint", question) if isinstance(question, dict) else question
        reply = answered(question)
        hints = reply.data.get("hints")
        if hints is None:
            raise ValueError("kind: choose cut or piece; next_step() gives a step")
        self._question, self._shown = question, reply.shown[0]
        self.cells: list[Cell] = [(r, c) for hint in hints for r, c in hint["cells"]]
        """Those of the pieces that it gives away."""
        self.walls = pairs(wall for hint in hints for wall in hint["walls"])
        """The two corners of each side that it shows to be cut."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Hint, (plain(self._question),)

    def __str__(self) -> str:
        return self._shown.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<{self._shown.caption}>"

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        return [(self._shown, self._shown.caption)]


class Step(Picture):
    """One deduction, and the board after it."""

    def __init__(self, data: Json, shown: _core.Shown, origin: tuple[Reasoning, int]) -> None:
        self._shown, self._origin = shown, origin
        self.rule: str = data["rule"]
        self.text: str = data["text"]
        """Its reason, which speaks of the `cells` as shaded."""
        self.cells: list[Cell] = [(row, column) for row, column in data["cells"]]
        """Those to look at."""
        self.cuts = pairs(data["cuts"])
        """Cells that it shows to lie in different pieces."""
        self.joins = pairs(data["joins"])
        """Neighbours that it shows to share a piece."""
        self.links = pairs(data["links"])
        """Cells that it shows to share a piece, although they lie apart."""
        self.layout: str | None = data["layout"]
        """How the pieces lie, if that is known by now."""
        self.supposed_cuts = pairs(data["supposed"]["cuts"])
        """The cuts that would follow from a supposition that it refutes."""
        self.supposed_joins = pairs(data["supposed"]["joins"])
        """The joins that would follow from that supposition."""
        self.why: list[str] = [part["text"] for part in data["why"]]
        """The sentences of that refutation."""

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.getitem, self._origin

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Step: {self.text}>"

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        return [(self._shown, f"{self._origin[1] + 1}. {self.text}")]

    def _text(self) -> str:
        return self.text


class Reasoning(Gallery[Step]):
    """Steps in order. It prints as their sentences."""

    _preview = 60

    def __init__(self, question: Question | str, *stored: dict[str, Any]) -> None:
        question = stored_question(question, *stored) if isinstance(question, str) else question
        reply, self._question = answered(question), question
        steps = reply.data["reasoning"]
        own = len(reply.shown) - len(steps)
        made = (Step(it, reply.shown[own + n], (self, n)) for n, it in enumerate(steps))
        super().__init__(made, reply.title)
        self._notices, self._shown = reply.notices, reply.shown[:own]
        self.difficulty: str | None = reply.data.get("difficulty")
        """The grade of the puzzle, if it has one answer."""
        self.effort: int | None = reply.data.get("effort")
        """The work of its solution, which orders the puzzles of a grade."""
        self.clue: str | None = reply.data.get("clue")
        """The sentence that an easy puzzle must be set with, if it needs one."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Reasoning, (plain(self._question),)

    def __str__(self) -> str:
        return "\n".join([*(f"{n}. {step}" for n, step in enumerate(self, 1)), *self._notices])

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        return [(shown, shown.caption) for shown in self._shown]


def answered(question: Question) -> Reply:
    reply = question.ask()
    reply.require_whole()
    if reply.data.get("reason"):
        raise ValueError(reply.notices[-1])
    return reply


def plain(question: Question) -> Question:
    return question.within({"progress": None, "time_limit": None})


def pairs(given: Iterable[Json]) -> list[tuple[Cell, Cell]]:
    return [((a[0], a[1]), (b[0], b[1])) for a, b in given]
