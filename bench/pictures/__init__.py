"""Seeded pictures of boards, each with its truth, for testing the reader of pictures.

    pip install 'pillow>=10.1' numpy matplotlib
    cd bench && python3 -m pictures score

It shares no code with the reader. A style draws a random board from `shapes` on a `Sheet`, and
`photo` may then photograph it. The styles in `held_out` measure the reader on pictures that it
was not tuned on, so whoever tunes it should look neither at that file nor at its pictures.
"""

from .board import Board, parse, same
from .cases import CLEAN_ONLY, Case, case, is_answer, styles

__all__ = ["CLEAN_ONLY", "Board", "Case", "case", "is_answer", "parse", "same", "styles"]
