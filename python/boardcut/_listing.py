"""The dissections of a family, in their fixed order."""

from __future__ import annotations

import operator
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING

from ._asking import Limits, Question
from ._board import BoardLike, Grid
from ._counting import Convention, Family, board_text, run
from ._figures import Dissection, solution
from ._galleries import MAX_KEPT, Gallery, Lazy

if TYPE_CHECKING:
    from typing_extensions import Unpack

NEAR = 1000
"""An entry this near the start is walked to, which needs no count."""


class Listing(Lazy[Dissection]):
    """Every dissection of a family. An index of any size is reached without those before it."""

    @cached_property
    def count(self) -> int:
        """How many there are. Unlike `len`, it may be of any size."""
        request = self._question.request.copy()
        request["sizes"] = [request.pop("size")]
        return run("count", request, self._question.limits)[0].count

    def sample(self, k: int, *, seed: int | None = None) -> Gallery[Dissection]:
        """So many different ones, drawn uniformly. A seed gives the same in every release."""
        reply = self._question.but(sample=operator.index(k), seed=seed).ask()
        found = Gallery[Dissection]((solution(it, {}) for it in reply.shown), reply.title)
        reply.require_whole(found)
        return found

    def __repr__(self) -> str:
        return f"<Listing: {self._heading}>"

    def _at(self, places: range) -> list[Dissection]:
        if not places or max(places[0], places[-1]) < NEAR or places[0] < places.step == 1:
            return super()._at(places)
        within = range(places.start, min(places.stop, self.count), places.step)
        if within[MAX_KEPT:]:
            raise ValueError(f"index: this would keep over {MAX_KEPT} solutions; loop instead")
        return [self._entry(place + 1) for place in within]

    def _entry(self, number: int) -> Dissection:
        # `str` alone refuses more than 4,300 digits.
        reply = self._question.but(index=str(Decimal(number))).ask()
        reply.require_whole()
        entry: Dissection = solution(reply.shown[0], {})
        return entry


def listing(
    family: Family,
    size: BoardLike,
    *,
    grid: Grid | None = None,
    convention: Convention = "oeis",
    **limits: Unpack[Limits],
) -> Listing:
    """The ways to cut one board into halves, thirds, quarters or sixths, none computed yet."""
    request = {
        "family": family,
        "size": board_text(size, grid),
        "grid": grid,
        "convention": convention,
    }
    return Listing(Question("list", request, {}, limits))
