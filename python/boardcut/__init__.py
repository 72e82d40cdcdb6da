"""Count, list, draw and check the ways to cut a board into congruent pieces.

>>> import boardcut
>>> boardcut.count("halves", 6).distinct
255
>>> boardcut.split("6x8", pieces=4).distinct
145
"""

from ._asking import Incomplete, Limits
from ._board import Board
from ._checking import Fault, Verdict, check, draw, verify
from ._core import VERSION as __version__
from ._counting import Count, Counts, Recurrence, count, counts, devices, oeis, recurrence
from ._designing import Design, book, design
from ._figures import Dissection, Lights, Rearrangement
from ._galleries import Gallery
from ._hints import Hint, Reasoning, Step
from ._listing import Listing, listing
from ._searches import Packings, Rearrangements, Splits, Windows
from ._solving import Unlike, pack, parity, rearrange, split, unlike

__all__ = [
    "Board",
    "Count",
    "Counts",
    "Design",
    "Dissection",
    "Fault",
    "Gallery",
    "Hint",
    "Incomplete",
    "Lights",
    "Limits",
    "Listing",
    "Packings",
    "Rearrangement",
    "Rearrangements",
    "Reasoning",
    "Recurrence",
    "Splits",
    "Step",
    "Unlike",
    "Verdict",
    "Windows",
    "__version__",
    "book",
    "check",
    "count",
    "counts",
    "design",
    "devices",
    "draw",
    "listing",
    "oeis",
    "pack",
    "parity",
    "rearrange",
    "recurrence",
    "split",
    "unlike",
    "verify",
]

# A pickle names a class by its module, and should outlast a move between the private ones.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
