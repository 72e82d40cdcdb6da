"""Several figures: those at hand, and those that are found only as they are asked for."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, SupportsIndex, TypeVar, overload

from ._asking import Question, Reply
from ._figures import solution
from ._pictures import Captioned, Picture
from ._stored import stored_question

Item_co = TypeVar("Item_co", bound=Picture, covariant=True)

MAX_KEPT = 1_000_000


class Gallery(Picture, Sequence[Item_co]):
    """Figures side by side, under a title."""

    def __init__(self, figures: Iterable[Item_co], title: str = "") -> None:
        self._items, self.title = tuple(figures), title
        for place, item in enumerate(self._items):
            if not isinstance(item, Picture):
                raise TypeError(f"figures[{place}]: make it a Board or a Dissection first")

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Item_co: ...
    @overload
    def __getitem__(self, index: slice) -> Gallery[Item_co]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Item_co | Gallery[Item_co]:
        if isinstance(index, slice):
            return Gallery(self._items[index], self.title)
        return self._items[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Gallery) and self._items == other._items

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)}{self.title and ': '}{self.title}>"

    def __str__(self) -> str:
        return "\n\n".join(map(str, self._items))

    def _title(self) -> str:
        return self.title

    def _text(self) -> str:
        return "\n".join(item._text() for item in self._items) or super()._text()

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        return (figure for item in self._items for figure in item._figures(limit))


class Lazy(Picture, Generic[Item_co]):
    """Solutions in one order. It keeps those that were indexed, and none that were only iterated."""

    def __init__(self, question: Question) -> None:
        opening = question.ask_at_once(only_opens=True)
        self._question, self._source = question, question.inputs.get("board")
        self._heading, self._covers_most = opening.title, opening.covers_most
        self._head: list[Item_co] = []
        self._is_whole = False

    @property
    def count(self) -> int:
        """How many there are. Unlike `len`, it may be of any size."""
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._head) if self._is_whole else self.count

    def __bool__(self) -> bool:
        return bool(self._first(1))

    def __iter__(self) -> Iterator[Item_co]:
        if self._is_whole:
            yield from self._head
            return
        reply, question = Reply(), self._in_order()
        for shown in reply.stream(question, question.limits["threads"] == 1):
            yield solution(shown, self._question.inputs)
        self._learn(reply)
        reply.require_whole()

    @overload
    def __getitem__(self, index: SupportsIndex) -> Item_co: ...
    @overload
    def __getitem__(self, index: slice) -> Gallery[Item_co]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Item_co | Gallery[Item_co]:
        if not isinstance(index, slice):
            place = operator.index(index)
            place += self.count if place < 0 else 0
            for item in self._at(range(place, place + 1)) if place >= 0 else []:
                return item
            raise IndexError("there is no solution at that index")
        parts = [operator.index(it or 0) for it in (index.start, index.stop, index.step)]
        end = parts[1] if index.stop is not None and min(parts) >= 0 else self.count
        return Gallery(self._at(range(end)[index]), self._heading)

    def __getstate__(self) -> dict[str, Any]:
        if callable(self._question.limits.get("progress")):
            return vars(self) | {"_question": self._question.within({"progress": None})}
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_keywords" in state:
            Lazy.__init__(self, stored_question(state.pop("_question"), state.pop("_keywords")))
        vars(self).update(state)

    def _at(self, places: range) -> list[Item_co]:
        """Those of them that there are."""
        head = self._first(max(places[0], places[-1]) + 1) if places else []
        within = range(places.start, min(places.stop, len(head)), places.step)
        return [head[place] for place in within if place < len(head)]

    def _first(self, wanted: int) -> list[Item_co]:
        """At least so many, if there are. To ask for one more each time repeats little work."""
        if len(self._head) < wanted and not self._is_whole:
            if wanted > MAX_KEPT and self.count > MAX_KEPT:
                raise ValueError(f"index: this would keep over {MAX_KEPT} solutions; loop instead")
            limit = min(max(wanted, 2 * len(self._head)), MAX_KEPT + 1)
            reply = self._in_order(limit).ask()
            found = [solution(it, self._question.inputs) for it in reply.shown[:limit]]
            self._head = max(found, self._head, key=len)
            self._is_whole = len(found) < limit and not reply.stopped
            self._learn(reply)
            if len(found) < wanted:
                reply.require_whole(Gallery(found, self._heading))
        return self._head

    def _in_order(self, limit: int | None = None) -> Question:
        """One thread meets the solutions in one order, so that an index means one solution."""
        threads = self._question.limits.get("threads") or 1
        return self._question.but(limit=limit).within({"threads": threads})

    def _learn(self, reply: Reply) -> None:
        """Keeps what a search for solutions has shown besides."""

    def _title(self) -> str:
        return self._heading

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        items = self if limit is None else islice(self._first(limit), limit)
        return (figure for item in items for figure in item._figures(None))
