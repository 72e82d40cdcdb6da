"""Seeded pictures of boards, each with its truth, for testing the reader of pictures.

    pip install 'pillow>=10.1' numpy matplotlib
    cd bench && python3 -m pictures score

It shares no code with the reader. A style draws a random board from `shapes` on a `Sheet`, and
`photo` may then photograph it. The styles in `held_out` are scored apart. To measure the reader
fairly, have someone else write new ones there, and score them before you look at them.
"""

from .board import Board, parse, same
from .cases import CLEAN_ONLY, Case, case, is_answer, styles

__all__ = ["CLEAN_ONLY", "Board", "Case", "case", "is_answer", "parse", "same", "styles"]
