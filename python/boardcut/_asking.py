"""Puts questions to the library, and waits in Python, where Ctrl-C is heard."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Iterator
from decimal import Decimal
from types import FrameType
from typing import Any, NamedTuple, TypedDict

from . import _core
from ._forms.common import FilePath
from ._progress import Meter, Progress

Json = Any
decode = json.JSONDecoder().raw_decode
"""Quicker than `json.loads`, which looks for space around the text."""

BRIEF = 0.02
"""The seconds for which a small question may keep Python's own thread, before it starts afresh."""
slow: set[tuple[str, bool, bool]] = set()
"""The kinds of question that last took longer, so that a loop over them makes no false starts."""


class Limits(TypedDict, total=False):
    """The keywords that every call which computes takes."""

    threads: int | None
    """By default, every core."""
    memory: int | str | None
    """In bytes, or as "8G". By default, what is free."""
    time_limit: float | None
    """In seconds. Past it, `Incomplete` is raised."""
    device: str | None
    """One of "auto", "cpu", "gpu" or "gpu:N". Only counts of families use a GPU."""
    progress: Progress
    """Whether to show a bar, or a function to call with the stage and the share that is done."""


class Drawings(TypedDict):
    name: str
    """What errors call it."""
    text: bytes
    grid: str | None


class Inputs(TypedDict, total=False):
    """What a question works on."""

    board: _core.Source | None
    target: _core.Source | None
    drawings: Drawings
    so_far: _core.Source | None
    certificate: FilePath
    puzzles: list[tuple[str, _core.Source | bytes]]
    cover: dict[str, str | None]
    sheet: _core.Sheet


class Question(NamedTuple):
    """A variant of `Question` in question.rs, and the fields of the library's request for it."""

    name: str
    request: dict[str, Any]
    inputs: Inputs
    limits: Limits

    def but(self, **request: object) -> Question:
        return Question(self.name, self.request | request, self.inputs, self.limits)

    def within(self, limits: Limits) -> Question:
        return Question(self.name, self.request, self.inputs, self.limits | limits)

    def call(self) -> _core.Call:
        return _core.Call({self.name: self.request}, self.inputs, self.limits)

    def ask(self) -> Reply:
        reply = Reply()
        reply.shown = list(reply.stream(self))
        return reply

    def ask_at_once(self, only_opens: bool = False) -> Reply:
        """For a question that takes no time; or with `only_opens`, to see that one makes sense."""
        reply = Reply()
        reply.shown, ending = self.call().at_once(only_opens)
        reply.end(*ending)
        return reply


class Incomplete(TimeoutError):
    """The time limit passed. `partial` is what was found by then, if anything."""

    def __init__(self, message: str, partial: Any = None) -> None:
        super().__init__(message)
        self.partial = partial


class Reply:
    """The figures of one question as they come; and after them, its report and sentences."""

    data: Json
    title: str
    covers_most: bool
    lines: list[str]
    notices: list[str]
    verdicts: list[Json]
    stopped: bool
    seconds: float
    shown: list[_core.Shown]
    file: bytes

    def stream(self, question: Question, is_repeatable: bool = False) -> Iterator[_core.Shown]:
        """A question that `is_repeatable` gives the same figures, in order, each time."""
        call, meter = question.call(), Meter(question.limits.get("progress"))
        kind = (question.name, "count" in question.request, question.request.get("limit") is None)
        if kind not in slow and (brief := call.briefly(BRIEF)):
            self.end(*brief[1])
            yield from brief[0]
            return
        slow.add(kind)
        yield from self.wait_for(call, is_repeatable, meter)
        if self.seconds < BRIEF:
            slow.discard(kind)

    def wait_for(
        self, call: _core.Call, is_repeatable: bool, meter: Meter
    ) -> Iterator[_core.Shown]:
        job = _core.Job(call, is_repeatable, 0)
        ending, given = None, 0
        try:
            while ending is None:
                if (taken := job.take()) is None:
                    if not is_repeatable:
                        raise RuntimeError(
                            "this search began before the process forked, and its threads stayed "
                            "in the parent; start it again here, or leave out threads="
                        )
                    job = _core.Job(call, True, given)
                    continue
                shown, ending = taken
                for warning in job.warnings():
                    warn(warning)
                if shown:
                    meter.clear()
                    given += len(shown)
                    yield from shown
                elif ending is None:
                    meter.show(*job.progress())
        finally:
            if ending is None:
                job.cancel()
            meter.clear()
        self.end(*ending)

    def end(self, heard: str, file: bytes) -> None:
        vars(self).update(decode(heard)[0], file=file)

    def require_whole(self, partial: object = None) -> None:
        if self.stopped:
            notices = self.notices or ["Incomplete: stopped by time_limit."]
            raise Incomplete(notices[-1], partial)


def options(arguments: dict[str, Any], *others: str) -> dict[str, Any]:
    """A function's `locals()` as a request: all its keywords but the limits and these others."""
    request = arguments.copy()
    for name in ("limits", *others):
        request.pop(name, None)
    return request


def reading(name: str, request: dict[str, Any], inputs: Inputs) -> dict[str, Any]:
    """The options by which a question would have its board read."""
    options = decode(_core.reading({name: request}, inputs))[0]
    return {option: value for option, value in options.items() if value}


def integer(digits: str) -> int:
    """`int` is quicker, but may be set to refuse more than 640 digits."""
    return int(digits) if len(digits) <= 640 else int(Decimal(digits))


def warn(message: str) -> None:
    """Blames the first caller outside the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
