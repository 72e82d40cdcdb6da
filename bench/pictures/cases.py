"""The list of styles, and the picture that a style and a seed make."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from . import by_hand, held_out, imitations, printed, programs, screens, tuning
from .board import Board
from .photo import photograph
from .sheet import Style

TUNING: dict[str, Style] = {
    "shaded": tuning.shaded,
    "ruled": tuning.ruled,
    "paper-outline": tuning.paper_outline,
    "paper-shaded": tuning.paper_shaded,
    "framed-shaded": tuning.framed_shaded,
    "marked": tuning.marked,
    "tiles": tuning.tiles,
    "chequered": tuning.chequered,
    "hatched": tuning.hatched,
    "silhouette": tuning.silhouette,
    "spreadsheet": programs.spreadsheet,
    "imshow": programs.imshow,
    "pcolormesh": programs.pcolormesh,
    "given-cuts": tuning.given_cuts,
    "answer-walls": tuning.answer_walls,
    "answer-colours": tuning.answer_colours,
    "triangles": tuning.triangles,
    "hexagons": tuning.hexagons,
    "sketch": by_hand.sketch,
    "homework": by_hand.homework,
    "answer-marker": by_hand.answer_marker,
    "geoboard": imitations.geoboard,
    "contest": imitations.contest,
    "arcade": imitations.arcade,
    "toy": imitations.toy,
    "photocopy": imitations.photocopy,
    "kangaroo": printed.kangaroo,
    "newspaper": printed.newspaper,
    "answer-book": printed.answer_book,
    "geogebra": screens.geogebra,
    "website": screens.website,
    "phone": screens.phone,
    "slide": screens.slide,
    "answer-app": screens.answer_app,
}
NEED_MATPLOTLIB = {"imshow", "pcolormesh"}
CLEAN_ONLY = {"triangles", "hexagons"} | held_out.CLEAN_ONLY


@dataclass(frozen=True)
class Case:
    """A picture's file name, its PNG or JPEG, and what it shows."""

    name: str
    data: bytes
    truth: Board

    @property
    def image(self) -> Image.Image:
        return Image.open(BytesIO(self.data))

    def save(self, folder: Path) -> Path:
        """Write the picture with its truth beside it, and return the picture's path."""
        path = folder / self.name
        path.write_bytes(self.data)
        path.with_suffix(".txt").write_text(self.truth.text(), encoding="utf-8")
        return path


def styles(is_held_out: bool = False) -> list[str]:
    """The names of the tuning styles that can be drawn here, or of the held-out ones."""
    missing = set() if find_spec("matplotlib") else NEED_MATPLOTLIB
    return [name for name in (held_out.STYLES if is_held_out else TUNING) if name not in missing]


def is_answer(name: str) -> bool:
    """Whether this style or file shows pieces, and so is read by `boardcut draw`."""
    return name.startswith("answer-")


def case(style: str, seed: int, is_photo: bool = False) -> Case:
    """A photograph shows another board than the clean picture of the same seed does."""
    if is_photo and style in CLEAN_ONLY:
        raise ValueError(f"the style {style} has no photographs")
    name = f"{style}-{seed}-photo.jpg" if is_photo else f"{style}-{seed}.png"
    rng = Random(name)
    drawing = (TUNING | held_out.STYLES)[style](rng)
    if is_photo:
        return Case(name, photograph(rng, drawing), drawing.board)
    png = BytesIO()
    drawing.clean().save(png, "PNG")
    return Case(name, png.getvalue(), drawing.board)


def cases(seeds: int, is_held_out: bool = False) -> Iterator[Case]:
    """Every style with the seeds from 0, clean and photographed."""
    for style in styles(is_held_out):
        for is_photo in [False] if style in CLEAN_ONLY else [False, True]:
            for seed in range(seeds):
                yield case(style, seed, is_photo)
